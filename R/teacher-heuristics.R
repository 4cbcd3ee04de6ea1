#' Teachers
#'
#' A teacher is a strategy for choosing which point of a function to show next. It gives a score to
#' each *candidate*, which is a point that could be shown. [teach()] takes the best, or the leftmost
#' of those that tie. [fit_lessons()] takes people to favour high scores. The first three strategies
#' are Malaviya and Ho's, and [optimal_teacher()] is the best possible one.
#'
#' | Teacher | Shows | Score |
#' |---|---|---|
#' | Random | Any point | The same for all |
#' | Spread | The middle of the widest gap | The distance to the nearest point seen, or to an end |
#' | Uncertainty | Where the learner is least sure | The learner's SD |
#' | Error | Where the learner is most wrong | The absolute error of the learner's mean |
#' | Extrema | The peaks and troughs | \eqn{\max_e h_e / \max h - 10 |x - e| / W} |
#' | Even | The same evenly spaced places in every task | Nearness to a place that is still unused |
#'
#' The spread teacher avoids both ends of the range, and the uncertainty teacher favours them.
#' Neither looks at the function's heights, unless the learner estimates its kernel.
#'
#' The even teacher looks at neither the function nor the known points. Someone with that habit
#' would be credited with whichever strategy happens to pick near their places. So this teacher
#' joins lessons' fits in [compare_fits()] and [cross_validate()], as `even spacing`. In
#' [recover_models()], list it yourself. Its win shows that someone has favourite places, which may
#' be only roughly even, or bunched. To see them, give it to [fit_lessons()]. Each person has their
#' own `middle` and `extent`, which say where their places are centred and how far the outer two lie
#' apart, as shares of the candidates' range.
#'
#' Give people several different functions to teach. With only one, very uneven favourite places can
#' pass for features of the curve.
#'
#' `custom_teacher()` makes a strategy of your own.
#'
#' @section Details of the scores:
#' In [teach()], the spread teacher takes the exact midpoint of the widest gap, whether or not it is
#' a candidate. For extrema, \eqn{W} is the domain's width and \eqn{e} runs over the interior local
#' extrema among the candidates with no seen point within \eqn{W / 40}. \eqn{h_e} is an extremum's
#' distance from the target's mean height, so the most extreme comes first. Once none is left, that
#' teacher spreads its points.
#'
#' For the even teacher, each taught point uses up the place that is nearest to it. The score is
#' minus the distance to the nearest other place, up to the range over twice `n_points`. Outside a
#' fit, the range is cut into `n_points` equal parts, with a place in the middle of each.
#'
#' @param n_points A whole number of places, which is the usual number of points in a lesson.
#' @param sets A whole number: how many random sets to draw, keeping the one of highest utility.
#' @param learner The `funclearn_learner` whom the teacher has in mind. `NULL` is the one who really
#'   learns, whose length scale [fit_lessons()] fits to each person. Another shows what it costs to
#'   be wrong about the learner, and is fitted as you give it.
#' @param score A function of `x` (the candidates), `y` (the target's heights there), `seen` (a data
#'   frame of the `x` and `y` known or taught so far) and `belief` (the learner's, computed only if
#'   used). It returns a finite number for each candidate. Add `...` to ignore some of the four.
#' @param name A string to print for the teacher.
#' @param ... The teacher's own parameters, passed to `score` by name. Each is a number, a numeric
#'   vector of candidates or a [free_parameter()], as for [custom_learner()]. [fit_lessons()] fits
#'   them to each participant.
#' @return A `funclearn_teacher`.
#' @seealso [optimal_teacher()], [compare_teachers()]
#' @examples
#' task <- teaching_task(sin, seq(0, 9, by = 0.25), known = 1, gp_learner(rbf_kernel(), 0.1))
#' teach(extrema_teacher(), task, n = 2)
#' teach(uncertainty_teacher(gp_learner(matern_kernel(0.5), 0.1)), task, n = 2)
#'
#' near_zero <- custom_teacher(function(y, ...) -abs(y), name = "Zero crossings")
#' teach(near_zero, task, n = 2)
#' @name teachers
NULL

#' @rdname teachers
#' @export
random_teacher <- function(sets = 1, learner = NULL) {
  check_count(sets, upper = 1e5)
  name <- if (sets == 1) "Random" else paste("Best of", sets, "random sets")
  new_teacher("funclearn_random", name, learner, sets = sets)
}

#' @rdname teachers
#' @export
spread_teacher <- function() new_teacher("funclearn_spread", "Spread")

#' @rdname teachers
#' @export
uncertainty_teacher <- function(learner = NULL) {
  new_teacher("funclearn_uncertainty", "Uncertainty", learner, models_learner = TRUE)
}

#' @rdname teachers
#' @export
error_teacher <- function(learner = NULL) {
  new_teacher("funclearn_largest_error", "Largest error", learner, models_learner = TRUE)
}

#' @rdname teachers
#' @export
extrema_teacher <- function() new_teacher("funclearn_extrema", "Extrema")

#' @rdname teachers
#' @export
even_teacher <- function(n_points = 3) {
  check_count(n_points, upper = 1000)
  # The likelihood jumps wherever a point comes to use up another place. So these are candidates,
  # and not continuous.
  share <- function(steps, value) discrete_parameter(0:steps / steps, value = value)
  parameters <- list(middle = share(40, 0.5))
  if (n_points > 1) parameters$extent <- share(20, 1 - 1 / n_points)
  new_teacher("funclearn_even", "Even spacing", n_points = n_points, parameters = parameters)
}

