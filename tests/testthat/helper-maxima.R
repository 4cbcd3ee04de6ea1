# People of every kind of response, each simulated from another model than those that are fitted to
# them. A case's `fit(...)` takes any of its `agents`, and further arguments of its fit function.
misfit_cases <- function(people) {
  gp <- function(...) gp_learner(rbf_kernel(...), 0.3, free = "lengthscale")
  choices <- roughness_trials(5, n_prompt = 20, n_completion = 10)
  waves <- wave_trials(3)
  task <- teaching_task(sin, seq(0, 9, by = 0.5), NULL, gp_learner(rbf_kernel(1.5), 0.1))
  tasks <- random_tasks(task, 6)
  steps <- delosh_trials("quadratic", blocks = 3)
  tiles <- random_search_trials(5, 1:15, noise_sd = 0.3)
  rough_searcher <- gp_learner(matern_kernel(nu = 1.5), 0.3, free = "lengthscale")
  responses <- list(
    choices = simulate_choices(ideal_observer(), choices, people, 0.05, lapse = 0.1),
    drawings = drawings_of(curve_of(maxent_learner(3)), waves, people, 0.3, 4),
    lessons = simulate_lessons(extrema_teacher(), tasks, people, 2, lapse = 0.1),
    predictions = anchored_people(steps, people),
    searches = habitual_searchers(rough_searcher, tiles, people, 3, 0.5)
  )
  list(
    choices = list(
      agents = list(MaxEnt = maxent_learner(1:6), GP = gp(5)),
      fit = function(agent, ...) fit_choices(agent, choices, responses$choices, lapse = TRUE, ...)
    ),
    drawings = list(
      agents = list(MaxEnt = maxent_learner(1:4), GP = gp(3), ALM = alm_learner(rate = 0.5)),
      fit = function(agent, ...) {
        fit_drawings(agent, waves, responses$drawings, resolution = 10, ...)
      }
    ),
    lessons = list(
      agents = list(
        Uncertainty = uncertainty_teacher(),
        Error = error_teacher(),
        Greedy = optimal_teacher("greedy")
      ),
      fit = function(agent, ...) fit_lessons(agent, tasks, responses$lessons, "known", ...)
    ),
    predictions = list(
      agents = list(
        ALM = alm_learner(), EXAM = exam_learner(), MaxEnt = maxent_learner(1:2),
        GP = gp_learner(rbf_kernel(15, 50^2), 5, free = "lengthscale")
      ),
      fit = function(agent, ...) fit_predictions(agent, responses$predictions, ...)
    ),
    searches = list(
      agents = list(GP = gp(2), ALM = alm_learner(rate = 1), MaxEnt = maxent_learner(1:2)),
      fit = function(agent, ...) fit_searches(agent, responses$searches, 1:15, ...)
    )
  )
}

# A random part of what a parameter may be: one of its values, or a stretch of them.
smaller_range <- function(parameter) {
  if (is_discrete(parameter)) {
    return(parameter$values[sample.int(length(parameter$values), 1)])
  }
  typical <- to_link(parameter, parameter$typical)
  ends <- sort(from_link(parameter, typical + 2 * parameter$spread * rnorm(2)))
  ends <- pmin(pmax(ends, parameter$range[1]), parameter$range[2])
  if (runif(1) < 0.5) unique(ends) else parameter$plainest %||% ends[1]
}

# How much better each person is fitted within smaller ranges of some of the parameters, at the
# most.
gains_of_smaller_models <- function(case, agent, count) {
  whole <- case$fit(agent)
  free <- free_parameters(whole$model)
  gains <- replicate(count, {
    restricted <- free[sample.int(length(free), min(sample.int(2, 1), length(free)))]
    ranges <- lapply(all_parameters(whole$model)[restricted], smaller_range)
    case$fit(agent, ranges = ranges)$estimates$loglik - whole$estimates$loglik
  })
  apply(matrix(gains, ncol = count), 1, max)
}

# The highest log-likelihood that optim() finds for a model of one person. `as_values` turns its
# vector into the named values of the parameters.
optim_loglik <- function(model, start, lower, upper, as_values = identity) {
  values <- parameter_matrix(model, data_frame(.size = 1L))
  colnames(values) <- names(all_parameters(model))
  with_problem(model, function(problem) {
    loglik <- function(point) {
      free <- as_values(point)
      values[, names(free)] <- free
      sum(core_pointwise(problem, values))
    }
    control <- list(fnscale = -1)
    optim(start, loglik, method = "L-BFGS-B", lower = lower, upper = upper, control = control)$value
  })
}
