# Figures of choice trials, and how a user chooses the panels to show.

# Returns the positions in the design of the trials whose ids are in `trial`, or if that is NULL,
# of the first `default` trials.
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

# Returns those same trials as a design.
chosen_trials <- function(trials, trial, default) {
  slice_trials(trials, trial_numbers(trials, trial, default))
}

# Returns the levels of `labels` that `which` asks for, or if that is NULL, the first `default`.
shown_levels <- function(labels, which, default) {
  available <- levels(group_factor(data_frame(labels = labels)))
  shown <- as_labels(which %||% utils::head(available, default), arg = "which")
  unknown <- setdiff(shown, available)
  refuse_any(unknown, c(
    "{.arg which} must be one of the levels, or several, not {first_few(quoted(unknown))}.",
    i = "They are {first_few(quoted(available), 12)}."
  ))
  shown
}

#' @rdname figures
#' @export
autoplot.funclearn_choice_trials <- function(object, trial = NULL, ...) {
  check_method(object)
  shown <- chosen_trials(object, trial, default = 1)
  several <- nrow(shown$info) > 1
  points <- stack_rows(lapply(curves_by_trial(shown), option_panels, name_trial = several))
  points$panel <- in_order(points$panel)
  points$part <- in_order(points$part)
  lines <- if (any(points$line)) ggplot2::geom_line(data = points[points$line, ], linewidth = 0.5)
  dots <- if (!all(points$line)) ggplot2::geom_point(data = points[!points$line, ])

  conditions <- unique(shown$info$condition)
  is_one_of_several <- length(conditions) == 1 && length(unique(object$info$condition)) > 1
  subtitle <- if (is_one_of_several) paste("Prompt condition:", conditions)
  notes <- if (nrow(shown$info) < nrow(object$info)) {
    ids <- describe_rows(shown$info$trial, noun = "trial")
    paste0("Showing ", ids, " (there are ", with_commas(nrow(object$info)), ")")
  }
  guide <- if (any(points$part == "Prompt")) "legend" else "none"
  new_figure(points, ggplot2::aes(.data$x, .data$y, colour = .data$part), notes = notes) +
    lines +
    dots +
    ggplot2::facet_wrap("panel", ncol = min(max(options_per_trial(shown)), 4)) +
    ggplot2::scale_colour_manual(
      values = c(Prompt = inks[["blue"]], Completion = inks[["vermilion"]]), guide = guide
    ) +
    ggplot2::labs(colour = NULL, subtitle = subtitle)
}

# Returns the points of one trial, with a `panel` for each option that holds it and the prompt.
# `line` says whether a curve's points are joined, which scattered or taught points are not.
option_panels <- function(curves, name_trial) {
  title <- if (name_trial) paste0("Trial ", curves$id, ", option") else "Option"
  points_of <- function(label, part, curve) {
    line <- is_curve_like(curve$x) && all(is.na(curve$pick))
    data_frame(panel = paste(title, label), part = part, line = line, !!!curve)
  }
  panel_of <- function(label, option) {
    prompt <- points_of(label, "Prompt", curves$prompt)
    completion <- points_of(label, "Completion", option)
    stack_rows(list(prompt, completion))
  }
  stack_rows(Map(panel_of, names(curves$others), curves$others))
}
