test_that("sums, products and change points follow their formulas", {
  a <- c(-1, 0, 0.3, 2.5)
  b <- c(0, 1.1, 7)
  smooth <- oracle_rbf(2)(a, b)
  line <- outer(a, b)
  composite <- (rbf_kernel(2) + linear_kernel()) * rbf_kernel(2)
  expect_equal(covariance(composite, a, b), (smooth + line) * smooth)
  gate <- function(x) plogis(x, 1, 0.5)
  expect_equal(
    covariance(changepoint_kernel(rbf_kernel(2), linear_kernel(), 1, 0.5), a, b),
    outer(1 - gate(a), 1 - gate(b)) * smooth + outer(gate(a), gate(b)) * line
  )
  expect_refused(2 * rbf_kernel(), "constant_kernel")
})

test_that("kernels print as formulas and name their parameters", {
  kernel <- (rbf_kernel(2) + white_kernel()) * matern_kernel(1.5) + rbf_kernel()
  expect_equal(format(kernel, values = FALSE), "(rbf + white) * matern(nu = 1.5) + rbf")
  expect_output(print(rbf_kernel(2)), "rbf(lengthscale = 2, variance = 1)", fixed = TRUE)
  expect_equal(coef(kernel)[c("rbf1.lengthscale", "rbf2.lengthscale")], c(2, 1), ignore_attr = TRUE)
})
