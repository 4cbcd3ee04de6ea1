# Shares work out under the user's future::plan(), with results that depend only on the seed.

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

# What this process is doing:
#   clock    a function that gives the time in seconds, which tests replace
#   done     while a job runs, the function that reports its steps
#   spinner  while a spinner runs, its id
job_state <- list2env(list(clock = function() proc.time()[["elapsed"]]), parent = emptyenv())

within_job <- function() !is.null(job_state$done)

# Whether jobs run in this process, and not on workers.
jobs_run_here <- function() within_job() || inherits(future::plan(), "sequential")

worker_count <- function() if (jobs_run_here()) 1 else min(future::nbrOfWorkers(), 1000)

# Splits the numbers up to `count` into at most so many stretches, of nearly equal length.
even_shares <- function(count, most) {
  n_shares <- min(most, count)
  group_rows(ceiling(seq_len(count) * n_shares / count))
}

# lapply() under the user's future::plan(), with progress. `job` must be a function of the
# package's namespace and get its data through `...`, so that no more than that is sent to workers.
map_jobs <- function(items, job, ...) {
  if (length(items) <= 1) {
    return(lapply(items, job, ...))
  }
  batches <- lapply(even_shares(length(items), 100), function(share) items[share])
  results <- map_shares(batches, length(batches), run_batch, each = job, ..., announces = TRUE)
  unlist(results, recursive = FALSE)
}

# A job for map_shares(), whose one step is to call `each` on every item of a batch.
run_batch <- function(batch, done, each, ...) {
  on.exit(done())
  lapply(batch, each, ...)
}

# Like map_jobs(), for a `job` that takes one of the `shares` of the work and a function, which it
# calls after each of its own steps. There are `steps` of those in all. Jobs within jobs run where
# they are. If it `announces`, work that will take minutes says so.
map_shares <- function(shares, steps, job, ..., announces = FALSE) {
  if (within_job()) {
    return(lapply(shares, job, function() NULL, ...))
  }
  watch <- NULL
  if (announces) {
    busy_workers <- min(worker_count(), length(shares))
    watch <- new_watch(steps / busy_workers)
  }
  tasks <- Map(list, share = shares, is_first = seq_along(shares) == 1)
  run <- function() {
    done <- progressr::progressor(steps)
    if (jobs_run_here()) {
      return(lapply(tasks, run_share, job, list(...), done, watch))
    }
    future.apply::future_lapply(
      tasks, run_share,
      job = job, arguments = list(...), done = done, watch = watch,
      future.globals = FALSE, future.packages = "funclearn", future.seed = NULL
    )
  }
  if (!shows_progress() || user_shows_progress()) {
    return(run())
  }
  progressr::with_progress(run(), progressr::handlers(default = progressr::handler_cli))
}

# Runs a job on one task's share, and reports its steps to `done` and to the `watch`. Each worker
# has a copy of the watch, and only the one with the first share starts it.
run_share <- function(task, job, arguments, done, watch) {
  if (task$is_first && !is.null(watch)) watch$started <- job_state$clock()
  job_state$done <- function(amount = 1) {
    done(amount = amount)
    if (!is.null(watch$started)) check_watch(watch, amount)
  }
  on.exit(job_state$done <- NULL)
  do.call(job, c(list(task$share, job_state$done), arguments), quote = TRUE)
}

# A seed for each job, so that results do not depend on how jobs are shared out.
job_seeds <- function(n, seed) with_seed(seed, sample.int(.Machine$integer.max, n))
