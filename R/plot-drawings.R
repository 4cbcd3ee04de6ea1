# Figures of drawings: over their prompts and targets, and over what each fitted model believes.

# Trials that were made from lessons have long ids, with a colon between their parts.
trial_titles <- function(ids) paste("Trial", ifelse(nchar(ids) > 14, sub(":", ":\n", ids), ids))

#' @rdname figures
#' @export
autoplot.funclearn_drawing_trials <- function(object, trial = NULL, ...) {
  check_method(object)
  shown <- chosen_trials(object, trial, default = 6)
  points <- as.data.frame(shown)
  points$panel <- in_order(trial_titles(points$trial))

  # A target without heights still says how wide its panel is. Where there is no prompt either, the
  # panel is as high as the blank picture.
  frames <- points[points$curve == "target" & is.na(points$y), ]
  has_prompt <- frames$trial %in% points$trial[points$curve == "prompt"]
  frames$y <- ifelse(has_prompt, NA, blank_heights(object))

  points <- points[!is.na(points$x + points$y), ]
  prompts <- points[points$curve == "prompt", ]
  targets <- points[points$curve == "target", ]
  drawn <- points[points$curve == "drawing", ]
  drawings <- if (nrow(drawn) > 0) {
    drawn_layers(data_frame(drawn, drawing = drawn$participant), "panel")
  }
  target_lines <- if (nrow(targets) > 1) ggplot2::geom_line(data = targets, linetype = "dotted")
  notes <- note_shown(nrow(shown$info), nrow(object$info), "trials")
  new_figure(prompts, ggplot2::aes(.data$x, .data$y), drawn[["participant"]], notes) +
    ggplot2::geom_blank(data = frames) +
    drawings +
    target_lines +
    ggplot2::geom_point(size = 0.9) +
    ggplot2::facet_wrap("panel", scales = "free")
}

# Returns a line for each `drawing` among the points and, in each panel that has enough of them,
# people's mean curve with its interval. `panel` names the column that says which panel a point is
# in.
drawn_layers <- function(points, panel) {
  by_panel <- split(points, points[[panel]], drop = TRUE)
  means <- stack_rows(lapply(by_panel, function(own) {
    data_frame(own[1, panel, drop = FALSE], mean_curve(own))
  }))
  drawing_lines <- function(alpha) {
    ggplot2::geom_line(
      ggplot2::aes(group = .data$drawing), points,
      colour = inks[["vermilion"]], linewidth = 0.35, alpha = alpha
    )
  }
  if (all(is.na(means$mean))) {
    return(list(drawing_lines(alpha = 0.8), ggplot2::labs(subtitle = "Drawings (orange)")))
  }
  list(
    drawing_lines(alpha = 0.35),
    ggplot2::geom_ribbon(
      ggplot2::aes(y = .data$mean, ymin = .data$lower, ymax = .data$upper), means,
      alpha = 0.15, fill = "black", na.rm = TRUE
    ),
    ggplot2::geom_line(ggplot2::aes(y = .data$mean), means, linewidth = 0.6, na.rm = TRUE),
    ggplot2::labs(subtitle = "Drawings (orange) and their mean with its 95% interval (black)")
  )
}

# Returns the mean of some drawings, with its interval, at 100 values of `x`. Each participant
# counts once. The mean would jump where few drawings reach, so it is NA unless three people and
# half of all reach there.
mean_curve <- function(points) {
  x <- seq(min(points$x), max(points$x), length.out = 100)
  heights_of_drawing <- function(rows) {
    if (length(unique(points$x[rows])) < 2) {
      return(rep(NA_real_, length(x)))
    }
    stats::approx(points$x[rows], points$y[rows], x, ties = mean)$y
  }
  drawings <- group_rows(points$drawing)
  by_drawing <- vapply(drawings, heights_of_drawing, numeric(length(x)))

  heights_of_person <- function(own) rowMeans(by_drawing[, own, drop = FALSE], na.rm = TRUE)
  first_rows <- vapply(drawings, min, integer(1))
  people <- group_rows(points$participant[first_rows])
  by_person <- vapply(people, heights_of_person, numeric(length(x)))

  enough <- max(3, length(people) / 2)
  intervals <- lapply(seq_along(x), function(i) {
    reached <- stats::na.omit(by_person[i, ])
    if (length(reached) >= enough) mean_interval(reached) else mean_interval(NA_real_)
  })
  data_frame(x = x, stack_rows(intervals))
}

