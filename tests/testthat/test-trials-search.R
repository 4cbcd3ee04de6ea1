steps <- data.frame(
  participant = "a", trial = rep(1:2, each = 3), step = 0:2,
  x = c(1, 2, 2, 4, 3, 1), y = c(1, 3, 3, 2, 5, 1)
)
fit_steps <- function(steps) fit_searches(gp_learner(rbf_kernel(), 0.1), steps, 1:4)

test_that("steps that may be picks counted from 0 draw one message", {
  messages <- capture_messages(fit <- fit_steps(steps))
  expect_length(messages, 1)
  expect_match(messages, "Step 0 is taken as.*add 1 to step")
  expect_equal(nobs(fit), 4)
  expect_silent(predict(fit, newdata = steps))
  expect_silent(fit <- fit_steps(transform(steps, step = step + 1)))
  expect_equal(nobs(fit), 6)
})

test_that("points that were evidently given draw none", {
  expect_silent(fit_steps(transform(steps, given = step == 0)))
  expect_silent(fit_steps(transform(steps, rt = ifelse(step == 0, NA, 500))))
  expect_silent(fit_steps(transform(steps, step = c(0, 0, 1))))
  expect_silent(fit_steps(transform(steps, participant = "simulated_1")))
})

test_that("a given point with no x is not dropped in silence", {
  steps$x[4] <- NA
  steps$given <- steps$step == 0
  expect_message(fit_steps(steps), "Left out 1 point at step 0.*row 4")
})
