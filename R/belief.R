new_belief <- function(class, learner, x, y, ...) {
  new_object(list(learner = learner, x = x, y = y, ...), c(class, "funclearn_belief"))
}

# The joint Gaussian at `x`: a list of mean, covariance, noise_variance and jitter. Every belief
# implements this.
belief_moments <- function(belief, x) UseMethod("belief_moments")

# A list of mean and sd.
belief_marginals <- function(belief, x) UseMethod("belief_marginals")

#' @export
belief_marginals.default <- function(belief, x) {
  if (length(x) > 500) {
    return(stack_rows(lapply(split(x, ceiling(seq_along(x) / 500)), belief_marginals, belief = belief)))
  }
  moments <- belief_moments(belief, x)
  list(mean = moments$mean, sd = sqrt(pmax(diag(moments$covariance), 0)))
}

# A matrix with a column for each draw.
draw_curves <- function(belief, x, nsim = 1, noise = FALSE) UseMethod("draw_curves")

#' @export
draw_curves.default <- function(belief, x, nsim = 1, noise = FALSE) {
  draw_normal(belief, belief_moments(belief, x), x, nsim, noise)
}

draw_normal <- function(belief, moments, x, nsim, noise) {
  if (!noise) {
    # The noise stood in for the jitter, so the curve alone needs some of its own.
    moments$jitter <- moments$jitter + min(moments$noise_variance, belief_resolution(belief, x))
    moments$noise_variance <- 0
  }
  core_draws(moments, matrix(stats::rnorm(length(x) * nsim), length(x)))
}

# The smallest variance at `x` that stands clear of rounding error.
belief_resolution <- function(belief, x) UseMethod("belief_resolution")

#' @export
belief_resolution.default <- function(belief, x) 0

as_joint_points <- function(x) {
  check_size(length(x), size_limits$joint_points, "points in one joint distribution")
  as_coordinates(x, arg = "x")
}

#' What a learner believes
#'
#' [learn()] returns a belief: a distribution over the curve at any `x`.
#'
#' @section Intervals:
#' MaxEnt, an estimated Gaussian process and the compositional learner estimate their parameters from the points,
#' and a few points leave much open. As cognitive models they use the best estimates, as in the papers: so do the
#' fit functions, `logLik()`, `residuals()`, and the `mean` of `predict()`. But its `sd`, and `simulate()`, also
#' allow for the error of those estimates, so that the mean, give or take 1.96 SDs, holds the curve 95% of the time.
#'
#' They do so by averaging over up to 300 draws from the posterior: of MaxEnt's window (by Akaike weights), weights
#' and SDs (with flat priors), or of a Gaussian process's structure (by BIC weights), parameters and mean (with
#' broad priors set by the data's spacing, range and SD). The same belief always gets the same draws.
#'
#' @param object A `funclearn_belief`.
#' @param x A numeric vector: where to predict, draw or evaluate.
#' @param y A numeric vector: a curve's heights at `x`.
#' @param nsim A whole number: how many curves to draw.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param noise `TRUE` or `FALSE`: whether to describe new observations, with their noise, and not the curve
#'   itself. MaxEnt's innovations are part of the curve.
#' @param point_estimate `TRUE` or `FALSE`: whether to leave out the error of the learner's estimates, which
#'   gives what the cognitive model itself believes.
#' @param ... Not used.
#' @return
#' * `predict()`: a data frame with `x` and the curve's `mean` and `sd`.
#' * `simulate()`: a data frame with `draw`, `x` and `y`.
#' * `residuals()`: a numeric vector. Each `y` is predicted from the points learned and the `y`
#'   before it, and its residual is divided by the predicted SD, noise included.
#' * `logLik()`: a `logLik`. With `x` and `y`, their log density given the points learned; without,
#'   the log-likelihood of those points.
#' * `coef()`: a named numeric vector of MaxEnt's weights or a Gaussian process's parameters.
#' * `sigma()`: a number, MaxEnt's innovation SD or a Gaussian process's noise SD.
#' * `as.data.frame()`: the points learned, with `x`, `y`, `mean` and `sd`.
#' @examples
#' belief <- learn(gp_learner(rbf_kernel(2), noise_sd = 0.1), x = 1:6, y = sin(1:6))
#' predict(belief, x = 7:8)
#' simulate(belief, nsim = 2, seed = 1, x = 7:8)
#' logLik(belief, x = 7:8, y = sin(7:8))
#' autoplot(belief, x = seq(0, 10, by = 0.1))
#' @name funclearn_belief
NULL

