jspsych_json <- function(responses, ...) {
  as_json(
    data.frame(
      trial_type = "html-button-response",
      trial_index = seq_along(responses),
      trial = seq_along(responses),
      response = responses,
      ...
    )
  )
}

test_that("a JATOS archive is read, zipped or not, less test runs and with all accounted for", {
  dir <- jatos_archive(list(
    list(data = page_session("me", "s0", "2026-01-01T09:00:00.000Z"), workerType = "Jatos"),
    list(data = page_session("a", "s1", "2026-01-01T10:00:00.000Z")),
    list(studyState = "STARTED"),
    list(data = page_session("b", "s2", "2026-01-01T11:00:00.000Z", "4", ends = FALSE))
  ))
  for (path in list(dir, zipped(dir), zipped(dir, ".jrzip"))) {
    responses <- quietly(read_responses(path))
    expect_equal(
      as.list(responses[c("participant", "choice", "complete")]),
      list(
        participant = c("a", "a", "b"),
        choice = c("1", "4", "4"),
        complete = c(TRUE, TRUE, FALSE)
      )
    )
  }
  flow <- participant_flow(quietly(exclude_participants(responses)))
  expect_equal(flow$reason, c("the researcher's test run", NA, "gave no answers", "did not finish"))
  expect_output(print(flow), "Started +3.*did not finish +1.*Analysed +1.*Not counted: 1")
  expect_equal(
    unique(quietly(read_responses(dir, test_runs = TRUE))$participant),
    c("me", "a", "b")
  )
  expect_equal(
    participant_flow(responses[responses$participant == "a", ])$reason[4],
    "removed in another way"
  )
})

test_that("another experiment's JATOS archive has a person for each run, and first runs count", {
  run <- function(responses, id, ...) {
    list(data = jspsych_json(responses), urlQueryParameters = list(PROLIFIC_PID = id), ...)
  }
  dir <- jatos_archive(list(
    run(c(0, 0), "a", startDate = 1.8e12),
    run(c(1, 1), "a"),
    list(data = jspsych_json(1:0))
  ))
  write_lines('{"consent": true}', "data.txt", file.path(dir, "study_result_2", "comp-result_1"))
  responses <- quietly(read_responses(zipped(dir), buttons = c("x", "y")))
  expect_equal(
    paste(responses$participant, responses$choice),
    c("a y", "a y", "JATOS 3 y", "JATOS 3 x")
  )
})

test_that("a JATOS text export may have other components, blank lines and joined results", {
  halves <- sub(
    '},{"funclearn_format":2,"session":"s2","participant":"b][","trial_index":2',
    '}] [{"funclearn_format":2,"session":"s2","participant":"b][","trial_index":2',
    page_session("b][", "s2", "2026-01-02T00:00:00Z"),
    fixed = TRUE
  )
  lines <- c(
    "",
    "  ",
    "consent given",
    '{"consent": true}',
    paste0("  ", page_session("a", "s1", "2026-01-01T00:00:00Z")),
    halves
  )
  expect_message(
    responses <- read_responses(write_lines(lines, "results.txt")),
    "Passed over.*line 3.*line 4"
  )
  expect_equal(responses$participant, c("a", "a", "b][", "b]["))
  cut <- write_lines(c(lines, substr(page_session("c", strrep("3", 32), ""), 1, 199)), "cut.txt")
  expect_warning(responses <- quietly(read_responses(cut)), "cut.txt, line 7")
  expect_equal(
    participant_flow(responses)[3, c("participant", "reason")],
    damaged_row("c"),
    ignore_attr = TRUE
  )

  anonymous <- write_lines(c(jspsych_json(c(0, 1)), jspsych_json(c(0, 1))), "export.txt")
  expect_equal(
    unique(read_responses(anonymous, participant_from_file = TRUE)$participant),
    paste("export line", 1:2)
  )
})

test_that("a retake does not replace a failed first run, whatever its file is called", {
  dir <- dirname(write_lines(
    page_session("a", "s2", "2026-01-01T10:30:00.000Z", c("4", "4")),
    "1.json"
  ))
  write_lines(page_session("a", "s1", "2026-01-01T10:00:00.000Z", passed = FALSE), "2.json", dir)
  write_lines(
    page_session("a", "s0", "2026-01-01T09:00:00.000Z", character(), ends = FALSE),
    "3.json",
    dir
  )
  responses <- quietly(read_responses(dir))
  expect_equal(responses$choice, c("1", "4"))
  expect_equal(
    unlist(responses[1, c("prolific_study", "prolific_session")]),
    c(prolific_study = "study", prolific_session = "sub-s1")
  )
  expect_equal(nrow(quietly(exclude_participants(responses))), 0)
  both <- quietly(read_responses(dir, retakes = TRUE))
  expect_setequal(unique(both$participant), c("a", "a#2"))
  expect_equal(nrow(quietly(exclude_participants(both))), 0)
})

