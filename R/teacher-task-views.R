# What may be taught in a task, and what its learner then believes. These are views of
# src/core/teaching/task.h. Throughout, `taught` has the x of the points taught so far.

task_points <- function(task, x) list(x = x, y = target_heights(task, x))

task_handle <- function(task) {
  core_task(list(
    candidates = task_points(task, task$candidates),
    targets = task_points(task, task$targets),
    known = task_points(task, task$known),
    repeats = task$repeats,
    level = task$level %||% 0
  ))
}

task_domain <- function(task) range(task$targets)

# Like design_origin(), for the one curve of a task.
task_origin <- function(task) {
  y <- target_heights(task, task$targets)
  level <- mean(y)
  list(level = level, centred = is_centred(level, y - level), curves = 1, x = task_domain(task))
}

nearest_candidates <- function(task, x) core_match_candidates(task, x)$nearest

is_candidate <- function(task, x) core_match_candidates(task, x)$is_candidate

# Which candidates may be taught next.
open_candidates <- function(task, taught = numeric()) core_open_candidates(task, taught)

check_lesson_size <- function(task, n) {
  open <- sum(open_candidates(task))
  if (!task$repeats && n > open) {
    abort_input(c(
      "Can't teach {n} point{?s}: the task has only {open} candidate{?s} that {?is/are} not known.",
      i = "Teach fewer, add {.arg candidates}, or set {.code repeats = TRUE} in the task."
    ))
  }
}

has_enough <- function(task, taught) {
  core_has_enough(core_learner(task$learner, character()), c(task$known, taught))
}

task_belief <- function(task, taught) {
  if (!has_enough(task, taught)) {
    return(form_belief(stand_in(task), numeric(), numeric()))
  }
  seen <- task_points(task, c(task$known, taught))
  belief_after(task$learner, seen$x, seen$y, known = length(task$known))
}

task_moments <- function(task, taught, x) belief_moments(task_belief(task, taught), x)

# For a learner with too few points.
stand_in <- function(task) {
  gp_learner(white_kernel(core_stand_in_variance(task_handle(task))), mean = task$level)
}

# Says that the stand-in is used, or is NULL if it is not.
stand_in_note <- function(task, taught = numeric()) {
  if (!has_enough(task, taught)) {
    paste0(
      "The learner (", task$learner$name, ") needs ", fewest_points(task$learner), " points. With ",
      "fewer it has learned nothing, and is taken to believe in independent heights."
    )
  }
}

# The SD of the heights that a learner expects before it has seen any.
prior_sd <- function(learner, task) {
  task$learner <- learner
  task$known <- numeric()
  prior <- belief_marginals(task_belief(task, numeric()), task$targets)
  sd <- sqrt(mean(prior$sd^2))
  if (sd > 0) sd else 1
}
