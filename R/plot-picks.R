# Figures of where people searched, beside where each model expected them to.

#' Plot people's picks beside each model's probabilities
#'
#' `plot_picks()` shows where people searched, or where they put the points of a lesson. For each
#' candidate it gives the share of their picks that went there, and each model's mean probability of
#' going there at those same picks. A model's probability follows from what the person had seen so
#' far and from their own estimates, habits included, as in [predict()][funclearn_fit]. Every pick
#' counts equally.
#'
#' Two inputs give heat maps, all on one scale. Candidates that do not fill a grid are drawn as
#' discs. With one input, people are bars and each model is a line. With three or more, each input
#' has such a panel, in which the shares are summed over the other inputs.
#'
#' With `by = c("participant", "trial", "step")`, each panel is a single pick. It then shows each
#' model's probabilities at that moment, and on top of them the pick and what had been revealed
#' before it. On a map, a point that was revealed more than once has the mean of its heights.
#'
#' For lessons it shows where people put their points, with a panel for each task unless you give
#' `by`. Each model's line is the share of points in lessons that are simulated from the same
#' people's estimates.
#'
#' @param ... Objects of class `funclearn_fit` from [fit_searches()] or [fit_lessons()], of the same
#'   responses and named as they should be shown.
#' @inheritParams plot_predictions
#' @return A `ggplot`.
#' @seealso [plot_learning_curves()] shows how high the picks were.
#' @examples
#' tiles <- expand.grid(x1 = 1:5, x2 = 1:5)
#' hill <- transform(tiles, trial = 1, y = exp(-((x1 - 4)^2 + (x2 - 2)^2) / 6))
#' trials <- search_trials(hill, picks = 12, inputs = c("x1", "x2"))
#' learner <- gp_learner(rbf_kernel(2), noise_sd = 0.1)
#' responses <- simulate_searches(learner, trials, n = 6, gamma = 8, seed = 1)
#' fit <- fit_searches(learner, responses, tiles)
#' plot_picks(GP = fit)
#'
#' # The first person's picks, one by one
#' plot_picks(GP = fit, by = c("participant", "trial", "step"))
#' @export
plot_picks <- function(..., by = NULL, which = NULL) {
  fits <- named_fits(...)
  if (!are_fits_of(fits, c("funclearn_search_model", "funclearn_lesson_model"))) {
    abort_input("{.fn plot_picks} needs fits from {.fn fit_searches} or {.fn fit_lessons}.")
  }
  if ("People" %in% names(fits)) {
    abort_input("The figure calls the participants {.val People}. Give that fit another name.")
  }
  fits <- comparable_fits(fits, add_guessing = FALSE)
  picks_figure(fits[[1]]$model, fits, by, which)
}

# Draws the comparable `fits`, of which `model` is the first's.
picks_figure <- function(model, fits, by, which) UseMethod("picks_figure")

#' @export
picks_figure.funclearn_search_model <- function(model, fits, by, which) {
  panel <- response_panels(model, by, which)
  counts <- tabulate(panel, nlevels(panel))

  # A single pick has a share of 1, beside which no model's probabilities could be seen.
  are_single <- all(counts == 1)
  totals <- lapply(fits, expected_picks, panel)
  if (!are_single) {
    totals <- c(list(People = observed_picks(model, panel)), totals)
  }
  shares <- share_table(totals, counts, levels(panel), model$design$candidates)
  moments <- if (are_single) pick_moments(model, panel)

  inputs <- design_inputs(model$design)
  notes <- c(attr(panel, "note"), if (!are_single) note_pick_counts(counts))
  draw <- if (length(inputs) == 2) pick_maps else pick_profiles
  draw(shares, moments, inputs, participants = model$responses$participant, notes = notes)
}

# Returns how often each candidate (a column) was picked in each panel (a row).
observed_picks <- function(model, panel) {
  candidates <- model$design$candidates
  place <- vctrs::vec_match(model$responses$x, candidates)
  unclass(table(panel, factor(place, seq_len(NROW(candidates)))))
}

# Returns the same as a fit expects it. Probabilities are summed run by run, because a row for each
# pick and candidate would fill the memory.
expected_picks <- function(fit, panel) {
  model <- fit$model
  searcher <- core_searcher(model)
  shown <- vec_slice(model$responses, !is.na(panel))
  panel_of_row <- integer(nrow(model$data))
  panel_of_row[model$responses$row] <- as.integer(panel)

  sum_run <- function(run, setting, parameters) {
    offers <- core_offers(searcher, setting, parameters, run)
    by_pick <- matrix(offers$probability, nrow = length(run$asked), byrow = TRUE)
    panels <- panel_of_row[run$rows[run$asked]]
    list(panels = unique(panels), sums = rowsum(by_pick, panels, reorder = FALSE))
  }
  people <- estimates_for(model, fit$estimates)
  by_run <- map_turns(model, vec_slice(model$data, shown$row), shown, people, sum_run)
  sums <- do.call(rbind, lapply(by_run, `[[`, "sums"))
  rowsum(sums, unlist(lapply(by_run, `[[`, "panels")))
}

