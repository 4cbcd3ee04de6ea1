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

# Returns a function that takes a forecast in seconds, and passes on the first that is of minutes.
wait_announcer <- function() {
  has_spoken <- within_job()
  function(seconds) {
    if (has_spoken || seconds < 90) {
      return(invisible())
    }
    has_spoken <<- TRUE
    inform_user("Pooling will take about {round(seconds / 60)} minutes, or more if the chains mix
      slowly. A {.fn future::plan} with several workers shortens that.")
  }
}

elapsed <- function(code) system.time(code, gcFirst = FALSE)[["elapsed"]]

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
  numbers <- 2 * kept * pooling$chains * length(hierarchy$peaks)
  check_size(numbers, 2e8, "draws of people's parameters")
  seeds <- job_seeds(1 + most_rounds * pooling$chains, pooling$seed)
  with_cells(model, hierarchy, function(cells) {
    sampler <- list(
      model = model, hierarchy = hierarchy, pooling = pooling, cells = cells, kept = kept,
      pilot_seed = seeds[1], seeds = matrix(seeds[-1], pooling$chains)
    )
    run_until_converged(sampler, warm_up(sampler))
  })
}

most_rounds <- 100

# Runs each chain on from its start, and returns a matrix of draws for each.
run_round <- function(sampler, number, starts, schedule, experience) {
  chains <- Map(list, start = starts, seed = sampler$seeds[, number])
  shares <- lapply(even_shares(length(chains), worker_count()), function(share) chains[share])
  results <- map_shares(
    shares, 10 * length(chains), run_chains,
    model = sampler$model, hierarchy = sampler$hierarchy, experience = experience,
    schedule = schedule, cells = if (jobs_run_here()) sampler$cells
  )
  unlist(results, recursive = FALSE)
}

last_draw <- function(draws) draws[nrow(draws), ]

# The pilot, and then a short first round from scattered starts. Returns the `experience` of both,
# and the `starts` for the next round.
warm_up <- function(sampler) {
  hierarchy <- sampler$hierarchy
  pooling <- sampler$pooling
  # Chains usually need five times their least length.
  iterations <- 5 * sampler$kept
  announce_wait <- wait_announcer()

  seconds <- elapsed(pilot <- run_pilot(sampler$cells, hierarchy, sampler$pilot_seed))
  pilot_iterations <- 900 # that cost about as much
  announce_wait(seconds / pilot_iterations * iterations * pooling$chains / worker_count())

  scatter <- function(chain) scattered_start(hierarchy, last_draw(pilot$draws))
  starts <- with_seed(pooling$seed, lapply(seq_len(pooling$chains), scatter))
  schedule <- list(is_first = TRUE, warm_up = 60, draws = 80, thinning = 1)
  seconds <- elapsed(latest <- run_round(sampler, 1, starts, schedule, pilot))
  announce_wait(seconds / (schedule$warm_up + schedule$draws) * iterations)

  pilot$usual_repeats <- pilot$repeats
  pilot$draws <- do.call(rbind, latest)
  list(
    experience = adapt_proposals(sampler, 1, pilot, latest, thinning = 1, remaps = TRUE),
    starts = lapply(latest, last_draw)
  )
}

# Each round makes the chains up to half as long again. Once they hold twice the draws that are to
# be kept, every second one is dropped, so they take no more room.
run_until_converged <- function(sampler, warm) {
  pooling <- sampler$pooling
  experience <- warm$experience
  starts <- warm$starts
  chains <- vector("list", pooling$chains)
  schedule <- list(is_first = FALSE, warm_up = 60, draws = sampler$kept, thinning = 1)
  for (number in 2:most_rounds) {
    latest <- run_round(sampler, number, starts, schedule, experience)
    starts <- lapply(latest, last_draw)
    chains <- Map(rbind, chains, latest)
    thinning <- schedule$thinning
    if (nrow(chains[[1]]) >= 2 * sampler$kept) {
      chains <- lapply(chains, function(chain) chain[c(FALSE, TRUE), ])
      schedule$thinning <- 2 * thinning
    }
    schedule$warm_up <- 0
    schedule$draws <- ceiling(sampler$kept / 2)

    iterations <- nrow(chains[[1]]) * schedule$thinning
    draws <- do.call(rbind, chains)
    quantities <- population_draws(sampler$hierarchy, draws)
    convergence <- check_convergence(quantities, pooling, iterations)
    has_room <- iterations + schedule$draws * schedule$thinning <= pooling$max_iterations
    if (convergence$converged || !has_room) break

    experience$draws <- draws[unique(round(seq(1, nrow(draws), length.out = 300))), ]
    is_far <- isTRUE(convergence$effective_size < pooling$effective_size / 2)
    experience <- adapt_proposals(sampler, number, experience, latest, thinning, remaps = is_far)
  }
  if (!convergence$converged) warn_unconverged(convergence, pooling)
  list(draws = draws, convergence = convergence)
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
