# Fits and simulates people who choose among completions. R/model-choice.R has the model.

#' Fit a learner to people's choices
#'
#' @description
#' Use this when people saw the start of a curve and chose one of several continuations. The learner
#' gives each option a score, and people tend to choose options that score highly. The fit finds,
#' for each participant, the parameters under which their choices are most probable. Those are the
#' learner's own, such as MaxEnt's window, and these:
#'
#' | Parameter | Meaning |
#' |---|---|
#' | `gamma` | The inverse temperature: how reliably they take the best. 0 is at random |
#' | `lapse` | If asked for, the share of choices that are made without looking |
#'
#' @details
#' A participant chooses option \eqn{i} of \eqn{K} with the probability
#' \deqn{P(i) = (1 - \lambda) \frac{\exp(\gamma\, score_i)}{\sum_j \exp(\gamma\, score_j)} +
#'   \frac{\lambda}{K},} where the scores are those of [score_options()]. This is called a softmax.
#'   The lapse rate \eqn{\lambda} is 0 unless you ask for it. Someone who always took the model's
#'   favourite has a `gamma` of `Inf`. Scores differ in size between models, so do not compare one
#'   model's `gamma` with another's.
#'
#' Without a lapse rate, the fit is sure to find the best \eqn{\gamma} and window. With one,
#' \eqn{\gamma} is scanned over the whole range of the scores. A free parameter of a kernel is tried
#' on a grid and then refined. Where several windows fit equally well, the smallest is reported,
#' with `identified = FALSE`.
#'
#' `simulate_choices()` goes the other way, from parameters to choices. Use it to try out an
#' analysis.
#' @inheritParams score_options
#' @param responses A data frame with a row for each choice: `participant`, `trial` and `choice`, an
#'   option's label. A trial may be answered several times, and every answer counts. Rows with no
#'   choice are left out, and a message counts them.
#' @param lapse For `fit_choices()`, `TRUE` or `FALSE`: whether to fit a lapse rate. The paper's
#'   model has none, and gives people who lapse somewhat shorter windows and a lower `gamma`.
#'   [compare_fits()] adds one where it changes who wins, [confint()][confint.funclearn_fit] where
#'   your sample lapses, and [pool_participants()] and [model_frequencies()] always. For
#'   `simulate_choices()`, a numeric vector of rates, like `gamma`.
#' @param by A character vector of columns of `responses`, such as `"block"`. Each participant is
#'   then fitted separately at each level. `"condition"` may also be the trials'. `NULL` gives one
#'   fit for each participant.
#' @param ranges A named list that sets where parameters are estimated: two numbers for a range, as
#'   in `list(lengthscale = c(1, 10))`, or one to hold a parameter fixed. The printed fit shows
#'   every range.
#' @return `fit_choices()` returns a [fit][funclearn_fit]. `simulate_choices()` returns a data frame
#'   like `responses`, whose participants are called `simulated_1` and so on; its attribute
#'   `"parameters"` is a data frame of their true values.
#' @examples
#' trials <- roughness_trials(n_per_condition = 5, seed = 1)
#' responses <- simulate_choices(maxent_learner(), trials, n = 4, gamma = 1, window = 2, seed = 1)
#' fit_choices(maxent_learner(), trials, responses)
#' @export
fit_choices <- function(learner, trials, responses, lapse = FALSE, by = NULL, ranges = NULL) {
  check_choice_trials(trials)
  model <- model_for(trials, learner, ranges, lapse = lapse)
  fit_responses(model, responses, by)
}

#' @rdname fit_choices
#' @param n A whole number of participants.
#' @param gamma A numeric vector, from 0 (guessing) to `Inf` (always the best): one value for all
#'   participants, or one for each.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param ... Numeric vectors like `gamma`, for the learner's own parameters, such as `window`. By
#'   default each participant draws one of the learner's candidates.
#' @export
simulate_choices <- function(learner, trials, n, gamma, seed = NULL, lapse = 0, ...) {
  check_number(lapse, 0, 1, several = TRUE)
  check_choice_trials(trials)
  has_lapses <- any(lapse > 0)
  model <- model_for(trials, learner, lapse = has_lapses)
  given <- list(...)
  # Someone who only guesses has neither parameter.
  if (is_free(model$parameters$gamma)) {
    check_values(model$parameters$gamma, gamma, "gamma")
    given$gamma <- gamma
    if (has_lapses) given$lapse <- lapse
  }
  simulate_model(model, n, given, seed, names(sys.call()))
}
