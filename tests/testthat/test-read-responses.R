clean <- data.frame(
  participant = c("007", "07", "Zo\u00eb"),
  trial = c("1", "2", "3"),
  choice = c("0.25", "1", NA)
)
clean_lines <- c("participant,trial,choice", "007,1,0.25", "07,2,1", "Zo\u00eb,3,")

test_that("a table as people save it reads as the clean one does", {
  saved <- list(
    write_lines(clean_lines),
    write_lines(c(paste0("\ufeff", clean_lines[1]), clean_lines[-1]), sep = "\r\n"),
    write_lines(gsub(",", "\t", clean_lines), "data.tsv"),
    write_lines(
      c(clean_lines[1:2], "  ", toupper(clean_lines[1]), clean_lines[3], "Zoe\u0308,3,NaN"),
      sep = "\r"
    ),
    write_lines(c(
      "Pilot, second run",
      "",
      clean_lines[1:2],
      "",
      ",,",
      clean_lines[c(1, 3, 4)],
      ""
    )),
    write_lines(c(
      "Pilot;;",
      ";;",
      " Participant ;TRIAL;Choice",
      "007;1,00;0,25",
      " 07;2;1.00",
      "Zo\u00eb;3;NA"
    )),
    write_lines(c(
      '"participant","trial","choice",',
      '"007",1,"0,25",',
      '"07",2,1,',
      '"Zo\u00eb",3,"",'
    ))
  )
  for (file in saved) {
    expect_identical(read_responses(file), clean)
  }
  for (write in list(write.table, write.csv, write.csv2)) {
    file <- tempfile(fileext = ".txt")
    write(clean, file, fileEncoding = "UTF-8")
    expect_identical(read_responses(file), clean)
  }

  workbook <- tempfile(fileext = ".xlsx")
  openxlsx::write.xlsx(
    transform(clean, trial = 1:3, choice = c(0.25, 1, NA)),
    workbook,
    startRow = 3
  )
  expect_identical(read_responses(workbook), clean)
  windows <- write_lines(clean_lines, encoding = "windows-1252")
  expect_refused(read_responses(windows), "data.csv.*not in UTF-8.*windows-1252")
  expect_identical(read_responses(windows, encoding = "windows-1252"), clean)
})

test_that("curves and choices saved with decimal commas give the same fit", {
  trials <- subset(rough, trial %in% c(1:3, 20:22))
  responses <- subset(rough_responses, trial %in% trials$info$trial)
  files <- replicate(2, tempfile(fileext = ".csv"))
  write.csv2(
    transform(as.data.frame(trials), curve = chartr(".p", ",P", curve)),
    files[1],
    row.names = FALSE
  )
  write.csv2(transform(responses, choice = as.numeric(choice)), files[2], row.names = FALSE)
  expect_equal(
    as.data.frame(fit_choices(
      maxent_learner(),
      choice_trials(read_curves(files[1])),
      read_responses(files[2])
    )),
    as.data.frame(fit_choices(maxent_learner(), trials, responses))
  )
  padded <- choice_trials(one_trial(staircase, "0.50" = 9:12, "1.00" = rep(9, 4)))
  expect_equal(nobs(fit_choices(maxent_learner(2), padded, answers(c(0.5, 1), 1))), 2)
})

test_that("numbers are never guessed at", {
  x <- function(values, ...) {
    file <- write_lines(c("participant;trial;x", paste0("a;1;", values)))
    read_responses(file, ...)$x
  }
  expect_equal(x(c("1,234", "\u22120,5", "1.000,5", "2E-3")), c(1.234, -0.5, 1000.5, 0.002))
  expect_equal(x(c("1 040", "1\u202f900,25")), c(1040, 1900.25))
  expect_equal(x(c("1,234", "0.5")), c(1234, 0.5))
  expect_refused(x(c("1,234", "7")), 'could mark decimals or thousands in row 2 \\("1,234"')
  expect_refused(x(c("812", "1.040")), 'decimals or thousands in row 3 \\("1.040"')
  expect_refused(
    read_responses(write_lines(c("participant;trial;choice;rt", "a;1;0,25;1.040"))),
    "thousands"
  )
  expect_equal(x(c("2", "1.040")), c(2, 1.04))
  expect_equal(x(c("1,234", "7"), decimal = ","), c(1.234, 7))
  expect_refused(x(c("1", "two")), 'not a number.*row 3 \\("two"\\)')
  expect_refused(x(c("0.5", "1.5", "2,5")), "not a number.*row 4")
})

