#' The Gaussian-process learner
#'
#' A learner who expects a certain kind of curve, keeps those that pass near the points seen, and believes their
#' average. It is sure near the points, and far from them it returns to what it expected. The `kernel` says what kind of
#' curve that is (see [kernels]), `mean` at what height, and `noise_sd` how far points may lie off the curve.
#' All three are in the units of your data. Give them yourself, let the learner `estimate` them from each prompt (the
#' points that a trial shows), or set some `free` to be fitted to each participant.
#'
#' @section Formulas:
#' With prior mean \eqn{\mu}, kernel matrix \eqn{K} and noise SD \eqn{s}, the belief about the curve
#' at new points has mean \eqn{\mu + K_*^T (K + s^2 I)^{-1} (y - \mu)} and covariance
#' \eqn{K_{**} - K_*^T (K + s^2 I)^{-1} K_*}. `predict()` gives the SD of the curve itself; options
#' are scored with the noise included.
#'
#' @section Many points:
#' A prompt may have 5,000 points, or 3,000 if the kernel is estimated. A Matern kernel with `nu` of 0.5, 1.5 or 2.5
#' takes a million. It and the RBF learn in time proportional to the points, at any spacing, and give the formulas'
#' values to within rounding error. Other kernels, and sums and products, are much faster on evenly spaced points.
#'
#' @section Estimating the kernel:
#' With `estimate = TRUE`, each prompt gets the kernel parameters, noise SD and constant mean under which its points are
#' most probable: those of greatest *marginal likelihood*. The values in `kernel`, `noise_sd` and `mean` then matter
#' only for those named in `fixed`. The search starts from several places that suit the data's spacing, range, variance
#' and cycles, so results are deterministic and do not depend on units. In a product, one factor has a variance held at
#' 1. The belief's `at_bound` names estimates that ended at a bound, and printing it says so. A prompt needs 3 points.
#'
#' On even points, a cycle of 2.5 steps also repeats every 5. The longer period is taken unless the shorter is far more
#' likely.
#'
#' A list of kernels is Segert and Cohen's first step: each prompt gets the one of greatest marginal
#' likelihood, after estimation if that is asked for. The belief's `candidates` ranks them.
#'
#' @param kernel A `funclearn_kernel` (see [kernels]), or a list of them.
#' @param noise_sd A number, at least 0: the SD of observation noise. With 0, points that no curve of the kernel
#'   passes through are an error.
#' @param mean The prior mean: a number, or a vectorised function of `x`, such as the rising line that people expect.
#'   Participants cannot see where 0 is. So in fits and simulations `NULL` is the mean height that
#'   the design shows, which the printed fit gives: that of all prompts, of each participant's
#'   feedback or first heights in a search, or of each teaching task's function. It is 0 for the
#'   generated [stimuli], which are drawn around 0, and in [learn()] and [teach()].
#' @param estimate `TRUE` or `FALSE`: whether to estimate parameters from each prompt.
#' @param rule A string, `"likelihood"` or `"typicality"`: how options are scored; see
#'   [score_options()].
#' @param fixed A character vector: parameters that `estimate` leaves as given. Names are those of
#'   `coef(kernel)`, `"noise_sd"` and `"mean"`; a bare name such as `"period"` means that of every
#'   part.
#' @param free Parameters that the fit functions estimate for each *participant*, as they do
#'   MaxEnt's window: a character vector of names from `coef(kernel)`, `"noise_sd"`, `"mean"` (which shifts a
#'   function) and `"memory"`, searched over a range set by the trials. Or a named list, of numeric candidates or of a
#'   [free_parameter()] with your own range. [learn()] uses the kernel's values.
#' @param jitter A positive number, which rarely needs changing: a trace of noise that keeps the arithmetic stable, as
#'   a share of the mean prior variance. It is added only as far as `noise_sd^2` falls short of it, is recorded as the
#'   belief's `jitter`, and is never raised: a factorisation that fails is an error.
#' @param memory Whole numbers: how many of its last points the learner keeps (Leon-Villagra, Preda and Lucas, 2018).
#'   Several are the candidates for each participant, and [learn()] uses the longest. Or `free = "memory"`
#'   tries 1 to 8, and then lengths about a quarter apart, up to all that a trial shows. A prompt is seen from left to
#'   right. A limited memory, like a `mean` function, needs one kernel that is not estimated.
#' @return A `funclearn_learner`.
#' @examples
#' learn(gp_learner(rbf_kernel(1.5), noise_sd = 0.1), x = c(0, 1, 3), y = c(0.3, 1.1, -0.9))
#' learn(gp_learner(rbf_kernel(), estimate = TRUE), time(Nile), Nile)
#' learn(gp_learner(list(rbf_kernel(), matern_kernel(0.5)), estimate = TRUE), time(Nile), Nile)
#'
#' # A length scale for each participant
#' gp_learner(rbf_kernel(), noise_sd = 0.1, free = "lengthscale")
#'
#' # Someone who expects a rising line, and keeps the last five points
#' gp_learner(rbf_kernel(10, variance = 400), noise_sd = 5, mean = function(x) 2 * x, memory = 5)
#' @export
gp_learner <- function(kernel, noise_sd = 0, mean = NULL, estimate = FALSE, rule = "likelihood",
                       fixed = character(), free = character(), jitter = 1e-10, memory = Inf) {
  kernels <- if (rlang::is_bare_list(kernel) && length(kernel) > 0) kernel else list(kernel)
  for (each in kernels) check_kernel(each, "kernel")
  check_number(noise_sd, lower = 0)
  trend <- if (is.function(mean)) self_contained(mean)
  if (is.function(mean)) mean <- 0
  if (!is.null(mean)) check_number(mean)
  check_count(memory, upper = Inf, infinite = TRUE, several = TRUE)
  check_flag(estimate)
  check_rule(rule)
  check_positive(jitter, upper = 1)
  infers <- estimate || length(kernels) > 1
  learner <- new_learner(
    c(if (infers) "funclearn_inferring_gp" else "funclearn_fixed_gp", "funclearn_gp"),
    "Gaussian process", rule,
    kernels = kernels, noise_sd = noise_sd, mean = mean, jitter = jitter, estimate = estimate,
    zero_within = 0
  )
  learner$trend <- trend
  learner <- with_memory(learner, memory, as_free_parameters(free, learner))
  if (infers && (!is.null(trend) || isTRUE(learner$ordered))) {
    abort_input("A limited {.arg memory} or a {.arg mean} function needs one kernel, and {.code estimate = FALSE}.")
  }
  learner$fixed <- c(as_fixed_parameters(fixed, learner), names(learner$free))
  learner
}

