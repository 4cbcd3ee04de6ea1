favourites <- function(learner, trials) {
  scores <- score_options(learner, trials)
  best <- scores[order(as.numeric(scores$trial), -scores$score), ]
  best$option[!duplicated(best$trial)]
}

test_that("the models make the paper's predictions about roughness", {
  picks <- do.call(rbind, lapply(1:6, function(seed) {
    trials <- roughness_trials(seed = seed)
    expect_true(all(abs(as.data.frame(trials)$y) <= 5))
    learners <- list(
      gp = ideal_observer(), typical_gp = ideal_observer("typicality"),
      short = maxent_learner(2), long = maxent_learner(40)
    )
    choices <- lapply(learners, function(learner) as.numeric(favourites(learner, trials)))
    data.frame(prompt = rep(c(0.25, 1, 4), each = 15), choices)
  }))
  # The ideal observer always oversmooths, though after the roughest prompts not always to nu = 4.
  expect_true(all(picks$gp[picks$prompt >= 1] == 4))
  expect_true(all(picks$gp[picks$prompt == 0.25] > 0.25))
  expect_gte(mean(picks$typical_gp == picks$prompt), 0.98)
  # The reference rates, 99% and 96%, less three binomial standard errors.
  expect_gte(mean(picks$short == picks$prompt), 0.99 - 3 * sqrt(0.99 * 0.01 / 270))
  oversmoothed <- with(picks[picks$prompt < 4, ], mean(long > prompt))
  expect_gte(oversmoothed, 0.96 - 3 * sqrt(0.96 * 0.04 / 180))
})

test_that("the models make the paper's predictions about typicality", {
  rates <- sapply(1:6, function(seed) {
    trials <- typicality_trials(seed = seed)
    learners <- list(
      ideal_observer(), ideal_observer("typicality"), maxent_learner(2), maxent_learner(40)
    )
    sapply(learners, function(learner) mean(favourites(learner, trials) == "typical"))
  })
  expect_equal(rowMeans(rates)[1:2], c(0, 1))
  expect_gte(mean(rates[3, ]), 0.94)
  expect_lte(mean(rates[4, ]), 0.02)
})

test_that("designs have the fixed labels and obey their settings", {
  curves <- as.data.frame(rough)
  expect_setequal(curves$condition, c("0.25", "1", "4"))
  expect_setequal(curves$curve, c("prompt", "0.25", "1", "4"))
  expect_equal(range(curves$x[curves$curve == "prompt"]), c(1, 100))
  trials <- typicality_trials(2, 1, n_prompt = 20, n_completion = 5, curve_noise_sd = 0)
  small <- as.data.frame(trials)
  first <- split(small[small$trial == 1, ], small$curve[small$trial == 1])
  expect_equal(first$modal$x, 21:25)
  expected <- oracle_gp(oracle_rbf(5), 1:20, first$prompt$y, 21:25, 0.001)$mean
  expect_equal(first$modal$y, expected, tolerance = 1e-6)
})

test_that("a seed fixes the stimuli and leaves the random stream alone", {
  withr::local_seed(5, .rng_kind = "L'Ecuyer-CMRG")
  before <- .Random.seed
  expect_identical(roughness_trials(seed = 1), rough)
  expect_identical(.Random.seed, before)
})

test_that("impossible designs are refused", {
  expect_refused(roughness_trials(0), "n_per_condition")
  expect_refused(roughness_trials(nu = c(1, 1)), "distinct")
  expect_refused(typicality_trials(1e6), "Too many")
  expect_refused(typicality_trials(1, n_prompt = 9, n_completion = 9, limits = c(8, 9)), "Widen")
})
