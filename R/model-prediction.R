# The model of predictions: each answer is a learner's belief after the feedback so far, moved by
# habits and by noise.

#' @export
model_for.funclearn_prediction_trials <- function(design, agent, ranges = NULL, lapse = TRUE,
                                                  source = "either", limits = NULL,
                                                  resolution = NULL, ...) {
  check_method(design)
  check_flag(lapse)
  check_option(source, c("either", "draw", "mean"))
  if (!is.null(limits)) {
    check_number(limits, several = TRUE)
    check_limits(limits)
  }
  if (!is.null(resolution)) check_number(resolution, lower = 0)
  feedback <- lapply(design$runs, function(run) shown_points(run)$y)
  curves <- run_curves(design)
  step <- resolution %||% usual_resolution(design)
  parameters <- answer_parameters(design, feedback_sds(feedback), source, lapse, step)

  # A share of one unchanging SD is only more error_sd. Were it counted, BIC would charge the
  # baseline for nothing.
  if (is_guessing(agent) && source == "either" && has_one_flat_sd(design)) {
    parameters$share <- absent_parameter(0)
  }
  if (is_certain(agent) && source == "either") {
    parameters$share <- absent_parameter(0)
  }
  # This habit would hide the rate of a learner who is itself a running average.
  if (may_be_running_average(agent) && is.null(ranges[["lingering"]])) {
    parameters$lingering <- absent_parameter(0)
  }

  new_run_model(
    "prediction", design, agent, curves,
    typical = feedback,
    columns = c("step", "x", "y", "response"),
    parameters = parameters,
    ranges = ranges,
    options = list(lapse = lapse, source = source, limits = limits, resolution = resolution),
    discrete = FALSE,
    scale = answer_scale_ends(limits)
  )
}

# The ends of the scale on which people answer.
answer_scale_ends <- function(limits) as.double(limits %||% c(-Inf, Inf))

# The SD of each function's `feedback` where that varies, or else one for all of it.
feedback_sds <- function(feedback) {
  sds <- vapply(feedback, stats::sd, numeric(1))
  sds <- sds[which(sds > 0)]
  if (length(sds) > 0) sds else usable_sd(unlist(feedback))
}

# The noise and the habits of an answer, as in src/core/responses/answers.h. `sds` are
# those of each function's feedback.
answer_parameters <- function(design, sds, source, lapse, resolution) {
  usual <- stats::median(sds)
  largest <- 100 * max(sds)
  least <- 0.005 * min(sds)
  size <- function(typical, least, ...) {
    continuous_parameter(c(least, largest), max(typical * usual, 2 * least), nuisance = TRUE, ...)
  }
  # People repeat rounded answers exactly. With any less noise than this, the chances that a model
  # gave to all possible answers could sum to more than 1, and a spiky one would win by that alone.
  least_error <- max(least, 0.6 * resolution)
  # Each is five times the last, from well below the least SD up to the greatest.
  starts <- exp(seq(log(min(sds) / 25), log(max(sds)) + 0.01, by = log(5)))

  # A habit is fitted only if the design gives it something to act on.
  in_any_run <- function(holds) any(vapply(design$runs, holds, logical(1)))
  has_tests <- in_any_run(can_show_deviations)
  is_told <- in_any_run(function(run) !all(is.na(run$y[utils::head(run$asked, -1)])))
  after_feedback <- unlist(lapply(design$runs, follows_feedback))
  is_sometimes_corrected <- any(after_feedback) && !all(after_feedback)

  # If most answers could be wild, any flexible learner would gain by hitting a few exactly.
  wild_share <- continuous_parameter(
    c(0, 0.5), 0.04, "logit",
    domain = c(0, 1), spread = 0.8, value = 0, starts = c(0.02, 0.3), nuisance = TRUE, capped = TRUE
  )
  parameters <- list(
    share = share_parameter(source, value = 0),
    error_sd = size(0.2, least_error, starts = unique(pmax(starts, least_error))),
    # People err more far from any feedback. Every rival may take that up as noise, or the learner
    # whose belief widens would win, wherever its mean lay.
    error_growth = size(0.5, least, value = 0, starts = 5 * starts),
    lapse = parameter_if(lapse, wild_share),
    slip = share_habit(0.1, most = 0.5, starts = c(0.02, 0.35)),
    # On tests in order of x, most real people show one of these two in full, and not the other.
    anchor = share_habit(0.15, starts = c(0.05, 0.5, 0.95), split = TRUE),
    carry = share_habit(0.3, starts = c(0.05, 0.5, 0.95), split = TRUE),
    correction = needing("carry", parameter_if(is_sometimes_corrected, share_habit(0.5))),
    item_sd = parameter_if(
      has_tests,
      size(
        0.15, least,
        limits = c(0, largest), value = 0, starts = usual * c(0.04, 0.5), plainest = 0
      )
    ),
    recency = parameter_if(is_told, share_habit(0.1)),
    # Without it, someone who answers with a running average would pass for a learner who
    # generalises widely.
    lingering = needing("recency", share_habit(0.3, most = 0.9)),
    # Real people mostly go on from a sudden jump, but nobody goes on from a typing error. Without
    # it, one such error would rule out the habits that it would have misled.
    dismissal = needing(c("anchor", "carry", "item_sd"), share_habit(0.3, starts = c(0.05, 0.7)))
  )
  with_words(parameters, answer_words)
}

