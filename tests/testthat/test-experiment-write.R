test_that("each kind of design is read back whole", {
  expect_identical(read_experiment(write_experiment(rough, withr::local_tempdir())), rough)
  trials <- series_trials(2)
  expect_identical(read_experiment(write_experiment(trials, withr::local_tempdir())), trials)
  tasks <- random_tasks(reference_task(), 2, seed = 1)
  back <- read_experiment(write_experiment(tasks, withr::local_tempdir()))
  expect_identical(expected_utility(back[[2]], 4.321), expected_utility(tasks[[2]], 4.321))
})

test_that("the page gets neither the true heights nor anyone's drawings", {
  curves <- data.frame(
    participant = c(NA, NA, NA, NA, "earlier-person"),
    trial = 1,
    curve = c("prompt", "target", "target", "target", "drawing"),
    x = c(1:4, 2),
    y = c(0, 1, 0.123456, -1, 0)
  )
  dir <- write_experiment(drawing_trials(curves), withr::local_tempdir())
  expect_false(grepl("0.12345", readLines(file.path(dir, "design.js")), fixed = TRUE))
  expect_null(read_experiment(dir)$drawings)
})

test_that("a folder with content is only written to when told, and keeps its other files", {
  dir <- withr::local_tempdir()
  writeLines("data", file.path(dir, "results.csv"))
  expect_refused(write_experiment(rough, dir), "already has content.*overwrite")
  expect_equal(list.files(dir), "results.csv")
  write_experiment(rough, dir, overwrite = TRUE)
  expect_equal(readLines(file.path(dir, "results.csv")), "data")
})

test_that("bad settings are refused before anything is written", {
  dir <- tempfile()
  expect_refused(
    write_experiment(rough, dir, completion_url = "javascript:alert(1)"),
    "web address"
  )
  expect_refused(write_experiment(rough, dir, save_to = "jatoss"), "web address")
  expect_refused(write_experiment(rough, dir, jspsych = tempdir()), "npm install")
  expect_refused(write_experiment(rough, dir, y_limits = c(0, 0.1)), "would hide")
  expect_refused(write_experiment(reference_task(candidates = 1:2), dir), "only 2 candidates")
  expect_false(dir.exists(dir))
  expect_refused(read_experiment(dir), "design.rds")
})

test_that("a drawing's axes give nothing away, and leave room to continue the trend", {
  axes <- function(prompt, target) {
    curves <- data.frame(
      trial = 1,
      curve = rep(c("prompt", "target"), each = 20),
      x = 1:40,
      y = c(prompt, target)
    )
    task_block(drawing_trials(curves), "a")$page$trials[[1]]$limits$y
  }
  expect_equal(axes(sin(1:20), 1:20 / 20), axes(sin(1:20), -(1:20) / 20))
  expect_gt(axes(1:20, rep(NA, 20))[2], 45)
  expect_gt(axes((1:20)^2, rep(NA, 20))[2], 400 + 20 * 39)
  expect_message(axes(sin(1:20), 1:20), 'leaves the picture in trial "1"')
})

test_that("an address that cannot work is refused when the study is written", {
  refused <- function(save_to, regexp) {
    expect_refused(write_experiment(rough, tempfile(), save_to = save_to), regexp)
  }
  refused("https://pipe.jspsych.org/api/data/", "datapipe:your-id")
  refused("https://run.pavlovia.org/lab/study", "protocol of its own")
  refused("https://app.prolific.com/submissions/complete?cc=1", "completion_url")
  refused("datapipe", "experiment's id")
  refused("https://", "web address")
})

test_that("a title is written as UTF-8 in any locale", {
  title <- rawToChar(charToRaw("Gr\u00f6\u00dfe"))
  dir <- withr::with_locale(
    c(LC_CTYPE = "C"),
    write_experiment(rough, withr::local_tempdir(), title)
  )
  expect_match(
    readLines(file.path(dir, "design.js"), encoding = "UTF-8"),
    '"title":"Gr\u00f6\u00dfe"'
  )
})

test_that("lines and dots are the same for all options, and a line ends at a gap", {
  page <- function(prompt_x, ...) {
    curves <- data.frame(
      trial = 1,
      curve = rep(c("prompt", "long", "short"), c(length(prompt_x), 12, 3)),
      x = c(prompt_x, 31:42, 31:33),
      y = 0
    )
    trial <- task_block(suppressMessages(choice_trials(curves)), "a", ...)$page$trials[[1]]
    lapply(c(list(trial$prompt), trial$options), function(curve) c(curve$ends))
  }
  expect_equal(page(c(1:10, 21:30)), list(c(10, 20), 12, 3))
  expect_equal(page(1:30, marks = "dots"), list(NULL, NULL, NULL))
  expect_equal(page(1:30, marks = c("dots", "line")), list(NULL, 12, 3))
  lessons <- data.frame(participant = 1:2, trial = 1, x = c(0:9, 9:0 / 4))
  taught <- lesson_trials(reference_task(NULL), lessons[!duplicated(lessons$x), ])
  shown <- task_block(taught, "a")$page$trials
  expect_null(shown[[1]]$prompt$ends)
  expect_equal(shown[[1]]$limits, shown[[2]]$limits)
})

