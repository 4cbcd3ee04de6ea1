# Trials with no prompt, which ask about people's priors.

# The lowest and highest heights of a picture that has no prompt.
blank_heights <- function(trials) {
  if (!is.null(trials[["y_limits"]])) {
    return(trials$y_limits)
  }
  if (all(is.na(trials$y))) c(-3, 3) else around(stats::na.omit(trials$y), 0.25)
}

# Such a picture is taken to reach three SDs each way.
blank_sd <- function(trials) diff(blank_heights(trials)) / 6

# Two points with such a picture's mean and SD, for whatever takes its scale from a prompt.
blank_points <- function(trials) {
  middle <- mean(blank_heights(trials))
  list(x = range(trials$x), y = middle + c(-1, 1) * blank_sd(trials) / sqrt(2))
}

# Where the stimuli have no heights at all, only the drawings show the size of the picture.
with_drawn_heights <- function(trials, data) {
  if (is.null(trials[["y_limits"]]) && all(is.na(trials$y))) {
    check_columns(data, "y", "responses")
    drawn <- stats::na.omit(numbers_in(data, "y"))
    if (length(drawn) > 0) trials$y_limits <- mean(drawn) + c(-3, 3) * usable_sd(drawn)
  }
  trials
}

# A prompt under another label must not pass for one more option.
check_promptless <- function(trials) {
  spans_differ <- function(trial) {
    spans <- lapply(trial$others, function(option) signif(range(option$x), 6))
    length(unique(spans)) > 1
  }
  promptless <- which(prompt_sizes(trials) == 0)
  curves <- curves_by_trial(slice_trials(trials, promptless))
  is_uneven <- vapply(curves, spans_differ, logical(1))
  ids <- trials$info$trial[promptless[is_uneven]]
  refuse_any(ids, c(
    "In {.arg curves}, there is no prompt for {describe_rows(quoted(ids), noun = 'trial')}.",
    i = "Label its rows' {.field curve} as {.val prompt}. Without a prompt, all options must span
    the same {.field x}."
  ))
}
