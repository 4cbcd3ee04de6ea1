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
  new_run_model(
    "prediction", design, agent, curves, feedback, c("step", "x", "y", "response"),
    answer_parameters(if (length(sds) > 0) sds else usable_sd(unlist(feedback)), source, lapse), ranges,
    options = list(lapse = lapse, source = source, limits = limits), discrete = FALSE
  )
}

# People err more the further they are from any feedback. Every rival may take that up as noise, or the learner whose
# belief widens would win, wherever its mean lay. `sds` are those of each function's feedback.
answer_parameters <- function(sds, source, lapse) {
  usual <- stats::median(sds)
  starts <- exp(seq(log(min(sds) / 25), log(max(sds)) + 0.01, by = log(5)))
  size <- function(least, typical, ...) {
    continuous_parameter(c(least * min(sds), 100 * max(sds)), typical * usual, spread = 0.6, nuisance = TRUE, ...)
  }
  list(
    share = share_parameter(source, value = 0),
    error_sd = size(0.005, 0.2, starts = starts),
    error_growth = size(0.005, 0.5, value = 0, starts = 5 * starts),
    # If most answers could be wild, any flexible learner would gain by hitting a few of them exactly.
    lapse = if (lapse) {
      continuous_parameter(
        c(0, 0.5), 0.04, "logit",
        domain = c(0, 1), spread = 0.8, value = 0, starts = c(0.02, 0.3), hills = TRUE, nuisance = TRUE, capped = TRUE
      )
    } else {
      absent_parameter(0)
    }
  )
}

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
  outside <- which(answers < limits[1] | answers > limits[2])
  refuse_any(
    outside, "{.arg responses} has answers outside {.arg limits}: see {describe_rows(outside, answers[outside])}."
  )
  check_feedback(model, runs)
  turns <- run_turns(runs)
  widths <- vapply(runs, function(run) diff(wild_limits(model, run, answers[run$rows])), 1)
  structure(data_frame(turns, response = answers[turns$row], log_guess = -log(widths[turns$run])), runs = runs)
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
wild_limits <- function(model, run, answers) {
  heights <- c(run$y, answers)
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
  core_prediction_likelihood(observed_runs(model, runs[!duplicated(alike)]), list(
    run = alike[match(responses$run, met)], turn = responses$turn, answer = responses$response,
    wild_range = exp(-responses$log_guess)
  ))
}

#' @export
draw_responses.funclearn_prediction_model <- function(model, plan, people) {
  settings <- parameter_matrix(model, people)[, seq_along(model$settings), drop = FALSE]
  drawn <- lapply(observed_runs(model, planned_runs(model, plan)), function(run) {
    person <- plan$person[run$plan]
    answers <- rep(NA_real_, length(run$x))
    for (each in unique(person)) {
      asked <- run$asked[person == each]
      believed <- core_believed_answers(settings[each, ], replace(run, "asked", list(asked)))
      own <- row_of(people, each)
      sd <- sqrt((own$share * believed$sd)^2 + own$error_sd^2 + (own$error_growth * believed$gap)^2)
      answers[asked] <- believed$mean + sd * stats::rnorm(length(asked))
    }
    if (!all(abs(answers[run$asked]) < size_limits$magnitude) %in% TRUE) {
      abort_input(
        "In trial {.val {model$info$trial[run$index]}}, the learner's answers grow past what a number can hold."
      )
    }
    ends <- wild_limits(model, run, answers)
    wild <- run$asked[stats::runif(length(person)) < people$lapse[person]]
    answers[wild] <- stats::runif(length(wild), ends[1], ends[2])
    c(run, list(.response = plan_rows(run), response = pmin(pmax(answers, ends[1]), ends[2])))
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

#' @export
response_statistics.funclearn_prediction_model <- function(model) {
  responses <- model$responses
  trained <- vapply(model$runs, function(run) c(min(shown_points(run)$x, Inf), max(shown_points(run)$x, -Inf)), c(0, 0))
  side <- 2 + (responses$x > trained[2, responses$run]) - (responses$x < trained[1, responses$run])
  third <- ceiling(3 * responses$position / stats::ave(responses$position, responses$run, FUN = max))
  summarise <- function(kept, values, group, labels, statistic) {
    vapply(split(values[kept], factor(labels[group[kept]], labels), drop = TRUE), statistic, 1)
  }
  is_test <- is.na(responses$y)
  sides <- paste(c("below", "among", "above"), "the trained x")
  c(
    summarise(!is_test, learning_scores(model), third, paste("mean error in third", 1:3), mean),
    summarise(is_test, responses$response, side, paste("mean answer", sides), mean),
    summarise(is_test, responses$response, side, paste("IQR of answers", sides), stats::IQR)
  )
}