# What a `mean` function adds to the constant mean.
trend_at <- function(learner, x) {
  if (is.null(learner[["trend"]]) || length(x) == 0) {
    return(numeric(length(x)))
  }
  heights <- learner$trend(x)
  if (!is.numeric(heights) || length(heights) != length(x) || !all(is.finite(heights))) {
    abort_input(
      "{.arg mean} must return a finite number for each x. For {length(x)} of them it gave {describe_value(heights)}."
    )
  }
  as.double(heights)
}

learner_prior <- function(learner) {
  core_prior(learner$kernels[[1]], learner$noise_sd, learner$mean %||% 0, learner$jitter)
}

# A state-space model learns and predicts in linear time, and so takes far more points than other kernels.
check_gp_size <- function(x, kernels, most = size_limits$joint_points, what = "points for a Gaussian process") {
  is_state_space <- function(kernel) kernel$type == "matern" && kernel$nu %in% c(0.5, 1.5, 2.5)
  if (all(vapply(kernels, is_state_space, TRUE))) most <- size_limits$series_points
  check_size(length(x), most, what, "Use fewer. A Matern kernel with `nu` of 0.5, 1.5 or 2.5 takes a million.")
}

check_noiseless_points <- function(x, y, noise_sd) {
  clashes <- if (noise_sd == 0) unique(x[-1][diff(x) == 0 & diff(y) != 0])
  refuse_any(clashes, c(
    "A curve without noise cannot have two heights at x = {first_few(clashes)}.",
    i = "Set {.arg noise_sd} above 0."
  ))
}

#' @export
form_belief.funclearn_fixed_gp <- function(learner, x, y) {
  if (isTRUE(learner$ordered)) {
    kept <- utils::tail(seq_along(x), learner$memory)
    kept <- kept[order(x[kept], y[kept])]
    x <- x[kept]
    y <- y[kept]
  }
  check_gp_size(x, learner$kernels)
  check_noiseless_points(x, y, learner$noise_sd)
  prior <- learner_prior(learner)
  fit <- core_gp_learn(prior, x, y - trend_at(learner, x))
  new_belief(
    "funclearn_gp_belief", learner, x, y,
    prior = prior, kernel = prior$kernel, sigma = learner$noise_sd, jitter = fit$jitter, miss = fit$miss,
    loglik = fit$loglik, df = 0, nobs = length(x)
  )
}

# Without noise only the jitter can take up what the kernel cannot, and the curve then swings wildly.
#' @export
check_belief.funclearn_gp_belief <- function(belief) {
  noticeable <- max(0.01 * stats::sd(belief$y), 10 * sqrt(belief$jitter), 1e-5 * abs(belief$y), na.rm = TRUE)
  if (belief$jitter > 0 && belief$miss > noticeable) {
    abort_input(c(
      "No curve from this kernel passes through the points: without noise, the belief misses them by about
      {signif(belief$miss, 2)}.",
      i = "Set {.arg noise_sd} to the noise in {.arg y}, or use {.code estimate = TRUE}."
    ))
  }
}