#' @rdname teachers
#' @export
custom_teacher <- function(score, name = "Custom", learner = NULL, ...) {
  check_own_function(score, list(...), names(sys.call()))
  check_string(name)
  arguments <- names(formals(score))
  if (!"..." %in% arguments && !all(c("x", "y", "seen", "belief") %in% arguments)) {
    abort_input(
      "{.arg score} must take {.arg x}, {.arg y}, {.arg seen} and {.arg belief}, or {.arg ...}."
    )
  }
  new_teacher(
    "funclearn_custom_teacher", name, learner,
    models_learner = "belief" %in% arguments || !is.null(learner),
    score = self_contained(score), parameters = list(...)
  )
}

#' @export
core_teacher.funclearn_random <- function(teacher, task, setting_names) {
  if (teacher$sets > 1) {
    abort_input(c(
      "A best-of-several random teacher has no likelihood to fit.",
      i = "{.fn optimal_teacher} covers the range from random sets to the best one."
    ))
  }
  core_random_teacher()
}

#' @export
pick_points.funclearn_random <- function(teacher, task, n) {
  open <- task$candidates[open_candidates(task)]
  draw_set <- function(i) open[sample.int(length(open), n, task$repeats)]
  sets <- lapply(seq_len(teacher$sets), draw_set)
  best <- 1
  if (teacher$sets > 1) {
    best <- which.max(vapply(sets, log_utility, numeric(1), task = task))
  }
  list(x = sets[[best]], optimal = FALSE)
}

#' @export
is_guessing.funclearn_random <- function(agent) TRUE

#' @export
agent_idea.funclearn_random <- function(agent) "a teacher who picks at random"

#' @export
core_teacher.funclearn_spread <- function(teacher, task, setting_names) core_spread_teacher()

#' @export
pick_points.funclearn_spread <- function(teacher, task, n) {
  domain <- task_domain(task)
  inside <- task$known[task$known > domain[1] & task$known < domain[2]]
  taught <- numeric()
  for (i in seq_len(n)) {
    edges <- sort(c(domain, inside, taught))
    widest <- leftmost_best(diff(edges))
    taught[i] <- (edges[widest] + edges[widest + 1]) / 2
  }
  list(x = taught, optimal = FALSE)
}

#' @export
agent_idea.funclearn_spread <- function(agent) {
  "a teacher who picks far from the points shown and from both ends (Malaviya & Ho, 2024)"
}

#' @export
core_teacher.funclearn_uncertainty <- function(teacher, task, setting_names) {
  core_uncertainty_teacher(core_learner(task$learner, setting_names))
}

#' @export
agent_idea.funclearn_uncertainty <- function(agent) {
  "a teacher who picks where the learner is least certain (Malaviya & Ho, 2024)"
}

#' @export
core_teacher.funclearn_largest_error <- function(teacher, task, setting_names) {
  core_error_teacher(core_learner(task$learner, setting_names))
}

#' @export
agent_idea.funclearn_largest_error <- function(agent) {
  "a teacher who picks where the learner is most wrong"
}

#' @export
core_teacher.funclearn_extrema <- function(teacher, task, setting_names) core_extrema_teacher()

#' @export
agent_idea.funclearn_extrema <- function(agent) {
  "a teacher who picks the function's peaks and troughs"
}

#' @export
core_teacher.funclearn_even <- function(teacher, task, setting_names) {
  usual <- own_values(teacher$parameters)
  core_even_teacher(
    teacher$n_points, usual$middle, usual$extent %||% 0, as.character(setting_names)
  )
}

#' @export
agent_idea.funclearn_even <- function(agent) {
  paste(
    "a teacher who aims at the same", agent$n_points, "evenly spaced places whatever the function,",
    "with a middle and an extent that are shares of the range"
  )
}

# The core calls back for each score. Its `heights` may be those of another function than the
# task's.
#' @export
core_teacher.funclearn_custom_teacher <- function(teacher, task, setting_names) {
  core_r_teacher(function(setting, taught, heights) {
    task[names(heights)] <- heights
    custom_scores(teacher, task, as.list(stats::setNames(setting, setting_names)), taught)
  })
}

custom_scores <- function(teacher, task, setting, taught) {
  own <- own_values(teacher$parameters)
  fitted <- intersect(names(own), names(setting))
  own[fitted] <- setting[fitted]
  task$learner <- with_setting(task$learner, setting[!names(setting) %in% fitted])
  # The belief is only formed if the teacher looks at it.
  score <- function(...) {
    teacher$score(
      x = task$candidates,
      y = target_heights(task, task$candidates),
      seen = data_frame(!!!task_points(task, c(task$known, taught))),
      belief = task_belief(task, taught),
      ...
    )
  }
  scores <- do.call(score, own)
  if (!is_finite_numbers(scores, length(task$candidates))) {
    abort_input(
      "The teacher {.val {teacher$name}} must return a finite number for each of the
      {length(task$candidates)} candidates, not {describe_value(scores)}.",
      "contract"
    )
  }
  as.double(scores)
}
