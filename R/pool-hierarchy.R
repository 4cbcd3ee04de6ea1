# The hierarchical model, as src/core/populations takes it. A "sitting" is one participant in one
# condition, with one set of parameters, and so is one row of a model's people. A "latent" is a free
# parameter on the scale of its link; see pool-latents.R.

# A latent for each parameter that is sampled. One without a formula gets the terms of all the
# others. Were it held equal, a difference between the groups in it, such as in how often they
# lapse, would be handed to the others. The model matrix of all those terms is the result's
# attribute "joint".
new_latents <- function(model, pooling, covariates) {
  asked <- c(names(pooling$formulas), names(pooling$priors))
  names <- names(sampled_parameters(model, asked))
  check_parameter_names(names(pooling$priors), c(names, "guessing", "correlation"), "priors")

  designs <- Map(formula_design, pooling$formulas, list(covariates), names(pooling$formulas))
  joint <- joint_design(lapply(designs, `[[`, "matrix"), nrow(model$people))
  latents <- lapply(rlang::set_names(names), function(name) {
    own_design <- designs[[name]]
    latent <- new_latent(model, name, own_design %||% joint, pooling$priors[[name]])
    # A parameter that the user asks about is no nuisance.
    latent$nuisance <- latent$nuisance && is.null(own_design)
    latent
  })
  structure(latents, joint = joint$matrix)
}

# The shape of the LKJ prior. By default every correlation has a prior SD of about 0.3, or less if
# there are many parameters.
correlation_shape <- function(pooling) {
  shape <- pooling$priors[["correlation"]] %||% 5
  check_number(shape, 1, 1e4, arg = "priors$correlation")
  unname(shape)
}

# The two shapes of the beta prior on the share of guessers.
guess_prior <- function(pooling) {
  shapes <- pooling$priors[["guessing"]] %||% c(1, 9)
  check_number(shapes, 0.1, 1e6, several = TRUE, arg = "priors$guessing")
  if (length(shapes) != 2) {
    abort_input("{.arg priors$guessing} must be the two shapes of a beta distribution.")
  }
  unname(shapes)
}

# A hierarchy in which nobody guesses. `participant` has the number of each sitting's participant,
# and `separate` has each sitting's own fit. In the result,
#   participants  lists each participant's sittings;
#   peaks         has the latent values of the separate fits, from which the chains start;
#   held          has every parameter's separate estimate, which stands where it has no latent;
#   power         is what the likelihood is raised to; see pool-stimuli.R.
new_hierarchy <- function(model, latents, participant, separate) {
  separate <- with_all_parameters(model, separate)
  held <- parameter_matrix(model, separate)
  colnames(held) <- names(separate)

  # A mixture's free weights are sampled as ratios to the last. A little is added to each, since an
  # estimate may be 0.
  weights <- intersect(free_parameters(model), weight_names(model))
  if (length(weights) > 0) {
    held[, weights] <- 1
    last <- separate[[utils::tail(weights, 1)]]
    separate[weights] <- (separate[weights] + 0.01) / (last + 0.01)
  }
  peak_of <- function(latent, name) to_latent(latent$scale, separate[[name]])
  peaks <- Map(peak_of, latents, names(latents))

  count <- max(participant)
  list(
    latents = c(latents),
    participant = participant,
    participants = group_rows(participant),
    peaks = do.call(cbind, peaks),
    held = held,
    correlation_shape = 1,
    power = 1,
    guess_prior = c(0, 0),
    guess_logliks = numeric(count),
    guess_design = matrix(0, count, 0),
    guess_effect_sd = 1
  )
}

# The hierarchy, with a class of people who only guess. Their share may differ by each term of the
# `joint` model matrix that varies only between people. `separate` and `guessers` are each sitting's
# own fits, of the model and of guessing.
with_guessers <- function(hierarchy, model, pooling, joint, separate, guessers) {
  by_participant <- function(values) c(rowsum(values, hierarchy$participant))
  design <- between_people_design(joint, hierarchy$participant)
  baseline <- guessing_version(model)

  hierarchy$guess_prior <- guess_prior(pooling)
  hierarchy$guess_design <- design$basis[, -1, drop = FALSE]
  hierarchy$guess_to_terms <- design$to_terms
  hierarchy$guess_logliks <- by_participant(log_evidence(baseline, guessers, pooling$seed))
  # About the log of the Bayes factor for guessing, which says who starts as a guesser.
  hierarchy$guess_leads <- by_participant(separate$bic - guessers$bic) / 2

  # A guesser is reported with the values that guessing holds, such as a gamma of 0.
  is_held <- function(parameter) parameter$shown && !is_free(parameter)
  held <- intersect(names_where(baseline$parameters, is_held), names(hierarchy$latents))
  hierarchy$guessers_values <- lapply(baseline$parameters[held], `[[`, "values")
  hierarchy
}

# A design with a row for each participant, of the `terms` that are the same in all their sittings.
between_people_design <- function(terms, participant) {
  first <- terms[!duplicated(participant), , drop = FALSE]
  differs <- abs(terms - first[participant, , drop = FALSE]) > 1e-9 * abs(terms)
  between <- first[, colSums(differs) == 0, drop = FALSE]
  joint_design(list(between), nrow(first))
}

has_guessers <- function(hierarchy) hierarchy$guess_prior[1] > 0

# Whether anyone has more than one sitting.
has_conditions <- function(hierarchy) anyDuplicated(hierarchy$participant) > 0
