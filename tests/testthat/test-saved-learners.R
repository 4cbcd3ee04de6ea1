# Made by release 0.2.0 from simulated people, and never to be made again.
saved <- readRDS(test_path("fixtures", "learners-2.rds"))

test_that("saved learners and beliefs keep their numbers", {
  expect_length(saved$beliefs, 3)
  for (case in saved$beliefs) {
    expect_equal(predict(case$belief, case$predicted$x), case$predicted)
    expect_equal(predict(learn(case$learner, case$x, case$y), case$predicted$x), case$predicted)
  }
})

test_that("saved fits keep their numbers, also on trials that are given again", {
  expect_length(saved$fits, 8)
  for (case in saved$fits) {
    fit <- case$fit
    expect_equal(fit$pointwise$loglik, case$pointwise, tolerance = 1e-6)
    expect_equal(predict(fit), case$predicted, tolerance = 1e-6)
    again <- predict(fit, fit$data[names(fit$data) != ".row"], trials = fit$model$design)
    expect_equal(again, case$again, tolerance = 1e-6)
  }
})

test_that("a saved fit says so if its learner no longer gives its likelihood", {
  fit <- saved$fits[[1]]$fit
  expect_no_warning(predict(fit))
  fit$estimates$loglik <- fit$estimates$loglik + 1
  expect_warning(predict(fit), class = "funclearn_warning_relearned")
  expect_warning(fit$pointwise, class = "funclearn_warning_relearned")
})
