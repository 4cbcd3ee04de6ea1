# One panel for each of some named lessons, each a list of `task` and `x`.
lesson_figure <- function(lessons, columns = 1) {
  layers <- Map(function(panel, lesson) {
    task <- lesson$task
    ends <- range(task$table$x)
    along <- sort(unique(c(seq(ends[1], ends[2], length.out = 200), task$known, lesson$x)))
    at <- c(task$known, lesson$x)
    role <- rep(c("Known", "Taught"), c(length(task$known), length(lesson$x)))
    list(
      curves = data_frame(
        panel = panel, x = along, y = target_heights(task, along),
        !!!belief_marginals(task_belief(task, lesson$x), along)
      ),
      points = data_frame(panel = panel, x = at, y = target_heights(task, at), role = role)
    )
  }, names(lessons), lessons)
  gather <- function(layer) {
    table <- stack_rows(lapply(layers, `[[`, layer))
    table$panel <- factor(table$panel, names(lessons))
    table
  }
  curves <- gather("curves")
  points <- gather("points")
  new_figure(curves, ggplot2::aes(.data$x, .data$y)) +
    belief_band(curves) +
    ggplot2::geom_line(ggplot2::aes(linetype = "Target")) +
    (if (nrow(points) > 0) role_points(points)) +
    ggplot2::scale_linetype_manual(values = "dotted") +
    ggplot2::facet_wrap("panel", ncol = columns) +
    ggplot2::labs(
      x = "x", y = "y", linetype = NULL, caption = "Blue: the learner's mean and 95% band"
    )
}

role_points <- function(points) {
  list(
    ggplot2::geom_point(ggplot2::aes(colour = .data$role, shape = .data$role), points, size = 2.2),
    ggplot2::scale_colour_manual(NULL, values = c(Known = "black", Taught = inks[["vermilion"]])),
    ggplot2::scale_shape_manual(NULL, values = c(Known = 16, Taught = 17))
  )
}

#' @rdname figures
#' @export
autoplot.funclearn_task <- function(object, ...) {
  check_method(object)
  lesson_figure(list("Before teaching" = list(task = object, x = numeric())))
}

#' @rdname figures
#' @export
autoplot.funclearn_lesson <- function(object, ..., learners = NULL) {
  check_method(object)
  if (!is.null(learners)) {
    check_named_list(learners)
    for (learner in learners) check_learner_class(learner, "learners")
    lessons <- lapply(
      learners, function(learner) list(task = replace(object$task, "learner", list(learner)), x = object$x)
    )
    return(lesson_figure(lessons, min(length(learners), 3)))
  }
  title <- paste0(object$teacher$name, ": utility ", signif(object$utility, 2))
  lesson_figure(stats::setNames(list(object), title))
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
  mapping <- ggplot2::aes(in_order(.data$teacher), .data$mean, ymin = .data$lower, ymax = .data$upper)
  new_figure(means, mapping) +
    ggplot2::geom_pointrange(colour = inks[["blue"]]) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::labs(
      x = NULL, y = teaching_measures[[type]],
      caption = paste0(
        "Mean and ", 100 * object$level, "% interval over ", max(object$lessons$replicate),
        " known sets"
      )
    )
}

extreme_lessons_figure <- function(comparison) {
  lessons <- comparison$lessons
  teachers <- group_rows(lessons$teacher)
  extreme <- function(pick) vapply(teachers, function(rows) rows[pick(lessons$log_utility[rows])], 1L)
  rows <- c(extreme(which.max), extreme(which.min))
  panels <- lapply(rows, function(row) {
    list(task = with_known(comparison$task, lessons$known[[row]]), x = lessons$taught[[row]])
  })
  names(panels) <- paste0(
    lessons$teacher[rows], rep(c(", best", ", worst"), each = length(teachers)),
    "\nlog utility ", signif(lessons$log_utility[rows], 2)
  )
  lesson_figure(panels, length(teachers))
}

#' @rdname figures
#' @export
autoplot.funclearn_teacher_scores <- function(object, ...) {
  check_method(object)
  mapping <- ggplot2::aes(.data$score, in_order(.data$teacher), xmin = .data$lower, xmax = .data$upper)
  new_figure(as.data.frame(object), mapping, attr(object, "participants")) +
    ggplot2::geom_linerange(colour = inks[["blue"]], na.rm = TRUE) +
    ggplot2::geom_point(colour = inks[["blue"]]) +
    ggplot2::scale_y_discrete(limits = rev) +
    ggplot2::labs(x = attr(object, "measure"), y = "Teacher", subtitle = "Mean and 95% interval")
}
