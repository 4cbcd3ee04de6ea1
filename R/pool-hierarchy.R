# The hierarchical model as src/core/populations takes it, and the way back from its draws.

guess_prior <- function(pooling) {
  shapes <- pooling$priors[["guessing"]] %||% c(1, 9)
  check_number(shapes, 0.1, 1e6, several = TRUE, arg = "priors$guessing")
  if (length(shapes) != 2) abort_input("{.arg priors$guessing} must be the two shapes of a beta distribution.")
  unname(shapes)
}

# A parameter without a formula gets the terms of all the others. Were it held equal, a difference
# between the groups in it, such as in how often they lapse, would be handed to the others.
new_latents <- function(model, pooling, covariates) {
  names <- names(sampled_parameters(model, c(names(pooling$formulas), names(pooling$priors))))
  check_parameter_names(names(pooling$priors), c(names, "guessing", "correlation"), "priors")
  designs <- Map(formula_design, pooling$formulas, list(covariates), names(pooling$formulas))
  joint <- joint_design(lapply(designs, `[[`, "matrix"), nrow(model$people))
  latents <- lapply(rlang::set_names(names), function(name) {
    latent <- new_latent(model, name, designs[[name]] %||% joint, pooling$priors[[name]])
    latent$nuisance <- latent$nuisance && is.null(designs[[name]])
    latent
  })
  structure(latents, joint = joint$matrix)
}

# Every correlation then has a prior SD of about 0.3, or less if there are many parameters.
correlation_shape <- function(pooling) {
  shape <- pooling$priors[["correlation"]] %||% 5
  check_number(shape, 1, 1e4, arg = "priors$correlation")
  unname(shape)
}

# The cells as the core takes them, with nobody guessing. `participant` numbers each cell's, and
# `separate` has their own fits.
new_hierarchy <- function(model, latents, participant, separate) {
  separate <- with_all_parameters(model, separate)
  held <- parameter_matrix(model, separate)
  colnames(held) <- names(separate)
  loose <- intersect(free_parameters(model), weight_names(model))
  if (length(loose) > 0) {
    held[, loose] <- 1
    separate[loose] <- (separate[loose] + 0.01) / (separate[[utils::tail(loose, 1)]] + 0.01)
  }
  peaks <- Map(function(latent, name) to_latent(latent$scale, separate[[name]]), latents, names(latents))
  count <- max(participant)
  list(
    latents = c(latents), participant = participant, participants = group_rows(participant),
    peaks = do.call(cbind, peaks), held = held, correlation_shape = 1, power = 1, guess_prior = c(0, 0),
    guess_logliks = numeric(count), guess_design = matrix(0, count, 0), guess_effect_sd = 1
  )
}

# Their share may differ by each term of the `joint` model matrix that varies only between people.
# `separate` and `guessers` are each cell's own fits, of the model and of guessing.
with_guessers <- function(hierarchy, model, pooling, joint, separate, guessers) {
  participant <- hierarchy$participant
  by_participant <- function(values) c(rowsum(values, participant))
  first <- joint[!duplicated(participant), , drop = FALSE]
  is_between <- colSums(abs(joint - first[participant, , drop = FALSE]) > 1e-9 * abs(joint)) == 0
  design <- joint_design(list(first[, is_between, drop = FALSE]), nrow(first))
  baseline <- guessing_version(model)
  held <- Filter(function(parameter) parameter$shown && !is_free(parameter), baseline$parameters)
  hierarchy$guess_prior <- guess_prior(pooling)
  hierarchy$guess_design <- design$basis[, -1, drop = FALSE]
  hierarchy$guess_to_terms <- design$to_terms
  hierarchy$guess_logliks <- by_participant(log_evidence(baseline, guessers, pooling$seed))
  hierarchy$guess_leads <- by_participant(separate$bic - guessers$bic) / 2
  hierarchy$guessers_values <- lapply(held[intersect(names(held), names(hierarchy$latents))], `[[`, "values")
  hierarchy
}

has_guessers <- function(hierarchy) hierarchy$guess_prior[1] > 0

has_conditions <- function(hierarchy) anyDuplicated(hierarchy$participant) > 0

# The columns of the core's draws that hold one `part` of one `parameter`.
draw_columns <- function(hierarchy, part, parameter = "") {
  latents <- hierarchy$latents
  count <- length(latents)
  layout <- rbind(
    data_frame(
      part = rep(c("coefficients", "between", "within"), count), parameter = rep(names(latents), each = 3),
      size = c(rbind(vapply(latents, function(latent) ncol(latent$design), 1), 1, 1))
    ),
    data_frame(part = c("share", "guesses"), parameter = "", size = c(1, length(hierarchy$participants))),
    data_frame(part = "latent", parameter = names(latents), size = length(hierarchy$participant)),
    data_frame(
      part = c("correlations", "guess_effects"), parameter = "",
      size = c(choose(count, 2), ncol(hierarchy$guess_design))
    )
  )
  which(rep(layout$part == part & layout$parameter == parameter, layout$size))
}