test_that("beside the page's files, Prolific's is joined, a damaged one noticed, others skipped", {
  dir <- dirname(write_lines(page_session("a", "s1", "2026-01-01T10:00:00Z"), "answers-s1.json"))
  write_lines('Results of the "pilot', "README.txt", dir)
  people <- write_lines(
    c(
      "Submission id,Participant id,Status,Age",
      "old,a,RETURNED,CONSENT_REVOKED",
      "sub-s1,a,APPROVED,31"
    ),
    "demographics.csv",
    dir
  )
  expect_message(responses <- read_responses(dir, demographics = people), "Passed over.*README.txt")
  expect_equal(as.list(responses[1, c("status", "age")]), list(status = "APPROVED", age = 31))
  expect_refused(
    read_responses(c(
      file.path(dir, "answers-s1.json"),
      write_lines(c("participant,trial,choice", "b,1,4"))
    )),
    "not from our page"
  )
  write_lines(substr(page_session("b", "s2", "2026-01-01T10:00:00Z"), 1, 200), "renamed.json", dir)
  expect_warning(quietly(read_responses(dir)), "cut short: renamed.json")
})

test_that("a session that is spread over files must have no gap", {
  records <- jsonlite::parse_json(page_session("a", "s1", "2026-01-01T10:00:00Z"))
  dir <- dirname(write_lines(as_json(records[1:2]), "a.json"))
  write_lines(as_json(records[4:5]), "c.json", dir)
  expect_refused(read_responses(dir), "part of their results is missing")
  write_lines(as_json(records[2:4]), "b.json", dir)
  expect_equal(read_responses(dir)$choice, c("1", "4"))
})

test_that("an id that a spreadsheet destroyed is an error, and one that R wrote is not", {
  read <- function(id) {
    read_responses(write_lines(c("participant,trial,choice", "a,1,x", paste0(id, ",", 1:2, ",x"))))
  }
  expect_refused(read("1.54385E+12"), "rounded by a spreadsheet in rows 3 .*4 .*original")
  expect_refused(read("#N/A"), "spreadsheet's error in rows 3")
  expect_equal(read("1e+05")$participant, c("a", "100000", "100000"))
})

test_that("a workbook's cells keep their types", {
  read <- function(...) {
    table <- modifyList(data.frame(participant = "a", trial = 1, x = 1:3, y = 0), list(...))
    file <- tempfile(fileext = ".xlsx")
    openxlsx::write.xlsx(table, file)
    read_responses(file, decimal = ",")
  }
  expect_equal(
    read(y = c(99.125, 100, 101.375), age = 30)[c("y", "age")],
    data.frame(y = c(99.125, 100, 101.375), age = 30)
  )
  for (column in c("y", "participant", "trial")) {
    expect_refused(
      rlang::exec(read, !!column := as.Date("2026-05-01")),
      paste(column, "is a date in rows 2 ")
    )
  }
  expect_refused(read(participant = 1234567890123456), "more digits than were kept")
})

test_that("a workbook may have a sheet for each person, and merged ids", {
  file <- tempfile(fileext = ".xlsx")
  own <- data.frame(trial = 1:2, choice = c("x", "y"))
  openxlsx::write.xlsx(list(ann = own, bo = own, Notes = data.frame(note = "pilot")), file)
  expect_message(
    responses <- read_responses(file, participant_from_file = TRUE),
    "Passed over.*Notes"
  )
  expect_equal(responses$participant, c("ann", "ann", "bo", "bo"))
  book <- openxlsx::buildWorkbook(
    cbind(participant = c("ann", NA, "bo", NA), own),
    startRow = 2,
    startCol = 2
  )
  for (rows in list(3:4, 5:6)) {
    openxlsx::mergeCells(book, 1, 2, rows)
  }
  openxlsx::saveWorkbook(book, file, overwrite = TRUE)
  expect_equal(read_responses(file), responses)
})

