# What recovery, power and stimulus selection share: models for a planned design, populations of
# simulated people, and simulated experiments that may fail one at a time.

# A model of whichever kind the design calls for. A fit brings its own population and, unless there are
# `trials`, its own design.
planned_model <- function(agent, trials = NULL, ...) {
  if (!inherits(agent, "funclearn_fit")) {
    return(model_for(trials, agent, ...))
  }
  check_method(agent)
  fit <- open_fit(agent)
  model <- if (is.null(trials)) fitted_model(fit) else redesigned_model(fit$model, trials)
  model$by <- NULL
  model$fitted <- fit$estimates[intersect(names(model_parameters(fit$model)), names(model_parameters(model)))]
  model
}

planned_models <- function(learners, trials, ...) {
  check_named_list(learners)
  if (length(learners) < 2) abort_input("{.arg learners} must hold two models or more.")
  models <- lapply(learners, planned_model, trials, ...)
  designs <- lapply(models, function(model) list(class(model), model$info, model$responses[c("person", "index")]))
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
    lapply(Filter(Negate(is_discrete), model_parameters(model)), typical_values, n)
  } else {
    as.list(vec_slice(model$fitted, sample.int(nrow(model$fitted), n, replace = TRUE)))
  }
  given <- list()
  if (!is.null(population)) {
    check_function(population)
    given <- as.list(population(n))
    check_named_list(given, "population(n)")
  }
  simulated_people(model, n, replace(values, names(given), given), held = names(given))
}

# How well a design does depends on who is simulated, so every result says who was.
describe_population <- function(values) {
  spans <- vapply(values, function(each) {
    ends <- signif(stats::quantile(each, c(0.5, 0.05, 0.95), type = 1, names = FALSE), 2)
    if (ends[2] == ends[3]) short(ends[1]) else paste0(ends[1], " (", ends[2], " to ", ends[3], ")")
  }, "")
  if (length(spans) > 0) toString(paste(names(spans), spans)) else "no parameters"
}

print_populations <- function(populations, argument) {
  if (length(populations) > 0) {
    print_lines("Simulated people, by median (and middle 90%). Set them with `", argument, "`.")
    for (name in names(populations)) print_lines("* ", name, ": ", populations[[name]])
  }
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
    list(replicate = i, seed = seeds[i], people = vec_slice(people, (i - 1) * n + seq_len(n)), ...)
  })
}

# `n_trials` keeps a random subset of each person's trials, the same for all who share a design.
simulate_experiment <- function(model, people, n_trials = NULL, carried = "participant") {
  plan <- plan_for(model, nrow(people))
  if (!is.null(n_trials)) {
    shuffled <- sample.int(nrow(model$info))[plan$index]
    turn <- stats::ave(shuffled, plan$person, FUN = function(own) rank(own, ties.method = "first"))
    plan <- vec_slice(plan, turn <= n_trials)
  }
  simulated_rows(model, plan, people, carried)
}

# A fit whose model keeps its responses attached.
fit_with_responses <- function(model) {
  fit <- fit_model(model)
  fit$model <- model
  fit
}

# Returns the stacked `results` of the experiments that ran, and the `failures` of those that did not.
run_experiments <- function(jobs, analyse, ...) {
  outcomes <- map_jobs(jobs, try_experiment, analyse = analyse, ...)
  failed <- vapply(outcomes, is.character, logical(1))
  failures <- data_frame(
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
