test_that("a length scale that is not the person's neither feigns trust nor hides it", {
  withr::local_seed(1)
  learners <- trust_learners(at = 0:10)
  trials <- trust_design(learners$naive, 0:10, n = 8)
  drawings <- trust_drawings(trials, lengthscale = c(0.8, 2), beta = c(0, 4), "mean", at = 0:10)
  fits <- lapply(learners, fit_drawings, trials, drawings)
  expect_equal(named_models(fits), paste0(c("naive", "trusting"), ", own length scale"))

  validation <- suppressMessages(cross_validate(!!!fits, folds = 2))
  expect_setequal(tidy(validation)$model[1:2], paste0(c("naive", "trusting"), ", own length scale"))
  expect_equal(as.data.frame(compare_fits(!!!fits, add_guessing = FALSE))$model, names(fits))
})

test_that("a rival joins once, unless it is there with its length scale free", {
  trials <- trust_design(trust_learners()$naive, 0:10, n = 2)
  model <- function(learner, ...) model_for(trials, learner, ...)
  trusting <- model(trust_learners(at = 0:10)$trusting, list(beta = 2, error_sd = 0.1))
  joining <- function(...) suppressMessages(missing_rivals(list(trusting = trusting, ...)))
  rival <- joining(again = trusting)
  expect_length(rival, 2)
  expect_equal(rival[[2]]$settings$beta$limits, c(0, 8))
  expect_equal(rival[[1]]$parameters, trusting$parameters)

  personal <- gp_learner(rbf_kernel(3), 0.1, free = "lengthscale")
  expect_length(joining(own = model(personal, list(error_sd = 0.1))), 1)
  expect_length(joining(held = model(personal, list(error_sd = 0.1, lengthscale = 3))), 2)
  personal <- lapply(trust_learners("lengthscale", at = 0:10), model)
  expect_message(missing_rivals(personal["trusting"]), "naive, own length scale.*joins")
  expect_length(missing_rivals(personal), 0)
})

test_that("people who space their points without looking are credited with no strategy", {
  withr::local_seed(1)
  tasks <- guessed_tasks()
  strategies <- teaching_strategies()[c("extrema", "uncertainty", "error", "greedy")]
  # The second person's places are the function's peaks and its trough.
  places <- list(ends = c(0.5, 5, 9.5), peaks = c(2, 5, 8), thirds = c(1.75, 5, 8.25))
  lessons <- expand.grid(pick = 1:3, trial = names(tasks), participant = names(places))
  aims <- unlist(lapply(places, function(own) replicate(length(tasks), sample(own))))
  lessons$x <- aims + sample(-2:2 / 4, length(aims), replace = TRUE)
  fits <- lapply(strategies, fit_lessons, tasks, lessons, order = "known")
  expect_equal(named_models(fits), rep("even spacing", 3))
  expect_equal(named_strategies("extrema", 3, strategies), rep("extrema", 3))
})

test_that("even spacing joins a mixture of teachers once, and never the baseline alone", {
  model <- function(teacher, ...) model_for(guessed_tasks(2), teacher, ...)
  joining <- function(...) names(suppressMessages(missing_rivals(list(...))))
  mixture <- model(list(a = spread_teacher(), b = error_teacher()), list(weight_a = 0.3))
  expect_equal(joining(mixed = mixture, spread = model(spread_teacher())), "even spacing")
  expect_null(joining(mixed = mixture, own = model(even_teacher())))
  expect_null(joining(random = model(random_teacher())))
})