# One draw, with no correlations. Each latent has its mean and its SD in `centres` and `sds`.
new_draw <- function(hierarchy, centres, sds, guesses = FALSE) {
  spreads <- Map(function(latent, centre, sd) {
    c(centre, numeric(ncol(latent$design) - 1), sd, sd * has_conditions(hierarchy) / 2)
  }, hierarchy$latents, centres, sds)
  guesses <- rep_len(guesses, length(hierarchy$participants))
  effects <- numeric(choose(length(spreads), 2) + ncol(hierarchy$guess_design))
  unname(c(unlist(spreads), 0.1, guesses, hierarchy$peaks, effects))
}

part_draws <- function(hierarchy, draws, ...) draws[, draw_columns(hierarchy, ...), drop = FALSE]

# Draws by cells.
guessing_draws <- function(hierarchy, draws) {
  part_draws(hierarchy, draws, "guesses")[, hierarchy$participant, drop = FALSE]
}

# For each parameter, a matrix of draws by cells.
cell_draws <- function(model, hierarchy, draws) {
  guesses <- guessing_draws(hierarchy, draws)
  rescaled_weights(model, lapply(rlang::set_names(colnames(hierarchy$held)), function(name) {
    latent <- hierarchy$latents[[name]]
    if (is.null(latent)) {
      return(matrix(hierarchy$held[, name], nrow(guesses), ncol(guesses), byrow = TRUE))
    }
    values <- from_latent(latent$scale, part_draws(hierarchy, draws, "latent", name))
    if (name %in% names(hierarchy$guessers_values)) values[guesses == 1] <- hierarchy$guessers_values[[name]]
    values
  }))
}

rescaled_weights <- function(model, values) {
  with_weights(values, weight_names(model), setdiff(weight_names(model), free_parameters(model)))
}

column_quantiles <- function(draws, share) {
  apply(draws, 2, stats::quantile, share, type = 1, names = FALSE, na.rm = TRUE)
}

# A row for each quantity of the population, with its `draws` as a list column.
population_draws <- function(hierarchy, draws) {
  stack_rows(c(
    lapply(names(hierarchy$latents), latent_quantities, hierarchy = hierarchy, draws = draws),
    if (has_guessers(hierarchy)) list(guessing_quantities(hierarchy, draws)),
    if (is.finite(hierarchy$correlation_shape)) list(correlation_quantities(hierarchy, draws))
  ))
}

columns_of <- function(values) lapply(seq_len(ncol(values)), function(k) c(unname(values[, k])))

# Draws by the terms of a parameter's formula.
effect_draws <- function(hierarchy, draws, name) {
  latent <- hierarchy$latents[[name]]
  effects <- part_draws(hierarchy, draws, "coefficients", name) %*% t(latent$to_terms)
  effects + (latent[["stimulus_noise"]] %||% 0)
}

latent_quantities <- function(name, hierarchy, draws) {
  levels <- c(between = "sd_", within = "sd_within_")[c(TRUE, has_conditions(hierarchy))]
  effects <- effect_draws(hierarchy, draws, name)
  terms <- colnames(effects)
  sds <- do.call(cbind, lapply(names(levels), part_draws, hierarchy = hierarchy, draws = draws, parameter = name))
  data_frame(
    effects = rep(c("fixed", "spread"), c(length(terms), length(levels))), parameter = name,
    term = c(terms, paste("SD", names(levels), "people")),
    variable = c(paste0("b_", name, "_", sub("^[(]Intercept[)]$", "Intercept", terms)), paste0(levels, name)),
    monitored = hierarchy$latents[[name]]$monitored, draws = columns_of(cbind(effects, sds))
  )
}

guessing_quantities <- function(hierarchy, draws) {
  to_terms <- (hierarchy[["guess_to_terms"]] %||% diag(1))[-1, -1, drop = FALSE]
  effects <- part_draws(hierarchy, draws, "guess_effects") %*% t(to_terms)
  terms <- as.character(rownames(to_terms))
  data_frame(
    effects = "guessing", parameter = "guessing", term = c("share", terms),
    variable = c("guessing_share", sprintf("b_guessing_%s", terms)), monitored = TRUE,
    draws = columns_of(cbind(part_draws(hierarchy, draws, "share"), effects))
  )
}

correlation_quantities <- function(hierarchy, draws) {
  names <- names(hierarchy$latents)
  pairs <- which(lower.tri(diag(length(names))), arr.ind = TRUE)
  first <- names[pairs[, "col"]]
  second <- names[pairs[, "row"]]
  data_frame(
    effects = "correlations", parameter = first, term = second, variable = sprintf("cor_%s_%s", first, second),
    monitored = TRUE, draws = columns_of(part_draws(hierarchy, draws, "correlations"))
  )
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
