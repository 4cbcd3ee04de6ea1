# Figures of a hierarchical fit: its effects, and the people within their population.

#' @rdname funclearn_hierarchical
#' @export
autoplot.funclearn_hierarchical <- function(object, ..., type = "population", parameters = NULL) {
  check_method(object)
  check_option(type, c("population", "effects"))
  warn_if_unconverged(object)
  fit <- open_fit(object)
  for (name in parameters) check_option(name, names(fit$hierarchy$latents), "parameters")
  shown <- parameters %||% shown_latents(fit)
  figure <- if (type == "effects") effects_figure(fit, shown) else population_figure(fit, shown)
  # A saved image does not carry the warning.
  if (fit$convergence$converged) figure else figure + ggplot2::labs(title = "Not converged")
}

# The parameters that a figure shows by default: all but the habits and noise, if there are others.
shown_latents <- function(fit) {
  latents <- fit$hierarchy$latents
  shown <- names_where(latents, function(latent) !latent$nuisance)
  if (length(shown) > 0) shown else names(latents)
}

# Returns a row for each effect on the parameters `shown`, in their own units, with its 95% and its
# inner 50% interval. Intercepts are shown only where there is nothing else.
shown_effects <- function(fit, shown) {
  outer <- population_summary(fit, "fixed")
  inner <- population_summary(fit, "fixed", level = 0.5)
  effects <- data_frame(
    outer[c("parameter", "term", "measure")],
    estimate = outer$own.estimate,
    conf.low = outer$own.low,
    conf.high = outer$own.high,
    inner_low = inner$own.low,
    inner_high = inner$own.high
  )
  effects <- effects[effects$parameter %in% shown, ]
  is_intercept <- effects$measure == "value"
  if (all(is_intercept)) effects else effects[!is_intercept, ]
}

# A panel for each parameter, with a row for each term. Ratios have a log axis.
effects_figure <- function(fit, shown) {
  effects <- shown_effects(fit, shown)
  words <- coefficients_in_words(fit, effects$term, effects$measure == "value")
  labels <- wrapped(capitalised(words), 24)
  effects$row <- factor(labels, levels = rev(unique(labels)))
  parameters <- parameter_words(all_parameters(fit$model))[effects$parameter]
  measures <- c(ratio = " (ratio)", difference = " (difference)", value = "")[effects$measure]
  effects$term <- in_order(paste0(parameters, measures))

  is_ratio <- effects$measure == "ratio"
  heights <- c("estimate", "conf.low", "conf.high", "inner_low", "inner_high")
  effects[is_ratio, heights] <- log10(effects[is_ratio, heights])
  effects$no_effect <- ifelse(effects$measure == "value", NA_real_, 0)

  mapping <- ggplot2::aes(.data$estimate, .data$row, xmin = .data$conf.low, xmax = .data$conf.high)
  new_figure(effects, mapping, fit$estimates$participant) +
    ggplot2::geom_vline(
      ggplot2::aes(xintercept = .data$no_effect),
      colour = "grey40", linetype = "dashed", na.rm = TRUE
    ) +
    ggplot2::geom_linerange(colour = inks[["blue"]]) +
    ggplot2::geom_linerange(
      ggplot2::aes(xmin = .data$inner_low, xmax = .data$inner_high),
      colour = inks[["blue"]], linewidth = 1.6
    ) +
    ggplot2::geom_point(shape = 21, size = 2.5, fill = "white", colour = inks[["blue"]]) +
    facet_terms(is_ratio[!duplicated(effects$term)], axes = "x", width = 16) +
    # Panels are narrow, and a long number at the very end of the axis would be cut off.
    ggplot2::scale_x_continuous(
      breaks = function(ends) pretty(ends, 3), expand = ggplot2::expansion(0.12)
    ) +
    ggplot2::guides(x = ggplot2::guide_axis(check.overlap = TRUE)) +
    ggplot2::labs(
      x = "Posterior median, with 50% and 95% intervals", y = NULL, subtitle = fit$model$name
    )
}

