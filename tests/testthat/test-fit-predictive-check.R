test_that("simulations match the expected rates, and expose the wrong model", {
  fit <- fit_choices(maxent_learner(), rough, rough_responses)
  check <- check_predictions(fit, seed = 1)
  rough_prompts <- subset(predict(fit), as.integer(trial) <= 15 & option == "0.25")
  expect_equal(check$observed[1], mean(rough_prompts$chosen))
  expect_near(check$predicted[1], mean(rough_prompts$probability), 0.01)
  wrong <- check_predictions(fit_choices(ideal_observer(), rough, rough_responses), 50, seed = 1)
  expect_gt(sum(wrong$outside), sum(check$outside))
})

test_that("every kind of fit can be profiled, pooled, cross-validated, checked and recovered", {
  tasks <- random_tasks(reference_task(candidates = 0:10), 6, seed = 1)
  mixture <- list(a = spread_teacher(), b = extrema_teacher())
  trials <- series_trials(6, 20, 8)
  lessons <- simulate_lessons(mixture, tasks, 3, 2, seed = 1)
  drawings <- simulate_drawings(maxent_learner(2), trials, 3, 1, seed = 1)
  fits <- list(
    fit_lessons(mixture, tasks, lessons, "unknown", lapse = FALSE),
    fit_drawings(maxent_learner(1:2), trials, drawings),
    fit_choices(maxent_learner(2:3), rough, rough_responses[1:135, ], lapse = TRUE)
  )
  for (fit in fits) {
    intervals <- confint(fit, nsim = 20)
    expect_true(with(intervals, all(lower <= estimate & estimate <= upper)))
    expect_true(with(intervals, all(lower < upper | !is.na(values))))
    pooled <- pool_participants(fit, chains = 2, effective_size = 50)
    expect_true(all(as.data.frame(pooled)$loglik <= as.data.frame(fit)$loglik + 1e-6))
    validation <- cross_validate(fit, pooled, folds = 2, seed = 1)
    expect_true(all(is.finite(as.data.frame(validation)$se)))
    expect_false(anyNA(check_predictions(fit, 5, seed = 1)))
    recovery <- as.data.frame(recover_parameters(fit, n = 2, seed = 1))
    expect_true(all(signif(recovery$true, 8) %in% signif(coef(fit), 8)))
  }
})
