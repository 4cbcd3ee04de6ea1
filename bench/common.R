# Shared by the benchmarks. Each prints rows of a Markdown table.
library(funclearn)

# Peers get a tuned BLAS, as their users have. Debian's NumPy shares R's. funclearn uses none.
if (!grepl("openblas|mkl|blis|veclib|accelerate", extSoftVersion()[["BLAS"]], ignore.case = TRUE)) {
  stop("Install a tuned BLAS, such as Debian's libopenblas0-serial.", call. = FALSE)
}

# The median processor seconds of a call, over enough repeats to be measurable.
seconds <- function(code, rounds = 5) {
  code <- substitute(code)
  frame <- parent.frame()
  time <- function(repeats) {
    sum(system.time(for (i in seq_len(repeats)) eval(code, frame))[1:2]) / repeats
  }
  first <- time(1)
  if (first > 3) {
    return(first)
  }
  stats::median(replicate(rounds, time(ceiling(0.3 / max(first, 0.001)))))
}

# Runs a function in a fresh process, for its seconds and that process's peak memory (Linux only).
isolated <- function(job, ...) {
  callr::r(function(job, ...) {
    library(funclearn)
    time <- system.time(value <- job(...))
    peak <- grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)
    megabytes <- as.numeric(gsub("\\D", "", peak)) / 1024
    list(
      seconds = sum(time[1:2]), elapsed = time[["elapsed"]], megabytes = megabytes, value = value
    )
  }, list(job, ...), package = FALSE)
}

duration <- function(time) {
  if (time < 1) paste(signif(1000 * time, 3), "ms") else paste(signif(time, 3), "s")
}

table_row <- function(...) cat("|", paste(c(...), collapse = " | "), "|\n")

table_head <- function(title, ...) {
  cat("\n## ", title, "\n\n", sep = "")
  table_row(...)
  table_row(rep("---", length(c(...))))
}

race_head <- function(title) table_head(title, "Job", "funclearn", "Peer", "Peer's time", "Ratio")

race_row <- function(job, ours, peer, theirs) {
  table_row(job, duration(ours), peer, duration(theirs), signif(theirs / ours, 3))
}

cost_head <- function(title) table_head(title, "Job", "Time", "Peak memory")

cost_row <- function(job, run) {
  table_row(job, duration(run$seconds), paste(round(run$megabytes), "MB"))
}

# People like Segert and Cohen's: about a fifth have a long window.
paper_like <- function(n) {
  long <- runif(n) < 9 / 43
  list(
    window = ifelse(long, sample(30:45, n, TRUE), sample(1:10, n, TRUE)),
    gamma = rlnorm(n, log(0.9), 0.6)
  )
}

percent <- function(share, digits = 1) sprintf("%.*f%%", digits, 100 * share)

# scikit-learn's log marginal likelihood and seconds. PYTHON names an interpreter that has it.
sklearn_fit <- function(x, y, nu = Inf, restarts = 0, rounds = 1) {
  file <- tempfile(fileext = ".csv")
  utils::write.csv(data.frame(x = as.double(x), y = as.double(y)), file, row.names = FALSE)
  output <- system2(
    Sys.getenv("PYTHON", "python3"), c("bench/peer_sklearn.py", file, nu, restarts, rounds),
    stdout = TRUE, env = c("OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
  )
  stats::setNames(as.list(scan(text = output, quiet = TRUE)), c("loglik", "seconds"))
}

# The library paths of a release, which is built from the repository's history.
released_library <- function(version = "0.2.0") {
  commit <- c("0.1.0" = "b0664be", "0.2.0" = "a0699a4")[[version]]
  released <- file.path(getwd(), ".rlib", version)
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
