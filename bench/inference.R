# Model recovery on one core and on two workers.

source("bench/common.R")

study <- function(replicates, workers) {
  if (workers > 1) future::plan("multisession", workers = workers)
  learners <- list(maxent = maxent_learner(), gp = ideal_observer())
  recover_models(learners, roughness_trials(seed = 1), n = 43, seed = 1, replicates = replicates)
}

cost_head("Recovery: experiments of 43 simulated people and 45 trials, each fitted by both models")
alone <- isolated(study, 1000, 1)
shared <- isolated(study, 1000, 2)
shared$seconds <- shared$elapsed
stopifnot(identical(alone$value, shared$value))
cost_row("2,000 experiments, one core", alone)
cost_row(
  sprintf("2,000 experiments, two workers (%.2f times the speed)", alone$elapsed / shared$elapsed),
  shared
)