population_figure <- function(fit, shown) {
  if (all(probably_guessing_rows(fit))) {
    abort_input("Everyone probably guesses, so there is no population to draw.")
  }
  # Covariates with few values are shown by colour, and the others by the order of the people.
  is_group <- function(values) is_categorical(values) || length(unique(values)) <= 4
  groups <- lapply(Filter(is_group, fit$covariates), text_as_factor)
  group <- if (length(groups) > 0) interaction(groups, sep = ", ", lex.order = TRUE) else ""

  points <- stack_rows(lapply(shown, population_points, fit = fit, group = group))
  points$term <- in_order(points$parameter)
  logged <- points$link[!duplicated(points$term)] == "log"

  words <- parameter_words(all_parameters(fit$model))
  legend_title <- capitalised(in_words(name_in_words(names(groups))))
  hidden_legend <- if (length(groups) == 0) ggplot2::guides(colour = "none", fill = "none")
  mapping <- ggplot2::aes(.data$rank, .data$estimate, colour = .data$group, fill = .data$group)
  band <- ggplot2::aes(ymin = .data$low, ymax = .data$high)
  notes <- c(
    "Points: participants' estimates, pulled towards the line, with 95% intervals",
    "Lines and bands: the population's median and its middle 80%",
    if (any(logged)) paste("Log axis:", toString(words[levels(points$term)[logged]]))
  )
  new_figure(points, mapping, fit$estimates$participant, notes) +
    ggplot2::geom_ribbon(band, alpha = 0.15, colour = NA) +
    ggplot2::geom_line(ggplot2::aes(y = .data$predicted)) +
    ggplot2::geom_linerange(ggplot2::aes(ymin = .data$lower, ymax = .data$upper), alpha = 0.5) +
    ggplot2::geom_point(size = 1) +
    facet_terms(logged, words = words) +
    ggplot2::scale_x_continuous(breaks = NULL) +
    scale_inks(c("colour", "fill")) +
    hidden_legend +
    ggplot2::labs(
      x = population_axis_title(fit, names(groups)), y = NULL,
      colour = legend_title, fill = legend_title, subtitle = fit$model$name
    )
}

probably_guessing_rows <- function(fit) fit$estimates$p_guessing > 0.5

# Returns a row for each person who probably does not guess, for the parameter called `name`. It has
# their `estimate`, from `lower` to `upper`, and the population's `predicted` median, with its
# middle 80% from `low` to `high`. These are in its own units, or are base-10 logs of those. People
# are ranked by `group`, then by prediction, and then by estimate.
population_points <- function(fit, name, group) {
  latent <- fit$hierarchy$latents[[name]]
  # While someone guesses, their latent value is only a draw from the population.
  draws <- part_draws(fit$hierarchy, fit$draws, "latent", name)
  draws[guessing_draws(fit$hierarchy, fit$draws) == 1] <- NA
  typical <- typical_distribution(fit$hierarchy, fit$draws, name)
  predicted <- c(latent$design %*% typical$coefficients)
  reach <- stats::qnorm(0.9) * typical$sd
  heights <- list(
    predicted = predicted,
    low = predicted - reach,
    high = predicted + reach,
    estimate = column_quantiles(draws, 0.5),
    lower = column_quantiles(draws, 0.025),
    upper = column_quantiles(draws, 0.975)
  )
  # Beyond its limits, or its first and last candidates, a latent value stands for those.
  heights <- lapply(heights, clamp_to_ends, latent_ends(latent$scale))

  points <- data_frame(parameter = name, link = latent$link, group = group, !!!heights)
  points <- vec_slice(points, !probably_guessing_rows(fit))
  points$rank <- order(order(points$group, signif(points$predicted, 6), points$estimate))
  for_axis <- function(values) {
    if (latent$link == "log") values / log(10) else latent_in_own_units(latent, values)
  }
  points[names(heights)] <- lapply(points[names(heights)], for_axis)
  points
}

# Says who is along the horizontal axis, and in what order. `coloured` names the covariates that
# the legend already shows.
population_axis_title <- function(fit, coloured) {
  title <- paste(c("Participants", fit$model$by), collapse = " by ")
  covariates <- setdiff(names(fit$covariates), coloured)
  if (length(covariates) > 0) {
    predictors <- in_words(name_in_words(covariates))
    title <- paste0(title, ", in order of the prediction from ", predictors)
  }
  guessers <- unique(fit$estimates$participant[probably_guessing_rows(fit)])
  if (length(guessers) > 0) {
    title <- paste0(title, ", without ", length(guessers), " who probably guess")
  }
  title
}
