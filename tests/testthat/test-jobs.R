test_that("two workers give identical results and leave the random stream alone", {
  skip_on_cran()
  everything <- function() {
    fit <- fit_choices(maxent_learner(1:5), rough, rough_responses)
    clusters <- cluster_participants(confusion_matrices(rough, rough_responses), seed = 1)
    learners <- list(a = maxent_learner(), b = ideal_observer())
    teachers <- list(r = random_teacher())
    list(
      recover_models(learners, rough, 10, 1, replicates = 3),
      recover_parameters(maxent_learner(), rough, 5, seed = 1, replicates = 3),
      cross_validate(fit, seed = 1), confint(fit), pool_participants(fit),
      check_predictions(fit, 6, seed = 1), check_clusters(clusters, 20, seed = 1),
      score_options(gp_learner(rbf_kernel(), estimate = TRUE), subset(rough, trial %in% 1:4)),
      as.data.frame(compare_teachers(teachers, reference_task(), 2, replicates = 4, seed = 1))
    )
  }
  withr::local_seed(7)
  before <- .Random.seed
  alone <- everything()
  expect_identical(.Random.seed, before)

  previous <- withr::with_preserve_seed(future::plan("multisession", workers = 2))
  withr::defer(future::plan(previous))
  expect_length(unique(unlist(map_jobs(1:4, function(i) Sys.getpid()))), 2)
  expect_identical(everything(), alone)
  expect_identical(.Random.seed, before)
})

test_that("progress is reported without being asked for in an interactive session", {
  updates <- 0
  reporter <- list(update = function(...) updates <<- updates + 1)
  handler <- progressr::make_progression_handler("count", reporter, enable = TRUE, interval = 0)
  withr::local_options(
    progressr.handlers = handler, progressr.enable = TRUE, rlang_interactive = TRUE
  )
  expect_equal(map_jobs(1:5, sqrt), as.list(sqrt(1:5)))
  expect_gte(updates, 4)
})

test_that("a user's own progress handler gets the steps", {
  updates <- 0
  reporter <- list(update = function(...) updates <<- updates + 1)
  handler <- progressr::make_progression_handler("count", reporter, enable = TRUE, interval = 0)
  withr::local_options(progressr.enable = TRUE)
  progressr::with_progress(map_jobs(1:5, sqrt), handlers = handler)
  expect_gte(updates, 4)
})

test_that("work that will take minutes says so early and once, in a script too", {
  withr::local_options(rlang_interactive = FALSE)
  now <- 0
  rlang::local_bindings(clock = function() now, .env = job_state)
  taking <- function(seconds) function(item) now <<- now + seconds
  told_at <- numeric()
  note_time <- function(message) told_at <<- c(told_at, now)
  expect_message(
    withCallingHandlers(map_jobs(1:50, taking(6)), message = note_time), "about 5 more minutes"
  )
  expect_equal(told_at, 12)
  expect_silent(map_jobs(1:50, taking(1)))
  # The core shows activity within a step, so even the first need not end.
  slow_start <- function(item) {
    now <<- now + if (item == 1) 40 else 1
    show_activity()
  }
  said <- capture_messages(map_jobs(1:50, slow_start))
  expect_match(said, "first step has not ended")
})

test_that("intervals, checks, validation and recovery all say when they will take minutes", {
  fit <- fit_choices(maxent_learner(2), rough, rough_responses)
  now <- 0
  rlang::local_bindings(clock = function() now <<- now + 100, .env = job_state)
  expect_forecast <- function(code) {
    said <- capture_messages(code)
    expect_match(said, "more minutes", all = FALSE)
  }
  expect_forecast(confint(fit))
  expect_forecast(check_predictions(fit, 4))
  expect_forecast(cross_validate(fit, add_guessing = FALSE))
  expect_forecast(recover_parameters(maxent_learner(2), rough, 2, replicates = 4))
})

test_that("one spinner lasts for the user's whole call, however that ends", {
  withr::local_options(progressr.enable = TRUE)
  # This stands for an exported function that enters the core twice.
  users_call <- function(finish) {
    step <- function() show_activity()
    step()
    step()
    finish(cli::cli_progress_num())
  }
  environment(users_call) <- asNamespace("funclearn")
  before <- cli::cli_progress_num()
  expect_equal(users_call(identity), before + 1)
  expect_equal(cli::cli_progress_num(), before)
  expect_error(users_call(function(bars) stop(bars - before, " spinner")), "1 spinner")
  expect_equal(cli::cli_progress_num(), before)
})

test_that("long calls show a spinner, and stop when they are interrupted", {
  skip_on_cran()
  skip_on_os("windows")
  session <- callr::r_session$new()
  withr::defer(session$close())
  session$run(function() {
    library(funclearn)
    options(progressr.enable = TRUE, cli.progress_show_after = 0)
  })
  calls <- expression(
    teach(optimal_teacher("exhaustive"), teaching_task(sin, 0:100 / 10, NULL, learner), 7),
    teach(optimal_teacher(), teaching_task(sin, 1:5000 / 500, NULL, learner), 3),
    learn(maxent_learner(1000), 1:1e6, rnorm(1e6))
  )
  for (call in calls) {
    session$call(function(call) {
      # The spinner's last message must not interrupt a second time, after the call has ended.
      is_stopped <- FALSE
      stop_me <- function(condition) {
        is_first <- !is_stopped
        is_stopped <<- TRUE
        if (is_first) tools::pskill(Sys.getpid(), tools::SIGINT)
        invokeRestart("cli_message_handled")
      }
      variables <- list(learner = gp_learner(rbf_kernel(), 0.1))
      tryCatch(
        withCallingHandlers(eval(call, variables), cli_message = stop_me),
        interrupt = function(condition) "stopped"
      )
    }, list(call))
    session$poll_process(60000)
    expect_equal(session$read()$result, "stopped")
  }
})
