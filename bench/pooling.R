# How the time of a hierarchical fit grows with its people, and what it costs beside release 0.2.0.
source("bench/common.R")
source("tests/testthat/helper-people.R")

pooled_choices <- function(n) {
  source("tests/testthat/helper-people.R", local = TRUE)
  set.seed(1)
  trials <- roughness_trials(seed = 1)
  window <- pmin(ceiling(rep(c(3, 12), each = n / 2) * rlnorm(n, 0, 0.5)), 49)
  gamma <- rlnorm(n, 0, 0.5)
  responses <- simulate_choices(maxent_learner(), trials, n, gamma, window = window, lapse = 0.05)
  fit <- fit_choices(maxent_learner(), trials, in_groups(responses))
  pool_participants(fit, window ~ group)$convergence
}

table_head("Hierarchical fits", "Job", "Time", "Peak memory", "Iterations a chain", "Converged")
for (n in c(50, 500)) {
  run <- isolated(pooled_choices, n)
  table_row(
    paste(n, "people's 45 choices"), duration(run$seconds), paste(round(run$megabytes), "MB"),
    run$value$iterations, run$value$converged
  )
}

set.seed(1)
n <- 20
race_head("Hierarchical fits beside release 0.2.0")
race_release(
  "20 people's 245 predictions, by EXAM",
  function(responses) {
    fit <- fit_predictions(exam_learner(), responses)
    function() stopifnot(pool_participants(fit)$convergence$converged)
  },
  simulate_predictions(
    exam_learner(), delosh_trials("quadratic", seed = 1), n, 5 * rlnorm(n, 0, 0.3),
    seed = 1
  )
)
trials <- wave_trials(10)
race_release(
  "20 people's 10 drawings, by MaxEnt",
  function(curves, responses) {
    fit <- fit_drawings(maxent_learner(1:6), curves, responses)
    function() stopifnot(pool_participants(fit)$convergence$converged)
  },
  as.data.frame(trials),
  simulate_drawings(
    maxent_learner(), trials, n, 0.3 * rlnorm(n, 0, 0.3),
    tremor_sd = 0.03, window = sample(1:4, n, TRUE)
  )
)
