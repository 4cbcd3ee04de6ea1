# Runs chains until they have converged.

# Calls `use` with the core's handle to the cells, which keeps the costly states that chains and people share.
with_cells <- function(model, hierarchy, use) {
  hierarchy$latents <- lapply(hierarchy$latents, function(latent) {
    multiplier <- match(latent$scale[["times"]], names(hierarchy$latents), nomatch = 0)
    c(latent, adds_up = isTRUE(latent$scale[["adds_up"]]), multiplier = sum(multiplier))
  })
  with_problem(model, function(problem) {
    cells <- core_cells(problem, hierarchy)
    on.exit(core_release(cells))
    use(cells)
  })
}

# A short chain from people's own fits, which learns how to propose for each of them.
run_pilot <- function(cells, hierarchy, seed) {
  centres <- apply(hierarchy$peaks, 2, stats::median)
  sds <- 2 * vapply(hierarchy$latents, `[[`, 1, "spread")
  guesses <- if (has_guessers(hierarchy)) hierarchy$guess_leads > 5 else FALSE
  core_run_pilot(cells, new_draw(hierarchy, centres, sds, guesses), seed)
}

# The pilot costs about as much as 400 iterations, and chains usually need four times their least.
announce_wait <- function(pilot_seconds, least_iterations) {
  minutes <- round(pilot_seconds / 400 * 4 * least_iterations / 60)
  if (minutes >= 2 && !within_job()) {
    inform_user("Pooling will take about {minutes} minutes, or more if the chains mix slowly.
      A {.fn future::plan} with several workers shortens that.")
  }
}

# Chains must start apart, or their agreement would show nothing. So each has the pilot's people
# shifted and spread by its own amounts.
scattered_start <- function(hierarchy, draw) {
  for (name in names(hierarchy$latents)) {
    columns <- draw_columns(hierarchy, "latent", name)
    values <- draw[columns]
    shift <- stats::rnorm(1, sd = hierarchy$latents[[name]]$spread / 2)
    draw[columns] <- mean(values) + shift + (values - mean(values)) * exp(stats::rnorm(1, sd = 0.5))
  }
  draw
}

# A worker has no `cells`, and makes its own.
run_chains <- function(chains, done, model, hierarchy, experience, schedule, cells) {
  run <- function(cells) {
    lapply(chains, function(chain) core_sample_population(cells, chain$start, experience, schedule, chain$seed, done))
  }
  if (is.null(cells)) with_cells(model, hierarchy, run) else run(cells)
}

# Returns the `draws`, chain after chain, and their `convergence`.
sample_hierarchy <- function(model, hierarchy, pooling) {
  kept <- max(ceiling(5 * pooling$effective_size / pooling$chains), 50)
  kept <- min(kept, pooling$max_iterations)
  check_size(2 * kept * pooling$chains * length(hierarchy$peaks), 2e8, "draws of people's parameters")
  with_cells(model, hierarchy, function(cells) {
    seeds <- job_seeds(1 + 100 * pooling$chains, pooling$seed)
    seconds <- system.time(pilot <- run_pilot(cells, hierarchy, seeds[1]), gcFirst = FALSE)[["elapsed"]]
    announce_wait(seconds, kept * pooling$chains / worker_count())
    seeds <- matrix(seeds[-1], pooling$chains)
    starts <- with_seed(pooling$seed, {
      replicate(pooling$chains, scattered_start(hierarchy, pilot$draws[nrow(pilot$draws), ]), simplify = FALSE)
    })
    run_round <- function(number, starts, schedule, experience) {
      chains <- Map(list, start = starts, seed = seeds[, number])
      shares <- lapply(even_shares(length(chains), worker_count()), function(share) chains[share])
      unlist(recursive = FALSE, map_shares(
        shares, 10 * length(chains), run_chains,
        model = model, hierarchy = hierarchy, experience = experience, schedule = schedule,
        cells = if (jobs_run_here()) cells
      ))
    }
    remap <- function(number, experience, chosen) core_remap(cells, experience, chosen, seeds[1, number])
    run_until_converged(run_round, remap, starts, pilot, kept, hierarchy, pooling)
  })
}

# Each round makes the chains half as long again. Once they hold twice the draws that are to be
# `kept`, every second one is dropped, so they take no more room.
run_until_converged <- function(run_round, remap, starts, experience, kept, hierarchy, pooling) {
  chains <- vector("list", pooling$chains)
  usual_repeats <- experience$repeats
  schedule <- list(is_first = TRUE, warm_up = 100, draws = kept, thinning = 1)
  for (number in 1:100) {
    latest <- run_round(number, starts, schedule, experience)
    chains <- Map(rbind, chains, latest)
    starts <- lapply(chains, function(chain) chain[nrow(chain), ])
    if (nrow(chains[[1]]) >= 2 * kept) {
      chains <- lapply(chains, function(chain) chain[c(FALSE, TRUE), ])
      schedule$thinning <- 2 * schedule$thinning
    }
    schedule[c("is_first", "warm_up", "draws")] <- list(FALSE, 0, ceiling(kept / 2))
    iterations <- nrow(chains[[1]]) * schedule$thinning
    draws <- do.call(rbind, chains)
    convergence <- check_convergence(population_draws(hierarchy, draws), pooling, iterations)
    if (convergence$converged || iterations + schedule$draws * schedule$thinning > pooling$max_iterations) break
    experience$draws <- draws[unique(round(seq(1, nrow(draws), length.out = 300))), ]
    latest <- do.call(rbind, latest)
    experience$efforts <- shifted_efforts(experience$efforts, hierarchy, latest, pooling$chains)
    # It costs little to give the few who linger many more moves, and a new atlas.
    excess <- excess_lingering(hierarchy, latest)
    repeats <- pmin(round(usual_repeats * pmax(excess, 1)^1.5), 60)
    experience$repeats <- as.integer(pmax(repeats, ceiling(0.8 * experience$repeats)))
    is_far <- convergence$effective_size < pooling$effective_size / 2
    if (isTRUE(is_far)) experience <- remap(number, experience, which(excess[hierarchy$participant] > 2))
  }
  if (!convergence$converged) warn_unconverged(convergence, pooling)
  list(draws = draws, convergence = convergence)
}

# The latents that mixed worst in the latest `draws` get more moves, and the others fewer.
shifted_efforts <- function(efforts, hierarchy, draws, chains) {
  sizes <- vapply(names(hierarchy$latents), function(name) {
    own <- latent_quantities(name, hierarchy, draws)$draws
    min(vapply(own, function(values) suppressWarnings(posterior::ess_bulk(matrix(values, ncol = chains))), 1))
  }, 1)
  shifted <- efforts / sqrt(pmax(sizes, 1, na.rm = TRUE))
  unname(pmax(shifted * mean(efforts) / mean(shifted), 0.1))
}

# A few people linger where their proposals are poor, and hold up the whole population. That shows as variance between
# stretches of the `draws`. Each participant's is in multiples of the median's.
excess_lingering <- function(hierarchy, draws) {
  stretch <- ceiling(seq_len(nrow(draws)) * 40 / nrow(draws))
  by_latent <- lapply(names(hierarchy$latents), function(name) {
    values <- scale(draws[, draw_columns(hierarchy, "latent", name), drop = FALSE])
    lingering <- colMeans((rowsum(values, stretch) / tabulate(stretch))^2)
    lingering / stats::median(lingering, na.rm = TRUE)
  })
  by_cell <- do.call(pmax, c(by_latent, 1, na.rm = TRUE))
  excess <- c(tapply(by_cell, hierarchy$participant, max))
  unname(excess / stats::median(excess))
}

warn_unconverged <- function(convergence, pooling) {
  cli::cli_warn("{describe_convergence(convergence, pooling)}", class = "funclearn_warning_convergence")
}

check_convergence <- function(quantities, pooling, iterations) {
  measure <- function(diagnostic) {
    vapply(quantities$draws, function(draws) suppressWarnings(diagnostic(matrix(draws, ncol = pooling$chains))), 1)
  }
  table <- data_frame(
    rhat = measure(posterior::rhat), ess_bulk = measure(posterior::ess_bulk), ess_tail = measure(posterior::ess_tail)
  )
  size <- pmin(table$ess_bulk, table$ess_tail)
  settled <- table$rhat < 1 + 4 / pooling$effective_size & size >= pooling$effective_size
  unsettled <- quantities$variable[quantities$monitored & !settled %in% TRUE]
  list(
    table = table, iterations = iterations, converged = length(unsettled) == 0, unsettled = unsettled,
    rhat = max(table$rhat[quantities$monitored]), effective_size = min(size[quantities$monitored])
  )
}

describe_convergence <- function(convergence, pooling) {
  paste0(
    if (convergence$converged) "Converged" else "NOT CONVERGED", " after ", pooling$chains, " chains of ",
    with_commas(convergence$iterations), " iterations: R-hat is at most ", sprintf("%.3f", convergence$rhat),
    ", and effective sizes are at least ", floor(convergence$effective_size), ".",
    if (!convergence$converged) {
      paste0(" Do not rely on ", first_few(convergence$unsettled), ". Raise `max_iterations`.")
    }
  )
}
