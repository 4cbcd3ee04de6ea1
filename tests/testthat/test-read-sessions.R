# One session as the page saves it, from a list of each screen's answer.
write_session <- function(task, trials, checksums, answers, format) {
  screens <- Map(
    function(trial, checksum, answer, index) {
      c(
        list(trial = trial, stimulus_checksum = checksum, attention_check = FALSE),
        answer,
        trial_index = index
      )
    },
    trials,
    checksums,
    answers,
    seq_along(trials)
  )
  shared <- list(
    rt = 700,
    funclearn_format = 1,
    task = task,
    n_screens = length(trials) + 1,
    session = "s",
    participant = "p"
  )
  opening <- list(trial_index = 0)
  rows <- lapply(c(list(opening), unname(screens)), c, shared)
  as_json <- function(value) jsonlite::toJSON(value, auto_unbox = TRUE, digits = NA)
  file <- tempfile(fileext = paste0(".", format))
  if (format == "json") {
    writeLines(as_json(rows), file)
  } else {
    as_csv_value <- function(value) {
      if (is.character(value) && !is.object(value)) value else c(as_json(value))
    }
    table <- stack_rows(lapply(rows, function(row) lapply(row, as_csv_value)))
    write.csv(table, file, row.names = FALSE, na = "")
  }
  file
}

test_that("the page's results are read at every number of screens and fitted, in JSON and CSV", {
  withr::local_seed(1)
  drawing <- series_trials(30, 12, 6)
  tasks <- random_tasks(reference_task(candidates = 0:10), 30, seed = 1)
  arrays <- function(own, ...) lapply(list(x = own$x, y = own$y, time = own$x, ...), I)
  cases <- list(
    choice = list(
      info = rough$info,
      given = rough_responses[1:30, ],
      answer = function(own) {
        list(choice = own$choice, shown = I("4"))
      },
      fit = function(responses) fit_choices(maxent_learner(2), rough, responses)
    ),
    drawing = list(
      info = drawing$info,
      given = simulate_drawings(maxent_learner(1), drawing, 1, 1),
      answer = function(own) arrays(own, stroke = rep(1, nrow(own)), at_edge = logical(nrow(own))),
      fit = function(responses) fit_drawings(maxent_learner(1), drawing, responses, source = "mean")
    ),
    teaching = list(
      info = task_info(tasks),
      given = simulate_lessons(spread_teacher(), tasks, 1, 1),
      answer = function(own) arrays(own, click_x = own$x, click_y = own$y),
      fit = function(responses) fit_lessons(spread_teacher(), tasks, responses, "known")
    )
  )
  for (task in names(cases)) {
    case <- cases[[task]]
    for (screens in 1:30) {
      shown <- sample(30, screens)
      # Some sessions have as many points on every screen, down to one, and others differ.
      points <- if (screens %% 2 == 0) sample(6, screens, TRUE) else rep(sample(3, 1), screens)
      own <- Map(function(trial, n) head(case$given[case$given$trial == trial, ], n), shown, points)
      given <- do.call(rbind, own)
      # Every table is compared with what was given, so a few sizes do for the fit.
      expected <- if (screens %in% c(1:4, 12, 30)) logLik(case$fit(given))
      answers <- lapply(own, case$answer)
      checksums <- case$info$checksum[shown]
      for (format in c("json", "csv")) {
        file <- write_session(task, as.character(shown), checksums, answers, format)
        read <- read_responses(file)
        expect_equal(read[names(given)[-1]], given[-1], ignore_attr = TRUE)
        expect_equal(read$stimulus_checksum, rep(checksums, vapply(own, nrow, 1L)))
        if (!is.null(expected)) expect_equal(logLik(case$fit(read)), expected, tolerance = 1e-5)
      }
    }
  }
})

test_that("files from the released page open whole", {
  for (name in c("drawing-12-trials.json", "teaching-4-tasks.json")) {
    file <- test_path("fixtures", name)
    screens <- Filter(function(row) isFALSE(row$attention_check), jsonlite::read_json(file))
    responses <- read_responses(file)
    expect_equal(responses$y, unlist(lapply(screens, `[[`, "y")))
    expect_equal(unique(responses$trial), vapply(screens, `[[`, "", "trial"))
  }
})

test_that("a height at the picture's edge is marked, and is not the person's", {
  answer <- lapply(
    list(x = 1:3, y = c(1, 9, 9), time = 1:3, stroke = 1:3, at_edge = c(FALSE, TRUE, TRUE)),
    I
  )
  for (format in c("json", "csv")) {
    read <- read_responses(write_session("drawing", "1", 1, list(answer), format))
    expect_equal(
      read[c("y", "at_edge")],
      data.frame(y = c(1, NA, NA), at_edge = c(FALSE, TRUE, TRUE))
    )
  }
})
