# Hierarchical fits beside the same model in Stan, which needs rstan.
source("bench/common.R")
source("bench/stan.R")
source("tests/testthat/helper-people.R")
set.seed(1)

trials <- roughness_trials(seed = 1)
experiment <- function(n) {
  window <- pmin(ceiling(rep(c(3, 12), each = n / 2) * rlnorm(n, 0, 0.5)), 49)
  in_groups(
    simulate_choices(maxent_learner(), trials, n, rlnorm(n, 0, 0.5), window = window, lapse = 0.05)
  )
}
responses <- experiment(50)
pool <- function(responses) {
  pool_participants(fit_choices(maxent_learner(), trials, responses), window ~ group, gamma ~ group)
}
ours <- cpu(pooled <- pool(responses))

scores <- lapply(1:49, function(window) score_options(maxent_learner(window), trials))
offered <- scores[[1]]
# Stan's arrays need each person's trials in the order of ranked().
trial_rank <- match(responses$trial, sort(unique(offered$trial)))
responses <- responses[order(responses$participant, trial_rank), ]
deficits <- sapply(scores, function(own) ave(own$score, own$trial, FUN = max) - own$score)
ranked <- function(rank) {
  t(apply(deficits, 2, function(own) tapply(own, offered$trial, function(d) sort(d)[rank])))
}
chosen <- match(paste(responses$trial, responses$choice), paste(offered$trial, offered$option))
by_person <- aperm(array(deficits[chosen, ], c(45, 50, 49)), c(2, 3, 1))
latents <- pooled$hierarchy$latents[c("gamma", "lapse", "window")]
data <- list(
  people = 50, windows = 49, trials = 45, second = ranked(2), third = ranked(3),
  chosen = by_person, side = rep(c(-0.5, 0.5), each = 25),
  cuts = (log(1:48) + log(2:49)) / 2, prior = t(sapply(latents, `[[`, "prior")),
  correlation_shape = pooled$hierarchy$correlation_shape
)
model <- stan_peer("peer_population.stan")
stan <- rstan::sampling(
  model, data, chains = 1, warmup = 150, iter = 450, init = 0, seed = 1, refresh = 0
)

pairs <- c(
  b_window_groupb = "effect[3]", b_gamma_groupb = "effect[1]", b_lapse_groupb = "effect[2]",
  sd_window = "spread[3]", sd_gamma = "spread[1]", sd_lapse = "spread[2]",
  cor_window_gamma = "gamma_window_correlation",
  guessing_share = "share",
  b_guessing_groupb = "share_effect"
)
agreement <- posterior_agreement(
  posterior::as_draws_array(pooled)[, , names(pairs)],
  posterior::as_draws_array(as.array(stan))[, , unname(pairs)]
)
agreement_table(agreement)

# Stan's sampling is scaled to 400 effective draws of those quantities. Ours runs until its R-hats
# are low too.
spent <- rstan::get_elapsed_time(stan)
race_head("Hierarchical fits")
race_row(
  "50 people, 49 windows, lapses, 400 effective draws", ours,
  "Stan", spent[1] + spent[2] * 400 / min(agreement$their_size)
)
