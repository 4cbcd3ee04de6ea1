# How the time of a hierarchical fit grows with its people.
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
