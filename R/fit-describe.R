#' Write a methods paragraph
#'
#' Describes what was fitted, in words and with citations: the model, its fixed values, the ranges that were searched
#' and the options. It also describes a study's design and a power analysis. It is a draft for your paper, so add what
#' only you know, such as what a custom learner does and why you chose these models.
#'
#' @param ... Fits, named as they should be called, a [study()], or results of [estimate_power()], [compare_fits()]
#'   and [cross_validate()]. A comparison also describes its models, so it needs no fits beside it. What they share is
#'   said once.
#' @return A `funclearn_methods`: a character vector whose first element is the paragraph, and whose others are its
#'   references. It prints wrapped, and `writeLines()` saves it.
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
  if (length(objects) == 0) abort_input("{.fn describe_methods} needs a study, a fit or a comparison.")
  for (object in objects) check_version(object)
  of_class <- function(classes) vapply(objects, inherits, TRUE, classes)
  is_study <- of_class("funclearn_study")
  is_power <- of_class("funclearn_power")
  compares <- of_class(c("funclearn_comparison", "funclearn_cross_validation"))
  for (object in objects[compares]) {
    if (is.null(object[["methods"]])) abort_input("This comparison does not record its models. Compare the fits again.")
  }
  fits <- named_fits(!!!objects[!(is_study | is_power | compares)])
  fits <- lapply(fits, function(fit) replace(fit, "model", list(fitted_model(fit))))
  parts <- c(
    lapply(objects[is_study], function(study) list(design = study_sentences(study))),
    lapply(objects[is_power], function(power) list(power = power_sentences(power))),
    if (length(fits) > 0) list(fit_sentences(fits)),
    lapply(objects[compares], `[[`, "methods"),
    if (any(is_study | is_power)) list(list(software = software_sentence()))
  )
  places <- c("design", "power", "data", "models", "estimation", "comparison", "software")
  text <- paste(unique(unlist(lapply(places, function(place) lapply(parts, `[[`, place)))), collapse = " ")
  cited <- vapply(names(references), grepl, TRUE, text, fixed = TRUE)
  sources <- unname(c(references[cited], package_reference()))
  structure(c(text, sources[order(tolower(sources), method = "radix")]), class = "funclearn_methods")
}

#' @export
print.funclearn_methods <- function(x, ...) {
  writeLines(c(strwrap(x[1]), "", "References", strwrap(x[-1], exdent = 2)))
  invisible(x)
}

# The sentences about some named fits, whose models have their responses attached, by their place in the paragraph.
fit_sentences <- function(fits) {
  each <- function(write) unlist(lapply(fits, write), use.names = FALSE)
  rivals <- Filter(function(fit) !is_baseline(fit$model), fits)
  shared <- if (length(rivals) > 1) Reduce(intersect, lapply(rivals, free_ranges))
  list(
    data = each(function(fit) c(data_sentence(fit), response_sentence(fit$model))),
    models = c(
      unlist(Map(model_sentence, names(fits), fits, list(shared)), use.names = FALSE),
      if (length(shared) > 0) {
        paste0("For ", in_words(quoted(names(rivals))), " alike, we fitted ", in_words(shared), ".")
      }
    ),
    estimation = each(estimation_sentence),
    software = software_sentence()
  )
}

software_sentence <- function() {
  paste0(
    "Analyses used R ", getRversion(), " and funclearn ", getNamespaceVersion("funclearn"),
    " (The funclearn maintainers, ", package_year, ")."
  )
}

data_sentence <- function(fit) {
  model <- fit$model
  unused <- nrow(model$given) - nrow(model$responses)
  blank <- sum(model$info[["distinct_x"]][model$responses$index] == 0)
  paste0(
    "We modelled ", count_responses(fit),
    if (!is.null(model$by)) paste(", with separate parameters for each", in_words(model$by)), ".",
    if (unused > 0) paste(" We left out", with_commas(unused), "more that were empty, or that a model could not use."),
    if (blank > 0) {
      paste(" For", with_commas(blank), "of those modelled there was no prompt, so a model had only its prior.")
    }
  )
}

free_ranges <- function(fit) {
  ranges <- describe_ranges(fit)
  sprintf("%s (%s)", names(ranges), ranges)
}

