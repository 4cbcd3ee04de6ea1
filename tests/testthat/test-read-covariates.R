csv_file <- function(..., frame = parent.frame()) {
  withr::local_tempfile(lines = c(...), fileext = ".csv", .local_envir = frame)
}

test_that("a CSV's numbers are those of read.csv(), with either decimal mark", {
  lines <- c(
    "participant;trial;choice;age;score;dose",
    "1;1;2;18;-0,5;1,250",
    "2;1;3;;1e-3;2,500",
    "3;1;2;21;NA;0"
  )
  file <- csv_file(lines)
  expected <- read.csv2(file)[4:6]
  expect_equal(read_responses(file)[4:6], expected)
  expect_equal(read_study(file)$main[4:6], expected)
  with_points <- csv_file(chartr(";,", ",.", sub("^([0-9])", "1\\1", lines)))
  expect_equal(read_responses(c(file, with_points))[4:6], rbind(expected, expected))
})

test_that("ids, codes and labels stay text", {
  table <- data.frame(
    participant = c("1", "2"),
    trial = "1",
    choice = c("2", "3"),
    condition = c("1", "2"),
    code = c("7", "007"),
    student = c("2024123456", "2024123457"),
    worker_id = c("5", "6"),
    runID = c("5", "6"),
    prolific = c("5e1234567890123456789012", "612345678901234567890e12"),
    answer = c("18", "twenty"),
    dash = "-"
  )
  files <- replicate(2, tempfile(fileext = ".csv"))
  withr::defer(unlink(files))
  for (row in 1:2) {
    write.csv(table[row, ], files[row], row.names = FALSE)
  }
  expect_equal(read_responses(files), table)
})

test_that("a number that could be read in two ways stays text until the mark is given", {
  file <- csv_file("participant;trial;choice;income", "a;1;b;1,234", "b;1;b;2,500")
  expect_message(read <- read_responses(file), "income stays text.*decimal")
  expect_equal(read$income, c("1,234", "2,500"))
  expect_equal(read_responses(file, decimal = ",")$income, c(1.234, 2.5))
  expect_equal(read_responses(file, decimal = ".")$income, c(1234, 2500))
  timed <- csv_file("participant;trial;choice;rt;income", "a;1;b;0,5;1.234")
  expect_equal(read_responses(timed)$income, 1234)
})

test_that("demographics follow the same rule", {
  file <- csv_file("participant,trial,choice", "a,1,b", "b,1,b")
  export <- csv_file("Participant id;Height;Completion code", "a;1,75;007", "b;DATA_EXPIRED;012")
  read <- read_responses(file, demographics = export)
  expect_equal(read$height, c(1.75, NA))
  expect_equal(read$completion_code, c("007", "012"))
})