test_that("PsychoPy's rows outside the loop are counted, and its timeouts are no answer", {
  file <- write_lines(c(
    "\ufeffitem,trials.thisN,key.keys,key.rt,participant,psychopyVersion,",
    ",,,,p1,2024.2,",
    "1,0,left,0.61,p1,2024.2,",
    "2,1,None,,p1,2024.2,",
    "3,2,['right'],[0.5],p1,2024.2,",
    ",,,,p1,2024.2,"
  ))
  expect_message(
    responses <- read_responses(file, c(trial = "item")),
    "Left out 2 rows that are no trial"
  )
  expect_equal(
    responses[c("choice", "rt")],
    data.frame(choice = c("left", NA, "right"), rt = c(0.61, NA, 0.5))
  )
  expect_message(
    read_responses(write_lines(c("participant,trial,choice", "p1,,", "p1,1,a"))),
    "Left out 1 row that"
  )
})

test_that("Gorilla's other events and last line are left out", {
  file <- write_lines(c(
    paste0(
      "Event Index,Participant Private ID,Trial Number,Zone Type,",
      "Reaction Time,Response,Timed Out,item"
    ),
    "1,812,BEGIN TASK,,,,,",
    "2,812,1,fixation,250,,,7",
    "3,812,1,response_button_text,903.2,smooth,,7",
    "4,812,2,timelimit_screen,3000,,1,9",
    "END OF FILE"
  ))
  expect_message(responses <- read_responses(file, c(trial = "item")), "Left out 3 rows")
  expect_equal(
    as.list(responses[c("participant", "trial", "choice")]),
    list(
      participant = c("812", "812"),
      trial = c("7", "9"),
      choice = c("smooth", NA)
    )
  )
})

test_that("Qualtrics's headings and previews are no participants, and its columns are trials", {
  file <- write_lines(c(
    "StartDate,Status,ResponseId,Q1,Q2,age",
    'Start Date,Response Type,Response ID,"Which,\nif any?",Which?,Age',
    paste(sprintf('"{""ImportId"":""%s""}"', 1:6), collapse = ","),
    "2026-01-01,Survey Preview,R_0,a,a,1",
    "2026-01-02,IP Address,R_1,a,b,17",
    "2026-01-03,IP Address,R_2,b,,100"
  ))
  expect_message(
    responses <- read_responses(file, trial_columns = "^Q([0-9]+)$"),
    "Left out 3 rows"
  )
  expect_equal(
    do.call(paste, responses[c("participant", "trial", "choice")]),
    c("R_1 1 a", "R_1 2 b", "R_2 1 b", "R_2 2 NA")
  )
  expect_equal(
    unique(quietly(read_responses(file, trial_columns = "^Q", rows = age >= 18))$participant),
    "R_2"
  )
  expect_refused(
    read_responses(file, trial_columns = "^Q", rows = agee > 1),
    "agee.*not found.*Its columns"
  )
})

test_that("jsPsych's surveys, space bar and timeouts are understood, in JSON and CSV", {
  record <- '{"trial_type":"t","trial_index":%d,"participant":"a","trial":%1$d,"response":%s}'
  json <- write_lines(
    paste0("[", toString(sprintf(record, 1:3, c('{"Q0":"4"}', '" "', "null"))), "]"),
    "a.json"
  )
  csv <- write_lines(c(
    "trial_type,trial_index,participant,trial,response",
    't,1,a,1,"{""Q0"":""4""}"',
    't,2,a,2," "',
    "t,3,a,3,null"
  ))
  for (file in c(json, csv)) {
    expect_equal(read_responses(file)$choice, c("4", "space", NA))
  }
  buttons <- write_lines(c("participant,trial,choice", "a,1,1", "a,2,-1", "a,3,None", "a,4,999"))
  expect_equal(read_responses(buttons, buttons = c("x", "y"))$choice, c("y", NA, NA, NA))
})

test_that("files in two encodings, and stray quotes, are errors in our own terms", {
  lines <- c("participant,trial,choice", "Zo\u00eb,1,x")
  dir <- dirname(write_lines(lines, "new.csv"))
  write_lines(sub("1", "2", lines), "old.csv", dir, encoding = "windows-1252")
  expect_refused(read_responses(dir, encoding = "windows-1252"), "new.csv.*is in UTF-8")
  expect_refused(
    read_responses(write_lines(c(lines, 'b,1,"x', "c,1,y"))),
    "In row 3, a cell opens a quotation mark"
  )
  expect_equal(read_responses(write_lines(c(lines, 'b,1,5" wide')))$choice[2], '5" wide')
})

