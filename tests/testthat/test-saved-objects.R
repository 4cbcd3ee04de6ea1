test_that("every object works in a new process after saveRDS()", {
  skip_on_cran()
  objects <- example_objects()
  file <- withr::local_tempfile()
  saveRDS(objects, file)
  exercise <- exercise_object
  environment(exercise) <- globalenv()
  elsewhere <- callr::r(function(file, exercise) {
    loadNamespace("funclearn")
    lapply(readRDS(file), exercise)
  }, list(file, exercise))
  expect_identical(elsewhere, lapply(objects, exercise_object))
})

test_that("objects saved with layout 1 still give what they gave, and still draw", {
  saved <- readRDS(test_path("fixtures", "objects-1.rds"))
  expect_equal(lapply(saved$objects, exercise_object), saved$results, tolerance = 1e-6)
  for (object in saved$objects) {
    if (!inherits(object, c("funclearn_learner", "funclearn_teacher"))) expect_draws(autoplot(object))
  }
})

test_that("an experiment and its results of format 1 still open", {
  dir <- system.file("extdata", "pilot", package = "funclearn")
  responses <- read_responses(file.path(dir, "results"))
  trials <- read_experiment(dir)
  given <- simulate_choices(maxent_learner(2), trials, n = 3, gamma = 2, seed = 1)
  fit <- function(table) as.data.frame(fit_choices(maxent_learner(), trials, table))
  expect_identical(fit(responses), fit(given))
  expect_equal(unique(responses$checks_failed), c(0, 2))
})
