test_that("roughness, slope damping and error follow their definitions", {
  x <- 1:30
  y <- x + sin(2 * x)
  trials <- drawing_trials(
    data.frame(trial = 1, curve = rep(c("prompt", "target"), c(20, 10)), x, y)
  )
  drawn <- 20 + (1:10 + sin(2 * 21:30)) / 2
  measures <- measure_drawings(
    trials, data.frame(participant = "a", trial = 1, x = 21:30, y = drawn)
  )
  roughness <- function(y) sqrt(mean((diff(y, differences = 2) / 2)^2))
  slope <- function(y) unname(coef(lm(y ~ seq_along(y)))[2])
  expect_equal(measures$roughness_ratio, roughness(drawn) / roughness(y[1:20]))
  expect_equal(measures$slope_ratio, slope(drawn) / slope(y[1:20]))
  errors <- drawn - y[21:30]
  expect_equal(measures$rmse, sqrt(mean(errors^2)))
  expect_equal(measures$bias, mean(errors))
})

test_that("measures that are not defined are NA", {
  trials <- drawing_trials(data.frame(trial = 1, curve = "prompt", x = 1:9, y = 3))
  measures <- measure_drawings(
    trials, data.frame(participant = 1:4 > 1, trial = 1, x = 10:13, y = c(1, 2, 5, 3))
  )
  expect_true(all(is.na(measures[c("roughness_ratio", "slope_ratio", "rmse")])))
})

test_that("a perfect copy is as rough as its prompt, however it was clicked", {
  withr::local_seed(1)
  ratio <- function(y, x, drawn) {
    trials <- drawing_trials(data.frame(trial = 1, curve = "prompt", x = 0:100, y = y))
    drawing <- data.frame(participant = 1, trial = 1, x, y = drawn)
    suppressMessages(measure_drawings(trials, drawing))$roughness_ratio
  }
  jagged <- cumsum(rnorm(101))
  for (n in c(8, 40, 100, 2000)) {
    x <- runif(n, 0, 100)
    expect_equal(ratio(jagged, x, approx(0:100, jagged, x)$y), 1)
    expect_near(ratio(sin(0:100 / 5), x, sin(x / 5)), 1, 0.03)
    expect_near(ratio(sin(0:100 / 5), x, sin(x / 5) / 2), 0.5, 0.02)
  }
  continued <- replicate(30, {
    x <- runif(40, 100, 200)
    ratio(sin(0:100 / 5), x, sin(x / 5))
  })
  expect_near(mean(continued), 1, 0.05)
})

test_that("damping is also measured from the last point seen", {
  trials <- drawing_trials(data.frame(trial = 1, curve = "prompt", x = 1:20, y = 1:20))
  damping <- function(x, y) {
    measures <- measure_drawings(trials, data.frame(participant = 1, trial = 1, x, y))
    unlist(measures[c("slope_ratio", "rise_ratio")])
  }
  expect_equal(damping(21:30, 20 + 1:10 / 2), c(slope_ratio = 0.5, rise_ratio = 0.5))
  expect_equal(
    damping(21:30, 21:30 - 4),
    c(slope_ratio = 1, rise_ratio = coef(lm(I(1:10 - 4) ~ 0 + I(1:10)))[[1]])
  )
  expect_equal(damping(-9:0, 1 + -10:-1 / 4)[["rise_ratio"]], 0.25)
  expect_true(is.na(damping(5:15, 5:15)[["rise_ratio"]]))
})

test_that("a pen that overshoots the last dot has no rise", {
  trials <- drawing_trials(data.frame(trial = 1, curve = "prompt", x = 1:20, y = 1:20))
  rise <- function(x) {
    measure_drawings(trials, data.frame(participant = 1, trial = 1, x, y = x))$rise_ratio
  }
  expect_equal(c(rise(1:21), rise(1:30)), c(NA, 1))
})
