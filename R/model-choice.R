#' @export
model_for.funclearn_choice_trials <- function(design, agent, ranges = NULL, lapse = FALSE, ...) {
  check_method(design)
  check_learner_class(agent, "learner")
  check_flag(lapse)
  owned <- owners_learners(agent, design)
  learner <- owned$learner
  check_prompted(learner, design)
  guesses <- is.null(learner$rule)
  # Gamma's scale comes from the scores, and those need the model. So it is declared last.
  model <- new_model(
    "choice", design, agent, design$info, "choice",
    settings = trial_parameters(learner, design),
    parameters = list(
      gamma = discrete_parameter(0), lapse = if (lapse && !guesses) lapse_parameter() else absent_parameter(0)
    ),
    ranges = ranges[guesses | names(ranges) != "gamma"], baseline = guessing_learner(),
    description = paste0(owned$description, if (!guesses) paste(", by the", learner$rule, "rule")),
    options = list(lapse = lapse), learner = learner, in_prompt_sds = TRUE,
    learners = owned[["learners"]], learner_of_trial = owned[["learner_of_trial"]]
  )
  if (!guesses) {
    scale <- core_gamma_scale(grid_scores(model), options_per_trial(design))
    gamma <- continuous_parameter(
      c(scale$lowest, scale$highest), scale$typical,
      limits = c(0, Inf), starts = scale$typical * c(1, 0.1, 10)
    )
    model$parameters["gamma"] <- within_ranges(list(gamma = gamma), ranges)
    model$ranges <- ranges
  }
  model
}

#' @export
lapsing_model.funclearn_choice_model <- function(model) {
  if (!model$options$lapse && !is_baseline(model) && !"lapse" %in% names(model$ranges)) {
    model$parameters$lapse <- lapse_parameter()
    model$options$lapse <- TRUE
    model
  }
}

# Among candidates, gamma is solved whatever its range, and everyone shares one table of scores.
#' @export
has_own_ranges.funclearn_choice_model <- function(model) {
  !all(vapply(model$settings, is_discrete, TRUE)) && NextMethod()
}

# A density of more points gains from small units, so they are taken to be the prompt's SD.
unit_offsets <- function(model) {
  options <- trial_options(model$design)
  first <- match(options$trial, options$trial)
  extra_points <- options$size - options$size[first]
  if (!model$in_prompt_sds || !identical(model$learner$rule, "likelihood") || all(extra_points == 0)) {
    return(numeric(nrow(options)))
  }
  sds <- vapply(trial_prompts(model$design), function(prompt) {
    usable_sd(if (length(prompt$y) > 0) prompt$y else model$design$y)
  }, 1)
  extra_points * log(sds[options$trial])
}

setting_scores <- function(model, settings) {
  owned <- trial_learners(model)
  if (length(owned$learners) == 1) {
    return(checked_scores(model$learner, model$design, settings) + unit_offsets(model))
  }
  scores <- Map(function(learner, trials) {
    checked_scores(learner, slice_trials(model$design, trials), settings)
  }, owned$learners, split(seq_along(owned$of_trial), owned$of_trial))
  stacked_options <- order(rep(owned$of_trial, options_per_trial(model$design)))
  do.call(rbind, scores)[order(stacked_options), , drop = FALSE] + unit_offsets(model)
}

grid_scores <- function(model) cached(model, "scores", setting_scores(model, model_grid(model)))

#' @export
gather_responses.funclearn_choice_model <- function(model, data, located) {
  options <- trial_options(model$design)
  option <- chosen_options(options, data, located$index)
  report_unanswered(located$participant, is.na(option), "choice")
  row <- order(located$rank, option, na.last = NA)
  data_frame(row = row, size = 1L, choice = options$curve[option[row]], option = option[row])
}

