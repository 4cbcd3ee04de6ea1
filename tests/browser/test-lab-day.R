lab_study <- function(trials, wording) {
  study(
    consent_page("May we?"),
    text_pages(paste(wording, "prices."), conditions = "prices"),
    text_pages(paste(wording, "weather."), conditions = "weather"),
    question_page(
      stop = survey_question("May you stop?", c("No", "Yes"), correct = "Yes"),
      attempts = 2
    ),
    task_block(trials, "main", attention_checks = 1),
    conditions = c("prices", "weather")
  )
}

first <- subset(choices, trial %in% 1:2)

# The rewrite mends a typo and raises one trial's curves. It is made in a copy, whose files the
# day moves in.
lab_day <- function(save_to = NULL, ...) {
  raised <- as.data.frame(first)
  raised$y <- raised$y + 0.5 * (raised$trial == "2")
  dir <- written(lab_study(first, "Thse are"), save_to = save_to)
  dir.create(rewritten <- tempfile())
  file.copy(list.files(dir, full.names = TRUE), rewritten, recursive = TRUE)
  suppressMessages(write_experiment(
    lab_study(choice_trials(raised), "These are"),
    rewritten,
    save_to = save_to,
    jspsych = jspsych,
    overwrite = TRUE
  ))
  dir.create(out <- file.path(dir, "results"))
  upstream <- if (is.null(save_to)) list(upstream = served(dir))
  plan <- list(dir = dir, out = out, rewritten = rewritten, scene = "labDay", hurried = TRUE, ...)
  run <- do.call(run_plan, c(plan, upstream))
  testthat::expect_null(unlist(run$problems))
  list(ledger = run$ledger, out = out, folder = rewritten)
}

# People without an id are known by their answers and their condition.
expect_ledger <- function(day, keeps_places) {
  testthat::expect_length(day$ledger, 30)
  blocks <- suppressMessages(exclude_participants(read_study(day$out)))
  flow <- participant_flow(blocks)
  testthat::expect_equal(
    sum(flow$reason %in% "declined consent"),
    sum(lengths(lapply(day$ledger, `[[`, "declined")))
  )
  testthat::expect_equal(length(unique(flow$participant[!is.na(flow$condition)])), 27)

  analysed <- Filter(function(person) isTRUE(person$isAnalysed), day$ledger)
  did <- vapply(
    analysed,
    function(person) {
      paste(c(person$id, person$conditions[[1]], unlist(person$answers)), collapse = " ")
    },
    ""
  )
  read <- vapply(
    split(blocks$main, blocks$main$participant),
    function(own) {
      id <- grep("^anonymous-", own$participant[1], invert = TRUE, value = TRUE)
      paste(c(id, own$condition[1], paste0(own$trial, ":", own$choice)), collapse = " ")
    },
    "",
    USE.NAMES = FALSE
  )
  testthat::expect_equal(sort(read), sort(did))

  testthat::expect_setequal(blocks$main$stimulus_version, 1:2)
  midway <- unlist(lapply(Filter(function(person) isTRUE(person$isMidway), day$ledger), `[[`, "id"))
  testthat::expect_equal(
    unique(blocks$main$stimulus_version[blocks$main$participant %in% midway]),
    1
  )
  trials <- read_experiment(day$folder, blocks)$main
  testthat::expect_equal(
    nobs(fit_choices(maxent_learner(2), trials, blocks$main)),
    2 * length(analysed)
  )
  if (keeps_places) {
    testthat::expect_lte(max(lengths(lapply(day$ledger, `[[`, "conditions"))), 1)
    finishers <- unique(flow[flow$complete %in% TRUE, c("participant", "condition")])
    # Those who arrive last can't make up for someone who leaves at the same time.
    testthat::expect_lte(diff(range(table(finishers$condition))), 3)
  }
  flow
}

test_that("what R analyses of a lab's day is what its people did", {
  expect_ledger(lab_day(), keeps_places = TRUE)
})

test_that("so it is on JATOS", {
  expect_ledger(lab_day("jatos", service = "jatos"), keeps_places = TRUE)
})

test_that("so it is on DataPipe, within a limit of two files a person", {
  day <- lab_day("datapipe:Ab3dE5", service = "datapipe", conditions = 1, sessions = 60)
  flow <- expect_ledger(day, keeps_places = FALSE)
  files <- table(sub("answers-([0-9a-f]+)-.*", "\\1", list.files(day$out)))
  unbroken <- flow$session[flow$resumed %in% 0]
  expect_equal(max(files[unbroken]), 1)
})
