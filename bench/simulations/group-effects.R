# False effects on the window, and the coverage of true ones, among simulated people with habits.
source("bench/common.R")
source("tests/testthat/helper-people.R")
source("tests/testthat/helper-habits.R")

trials <- roughness_trials(seed = 1)
experiments <- 200
cases <- group_effect_cases(trials, people = 50)
chosen <- commandArgs(trailingOnly = TRUE)
if (length(chosen) > 0) cases <- cases[as.integer(chosen)]

table_head(
  paste("95% intervals of an effect, in", experiments, "experiments"),
  "People", "Parameter", "True effect", "Interval leaves it out", "t-test finds an effect",
  "Not converged"
)
for (name in names(cases)) {
  set.seed(1)
  results <- do.call(
    rbind, replicate(experiments, run_group_experiment(cases[[name]]), simplify = FALSE)
  )
  for (own in split(results, results$parameter)) {
    table_row(
      name, own$parameter[1], signif(own$truth[1], 3), percent(mean(own$misses)),
      percent(mean(own$t_test)), sum(!own$converged)
    )
  }
}
