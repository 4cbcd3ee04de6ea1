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

within_job <- function() !is.null(job_state$done)

shows_progress <- function() isTRUE(getOption("progressr.enable", rlang::is_interactive()))

user_shows_progress <- function() {
  callers <- lapply(seq_len(sys.nframe()), sys.function)
  isTRUE(progressr::handlers(global = NA)) || any(vapply(callers, identical, TRUE, progressr::with_progress))
}

jobs_run_here <- function() within_job() || inherits(future::plan(), "sequential")

worker_count <- function() if (jobs_run_here()) 1 else min(future::nbrOfWorkers(), 1000)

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
  if (within_job()) {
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
  if (!shows_progress() || user_shows_progress()) {
    return(run())
  }
  progressr::with_progress(run(), progressr::handlers(default = progressr::handler_cli))
}

run_share <- function(share, job, arguments, done) {
  job_state$done <- done
  on.exit(job_state$done <- NULL)
  do.call(job, c(list(share, done), arguments), quote = TRUE)
}

# The core calls this a few times a second. Work whose steps cannot be counted gets a spinner, which appears after
# two seconds and ends with the user's call.
show_activity <- function() {
  if (within_job()) {
    job_state$done(amount = 0)
  } else if (shows_progress()) {
    call <- Find(function(frame) identical(parent.env(frame), topenv()), sys.frames())
    call$.spinner <- call$.spinner %||%
      cli::cli_progress_bar(format = "{cli::pb_spin} Working, {cli::pb_elapsed}", current = FALSE, .envir = call)
    cli::cli_progress_update(id = call$.spinner, .envir = call)
  }
  invisible()
}

# A seed for each job, so that results do not depend on how jobs are shared out.
job_seeds <- function(n, seed) with_seed(seed, sample.int(.Machine$integer.max, n))
