fit_scores <- function(scores, choice, trial = seq_along(choice), ...) {
  fit_choices(scoring_learner(), trials_scoring(scores), answers(choice, trial), ...)
}

test_that("very low scores give the reference probabilities", {
  model <- model_for(trials_scoring(cbind(0, -1, -5)), scoring_learner())
  assign("scores", cbind(c(-1000, -1001, -1005)), model$cache)
  loglik <- logliks_at(model, answers(letters[1:3], 1), list(gamma = 1))
  expect_near(exp(loglik), c(0.7274751568, 0.2676231542, 0.0049016891), 1e-10)
})

test_that("gamma of Inf and of 0 are reported and flagged", {
  scores <- cbind(c(1, 2, 3), 0)
  always <- as.data.frame(fit_scores(scores, rep("a", 3)))
  expect_equal(
    always[c("gamma", "loglik", "at_bound")], data.frame(gamma = Inf, loglik = 0, at_bound = TRUE)
  )
  never <- as.data.frame(fit_scores(scores, rep("b", 3)))
  expect_equal(c(never$gamma, never$loglik, never$at_bound), c(0, 3 * log(1 / 2), 1))
  tied <- as.data.frame(fit_scores(cbind(1, 1, 0), c("a", "b"), 1))
  expect_equal(c(tied$gamma, tied$loglik), c(Inf, 2 * log(1 / 2)))
})

test_that("every repeated answer counts, at any scale of the scores", {
  for (gap in c(1e-6, 1, 1e8)) {
    fit <- as.data.frame(fit_scores(cbind(gap, 0), c("a", "a", "a", "b"), 1))
    expect_equal(c(fit$gamma * gap, fit$n), c(log(3), 4), tolerance = 1e-7)
  }
})

test_that("the maximum over windows and gamma equals a literal maximisation", {
  fit <- as.data.frame(fit_choices(maxent_learner(), rough, rough_responses))
  scores <- score_options(maxent_learner(), rough)
  for (person in fit$participant[1:4]) {
    chosen <- match(rough_responses$choice[rough_responses$participant == person], c(0.25, 1, 4))
    maxima <- sapply(1:49, function(window) {
      table <- matrix(scores$score[scores$window == window], ncol = 3, byrow = TRUE)
      objective <- function(gamma) oracle_choice_loglik(table, chosen, gamma)
      unlist(optimize(objective, c(0, 20), maximum = TRUE, tol = 1e-8))
    })
    best <- which.max(maxima["objective", ])
    ours <- fit[fit$participant == person, ]
    expect_equal(ours$window, best)
    expect_equal(c(ours$gamma, ours$loglik), unname(maxima[, best]), tolerance = 1e-6)
    expect_equal(ours$bic, 2 * log(45) - 2 * ours$loglik)
  }
})

test_that("a person's fit does not depend on who else is fitted", {
  responses <- simulate_choices(maxent_learner(), rough, 300, gamma = 0.7, seed = 1)
  together <- as.data.frame(fit_choices(maxent_learner(), rough, responses))
  last <- responses[responses$participant > "simulated_290", ]
  alone <- as.data.frame(fit_choices(maxent_learner(), rough, last))
  expect_identical(as.list(together[291:300, ]), as.list(alone))
})

test_that("tied windows give the smallest, marked as not identified", {
  perfect <- simulate_choices(maxent_learner(3), subset(rough, trial %in% 31:33), 1, Inf)
  fit <- fit_choices(maxent_learner(2:4), rough, perfect)
  expect_equal(
    as.data.frame(fit)[c("window", "identified")], data.frame(window = 2L, identified = FALSE)
  )
  expect_output(print(fit), "not identified")
})

test_that("unanswered trials are counted in a message and left out of BIC", {
  responses <- rough_responses[1:45, ]
  responses$choice[1:5] <- c(NA, NA, NA, "", " ")
  expect_message(fit <- fit_choices(maxent_learner(), rough, responses), "5 rows")
  fit <- as.data.frame(fit)
  expect_equal(c(fit$n, fit$df), c(40, 2))
  expect_near(fit$bic + 2 * fit$loglik + 40, 47.37775891, 1e-8)
})

test_that("row order, option order, units and rounding change no fit", {
  withr::local_seed(1)
  columns <- c("participant", "window", "gamma", "loglik")
  refit <- function(curves, responses = rough_responses) {
    as.data.frame(fit_choices(maxent_learner(), choice_trials(curves), responses))[columns]
  }
  curves <- as.data.frame(rough)
  expected <- refit(curves)
  expect_identical(refit(curves, rough_responses[sample(nrow(rough_responses)), ]), expected)
  relabel <- c(prompt = "prompt", "0.25" = "z", "1" = "a", "4" = "m")
  expect_equal(
    refit(
      transform(curves, curve = relabel[curve]),
      transform(rough_responses, choice = relabel[choice])
    ),
    expected
  )
  for (unit in c(1e-6, 1e4)) {
    expect_equal(refit(transform(curves, y = y * unit, x = x * unit)), expected, tolerance = 1e-7)
  }
  expect_equal(refit(transform(curves, y = signif(y, 8))), expected, tolerance = 1e-4)
})

