test_that("roughness, slope damping and error follow their definitions", {
  x <- 1:30
  y <- x + sin(2 * x)
  trials <- drawing_trials(data.frame(trial = 1, curve = rep(c("prompt", "target"), c(20, 10)), x, y))
  drawn <- 20 + (1:10 + sin(2 * 21:30)) / 2
  measures <- measure_drawings(trials, data.frame(participant = "a", trial = 1, x = 21:30, y = drawn))
  roughness <- function(y) sqrt(mean((diff(y, differences = 2) / 2)^2))
  slope <- function(y) unname(coef(lm(y ~ seq_along(y)))[2])
  expect_equal(measures$roughness_ratio, roughness(drawn) / roughness(y[1:20]))
  expect_equal(measures$slope_ratio, slope(drawn) / slope(y[1:20]))
  expect_equal(c(measures$rmse^2, measures$bias), c(mean((drawn - y[21:30])^2), mean(drawn - y[21:30])))
})

test_that("measures that are not defined are NA", {
  trials <- drawing_trials(data.frame(trial = 1, curve = "prompt", x = 1:9, y = 3))
  measures <- measure_drawings(trials, data.frame(participant = 1:4 > 1, trial = 1, x = 10:13, y = c(1, 2, 5, 3)))
  expect_true(all(is.na(measures[c("roughness_ratio", "slope_ratio", "rmse")])))
})
