#' Drawing trials, and people's drawings
#'
#' The layout is that of [choice_trials()], with three kinds of `curve`:
#' * `"prompt"`: the points shown.
#' * `"target"`, optional: where the curve is to be drawn. Its `y` is the true function, or `NA`.
#'   [simulate_drawings()] and [write_experiment()] need it, as does the error in [measure_drawings()].
#' * `"drawing"`, optional: the points that a `participant` drew or placed.
#'
#' A prompt with no `participant` is shared by everyone.
#'
#' @section From a stroke to a curve:
#' A drawing's range of `x` is cut into `resolution` equal bins, and each bin that has points becomes
#' one point at their mean. The mean is taken over five equal parts of the bin, so a pen that lingers
#' weighs no more than one that hurries. So repeated `x` and strokes that double back are averaged,
#' the order of the rows changes nothing, and a drawing never has more than `resolution` points
#' however finely it was sampled. The likelihood allows for the averaging.
#'
#' @inheritParams choice_trials
#' @param curves A data frame with a row for each point: `trial`, `curve`, numeric `x` and `y`, and
#'   optionally `participant` and `condition`. A drawing with no points is a row whose `x` and `y` are
#'   `NA`.
#' @return A `funclearn_drawing_trials` object, with `print()`, `subset()` and `autoplot()`.
#'   `as.data.frame()` gives the layout of `curves`.
#' @examples
#' x <- 1:30
#' curves <- data.frame(trial = 1, curve = rep(c("prompt", "target"), c(20, 10)), x, y = sin(x / 3))
#' autoplot(drawing_trials(curves))
#' @export
drawing_trials <- function(curves, kernels = NULL, noise_sd = 0) {
  points <- as_points(curves, missing_in = c("target", "drawing"))
  unknown <- which(!points$curve %in% c("prompt", "target", "drawing"))
  if (length(unknown) > 0) {
    abort_input(c(
      "{.arg curves$curve} must be {.val prompt}, {.val target} or {.val drawing}.",
      x = "See {describe_rows(unknown, points$curve[unknown])}."
    ))
  }
  drawn <- points$curve == "drawing"
  faults <- list(
    participant = which(drawn & is.na(points$participant)), x = which(!drawn & is.na(points$x))
  )
  for (column in names(Filter(length, faults))) {
    abort_input("{.arg curves${column}} is missing in {describe_rows(faults[[column]])}.")
  }
  if (all(drawn)) abort_input("{.arg curves} has no rows whose {.field curve} is {.val prompt}.")
  trials <- new_trials(take_rows(points, !drawn), "funclearn_drawing_trials", kernels, noise_sd)
  check_distinct_x(trials)
  if (any(drawn)) {
    drawings <- take_rows(points, drawn)
    trials$drawings <- new_table(!!!locate_responses(trials, drawings)[1:2], !!!drawings[c("x", "y")])
  }
  trials
}

as_drawing_trials <- function(trials) {
  if (is.data.frame(trials)) trials <- drawing_trials(trials)
  check_class(trials, "funclearn_drawing_trials", "drawing_trials")
  trials
}

drawings_in <- function(trials, responses) {
  responses <- responses %||% trials$drawings
  if (is.null(responses)) {
    abort_input("There are no drawings. Give {.arg responses}, or curves labelled {.val drawing}.")
  }
  responses
}

# For each trial, its target or NULL.
trial_targets <- function(trials) {
  targets <- vector("list", nrow(trials$info))
  rows <- which(trials$curves$curve == "target")
  targets[trials$curves$trial[rows]] <- curve_points(trials, rows)
  targets
}

required_targets <- function(trials, index = seq_len(nrow(trials$info))) {
  targets <- trial_targets(trials)[index]
  lacking <- unique(trials$info$trial[index[lengths(targets) == 0]])
  if (length(lacking) > 0) {
    abort_input(c(
      "Nothing says where to draw in {describe_rows(quoted(lacking), noun = 'trial')}.",
      i = "Add rows whose {.field curve} is {.val target}."
    ))
  }
  targets
}

