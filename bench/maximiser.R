# How a fit's time grows with the number of a learner's free parameters.
source("bench/common.R")
set.seed(1)

trials <- roughness_trials(5, seed = 1)
responses <- simulate_choices(maxent_learner(3), trials, 1, 1)
table_head("A learner's free parameters", "Parameters", "Time", "Log-likelihood")
for (count in c(2, 4, 6, 8, 12)) {
  kernel <- Reduce(`+`, lapply(2^seq_len(count / 2), rbf_kernel))
  names <- setdiff(funclearn:::learner_values(gp_learner(kernel))$name, c("noise_sd", "mean"))
  time <- seconds(
    fit <- fit_choices(gp_learner(kernel, 0.1, free = names), trials, responses), rounds = 1
  )
  table_row(length(names), duration(time), round(logLik(fit), 2))
}
