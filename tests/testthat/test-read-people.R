# Records of our page's latest format. Each of `...` is a record's fields.
session_file <- function(dir, participant, number, minute, ..., ends = TRUE) {
  clock <- function(minute) list(clock = sprintf("2026-01-01T10:%02d:00.000Z", minute))
  start <- list(c(task = "start", clock(minute)))
  end <- if (ends) list(c(task = "end", clock(minute + 5)))
  records <- c(start, list(...), end)
  write_simulated_session(records, participant, sprintf("%032x", number), dir)
}
chose <- function(choice) {
  list(task = "choice", block = "main", trial = "1", choice = choice, shown = I("4"))
}
check <- function(passed) c(chose("1"), attention_check = TRUE, passed = passed)
tried <- function(right) {
  wrong <- if (right) character() else "stop"
  list(task = "questions", answers = list(stop = "Yes"), wrong = I(wrong), attempts = 2)
}
analysed <- function(dir, ...) {
  kept <- quietly(exclude_participants(read_responses(dir, ...)))
  paste(kept$participant, kept$choice)
}

test_that("an abandoned start costs nobody their run, and starting again erases no failure", {
  dir <- withr::local_tempdir()
  session_file(dir, "restarts", 1, 0, tried(TRUE), chose("1"), ends = FALSE)
  session_file(dir, "restarts", 2, 10, tried(TRUE), chose("4"))
  session_file(dir, "fails check", 3, 0, check(FALSE), ends = FALSE)
  session_file(dir, "fails check", 4, 10, chose("4"), check(TRUE))
  session_file(dir, "fails test", 5, 0, tried(FALSE), tried(FALSE), ends = FALSE)
  session_file(dir, "fails test", 6, 10, tried(TRUE), chose("4"))
  session_file(dir, "misses twice", 7, 0, tried(FALSE), ends = FALSE)
  session_file(dir, "misses twice", 8, 10, tried(FALSE), tried(TRUE), chose("4"))
  session_file(dir, "misses once", 9, 0, tried(FALSE), ends = FALSE)
  session_file(dir, "misses once", 10, 11, tried(TRUE), chose("4"))
  session_file(dir, "fails meanwhile", 11, 0, tried(TRUE), chose("4"))
  session_file(dir, "fails meanwhile", 12, 1, tried(FALSE), tried(FALSE), ends = FALSE)
  session_file(dir, "fails later", 13, 12, tried(TRUE), chose("4"))
  session_file(dir, "fails later", 14, 30, chose("1"), check(FALSE))
  expect_equal(analysed(dir), c("restarts 4", "misses once 4", "fails later 4"))
  expect_equal(analysed(dir, retakes = TRUE), analysed(dir))
  flow <- participant_flow(quietly(read_responses(dir)))
  expect_equal(flow$reason[flow$participant == "restarts"], c("left, and finished a later run", NA))
  expect_equal(flow$earlier_answers[flow$participant == "restarts"], c(0, 1))
  expect_equal(flow$comprehension_attempts[flow$participant == "misses once"], c(1, 2))
})

test_that("any text is an id, a placeholder is none, and refusals are counted apart", {
  dir <- withr::local_tempdir()
  ids <- c("05-Mar", "1E+23", "{{%PROLIFIC_PID%}}", "{{%PROLIFIC_PID%}}")
  for (i in 1:4) {
    session_file(dir, ids[i], i, i, chose("4"))
  }
  write_simulated_session(list(list(task = "declined")), "anonymous", sprintf("%032x", 5), dir)
  responses <- quietly(read_responses(dir))
  expect_equal(responses$participant, c(ids[1:2], sprintf("anonymous-%032x", 3:4)))
  expect_output(print(participant_flow(responses)), "Started +4.*Analysed +4.*Declined consent.*1")
  session_file(dir, "edited", 6, 0, replace(chose("4"), "task", "Choice"))
  expect_refused(read_responses(dir), "task is not one that the page records")
})

test_that("one person's empty, cut or missing file leaves the others to be read", {
  dir <- withr::local_tempdir()
  file <- function(i) file.path(dir, sprintf("answers-%032x.json", i))
  for (i in 1:4) {
    session_file(dir, letters[i], i, i, chose("1"), chose("4"))
  }
  writeLines(substr(readLines(file(2)), 1, 300), file(2))
  file.create(file(3))
  writeLines(as_json(jsonlite::read_json(file(4))[-(1:2)]), file(4))
  # A damaged copy of someone who is whole elsewhere.
  writeLines(substr(readLines(file(1)), 1, 300), file.path(dir, "download.json"))
  # A second run does not stand in for one that can't be read.
  session_file(dir, "b", 5, 30, chose("4"))
  expect_warning(responses <- quietly(read_responses(dir)), class = "funclearn_warning_damage")
  expect_equal(responses$participant, c("a", "a"))
  flow <- participant_flow(responses)
  reasons <- stats::setNames(flow$reason, flow$participant)
  expect_equal(
    unname(reasons[c("a", "b", "d")]),
    c(NA, damage_reason, "part of their results is missing")
  )
  expect_equal(sum(reasons %in% damage_reason), 2)
  expect_equal(flow$reason[flow$participant == "b"][2], "another of their runs can't be read")
})