answer_words <- c(
  share = "share of sampling",
  error_sd = "SD of answers",
  error_growth = "growth of noise with distance",
  lapse = "lapse rate",
  slip = "rate of slips",
  anchor = "pull of the last answer",
  carry = "persistence of errors",
  correction = "correction by feedback",
  item_sd = "SD of lasting errors",
  recency = "pull of the last feedback",
  lingering = "pull of earlier feedback",
  dismissal = "dismissal of stray answers"
)

# Whether a run has tests that can show a lasting error at their x. With several inputs that error
# is each item's own, so only a repeated test tells it from noise.
can_show_deviations <- function(run) {
  tests <- vec_slice(run$x, run$asked[is.na(run$y[run$asked])])
  if (is.matrix(tests)) vctrs::vec_duplicate_any(tests) else length(tests) > 0
}

# For each answer of a run, how many steps before it gave feedback.
feedback_counts <- function(run) c(0, cumsum(!is.na(run$y)))[run$asked]

# For each answer of a run but its first, whether feedback came since the answer before.
follows_feedback <- function(run) diff(feedback_counts(run)) > 0

# A flat belief narrows with each feedback. So it has one SD if all of a person's answers follow the
# same amount.
has_one_flat_sd <- function(design) {
  counts <- lapply(design$runs, feedback_counts)
  owner <- vctrs::vec_group_id(design$info$participant)
  answers <- data_frame(owner = rep(owner, lengths(counts)), count = unlist(counts))
  !anyDuplicated(vctrs::vec_unique(answers)$owner)
}

# Half of someone's answers may be wild. If they all are, a flexible learner gains by hitting a few
# of the others exactly, and only this model can do better.
#' @export
random_model.funclearn_prediction_model <- function(model, estimates) {
  lapse <- model$parameters$lapse
  if (!any(at_limit(lapse, estimates[["lapse"]]))) {
    return(NULL)
  }
  random <- baseline_model(model)
  random$parameters[] <- lapply(random$parameters, function(unused) absent_parameter(0))
  random$parameters$error_sd <- absent_parameter(1)
  random$parameters$lapse <- discrete_parameter(1)
  random
}

# A learner may be fitted to any of the cues, so they are no part of the answer.
#' @export
answer_columns.funclearn_prediction_model <- function(model) setdiff(model$columns, "x")

#' @export
core_parameter_names.funclearn_prediction_model <- function(model) core_prediction_parameters()

