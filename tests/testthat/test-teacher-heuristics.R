test_that("each teacher gives the reference lesson", {
  cases <- list(
    list(teacher = spread_teacher(), x = c(8.05, 4.5, 1.45), log_utility = -4.8585967486),
    list(teacher = extrema_teacher(), x = c(8, 5, 2), log_utility = -4.6180801971),
    list(teacher = uncertainty_teacher(), x = c(10, 0, 8), log_utility = -0.7708304036),
    list(teacher = optimal_teacher("greedy"), x = c(6.75, 9.25, 10), log_utility = -0.5458194049),
    list(teacher = optimal_teacher(), x = c(5.25, 9, 10), log_utility = -0.2167628376)
  )
  for (case in cases) {
    lesson <- teach(case$teacher, reference_task(), 3)
    expect_equal(as.data.frame(lesson), data.frame(x = case$x, y = x_sin_x(case$x)))
    expect_near(lesson$log_utility, case$log_utility, 1e-8)
    expect_equal(lesson$optimal, lesson$teacher$name == "Optimal")
  }
})

test_that("ties go to the left", {
  expect_equal(teach(spread_teacher(), reference_task(NULL), 4)$x, c(5, 2.5, 7.5, 1.25))
  expect_equal(teach(uncertainty_teacher(), reference_task(5), 2)$x, c(0, 10))
})

test_that("the largest-error teacher follows the literal posterior, as does a custom copy", {
  task <- reference_task()
  seen <- task$known
  for (i in 1:3) {
    mean <- oracle_gp(oracle_rbf(1.5), seen, x_sin_x(seen), task$targets, 0.1)$mean
    seen <- c(seen, task$targets[which.max(abs(mean - x_sin_x(task$targets)))])
  }
  expect_equal(teach(error_teacher(), task, 3)$x, seen[3:5])
  copy <- custom_teacher(function(x, y, belief, ...) abs(y - predict(belief, x)$mean))
  expect_equal(teach(copy, task, 3)$x, seen[3:5])
  expect_refused(teach(custom_teacher(function(...) 1), task, 1), "each of the 41 candidates")
})

test_that("the extrema teacher spreads out once it has none left", {
  task <- teaching_task(function(x) (x - 2)^2, 0:10, NULL, gp_learner(rbf_kernel()))
  expect_equal(teach(extrema_teacher(), task, 2)$x, c(2, 6))
})

test_that("the even teacher aims at its places, with the likelihood of a literal copy", {
  expect_equal(teach(even_teacher(4), reference_task(), 4)$x, c(1.25, 3.75, 6.25, 8.75))
  expect_equal(teach(even_teacher(1), reference_task(), 1)$x, 5)

  places <- c(0.5, 4.25, 8)
  copy <- custom_teacher(function(x, seen, ...) {
    used <- vapply(seen$x[-(1:2)], function(taught) which.min(abs(places - taught)), 1)
    distances <- abs(outer(x, places[setdiff(1:3, used)], `-`))
    -pmin(apply(distances, 1, min), 10 / 6)
  })
  lessons <- simulate_lessons(copy, list(reference_task()), 20, beta = 1, seed = 1)
  for (order in c("exact", "unknown")) {
    loglik <- function(teacher, ...) {
      held <- list(beta = 1.5, lapse = 0.1, ...)
      fit_lessons(teacher, reference_task(), lessons, order, ranges = held)$estimates$loglik
    }
    expect_equal(loglik(even_teacher(), middle = 0.425, extent = 0.75), loglik(copy))
  }
})

test_that("the random teacher keeps the best of its sets and avoids what is known", {
  task <- reference_task()
  utilities <- function(sets) {
    sapply(1:20, function(seed) teach(random_teacher(sets), task, 3, seed)$utility)
  }
  of_one <- utilities(1)
  best_of_ten <- utilities(10)
  expect_true(all(best_of_ten >= of_one))
  expect_gt(mean(best_of_ten), 2 * mean(of_one))
  small <- reference_task(c(1, 2), candidates = 1:4)
  expect_setequal(teach(random_teacher(), small, 2, seed = 1)$x, 3:4)
  expect_refused(teach(random_teacher(), small, 3), "only 2 candidates.*repeats")
})

test_that("a mistaken teacher picks for the imagined learner and is scored on the real one", {
  imagined <- gp_learner(matern_kernel(0.5, 4), 0.1)
  lesson <- teach(optimal_teacher(learner = imagined), reference_task(), 3)
  expect_equal(lesson$x, teach(optimal_teacher(), reference_task(learner = imagined), 3)$x)
  expect_equal(lesson$utility, expected_utility(reference_task(), lesson$x))
  expect_lt(lesson$log_utility, -0.2167628376)
  expect_false(lesson$optimal)
})