#' Plot people's drawings over each model's band
#'
#' This figure shows how well each model's curve follows what people drew. A panel has one prompt
#' and every drawing of it by the people in that panel. Their mean curve, with its 95% interval
#' across people, covers the `x` that half of them reach, and at least three. The caption counts the
#' drawings that are not shown.
#'
#' The blue band is the belief's mean and 95% interval, without the error of the hand, at the median
#' estimates of those in the panel. With no prompt, every kernel has the same flat band, so one
#' curve from the model is drawn too.
#'
#' @param ... Objects of class `funclearn_fit` from [fit_drawings()], of the same drawings and named
#'   as they should be shown. Each is a column of panels.
#' @param by A string: the column of the responses that has a row of panels for each level, such as
#'   `"participant"`, `"trial"` or a group. `"condition"` may also be the trials'. Where a level
#'   covers several prompts, the one drawn most often is shown.
#' @param which A vector of the levels to show. `NULL` is the first six.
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
  if (!are_fits_of(fits, "funclearn_drawing_model")) {
    abort_input("{.fn plot_drawings} needs fits from {.fn fit_drawings}.")
  }
  check_string(by)
  fits <- comparable_fits(fits, add_guessing = FALSE)
  model <- fits[[1]]$model
  drawings <- model$responses
  is_id <- by %in% c("participant", "trial")
  group <- if (is_id) group_factor(drawings[by]) else response_levels(model, by)
  shown <- shown_levels(group, which, default = 6)

  rows <- lapply(shown, function(label) of_most_drawn_prompt(model, group == label))
  panels <- Map(function(label, own) drawing_panel(fits, own, label), shown, rows)
  table_of <- function(name) {
    table <- stack_panel_tables(panels, name)
    table$row <- factor(table$row, levels = shown)
    table
  }
  drawn <- table_of("drawn")
  bands <- table_of("bands")
  bands$model <- in_order(bands$model)

  omits_prompts <- by != "trial" && sum(lengths(rows)) < sum(group %in% shown)
  notes <- c(
    if (!all(is.na(bands$sample))) "Dashed: one curve from the model's prior",
    note_shown(length(shown), length(unique(group)), paste0(by, "s")),
    note_shown(length(unique(drawn$drawing)), nrow(drawings), "drawings"),
    if (omits_prompts) "Each row has only its most drawn prompt"
  )
  drawings_over_bands(table_of("prompt"), drawn, bands, drawings$participant, notes)
}

# Of the model's drawings that are `in_group`, returns the rows of those of the commonest prompt.
of_most_drawn_prompt <- function(model, in_group) {
  prompt <- drawing_prompts(model)$of_trial[model$responses$index]
  commonest <- which.max(tabulate(prompt[in_group]))
  which(in_group & prompt == commonest)
}

# Returns the tables of the row of panels called `label`: the `prompt`, what was `drawn` in those
# `rows` of the responses, and each fit's `bands`.
drawing_panel <- function(fits, rows, label) {
  model <- fits[[1]]$model
  drawings <- vec_slice(model$responses, rows)
  trial <- drawings$index[1]
  prompt <- trial_prompts(model$design)[[trial]][c("x", "y")]
  drawn <- stack_rows(lapply(seq_along(rows), function(i) {
    curve <- binned_curve(drawings$x[[i]], drawings$y[[i]], drawings$bins[[i]])
    data_frame(row = label, drawing = rows[i], participant = drawings$participant[i], !!!curve)
  }))

  along <- seq(min(drawn$x), max(drawn$x), length.out = 200)
  heights <- range(drawn$y, prompt$y)
  view <- heights + c(-0.5, 0.5) * diff(heights)
  band_of <- function(name, fit) {
    belief <- median_persons_belief(fit, rows, trial)
    # A prior's band is the same whatever its kernel, so a curve from it is drawn too.
    sample <- if (length(prompt$x) == 0) with_seed(1, draw_curves(belief, along)[, 1]) else NA_real_
    data_frame(
      row = label, model = name, x = along, !!!belief_marginals(belief, along),
      sample = sample, low = view[1], high = view[2]
    )
  }
  list(
    prompt = data_frame(row = label, !!!prompt),
    drawn = drawn,
    bands = stack_rows(Map(band_of, names(fits), fits))
  )
}

# Returns the belief after the prompt of trial number `trial`, at the median estimates of those who
# made the drawings in some `rows`. Each median is one of the estimates, as a setting such as a
# window has no halves.
median_persons_belief <- function(fit, rows, trial) {
  people <- estimates_for(fit$model, fit$estimates)
  drawers <- unique(fit$model$responses$person[rows])
  settings <- vec_slice(people[names(fit$model$settings)], drawers)
  medians <- lapply(settings, stats::quantile, probs = 0.5, type = 1, names = FALSE)
  trial_beliefs(fit$model, trial, data_frame(!!!medians, .size = 1L))[[1]]
}

# Draws the stacked tables of drawing_panel(), with a column of panels for each model.
drawings_over_bands <- function(prompts, drawn, bands, participants, notes) {
  belief <- belief_band(bands)
  prior_curves <- if (!all(is.na(bands$sample))) {
    ggplot2::geom_line(
      ggplot2::aes(y = .data$sample), bands,
      colour = inks[["blue"]], linetype = "21", na.rm = TRUE
    )
  }
  row_titles <- if (is_unsplit(bands$row)) {
    ggplot2::element_blank()
  } else {
    ggplot2::element_text(angle = 0, hjust = 0)
  }
  figure <- new_figure(prompts, ggplot2::aes(.data$x, .data$y), participants, notes) +
    belief$band +
    drawn_layers(drawn, "row") +
    belief$mean +
    prior_curves +
    ggplot2::geom_point(size = 0.9) +
    ggplot2::facet_grid(row ~ model, scales = "free_y") +
    ggplot2::theme(strip.text.y = row_titles)
  subtitle <- paste0(figure$labels$subtitle, ",\nover the model's mean and 95% band (blue)")
  figure + ggplot2::labs(x = "x", y = "y", subtitle = subtitle)
}
