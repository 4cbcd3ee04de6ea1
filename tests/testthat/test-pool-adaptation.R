test_that("effort goes to the way of moving that went furthest for it, and none is dropped", {
  # A row for each latent. In the first, the second way went as far as the third for half as much.
  spent <- rbind(c(1, 1, 2, 1), c(1, 1, 1, 1))
  travel <- rbind(c(0, 4, 4, 9), c(5, 5, 5, 0))
  factors <- way_factors(list(travel, 100 * travel, 0 * travel), spent)
  expect_equal(factors[1, ], c(3 * (0.06 + 0.82 * c(0, 4, 1) / 5), 1))
  expect_equal(factors[2, ], rep(1, 4))
  expect_true(all(way_factors(list(0 * travel), spent) > 0))
})

test_that("rounds shorten near convergence, and never outgrow the room for draws", {
  expect_equal(next_round_length(hold = 500, kept = 500, is_far = TRUE), 250)
  expect_equal(next_round_length(hold = 500, kept = 500, is_far = FALSE), 125)
  expect_equal(next_round_length(hold = 875, kept = 500, is_far = TRUE), 125)
})

test_that("chains cross often between a large error and frequent slips", {
  withr::local_seed(1)
  trials <- vctrs::vec_rbind(!!!lapply(1:2, function(trial) {
    x <- runif(24, 0, 100)
    data.frame(trial, step = 1:24, x, y = ifelse(1:24 <= 16, 20 + 0.6 * x + rnorm(24, 0, 3), NA))
  }))
  responses <- simulate_predictions(
    rule_learner(), trials, n = 8, error_sd = 4,
    anchor = rep(c(0.05, 0.4), each = 4), carry = 0.3, seed = 1
  )
  # Both accounts fit these three. Chains that seldom cross can agree on the wrong one.
  three <- responses[responses$participant %in% paste0("simulated_", c(1, 2, 5)), ]
  pooled <- pool_participants(fit_predictions(rule_learner(), three))
  expect_true(pooled$convergence$converged)
  effects <- tidy(pooled, effects = "fixed")
  expect_gt(effects$own.high[effects$parameter == "error_sd"], 4)
})
