# Simulated searches, and the summaries by which they are set beside real ones.

#' @export
draw_responses.funclearn_pick_model <- function(model, plan, people) {
  planned <- planned_searches(model, plan)
  drawn <- core_simulate_searches(core_searcher(model), planned$runs, parameter_matrix(model, people))
  data_frame(planned$rows, !!!drawn)
}

# The `runs` as the core takes them, and their `rows`. A predictive check draws from one plan hundreds of times, so the
# last is kept. Its learners live in this process only.
planned_searches <- function(model, plan) {
  key <- list(plan, Sys.getpid())
  last <- model$cache[["planned searches"]]
  if (identical(last$key, key)) {
    return(last)
  }
  runs <- lapply(observed_runs(model, planned_runs(model, plan)), function(run) {
    shown <- seq_len(max(run$asked))
    run[c("step", "x", "y")] <- lapply(run[c("step", "x", "y")], `[`, shown)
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

# Its heights' `mean` and the `noise_sd` on them. Responses hold only what was revealed, so it then has a `root` too.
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
  process <- cached(model, paste("functions of", owner), likely_process(design, design$info$participant == owner))
  seen <- shown_points(design$runs[[index]])
  moments <- core_gp_predict(process, seen$x, seen$y, design$candidates, TRUE)
  moments$noise_variance <- 0
  moments$jitter <- 1e-9 * model$observers$sd[index]^2 + moments$jitter
  root <- core_draws(moments, diag(length(moments$mean))) - moments$mean
  list(mean = moments$mean, root = root, noise_sd = process$noise_sd)
}

# The RBF prior that best explains what some runs revealed. Laid far apart, they are one prompt.
likely_process <- function(design, chosen) {
  shown <- lapply(design$runs[chosen], shown_points)
  points <- run_columns(shown, c("x", "y"))
  points$x <- points$x + 5 * diff(range(design$candidates)) * rep(seq_along(shown), lengths(lapply(shown, `[[`, "x")))
  points <- utils::head(points, 200)
  with_context(
    "Can't guess the hidden functions from so little. Simulate from `search_trials()`.",
    belief_after(gp_learner(rbf_kernel(), estimate = TRUE), points$x, points$y)$prior
  )
}

#' @export
response_statistics.funclearn_pick_model <- function(model, people) {
  steps <- run_columns(model$runs, c("step", "x", "y"))
  search_statistics(model, steps, rep(seq_along(model$runs), lengths(lapply(model$runs, `[[`, "x"))))
}

# Simulated rows come run by run, and need no checking.
#' @export
simulated_row_statistics.funclearn_pick_model <- function(model, rows, people) {
  search_statistics(model, rows, c(vctrs::vec_group_id(model$responses$run[rows$.response])))
}

# `run` numbers each of the `steps`' runs, from 1 and in order.
search_statistics <- function(model, steps, run) {
  move <- c(NA, diff(steps$x)) / candidate_spacing(model$design)
  move[!duplicated(run) | steps$step == 0] <- NA
  is_neighbour <- move != 0 & abs(move) < 1.5
  goes_on <- ifelse(is_neighbour, move * c(NA, move[-length(move)]) > 0, NA)
  is_return <- duplicated(vctrs::vec_group_id(data_frame(run = run, x = steps$x)))
  run_means <- rowsum(steps$y, run, na.rm = TRUE) / tabulate(run[!is.na(steps$y)], max(run))
  is_poor <- steps$y < run_means[run]
  share <- function(holds) mean(holds[steps$step > 0], na.rm = TRUE)
  statistics <- c(
    "mean height revealed" = share(steps$y),
    "mean move, in candidates" = share(abs(move)),
    "share of picks seen before" = share(is_return),
    "share of picks that stay" = share(move == 0),
    "share of moves to a neighbour" = share(is_neighbour),
    "share of those that go on the same way" = share(goes_on),
    "share of returns to a poor height" = share(is_return & is_poor),
    "share of picks at an end" = share(steps$x %in% range(model$design$candidates))
  )
  statistics[!is.na(statistics)]
}