# Takes a named list of such `totals`, and the `counts` of picks in the `panels`. Returns a row for
# each `source`, `panel` and candidate `x`, with its share as `value`.
share_table <- function(totals, counts, panels, candidates) {
  shares_of <- function(source, total) {
    data_frame(
      source = source,
      panel = factor(rep(panels, each = NROW(candidates)), panels),
      x = vctrs::vec_rep(candidates, length(panels)),
      value = c(t(total / counts))
    )
  }
  shares <- stack_rows(Map(shares_of, names(totals), totals))
  shares$source <- in_order(shares$source)
  shares
}

# For panels of one pick each, returns tables of the `picks` and of the points `revealed` before.
pick_moments <- function(model, panel) {
  picks <- data_frame(panel = panel, model$responses[c("x", "run", "position")])
  picks <- vec_slice(picks, !is.na(panel))
  revealed_before <- function(i) {
    run <- model$runs[[picks$run[i]]]
    steps <- data_frame(panel = picks$panel[i], x = run$x, y = run$y)
    vec_slice(steps, seq_along(run$y) < picks$position[i] & !is.na(run$y))
  }
  list(picks = picks, revealed = stack_rows(lapply(seq_len(nrow(picks)), revealed_before)))
}

note_pick_counts <- function(counts) {
  amount <- paste(lapply(unique(range(counts)), with_commas), collapse = " to ")
  paste(amount, if (length(counts) > 1) "picks in each panel" else "picks")
}

# Draws the table of share_table() for two `inputs`, under any `moments` from pick_moments(). The
# dots go to new_figure().
pick_maps <- function(shares, moments, inputs, ...) {
  places <- data_frame(map_places(shares$x), shares[c("source", "panel", "value")])
  title <- "Share of picks, or mean probability"
  if (!is.null(moments)) {
    # The panels of a single model do not name it.
    sources <- levels(shares$source)
    title <- if (length(sources) == 1) paste("Probability under", sources) else "Probability"
  }
  # A few candidates often take most picks. So the shades change fastest near 0, where the rest are.
  stops <- seq(0, 1, length.out = length(shades$chance))^1.5
  new_map(places, inputs, ...) +
    shaded_places(places) +
    scale_shades(title, "chance", limits = c(0, NA), values = stops) +
    moment_marks(moments) +
    facet_sources(places)
}

# Returns the layers that put some `moments` on a map.
moment_marks <- function(moments) {
  if (is.null(moments)) {
    return(NULL)
  }
  placed <- function(table) data_frame(map_places(table$x, is_tiled = FALSE), table["panel"])
  revealed <- means_by(moments$revealed, c("panel", "x"), "y")
  heights <- data_frame(placed(revealed), value = revealed$y)
  picks <- placed(moments$picks)
  list(
    ggplot2::geom_point(data = heights, size = 2.2),
    ggplot2::geom_point(ggplot2::aes(colour = .data$value), heights, size = 1.6),
    # The white edge shows on the darkest tiles.
    ggplot2::geom_point(data = picks, shape = 5, size = 3, stroke = 1.5, colour = "white"),
    ggplot2::geom_point(data = picks, shape = 5, size = 3, stroke = 0.7),
    scale_shades("Height revealed", "doubt", scale = "colour"),
    ggplot2::labs(subtitle = "Diamond: the pick. Dots: revealed")
  )
}

# Draws the same along each input in turn.
pick_profiles <- function(shares, moments, inputs, participants, notes) {
  along <- by_each_input(shares, inputs)
  keys <- along[c("source", "panel", "input", "x")]
  sums <- rowsum(along$value, vctrs::vec_group_id(keys))
  profiles <- data_frame(vctrs::vec_unique(keys), value = c(sums))
  is_people <- profiles$source == "People"

  if (is.null(moments)) {
    backdrop <- ggplot2::geom_col(data = profiles[is_people, ], fill = "grey75")
    titles <- ggplot2::labs(
      y = "Share of picks", subtitle = "People (bars), and each model's mean probability"
    )
  } else {
    picks <- by_each_input(moments$picks, inputs)
    revealed <- by_each_input(moments$revealed, inputs)
    backdrop <- list(
      ggplot2::geom_vline(ggplot2::aes(xintercept = .data$x), picks, linetype = "dashed"),
      ggplot2::geom_point(ggplot2::aes(y = 0), revealed, size = 1.2)
    )
    titles <- ggplot2::labs(
      y = "Probability", subtitle = "The pick (dashed), and what had been revealed (dots)"
    )
  }
  notes <- c(notes, if (length(inputs) > 1) "Each panel sums over the other inputs")
  new_figure(profiles, ggplot2::aes(.data$x, .data$value), participants, notes) +
    backdrop +
    ggplot2::geom_line(
      ggplot2::aes(colour = .data$source), profiles[!is_people, ],
      linewidth = 0.7
    ) +
    scale_inks() +
    ggplot2::scale_x_continuous(breaks = input_breaks(profiles$x)) +
    ggplot2::expand_limits(y = 0) +
    facet_inputs(profiles, "panel") +
    titles +
    ggplot2::labs(colour = NULL)
}
