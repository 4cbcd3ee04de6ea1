test_that("effort goes to the way of moving that went furthest for it, and none is dropped", {
  # A row for each latent. In the first, the second way went as far as the third for half as much.
  spent <- rbind(c(1, 1, 2, 1), c(1, 1, 1, 1))
  travel <- rbind(c(0, 4, 4, 9), c(5, 5, 5, 0))
  factors <- way_factors(list(travel, 100 * travel, 0 * travel), spent)
  expect_equal(factors[1, ], c(3 * (0.08 + 0.76 * c(0, 4, 1) / 5), 1))
  expect_equal(factors[2, ], rep(1, 4))
  expect_true(all(way_factors(list(0 * travel), spent) > 0))
})

test_that("rounds shorten near convergence, and never outgrow the room for draws", {
  expect_equal(next_round_length(hold = 500, kept = 500, is_far = TRUE), 250)
  expect_equal(next_round_length(hold = 500, kept = 500, is_far = FALSE), 125)
  expect_equal(next_round_length(hold = 875, kept = 500, is_far = TRUE), 125)
})
