# Runs the chains of a hierarchical fit, in rounds, until they have converged.
#
# The chains' `experience` is what earlier rounds have taught about how to propose moves; see
# pool-adaptation.R. A round's `schedule` says how many iterations it discards as `warm_up`, how
# many `draws` it keeps, their `thinning`, and whether it `is_first` and starts scattered.

most_rounds <- 100

# Successive draws are alike, so chains keep this many for each effective one that is wanted.
draws_per_effective_draw <- 5

# Returns the `draws`, one chain after another, and their `convergence`.
sample_hierarchy <- function(model, hierarchy, pooling) {
  kept <- max(ceiling(draws_per_effective_draw * pooling$effective_size / pooling$chains), 50)
  kept <- min(kept, pooling$max_iterations)
  most_numbers <- 2 * kept * pooling$chains * length(hierarchy$peaks)
  check_size(most_numbers, 2e8, "draws of people's parameters")

  seeds <- job_seeds(1 + most_rounds * pooling$chains, pooling$seed)
  with_sittings(model, hierarchy, function(sittings) {
    # All that stays the same from round to round. Each chain keeps at least `kept` draws, and
    # `seeds` has a row for each chain and a column for each round.
    sampler <- list(
      model = model, hierarchy = hierarchy, pooling = pooling, sittings = sittings, kept = kept,
      pilot_seed = seeds[1], seeds = matrix(seeds[-1], pooling$chains)
    )
    run_until_converged(sampler, run_warm_up(sampler))
  })
}

# Calls the function `use` with the core's handle to the sittings' likelihoods. The handle keeps the
# costly states that chains and people share.
with_sittings <- function(model, hierarchy, use) {
  hierarchy$latents <- lapply(hierarchy$latents, function(latent) {
    latent$adds_up <- isTRUE(latent$scale[["adds_up"]])
    # The number of the latent that multiplies it, or 0.
    multiplier <- latent$scale[["times"]] %||% NA
    latent$multiplier <- match(multiplier, names(hierarchy$latents), nomatch = 0)
    latent
  })
  with_problem(model, function(problem) {
    sittings <- core_sittings(problem, hierarchy)
    on.exit(core_release(sittings))
    use(sittings)
  })
}

# Runs the pilot, and then a short first round from scattered starts. Returns the `experience` of
# both, the `starts` for the next round, and when the user was told that the end is `due`.
run_warm_up <- function(sampler) {
  hierarchy <- sampler$hierarchy
  pooling <- sampler$pooling
  # Chains usually need five times their least length.
  expected_iterations <- 5 * sampler$kept

  started <- job_state$clock()
  pilot <- run_pilot(sampler$sittings, hierarchy, sampler$pilot_seed)
  # The pilot costs about as much as 900 iterations of one chain.
  pace <- (job_state$clock() - started) / 900 * pooling$chains / worker_count()
  due <- announce_long_pooling(pace * expected_iterations)

  scatter <- function(chain) scattered_start(hierarchy, last_draw(pilot$draws))
  starts <- with_seed(pooling$seed, lapply(seq_len(pooling$chains), scatter))
  schedule <- list(is_first = TRUE, warm_up = 60, draws = 80, thinning = 1)
  latest <- run_round(sampler, 1, starts, schedule, pilot)
  due <- announce_long_pooling(latest$pace * expected_iterations, due)

  pilot$usual_repeats <- pilot$repeats
  pilot$draws <- do.call(rbind, latest$chains)
  list(
    experience = adapt_proposals(sampler, 1, pilot, latest, remaps = TRUE),
    starts = lapply(latest$chains, last_draw),
    due = due
  )
}

# Passes on a forecast of the `seconds` that remain if it is of minutes, unless an earlier one is
# not yet `due`. Returns when the end is now due, by the clock. A fit within a larger job leaves
# forecasts to the job.
announce_long_pooling <- function(seconds, due = -Inf) {
  now <- job_state$clock()
  if (within_job() || seconds < 90 || now < due) {
    return(due)
  }
  minutes <- round(seconds / 60)
  announce(
    paste("Pooling will take about", minutes, "more minutes, or longer if the chains mix slowly.")
  )
  now + seconds
}

# The pilot is a short chain from people's own fits, which learns how to propose for each of them.
# Returns its experience.
run_pilot <- function(sittings, hierarchy, seed) {
  centres <- apply(hierarchy$peaks, 2, stats::median)
  # Those whom guessing fits better by 5 log units start as guessers.
  guesses <- if (has_guessers(hierarchy)) hierarchy$guess_leads > 5 else FALSE
  start <- new_draw(hierarchy, centres, starting_sds(hierarchy, centres), guesses)
  core_run_pilot(sittings, start, seed)
}

# The population starts wide enough to have everyone's own fit within two SDs. A narrower one would
# push the few who often lapse to a low gamma, and then stay narrow for want of them. Chains can
# agree on that account for thousands of iterations, however poor it is.
starting_sds <- function(hierarchy, centres) {
  usual <- vapply(hierarchy$latents, `[[`, numeric(1), "spread")
  farthest <- apply(abs(sweep(hierarchy$peaks, 2, centres)), 2, max)
  pmax(2 * usual, farthest / 2)
}

