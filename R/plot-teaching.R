# Figures of teaching: tasks, lessons, and how teachers compare.

#' @rdname figures
#' @export
autoplot.funclearn_task <- function(object, ...) {
  check_method(object)
  empty_lesson <- list(task = object, x = numeric())
  lesson_figure(list("Before teaching" = empty_lesson))
}

#' @rdname figures
#' @export
autoplot.funclearn_lesson <- function(object, ..., learners = NULL) {
  check_method(object)
  if (is.null(learners)) {
    title <- paste0(object$teacher$name, ": utility ", signif(object$utility, 2))
    return(lesson_figure(stats::setNames(list(object), title)))
  }
  check_named_list(learners)
  for (learner in learners) {
    check_learner_class(learner, "learners")
  }
  lessons <- lapply(learners, function(learner) {
    task <- object$task
    task$learner <- learner
    list(task = task, x = object$x)
  })
  lesson_figure(lessons, columns = min(length(learners), 3))
}

# Draws a panel for each of some named lessons. Each is a list of a `task` and the `x` taught.
lesson_figure <- function(lessons, columns = 1) {
  panels <- Map(lesson_panel, names(lessons), lessons)
  table_of <- function(name) {
    table <- stack_panel_tables(panels, name)
    table$panel <- factor(table$panel, levels = names(lessons))
    table
  }
  curves <- table_of("curves")
  new_figure(curves, ggplot2::aes(.data$x, .data$y)) +
    belief_band(curves) +
    ggplot2::geom_line(ggplot2::aes(linetype = "Target")) +
    role_points(table_of("points")) +
    ggplot2::scale_linetype_manual(values = "dotted") +
    ggplot2::facet_wrap("panel", ncol = columns) +
    ggplot2::labs(
      x = "x", y = "y", linetype = NULL, caption = "Blue: the learner's mean and 95% band"
    )
}

# Returns the tables of one lesson's panel: the `curves` of the target and of the learner's belief,
# and the `points` that were known or taught.
lesson_panel <- function(title, lesson) {
  task <- lesson$task
  seen <- c(task$known, lesson$x)
  role <- rep(c("Known", "Taught"), c(length(task$known), length(lesson$x)))
  # The band is narrowest at the points seen, so the curves must pass through their `x`.
  grid <- seq(min(task$table$x), max(task$table$x), length.out = 200)
  along <- sort(unique(c(grid, seen)))
  target <- target_heights(task, along)
  believed <- belief_marginals(task_belief(task, lesson$x), along)
  list(
    curves = data_frame(panel = title, x = along, y = target, !!!believed),
    points = data_frame(panel = title, x = seen, y = target_heights(task, seen), role = role)
  )
}

# Returns the layer and scales that tell known points from taught ones, or NULL if there are none.
role_points <- function(points) {
  if (nrow(points) == 0) {
    return(NULL)
  }
  list(
    ggplot2::geom_point(ggplot2::aes(colour = .data$role, shape = .data$role), points, size = 2.2),
    ggplot2::scale_colour_manual(NULL, values = c(Known = "black", Taught = inks[["vermilion"]])),
    ggplot2::scale_shape_manual(NULL, values = c(Known = 16, Taught = 17))
  )
}

#' @rdname figures
#' @export
autoplot.funclearn_teacher_comparison <- function(object, type = "utility", ...) {
  check_method(object)
  check_option(type, c(names(teaching_measures), "lessons"))
  if (type == "lessons") {
    return(extreme_lessons_figure(object))
  }
  means <- as.data.frame(object)
  means <- means[means$measure == type, ]
  replicates <- max(object$lessons$replicate)
  caption <- paste0("Mean and ", 100 * object$level, "% interval over ", replicates, " known sets")
  mapping <- ggplot2::aes(
    in_order(.data$teacher), .data$mean,
    ymin = .data$lower, ymax = .data$upper
  )
  new_figure(means, mapping) +
    ggplot2::geom_pointrange(colour = inks[["blue"]]) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::labs(x = NULL, y = teaching_measures[[type]], caption = caption)
}

# Draws each teacher's best lesson above their worst.
extreme_lessons_figure <- function(comparison) {
  lessons <- comparison$lessons
  teachers <- group_rows(lessons$teacher)
  best <- vapply(teachers, function(own) own[which.max(lessons$log_utility[own])], integer(1))
  worst <- vapply(teachers, function(own) own[which.min(lessons$log_utility[own])], integer(1))
  rows <- c(best, worst)
  panels <- lapply(rows, function(row) {
    list(task = with_known(comparison$task, lessons$known[[row]]), x = lessons$taught[[row]])
  })
  extreme <- rep(c("best", "worst"), each = length(teachers))
  names(panels) <- paste0(
    lessons$teacher[rows], ", ", extreme, "\nlog utility ", signif(lessons$log_utility[rows], 2)
  )
  lesson_figure(panels, columns = length(teachers))
}

#' @rdname figures
#' @export
autoplot.funclearn_teacher_scores <- function(object, ...) {
  check_method(object)
  mapping <- ggplot2::aes(
    .data$score, in_order(.data$teacher),
    xmin = .data$lower, xmax = .data$upper
  )
  new_figure(as.data.frame(object), mapping, attr(object, "participants")) +
    ggplot2::geom_linerange(colour = inks[["blue"]], na.rm = TRUE) +
    ggplot2::geom_point(colour = inks[["blue"]]) +
    ggplot2::scale_y_discrete(limits = rev) +
    ggplot2::labs(x = attr(object, "measure"), y = "Teacher", subtitle = "Mean and 95% interval")
}
