# Run by tools/test-browser.R, since these need Node.js and Chromium.
jspsych <- "node_modules/jspsych"

# Writes an experiment, plays it, and returns the script's report with the responses read back.
play <- function(trials, answers, ..., plan = list()) {
  dir <- write_experiment(trials, tempfile(), jspsych = jspsych, ...)
  out <- tempfile()
  dir.create(out)
  plan <- c(plan, list(dir = dir, out = out, answers = answers, screenshots = Sys.getenv("SCREENSHOTS")))
  file <- tempfile(fileext = ".json")
  jsonlite::write_json(plan, file, auto_unbox = TRUE, digits = NA)
  report <- jsonlite::fromJSON(system2("node", c("participant.js", file), stdout = TRUE))
  testthat::expect_length(c(report$errors, report$requests), 0)
  c(report, list(responses = read_responses(out), design = read_experiment(dir), out = out))
}

test_that("a scripted MaxEnt participant's choices come back exactly, and the model is recovered", {
  trials <- roughness_trials(seed = 1)
  given <- simulate_choices(maxent_learner(40), trials, 1, gamma = Inf, seed = 1)
  run <- play(
    trials, as.list(setNames(given$choice, given$trial)),
    save_to = "/save", completion_url = "https://example.org/done?cc=1",
    plan = list(name = "choice", query = list(PROLIFIC_PID = "007"))
  )
  responses <- run$responses
  expect_equal(responses$choice, given$choice[match(responses$trial, given$trial)])
  expect_equal(responses[c("trial", "shown")], run$answers)
  expect_setequal(responses$trial, given$trial)
  expect_false(identical(responses$trial, given$trial))
  expect_gt(length(unique(responses$shown)), 3)
  expect_true(all(responses$participant == "007" & responses$rt > 0))
  expect_true(all(responses$checks_total == 2 & responses$checks_failed == 0))
  expect_equal(run$completion, "https://example.org/done?cc=1")

  fit <- function(learner) fit_choices(learner, run$design, responses)
  maxent <- fit(maxent_learner())
  expect_match(confint(maxent, "window")$values, "\\b40\\b")
  expect_equal(as.data.frame(maxent)$gamma, Inf)
  expect_equal(as.data.frame(compare_fits(maxent, gp = fit(ideal_observer())))$wins_bic, c(1, 0, 0))
})

test_that("text stays text, keys work, and a failed save becomes a download", {
  markup <- "<img src=x onerror='window.injected=true'></script> caf\u00e9"
  formula <- paste0("=1+1,\"", markup)
  curves <- as.data.frame(typicality_trials(2, seed = 1))
  curves$curve[curves$curve == "modal"] <- formula
  run <- play(
    choice_trials(curves), list("1" = formula, "2" = "typical"),
    title = markup, instructions = markup, question = markup, save_to = "/save", format = "csv",
    plan = list(
      name = "keys", input = "keyboard", refuse = 500, inattentive = TRUE, query = list(PROLIFIC_PID = formula)
    )
  )
  expect_false(run$injected)
  expect_match(run$instructions, markup, fixed = TRUE)
  expect_match(run$ending, "could not be saved")
  expect_equal(run$responses$choice[order(run$responses$trial)], c(formula, "typical"))
  expect_equal(run$responses$participant, rep(formula, 2))
  cells <- unlist(read.csv(file.path(run$out, "keys.csv"), colClasses = "character"))
  expect_false(any(startsWith(cells, "=")))
  expect_message(expect_equal(nrow(exclude_participants(run$responses)), 0), "failed 2 of 2")
})

test_that("a redirected save is not called saved", {
  for (status in c(301, 302)) {
    run <- play(typicality_trials(1, seed = 1), list("1" = "modal"), save_to = "/save", plan = list(
      name = "moved", refuse = status
    ))
    expect_match(run$ending, "could not be saved")
    expect_equal(run$responses$choice, "modal")
  }
})

