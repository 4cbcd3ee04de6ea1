# The quick part of bench/simulations/conclusions.R. Each bound is the target, less two standard
# errors where the sample is small.

test_that("the true model of drawings is named, whatever the hand and the number of bins", {
  withr::local_seed(1)
  for (case in drawing_cases(8)) {
    drawings <- case$draw(7)
    for (bins in c(10, 40)) {
      fits <- lapply(case$rivals, fit_drawings, case$trials, drawings, resolution = bins)
      expect_gte(named_rightly(fits, case$truth), 0.85)
    }
  }
})

test_that("95% intervals cover at ten points", {
  withr::local_seed(1)
  smooth <- noisy_curve(oracle_rbf(1.5), 0.2, even = FALSE)
  coverage <- c(
    interval_coverage(gp_learner(rbf_kernel(), estimate = TRUE), smooth, 10, 100),
    interval_coverage(compositional_learner(), smooth, 10, 100),
    interval_coverage(maxent_learner(), forecast_of(c(1.3, -0.6)), 10, 100)
  )
  expect_near(coverage, rep(0.945, 6), 0.025 + 2 * 0.012)
})

test_that("confint() covers the window and gamma", {
  withr::local_seed(1)
  window <- sample(c(1:10, 1:10, 1:10, 30:45), 400, TRUE)
  gamma <- rlnorm(400, log(0.9), 0.6)
  responses <- simulate_choices(maxent_learner(), rough, 400, gamma, window = window)
  intervals <- confint(fit_choices(maxent_learner(), rough, responses))
  coverage <- c(
    mean(mapply(is.element, window, strsplit(intervals$values[intervals$term == "window"], ", "))),
    with(subset(intervals, term == "gamma"), mean(lower <= gamma & gamma <= upper))
  )
  expect_near(coverage, rep(0.945, 2), 0.025)
})

test_that("noise has no period, and a clear sine has one", {
  withr::local_seed(1)
  has_period <- function(y) {
    grepl("periodic", learn(compositional_learner(), 1:20, y)$candidates$kernel[1])
  }
  expect_lte(mean(replicate(40, has_period(rnorm(20)))), 0.15)
  expect_gte(mean(replicate(20, has_period(3 * sin(1:20 + runif(1, 0, 7)) + rnorm(20)))), 0.8)
})

test_that("people who guess are evidence for no learner", {
  learners <- list(maxent = maxent_learner(), gp = ideal_observer())
  guesses <- simulate_choices(guessing_learner(), rough, 40, seed = 1)
  fits <- lapply(learners, fit_choices, rough, guesses)
  expect_lt(max(model_frequencies(compare_fits(!!!fits))$protected_exceedance[1:2]), 0.01)
  expect_gte(named_rightly(fits, "guessing"), 0.85)
  expect_equal(which.max(as.data.frame(cross_validate(!!!fits, seed = 1))$loglik), 3)
  guess <- function(n) list(gamma = 0)
  power <- estimate_power(
    learners, rough, 20, seed = 1, replicates = 10, populations = list(maxent = guess, gp = guess)
  )
  expect_equal(as.data.frame(power)$power, c(0, 0))
})

test_that("a few careless choices do not hand the win to a vaguer learner", {
  learners <- list(maxent = maxent_learner(), gp = ideal_observer())
  fits_at <- function(lapse) {
    responses <- simulate_choices(ideal_observer(), rough, 40, 0.1, seed = 1, lapse = lapse)
    lapply(learners, fit_choices, rough, responses)
  }
  careless <- fits_at(0.15)
  expect_gte(named_rightly(careless, "gp"), 0.85)
  expect_equal(
    as.data.frame(compare_fits(!!!careless, add_guessing = FALSE))$model, names(learners)
  )
  expect_equal(as.data.frame(compare_fits(!!!fits_at(0)))$model, c(names(learners), "guessing"))
})
