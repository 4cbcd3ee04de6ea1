test_that("intervals end where the literal profile drops by the cut-off", {
  responses <- rough_responses[rough_responses$participant == "simulated_01", ]
  fit <- fit_choices(maxent_learner(), rough, responses)
  intervals <- confint(fit)
  floor <- c(logLik(fit)) - qchisq(0.95, 1) / 2
  scores <- score_options(maxent_learner(), rough)
  loglik <- function(window, gamma) {
    table <- matrix(scores$score[scores$window == window], ncol = 3, byrow = TRUE)
    oracle_choice_loglik(table, match(responses$choice, c(0.25, 1, 4)), gamma)
  }
  for (gamma in c(intervals$lower[2], intervals$upper[2])) {
    expect_near(max(sapply(1:49, loglik, gamma)), floor, 1e-3)
  }
  best <- sapply(1:49, function(window) optimize(loglik, c(0, 20), window = window, maximum = TRUE)$objective)
  expect_equal(intervals$values[1], toString(which(best >= floor)))
})

test_that("intervals reach 0 and Inf where the data allow", {
  interval <- function(choice) {
    fit <- fit_choices(scoring_learner(), trials_scoring(cbind(1, 0)), answers(choice, 1))
    unlist(confint(fit)[c("lower", "upper")], use.names = FALSE)
  }
  expect_equal(interval(rep("a", 20)), c(qlogis(exp(-qchisq(0.95, 1) / 40)), Inf), tolerance = 1e-4)
  expect_equal(interval(c("a", "b"))[1], 0)
  expect_refused(confint(fit_choices(guessing_learner(), rough, rough_responses)), "no free")
})
