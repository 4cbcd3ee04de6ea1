# The hierarchical model as src/core/populations takes it, and the way back from its draws.

# The last free weight is what the others are relative to.
pooled_parameters <- function(model) {
  free <- free_parameters(model)
  all_parameters(model)[setdiff(free, utils::tail(intersect(free, weight_names(model)), 1))]
}

# The declaration of a parameter's latent value. A discrete one gets its candidates' `positions` on that scale.
latent_scale <- function(parameter) {
  if (is_discrete(parameter)) {
    parameter$positions <- to_link(parameter, parameter$values)
    if (!all(is.finite(parameter$positions))) {
      parameter[c("link", "positions")] <- list("rank", seq_along(parameter$values))
    }
    parameter$cuts <- parameter$positions[-1] - diff(parameter$positions) / 2
    return(c(parameter, centre = mean(range(parameter$positions)), spread = diff(range(parameter$positions)) / 5))
  }
  if (parameter$weight) {
    parameter[c("link", "typical", "limits", "range")] <- list("log", 1, c(0, Inf), exp(c(-4, 4)))
  }
  c(parameter, centre = to_link(parameter, parameter$typical))
}

to_latent <- function(scale, values) {
  if (is_discrete(scale)) {
    return(scale$positions[match(values, scale$values)])
  }
  ends <- if (scale$link == "logit") c(-4, 4) else to_link(scale, scale$range)
  pmin(pmax(to_link(scale, values), ends[1]), ends[2])
}

from_latent <- function(scale, latent) {
  latent[] <- if (is_discrete(scale)) {
    scale$values[findInterval(latent, scale$cuts) + 1]
  } else {
    pmin(pmax(from_link(scale, latent), scale$limits[1]), scale$limits[2])
  }
  latent
}

latent_prior <- function(scale, given, name) {
  prior <- c(centre = scale$centre, centre_sd = 3 * scale$spread, effect_sd = 2 * scale$spread, sd = 2 * scale$spread)
  if (!is.null(given) && (!rlang::is_dictionaryish(given) || !all(names(given) %in% names(prior)))) {
    abort_input("{.arg priors${name}} must be numbers with names among {.val {names(prior)}}.")
  }
  for (part in names(given)) {
    check_number(given[[part]], if (part == "centre") -Inf else 0, open = TRUE, arg = paste0("priors$", name))
    prior[part] <- given[[part]]
  }
  prior
}

guess_prior <- function(pooling) {
  shapes <- pooling$priors$guessing %||% c(1, 9)
  check_number(shapes, 0.1, 1e6, several = TRUE, arg = "priors$guessing")
  if (length(shapes) != 2) abort_input("{.arg priors$guessing} must be the two shapes of a beta distribution.")
  unname(shapes) * pooling$guessing
}

new_latents <- function(model, pooling, covariates) {
  parameters <- pooled_parameters(model)
  check_parameter_names(names(pooling$priors), c(names(parameters), "guessing"), "priors")
  wanted <- union(names(pooling$formulas), names_where(parameters, function(parameter) !parameter$nuisance))
  Map(function(parameter, name) {
    scale <- latent_scale(parameter)
    design <- formula_design(pooling$formulas[[name]], covariates, name)
    prior <- latent_prior(scale, pooling$priors[[name]], name)
    effects <- ncol(design$basis) - 1
    list(
      scale = scale, prior = prior, to_terms = design$to_terms, design = design$basis,
      axis = axis_numbers(model, name), link = scale$link, cuts = as.double(scale$cuts), spread = scale$spread,
      # Two equal groups lie at -1 and 1 on the basis.
      prior_means = c(prior[["centre"]], numeric(effects)),
      prior_sds = c(prior[["centre_sd"]], rep(prior[["effect_sd"]] / 2, effects)),
      sd_scale = prior[["sd"]], nuisance = length(wanted) > 0 && !name %in% wanted
    )
  }, parameters, names(parameters))
}

# `separate` and `guessers` are each cell's own fits, of the model and of guessing.
new_hierarchy <- function(model, latents, separate, guessers, guess_prior) {
  participant <- c(vctrs::vec_group_id(model$people$participant))
  evidence <- function(estimates) c(rowsum(-estimates$bic / 2, participant))
  loose <- intersect(free_parameters(model), weight_names(model))
  if (length(loose) > 0) separate[loose] <- (separate[loose] + 0.01) / (separate[[utils::tail(loose, 1)]] + 0.01)
  baseline <- Filter(function(parameter) parameter$shown && !is_free(parameter), baseline_model(model)$parameters)
  list(
    latents = latents, participant = participant, participants = group_rows(participant),
    guess_prior = guess_prior, guess_logliks = evidence(guessers),
    guess_leads = evidence(guessers) - evidence(separate),
    guessers_values = lapply(baseline[intersect(names(baseline), names(latents))], `[[`, "values"),
    peaks = do.call(
      cbind, Map(function(latent, name) to_latent(latent$scale, separate[[name]]), latents, names(latents))
    ),
    held = vapply(all_parameters(model), function(parameter) as.double(parameter$values[1] %||% 1), 1)
  )
}

