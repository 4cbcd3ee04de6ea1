scaled <- transform(searches, y = (y - 50) / 100)
searcher <- gp_learner(rbf_kernel(), noise_sd = 0.01, free = "lengthscale")

test_that("the real searchers have the reference likelihoods", {
  fixed <- fit_searches(searcher, scaled, 0:29, ranges = list(lengthscale = 1, bonus = 0.3, gamma = 10))
  expect_near(fixed$estimates$loglik[1], -354.4347601, 1e-6)
  expect_near(c(logLik(fixed)), -29030.55846, 1e-5)
  fit <- fit_searches(searcher, scaled, 0:29, ranges = list(lengthscale = c(0.2, 15)))
  expect_near(fit$estimates$loglik[1], -323.5504, 1e-4)
  expect_equal(signif(coef(fit)[1, ], 3), c(lengthscale = 0.626, gamma = 40.3, bonus = 0.495))
  expect_equal(round(apply(coef(fit), 2, median), c(2, 1, 2)), c(lengthscale = 0.59, gamma = 49.9, bonus = 0.49))
  expect_gte(c(logLik(fit)), -22205.08)
  first <- as.list(fit$estimates[9, ])
  believe <- function(x, y) oracle_gp(oracle_rbf(first$lengthscale), x, y, 0:29, 0.01)
  trials <- split(scaled[scaled$participant == first$participant, ], ~trial)
  expect_near(sum(unlist(lapply(trials, oracle_picks, 0:29, believe, first$gamma, first$bonus))), first$loglik, 1e-3)
})

test_that("picks have the literal likelihood, with a pull, lapses and any given points", {
  withr::local_seed(1)
  for (i in 1:8) {
    candidates <- sort(runif(sample(8:15, 1), 0, 10))
    repeats <- i %% 2 == 0
    given <- runif(i %% 3, -1, 11)
    x <- c(sort(given), sample(candidates, 6, replace = repeats))
    trial <- data.frame(participant = 1, trial = 1, step = c(0 * given, 1:6), x = x, y = rnorm(length(x)))
    values <- list(gamma = runif(1, 0, 4), bonus = runif(1, 0, 2), pull = runif(1), lapse = runif(1, 0, 0.3))
    learner <- gp_learner(matern_kernel(1.5, 2), 0.3, mean = 0.5)
    believe <- function(x, y) oracle_gp(oracle_matern(1.5, 2), x, y, candidates, 0.3, 0.5)
    expected <- rlang::exec(oracle_picks, trial, candidates, believe, !!!values, repeats = repeats)
    fit <- fit_searches(learner, trial, candidates, TRUE, TRUE, repeats, ranges = values)
    expect_equal(fit$pointwise$loglik, expected, tolerance = 1e-9)
    offers <- predict(fit)
    expect_equal(log(offers$probability[offers$chosen]), expected, tolerance = 1e-9)
    expect_equal(c(rowsum(offers$probability, offers$step)), rep(1, 6))
    expect_lt(gradient_error(model_for(fit$model$design, learner, pull = TRUE, lapse = TRUE), trial, values), 1e-5)
  }
})

test_that("no start of optim() beats the exact maximum, whatever the bounds", {
  withr::local_seed(2)
  learner <- gp_learner(rbf_kernel(2), 0.1, 0)
  for (i in 1:12) {
    responses <- simulate_searches(
      learner, random_search_trials(sample(1:6, 1), noise_sd = 0.1), 1, c(0, 1, 6)[i %% 3 + 1], rexp(1) * (i > 3),
      pull = 0.3 * (i %% 2)
    )
    ranges <- if (i > 8) list(bonus = c(0.5, 2), pull = c(0.1, 0.2))
    fit <- fit_searches(learner, responses, 1:20, pull = TRUE, ranges = ranges)
    model <- fitted_model(fit)
    expect_equal(sum(fit$pointwise$loglik), c(logLik(fit)), tolerance = 1e-8)
    ends <- pmin(sapply(model_parameters(model), `[[`, "limits"), 100)
    at <- function(values) sum(pointwise_loglik(model, data_frame(!!!as.list(values))))
    rival <- optim(
      c(gamma = 1, bonus = 1, pull = 0.15), at,
      method = "L-BFGS-B", lower = ends[1, ], upper = ends[2, ], control = list(fnscale = -1)
    )
    expect_gt(c(logLik(fit)), rival$value - 1e-6)
  }
})

