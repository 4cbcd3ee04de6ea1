# Between rounds, the chains' effort moves to the parameters and the people that hold them up.
# The `experience` is what the chains make their proposals from; see src/core/populations/sampler.h.

# Returns the `experience`, as it is after the round of that `number`, whose result is `latest`. If
# it `remaps`, people who linger get a new atlas, which is the core's approximation of their
# likelihood.
adapt_proposals <- function(sampler, number, experience, latest, remaps) {
  hierarchy <- sampler$hierarchy
  draws <- do.call(rbind, latest$chains)
  delays <- latest$thinning * latent_delays(hierarchy, draws, chains = length(latest$chains))
  loose <- looseness(hierarchy, experience$draws)

  experience$travels <- add_travels(experience$travels, latest$travels)
  experience$spent <- (experience$spent %||% 0) + latest$iterations * experience$efforts
  experience$latent_efforts <- shifted_efforts(
    experience$latent_efforts %||% rowMeans(experience$efforts), delays, loose
  )
  factors <- way_factors(experience$travels, experience$spent)
  experience$efforts <- with_enough_pairing(
    factors * experience$latent_efforts, length(hierarchy$participants)
  )

  # It costs little to give the few who linger many more moves. Those are taken away slowly.
  excess <- excess_lingering(hierarchy, draws)
  wanted <- round(experience$usual_repeats * pmax(excess, 1)^1.3)
  fewest <- round(0.8 * experience$repeats)
  experience$repeats <- as.integer(pmax(pmin(wanted, 40), fewest))

  lingerers <- which(excess[hierarchy$participant] > 2)
  if (remaps && length(lingerers) > 0) {
    remapped <- core_remap(sampler$sittings, experience, lingerers, sampler$seeds[1, number])
    experience$atlases <- remapped$atlases
  }
  experience
}

# For each latent, how many draws it takes its slowest effect or SD to forget where it was. Its
# correlations count for half, since they are another latent's too.
latent_delays <- function(hierarchy, draws, chains) {
  quantities <- population_draws(hierarchy, draws)
  delays <- nrow(draws) / diagnose_draws(quantities, posterior::ess_basic, chains)
  is_correlation <- quantities$effects == "correlations"
  delays[is_correlation] <- delays[is_correlation] / 2

  longest_delay <- function(name) {
    is_own <- quantities$parameter == name | (is_correlation & quantities$term == name)
    max(delays[is_own], 1, na.rm = TRUE)
  }
  vapply(names(hierarchy$latents), longest_delay, numeric(1))
}

# For each latent, how much of the variance between people is left open by their own data. It runs
# from 0, where the data pin everyone down, to 1.
looseness <- function(hierarchy, draws) {
  open_share <- function(name) {
    draws_of <- function(part) part_draws(hierarchy, draws, part, name)
    predictors <- draws_of("coefficients") %*% t(hierarchy$latents[[name]]$design)
    sds <- c(sqrt(draws_of("between")^2 + draws_of("within")^2))
    standings <- (draws_of("latent") - predictors) / sds
    mean(scale(standings, scale = FALSE)^2)
  }
  vapply(names(hierarchy$latents), open_share, numeric(1))
}

# The latents with the longest `delays` get more updates of their own, and the others fewer. Such
# updates do little for a latent that is not `loose`, whose delay has some other cause.
shifted_efforts <- function(efforts, delays, loose) {
  wanted_delay <- 10
  most_in_all <- 2 + 0.4 * length(efforts)
  least_each <- 0.03
  efforts <- efforts * (delays / wanted_delay)^0.7
  efforts <- pmin(efforts, 2.5 * loose^2)
  efforts <- efforts * min(1, most_in_all / sum(efforts))
  unname(pmax(efforts, least_each))
}

# A few people often leave the population two accounts, such as a large error or frequent slips.
# Only paired fans cross between them, and earn no effort until they have. They cost little with so
# few `people`, so under a dozen they get some in any case.
with_enough_pairing <- function(efforts, people) {
  paired <- 3 # see src/core/populations/ways.h
  least <- min(12 / people - 1, 3)
  efforts[, paired] <- pmax(efforts[, paired], least)
  efforts
}

add_travels <- function(so_far, more) {
  if (is.null(so_far)) more else Map(`+`, so_far, more)
}

# The factor by which each way of moving a latent multiplies its effort; see
# src/core/populations/ways.h. `travels` has a matrix for each part of the latents' spreads, and
# `spent` has the effort that went into them. All have a row for each latent and a column for each
# way. The last way mostly moves several latents at once, so it has no part in the contest.
way_factors <- function(travels, spent) {
  rivals <- seq_len(ncol(spent) - 1)
  shares_of <- function(values) values / pmax(rowSums(values), .Machine$double.xmin)
  by_part <- lapply(travels, function(travel) shares_of((travel / spent)[, rivals, drop = FALSE]))
  merits <- shares_of(Reduce(`+`, by_part)^2)
  # A way that seldom goes far may still be the only one out of some places.
  least_share <- 0.06
  shares <- least_share + (1 - least_share * length(rivals)) * merits
  moves_in_all <- 3
  cbind(moves_in_all * shares, 1)
}

# A few people linger where their proposals are poor, and hold up the whole population. That shows
# as variance between stretches of the `draws`. Returns how much each participant lingers, as a
# multiple of how much the median participant does.
excess_lingering <- function(hierarchy, draws) {
  stretch_count <- 40
  stretch <- ceiling(seq_len(nrow(draws)) * stretch_count / nrow(draws))
  by_latent <- lapply(names(hierarchy$latents), function(name) {
    values <- scale(part_draws(hierarchy, draws, "latent", name))
    stretch_means <- rowsum(values, stretch) / tabulate(stretch)
    lingering <- colMeans(stretch_means^2)
    lingering / stats::median(lingering, na.rm = TRUE)
  })
  by_sitting <- do.call(pmax, c(by_latent, 1, na.rm = TRUE))
  by_participant <- c(tapply(by_sitting, hierarchy$participant, max))
  unname(by_participant / stats::median(by_participant))
}
