# The hierarchical fit's coverage for lessons.
source("bench/common.R")
source("tests/testthat/helper-people.R")
set.seed(1)

pool <- function(fit, ...) {
  pool_participants(fit, ..., chains = 2, effective_size = 100, seed = NULL)
}
effect_on <- function(pooled, name) {
  effects <- tidy(pooled, effects = "fixed")
  effects[effects$parameter == name & effects$term == "groupb", ]
}

task <- teaching_task(
  function(x) x * sin(x), seq(0, 10, by = 0.5), NULL, gp_learner(rbf_kernel(1.5), 0.1)
)
tasks <- random_tasks(task, 10, seed = 1)
covered <- replicate(200, {
  beta <- rep(c(1, 2), each = 10) * rlnorm(20, 0, 0.4)
  lessons <- simulate_lessons(
    uncertainty_teacher(), tasks, 20, beta, lapse = plogis(rnorm(20, -2, 0.7))
  )
  pooled <- pool(
    fit_lessons(uncertainty_teacher(), tasks, in_groups(lessons), "known"), beta ~ group
  )
  effect <- effect_on(pooled, "beta")
  people <- confint(pooled, "beta")
  c(
    effect$conf.low < log(2) & log(2) < effect$conf.high,
    mean(people$lower < beta & beta < people$upper)
  )
})
table_head(
  "Lessons: coverage of 95% intervals, in 200 experiments of 20 people", "Effect on beta",
  "Each person's beta"
)
table_row(percent(rowMeans(covered)))
