#' The maximum-entropy learner
#'
#' Segert and Cohen's learner needs no idea of what curves look like. It notices how each height in the prompt follows
#' from the few before it, and carries that rule on. Its `window` is how many earlier heights it looks at: a short one
#' sees only the local texture, and a long one can find cycles but also reads patterns into noise.
#'
#' With a window of \eqn{L}, it fits the weights \eqn{w} and the error SD \eqn{\sigma} of the autoregression
#' \deqn{y_t = \sum_{j=1}^L w_j y_{t-j} + \epsilon_t, \quad \epsilon_t \sim N(0, \sigma^2)}
#' to the prompt, and continues it. By Burg's theorem this is the distribution of greatest entropy
#' with the prompt's first \eqn{L} lagged covariances. A prompt of \eqn{N} points supports windows
#' \eqn{L < N / 2}.
#'
#' @section What is the paper's:
#' The model, its use on evenly spaced points without gaps, and the typicality rule. The paper names
#' no estimator. Ours is least squares on rows \eqn{L + 1} to \eqn{N}, with
#' \eqn{\sigma^2 = RSS / (N - L)}, as in `ar.ols(demean = FALSE, intercept = FALSE)`. So that exact
#' lines and sines can be fitted, a ridge of \eqn{10^{-9}} and a floor on SDs of \eqn{10^{-8}} apply,
#' both relative to the root mean square of `y`. Points within 1% of a step from an even grid count
#' as on it.
#'
#' @section What is our extension:
#' * **Intercept.** Without one, the model pulls every curve towards 0, which participants cannot see. So fits
#'   add one unless the design is centred on 0, as the paper's is, and say which they did. A design is centred if
#'   its prompts' means average at most 0.3 of the SD within prompts, and their root mean square is at most that SD.
#'   The designs of [stimuli] always are. With an intercept, windows are below \eqn{(N - 1) / 2}.
#' * **Intervals.** They allow for the error of the estimated weights; see [funclearn_belief].
#' * **Gaps.** Where the points lie on an even grid and fill at least a quarter of it, the missing
#'   values are Gaussian given the rest. \eqn{w} and \eqn{\sigma} maximise the likelihood of the
#'   observed values, by expectation-maximisation. The first \eqn{L} values have the series' own mean
#'   and lagged covariances as their prior, and `logLik()` then includes them.
#' * **Before the first point.** The same estimator reads the series from right to left.
#' * **Between grid points.** A smooth (cubic) curve through them, plus a random walk tied to both ends (a Brownian
#'   bridge). Its variance for a step is \eqn{\sigma^2}, or the interpolant's own error where that is larger. A pen
#'   draws no such bridge, so [fit_drawings()] leaves it out.
#' * **Uneven x.** The autoregression runs on an unseen (latent) even grid with as many nodes as there are
#'   points, and each point is the grid's interpolant plus noise. The noise SD is estimated, below a
#'   ceiling that falls to zero as the points near the nodes, where the model becomes the paper's.
#' * **Repeated x.** The heights are averaged.
#'
#' @param window Whole numbers or `NULL`. One number fixes the window, which must be under half the prompt.
#'   Several are the candidates for each participant, and `NULL` is every window up to 200 that all the prompts support.
#'   [learn()] takes the candidate with the lowest small-sample AIC; `NULL` there tries windows up to \eqn{10 \log_{10}
#'   N} for \eqn{N} points with gaps, and on uneven `x` also at most \eqn{N / 10}.
#' @param method A string: `"ols"` for least squares, or `"burg"` for Burg's estimator, which needs
#'   an even grid without gaps.
#' @param rule A string, `"typicality"` or `"likelihood"`: how options are scored; see
#'   [score_options()].
#' @param intercept `TRUE` or `FALSE`: whether the autoregression has a constant term. `NULL` leaves it out in
#'   [learn()] and on designs that are centred on 0, and fits it on others.
#' @return A `funclearn_learner`.
#' @examples
#' belief <- learn(maxent_learner(), x = time(lynx), y = log(lynx))
#' belief
#' autoplot(belief, x = 1900:1960)
#'
#' # A gap
#' seen <- -(60:67)
#' predict(learn(maxent_learner(11), time(lynx)[seen], log(lynx)[seen]), x = time(lynx)[60:62])
#' @export
maxent_learner <- function(window = NULL, method = "ols", rule = "typicality", intercept = NULL) {
  if (!is.null(window)) {
    check_count(window, upper = size_limits$window, several = TRUE)
    window <- sort(unique(as.integer(window)))
  }
  check_option(method, c("ols", "burg"))
  check_rule(rule)
  if (!is.null(intercept)) check_flag(intercept)
  new_learner(
    "funclearn_maxent", "MaxEnt", rule,
    window = window, method = method, intercept = intercept
  )
}

