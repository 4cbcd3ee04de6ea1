# Shows that long work is under way: by a progress bar, a spinner, or a forecast of the time left.

shows_progress <- function() isTRUE(getOption("progressr.enable", rlang::is_interactive()))

# Whether the user has set up progressr themselves, for the session or around this call.
user_shows_progress <- function() {
  if (isTRUE(progressr::handlers(global = NA))) {
    return(TRUE)
  }
  callers <- lapply(seq_len(sys.nframe()), sys.function)
  any(vapply(callers, identical, logical(1), progressr::with_progress))
}

# The core calls this a few times a second. Within a job it keeps the progress bar alive. Other
# work, whose steps cannot be counted, gets a spinner.
show_activity <- function() {
  if (within_job()) {
    job_state$done(amount = 0)
  } else if (shows_progress()) {
    if (is.null(job_state$spinner)) start_spinner()
    cli::cli_progress_update(id = job_state$spinner)
  }
  invisible()
}

# One spinner serves the whole of a user's call, which may enter the core many times. It appears
# after two seconds, and stops when that call ends, even by an error or an interrupt.
start_spinner <- function() {
  withr::defer(stop_spinner(), envir = outermost_package_call())
  job_state$spinner <- cli::cli_progress_bar(
    format = "{cli::pb_spin} Working, {cli::pb_elapsed}",
    current = FALSE,
    .auto_close = FALSE
  )
}

stop_spinner <- function() {
  spinner <- job_state$spinner
  job_state$spinner <- NULL
  cli::cli_progress_done(id = spinner)
}

# The frame of the function of ours that the user called.
outermost_package_call <- function() {
  namespace <- topenv()
  Find(function(frame) identical(parent.env(frame), namespace), sys.frames())
}

# A watch times the `steps` that one worker has to take, and counts those that are `finished`. It
# runs while it has the time at which it `started`.
new_watch <- function(steps) list2env(list(steps = steps, finished = 0), parent = emptyenv())

# Adds an `amount` of finished steps to a watch, and says once how long the rest will take, if that
# is minutes. Scripts need this, as they show no progress bar.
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
  watch$first_step_ended <- watch$first_step_ended %||% now
  seconds_timed <- now - watch$first_step_ended
  if (seconds_timed < 5) {
    return(invisible())
  }
  # A step that is under way counts as finished, so the forecast errs on the short side.
  is_mid_step <- amount == 0
  begun <- watch$finished + is_mid_step
  seconds_per_step <- seconds_timed / (begun - 1)
  minutes <- seconds_per_step * (watch$steps - begun) / 60
  if (minutes >= 1.5) {
    watch$started <- NULL
    roughly <- if (watch$finished == 1) "at least" else "about"
    announce(paste("This will take", roughly, round(minutes), "more minutes."))
  }
}

# A worker passes on an immediate condition at once, and not with its results.
announce <- function(text) {
  advice <- "A {.fn future::plan} with more workers may shorten that."
  cli::cli_inform(c(text, i = advice), class = c("funclearn_wait", "immediateCondition"))
}