#' @export
core_likelihood.funclearn_prediction_model <- function(model) {
  responses <- model$responses
  met <- unique(responses$run)
  runs <- model$runs[met]

  # Runs with the same steps and the same observer share their beliefs.
  alike <- vctrs::vec_group_id(data_frame(
    steps = lapply(runs, `[`, c("step", "x", "y", "asked")),
    vec_slice(model$observers, run_indices(runs))
  ))
  distinct_runs <- observed_runs(model, runs[!duplicated(alike)])
  answers_of <- function(run, distinct) c(run[c("answers", "wild_range")], run = distinct)
  answers <- Map(answers_of, runs, alike)

  turns <- list(run = match(responses$run, met), turn = responses$turn)
  core_prediction_likelihood(distinct_runs, answers, turns, model$scale)
}

#' @export
draw_responses.funclearn_prediction_model <- function(model, plan, people) {
  values <- split_values(model, people)
  scale <- answer_scale_ends(model$options$limits)
  runs <- observed_runs(model, planned_runs(model, plan))
  drawn <- lapply(runs, function(run) {
    answers <- draw_run_answers(run, plan$person[run$plan], values, scale)
    if (!all(abs(answers) < 1e40)) {
      abort_input(paste(
        "In trial {.val {model$info$trial[run$index]}}, the learner's answers grow past what a",
        "number can hold."
      ))
    }
    run$response <- rep(NA_real_, length(run$y))
    run$response[run$asked] <- answers
    run$.response <- plan_rows(run)
    run
  })
  with_input_columns(run_columns(drawn, c(".response", model$columns)), design_inputs(model$design))
}

# The answers to a run's asked rows. `person` says whose `values` hold at each. They change within a
# run only between levels of `by`, and each spell then goes on from the answers before it.
draw_run_answers <- function(run, person, values, scale) {
  asked <- run$asked
  spells <- rle(person)
  answers <- numeric()
  for (k in seq_along(spells$values)) {
    own <- values[[spells$values[k]]]
    run$asked <- asked[seq_len(length(answers) + spells$lengths[k])]
    answers <- core_simulate_answers(own$setting, own$parameters, run, answers, scale)
  }
  answers
}

#' @export
predict_responses.funclearn_prediction_model <- function(model, data, located, people) {
  believe <- function(run, setting, ...) core_believed_answers(setting, run)
  by_run <- map_turns(model, data, located, people, believe)
  believed <- run_columns(by_run, c("rows", "mean", "sd"))
  beside_given(data, vec_slice(believed[c("mean", "sd")], order(believed$rows)))
}

#' @export
response_sentence.funclearn_prediction_model <- function(model) {
  opening <- "Each answer was normal around the model's prediction from the feedback before it."
  habits <- c(
    share = paste(
      "Participants could lie anywhere between answering with their belief's mean and sampling",
      "from it, and where a belief had several peaks, each answer came from one of them."
    ),
    error_growth = "The noise could grow with the distance from any feedback.",
    slip = "On a share of answers, called slips, its SD was four times as large.",
    anchor = "An answer could be pulled towards the previous answer.",
    recency = "After feedback, an answer could move towards the height that had just been shown.",
    lingering = "Earlier feedback kept a fading share of that pull.",
    carry = "Part of the previous answer's error could persist.",
    correction = "Feedback could remove some of that persisting error.",
    item_sd = "Tests with no feedback between them shared a lasting error at each item.",
    dismissal = "Later answers could ignore a stray one."
  )
  limits <- model$options$limits
  between <- if (is.null(limits)) {
    "over the trial's heights"
  } else {
    paste("from", short(limits[1]), "to", short(limits[2]))
  }
  c(
    opening,
    sentences_for(model, habits),
    lapse_sentence(model, paste("answers was uniform", between)),
    if (is.finite(model$scale[1])) "Answers at an end of the scale were treated as censored."
  )
}
