# The learners that estimate something from their points, and so do that again at every step.
source("bench/common.R")

set.seed(1)
delosh <- simulate_predictions(exam_learner(), delosh_trials("quadratic", seed = 1), 1, 5, seed = 1)
x <- runif(100, 0, 100)
y <- 50 + 30 * sin(x / 8) + rnorm(100, sd = 2)
scattered <- data.frame(
  participant = 1, trial = 1, step = 1:100, x = x, y = y, response = y + rnorm(100, sd = 5)
)
estimated <- gp_learner(rbf_kernel(), estimate = TRUE)

table_head("Learners that estimate as they go", "Job", "Time")
time_row <- function(job, time) table_row(job, duration(time))
time_row(
  "Compositional, on DeLosh's 245 steps", seconds(fit_predictions(compositional_learner(), delosh))
)
time_row("An estimated RBF, on DeLosh's 245 steps", seconds(fit_predictions(estimated, delosh)))
time_row(
  "MaxEnt, on 100 steps of distinct x", seconds(fit_predictions(maxent_learner(), scattered))
)
series <- list("log AirPassengers" = log(AirPassengers), co2 = co2, Nile = Nile)
for (name in names(series)) {
  time <- seconds(learn(compositional_learner(), 1:100, series[[name]][1:100]))
  time_row(paste("A structure for 100 points of", name), time)
}
