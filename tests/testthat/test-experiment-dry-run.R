choices <- roughness_trials(2, seed = 1, n_prompt = 30, n_completion = 10)
plan <- study(
  consent_page("Yes?"),
  text_pages("Prices", conditions = "a"),
  question_page(
    stop = survey_question("May you stop?", c("No", "Yes"), correct = "Yes"),
    attempts = 2
  ),
  counterbalance(
    task_block(choices, "choices", attention_checks = 2, lists = 2),
    task_block(delosh_trials("quadratic", 1, seed = 1), "predictions", display = "bars")
  ),
  task_block(series_trials(2), "drawings"),
  task_block(reference_task(), "lessons"),
  task_block(random_search_trials(2, picks = 3), "searches", goal = "best", conditions = "b"),
  question_page(
    sure = survey_question("How sure?", 1:5),
    age = survey_question("Age?", type = "number", limits = c(18, 70))
  ),
  conditions = c("a", "b"),
  debriefing = "Thanks"
)

test_that("a dry run of all five tasks is read, accounted for and fitted", {
  learner <- gp_learner(rbf_kernel(3), 0.3)
  dir <- simulate(
    plan,
    learner,
    40,
    tempfile(),
    dropouts = 0.2,
    failed_checks = 0.2,
    failed_comprehension = 0.2,
    seed = 1
  )
  blocks <- quietly(exclude_participants(read_study(dir)))
  flow <- participant_flow(blocks)
  expect_equal(nrow(flow), 40)
  reasons <- c(
    "did not finish",
    "failed the comprehension questions",
    "failed 2 of 2 attention checks"
  )
  expect_true(all(reasons %in% flow$reason))
  finishers <- table(flow[flow$complete, c("condition", "order", "list")])
  expect_lte(diff(range(finishers)), 1)
  expect_setequal(blocks$choices$sure, 1:5)
  expect_true(is.numeric(blocks$choices$sure))
  expect_gte(min(blocks$choices$age), 18)
  expect_equal(unique(blocks$searches$condition), "b")
  expect_equal(unique(c(table(blocks$choices$participant))), 3)

  few <- lapply(blocks, function(block) block[block$participant == block$participant[1], ])
  designs <- study_designs(plan)
  fits <- quietly(list(
    fit_choices(learner, designs$choices, few$choices),
    fit_drawings(learner, designs$drawings, few$drawings),
    fit_lessons(spread_teacher(), designs$lessons, few$lessons, "known"),
    fit_searches(learner, few$searches, 1:20),
    fit_predictions(learner, few$predictions)
  ))
  for (fit in fits) {
    expect_output(print(fit), "1 simulated participant")
  }
  expect_equal(fits[[5]]$model$scale, c(0, 250))
})

test_that("a dry run's conditions differ as they were told to", {
  plan <- study(task_block(rough, "main"), conditions = c("short", "long"))
  run <- function() {
    simulate(
      plan,
      maxent_learner(),
      20,
      tempfile(),
      window = c(short = 2, long = 20),
      gamma = 3,
      lapse = 0,
      seed = 1
    )
  }
  dir <- run()
  responses <- read_responses(dir)
  pilot <- fit_choices(maxent_learner(), rough, responses)
  estimates <- as.data.frame(pilot)
  expect_near(
    tapply(estimates$window, estimates$condition, median)[c("short", "long")],
    c(2, 20),
    2
  )
  expect_equal(sort(attr(dir, "parameters")$main$window), rep(c(2, 20), each = 10))
  expect_identical(read_responses(run()), responses)
  expect_identical(read_experiment(dir, responses), list(main = rough))
  again <- attr(simulate(plan, pilot, 40, tempfile(), seed = 1), "parameters")
  expect_equal(sum(again$main$window < 10), 20)

  write_lines(page_session("real", "s1", "2026-01-01T10:00:00Z"), "answers-s1.json", dir)
  expect_equal(unique(quietly(read_responses(dir))$participant), "real")
  expect_refused(simulate(plan, maxent_learner(), 2, dir), "already has content")
  expect_refused(simulate(plan, maxent_learner(), 2, tempfile(), gama = 2), "gama")
  expect_refused(
    simulate(plan, maxent_learner(), 2, tempfile(), gamma = c(short = 2)),
    'condition has "long", "short"'
  )
})

