#' Write a methods paragraph
#'
#' Describes what was fitted, in words and with citations: the model, its fixed values, the ranges that were searched
#' and the options. It is a draft for your paper, so add what only you know, such as what a custom learner does and
#' why you chose these models.
#'
#' @param ... Fits, named as they should be called, or results of [compare_fits()] and [cross_validate()]. A
#'   comparison also describes its models, so it needs no fits beside it. What they share is said once.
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
  arguments <- rlang::enquos(...)
  if (length(arguments) == 0) abort_input("{.fn describe_methods} needs a fit or a comparison.")
  objects <- lapply(arguments, rlang::eval_tidy)
  compares <- vapply(objects, inherits, TRUE, c("funclearn_comparison", "funclearn_cross_validation"))
  for (object in objects[compares]) {
    check_version(object)
    if (is.null(object[["methods"]])) abort_input("This comparison does not record its models. Compare the fits again.")
  }
  parts <- c(
    if (!all(compares)) list(fit_sentences(named_fits(!!!objects[!compares]))),
    lapply(objects[compares], `[[`, "methods")
  )
  gather <- function(name) unlist(lapply(parts, `[[`, name))
  text <- paste(unique(c(
    gather("data"), gather("models"), gather("estimation"), unlist(lapply(objects[compares], comparison_sentence)),
    gather("software")
  )), collapse = " ")
  cited <- vapply(names(references), grepl, TRUE, text, fixed = TRUE)
  structure(
    unname(c(text, sort(c(references[cited], package_reference()), method = "radix"))), class = "funclearn_methods"
  )
}

#' @export
print.funclearn_methods <- function(x, ...) {
  writeLines(c(strwrap(x[1]), "", "References", strwrap(x[-1], exdent = 2)))
  invisible(x)
}

# The sentences about some named fits, by their place in the paragraph.
fit_sentences <- function(fits) {
  each <- function(write) unlist(lapply(fits, write), use.names = FALSE)
  list(
    data = each(function(fit) c(data_sentence(fit), if (!is_baseline(fit$model)) response_sentence(fit$model))),
    models = unlist(Map(model_sentence, names(fits), fits), use.names = FALSE),
    estimation = each(estimation_sentence),
    software = paste0(
      "Analyses used R ", getRversion(), " and funclearn ", getNamespaceVersion("funclearn"),
      " (The funclearn maintainers, ", package_year, ")."
    )
  )
}

data_sentence <- function(fit) {
  paste0(
    "We modelled ", with_commas(sum(fit$estimates$n_trials)), " ", fit$model$kind, "s of ",
    count_participants(fit$estimates$participant),
    if (!is.null(fit$model$by)) paste(", with separate parameters for each", in_words(fit$model$by)), "."
  )
}

model_sentence <- function(name, fit) {
  model <- fit$model
  agents <- if (is.object(model$agent)) list(model$agent) else model$agent
  what <- in_words(vapply(agents, agent_phrase, ""))
  details <- sub(paste0("^\\Q", model$name, "\\E[,:] "), "", setdiff(model$description, model$name), perl = TRUE)
  parameters <- model_parameters(model)
  free <- Filter(is_free, parameters)
  held <- if (!is_baseline(model)) Filter(Negate(is_free), parameters)
  paste0(
    "The model ", quoted(name), " was ", if (length(agents) > 1) "a mixture, pick by pick, of ", what, ".",
    if (length(details) > 0) paste0(" Its settings were: ", paste(details, collapse = "; "), "."),
    if (length(free) > 0) {
      paste0(" We fitted its ", in_words(paste0(names(free), " (", vapply(free, format, ""), ")")), ".")
    },
    if (length(held) > 0) paste0(" We held ", in_words(paste(names(held), "at", vapply(held, format, ""))), ".")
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
  formulas <- paste(names(fit$pooling$formulas), sub("~", "~ ", vapply(fit$pooling$formulas, deparse1, "")))
  priors <- vapply(names(latents), function(name) {
    prior <- signif(latents[[name]]$prior, 3)
    sprintf(
      "for %s (%s scale), normal(%s, %s) on the mean, an SD of %s on effects and half-normal(%s) on SDs",
      name, latents[[name]]$link, prior[["centre"]], prior[["centre_sd"]], prior[["effect_sd"]], prior[["sd"]]
    )
  }, "")
  paste0(
    "We fitted a hierarchical Bayesian model, in which each parameter was normal across participants on its link scale",
    if (length(formulas) > 0) paste0(", with means that followed ", in_words(formulas)),
    ". The priors were: ", paste(priors, collapse = "; "), ". ",
    if (fit$pooling$guessing) {
      paste0(
        "A share of participants, with a beta(", toString(fit$hierarchy$guess_prior), ") prior, could be guessing. "
      )
    },
    "We report posterior medians and central intervals from Markov chain Monte Carlo. ",
    describe_convergence(fit$convergence, fit$pooling)
  )
}

comparison_sentence <- function(result) {
  if (inherits(result, "funclearn_comparison")) {
    return(paste0(
      "We compared models by BIC, computed for each participant and summed. A model won a participant if its BIC was ",
      "the lowest", if (result$margin > 0) paste(" by", result$margin, "or more"), "."
    ))
  }
  paste0(
    "We cross-validated the models in ", max(result$pointwise$fold), " folds, ",
    if (result$in_turn) {
      "scoring each stretch of a participant's steps by a fit to the earlier ones."
    } else {
      "holding out whole stimuli within each participant, with the same folds for every model."
    }
  )
}
