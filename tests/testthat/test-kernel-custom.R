own_rbf <- custom_kernel(
  function(a, b, l, v) v * exp(-outer(a, b, "-")^2 / (2 * l^2)),
  l = 1.5, v = 2
)

test_that("a custom kernel equals the built-in one that it copies, estimated or not", {
  belief <- learn(gp_learner(own_rbf, 0.1), gp_x, gp_y)
  expect_near(logLik(belief), -8.50715330, 1e-8)
  fit <- function(kernel) learn(gp_learner(kernel, estimate = TRUE), 1:48, lh)
  expect_equal(unname(coef(fit(own_rbf))), unname(coef(fit(rbf_kernel()))), tolerance = 1e-3)
})

test_that("a kernel that breaks the contract is named, even inside the optimiser", {
  learn_with <- function(fun, ...) learn(gp_learner(custom_kernel(fun), 1, ...), gp_x, gp_y)
  expect_refused(learn_with(function(a, b) a * b), "6 by 6 matrix")
  expect_refused(learn_with(function(a, b) exp(outer(a, b, "-"))), "not symmetric")
  expect_refused(learn_with(function(a, b) -outer(a, b), estimate = TRUE), "positive semi-definite")
  expect_refused(learn_with(function(a, b) outer(a, b) / 0), "infinite")
  calls <- 0
  tiring <- function(a, b, v) {
    calls <<- calls + 1
    if (calls > 14) stop("tired")
    v * oracle_rbf(1)(a, b)
  }
  learner <- gp_learner(custom_kernel(tiring, v = 1), estimate = TRUE)
  expect_error(learn(learner, gp_x, gp_y), "tired")
})