# The row of `options` for each choice, or NA where there is none.
chosen_options <- function(options, data, trial) {
  choice <- coded_labels(data[["choice"]], allow_na = TRUE, arg = "responses$choice")
  blank <- is.na(choice$text)[choice$code]
  # A spreadsheet may have saved the label 0.50 as 0.5.
  spellings <- plain_decimals(options$curve)
  labels <- unique(spellings)
  key <- function(trial, label) as.double(length(labels)) * trial + label
  wanted <- match(plain_decimals(choice$text), labels)[choice$code]
  option <- match(key(trial, wanted), key(options$trial, match(spellings, labels)))
  unknown <- which(is.na(option) & !blank)
  if (length(unknown) > 0) {
    offered <- options$curve[options$trial == trial[unknown[1]]]
    abort_input(c(
      "{.arg responses} has choices that are not the label of an option in their trial.",
      x = "See {describe_rows(unknown, choice$text[choice$code[unknown]])}.",
      i = "For row {unknown[1]} the labels are {.val {offered}}. Use labels, not screen positions."
    ))
  }
  doubtful <- which(blank)[trial[blank] %in% options$trial[is_blank(options$curve)]]
  refuse_any(doubtful, c(
    "In {describe_rows(doubtful)} of {.arg responses}, a missing choice could be an option's label.",
    i = "A file reads {.val {unique(Filter(is_blank, options$curve))}} as no answer. Fill in or remove the rows."
  ))
  option
}

#' @export
core_likelihood.funclearn_choice_model <- function(model) {
  scored_likelihood(model, model_grid(model), grid_scores(model))
}

scored_likelihood <- function(model, settings, scores) {
  owned <- trial_learners(model)
  scored <- list(
    settings = matrix(as.double(unlist(settings)), length(model$settings), length(settings)), scores = scores,
    options_per_trial = options_per_trial(model$design), layout = core_layout(model$design, model$learner),
    learners = lapply(owned$learners, core_learner, names(model$settings)),
    learner_of_trial = owned$of_trial, rule = model$learner$rule %||% "",
    offsets = unit_offsets(model)
  )
  core_choice_likelihood(scored, model$responses$option)
}

# A row for each option of each row of `plan`.
option_probabilities <- function(model, plan, people) {
  counts <- options_per_trial(model$design)
  row <- rep(seq_len(nrow(plan)), counts[plan$index])
  option <- sequence(counts[plan$index], (cumsum(counts) - counts + 1L)[plan$index])
  settings <- model_grid(model)
  scores <- grid_scores(model)
  # Candidates that the grid lacks are scored here, where they are checked. The core scores any other value.
  if (length(model$settings) > 0 && all(vapply(model$settings, is_discrete, TRUE))) {
    fresh <- vctrs::vec_unique(people[names(model$settings)])
    fresh <- vec_slice(fresh, !vctrs::vec_in(fresh, data_frame(!!!crossed(lapply(model$settings, grid_values)))))
    fresh <- lapply(seq_len(nrow(fresh)), row_of, table = fresh)
    if (length(fresh) > 0) scores <- cbind(scores, setting_scores(model, fresh))
    settings <- c(settings, fresh)
  }
  model$people <- people
  model$responses <- data_frame(person = plan$person[row], option = option)
  model <- keep_responses(model, TRUE)
  loglik <- pointwise_loglik(model, model$people, scored_likelihood(model, settings, scores))
  data_frame(row = row, option = option, probability = exp(loglik))
}

#' @export
draw_responses.funclearn_choice_model <- function(model, plan, people) {
  options <- option_probabilities(model, plan, people)
  # The first of independent exponential clocks rings in proportion to its rate.
  rung <- order(options$row, stats::rexp(nrow(options)) / options$probability)
  chosen <- options$option[rung[!duplicated(options$row)]]
  data_frame(.response = seq_len(nrow(plan)), choice = trial_options(model$design)$curve[chosen])
}

#' @export
predict_responses.funclearn_choice_model <- function(model, data, located, people) {
  offered <- trial_options(model$design)
  options <- option_probabilities(model, located, people)
  chosen <- if ("choice" %in% names(data)) chosen_options(offered, data, located$index)[options$row] == options$option
  beside_given(
    vec_slice(data[names(data) != "choice"], options$row),
    option = offered$curve[options$option], probability = options$probability, chosen = chosen
  )
}
