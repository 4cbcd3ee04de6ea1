#' @rdname figures
#' @export
autoplot.funclearn_drawing_trials <- function(object, trial = NULL, ...) {
  check_method(object)
  shown <- chosen_trials(object, trial, 6)
  points <- as.data.frame(shown)
  points$panel <- in_order(paste("Trial", points$trial))
  frames <- points[points$curve == "target" & is.na(points$y), ]
  frames$y <- ifelse(frames$trial %in% points$trial[points$curve == "prompt"], NA, blank_heights(object))
  points <- points[!is.na(points$x + points$y), ]
  part <- function(label) points[points$curve == label, ]
  drawn <- part("drawing")
  notes <- note_shown(nrow(shown$info), nrow(object$info), "trials")
  new_figure(part("prompt"), ggplot2::aes(.data$x, .data$y), drawn[["participant"]], notes) +
    ggplot2::geom_blank(data = frames) +
    (if (nrow(drawn) > 0) drawn_layers(data_frame(drawn, drawing = drawn$participant), "panel")) +
    (if (nrow(part("target")) > 1) ggplot2::geom_line(data = part("target"), linetype = "dotted")) +
    ggplot2::geom_point(size = 0.9) +
    ggplot2::facet_wrap("panel", scales = "free")
}

# Each `drawing`, and in each panel that has enough of them, people's mean curve with its interval.
drawn_layers <- function(points, panel) {
  means <- stack_rows(lapply(split(points, points[[panel]], drop = TRUE), function(own) {
    data_frame(own[1, panel, drop = FALSE], mean_curve(own))
  }))
  averaged <- !all(is.na(means$mean))
  subtitle <- paste0("Drawings (orange)", if (averaged) " and their mean with its 95% interval (black)")
  list(
    ggplot2::geom_line(
      ggplot2::aes(group = .data$drawing), points,
      colour = inks[["vermilion"]], linewidth = 0.35, alpha = if (averaged) 0.35 else 0.8
    ),
    if (averaged) {
      ggplot2::geom_ribbon(
        ggplot2::aes(y = .data$mean, ymin = .data$lower, ymax = .data$upper), means,
        alpha = 0.15, fill = "black", na.rm = TRUE
      )
    },
    if (averaged) ggplot2::geom_line(ggplot2::aes(y = .data$mean), means, linewidth = 0.6, na.rm = TRUE),
    ggplot2::labs(subtitle = subtitle)
  )
}

# Each participant counts once. The mean would jump where few drawings reach, so it needs three people and half of all.
mean_curve <- function(points) {
  x <- seq(min(points$x), max(points$x), length.out = 100)
  drawings <- group_rows(points$drawing)
  heights <- vapply(drawings, function(rows) {
    if (length(unique(points$x[rows])) < 2) x + NA else stats::approx(points$x[rows], points$y[rows], x, ties = mean)$y
  }, x)
  people <- group_rows(points$participant[vapply(drawings, `[`, 1L, 1)])
  heights <- vapply(people, function(own) rowMeans(heights[, own, drop = FALSE], na.rm = TRUE), x)
  data_frame(x = x, stack_rows(lapply(seq_along(x), function(i) {
    reached <- stats::na.omit(heights[i, ])
    mean_interval(if (length(reached) >= max(3, length(people) / 2)) reached else NA_real_)
  })))
}

