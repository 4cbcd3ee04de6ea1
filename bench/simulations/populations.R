# Calibration of the hierarchical fit, and its coverage for lessons.
source("bench/common.R")
source("tests/testthat/helper-people.R")
set.seed(1)

pool <- function(fit, ...) pool_participants(fit, ..., chains = 2, effective_size = 100, seed = NULL)
effect_on <- function(pooled, name) {
  effects <- tidy(pooled, effects = "fixed")
  effects[effects$parameter == name & effects$term == "groupb", ]
}

few <- roughness_trials(5, seed = 1)
table_head("Calibration: p for uniform ranks, in 300 experiments from the priors", "Design", "Quantity", "p")
for (within in c(FALSE, TRUE)) {
  p <- apply(replicate(300, prior_ranks(few, 12, within)), 1, uniformity)
  for (name in names(p)) table_row(if (within) "Within people" else "Between people", name, signif(p[[name]], 2))
}

task <- teaching_task(function(x) x * sin(x), seq(0, 10, by = 0.5), NULL, gp_learner(rbf_kernel(1.5), 0.1))
tasks <- random_tasks(task, 10, seed = 1)
covered <- replicate(200, {
  beta <- rep(c(1, 2), each = 10) * rlnorm(20, 0, 0.4)
  lessons <- simulate_lessons(uncertainty_teacher(), tasks, 20, beta, lapse = plogis(rnorm(20, -2, 0.7)))
  pooled <- pool(fit_lessons(uncertainty_teacher(), tasks, in_groups(lessons), "known"), beta ~ group)
  effect <- effect_on(pooled, "beta")
  people <- confint(pooled, "beta")
  c(effect$conf.low < log(2) & log(2) < effect$conf.high, mean(people$lower < beta & beta < people$upper))
})
table_head(
  "Lessons: coverage of 95% intervals, in 200 experiments of 20 people", "Effect on beta", "Each person's beta"
)
table_row(percent(rowMeans(covered)))
