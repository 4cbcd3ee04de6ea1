# Generates the choice trials of published experiments, by drawing curves from learners' beliefs.

#' Stimuli for choice experiments
#'
#' Each prompt is a draw from a Gaussian process on `x = 1, 2, ...`, and its options continue it.
#'
#' * `roughness_trials()` is Segert and Cohen's Experiment 1. Prompts come from a Matern kernel with
#'   each `nu`, and each has one posterior draw under every `nu`. Conditions and options are both
#'   labelled by `nu`.
#' * `typicality_trials()` is their Experiment 2. Prompts come from an RBF kernel. The option
#'   `"typical"` is a posterior draw and `"modal"` the posterior mean.
#' * `compositional_trials()` follows the idea of Schulz and colleagues (2017). Prompts come from a
#'   compositional kernel. The option `"compositional"` is a posterior draw under that kernel;
#'   `"spectral"` and `"rbf"` are draws under a spectral mixture and an RBF kernel that were
#'   estimated from the prompt, with the noise held at `noise_sd`.
#'
#' The paper gives the numbers of trials and points and the values of `nu`. The other defaults are
#' ours, chosen to give the paper's effects.
#'
#' @param n_per_condition,n A whole number of trials, for each condition or in all.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param nu A numeric vector of two or more distinct smoothness values.
#' @param lengthscale,variance Positive numbers: the kernel's parameters.
#' @param kernels A named list of `funclearn_kernel` objects, one for each condition. `NULL` is
#'   linear + periodic, linear * periodic and RBF + periodic, with a period of a fifth of the
#'   prompt.
#' @param n_components A whole number: the components of the spectral mixture.
#' @param n_prompt,n_completion Whole numbers: the points in a prompt and in an option.
#' @param noise_sd A number: the noise that is assumed when options are conditioned on the prompt,
#'   and by [ideal_observer()]. With much less, a smooth kernel overshoots wildly after a rough
#'   prompt.
#' @param curve_noise_sd A number: the SD of independent noise added to every draw. It is far below
#'   a pixel, and keeps long windows from fitting rounding error. The modal option has none, or it
#'   would not be the mode.
#' @param limits A numeric vector of two: the plot's range of `y`. A trial that leaves it is drawn
#'   again.
#' @return A `funclearn_choice_trials` object; see [choice_trials()].
#' @examples
#' autoplot(roughness_trials(n_per_condition = 1, seed = 1))
#' autoplot(typicality_trials(n = 1, seed = 1))
#' autoplot(compositional_trials(n_per_condition = 1, seed = 1, n_prompt = 50, n_completion = 30))
#' @name stimuli
NULL

#' @rdname stimuli
#' @export
roughness_trials <- function(n_per_condition = 15, seed = NULL, nu = c(0.25, 1, 4),
                             lengthscale = 10, variance = 1, n_prompt = 100, n_completion = 100,
                             noise_sd = 0.05, curve_noise_sd = 0.001 * sqrt(variance),
                             limits = c(-5, 5) * sqrt(variance)) {
  check_count(n_per_condition)
  check_positive(nu, infinite = TRUE, several = TRUE)
  if (length(nu) < 2 || length(nu) > 20 || anyDuplicated(as_labels(nu))) {
    abort_input("{.arg nu} must hold from 2 to 20 distinct values.")
  }
  kernels <- lapply(nu, matern_kernel, lengthscale, variance)
  names(kernels) <- as_labels(nu)
  learners <- lapply(kernels, gp_learner, noise_sd)
  complete <- function(condition, prompt, x) {
    lapply(learners, draw_completion, prompt, x, curve_noise_sd)
  }
  generate_trials(
    kernels, n_per_condition, complete, seed,
    n_prompt, n_completion, noise_sd, curve_noise_sd, limits
  )
}

#' @rdname stimuli
#' @export
typicality_trials <- function(n = 50, seed = NULL, lengthscale = 5, variance = 1, n_prompt = 100,
                              n_completion = 100, noise_sd = 0.001 * sqrt(variance),
                              curve_noise_sd = 0.001 * sqrt(variance),
                              limits = c(-5, 5) * sqrt(variance)) {
  check_count(n)
  kernel <- rbf_kernel(lengthscale, variance)
  learner <- gp_learner(kernel, noise_sd)
  complete <- function(condition, prompt, x) {
    list(
      typical = draw_completion(learner, prompt, x, curve_noise_sd),
      modal = belief_marginals(belief_after(learner, prompt$x, prompt$y), x)$mean
    )
  }
  generate_trials(
    list(rbf = kernel), n, complete, seed,
    n_prompt, n_completion, noise_sd, curve_noise_sd, limits
  )
}

