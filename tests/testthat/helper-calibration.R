# Simulation-based calibration: an experiment is drawn from the priors, and the truth is ranked among the draws of its
# hierarchical fit. A design has its `priors`, the `links` from latent values to parameters, whether there is
# `guessing`, and functions to `simulate` a table of parameters and to `fit` the result.

calibration_prior <- function(centre, size = 1) c(centre = centre, size * c(centre_sd = 0.7, effect_sd = 0.8, sd = 0.6))

choice_calibration <- function(trials) {
  windows <- 1:8
  nearest_window <- function(latents) vapply(latents, function(latent) which.min(abs(log(windows) - latent)), 1L)
  list(
    priors = list(window = calibration_prior(1), gamma = calibration_prior(0), lapse = calibration_prior(-2.5)),
    links = list(window = nearest_window, gamma = exp, lapse = plogis),
    guessing = TRUE,
    simulate = function(cells) rlang::exec(simulate_choices, maxent_learner(), trials, nrow(cells), !!!cells),
    fit = function(responses) fit_choices(maxent_learner(windows), trials, responses)
  )
}

search_calibration <- function(trials, candidates) {
  learner <- gp_learner(rbf_kernel(2), 0.3, 0, free = "lengthscale")
  held <- list(pull = 0, stay = 0, neighbour = 0, momentum = 0, ends = 0, lapse = 0)
  list(
    priors = list(
      lengthscale = calibration_prior(0.7, 0.4), gamma = calibration_prior(1, 0.5),
      bonus = calibration_prior(0.3, 0.5), revisit = calibration_prior(-1, 0.7)
    ),
    links = list(lengthscale = exp, gamma = exp, bonus = identity, revisit = sinh),
    guessing = FALSE,
    simulate = function(cells) rlang::exec(simulate_searches, learner, trials, nrow(cells), !!!cells),
    fit = function(responses) fit_searches(learner, responses, candidates, ranges = held)
  )
}

prediction_calibration <- function(trials) {
  learner <- gp_learner(rbf_kernel(15, 50^2), 5, 100, free = c("lengthscale", "noise_sd"))
  held <- list(share = 0, error_growth = 0, lapse = 0, slip = 0, anchor = 0, correction = 0, recency = 0)
  list(
    priors = list(
      lengthscale = calibration_prior(2.7, 0.4), noise_sd = calibration_prior(2.5, 0.4),
      error_sd = calibration_prior(2, 0.5), carry = calibration_prior(-0.5),
      item_sd = calibration_prior(2, 0.5)
    ),
    links = list(lengthscale = exp, noise_sd = exp, error_sd = exp, carry = plogis, item_sd = exp),
    guessing = FALSE,
    simulate = function(cells) rlang::exec(simulate_predictions, learner, trials, nrow(cells), !!!cells),
    fit = function(responses) fit_predictions(learner, responses, ranges = held)
  )
}

# The `truth` by the names of the draws, and a table of each cell's `parameters`.
draw_from_priors <- function(design, cells, within) {
  names <- names(design$priors)
  people <- max(cells$person)
  correlations <- lkj_correlations(length(names), 5)
  offsets <- matrix(rnorm(people * length(names)), people) %*% chol(correlations)
  truth <- setNames(correlations[lower.tri(correlations)], paste0("cor_", combn(names, 2, paste, collapse = "_")))
  parameters <- list()
  for (name in names) {
    prior <- as.list(design$priors[[name]])
    effect <- rnorm(1, 0, prior$effect_sd)
    first <- rnorm(1, prior$centre, prior$centre_sd) - effect / 2
    sds <- abs(rnorm(2, 0, prior$sd)) * c(1, within)
    means <- first + effect * (cells$group == "b") + sds[1] * offsets[cells$person, match(name, names)]
    parameters[[name]] <- design$links[[name]](rnorm(nrow(cells), means, sds[2]))
    truth[sprintf(c("b_%s_Intercept", "b_%s_groupb", "sd_%s", "sd_within_%s"), name)] <- c(first, effect, sds)
  }
  if (design$guessing) {
    truth[c("guessing_share", "b_guessing_groupb")] <- c(rbeta(1, 1, 9), if (within) 0 else rnorm(1, 0, 2))
    side <- (cells$group[seq_len(people)] == "b") - 0.5
    guesses <- runif(people) < plogis(qlogis(truth[["guessing_share"]]) + side * truth[["b_guessing_groupb"]])
    parameters$gamma <- parameters$gamma * !guesses[cells$person]
  }
  list(truth = truth[truth != 0], parameters = as.data.frame(parameters))
}

# Ranks from 0 to 49. Two groups meet the trials once or, `within` people, everyone meets them in both conditions.
prior_ranks <- function(design, people, within = FALSE) {
  cells <- data.frame(person = rep_len(seq_len(people), people * (1 + within)))
  cells$group <- rep(c("a", "b"), each = nrow(cells) / 2)
  population <- draw_from_priors(design, cells, within)
  responses <- design$simulate(population$parameters)
  cell <- as.integer(factor(responses$participant))
  responses[c("participant", "group")] <- list(paste0("simulated_", cells$person[cell]), cells$group[cell])
  pooled <- pool_participants(
    design$fit(responses), reformulate("group", names(design$priors)[1]),
    priors = design$priors, guessing = design$guessing, chains = 2, effective_size = 100, seed = NULL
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

# Ranks from 0 to 49, in ten bins.
uniformity <- function(ranks) chisq.test(tabulate(ranks %/% 5 + 1, 10))$p.value
