#' The ideal observer
#'
#' This is the rival to MaxEnt in Segert and Cohen's paper. It is a [Gaussian process][gp_learner]
#' that knows, on each trial, exactly what kind of curve the experimenter used. So its beliefs are
#' the best that anyone could have, and it has no parameters of its own. People who depart from it
#' are not just missing information.
#'
#' The trials must record the kernel that made each prompt. The generators in [stimuli] do that for
#' you. For your own curves, give `kernels` and `noise_sd` to [choice_trials()] or
#' [drawing_trials()].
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

refuse_bare_points <- function(...) {
  abort_input(c(
    "The ideal observer takes its kernel from a trial, so it cannot learn from bare points.",
    i = "Use {.fn gp_learner} with the true kernel."
  ))
}

#' @export
form_belief.funclearn_ideal <- function(learner, x, y) refuse_bare_points()

#' @export
core_learner.funclearn_ideal <- function(learner, setting_names) {
  core_r_learner(refuse_bare_points, fewest_points = 0)
}

# It gets a Gaussian process for each condition, as its `truth`.
#' @export
for_design.funclearn_ideal <- function(learner, origin) {
  trials <- origin$trials
  if (isTRUE(origin$in_turn)) refuse_bare_points()
  if (is.null(trials$truth)) {
    abort_input(c(
      "The ideal observer needs each trial's true kernel, and these trials have none.",
      i = "Give {.arg kernels} and {.arg noise_sd} when you make the trials."
    ))
  }
  settle <- function(informed, condition) {
    informed$rule <- learner$rule
    if (!is.null(learner[["mean"]])) informed$mean <- learner$mean
    members <- which(trials$info$condition %in% condition)
    origin["trials"] <- list(if (length(members) > 0) slice_trials(trials, members))
    for_design(informed, origin)
  }
  learner$truth <- Map(settle, trials$truth, names(trials$truth))
  learner
}

informed_learner <- function(learner, condition) {
  learner$truth[[if (is.na(condition)) 1 else condition]]
}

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
    own_trials <- slice_trials(trials, members)
    scores[option_trials %in% members, ] <- score_trials(informed, own_trials, settings)
  }
  scores
}

#' @export
format.funclearn_ideal <- function(x, ...) {
  paste(c(x$name, truth_text(x)), collapse = ": ")
}

#' @export
agent_idea.funclearn_ideal <- function(agent) {
  "Gaussian process regression (Rasmussen & Williams, 2006) with each trial's true kernel"
}

#' @export
agent_settings.funclearn_ideal <- function(agent) {
  phrases_by_part(lapply(agent$truth, agent_settings), "prompt condition")
}

# The Gaussian process of each condition, or NULL before it has met a design.
truth_text <- function(learner) {
  truths <- vapply(learner$truth, gp_text, "")
  if (length(unique(truths)) > 1) {
    truths <- paste0("in condition ", names(truths), ", ", truths)
  }
  if (length(truths) > 0) paste(unique(truths), collapse = "; ")
}
