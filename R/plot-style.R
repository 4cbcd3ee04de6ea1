#' Figures
#'
#' Every result has an `autoplot()` method that returns a ggplot, in one theme and in Okabe and Ito's
#' colour-blind-safe palette. Add to it as to any ggplot, and save it with [ggplot2::ggsave()].
#' Captions say if participants are simulated, and what a figure leaves out. Parameters that are scales get log axes.
#'
#' | Object | Figure |
#' |---|---|
#' | Choice trials | The prompt with each option (Segert and Cohen's Figures 1 and 5) |
#' | Clusters | Mean confusion matrices, for all and by cluster (their Figure 2) |
#' | Confusion matrices | The mean over people, or each model's (their Figure 3) |
#' | Fit | Each participant's estimates; for their Figures 4 and 6 see [plot_choice_rates()] |
#' | Comparison | Each participant's BIC, relative to the best model |
#' | Kernel | Draws from the prior |
#' | Belief | The mean with a 95% band, or the same for each term of a sum of kernels |
#' | Teaching task, lesson | The target, the points and what the learner then believes |
#' | Teacher comparison | Utilities, or the best and worst lessons (Malaviya and Ho's Figure 1) |
#' | Teachers' scores | How well each one's learners did |
#' | Drawing trials | Prompts, targets and drawings; for fits to drawings see [plot_drawings()] |
#' | Prediction trials, search trials | The functions; for fits see [plot_predictions()] and [plot_learning_curves()] |
#' | Cross-validation | Each participant's held-out log-likelihood, relative to the best model |
#' | Model frequencies | Expected frequencies and protected exceedance probabilities |
#' | Predictive check, cluster check | What was observed, against simulations |
#' | Parameter recovery, model recovery, power | Estimates against the truth; wins; power curves |
#'
#' @param object The result to draw.
#' @param trial A vector of trial ids. `NULL` is the first choice trial, or the first six of another kind.
#' @param x A numeric vector: where to draw the curve. `NULL` chooses a range.
#' @param nsim A whole number of draws.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param parts `TRUE` or `FALSE`: whether to draw each term of a Gaussian process's kernel apart.
#' @param learners A named list of learners, to show side by side what each makes of a lesson. `NULL` is the task's own.
#' @param type A string: `"utility"`, `"log_utility"`, `"mse"` or `"lessons"`.
#' @param ... Not used.
#' @return A `ggplot`.
#' @examples
#' autoplot(roughness_trials(n_per_condition = 1, seed = 1), trial = 2)
#' autoplot(periodic_kernel(3) * rbf_kernel(6), seed = 1) + ggplot2::labs(title = "Locally periodic")
#' @name figures
NULL

inks <- c(
  blue = "#0072B2", vermilion = "#D55E00", green = "#009E73", orange = "#E69F00",
  purple = "#CC79A7", sky = "#56B4E9", black = "#000000", grey = "#999999"
)

theme_funclearn <- function() {
  ggplot2::theme_bw(base_size = 11) + ggplot2::theme(
    panel.grid.minor = ggplot2::element_blank(),
    panel.grid.major = ggplot2::element_line(colour = "grey93"),
    panel.border = ggplot2::element_rect(colour = "grey70", fill = NA),
    panel.spacing = ggplot2::unit(0.8, "lines"),
    strip.background = ggplot2::element_blank(),
    strip.text = ggplot2::element_text(size = 10, face = "bold"),
    axis.text = ggplot2::element_text(colour = "grey15"),
    legend.position = "bottom",
    plot.margin = ggplot2::margin(6, 12, 6, 6),
    plot.caption = ggplot2::element_text(colour = "grey30")
  )
}

new_figure <- function(data, mapping, participants = character(), notes = NULL) {
  notes <- c(notes, if (any(is_simulated(participants))) count_participants(participants))
  caption <- if (length(notes) > 0) paste(strwrap(notes, 90), collapse = "\n")
  ggplot2::ggplot(data, mapping) + theme_funclearn() + ggplot2::labs(caption = caption)
}

note_shown <- function(shown, all, what) {
  if (shown < all) paste("Showing", with_commas(shown), "of", with_commas(all), what)
}

# A panel for each level of `term`. Those that are `logged` hold base-10 logs on their free `axes`, and are labelled
# with the values themselves. ggplot2 has one transformation for all panels.
facet_terms <- function(logged, axes = "y") {
  facet <- ggplot2::facet_wrap("term", scales = if (length(axes) == 2) "free" else "free_y")
  ggplot2::ggproto(NULL, facet, init_scales = function(layout, x_scale = NULL, y_scale = NULL, params) {
    scales <- facet$init_scales(layout, x_scale, y_scale, params)
    for (scale in unlist(lapply(scales[axes], `[`, logged))) {
      scale$breaks <- log_breaks
      scale$labels <- function(logs) sprintf("%g", 10^logs)
    }
    scales
  })
}

# At most five, as panels are small.
log_breaks <- function(ends) {
  ticks <- if (all(is.finite(ends))) log10(grDevices::axisTicks(ends, log = TRUE, nint = 4))
  if (length(ticks) > 5 && sum(ticks == round(ticks)) > 1) ticks <- ticks[ticks == round(ticks)]
  ticks[(seq_along(ticks) - 1) %% ceiling(length(ticks) / 5) == 0]
}

scale_inks <- function(aesthetics = "colour") {
  palette <- function(n) if (n <= length(inks)) unname(inks[seq_len(n)]) else grDevices::hcl.colors(n, "Dark 3")
  scale <- ggplot2::scale_discrete_manual(aesthetics, values = unname(inks))
  scale$palette <- palette
  scale
}

reference_line <- function(...) ggplot2::geom_hline(..., colour = "grey40", linetype = "dashed")

# A belief's mean and 95% band, from a table with x, mean and sd. Where the table has `low` and
# `high`, both stop there, so that an explosive forecast does not flatten the data.
belief_band <- function(table) {
  within_view <- function(y) pmin(pmax(y, table[["low"]] %||% -Inf), table[["high"]] %||% Inf)
  margin <- stats::qnorm(0.975) * table$sd
  table$lower <- within_view(table$mean - margin)
  table$upper <- within_view(table$mean + margin)
  table$mean[within_view(table$mean) != table$mean] <- NA
  list(
    ggplot2::geom_ribbon(
      ggplot2::aes(.data$x, ymin = .data$lower, ymax = .data$upper), table,
      fill = inks[["sky"]], alpha = 0.3, inherit.aes = FALSE
    ),
    ggplot2::geom_line(
      ggplot2::aes(.data$x, .data$mean), table,
      colour = inks[["blue"]], linewidth = 0.7, inherit.aes = FALSE, na.rm = TRUE
    )
  )
}

# The same offsets on every run, and no use of the random stream.
spread_out <- function(n, width = 0.2) width * (2 * ((seq_len(n) * 0.618034) %% 1) - 1)