test_that("simulated picks follow their probabilities, and reveal the hidden function with its noise", {
  withr::local_seed(3)
  trials <- random_search_trials(1, picks = 1, noise_sd = 0.05)
  learner <- gp_learner(rbf_kernel(2), 1, 0)
  responses <- simulate_searches(learner, trials, 3000, gamma = 1, bonus = 3, pull = 0.1)
  expect_near(sd(responses$y - as.data.frame(trials)$y[responses$x]), 0.05, 0.003)
  offers <- predict(fit_searches(learner, responses, 1:20, TRUE, ranges = list(gamma = 1, bonus = 3, pull = 0.1)))
  counts <- rowsum(offers[c("chosen", "probability")] + 0, offers$candidate)
  expect_gt(chisq.test(counts$chosen, p = counts$probability, rescale.p = TRUE)$p.value, 0.01)
  # An RBF's mean is all but tied far from the points, and this kernel's is not.
  rough <- gp_learner(matern_kernel(0.5, 5), 0.1, 0)
  greedy <- simulate_searches(rough, random_search_trials(4), 1, gamma = Inf, bonus = 0)
  expect_equal(fit_searches(rough, greedy, 1:20, ranges = list(bonus = 0))$estimates$gamma, Inf)
  once <- simulate_searches(learner, random_search_trials(2, picks = 19, repeats = FALSE), 1, gamma = 2)
  expect_message(fit_searches(learner, once, 1:20), "None of the 38 picks returns")
  expect_equal(sort(once$x), rep(1:20, each = 2))
})

test_that("parameters are recovered, and someone who only stays close is not taken for a learner", {
  withr::local_seed(4)
  trials <- random_search_trials(16, noise_sd = 0.1)
  learner <- gp_learner(rbf_kernel(2), 0.1, 0, free = "lengthscale")
  expect_gt(min(summary(recover_parameters(learner, trials, 30))$correlation), 0.8)
  close <- simulate_searches(guessing_learner(), trials, 12, gamma = 0, pull = 0.6)
  fits <- lapply(list(gp = learner, alm = alm_learner(rate = 1)), fit_searches, close, 1:20, pull = TRUE)
  expect_equal(as.data.frame(compare_fits(!!!fits))$wins_bic, c(0, 0, 12))
})

test_that("every analysis works on real searchers, and row order changes nothing", {
  withr::local_seed(5)
  few <- scaled[scaled$participant <= "p008" & scaled$trial <= 6, ]
  fit <- fit_searches(searcher, few, 0:29)
  expect_identical(fit_searches(searcher, few[sample(nrow(few)), ], 29:0)$estimates, fit$estimates)
  alone <- fit_searches(searcher, few[few$participant == "p008", ], 0:29, ranges = list(lengthscale = c(0.25, 2900)))
  expect_near(alone$estimates$loglik, fit$estimates$loglik[8], 1e-5)
  intervals <- confint(fit, "bonus")
  expect_true(all(intervals$lower <= intervals$estimate & intervals$upper >= intervals$estimate))
  expect_equal(as.data.frame(cross_validate(fit, folds = 3))$difference[1], 0)
  again <- simulate(fit)
  expect_equal(again[again$step == 0, names(few)[-1]], few[few$step == 0, -1], ignore_attr = TRUE)
  expect_equal(table(again$step), table(few$step))
  expect_equal(check_predictions(fit, 5)$observed[1], mean(few$y[few$step > 0]))
  expect_named(fit_searches(searcher, few, 0:29, by = "horizon")$estimates[1:2], c("participant", "horizon"))
  expect_draws(plot_learning_curves(fit, by = "horizon", nsim = 2))
  expect_draws(autoplot(random_search_trials(2)))
})

test_that("faulty picks are refused by row", {
  steps <- data.frame(participant = 1, trial = 1, step = 0:4, x = c(0.5, 1, 2, 2, 3), y = c(1, 2, 3, 3, 1))
  fit <- function(steps, ...) fit_searches(gp_learner(rbf_kernel(), 0.1), steps, 1:5, ...)
  expect_refused(fit(transform(steps, x = c(1, 1, 2.5, 2, 6))), "not among the candidates: see rows 3 .*5 ")
  expect_refused(fit(steps, repeats = FALSE), "already revealed in row 4")
  expect_refused(fit(steps[-3, ]), "missing the step before row 3 ")
  expect_refused(fit(steps[c(1:5, 5), ]), "repeats a step.*rows 5 .*6 ")
  expect_refused(fit(steps[1, ]), "no step shows")
  expect_message(timed_out <- fit(transform(steps, x = c(0.5, 1, NA, 2, 3))), "Left out 1 row")
  expect_equal(logLik(timed_out), logLik(fit(transform(steps[-3, ], step = 0:3))))
  expect_refused(search_trials(data.frame(trial = c(1, 1, 2), x = c(1, 2, 1), y = 0), 1), 'trial "2"')
})
