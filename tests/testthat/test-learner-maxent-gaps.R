autoregression <- function(n) c(arima.sim(list(ar = c(1.3, -0.6)), n))

# The stationary covariance of n successive values.
stationary_covariance <- function(belief, n) {
  correlations <- ARMAacf(coef(belief), lag.max = n)
  variance <- sigma(belief)^2 / (1 - sum(coef(belief) * correlations[1 + seq_along(coef(belief))]))
  variance * toeplitz(unname(correlations[1:n]))
}

test_that("gaps and forecasts past them are the literal Gaussian conditional", {
  y <- withr::with_seed(1, autoregression(60))
  wanted <- c(10:14, 16, 30, 59, 61:65)
  seen <- setdiff(1:60, wanted)
  belief <- learn(maxent_learner(2), seen, y[seen])
  joint <- stationary_covariance(belief, 65)
  expected <- oracle_gp(function(a, b) joint[a, b], seen, y[seen], wanted, 0)
  expect_equal(belief_moments(belief, wanted)[1:2], expected)
  expect_equal(predict(belief, wanted, point_estimate = TRUE)$sd, sqrt(diag(expected$covariance)))
  y[wanted[1:8]] <- NA
  expect_message(with_na <- learn(maxent_learner(2), 1:60, y), "8 missing")
  expect_identical(with_na, belief)
})

test_that("with gaps the estimates are those of arima's Kalman filter", {
  withr::local_seed(1)
  y <- replace(autoregression(3000), sample(3:2999, 900), NA)
  belief <- suppressMessages(learn(maxent_learner(2), 1:3000, y))
  peer <- arima(y, c(2, 0, 0), include.mean = FALSE)
  expect_near(c(coef(belief), sigma(belief)^2), c(coef(peer), peer$sigma2), 0.005)
  expect_near(logLik(belief), logLik(peer), 0.5)
})

test_that("95% intervals cover ahead, behind and in gaps", {
  withr::local_seed(1)
  hidden <- list(behind = 1:10, gaps = c(20:24, 33, 45:48), ahead = 61:70)
  place <- rep(seq_along(hidden), lengths(hidden))
  inside <- replicate(300, {
    y <- autoregression(70)
    seen <- setdiff(1:70, unlist(hidden))
    believed <- predict(learn(maxent_learner(2), seen, y[seen]), unlist(hidden))
    tapply(abs(y[believed$x] - believed$mean) < qnorm(0.975) * believed$sd, place, mean)
  })
  expect_near(rowMeans(inside), rep(0.95, 3), 0.02)
})

test_that("before the first point it is the forecast of the reversed series", {
  y <- c(log(lynx))
  expect_equal(
    predict(learn(maxent_learner(3), 1:114, y), c(0, -1, -7), point_estimate = TRUE)[-1],
    predict(learn(maxent_learner(3), 1:114, rev(y)), c(115, 116, 122), point_estimate = TRUE)[-1]
  )
})

test_that("exact curves are recovered in gaps, between nodes and before the start", {
  seen <- setdiff(1:50, c(2, 20:27))
  at <- c(-3, 2, 10.5, 23, 24.3, 55.5)
  expect_near(predict(learn(maxent_learner(2), seen, 2 * seen + 1), at)$mean, 2 * at + 1, 1e-5)
  sine <- predict(learn(maxent_learner(), seen, sin(seen / 4)), at)
  expect_near(sine$mean, sin(at / 4), 2e-4)
  belief <- learn(maxent_learner(2), 1:114, log(lynx))
  between <- predict(belief, c(10, 10.1, 10.5), point_estimate = TRUE)
  expect_equal(between$sd / between$sd[3], c(0, 0.6, 1))
})

