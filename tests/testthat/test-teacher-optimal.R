test_that("the exhaustive teacher equals brute force on random small tasks", {
  withr::local_seed(1)
  for (i in 1:20) {
    lengthscale <- runif(1, 0.5, 3)
    noise_sd <- runif(1, 0.01, 0.5)
    repeats <- i %% 2 == 0
    n <- sample(1:3, 1)
    task <- teaching_task(
      x_sin_x, runif(9, 0, 10), runif(sample(0:2, 1), 0, 10),
      gp_learner(matern_kernel(2, lengthscale), noise_sd, mean = 0), runif(7, 0, 10), repeats
    )
    sets <- as.matrix(expand.grid(rep(list(task$candidates), n)))
    sets <- sets[!apply(sets, 1, is.unsorted, strictly = !repeats), , drop = FALSE]
    utilities <- apply(sets, 1, function(set) {
      k <- oracle_matern(2, lengthscale)
      oracle_log_utility(k, x_sin_x, c(task$known, set), task$targets, noise_sd)
    })
    lesson <- teach(optimal_teacher("exhaustive"), task, n)
    expect_equal(lesson$x, unname(sets[which.max(utilities), ]))
    expect_equal(lesson$log_utility, max(utilities))
    # A learner in R has no rank-one updates, so each set is learned afresh.
    in_r <- gp_learner(rep(task$learner$kernels, 2), noise_sd, mean = 0)
    for (learner in list(task$learner, in_r)) {
      task$learner <- learner
      model <- model_for(task, optimal_teacher(learner = learner))
      # A list of kernels has no prior SD to measure errors in, and the oracle's is 1.
      model$views <- lapply(model$views, lapply, replace, "unit", 1)
      chances <- core_plan_probabilities(task_strategy(model, 1, n), numeric(), n, 1)
      expect_equal(sort(chances), sort(oracle_softmax(c(scale(utilities)), 1)))
    }
  }
})

test_that("exchange ends where no swap helps, and never below greedy", {
  task <- reference_task()
  lesson <- teach(optimal_teacher("exchange"), task, 4, seed = 1)
  expect_false(lesson$optimal)
  expect_gte(lesson$utility, teach(optimal_teacher("greedy"), task, 4)$utility)
  swaps <- expand.grid(out = 1:4, into = setdiff(task$candidates, lesson$x))
  utility_after_swap <- function(out, into) expected_utility(task, c(lesson$x[-out], into))
  swapped <- mapply(utility_after_swap, swaps$out, swaps$into)
  expect_lte(max(swapped), lesson$utility)
})

test_that("too many sets are refused, and the default falls back on exchange", {
  task <- reference_task()
  expect_refused(teach(optimal_teacher("exhaustive"), task, 20), "Too many sets.*exchange")
  expect_false(teach(optimal_teacher(), task, 20, seed = 1)$optimal)
})

test_that("a lesson that is too short for its learner is refused, and a stand-in is named", {
  task <- reference_task(learner = maxent_learner(3), candidates = 0:10)
  expect_output(print(task), "needs 7 points")
  expect_refused(teach(optimal_teacher(), task, 3), "too short.*at least 7 points, not 5")
  expect_output(print(teach(uncertainty_teacher(), task, 5)), "independent\\s+heights")
  responses <- data.frame(participant = 1, trial = 1, x = 1:3)
  expect_message(fit_lessons(error_teacher(), task, responses, "known"), "needs\\s+[78]\\s+points")
})
