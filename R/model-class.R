# A model joins a learner or teacher (its `agent`) to a design, for one kind of response. Fitting, comparison,
# validation and recovery are written once, against the generics in this file.
#   kind         what one response is called, such as "choice"
#   info         a row for each trial of the design: trial, condition, participant, checksum
#   columns      those of the user's rows that hold the answer
#   settings     the declarations of the agent's parameters. Changing one is costly
#   parameters   those of the response, such as gamma and its habits, in the order of its likelihood
#   options      the arguments of model_for() that make the same model of another design or agent
#   baseline     the agent that learns nothing. It has the same habits
#   discrete     whether responses have probabilities, and not densities
#   ordered      whether a response depends on the steps before it
#   description  lines that say what the design settled
#   is_personal  whether each person has ranges of their own; see model-own-ranges.R
#   cache        an environment for whatever can be made again. Fits are saved without it
# attach_responses() adds the user's `data`, the `people` to be fitted and the table of `responses`.
new_model <- function(kind, design, agent, info, columns, settings, parameters, ranges, baseline,
                      name = agent$name, description = format(agent), options = list(),
                      discrete = TRUE, ordered = FALSE, cache = new_cache(), ...) {
  clash <- intersect(names(settings), names(parameters))
  refuse_any(clash, "Fits already use the name{?s} {.val {clash}}. Call the parameter something else.")
  # A script may hold a habit that one of its designs has no use for.
  unused <- intersect(names(ranges), names_where(parameters, Negate(is_shown)))
  unused <- Filter(function(name) identical(as.double(ranges[[name]]), parameters[[name]]$values), unused)
  check_parameter_names(setdiff(names(ranges), unused), names_where(c(settings, parameters), is_shown), "ranges")
  structure(
    list(
      kind = kind, name = name, description = description, design = design, agent = agent, info = info,
      columns = columns, settings = within_ranges(settings, ranges),
      parameters = without_idle(within_ranges(parameters, ranges), ranges),
      options = options, ranges = ranges, baseline = baseline, discrete = discrete,
      ordered = ordered, is_personal = TRUE, cache = cache, ...
    ),
    class = c(paste0("funclearn_", kind, "_model"), "funclearn_model")
  )
}

# The model for an agent and a design, whose class says which kind of response it calls for.
model_for <- function(design, agent, ranges = NULL, ...) {
  if (!is.null(ranges) && !identical(unname(ranges), list())) check_named_list(ranges)
  UseMethod("model_for")
}

#' @export
model_for.default <- function(design, agent, ranges = NULL, ...) {
  abort_input("{.arg trials} must be a design, such as one from {.fn choice_trials} or {.fn prediction_trials}.")
}

# Checks the user's `data` and makes a table with a row for each response: `row` (its first in the data), `size`
# (the observations in it) and its answer. One of several rows also lists them in `rows`, and one that this model
# cannot use says why in `unusable`. `located` has each row's participant, trial, `index` (a row of `info`), `rank`
# (the participant's) and `person`. Responses are sorted by rank and index, whatever the order of the data. Where a wild
# answer has a density, `log_guess` is its log. An ordered model gives its `runs` as an attribute.
gather_responses <- function(model, data, located) UseMethod("gather_responses")

# The likelihood of the model's responses, as the core takes it; see r_likelihood() for one that is written in R.
core_likelihood <- function(model) UseMethod("core_likelihood")

# New answers, in the user's layout, with the row of `plan` that each belongs to as `.response`. The plan has
# `person`, `participant` and `index`, and any answers whose shape is to be copied. `people` has their parameters.
draw_responses <- function(model, plan, people) UseMethod("draw_responses")

# The model's predictions beside the user's rows. `located` and `people` are as above.
predict_responses <- function(model, data, located, people) UseMethod("predict_responses")

# The same model with a lapse rate, for a kind that has none by default. It is NULL if the model has one, or
# holds it.
lapsing_model <- function(model) UseMethod("lapsing_model")

#' @export
lapsing_model.default <- function(model) NULL

