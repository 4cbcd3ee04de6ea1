# Serves a new folder from this computer, and gives the test an empty cache.
local_site <- function(frame = parent.frame()) {
  testthat::skip_if_not_installed("httpuv")
  folder <- withr::local_tempdir(.local_envir = frame)
  cache <- withr::local_tempdir(.local_envir = frame)
  withr::local_envvar(R_USER_CACHE_DIR = cache, no_proxy = "127.0.0.1", .local_envir = frame)
  port <- httpuv::randomPort()
  server <- httpuv::startServer("127.0.0.1", port, list(staticPaths = list("/" = folder)))
  withr::defer(server$stop(), frame)
  list(
    file = file.path(folder, "data.csv"),
    address = sprintf("http://127.0.0.1:%d/data.csv", port),
    stop = server$stop,
    cached = function() list.files(cache, recursive = TRUE, full.names = TRUE)
  )
}

test_that("a file in the authors' layout becomes a row for each step", {
  file <- write_wu2018_file(withr::local_tempfile())
  expect_identical(wu2018_searches(file), data.frame(
    participant = rep(c("p001", "p002"), c(5, 2)),
    goal = rep(c("accumulate", "maximise"), c(5, 2)),
    environment = rep(c("smooth", "rough"), c(5, 2)),
    trial = c(1L, 1L, 2L, 2L, 2L, 1L, 1L),
    horizon = c(1L, 1L, 2L, 2L, 2L, 1L, 1L),
    step = c(0L, 1L, 0L, 1L, 2L, 0L, 1L),
    x = c(4L, 5L, 0L, 29L, 7L, 9L, 9L),
    y = c(50L, 61L, -1L, 100L, 8L, 20L, 21L)
  ))
})

test_that("a file in another layout is refused with the cause", {
  file <- withr::local_tempfile()
  expect_refused(wu2018_searches(file), "There is no file")
  expect_refused(wu2018_searches(write_wu2018_file(file, kernel = 1:2)), "must be 0 or 1")
  writeLines(sub("[20,21]", "[20]", readLines(write_wu2018_file(file)), fixed = TRUE), file)
  expect_refused(wu2018_searches(file), "searchHistory in row 2")
  writeLines(c("a,b", "1,2"), file)
  expect_refused(wu2018_searches(file), "no columns scenario")
})

test_that("a download that fails, or is something else, is an error and is not kept", {
  site <- local_site()
  expect_refused(wu2018_searches(site$address), "Can't download")
  writeLines("<html>Please log in</html>", site$file)
  expect_refused(wu2018_searches(site$address), "is not the file")
  write_wu2018_file(site$file)
  expect_refused(wu2018_searches(site$address), "is not the file")
  site$stop()
  expect_refused(wu2018_searches(site$address), "you are online")
  expect_length(site$cached(), 0)
})

test_that("the real file gives the published table, and is downloaded only while none is kept", {
  skip_if(Sys.getenv("FUNCLEARN_DATA") == "", "FUNCLEARN_DATA is not set")
  folder <- file.path(Sys.getenv("FUNCLEARN_DATA"), "searches")
  expected <- read.csv(file.path(folder, "searches.csv"))
  lines <- readLines(file.path(folder, "experimentData1D.csv"))
  site <- local_site()
  writeLines(head(lines, -1), site$file)
  expect_refused(wu2018_searches(site$address), "is not the file")
  expect_length(site$cached(), 0)

  writeLines(lines, site$file)
  expect_identical(wu2018_searches(site$address), expected)
  writeLines(lines[1:9], site$cached())
  expect_identical(wu2018_searches(site$address), expected)
  site$stop()
  expect_identical(wu2018_searches(site$address), expected)
})
