source("bench/common.R")

task <- teaching_task(
  function(x) x * sin(x), seq(0, 10, by = 0.25), NULL, gp_learner(rbf_kernel(1.5), noise_sd = 0.1)
)
tasks <- random_tasks(task, n = 20, seed = 1)
teachers <- list(
  random = random_teacher(), spread = spread_teacher(), uncertainty = uncertainty_teacher(),
  extrema = extrema_teacher(), error = error_teacher(), greedy = optimal_teacher("greedy"),
  planner = optimal_teacher()
)

named_rightly <- function(truth, order) {
  responses <- simulate_lessons(teachers[[truth]], tasks, n = 40, beta = 1, seed = truth)
  fits <- lapply(teachers, fit_lessons, tasks, responses, order)
  as.data.frame(compare_fits(!!!fits, margin = 0))$wins_bic[truth]
}

table_head(
  "Teaching strategies named by BIC, of 40 simulated people", "Order", names(teachers), "All"
)
for (order in c("known", "unknown")) {
  right <- vapply(seq_along(teachers), named_rightly, numeric(1), order)
  table_row(order, right, percent(mean(right) / 40))
}
