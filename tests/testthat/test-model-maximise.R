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

test_that("a person's fit depends neither on the others nor on the kernel's written length scale", {
  withr::local_seed(1)
  people <- anchored_people(delosh_trials("quadratic", blocks = 3), 3)
  fit <- function(lengthscale, responses) {
    learner <- gp_learner(rbf_kernel(lengthscale, 50^2), 5, free = "lengthscale")
    as.data.frame(fit_predictions(learner, responses))[1:3, c("lengthscale", "loglik")]
  }
  alone <- fit(15, people)
  stranger <- transform(people[people$participant == people$participant[1], ], participant = "z", x = 9 * x, y = 9 * y)
  expect_equal(fit(15, rbind(people, stranger)), alone, tolerance = 1e-4)
  expect_near(fit(30, people)$loglik, alone$loglik, 0.01)
})
