# Some agents win or lose by a setting that the researcher had to guess, or by a habit that they
# happen to mimic. Rivals that rule this out join a comparison as guessing does.

# A named list of the learners or teachers that must be compared beside a model's own.
rival_agents <- function(model) UseMethod("rival_agents")

#' @export
rival_agents.default <- function(model) rival_learners(model$agent)

#' @export
rival_agents.funclearn_lesson_model <- function(model) {
  if (is_baseline(model)) list() else list("even spacing" = even_teacher(model$options$n_points))
}

# The models of those rivals, by name. Their responses have the model's own parameters.
rival_models <- function(model) {
  shared <- setdiff(names(model$parameters), weight_names(model))
  response_ranges <- model$ranges[names(model$ranges) %in% shared]
  lapply(rival_agents(model), function(agent) {
    rival <- rlang::exec(model_for, model$design, agent, response_ranges, !!!model$options)
    rival$by <- model$by
    rival
  })
}

# The rivals that some named `models` call for and lack, with a message.
missing_rivals <- function(models) {
  joined <- list()
  for (model in models) {
    rivals <- rival_models(model)
    for (name in names(rivals)) {
      present <- c(models, joined)
      if (any(vapply(present, is_same_account, logical(1), rivals[[name]]))) {
        next
      }
      label <- utils::tail(make.unique(c(names(present), name)), 1)
      joined[[label]] <- rivals[[name]]
      inform_user("{.val {label}} joins, to make the test of the other models fair.")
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
