# What a pedagogical learner believes: its `naive` belief, and the `tilt` that the lesson gives it.
# The core does the sampling. R seeds it, and remembers the results.

#' @export
form_belief.funclearn_pedagogical <- function(learner, x, y) {
  read <- read_lesson(learner, list(x = x, y = y, known = learner[["known"]] %||% 0))
  seen <- read$seen
  trust <- core_trust(learner)
  naive <- belief_after(learner$naive, seen$x, seen$y)
  tilt <- core_mixed_tilt(trust, tilt_sampler(learner, seen))
  learner$parameters$beta <- trust$beta
  new_belief(
    "funclearn_pedagogical_belief", learner, seen$x, seen$y,
    naive = naive, lesson = read[c("known", "taught")], again = read$again,
    coefficients = c(beta = trust$beta), sigma = naive$sigma,
    tilt = tilt[names(tilt) != "draws"], error = tilt$error %||% 0
  )
}

#' @export
core_belief.funclearn_pedagogical_belief <- function(belief) {
  seen <- list(x = belief$x, y = belief$y, known = length(belief$lesson$known))
  core_tilted_belief(
    core_belief(belief$naive), belief$tilt, core_trust(belief$learner),
    tilt_sampler(belief$learner, seen)
  )
}

# The points `seen`, by what they say about the teacher; see src/core/pedagogy/lesson.h.
read_lesson <- function(learner, seen) {
  read <- core_read_lesson(assumed_teaching(learner), seen)
  strays <- read$strays
  refuse_any(strays, c(
    "The assumed teacher could not have picked x = {first_few(strays)}, which
    {cli::qty(length(strays))}{?is/are} not among the {.arg candidates}.",
    i = "Move each point of a lesson to its nearest candidate, add candidates, or mark points as
    known before it."
  ))
  check_size(
    length(read$taught), read$most_taught, "taught points",
    "Mark the others as known, or teach fewer."
  )
  read
}

# The teacher's task, whose heights the core fills in.
assumed_task <- function(learner, known) {
  task <- learner[c("candidates", "targets", "repeats")]
  x <- sort(unique(c(learner$candidates, learner$targets, known)))
  task$known <- known
  task$table <- list(x = x, y = numeric(length(x)))
  task$level <- 0
  task
}

# How the assumed teacher picks a lesson of this `size`, after the `known` points.
assumed_strategy <- function(learner, known, size) {
  task <- assumed_task(learner, known)
  minded <- learner$teacher$learner %||% learner$naive
  has_prior <- fewest_points(minded) == 0
  task$unit <- prior_sd(if (has_prior) minded else learner$naive, task)
  task$learner <- minded
  core_strategy(list(learner$teacher), list(task), character(), size)
}

# Draws take far more room than moments, so fewer are kept.
remembered_draws <- new.env(parent = emptyenv())

# The function by which the core asks what the points `seen` do to the naive belief. It gives NULL
# if they do nothing.
tilt_sampler <- function(learner, seen) {
  force(learner)
  force(seen)
  function(beta, run, with_draws) {
    read <- read_lesson(learner, seen)
    if (length(read$taught) == 0) {
      return(NULL)
    }
    key <- tilt_key(learner, read, beta, run)
    store <- if (with_draws) remembered_draws else remembered
    if (!rlang::env_has(store, key)) {
      remember_tilt(key, sample_lesson(learner, read, beta, run))
    }
    store[[key]]
  }
}

# All that a tilt depends on. The order of the points counts only where someone heeds it.
tilt_key <- function(learner, read, beta, run) {
  naive <- learner$naive
  points <- core_remembered(read$seen, naive[["memory"]] %||% Inf)
  rlang::hash(list(
    assumed_teaching(learner), learner$teacher, naive, points[c("x", "y")],
    read[c("known", "taught")], beta, run
  ))
}

sample_lesson <- function(learner, read, beta, run) {
  naive <- core_belief(belief_after(learner$naive, read$seen$x, read$seen$y))
  strategy <- assumed_strategy(learner, read$known, length(read$taught))
  with_seed(run, core_sample_lesson(naive, assumed_teaching(learner), read$seen, strategy, beta))
}

remember_tilt <- function(key, tilt) {
  force(tilt)
  make_room(remembered_draws, 400)
  make_room(remembered, 2e4)
  remembered_draws[[key]] <- tilt
  remembered[[key]] <- tilt[names(tilt) != "draws"]
}

#' @export
check_belief.funclearn_pedagogical_belief <- function(belief) {
  refuse_any(belief$again, c(
    "The assumed teacher could not have picked x = {first_few(unique(belief$again))}, as it had been
    seen already.",
    i = "If they could, set {.code repeats = TRUE}."
  ))
  check_belief(belief$naive)
}

#' @export
print.funclearn_pedagogical_belief <- function(x, ...) {
  NextMethod()
  print_lines(
    "Points known before: ", length(x$lesson$known), ". Taught: ", length(x$lesson$taught), "."
  )
  if (is.null(x$tilt)) {
    print_lines("It reads nothing into the teacher's choice, so this is exactly the naive belief.")
  } else {
    print_lines("Monte Carlo error of the mean: ", signif(x$error, 2), " of the belief's SD.")
  }
  invisible(x)
}