# Chains must start apart, or their agreement would show nothing. So each starts from the pilot's
# last `draw`, with its people shifted and stretched by random amounts.
scattered_start <- function(hierarchy, draw) {
  for (name in names(hierarchy$latents)) {
    columns <- draw_columns(hierarchy, "latent", name)
    centre <- mean(draw[columns])
    shift <- stats::rnorm(1, sd = hierarchy$latents[[name]]$spread / 2)
    stretch <- exp(stats::rnorm(1, sd = 0.5))
    draw[columns] <- centre + shift + (draw[columns] - centre) * stretch
  }
  draw
}

last_draw <- function(draws) draws[nrow(draws), ]

# Runs the round of that `number`, in which each chain goes on from its start for as long as the
# `schedule` says. Returns the `chains`, each a matrix of draws, with their `thinning`, the number
# of `iterations` in all, the `travels` of src/core/populations/ways.h, and the `pace` in seconds
# for one more iteration of each chain.
run_round <- function(sampler, number, starts, schedule, experience) {
  chains <- Map(list, start = starts, seed = sampler$seeds[, number])
  shares <- lapply(even_shares(length(chains), worker_count()), function(share) chains[share])
  # A handle cannot be sent to a worker.
  sittings <- if (jobs_run_here()) sampler$sittings
  # The core calls `done` ten times a chain, for the progress bar.
  steps <- 10 * length(chains)
  started <- job_state$clock()
  results <- map_shares(
    shares, steps, run_chains,
    model = sampler$model, hierarchy = sampler$hierarchy, experience = experience,
    schedule = schedule, sittings = sittings
  )
  results <- unlist(results, recursive = FALSE)
  iterations_each <- schedule$warm_up + schedule$draws * schedule$thinning
  list(
    chains = lapply(results, `[[`, "draws"),
    thinning = schedule$thinning,
    iterations = length(chains) * iterations_each,
    pace = (job_state$clock() - started) / iterations_each,
    travels = Reduce(add_travels, lapply(results, `[[`, "travels"))
  )
}

# Runs one worker's share of the `chains`. If `sittings` is NULL, it makes its own handle.
run_chains <- function(chains, done, model, hierarchy, experience, schedule, sittings) {
  run <- function(sittings) {
    lapply(chains, function(chain) {
      core_sample_population(sittings, chain$start, experience, schedule, chain$seed, done)
    })
  }
  if (is.null(sittings)) with_sittings(model, hierarchy, run) else run(sittings)
}

# The number of draws in the next round of chains that `hold` so many, and keep at least `kept`.
# Rounds are short unless convergence `is_far`, so that the chains stop soon after it.
next_round_length <- function(hold, kept, is_far) {
  min(ceiling(kept / if (is_far) 2 else 4), 2 * kept - hold)
}

# Goes on from the result of run_warm_up(), round after round. Once the chains hold twice the draws
# that are to be kept, every second one is dropped, so they take no more room.
run_until_converged <- function(sampler, warm) {
  pooling <- sampler$pooling
  experience <- warm$experience
  starts <- warm$starts
  due <- warm$due
  chains <- vector("list", pooling$chains)
  schedule <- list(is_first = FALSE, warm_up = 60, draws = sampler$kept, thinning = 1)
  for (number in 2:most_rounds) {
    latest <- run_round(sampler, number, starts, schedule, experience)
    starts <- lapply(latest$chains, last_draw)
    chains <- Map(rbind, chains, latest$chains)

    if (nrow(chains[[1]]) >= 2 * sampler$kept) {
      chains <- lapply(chains, function(chain) chain[c(FALSE, TRUE), ])
      schedule$thinning <- 2 * latest$thinning
    }
    iterations <- nrow(chains[[1]]) * schedule$thinning
    draws <- do.call(rbind, chains)
    quantities <- population_draws(sampler$hierarchy, draws)
    convergence <- check_convergence(quantities, pooling, iterations)
    is_far <- isTRUE(convergence$effective_size < pooling$effective_size / 2)
    schedule$warm_up <- 0
    room <- (pooling$max_iterations - iterations) %/% schedule$thinning
    schedule$draws <- min(next_round_length(nrow(chains[[1]]), sampler$kept, is_far), room)
    if (convergence$converged || room == 0) break

    # Chains that mix slowly outlast the first forecast.
    remaining <- needed_iterations(convergence, pooling) - iterations
    due <- announce_long_pooling(latest$pace * remaining, due)

    evenly_spaced <- unique(round(seq(1, nrow(draws), length.out = 300)))
    experience$draws <- draws[evenly_spaced, ]
    experience <- adapt_proposals(sampler, number, experience, latest, remaps = is_far)
  }
  if (!convergence$converged) warn_unconverged(convergence, pooling)
  list(draws = draws, convergence = convergence)
}
