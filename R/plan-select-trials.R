#' Pick the trials that best tell models apart
#'
#' Draws people from each model's population. For two people of different models, the Bhattacharyya
#' coefficient of a trial is \eqn{\sum_i \sqrt{p_i q_i}} over its options, and the product over trials
#' bounds the chance of mistaking one for the other. Trials are added one at a time, each to lower the
#' mean of that product the most. So once some pairs are told apart, later trials go to the others.
#'
#' Check the result with [recover_models()]. Giving both calls the same `populations` keeps the
#' comparison fair, because the default gamma adapts to the trials.
#'
#' @param learners A named list of two or more objects of class `funclearn_learner`.
#' @param trials The pool: a `funclearn_choice_trials` object.
#' @param n A whole number of trials to pick.
#' @param people A whole number of people to draw for each model.
#' @inheritParams recover_models
#' @return A `funclearn_choice_trials` object. Its `selection` is a data frame of each `trial` in the
#'   order picked, with the mean product (`overlap`) after it.
#' @examples
#' pool <- roughness_trials(n_per_condition = 10, seed = 1)
#' chosen <- select_trials(list(a = maxent_learner(), b = ideal_observer()), pool, n = 5, seed = 1)
#' chosen$selection
#' @export
select_trials <- function(learners, trials, n, seed = NULL, populations = NULL, people = 50) {
  check_choice_trials(trials)
  pool <- nrow(trials$info)
  check_count(n, upper = pool)
  check_count(people, upper = 1000)
  check_size(choose(length(learners), 2) * people^2 * pool, size_limits$values, "trials times pairs of people")
  models <- planned_models(learners, trials)
  roots <- Map(function(model, drawn) {
    plan <- data_frame(person = rep(seq_len(people), each = pool), index = rep(seq_len(pool), people))
    matrix(sqrt(option_probabilities(model, plan, with_all_parameters(model, drawn))$probability), ncol = people)
  }, models, with_seed(seed, draw_populations(models, people, populations)))

  pairs <- utils::combn(length(models), 2, simplify = FALSE)
  overlaps <- do.call(cbind, lapply(group_rows(trial_options(trials)$trial), function(options) {
    unlist(lapply(pairs, function(pair) {
      crossprod(roots[[pair[1]]][options, , drop = FALSE], roots[[pair[2]]][options, , drop = FALSE])
    }))
  }))
  remaining <- rep(1 / nrow(overlaps), nrow(overlaps))
  picked <- integer()
  overlap <- numeric()
  for (i in seq_len(n)) {
    picked[i] <- which.min(replace(crossprod(overlaps, remaining), picked, Inf))
    remaining <- remaining * overlaps[, picked[i]]
    overlap[i] <- sum(remaining)
  }
  chosen <- slice_trials(trials, picked)
  chosen$selection <- data_frame(trial = trials$info$trial[picked], overlap = overlap)
  chosen
}
