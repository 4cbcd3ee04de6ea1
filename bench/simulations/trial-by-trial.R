source("bench/common.R")
source("tests/testthat/helper-people.R")
stack_rows <- function(tables) do.call(rbind, lapply(tables, as.data.frame))
set.seed(1)
learners <- delosh_learners()

table_head("Named by BIC, of 40 simulated people", "Function", "Truth", names(learners), "Guessing")
for (shape in c("linear", "exponential", "quadratic")) {
  for (truth in names(learners)) {
    people <- delosh_people(truth, shape, 40)
    fits <- lapply(learners, fit_predictions, people)
    table_row(shape, truth, as.data.frame(compare_fits(!!!fits, margin = 0))$wins_bic)
  }
}

table_head("Recovery and 95% intervals", "People", "Parameter", "Rank correlation", "Coverage")
recovered <- function(label, fit, responses, terms) {
  truth <- attr(responses, "parameters")
  intervals <- confint(fit, terms)
  for (term in terms) {
    own <- intervals[intervals$term == term, ]
    covered <- mean(own$lower <= truth[[term]] & own$upper >= truth[[term]])
    table_row(
      label, term, sprintf("%.2f", cor(own$estimate, truth[[term]], method = "spearman")),
      percent(covered)
    )
  }
}
responses <- simulate_predictions(
  delta_rule(), drifting_steps(60), 40, 0.5, rate = runif(40, 0.05, 0.9)
)
recovered(
  "40 delta-rule learners, 60 steps", fit_predictions(delta_rule(), responses), responses, "rate"
)
responses <- delosh_people("EXAM", "quadratic", 100)
recovered(
  "100 by EXAM, as above", fit_predictions(exam_learner(), responses), responses, c("width", "rate")
)
searcher <- gp_learner(rbf_kernel(2), 0.1, 0, free = "lengthscale")
responses <- simulate_searches(
  searcher, random_search_trials(16, 1:30, noise_sd = 0.1), 200, rlnorm(200, log(4), 0.5),
  rlnorm(200, log(0.5), 0.6),
  lengthscale = rlnorm(200, log(1.5), 0.5)
)
recovered(
  "200 searchers, 128 picks", fit_searches(searcher, responses, 1:30), responses,
  c("lengthscale", "gamma", "bonus")
)