test_that("conditions, orders and lists are each even, and all meet", {
  for (n in 2:5) {
    orders <- do.call(rbind, counterbalance(!!!rep(list(text_pages("a")), n))$orders)
    expect_equal(length(unique(c(table(c(orders), c(col(orders)))))), 1)
    expect_equal(
      c(table(paste(orders[, -n], orders[, -1]))),
      rep(nrow(orders) / n, n * (n - 1)),
      ignore_attr = TRUE
    )
  }
  block <- task_block(rough, "a", lists = 3)
  expect_equal(
    lapply(block$lists, function(rows) c(table(rough$info$condition[rows]))),
    rep(list(c(5, 5, 5)), 3),
    ignore_attr = TRUE
  )
  cells <- study_cells(study(
    counterbalance(block, task_block(rough, "b", lists = 2)),
    conditions = c("x", "y")
  ))
  expect_equal(nrow(unique(cells)), 2 * 2 * 6)
  expect_equal(
    lapply(cells[1:12, ], function(column) unique(c(table(column)))),
    list(condition = 6, order = 6, list = 2)
  )
})

test_that("a study that could not be run or read is refused", {
  block <- task_block(rough, "a")
  expect_refused(study(block, consent_page("Yes?")), "must be the first")
  expect_refused(study(text_pages("a")), "needs a `task_block")
  expect_refused(study(block, block), 'More than one block is called "a"')
  expect_refused(study(task_block(rough, "a", conditions = "z"), conditions = "x"), '"z"')
  expect_refused(
    study(task_block(rough, "a", lists = list(x = 1, z = 2)), conditions = c("x", "y")),
    "one list for each"
  )
  expect_refused(question_page(trial = survey_question("Which?")), 'already have a column "trial"')
  expect_refused(survey_question("Which?", c("a", "b"), correct = "c"), '"c"')
  expect_refused(write_experiment(study(block), tempfile(), n_points = 2), "to each `task_block")
})

test_that("the JATOS archive has what JATOS requires, and nothing secret", {
  dir <- write_experiment(rough, withr::local_tempdir(), "<b>Curves</b>", save_to = "jatos")
  out <- withr::local_tempdir()
  files <- unzip(file.path(dir, "study.jzip"), exdir = out)
  described <- jsonlite::read_json(list.files(out, "[.]jas$", full.names = TRUE))
  expect_setequal(list.files(out), c("study.jas", described$data$dirName))
  expect_equal(described$version, "3")
  expect_equal(described$data$title, "bCurves/b")
  expect_match(described$data$dirName, "^[a-z0-9_]+$")
  expect_false(any(grepl("rds$", files)))
  page <- described$data$componentList[[1]]
  expect_true(page$reloadable)
  expect_true(page$active)
  expect_true(file.exists(file.path(out, described$data$dirName, page$htmlFilePath)))
  expect_true("GeneralMultiple" %in% described$data$batchList[[1]]$allowedWorkerTypes)
  uuids <- c(described$data$uuid, page$uuid, described$data$batchList[[1]]$uuid)
  expect_match(uuids, "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")
  expect_length(unique(uuids), 3)
})

test_that("a design that is replaced is kept", {
  dir <- write_experiment(rough, withr::local_tempdir())
  expect_silent(write_experiment(rough, dir, overwrite = TRUE))
  expect_false(dir.exists(file.path(dir, "earlier")))
  expect_message(write_experiment(series_trials(2), dir, overwrite = TRUE), "design has changed")
  expect_identical(read_experiment(list.files(file.path(dir, "earlier"), full.names = TRUE)), rough)
  expect_false(any(grepl("earlier", page_files(dir))))
})

test_that("slips that would spoil a study are refused by name", {
  block <- task_block(rough, "main", conditions = "a")
  expect_refused(text_pages("Prices", condition = "a"), "no argument `condition`")
  expect_refused(study(block, debrief = "Thanks"), "no argument `debrief`")
  expect_refused(study("Hello", block), "text_pages")
  expect_refused(study(block, conditions = c("a", "b")), "\"b\" has no")
  expect_refused(write_experiment(block, tempfile()), "part of a study")
  expect_refused(write_experiment(rough, tempfile(), save_to = "./"), "is a folder")
  expect_refused(
    write_experiment(rough, tempfile(), save_to = "datapipe:your-id"),
    "experiment's id"
  )
  expect_equal(survey_question("How sure?", 1:3, correct = 2)$correct, 2)
})

test_that("Markdown may be indented with its call, and participants can open its addresses", {
  expect_equal(as_markdown("\n    # Title\n    - a\n      - b"), as_markdown("# Title\n- a\n  - b"))
  expect_match(as_markdown("- a\n  - b"), "<list.*<list")
  expect_match(as_markdown("![a](media/a.png) [b](https://example.org)"), "<image.*<link")
  for (text in c("![a](a.png)", "[a](www.example.org)", "[a](javascript:alert(1))")) {
    expect_refused(as_markdown(text), "could not open")
  }
})

