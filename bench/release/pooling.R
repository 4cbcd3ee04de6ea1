# Hierarchical fits beside release 0.2.0.
source("bench/release/common.R")
source("tests/testthat/helper-people.R")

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
