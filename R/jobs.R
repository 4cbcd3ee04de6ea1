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

# lapply() under the user's future::plan(), with progress. `job` must be a function of the
# package's namespace and get its data through `...`, so that no more than that is sent to workers.
# Jobs within jobs run where they are.
map_jobs <- function(items, job, ...) {
  if (length(items) <= 1 || isTRUE(job_state$running)) {
    return(lapply(items, job, ...))
  }
  run <- function() {
    ticks <- min(length(items), 100)
    batches <- split(items, ceiling(seq_along(items) * ticks / length(items)))
    tick <- progressr::progressor(ticks)
    results <- future.apply::future_lapply(
      batches, run_batch,
      job = job, arguments = list(...), tick = tick,
      future.globals = FALSE, future.packages = "funclearn", future.seed = NULL
    )
    unlist(unname(results), recursive = FALSE)
  }
  shown_by_user <- !rlang::is_interactive() || isTRUE(progressr::handlers(global = NA))
  if (shown_by_user) run() else progressr::with_progress(run())
}

run_batch <- function(batch, job, arguments, tick) {
  job_state$running <- TRUE
  on.exit(job_state$running <- FALSE)
  results <- lapply(batch, function(item) do.call(job, c(list(item), arguments), quote = TRUE))
  tick()
  results
}

# A seed for each job, so that results do not depend on how jobs are shared out.
job_seeds <- function(n, seed) with_seed(seed, sample.int(.Machine$integer.max, n))