test_that("columns and button numbers are mapped", {
  file <- write_lines(c(
    "Subject,Item,Button,order",
    'a,1,0,"[""x"",""y""]"',
    'a,2,1,"[""y"",""x""]"',
    "a,3,null,"
  ))
  columns <- c(participant = "subject", trial = "item", choice = "button")
  expect_equal(read_responses(file, columns, buttons = c(0.25, 4))$choice, c("0.25", "4", NA))
  expect_equal(read_responses(file, c(columns, buttons = "order"))$choice, c("x", "x", NA))
  expect_refused(read_responses(file, columns, buttons = "only"), "row 3.*numbered from 0")
  expect_refused(read_responses(file), "no column for participant.*Subject")
  expect_refused(read_responses(file, c(columns, rt = "latency")), "no column for rt")
})

test_that("real jsPsych exports are read", {
  file <- real_data("jspsych", "jspsych-html-button-response.json")
  responses <- read_responses(
    file,
    c(trial = "trial_index", choice = "response"),
    buttons = c("a", "b", "c"),
    participant_from_file = TRUE
  )
  expect_equal(responses$choice, c("a", "b", "c")[jsonlite::fromJSON(file)$response + 1])
  expect_true(anyNA(responses$choice))
  mixed <- read_responses(
    real_data("jspsych", "demo-simple-rt-task.json"),
    c(trial = "stimulus", choice = "response"),
    participant_from_file = TRUE,
    trial_type = "image-keyboard-response"
  )
  expect_setequal(mixed$choice, c("f", "j"))
  expect_refused(read_responses(file), "html-button-response.json.*no column for participant")
})

test_that("a file that is in a folder twice is counted once", {
  dir <- dirname(write_lines(clean_lines))
  write_lines(gsub(",", "\t", clean_lines[1:3]), "part of data.tsv", dir)
  write_lines(c(clean_lines[1], "007,9,4", "007,9,4"), "more.csv", dir)
  expect_message(responses <- read_responses(dir), "Left out 2 rows.*part of data.tsv")
  expect_equal(responses$trial, c("1", "2", "3", "9", "9"))
})

test_that("part of a file is a copy, but another block with the same answers is not", {
  dir <- dirname(write_lines(c("participant,trial,choice,block", "a,1,x,1", "a,2,y,1"), "all.csv"))
  write_lines(c("participant;trial;choice;block", "a;2;y;1,0"), "backup.csv", dir)
  expect_message(expect_equal(nrow(read_responses(dir)), 2), "Left out 1 row.*backup.csv")
  write_lines(c("participant,trial,choice,block", "a,1,x,2", "a,2,y,2"), "backup.csv", dir)
  expect_silent(expect_equal(nrow(read_responses(dir)), 4))
  write_lines(c("participant,trial,choice", "a,1,x", "a,2,x"), "backup.csv", dir)
  expect_silent(expect_equal(nrow(read_responses(dir)), 4))
})

test_that("overlapping, rounded and renamed copies do not pass in silence", {
  read <- function(..., from_file = FALSE) {
    dir <- withr::local_tempdir()
    Map(write.csv, list(...), file.path(dir, paste0(...names(), ".csv")), row.names = FALSE)
    read_responses(dir, participant_from_file = from_file)
  }
  one <- data.frame(participant = "007", trial = 1:30, choice = "a", rt = 500.5 + 7 * 1:30)
  expect_message(
    expect_equal(read(a = one[1:20, ], b = one[11:30, ])$trial, as.character(1:30)),
    "Left out 10.*b.csv"
  )
  expect_refused(
    read(a = rbind(one, one)),
    "a.csv.*comes twice with the same response time in rows 32 "
  )
  renamed <- transform(one, participant = 7, rt = round(rt))
  expect_message(both <- read(a = one, b = renamed), '"007" and "7" in b.csv')
  expect_equal(both$participant, rep(c("007", "7"), each = 30))
  # One time for every answer is no sign of a copy.
  untimed <- transform(one, rt = 2)
  expect_silent(both <- read(a = untimed, b = transform(untimed, participant = 8)))
  expect_equal(both$participant, rep(c("007", "8"), each = 30))
  expect_message(sorted <- read(p = one, "p - Copy" = one[30:1, ], from_file = TRUE), "Left out 30")
  expect_equal(unique(sorted$participant), "p")
  stroke <- data.frame(participant = "p", trial = 1, x = 1:200, y = withr::with_seed(1, rnorm(200)))
  rounded <- transform(stroke, y = round(y, 9))
  expect_message(once <- read(a = stroke, b = rounded), "Left out 200")
  expect_equal(once$y, stroke$y)
})