test_that("a folder stays one study through a rewrite, and two folders are two", {
  written <- function(dir, trials = rough, ...) {
    withr::local_seed(1)
    quietly(write_experiment(trials, dir, overwrite = TRUE, ...))
    read_design_file(dir)[c("study", "stimulus_version")]
  }
  dir <- withr::local_tempdir()
  first <- written(dir)
  expect_equal(written(dir, title = "Another title", question = "Which?"), first)
  expect_equal(
    written(dir, subset(rough, trial != 1)),
    list(study = first$study, stimulus_version = 2)
  )
  asking <- function(options, correct, ...) {
    study(
      question_page(q = survey_question("Which?", options, correct = correct)),
      task_block(rough, "main"),
      ...
    )
  }
  version <- function(...) written(dir, asking(...))$stimulus_version
  expect_equal(c(version(c("Yse", "No"), "Yse"), version(c("Yes", "No"), "Yes")), c(3, 3))
  expect_equal(
    c(version(c("Yes", "No"), "No"), version(c("Yes", "No"), "No", conditions = c("a", "b"))),
    4:5
  )
  expect_false(written(withr::local_tempdir())$study == first$study)
})

test_that("results of several versions are fitted against what each person saw", {
  withr::local_seed(1)
  moved <- function(trials, remake) {
    curves <- as.data.frame(trials)
    shifted <- curves$trial == curves$trial[1] & curves$curve == "prompt"
    curves$x[shifted] <- curves$x[shifted] - 2
    remake(curves)
  }
  choices <- roughness_trials(1, seed = 1)
  drawings <- series_trials(2)
  learner <- gp_learner(rbf_kernel(9), 0.3, 0)
  # Each case has two versions of a design, and how to fit them.
  cases <- list(
    list(choices, moved(choices, choice_trials), function(...) fit_choices(learner, ...)),
    list(drawings, moved(drawings, drawing_trials), function(...) fit_drawings(learner, ...)),
    list(
      random_tasks(reference_task(), 2, seed = 1),
      random_tasks(reference_task(), 2, seed = 2),
      function(...) fit_lessons(spread_teacher(), ..., order = "known")
    )
  )
  for (case in cases) {
    dir <- withr::local_tempdir()
    groups <- lapply(1:2, function(version) {
      quietly(write_experiment(case[[version]], dir, overwrite = TRUE))
      results <- simulate(
        study(task_block(case[[version]], "main")),
        maxent_learner(2),
        2,
        tempfile()
      )
      transform(read_responses(results), participant = paste0(participant, "_", version))
    })
    everyone <- stack_rows(groups)
    fit <- case[[3]]
    expect_refused(
      fit(read_experiment(dir), everyone),
      "not the stimuli.*read_experiment\\(dir, responses"
    )
    expect_identical(read_experiment(dir, groups[[2]]), read_experiment(dir))
    together <- as.data.frame(quietly(fit(read_experiment(dir, everyone), everyone)))
    fit_alone <- function(version) as.data.frame(fit(case[[version]], groups[[version]]))
    apart <- stack_rows(lapply(1:2, fit_alone))
    expect_near(together$loglik[match(apart$participant, together$participant)], apart$loglik, 0.05)
    unlink(file.path(dir, "earlier"), recursive = TRUE)
    expect_refused(read_experiment(dir, everyone), "no version of the stimuli")
  }
})

test_that("the JATOS archive has the study's media, and is refused without them", {
  plan <- study(text_pages("![A curve](media/my%20curve.png)"), task_block(rough, "main"))
  expect_refused(
    write_experiment(plan, tempfile(), save_to = "jatos"),
    "media/my curve.png.*`media`"
  )
  media <- dirname(write_lines("picture", "my curve.png"))
  dir <- write_experiment(plan, withr::local_tempdir(), save_to = "jatos", media = media)
  expect_match(
    zip::zip_list(file.path(dir, "study.jzip"))$filename,
    "/media/my curve.png$",
    all = FALSE
  )
})

test_that("predictions are from memory where x repeats, on a scale with room for the truth", {
  page <- function(trials, ...) task_block(trials, "main", ...)$page
  expect_false(page(delosh_trials(blocks = 2, seed = 1))$keep_points)
  expect_true(page(delosh_trials(blocks = 1, seed = 1))$keep_points)
  truths <- list(quadratic = c(9.9, 210), exponential = c(7.8, 196.2), linear = c(32.2, 247.8))
  for (shape in names(truths)) {
    trials <- delosh_trials(shape, 1, seed = 1)
    expect_equal(page(trials)$trials[[1]]$limits$y, c(0, 250))
    limits <- page(prediction_trials(as.data.frame(trials)))$trials[[1]]$limits$y
    expect_true(limits[1] < truths[[shape]][1] && truths[[shape]][2] < limits[2])
    trained <- range(as.data.frame(trials)$y, na.rm = TRUE)
    expect_near(mean(limits), mean(trained), diff(limits) / 10)
  }
  expect_refused(page(delosh_trials(seed = 1), display = "bars", keep_points = TRUE), "can't keep")
})
