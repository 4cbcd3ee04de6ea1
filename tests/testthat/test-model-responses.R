given <- withr::with_seed(1, transform(
  rough_responses,
  group = factor(ifelse(participant < "simulated_07", "young", "old"), c("young", "old")),
  block = 1 + (as.integer(trial) %% 2), rt = runif(540), n = 3
)[sample(540), ])

test_that("columns that are constant within a person join the fit's table", {
  fit <- fit_choices(maxent_learner(), rough, given)
  people <- as.data.frame(fit)
  expect_equal(people$group, factor(rep(c("young", "old"), each = 6), c("young", "old")))
  expect_equal(people[c("n_given", "n")], data.frame(n_given = rep(3, 12), n = 45L))
  expect_false(any(c("block", "rt") %in% names(people)))
  medians <- subset(summary(fit, by = "group"), term == "window")
  expect_equal(medians$median, c(tapply(people$window, people$group, median)), ignore_attr = TRUE)
  kept <- c("trial", "group")
  expect_equal(simulate(fit, seed = 1)[kept], given[kept], ignore_attr = TRUE)
})

test_that("predictions and pointwise values join back to the user's rows", {
  given$choice[3] <- NA
  fit <- suppressMessages(fit_choices(maxent_learner(), rough, given))
  chosen <- subset(predict(fit), chosen)
  expect_equal(chosen$.row, seq_len(540)[-3])
  expect_equal(chosen[c("rt", "option")], given[-3, c("rt", "choice")], ignore_attr = TRUE)
  expect_equal(
    fit$pointwise[c(".row", "loglik")],
    data.frame(.row = chosen$.row, loglik = log(chosen$probability))
  )
})

test_that("new rows are predicted, on the fitted design or another", {
  fit <- fit_choices(maxent_learner(), rough, given)
  person <- as.data.frame(fit)[5, ]
  other <- roughness_trials(2, seed = 9)
  predicted <- predict(fit, data.frame(participant = person$participant, trial = 4), other)
  scores <- subset(score_options(maxent_learner(person$window), other), trial == 4)$score
  expect_equal(predicted$probability, oracle_softmax(scores, min(person$gamma, 1e9)))
  expect_equal(predict(fit, given), predict(fit))
  expect_refused(predict(fit, data.frame(participant = "new", trial = 1)), 'not fitted: "new"')
  expect_refused(predict(fit, given, series_trials(1)), "kind that was fitted")
})

test_that("`by` equals fitting each level apart, for every kind of response", {
  tasks <- random_tasks(reference_task(), 6, seed = 1)
  drawing <- series_trials(4, 20, 8)
  # Each block repeats the same trials.
  twice <- function(simulate) {
    rbind(cbind(simulate(1), block = "b"), cbind(simulate(2), block = "a"))
  }
  cases <- list(
    list(function(...) fit_choices(maxent_learner(), rough, ...), given),
    list(
      function(...) fit_lessons(spread_teacher(), tasks, ..., order = "known"),
      twice(function(seed) simulate_lessons(spread_teacher(), tasks, 2, 1, seed))
    ),
    list(
      function(...) fit_drawings(maxent_learner(1:2), drawing, ...),
      twice(function(seed) simulate_drawings(maxent_learner(2), drawing, 2, 1, seed))
    )
  )
  for (case in cases) {
    fit <- case[[1]](case[[2]], by = "block")
    together <- as.data.frame(fit)
    for (own in split(case[[2]], ~block)) {
      apart <- as.data.frame(case[[1]](own))
      level <- together[together$block == own$block[1], names(apart)]
      expect_equal(level, apart, ignore_attr = TRUE)
    }
    predicted <- predict(fit)
    expect_equal(predicted$block, case[[2]]$block[predicted$.row])
    expect_equal(sum(fit$pointwise$loglik), c(logLik(fit)))
    expect_true(is.finite(as.data.frame(cross_validate(fit, folds = 2, seed = 1))$se[2]))
    expect_false(anyNA(check_predictions(fit, 3, seed = 1)))
  }
  fit_by <- function(by, responses = given) {
    fit_choices(maxent_learner(2), rough, responses, by = by)
  }
  expect_equal(nrow(as.data.frame(fit_by("condition"))), 36)
  expect_refused(fit_by("session"), "no column session")
  expect_refused(fit_by("block", transform(given, block = NA)), "block.*missing")
})

test_that("long integer ids stay distinct, and those that were rounded are refused", {
  ids <- c("9000000001", "9000000002", "12345678901234567")
  lines <- c("participant,trial,choice,checks_failed", paste0(ids, ",1,4,", c(0, 0, 2)))
  read <- data.table::fread(text = lines)
  expect_equal(as.data.frame(fit_choices(maxent_learner(2), rough, read))$participant, ids)
  expect_equal(as.character(suppressMessages(exclude_participants(read))$participant), ids[1:2])
  expect_refused(
    fit_choices(maxent_learner(2), rough, answers("4", 1, 12345678901234567)), "too long.*as text"
  )
})

