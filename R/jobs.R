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

job_state <- list2env(list(clock = function() proc.time()[["elapsed"]]), parent = emptyenv())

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
  results <- map_shares(batches, length(batches), run_batch, each = job, ..., announces = TRUE)
  unlist(results, recursive = FALSE)
}

run_batch <- function(batch, done, each, ...) {
  on.exit(done())
  lapply(batch, each, ...)
}

# The same for a job that takes a share of the work and a function, which it calls after each of its own steps.
# Jobs within jobs run where they are. If it `announces`, work that will take minutes says so.
map_shares <- function(shares, steps, job, ..., announces = FALSE) {
  if (within_job()) {
    return(lapply(shares, job, function() NULL, ...))
  }
  watch <- if (announces) new_watch(steps / min(worker_count(), length(shares)))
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

# Each worker has a copy of the `watch`, and only the one with the first share starts it.
run_share <- function(task, job, arguments, done, watch) {
  if (task$is_first && !is.null(watch)) watch$started <- job_state$clock()
  job_state$done <- function(amount = 1) {
    done(amount = amount)
    if (!is.null(watch$started)) check_watch(watch, amount)
  }
  on.exit(job_state$done <- NULL)
  do.call(job, c(list(task$share, job_state$done), arguments), quote = TRUE)
}

# It times the `steps` that one worker has to take.
new_watch <- function(steps) list2env(list(steps = steps, finished = 0), parent = emptyenv())

# Says once how long the rest will take, if that is minutes. Scripts show no progress bar.
check_watch <- function(watch, amount) {
  now <- job_state$clock()
  watch$finished <- watch$finished + amount
  if (watch$finished == 0) {
    if (now - watch$started >= 30 && is.null(watch$has_warned)) {
      watch$has_warned <- TRUE
      announce("This may take minutes: its first step has not ended after half a minute.")
    }
    return(invisible())
  }
  # The first step also fills caches, so the pace is that of the later ones.
  watch$warm <- watch$warm %||% now
  if (now - watch$warm < 5) {
    return(invisible())
  }
  # A step that is under way counts as finished, so the forecast errs on the short side.
  begun <- watch$finished + (amount == 0)
  minutes <- (now - watch$warm) / (begun - 1) * (watch$steps - begun) / 60
  if (minutes >= 1.5) {
    watch$started <- NULL
    least <- if (watch$finished == 1) "at least" else "about"
    announce(paste("This will take", least, round(minutes), "more minutes."))
  }
}

# A worker passes on an immediate condition at once, and not with its results.
announce <- function(text) {
  advice <- "A {.fn future::plan} with more workers may shorten that."
  cli::cli_inform(c(text, i = advice), class = c("funclearn_wait", "immediateCondition"))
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
