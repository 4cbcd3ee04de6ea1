own_gp <- custom_learner(
  function(x, y, new_x, width) oracle_gp(oracle_rbf(width), x, y, new_x, 0.5),
  width = c(0.5, 1), min_points = 0
)

test_that("a custom learner gives what the built-in one that it copies gives", {
  built_in <- gp_learner(rbf_kernel(0.5), 0.5)
  expect_equal(predict(learn(own_gp, gp_x, gp_y), 1:9), predict(learn(built_in, gp_x, gp_y), 1:9))
  lesson <- function(learner) {
    task <- reference_task(1, learner, candidates = 2:9)
    teach(optimal_teacher(), task, 2)
  }
  expect_equal(lesson(own_gp)[c("x", "log_utility")], lesson(built_in)[c("x", "log_utility")])
})

test_that("its candidates are fitted to each participant", {
  level <- custom_learner(
    function(x, y, new_x, span) list(mean = rep(mean(tail(y, span)), length(new_x)), sd = 1),
    span = c(1, 50)
  )
  responses <- simulate_choices(level, rough, 2, gamma = 0.5, seed = 1, span = c(50, 1))
  expect_equal(as.data.frame(fit_choices(level, rough, responses))$span, c(50, 1))
})

test_that("the checker passes sound learners and names each broken promise", {
  failed <- function(learner) with(check_learner(learner), check[!passed])
  sound <- list(maxent_learner(), gp_learner(rbf_kernel(), 0.1), guessing_learner(), own_gp)
  for (learner in sound) {
    expect_length(failed(learner), 0)
  }
  broken <- function(mean) {
    learner <- custom_learner(function(x, y, new_x) list(mean = mean(y, new_x), sd = 1))
    failed(learner)
  }
  expect_true("is deterministic" %in% broken(function(y, at) rnorm(length(at))))
  expect_equal(broken(function(y, at) seq_along(at)), "is consistent")
  expect_equal(broken(function(y, at) at * sd(y)), "learns from its fewest points")
  expect_true("predicts ahead" %in% broken(function(y, at) 0))
})

test_that("a function keeps the variables that it uses, and no others", {
  learner <- local({
    secret <- "not for the saved object"
    slope <- 2
    line <- function(x) if (length(x) > 99) line(x[-1]) else slope * x
    learner <- custom_learner(function(x, y, new_x) list(mean = line(new_x), sd = 1))
    slope <- 3
    learner
  }, new.env(parent = globalenv()))
  saved <- serialize(learner, NULL)
  expect_length(grepRaw("not for the saved", saved), 0)
  expect_equal(predict(learn(unserialize(saved), 1, 1), 5)$mean, 10)
})

test_that("a function keeps a variable that it reads and then assigns", {
  learner <- local({
    slope <- 2
    line <- "not for the saved object"
    bend <- splinefun(1:4, c(1, 4, 9, 16))
    custom_learner(function(x, y, new_x) {
      slope <- slope * 3
      line <- slope * new_x
      list(mean = line + bend(new_x), sd = 1)
    })
  }, new.env(parent = globalenv()))
  expect_length(grepRaw("not for the saved", serialize(learner, NULL)), 0)
  expect_equal(predict(learn(learner, 1, 1), 3)$mean, 18 + 9)
})

test_that("helpers in a list, dots and omitted arguments of a factory are all kept", {
  restored <- local({
    weight <- 1
    helpers <- list(level = function(y, ...) weight * mean(y, ...))
    make <- function(unused, ...) {
      custom_learner(function(x, y, new_x) {
        level <- if (length(x) > 9) unused else helpers$level(y, ...)
        list(mean = 0 * new_x + level, sd = 1)
      })
    }
    learners <- list(make(), make(trim = 0.4))
    weight <- 10
    unserialize(serialize(learners, NULL))
  }, new.env(parent = globalenv()))
  forecast <- function(learner) predict(learn(learner, 1:5, c(1, 2, 3, 4, 40)), 6)$mean
  expect_equal(vapply(restored, forecast, 1), c(10, 3))
})

test_that("a parameter's name is never taken for something else", {
  decay <- function(x1, x2, ...) exp(-abs(outer(x1, x2, "-")) / c(...))
  expect_equal(c(covariance(custom_kernel(decay, t = 2), 0, 1)), exp(-1 / 2))
  clashing <- custom_kernel(decay, gamma = 2)
  expect_refused(gp_learner(clashing, free = "gamma"), 'already use the name "gamma"')
  own <- custom_learner(function(x, y, new_x, s) list(mean = 0 * new_x, sd = s), s = c(2, 9))
  expect_refused(simulate_choices(own, rough, n = 1, gamma = 1, s = 9), "short for another")
})

test_that("a continuous parameter is the maximum that optimize() finds, and drawings recover it", {
  shrunk <- custom_learner(
    function(x, y, new_x, kept) list(mean = rep(kept * y[length(y)], length(new_x)), sd = 1),
    kept = free_parameter(-1, 2)
  )
  trials <- roughness_trials(10, seed = 1, n_prompt = 10, n_completion = 10)
  responses <- simulate_choices(shrunk, trials, 1, gamma = 1, seed = 1, kept = 0.5)
  loglik_at <- function(kept) {
    held <- fit_choices(shrunk, trials, responses, ranges = list(kept = kept))
    c(logLik(held))
  }
  best <- optimize(loglik_at, c(-1, 2), maximum = TRUE, tol = 1e-6)
  fit <- as.data.frame(fit_choices(shrunk, trials, responses))
  expect_near(c(fit$kept, fit$loglik), c(best$maximum, best$objective), 1e-3)

  drawing <- series_trials(20, 10, 5)
  drawn <- simulate_drawings(
    shrunk, drawing, 2, 0.1,
    seed = 1, source = "mean", kept = c(0.3, 1.4)
  )
  expect_near(as.data.frame(fit_drawings(shrunk, drawing, drawn))$kept, c(0.3, 1.4), 0.03)
  expect_equal(coef(learn(shrunk, 1, 1)), c(kept = 0.5))
})

test_that("a learner may ask for its points in the order seen", {
  repeat_last <- function(x, y, new_x) list(mean = 0 * new_x + y[length(y)], sd = 1)
  last <- function(...) custom_learner(repeat_last, ...)
  expect_equal(predict(learn(last(ordered = TRUE), c(3, 1, 2), c(30, 10, 20)), 0)$mean, 20)
  expect_equal(predict(learn(last(), c(3, 1, 2), c(30, 10, 20)), 0)$mean, 30)
})
