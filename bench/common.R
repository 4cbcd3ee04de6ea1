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

# The roughness trials, with one option as the place to draw.
drawing_curves <- function(trials) {
  curves <- as.data.frame(trials)
  curves <- curves[curves$curve %in% c("prompt", "1"), ]
  curves$curve[curves$curve == "1"] <- "target"
  curves
}