test_that("file names as ids neither merge people nor double them", {
  dir <- tempfile()
  read <- function() {
    unique(suppressMessages(read_responses(dir, participant_from_file = TRUE))$participant)
  }
  for (name in c("p1", "p10", "p1 (1)", "p1 - Copy")) {
    write_lines(c("trial,choice", "1,x"), paste0(name, ".csv"), dir)
  }
  timed <- c("trial,choice,rt", paste0(1:5, ",x,", 811:815))
  for (name in c("q.csv", "renamed.csv")) {
    write_lines(timed, name, dir)
  }
  expect_equal(read(), c("p1", "p10", "q"))
  write_lines(c("trial,choice", "1,y"), "p1.csv", file.path(dir, "second wave"))
  expect_refused(read(), 'different folders are called "p1"')
})

test_that("tables that were pasted together lose no rows and mix no columns", {
  wider <- c("participant,trial,choice,rt", paste0("b,", 1:9, ",1,500"))
  expect_refused(read_responses(write_lines(c(clean_lines, wider))), "same number of cells")
  expect_refused(
    read_responses(write_lines(c(clean_lines, "trial,participant,choice", "1,b,1"))),
    "another order"
  )
})

test_that("files may differ in their columns and in those columns' types", {
  dir <- withr::local_tempdir()
  json <- '[{"participant":"a","trial":1,"choice":"x","age":31,"hand":true,"note":7}]'
  write_lines(json, "a.json", dir)
  write_lines(c("participant,trial,choice,age,hand,Q...5", "b,1,y,18,left,no"), "b.csv", dir)
  expected <- data.frame(
    participant = c("a", "b"),
    trial = "1",
    choice = c("x", "y"),
    age = c(31, 18),
    hand = c("TRUE", "left"),
    note = c(7, NA),
    Q...5 = c(NA, "no")
  )
  expect_equal(read_responses(dir), expected)
})

test_that("columns that only look like ours are left alone", {
  lines <- c(
    "X,participant,trial,choice,session,position,y",
    "1,a,1,x,1,left,yes",
    "2,a,2,x,2,right,no"
  )
  expect_equal(read_responses(write_lines(lines))$participant, c("a", "a"))
  expect_equal(read_curves(write_lines(c("X,trial,curve,x,y", "1,1,prompt,0.5,2")))$x, 0.5)
})

test_that("a label that a file respells is still its option, and one it would lose is refused", {
  padded <- choice_trials(one_trial(staircase, "0.50" = 9:12, "1.00" = rep(9, 4), trial = "1.0"))
  expect_equal(c(confusion_matrices(padded, answers(c(0.5, 0.5, 1), 1))$counts), c(2, 1))
  expect_refused(choice_trials(one_trial(staircase, "1.1" = 9:12, "1.10" = 1:4)), "same number")
  null <- choice_trials(one_trial(staircase, null = 9:12, other = 1:4))
  responses <- read_responses(write_lines(c("participant,trial,choice", "a,1,null", "b,1,other")))
  expect_refused(fit_choices(maxent_learner(2), null, responses), '"null" as no answer')
})

test_that("truncated and unrelated files are errors that name them", {
  expect_refused(
    read_responses(write_lines(c(clean_lines, "08,4"), "cut.csv")),
    "cut.csv.*number of cells.*row 5"
  )
  expect_refused(
    read_responses(write_lines(c(clean_lines[1:2], "a,1,1,9", clean_lines[3:4]), "odd.csv")),
    "odd.csv"
  )
  expect_refused(read_responses(write_lines('[{"rt": 1', "cut.json")), "cut.json")
  expect_refused(
    read_responses(write_lines('{"name": "x"}', "package.json")),
    "package.json.*not a list of trials"
  )
  expect_refused(read_responses(write_lines("", "empty.csv")), "empty.csv.*empty")
  expect_refused(read_responses(write_lines("not a workbook", "bad.xlsx")), "bad.xlsx")
  expect_refused(
    read_responses(write_lines(c(clean_lines, ",4,1"))),
    "participant is empty in row 5"
  )
  expect_refused(read_responses(write_lines(c(clean_lines, "Total,6,1.25"))), "summary in row 5")
  expect_refused(read_responses(tempfile()), "There is no")
})