test_that("a trend can be continued, and a stroke that leaves the picture is marked", {
  trials <- drawing_trials(
    data.frame(trial = 1, curve = rep(c("prompt", "target"), each = 20), x = 1:40, y = c(1:20, rep(NA, 20)))
  )
  x <- seq(21.1, 39.9, length.out = 20)
  y <- c(x[1:17], 60, 61, x[20])
  run <- play(trials, list("1" = list(x = x, y = y)), attention_checks = 0, plan = list(name = "edge"))
  expect_equal(run$responses$at_edge, y > 50)
  expect_equal(run$responses$y, replace(y, y > 50, NA), tolerance = 1e-4)
  expect_message(expect_equal(measure_drawings(trials, run$responses)$slope_ratio, 1, tolerance = 1e-3), "edge")
})

test_that("choices work by touch and are saved to JATOS", {
  run <- play(
    typicality_trials(1, seed = 1), list("1" = "modal"),
    save_to = "jatos", completion_url = "https://example.org/done", plan = list(name = "jatos", input = "touch")
  )
  expect_equal(unlist(run$responses[1:3]), c(participant = "from-jatos", trial = "1", choice = "modal"))
  expect_equal(run$completion, "Ended at https://example.org/done")
})

test_that("drawings come back in the data's coordinates, by mouse and by touch", {
  trials <- drawing_trials(data.frame(
    trial = rep(1:2, each = 57), curve = rep(c("prompt", "target"), c(37, 20)), x = 1:57, y = c(log(lynx))
  ))
  x <- seq(38.2, 56.8, length.out = 30)
  given <- list("1" = list(x = x, y = 7 + sin(x / 2)), "2" = list(x = rev(x), y = 5 + x / 20))
  for (input in c("mouse", "touch")) {
    run <- play(
      trials, given,
      format = if (input == "mouse") "json" else "csv",
      plan = list(name = paste0("drawing-", input), input = input, inattentive = input == "touch")
    )
    for (trial in names(given)) {
      drawn <- run$responses[run$responses$trial == trial, ]
      # A pixel is about 0.06 in x and 0.02 in y.
      expect_equal(as.list(drawn[c("x", "y")]), given[[trial]], tolerance = 1e-4)
    }
    expect_equal(unique(run$responses$checks_failed), if (input == "touch") 2 else 0)
    expect_equal(as.data.frame(fit_drawings(maxent_learner(2), run$design, run$responses))$n_trials, 2)
  }
})

test_that("taught points come back exactly and in order, by mouse and by touch", {
  task <- teaching_task(function(x) x * sin(x), seq(0, 10, by = 0.1), NULL, gp_learner(rbf_kernel(1.5), 0.1))
  tasks <- random_tasks(task, 3, seed = 1)
  given <- lapply(tasks, function(task) as.list(as.data.frame(teach(uncertainty_teacher(), task, 3))))
  for (input in c("mouse", "touch")) {
    plan <- list(name = paste0("teaching-", input), input = input, inattentive = input == "touch")
    run <- play(tasks, given, plan = plan)
    for (trial in names(given)) {
      taught <- run$responses[run$responses$trial == trial, c("x", "y")]
      # The design is written with 15 digits.
      expect_equal(as.list(taught), given[[trial]], tolerance = 1e-14)
    }
    expect_equal(unique(run$responses$checks_failed), if (input == "touch") 2 else 0)
    expect_equal(as.data.frame(fit_lessons(uncertainty_teacher(), run$design, run$responses, "known"))$beta, Inf)
  }
})

test_that("the CDN page pins the version and the bytes that are tested here", {
  page <- readLines(file.path(write_experiment(typicality_trials(1), tempfile()), "index.html"))
  version <- jsonlite::read_json(file.path(jspsych, "package.json"))$version
  for (file in c("css/jspsych.css", "dist/index.browser.min.js")) {
    script <- "console.log(crypto.createHash('sha384').update(fs.readFileSync(process.argv[1])).digest('base64'))"
    hash <- system2("node", shQuote(c("-e", script, file.path(jspsych, file))), stdout = TRUE)
    expect_match(page, sprintf('jspsych@%s/%s" integrity="sha384-%s"', version, file, hash), fixed = TRUE, all = FALSE)
  }
})
