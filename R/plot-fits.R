#' @rdname figures
#' @export
autoplot.funclearn_fit <- function(object, ...) {
  check_method(object)
  object <- open_fit(object)
  estimates <- object$estimates
  free <- free_parameters(object$model)
  values <- c(estimates[free], list("log-likelihood per trial" = estimates$loglik / estimates$n_trials))
  logged <- c(vapply(all_parameters(object$model)[free], is_scale, TRUE), FALSE)
  edges <- c(limit_flags(object)[free], FALSE)
  values[logged] <- lapply(values[logged], log10)
  by <- object$model$by
  level <- if (is.null(by)) "" else in_order(do.call(paste, unname(estimates[by])))
  points <- stack_rows(Map(function(term, value, edge) {
    data_frame(
      term = term, value = as.double(value), rank = rank(value, ties.method = "first"),
      edge = edge | is.infinite(value), level = level
    )
  }, names(values), values, edges))
  points$term <- in_order(points$term)
  # A panel with no finite value would have no scale to draw on.
  unscaled <- points[!points$term %in% points$term[is.finite(points$value)], ]
  unscaled$value[] <- 0
  mapping <- ggplot2::aes(.data$rank, .data$value, shape = .data$edge, colour = .data$level)
  new_figure(points, mapping, estimates$participant) +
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
      subtitle = paste(utils::head(strwrap(c(object$model$description, object$model$name)[1], 80), 2), collapse = "\n")
    )
}

scale_edges <- function(label) {
  ggplot2::scale_shape_manual(values = c("FALSE" = 16, "TRUE" = 2), breaks = "TRUE", labels = label)
}

# Each participant's value for each model, less that for the `best`, as a strip of points.
difference_figure <- function(table, value, label, best) {
  first <- table$model == best
  table$difference <- table[[value]] - table[[value]][first][match(table$participant, table$participant[first])]
  rivals <- if (all(first)) table else table[!first, ]
  rivals$model <- in_order(rivals$model)
  rivals$position <- as.integer(rivals$model) + spread_out(nrow(rivals))
  mapping <- ggplot2::aes(.data$position, .data$difference, colour = .data$model)
  new_figure(rivals, mapping, table$participant) +
    reference_line(yintercept = 0) +
    ggplot2::geom_point(alpha = 0.7, show.legend = FALSE) +
    ggplot2::scale_x_continuous(
      breaks = seq_len(nlevels(rivals$model)), labels = levels(rivals$model),
      limits = c(0.5, nlevels(rivals$model) + 0.5)
    ) +
    scale_inks() +
    ggplot2::labs(x = NULL, y = paste(label, "minus that of", best))
}

#' @rdname figures
#' @export
autoplot.funclearn_comparison <- function(object, ...) {
  check_method(object)
  best <- tidy(object)$model[1]
  difference_figure(object$participants, "bic", "BIC", best) +
    ggplot2::labs(subtitle = paste("Participants above the line favour", best))
}
