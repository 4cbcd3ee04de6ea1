test_that("each kernel follows its formula", {
  a <- c(-1, 0, 0.3, 2.5)
  b <- c(0, 1.1, 7)
  d <- abs(outer(a, b, "-"))
  expect_equal(covariance(rbf_kernel(1.5, 2), a, b), oracle_rbf(1.5, 2)(a, b))
  expect_equal(covariance(periodic_kernel(3, 0.7, 2), a, b), 2 * exp(-2 * sin(pi * d / 3)^2 / 0.49))
  expect_equal(covariance(linear_kernel(1, 2), a, b), 2 * outer(a - 1, b - 1))
  expect_equal(covariance(rational_quadratic_kernel(3, 2, 5), a, b), 5 * (1 + d^2 / 24)^-3)
  expect_equal(covariance(constant_kernel(2), a, b), 2 + 0 * d)
  expect_equal(covariance(white_kernel(2), a, b), 2 * (d == 0))
  expect_equal(
    covariance(spectral_mixture_kernel(c(2, Inf), c(3, 1), c(1, 4)), a, b),
    exp(-d^2 / 18) * cos(pi * d) + 4 * exp(-d^2 / 2)
  )
  for (nu in c(0.01, 0.25, 0.5, 1, 1.5, 2, 3.7, 20)) {
    expect_equal(covariance(matern_kernel(nu, 2, 3), a, b), oracle_matern(nu, 2, 3)(a, b))
  }
})

test_that("Matern matches its reference values", {
  at_one <- sapply(c(0.25, 1, 2.5, 4), function(nu) covariance(matern_kernel(nu), 0, 1))
  expect_near(at_one, c(0.2861822103, 0.4443425236, 0.5239941088, 0.5519802340), 1e-10)
  expect_near(covariance(matern_kernel(200), 0, c(0, 1)), c(1, 0.6053932408), 1e-10)
  expect_near(covariance(matern_kernel(200), 0, 0.01), 0.99994975, 1e-8)
})

test_that("Matern is a gamma mixture of RBFs for very large nu, and the RBF at Inf", {
  for (nu in c(999, 1001, 1e5)) {
    ends <- qgamma(c(1e-14, 1 - 1e-14), nu, nu)
    weighted_rbf <- function(g) dgamma(g, nu, nu) * exp(-2 / g)
    mixture <- integrate(weighted_rbf, ends[1], ends[2], rel.tol = 1e-12)
    expect_near(covariance(matern_kernel(nu), 0, 2), mixture$value, 1e-10)
  }
  expect_equal(covariance(matern_kernel(Inf, 2), 1:4), oracle_rbf(2)(1:4, 1:4))
})

test_that("bad parameters are named", {
  expect_refused(rbf_kernel(-1), "lengthscale.*above 0")
  expect_refused(rbf_kernel(variance = NA), "variance")
  expect_refused(matern_kernel(0), "nu")
  expect_refused(periodic_kernel(period = "a"), "period")
  expect_refused(spectral_mixture_kernel(1:3, 1:2), "one for\\s+each component")
  expect_refused(covariance(rbf_kernel(), c(1, NaN)), "x1.*finite")
  expect_refused(covariance(rbf_kernel(), 1:1e5), "Too many pairs")
})

test_that("the core finds a kernel's values by name, in whatever order they are stored", {
  kernel <- periodic_kernel(period = 3, lengthscale = 0.5, variance = 2)
  reversed <- kernel
  reversed$parameters <- rev(kernel$parameters)
  expect_equal(covariance(reversed, 0, 1), matrix(2 * exp(-2 * sin(pi / 3)^2 / 0.25)))
  expect_equal(coef(reversed), coef(kernel))
})
