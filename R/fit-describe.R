# Puts together a methods paragraph. Each kind of response has its own sentences beside its model.

#' Write a methods paragraph
#'
#' Describes what was fitted, in words and with citations: the model, its fixed values, the ranges
#' of its free parameters and the options. It also describes a study's design and a power analysis.
#' It is a draft for your paper, so add what only you know, such as what a custom learner does and
#' why you chose these models.
#'
#' @param ... Fits, named as they should be called, a [study()], or results of [estimate_power()],
#'   [compare_fits()] and [cross_validate()]. A comparison also describes its models, so it needs no
#'   fits beside it. What they share is said once.
#' @return A `funclearn_methods`: a character vector whose first element is the paragraph, and whose
#'   others are its references. It prints wrapped, and `writeLines()` saves it.
#' @examples
#' trials <- typicality_trials(n = 20, seed = 1)
#' responses <- simulate_choices(maxent_learner(2), trials, n = 8, gamma = 1, seed = 1)
#' describe_methods(compare_fits(
#'   MaxEnt = fit_choices(maxent_learner(), trials, responses),
#'   GP = fit_choices(ideal_observer(), trials, responses)
#' ))
#' @export
describe_methods <- function(...) {
  objects <- rlang::list2(...)
  if (length(objects) == 0) {
    abort_input("{.fn describe_methods} needs a study, a fit or a comparison.")
  }
  for (object in objects) {
    check_version(object)
  }
  text <- methods_paragraph(methods_parts(objects))
  structure(c(text, references_cited_in(text)), class = "funclearn_methods")
}

#' @export
print.funclearn_methods <- function(x, ...) {
  writeLines(c(strwrap(x[1]), "", "References", strwrap(x[-1], exdent = 2)))
  invisible(x)
}

# What there is to say of some objects. Each part is a list of sentences, named by their place in
# the paragraph.
methods_parts <- function(objects) {
  of_class <- function(classes) vapply(objects, inherits, logical(1), classes)
  is_study <- of_class("funclearn_study")
  is_power <- of_class("funclearn_power")
  is_comparison <- of_class(c("funclearn_comparison", "funclearn_cross_validation"))

  comparison_parts <- lapply(objects[is_comparison], recorded_methods)
  fits <- named_fits(!!!objects[!(is_study | is_power | is_comparison)])
  fits <- lapply(fits, function(fit) {
    fit$model <- fitted_model(fit)
    fit
  })
  c(
    lapply(objects[is_study], function(study) list(design = study_sentences(study))),
    lapply(objects[is_power], function(power) list(power = power_sentences(power))),
    if (length(fits) > 0) list(fit_sentences(fits)),
    comparison_parts,
    if (any(is_study | is_power)) list(list(software = software_sentence()))
  )
}

# A comparison keeps its sentences, and not its fits.
recorded_methods <- function(comparison) {
  if (is.null(comparison[["methods"]])) {
    abort_input("This comparison does not record its models. Compare the fits again.")
  }
  comparison[["methods"]]
}

# The sentences of all parts, place by place, and each only once.
methods_paragraph <- function(parts) {
  places <- c("design", "power", "data", "models", "estimation", "comparison", "software")
  sentences_at <- function(place) lapply(parts, `[[`, place)
  sentences <- unlist(lapply(places, sentences_at))
  paste(unique(sentences), collapse = " ")
}

# They come in alphabetical order, whatever the locale.
references_cited_in <- function(text) {
  is_cited <- vapply(names(references), grepl, logical(1), text, fixed = TRUE)
  sources <- unname(c(references[is_cited], package_reference()))
  sources[order(tolower(sources), method = "radix")]
}

# The sentences about some named fits, whose models have their responses attached, by their place in
# the paragraph.
fit_sentences <- function(fits) {
  for_each_fit <- function(write) unlist(lapply(fits, write), use.names = FALSE)

  # A range that all of the rivals have is given once.
  rivals <- Filter(function(fit) !is_baseline(fit$model), fits)
  shared <- if (length(rivals) > 1) Reduce(intersect, lapply(rivals, free_ranges))
  models <- unlist(Map(model_sentence, names(fits), fits, list(shared)), use.names = FALSE)
  if (length(shared) > 0) {
    rival_names <- in_words(quoted(names(rivals)))
    models <- c(models, paste0("For ", rival_names, " alike, we fitted ", in_words(shared), "."))
  }

  list(
    data = for_each_fit(function(fit) c(data_sentence(fit), response_sentence(fit$model))),
    models = models,
    estimation = for_each_fit(estimation_sentence),
    software = software_sentence()
  )
}