#' @rdname stimuli
#' @export
compositional_trials <- function(n_per_condition = 10, seed = NULL, kernels = NULL,
                                 n_components = 2, n_prompt = 100, n_completion = 100,
                                 noise_sd = 0.05, curve_noise_sd = 0.001, limits = c(-5, 5)) {
  check_count(n_per_condition)
  check_count(n_components, upper = 10)
  check_count(n_prompt, lower = 3, upper = size_limits$estimated_points)
  kernels <- kernels %||% default_compositions(n_prompt)
  check_named_list(kernels)
  for (kernel in kernels) check_kernel(kernel, "kernels")
  rival_kernels <- list(
    spectral = spectral_mixture_kernel(rep(1, n_components)),
    rbf = rbf_kernel()
  )
  rivals <- lapply(rival_kernels, gp_learner, noise_sd, estimate = TRUE, fixed = "noise_sd")
  complete <- function(condition, prompt, x) {
    learners <- c(list(compositional = gp_learner(kernels[[condition]], noise_sd)), rivals)
    lapply(learners, draw_completion, prompt, x, curve_noise_sd)
  }
  generate_trials(
    kernels, n_per_condition, complete, seed,
    n_prompt, n_completion, noise_sd, curve_noise_sd, limits
  )
}

default_compositions <- function(n_prompt) {
  linear <- linear_kernel(variance = 1 / n_prompt^2)
  periodic <- periodic_kernel(period = n_prompt / 5, variance = 0.5)
  list(
    "linear + periodic" = linear + periodic,
    "linear * periodic" = linear * periodic,
    "rbf + periodic" = rbf_kernel(lengthscale = n_prompt / 2) + periodic
  )
}

# The heights at `x` of one noisy curve from the learner's belief after the prompt.
draw_completion <- function(learner, prompt, x, curve_noise_sd) {
  belief <- belief_after(learner, prompt$x, prompt$y)
  draw_curves(belief, x)[, 1] + stats::rnorm(length(x), sd = curve_noise_sd)
}

# Makes `n` choice trials for each of the named `kernels`, which give the conditions and draw the
# prompts. `complete(condition, prompt, x)` returns the options' heights at x, by label.
generate_trials <- function(kernels, n, complete, seed, n_prompt, n_completion, noise_sd,
                            curve_noise_sd, limits) {
  check_count(n_prompt, upper = size_limits$joint_points)
  check_count(n_completion, upper = size_limits$joint_points)
  check_number(curve_noise_sd, lower = 0)
  check_limits(limits)
  conditions <- rep(names(kernels), each = n)
  check_size(length(conditions) * (n_prompt + 3 * n_completion), 2e7, "points to generate")
  prompt_x <- as.double(seq_len(n_prompt))
  option_x <- n_prompt + as.double(seq_len(n_completion))
  priors <- lapply(kernels, gp_learner)
  nothing <- list(x = numeric(), y = numeric())

  draw_trial <- function(id, condition) {
    for (attempt in 1:200) {
      prompt_y <- draw_completion(priors[[condition]], nothing, prompt_x, curve_noise_sd)
      prompt <- list(x = prompt_x, y = prompt_y)
      options <- complete(condition, prompt, option_x)
      y <- c(prompt$y, unlist(options, use.names = FALSE))
      if (all(y >= limits[1] & y <= limits[2])) {
        return(data_frame(
          trial = id,
          condition = condition,
          curve = c(rep("prompt", n_prompt), rep(names(options), each = n_completion)),
          x = c(prompt_x, rep(option_x, length(options))),
          y = y
        ))
      }
    }
    abort_input(c(
      "200 trials in a row left {.arg limits} in condition {.val {condition}}.",
      i = "Widen {.arg limits} or raise {.arg noise_sd}."
    ))
  }
  curves <- with_seed(seed, Map(draw_trial, seq_along(conditions), conditions))
  trials <- choice_trials(stack_rows(curves), kernels, noise_sd)
  trials$limits <- as.double(limits)
  trials
}
