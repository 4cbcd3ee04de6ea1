test_that("the utility matches the reference, the literal formula and Monte Carlo", {
  task <- reference_task()
  expect_near(expected_utility(task, numeric(), log = TRUE), -12.8360291457, 1e-8)
  taught <- c(0.3, 8.1, 9.7)
  expect_equal(
    expected_utility(task, taught, log = TRUE),
    oracle_log_utility(oracle_rbf(1.5), x_sin_x, c(task$known, taught), task$targets, 0.1)
  )
  seen <- c(task$known, taught)
  draws <- simulate(learn(task$learner, seen, x_sin_x(seen)), 20000, seed = 1, x = task$targets)
  utilities <- exp(-tapply((draws$y - x_sin_x(draws$x))^2, draws$draw, mean))
  expect_near(expected_utility(task, taught), mean(utilities), 4 * sd(utilities) / sqrt(20000))
})

test_that("a target may be values on a grid, and nothing need be known", {
  targets <- seq(10, 0, by = -0.25)
  learner <- gp_learner(rbf_kernel(1.5), 0.1)
  for (f in list(x_sin_x(targets), data.frame(x = targets, y = x_sin_x(targets)))) {
    expect_equal(
      expected_utility(teaching_task(f, targets, NULL, learner), c(2, 8), log = TRUE),
      oracle_log_utility(oracle_rbf(1.5), x_sin_x, c(2, 8), targets, 0.1)
    )
  }
  halfway <- teaching_task(c(0, 4), c(0, 1), 0.5, learner)
  expect_equal(subset(as.data.frame(halfway), role == "known")$y, 2)
})

test_that("huge errors stay finite in log space", {
  task <- teaching_task(function(x) 1e3 * x, 0:10, NULL, gp_learner(rbf_kernel()))
  expect_equal(
    expected_utility(task, NULL, log = TRUE),
    oracle_log_utility(oracle_rbf(1), task$f, numeric(), 0:10, 0)
  )
})

test_that("noise-free learners and nearly equal points give no NaN", {
  task <- reference_task(c(3, 3 + 1e-9), gp_learner(rbf_kernel(3)))
  expect_true(is.finite(expected_utility(task, c(3, 5, 5 + 1e-12), log = TRUE)))
  for (teacher in list(optimal_teacher(), optimal_teacher("greedy"), uncertainty_teacher())) {
    expect_true(is.finite(teach(teacher, task, 4)$log_utility))
  }
  expect_output(print(teach(optimal_teacher(), task, 2)), "assumed a noise SD of 0.001")
})

test_that("a bad target names the cause", {
  task <- function(f, known = 1) teaching_task(f, 0:5, known, gp_learner(rbf_kernel()))
  expect_refused(task(function(x) ifelse(x == 2, NA, x)), "NA.*x = 2")
  expect_refused(task(function(x) 1), "one number for each x.*Vectorize")
  expect_refused(task(1:3), "each of the 6")
  expect_refused(task(0:5, known = 7), "no values around x = 7")
  expect_refused(teaching_task(sin, 1:6000, 1, gp_learner(rbf_kernel())), "limit is 5,000")
})
