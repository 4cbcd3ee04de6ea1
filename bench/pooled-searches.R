# Hierarchical fits of searches beside the same model in Stan.
source("bench/real-data/data.R")
source("bench/stan.R")
source("tests/testthat/helper-people.R")
source("tests/testthat/helper-habits.R")
set.seed(1)

# The six habits of each tile, at the pick that follows the tiles `before`.
habit_table <- function(before, tiles) {
  last <- before[length(before)]
  move <- tiles - last
  last_move <- if (length(before) > 1) last - before[length(before) - 1] else 0
  is_neighbour <- abs(move) == 1
  goes_on <- is_neighbour & move * last_move > 0
  cbind(-abs(move), tiles %in% before, move == 0, is_neighbour, goes_on, tiles %in% range(tiles))
}

# The design and the priors are those of the `pooled` fit.
stan_data <- function(searches, tiles, pooled, level, variance, noise_sd) {
  searches <- searches[order(searches$participant, searches$trial, searches$step), ]
  first <- which(searches$step == 0)
  habits <- array(0, c(nrow(searches), length(tiles), 6))
  for (row in which(searches$step > 0)) habits[row, , ] <- habit_table(searches$x[row - searches$step[row]:1], tiles)
  latents <- pooled$hierarchy$latents
  # Stan gives every parameter all the terms.
  by_latent <- function(name) {
    t(sapply(latents, function(latent) latent[[name]][pmin(seq_along(latents$gamma[[name]]), length(latent[[name]]))]))
  }
  list(
    people = nrow(pooled$estimates), tiles = length(tiles), rounds = length(first), steps = nrow(searches),
    terms = ncol(latents$gamma$design), owner = match(searches$participant[first], pooled$estimates$participant),
    first = first, picks = diff(c(first, nrow(searches) + 1)) - 1, tile = match(searches$x, tiles),
    height = searches$y - level, habits = habits, prior_variance = variance, noise_sd = noise_sd,
    lengthscales = latents$lengthscale$scale$limits, design = latents$gamma$design,
    prior_means = by_latent("prior_means"), prior_sds = by_latent("prior_sds"), sd_scales = c(by_latent("sd_scale")),
    correlation_shape = pooled$hierarchy$correlation_shape
  )
}

# Stan's draws under our names, with effects on the formula's terms.
named_as_ours <- function(stan, pooled) {
  draws <- as.matrix(stan)
  latents <- pooled$hierarchy$latents
  columns <- lapply(seq_along(latents), function(k) {
    name <- names(latents)[k]
    effects <- draws[, startsWith(colnames(draws), sprintf("coefficients[%d,", k))] %*% t(latents[[k]]$to_terms)
    later <- seq_along(latents)[-seq_len(k)]
    own <- cbind(effects, draws[, c(sprintf("spread[%d]", k), sprintf("correlations[%d,%d]", later, k)), drop = FALSE])
    colnames(own) <- c(
      paste0("b_", name, "_", gsub("[()]", "", colnames(effects))), paste0("sd_", name),
      sprintf("cor_%s_%s", name, names(latents)[later])
    )
    own
  })
  posterior::as_draws_array(do.call(cbind, columns))
}

model <- stan_peer("peer_searches.stan")

searcher <- gp_learner(rbf_kernel(2), 0.3, 0, free = "lengthscale")
trials <- random_search_trials(6, 1:15, picks = 8, noise_sd = 0.3)
picks <- in_groups(habitual_searchers(searcher, trials, 10, rep(c(1.5, 2.5), each = 5) * rlnorm(10, 0, 0.2), 0.3))
pooled <- pool_participants(
  fit_searches(searcher, picks, 1:15), lengthscale ~ group,
  guessing = FALSE, effective_size = 1000
)
stan <- rstan::sampling(
  model, stan_data(picks, 1:15, pooled, 0, 1, 0.3),
  chains = 1, warmup = 300, iter = 1500, init = 0, seed = 1, refresh = 0, control = list(adapt_delta = 0.9)
)
theirs <- named_as_ours(stan, pooled)
agreement <- posterior_agreement(posterior::as_draws_array(pooled)[, , dimnames(theirs)[[3]]], theirs)
agreement_table(agreement[grepl("lengthscale_groupb|^sd_|cor_lengthscale_gamma", agreement$quantity), ])
apart <- as.matrix(agreement[c("mean_apart", "sd_apart")])
report("RMS difference of all ", nrow(apart), " means, and SDs: ", toString(round(sqrt(colMeans(apart^2)), 2)))
report("Largest: ", toString(round(apply(abs(apart), 2, max), 1)))
leapfrogs <- mean(rstan::get_num_leapfrog_per_iteration(stan))
report("Stan's leapfrog steps an iteration: ", round(leapfrogs), "; divergences: ", rstan::get_num_divergent(stan))
report("Stan's least effective size, of 1,200 draws: ", round(min(agreement$their_size)))

searches <- real_searches()
gp <- gp_learner(rbf_kernel(variance = 20^2), noise_sd = 2, mean = 35, free = "lengthscale")
ours <- cpu(pooled <- pool_participants(fit_searches(gp, searches, 0:29), lengthscale ~ environment, bonus ~ goal))
print(pooled)

# Stan would need days here. So its time is a floor: that of one gradient, times as many as the small study above
# needed for 400 effective draws of everything. The real searchers' thin ridges would need more.
real <- rstan::sampling(model, stan_data(searches, 0:29, pooled, 35, 20^2, 2), chains = 0)
gradient <- seconds(rstan::grad_log_prob(real, numeric(rstan::get_num_upars(real))))
race_head("The 81 real searchers")
race_row(
  "400 effective draws of everything", ours,
  "Stan, at the least", gradient * leapfrogs * (300 + 1200 * 400 / min(agreement$their_size))
)
report("One gradient in Stan: ", duration(gradient))
