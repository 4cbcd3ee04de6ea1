# Fits and simulates people who predict one height at a time. R/model-prediction.R has the model.

#' Fit a learner to predictions made one at a time
#'
#' @description
#' Use this for the classic task of function learning. People see an `x`, predict its height, and on
#' training steps are told the truth. We take an answer to be the learner's belief at that `x`,
#' after the feedback of the steps before it, plus noise. Every learner gets the same noise, which
#' is fitted to each participant with the learner's own parameters:
#'
#' | Parameter | Meaning |
#' |---|---|
#' | `share` | From 0, where people answer their belief's mean, to 1, a sample from it |
#' | `error_sd` | Noise on every answer, in units of `y`: at least 0.5% of the flattest trial's SD |
#' | `error_growth` | How fast answers grow less precise with their distance from any feedback |
#' | `slip` | The share of answers whose noise is four times as large, up to a half |
#' | `lapse` | The share of wild answers, up to a half. They are uniform between the `limits` |
#'
#' Real people's answers also depend on their own earlier answers. A learner must get no credit for
#' that, so every learner gets these *habits* too, and so does the baseline that [compare_fits()]
#' adds:
#'
#' | Habit | Meaning |
#' |---|---|
#' | `anchor` | How far an answer moves towards the last one, from 0 to 1 (it repeats it) |
#' | `recency` | How far it moves towards the last answer's feedback, from 0 to 1 (it copies it) |
#' | `lingering` | The share of that pull which lasts to the next answer, as in a running average |
#' | `carry` | The share of the last error that persists. At 1, people drift as a random walk |
#' | `correction` | The share of that persisting error which feedback removes |
#' | `item_sd` | The size of a lasting error at each `x`, so a repeated test gets a like answer |
#' | `dismissal` | How readily later answers ignore a stray one, from 0 (never) to 1 (past 4 SDs) |
#'
#' To do without a habit, hold it at 0, as in `ranges = list(carry = 0)`. A [custom_learner()] that
#' takes its points in order may itself be a running average, so it gets `lingering` only if you
#' give that a range.
#'
#' @details
#' A person aims at their belief's mean, moved towards their last answer and the recent feedback,
#' and then errs:
#' \deqn{aim_t = mean_t + anchor\, (answer_{t-1} - mean_t) +
#'   recency \sum_k w_k (y_{t-k} - mean_t),}
#' \deqn{answer_t = aim_t + carry\, (answer_{t-1} - aim_{t-1}) + deviation(x_t) + noise_t.}
#' The sum is over the feedback on earlier answers, with the weights
#' \eqn{w_k = (1 - lingering)\, lingering^{k - 1}}. Feedback on a step that has no answer stands for
#' that answer, so a first test is anchored on the last height shown. After feedback, `carry` is
#' multiplied by `1 - correction`. That parameter is fitted only if some answers follow feedback and
#' others do not. The noise is normal, with the variance
#' \deqn{(share \cdot sd)^2 + error\_sd^2 + (error\_growth \cdot gap)^2,}
#' where `gap` is the distance to the nearest feedback so far, as a share of the trial's range of
#' `x`.
#'
#' Most people go on from a sudden jump in their answers, but nobody goes on from a typing error. So
#' an answer that lies more than `4 / dismissal` SDs from what was expected is a *stray*, and later
#' answers go on from what was expected instead. The change is smooth: an answer that is \eqn{z} SDs
#' off is ignored by a share whose odds are \eqn{(z \cdot dismissal / 4)^8}. That share is
#' multiplied by one minus the previous answer's, so a lasting jump is accepted at the next step.
#' The SD here is that of usual answers and slips together.
#'
#' A belief may have several peaks, as when EXAM recalls one trained item or another. Each answer
#' then comes from one peak, with that peak's mean and SD; see [mixture_learner()].
#'
#' The deviation is a random function with an SD of `item_sd`. Tests share it until the next
#' feedback, and training steps have none. Its correlation is \eqn{\exp(-5 d)} between tests that
#' lie a share \eqn{d} of the range apart, with `x` rounded to a fiftieth of the range. Each
#' answer's likelihood is conditional on the answers before it.
#'
#' An answer at one of the `limits` is *censored*: it stands for anything at or beyond that limit.
#' It counts as no error if the aim lay beyond the limit too. One wild answer in a hundred lands on
#' each limit.
#'
#' People who answer in whole numbers often hit a trained height exactly. So `error_sd` is at least
#' 0.6 of the `resolution`. With less, a model could win just by putting narrow peaks on whole
#' numbers.
#'
#' The fit's `rmse` is the answers' root mean square distance from the belief's mean, wild ones
#' included.
#'
#' @section Several cues:
#' Where people judge from several cues, name their columns in `inputs`. [rule_learner()] and
#' [exemplar_learner()] are the usual rivals. The `gap` is then a Euclidean distance, with each cue
#' counted as a share of its own range. Each item has a deviation of its own, which its repeated
#' tests share, so `item_sd` is fitted only if some test is repeated.
#'
#' @section Learning from few points:
#' Each trial starts afresh. Until a learner has enough points (ALM and EXAM one, MaxEnt and an
#' estimated kernel three different `x`), its belief is flat. It lies at the mean of the \eqn{n}
#' heights seen, or at first the mean of all that participant's feedback, with its SD over
#' \eqn{\sqrt{n + 1}}. The guessing learner keeps that belief. MaxEnt's window grows with the points
#' until it is the person's own, which `window = NULL` seeks from 1 to 10.
#'
#' One participant's trials are taken to share their axes, so rescale any that do not. Different
#' participants' need not.
#'
#' ALM, EXAM and a Gaussian process with a given kernel are updated point by point. MaxEnt,
#' estimated kernels and custom learners learn again after each new point, which takes longer.
#'
#' @param learner A `funclearn_learner`, such as [exam_learner()] or [gp_learner()].
#' @param responses A data frame with a row for each step, in any order: `participant`, then
#'   `trial`, `step`, `x` and `y` as in [prediction_trials()], and the number `response`. A step
#'   whose `response` is `NA` is not fitted, but its feedback still teaches. So to fit the tests
#'   alone, set the other responses to `NA`.
#' @param lapse For `fit_predictions()`, `TRUE` or `FALSE`: whether to fit a share of wild answers.
#'   For `simulate_predictions()`, a numeric vector of shares, like `error_sd`.
#' @param source A string. `"either"` fits `share`. `"draw"` holds it at 1, and `"mean"` at 0.
#' @param limits Two numbers: the ends of the response scale. `NULL` takes those that our page
#'   recorded. Without them no answer is censored, and wild answers are uniform over the feedback
#'   and answers of that participant's trial.
#' @param inputs A character vector: the columns of `responses` that hold the inputs in place of
#'   `x`.
#' @param resolution A number: the step to which answers were rounded, such as 1 for whole numbers,
#'   or 0 for none. `NULL` takes each participant's from their own answers.
#' @inheritParams fit_choices
#' @return `fit_predictions()` returns a [fit][funclearn_fit]. `simulate_predictions()` returns a
#'   data frame like `responses`; its attribute `"parameters"` is a data frame of the simulated
#'   participants' true values.
#' @seealso [plot_predictions()], `vignette("trial-by-trial")`
#' @examples
#' trials <- delosh_trials("quadratic", blocks = 5, seed = 1)
#' responses <- simulate_predictions(exam_learner(), trials, n = 3, error_sd = 5, seed = 1)
#' exam <- fit_predictions(exam_learner(), responses)
#' compare_fits(EXAM = exam, ALM = fit_predictions(alm_learner(), responses))
#'
#' # What one person has learned: their training, and then tests wherever you like
#' trained <- subset(responses, participant == "simulated_1" & !is.na(y))
#' tests <- transform(trained[1:3, ], step = 41:43, x = c(0, 50, 100), y = NA)
#' tail(predict(exam, rbind(trained, tests)), 3)
#' @export
fit_predictions <- function(learner, responses, lapse = TRUE, source = "either", limits = NULL,
                            by = NULL, ranges = NULL, inputs = "x", resolution = NULL) {
  columns <- c("participant", "trial", "step", "x", "y", "response")
  check_step_columns(responses, columns, inputs, "responses")
  trials <- new_run_design("funclearn_prediction_trials", responses, "responses", inputs)
  limits <- limits %||% recorded_limits(responses)
  trials <- with_resolutions(trials, responses)
  model <- model_for(
    trials, learner, ranges,
    lapse = lapse, source = source, limits = limits, resolution = resolution
  )
  fit_responses(model, responses, by)
}