#' @export
as.data.frame.funclearn_drawing_trials <- function(x, ...) {
  stimuli <- NextMethod()
  if (is.null(x$drawings)) {
    return(stimuli)
  }
  if (!"participant" %in% names(stimuli)) stimuli <- new_table(participant = NA_character_, !!!stimuli)
  condition <- x$info$condition[match(x$drawings$trial, x$info$trial)]
  stack_rows(list(stimuli, new_table(!!!x$drawings, curve = "drawing", condition = condition)))
}

#' @export
print.funclearn_drawing_trials <- function(x, ...) {
  print_trials(x, "drawing")
  if (!is.null(x$drawings)) print_lines("Drawings by ", count_participants(x$drawings$participant))
  invisible(x)
}

parts_per_bin <- 5L

# A row for each drawing: participant, trial, index, and lists of its `x`, `y` and `bins`. The points
# are the means of the parts of the bins, and `bins` counts those of each bin. An empty drawing has
# no points.
reduce_drawings <- function(trials, responses, resolution) {
  check_columns(responses, c("participant", "trial", "x", "y"), "responses")
  check_count(resolution, upper = 200)
  located <- locate_responses(trials, responses)
  coordinate <- function(name) {
    values <- responses[[name]]
    if (all(is.na(values))) values <- as.double(values)
    as_coordinates(values, allow_na = TRUE, noun = "row", arg = paste0("responses$", name))
  }
  x <- coordinate("x")
  y <- coordinate("y")
  key <- as.double(label_ranks(located$participant)) * nrow(trials$info) + located$index
  drawing <- match(key, sort(unique(key)))
  drawings <- take_rows(located, match(seq_len(max(drawing)), drawing))

  whole <- !is.na(x) & !is.na(y)
  stray <- sum(!whole & drawing %in% drawing[whole])
  if (stray > 0) inform_user("Left out {stray} point{?s} with no {.field x} or {.field y}.")
  sorted <- which(whole)[order(drawing[whole], x[whole], y[whole])]
  curves <- lapply(split(sorted, factor(drawing[sorted], seq_len(nrow(drawings)))), function(rows) {
    reduce_stroke(x[rows], y[rows], resolution)
  })
  for (name in c("x", "y", "bins")) drawings[[name]] <- unname(lapply(curves, `[[`, name))
  drawings
}

# `x` ascends.
reduce_stroke <- function(x, y, resolution) {
  if (length(x) == 0) {
    return(list(x = x, y = y, bins = integer()))
  }
  parts <- parts_per_bin * resolution
  width <- max(x[length(x)] - x[1], .Machine$double.xmin)
  part <- pmin(floor((x - x[1]) / width * parts + 1e-9), parts - 1)
  c(group_means(x, y, part), list(bins = rle(unique(part) %/% parts_per_bin)$lengths))
}

group_means <- function(x, y, group) {
  sums <- rowsum(cbind(x, y, 1), group, reorder = FALSE)
  dimnames(sums) <- NULL
  list(x = sums[, 1] / sums[, 3], y = sums[, 2] / sums[, 3])
}

binned_curve <- function(x, y, bins) group_means(x, y, rep(seq_along(bins), bins))

# Leaves out the drawings for which `reason` is not NA, and says which.
drop_drawings <- function(drawings, reason) {
  for (each in unique(reason[!is.na(reason)])) {
    dropped <- which(reason == each)
    where <- paste0(drawings$participant[dropped], " on trial ", drawings$trial[dropped])
    message <- c("{length(dropped)} drawing{?s} left out: {each}.", i = "{first_few(where)}.")
    if (!anyNA(reason)) abort_input(c("No drawing can be used.", x = message[[1]], message[2]))
    inform_user(message)
  }
  take_rows(drawings, is.na(reason))
}

empty_reason <- function(drawings) ifelse(lengths(drawings$x) == 0, "nothing was drawn", NA)
