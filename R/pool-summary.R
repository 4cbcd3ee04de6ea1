# Tables of the population of a hierarchical fit.

# A row for each quantity of one kind of `effects`, with its median and its central interval at that
# `level`. See population_draws() for the kinds.
population_summary <- function(fit, effects, level = 0.95) {
  diagnostics <- fit$convergence$table
  quantities <- data_frame(population_draws(fit$hierarchy, fit$draws), diagnostics)
  quantities <- vec_slice(quantities, quantities$effects == effects & quantities$monitored)

  latent_links <- vapply(fit$hierarchy$latents, `[[`, "", "link")
  link <- switch(effects,
    guessing = ifelse(quantities$term == "share", "identity", "logit"),
    correlations = "identity",
    unname(latent_links[quantities$parameter])
  )
  intervals <- central_intervals(quantities$draws, level)
  own_units <- if (effects == "fixed") own_units_summary(fit, unique(quantities$parameter), level)
  data_frame(
    quantities[c("parameter", "term")],
    estimate = intervals$median,
    std.error = vapply(quantities$draws, stats::sd, numeric(1)),
    conf.low = intervals$lower,
    conf.high = intervals$upper,
    link = link,
    quantities[names(diagnostics)],
    own_units
  )
}

# The `median` of each of a list of `draws`, and the `lower` and `upper` ends of its interval.
central_intervals <- function(draws, level) {
  shares <- c(0.5, (1 - level) / 2, (1 + level) / 2)
  quantiles <- vapply(draws, stats::quantile, numeric(3), shares, names = FALSE)
  list(median = quantiles[1, ], lower = quantiles[2, ], upper = quantiles[3, ])
}

# The effects on some `parameters`, in the parameters' own units and not on their links.
own_units_summary <- function(fit, parameters, level) {
  effects <- stack_rows(lapply(parameters, own_units_draws, fit = fit))
  intervals <- central_intervals(effects$draws, level)
  data_frame(
    measure = effects$measure,
    own.estimate = intervals$median,
    own.low = intervals$lower,
    own.high = intervals$upper
  )
}

# A row for each term of a parameter's formula. Its `draws` are in the parameter's own units, and
# its `measure` says whether they are of a "value", a "ratio" or a "difference".
own_units_draws <- function(name, fit) {
  latent <- fit$hierarchy$latents[[name]]
  effects <- effect_draws(fit$hierarchy, fit$draws, name)
  terms <- term_matrix(latent)

  # A value is an intercept, or each group's own where the formula has none.
  is_value <- abs(latent$to_terms[, 1]) * sqrt(colMeans(terms^2)) > 1e-6
  contrast <- if (latent$link == "log") "ratio" else "difference"
  measure <- unname(ifelse(is_value, "value", contrast))

  draws <- lapply(seq_along(measure), function(k) {
    switch(measure[k],
      value = latent_in_own_units(latent, effects[, k]),
      ratio = exp(effects[, k]),
      difference = own_units_difference(latent, effects, terms, k)
    )
  })
  data_frame(measure = measure, draws = draws)
}

# A latent value beyond the parameter's range counts as its end, here as in the likelihood.
latent_in_own_units <- function(latent, values) {
  values <- clamp_to_ends(values, latent_ends(latent$scale))
  if (latent$link == "rank") values else from_link(latent$scale, values)
}

# Draws of the difference that one step of term `k` makes, with the other `terms` at their means.
# The step is from 0 to 1 for a group, and otherwise lies evenly around the term's mean.
own_units_difference <- function(latent, effects, terms, k) {
  is_group <- all(round(terms[, k], 6) %in% 0:1)
  before_step <- colMeans(terms)
  before_step[k] <- if (is_group) 0 else before_step[k] - 0.5
  from <- c(effects %*% before_step)
  to <- from + effects[, k]
  latent_in_own_units(latent, to) - latent_in_own_units(latent, from)
}