#' Plot people's drawings over each model's band
#'
#' A panel shows one prompt and every drawing of it by the people in that panel. Their mean curve, with its 95%
#' interval across people, covers the `x` that half of them reach, and at least three. The caption counts the drawings
#' that are not shown. The blue band is the belief's mean and 95% interval, without the error of the hand. For a
#' participant it uses their own estimates, and for a condition the median of its participants' estimates.
#'
#' @param ... Objects of class `funclearn_fit` from [fit_drawings()], of the same drawings and named as
#'   they should be shown. Each is a column of panels.
#' @param by A string, `"condition"`, `"participant"` or `"trial"`: what each row of panels is. Where
#'   that covers several prompts, the one drawn most often is shown.
#' @param which A vector of the conditions, participants or trials to show. `NULL` is the first six.
#' @return A `ggplot`.
#' @examples
#' curves <- data.frame(
#'   trial = 1, curve = rep(c("prompt", "target"), c(40, 15)), x = 1:55, y = log(lynx)[1:55]
#' )
#' responses <- simulate_drawings(maxent_learner(3), curves, n = 5, error_sd = 0.2, seed = 1)
#' plot_drawings(
#'   MaxEnt = fit_drawings(maxent_learner(1:4), curves, responses),
#'   GP = fit_drawings(gp_learner(rbf_kernel(), estimate = TRUE), curves, responses)
#' )
#' @export
plot_drawings <- function(..., by = "condition", which = NULL) {
  fits <- named_fits(...)
  if (length(fits) == 0 || !all(vapply(fits, function(fit) inherits(fit$model, "funclearn_drawing_model"), TRUE))) {
    abort_input("{.fn plot_drawings} needs fits from {.fn fit_drawings}.")
  }
  check_option(by, c("condition", "participant", "trial"))
  fits <- comparable_fits(fits, add_guessing = FALSE)
  model <- fits[[1]]$model
  drawings <- model$responses
  group <- if (by == "condition") model$info$condition[drawings$index] else drawings[[by]]
  group[is.na(group)] <- "all"
  shown <- as_labels(which %||% utils::head(sorted_labels(group), 6), arg = "which")
  for (label in shown) check_option(label, sorted_labels(group), "which")

  panels <- lapply(shown, function(label) {
    stimulus <- ifelse(group == label, drawing_prompts(model)$of_trial[drawings$index], NA)
    rows <- base::which(stimulus == which.max(tabulate(stimulus)))
    c(drawing_panel(fits, rows, label), partial = length(rows) < sum(group == label))
  })
  layer <- function(name) {
    table <- stack_rows(lapply(panels, `[[`, name))
    table$row <- factor(table$row, shown)
    table
  }
  bands <- layer("bands")
  bands$model <- in_order(bands$model)
  band <- belief_band(bands)
  drawn <- layer("drawn")
  sampled <- !all(is.na(bands$sample))
  prior_curves <- if (sampled) {
    ggplot2::geom_line(ggplot2::aes(y = .data$sample), bands, colour = inks[["blue"]], linetype = "21", na.rm = TRUE)
  }
  notes <- c(
    if (sampled) "Dashed: one curve from the model's prior",
    note_shown(length(shown), length(unique(group)), paste0(by, "s")),
    note_shown(length(unique(drawn$drawing)), nrow(drawings), "drawings"),
    if (by != "trial" && any(vapply(panels, `[[`, TRUE, "partial"))) "Each row has only its most drawn prompt"
  )
  figure <- new_figure(layer("prompt"), ggplot2::aes(.data$x, .data$y), drawings$participant, notes) +
    band[[1]] +
    drawn_layers(drawn, "row") +
    band[[2]] +
    prior_curves +
    ggplot2::geom_point(size = 0.9) +
    ggplot2::facet_grid(row ~ model, scales = "free_y") +
    ggplot2::theme(strip.text.y = ggplot2::element_text(angle = 0, hjust = 0))
  subtitle <- paste0(figure$labels$subtitle, ",\nover the model's mean and 95% band (blue)")
  figure + ggplot2::labs(x = "x", y = "y", subtitle = subtitle)
}

drawing_panel <- function(fits, rows, label) {
  model <- fits[[1]]$model
  drawings <- vec_slice(model$responses, rows)
  prompt <- trial_prompts(model$design)[[drawings$index[1]]][c("x", "y")]
  drawn <- stack_rows(lapply(seq_along(rows), function(i) {
    curve <- binned_curve(drawings$x[[i]], drawings$y[[i]], drawings$bins[[i]])
    data_frame(row = label, drawing = rows[i], participant = drawings$participant[i], !!!curve)
  }))
  along <- seq(min(drawn$x), max(drawn$x), length.out = 200)
  heights <- range(drawn$y, prompt$y)
  view <- heights + c(-0.5, 0.5) * diff(heights)
  bands <- stack_rows(Map(function(name, fit) {
    people <- fit$estimates[fit$estimates$participant %in% drawings$participant, ]
    setting <- lapply(people[names(fit$model$settings)], stats::quantile, 0.5, type = 1, names = FALSE)
    belief <- trial_beliefs(fit$model, drawings$index[1], data_frame(!!!setting, .size = 1L))[[1]]
    # A prior's band is the same whatever its kernel, so a curve from it is drawn too.
    sample <- if (length(prompt$x) == 0) with_seed(1, draw_curves(belief, along)[, 1]) else NA_real_
    data_frame(
      row = label, model = name, x = along, !!!belief_marginals(belief, along), sample = sample, low = view[1],
      high = view[2]
    )
  }, names(fits), fits))
  list(prompt = data_frame(row = label, !!!prompt), drawn = drawn, bands = bands)
}
