# Puts together a methods paragraph. Each learner, teacher and kind of response has its own words.

#' Write a methods paragraph
#'
#' Describes what was fitted, in words and with citations: the model, its fixed values, the ranges
#' of its free parameters and the options. It also describes a study's design and a power analysis.
#' It is a draft for your paper, so add what only you know, such as how you made the stimuli,
#' what a custom learner does and why you chose these models.
#'
#' @param ... Fits, named as they should be called, a [study()], or results of [estimate_power()],
#'   [participant_flow()], [compare_fits()], [cross_validate()], [model_frequencies()],
#'   [cluster_participants()] and [analyse_experiment()]. A comparison also describes its models, so
#'   it needs no fits beside it. What they share is said once.
#' @return A `funclearn_methods`: a character vector whose first element is the text, and whose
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
  for (i in seq_along(objects)) {
    check_describable(objects[[i]], i)
  }
  text <- methods_paragraph(methods_parts(with_analyses_opened(objects)))
  structure(c(text, references_cited_in(text)), class = "funclearn_methods")
}

#' @export
print.funclearn_methods <- function(x, ...) {
  writeLines(c(strwrap(x[1]), "", "References", strwrap(x[-1], exdent = 2)))
  invisible(x)
}

# The classes that describe themselves. Fits are described together.
described_alone <- c(
  "funclearn_study", "funclearn_power", "funclearn_flow", "funclearn_comparison",
  "funclearn_cross_validation", "funclearn_frequencies", "funclearn_clusters", "funclearn_analysis"
)

check_describable <- function(object, position) {
  if (!inherits(object, c("funclearn_fit", described_alone))) {
    abort_input(c(
      "Can't describe argument {position}, which is {describe_value(object)}.",
      i = "Give a fit, a {.fn study}, or the result of {.fn estimate_power}, {.fn participant_flow},
      {.fn compare_fits}, {.fn cross_validate}, {.fn model_frequencies}, {.fn cluster_participants}
      or {.fn analyse_experiment}."
    ))
  }
  if (!is.data.frame(object)) check_version(object)
}

# The `objects`, with each whole analysis replaced by its comparison and any clusters.
with_analyses_opened <- function(objects) {
  is_analysis <- vapply(objects, inherits, logical(1), "funclearn_analysis")
  results <- lapply(unname(objects[is_analysis]), `[`, c("comparison", "clusters"))
  c(objects[!is_analysis], Filter(Negate(is.null), unlist(results, recursive = FALSE)))
}

# What there is to say of some objects. Each part is a list of sentences, named by their place in
# the paragraph.
methods_parts <- function(objects) {
  is_fit <- vapply(objects, inherits, logical(1), "funclearn_fit")
  comparisons <- Filter(function(object) inherits(object, "funclearn_comparison"), objects)
  compared <- unlist(lapply(unname(comparisons), `[[`, "fits"), recursive = FALSE)
  c(
    without_repeated_models(lapply(objects[!is_fit], own_sentences)),
    if (any(is_fit)) list(uncompared_sentences(named_fits(!!!objects[is_fit]), compared)),
    list(list(software = software_sentence()))
  )
}

# Each model is introduced once, by the result with the most models that has it.
without_repeated_models <- function(parts) {
  accounts <- lapply(parts, `[[`, "accounts")
  introduced <- list()
  for (i in order(-lengths(accounts))) {
    is_new <- !vctrs::vec_in(as.list(accounts[[i]]), introduced)
    if (!all(is_new)) parts[[i]]$models <- unlist(accounts[[i]][is_new])
    introduced <- c(introduced, accounts[[i]])
  }
  parts
}

own_sentences <- function(object) {
  switch(intersect(class(object), described_alone)[1],
    funclearn_study = list(design = study_sentences(object)),
    funclearn_power = list(power = power_sentences(object)),
    funclearn_flow = list(flow = flow_sentence(object)),
    funclearn_frequencies = list(comparison = frequencies_sentence(object)),
    funclearn_clusters = list(clusters = clusters_sentence(object)),
    recorded_methods(object)
  )
}

# The sentences about some `fits`. One whose model is among those `compared` takes its name there,
# and is not introduced again.
uncompared_sentences <- function(fits, compared) {
  name_among_compared <- function(fit) {
    is_alike <- function(other) {
      identical(other$model[c("agent", "ranges")], fit$model[c("agent", "ranges")]) &&
        (is_pooled(fit) || identical(other$model$options, fit$model$options))
    }
    names_where(compared %||% list(), is_alike)[1]
  }
  known_names <- vapply(fits, name_among_compared, "")
  is_known <- !is.na(known_names)
  names(fits)[is_known] <- known_names[is_known]
  for (i in seq_along(fits)) {
    fits[[i]]$model <- fitted_model(fits[[i]])
  }
  fit_sentences(fits, introduced = fits[!is_known])
}

# A comparison keeps its sentences, and not its fits.
recorded_methods <- function(comparison) {
  if (is.null(comparison[["methods"]])) {
    abort_input("This comparison does not record its models. Compare the fits again.")
  }
  comparison[["methods"]]
}

# The sentences of all parts, place by place, and each only once. A long text has a paragraph each
# for the study, the models and any hierarchical fit.
methods_paragraph <- function(parts) {
  paragraph_of <- function(places) {
    sentences <- unlist(lapply(places, function(place) lapply(parts, `[[`, place)))
    paste(unique(sentences), collapse = " ")
  }
  paragraphs <- c(
    paragraph_of(c("design", "power", "flow")),
    paragraph_of(c("data", "models", "estimation", "comparison", "clusters")),
    paragraph_of("pooling")
  )
  text <- paste(paragraphs[nzchar(paragraphs)], collapse = "\n\n")
  paste(text, paragraph_of("software"))
}
