# Judges conclusions, on simulated people who differ from the models that are fitted to them.
source("bench/common.R")
source("tests/testthat/helper-oracle.R")
source("tests/testthat/helper-people.R")
set.seed(1)

bins <- c(10, 20, 40)
table_head(
  "Drawings: the true model is named, of 30 people with 10 drawings each", "People draw",
  paste(bins, "bins")
)
cases <- drawing_cases(10)
for (name in names(cases)) {
  case <- cases[[name]]
  drawings <- case$draw(30)
  table_row(name, percent(vapply(bins, function(resolution) {
    named_rightly(
      lapply(case$rivals, fit_drawings, case$trials, drawings, resolution = resolution), case$truth
    )
  }, 1), 0))
}
case <- cases[["MaxEnt's mean"]]
moved <- function(table) {
  table$x <- 1990 + table$x / 12
  table$y <- 500 + table$y * 40 * 10^(as.integer(table$trial) %% 2)
  table
}
drawings <- moved(case$draw(30))
moved_trials <- moved(as.data.frame(case$trials))
named_when_moved <- vapply(bins, function(resolution) {
  fits <- lapply(case$rivals, fit_drawings, moved_trials, drawings, resolution = resolution)
  named_rightly(fits, case$truth)
}, 1)
table_row("MaxEnt's mean, on shifted axes in each trial's own units", percent(named_when_moved, 0))

table_head(
  "Choices: the true model is named, of 200 people", "People", "As designed", "Shifted and rescaled"
)
trials <- roughness_trials(seed = 1)
kernels <- lapply(
  c("0.25" = 0.25, "1" = 1, "4" = 4), matern_kernel, lengthscale = 10, variance = 40^2
)
shifted <- choice_trials(transform(as.data.frame(trials), y = 500 + 40 * y), kernels, 0.05 * 40)
learners <- list(maxent = maxent_learner(), gp = ideal_observer())
gammas <- function(median) rlnorm(200, log(median), 0.4)
people <- list(
  "MaxEnt, lapsing on 15% of trials" = list(
    "maxent", maxent_learner(1:10), gamma = gammas(1), lapse = 0.15
  ),
  "The ideal observer, lapsing on 15%" = list(
    "gp", ideal_observer(), gamma = gammas(0.3), lapse = 0.15
  ),
  "Guessers" = list("guessing", guessing_learner())
)
for (name in names(people)) {
  responses <- do.call(simulate_choices, c(people[[name]][-1], list(trials = trials, n = 200)))
  table_row(name, percent(vapply(list(trials, shifted), function(design) {
    named_rightly(lapply(learners, fit_choices, design, responses), people[[name]][[1]])
  }, 1), 0))
}

sizes <- c(10, 20, 40)
table_head(
  "Periods found by the structure search, of 100 prompts", "Prompt", paste(sizes, "points")
)
prompts <- list(
  "Pure noise" = rnorm,
  "A sine of 3 noise SDs" = function(n) 3 * sin(2 * pi * 1:n / runif(1, 4, 8)) + rnorm(n)
)
for (name in names(prompts)) {
  table_row(name, percent(vapply(sizes, function(n) {
    mean(
      replicate(100, {
        belief <- learn(compositional_learner(), 1:n, prompts[[name]](n))
        grepl("periodic", belief$candidates$kernel[1])
      })
    )
  }, 1), 0))
}

table_head(
  "Coverage of the curve / of new observations, in 300 curves", "Learner", "Curves",
  paste(sizes, "points")
)
rbf <- gp_learner(rbf_kernel(), estimate = TRUE)
smooth <- noisy_curve(oracle_rbf(1.5), 0.2, even = FALSE)
seasonal <- function(a, b) outer(a - 5, b - 5) / 25 + exp(-2 * sin(pi * outer(a, b, "-") / 3)^2)
curves <- list(
  list("Estimated RBF", rbf, "RBF, uneven", smooth),
  list("Estimated RBF", rbf, "RBF, even", noisy_curve(oracle_rbf(2), 0.3, even = TRUE)),
  list(
    "Estimated RBF", rbf, "Matern 2.5, uneven",
    noisy_curve(oracle_matern(2.5, 2), 0.2, even = FALSE)
  ),
  list("Compositional", compositional_learner(), "RBF, uneven", smooth),
  list(
    "Compositional", compositional_learner(), "Trend and season, uneven",
    noisy_curve(seasonal, 0.2, even = FALSE)
  ),
  list(
    "MaxEnt", maxent_learner(), "Second-order autoregression, 5 ahead", forecast_of(c(1.3, -0.6))
  ),
  list("MaxEnt", maxent_learner(), "First-order autoregression, 5 ahead", forecast_of(0.7)),
  list("MaxEnt", maxent_learner(), "RBF, uneven", smooth)
)
for (case in curves) {
  table_row(case[[1]], case[[3]], vapply(sizes, function(n) {
    paste(percent(interval_coverage(case[[2]], case[[4]], n, 300)), collapse = " / ")
  }, ""))
}
