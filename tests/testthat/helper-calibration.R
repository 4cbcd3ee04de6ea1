# Simulation-based calibration: an experiment is drawn from the priors, and the truth is ranked
# among the draws of its hierarchical fit. If the sampler is right, those ranks are uniform.
#
# A design has its `priors`, the `links` from latent values to parameters, whether there is
# `guessing`, and functions to `simulate` a table of parameters and to `fit` the result. That table
# has a row for each sitting, which is one person in one condition.

calibration_prior <- function(centre, size = 1) {
  c(centre = centre, size * c(centre_sd = 0.7, effect_sd = 0.8, sd = 0.6))
}

# A design's `simulate`, from one of the simulate_*() functions.
calibration_simulator <- function(simulate, learner, trials) {
  function(parameters) rlang::exec(simulate, learner, trials, nrow(parameters), !!!parameters)
}

choice_calibration <- function(trials) {
  windows <- 1:8
  nearest_window <- function(latents) {
    vapply(latents, function(latent) which.min(abs(log(windows) - latent)), integer(1))
  }
  list(
    priors = list(
      window = calibration_prior(1), gamma = calibration_prior(0), lapse = calibration_prior(-2.5)
    ),
    links = list(window = nearest_window, gamma = exp, lapse = plogis),
    guessing = TRUE,
    simulate = calibration_simulator(simulate_choices, maxent_learner(), trials),
    fit = function(responses) fit_choices(maxent_learner(windows), trials, responses)
  )
}

search_calibration <- function(trials, candidates) {
  learner <- gp_learner(rbf_kernel(2), 0.3, 0, free = "lengthscale")
  held <- list(pull = 0, stay = 0, neighbour = 0, momentum = 0, ends = 0, lapse = 0)
  held$repetition <- 0
  list(
    priors = list(
      lengthscale = calibration_prior(0.7, 0.4), gamma = calibration_prior(1, 0.5),
      bonus = calibration_prior(0.3, 0.5), revisit = calibration_prior(-1, 0.7)
    ),
    links = list(lengthscale = exp, gamma = exp, bonus = identity, revisit = sinh),
    guessing = FALSE,
    simulate = calibration_simulator(simulate_searches, learner, trials),
    fit = function(responses) fit_searches(learner, responses, candidates, ranges = held)
  )
}

prediction_calibration <- function(trials) {
  learner <- gp_learner(rbf_kernel(15, 50^2), 5, 100, free = c("lengthscale", "noise_sd"))
  held <- list(
    share = 0, error_growth = 0, lapse = 0, slip = 0, anchor = 0, correction = 0, recency = 0,
    dismissal = 0
  )
  list(
    priors = list(
      lengthscale = calibration_prior(2.7, 0.4), noise_sd = calibration_prior(2.5, 0.4),
      error_sd = calibration_prior(2, 0.5), carry = calibration_prior(-0.5),
      item_sd = calibration_prior(2, 0.5)
    ),
    links = list(lengthscale = exp, noise_sd = exp, error_sd = exp, carry = plogis, item_sd = exp),
    guessing = FALSE,
    simulate = calibration_simulator(simulate_predictions, learner, trials),
    fit = function(responses) fit_predictions(learner, responses, ranges = held)
  )
}

# Draws a population. `sittings` has each one's `person` and `group`. Returns the `truth` by the
# names of the draws, and a table of each sitting's `parameters`.
draw_from_priors <- function(design, sittings, within) {
  names <- names(design$priors)
  people <- max(sittings$person)
  correlations <- lkj_correlations(length(names), 5)
  offsets <- matrix(rnorm(people * length(names)), people) %*% chol(correlations)
  pairs <- combn(names, 2, paste, collapse = "_")
  truth <- setNames(correlations[lower.tri(correlations)], paste0("cor_", pairs))

  parameters <- list()
  for (name in names) {
    prior <- as.list(design$priors[[name]])
    effect <- rnorm(1, 0, prior$effect_sd)
    intercept <- rnorm(1, prior$centre, prior$centre_sd) - effect / 2
    sds <- abs(rnorm(2, 0, prior$sd)) * c(1, within)
    own_offsets <- sds[1] * offsets[sittings$person, match(name, names)]
    means <- intercept + effect * (sittings$group == "b") + own_offsets
    parameters[[name]] <- design$links[[name]](rnorm(nrow(sittings), means, sds[2]))
    variables <- sprintf(c("b_%s_Intercept", "b_%s_groupb", "sd_%s", "sd_within_%s"), name)
    truth[variables] <- c(intercept, effect, sds)
  }

  if (design$guessing) {
    share <- rbeta(1, 1, 9)
    effect <- if (within) 0 else rnorm(1, 0, 2)
    side <- (sittings$group[seq_len(people)] == "b") - 0.5
    guesses <- runif(people) < plogis(qlogis(share) + side * effect)
    parameters$gamma <- parameters$gamma * !guesses[sittings$person]
    truth <- c(truth, guessing_share = share, b_guessing_groupb = effect)
  }
  # What is exactly 0 is not in this design.
  list(truth = truth[truth != 0], parameters = as.data.frame(parameters))
}

# The rank of each true quantity in one experiment, from 0 to 49. Two groups meet the trials once
# or, `within` people, everyone meets them in both conditions.
prior_ranks <- function(design, people, within = FALSE) {
  sittings <- data.frame(person = rep_len(seq_len(people), people * (1 + within)))
  sittings$group <- rep(c("a", "b"), each = nrow(sittings) / 2)
  population <- draw_from_priors(design, sittings, within)

  responses <- design$simulate(population$parameters)
  sitting <- as.integer(factor(responses$participant))
  responses$participant <- paste0("simulated_", sittings$person[sitting])
  responses$group <- sittings$group[sitting]

  pooled <- pool_participants(
    design$fit(responses), reformulate("group", names(design$priors)[1]),
    priors = design$priors, guessing = design$guessing,
    chains = 2, effective_size = 100, seed = NULL
  )
  draws <- posterior::as_draws_matrix(pooled)
  thinned <- draws[round(seq(1, nrow(draws), length.out = 49)), names(population$truth)]
  rowSums(t(thinned) < population$truth)
}

# By rejection: uniform correlations, weighted by their determinant to the power `shape` - 1.
lkj_correlations <- function(size, shape) {
  repeat {
    half <- lower.tri(diag(size)) * runif(size^2, -1, 1)
    correlations <- diag(size) + half + t(half)
    if (min(eigen(correlations)$values) > 0 && runif(1) < det(correlations)^(shape - 1)) {
      return(correlations)
    }
  }
}

# The p-value of a test that ranks from 0 to 49 are uniform, in ten bins.
uniformity <- function(ranks) chisq.test(tabulate(ranks %/% 5 + 1, 10))$p.value