test_that("filled gaps in seasonal series beat a straight line", {
  for (y in list(c(nottem), c(co2), c(log(AirPassengers)))) {
    # Half-year gaps that start in every season.
    gaps <- c(outer(0:5, seq(30, length(y) - 20, by = 31), "+"))
    x <- seq_along(y)[-gaps]
    error <- function(filled) sqrt(mean((filled - y[gaps])^2))
    filled <- predict(learn(maxent_learner(), x, y[x]), gaps)$mean
    expect_lt(error(filled), error(approx(x, y[x], gaps)$y) / 2)
  }
})

test_that("on uneven x the posterior is the literal one of the latent grid", {
  withr::local_seed(1)
  x <- c(1, sort(runif(28, 1, 30)), 30)
  y <- sin(x / 2) + rnorm(30, sd = 0.2)
  belief <- learn(maxent_learner(2), x, y)
  # Each point is read off the cubic through its four nearest nodes.
  interpolation <- matrix(0, 30, 30)
  for (i in seq_along(x)) {
    nodes <- min(max(floor(x[i]) - 1, 1), 27) + 0:3
    powers <- outer(nodes - x[i], 0:3, "^")
    interpolation[i, nodes] <- solve(t(powers), c(1, 0, 0, 0))
  }
  # The first two nodes have a prior of their own, and the rest follow the recursion.
  filled <- approx(x, y, 1:30)$y
  autocovariances <- c(acf(filled, 1, "covariance", FALSE)$acf)
  opening <- solve(toeplitz(autocovariances))
  recursion <- matrix(0, 28, 30)
  for (node in 3:30) {
    recursion[node - 2, node - 0:2] <- c(1, -coef(belief))
  }
  noise_variance <- belief$noise_sd^2
  precision <- crossprod(recursion) / sigma(belief)^2 + crossprod(interpolation) / noise_variance
  precision[1:2, 1:2] <- precision[1:2, 1:2] + opening
  pull <- crossprod(interpolation, y) / noise_variance
  pull[1:2] <- pull[1:2] + mean(filled) * rowSums(opening)
  expect_equal(predict(belief, 1:30)$mean, c(solve(precision, pull)))
  expect_equal(predict(belief, 1:30, point_estimate = TRUE)$sd, sqrt(diag(solve(precision))))
  expect_equal(belief$noise_sd, 0.2, tolerance = 0.4)
  expect_output(print(belief), "Uneven x")
})

test_that("as x nears an even grid the model becomes the paper's", {
  y <- c(log(lynx))
  paper <- learn(maxent_learner(2), 1:114, y)
  nudge <- c(0, withr::with_seed(1, runif(112, -1, 1)), 0)
  expect_equal(coef(learn(maxent_learner(2), 1:114 + nudge / 200, y)), coef(paper))
  nearly <- learn(maxent_learner(2), 1:114 + nudge / 50, y)
  expect_false(nearly$on_grid)
  expect_near(predict(nearly, 115:120)$mean, predict(paper, 115:120)$mean, 0.1 * sigma(paper))
  expect_refused(learn(maxent_learner(2, "burg"), 1:114 + nudge / 5, y), "Burg.*ols")
})

test_that("MaxEnt scores options on uneven x, and can be taught", {
  curves <- data.frame(
    trial = 1,
    curve = c(rep("prompt", 6), "a", "b"),
    x = c(gp_x, 2, 2),
    y = c(gp_y, 0, 5)
  )
  learner <- maxent_learner(1, rule = "likelihood", intercept = FALSE)
  belief <- learn(learner, gp_x, gp_y)
  believed <- predict(belief, 2, noise = TRUE, point_estimate = TRUE)
  expected <- dnorm(c(0, 5), believed$mean, believed$sd, log = TRUE)
  expect_equal(score_options(learner, choice_trials(curves))$score, expected)
  task <- reference_task(NULL, maxent_learner(), candidates = 0:10)
  expect_message(before <- expected_utility(task, NULL, log = TRUE), "needs 3 points")
  for (teacher in list(uncertainty_teacher(), optimal_teacher("greedy"))) {
    expect_gt(teach(teacher, task, 7)$log_utility, before)
  }
})
