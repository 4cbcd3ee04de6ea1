# From a user's rows of steps to checked answers.

#' @export
gather_responses.funclearn_prediction_model <- function(model, data, located) {
  answers <- numbers_in(data, "response")
  runs <- runs_in(model, data, located)
  check_answered_steps(answers, runs, located$participant)
  answers <- answers_within_limits(answers, model$options$limits)
  check_feedback(model, runs)

  runs <- lapply(runs, function(run) {
    run$answers <- answers[run$rows[run$asked]]
    run$wild_range <- diff(wild_limits(model, run))
    run
  })
  wild_ranges <- vapply(runs, `[[`, numeric(1), "wild_range")

  turns <- run_turns(runs)
  turns$response <- answers[turns$row]
  turns$censored <- turns$response %in% model$scale
  turns$log_guess <- core_log_wild(turns$response, wild_ranges[turns$run], model$scale)
  structure(turns, runs = runs)
}

# There must be answers, and each needs a step of its own.
check_answered_steps <- function(answers, runs, participant) {
  is_answered <- !is.na(answers)
  if (!any(is_answered)) {
    abort_input("{.arg responses} holds no answers: every response is missing.")
  }
  silent <- setdiff(participant, participant[is_answered])
  if (length(silent) > 0) {
    inform_user("No answers at all from {first_few(quoted(silent))}.")
  }

  given_rows <- lapply(runs, function(run) run$rows[run$step == 0])
  together <- unlist(given_rows[lengths(given_rows) > 1])
  together <- sort(together[is_answered[together]])
  refuse_any(together, c(
    "{.arg responses} has answers at a repeated step 0: see {describe_rows(together)}.",
    i = "Step 0 is for points that are given at the start. Number the others in order."
  ))
}

# Refuses answers beyond the `limits` of the scale, if there are any. Rescaled answers and limits
# may differ by a rounding error, so answers that are so near to a limit are moved onto it.
answers_within_limits <- function(answers, limits) {
  if (is.null(limits)) {
    return(answers)
  }
  for (limit in limits) {
    near <- which(abs(answers - limit) < 1e-9 * diff(limits))
    answers[near] <- limit
  }
  outside <- which(answers < limits[1] | answers > limits[2])
  refuse_any(outside, paste(
    "{.arg responses} has answers outside {.arg limits}:",
    "see {describe_rows(outside, answers[outside])}."
  ))
  answers
}

# To many people a trial is one step, or one phase. Their runs then have nothing to learn from.
check_feedback <- function(model, runs) {
  runs <- Filter(function(run) length(run$asked) > 0, runs)
  answers_blindly <- function(run) {
    before_last_answer <- seq_len(max(run$asked) - 1)
    all(is.na(run$y[before_last_answer]))
  }
  is_blind <- vapply(runs, answers_blindly, logical(1))
  trials <- quoted(model$info$trial[run_indices(runs[is_blind])])
  message <- c(
    "No answer comes after any feedback in {describe_rows(trials, noun = 'trial')}.",
    i = paste(
      "Each {.field trial} is learned afresh, so give all the training and tests of one function",
      "the same one."
    )
  )
  if (all(is_blind)) {
    abort_input(message)
  }
  if (any(is_blind)) {
    inform_user(message)
  }
}

# Between these, a wild answer is uniform: the limits of the scale, or else the run's own heights.
wild_limits <- function(model, run) {
  if (!is.null(model$options$limits)) {
    return(model$options$limits)
  }
  heights <- c(run$y, run$answers)
  ends <- if (all(is.na(heights))) c(0, 0) else range(heights, na.rm = TRUE)
  if (ends[2] > ends[1]) {
    return(ends)
  }
  ends + c(-1, 1) * model$observers$sd[run$index]
}
