#' Pool participants' estimates
#'
#' Empirical Bayes. Each free parameter gets its own population distribution: normal on the log scale
#' for positive parameters and on the logit scale for proportions, and for a window a free probability
#' for each value, with a prior weight of one participant spread evenly. These maximise the marginal
#' likelihood of all the data, by expectation-maximisation on a grid of parameter values. Each
#' participant's estimate is then their posterior mean on that scale, or for a window their posterior
#' median. Noisy estimates move towards the population, and none is 0 or `Inf`.
#'
#' @param fit A `funclearn_fit` of at least three participants.
#' @return A [fit][funclearn_fit]. Its `population` is a data frame of each `term`'s `median` and its
#'   `lower` and `upper` 10% points in the population. Its log-likelihoods are at the pooled estimates,
#'   so compare pooled fits by [cross_validate()] and not by BIC.
#' @examples
#' trials <- roughness_trials(n_per_condition = 5, seed = 1)
#' responses <- simulate_choices(maxent_learner(2), trials, n = 12, gamma = 1.5, seed = 1)
#' fit <- fit_choices(maxent_learner(2), trials, responses)
#' cbind(separate = coef(fit)[, "gamma"], pooled = coef(pool_participants(fit))[, "gamma"])
#' @export
pool_participants <- function(fit) {
  fit <- open_fit(fit)
  if (nrow(fit$estimates) < 3) abort_input("Pooling needs at least three participants.")
  if (model_df(fit$model) == 0) abort_input("This model has no free parameters to pool.")
  pool_model(fitted_model(fit))
}

#' @export
refit.funclearn_pooled <- function(fit, model) pool_model(model)

pool_model <- function(model) {
  people <- maximise(model)
  parameters <- Filter(function(parameter) is_free(parameter) && !parameter$nuisance, all_parameters(model))
  if (length(parameters) == 0) abort_input("This model has no free parameters to pool.")
  continuous <- names_where(parameters, Negate(is_discrete))
  for (name in continuous) {
    if (parameters[[name]]$link == "logit") parameters[[name]]$range <- from_link(parameters[[name]], c(-6, 6))
  }
  # The first grid covers every possible value, and the second the population that the first found.
  for (pass in 1:2) {
    axes <- lapply(parameters, function(parameter) {
      ends <- if (!is_discrete(parameter)) to_link(parameter, parameter$range)
      count <- c(41, 15, 9, 5)[min(length(continuous), 4)]
      parameter$values %||% from_link(parameter, seq(ends[1], ends[2], length.out = count))
    })
    population <- fit_population(grid_logliks(model, people, axes), axes, parameters)
    for (name in continuous) {
      parameters[[name]]$range <- likely_range(parameters[[name]], axes[[name]], population[[name]])
    }
  }
  summaries <- Map(summarise_population, parameters, axes, population)
  people[names(summaries)] <- with_weights(lapply(summaries, `[[`, "estimates"), weight_names(model), character())
  people[c("loglik", "identified")] <- list(sum_by_person(model, pointwise_loglik(model, people)), TRUE)
  spread <- data_frame(term = names(summaries), stack_rows(lapply(summaries, `[[`, "spread")))
  new_fit(model, people, "funclearn_pooled", population = spread)
}

# Participants by grid points, with the first axis changing fastest.
grid_logliks <- function(model, people, axes) {
  with_problem(model, function(problem) {
    person <- rep(seq_along(problem$people), lengths(problem$people))
    vapply(combinations(axes), function(values) {
      people[names(values)] <- with_weights(values, weight_names(model), character())
      as.vector(rowsum(core_pointwise(problem, parameter_matrix(model, people)), person))
    }, numeric(nrow(people)))
  })
}

# For each axis, the population's `prior` over its values and each participant's `posterior`.
fit_population <- function(logliks, axes, parameters) {
  likelihoods <- row_softmax(logliks)
  cells <- arrayInd(seq_len(ncol(logliks)), lengths(axes))
  priors <- lapply(axes, function(values) rep(1 / length(values), length(values)))
  previous <- -Inf
  for (iteration in 1:1000) {
    joint <- as.vector(Reduce(outer, priors))
    evidence <- as.vector(likelihoods %*% joint)
    if (abs(sum(log(evidence)) - previous) < 1e-5) break
    previous <- sum(log(evidence))
    counts <- joint * as.vector(crossprod(likelihoods, 1 / evidence))
    priors <- lapply(seq_along(axes), function(k) {
      population_weights(parameters[[k]], axes[[k]], as.vector(rowsum(counts, cells[, k])))
    })
  }
  posterior <- t(likelihoods / evidence) * joint
  stats::setNames(lapply(seq_along(axes), function(k) {
    list(prior = priors[[k]], posterior = rowsum(posterior, cells[, k]))
  }), names(axes))
}

weighted_moments <- function(values, weights) {
  mean <- sum(values * weights) / sum(weights)
  list(mean = mean, sd = sqrt(sum((values - mean)^2 * weights) / sum(weights)))
}

population_weights <- function(parameter, values, counts) {
  if (is_discrete(parameter)) {
    return((counts + 1 / length(counts)) / (sum(counts) + 1))
  }
  at <- to_link(parameter, values)
  moments <- weighted_moments(at, counts)
  # A population narrower than the grid could not move off its point.
  weights <- stats::dnorm(at, moments$mean, max(moments$sd, (at[2] - at[1]) / 2))
  weights / sum(weights)
}

likely_range <- function(parameter, values, population) {
  moments <- weighted_moments(to_link(parameter, values), population$prior)
  ends <- from_link(parameter, moments$mean + c(-4.5, 4.5) * moments$sd)
  pmin(pmax(ends, parameter$range[1]), parameter$range[2])
}

summarise_population <- function(parameter, values, population) {
  shares <- c(median = 0.5, lower = 0.1, upper = 0.9)
  if (is_discrete(parameter)) {
    quantile_of <- function(weights, share) values[which(cumsum(weights) >= share)[1]]
    estimates <- apply(population$posterior, 2, quantile_of, 0.5)
    spread <- vapply(shares, quantile_of, numeric(1), weights = population$prior)
  } else {
    at <- to_link(parameter, values)
    moments <- weighted_moments(at, population$prior)
    estimates <- from_link(parameter, colSums(population$posterior * at))
    spread <- from_link(parameter, stats::qnorm(shares, moments$mean, moments$sd))
  }
  list(estimates = unname(estimates), spread = as.list(spread))
}