test_that("probabilities sum to 1, and simulated choices follow them", {
  for (learner in list(maxent_learner(), ideal_observer(), guessing_learner())) {
    options <- predict(fit_choices(learner, rough, rough_responses))
    expect_near(c(tapply(options$probability, options[1:2], sum)), rep(1, 12 * 45), 1e-12)
  }
  trials <- trials_scoring(cbind(1, 0, -1))
  choices <- simulate_choices(scoring_learner(), trials, 20000, 1.5, seed = 1, lapse = 0.2)$choice
  expect_near(c(table(choices)) / 20000, oracle_softmax(c(1, 0, -1), 1.5, 0.2), 0.01)
})

test_that("a lapse rate is fitted as well as a literal scan finds", {
  withr::local_seed(1)
  scores <- matrix(rnorm(180) * rep(c(0.3, 3, 30), 20), 60)
  trials <- trials_scoring(scores)
  responses <- simulate_choices(scoring_learner(), trials, 4, gamma = 1, lapse = 0.25)
  fit <- as.data.frame(fit_choices(scoring_learner(), trials, responses, lapse = TRUE))
  for (i in 1:4) {
    chosen <- match(responses$choice[responses$participant == fit$participant[i]], letters)
    loglik <- function(gamma, lapse) oracle_choice_loglik(scores, chosen, min(gamma, 1e9), lapse)
    scan <- sapply(exp(seq(-5, 6, by = 0.2)), function(gamma) {
      optimize(loglik, 0:1, gamma = gamma, maximum = TRUE)$objective
    })
    expect_equal(fit$loglik[i], loglik(fit$gamma[i], fit$lapse[i]))
    expect_gte(fit$loglik[i], max(scan) - 1e-8)
  }
})

test_that("the real point choices give the reference values", {
  data <- point_choices()
  fit <- fit_choices(gp_learner(rbf_kernel(2), 0.1, mean = 0), data$trials, data$responses)
  people <- as.data.frame(fit)
  expect_near(c(people$gamma[1], people$loglik[1]), c(1.25259908, -73.7353042), 1e-7)
  expect_near(sum(people$loglik), -19662.2182, 1e-4)
  expect_equal(c(nrow(people), nobs(fit), sum(people$gamma == 0)), c(198, 39600, 22))
  guessing <- fit_choices(guessing_learner(), data$trials, data$responses)
  expect_equal(as.data.frame(compare_fits(fit, guessing, margin = 0))$wins_bic[1], 143)
  ideal <- fit_choices(ideal_observer(mean = 0), data$trials, data$responses)
  expect_near(c(logLik(ideal)), -19612.61393, 1e-5)
})

test_that("numbers and text name the same trials and options, and ids stay text", {
  trials <- choice_trials(one_trial(staircase, "0.25" = 9:12, "1" = rep(9, 4), trial = 100000L))
  fit <- fit_choices(maxent_learner(2), trials, answers(c(0.25, 1), 1e5, c("007", "07")))
  expect_equal(as.data.frame(fit)$participant, c("007", "07"))
})

test_that("bad responses show the offending rows", {
  fit <- function(responses) fit_choices(maxent_learner(2), rough, responses)
  expect_refused(fit(answers(c("1", "2", "x"))), 'rows 2 \\("2"\\), 3 \\("x"\\)')
  expect_refused(fit(answers("1", c(1, 99))), 'not in the design.*row 2 \\("99"\\)')
  expect_refused(fit(answers("1")[-1]), "no column participant")
  expect_refused(fit(answers(NA)), "no answers")
  expect_refused(simulate_choices(maxent_learner(2), rough, 3, gamma = 1:2), "one for each")
  expect_refused(simulate_choices(maxent_learner(2), rough, 3, 1, widow = 2), "widow")
  expect_refused(simulate_choices(maxent_learner(2), rough, 3, 1, window = 2.5), "window.*whole")
})

test_that("a free period is found on its narrow peak", {
  periodic <- function(period, ...) gp_learner(periodic_kernel(period), 0.3, ...)
  trials <- choice_trials(withr::with_seed(1, do.call(rbind, lapply(1:60, function(trial) {
    wave <- function(x) sin(2 * pi * x / 7.3 + trial) + rnorm(length(x), sd = 0.3)
    one_trial(wave(1:40), a = wave(41:46), b = wave(41:46), c = wave(41:46), trial = trial)
  }))))
  responses <- simulate_choices(periodic(7.3), trials, 3, gamma = 1, seed = 1)
  free <- as.data.frame(fit_choices(periodic(3, free = "period"), trials, responses))
  held <- as.data.frame(fit_choices(periodic(7.3), trials, responses))
  expect_true(all(free$loglik >= held$loglik - 1e-6))
})

test_that("a length scale that explains every answer over a whole range is not identified", {
  learner <- gp_learner(rbf_kernel(3), 0.1, free = "lengthscale")
  trials <- subset(rough, trial %in% 1:3)
  responses <- simulate_choices(learner, trials, 1, Inf, seed = 1)
  people <- as.data.frame(fit_choices(learner, trials, responses))
  expect_equal(c(people$loglik, people$identified), c(0, FALSE))
})