software_sentence <- function() {
  paste0(
    "Analyses used R ", getRversion(), " and funclearn ", getNamespaceVersion("funclearn"),
    " (The funclearn maintainers, ", package_year, ")."
  )
}

# How many responses were fitted, and how many were not.
data_sentence <- function(fit) {
  model <- fit$model
  unused <- nrow(model$given) - nrow(model$responses)
  unprompted <- sum(model$info[["distinct_x"]][model$responses$index] == 0)
  separately <- if (!is.null(model$by)) {
    paste(", with separate parameters for each", in_words(model$by))
  }
  sentences <- c(
    paste0("We modelled ", count_responses(fit), separately, "."),
    if (unused > 0) {
      paste(
        "We left out", with_commas(unused), "more that were empty, or that a model could not use."
      )
    },
    if (unprompted > 0) {
      paste(
        "For", with_commas(unprompted), "of those modelled there was no prompt,",
        "so a model had only its prior."
      )
    }
  )
  paste(sentences, collapse = " ")
}

# For each free parameter, words such as "window (2 to 6)".
free_ranges <- function(fit) {
  ranges <- describe_ranges(fit)
  sprintf("%s (%s)", names(ranges), ranges)
}

# What the model called `name` is. `shared` are the ranges that another sentence gives.
model_sentence <- function(name, fit, shared) {
  model <- fit$model
  agents <- if (is.object(model$agent)) list(model$agent) else model$agent
  details <- setdiff(model$description, model$name)
  details <- sub(paste0("^\\Q", model$name, "\\E[,:] "), "", details, perl = TRUE)
  for (pattern in names(spelt_out)) details <- gsub(pattern, spelt_out[[pattern]], details)
  paste0(
    "The model ", quoted(name), " was ", if (length(agents) > 1) "a mixture, pick by pick, of ",
    in_words(vapply(agents, agent_phrase, "")), ".", extension_sentence(model),
    if (length(details) > 0) paste0(" Its settings were: ", paste(details, collapse = "; "), "."),
    parameter_sentences(fit, shared)
  )
}

# Which parameters were fitted or held, and how many estimates were at a limit. Each sentence starts
# with a space.
parameter_sentences <- function(fit, shared) {
  model <- fit$model
  free <- setdiff(free_ranges(fit), shared)
  held <- if (!is_baseline(model)) Filter(Negate(is_free), model_parameters(model))
  held_at <- paste(names(held), "at", vapply(held, format, character(1)))
  bounded <- length(unique(fit$estimates$participant[fit$estimates$at_bound]))
  paste0(
    "",
    if (length(free) > 0) paste0(" We fitted its ", in_words(free), "."),
    if (length(held) > 0) paste0(" We held ", in_words(held_at), "."),
    if (bounded > 0) {
      paste0(" For ", bounded, " of the participants, an estimate was at an end of its range.")
    }
  )
}

estimation_sentence <- function(fit) {
  if (!is_pooled(fit)) {
    return("Parameters were estimated for each participant by maximum likelihood.")
  }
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

# `margin` is the lead in BIC that wins a participant.
comparison_sentence <- function(margin) {
  lead <- if (margin > 0) paste(" by", margin, "or more")
  paste0(
    "We compared models by BIC, computed for each participant and summed. ",
    "A model won a participant if its BIC was the lowest", lead, "."
  )
}

# `in_turn` says whether the folds are stretches of steps, and `guarded` whether held-out
# probabilities were mixed with a guess.
validation_sentence <- function(folds, in_turn, guarded) {
  how <- if (in_turn) {
    paste(
      "scoring each stretch of a participant's steps, but for a function's first,",
      "by a fit to the other steps."
    )
  } else {
    "holding out whole stimuli within each participant, with the same folds for every model."
  }
  guard <- if (guarded) {
    paste(
      " After n training responses, a held-out probability p became (n p + p0) / (n + 1),",
      "with p0 that of a guess."
    )
  }
  paste0("We cross-validated the models in ", folds, " folds, ", how, guard)
}
