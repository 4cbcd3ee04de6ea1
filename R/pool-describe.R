# What a methods paragraph says about a hierarchical fit.

#' @export
estimation_sentence.funclearn_pooled <- function(fit) {
  # A pooled fit of format 1 does not record how it was made.
  if (is.null(fit[["pooling"]])) {
    return("Participants' estimates were partially pooled.")
  }
  sentences <- c(
    hierarchy_sentence(fit$pooling$formulas),
    population_sentences(fit),
    priors_sentence(fit$hierarchy$latents),
    if (fit$pooling$guessing) guessers_sentence(fit$hierarchy),
    stimuli_sentence(fit$hierarchy),
    "We report posterior medians and central intervals from Markov chain Monte Carlo.",
    describe_convergence(fit$convergence, fit$pooling)
  )
  paste(sentences, collapse = " ")
}

# `formulas` are one-sided, and named by their parameters.
hierarchy_sentence <- function(formulas) {
  right_sides <- sub("~", "~ ", vapply(formulas, deparse1, character(1)))
  written <- paste(names(formulas), right_sides)
  means <- if (length(written) > 0) paste0(", with means that followed ", in_words(written))
  paste0(
    "We fitted a hierarchical Bayesian model, in which each parameter was normal across ",
    "participants on its link scale", means, "."
  )
}

# What else was allowed to differ, and to be correlated.
population_sentences <- function(fit) {
  hierarchy <- fit$hierarchy
  with_effects <- names_where(hierarchy$latents, function(latent) ncol(latent$design) > 1)
  following <- c(
    setdiff(with_effects, names(fit$pooling$formulas)),
    if (ncol(hierarchy$guess_design) > 0) "the share of guessers"
  )
  shape <- hierarchy$correlation_shape
  c(
    if (length(following) > 0) {
      paste0("The same predictors could also affect ", in_words(following), ".")
    },
    if (length(hierarchy$latents) > 1 && is.finite(shape)) {
      paste0("Parameters were correlated across participants, with an LKJ(", shape, ") prior.")
    }
  )
}

priors_sentence <- function(latents) {
  template <- paste(
    "for %s (%s scale), normal(%s, %s) on the mean,",
    "an SD of %s on effects and half-normal(%s) on SDs"
  )
  describe_prior <- function(name) {
    latent <- latents[[name]]
    prior <- signif(zapsmall(latent$prior), 3)
    sprintf(
      template, name, latent$link,
      prior[["centre"]], prior[["centre_sd"]], prior[["effect_sd"]], prior[["sd"]]
    )
  }
  priors <- vapply(names(latents), describe_prior, character(1))
  paste0("The priors were: ", paste(priors, collapse = "; "), ".")
}

guessers_sentence <- function(hierarchy) {
  shapes <- toString(hierarchy$guess_prior)
  paste0("A share of participants, with a beta(", shapes, ") prior, could be guessing.")
}

# It is NULL unless some predictor varies between stimuli.
stimuli_sentence <- function(hierarchy) {
  between <- hierarchy[["stimulus_terms"]]
  if (length(between) == 0) {
    return(NULL)
  }
  paste0(
    "Since ", in_words(between), " varied between stimuli, the intervals allow for the stimuli ",
    "being a sample (design effect ", signif(hierarchy$design_effect, 2), ")."
  )
}
