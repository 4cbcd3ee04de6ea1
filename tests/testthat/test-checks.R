# Calls a function, and returns "accepted", "refused" or the text of any other condition.
outcome_of <- function(name, arguments) {
  # A folder that is left over would make a writer refuse anything.
  unlink(c("page", "figures", "?"), recursive = TRUE)
  tryCatch(
    {
      suppressMessages(do.call(name, arguments))
      "accepted"
    },
    funclearn_error = function(error) "refused",
    condition = conditionMessage
  )
}

# What goes wrong when one argument of a sound call is given bad values.
argument_problems <- function(argument, name, arguments) {
  # Nothing takes these three. The others are right for some arguments, but must never crash.
  nonsense <- list(NA, list(list()), -1e300)
  doubtful <- list(NULL, character(), data.frame(), "?", 1e12)
  with_value <- function(value) {
    arguments[argument] <- list(value)
    outcome_of(name, arguments)
  }
  found <- c(
    setdiff(vapply(nonsense, with_value, ""), "refused"),
    setdiff(vapply(doubtful, with_value, ""), c("refused", "accepted"))
  )
  sprintf("%s(%s): %s", name, argument, found)
}

# What goes wrong with a function's `sound` arguments, and with each of them spoilt in turn.
function_problems <- function(name, sound) {
  call <- match.call(get(name), as.call(c(name, sound)))
  arguments <- as.list(call)[-1]
  unsound <- setdiff(outcome_of(name, arguments), "accepted")
  to_spoil <- setdiff(c(names(formals(name)), names(arguments)), "...")
  spoilt <- lapply(to_spoil, argument_problems, name, arguments)
  c(sprintf("%s(): %s", name, unsound), unlist(spoilt))
}