test_that("answers at the end of the page's scale are fitted as censored", {
  trials <- delosh_trials("linear", 2, seed = 1)
  plan <- study(task_block(trials, "main", y_limits = c(80, 200)))
  responses <- read_responses(simulate(
    plan,
    exam_learner(),
    2,
    tempfile(),
    width = 3,
    rate = 0.5,
    seed = 1
  ))
  expect_equal(responses$at_edge, responses$response %in% c(80, 200))
  expect_gt(sum(responses$at_edge), 10)
  fit <- function(...) logLik(fit_predictions(exam_learner(), ...))
  bare <- responses[c("participant", "trial", "step", "x", "y", "response")]
  expect_equal(fit(responses), fit(bare, limits = c(80, 200)))
  responses$upper_limit[1] <- 250
  expect_refused(fit(responses), "different scales")
})

test_that("a study and a power analysis are described", {
  text <- describe_methods(plan)
  expect_match(
    text[1],
    "one of 2 conditions \\(a, b\\), one of 2 orders and one of 2 stimulus lists"
  )
  expect_match(text[1], "8 predictions followed by feedback and 45 without.*setting a bar")
  expect_match(text[1], "setting a bar, on a scale from 0 to 250")
  expect_match(text[1], "highest value, in 2 rounds of 3 picks")
  expect_match(text[1], "Latin square.*without noise, and an option could be picked again")
  expect_match(text[2], "jsPsych")
  learners <- list(MaxEnt = maxent_learner(2), GP = ideal_observer())
  power <- estimate_power(learners, choices, n = 5, replicates = 3, seed = 1)
  found <- round(100 * as.data.frame(power)$power[1])
  expect_match(
    describe_methods(power)[1],
    paste0("3 simulated experiments.*If MaxEnt is true, power was ", found, "%")
  )
})

test_that("parameters that are named by a question's options go with each person's answer", {
  ask <- function(text) survey_question(text, c("child", "adult"))
  block <- task_block(roughness_trials(1, seed = 1), "main")
  run <- function(plan, window) {
    simulate_study(plan, maxent_learner(), 8, tempfile(), window = window, seed = 1)
  }
  plan <- study(question_page(age = ask("Age?")), block)
  dir <- run(plan, c(child = 2, adult = 9))
  answers <- unique(read_study(dir)$main[c("participant", "age")])
  people <- merge(answers, attr(dir, "parameters")$main)
  expect_equal(c(table(paste(people$age, people$window))), c("adult 9" = 4, "child 2" = 4))
  expect_refused(run(plan, c(young = 2, old = 9)), 'age has "adult", "child"')
  expect_refused(run(study(block), c(young = 2)), "Give the study")
  twice <- study(question_page(age = ask("Age?"), friend = ask("Your friend's?")), block)
  expect_refused(run(twice, c(child = 2, adult = 9)), "age and friend")
})

test_that("two dry runs that are read together are never spliced into one", {
  plan <- study(task_block(roughness_trials(2, seed = 1), "main"))
  dry_run <- function(window, n) {
    simulate_study(plan, maxent_learner(window), n, tempfile(), dropouts = 0.3, seed = 1)
  }
  dirs <- c(dry_run(2, 6), dry_run(40, 4))
  read <- function(...) suppressMessages(read_study(...))$main
  expect_equal(nrow(read(dirs, retakes = TRUE)), nrow(read(dirs[1])) + nrow(read(dirs[2])))
  expect_match(capture_messages(read_study(dirs)), "more than once", all = FALSE)
})
