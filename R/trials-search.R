#' Trials in which people search a hidden function
#'
#' A person picks one of the candidates, sees its height, and picks again. [fit_searches()] needs only what they saw;
#' this design has the hidden functions, for simulating people and planning a study.
#'
#' @param functions A data frame with `trial`, and the numbers `x` and `y`: each hidden function's height at each
#'   candidate. All trials have the same candidates. An optional logical column `given` marks the points that are
#'   revealed at the start.
#' @param picks A whole number of picks in each trial, or one for each trial in order of appearance.
#' @param noise_sd A number, at least 0: the SD of the noise on each height that is revealed.
#' @param repeats `TRUE` or `FALSE`: whether a candidate that has been revealed may be picked again.
#' @return A `funclearn_search_trials`, with `print()`, `autoplot()`, and `as.data.frame()`, which gives the functions.
#' @examples
#' prior <- learn(gp_learner(rbf_kernel(2)), x = numeric(), y = numeric())
#' functions <- transform(simulate(prior, nsim = 4, seed = 1, x = 1:30), trial = draw, given = x == 15)
#' autoplot(search_trials(functions, picks = 10, noise_sd = 0.1))
#' @export
search_trials <- function(functions, picks, noise_sd = 0, repeats = TRUE) {
  check_columns(functions, c("trial", "x", "y"))
  check_count(picks, upper = 1000, several = TRUE)
  check_number(noise_sd, lower = 0)
  check_flag(repeats)
  trial <- as_labels(functions[["trial"]], arg = "functions$trial")
  x <- as_coordinates(functions[["x"]], noun = "row", arg = "functions$x")
  y <- as_coordinates(functions[["y"]], noun = "row", arg = "functions$y")
  given <- functions[["given"]] %||% logical(length(x))
  if (!is.logical(given) || anyNA(given)) abort_input("{.arg functions$given} must be TRUE or FALSE in every row.")
  if (!length(picks) %in% c(1, length(unique(trial)))) {
    abort_input("{.arg picks} must be one number, or one for each of the {length(unique(trial))} trial{?s}.")
  }
  candidates <- as_candidates(x, "functions$x")
  ids <- sorted_labels(trial)
  picks <- rep_len(picks, length(ids))[match(ids, unique(trial))]
  rows <- lapply(unname(split(seq_along(x), label_ranks(trial))), function(own) own[order(x[own])])
  uneven <- ids[!vapply(rows, function(own) identical(x[own], candidates), TRUE)]
  refuse_any(uneven, c(
    "In {.arg functions}, each trial needs one row for each of the {length(candidates)} values of {.field x}.",
    x = "See {describe_rows(quoted(uneven), noun = 'trial')}."
  ))
  runs <- Map(function(own, picks) {
    start <- own[given[own]]
    if (!repeats && length(start) + picks > length(own)) {
      abort_input("{.arg picks} is more than a trial has left to pick.")
    }
    list(
      step = c(integer(length(start)), seq_len(picks)), x = c(x[start], rep(candidates[1], picks)),
      y = c(y[start], rep(NA, picks)), asked = length(start) + seq_len(picks), hidden = y[own]
    )
  }, rows, picks)
  info <- data_frame(
    trial = ids, condition = NA_character_, participant = NA_character_,
    checksum = vapply(runs, function(run) checksum(run$hidden), 1)
  )
  new_object(
    list(candidates = candidates, repeats = repeats, noise_sd = noise_sd, info = info, runs = runs),
    c("funclearn_search_trials", "funclearn_runs")
  )
}

as_candidates <- function(candidates, arg = "candidates") {
  candidates <- sort(unique(as_coordinates(candidates, arg = arg)))
  if (length(candidates) < 2) abort_input("{.arg {arg}} must have two different values or more.")
  check_size(length(candidates), 1000, "candidates")
  candidates
}

#' @export
step_values.funclearn_search_trials <- function(design, data, arg) {
  x <- numbers_in(data, "x", arg)
  at <- design$candidates
  nearest <- at[findInterval(x, at[-1] - diff(at) / 2) + 1]
  # A file may have rounded them.
  on_candidate <- which(abs(x - nearest) <= 1e-3 * min(diff(at)))
  strays <- setdiff(which(data$step > 0 & !is.na(x)), on_candidate)
  refuse_any(strays, c(
    "{.arg {arg}} has picks that are not among the candidates: see {describe_rows(strays, x[strays])}.",
    i = "The {length(at)} candidates run from {short(at[1])} to {short(max(at))}. Give {.field x} in their units."
  ))
  # Responses are read twice, first to make their design. Once is enough to report on them.
  if (arg == "responses" && !is.null(design[["runs"]])) report_step_zero(data, x)
  list(x = replace(x, on_candidate, nearest[on_candidate]), y = numbers_in(data, "y", arg), asked = data$step > 0)
}

# Step 0 holds the points that were revealed at the start, but many programs count picks from 0.
report_step_zero <- function(data, x) {
  at_start <- data$step == 0
  unplaced <- which(at_start & is.na(x))
  if (length(unplaced) > 0) {
    inform_user(c(
      "Left out {length(unplaced)} point{?s} at step 0 with no {.field x}.",
      i = "See {describe_rows(unplaced)}. If a point was revealed there, fill in its {.field x}."
    ))
  }
  given <- which(at_start & !is.na(x))
  if (length(given) > 0 && !is_evidently_given(data, given)) {
    inform_user(c(
      "Step 0 is taken as a point that was revealed at the start, and not as a pick
      ({length(given)} row{?s}).",
      i = "If people picked it, add 1 to {.field step}.",
      i = "If they did not, a column {.field given} that is TRUE at step 0 stops this message."
    ))
  }
}

# Whether anything shows that these rows, of step 0, cannot be people's first picks.
is_evidently_given <- function(data, rows) {
  start <- vec_slice(data, rows)
  is_marked <- is.logical(start[["given"]]) && isTRUE(all(start$given))
  is_ours <- all(is_simulated(start$participant)) || all(c("session", "position") %in% names(data))
  is_untimed <- all(is.na(start[["rt"]])) && !all(is.na(data[["rt"]]))
  has_several <- vctrs::vec_duplicate_any(start[c("participant", "trial")])
  is_marked || is_ours || is_untimed || has_several
}

#' @export
run_curves.funclearn_search_trials <- function(design) {
  lapply(
    design$runs, function(run) list(x = design$candidates, y = run$hidden %||% run$y[match(design$candidates, run$x)])
  )
}

#' @export
as.data.frame.funclearn_search_trials <- function(x, ...) {
  check_table_method(x, ...)
  stack_rows(Map(function(trial, run, curve) {
    c(trial = trial, curve, list(given = curve$x %in% run$x[run$step == 0]))
  }, x$info$trial, x$runs, run_curves(x)))
}

#' @export
print.funclearn_search_trials <- function(x, ...) {
  check_version(x)
  print_lines(
    with_commas(length(x$runs)), " search trial", if (length(x$runs) > 1) "s", " of ",
    describe_counts(lengths(lapply(x$runs, `[[`, "asked"))), " picks among ", length(x$candidates), " candidates",
    if (!x$repeats) ", without repeats"
  )
  invisible(x)
}
