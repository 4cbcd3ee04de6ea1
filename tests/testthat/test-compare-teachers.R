teachers <- list(
  Random = random_teacher(), Spread = spread_teacher(), Uncertainty = uncertainty_teacher()
)
comparison <- compare_teachers(teachers, reference_task(), 3, replicates = 30, seed = 1)

test_that("intervals and paired differences are those of t.test", {
  lessons <- as.data.frame(comparison, by = "replicate")
  mse <- split(lessons$mse, lessons$teacher)
  means <- subset(as.data.frame(comparison), measure == "mse" & teacher == "Spread")
  expect_equal(c(means$lower, means$upper), c(t.test(mse$Spread)$conf.int))
  pairs <- as.data.frame(comparison, by = "pair")
  pair <- subset(pairs, measure == "mse" & teacher == "Spread" & versus == "Random")
  expect_equal(c(pair$lower, pair$upper), c(t.test(mse$Spread, mse$Random, paired = TRUE)$conf.int))
  expect_identical(comparison$lessons$known[[1]], comparison$lessons$known[[3]])
  expect_output(print(comparison), "30 known sets")
})

test_that("Figure 1 has six panels of known and taught points, and a utility panel", {
  figure <- autoplot(comparison, type = "lessons")
  expect_equal(as.vector(table(ggplot2::layer_data(figure, 4)$PANEL)), rep(5, 6))
  expect_equal(ggplot2::layer_data(autoplot(comparison))$y, as.data.frame(comparison)$mean[1:3])
})
