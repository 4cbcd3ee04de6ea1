chosen_trials <- function(trials, trial, default) slice_trials(trials, trial_numbers(trials, trial, default))

trial_numbers <- function(trials, trial, default) {
  if (is.null(trial)) {
    return(seq_len(min(default, nrow(trials$info))))
  }
  rows <- match(as_labels(trial), trials$info$trial)
  if (length(rows) == 0 || anyNA(rows)) {
    abort_input(c(
      "{.arg trial} must name trials of the design, not {describe_value(trial[is.na(rows)])}.",
      i = "They are {first_few(quoted(trials$info$trial))}."
    ))
  }
  unique(rows)
}

#' @rdname figures
#' @export
autoplot.funclearn_choice_trials <- function(object, trial = NULL, ...) {
  check_method(object)
  shown <- chosen_trials(object, trial, 1)
  panels <- lapply(curves_by_trial(shown), function(each) {
    title <- if (nrow(shown$info) > 1) paste0("Trial ", each$id, ", option") else "Option"
    stack_rows(Map(function(label, option) {
      part <- function(name, curve) {
        data_frame(
          panel = paste(title, label), part = name, line = is_curve_like(curve$x) && all(is.na(curve$pick)), !!!curve
        )
      }
      stack_rows(list(part("Prompt", each$prompt), part("Completion", option)))
    }, names(each$others), each$others))
  })
  points <- stack_rows(panels)
  points[c("panel", "part")] <- lapply(points[c("panel", "part")], in_order)
  conditions <- unique(shown$info$condition)
  named <- length(conditions) == 1 && length(unique(object$info$condition)) > 1
  notes <- if (nrow(shown$info) < nrow(object$info)) {
    paste0("Showing ", describe_rows(shown$info$trial, noun = "trial"), ", of ", with_commas(nrow(object$info)))
  }
  new_figure(points, ggplot2::aes(.data$x, .data$y, colour = .data$part), notes = notes) +
    (if (any(points$line)) ggplot2::geom_line(data = points[points$line, ], linewidth = 0.5)) +
    (if (!all(points$line)) ggplot2::geom_point(data = points[!points$line, ])) +
    ggplot2::facet_wrap("panel", ncol = min(max(options_per_trial(shown)), 4)) +
    ggplot2::scale_colour_manual(
      values = c(Prompt = inks[["blue"]], Completion = inks[["vermilion"]]),
      guide = if (any(points$part == "Prompt")) "legend" else "none"
    ) +
    ggplot2::labs(colour = NULL, subtitle = if (named) paste("Prompt condition:", conditions))
}

#' @rdname figures
#' @export
autoplot.funclearn_kernel <- function(object, x = NULL, nsim = 4, seed = NULL, ...) {
  check_method(object)
  parameters <- gp_parameters(object)
  lengths <- parameters$value[parameters$measure %in% c("distance", "period") & parameters$value < Inf]
  locations <- parameters$value[parameters$measure == "location"]
  reach <- range(0, if (length(lengths) > 0) 5 * max(lengths) else 10, 2 * locations)
  prior <- form_belief(gp_learner(object), numeric(), numeric())
  draws <- simulate(prior, nsim, seed, x %||% seq(reach[1], reach[2], length.out = 400))
  new_figure(draws, ggplot2::aes(.data$x, .data$y, colour = factor(.data$draw))) +
    ggplot2::geom_line(linewidth = 0.5, show.legend = FALSE) +
    scale_inks() +
    ggplot2::labs(subtitle = paste(strwrap(format(object), 70), collapse = "\n"))
}

#' @rdname figures
#' @export
autoplot.funclearn_belief <- function(object, x = NULL, parts = FALSE, ...) {
  check_method(object)
  check_flag(parts)
  if (is.null(x)) {
    ends <- if (length(unique(object$x)) > 1) range(object$x) else c(object$x, 0)[1] + c(-1, 1)
    x <- sort(unique(c(object$x, seq(ends[1], ends[2] + diff(ends) / 3, length.out = 400))))
  }
  figure <- new_figure(data_frame(x = object$x, y = object$y), ggplot2::aes(.data$x, .data$y)) +
    ggplot2::labs(x = "x", y = "y", caption = "Mean and 95% band")
  if (parts) {
    table <- belief_parts(object, x)
    table$part <- in_order(table$part)
    return(figure + belief_band(table) + ggplot2::facet_wrap("part", ncol = 1, scales = "free_y"))
  }
  figure + belief_band(predict(object, x)) + ggplot2::geom_point(size = 0.9)
}
