# Hierarchical fits beside the same model in Stan, which needs rstan.
source("bench/common.R")
source("tests/testthat/helper-people.R")
set.seed(1)

trials <- roughness_trials(seed = 1)
experiment <- function(n) {
  window <- pmin(ceiling(rep(c(3, 12), each = n / 2) * rlnorm(n, 0, 0.5)), 49)
  in_groups(simulate_choices(maxent_learner(), trials, n, rlnorm(n, 0, 0.5), window = window, lapse = 0.05))
}
responses <- experiment(50)
cpu <- function(code) sum(system.time(code)[1:2])
pool <- function(responses) {
  pool_participants(fit_choices(maxent_learner(), trials, responses), window ~ group, gamma ~ group)
}
ours <- cpu(pooled <- pool(responses))

scores <- lapply(1:49, function(window) score_options(maxent_learner(window), trials))
offered <- scores[[1]]
# Stan's arrays need each person's trials in the order of ranked().
responses <- responses[order(responses$participant, match(responses$trial, sort(unique(offered$trial)))), ]
deficits <- sapply(scores, function(own) ave(own$score, own$trial, FUN = max) - own$score)
ranked <- function(rank) t(apply(deficits, 2, function(own) tapply(own, offered$trial, function(d) sort(d)[rank])))
chosen <- match(paste(responses$trial, responses$choice), paste(offered$trial, offered$option))
by_person <- aperm(array(deficits[chosen, ], c(45, 50, 49)), c(2, 3, 1))
latents <- pooled$hierarchy$latents[c("gamma", "lapse", "window")]
data <- list(
  people = 50, windows = 49, trials = 45, second = ranked(2), third = ranked(3),
  chosen = by_person, side = rep(c(-0.5, 0.5), each = 25),
  cuts = (log(1:48) + log(2:49)) / 2, prior = t(sapply(latents, `[[`, "prior")),
  correlation_shape = pooled$hierarchy$correlation_shape
)
boost <- system.file("include", package = "BH")
model <- rstan::stan_model("bench/peer_population.stan", boost_lib = if (nzchar(boost)) boost else "/usr/include")
stan <- rstan::sampling(model, data, chains = 1, warmup = 150, iter = 450, init = 0, seed = 1, refresh = 0)

pairs <- c(
  b_window_groupb = "effect[3]", b_gamma_groupb = "effect[1]", b_lapse_groupb = "effect[2]",
  sd_window = "spread[3]", sd_gamma = "spread[1]", sd_lapse = "spread[2]",
  cor_window_gamma = "gamma_window_correlation", guessing_share = "share", b_guessing_groupb = "share_effect"
)
summarise <- function(draws, names) {
  kept <- posterior::subset_draws(posterior::as_draws_array(draws), unname(names))
  lapply(posterior::summarise_draws(kept, "mean", "mcse_mean", "sd", "mcse_sd", "ess_bulk")[-1], as.double)
}
own <- summarise(pooled, names(pairs))
peer <- summarise(as.array(stan), pairs)
table_head("Posterior mean (SD)", "Quantity", "funclearn", "Stan", "Difference in Monte Carlo SEs: mean, SD")
for (i in seq_along(pairs)) {
  apart <- function(name) {
    error <- paste0("mcse_", name)
    (own[[name]][i] - peer[[name]][i]) / sqrt(own[[error]][i]^2 + peer[[error]][i]^2)
  }
  table_row(
    names(pairs)[i], sprintf("%.3f (%.3f)", c(own$mean[i], peer$mean[i]), c(own$sd[i], peer$sd[i])),
    sprintf("%.1f, %.1f", apart("mean"), apart("sd"))
  )
}

# Stan's sampling is scaled to just 400 effective draws of the effects. Ours runs until everything has that many.
spent <- rstan::get_elapsed_time(stan)
race_head("Hierarchical fits")
race_row(
  "50 people, 49 windows, lapses, 400 effective draws", ours,
  "Stan", spent[1] + spent[2] * 400 / min(peer$ess_bulk[1:2])
)

table_head("Growth", "People", "Time", "Iterations a chain", "A person and 1,000 iterations")
for (n in c(50, 500)) {
  responses <- experiment(n)
  time <- cpu(pooled <- pool(responses))
  iterations <- pooled$convergence$iterations
  table_row(n, duration(time), iterations, duration(time / n / iterations * 1000))
}