test_that("SPSS's codes for a missing value are missing", {
  coded <- function(values, ...) {
    classes <- c("haven_labelled_spss", "haven_labelled", "vctrs_vctr", "double")
    structure(values, ..., class = classes)
  }
  gap <- suppressMessages(learn(maxent_learner(2), 1:10, replace(staircase, 5, NA)))
  for (y in list(
    coded(replace(staircase, 5, -99), na_values = -99),
    coded(replace(staircase, 5, 999), na_range = c(99, Inf))
  )) {
    expect_message(expect_identical(learn(maxent_learner(2), 1:10, y), gap), "1 missing")
  }
  responses <- answers("", 1:3)
  responses$choice <- coded(c(4, 1, -9), na_values = -9)
  expect_message(fit <- fit_choices(maxent_learner(2), rough, responses), "Left out 1 row")
  expect_equal(nobs(fit), 2)
})

test_that("a kind of response that is written in R is fitted, profiled and cross-validated", {
  rating_model <- function(agent) {
    noise <- list(noise = continuous_parameter(c(0.01, 100), 1))
    new_model(
      "rating", rough, agent, rough$info,
      columns = "rating",
      settings = learner_parameters(agent, NULL, NULL),
      parameters = noise,
      ranges = NULL,
      baseline = agent,
      discrete = FALSE
    )
  }
  methods <- list(
    gather_responses = function(model, data, located) {
      row <- order(located$rank, located$index)
      data_frame(row = row, size = 1L, rating = data$rating[row])
    },
    core_likelihood = function(model) {
      r_likelihood(model, function(setting, responses) {
        function(parameters) dnorm(responses$rating, setting$level, parameters$noise, log = TRUE)
      })
    }
  )
  for (name in names(methods)) {
    registerS3method(name, "funclearn_rating_model", methods[[name]], asNamespace("funclearn"))
  }
  ratings <- data.frame(participant = 1, trial = 1:45, rating = c(lh)[1:45])
  rater <- custom_learner(function(...) NULL, level = free_parameter(0, 9))
  fit <- fit_responses(rating_model(rater), ratings, NULL)
  expect_equal(c(logLik(fit)), c(logLik(lm(rating ~ 1, ratings))))
  half <- sqrt(mean((ratings$rating - mean(ratings$rating))^2) * (exp(qchisq(0.95, 1) / 45) - 1))
  interval <- unlist(confint(fit, "level")[c("lower", "upper")])
  expect_near(interval, mean(ratings$rating) + c(-half, half), 1e-4)
  expect_lt(as.data.frame(cross_validate(fit, seed = 1))$loglik, c(logLik(fit)))
})

test_that("drawings that are given among the curves keep their columns, trials and row numbers", {
  curves <- data.frame(
    participant = rep(c("a", "b"), each = 12),
    trial = 1,
    curve = rep(c("prompt", "drawing"), each = 6),
    x = 1:12,
    y = sin(1:24),
    group = rep(c("young", "old"), each = 12)
  )
  fit <- fit_drawings(gp_learner(rbf_kernel(), 0.1), curves, by = "group")
  expect_equal(as.data.frame(fit)$group, c("young", "old"))
  for (table in list(fit$pointwise, measure_drawings(curves))) {
    expect_equal(table$.row, c(7, 19))
    expect_equal(nrow(merge(table, curves, by = c("participant", "trial", "group"))), 24)
  }
  expect_equal(predict(fit)$y, curves$y[predict(fit)$.row])
  expect_refused(fit_drawings(guessing_learner(), curves, by = "trial"), "which the fit uses")
})

test_that("a person's age counts though it is typed once, and summaries have R's own median", {
  responses <- subset(rough_responses, participant %in% unique(participant)[1:4])
  responses$age <- ifelse(duplicated(responses$participant, fromLast = TRUE), NA, 30)
  fit <- fit_choices(maxent_learner(2), rough, responses)
  expect_equal(as.data.frame(fit)$age, rep(30, 4))
  expect_equal(summary(fit)$median[1], median(coef(fit)[, "gamma"]))
})

test_that("a model's parameters reach the core by name, in whatever order they are declared", {
  model <- model_for(delosh_trials("linear", 1, seed = 1), exam_learner())
  shuffled <- model
  shuffled$parameters <- rev(model$parameters)
  expect_identical(in_core_order(shuffled)$parameters, model$parameters)
  shuffled$parameters$carry <- NULL
  expect_error(in_core_order(shuffled))
})
