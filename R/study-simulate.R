# What recovery, power and stimulus selection share: models for a planned design, populations of
# simulated people, and simulated experiments that may fail one at a time.

# A model of whichever kind the design calls for. A fit brings its own population and, unless there are
# `trials`, its own design.
planned_model <- function(agent, trials = NULL, ...) {
  if (inherits(agent, "funclearn_fit")) {
    check_no_dots(...)
    model <- agent$model
    if (!is.null(trials)) {
      lesson <- if (model$kind == "lesson") list(n_points = round(stats::median(model$responses$size)))
      model <- do.call(planned_model, c(model$recipe[1], list(trials), model$recipe[-1], lesson))
      if (model$kind != agent$model$kind) abort_input("{.arg trials} must be of the kind that was fitted.")
    }
    model$fitted <- agent$estimates[names(model_parameters(agent$model))]
    return(model)
  }
  build <- if (inherits(trials, "funclearn_choice_trials")) {
    choice_model
  } else if (inherits(trials, "funclearn_drawing_trials")) {
    drawing_model
  } else if (inherits(trials, "funclearn_task") || rlang::is_bare_list(trials)) {
    lesson_model
  } else {
    abort_input("{.arg trials} must be choice trials, drawing trials or teaching tasks.")
  }
  options <- list(...)
  do.call(check_no_dots, options[!rlang::names2(options) %in% names(formals(build))[-(1:2)]])
  build(agent, trials, ...)
}

planned_models <- function(learners, trials, ...) {
  check_named_list(learners)
  if (length(learners) < 2) abort_input("{.arg learners} must hold two models or more.")
  models <- lapply(learners, planned_model, trials, ...)
  designs <- lapply(models, function(model) list(model$kind, model$info, model$responses[c("person", "index")]))
  if (length(unique(designs)) > 1) {
    abort_input("The models in {.arg learners} must be of the same design.")
  }
  models
}

# The parameters of `n` people. What `population` does not give is drawn from the fit, if the model
# came from one, and otherwise from plausible values.
draw_population <- function(model, n, population) {
  check_size(n, 1e6, "simulated participants in all")
  values <- if (is.null(model$fitted)) {
    continuous <- model$settings[continuous_names(model$settings)]
    c(typical_parameters(model, n), lapply(continuous, values_near_start, n))
  } else {
    as.list(take_rows(model$fitted, sample.int(nrow(model$fitted), n, replace = TRUE)))
  }
  given <- list()
  if (!is.null(population)) {
    check_function(population)
    given <- as.list(population(n))
    check_named_list(given, "population(n)")
  }
  simulated_people(model, n, replace(values, names(given), given), held = names(given))
}

values_near_start <- function(parameter, n) {
  ends <- to_scale(parameter, parameter$range)
  centre <- min(max(to_scale(parameter, parameter$starts), ends[1]), ends[2])
  from_scale(parameter, pmin(pmax(stats::rnorm(n, centre, diff(ends) / 14), ends[1]), ends[2]))
}

draw_populations <- function(models, n, populations) {
  if (!is.null(populations)) {
    check_named_list(populations)
    for (name in names(populations)) check_option(name, names(models), "names(populations)")
  }
  Map(function(model, name) draw_population(model, n, populations[[name]]), models, names(models))
}

# One job for each simulated experiment, with its own people and seed.
experiment_jobs <- function(people, n, ...) {
  replicates <- nrow(people) %/% n
  seeds <- job_seeds(replicates, NULL)
  lapply(seq_len(replicates), function(i) {
    list(replicate = i, seed = seeds[i], people = take_rows(people, (i - 1) * n + seq_len(n)), ...)
  })
}

# `n_trials` keeps a random subset of each person's trials, the same for all who share a design.
simulate_experiment <- function(model, people, n_trials = NULL) {
  design <- design_for(model, people$participant)
  if (!is.null(n_trials)) {
    shuffled <- sample.int(nrow(model$info))[design$index]
    turn <- stats::ave(shuffled, design$participant, FUN = function(own) rank(own, ties.method = "first"))
    design <- take_rows(design, turn <= n_trials)
  }
  draw_responses(model, design, people)
}

maximise_responses <- function(model, responses) {
  model <- attach_responses(model, responses)
  groups <- participant_rows(model)
  best <- maximise(model, groups)
  new_table(!!!best, bic = bic_of(best$loglik, model$df, observations(model, groups)))
}

# Returns the stacked `results` of the experiments that ran, and the `failures` of those that did not.
run_experiments <- function(jobs, analyse, ...) {
  outcomes <- map_jobs(jobs, try_experiment, analyse = analyse, ...)
  failed <- vapply(outcomes, is.character, logical(1))
  failures <- new_table(
    replicate = vapply(jobs[failed], `[[`, integer(1), "replicate"),
    truth = vapply(jobs[failed], `[[`, "", "truth"), cause = as.character(outcomes[failed])
  )
  if (all(failed)) abort_input(c("Every simulated experiment failed.", x = "{failures$cause[1]}"))
  if (any(failed)) inform_user("{describe_failures(failures)}")
  list(results = stack_rows(outcomes[!failed]), failures = failures)
}

try_experiment <- function(job, analyse, ...) {
  tryCatch(with_seed(job$seed, analyse(job, ...)), error = conditionMessage)
}

describe_failures <- function(failures) {
  causes <- sort(table(one_line(failures$cause)), decreasing = TRUE)
  paste0(
    nrow(failures), " of the simulated experiments failed and are left out: ",
    first_few(paste0(names(causes), " (", causes, ")"), 3)
  )
}

print_failures <- function(study) if (nrow(study$failures) > 0) print_lines(describe_failures(study$failures))
