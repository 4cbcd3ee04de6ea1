# How a learner or a teacher (an `agent`) describes itself in a methods paragraph. Whatever it cites
# is listed in references.R.

# What it is, to follow "The model was".
agent_idea <- function(agent) UseMethod("agent_idea")

#' @export
agent_idea.default <- function(agent) paste0("our own (", agent$name, ")")

# How it was set up, as phrases that can follow "It had". They hold no code.
agent_settings <- function(agent) UseMethod("agent_settings")

#' @export
agent_settings.default <- function(agent) given_in_words(agent[["parameters"]])

# Phrases for those of the researcher's `given` parameters that have one value. Free ones are
# described with the fit. `words` are as in with_words().
given_in_words <- function(given, words = character()) {
  held <- Filter(Negate(is_free), with_words(own_parameters(as.list(given)), words))
  values_in_words(parameter_words(held), vapply(held, function(one) as.double(one$values), 1))
}

# One account of the `settings` of some parts of a design, such as tasks. That is a list of phrases
# for each part, by its name. What all share is said once, and at `most` so many that differ.
phrases_by_part <- function(settings, noun, most = Inf) {
  shared <- Reduce(intersect, settings)
  own <- Filter(length, lapply(settings, setdiff, shared))
  describe <- function(alike) {
    nouns <- if (length(alike) > 1) paste0(noun, "s") else noun
    paste(in_words(own[[alike[1]]]), "in", nouns, first_few(quoted(names(own)[alike])))
  }
  accounts <- vapply(group_rows(unname(own)), describe, "")
  rest <- if (length(accounts) > most) paste0("settings of their own in the other ", noun, "s")
  c(utils::head(accounts, most), rest, shared)
}

# A sentence on how its use with this `design` goes beyond its paper, or NULL.
agent_extension <- function(agent, design) UseMethod("agent_extension")

#' @export
agent_extension.default <- function(agent, design) NULL
