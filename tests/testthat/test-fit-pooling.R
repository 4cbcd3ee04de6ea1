test_that("pooling equals empirical Bayes by literal quadrature", {
  withr::local_seed(1)
  trials <- trials_scoring(cbind(rep(1, 30), 0))
  responses <- simulate_choices(scoring_learner(), trials, 40, rlnorm(40, 0.3, 0.6))
  right <- c(tapply(responses$choice == "a", responses$participant, sum))
  log_gamma <- seq(-6, 6, by = 0.01)
  likelihoods <- sapply(right, dbinom, 30, plogis(exp(log_gamma)))
  prior <- function(p) dnorm(log_gamma, p[1], exp(p[2]))
  best <- optim(c(0, -1), function(p) -sum(log(colSums(likelihoods * prior(p)))))$par
  expected <- colSums(likelihoods * prior(best) * log_gamma) / colSums(likelihoods * prior(best))
  pooled <- pool_participants(fit_choices(scoring_learner(), trials, responses))
  expect_near(log(coef(pooled)[, "gamma"]), expected, 0.01)
  expect_near(log(pooled$population$median), best[1], 0.01)
  expect_equal(max(right), 30)
  expect_refused(compare_fits(a = pooled, b = pooled), "cross_validate")
})

test_that("pooling lowers the error of gamma and of the window", {
  population <- function(n) list(window = sample(c(1:10, 40), n, TRUE), gamma = rlnorm(n, 0, 0.6))
  errors <- sapply(c(FALSE, TRUE), function(pool) {
    recovery <- recover_parameters(maxent_learner(), rough, 43, 1, replicates = 3, population = population, pool = pool)
    with(as.data.frame(recovery), tapply(pmin(abs(log(estimate / true)), 3), term, mean))
  })
  expect_true(all(errors[, 2] < errors[, 1]))
})