has_conditions <- function(hierarchy) anyDuplicated(hierarchy$participant) > 0

# The columns of the core's draws that hold one `part` of one `parameter`.
draw_columns <- function(hierarchy, part, parameter = "") {
  latents <- hierarchy$latents
  sizes <- data_frame(
    part = c(
      rep(c("coefficients", "between", "within"), length(latents)), "share", "guesses", rep("latent", length(latents))
    ),
    parameter = c(rep(names(latents), each = 3), "", "", names(latents)),
    size = c(
      rbind(vapply(latents, function(latent) ncol(latent$design), 1), 1, 1),
      1, length(hierarchy$participants), rep(length(hierarchy$participant), length(latents))
    )
  )
  which(rep(sizes$part == part & sizes$parameter == parameter, sizes$size))
}

part_draws <- function(hierarchy, draws, ...) draws[, draw_columns(hierarchy, ...), drop = FALSE]

# Draws by cells.
guessing_draws <- function(hierarchy, draws) {
  part_draws(hierarchy, draws, "guesses")[, hierarchy$participant, drop = FALSE]
}

# For each parameter, a matrix of draws by cells.
cell_draws <- function(model, hierarchy, draws) {
  guesses <- guessing_draws(hierarchy, draws)
  rescaled_weights(model, Map(function(name, held) {
    latent <- hierarchy$latents[[name]]
    if (is.null(latent)) {
      return(array(held, dim(guesses)))
    }
    values <- from_latent(latent$scale, part_draws(hierarchy, draws, "latent", name))
    if (name %in% names(hierarchy$guessers_values)) values[guesses == 1] <- hierarchy$guessers_values[[name]]
    values
  }, names(hierarchy$held), hierarchy$held))
}

rescaled_weights <- function(model, values) {
  with_weights(values, weight_names(model), setdiff(weight_names(model), free_parameters(model)))
}

column_quantiles <- function(draws, share) {
  apply(draws, 2, stats::quantile, share, type = 1, names = FALSE, na.rm = TRUE)
}

# A row for each quantity of the population, with its `draws` as a list column.
population_draws <- function(hierarchy, draws) {
  levels <- c(between = "sd_", within = "sd_within_")[c(TRUE, has_conditions(hierarchy))]
  of_latents <- Map(function(latent, name) {
    terms <- rownames(latent$to_terms)
    effects <- part_draws(hierarchy, draws, "coefficients", name) %*% t(latent$to_terms)
    sds <- do.call(cbind, lapply(names(levels), part_draws, hierarchy = hierarchy, draws = draws, parameter = name))
    data_frame(
      effects = rep(c("fixed", "spread"), c(length(terms), length(levels))), parameter = name,
      term = c(terms, paste("SD", names(levels), "people")),
      variable = c(paste0("b_", name, "_", sub("^[(]Intercept[)]$", "Intercept", terms)), paste0(levels, name)),
      monitored = !latent$nuisance, draws = lapply(unname(asplit(cbind(effects, sds), 2)), c)
    )
  }, hierarchy$latents, names(hierarchy$latents))
  share <- list(
    effects = "guessing", parameter = "guessing", term = "share", variable = "guessing_share", monitored = TRUE,
    draws = list(c(part_draws(hierarchy, draws, "share")))
  )
  stack_rows(c(of_latents, if (hierarchy$guess_prior[1] > 0) list(share)))
}

# A latent value's posterior median `coefficients` on the basis, and its `sd` about the predictor.
typical_distribution <- function(hierarchy, draws, name) {
  middle <- function(part) column_quantiles(part_draws(hierarchy, draws, part, name), 0.5)
  list(coefficients = middle("coefficients"), sd = sqrt(middle("between")^2 + middle("within")^2))
}

population_table <- function(hierarchy, draws) {
  stack_rows(Map(function(latent, name) {
    typical <- typical_distribution(hierarchy, draws, name)
    sd <- sqrt(typical$sd^2 + sum(typical$coefficients[-1]^2))
    points <- stats::qnorm(c(median = 0.5, lower = 0.1, upper = 0.9), typical$coefficients[1], sd)
    c(list(term = name), from_latent(latent$scale, points))
  }, hierarchy$latents, names(hierarchy$latents)))
}
