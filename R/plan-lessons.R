# Trials whose prompts are teachers' lessons, or the drawings of an earlier generation of learners.

#' From lessons to learners
#'
#' `lesson_trials()` turns lessons into the prompts of a study, with a trial for each. Each
#' teacher's lessons form a condition. `score_teachers()` then says how well each teacher's learners
#' did. `iterated_trials()` turns the learners' drawings into the prompts of the next generation.
#' The target stays the first function, so each generation's score says how far the chain has
#' drifted from it.
#'
#' A drawing trial's target is the task's function at its targets. A choice trial has that as the
#' option `"target"`, beside foils that are drawn from the belief of the task's learner. Foils that
#' pass through the whole lesson test what people infer from it. But a better lesson leaves them
#' less room to differ, so they are no measure of teaching.
#'
#' @param tasks A `funclearn_task`, or a list of them, as for [fit_lessons()].
#' @param lessons A data frame with a row for each point taught: `participant` (the teacher),
#'   `trial` (the task), `x` and optionally `pick`, the order, which is otherwise that of the rows.
#'   Heights come from the task. Or a list of lessons from [teach()], named by their teachers, for
#'   one task.
#' @param type A string: `"drawing"` or `"choice"`.
#' @param n_options A whole number of options in each choice trial.
#' @param foils_after A string: whether foils are drawn from the belief after the `"known"` points,
#'   and so are the same for every teacher of a task, or after the `"lesson"`, so that they pass
#'   through all of its points.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @return `lesson_trials()` and `iterated_trials()` return drawing or choice trials, whose prompts
#'   have a `pick`. Their `lessons` is a data frame of each `trial`, its `teacher`, its `task` and,
#'   after iterating, the `parent` trial.
#'
#'   `score_teachers()` returns a data frame with a row for each `teacher`, best first, and an
#'   `autoplot()` method. It has the number of `learners` and of `responses`, and their mean
#'   `score`: a drawing's RMSE from the target, or the share of choices of the target. `lower` and
#'   `upper` are a 95% t interval over learners, which for choices is never narrower than the exact
#'   binomial one. `adjusted` is the score after allowing for which tasks and learners each teacher
#'   had, by least squares, or `NA` if those can't be told apart.
#' @examples
#' naive <- gp_learner(rbf_kernel(1.5), noise_sd = 0.1)
#' task <- teaching_task(function(x) sin(x) + x / 5, seq(0, 10, by = 0.5), known = 5, naive)
#' lessons <- list(
#'   Random = teach(random_teacher(), task, 3, seed = 1),
#'   Optimal = teach(optimal_teacher(), task, 3)
#' )
#' trials <- lesson_trials(task, lessons)
#' drawings <- simulate_drawings(naive, trials, n = 8, error_sd = 0.1, seed = 1)
#' score_teachers(trials, drawings)
#' iterated_trials(trials, drawings, n_points = 4, seed = 1)
#' @export
lesson_trials <- function(tasks, lessons, type = "drawing", n_options = 3, foils_after = "known",
                          seed = NULL) {
  tasks <- tasks_for(tasks, lessons)
  check_option(type, c("drawing", "choice"))
  check_count(n_options, 2, 9)
  check_option(foils_after, c("known", "lesson"))
  given <- given_lessons(tasks, lessons)
  n_foils <- if (type == "choice") n_options - 1 else 0
  # Functions that were drawn from the prior with this same seed would otherwise be their own foils.
  foil_seed <- job_seeds(1, seed)
  curves <- with_seed(foil_seed, curves_of_lessons(tasks, given, n_foils, foils_after))
  make_trials <- if (type == "drawing") drawing_trials else choice_trials
  taught_trials(make_trials, curves, teacher = given$participant, task = given$trial)
}

# Returns a row for each lesson, with its teacher as `participant`, its task as `trial`, and its
# points as `x`. `lessons` is in any form that lesson_trials() takes.
given_lessons <- function(tasks, lessons) {
  if (inherits(lessons, "funclearn_lesson")) {
    lessons <- stats::setNames(list(lessons), lessons$teacher$name)
  }
  if (rlang::is_bare_list(lessons)) {
    check_named_list(lessons)
    rows_of <- function(lesson, teacher) taught_lesson_rows(lesson, teacher, tasks)
    lessons <- stack_rows(Map(rows_of, lessons, names(lessons)))
  }
  model <- model_for(tasks, random_teacher(), click_noise = TRUE)
  with_context(
    "Can't use `lessons`, which are read like the `responses` of `fit_lessons()`.",
    attach_responses(model, numbered_rows(lessons, "lessons"))$responses
  )
}

# Writes a lesson from teach() as a person's would be given, under the name of its task.
taught_lesson_rows <- function(lesson, teacher, tasks) {
  check_class(lesson, "funclearn_lesson", "teach", "lessons")
  shown <- shown_in(list(lesson$task))
  same_tasks <- Filter(function(task) identical(shown_in(list(task)), shown), tasks)
  if (length(same_tasks) == 0) {
    abort_input("The lesson {.val {teacher}} is of none of the {.arg tasks}.")
  }
  list(participant = teacher, trial = names(same_tasks)[1], x = lesson$x)
}

