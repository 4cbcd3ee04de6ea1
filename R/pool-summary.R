# Tables of the population of a hierarchical fit.

# A row for each quantity of one kind of `effects`; see population_draws().
population_summary <- function(fit, effects, level = 0.95) {
  quantities <- data_frame(population_draws(fit$hierarchy, fit$draws), fit$convergence$table)
  quantities <- vec_slice(quantities, quantities$effects == effects & quantities$monitored)
  links <- vapply(fit$hierarchy$latents, `[[`, "", "link")
  link <- switch(effects,
    guessing = ifelse(quantities$term == "share", "identity", "logit"),
    correlations = "identity",
    unname(links[quantities$parameter])
  )
  ends <- central_intervals(quantities$draws, level)
  data_frame(
    quantities[c("parameter", "term")],
    estimate = ends[1, ], std.error = vapply(quantities$draws, stats::sd, 1),
    conf.low = ends[2, ], conf.high = ends[3, ], link = link, quantities[names(fit$convergence$table)],
    if (effects == "fixed") own_units_summary(fit, unique(quantities$parameter), level)
  )
}

# A column for each of a list of draws: their median, and the ends of their interval.
central_intervals <- function(draws, level) {
  vapply(draws, stats::quantile, numeric(3), c(0.5, (1 - level) / 2, (1 + level) / 2), names = FALSE)
}

own_units_summary <- function(fit, parameters, level) {
  effects <- stack_rows(lapply(parameters, own_units_draws, fit = fit))
  ends <- central_intervals(effects$draws, level)
  data_frame(measure = effects$measure, own.estimate = ends[1, ], own.low = ends[2, ], own.high = ends[3, ])
}

# Each term of a parameter's formula as a `measure` in the parameter's own units, with its `draws`.
own_units_draws <- function(name, fit) {
  latent <- fit$hierarchy$latents[[name]]
  effects <- effect_draws(fit$hierarchy, fit$draws, name)
  terms <- term_matrix(latent)
  # An intercept, or each group's own where the formula has none.
  is_value <- abs(latent$to_terms[, 1]) * sqrt(colMeans(terms^2)) > 1e-6
  measure <- ifelse(is_value, "value", if (latent$link == "log") "ratio" else "difference")
  # A latent value beyond the parameter's range counts as its end, here as in the likelihood.
  ends <- latent_ends(latent$scale)
  in_units <- function(values) {
    values <- pmin(pmax(values, ends[1]), ends[2])
    if (latent$link == "rank") values else from_link(latent$scale, values)
  }
  draws <- lapply(seq_along(measure), function(k) {
    if (measure[k] == "ratio") {
      return(exp(effects[, k]))
    }
    if (measure[k] == "value") {
      return(in_units(effects[, k]))
    }
    # One step of the term, from 0 to 1 for a group, with the other terms at their means.
    low <- colMeans(terms)
    low[k] <- if (all(round(terms[, k], 6) %in% 0:1)) 0 else low[k] - 0.5
    from <- c(effects %*% low)
    in_units(from + effects[, k]) - in_units(from)
  })
  data_frame(measure = unname(measure), draws = draws)
}
