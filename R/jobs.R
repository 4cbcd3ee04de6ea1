check_seed <- function(seed) {
  if (!is.null(seed)) check_count(seed, -.Machine$integer.max, .Machine$integer.max)
}

# Runs `code` from `seed` and leaves the caller's random stream as it was. A NULL seed uses that
# stream.
with_seed <- function(seed, code) {
  check_seed(seed)
  if (is.null(seed)) {
    return(code)
  }
  kinds <- RNGkind()
  withr::local_preserve_seed()
  withr::defer(suppressWarnings(do.call(RNGkind, as.list(kinds))))
  set.seed(seed, "Mersenne-Twister", "Inversion", "Rejection")
  code
}

job_state <- new.env(parent = emptyenv())

jobs_run_here <- function() isTRUE(job_state$running) || inherits(future::plan(), "sequential")

worker_count <- function() if (isTRUE(job_state$running)) 1 else min(future::nbrOfWorkers(), 1000)

# The numbers up to `count`, in at most so many runs.
even_shares <- function(count, most) group_rows(ceiling(seq_len(count) * min(most, count) / count))

# lapply() under the user's future::plan(), with progress. `job` must be a function of the
# package's namespace and get its data through `...`, so that no more than that is sent to workers.
map_jobs <- function(items, job, ...) {
  if (length(items) <= 1) {
    return(lapply(items, job, ...))
  }
  batches <- lapply(even_shares(length(items), 100), function(share) items[share])
  unlist(map_shares(batches, length(batches), run_batch, each = job, ...), recursive = FALSE)
}

run_batch <- function(batch, done, each, ...) {
  on.exit(done())
  lapply(batch, each, ...)
}

# The same for a job that takes a share of the work and a function, which it calls after each of its own steps.
# Jobs within jobs run where they are.
map_shares <- function(shares, steps, job, ...) {
  if (isTRUE(job_state$running)) {
    return(lapply(shares, job, function() NULL, ...))
  }
  run <- function() {
    done <- progressr::progressor(steps)
    if (jobs_run_here()) {
      return(lapply(shares, run_share, job = job, arguments = list(...), done = done))
    }
    future.apply::future_lapply(
      shares, run_share,
      job = job, arguments = list(...), done = done,
      future.globals = FALSE, future.packages = "funclearn", future.seed = NULL
    )
  }
  shown_by_user <- !rlang::is_interactive() || isTRUE(progressr::handlers(global = NA))
  if (shown_by_user) run() else progressr::with_progress(run())
}

run_share <- function(share, job, arguments, done) {
  job_state$running <- TRUE
  on.exit(job_state$running <- FALSE)
  do.call(job, c(list(share, done), arguments), quote = TRUE)
}

# A seed for each job, so that results do not depend on how jobs are shared out.
job_seeds <- function(n, seed) with_seed(seed, sample.int(.Machine$integer.max, n))
