#' Fit a learner to people's drawings
#'
#' A drawing is a draw from the learner's belief about the curve, plus the error of the hand, with
#' covariance
#' \deqn{s^2 \exp(-|x - x'| / \ell).}
#' `error_sd` (\eqn{s}) and `error_length` (\eqn{\ell}) are fitted to each participant, with the
#' learner's window or `free` kernel parameters. The likelihood is the density of the reduced curve
#' (see [drawing_trials()]). Because that has a bounded number of points and their errors are
#' correlated, sampling a stroke more finely does not multiply the evidence. BIC counts the reduced
#' points. A participant has one `error_sd`, so their trials should share their units.
#'
#' Empty drawings, and those whose prompt is too short for the learner, are left out and reported by
#' participant and trial. A `window` of `NULL` means the windows that all remaining prompts support.
#'
#' @param learner A `funclearn_learner`.
#' @param trials A `funclearn_drawing_trials` object, or the data frame that [drawing_trials()] takes.
#' @param responses A data frame with a row for each point drawn: `participant`, `trial`, and numeric
#'   `x` and `y`. `NULL` takes the drawings in `trials`.
#' @param resolution A whole number, at most 200: the most points that a drawing counts for.
#' @param source A string: `"draw"` if people draw a sample from their belief, or `"mean"` if they
#'   draw its mean.
#' @return `fit_drawings()` returns a [fit][funclearn_fit]. `simulate_drawings()` returns a data frame
#'   like `responses`, drawn at each trial's target; its attribute `"parameters"` is a data frame of
#'   the simulated participants' true values.
#' @seealso [plot_drawings()], [measure_drawings()]
#' @examples
#' curves <- data.frame(
#'   trial = rep(1:3, each = 38), curve = rep(c("prompt", "target"), c(28, 10)),
#'   x = 1:38, y = c(scale(log(lynx)))
#' )
#' trials <- drawing_trials(curves)
#' responses <- simulate_drawings(maxent_learner(2), trials, n = 2, error_sd = 0.2, seed = 1)
#' fit_drawings(maxent_learner(1:4), trials, responses)
#' @export
fit_drawings <- function(learner, trials, responses = NULL, resolution = 20, source = "draw") {
  check_learner_class(learner)
  trials <- as_drawing_trials(trials)
  drawings <- reduce_drawings(trials, drawings_in(trials, responses), resolution)
  fit_model(with_drawings(drawing_model(learner, trials, resolution, source), drawings))
}

#' @rdname fit_drawings
#' @param n A whole number of participants.
#' @param error_sd,error_length Numeric vectors, at least 0: one value for all participants, or one for
#'   each. An `error_length` of `NULL` is a tenth of the range of `x`.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param ... Numeric vectors like `error_sd`, for the learner's own parameters, such as `window`. By
#'   default each participant draws one of the learner's candidates.
#' @export
simulate_drawings <- function(learner, trials, n, error_sd, seed = NULL, error_length = NULL,
                              source = "draw", ...) {
  check_number(error_sd, lower = 0, several = TRUE)
  if (!is.null(error_length)) check_positive(error_length, several = TRUE)
  given <- list(error_sd = error_sd, ...)
  given$error_length <- error_length
  simulate_model(drawing_model(learner, trials, source = source), n, given, seed)
}