test_that("so does any CSV, wherever it is cut, but not one that holds several people", {
  ours <- system.file("extdata", "pilot", "results", package = "funclearn")
  text <- readChar(file.path(ours, "simulated_2.csv"), 1e6)
  for (length in c(400, 777, 1001)) {
    dir <- withr::local_tempdir()
    file.copy(file.path(ours, "simulated_1.json"), dir)
    cat(substr(text, 1, length), file = file.path(dir, "simulated_2.csv"))
    expect_warning(responses <- quietly(read_responses(dir)), class = "funclearn_warning_damage")
    flow <- participant_flow(responses)
    expect_equal(flow$analysed, c(TRUE, FALSE))
  }
  header <- "participant,trial,choice"
  dir <- dirname(write_lines(c(header, "ann,1,4"), "ann.csv"))
  write_lines(c(header, "bo,1,4", "bo,2"), "bo.csv", dir)
  write_lines("", "cy.csv", dir)
  expect_warning(responses <- read_responses(dir), "cy.csv, bo.csv")
  left_out <- participant_flow(responses)[-1, c("participant", "reason")]
  expect_equal(left_out, damaged_row(c("cy", "bo")), ignore_attr = TRUE)
  write_lines(c(header, "di,1,4", "ed,1,4", "ed,2"), "all.csv", dir)
  expect_refused(read_responses(dir), "all.csv.*number of cells")
})

test_that("DataPipe's archives are read, loose, nested or beside its own tables", {
  people <- function(numbers, folder = ".") {
    dir <- tempfile()
    make_folder(file.path(dir, folder))
    for (i in numbers) {
      session_file(file.path(dir, folder), letters[i], i, i, chose("4"))
    }
    dir
  }
  dir <- people(1:2)
  file.copy(zipped(people(3:4)), file.path(dir, "datapipe-batch-0001.zip"))
  described <- people(5:6, "data/raw")
  write_lines(
    c("funclearn_format,session", "3,x"),
    "subject-x_data.csv",
    file.path(described, "data")
  )
  file.copy(zipped(described), file.path(dir, "datapipe-batch-0002.zip"))
  for (path in list(dir, zipped(dir))) {
    expect_equal(read_responses(path)$participant, letters[1:6])
  }
})

test_that("older Qualtrics exports, OSWeb's results and other spellings of no answer are read", {
  read <- function(lines) quietly(read_responses(write_lines(lines), trial_columns = "^Q([0-9]+)$"))
  quoted_once <- c(
    "ResponseId,Q1",
    "Response ID,Which?",
    "{'ImportId': 'responseId'},{'ImportId': 'QID1'}",
    "R_1,a"
  )
  expect_equal(read(quoted_once)$participant, "R_1")
  expect_equal(
    read(c("V1,V8,Q1", "ResponseID,StartDate,Which?", "R_1,2016-01-01 10:00:00,a"))$participant,
    "R_1"
  )
  osweb <- paste0(
    '{"data":[{"trial":1,"choice":"a"},{"trial":2,"choice":"b"}],',
    '"context":{"browser":{"name":"x"}}}'
  )
  expect_equal(quietly(read_responses(jatos_archive(list(list(data = osweb)))))$choice, c("a", "b"))
  expect_equal(
    read_responses(write_lines(c("participant,trial,x,y", "a,1,n/a,N/A", "a,1,2,3")))$x,
    c(NA, 2)
  )
  people <- write_lines(c("Participant id,Sex", "a,CONSENT REVOKED"))
  results <- write_lines(c("participant,trial,choice", "a,1,4"))
  expect_identical(read_responses(results, demographics = people)$sex, NA_character_)
})

test_that("the flow refuses tables whose people are not all in its record", {
  first <- read_responses(system.file("extdata", "pilot", "results", package = "funclearn"))
  second <- first
  second$participant <- paste0(second$participant, "b")
  both <- quietly(exclude_participants(rbind(first, second)))
  expect_refused(participant_flow(both), "not in its record.*simulated_1b")
  expect_refused(participant_flow(second), "not in its record")
})
