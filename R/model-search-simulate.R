# Simulated searches, and the summaries by which they are set beside real ones.

#' @export
draw_responses.funclearn_search_model <- function(model, plan, people) {
  planned <- planned_searches(model, plan)
  values <- parameter_matrix(model, people)
  drawn <- core_simulate_searches(core_searcher(model), planned$runs, values)
  data_frame(planned$rows, !!!drawn)
}

# The `runs` as the core takes them, and their `rows`. A predictive check draws from one plan
# hundreds of times, so the last is kept. Its learners live in this process only.
planned_searches <- function(model, plan) {
  key <- list(plan, Sys.getpid())
  last <- model$cache[["planned searches"]]
  if (identical(last$key, key)) {
    return(last)
  }
  runs <- observed_runs(model, planned_runs(model, plan))
  runs <- lapply(runs, function(run) {
    # The run ends at its last planned pick, and every pick up to there is made afresh.
    kept <- seq_len(max(run$asked))
    run$step <- run$step[kept]
    run$x <- run$x[kept]
    run$y <- run$y[kept]
    run$.response <- plan_rows(run)
    run$asked <- which(run$step > 0)
    run$person <- plan$person[run$.response[run$asked]]
    run$hidden_function <- hidden_function(model, run$index)
    run
  })
  planned <- list(key = key, runs = runs, rows = run_columns(runs, c(".response", "step")))
  assign("planned searches", planned, envir = model$cache)
  planned
}

# The function of the trial `index`: its heights' `mean` and the `noise_sd` on them. Responses hold
# only what was revealed, so a design that was made from them gives a `root` too.
hidden_function <- function(model, index) {
  heights <- model$design$runs[[index]][["hidden"]]
  if (!is.null(heights)) {
    return(list(mean = heights, root = NULL, noise_sd = model$design$noise_sd))
  }
  cached(model, paste("function", index), likely_function(model, index))
}

# What a run's revealed points say of its function: the `mean`, and a `root` of the covariance.
likely_function <- function(model, index) {
  design <- model$design
  owner <- design$info$participant[index]
  process <- cached(model, paste("functions of", owner), {
    likely_process(design, design$info$participant == owner)
  })
  seen <- shown_points(design$runs[[index]])
  moments <- ask_core(core_gp_belief(process, seen, NULL), core_moments, design$candidates)
  moments$noise_variance <- 0
  moments$jitter <- 1e-9 * model$observers$sd[index]^2 + moments$jitter
  # A draw is the mean plus the root times some normal numbers, so the identity gives the root.
  root <- core_draws(moments, diag(length(moments$mean))) - moments$mean
  list(mean = moments$mean, root = root, noise_sd = process$noise_sd)
}

# The RBF prior that best explains what the `chosen` runs revealed. Laid far apart, they are one
# prompt.
likely_process <- function(design, chosen) {
  shown <- lapply(design$runs[chosen], shown_points)
  points <- run_columns(shown, c("x", "y"))
  far_apart <- 5 * diff(range(design$candidates))
  points$x <- points$x + far_apart * run_of_points(shown)
  points <- utils::head(points, 200)
  with_context(
    "Can't guess the hidden functions from so little. Simulate from `search_trials()`.",
    belief_after(gp_learner(rbf_kernel(), estimate = TRUE), points$x, points$y)$prior
  )
}

# For the points of some runs, laid end to end, the number of each one's run.
run_of_points <- function(runs) {
  sizes <- lengths(lapply(runs, `[[`, "x"))
  rep(seq_along(runs), sizes)
}

#' @export
response_statistics.funclearn_search_model <- function(model, people) {
  steps <- run_columns(model$runs, c("step", "x", "y"))
  search_statistics(model, steps, run_of_points(model$runs))
}

# Simulated rows come run by run, and need no checking.
#' @export
simulated_row_statistics.funclearn_search_model <- function(model, rows, people) {
  run <- vctrs::vec_group_id(model$responses$run[rows$.response])
  search_statistics(model, rows, c(run))
}

# `run` numbers each of the `steps`' runs, from 1 and in order.
search_statistics <- function(model, steps, run) {
  is_pick <- steps$step > 0
  move <- c(NA, diff(steps$x)) / candidate_spacing(model$design)
  move[!duplicated(run) | !is_pick] <- NA
  last_move <- c(NA, utils::head(move, -1))
  is_neighbour <- move != 0 & abs(move) < 1.5
  goes_on <- ifelse(is_neighbour, move * last_move > 0, NA)

  place <- vctrs::vec_group_id(data_frame(run = run, x = steps$x))
  is_return <- duplicated(place)
  revealed_counts <- tabulate(run[!is.na(steps$y)], max(run))
  run_means <- rowsum(steps$y, run, na.rm = TRUE) / revealed_counts
  is_poor <- steps$y < run_means[run]
  is_at_end <- steps$x %in% range(model$design$candidates)

  over_picks <- function(values) mean(values[is_pick], na.rm = TRUE)
  statistics <- c(
    "mean height revealed" = over_picks(steps$y),
    "mean move, in candidates" = over_picks(abs(move)),
    "share of picks seen before" = over_picks(is_return),
    "share of picks that stay" = over_picks(move == 0),
    "share of moves to a neighbour" = over_picks(is_neighbour),
    "share of those that go on the same way" = over_picks(goes_on),
    "share of returns to a poor height" = over_picks(is_return & is_poor),
    "share of picks at an end" = over_picks(is_at_end)
  )
  statistics[!is.na(statistics)]
}

#' @export
learning_scores.funclearn_search_model <- function(model) {
  structure(model$responses$y, label = "Height revealed")
}
