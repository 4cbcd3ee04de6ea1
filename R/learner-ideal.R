#' The ideal observer
#'
#' Segert and Cohen's Gaussian-process model: on each trial it knows the kernel that made the
#' prompt. The stimulus generators record that kernel; for your own curves, give `kernels` and
#' `noise_sd` to [choice_trials()] or [drawing_trials()].
#'
#' @inheritParams gp_learner
#' @param mean A number: the height around which the curves were drawn. `NULL` is 0 for the
#'   generated [stimuli], and the mean height of the prompts for your own curves.
#' @return A `funclearn_learner`. It needs trials, so [learn()] does not take it.
#' @examples
#' score_options(ideal_observer(), roughness_trials(n_per_condition = 1, seed = 1))
#' @export
ideal_observer <- function(rule = "likelihood", mean = NULL) {
  check_rule(rule)
  if (!is.null(mean)) check_number(mean)
  learner <- new_learner("funclearn_ideal", "Ideal Gaussian process", rule)
  learner$mean <- mean
  learner
}

#' @export
form_belief.funclearn_ideal <- function(learner, x, y) {
  abort_input(c(
    "The ideal observer takes its kernel from a trial, so it cannot learn from bare points.",
    i = "Use {.fn gp_learner} with the true kernel."
  ))
}

#' @export
for_design.funclearn_ideal <- function(learner, origin) {
  trials <- origin$trials
  if (isTRUE(origin$in_turn)) form_belief(learner)
  if (is.null(trials$truth)) {
    abort_input(c(
      "The ideal observer needs each trial's true kernel, and these trials have none.",
      i = "Give {.arg kernels} and {.arg noise_sd} when you make the trials."
    ))
  }
  learner$truth <- Map(function(informed, condition) {
    informed$rule <- learner$rule
    if (!is.null(learner[["mean"]])) informed$mean <- learner$mean
    members <- which(trials$info$condition %in% condition)
    for_design(informed, replace(origin, "trials", list(if (length(members) > 0) slice_trials(trials, members))))
  }, trials$truth, names(trials$truth))
  learner
}

informed_learner <- function(learner, condition) learner$truth[[if (is.na(condition)) 1 else condition]]

#' @export
settled_learners.funclearn_ideal <- function(learner, prompts) {
  lapply(unname(prompts), function(prompt) informed_learner(learner, prompt$condition))
}

#' @export
score_trials.funclearn_ideal <- function(learner, trials, settings) {
  option_trials <- trial_options(trials)$trial
  scores <- matrix(0, length(option_trials), length(settings))
  for (members in group_rows(trials$info$condition)) {
    informed <- informed_learner(learner, trials$info$condition[members[1]])
    scores[option_trials %in% members, ] <- score_trials(informed, slice_trials(trials, members), settings)
  }
  scores
}

#' @export
format.funclearn_ideal <- function(x, ...) {
  truths <- vapply(x$truth, function(truth) sub("^Gaussian process, ", "", format(truth)), "")
  if (length(unique(truths)) > 1) truths <- paste0("in condition ", names(truths), ", ", truths)
  paste0(x$name, if (length(truths) > 0) paste0(": ", paste(unique(truths), collapse = "; ")))
}
