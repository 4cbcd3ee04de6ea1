# Hierarchical fits beside release 0.2.0.
#
# That release stops once the learner's own parameters have converged, however little its chains
# have seen of the noise and the habits. So each case has two rows: one with default settings, and
# one in which 0.2.0 is scaled to 400 effective draws of everything, as we have.
source("bench/release/common.R")
source("tests/testthat/helper-people.R")

# Pools the result of `fit` on the `data`, with those `libraries` and any other arguments. Returns
# the `seconds`, and the least effective `size` and greatest `rhat` of any quantity.
pool_with <- function(libraries, fit, data, ...) {
  pooling <- function(fit, data, ...) {
    fitted <- do.call(fit, data)
    function() pool_participants(fitted, ...)$convergence$table
  }
  timed <- time_afresh(libraries, pooling, fit, data, ...)
  table <- timed$result
  list(seconds = timed$seconds, size = min(table$ess_bulk, table$ess_tail), rhat = max(table$rhat))
}

race_pooling <- function(job, fit, ...) {
  data <- list(...)
  ours <- pool_with(.libPaths(), fit, data)
  stopifnot(ours$size >= 400, ours$rhat < 1.01)
  theirs <- pool_with(released_library(), fit, data)
  # An effective size under about 15 is too rough to scale from. So 0.2.0 then runs for longer.
  long <- if (theirs$size < 15) {
    pool_with(released_library(), fit, data, effective_size = 10000, max_iterations = 32000)
  } else {
    theirs
  }
  worst <- sprintf("0.2.0 (R-hat %.2f, %.0f effective draws)", theirs$rhat, theirs$size)
  race_row(job, ours$seconds, worst, theirs$seconds)
  scaled <- sprintf("0.2.0, scaled from %.0f effective draws to 400", long$size)
  race_row(job, ours$seconds, scaled, long$seconds * 400 / long$size)
}

set.seed(1)
n <- 20
race_head("Hierarchical fits beside release 0.2.0")
race_pooling(
  "20 people's 245 predictions, by EXAM",
  function(responses) fit_predictions(exam_learner(), responses),
  simulate_predictions(
    exam_learner(), delosh_trials("quadratic", seed = 1), n, 5 * rlnorm(n, 0, 0.3),
    seed = 1
  )
)
trials <- wave_trials(10)
race_pooling(
  "20 people's 10 drawings, by MaxEnt",
  function(curves, responses) fit_drawings(maxent_learner(1:6), curves, responses),
  as.data.frame(trials),
  simulate_drawings(
    maxent_learner(), trials, n, 0.3 * rlnorm(n, 0, 0.3),
    tremor_sd = 0.03, window = sample(1:4, n, TRUE)
  )
)
