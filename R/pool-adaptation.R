# Between rounds, the chains' effort moves to the parameters and the people that hold them up.

# The `experience`, after the round of that `number`. `latest` has each chain's draws from that
# round, of which one was kept in every `thinning` iterations. If it `remaps`, people who linger
# get a new atlas.
adapt_proposals <- function(sampler, number, experience, latest, thinning, remaps) {
  hierarchy <- sampler$hierarchy
  draws <- do.call(rbind, latest)
  delays <- thinning * latent_delays(hierarchy, draws, chains = length(latest))
  loose <- looseness(hierarchy, experience$draws)
  experience$efforts <- shifted_efforts(experience$efforts, delays, loose)

  # It costs little to give the few who linger many more moves.
  excess <- excess_lingering(hierarchy, draws)
  repeats <- pmin(round(experience$usual_repeats * pmax(excess, 1)^1.3), 40)
  experience$repeats <- as.integer(pmax(repeats, round(0.8 * experience$repeats)))

  lingerers <- which(excess[hierarchy$participant] > 2)
  if (remaps && length(lingerers) > 0) {
    remapped <- core_remap(sampler$cells, experience, lingerers, sampler$seeds[1, number])
    experience$atlases <- remapped$atlases
  }
  experience
}

# For each latent, how many draws it takes its slowest effect or SD to forget where it was. Its
# correlations count for half, since they are another latent's too.
latent_delays <- function(hierarchy, draws, chains) {
  quantities <- population_draws(hierarchy, draws)
  effective_size <- function(values) {
    suppressWarnings(posterior::ess_basic(matrix(values, ncol = chains)))
  }
  is_correlation <- quantities$effects == "correlations"
  delays <- nrow(draws) / vapply(quantities$draws, effective_size, 1)
  delays[is_correlation] <- delays[is_correlation] / 2
  vapply(names(hierarchy$latents), function(name) {
    is_own <- quantities$parameter == name | (is_correlation & quantities$term == name)
    max(delays[is_own], 1, na.rm = TRUE)
  }, 1)
}

# For each latent, how much of the variance between people is left open by their own data: from 0,
# where the data pin everyone down, to 1.
looseness <- function(hierarchy, draws) {
  vapply(names(hierarchy$latents), function(name) {
    part <- function(part) part_draws(hierarchy, draws, part, name)
    predictors <- part("coefficients") %*% t(hierarchy$latents[[name]]$design)
    sds <- c(sqrt(part("between")^2 + part("within")^2))
    standings <- (part("latent") - predictors) / sds
    mean(scale(standings, scale = FALSE)^2)
  }, 1)
}

# The latents with the longest `delays` get more updates of their own, and the others fewer. Such
# updates do little for a latent that is not `loose`, whose delay has some other cause.
shifted_efforts <- function(efforts, delays, loose) {
  wanted_delay <- 10
  most_in_all <- 2 + 0.4 * length(efforts)
  efforts <- efforts * (delays / wanted_delay)^0.7
  efforts <- pmin(efforts, 2.5 * loose^2)
  efforts <- efforts * min(1, most_in_all / sum(efforts))
  unname(pmax(efforts, 0.03))
}

# A few people linger where their proposals are poor, and hold up the whole population. That shows
# as variance between stretches of the `draws`. Each participant's is in multiples of the median's.
excess_lingering <- function(hierarchy, draws) {
  stretch <- ceiling(seq_len(nrow(draws)) * 40 / nrow(draws))
  by_latent <- lapply(names(hierarchy$latents), function(name) {
    values <- scale(part_draws(hierarchy, draws, "latent", name))
    lingering <- colMeans((rowsum(values, stretch) / tabulate(stretch))^2)
    lingering / stats::median(lingering, na.rm = TRUE)
  })
  by_cell <- do.call(pmax, c(by_latent, 1, na.rm = TRUE))
  excess <- c(tapply(by_cell, hierarchy$participant, max))
  unname(excess / stats::median(excess))
}
