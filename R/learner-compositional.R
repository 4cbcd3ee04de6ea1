#' The compositional learner
#'
#' A Gaussian process that finds its kernel's structure in each prompt, in the spirit of Schulz and
#' colleagues (2017). It starts from the best single part, unless a constant and noise do as well. At each step it
#' tries adding a part to the sum and multiplying each term by one. It keeps the step of lowest BIC, and stops when
#' none lowers it. Some period always fits noise, so each counts as three parameters.
#' Parameters are estimated as in [gp_learner()], with periods taken from the periodogram.
#' Beyond a single linear or RBF part, a structure needs two points for each parameter, as it could
#' otherwise thread a few points exactly. The search is greedy, so it may miss a better structure.
#' A prompt needs from 3 to 1,000 points.
#'
#' @param parts A character vector, from `"linear"`, `"periodic"` and `"rbf"`.
#' @param max_parts A whole number from 1 to 8: the most parts in a kernel.
#' @inheritParams gp_learner
#' @return A `funclearn_learner`. Its beliefs print the ranked structures, which are their element
#'   `candidates`, and `autoplot(belief, parts = TRUE)` draws each term of the winner.
#' @examples
#' x <- 1:48
#' belief <- learn(compositional_learner(), x, y = log(AirPassengers)[x])
#' belief
#' autoplot(belief, parts = TRUE)
#' @export
compositional_learner <- function(parts = c("linear", "periodic", "rbf"), max_parts = 4,
                                  rule = "likelihood") {
  if (length(parts) == 0) abort_input("{.arg parts} must name at least one kernel.")
  for (part in parts) check_option(part, names(basic_parts()), "parts")
  check_count(max_parts, upper = 8)
  check_rule(rule)
  new_learner(
    "funclearn_compositional", "Compositional Gaussian process", rule,
    parts = unique(unlist(parts)), max_parts = max_parts
  )
}

basic_parts <- function() list(linear = linear_kernel(), periodic = periodic_kernel(), rbf = rbf_kernel())

#' @export
fewest_points.funclearn_compositional <- function(learner) 3

#' @export
form_belief.funclearn_compositional <- function(learner, x, y) {
  check_enough_points(learner, length(unique(x)))
  check_size(length(x), size_limits$searched_points, "points for a structure search")
  estimator <- gp_learner(rbf_kernel(), estimate = TRUE, rule = learner$rule)
  data <- estimation_data(x, y)
  parts <- basic_parts()[learner$parts]
  bic <- function(fits) vapply(fits, function(fit) bic_of(fit$loglik, fit$df, length(x)), 1)
  supported <- function(fits) Filter(function(fit) sum(fit$axes$free) + 1 <= max(4, length(x) / 2), fits)
  estimate <- function(kernel, inherited = NULL, climbs = NULL) {
    fit <- estimate_kernel(kernel, estimator, data, inherited, climbs)
    fit$df <- fit$df + 2 * sum(fit$axes$measure == "period")
    fit
  }

  flat <- gp_learner(constant_kernel(1e-8 * data$scales$variance), estimate = TRUE, fixed = "variance")
  latest <- c(list(estimate_kernel(flat$kernels[[1]], flat, data)), supported(lapply(parts, estimate)))
  fits <- latest
  for (size in seq_len(learner$max_parts - 1)) {
    best <- latest[[which.min(bic(latest))]]
    if (best$kernel$type == "constant") break
    latest <- supported(lapply(grown_kernels(best$kernel, parts), function(kernel) {
      warm <- estimate(kernel, c(kernel_values(kernel), best$noise_sd), 2)
      # The parent's values may explain what the new part should, so start afresh too.
      fresh <- estimate(kernel, climbs = 1)
      if (fresh$loglik > warm$loglik + 1e-6) fresh else warm
    }))
    fits <- c(fits, latest)
    if (length(latest) == 0 || min(bic(latest)) >= bic(list(best))) break
  }
  belief <- ranked_belief(fits, bic(fits), estimator, x, y)
  # A few points cannot rule out a curve that BIC does not find worth its parameters. So for intervals, a constant
  # or a line counts only as a case of the structures that can bend, and differences in BIC count by half.
  bends <- vapply(fits, function(fit) any(fit$axes$measure %in% c("distance", "period")), TRUE)
  if (any(bends)) belief$rivals <- rival_fits(fits[bends], bic(fits[bends]) / 2)
  belief
}

#' @export
settled_learners.funclearn_compositional <- function(learner, prompts) remembered_learners(learner, prompts)

# Each kernel with one part more, whose values are NA. Two RBFs multiply to an RBF, and two linear
# terms add to one, so those are left out.
grown_kernels <- function(kernel, parts) {
  terms <- kernel_terms(kernel)
  types <- lapply(terms, function(term) vapply(kernel_nodes(term), `[[`, "", "type"))
  grown <- lapply(parts, function(part) {
    part$parameters[] <- NA
    adds <- !(part$type == "linear" && list("linear") %in% types)
    multiplies <- part$type != "rbf" | !vapply(types, is.element, logical(1), el = "rbf")
    c(
      if (adds) list(kernel + part),
      lapply(which(multiplies), function(i) Reduce(`+`, replace(terms, i, list(terms[[i]] * part))))
    )
  })
  unlist(unname(grown), recursive = FALSE)
}

#' The terms of a Gaussian process's belief
#'
#' Where the kernel is a sum, the curve is a sum of independent curves, one for each term. The means
#' of the terms and the prior mean add up to the belief's mean.
#'
#' @param belief A `funclearn_belief` of a Gaussian process.
#' @param x A numeric vector: where to predict.
#' @return A data frame with `part`, `x`, `mean` and `sd`.
#' @examples
#' learner <- gp_learner(linear_kernel() + periodic_kernel(period = 6), noise_sd = 0.1)
#' belief_parts(learn(learner, x = 1:18, y = 1:18 / 5 + sin(1:18 * pi / 3)), x = 19:20)
#' @export
belief_parts <- function(belief, x = belief$x) {
  check_class(belief, "funclearn_gp_belief", "learn")
  x <- as_joint_points(x)
  check_pairs(belief, x)
  departures <- belief$y - trend_at(belief$learner, belief$x)
  terms <- kernel_terms(belief$kernel)
  labels <- make.unique(vapply(terms, format, "", values = FALSE), " ")
  stack_rows(Map(function(label, term) {
    data_frame(part = label, x = x, !!!core_gp_part(belief$prior, core_prior(term), belief$x, departures, x))
  }, labels, terms))
}

#' @export
format.funclearn_compositional <- function(x, ...) {
  paste0(x$name, ", up to ", x$max_parts, " parts from ", first_few(x$parts))
}
