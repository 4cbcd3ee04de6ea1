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

# Beside release 0.2.0. Each version makes the call from the same data frames, in a process
# of its own.
race_release <- function(job, call, ..., repeats = 1) {
  arguments <- list(call, repeats, ...)
  versions <- list(.libPaths(), released_library())
  times <- replicate(if (repeats > 1) 3 else 1, vapply(versions, function(libraries) {
    callr::r(function(call, repeats, ...) {
      library(funclearn)
      run <- call(...)
      if (repeats > 1) run()
      sum(system.time(for (i in seq_len(repeats)) run())[1:2]) / repeats
    }, arguments, libpath = libraries, package = FALSE)
  }, 1))
  race_row(job, median(times[1, ]), "0.2.0", median(times[2, ]))
}
