# Figures with a point for each participant: their estimates, and how well each model does for them.

#' @rdname figures
#' @export
autoplot.funclearn_fit <- function(object, ..., by = NULL, parameters = NULL) {
  check_method(object)
  fit <- open_fit(object)
  by <- by %||% fit$model$by %||% intersect("condition", splitting_columns(fit))
  for (column in by) check_option(column, splitting_columns(fit), "by")
  shown <- shown_parameters(fit$model, parameters)
  # The last panel, of log-likelihoods, is not logged.
  logged <- c(vapply(shown, is_scale, logical(1)), FALSE)
  points <- estimate_points(fit, names(shown), logged, by)

  # A panel with no finite value would have no scale to draw on.
  scaled_terms <- points$term[is.finite(points$value)]
  unscaled <- points[!points$term %in% scaled_terms, ]
  unscaled$value[] <- 0

  mapping <- ggplot2::aes(.data$position, .data$value, shape = .data$edge, colour = .data$level)
  new_figure(points, mapping, fit$estimates$participant) +
    ggplot2::geom_point(alpha = 0.8, show.legend = c(shape = any(points$edge), colour = FALSE)) +
    ggplot2::geom_blank(data = unscaled) +
    people_along_x(points, by) +
    scale_inks() +
    scale_edges("At an end of its range") +
    facet_terms(logged, words = parameter_words(shown), width = 20) +
    ggplot2::guides(y = ggplot2::guide_axis(check.overlap = TRUE)) +
    ggplot2::coord_cartesian(clip = "off") +
    ggplot2::labs(y = NULL, shape = NULL, subtitle = fit$model$name)
}

# The declarations of the free parameters that are `asked` for. By default those are all but the
# habits and the noise, if there are others.
shown_parameters <- function(model, asked) {
  free <- Filter(is_free, all_parameters(model))
  for (name in asked) check_option(name, names(free), "parameters")
  of_interest <- names_where(free, function(parameter) !parameter$nuisance)
  free[asked %||% if (length(of_interest) > 0) of_interest else rlang::names2(free)]
}

# Returns a row for each person and `term`: the parameters with these `names`, and then the
# log-likelihood per response. `logged` says which terms get base-10 logs. In the result, `edge`
# marks a value at an end of its range, and `level` is the person's level of the `by` columns.
estimate_points <- function(fit, names, logged, by) {
  estimates <- fit$estimates
  values <- as.list(estimates[names])
  values[[paste("log-likelihood per", fit$model$kind)]] <- estimates$loglik / estimates$n_trials
  values[logged] <- lapply(values[logged], log10)
  # A rate that ends a hair above 0 must not fill a panel.
  is_rate <- vapply(all_parameters(fit$model)[names], `[[`, "", "link") == "logit"
  rates <- names[is_rate]
  values[rates] <- lapply(values[rates], function(rate) ifelse(abs(rate) < 1e-8, 0, rate))
  at_limits <- c(limit_flags(fit)[names], FALSE)
  level <- group_factor(estimates[by])
  in_groups <- as.integer(level) + spread_out(length(level))
  points_of <- function(term, value, at_limit) {
    data_frame(
      term = term,
      value = as.double(value),
      position = if (length(by) > 0) in_groups else rank(value, ties.method = "first"),
      edge = at_limit | is.infinite(value),
      level = level
    )
  }
  points <- stack_rows(Map(points_of, names(values), values, at_limits))
  points$term <- in_order(points$term)
  points
}

# The horizontal axis for those `points`. Groups also get a bar at their median.
people_along_x <- function(points, by) {
  if (length(by) == 0) {
    return(list(
      ggplot2::scale_x_continuous(breaks = NULL),
      ggplot2::labs(x = "Participants, in order of the value")
    ))
  }
  medians <- summarise_by(points, c("term", "level"), function(own) {
    list(value = stats::median(own$value), position = as.integer(own$level[1]))
  })
  bar <- ggplot2::aes(
    .data$position - 0.3, .data$value,
    xend = .data$position + 0.3, yend = .data$value
  )
  list(
    ggplot2::geom_segment(bar, medians, linewidth = 0.8, inherit.aes = FALSE, na.rm = TRUE),
    scale_strips(levels(points$level)),
    ggplot2::labs(x = paste0(capitalised(in_words(name_in_words(by))), " (bars are medians)"))
  )
}

# An axis on which the strip of points around 1 has the first of the `labels`, and so on.
scale_strips <- function(labels) {
  ggplot2::scale_x_continuous(
    breaks = seq_along(labels), labels = wrapped(labels, 14), limits = c(0.5, length(labels) + 0.5)
  )
}

#' @rdname figures
#' @export
autoplot.funclearn_comparison <- function(object, ..., by = NULL) {
  check_method(object)
  best <- tidy(object)$model[1]
  by <- by %||% object[["by"]][1]
  people <- object$participants
  if (!is.null(by)) people <- split_by(object, by, "compare_fits")$participants
  difference_figure(people, "bic", "BIC", best, by) +
    ggplot2::labs(subtitle = paste("Participants above the line favour", best))
}

#' @rdname figures
#' @export
autoplot.funclearn_cross_validation <- function(object, ..., by = NULL) {
  check_method(object)
  best <- tidy(object)$model[1]
  by <- by %||% object[["by"]][1]
  people <- as.data.frame(object, by = "participant")
  if (!is.null(by)) people <- split_by(object, by, "cross_validate")$participants
  difference_figure(people, "loglik", "Held-out log-likelihood", best, by) +
    ggplot2::labs(subtitle = paste("Participants below the line favour", best))
}

# Draws a strip of points for each rival of the `best` model, in a panel for each level of any `by`
# column. The table has a row for each participant, level and model, and a point is the rival's
# value in `column` less that of the best.
difference_figure <- function(table, column, label, best, by) {
  is_best <- table$model == best
  under_best <- table[is_best, ]
  keys <- c("participant", by)
  same_person <- vctrs::vec_match(table[keys], under_best[keys])
  table$difference <- table[[column]] - under_best[[column]][same_person]
  table$panel <- if (!is.null(by)) in_order(table[[by]])

  rivals <- if (all(is_best)) table else table[!is_best, ]
  rivals$model <- in_order(rivals$model)
  rivals$position <- as.integer(rivals$model) + spread_out(nrow(rivals))
  mapping <- ggplot2::aes(.data$position, .data$difference, colour = .data$model)
  title_of <- function(levels) paste0(capitalised(name_in_words(by)), ": ", levels)
  panels <- if (!is.null(by)) {
    ggplot2::facet_wrap("panel", labeller = ggplot2::as_labeller(title_of))
  }
  new_figure(rivals, mapping, table$participant) +
    reference_line(yintercept = 0) +
    ggplot2::geom_point(alpha = 0.7, show.legend = FALSE) +
    scale_strips(levels(rivals$model)) +
    scale_inks() +
    panels +
    ggplot2::labs(x = NULL, y = wrapped(paste(label, "minus that of", best), 34))
}
