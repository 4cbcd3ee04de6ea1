# Fits and simulates people who search a hidden function. R/model-search.R has the model.

#' Fit a learner to people's searches
#'
#' @description
#' Use this when people searched for rewards, as in a spatial bandit task. They pick one of some
#' *candidates*, such as tiles, and see the hidden function's height there. They favour candidates
#' that they expect to be high, and may seek or avoid those that they are unsure of (Wu, Schulz,
#' Speekenbrink, Nelson and Meder, 2018). Two weights say how much. They are fitted to each
#' participant, with the learner's own parameters:
#'
#' | Parameter | Meaning |
#' |---|---|
#' | `gamma` | The inverse temperature: how reliably they pick the best, per unit of `y` |
#' | `bonus` | What uncertainty is worth to them. It is negative for someone who avoids it |
#'
#' People also have *habits*, which have nothing to do with what they have learned. Most real
#' searchers hardly ever click a tile twice, for example. A model without that habit would mistake
#' it for a short length scale and a large bonus. So every learner gets these, and so does the
#' baseline that [compare_fits()] adds:
#'
#' | Habit | Meaning |
#' |---|---|
#' | `pull` | The log odds that a candidate loses for each place that it lies from the last pick |
#' | `revisit` | What it gains if it has been revealed: very negative for those who never go back |
#' | `repetition` | What it gains on top of that, times the log of how often it has been revealed |
#' | `stay` | What it gains on top of that, if it was the last pick |
#' | `neighbour` | What it gains if it is next to the last pick |
#' | `momentum` | What a neighbour gains on top of that, if it continues the last move |
#' | `ends` | What the first and the last candidate gain or, on a grid, those at its edge |
#' | `corners` | On a grid, what a corner gains on top of that |
#' | `straight` | On a grid, what another tile in the last pick's row or column gains |
#' | `lapse` | The share of picks that are made at random |
#'
#' To do without a habit, hold it at 0, as in `ranges = list(revisit = 0)`.
#'
#' @details
#' Under the belief after the trial's earlier steps, a candidate's log odds are
#' \deqn{\gamma\, (mean + bonus \cdot sd) - pull \cdot distance +
#'   \mathrm{the\ other\ habits\ and\ features}.}
#' The distance counts in the candidates' median spacing, and a neighbour lies within 1.5 of those.
#' Points that are given at the start count as the last pick. Without `repeats` there is no
#' `revisit`, `repetition` or `stay`. Nor is there a `repetition` where no candidate was seen twice.
#'
#' The bonus is in the learner's SDs, so give a Gaussian process a `variance`, `noise_sd` and `mean`
#' in the units of `y`, or rescale `y`. [fit_predictions()] says what a learner believes before it
#' has enough points.
#'
#' Seeking or avoiding uncertainty is part of the learner. So someone who only clicks far from their
#' earlier clicks, or who keeps to one side, is better explained by a learner than by the baseline.
#' To ask whether people use the heights, compare the fit with one that has only the learner's
#' doubt: `ranges = list(gamma = 0), features = list(doubt = function(sd) sd / max(sd))`.
#'
#' One person's picks say little about some of these weights. If they never went back to a tile, any
#' very negative `revisit` fits, and if their `gamma` is near 0, so does any large `bonus`. Use
#' [confint.funclearn_fit()] to see that, and [pool_participants()] to compare groups.
#'
#' @section Grids:
#' For a grid, give the candidates as in `expand.grid(x1 = 0:7, x2 = 0:7)`. Distance is then
#' Euclidean and counts in tiles, so a tile has eight neighbours. If the candidates form no grid, it
#' counts in their median distance to the nearest other. `predict()` gives each candidate's place as
#' `candidate_x1` and `candidate_x2`. A feature gets `candidates` and `x` as data frames, with the
#' candidates in the order that you gave. `vignette("grids")` follows a whole study.
#'
#' @section Your own features:
#' A feature is a function that gives a number for each candidate, before each pick. It gets a
#' weight, which is fitted and named like the feature, and which adds that many log odds for each
#' unit of the feature. Scale a feature so that it differs by about 1 between candidates. It takes
#' any of these arguments:
#'
#' | Argument | What it holds |
#' |---|---|
#' | `candidates` | The `x` of each candidate, from the least to the greatest |
#' | `mean`, `sd` | The learner's belief at each candidate |
#' | `x`, `y` | The trial's earlier points, in order. They are empty before the first |
#'
#' The baseline gets your features too, but for those that take `mean` or `sd` and not `candidates`.
#'
#' @section Simulating from a fit:
#' Responses hold only the heights that were revealed. So `simulate()`, [check_predictions()] and
#' the like draw the rest of each function, given those heights, from the RBF process that best
#' explains that participant's trials.
#'
#' @param learner A `funclearn_learner`, usually a [gp_learner()] with a `free` length scale.
#' @param responses A data frame with a row for each point revealed, in any order: `participant`,
#'   `trial`, `step` (0 for points given at the start, and then 1, 2, 3 and so on), and the numbers
#'   `x` and `y`. `y` is what the person saw, noise included, or `NA` if a pick revealed nothing. A
#'   step whose `x` is `NA` is left out, with a message. A column `given`, which is `TRUE` at step
#'   0, confirms that those points were not picks.
#' @param candidates A numeric vector: every `x` that could be picked, at most 1,000. For a grid, it
#'   is a data frame with a column for each input, and `responses` has those columns in place of
#'   `x`.
#' @param pull,lapse For `fit_searches()`, `TRUE` or `FALSE`: whether to fit that habit. For
#'   `simulate_searches()`, numeric vectors like `gamma`.
#' @param features A named list of functions, or `NULL`; see below.
#' @inheritParams search_trials
#' @inheritParams fit_choices
#' @return `fit_searches()` returns a [fit][funclearn_fit]. `simulate_searches()` returns a data
#'   frame like `responses`; its attribute `"parameters"` is a data frame of the simulated
#'   participants' true values.
#' @seealso [wu2018_searches()] for real people, [plot_learning_curves()],
#'   `vignette("trial-by-trial")`
#' @examples
#' learner <- gp_learner(rbf_kernel(2), noise_sd = 0.1, mean = 0, free = "lengthscale")
#' prior <- learn(learner, x = numeric(), y = numeric())
#' functions <- transform(simulate(prior, 10, seed = 1, x = 1:20), trial = draw, given = x == 10)
#' trials <- search_trials(functions, picks = 8, noise_sd = 0.1)
#' responses <- simulate_searches(learner, trials, n = 4, gamma = 3, revisit = -3, seed = 1)
#' fit_searches(learner, responses, candidates = 1:20)
#'
#' # The chance of beating the best height so far, as a feature
#' improvement <- function(mean, sd, y) pnorm((mean - max(y, -Inf)) / sd)
#' first <- subset(responses, participant == "simulated_1")
#' coef(fit_searches(learner, first, 1:20, features = list(improvement = improvement)))
#' @export
fit_searches <- function(learner, responses, candidates, pull = TRUE, lapse = TRUE, repeats = TRUE,
                         by = NULL, ranges = NULL, features = NULL) {
  check_flag(repeats)
  if (missing(candidates)) {
    abort_input("Give the {.arg candidates}: every {.field x} that could be picked.")
  }
  inputs <- input_names(candidates)
  places <- as_candidates(candidates)
  if (NROW(places) < NROW(candidates)) {
    inform_user(c(
      "{.arg candidates} has repeats, and only {NROW(places)} different values.",
      i = "It should list all that could be picked, and not only what was."
    ))
  }
  check_step_columns(
    responses, c("participant", "trial", "step", "x", "y"), inputs, "responses",
    hint = "For other inputs, give {.arg candidates} as a data frame with their columns."
  )
  if (length(features) > 0 && !is.matrix(places) && is.unsorted(unlist(candidates))) {
    abort_input(
      "{.arg candidates} must be in increasing order, since {.arg features} give their values in
      that order."
    )
  }
  trials <- new_run_design(
    "funclearn_search_trials", responses, "responses", inputs,
    candidates = places, repeats = repeats
  )
  model <- model_for(trials, learner, ranges, pull = pull, lapse = lapse, features = features)
  fit_responses(model, responses, by)
}

#' @rdname fit_searches
#' @param trials A `funclearn_search_trials`; see [search_trials()].
#' @param n A whole number of participants.
#' @param gamma,bonus Numeric vectors: one value for all participants, or one for each. `gamma` is
#'   at least 0.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param ... Numeric vectors like `gamma`, for the learner's free parameters, the other habits and
#'   the features' weights. Habits and weights are 0 unless they are given.
#' @export
simulate_searches <- function(learner, trials, n, gamma, bonus = 0, seed = NULL, pull = 0,
                              lapse = 0, ..., features = NULL) {
  check_class(trials, "funclearn_search_trials", "search_trials")
  model <- model_for(trials, learner, features = features)
  given <- list(pull = pull, lapse = lapse, ...)
  # Someone who learns nothing has only the habits.
  if (is_free(model$parameters$gamma)) given <- c(list(gamma = gamma, bonus = bonus), given)
  simulate_model(model, n, given, seed, names(sys.call()))
}
