#' Plot trial-by-trial responses against each model
#'
#' `plot_predictions()` shows what people answered along `x`, inside and outside the trained range, which is shaded.
#' It uses every test, and the last training answer at each `x`. Each model's line is the mean of its fitted people's
#' beliefs at those same steps.
#'
#' `plot_learning_curves()` shows how people did as the steps went on: the absolute error of predictions that got
#' feedback, or the height that a pick revealed. Each model's line is the same for people simulated from its fit.
#'
#' Points are means over participants, with 95% t intervals. Where there are many values of `x` or many steps,
#' neighbours are binned.
#'
#' @param ... Objects of class `funclearn_fit`, of the same responses and named as they should be shown. They come from
#'   [fit_predictions()] or, for learning curves, also from [fit_searches()].
#' @param by A character vector of columns of the responses, with a panel for each level. Or `NULL` for one panel.
#' @param which A vector of the levels to show, with a space between those of several columns. `NULL` is the first 12.
#' @param nsim A whole number: how many times to simulate each model's experiment.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @return A `ggplot`.
#' @examples
#' trials <- delosh_trials(c("linear", "quadratic"), blocks = 4, seed = 1)
#' responses <- simulate_predictions(exam_learner(), trials, n = 6, error_sd = 8, seed = 1)
#' exam <- fit_predictions(exam_learner(), responses)
#' plot_predictions(EXAM = exam, ALM = fit_predictions(alm_learner(), responses))
#' plot_learning_curves(EXAM = exam)
#' @export
plot_predictions <- function(..., by = "trial", which = NULL) {
  fits <- run_fits(
    named_fits(...), "funclearn_prediction_model", "{.fn plot_predictions} needs fits from {.fn fit_predictions}."
  )
  model <- fits[[1]]$model
  responses <- model$responses
  panel <- response_panels(model, by, which)
  trained <- !is.na(responses$y)
  is_last <- !duplicated(vctrs::vec_group_id(data_frame(responses[c("run", "x")], trained = trained)), fromLast = TRUE)
  x <- binned_within(responses$x, panel, 60)
  points <- function(values) {
    people_means(
      vec_slice(data_frame(panel = panel, x = x, responses["participant"], value = values), is_last | !trained)
    )
  }
  lines <- model_lines(fits, function(fit) {
    predicted <- predict(fit$opened)
    points(predicted$mean[match(model$data$.row[responses$row], predicted$.row)])
  })
  panel_of_run <- panel[match(seq_along(model$runs), responses$run)]
  shown <- lapply(model$runs, shown_points)
  feedback <- data_frame(panel = rep(panel_of_run, lengths(lapply(shown, `[[`, "x"))), run_columns(shown, c("x", "y")))
  feedback <- vctrs::vec_unique(vec_slice(feedback, !is.na(feedback$panel)))
  ranges <- summarise_by(feedback, "panel", function(own) list(from = min(own$x), to = max(own$x)))
  backdrop <- list(
    ggplot2::geom_rect(
      ggplot2::aes(xmin = .data$from, xmax = .data$to), ranges,
      ymin = -Inf, ymax = Inf, fill = "grey92", inherit.aes = FALSE
    ),
    ggplot2::geom_point(ggplot2::aes(y = .data$y), feedback, shape = 4, colour = "grey55")
  )
  means_figure(points(responses$response), lines, responses$participant, if (nrow(feedback) > 0) backdrop) +
    ggplot2::labs(
      x = "x", y = "Answer", subtitle = "People's mean and 95% interval. Grey: the trained range and feedback"
    )
}

#' @rdname plot_predictions
#' @export
plot_learning_curves <- function(..., by = NULL, which = NULL, nsim = 10, seed = 1) {
  check_count(nsim, upper = 1e4)
  fits <- run_fits(
    named_fits(...), c("funclearn_prediction_model", "funclearn_search_model"),
    "{.fn plot_learning_curves} needs fits from {.fn fit_predictions} or {.fn fit_searches}."
  )
  model <- fits[[1]]$model
  responses <- model$responses
  scores <- learning_scores(model)
  if (all(is.na(scores))) abort_input("No fitted response got feedback, so there is no learning curve.")
  panel <- replace(response_panels(model, by, which), is.na(scores), NA)
  x <- binned_within(responses$turn, panel, 25)
  points <- function(values) people_means(data_frame(panel = panel, x = x, responses["participant"], value = c(values)))
  lines <- with_seed(seed, model_lines(fits, function(fit) {
    points(rowMeans(matrix(replicate(nsim, simulated_scores(fit)), length(x))))
  }))
  means_figure(points(scores), lines, responses$participant, scales = "fixed") +
    ggplot2::scale_x_continuous(breaks = function(ends) unique(round(pretty(ends)))) +
    ggplot2::labs(x = "Step", y = attr(scores, "label"), subtitle = "People's mean and 95% interval")
}