# Returns a table for each of the `given` lessons, with its prompt, its target and any foils.
curves_of_lessons <- function(tasks, given, n_foils, foils_after) {
  shared_foils <- lapply(tasks, draw_lesson_foils, taught = numeric(), n_foils = n_foils)
  curves_of <- function(name, taught) {
    task <- tasks[[name]]
    # Known points have the pick 0.
    pick <- c(integer(length(task$known)), seq_along(taught))
    prompt <- c(curve = "prompt", task_points(task, c(task$known, taught)), list(pick = pick))
    target <- c(curve = "target", task_points(task, unique(task$targets)))
    foils <- switch(foils_after,
      known = shared_foils[[name]],
      lesson = draw_lesson_foils(task, taught, n_foils)
    )
    stack_rows(c(list(prompt, target), foils))
  }
  Map(curves_of, given$trial, given$x)
}

# Returns a list of curves that are drawn from the learner's belief after the `taught` points.
draw_lesson_foils <- function(task, taught, n_foils) {
  if (n_foils == 0) {
    return(list())
  }
  x <- unique(task$targets)
  heights <- draw_curves(task_belief(task, taught), x, n_foils)
  lapply(seq_len(n_foils), function(k) list(curve = paste0("foil", k), x = x, y = heights[, k]))
}

# Calls `make_trials` with a trial for each table in `curves`, and records in the result's `lessons`
# each one's `teacher`, its `task` and, if it passes on a drawing, the `parent` trial of that.
taught_trials <- function(make_trials, curves, teacher, task, parent = NULL) {
  ids <- paste(teacher, parent %||% task, sep = ":")
  keys <- data_frame(trial = ids, condition = teacher)
  sizes <- vapply(curves, nrow, integer(1))
  points <- data_frame(vctrs::vec_rep_each(keys, sizes), stack_rows(curves))
  trials <- suppressMessages(make_trials(points), "funclearn_message")
  trials$lessons <- data_frame(trial = ids, teacher = teacher, task = task, parent = parent)
  trials
}

#' @rdname lesson_trials
#' @param trials Drawing trials or, for `score_teachers()`, any trials from these functions.
#' @param responses A data frame of the learners' drawings or choices, as for [fit_drawings()] or
#'   [fit_choices()].
#' @param n_points A whole number of points to pass on from each drawing. They are picked at random
#'   among the target's `x` that the drawing covers.
#' @export
iterated_trials <- function(trials, responses, n_points, seed = NULL) {
  if (inherits(trials, "funclearn_choice_trials")) {
    abort_input("Only drawings can be passed on, and these are choice trials.")
  }
  trials <- as_drawing_trials(trials)
  check_count(n_points, upper = 1000)
  drawings <- drawings_at_targets(trials, responses)
  sizes <- vapply(drawings$curve, nrow, integer(1))
  too_short <- which(sizes < n_points)
  refuse_any(too_short, c(
    "Some drawings have only {sizes[too_short[1]]} of their target's {.field x} to pass on.",
    x = "See {first_few(describe_responses(drawings, too_short))}.",
    i = "Lower {.arg n_points}, or leave those drawings out."
  ))
  pass_on <- function(curve, target) {
    passed <- curve[sample.int(nrow(curve), n_points), ]
    prompt <- list(curve = "prompt", x = passed$x, y = passed$y, pick = seq_len(n_points))
    stack_rows(list(prompt, c(curve = "target", target[c("x", "y")])))
  }
  targets <- trial_targets(trials)[drawings$index]
  curves <- with_seed(seed, Map(pass_on, drawings$curve, targets))
  # A chain may start from trials that came from no lesson, and each of those is then its own task.
  task <- trials$lessons$task[match(drawings$trial, trials$lessons$trial)] %||% drawings$trial
  taught_trials(drawing_trials, curves, drawings$participant, task, parent = drawings$trial)
}

# Returns a row for each drawing. Its `curve` is a table of the drawing's height `y` and the `truth`
# at each of the target's `x` that it covers.
drawings_at_targets <- function(trials, responses) {
  model <- model_for(trials, guessing_learner(), resolution = 200)
  drawings <- attach_responses(model, drawings_in(trials, responses))$responses
  targets <- required_targets(trials, drawings$index)
  drawings$curve <- Map(drawing_at_target, drawings$x, drawings$y, targets)
  drawings
}

drawing_at_target <- function(x, y, target) {
  # A pen stops a little short of the ends.
  nearest_drawn <- pmin(pmax(target$x, min(x)), max(x))
  covered <- abs(target$x - nearest_drawn) <= 0.025 * diff(range(target$x))
  heights <- if (length(x) > 1) stats::approx(x, y, target$x, rule = 2)$y else y
  vec_slice(data_frame(x = target$x, y = heights, truth = target$y), covered)
}
