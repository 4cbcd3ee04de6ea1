# What a methods paragraph says about fits.

# The sentences about some named fits, whose models have their responses attached, by their place in
# the paragraph. Only the models of the fits that are `introduced` are described.
fit_sentences <- function(fits, introduced = fits) {
  about_data <- function(fit) c(data_sentence(fit), response_sentence(fit$model))
  is_hierarchical <- vapply(fits, is_pooled, logical(1))
  pooled <- fits[is_hierarchical]
  list(
    data = unlist(lapply(fits, about_data), use.names = FALSE),
    models = models_sentences(introduced),
    # What would be said of each model alone. It shows where two results have the same models.
    accounts = lapply(seq_along(introduced), function(i) models_sentences(introduced[i])),
    estimation = if (!all(is_hierarchical)) {
      "Parameters were estimated for each participant by maximum likelihood."
    },
    pooling = unlist(Map(pooling_sentences, pooled, names(pooled)), use.names = FALSE),
    software = software_sentence()
  )
}

models_sentences <- function(fits) {
  # A range that all of the rivals have is given once.
  rivals <- Filter(function(fit) !is_baseline(fit$model), fits)
  shared <- if (length(rivals) > 1) Reduce(intersect, lapply(rivals, free_ranges))
  rival_names <- in_words(quoted(names(rivals)))
  has_habits <- function(fit) length(default_habits(fit$model)) > 0
  c(
    unlist(Map(model_sentence, names(fits), fits, settings_sentences(fits), list(shared))),
    if (length(shared) > 0) {
      paste0("For ", rival_names, " alike, we fitted the ", in_words(shared), ".")
    },
    if (any(vapply(fits, has_habits, logical(1)))) {
      "The habits and the errors of response were fitted too, within their default ranges."
    },
    use.names = FALSE
  )
}

# For each fit, how its model was set up, which may be "". A long account is not given twice.
settings_sentences <- function(fits) {
  settings <- vapply(fits, function(fit) toString(in_phrases(settings_phrases(fit$model))), "")
  is_repeat <- duplicated(settings) & nchar(settings) > 60
  first <- names(fits)[match(settings, settings)]
  settings[is_repeat] <- paste("the same settings as", quoted(first[is_repeat]))
  ifelse(nzchar(settings), paste0(" It had ", settings, "."), "")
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
    paste(", with separate parameters for each", in_words(name_in_words(model$by)))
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

# The free parameters that only describe habits or noise, and that the user left alone.
default_habits <- function(model) {
  is_habit <- function(parameter) is_free(parameter) && parameter$nuisance
  setdiff(names_where(model_parameters(model), is_habit), names(model$ranges))
}

# For each other free parameter, words such as "lapse rate (from 0 to 1)".
free_ranges <- function(fit) {
  free <- Filter(is_free, model_parameters(fit$model))
  free <- free[setdiff(names(free), default_habits(fit$model))]
  range_of <- function(name) {
    own <- fit[["searched"]][[name]]
    if (is.null(own)) {
      return(values_open_to(free[[name]]))
    }
    varies <- vctrs::vec_unique_count(own[c("lower", "upper")]) > 1
    paste0(range_in_words(range(own$lower, own$upper)), if (varies) " at the widest")
  }
  sprintf("%s (%s)", parameter_words(free), vapply(names(free), range_of, ""))
}

# What the model called `name` is, with the sentence on its `settings`. `shared` are the ranges that
# another sentence gives.
model_sentence <- function(name, fit, settings, shared) {
  model <- fit$model
  agents <- if (is.object(model$agent)) list(model$agent) else model$agent
  idea <- in_words(vapply(agents, agent_idea, ""))
  if (length(agents) > 1) {
    idea <- paste("a mixture, pick by pick, of", idea)
  }
  sentences <- c(
    paste0("The model ", quoted(name), " was ", idea, "."),
    unlist(lapply(agents, agent_extension, model$design))
  )
  paste0(paste(sentences, collapse = " "), settings, parameter_sentences(fit, shared))
}

# Which parameters were fitted or held, and how many estimates were at a limit. Each sentence starts
# with a space.
parameter_sentences <- function(fit, shared) {
  model <- fit$model
  free <- setdiff(free_ranges(fit), shared)
  # The agent's settings have told of its own values already.
  holdable <- union(names(model$parameters), names(model$ranges))
  held <- if (!is_baseline(model)) Filter(Negate(is_free), model_parameters(model))
  held <- held[intersect(names(held), holdable)]
  held_at <- paste("the", parameter_words(held), "at", vapply(held, values_open_to, ""))
  paste0(
    "",
    if (length(free) > 0) paste0(" We fitted its ", in_words(free), "."),
    if (length(held) > 0) paste0(" We held ", in_words(held_at), "."),
    bounds_sentence(fit)
  )
}

# It is NULL unless an estimate that matters is at an end of its range.
bounds_sentence <- function(fit) {
  parameters <- Filter(function(parameter) !parameter$nuisance, model_parameters(fit$model))
  count <- function(flags) length(unique(fit$estimates$participant[flags & fit$estimates$at_bound]))
  counts <- vapply(limit_flags(fit)[names(parameters)], count, integer(1))
  listed <- paste("the", parameter_words(parameters), "of", with_noun(counts, "participant"))
  if (any(counts > 0)) {
    paste0(" Estimates lay at an end of their range for ", in_words(listed[counts > 0]), ".")
  }
}

# `margin` is the lead in BIC that wins a participant, and `by` names any columns of groups.
comparison_sentence <- function(margin, by) {
  lead <- if (margin > 0) paste(" by", margin, "or more")
  paste0(
    "We compared models by BIC, computed for each participant and summed",
    if (length(by) > 0) paste(", overall and within each", in_words(name_in_words(by))), ". ",
    "A model won a participant if its BIC was the lowest", lead, "."
  )
}

# `models` are names. `how` ends the sentence by saying what was left out, and `guarded` says
# whether held-out probabilities were mixed with a guess.
validation_sentence <- function(models, folds, how, guarded) {
  guard <- if (guarded) {
    paste(
      " So that no surprise had a probability of 0, each held-out probability was mixed with that",
      "of a guess, which counted as one more training response."
    )
  }
  paste0("We cross-validated ", in_words(quoted(models)), " in ", folds, " folds, ", how, guard)
}

pseudo_r2_sentence <- paste(
  "Pseudo-R-squared is 1 less the ratio of the held-out log-likelihood to that of uniformly random",
  "responses."
)

# How the fit called `name` was pooled.
pooling_sentences <- function(fit, name) UseMethod("pooling_sentences")
