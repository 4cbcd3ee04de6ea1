# How the time of a hierarchical fit grows with its people, and what each kind of response costs.
source("bench/common.R")

pooled_choices <- function(n) {
  source("tests/testthat/helper-people.R", local = TRUE)
  set.seed(1)
  trials <- roughness_trials(seed = 1)
  window <- pmin(ceiling(rep(c(3, 12), each = n / 2) * rlnorm(n, 0, 0.5)), 49)
  responses <- simulate_choices(maxent_learner(), trials, n, rlnorm(n, 0, 0.5), window = window, lapse = 0.05)
  pool_participants(fit_choices(maxent_learner(), trials, in_groups(responses)), window ~ group)$convergence
}

pooled_predictions <- function(n) {
  responses <- simulate_predictions(exam_learner(), delosh_trials("quadratic", seed = 1), n, 5, seed = 1)
  pool_participants(fit_predictions(exam_learner(), responses))$convergence
}

pooled_drawings <- function(n) {
  source("tests/testthat/helper-people.R", local = TRUE)
  set.seed(1)
  trials <- wave_trials(10)
  responses <- simulate_drawings(maxent_learner(2), trials, n, 0.3, tremor_sd = 0.03)
  pool_participants(fit_drawings(maxent_learner(1:6), trials, responses))$convergence
}

table_head("Hierarchical fits", "Job", "Time", "Peak memory", "Iterations a chain", "Converged")
pooling_row <- function(job, pool, n) {
  run <- isolated(pool, n)
  convergence <- run$value
  table_row(
    paste(n, job), duration(run$seconds), paste(round(run$megabytes), "MB"), convergence$iterations,
    convergence$converged
  )
}
for (n in c(50, 500)) pooling_row("people's 45 choices", pooled_choices, n)
pooling_row("people's 245 predictions, by EXAM", pooled_predictions, 4)
pooling_row("people's 10 drawings, by MaxEnt", pooled_drawings, 4)
