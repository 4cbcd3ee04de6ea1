# Puts together a methods paragraph. Each learner, teacher and kind of response has its own words.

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
