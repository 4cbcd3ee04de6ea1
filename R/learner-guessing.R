#' The guessing baseline
#'
#' Chooses every option equally often, with no free parameter. Its belief ignores the prompt's shape:
#' the curve is flat, at the prompt's mean give or take its standard error, and the rest is noise.
#'
#' @return A `funclearn_learner`.
#' @examples
#' trials <- typicality_trials(n = 10, seed = 1)
#' responses <- simulate_choices(maxent_learner(2), trials, n = 2, gamma = 1, seed = 1)
#' fit_choices(guessing_learner(), trials, responses)
#' @export
guessing_learner <- function() new_learner("funclearn_guessing", "Guessing", rule = NULL)

#' @export
form_belief.funclearn_guessing <- function(learner, x, y) {
  check_enough_points(learner, length(x))
  seen <- if (length(x) > 0) list(x = x, y = y) else learner$blank
  scales <- data_scales(list(seen))
  level <- gp_learner(constant_kernel(scales$sd^2 / length(seen$x)), scales$sd, scales$level)
  new_belief(
    "funclearn_guessing_belief", learner, x, y,
    level = form_belief(level, numeric(), numeric()),
    coefficients = c(mean = scales$level), sigma = scales$sd
  )
}

#' @export
belief_moments.funclearn_guessing_belief <- function(belief, x) belief_moments(belief$level, x)

#' @export
belief_resolution.funclearn_guessing_belief <- function(belief, x) belief_resolution(belief$level, x)

#' @export
fewest_points.funclearn_guessing <- function(learner) if (is.null(learner[["blank"]])) 1 else 0

#' @export
for_design.funclearn_guessing <- function(learner, origin) {
  if (any(origin$trials$info$distinct_x == 0)) learner$blank <- blank_points(origin$trials)
  learner
}

#' @export
score_trials.funclearn_guessing <- function(learner, trials, settings) {
  matrix(0, sum(options_per_trial(trials)), length(settings))
}
