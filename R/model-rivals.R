# Some learners win or lose by a setting that the researcher had to guess. Rivals who have it free
# join a comparison as guessing does.

# The models of an agent's rivals, by name. Their responses have the model's own parameters.
rival_models <- function(model) {
  response_ranges <- model$ranges[names(model$ranges) %in% names(model$parameters)]
  lapply(rival_learners(model$agent), function(learner) {
    rival <- rlang::exec(model_for, model$design, learner, response_ranges, !!!model$options)
    rival$by <- model$by
    rival
  })
}

# The rivals that some named `models` call for and lack, with a message.
missing_rivals <- function(models) {
  joined <- list()
  for (caller in names(models)) {
    rivals <- rival_models(models[[caller]])
    for (name in names(rivals)) {
      present <- c(models, joined)
      if (any(vapply(present, is_same_account, logical(1), rivals[[name]]))) {
        next
      }
      label <- utils::tail(make.unique(c(names(present), name)), 1)
      joined[[label]] <- rivals[[name]]
      inform_user("{.val {label}} joins, for a fair test of {.val {caller}}. It may take minutes.")
    }
  }
  joined
}

# Whether two models differ at most in where their parameters' ranges start and end.
is_same_account <- function(model, other) {
  identical(model$description, other$description) &&
    identical(model$by, other$by) &&
    setequal(free_parameters(model), free_parameters(other))
}
