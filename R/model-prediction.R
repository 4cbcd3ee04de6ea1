#' @export
model_for.funclearn_prediction_trials <- function(design, agent, ranges = NULL, lapse = TRUE, source = "either",
                                                  limits = NULL, ...) {
  check_method(design)
  check_flag(lapse)
  check_option(source, c("either", "draw", "mean"))
  if (!is.null(limits)) {
    check_number(limits, several = TRUE)
    check_limits(limits)
  }
  feedback <- lapply(design$runs, function(run) shown_points(run)$y)
  curves <- run_curves(design)
  sds <- Filter(function(sd) isTRUE(sd > 0), vapply(feedback, stats::sd, 1))
  parameters <- answer_parameters(design, if (length(sds) > 0) sds else usable_sd(unlist(feedback)), source, lapse)
  # A share of one unchanging SD is only more error_sd. Were it counted, BIC would charge the baseline for nothing.
  if (inherits(agent, "funclearn_guessing") && source == "either" && has_one_flat_sd(design)) {
    parameters$share <- absent_parameter(0)
  }
  # A researcher's learner that heeds the order may itself be a running average, whose rate this habit would hide.
  if (inherits(agent, "funclearn_custom") && isTRUE(agent$ordered) && is.null(ranges[["lingering"]])) {
    parameters$lingering <- absent_parameter(0)
  }
  new_run_model(
    "prediction", design, agent, curves, feedback, c("step", "x", "y", "response"), parameters, ranges,
    options = list(lapse = lapse, source = source, limits = limits), discrete = FALSE,
    scale = as.double(limits %||% c(-Inf, Inf))
  )
}

# The noise and the habits of an answer, in the order of src/core/responses/answers.h. `sds` are
# those of each function's feedback.
answer_parameters <- function(design, sds, source, lapse) {
  usual <- stats::median(sds)
  starts <- exp(seq(log(min(sds) / 25), log(max(sds)) + 0.01, by = log(5)))
  size <- function(typical, ...) {
    continuous_parameter(c(0.005 * min(sds), 100 * max(sds)), typical * usual, nuisance = TRUE, ...)
  }
  after_feedback <- unlist(lapply(design$runs, follows_feedback))
  has_tests <- any(vapply(design$runs, function(run) anyNA(run$y[run$asked]), TRUE))
  is_told <- any(vapply(design$runs, function(run) !all(is.na(run$y[utils::head(run$asked, -1)])), TRUE))
  list(
    share = share_parameter(source, value = 0),
    error_sd = size(0.2, starts = starts),
    # People err more far from any feedback. Every rival may take that up as noise, or the learner
    # whose belief widens would win, wherever its mean lay.
    error_growth = size(0.5, value = 0, starts = 5 * starts),
    # If most answers could be wild, any flexible learner would gain by hitting a few exactly.
    lapse = parameter_if(lapse, continuous_parameter(
      c(0, 0.5), 0.04, "logit",
      domain = c(0, 1), spread = 0.8, value = 0, starts = c(0.02, 0.3), nuisance = TRUE, capped = TRUE
    )),
    slip = share_habit(0.1, most = 0.5, starts = c(0.02, 0.35)),
    anchor = share_habit(0.15, starts = c(0.05, 0.5, 0.95)),
    carry = share_habit(0.3, starts = c(0.05, 0.5, 0.95)),
    correction = needing("carry", parameter_if(length(unique(after_feedback)) == 2, share_habit(0.5))),
    item_sd = parameter_if(
      has_tests, size(0.15, limits = c(0, 100 * max(sds)), value = 0, starts = usual * c(0.04, 0.5), plainest = 0)
    ),
    recency = parameter_if(is_told, share_habit(0.1)),
    # Without it, someone who answers with a running average would pass for a learner who generalises widely.
    lingering = needing("recency", share_habit(0.3, most = 0.9))
  )
}

# A flat belief narrows with each feedback. So it has one SD if all of a person's answers follow the same amount.
has_one_flat_sd <- function(design) {
  amounts <- lapply(design$runs, function(run) c(0, cumsum(!is.na(run$y)))[run$asked])
  owners <- rep(vctrs::vec_group_id(design$info$participant), lengths(amounts))
  !anyDuplicated(vctrs::vec_unique(data_frame(owner = owners, amount = unlist(amounts)))$owner)
}

# For each answer of a run but its first, whether feedback came since the answer before.
follows_feedback <- function(run) diff(c(0, cumsum(!is.na(run$y)))[run$asked]) > 0