# The score of each of a fit's responses, in one simulation.
simulated_scores <- function(fit) {
  rows <- simulate_again(fit, fit$model, estimates_for(fit$model, fit$estimates), names(fit$model$people))
  simulated <- attach_quietly(fit$model, rows)
  learning_scores(simulated)[match(seq_len(nrow(fit$model$responses)), rows$.response[simulated$responses$row])]
}

run_fits <- function(fits, classes, refusal) {
  if (length(fits) == 0 || !all(vapply(fits, function(fit) inherits(fit$model, classes), TRUE))) abort_input(refusal)
  Map(function(fit, opened) replace(fit, "opened", list(opened)), comparable_fits(fits, add_guessing = FALSE), fits)
}

# A factor with each response's panel, or NA if that is not shown.
response_panels <- function(model, by, which) {
  for (name in by) check_option(name, setdiff(names(model$data), ".row"), "by")
  levels <- lapply(model$data[unlist(by)], function(values) as_labels(values, allow_na = TRUE)[model$responses$row])
  panel <- if (length(levels) > 0) do.call(paste, unname(levels)) else rep("All", nrow(model$responses))
  shown <- as_labels(which %||% utils::head(sorted_labels(panel), 12), arg = "which")
  if (length(shown) == 0) abort_input("{.arg which} must name at least one level.")
  for (label in shown) check_option(label, sorted_labels(panel), "which")
  shown <- unique(shown)
  factor(panel, shown, if (all(grepl("^[0-9. ]+$", shown))) paste(toString(by), shown) else shown)
}

# Where a panel has more distinct values than `most`, each becomes the mean of its bin.
binned_within <- function(x, panel, most) {
  stats::ave(as.double(x), panel, FUN = function(own) {
    if (length(unique(own)) > most) stats::ave(own, cut(own, most, labels = FALSE)) else own
  })
}

# For each `panel` and `x`, the mean of the participants' mean `value`, with its interval.
people_means <- function(table) {
  summarise_by(vec_slice(table, !is.na(table$panel) & !is.na(table$value)), c("panel", "x"), function(own) {
    mean_interval(c(tapply(own$value, own$participant, mean)), name = "value")
  })
}

model_lines <- function(fits, points) {
  lines <- stack_rows(Map(function(fit, name) data_frame(points(fit), model = name), fits, names(fits)))
  replace(lines, "model", list(in_order(lines$model)))
}

means_figure <- function(people, lines, participants, backdrop = NULL, scales = "free_y") {
  # A model that runs far away must not flatten the people.
  reach <- function(pick, column, way) {
    ends <- tapply(ifelse(is.na(people[[column]]), people$value, people[[column]]), people$panel, pick)
    (ends + way * tapply(people$value, people$panel, function(values) diff(range(values))))[as.integer(lines$panel)]
  }
  lines$value[lines$value < reach(min, "lower", -1) | lines$value > reach(max, "upper", 1)] <- NA
  new_figure(people, ggplot2::aes(.data$x, .data$value), participants) +
    backdrop +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper), colour = "grey35", linewidth = 0.3, na.rm = TRUE
    ) +
    ggplot2::geom_point(size = 1) +
    ggplot2::geom_line(ggplot2::aes(colour = .data$model), lines, linewidth = 0.7, na.rm = TRUE) +
    scale_inks() +
    (if (nlevels(people$panel) > 1) ggplot2::facet_wrap("panel", scales = scales)) +
    ggplot2::labs(colour = NULL)
}

#' @rdname figures
#' @export
autoplot.funclearn_prediction_trials <- function(object, trial = NULL, ...) {
  check_method(object)
  steps <- shown_trial_rows(object, trial)
  new_figure(steps[!is.na(steps$y), ], ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_point() +
    ggplot2::geom_rug(
      ggplot2::aes(.data$x), steps[is.na(steps$y), ], colour = inks[["vermilion"]], inherit.aes = FALSE
    ) +
    ggplot2::facet_wrap("trial") +
    ggplot2::labs(subtitle = "Feedback (black), and where it is tested without (orange)")
}

#' @rdname figures
#' @export
autoplot.funclearn_search_trials <- function(object, trial = NULL, ...) {
  check_method(object)
  points <- shown_trial_rows(object, trial)
  new_figure(points, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_line(colour = inks[["grey"]]) +
    ggplot2::geom_point(data = points[points$given, ]) +
    ggplot2::facet_wrap("trial") +
    ggplot2::labs(subtitle = "Hidden functions, and the points given at the start")
}

shown_trial_rows <- function(design, trial) {
  rows <- as.data.frame(design)
  rows$trial <- factor(rows$trial, design$info$trial[trial_numbers(design, trial, 6)])
  rows[!is.na(rows$trial), ]
}