#' @rdname funclearn_belief
#' @export
predict.funclearn_belief <- function(object, x = object$x, ..., noise = FALSE, point_estimate = FALSE) {
  check_method(object)
  check_flag(noise)
  check_size(length(x), size_limits$series_points, "points to predict")
  x <- as_coordinates(x, empty = TRUE, arg = "x")
  if (length(x) == 0) {
    return(data_frame(x = x, mean = x, sd = x))
  }
  marginals <- observed_marginals(object, x, noise)
  mixture <- belief_mixture(object, point_estimate)
  if (length(mixture) > 1) marginals$sd <- covering_sds(mixture, x, marginals$mean, noise)
  overflowed <- x[!is.finite(marginals$mean + marginals$sd)]
  refuse_any(overflowed, c(
    "The prediction grows past what a number can hold at x = {first_few(overflowed, 1)}.",
    i = "Predict nearer to the points learned."
  ))
  data_frame(x = x, mean = marginals$mean, sd = marginals$sd)
}

#' @rdname funclearn_belief
#' @export
simulate.funclearn_belief <- function(object, nsim = 1, seed = NULL, x = object$x, noise = FALSE,
                                      ..., point_estimate = FALSE) {
  check_method(object)
  check_count(nsim)
  check_flag(noise)
  x <- as_joint_points(x)
  check_size(nsim * length(x), size_limits$values, "values to draw")
  draws <- with_seed(seed, draw_from_mixture(belief_mixture(object, point_estimate), x, nsim, noise))
  data_frame(draw = rep(seq_len(nsim), each = length(x)), x = rep(x, nsim), y = as.vector(draws))
}

as_curve <- function(x, y) {
  curve <- list(x = as_joint_points(x), y = as_coordinates(y, arg = "y"))
  if (length(x) != length(y)) abort_input("{.arg x} and {.arg y} must be equally long.")
  curve
}

#' @rdname funclearn_belief
#' @export
residuals.funclearn_belief <- function(object, x, y, ...) {
  check_method(object)
  if (missing(x) || missing(y)) abort_input("Give the curve to evaluate as {.arg x} and {.arg y}.")
  curve <- as_curve(x, y)
  core_residuals(belief_moments(object, curve$x), curve$y)
}

#' @rdname funclearn_belief
#' @export
logLik.funclearn_belief <- function(object, x = NULL, y = NULL, ...) {
  check_method(object)
  if (!is.null(x) || !is.null(y)) {
    curve <- as_curve(x, y)
    value <- core_score_option(belief_moments(object, curve$x), curve$y, "likelihood")
    return(new_loglik(value, 0, length(x)))
  }
  if (is.null(object$loglik)) {
    abort_input("This learner gives no likelihood of its own points. Give {.arg x} and {.arg y}.")
  }
  new_loglik(object$loglik, object$df, object$nobs)
}

new_loglik <- function(value, df, nobs) structure(value, df = df, nobs = nobs, class = "logLik")

#' @rdname funclearn_belief
#' @export
coef.funclearn_belief <- function(object, ...) {
  check_method(object)
  object$coefficients
}

#' @rdname funclearn_belief
#' @export
sigma.funclearn_belief <- function(object, ...) {
  check_method(object)
  object$sigma
}

#' @export
as.data.frame.funclearn_belief <- function(x, ...) {
  check_table_method(x, ...)
  data_frame(x = x$x, y = x$y, !!!predict(x)[c("mean", "sd")])
}

#' @export
print.funclearn_belief <- function(x, ...) {
  check_version(x)
  print_lines("Belief after ", length(x$x), " points: ", format(x$learner))
  invisible(x)
}