# The design's level, or 0 if that lies within `zero_within` standard errors of it. Only learners
# that were saved without that field allow any.
default_mean <- function(learner, origin) {
  greatest_variance <- function(kernel) max(diag(covariance(kernel, origin$x)))
  standard_error <- sqrt(max(vapply(learner$kernels, greatest_variance, 1)) / origin$curves)
  reach <- (learner[["zero_within"]] %||% 3) * standard_error
  if (abs(origin$level) > reach) origin$level else 0
}

#' @export
for_design.funclearn_gp <- function(learner, origin) {
  if (learner$estimate && !"mean" %in% learner$fixed) {
    return(learner)
  }
  learner$mean <- learner$mean %||% default_mean(learner, origin)
  if (learner$noise_sd == 0 && !learner$estimate && !"noise_sd" %in% names(learner$free)) {
    for (prompt in origin_prompts(origin)) {
      with_context(cannot_learn(prompt), check_belief(prompt_belief(learner, prompt)))
    }
  }
  learner
}

#' @export
core_learner.funclearn_fixed_gp <- function(learner, setting_names) {
  slots <- integer(length(setting_names))
  own <- setting_names %in% names(learner$free)
  if (any(own)) slots[own] <- match(setting_names[own], c(learner_values(learner)$name, "memory"))
  core <- core_gp_learner(
    learner_prior(learner), learner[["memory"]] %||% Inf, slots, stretch_of(learner, setting_names)
  )
  if (is.null(learner[["trend"]])) core else core_with_trend(core, function(x) trend_at(learner, x))
}

check_pairs <- function(belief, x) {
  check_size(as.double(length(belief$x)) * length(x), size_limits$values, "points learned times joint points")
}

gp_prediction <- function(belief, x, joint) {
  if (joint) check_pairs(belief, x)
  believed <- core_gp_predict(belief$prior, belief$x, belief$y - trend_at(belief$learner, belief$x), x, joint)
  believed$mean <- believed$mean + trend_at(belief$learner, x)
  believed
}

#' @export
belief_moments.funclearn_gp_belief <- function(belief, x) gp_prediction(belief, x, TRUE)

#' @export
belief_marginals.funclearn_gp_belief <- function(belief, x) gp_prediction(belief, x, FALSE)

#' @export
belief_resolution.funclearn_gp_belief <- function(belief, x) {
  prior_sd <- core_gp_predict(belief$prior, numeric(), numeric(), x, FALSE)$sd
  belief$prior$jitter * mean(prior_sd^2)
}

#' @export
score_trials.funclearn_fixed_gp <- function(learner, trials, settings) {
  # The general path says what is wrong with a prompt, and with which.
  if (repeats_x(trials) || max(prompt_sizes(trials)) > size_limits$joint_points) {
    return(NextMethod())
  }
  scores_in_core(learner, trials, settings)
}

#' @export
coef.funclearn_gp_belief <- function(object, ...) {
  check_method(object)
  c(coef(object$kernel), noise_sd = object$sigma, mean = object$prior$mean)
}

#' @export
format.funclearn_gp <- function(x, ...) {
  values <- stack_rows(lapply(x$kernels, gp_parameters, x$noise_sd, x$mean %||% 0))
  own <- values$name %in% names(x$free)
  held <- !own & (values$name %in% x$fixed | values$parameter %in% x$fixed)
  # Values that are estimated or fitted would read as if they had been used.
  in_kernel <- !x$estimate && !any(own & !values$name %in% c("noise_sd", "mean"))
  listed <- if (x$estimate) held else !own & (!in_kernel | values$name %in% c("noise_sd", "mean"))
  if (is.null(x$mean) && !x$estimate || !is.null(x[["trend"]])) listed <- listed & values$name != "mean"
  paste0(
    "Gaussian process, ", if (length(x$kernels) > 1) "the most likely of ",
    paste(vapply(x$kernels, format, "", values = in_kernel), collapse = "; "),
    if (x$estimate) ", estimated from each prompt",
    if (any(listed)) paste0(
      if (x$estimate) " but for " else ", ", toString(unique(paste(values$name, "=", short(values$value))[listed]))
    ),
    if (!is.null(x[["trend"]])) paste(", around", one_line(deparse1(x$trend))),
    if (x$jitter != formals(gp_learner)$jitter) paste(", jitter =", x$jitter),
    if (isTRUE(x$ordered) && !"memory" %in% names(x$free)) paste(", remembering", x$memory, "points"),
    if (length(x$free) > 0) paste(", with", toString(names(x$free)), "left to the fit")
  )
}

#' @export
print.funclearn_gp_belief <- function(x, ...) {
  NextMethod()
  print_lines("Log marginal likelihood: ", format(x$loglik, digits = 6))
  if (x$jitter > 0) print_lines("Jitter added to the diagonal: ", short(x$jitter))
  if (length(x$at_bound) > 0) print_lines("Estimated at a bound: ", first_few(x$at_bound, Inf))
  if (NROW(x$candidates) > 1) print_table(x$candidates, 6, "$candidates")
  invisible(x)
}
