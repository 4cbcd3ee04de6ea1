# The power to find effects on a model's parameters; see estimate_power().

effect_power <- function(model, pooling, sizes, replicates, population, threshold, seed) {
  check_function(population, "populations")
  columns <- formula_columns(pooling$formulas, names(with_seed(1, population(sizes[[1]][["n"]]))))
  jobs <- with_seed(seed, unlist(recursive = FALSE, lapply(sizes, function(size) {
    Map(function(replicate, seed) {
      people <- planned_people(model, size[["n"]], population, columns)
      list(replicate = replicate, seed = seed, people = people, truth = model$name, n_trials = size[["n_trials"]])
    }, seq_len(replicates), job_seeds(replicates, NULL))
  })))
  people <- stack_rows(lapply(jobs, `[[`, "people"))
  groups <- Filter(function(values) length(unique(values)) <= 4, people[columns])
  group <- if (length(groups) > 0) do.call(paste, unname(groups)) else model$name
  simulated <- vapply(split(people[free_parameters(model)], group), describe_population, "")
  study <- run_experiments(jobs, find_effects, model = model, pooling = pooling, columns = columns, level = threshold)
  new_object(
    c(study, list(populations = simulated, threshold = threshold)),
    c("funclearn_effect_power", "funclearn_power")
  )
}

# One experiment's people, with a row for each of a person's conditions. A parameter that `population` does not give
# is the same in all of a person's rows.
planned_people <- function(model, n, population, columns) {
  given <- population(n)
  check_columns(given, columns, "populations(n)")
  person <- c(vctrs::vec_group_id(given[["participant"]] %||% seq_len(nrow(given))))
  if (max(person) != n) abort_input("{.code populations({n})} must give {n} participants, not {max(person)}.")
  own <- as.list(given[setdiff(names(given), c("participant", columns))])
  check_parameter_names(names(own), names(model_parameters(model)), "populations(n)")
  usual <- vec_slice(draw_population(model, n, NULL), person)
  people <- simulated_people(model, nrow(given), replace(as.list(usual[-1]), names(own), own), names(own))
  data_frame(usual[1], people[-1], given[columns])
}

find_effects <- function(job, model, pooling, columns, level) {
  carried <- c("participant", columns)
  responses <- simulate_experiment(model, job$people, job$n_trials, carried)
  pooling$seed <- job$seed
  person <- c(vctrs::vec_group_id(job$people$participant))
  model$by <- as_by(setdiff(carried, names(group_values(job$people[carried], person))), model)
  pooled <- suppressWarnings(
    suppressMessages(pool_model(attach_quietly(model, responses), pooling), "funclearn_message"),
    "funclearn_warning_convergence"
  )
  if (!pooled$convergence$converged) abort_input("The chains did not converge.")
  effects <- tidy(pooled, effects = "fixed", conf.level = level)
  is_asked <- effects$parameter %in% names(pooling$formulas) & effects$term != "(Intercept)"
  effects <- effects[is_asked, c("parameter", "term", "estimate", "conf.low", "conf.high")]
  data_frame(n = length(unique(job$people$participant)), n_trials = job$n_trials, replicate = job$replicate, effects)
}

#' @export
as.data.frame.funclearn_effect_power <- function(x, ...) {
  check_table_method(x, ...)
  summarise_by(x$results, c("parameter", "term", "n", "n_trials"), function(own) {
    c(power_of(own$conf.low > 0 | own$conf.high < 0), estimate = stats::median(own$estimate))
  })
}

#' @export
power_goal.funclearn_effect_power <- function(study, table) {
  list(
    goal = paste0("a ", 100 * study$threshold, "% interval that excludes 0"),
    panels = paste0(table$parameter, ": ", table$term)
  )
}
