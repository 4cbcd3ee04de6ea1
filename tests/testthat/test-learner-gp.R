test_that("beliefs match scikit-learn's reference values", {
  composite <- linear_kernel() + rbf_kernel(3) * periodic_kernel(3, 1)
  cases <- list(
    list(rbf_kernel(1.5, 2), c(0.89140478, 0.38030624, -8.50715330)),
    list(matern_kernel(0.25, 2), c(0.28737549, 0.84643204, -7.81844294)),
    list(matern_kernel(4, 2), c(0.85276109, 0.28582290, -11.23970801)),
    list(composite, c(0.42483904, 1.08454979, -12.43427582))
  )
  for (case in cases) {
    belief <- learn(gp_learner(case[[1]], noise_sd = 0.1), gp_x, gp_y)
    expect_near(c(unlist(predict(belief, 5)[-1]), logLik(belief)), case[[2]], 1e-8)
  }
})

test_that("predictions, conditional likelihoods and residuals equal the literal formulas", {
  withr::local_seed(1)
  for (x in list(runif(12, 0, 10), 1:12)) {
    y <- rnorm(12)
    new_x <- sort(runif(70, -2, 14))
    new_y <- rnorm(70)
    k <- oracle_matern(1, 2, 3)
    expected <- oracle_gp(k, x, y, new_x, 0.3, mean = 1)
    belief <- learn(gp_learner(matern_kernel(1, 2, 3), 0.3, mean = 1), x, y)
    expect_equal(predict(belief, new_x)$mean, expected$mean)
    expect_equal(predict(belief, new_x)$sd, sqrt(diag(expected$covariance)))
    expect_equal(
      c(logLik(belief, new_x, new_y)),
      oracle_log_density(new_y, expected$mean, expected$covariance + diag(0.09, 70))
    )
    expect_equal(
      residuals(belief, new_x[1:5], new_y[1:5]),
      oracle_gp_residuals(k, x, y - 1, new_x[1:5], new_y[1:5] - 1, 0.3)
    )
  }
})

test_that("draws have the posterior's moments", {
  belief <- learn(gp_learner(rbf_kernel(1.5), 0.3), gp_x, gp_y)
  expected <- oracle_gp(oracle_rbf(1.5), gp_x, gp_y, c(2, 5, 8), 0.3)
  draw <- function(...) matrix(simulate(belief, 40000, seed = 1, x = c(2, 5, 8), ...)$y, 3)
  expect_near(rowMeans(draw()), expected$mean, 0.02)
  expect_near(cov(t(draw())), expected$covariance, 0.02)
  expect_near(cov(t(draw(noise = TRUE))), expected$covariance + diag(0.09, 3), 0.02)
})

test_that("draws from a very smooth kernel are finite and smooth", {
  for (noise_sd in c(0, 0.1)) {
    prior <- learn(gp_learner(rbf_kernel(10), noise_sd), numeric(), numeric())
    y <- simulate(prior, seed = 1, x = 1:100)$y
    expect_gt(sd(y), 0.1)
    expect_lt(max(abs(diff(y, differences = 4))), 0.005)
  }
})

test_that("two heights at one x need noise", {
  belief <- learn(gp_learner(rbf_kernel(), sqrt(0.1)), c(0, 0, 1), c(1, 3, 0))
  believed <- predict(belief, 0)
  expect_near(c(believed$mean, believed$sd^2), c(1.86025012463, 0.04650625312), 1e-10)
  expect_refused(learn(gp_learner(rbf_kernel()), c(0, 0, 1), c(1, 3, 0)), "(?s)x = 0.*noise_sd")
})

test_that("without noise the SD at seen points is near 0, and the jitter is recorded", {
  belief <- learn(gp_learner(rbf_kernel(3, 4)), 1:30, sin(1:30 / 3))
  expect_true(all(predict(belief)$sd >= 0 & predict(belief)$sd < 1e-4))
  expect_equal(belief$jitter, 4e-10)
  expect_output(print(belief), "Jitter")
  expect_identical(learn(gp_learner(rbf_kernel(), 0.1), 1:3, 1:3)$jitter, 0)
  expect_refused(learn(gp_learner(rbf_kernel(30), jitter = 1e-30), 1:99, 1:99), "raise `noise_sd`")
})

test_that("bad points are refused", {
  learner <- gp_learner(rbf_kernel())
  expect_refused(learn(learner, 1:3, 1:2), "3 values.*2")
  expect_refused(learn(learner, 1:3, c(1, Inf, NaN)), "elements 2.*3")
  expect_refused(learn(learner, 1:6000, 1:6000), "limit is 5,000")
  expect_refused(predict(learn(learner, 1, 1), newdata = 2), "newdata")
  expect_refused(learn(ideal_observer(), 1:3, 1:3), "gp_learner")
})

test_that("noisy points are refused by a learner that expects none, wherever it meets them", {
  x <- seq(0, 10, length.out = 25)
  y <- sin(x) + withr::with_seed(1, rnorm(25, sd = 0.2))
  learner <- gp_learner(rbf_kernel(2))
  expect_refused(learn(learner, x, y), "misses them.*noise_sd.*estimate")
  expect_near(predict(learn(learner, x, sin(x)), 10.5)$mean, sin(10.5), 0.01)
  curves <- data.frame(
    trial = "t",
    curve = c(rep("prompt", 25), "a", "b"),
    x = c(x, 12, 12),
    y = c(y, 0, 1)
  )
  expect_refused(score_options(learner, choice_trials(curves)), 'trial "t".*noise_sd')
  expect_refused(score_options(ideal_observer(), choice_trials(curves, rbf_kernel(2))), "noise_sd")
})

test_that("with the default mean, shifting every y changes no fit, for any kind of response", {
  withr::local_seed(1)
  learner <- gp_learner(rbf_kernel(2), 0.1)
  answered <- data.frame(participant = 1, trial = 1)
  steps <- data.frame(answered, step = 1:6, x = c(1, 9, 4, 6, 2, 10), y = rnorm(6))
  curves <- one_trial(rnorm(5), a = rnorm(3), b = rnorm(3))
  logliks <- function(shift) {
    steps$y <- steps$y + shift
    curves$y <- curves$y + shift
    prompt <- drawing_trials(curves[curves$curve == "prompt", ])
    task <- teaching_task(function(x) sin(x) + shift, 0:10, 3, learner)
    choices <- choice_trials(curves, rbf_kernel(2), 0.1)
    fits <- list(
      fit_drawings(learner, prompt, cbind(answered, x = 6:12, y = sin(6:12) + shift)),
      fit_predictions(learner, transform(steps, response = rev(y))),
      fit_searches(learner, steps, 1:10),
      fit_lessons(error_teacher(), task, cbind(answered, x = c(5, 8, 1)), "known")
    )
    scores <- lapply(list(learner, ideal_observer()), score_options, choices)
    c(vapply(fits, logLik, 1), stack_rows(scores)$score)
  }
  centred <- suppressMessages(logliks(0))
  for (shift in c(1, -50)) expect_near(suppressMessages(logliks(shift)), centred, 1e-3)
})

test_that("generated stimuli keep a mean of 0, and the ideal observer can be given one", {
  learner <- function(...) gp_learner(rbf_kernel(5), 0.1, ...)
  trials <- typicality_trials(2, seed = 1, n_prompt = 10, n_completion = 5)
  expect_identical(score_options(learner(), trials), score_options(learner(mean = 0), trials))
  own <- choice_trials(as.data.frame(trials), rbf_kernel(5), 0.1)
  expect_equal(score_options(ideal_observer(mean = 2), own), score_options(learner(mean = 2), own))
})
