# What a methods paragraph says about a hierarchical fit.

#' @export
pooling_sentences.funclearn_pooled <- function(fit, name) {
  # A pooled fit of format 1 does not record how it was made.
  if (is.null(fit[["pooling"]])) {
    return("Participants' estimates were partially pooled.")
  }
  words <- parameter_words(all_parameters(fit$model))
  sentences <- c(
    paste0("We fitted ", quoted(name), " as a hierarchical Bayesian model, in which each"),
    "parameter was normally distributed across participants, on the scale of its priors.",
    if ("lapse" %in% names(fit$hierarchy$latents)) "It had a lapse rate.",
    predictors_sentence(fit$pooling$formulas, words),
    levels_sentences(fit),
    population_sentences(fit),
    priors_sentences(fit$hierarchy$latents, words, changed = names(fit$pooling$priors)),
    if (fit$pooling$guessing) guessers_sentence(fit$hierarchy),
    stimuli_sentence(fit$hierarchy),
    "We report posterior medians and central 95% intervals from Markov chain Monte Carlo.",
    convergence_sentence(fit$convergence, fit$pooling)
  )
  paste(sentences, collapse = " ")
}

# `formulas` are one-sided. They and the `words` are named by their parameters.
predictors_sentence <- function(formulas, words) {
  if (length(formulas) == 0) {
    return(NULL)
  }
  describe <- function(name) {
    terms <- attr(stats::terms(formulas[[name]]), "term.labels")
    predictors <- if (length(terms) > 0) in_words(predictors_in_words(terms)) else "no predictor"
    paste("the", words[[name]], "was allowed to depend on", predictors)
  }
  paste0(capitalised(in_phrases(vapply(names(formulas), describe, ""))), ".")
}

# The levels of each categorical predictor, with the number of participants in each.
levels_sentences <- function(fit) {
  describe <- function(values, name) {
    counts <- lengths(lapply(split(fit$estimates$participant, text_as_factor(values)), unique))
    levels <- paste0(quoted(names(counts)), " (", counts, " participants)")
    paste0("The levels of ", name_in_words(name), " were ", in_words(levels), ".")
  }
  groups <- Filter(is_categorical, fit$covariates)
  unlist(Map(describe, groups, names(groups)), use.names = FALSE)
}

convergence_sentence <- function(convergence, pooling) {
  paste0(
    "After ", with_commas(convergence$iterations), " iterations each, the ", pooling$chains,
    " chains had ", if (!convergence$converged) "NOT ", "converged: ",
    worst_diagnostics(convergence, is = "was", are = "were"),
    if (!convergence$converged) " The estimates are not reliable until the chains have run longer."
  )
}

# What else was allowed to differ, and to be correlated.
population_sentences <- function(fit) {
  hierarchy <- fit$hierarchy
  with_effects <- names_where(hierarchy$latents, function(latent) ncol(latent$design) > 1)
  following <- c(
    if (!all(with_effects %in% names(fit$pooling$formulas))) "every other parameter",
    if (ncol(hierarchy$guess_design) > 0) "the share of guessers"
  )
  shape <- hierarchy$correlation_shape
  c(
    if (length(following) > 0) {
      paste0("The same predictors could also affect ", in_words(following), ".")
    },
    if (length(hierarchy$latents) > 1 && is.finite(shape)) {
      paste0("Correlations between parameters had an LKJ prior of shape ", shape, ".")
    }
  )
}

# Habits are many, so their priors are given only if they are among those that were `changed`.
priors_sentences <- function(latents, words, changed) {
  scales <- c(
    identity = "untransformed", log = "log scale", logit = "logit scale",
    asinh = "inverse hyperbolic sine scale", rank = "by rank"
  )
  describe_prior <- function(name) {
    latent <- latents[[name]]
    prior <- prose_numbers(zapsmall(latent$prior)[c("centre", "centre_sd", "effect_sd", "sd")])
    paste0(
      "For the ", words[[name]], " (", scales[[latent$link]], "), ",
      "the mean's prior had a centre of ", prior[1], " and an SD of ", prior[2], ", ",
      "and the priors of effects and SDs had scales of ", prior[3], " and ", prior[4], "."
    )
  }
  unlisted <- setdiff(names_where(latents, function(latent) latent$nuisance), changed)
  c(
    "Priors were normal for means and effects, and half-normal for SDs.",
    vapply(setdiff(names(latents), unlisted), describe_prior, ""),
    if (length(unlisted) > 0) "Habits and errors of response had the package's default priors."
  )
}

guessers_sentence <- function(hierarchy) {
  paste0(
    "The model allowed for participants who learned nothing, and their share had a beta prior ",
    "with the shapes ", in_words(hierarchy$guess_prior), "."
  )
}

# It is NULL unless some predictor varies between stimuli.
stimuli_sentence <- function(hierarchy) {
  between <- hierarchy[["stimulus_terms"]]
  if (length(between) == 0) {
    return(NULL)
  }
  paste0(
    "Since some predictors varied between stimuli, their intervals allow for the stimuli ",
    "being a sample (design effect ", signif(hierarchy$design_effect, 2), ")."
  )
}
