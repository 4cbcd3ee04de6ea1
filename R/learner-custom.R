#' Write a learner
#'
#' A learner is a function from the points seen to a Gaussian belief at new points. It then works in
#' [learn()], in choice trials under either rule, in teaching tasks and with drawings.
#' [check_learner()] says whether it keeps the contract.
#'
#' @param predict A function of the numeric vectors `x`, `y` and `new_x`, and of any
#'   parameters. It returns a list of `mean`, a number for each `new_x`, and either `sd` (one number,
#'   or one for each, for independent points) or `covariance` (a matrix).
#'   The variables that it names are copied now, so it also works on workers and after `saveRDS()`. Those
#'   that it reaches by `get()` or through an environment are not.
#' @param ... The parameters, passed to `predict` by name. Each is a number; a numeric vector of candidates, one of
#'   which is fitted to each participant; or a [free_parameter()], which is fitted continuously. [learn()] and
#'   [teach()] use the first candidate, or the free parameter's `value`.
#' @param name A string to print for the learner.
#' @param min_points A whole number: the fewest points that `predict` can learn from.
#' @param ordered `TRUE` or `FALSE`: whether `predict` gets the points in the order seen, and not sorted by `x`. A
#'   prompt without `pick` is seen from left to right, a lesson's known points come before those taught, and steps
#'   come in turn.
#' @inheritParams gp_learner
#' @return A `funclearn_learner`.
#' @examples
#' recent_level <- custom_learner(
#'   function(x, y, new_x, span) list(mean = rep(mean(tail(y, span)), length(new_x)), sd = sd(y)),
#'   span = c(3, 10), name = "Recent level", min_points = 2
#' )
#' check_learner(recent_level)
#' score_options(recent_level, typicality_trials(n = 1, seed = 1))
#' @export
custom_learner <- function(predict, ..., name = "Custom", rule = "likelihood", min_points = 1, ordered = FALSE) {
  check_own_function(predict, list(...), names(sys.call()))
  check_string(name)
  check_rule(rule)
  check_count(min_points, lower = 0)
  check_flag(ordered)
  new_learner(
    "funclearn_custom", name, rule,
    predict = self_contained(predict), parameters = list(...), min_points = min_points, ordered = ordered
  )
}

#' @export
form_belief.funclearn_custom <- function(learner, x, y) {
  check_enough_points(learner, length(x))
  values <- vapply(own_values(learner$parameters), as.double, numeric(1))
  new_belief("funclearn_custom_belief", learner, x, y, coefficients = values, sigma = 0)
}

#' @export
belief_moments.funclearn_custom_belief <- function(belief, x) {
  result <- do.call(belief$learner$predict, c(list(belief$x, belief$y, x), belief$coefficients))
  what <- paste("The learner", quoted(belief$learner$name))
  n <- length(x)
  is_numbers <- function(value, sizes) is.numeric(value) && length(value) %in% sizes && all(is.finite(value))
  if (!is.list(result) || !is_numbers(result[["mean"]], n)) {
    abort_input("{what} must return a list whose {.field mean} is {n} finite number{?s}.", "contract")
  }
  covariance <- result[["covariance"]]
  if (!is.null(covariance)) {
    check_matrix(covariance, n, n, what)
    check_covariance(covariance, what)
  } else if (is_numbers(result[["sd"]], c(1, n)) && all(result$sd >= 0)) {
    covariance <- diag(as.double(result$sd)^2, n)
  } else {
    abort_input(
      "{what} must return a {.field covariance} matrix, or an {.field sd} that is finite and not
      negative, once or for each point.",
      "contract"
    )
  }
  list(
    mean = as.double(result$mean), covariance = covariance, noise_variance = 0,
    jitter = max(1e-10 * mean(diag(covariance)), 1e-16 * mean(c(belief$y, result$mean)^2), 1e-200)
  )
}

#' @export
format.funclearn_custom <- function(x, ...) describe_given(x$name, x$parameters)

#' @export
fewest_points.funclearn_custom <- function(learner) learner$min_points

#' @export
learner_parameters.funclearn_custom <- function(learner, curves, sizes) own_parameters(learner$parameters)

#' @export
with_setting.funclearn_custom <- function(learner, setting) {
  own <- intersect(names(setting), names(learner$parameters))
  learner$parameters[own] <- setting[own]
  learner
}

#' Check that a learner keeps the contract
#'
#' Tries the learner on a short, evenly spaced curve, and reports each promise that the rest of the
#' package relies on.
#'
#' @param learner A `funclearn_learner`, usually from [custom_learner()].
#' @return A data frame with `check`, the logical `passed`, and `problem`, which says what went wrong.
#' @examples
#' jittery <- custom_learner(function(x, y, new_x) list(mean = rnorm(length(new_x)), sd = 1))
#' check_learner(jittery)
#' @export
check_learner <- function(learner) {
  check_learner_class(learner)
  n <- max(20, fewest_points(learner))
  x <- as.double(seq_len(n))
  y <- sin(x / 3) + cos(x * 2.1) / 5
  new_x <- n + 1:6
  at <- function(points, belief = learn(learner, x, y)) belief_moments(belief, points)[c("mean", "covariance")]
  agree <- function(a, b, problem) if (!isTRUE(all.equal(a, b, check.attributes = FALSE))) problem
  part <- function(moments, kept) list(moments$mean[kept], moments$covariance[kept, kept, drop = FALSE])
  checks <- list(
    "predicts ahead" = function() agree(nrow(predict(learn(learner, x, y), new_x)), 6L, "Wrong length."),
    "predicts among and before the points" = function() agree(length(at(c(0, 2, 2.5))$mean), 3L, "Wrong length."),
    "draws curves" = function() agree(nrow(simulate(learn(learner, x, y), seed = 1, x = new_x)), 6L, "Wrong length."),
    "is deterministic" = function() agree(at(new_x), at(new_x), "Two calls gave different beliefs."),
    "is consistent" = function() {
      problem <- "The belief at a point depends on which other points are asked for."
      agree(part(at(new_x), c(5, 2)), at(new_x[c(5, 2)]), problem) %||%
        agree(part(at(new_x), 3), at(new_x[3]), problem)
    },
    "learns from its fewest points" = function() {
      few <- seq_len(fewest_points(learner))
      agree(length(at(new_x, learn(learner, x[few], y[few]))$mean), 6L, "Wrong length.")
    },
    "scores options" = function() {
      curves <- data_frame(
        trial = 1, curve = rep(c("prompt", "a", "b"), c(n, 6, 6)), x = c(x, new_x, new_x),
        y = c(y, sin(new_x / 3), cos(new_x))
      )
      agree(anyNA(score_options(learner, choice_trials(curves))$score), FALSE, "A score is NA.")
    }
  )
  problems <- withr::with_preserve_seed(vapply(checks, function(check) {
    tryCatch(check() %||% "", error = function(error) one_line(conditionMessage(error)))
  }, ""))
  data_frame(check = names(checks), passed = unname(!nzchar(problems)), problem = unname(problems))
}