# One session of the choice page, as it saves it.
session_json <- function(id, session, passed = TRUE, keep = 1:4, version = 1) {
  rows <- data.frame(
    funclearn_format = version,
    task = "choice",
    n_screens = 4,
    session = session,
    participant = id,
    trial_index = 0:3,
    rt = 500,
    trial = c(NA, "1", "1", "2"),
    attention_check = c(NA, FALSE, TRUE, FALSE),
    passed = c(NA, NA, passed, NA),
    choice = c(NA, "1", "4", "0.25"),
    stimulus_checksum = rough$info$checksum[c(NA, 1, 1, 2)]
  )
  rows$shown <- rep(list(c("4", "1", "0.25")), 4)
  jsonlite::toJSON(rows[keep, ], digits = NA)
}

test_that("a JATOS export is read, with copies dropped, reruns kept apart and checks applied", {
  lines <- c(
    session_json("a", "s1"),
    session_json("b", "s2", FALSE),
    session_json("a", "s1"),
    session_json("a", "s3")
  )
  expect_message(
    responses <- read_responses(write_lines(lines, "jatos.txt"), retakes = TRUE),
    "more than once.*no start time"
  )
  expect_equal(responses$participant, rep(c("a", "b", "a#2"), each = 2))
  expect_equal(responses$choice, rep(c("1", "0.25"), 3))
  expect_message(kept <- exclude_participants(responses), "b failed 1 of 1")
  expect_equal(unique(kept$participant), c("a", "a#2"))
  expect_equal(attr(kept, "excluded")$participant, "b")
  expect_equal(nrow(suppressMessages(exclude_participants(responses, max_failed = 1))), 6)

  expect_equal(nobs(fit_choices(maxent_learner(2), rough, kept)), 4)
  curves <- as.data.frame(rough)
  swapped <- c(prompt = "prompt", "0.25" = "0.25", "1" = "4", "4" = "1")[curves$curve]
  for (other in list(transform(curves, y = -y), transform(curves, curve = unname(swapped)))) {
    expect_refused(fit_choices(maxent_learner(2), choice_trials(other), kept), "not the stimuli")
  }
  expect_equal(
    nobs(fit_choices(maxent_learner(2), choice_trials(transform(curves, y = signif(y, 8))), kept)),
    4
  )
})

test_that("an incomplete session or a newer format is refused", {
  expect_refused(
    read_responses(write_lines(session_json("a", "s", keep = 1:3), "a.json")),
    "results is missing"
  )
  expect_refused(
    read_responses(write_lines(session_json("a", "s", version = 4), "a.json")),
    "Update"
  )
})

test_that("the page's CSV reads the same after a spreadsheet saved it", {
  original <- system.file("extdata", "pilot", "results", "simulated_2.csv", package = "funclearn")
  table <- read.csv(original)
  table$funclearn_format <- "1,00"
  file <- tempfile(fileext = ".csv")
  write.csv2(setNames(table, toupper(names(table))), file, row.names = FALSE, na = "")
  trials <- read_experiment(dirname(dirname(original)))
  fit <- function(file) as.data.frame(fit_choices(maxent_learner(), trials, read_responses(file)))
  expect_identical(fit(file), fit(original))
})

test_that("a nested field multiplies no rows, and long ids in JSON stay distinct", {
  row <- paste(
    '{"participant": 1234567890123456%d, "trial": 1, "choice": "a",',
    '"trial_type": "%s", "grid": %s}'
  )
  for (grid in c(
    "[[1, 1, 1]]",
    "[[[1], [2]]]",
    '[{"a": 1, "b": 2}]',
    '{"a": [1, 2, 3]}',
    "[1, 2]"
  )) {
    json <- paste0("[", toString(sprintf(row, 7:9, c("kept", "kept", "other"), grid)), "]")
    read <- read_responses(write_lines(json, "data.json"), trial_type = "kept")
    expect_equal(read$participant, c("12345678901234567", "12345678901234568"))
  }
})
