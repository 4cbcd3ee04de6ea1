check_population <- function(windows, gamma) {
  responses <- simulate_choices(maxent_learner(), rough, 40, gamma, seed = 1, window = windows)
  check_clusters(cluster_participants(confusion_matrices(rough, responses), seed = 1), 40, seed = 1)
}

test_that("two populations give stable clusters, and one gives an honest word", {
  two <- check_population(rep(c(2, 40), c(30, 10)), 2)
  expect_equal(as.data.frame(two), data.frame(cluster = 1:2, size = c(30L, 10L), stability = 1))
  expect_equal(two$p_value, 1 / 41)
  one <- check_population(2, 0.4)
  expect_output(print(one), "no\\s+evidence")
  expect_lt(min(as.data.frame(one)$stability), min(as.data.frame(two)$stability))
})

test_that("a single skewed population is not taken for clusters", {
  gammas <- withr::with_seed(1, replicate(10, rlnorm(40, log(0.9), 0.6), simplify = FALSE))
  expect_lte(sum(vapply(gammas, function(gamma) check_population(2, gamma)$p_value, 1) <= 0.05), 1)
})

test_that("a single peak is kept, and a second one is spread out", {
  expect_equal(unimodal_quantiles(qexp(ppoints(20))), qexp(ppoints(20)))
  expect_equal(unimodal_quantiles(c(0, 1, 2, 3, 11, 13)), c(0, 1, 2, 3, 8, 13))
})