# `shared` are the ranges that another sentence gives.
model_sentence <- function(name, fit, shared) {
  model <- fit$model
  agents <- if (is.object(model$agent)) list(model$agent) else model$agent
  details <- sub(paste0("^\\Q", model$name, "\\E[,:] "), "", setdiff(model$description, model$name), perl = TRUE)
  for (pattern in names(spelt_out)) details <- gsub(pattern, spelt_out[[pattern]], details)
  free <- setdiff(free_ranges(fit), shared)
  held <- if (!is_baseline(model)) Filter(Negate(is_free), model_parameters(model))
  bounded <- length(unique(fit$estimates$participant[fit$estimates$at_bound]))
  paste0(
    "The model ", quoted(name), " was ", if (length(agents) > 1) "a mixture, pick by pick, of ",
    in_words(vapply(agents, agent_phrase, "")), ".", extension_sentence(model),
    if (length(details) > 0) paste0(" Its settings were: ", paste(details, collapse = "; "), "."),
    if (length(free) > 0) paste0(" We fitted its ", in_words(free), "."),
    if (length(held) > 0) paste0(" We held ", in_words(paste(names(held), "at", vapply(held, format, ""))), "."),
    if (bounded > 0) paste0(" For ", bounded, " of the participants, an estimate was at an end of its range.")
  )
}

in_words <- function(items) {
  if (length(items) > 1) paste(toString(utils::head(items, -1)), "and", utils::tail(items, 1)) else items
}

estimation_sentence <- function(fit) {
  if (!is_pooled(fit)) {
    return("Parameters were estimated for each participant by maximum likelihood.")
  }
  if (is.null(fit[["pooling"]])) {
    return("Participants' estimates were partially pooled.")
  }
  latents <- fit$hierarchy$latents
  between <- fit$hierarchy[["stimulus_terms"]]
  formulas <- paste(names(fit$pooling$formulas), sub("~", "~ ", vapply(fit$pooling$formulas, deparse1, "")))
  priors <- vapply(names(latents), function(name) {
    prior <- signif(zapsmall(latents[[name]]$prior), 3)
    sprintf(
      "for %s (%s scale), normal(%s, %s) on the mean, an SD of %s on effects and half-normal(%s) on SDs",
      name, latents[[name]]$link, prior[["centre"]], prior[["centre_sd"]], prior[["effect_sd"]], prior[["sd"]]
    )
  }, "")
  paste0(
    "We fitted a hierarchical Bayesian model, in which each parameter was normal across participants on its link scale",
    if (length(formulas) > 0) paste0(", with means that followed ", in_words(formulas)),
    ". ", population_sentences(fit),
    "The priors were: ", paste(priors, collapse = "; "), ". ",
    if (fit$pooling$guessing) {
      paste0(
        "A share of participants, with a beta(", toString(fit$hierarchy$guess_prior), ") prior, could be guessing. "
      )
    },
    if (length(between) > 0) {
      paste0(
        "Since ", in_words(between), " varied between stimuli, the intervals allow for the stimuli being a sample ",
        "(design effect ", signif(fit$hierarchy$design_effect, 2), "). "
      )
    },
    "We report posterior medians and central intervals from Markov chain Monte Carlo. ",
    describe_convergence(fit$convergence, fit$pooling)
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
  paste0(
    if (length(following) > 0) paste0("The same predictors could also affect ", in_words(following), ". "),
    if (length(hierarchy$latents) > 1 && is.finite(hierarchy$correlation_shape)) {
      paste0("Parameters were correlated across participants, with an LKJ(", hierarchy$correlation_shape, ") prior. ")
    }
  )
}

comparison_sentence <- function(margin) {
  paste0(
    "We compared models by BIC, computed for each participant and summed. A model won a participant if its BIC was ",
    "the lowest", if (margin > 0) paste(" by", margin, "or more"), "."
  )
}

validation_sentence <- function(folds, in_turn, guarded) {
  paste0(
    "We cross-validated the models in ", folds, " folds, ",
    if (in_turn) {
      "scoring each stretch of a participant's steps, but for a function's first, by a fit to the other steps."
    } else {
      "holding out whole stimuli within each participant, with the same folds for every model."
    },
    if (guarded) {
      " After n training responses, a held-out probability p became (n p + p0) / (n + 1), with p0 that of a guess."
    }
  )
}
