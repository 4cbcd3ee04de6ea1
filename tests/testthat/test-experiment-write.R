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
    participant = c(NA, NA, NA, NA, "earlier-person"), trial = 1,
    curve = c("prompt", "target", "target", "target", "drawing"), x = c(1:4, 2), y = c(0, 1, 0.123456, -1, 0)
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
  expect_refused(write_experiment(rough, dir, completion_url = "javascript:alert(1)"), "web address")
  expect_refused(write_experiment(rough, dir, save_to = "jatoss"), "web address")
  expect_refused(write_experiment(rough, dir, jspsych = tempdir()), "npm install")
  expect_refused(write_experiment(rough, dir, y_limits = c(0, 0.1)), "would hide")
  expect_refused(write_experiment(reference_task(candidates = 1:2), dir), "only 2 candidates")
  expect_false(dir.exists(dir))
  expect_refused(read_experiment(dir), "design.rds")
})

test_that("a drawing's axes give nothing away, and leave room to continue the trend", {
  axes <- function(prompt, target) {
    curves <- data.frame(trial = 1, curve = rep(c("prompt", "target"), each = 20), x = 1:40, y = c(prompt, target))
    page_design(drawing_trials(curves), 3, NULL)$trials[[1]]$limits$y
  }
  expect_equal(axes(sin(1:20), 1:20 / 20), axes(sin(1:20), -(1:20) / 20))
  expect_gt(axes(1:20, rep(NA, 20))[2], 45)
  expect_gt(axes((1:20)^2, rep(NA, 20))[2], 400 + 20 * 39)
  expect_message(axes(sin(1:20), 1:20), 'leaves the picture in trial "1"')
})
