#' Fit a learner to people's searches
#'
#' @description
#' People pick where to look next, and see the function's height there. They favour candidates that they expect to be
#' high, and those that they are unsure of (Wu, Schulz, Speekenbrink, Nelson and Meder, 2018). These are fitted to
#' each participant, with the learner's own parameters:
#'
#' | Parameter | Meaning |
#' |---|---|
#' | `gamma` | How reliably they pick the best score, from 0 (at random) to `Inf`. It is per unit of `y` |
#' | `bonus` | What uncertainty is worth to them, from 0 to 1,000, at which only uncertainty counts |
#' | `pull` | If asked for, the log odds that a candidate loses for each place that it lies from the last pick |
#' | `lapse` | If asked for, the share of picks that are made at random |
#'
#' @details
#' Under the belief after the trial's earlier steps, a candidate's probability is proportional to
#' \deqn{\exp(\gamma\, (mean + bonus \cdot sd) - pull \cdot distance).}
#' The distance counts in the candidates' median spacing. For the first pick it is from the nearest given point.
#' Without a lapse, the maximum over these three is exact for each value of the learner's parameters.
#'
#' The bonus is in the learner's SDs, so give a Gaussian process a `variance`, `noise_sd` and `mean` in the units of
#' `y`, or rescale `y`. [fit_predictions()] says what a learner believes before it has enough points.
#'
#' @section Simulating from a fit:
#' Responses hold only the heights that were revealed. So `simulate()`, [check_predictions()] and the like draw the
#' rest of each function, given those heights, from the RBF process that best explains that participant's trials.
#'
#' @param learner A `funclearn_learner`, usually a [gp_learner()] with a `free` length scale.
#' @param responses A data frame with a row for each point revealed, in any order: `participant`, `trial`, `step` (0
#'   for points given at the start, and then 1, 2, 3 and so on), and the numbers `x` and `y`. `y` is what the person
#'   saw, noise included, or `NA` if a pick revealed nothing. A step whose `x` is `NA` is left out, with a message.
#' @param candidates A numeric vector: every `x` that could be picked, at most 1,000.
#' @param pull,lapse For `fit_searches()`, `TRUE` or `FALSE`: whether to fit that parameter. Guessing keeps the pull,
#'   so it is then a searcher who only stays close. For `simulate_searches()`, numeric vectors like `gamma`.
#' @inheritParams search_trials
#' @inheritParams fit_choices
#' @return `fit_searches()` returns a [fit][funclearn_fit]. `simulate_searches()` returns a data frame like
#'   `responses`; its attribute `"parameters"` is a data frame of the simulated participants' true values.
#' @seealso [searches], [plot_learning_curves()], `vignette("trial-by-trial")`
#' @examples
#' learner <- gp_learner(rbf_kernel(variance = 100^2), noise_sd = 1, mean = 50, free = "lengthscale")
#' fit <- fit_searches(learner, searches, candidates = 0:29)
#' summary(fit, by = "environment")
#' @export
fit_searches <- function(learner, responses, candidates, pull = TRUE, lapse = TRUE, repeats = TRUE, by = NULL,
                         ranges = NULL, features = NULL) {
  check_columns(responses, c("participant", "trial", "step", "x", "y"))
  check_flag(repeats)
  if (missing(candidates)) abort_input("Give the {.arg candidates}: every {.field x} that could be picked.")
  trials <- new_run_design(
    "funclearn_search_trials", responses, "responses",
    candidates = as_candidates(candidates), repeats = repeats
  )
  model <- model_for(trials, learner, ranges, pull = pull, lapse = lapse, features = features)
  fit_responses(model, responses, by)
}

#' @rdname fit_searches
#' @param trials A `funclearn_search_trials`; see [search_trials()].
#' @param n A whole number of participants.
#' @param gamma,bonus Numeric vectors, at least 0: one value for all participants, or one for each.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param ... Numeric vectors like `gamma`, for the learner's free parameters.
#' @export
simulate_searches <- function(learner, trials, n, gamma, bonus = 0, seed = NULL, pull = 0, lapse = 0, ...,
                              features = NULL) {
  check_class(trials, "funclearn_search_trials", "search_trials")
  model <- model_for(trials, learner, features = features)
  given <- list(pull = pull, lapse = lapse, ...)
  if (is_free(model$parameters$gamma)) given <- c(list(gamma = gamma, bonus = bonus), given)
  simulate_model(model, n, given, seed, names(sys.call()))
}
