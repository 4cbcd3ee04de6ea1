# Runs chains until they have converged.

# Calls `use` with the core's handle to the cells, which keeps the costly states that chains and people share.
with_cells <- function(model, hierarchy, use) {
  with_problem(model, function(problem) {
    cells <- core_cells(problem, hierarchy)
    on.exit(core_release(cells))
    use(cells)
  })
}

# Each chain starts near people's own fits, in a population of its own.
first_draw <- function(hierarchy) {
  distributions <- lapply(hierarchy$latents, function(latent) {
    c(latent$prior_means, latent$spread * exp(stats::rnorm(2)) * c(1, has_conditions(hierarchy)))
  })
  leads <- hierarchy$guess_leads
  guesses <- hierarchy$guess_prior[1] > 0 & stats::runif(length(leads)) < stats::plogis(leads)
  spreads <- rep(vapply(hierarchy$latents, `[[`, 1, "spread"), each = nrow(hierarchy$peaks))
  unname(c(unlist(distributions), 0.1, guesses, stats::rnorm(length(spreads), hierarchy$peaks, spreads / 10)))
}

# A worker has no `cells`, and makes its own.
run_chains <- function(chains, done, model, hierarchy, schedule, cells) {
  run <- function(cells) {
    lapply(chains, function(chain) core_sample_population(cells, chain$start, schedule, chain$seed, done))
  }
  if (is.null(cells)) with_cells(model, hierarchy, run) else run(cells)
}

# Returns the `draws`, chain after chain, and their `convergence`. Longer chains are thinned, so the draws take no
# more room: each round doubles the length, and keeps every second draw of the rounds before.
sample_hierarchy <- function(model, hierarchy, pooling, cells = NULL) {
  if (is.null(cells) && jobs_run_here()) {
    return(with_cells(model, hierarchy, function(cells) sample_hierarchy(model, hierarchy, pooling, cells)))
  }
  half <- max(ceiling(2.5 * pooling$effective_size / pooling$chains), 25)
  check_size(2 * half * pooling$chains * length(hierarchy$peaks), 2e8, "draws of people's parameters")
  seeds <- matrix(job_seeds(pooling$chains * 30, pooling$seed), pooling$chains)
  starts <- with_seed(pooling$seed, replicate(pooling$chains, first_draw(hierarchy), simplify = FALSE))
  kept <- vector("list", pooling$chains)
  for (round in seq_len(ncol(seeds))) {
    thinning <- 2^(round - 1)
    schedule <- list(
      warm_up = if (round == 1) 200 else 60, draws = if (round == 1) 2 * half else half, thinning = thinning
    )
    chains <- Map(list, start = starts, seed = seeds[, round])
    shares <- lapply(even_shares(length(chains), worker_count()), function(share) chains[share])
    fresh <- map_shares(
      shares, 10 * length(chains), run_chains, model = model, hierarchy = hierarchy, schedule = schedule,
      cells = cells
    )
    kept <- Map(function(old, new) rbind(old[c(FALSE, TRUE), ], new), kept, unlist(fresh, recursive = FALSE))
    starts <- lapply(kept, function(chain) chain[nrow(chain), ])
    draws <- do.call(rbind, kept)
    convergence <- check_convergence(population_draws(hierarchy, draws), pooling, 2 * half * thinning)
    if (convergence$converged || 2 * convergence$iterations > pooling$max_iterations) break
  }
  if (!convergence$converged) {
    cli::cli_warn("{describe_convergence(convergence, pooling)}", class = "funclearn_warning_convergence")
  }
  list(draws = draws, convergence = convergence)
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
