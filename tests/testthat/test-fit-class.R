fit <- fit_choices(maxent_learner(), rough, rough_responses)
people <- as.data.frame(fit)

test_that("a fit's methods agree with its table", {
  totals <- with(fit$pointwise, tapply(loglik, participant, sum))
  expect_equal(as.vector(totals), people$loglik)
  expect_equal(c(logLik(fit)), sum(people$loglik))
  expect_equal(BIC(fit), sum(2 * log(45) - 2 * people$loglik))
  expect_equal(AIC(fit), AIC(logLik(fit)))
  expect_equal(unname(coef(fit)[, "gamma"]), people$gamma)
  expect_equal(tidy(fit)$estimate[tidy(fit)$term == "window"], people$window)
  expect_equal(glance(fit)$nobs, 12 * 45)
  expect_equal(summary(fit)$max[2], max(people$gamma))
  chosen <- predict(fit)[predict(fit)$chosen, ]
  expect_equal(log(chosen$probability), fit$pointwise$loglik)
  expect_output(print(fit), "12 simulated participants")
  expect_refused(BIC(fit, fit), "compare_fits")
})

test_that("simulations from a fit repeat its trials and are marked as simulated", {
  real <- transform(rough_responses, participant = sub("simulated_", "p", participant))
  again <- simulate(fit_choices(maxent_learner(2), rough, real), nsim = 2, seed = 1)
  expect_equal(again$trial, rep(real$trial, 2))
  expect_equal(again$participant, rep(paste0("simulated_", real$participant), 2))
})

test_that("degrees of freedom count free parameters only", {
  df <- function(learner) as.data.frame(fit_choices(learner, rough, rough_responses))$df[1]
  learners <- list(maxent_learner(), maxent_learner(2), ideal_observer(), guessing_learner())
  expect_equal(sapply(learners, df), c(2, 1, 1, 0))
})

test_that("BIC is the same by every route, and a pooled fit has none", {
  uneven <- fit_choices(maxent_learner(), rough, rough_responses[-(1:30), ])
  expect_equal(BIC(logLik(uneven)), BIC(uneven))
  expect_equal(glance(uneven)$BIC, BIC(uneven))
  pooled <- pool_participants(fit)
  expect_refused(BIC(pooled), "not pooled")
  expect_refused(AIC(pooled), "not pooled")
})

test_that("an argument works or is an error", {
  expect_equal(tidy(fit, conf.int = TRUE)$conf.high, confint(fit)$upper)
  methods <- list(
    summary, tidy, glance, coef, logLik, nobs, as.data.frame, predict, simulate, confint
  )
  for (method in methods) {
    expect_refused(method(fit, groups = "a"), "groups")
  }
  expect_refused(summary(fit, by = "group"), "by.*group")
  expect_equal(data.frame(fit), people)
})
