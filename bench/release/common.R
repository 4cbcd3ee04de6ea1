# Shared by the races with release 0.2.0, which show what a change has cost or gained.
source("bench/real-data/data.R")

# The library paths of release 0.2.0, which is built from the repository's history.
released_library <- function() {
  commit <- "a0699a4"
  released <- file.path(getwd(), ".rlib", commit)
  if (!dir.exists(file.path(released, "funclearn"))) {
    source <- tempfile()
    system2("git", c("archive", "--output", shQuote(archive <- tempfile(fileext = ".tar")), commit))
    utils::untar(archive, exdir = source)
    dir.create(released, showWarnings = FALSE, recursive = TRUE)
    utils::install.packages(source, released, repos = NULL, type = "source", quiet = TRUE)
  }
  c(released, .libPaths())
}

# Times the function that `call(...)` returns, in a fresh process with those `libraries`. Returns
# the `seconds` of one run, and its `result`.
time_afresh <- function(libraries, call, ..., repeats = 1) {
  callr::r(function(call, repeats, ...) {
    library(funclearn)
    run <- call(...)
    if (repeats > 1) run()
    time <- system.time(for (i in seq_len(repeats)) result <- run())
    list(seconds = sum(time[1:2]) / repeats, result = result)
  }, list(call, repeats, ...), libpath = libraries, package = FALSE)
}

# Beside release 0.2.0. Each version makes the call from the same data frames.
race_release <- function(job, call, ..., repeats = 1) {
  time_with <- function(libraries) time_afresh(libraries, call, ..., repeats = repeats)$seconds
  versions <- list(.libPaths(), released_library())
  times <- replicate(if (repeats > 1) 3 else 1, vapply(versions, time_with, 1))
  race_row(job, median(times[1, ]), "0.2.0", median(times[2, ]))
}
