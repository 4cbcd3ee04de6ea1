# Hands a model with its responses to the estimators in src/core/estimation.

# Calls `use` with what every estimator takes, and then frees what the core made for it.
with_problem <- function(model, use, likelihood = core_likelihood(model)) {
  force(likelihood)
  on.exit(core_release(likelihood))
  axes <- core_axes(model, all_parameters(model))
  use(list(likelihood = likelihood, people = person_rows(model), axes = axes))
}

core_axes <- function(model, parameters) {
  Map(core_axis, parameters, is_setting = seq_along(parameters) <= length(model$settings))
}

# Calls `use(problem, group)` for each group of own_ranges(), with a problem of those people and
# their ranges. It gives a table with `each` rows for each person, and those are put in order.
with_own_problems <- function(model, use, each = 1) {
  ranges <- own_ranges(model)
  tables <- with_problem(model, function(problem) {
    lapply(ranges, function(group) {
      problem$people <- problem$people[group$people]
      problem$axes <- core_axes(model, group$parameters)
      use(problem, group)
    })
  })
  person <- rep(unlist(lapply(ranges, `[[`, "people")), each = each)
  vec_slice(stack_rows(tables), order(person))
}

# Shares the people out among the workers, and stacks the rows that `job(model, done, ...)` gives for each share.
# The job calls done() after each person.
map_people <- function(model, job, ...) {
  shares <- even_shares(nrow(model$people), worker_count())
  parts <- lapply(shares, function(share) {
    keep_responses(model, if (length(shares) == 1) TRUE else model$responses$person %in% share)
  })
  stack_rows(map_shares(parts, nrow(model$people), job, ..., announces = TRUE))
}

# A row for each person: the best parameters, loglik, identified and, where the kind has one, rmse.
maximise <- function(model) map_people(model, maximise_part)

maximise_part <- function(model, done) {
  with_own_problems(model, function(problem, group) {
    best <- core_maximise(problem, done)
    data_frame(
      parameter_table(model, best$values),
      loglik = best$loglik, identified = best$identified,
      rmse = if (!model$discrete) core_rmse(problem, best$values)
    )
  })
}

parameter_table <- function(model, values) {
  parameters <- all_parameters(model)
  data_frame(!!!Map(function(parameter, k) {
    if (is.integer(parameter$values)) as.integer(values[, k]) else values[, k]
  }, parameters, seq_along(parameters)), .size = nrow(values))
}

# A table of people with a column for every parameter. Those that it lacks take their unfitted values.
with_all_parameters <- function(model, people) {
  parameters <- all_parameters(model)
  data_frame(!!!Map(function(name, parameter) {
    people[[name]] %||% parameter$value %||% parameter$values[1]
  }, names(parameters), parameters), .size = nrow(people))
}

parameter_matrix <- function(model, people) {
  matrix(as.double(unlist(with_all_parameters(model, people))), nrow(people))
}

# For each of the people, the values of their `setting` and of the response's `parameters`.
split_values <- function(model, people) {
  values <- parameter_matrix(model, people)
  is_setting <- seq_len(ncol(values)) <= length(model$settings)
  lapply(seq_len(nrow(values)), function(i) {
    list(setting = values[i, is_setting], parameters = values[i, !is_setting])
  })
}

# The log-likelihood of each response. `people` has a row for each of the model's.
pointwise_loglik <- function(model, people, likelihood = core_likelihood(model)) {
  with_problem(model, likelihood = likelihood, function(problem) {
    core_pointwise(problem, parameter_matrix(model, people))[order(unlist(problem$people))]
  })
}
