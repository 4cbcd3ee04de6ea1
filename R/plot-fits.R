# Figures with a point for each participant: their estimates, and how well each model does for them.

#' @rdname figures
#' @export
autoplot.funclearn_fit <- function(object, ...) {
  check_method(object)
  fit <- open_fit(object)
  by <- fit$model$by
  free <- free_parameters(fit$model)
  # The last panel, of log-likelihoods, is not logged.
  logged <- c(vapply(all_parameters(fit$model)[free], is_scale, logical(1)), FALSE)
  points <- estimate_points(fit, free, logged)

  # A panel with no finite value would have no scale to draw on.
  scaled_terms <- points$term[is.finite(points$value)]
  unscaled <- points[!points$term %in% scaled_terms, ]
  unscaled$value[] <- 0

  title_lines <- strwrap(c(fit$model$description, fit$model$name)[1], 80)
  subtitle <- paste(utils::head(title_lines, 2), collapse = "\n")
  mapping <- ggplot2::aes(.data$rank, .data$value, shape = .data$edge, colour = .data$level)
  new_figure(points, mapping, fit$estimates$participant) +
    ggplot2::geom_point(show.legend = c(shape = any(points$edge), colour = !is.null(by))) +
    ggplot2::geom_blank(data = unscaled) +
    scale_inks() +
    scale_edges("At an end of its range") +
    facet_terms(logged) +
    ggplot2::scale_x_continuous(breaks = NULL) +
    ggplot2::guides(y = ggplot2::guide_axis(check.overlap = TRUE)) +
    ggplot2::coord_cartesian(clip = "off") +
    ggplot2::labs(
      x = "Participants, in order of the value", y = NULL, shape = NULL, colour = toString(by),
      subtitle = subtitle
    )
}

# Returns a row for each person and `term`: the `free` parameters, and then the log-likelihood per
# trial. `logged` says which terms get base-10 logs. In the result, `edge` marks a value at an end
# of its range, and `level` is the condition in which the person was fitted.
estimate_points <- function(fit, free, logged) {
  estimates <- fit$estimates
  values <- as.list(estimates[free])
  values[["log-likelihood per trial"]] <- estimates$loglik / estimates$n_trials
  values[logged] <- lapply(values[logged], log10)
  at_limits <- c(limit_flags(fit)[free], FALSE)
  by <- fit$model$by
  level <- if (is.null(by)) "" else in_order(do.call(paste, unname(estimates[by])))
  points_of <- function(term, value, at_limit) {
    data_frame(
      term = term,
      value = as.double(value),
      rank = rank(value, ties.method = "first"),
      edge = at_limit | is.infinite(value),
      level = level
    )
  }
  points <- stack_rows(Map(points_of, names(values), values, at_limits))
  points$term <- in_order(points$term)
  points
}

#' @rdname figures
#' @export
autoplot.funclearn_comparison <- function(object, ...) {
  check_method(object)
  best <- tidy(object)$model[1]
  difference_figure(object$participants, "bic", "BIC", best) +
    ggplot2::labs(subtitle = paste("Participants above the line favour", best))
}

#' @rdname figures
#' @export
autoplot.funclearn_cross_validation <- function(object, ...) {
  check_method(object)
  best <- tidy(object)$model[1]
  people <- as.data.frame(object, by = "participant")
  difference_figure(people, "loglik", "Held-out log-likelihood", best) +
    ggplot2::labs(subtitle = paste("Participants below the line favour", best))
}

# Draws a strip of points for each rival of the `best` model. The table has a row for each
# participant and model, and a point is the rival's value in `column` less that of the best.
difference_figure <- function(table, column, label, best) {
  is_best <- table$model == best
  under_best <- table[is_best, ]
  same_person <- match(table$participant, under_best$participant)
  table$difference <- table[[column]] - under_best[[column]][same_person]

  rivals <- if (all(is_best)) table else table[!is_best, ]
  rivals$model <- in_order(rivals$model)
  rivals$position <- as.integer(rivals$model) + spread_out(nrow(rivals))
  models <- levels(rivals$model)
  mapping <- ggplot2::aes(.data$position, .data$difference, colour = .data$model)
  new_figure(rivals, mapping, table$participant) +
    reference_line(yintercept = 0) +
    ggplot2::geom_point(alpha = 0.7, show.legend = FALSE) +
    ggplot2::scale_x_continuous(
      breaks = seq_along(models), labels = models, limits = c(0.5, length(models) + 0.5)
    ) +
    scale_inks() +
    ggplot2::labs(x = NULL, y = paste(label, "minus that of", best))
}
