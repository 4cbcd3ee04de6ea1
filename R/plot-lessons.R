# Where people put the points of their lessons, beside where each model would.

#' @export
picks_figure.funclearn_lesson_model <- function(model, fits, by, which) {
  panel <- response_panels(model, by %||% "trial", which)
  lessons <- vec_slice(data_frame(panel = panel, model$responses), !is.na(panel))
  people <- taught_shares(model, lessons)
  expected <- stack_rows(Map(simulated_shares, fits, names(fits), list(panel)))
  curves <- taught_curves(model, lessons, height = max(people$share, expected$share))
  known <- known_places(model, lessons)

  notes <- c(
    attr(panel, "note"),
    if (nrow(curves) > 0) "Dotted: the shape of the function",
    if (nrow(known) > 0) "Dots on the axis: the points that were known"
  )
  new_figure(people, ggplot2::aes(.data$x, .data$share), lessons$participant, notes) +
    ggplot2::geom_col(fill = "grey75") +
    ggplot2::geom_line(data = curves, linetype = "dotted") +
    ggplot2::geom_line(ggplot2::aes(colour = in_order(.data$source)), expected, linewidth = 0.7) +
    ggplot2::geom_point(ggplot2::aes(y = 0), known, size = 1.8) +
    scale_inks() +
    ggplot2::facet_wrap("panel") +
    ggplot2::labs(
      y = "Share of points", colour = NULL, subtitle = "People (bars), and each model's lessons"
    )
}

# Takes `lessons` with a `panel`, a task's `index` and a list of `x`. Returns a row for each `panel`
# and candidate `x`, with the `share` of the panel's points that lie nearest to it.
taught_shares <- function(model, lessons) {
  nearest <- function(task, x) task$candidates[nearest_candidates(task, x)]
  summarise_panel <- function(own) {
    tasks <- model$design[own$index]
    candidates <- sort(unique(unlist(lapply(tasks, `[[`, "candidates"))))
    taught <- match(unlist(Map(nearest, tasks, own$x)), candidates)
    share <- tabulate(taught, length(candidates)) / length(taught)
    data_frame(panel = own$panel[1], x = candidates, share = share)
  }
  stack_rows(lapply(split(lessons, lessons$panel), summarise_panel))
}

# The same for lessons that are simulated from a `fit`, about 300 to a panel.
simulated_shares <- function(fit, name, panel) {
  model <- fit$model
  plan <- data_frame(panel = panel, model$responses[c("person", "index", "size")])
  plan <- vec_slice(plan, !is.na(panel))
  plan <- vctrs::vec_rep(plan, ceiling(300 * nlevels(panel) / nrow(plan)))
  people <- with_all_parameters(model, estimates_for(model, fit$estimates))
  points <- with_seed(1, draw_responses(model, plan, people))
  plan$x <- unname(split(points$x, points$.response))
  data_frame(source = name, taught_shares(model, plan))
}

# The function of each panel that has only one, scaled to run from 0 to this `height`.
taught_curves <- function(model, lessons, height) {
  curve_of <- function(own) {
    tasks <- model$design[unique(own$index)]
    heights <- function(task) task_points(task, task$targets)
    curves <- unique(lapply(tasks, heights))
    y <- curves[[1]]$y
    curve <- data_frame(
      panel = own$panel[1], x = curves[[1]]$x, share = height * (y - min(y)) / diff(range(y))
    )
    vec_slice(curve, length(curves) == 1 & is.finite(curve$share))
  }
  stack_rows(lapply(split(lessons, lessons$panel), curve_of))
}

# The `x` of the known points, in each panel whose tasks all have the same.
known_places <- function(model, lessons) {
  places_of <- function(own) {
    known <- unique(lapply(model$design[unique(own$index)], `[[`, "known"))
    data_frame(panel = own$panel[1], x = if (length(known) == 1) known[[1]] else numeric())
  }
  stack_rows(lapply(split(lessons, lessons$panel), places_of))
}
