# Simulation-based calibration of the hierarchical fit. Arguments choose among the cases by number.
source("bench/common.R")
source("tests/testthat/helper-people.R")
source("tests/testthat/helper-calibration.R")
set.seed(1)

experiments <- 200
choices <- choice_calibration(roughness_trials(5, seed = 1))
cases <- list(
  "Choices, between people" = list(choices, 12),
  "Choices, within people" = list(choices, 12, within = TRUE),
  "Searches" = list(search_calibration(random_search_trials(4, 1:15, noise_sd = 0.3), 1:15), 8),
  "Predictions" = list(prediction_calibration(delosh_trials("quadratic", blocks = 2, seed = 1)), 8)
)
chosen <- commandArgs(trailingOnly = TRUE)
if (length(chosen) > 0) cases <- cases[as.integer(chosen)]

table_head(
  paste("Uniform ranks, in", experiments, "experiments from the priors"),
  "Design", "Quantities", "With p under 0.05", "Least p", "Truth within the middle 80% of draws"
)
for (name in names(cases)) {
  set.seed(1)
  ranks <- replicate(experiments, do.call(prior_ranks, cases[[name]]))
  p <- apply(ranks, 1, uniformity)
  least <- paste0(signif(min(p), 2), " (", names(which.min(p)), ")")
  table_row(name, length(p), sum(p < 0.05), least, percent(mean(ranks >= 5 & ranks < 45)))
}
