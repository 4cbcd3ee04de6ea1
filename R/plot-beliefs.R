# Figures of what a learner expects: draws from a kernel's prior, and a belief after some points.

#' @rdname figures
#' @export
autoplot.funclearn_kernel <- function(object, x = NULL, nsim = 4, seed = NULL, ...) {
  check_method(object)
  x <- x %||% grid_to_show_kernel(object)
  prior <- form_belief(gp_learner(object), numeric(), numeric())
  draws <- simulate(prior, nsim, seed, x)
  subtitle <- paste(strwrap(format(object), 70), collapse = "\n")
  new_figure(draws, ggplot2::aes(.data$x, .data$y, colour = factor(.data$draw))) +
    ggplot2::geom_line(linewidth = 0.5, show.legend = FALSE) +
    scale_inks() +
    ggplot2::labs(subtitle = subtitle)
}

# Returns values of `x` that span five of a kernel's longest length scale or period, and that reach
# as far beyond any location in it as that lies from 0.
grid_to_show_kernel <- function(kernel) {
  parameters <- gp_parameters(kernel)
  is_length <- parameters$measure %in% c("distance", "period") & parameters$value < Inf
  width <- if (any(is_length)) 5 * max(parameters$value[is_length]) else 10
  locations <- parameters$value[parameters$measure == "location"]
  ends <- range(0, width, 2 * locations)
  seq(ends[1], ends[2], length.out = 400)
}

#' @rdname figures
#' @export
autoplot.funclearn_belief <- function(object, x = NULL, parts = FALSE, ...) {
  check_method(object)
  check_flag(parts)
  x <- x %||% grid_to_show_belief(object$x)
  seen <- data_frame(x = object$x, y = object$y)
  figure <- new_figure(seen, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::labs(x = "x", y = "y", caption = "Mean and 95% band")
  if (parts) {
    table <- belief_parts(object, x)
    table$part <- in_order(table$part)
    figure + belief_band(table) + ggplot2::facet_wrap("part", ncol = 1, scales = "free_y")
  } else {
    figure + belief_band(predict(object, x)) + ggplot2::geom_point(size = 0.9)
  }
}

# Returns values of `x` that include those `seen`, and go on for a third of their range.
grid_to_show_belief <- function(seen) {
  if (length(unique(seen)) > 1) {
    ends <- range(seen)
  } else {
    centre <- if (length(seen) > 0) seen[1] else 0
    ends <- centre + c(-1, 1)
  }
  grid <- seq(ends[1], ends[2] + diff(ends) / 3, length.out = 400)
  sort(unique(c(seen, grid)))
}
