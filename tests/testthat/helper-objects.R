# One of every kind of object that users may save. Each fixtures/objects-*.rds holds these as one
# version of their layout made them, and must never be made again: a new layout gets a new file.
example_objects <- function() {
  trials <- roughness_trials(2, seed = 1, n_prompt = 20, n_completion = 10)
  responses <- simulate_choices(maxent_learner(c(1, 8)), trials, 6, gamma = 1, seed = 1)
  learners <- list(a = maxent_learner(1:3), b = ideal_observer())
  fits <- lapply(learners, fit_choices, trials, responses)
  clusters <- cluster_participants(confusion_matrices(trials, responses), seed = 1)
  global <- function(code) eval(substitute(code), globalenv())
  brownian <- custom_kernel(global(function(a, b) outer(a, b, pmin)))
  kernel <- brownian + periodic_kernel() * matern_kernel(1)
  own <- custom_learner(global(function(x, y, new_x) list(mean = 0 * new_x, sd = 1)))
  task <- teaching_task(sin, 0:6, 1.5, gp_learner(rbf_kernel(), 0.1))
  tasks <- random_tasks(task, 3, seed = 1)
  teacher <- custom_teacher(global(function(y, ...) y))
  drawing <- series_trials(3, 12, 5)
  drawn <- simulate_drawings(maxent_learner(1), drawing, 3, 0.5, seed = 1)
  believers <- list(
    maxent_learner(2), gp_learner(kernel, 0.1), compositional_learner(), guessing_learner(), own
  )
  beliefs <- lapply(believers, learn, 1:10, staircase)
  c(beliefs, learners, fits, list(
    kernel, own, teacher, optimal_teacher(), trials, drawing, task,
    teach(spread_teacher(), task, 2),
    compare_teachers(list(a = teacher), task, 1, replicates = 2, seed = 1),
    fit_lessons(teacher, tasks, simulate_lessons(teacher, tasks, 2, 1, seed = 1), "known"),
    fit_drawings(maxent_learner(1:2), drawing, drawn),
    pool_participants(fits$a, effective_size = 50),
    compare_fits(!!!fits), model_frequencies(compare_fits(!!!fits)),
    cross_validate(!!!fits, folds = 2, seed = 1), check_predictions(fits$a, 5, seed = 1),
    clusters$confusions, clusters, check_clusters(clusters, 20, seed = 1),
    recover_parameters(learners$a, trials, 4, seed = 1),
    recover_models(learners, trials, 3, 1, replicates = 1),
    estimate_power(learners, trials, 3, 1, replicates = 2),
    estimate_power(
      learners$b, trials, 4, 1,
      replicates = 2, effects = gamma ~ age, populations = function(n) data.frame(age = seq_len(n))
    ),
    analyse_experiment("roughness", trials, responses, seed = 1, learners = learners)
  ))
}

# Numbers that make an object do its work again, and not just show what it stored.
exercise_object <- function(object) {
  printed <- utils::capture.output(print(object))
  stopifnot(length(printed) > 0)
  small <- funclearn::roughness_trials(1, seed = 1, n_prompt = 20, n_completion = 5)
  switch(utils::tail(setdiff(class(object), "data.frame"), 1),
    funclearn_kernel = funclearn::covariance(object, 1:3),
    funclearn_learner = funclearn::score_options(object, small),
    funclearn_belief = stats::predict(object, c(2.5, 12)),
    funclearn_task = funclearn::expected_utility(object, 2.2),
    funclearn_teacher = {
      learner <- funclearn::gp_learner(funclearn::rbf_kernel(), 0.1)
      funclearn::teach(object, funclearn::teaching_task(sin, 0:5, NULL, learner), 2)$x
    },
    funclearn_fit = list(
      as.data.frame(object), stats::predict(object), stats::simulate(object, seed = 1)
    ),
    as.data.frame(object)
  )
}