# Named summaries of the attached responses, for predictive checks. `people` has the fitted parameters.
response_statistics <- function(model, people) UseMethod("response_statistics")

# The same for rows that were simulated from the model's own responses.
simulated_row_statistics <- function(model, rows, people) UseMethod("simulated_row_statistics")

#' @export
simulated_row_statistics.default <- function(model, rows, people) {
  response_statistics(attach_quietly(model, numbered_rows(rows)), people)
}

#' @export
response_statistics.default <- function(model, people) {
  answers <- unlist(model$responses[[utils::tail(model$columns, 1)]])
  c("mean answer" = mean(answers), "SD of the answers" = stats::sd(answers))
}

# `state(setting, responses)` does the work that one setting needs for some rows of the responses. It returns a
# function from the response's parameters to those rows' log-likelihoods. Values come as named lists.
r_likelihood <- function(model, state) {
  named <- function(values, parameters) as.list(stats::setNames(values, names(parameters)))
  core_r_likelihood(function(setting, rows) {
    pointwise <- state(named(setting, model$settings), vec_slice(model$responses, rows))
    function(parameters) pointwise(named(parameters, model$parameters))
  }, nrow(model$responses), length(model$parameters))
}

new_cache <- function() new.env(parent = emptyenv())

with_new_cache <- function(model) replace(model, "cache", list(new_cache()))

cached <- function(model, name, value) rlang::env_cache(model$cache, name, value)

is_shown <- function(parameter) parameter$shown

all_parameters <- function(model) c(model$settings, model$parameters)

model_parameters <- function(model) Filter(is_shown, all_parameters(model))

free_parameters <- function(model) names_where(all_parameters(model), is_free)

weight_names <- function(model) names_where(model$parameters, function(parameter) isTRUE(parameter$weight))

# Weights sum to 1, so the last is not free.
count_free <- function(parameters) {
  free <- Filter(is_free, parameters)
  length(free) - any(vapply(free, function(parameter) isTRUE(parameter$weight), TRUE))
}

model_df <- function(model) count_free(all_parameters(model))

model_grid <- function(model) first_settings(model$settings)

is_baseline <- function(model) identical(class(model$agent), class(model$baseline))

# The same agent, options and ranges, on another design of the same kind.
redesigned_model <- function(model, design) {
  if (!identical(class(design), class(model$design)) && is.object(model$design)) {
    abort_input("{.arg trials} must be of the kind that was fitted.")
  }
  other <- rlang::exec(model_for, design, model$agent, model$ranges, !!!model$options)
  other$by <- model$by
  other
}

# Guessing, with the same noise in its responses as the model has.
baseline_model <- function(model) {
  baseline <- rlang::exec(model_for, model$design, model$baseline, !!!model$options)
  shared <- intersect(names_where(baseline$parameters, is_free), names(model$parameters))
  baseline$parameters[shared] <- model$parameters[shared]
  for (name in intersect(names(model$ranges), shared)) baseline$ranges[name] <- model$ranges[name]
  baseline[["scale"]] <- model[["scale"]]
  baseline$by <- model$by
  baseline
}

# The same, with the model's own responses.
guessing_version <- function(model) replace(baseline_model(model), attached_fields, model[attached_fields])

# A named list of the guessing models, which is empty if some named `models` have one already. No learner
# may win by a habit that guessing lacks. So there are several if none has the habits of all the others.
missing_baselines <- function(models) {
  if (any(vapply(models, is_baseline, TRUE))) {
    return(list())
  }
  candidates <- lapply(models, baseline_model)
  baselines <- list()
  for (candidate in candidates[order(-vapply(candidates, model_df, 1))]) {
    has_its_habits <- function(baseline) all(active_parameters(candidate) %in% active_parameters(baseline))
    if (!any(vapply(baselines, has_its_habits, TRUE))) baselines <- c(baselines, list(candidate))
  }
  labels <- make.unique(c(names(models), rep("guessing", length(baselines))))
  stats::setNames(baselines, utils::tail(labels, length(baselines)))
}

active_parameters <- function(model) names_where(model$parameters, is_active)