#' @export
gather_responses.funclearn_prediction_model <- function(model, data, located) {
  answers <- numbers_in(data, "response")
  runs <- runs_in(model, data, located)
  if (all(is.na(answers))) abort_input("{.arg responses} holds no answers: every response is missing.")
  silent <- setdiff(located$participant, located$participant[!is.na(answers)])
  if (length(silent) > 0) inform_user("No answers at all from {first_few(quoted(silent))}.")
  together <- unlist(lapply(runs, function(run) if (sum(run$step == 0) > 1) run$rows[run$step == 0]))
  together <- sort(together[!is.na(answers[together])])
  refuse_any(together, c(
    "{.arg responses} has answers at a repeated step 0: see {describe_rows(together)}.",
    i = "Step 0 is for points that are given at the start. Number the others in order."
  ))
  limits <- model$options$limits
  # Rescaled answers and limits may differ by a rounding error.
  for (limit in limits) answers[which(abs(answers - limit) < 1e-9 * diff(limits))] <- limit
  outside <- which(answers < limits[1] | answers > limits[2])
  refuse_any(
    outside, "{.arg responses} has answers outside {.arg limits}: see {describe_rows(outside, answers[outside])}."
  )
  check_feedback(model, runs)
  runs <- lapply(runs, function(run) {
    run$answers <- answers[run$rows[run$asked]]
    run$wild_range <- diff(wild_limits(model, run))
    run
  })
  turns <- run_turns(runs)
  turns$response <- answers[turns$row]
  turns$censored <- turns$response %in% model$scale
  widths <- vapply(runs, `[[`, 1, "wild_range")
  turns$log_guess <- core_log_wild(turns$response, widths[turns$run], model$scale)
  structure(turns, runs = runs)
}

# To many people a trial is one step, or one phase.
check_feedback <- function(model, runs) {
  runs <- Filter(function(run) length(run$asked) > 0, runs)
  blind <- vapply(runs, function(run) all(is.na(run$y[seq_len(max(run$asked) - 1)])), TRUE)
  trials <- quoted(model$info$trial[vapply(runs[blind], `[[`, 1L, "index")])
  message <- c(
    "No answer comes after any feedback in {describe_rows(trials, noun = 'trial')}.",
    i = "Each {.field trial} is learned afresh, so give all the training and tests of one function the same one."
  )
  if (all(blind)) abort_input(message) else if (any(blind)) inform_user(message)
}

# Between these, a wild answer is uniform.
wild_limits <- function(model, run) {
  heights <- c(run$y, run$answers)
  ends <- model$options$limits %||% range(heights, if (all(is.na(heights))) 0, na.rm = TRUE)
  if (ends[2] > ends[1]) ends else ends + c(-1, 1) * model$observers$sd[run$index]
}

#' @export
core_likelihood.funclearn_prediction_model <- function(model) {
  responses <- model$responses
  met <- unique(responses$run)
  runs <- model$runs[met]
  alike <- vctrs::vec_group_id(data_frame(
    steps = lapply(runs, `[`, c("step", "x", "y", "asked")), vec_slice(model$observers, vapply(runs, `[[`, 1L, "index"))
  ))
  answered <- Map(function(run, shared) c(run[c("answers", "wild_range")], run = shared), runs, alike)
  core_prediction_likelihood(
    observed_runs(model, runs[!duplicated(alike)]), answered,
    list(run = match(responses$run, met), turn = responses$turn), model$scale
  )
}

#' @export
draw_responses.funclearn_prediction_model <- function(model, plan, people) {
  values <- split_values(model, people)
  scale <- as.double(model$options$limits %||% c(-Inf, Inf))
  drawn <- lapply(observed_runs(model, planned_runs(model, plan)), function(run) {
    asked <- run$asked
    answers <- numeric()
    # A person's parameters change within a run only between levels of `by`.
    spells <- rle(plan$person[run$plan])
    for (k in seq_along(spells$values)) {
      own <- values[[spells$values[k]]]
      run$asked <- asked[seq_len(length(answers) + spells$lengths[k])]
      answers <- core_simulate_answers(own$setting, own$parameters, run, answers, scale)
    }
    if (!all(abs(answers) < 1e40)) {
      abort_input(
        "In trial {.val {model$info$trial[run$index]}}, the learner's answers grow past what a number can hold."
      )
    }
    run$response <- replace(rep(NA_real_, length(run$x)), asked, answers)
    run$.response <- plan_rows(run)
    run
  })
  run_columns(drawn, c(".response", model$columns))
}

#' @export
predict_responses.funclearn_prediction_model <- function(model, data, located, people) {
  believed <- run_columns(
    map_turns(model, data, located, people, function(run, setting, ...) core_believed_answers(setting, run)),
    c("rows", "mean", "sd")
  )
  beside_given(data, vec_slice(believed[-1], order(believed$rows)))
}

#' @export
learning_scores.funclearn_prediction_model <- function(model) {
  structure(abs(model$responses$response - model$responses$y), label = "Absolute error")
}
