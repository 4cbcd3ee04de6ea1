test_that("it finds the trend and the year in real series, and beats repeating last year", {
  for (series in list(log(AirPassengers), window(co2, 1983))) {
    y <- c(series)
    seen <- seq_len(length(y) - 24)
    future <- length(seen) + 1:24
    belief <- learn(compositional_learner(), seen, y[seen])
    periods <- coef(belief)[grep("period$", names(coef(belief)))]
    expect_lt(min(abs(periods - 12)), 0.1)
    forecast <- predict(belief, future)$mean
    expect_gt(mean(forecast[13:24]), mean(forecast[1:12]))
    expect_lt(mean((forecast - y[future])^2), mean((y[future - 12] - y[future])^2))
    expect_false(is.unsorted(belief$candidates$bic))
    expect_equal(belief$candidates$bic[1], BIC(logLik(belief)), tolerance = 1e-6)
  }
})

test_that("a term's belief is the literal one, and the terms add up", {
  belief <- learn(gp_learner(linear_kernel() + rbf_kernel(2), 0.1, mean = 3), gp_x, gp_y)
  parts <- belief_parts(belief, c(2, 8))
  summed <- c(tapply(parts$mean, parts$x, sum))
  expect_equal(3 + summed, predict(belief, c(2, 8))$mean, ignore_attr = TRUE)
  k <- oracle_rbf(2)
  whole <- outer(gp_x, gp_x) + k(gp_x, gp_x) + diag(0.01, 6)
  expect_equal(parts$sd[4]^2, drop(1 - k(8, gp_x) %*% solve(whole, k(gp_x, 8))))
})

test_that("learners that infer their kernel work in choices and in teaching", {
  trials <- compositional_trials(1, seed = 1, n_prompt = 40, n_completion = 20)
  task <- reference_task(1, candidates = c(0, 3, 5, 8, 10))
  learners <- list(compositional_learner(max_parts = 2), gp_learner(rbf_kernel(), estimate = TRUE))
  for (learner in learners) {
    scores <- score_options(learner, trials)
    first <- curves_by_trial(trials)[[1]]
    belief <- learn(learner, first$prompt$x, first$prompt$y)
    expect_equal(scores$score[2], c(logLik(belief, first$others$rbf$x, first$others$rbf$y)))
    task$learner <- learner
    utilities <- combn(task$candidates, 3, function(set) expected_utility(task, set, log = TRUE))
    expect_equal(teach(optimal_teacher(), task, 3)$log_utility, max(utilities))
    picked <- teach(uncertainty_teacher(), task, 3)$x
    expect_length(picked, 3)
    expect_length(intersect(picked, task$candidates), 3)
  }
  expect_equal(scores$option[1:3], c("compositional", "rbf", "spectral"))
})

test_that("degenerate prompts get a sensible fit or a clear error", {
  level <- learn(compositional_learner(), 1:10, rep(2, 10))
  expect_equal(predict(level, 12)$mean, 2)
  line <- learn(compositional_learner(), 1:20, 3 * 1:20)
  expect_equal(predict(line, 30)$mean, 90, tolerance = 1e-3)
  expect_refused(learn(compositional_learner(), 1, 1), "at least 3")
  expect_refused(learn(compositional_learner(), 1:1001, 1:1001), "limit is 1,000")
})

test_that("a short prompt's structure is as likely as a literal climb finds it to be", {
  withr::local_seed(9)
  x <- sort(runif(sample(12:36, 1), 0, 20))
  y <- x / 4 + sin(1.3 * x) + rnorm(length(x), sd = 0.15)
  belief <- learn(compositional_learner(), x, y)
  expect_equal(belief$candidates$kernel[1], "rbf * periodic * linear")
  # The line's offset has a hill on each side of the points.
  cost <- function(p) {
    distances <- abs(outer(x, x, "-"))
    exponent <- p[1] - distances^2 / (2 * exp(2 * p[2])) - 2 * (sin(pi * distances / p[3]) / p[4])^2
    covariance <- exp(exponent) * tcrossprod(x - p[5]) + diag(exp(2 * p[6]), length(x))
    -oracle_log_density(y, p[7], covariance)
  }
  tops <- vapply(c(-50, 50), function(offset) {
    -optim(c(-6, 3, 4.8, 2, offset, -2, 2), cost, method = "BFGS")$value
  }, 1)
  expect_gt(c(logLik(belief)), max(tops) - 0.01)
})
