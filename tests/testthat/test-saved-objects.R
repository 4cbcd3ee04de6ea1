objects <- example_objects()

test_that("every object works in a new process after saveRDS()", {
  skip_on_cran()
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

test_that("objects saved with each layout still give what they gave, and still draw", {
  for (layout in 1:3) {
    saved <- readRDS(test_path("fixtures", paste0("objects-", layout, ".rds")))
    expect_equal(lapply(saved$objects, exercise_object), saved$results, tolerance = 1e-6)
    for (object in saved$objects) {
      if (!inherits(object, c("funclearn_learner", "funclearn_teacher"))) {
        expect_draws(autoplot(object))
      }
    }
  }
})

test_that("a study and its results of format 3 still open", {
  # Two scripted participants played it in a browser, and `read.rds` is what 0.3.0 read.
  dir <- test_path("fixtures", "study-3")
  had <- readRDS(file.path(dir, "read.rds"))
  blocks <- read_study(file.path(dir, "results"))
  expect_setequal(names(blocks), c("choices", "drawings", "lessons", "cues", "grid"))
  for (name in names(blocks)) {
    expect_equal(as.list(blocks[[name]][names(had$blocks[[name]])]), as.list(had$blocks[[name]]))
  }
  designs <- read_experiment(dir, blocks)
  expect_equal(lapply(designs[names(had$designs)], as.data.frame), had$designs)
  expect_equal(nobs(fit_lessons(spread_teacher(), designs$lessons, blocks$lessons, "known")), 12)
})

test_that("a study and its results of format 2 still open", {
  example <- system.file("extdata", "study", package = "funclearn")
  blocks <- suppressMessages(read_study(file.path(example, "results")))
  files <- list.files(file.path(example, "results"), full.names = TRUE)
  records <- do.call(c, lapply(files, jsonlite::read_json))
  is_choice <- function(record) {
    identical(record$block, "choices") && isFALSE(record$attention_check)
  }
  chosen <- Filter(is_choice, records)
  expect_equal(blocks$choices$choice, vapply(chosen, `[[`, "", "choice"))
  expect_equal(blocks$predictions$response, unlist(lapply(records, `[[`, "response")))
  fit <- fit_choices(maxent_learner(2), read_experiment(example)$choices, blocks$choices)
  expect_equal(nobs(fit), length(chosen))
})

test_that("an experiment and its results of format 1 still open", {
  dir <- system.file("extdata", "pilot", package = "funclearn")
  responses <- read_responses(file.path(dir, "results"))
  trials <- read_experiment(dir)
  given <- simulate_choices(maxent_learner(2), trials, n = 3, gamma = 2, seed = 1)
  fit <- function(table) as.data.frame(fit_choices(maxent_learner(), trials, table))
  expect_identical(fit(responses)[names(fit(given))], fit(given))
  expect_equal(unique(responses$checks_failed), c(0, 2))
})

test_that("fits of layout 1 work in every analysis", {
  saved <- readRDS(test_path("fixtures", "objects-1.rds"))
  fits <- Filter(function(object) inherits(object, "funclearn_fit"), saved$objects)
  for (fit in Filter(function(fit) is.null(fit$population), fits)) {
    pointwise <- pointwise_table(open_fit(fit))
    expect_equal(pointwise[names(fit$pointwise)], fit$pointwise, tolerance = 1e-6)
    expect_equal(as.data.frame(compare_fits(a = fit, b = fit))$bic[1], sum(fit$estimates$bic))
    intervals <- confint(fit, nsim = 20)
    expect_true(with(intervals, all(lower <= estimate * 1.001 & estimate <= upper * 1.001)))
    expect_true(is.finite(as.data.frame(cross_validate(fit, folds = 2, seed = 1))$loglik[1]))
  }
  pooled <- Filter(function(fit) !is.null(fit$population), fits)[[1]]
  expect_refused(confint(pooled), "pool_participants")
  expect_equal(coef(pool_participants(pooled)), coef(pool_participants(fits$a)), tolerance = 0.1)
})

test_that("searches, predictions, drawings and pooled fits of layout 2 keep their numbers", {
  saved <- readRDS(test_path("fixtures", "fits-2.rds"))
  for (name in names(saved$fits)) {
    fit <- saved$fits[[name]]
    had <- saved$results[[name]]
    table <- suppressWarnings(as.data.frame(fit), classes = "funclearn_warning_convergence")
    expect_equal(table, had$estimates)
    expect_equal(fit$pointwise$loglik, had$pointwise, tolerance = 1e-8)
    expect_equal(predict(fit), had$predicted, tolerance = 1e-8)
    expect_output(print(fit), "fitted to")
    expect_s3_class(check_predictions(fit, 3, seed = 1), "funclearn_predictive_check")
    expect_s3_class(describe_methods(fit), "funclearn_methods")
    if (is.null(had$effects)) {
      compared <- as.data.frame(compare_fits(a = fit, b = fit))
      expect_equal(compared$bic[1], sum(had$estimates$bic))
      next
    }
    suppressWarnings({
      expect_equal(tidy(fit, effects = "fixed")[names(had$effects)], had$effects)
      expect_equal(tidy(fit, effects = "spread"), had$spread)
      expect_equal(confint(fit), had$intervals)
      expect_true(all(is.finite(loo::loo(fit)$pointwise[, "elpd_loo"])))
      figure <- autoplot(fit)
    })
    expect_draws(figure)
  }
})

test_that("a fit of searches of layout 2 opens with today's class, and still counts picks", {
  fits <- readRDS(test_path("fixtures", "fits-2.rds"))$fits
  old <- Find(function(fit) inherits(fit$model, "funclearn_pick_model"), fits)
  expect_s3_class(open_fit(old)$model, c("funclearn_search_model", "funclearn_model"), exact = TRUE)
  expect_match(describe_methods(old)[1], "picks of .* Each pick followed a softmax")
})

test_that("an object of a later format is refused by name", {
  for (object in objects) {
    if (is.data.frame(object)) next
    attr(object, "format_version") <- 99L
    expect_refused(print(object), "format version 99")
  }
  fit <- structure(fit_choices(maxent_learner(2), rough, rough_responses), format_version = 99L)
  for (use in list(as.data.frame, coef, BIC, predict, confint, autoplot, cross_validate)) {
    expect_refused(use(fit), "format version 99")
  }
})

test_that("a saved fit holds no caches", {
  bytes <- function(object, type) length(memCompress(serialize(object, NULL), type))
  trials <- series_trials(20, 60)
  choices <- simulate_choices(maxent_learner(), rough, 200, 1, seed = 1)
  drawings <- simulate_drawings(maxent_learner(2), trials, 3, 1, seed = 1)
  cases <- list(
    list(fit_choices(maxent_learner(), rough, choices), list(rough, choices)),
    list(fit_drawings(maxent_learner(), trials, drawings), list(trials, drawings))
  )
  for (case in cases) {
    for (type in c("none", "gzip")) expect_lt(bytes(case[[1]], type), 1.5 * bytes(case[[2]], type))
  }
})
