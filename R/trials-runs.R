# Designs whose points come one at a time. A run is one person's steps on one function, in order:
#   step, x, y  of each row, where y is what was then shown, or NA
#   asked       the positions of the rows that get a response
# A design has `info`, like any other, and one of its `runs` for each row of that.
new_run_design <- function(class, data, arg, ...) {
  design <- new_object(list(...), c(class, "funclearn_runs"))
  participant <- optional_labels(data, "participant", arg)
  trial <- own_trial_ids(participant, as_labels(data[["trial"]], arg = paste0(arg, "$trial")))
  index <- label_ranks(trial)
  runs <- as_runs(design, data, index, participant, arg)
  first <- vapply(runs, function(run) run$rows[1], 1L)
  design$info <- data_frame(
    trial = trial[first], condition = NA_character_, participant = participant[first],
    checksum = vapply(runs, function(run) checksum(run$x), 1)
  )
  design$runs <- lapply(runs, function(run) list(step = cumsum(run$step > 0), x = run$x, y = run$y, asked = run$asked))
  design
}

# The checked `x`, `y` and `asked` of each row of a user's table, which has checked steps. A row with no x is dropped.
step_values <- function(design, data, arg) UseMethod("step_values")

# The runs in a user's table, in the order of each row's `run`. Each also lists its `rows`.
as_runs <- function(design, data, run, owner, arg) {
  check_columns(data, c("step", "x", "y"), arg)
  data$step <- checked_steps(data[["step"]], run, owner, arg)
  values <- step_values(design, data, arg)
  rows <- order(run, data$step, values$x, values$y)
  rows <- rows[!is.na(values$x[rows])]
  check_size(max(tabulate(run[rows]), 0), size_limits$joint_points, "steps in one trial")
  step <- data$step
  lapply(unname(split(rows, run[rows])), function(own) {
    list(step = step[own], x = values$x[own], y = values$y[own], asked = which(values$asked[own]), rows = own)
  })
}

# Steps count within each run or, where functions take turns, through all of an owner's. Only step 0 may repeat.
checked_steps <- function(step, run, owner, arg) {
  step <- as_coordinates(step, noun = "row", arg = paste0(arg, "$step"))
  odd <- which(step < 0 | step > 1e9 | step != round(step))
  refuse_any(odd, "{.arg {arg}$step} must be a whole number from 0. See {describe_rows(odd, step[odd])}.")
  repeats <- function(group) which(step > 0 & vctrs::vec_duplicate_detect(data_frame(group = group, step = step)))
  repeated <- repeats(run)
  refuse_any(repeated, c(
    "{.arg {arg}} repeats a step within a trial: see {describe_rows(repeated, step[repeated])}.",
    i = "Remove any copies. If a function was met again from the start, give each time its own {.field trial}."
  ))
  after_gaps <- function(group) {
    sorted <- order(group, step)
    before <- ifelse(duplicated(group[sorted]), c(0, step[sorted])[seq_along(step)], 0)
    sort(sorted[step[sorted] > before + 1])
  }
  skipped <- after_gaps(run)
  if (length(skipped) > 0 && length(repeats(owner)) == 0) skipped <- intersect(after_gaps(owner), skipped)
  refuse_any(skipped, c(
    "{.arg {arg}} is missing the step before {describe_rows(skipped, step[skipped])}.",
    i = "Number each {.field trial}'s steps 1, 2, 3 and so on. A trial is all the steps on one function.",
    i = "Every step shapes what is learned, so keep one that has no answer, and give the answer as {.code NA}."
  ))
  as.integer(step)
}

# The points that a run showed, in order.
shown_points <- function(run) {
  shown <- !is.na(run$y)
  list(x = run$x[shown], y = run$y[shown], pick = run$step[shown])
}

# For each function, all the x that it has, sorted, and the heights that are known.
run_curves <- function(design) UseMethod("run_curves")

#' @export
shown_in.funclearn_runs <- function(design) lapply(design$runs, function(run) c(run, design["candidates"]))

# Like design_origin(), for some of the runs. `typical` has each one's heights that nobody selected.
run_origin <- function(design, chosen, curves, typical) {
  heights <- unlist(lapply(curves[chosen], `[[`, "y"))
  heights <- heights[!is.na(heights)]
  level <- mean(unlist(typical[chosen]))
  list(
    level = level, sd = usable_sd(heights), curves = length(chosen), centred = is_centred(level, heights - level),
    x = range(unlist(lapply(curves[chosen], `[[`, "x"))), heights = range(heights), in_turn = TRUE,
    runs = stats::setNames(design$runs[chosen], design$info$trial[chosen])
  )
}

#' @export
as.data.frame.funclearn_runs <- function(x, ...) {
  check_table_method(x, ...)
  info <- vctrs::vec_rep_each(x$info, lengths(lapply(x$runs, `[[`, "x")))
  steps <- run_columns(x$runs, c("step", "x", "y"))
  steps$step <- unlist(x[["turns"]]) %||% steps$step
  data_frame(participant = if (!all(is.na(info$participant))) info$participant, trial = info$trial, steps)
}

# A table of some of the runs' elements, end to end.
run_columns <- function(runs, names) {
  data_frame(!!!lapply(rlang::set_names(names), function(name) unlist(lapply(runs, `[[`, name), use.names = FALSE)))
}

describe_counts <- function(counts) paste(unique(range(counts)), collapse = " to ")
