test_that("a larger model or range never fits worse, for any kind of response", {
  withr::local_seed(1)
  cases <- misfit_cases(people = 3)
  for (kind in names(cases)) {
    for (name in names(cases[[kind]]$agents)) {
      gains <- gains_of_smaller_models(cases[[kind]], cases[[kind]]$agents[[name]], count = 4)
      expect_lt(max(gains), 0.1, label = paste("The largest gain for", name, "on", kind))
    }
  }
})

test_that("a person's fit does not depend on the kernel's written length scale", {
  withr::local_seed(1)
  people <- anchored_people(delosh_trials("quadratic", blocks = 3), 3)
  logliks <- function(lengthscale) {
    learner <- gp_learner(rbf_kernel(lengthscale, 50^2), 5, free = "lengthscale")
    fit_predictions(learner, people)$estimates$loglik
  }
  expect_near(logliks(30), logliks(15), 0.01)
})
