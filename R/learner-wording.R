# How a learner or a teacher (an `agent`) describes itself in a methods paragraph. Whatever it cites
# is listed in references.R.

# What it is, to follow "The model was".
agent_idea <- function(agent) UseMethod("agent_idea")

#' @export
agent_idea.default <- function(agent) paste0("our own (", agent$name, ")")

# How it was set up, as a phrase, or NULL if there is nothing to say.
agent_settings <- function(agent) UseMethod("agent_settings")

#' @export
agent_settings.default <- function(agent) {
  declared <- vapply(own_parameters(as.list(agent[["parameters"]])), format, "")
  if (length(declared) > 0) paste(names(declared), declared, collapse = "; ")
}

# A sentence on how its use with this `design` goes beyond its paper, or NULL.
agent_extension <- function(agent, design) UseMethod("agent_extension")

#' @export
agent_extension.default <- function(agent, design) NULL