test_that("an archive may neither be huge nor reach outside its folder", {
  dir <- dirname(write_lines(c("participant,trial,choice", "a,1,x"), "xxxdata.csv"))
  archive <- zipped(dir)
  bytes <- readBin(archive, "raw", 1e4)
  altered <- function(at, value) {
    for (start in at) {
      bytes[start + seq_along(value) - 1] <- value
    }
    file <- tempfile(fileext = ".zip")
    writeBin(bytes, file)
    file
  }
  expect_refused(
    read_responses(altered(grepRaw("xxx", bytes, all = TRUE), charToRaw("../"))),
    "points outside"
  )
  stated_size <- grepRaw(as.raw(c(0x50, 0x4b, 1, 2)), bytes, fixed = TRUE) + 24
  expect_refused(
    read_responses(altered(stated_size, as.raw(c(0, 0, 0, 0x7f)))),
    "Too many bytes in an archive"
  )
  expect_equal(read_responses(archive)$choice, "x")
})

test_that("rows are ordered against a number as numbers, whatever else their column holds", {
  file <- write_lines(c(
    "participant,trial,choice,age",
    "a,1,A,9",
    "b,1,A,100",
    "c,1,A,twenty",
    "d,1,A,018"
  ))
  expect_message(adults <- read_responses(file, rows = age >= 18), "no number.*twenty")
  expect_equal(adults$participant, c("b", "d"))
  expect_equal(quietly(read_responses(file, rows = 18 > age))$participant, "a")
  expect_refused(read_responses(file, rows = participant == "z"), "No row of a trial meets")
})

test_that("on PsychoPy only the first run of a session counts", {
  dir <- withr::local_tempdir()
  run <- function(name, key, date, session) {
    rows <- paste(1:2, key, "012", date, session, "2024.2", sep = ",")
    write_lines(c("trial,key.keys,participant,date,session,psychopyVersion", rows), name, dir)
  }
  run("a.csv", "later", "2024-10-05_09h02.11.123", 1)
  run("b.csv", "first", "2024_Mar_05_1402", 1)
  run("c.csv", "second session", "2024-11-05_14h02.11.123", 2)
  expect_message(responses <- read_responses(dir), "Only the first run")
  expect_equal(unique(responses$choice), c("first", "second session"))
  expect_equal(unique(quietly(read_responses(dir, retakes = TRUE))$participant), c("012#2", "012"))
})

test_that("Qualtrics's codes, skipped questions, retakes and unfinished responses are understood", {
  file <- write_lines(c(
    "StartDate,Finished,ResponseId,pid,Q1,Q2",
    "Start Date,Finished,Response ID,pid,Which?,Which?",
    "2026-01-03 10:00:00,True,R_1,a,2,2",
    "2026-01-02 10:00:00,True,R_2,a,1,-99",
    "2026-01-02 11:00:00,False,R_3,b,2,"
  ))
  responses <- quietly(read_responses(
    file,
    c(participant = "pid"),
    c("low", "high"),
    trial_columns = "^Q(.)$"
  ))
  expect_equal(paste(responses$participant, responses$choice), c("a low", "a NA", "b high", "b NA"))
  flow <- participant_flow(quietly(exclude_participants(responses)))
  expect_equal(flow$reason, c(NA, "did not finish", "took part again"))
})

test_that("buttons may be named by any codes", {
  file <- write_lines(c("participant,trial,choice", "a,1,99", "a,2,1", "a,3,-1"))
  expect_equal(
    read_responses(file, buttons = c("1" = "low", "99" = "high"))$choice,
    c("high", "low", NA)
  )
  expect_refused(read_responses(file, buttons = c(f = "low")), "name each by its code")
})

test_that("ids that became dates or zeros are refused, and a table pasted twice is pointed out", {
  with_ids <- function(...) write_lines(c("participant,trial,choice", paste0(c(...), ",1,a")))
  expect_refused(read_responses(with_ids("01-Mar")), "is a date")
  expect_refused(read_responses(with_ids("123456789012345000", "923456789012345000")), "rounded")
  expect_equal(nrow(read_responses(with_ids("123456789012345000", "923456789012345001"))), 2)
  rows <- paste0("a,", 1:5, ",b")
  file <- write_lines(c("participant,trial,choice", rows, rows))
  expect_message(responses <- read_responses(file), "pasted twice")
  expect_equal(nrow(responses), 10)
})

test_that("Prolific's export may lie among the results", {
  dir <- withr::local_tempdir()
  write_lines(c("participant,trial,choice", "a,1,b"), "results.csv", dir)
  export <- write_lines(c("Submission id,Participant id,Age", "s,a,31"), "prolific.csv", dir)
  expect_equal(read_responses(dir, demographics = export)$age, 31)
})

test_that("answers that are also the names of roles are no header", {
  file <- write_lines(c("participant,Q1,Q2", "a,x,y", "b,y,y"))
  expect_equal(read_responses(file, trial_columns = "^Q(.)$")$choice, c("x", "y", "y", "y"))
})
