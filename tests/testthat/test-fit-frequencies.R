decisive <- function(...) -1000 * (1 - diag(...length())[rep(seq_len(...length()), c(...)), ])

test_that("the reference values hold", {
  values <- function(table) c(table$exceedance[1], table$omnibus_risk[1], table$protected_exceedance[1])
  expect_near(values(model_frequencies(decisive(7, 3))), c(0.88671875, 0.563139932, 0.66894198), 1e-8)
  expect_near(values(model_frequencies(decisive(35, 8))), c(0.999987276, 0.000724838836, 0.999624866), 1e-9)
})

test_that("with more models, exceedance agrees with sampling and the risk with the exact evidence", {
  table <- model_frequencies(decisive(6, 4, 1))
  draws <- withr::with_seed(1, matrix(rgamma(6e5, c(7, 5, 2)), ncol = 3, byrow = TRUE))
  expect_near(table$exceedance, tabulate(max.col(draws)) / 2e5, 0.004)
  unequal <- gamma(3) * prod(gamma(c(7, 5, 2))) / gamma(14)
  expect_equal(table$omnibus_risk[1], 3^-11 / (3^-11 + unequal))
  expect_equal(model_frequencies(decisive(5000, 5000, 10))$exceedance, c(0.5, 0.5, 0))
  expect_draws(autoplot(table))
})

test_that("a comparison's evidence is minus half its BIC, and bad evidence is refused", {
  fits <- lapply(list(a = maxent_learner(), b = ideal_observer()), fit_choices, rough, rough_responses)
  by_hand <- sapply(fits, function(fit) -as.data.frame(fit)$bic / 2)
  expect_equal(
    model_frequencies(compare_fits(!!!fits, add_guessing = FALSE)), model_frequencies(by_hand), ignore_attr = TRUE
  )
  expect_refused(model_frequencies(replace(by_hand, 3, NA)), "NA.*row 3")
  expect_refused(model_frequencies(by_hand[, 1]), "two or more models")
})
