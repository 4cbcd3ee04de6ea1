phone <- c(360, 640)
laptop <- c(1366, 657)

test_that("predictions can't be copied, the test is announced, and the scale's end is exact", {
  steps <- data.frame(trial = 1, step = 1:5, x = c(30, 60, 30, 60, 90), y = c(90, 160, 90, 160, NA))
  copier <- function(name, viewport, ...) {
    settings <- list(attention_checks = 0, y_limits = c(0, 250), ...)
    scene(
      "copier",
      prediction_trials(steps),
      settings = settings,
      name = name,
      viewport = viewport,
      hurried = TRUE
    )
  }
  for (run in list(copier("memory", laptop), copier("bars-phone", phone, display = "bars"))) {
    expect_equal(run[c("copied", "notices")], list(copied = 0, notices = list(4)))
    expect_equal(vapply(run$answers, `[[`, 1, "response"), rep(250, 5))
  }
  expect_equal(copier("kept", phone, keep_points = TRUE)$copied, 2)
})

test_that("functions that take turns are shown in that order", {
  steps <- data.frame(trial = c("a", "b", "b", "a"), step = 1:4, x = 1:4, y = c(1, 5, 6, 2))
  settings <- list(attention_checks = 0, display = "bars", labels = c("Dose", "Arousal"))
  trials <- prediction_trials(steps)
  run <- scene(
    "copier",
    trials,
    settings = settings,
    name = "bars",
    viewport = laptop,
    hurried = TRUE
  )
  expect_equal(vapply(run$answers, `[[`, 1, "x"), 1:4)
  expect_equal(substr(unlist(run$questions), 1, 15), paste("Relation", c(1, 2, 2, 1), "of 2"))
})

test_that("one key on every screen fails an attention check", {
  run <- scene("oneKey", typicality_trials(2, seed = 1), settings = list())
  expect_equal(sort(unlist(run$passed)), c(FALSE, TRUE))
})

test_that("a search shows its goal, round, score and every value, and takes quick clicks", {
  functions <- data.frame(
    trial = rep(1:2, each = 30),
    x = 1:30,
    y = c(-0.2, rep(-0.2, 5), 7:30 * 3)
  )
  trials <- search_trials(functions, 6)
  for (viewport in list(laptop, c(667, 331))) {
    run <- scene("search", trials, name = paste0("search-", viewport[1]), viewport = viewport)
    expect_equal(run$picks, 5)
    expect_length(run$values, 5)
    expect_equal(run$values[[1]], "0")
    total <- sum(as.numeric(run$values))
    expect_match(
      run$text,
      paste0("Round 1 of 2.*total.*Total this round: ", total, "[.] Picks left: 1")
    )
  }
  expect_match(run$said, "Your goal in each round")
})

test_that("a click inside a ring places that point, however steep the curve", {
  run <- scene(
    "steepTeaching",
    teaching_task(function(x) sin(2 * x), seq(0, 10, by = 0.05), NULL, naive)
  )
  expect_equal(run$placed, run$aims)
})

test_that("a double click turns one page, and a reload keeps the page and a half-filled survey", {
  survey <- question_page(sure = survey_question("How sure?", 1:5), why = survey_question("Why?"))
  run <- scene(
    "pages",
    study(text_pages("First", "Second", "Third"), survey, task_block(choices, "main"))
  )
  expect_match(unlist(run$texts), "^Second")
  expect_identical(run$answers, list(sure = 4L, why = "half a thought"))
})

test_that("a pilot's cell must exist", {
  expect_match(scene("start", choices, query = list(pilot_cell = 2))$text, "from 1 to 1")
})

test_that("save.php answers another site's page, refuses a cut body, and gives places out again", {
  dir <- written(choices, save_to = "save.php")
  php <- listening(function(port) {
    callr::process$new("php", c("-S", paste0("127.0.0.1:", port), "-t", dir))
  })
  report <- run_plan(dir = dir, scene = "receiver", address = paste0(php, "/save.php"))
  expect_equal(report$statuses, list(200, 400))
  expect_equal(tabulate(unlist(report$cells)[-c(1, 3, 5, 7)] + 1), c(4, 4))
})
