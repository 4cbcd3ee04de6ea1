learn_series <- function(y, ...) learn(maxent_learner(...), seq_along(y), y)

test_that("the reference values hold", {
  belief <- learn_series(staircase, 2)
  expect_near(c(coef(belief), sigma(belief)), c(0.2538071066, 1.0112803158, 0.7252204675), 1e-10)
  belief <- learn_series(staircase, 2, "burg")
  expect_near(c(coef(belief), sigma(belief)^2), c(0.3146479218, 0.6641258295, 2.1208333641), 1e-10)
  belief <- learn_series(sunspot.year, 3)
  expect_near(coef(belief), c(1.5775345987, -0.8222268518, 0.1515209936), 1e-9)
  expect_near(sigma(belief), 18.7490611346, 1e-9)
})

test_that("R's own series agree with ar.ols and ar.burg", {
  for (y in list(sunspot.year, lynx, co2)) {
    for (window in c(1, 2, 5, 13)) {
      ols <- ar.ols(y, FALSE, window, demean = FALSE, intercept = FALSE)
      belief <- learn(maxent_learner(window), time(y), y)
      expect_near(coef(belief), c(ols$ar), 1e-8)
      expect_equal(sigma(belief)^2, c(ols$var.pred), tolerance = 1e-8)
      burg <- ar.burg(y, FALSE, window, demean = FALSE)
      belief <- learn_series(y, window, "burg")
      expect_near(coef(belief), burg$ar, 1e-8)
      expect_equal(sigma(belief)^2, burg$var.pred, tolerance = 1e-8)
    }
  }
})

test_that("an intercept agrees with lm and with a demeaned ar.burg", {
  lags <- embed(c(lynx), 4)
  expect_equal(
    unname(coef(learn_series(lynx, 3, intercept = TRUE))), unname(coef(lm(lags[, 1] ~ lags[, -1])))
  )
  expect_equal(
    predict(learn_series(lynx, 3, "burg", intercept = TRUE), 115:120)$mean,
    c(predict(ar.burg(lynx, FALSE, 3), n.ahead = 6)$pred)
  )
})

test_that("forecasts, their SDs and the likelihood agree with base R", {
  ols <- ar.ols(sunspot.year, FALSE, 4, demean = FALSE, intercept = FALSE)
  expected <- predict(ols, sunspot.year, n.ahead = 30)
  belief <- learn(maxent_learner(4), time(sunspot.year), sunspot.year)
  forecast <- predict(belief, 1989:2018, point_estimate = TRUE)
  expect_equal(forecast$mean, c(expected$pred))
  expect_equal(forecast$sd, c(expected$se))
  expect_true(all(diff(forecast$sd) > 0))
  lags <- embed(c(sunspot.year), 5)
  expect_equal(BIC(logLik(belief)), BIC(lm(lags[, 1] ~ 0 + lags[, -1])))
})

test_that("draws follow the recursion with fresh innovations", {
  belief <- learn_series(log(lynx), 2)
  y <- c(tail(log(lynx), 2), simulate(belief, seed = 1, x = 115:164, point_estimate = TRUE)$y)
  innovations <- drop(embed(y, 3) %*% c(1, -coef(belief)))
  expect_equal(innovations, sigma(belief) * withr::with_seed(1, rnorm(50)))
})

test_that("exact constants, lines and sines continue", {
  for (method in c("ols", "burg")) {
    expect_equal(predict(learn_series(rep(5, 20), NULL, method), 21:22)$mean, c(5, 5))
    expect_equal(predict(learn_series(rep(0, 20), 3, method), 21:22)$mean, c(0, 0))
  }
  expect_equal(predict(learn_series(1:20, 3), 21:22)$mean, c(21, 22))
  expect_equal(predict(learn_series(sin(1:40 / 3), 12), 41:80)$mean, sin(41:80 / 3))
  for (prompt in list(rep(5, 20), 1:20)) {
    trials <- choice_trials(one_trial(prompt, line = 21:24, level = rep(5, 4)))
    fit <- fit_choices(maxent_learner(3), trials, answers(c("line", "level"), 1))
    expect_equal(sum(predict(fit)$probability), 2)
    expect_true(all(is.finite(score_options(maxent_learner(), trials)$score)))
  }
})

test_that("the default window is the one with the lowest small-sample AIC", {
  y <- c(log(lynx))
  criteria <- sapply(1:55, function(window) {
    rows <- length(y) - window
    2 * log(oracle_ar(y, window)$sigma) + 2 * (window + 1) / (rows - window - 2)
  })
  expect_length(coef(learn_series(y)), which.min(criteria))
})

test_that("a window that is too long gives the longest that fits", {
  expect_refused(learn_series(staircase, 5), "longest window that fits is 4")
  expect_refused(score_options(maxent_learner(50), rough), "longest window that fits is 49")
  expect_refused(learn_series(1:2), "at least 3")
  expect_refused(maxent_learner(1.5), "window.*whole")
  expect_refused(maxent_learner(method = "yule"), "method")
})

test_that("a one-step interval is the regression's own prediction interval", {
  y <- c(log(lynx))[1:14]
  lags <- data.frame(embed(y, 3))
  regression <- lm(X1 ~ X2 + X3, lags)
  expected <- predict(regression, data.frame(X2 = y[14], X3 = y[13]), interval = "prediction")
  ours <- predict(learn_series(y, 2, intercept = TRUE), 15)
  # The draws leave an error of about 2% in the width.
  expect_equal(qnorm(0.975) * ours$sd, expected[, "upr"] - expected[, "fit"], tolerance = 0.06)
  expect_equal(ours$mean, expected[, "fit"])
})

test_that("an interval is repeatable, leaves the random stream alone, and agrees with the draws", {
  belief <- learn_series(staircase)
  withr::local_seed(1)
  before <- .Random.seed
  believed <- predict(belief, 11:13)
  expect_identical(.Random.seed, before)
  expect_identical(predict(belief, 13)$sd, believed$sd[3])
  draws <- simulate(belief, 20000, seed = 1, x = 11:13)
  inside <- abs(draws$y - believed$mean) < 1.96 * believed$sd
  expect_near(c(tapply(inside, draws$x, mean)), rep(0.95, 3), 0.006)
})

test_that("with an intercept, a window must leave a spare row", {
  nine <- staircase[-1]
  expect_refused(learn_series(nine, 4, intercept = TRUE), "longest window that fits is 3")
})
