source("bench/common.R")
set.seed(1)

table_head(
  "Coverage of confint()'s 95% intervals", "Fit", "People", "Parameter", "Cut-off", "Coverage"
)
coverage <- function(name, responses, fit, terms) {
  truth <- attr(responses, "parameters")
  intervals <- confint(fit(responses), terms)
  for (term in terms) {
    own <- intervals[intervals$term == term, ]
    covered <- own$lower <= truth[[term]] & truth[[term]] <= own$upper
    if (term == "window") covered <- mapply(is.element, truth$window, strsplit(own$values, ", "))
    table_row(
      name, nrow(truth), term, round(attr(intervals, "cutoffs")[[term]], 2), percent(mean(covered))
    )
  }
}

designs <- list(roughness = roughness_trials(seed = 1), typicality = typicality_trials(seed = 1))
for (name in names(designs)) {
  responses <- do.call(
    simulate_choices, c(list(maxent_learner(), designs[[name]], n = 1000), paper_like(1000))
  )
  fit <- function(responses) fit_choices(maxent_learner(), designs[[name]], responses)
  coverage(paste("MaxEnt,", name), responses, fit, c("window", "gamma"))
}
coverage(
  "Ideal observer",
  simulate_choices(ideal_observer(), designs$roughness, 1000, rlnorm(1000, log(0.05), 0.6)),
  function(responses) fit_choices(ideal_observer(), designs$roughness, responses), "gamma"
)

task <- teaching_task(
  function(x) x * sin(x), seq(0, 10, by = 0.25), NULL, gp_learner(rbf_kernel(1.5), 0.1)
)
tasks <- random_tasks(task, 20)
coverage(
  "Lessons",
  simulate_lessons(
    error_teacher(), tasks, 600, rlnorm(600, log(2), 0.5), lapse = runif(600, 0.05, 0.3)
  ),
  function(responses) fit_lessons(error_teacher(), tasks, responses, "known"), c("beta", "lapse")
)

source("tests/testthat/helper-people.R")
waves <- wave_trials(10)
coverage(
  "Drawings",
  simulate_drawings(
    maxent_learner(2), waves, 300, 0.4, share = runif(300, 0.3, 0.8), tremor_sd = 0.05
  ),
  function(responses) fit_drawings(maxent_learner(2), waves, responses), c("share", "error_sd")
)
