learners <- list(maxent = maxent_learner(), gp = ideal_observer())

test_that("recovery counts what simulating and comparing by hand counts", {
  populations <- list(maxent = function(n) list(window = 40, gamma = 0.3))
  recovery <- recover_models(
    learners, rough, 30, seed = 1, replicates = 2, populations = populations
  )
  # Each experiment's own seed gives the same choices again, so the counts must agree exactly.
  jobs <- with_seed(1, contest_jobs(planned_models(learners, rough), list(n = 30), 2, populations))
  wins <- vapply(jobs[1:2], function(job) {
    responses <- simulate_choices(maxent_learner(40), rough, 30, gamma = 0.3, seed = job$seed)
    fits <- lapply(learners, fit_choices, rough, responses)
    as.data.frame(compare_fits(!!!fits, margin = 0, add_lapses = FALSE))$wins_bic
  }, numeric(3))
  expect_lt(max(wins), 30)
  expect_equal(as.data.frame(recovery)$participants[1:3], rowSums(wins) / 60)
})

test_that("power grows with people, and is nil between identical models", {
  power <- estimate_power(
    learners, rough, c(3, 20), seed = 1, n_trials = c(10, 45), replicates = 10
  )
  table <- as.data.frame(power)
  expect_equal(table$power[table$n == 3], rep(0, 4))
  expect_equal(table$power[table$n == 20 & table$n_trials == 45], c(1, 1))
  twins <- list(a = ideal_observer(), b = ideal_observer())
  expect_equal(as.data.frame(estimate_power(twins, rough, 20, 1, replicates = 3))$power, c(0, 0))
  recovery <- recover_models(twins, rough, 5, 1, replicates = 1, add_guessing = FALSE)
  expect_equal(as.data.frame(recovery)$participants, rep(0.5, 4))
  expect_refused(estimate_power(learners, rough, n_trials = 46), "at most 45")
})

test_that("a replicate that fails is reported with its cause, and the others are kept", {
  population <- function(n) list(window = c(2, 2, 70, 2, 2, 2))
  expect_message(
    recovery <- recover_parameters(
      maxent_learner(), rough, 2, 1, replicates = 3, population = population
    ),
    "1 of the simulated experiments failed.*too long"
  )
  expect_equal(recovery$failures$replicate, 2)
  expect_equal(unique(as.data.frame(recovery)$replicate), c(1, 3))
  expect_refused(recover_parameters(maxent_learner(), rough, lapsed = TRUE), "lapsed")
})

test_that("recovery from a fit simulates as many responses as its participants gave", {
  tasks <- random_tasks(reference_task(), 8, seed = 1)
  given <- subset(
    simulate_lessons(spread_teacher(), tasks, 2, 1, seed = 1, n_points = 5), trial %in% 1:4
  )
  model <- planned_model(fit_lessons(spread_teacher(), tasks, given, "known"))
  simulated <- with_seed(1, simulate_experiment(model, draw_population(model, 3, NULL)))
  expect_equal(c(table(simulated$participant, simulated$trial)), rep(5, 3 * 4))
})

test_that("a pilot's fit gives the population for a larger design", {
  pilot <- fit_choices(maxent_learner(2), rough, subset(rough_responses, trial %in% 1:6))
  planned <- planned_model(pilot, rough)
  expect_equal(planned$fitted$gamma, as.data.frame(pilot)$gamma)
  expect_equal(
    nrow(with_seed(1, simulate_experiment(planned, draw_population(planned, 2, NULL)))), 2 * 45
  )
  expect_refused(recover_parameters(pilot, "junk"), "trials")
  expect_refused(
    recover_models(list(a = pilot, b = fit_choices(ideal_observer(), rough, rough_responses))),
    "design"
  )
})

test_that("every result prints whom it simulated", {
  short <- function(n) list(window = sample(1:10, n, TRUE))
  expect_output(
    print(recover_parameters(maxent_learner(), rough, 200, seed = 1)),
    "window 2. \\(. to 4.\\), gamma"
  )
  expect_output(
    print(recover_parameters(maxent_learner(), rough, 200, 1, population = short)),
    "window . \\(1 to 10\\)"
  )
  recovery <- recover_models(
    learners, rough, 200, 1, replicates = 1, populations = list(maxent = short)
  )
  expect_output(print(recovery), "maxent: window . \\(1 to 10\\)")
})
