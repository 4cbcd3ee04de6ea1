#' @rdname funclearn_hierarchical
#' @export
autoplot.funclearn_hierarchical <- function(object, ..., type = "population") {
  check_method(object)
  check_option(type, c("population", "effects"))
  fit <- open_fit(object)
  if (type == "effects") effects_figure(fit) else population_figure(fit)
}

link_label <- function(parameter, link) in_order(ifelse(link == "identity", parameter, paste(link, parameter)))

# The parameters that a figure shows: all but the habits and noise, if there are others.
shown_latents <- function(fit) {
  shown <- names_where(fit$hierarchy$latents, function(latent) !latent$nuisance)
  if (length(shown) > 0) shown else names(fit$hierarchy$latents)
}

effects_figure <- function(fit) {
  outer <- population_summary(fit, "fixed")
  inner <- population_summary(fit, "fixed", 0.5)
  effects <- data_frame(
    outer[c("parameter", "term", "measure")],
    estimate = outer$own.estimate, conf.low = outer$own.low, conf.high = outer$own.high,
    inner_low = inner$own.low, inner_high = inner$own.high
  )
  effects <- effects[effects$parameter %in% shown_latents(fit), ]
  if (any(effects$measure != "value")) effects <- effects[effects$measure != "value", ]
  effects$no_effect <- c(ratio = 1, difference = 0, value = NA)[effects$measure]
  # A covariate's effect is in its own units, so each term has its own axis.
  effects$panel <- in_order(paste0(effects$parameter, ": ", effects$measure, " for ", effects$term))
  mapping <- ggplot2::aes(.data$estimate, 0, xmin = .data$conf.low, xmax = .data$conf.high)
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
    ggplot2::facet_wrap("panel", ncol = ceiling(nrow(effects) / 4), scales = "free_x") +
    ggplot2::scale_y_continuous(breaks = NULL) +
    ggplot2::labs(x = "Posterior median, with 50% and 95% intervals", y = NULL, subtitle = fit$model$name)
}

# Each cell's latent value beside its population's, in order of group, prediction and estimate.
population_points <- function(fit, name, group) {
  latent <- fit$hierarchy$latents[[name]]
  # While someone guesses, their latent value is only a draw from the population.
  draws <- part_draws(fit$hierarchy, fit$draws, "latent", name)
  draws[guessing_draws(fit$hierarchy, fit$draws) == 1] <- NA
  typical <- typical_distribution(fit$hierarchy, fit$draws, name)
  predicted <- c(latent$design %*% typical$coefficients)
  reach <- stats::qnorm(0.9) * typical$sd
  points <- data_frame(
    parameter = name, link = latent$link, group = group, predicted = predicted, low = predicted - reach,
    high = predicted + reach, estimate = column_quantiles(draws, 0.5),
    lower = column_quantiles(draws, 0.025), upper = column_quantiles(draws, 0.975)
  )
  # Beyond its limits, or its first and last candidates, a latent value stands for those.
  ends <- latent_ends(latent$scale)
  points[-(1:3)] <- lapply(points[-(1:3)], function(values) pmin(pmax(values, ends[1]), ends[2]))
  points <- vec_slice(points, fit$estimates$p_guessing <= 0.5)
  points$rank <- order(order(points$group, signif(points$predicted, 6), points$estimate))
  points
}

population_figure <- function(fit) {
  guessers <- unique(fit$estimates$participant[fit$estimates$p_guessing > 0.5])
  if (all(fit$estimates$p_guessing > 0.5)) abort_input("Everyone probably guesses, so there is no population to draw.")
  is_group <- function(values) is_categorical(values) || length(unique(values)) <= 4
  groups <- lapply(Filter(is_group, fit$covariates), text_as_factor)
  group <- if (length(groups) > 0) interaction(groups, sep = ", ", lex.order = TRUE) else ""
  points <- stack_rows(lapply(shown_latents(fit), population_points, fit = fit, group = group))
  logged <- points$link == "log"
  heights <- c("predicted", "low", "high", "estimate", "lower", "upper")
  points[logged, heights] <- points[logged, heights] / log(10)
  points$term <- link_label(points$parameter, replace(points$link, logged, "identity"))
  covariates <- setdiff(names(fit$covariates), names(groups))
  across <- c(
    paste(c("Participants", fit$model$by), collapse = " by "),
    if (length(covariates) > 0) paste("in order of the prediction from", toString(covariates)),
    if (length(guessers) > 0) paste("without", length(guessers), "who probably guess")
  )
  mapping <- ggplot2::aes(.data$rank, .data$estimate, colour = .data$group, fill = .data$group)
  band <- ggplot2::aes(ymin = .data$low, ymax = .data$high)
  new_figure(points, mapping, fit$estimates$participant) +
    ggplot2::geom_ribbon(band, alpha = 0.15, colour = NA) +
    ggplot2::geom_line(ggplot2::aes(y = .data$predicted)) +
    ggplot2::geom_linerange(ggplot2::aes(ymin = .data$lower, ymax = .data$upper), alpha = 0.5) +
    ggplot2::geom_point(size = 1) +
    facet_terms(logged[!duplicated(points$term)]) +
    ggplot2::scale_x_continuous(breaks = NULL) +
    scale_inks(c("colour", "fill")) +
    (if (length(groups) == 0) ggplot2::guides(colour = "none", fill = "none")) +
    ggplot2::labs(
      x = toString(across), y = NULL, colour = toString(names(groups)), fill = toString(names(groups)),
      subtitle = "People with 95% intervals, if not guessing,\nover their population's median and middle 80%"
    )
}