# The widest scale that our page showed, or NULL. A narrower one matters only if someone answered at
# its end.
recorded_limits <- function(responses) {
  if (!all(c("lower_limit", "upper_limit", "at_edge") %in% names(responses))) {
    return(NULL)
  }
  answered <- vec_slice(responses, !is.na(responses$response))
  limits <- range(answered$lower_limit, answered$upper_limit)
  if (!all(is.finite(limits))) limits <- NULL
  at_narrower_end <- which(answered$at_edge & !answered$response %in% limits)
  refuse_any(at_narrower_end, c(
    "These answers were given on different scales, and some lie at the end of a narrower one.",
    i = "Fit each {.field stimulus_version} on its own, since a model has one pair of
    {.arg limits}."
  ))
  limits
}

#' @rdname fit_predictions
#' @param trials A `funclearn_prediction_trials`, or the data frame that [prediction_trials()]
#'   takes.
#' @param n A whole number of participants.
#' @param error_sd A numeric vector, at least 0: one value for all participants, or one for each.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param ... Numeric vectors like `error_sd`, for the other parameters. By default the other noise
#'   and the habits are 0, a learner's continuous parameter has its own value, and each participant
#'   draws one of any candidates.
#' @export
simulate_predictions <- function(learner, trials, n, error_sd, seed = NULL, lapse = 0,
                                 limits = NULL, ...) {
  check_number(error_sd, lower = 0, several = TRUE)
  check_number(lapse, 0, 1, several = TRUE)
  model <- model_for(as_prediction_trials(trials), learner, limits = limits)
  given <- list(error_sd = error_sd, lapse = lapse, ...)
  simulate_model(model, n, given, seed, names(sys.call()))
}
