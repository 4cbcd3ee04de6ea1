check_population <- function(windows, gamma) {
  responses <- simulate_choices(maxent_learner(), rough, 40, gamma, seed = 1, window = windows)
  check_clusters(cluster_participants(confusion_matrices(rough, responses), seed = 1), 40, seed = 1)
}

test_that("two populations give stable clusters, and one gives an honest word", {
  two <- check_population(rep(c(2, 40), c(30, 10)), 2)
  expect_equal(as.data.frame(two), data.frame(cluster = 1:2, size = c(30L, 10L), stability = 1))
  expect_equal(two$p_value, 1 / 41)
  one <- check_population(2, 0.4)
  expect_output(print(one), "show no\\s+clusters")
  expect_lt(min(as.data.frame(one)$stability), min(as.data.frame(two)$stability))
  expect_draws(autoplot(one))
})