test_that("every argument of every exported function refuses nonsense with a classed error", {
  skip_on_cran()
  trials <- roughness_trials(2, seed = 1, n_prompt = 20, n_completion = 10)
  responses <- simulate_choices(maxent_learner(c(1, 8)), trials, 6, gamma = 1, seed = 1)
  maxent <- maxent_learner(2)
  kernel <- rbf_kernel()
  learners <- list(a = maxent, b = ideal_observer())
  fit <- fit_choices(maxent, trials, responses)
  confusions <- confusion_matrices(trials, responses)
  task <- reference_task(candidates = 0:5)
  drawing <- series_trials(2, 12, 5)
  drawn <- simulate_drawings(maxent, drawing, 1, 0.5, seed = 1)
  pilot <- system.file("extdata", "pilot", package = "funclearn")
  withr::local_dir(withr::local_tempdir())
  write.csv(as.data.frame(trials), "curves.csv")
  write_wu2018_file("searches.csv")
  steps <- data.frame(
    participant = 1, trial = 1, step = 1:4, x = 1:4, y = c(1, 3, 2, 4), response = 2
  )
  alm <- alm_learner(1, 1)
  predictions <- fit_predictions(alm, steps)
  lesson <- data.frame(participant = 1, trial = 1, x = 1)
  taught <- lesson_trials(task, lesson)
  copies <- simulate_drawings(task$learner, taught, 1, 0.1, seed = 1)
  blank <- drawing_trials(data.frame(trial = rep(1:3, each = 5), curve = "target", x = 1:5, y = NA))
  sketches <- simulate_drawings(gp_learner(kernel), blank, 4, 0.1, seed = 1)
  block <- task_block(task, "a")
  checked <- cbind(responses, checks_failed = 0)
  sound <- list(
    alm_learner = list(),
    analyse_experiment = list(trials = trials, responses = responses),
    belief_parts = list(learn(gp_learner(kernel), 1, 1)),
    changepoint_kernel = list(kernel, kernel, 1),
    check_clusters = list(cluster_participants(confusions, seed = 1), 20),
    check_learner = list(maxent),
    check_predictions = list(fit, 2),
    choice_rates = list(confusions),
    choice_trials = list(as.data.frame(trials), kernel),
    cluster_participants = list(confusions),
    compare_fits = list(a = fit, b = fit),
    compare_teachers = list(list(a = spread_teacher()), task, 1, replicates = 2),
    compositional_learner = list(),
    compositional_trials = list(1, n_prompt = 9, n_completion = 3),
    confusion_matrices = list(trials, maxent),
    consent_page = list("a"),
    constant_kernel = list(),
    counterbalance = list(block, block),
    covariance = list(kernel, 1),
    cross_validate = list(fit),
    custom_kernel = list(outer),
    custom_learner = list(identity),
    custom_teacher = list(function(...) 1),
    delosh_trials = list("linear", 1),
    describe_methods = list(a = fit),
    drawing_trials = list(as.data.frame(drawing), kernel),
    error_teacher = list(),
    estimate_kernel = list(blank, sketches, resolution = 5),
    estimate_power = list(learners, trials, 2, replicates = 1),
    exam_learner = list(),
    exclude_participants = list(checked),
    exemplar_learner = list(),
    expected_utility = list(task, 1),
    even_teacher = list(n_points = 3),
    extrema_teacher = list(),
    fit_choices = list(maxent, trials, responses),
    fit_drawings = list(maxent, drawing, drawn),
    fit_lessons = list(spread_teacher(), task, lesson, "known"),
    fit_predictions = list(alm, steps),
    fit_searches = list(alm, steps, 1:4),
    free_parameter = list(0, 1),
    gp_learner = list(kernel),
    guessing_learner = list(),
    ideal_observer = list(),
    iterated_trials = list(taught, copies, 2),
    known_effects = list(guessing_learner()),
    learn = list(maxent, 1:9, 1:9),
    lesson_trials = list(task, lesson),
    linear_kernel = list(),
    matern_kernel = list(1),
    maxent_learner = list(),
    measure_drawings = list(drawing, drawn),
    measure_predictions = list(steps),
    mixture_learner = list(a = maxent),
    model_frequencies = list(diag(2)),
    optimal_teacher = list(),
    participant_flow = list(checked),
    pedagogical_learner = list(task$learner, error_teacher(), 1, 0:5),
    periodic_kernel = list(),
    plot_choice_rates = list(fit),
    plot_drawings = list(a = fit_drawings(maxent, drawing, drawn)),
    plot_learning_curves = list(a = predictions, nsim = 1),
    plot_picks = list(a = fit_searches(alm, steps, 1:4)),
    plot_predictions = list(a = predictions),
    pool_participants = list(fit),
    prediction_trials = list(steps),
    question_page = list(a = survey_question("a")),
    random_tasks = list(task, 1),
    random_teacher = list(),
    rational_quadratic_kernel = list(),
    rbf_kernel = list(),
    read_curves = list("curves.csv"),
    read_experiment = list(pilot),
    read_responses = list(file.path(pilot, "results")),
    read_study = list(file.path(pilot, "results")),
    recover_models = list(learners, trials, 2, replicates = 1),
    recover_parameters = list(maxent, trials, 2),
    roughness_trials = list(1),
    rule_learner = list(),
    save_figures = list(analyse_experiment("roughness", trials, responses), "figures"),
    score_options = list(maxent, trials),
    score_teachers = list(taught, copies),
    search_trials = list(steps, 1),
    select_trials = list(learners, trials, 1),
    simulate_choices = list(maxent, trials, 1, 1),
    simulate_drawings = list(maxent, drawing, 1, 1),
    simulate_lessons = list(spread_teacher(), task, 1, 1),
    simulate_predictions = list(alm, steps, 1, 1),
    simulate_searches = list(alm, search_trials(steps, 1), 1, 1),
    simulate_study = list(study(task_block(trials, "main")), maxent, 1, "page"),
    spectral_mixture_kernel = list(),
    spread_teacher = list(),
    study = list(block),
    survey_question = list("a", "b"),
    task_block = list(task, "a"),
    teach = list(spread_teacher(), task, 1),
    teaching_task = list(sin, 1:3, 1, maxent),
    text_pages = list("a"),
    typicality_trials = list(1),
    uncertainty_teacher = list(),
    white_kernel = list(),
    write_experiment = list(task, "page"),
    wu2018_searches = list("searches.csv")
  )
  # A server would listen on whatever was accepted, so its arguments have a test of their own.
  imported <- c("autoplot", "tidy", "glance")
  exported <- getNamespaceExports("funclearn")
  expect_setequal(names(sound), setdiff(exported, c(imported, "serve_experiment")))

  # Thousands of errors follow. Their templates are still filled in, but wrapping each to the
  # console's width would take a fifth of the time.
  rlang::local_bindings(
    conditionMessage.funclearn_error = function(c) paste(c$message, collapse = " "),
    .env = globalenv()
  )
  problems <- unlist(Map(function_problems, names(sound), sound), use.names = FALSE)
  expect_equal(problems, character())
})

test_that("a damaged object is an error and not a crash", {
  trials <- rough
  trials$x <- trials$x[-1]
  expect_refused(core_maxent_scores(maxent_learner(), core_layout(trials), 1L), "damaged")
  kernel <- rbf_kernel()
  kernel$parameters <- 1
  expect_refused(covariance(kernel, 1:3), "damaged")
  belief <- learn(maxent_learner(2), 1:10, staircase)
  belief$forward$weights <- numeric(50)
  expect_refused(predict(belief, 11), "damaged")
})