test_that("an estimate at the last candidate is flagged, and the printed fit names it", {
  responses <- simulate_choices(maxent_learner(40), rough, 6, gamma = 1, seed = 1)
  fit <- fit_choices(maxent_learner(1:10), rough, responses, ranges = list(gamma = c(0, 1e9)))
  people <- subset(as.data.frame(fit), gamma > 0)
  expect_true(any(people$window == 10))
  expect_equal(people$at_bound, people$window %in% c(1, 10))
  expect_output(print(fit), "end of its range: window for")
})

test_that("MaxEnt is the paper's on a centred design, and elsewhere the origin changes nothing", {
  curves <- as.data.frame(rough)
  fit <- function(shift, ...) {
    shifted <- choice_trials(transform(curves, y = y + shift))
    fit_choices(maxent_learner(...), shifted, rough_responses)
  }
  expect_equal(as.data.frame(fit(0)), as.data.frame(fit(0, intercept = FALSE)))
  expect_output(print(fit(0)), "without an intercept")
  expect_output(print(fit(5)), "with an intercept")
  with_intercept <- as.data.frame(fit(0, intercept = TRUE))
  for (shift in list(5, -1e5, 50 * (-1)^as.integer(curves$trial))) {
    expect_equal(as.data.frame(fit(shift)), with_intercept, tolerance = 1e-5)
  }
  expect_named(coef(learn(maxent_learner(1), 1:10, staircase + 100)), "lag1")
})

test_that("a Gaussian process takes the design's level", {
  curves <- as.data.frame(rough)
  kernels <- lapply(c("0.25" = 0.25, "1" = 1, "4" = 4), matern_kernel, lengthscale = 10)
  fit <- function(learner, shift) {
    shifted <- choice_trials(transform(curves, y = y + shift), kernels, 0.05)
    fit_choices(learner, shifted, rough_responses)
  }
  for (learner in list(gp_learner(kernels[[2]], 0.05), ideal_observer())) {
    expect_equal(coef(fit(learner, 5)), coef(fit(learner, -300)), tolerance = 1e-6)
    expect_near(logLik(fit(learner, 5)), logLik(fit(learner, 0)), 1e-6)
    expect_output(print(fit(learner, 5)), "mean\\s+=\\s+[45][.]")
  }
  expect_match(format(fit(gp_learner(kernels[[2]], 0.05, mean = 0), 5)$model$learner), "mean = 0$")
})

test_that("options of unequal length are fitted alike in any units", {
  fit <- function(unit) {
    curves <- do.call(rbind, lapply(1:6, function(trial) {
      prompt <- unit * sin(1:12 * trial)
      one_trial(prompt, a = unit * cos(1:4), b = unit * sin(13:14 * trial), trial = trial)
    }))
    learner <- gp_learner(rbf_kernel(1, unit^2), unit / 2)
    coef(fit_choices(learner, choice_trials(curves), answers(c("a", "b", "b", "b", "b", "b"))))
  }
  expect_equal(fit(1000), fit(1))
  expect_true(is.finite(fit(1)) && fit(1) > 0)
})

test_that("a range that the user sets is kept to, shown and checked", {
  free <- as.data.frame(fit_choices(maxent_learner(2), rough, rough_responses))
  fit <- function(ranges, ...) {
    fit_choices(maxent_learner(2), rough, rough_responses, ranges = ranges, ...)
  }
  expect_equal(as.data.frame(fit(list(gamma = c(0.5, 1))))$gamma, pmin(pmax(free$gamma, 0.5), 1))
  expect_output(print(fit(list(gamma = c(0.5, 1)))), "gamma 0.5 to 1")
  held <- as.data.frame(fit(list(gamma = 0)))
  expect_equal(held[1, c("loglik", "df")], data.frame(loglik = -45 * log(3), df = 0L))
  capped <- as.data.frame(fit(list(lapse = c(0, 1e-7)), lapse = TRUE))
  expect_equal(capped$loglik, free$loglik, tolerance = 1e-4)
  windows <- fit_choices(maxent_learner(), rough, rough_responses, ranges = list(window = c(3, 7)))
  expect_equal(coef(windows), coef(fit_choices(maxent_learner(3:7), rough, rough_responses)))
  expect_refused(fit(list(gama = 1)), "gama.*does not have")
  expect_refused(fit(list(gamma = c(2, 1))), "two increasing")
  expect_refused(fit(list(lapse = c(0, 2)), lapse = TRUE), "at most 1")
  expect_refused(fit(list(window = c(5, 9))), "none of the candidates")
})

test_that("a personal length scale may be long, however short the prompt", {
  trials <- typicality_trials(
    60, seed = 1, n_prompt = 3, n_completion = 40, lengthscale = 60, noise_sd = 0.05
  )
  learner <- gp_learner(rbf_kernel(60), 0.05, rule = "typicality", free = "lengthscale")
  fit <- fit_choices(learner, trials, simulate_choices(learner, trials, 1, gamma = 3, seed = 1))
  expect_gt(fit$model$settings$lengthscale$range[2], 1000)
})