# The candidate windows for a prompt with `n` distinct x. `what` names it in errors.
candidate_windows <- function(learner, n, what = "The prompt") {
  longest <- (n - 1 - isTRUE(learner$intercept)) %/% 2
  if (longest < 1) {
    abort_input(
      "{what} has {n} distinct {cli::qty(n)}value{?s} of {.arg x}, but MaxEnt needs at least
      {3 + isTRUE(learner$intercept)}.",
      "too_few_points"
    )
  }
  if (any(learner$window > longest)) {
    abort_input(c(
      "{.arg window} = {max(learner$window)} is too long. {what} has {n} points.",
      i = "The longest window that fits is {longest}."
    ), "too_few_points")
  }
  learner$window %||% seq_len(min(longest, 200))
}

#' @export
form_belief.funclearn_maxent <- function(learner, x, y) {
  check_size(length(x), size_limits$series_points, "points for MaxEnt")
  # This refuses a prompt that is too short for the windows.
  candidate_windows(learner, length(unique(x)))
  fit <- core_maxent_learn(learner, x, y, as.integer(learner$window))
  weights <- fit$forward$weights
  learner$window <- length(weights)
  coefficients <- c(
    if (isTRUE(learner$intercept)) c(intercept = fit$forward$intercept),
    rlang::set_names(weights, paste0("lag", seq_along(weights)))
  )
  rlang::exec(
    new_belief, "funclearn_maxent_belief", learner, !!!fit,
    coefficients = coefficients, sigma = fit$forward$sigma,
    df = length(coefficients) + 1 + !fit$on_grid,
    nobs = length(fit$x) - if (fit$unknown_nodes == 0) length(weights) else 0
  )
}

#' @export
plausible_beliefs.funclearn_maxent_belief <- function(belief) {
  work <- length(belief$x) * (belief$learner$window + 3)^2
  counts <- share_out(min(max(round(3e7 / work), 8), 300), belief$chances)
  fits <- Map(core_plausible_maxents, belief$windows[counts > 0], counts[counts > 0], MoreArgs = list(belief = belief))
  lapply(unlist(fits, recursive = FALSE), function(fit) replace(belief, names(fit), fit))
}

#' @export
belief_moments.funclearn_maxent_belief <- function(belief, x) core_maxent_predict(belief, x, TRUE)

#' @export
belief_marginals.funclearn_maxent_belief <- function(belief, x) {
  core_maxent_predict(belief, x, FALSE)
}

#' @export
learner_parameters.funclearn_maxent <- function(learner, curves, sizes) {
  # A lesson is too short to tell windows apart.
  if (is.null(sizes)) {
    return(list())
  }
  windows <- candidate_windows(
    learner, min(sizes), paste("The prompt of trial", quoted(names(sizes)[which.min(sizes)]))
  )
  list(window = discrete_parameter(learner$window %||% utils::head(windows, learner[["most_windows"]] %||% Inf), "log"))
}

#' @export
with_setting.funclearn_maxent <- function(learner, setting) {
  maxent_learner(setting[["window"]] %||% learner$window, learner$method, learner$rule, learner$intercept)
}

#' @export
fewest_points.funclearn_maxent <- function(learner) 2 * max(learner$window, 1) + 1 + isTRUE(learner$intercept)

#' @export
for_design.funclearn_maxent <- function(learner, origin) {
  learner$intercept <- learner$intercept %||% !origin$centred
  # Each window is learned again at every step.
  if (isTRUE(origin$in_turn)) learner$most_windows <- 10
  learner
}

#' @export
core_learner.funclearn_maxent <- function(learner, setting_names) {
  core_maxent_learner(learner, as.integer(learner$window), match("window", setting_names, nomatch = 0))
}

#' @export
score_trials.funclearn_maxent <- function(learner, trials, settings) {
  if (repeats_x(trials)) {
    return(NextMethod())
  }
  windows <- unlist(settings, use.names = FALSE)
  check_count(windows, upper = size_limits$window, several = TRUE, arg = "window")
  learner$window <- which(tabulate(windows) > 0)
  distinct <- candidate_windows(learner, min(trials$info$distinct_x), "The shortest prompt")
  core_maxent_scores(learner, core_layout(trials), distinct)[, match(windows, distinct), drop = FALSE]
}

#' @export
format.funclearn_maxent <- function(x, ...) {
  window <- if (is.null(x$window)) "any window" else paste("window", format(discrete_parameter(x$window)))
  method <- c(ols = "least squares", burg = "Burg's estimator")[[x$method]]
  intercept <- if (!is.null(x$intercept)) paste(if (x$intercept) ", with" else ", without", "an intercept")
  paste0("MaxEnt, ", window, ", ", method, intercept)
}

#' @export
print.funclearn_maxent_belief <- function(x, ...) {
  NextMethod()
  print_lines("Weights: ", first_few(short(x$forward$weights), 8))
  print_lines("Innovation SD: ", short(x$sigma))
  if (!x$on_grid) {
    print_lines("Uneven x: latent grid of step ", short(x$step), ", noise SD ", short(x$noise_sd))
  } else if (x$unknown_nodes > 0) {
    print_lines("Gaps: ", x$unknown_nodes, " values missing from a grid of step ", short(x$step))
  }
  if (!x$converged) print_lines("The likelihood was still rising slowly when the fit stopped.")
  invisible(x)
}
