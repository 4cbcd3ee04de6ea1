# Training and tests in any mix, with repeated x and some answers missing.
mixed_steps <- function(n, trials = 2) {
  stack_rows(lapply(seq_len(trials), function(trial) {
    x <- sample(round(runif(n %/% 2, 0, 10), 1), n, replace = TRUE)
    y <- sin(x + trial) + rnorm(n, sd = 0.1)
    list(
      participant = "p",
      trial = trial,
      step = seq_len(n),
      x = x,
      y = replace(y, sample(n, n %/% 4), NA),
      response = replace(y + rnorm(n, sd = 0.3), sample(n, 2), NA)
    )
  }))
}

# `believe(x, y, at)` gives the mean and SD after some feedback.
literal_logliks <- function(steps, believe, noise, limits = NULL) {
  by_trial <- lapply(split(steps, steps$trial), oracle_answers, believe, noise, limits)
  unlist(by_trial, use.names = FALSE)
}

no_habits <- list(
  slip = 0, anchor = 0, carry = 0, correction = 0, item_sd = 0, recency = 0, lingering = 0,
  dismissal = 0
)
noise <- list(
  share = 0.6, error_sd = 0.2, error_growth = 0.7, lapse = 0.1, slip = 0.2, anchor = 0.25,
  carry = 0.6, correction = 0.3, item_sd = 0.4, recency = 0.15, lingering = 0.4, dismissal = 1
)
held_logliks <- function(learner, steps, ...) {
  fit_predictions(learner, steps, ranges = c(noise, list(...)))$pointwise$loglik
}

test_that("a GP's answers have the literal likelihood, with any memory and mean", {
  withr::local_seed(1)
  for (memory in c(Inf, 1, 2, 7)) {
    steps <- mixed_steps(sample(12:40, 1))
    trend <- function(x) 0.1 * x
    believe <- function(x, y, at) {
      belief <- oracle_gp(oracle_rbf(1.5, 2), tail(x, memory), tail(y - trend(x), memory), at, 0.1)
      c(belief$mean + trend(at), sqrt(belief$covariance))
    }
    learner <- gp_learner(rbf_kernel(1.5, 2), 0.1, mean = trend, memory = memory)
    expected <- literal_logliks(steps, believe, noise)
    expect_equal(held_logliks(learner, steps), expected, tolerance = 1e-9)
    seen <- steps[steps$trial == 1 & !is.na(steps$y), ]
    believed <- predict(learn(learner, seen$x, seen$y), 3)
    expect_equal(unlist(believed[-1], use.names = FALSE), believe(seen$x, seen$y, 3))
  }
})

test_that("each habit has its literal likelihood and gradient, with answers censored at limits", {
  withr::local_seed(13)
  learner <- gp_learner(rbf_kernel(1.5, 2), 0.1, mean = 0)
  believe <- function(x, y, at) {
    belief <- oracle_gp(oracle_rbf(1.5, 2), x, y, at, 0.1)
    c(belief$mean, sqrt(belief$covariance))
  }
  limits <- c(-0.7, 0.8)
  for (habit in c(as.list(names(no_habits)), list(names(no_habits)))) {
    steps <- mixed_steps(40)
    steps$y[steps$step %in% c(12:19, 28:40)] <- NA
    steps$response <- pmin(pmax(steps$response, limits[1]), limits[2])
    person <- modifyList(noise, no_habits[setdiff(names(no_habits), habit)])
    for (lapse in c(0, 0.1)) {
      person$lapse <- lapse
      fit <- fit_predictions(learner, steps, limits = limits, ranges = person)
      expected <- literal_logliks(steps, believe, person, limits)
      expect_equal(fit$pointwise$loglik, expected, tolerance = 1e-9)
    }
  }
  model <- model_for(prediction_trials(steps), learner, limits = limits)
  expect_lt(gradient_error(model, steps, noise), 1e-5)
})

test_that("simulated answers follow their likelihood: its score has a mean of 0 at the truth", {
  withr::local_seed(14)
  steps <- mixed_steps(30, trials = 1)[c("trial", "step", "x", "y")]
  steps$y[15:30] <- NA
  learner <- gp_learner(rbf_kernel(1.5, 2), 0.1, mean = 0)
  limits <- c(-1, 1.2)
  people <- rlang::exec(simulate_predictions, learner, steps, 1500, limits = limits, !!!noise)
  expect_gt(mean(people$response %in% limits), 0.1)
  model <- fitted_model(fit_predictions(learner, people, limits = limits, ranges = noise))
  at <- function(name, step) {
    values <- data_frame(!!!replace(noise, name, noise[[name]] + step), .size = 1500)
    sum_by_person(model, pointwise_loglik(model, values))
  }
  z <- sapply(names(noise), function(name) t.test(at(name, 1e-4) - at(name, -1e-4))$statistic)
  expect_lt(max(abs(z)), 3.5)
})

test_that("habits are not taken for learning", {
  withr::local_seed(15)
  drifters <- drifting_extrapolators(60)
  # Without habits, EXAM's line explains the drift far better than the baseline.
  lead_of_exam <- function(ranges) {
    bic <- function(learner) BIC(fit_predictions(learner, drifters, ranges = ranges))
    bic(guessing_learner()) - bic(exam_learner())
  }
  expect_gt(lead_of_exam(no_habits), 1000)
  expect_lt(lead_of_exam(NULL), 0)
  trials <- delosh_trials("quadratic", blocks = 10)
  anchored <- fit_predictions(exam_learner(), anchored_people(trials, 8))
  expect_near(median(log(anchored$estimates$width / 5)), 0, 0.2)
  censored <- simulate_predictions(
    exam_learner(), delosh_trials("linear", 10), 8, 5, limits = c(50, 220), error_growth = 40
  )
  estimates <- fit_predictions(exam_learner(), censored, limits = c(50, 220))$estimates
  expect_near(median(estimates$error_growth), 40, 20)
  expect_lt(median(estimates$lapse), 0.02)
})

test_that("a typing error does not rule out the habit that it would have misled", {
  steps <- delosh_trials("linear", blocks = 3, seed = 1)
  clean <- simulate_predictions(exam_learner(), steps, 12, error_sd = 5, carry = 0.5, seed = 1)
  mistyped <- transform(clean, response = ifelse(step == 45, 10 * response, response))
  carries <- function(responses) fit_predictions(exam_learner(), responses)$estimates$carry
  # One person's estimate has a standard error of about 0.12.
  expect_lt(max(abs(carries(mistyped) - carries(clean))), 0.25)
})

test_that("a running average of the feedback is not taken for learning", {
  withr::local_seed(1)
  people <- simulate_predictions(guessing_learner(), delosh_trials("quadratic", blocks = 10), 8, 5)
  averaged <- function(y) {
    update <- function(held, seen) if (is.na(seen)) held else held + 0.3 * (seen - held)
    head(Reduce(update, y, 150, accumulate = TRUE), -1)
  }
  people$response <- ave(people$y, people$participant, FUN = averaged) + rnorm(nrow(people), sd = 5)
  baseline <- fit_predictions(guessing_learner(), people)
  expect_lt(BIC(baseline), BIC(fit_predictions(alm_learner(), people)))
  expect_near(median(baseline$estimates$lingering), 0.7, 0.15)
})

test_that("a memory does not drift over thousands of steps", {
  withr::local_seed(2)
  steps <- data.frame(
    participant = 1,
    trial = 1,
    step = 1:3000,
    x = sample(30, 3000, TRUE),
    y = rnorm(3000),
    response = 0
  )
  learner <- gp_learner(rbf_kernel(3), 0.01, 0, memory = 10)
  believed <- predict(fit_predictions(learner, steps, ranges = noise[1:7]))
  expected <- oracle_gp(oracle_rbf(3), steps$x[2990:2999], steps$y[2990:2999], steps$x[3000], 0.01)
  expect_equal(
    c(believed$mean[3000], believed$sd[3000]^2),
    c(expected$mean, expected$covariance),
    tolerance = 1e-6
  )
})

test_that("other learners have it too, and a flat belief until they have enough points", {
  withr::local_seed(3)
  steps <- mixed_steps(24)
  flat_until <- function(enough, believe) {
    function(x, y, at) {
      if (length(unique(x)) >= enough) {
        return(believe(x, y, at))
      }
      level <- mean(if (length(y) > 0) y else steps$y, na.rm = TRUE)
      c(level, sd(steps$y, na.rm = TRUE) / sqrt(length(y) + 1))
    }
  }
  check <- function(learner, enough, believe, ...) {
    expected <- literal_logliks(steps, flat_until(enough, believe), noise)
    expect_equal(held_logliks(learner, steps, ...), expected, tolerance = 1e-7)
  }
  heights <- range(steps$y, na.rm = TRUE)
  associative <- function(exam) {
    function(x, y, at) oracle_associative(x, y, at, 1, 0.4, exam, heights, peaks = TRUE)
  }
  check(alm_learner(1, 0.4), 1, associative(exam = FALSE))
  check(exam_learner(1, 0.4), 1, associative(exam = TRUE))
  check(guessing_learner(), Inf, NULL)
  check(delta_rule(), 1, function(x, y, at) list(mean = tail(y, 1), sd = 1), rate = 1)
  check(maxent_learner(2, intercept = FALSE), 3, function(x, y, at) {
    window <- min(2, (length(unique(x)) - 1) %/% 2)
    predict(learn(maxent_learner(window), x, y), at, point_estimate = TRUE)
  })

  # After its first 11 points, this one may climb from its last step's estimates at a repeated x. It
  # then ends within its optimiser's tolerance of the same top.
  points_seen <- ave(as.double(!is.na(steps$y)), steps$trial, FUN = cumsum)
  starts_afresh <- (points_seen <= 11)[!is.na(steps$response)]
  estimating <- gp_learner(rbf_kernel(), estimate = TRUE)
  believe <- function(x, y, at) predict(learn(estimating, x, y), at, point_estimate = TRUE)
  expected <- literal_logliks(steps, flat_until(3, believe), noise)
  found <- held_logliks(estimating, steps)
  expect_equal(found[starts_afresh], expected[starts_afresh], tolerance = 1e-7)
  expect_near(found, expected, 0.01)
})

test_that("step by step on uneven x, MaxEnt with a long window believes what learn() does", {
  withr::local_seed(1)
  x <- runif(60, 0, 100)
  y <- sin(x / 8) + rnorm(60, sd = 0.07)
  steps <- data.frame(participant = 1, trial = 1, step = 1:60, x, y, response = y)
  learner <- maxent_learner(5, intercept = TRUE)
  afresh <- function(n) {
    predict(learn(learner, x[1:n], y[1:n]), x[n + 1], point_estimate = TRUE)$mean
  }
  expect_equal(predict(fit_predictions(learner, steps))$mean[31:60], sapply(30:59, afresh))
})

test_that("the gradient is right, and no start of optim() does better than the fit", {
  withr::local_seed(4)
  steps <- mixed_steps(30)
  model <- model_for(prediction_trials(steps), exam_learner())
  expect_lt(gradient_error(model, steps, c(noise, width = 1, rate = 0.3)), 1e-5)
  model <- model_for(prediction_trials(steps), exam_learner(1, 1), lapse = FALSE)
  expect_lt(gradient_error(model, steps, noise[names(noise) != "lapse"]), 1e-5)
  steps <- delosh_people("EXAM", "exponential", 1, blocks = 6)
  fit <- fit_predictions(exam_learner(), steps)
  model <- fitted_model(fit)
  ends <- sapply(all_parameters(model), `[[`, "range")
  within_ends <- function(u) ends[1, ] + u^3 * (ends[2, ] - ends[1, ])
  for (start in c(0.2, 0.4)) {
    rival <- optim_loglik(model, rep(start, ncol(ends)), 0.001, 0.999, within_ends)
    expect_gt(c(logLik(fit)), rival - 0.01)
  }
})

test_that("a custom learning rate is recovered, which needs the order", {
  withr::local_seed(5)
  rates <- c(0.1, 0.3, 0.7)
  responses <- simulate_predictions(delta_rule(), drifting_steps(60), 3, 0.2, rate = rates)
  expect_near(fit_predictions(delta_rule(), responses)$estimates$rate, rates, 0.06)
})

test_that("ALM, EXAM and GP people are told apart, though their noise is not the model's", {
  withr::local_seed(6)
  right <- sapply(names(delosh_learners()), function(truth) {
    people <- delosh_people(truth, "linear", 10)
    comparison <- compare_fits(!!!lapply(delosh_learners(), fit_predictions, people))
    as.data.frame(comparison)$wins_bic[match(truth, names(delosh_learners()))]
  })
  expect_gte(sum(right) / 30, 0.85)
})

test_that("a memory's length is recovered", {
  withr::local_seed(7)
  learner <- gp_learner(rbf_kernel(0.3, 25), 1, free = "memory")
  responses <- simulate_predictions(learner, drifting_steps(80), 3, 0.2, memory = c(2, 6, 20))
  expect_equal(fit_predictions(learner, responses)$estimates$memory, c(2, 6, 20))
})

test_that("row order, units and the numbering of steps change nothing", {
  withr::local_seed(8)
  # With few answers for each parameter, the top is one of countless spikes that hit a few exactly.
  steps <- mixed_steps(60)
  fit <- fit_predictions(exam_learner(), steps)
  shuffled <- steps[sample(nrow(steps)), ]
  expect_identical(fit_predictions(exam_learner(), shuffled)$estimates, fit$estimates)
  expect_equal(
    predict(fit, shuffled)$mean, predict(fit, steps)$mean[as.integer(rownames(shuffled))]
  )
  in_turns <- transform(steps, step = 2 * step - trial %% 2)
  expect_equal(fit_predictions(exam_learner(), in_turns)$estimates, fit$estimates)
  rescaled <- transform(steps, x = 100 * x + 7, y = 50 * y + 3, response = 50 * response + 3)
  rescaled_loglik <- c(logLik(fit_predictions(exam_learner(), rescaled)))
  expect_near(rescaled_loglik + nobs(fit) * log(50), c(logLik(fit)), 1e-3)
})

test_that("a person's fit does not depend on the functions that others met", {
  withr::local_seed(12)
  own <- mixed_steps(20)
  other <- transform(
    mixed_steps(20), participant = "q", y = 500 + 1000 * y, response = 500 + 1000 * response
  )
  for (learner in list(alm_learner(1, 0.3), gp_learner(rbf_kernel(), 0.1), maxent_learner(1))) {
    expect_equal(held_logliks(learner, rbind(own, other))[1:36], held_logliks(learner, own))
  }
  wild <- transform(own, response = y + ifelse(step %% 3 == 0, 0, runif(40, -30, 30)))
  fit <- fit_predictions(
    gp_learner(rbf_kernel(), 0.1), wild,
    limits = c(-31.5, 31.5), ranges = c(no_habits, error_sd = 0.3, error_growth = 0)
  )
  expect_true(fit$estimates$at_bound)
})

test_that("a level of `by` is fitted after the feedback of the others", {
  withr::local_seed(9)
  steps <- transform(mixed_steps(20), half = ifelse(step > 10, "late", "early"))
  fit <- fit_predictions(exam_learner(1, 0.4), steps, by = "half", ranges = noise)
  expect_equal(fit$pointwise$loglik, held_logliks(exam_learner(1, 0.4), steps))
  again <- simulate(fit, seed = 1)
  again_in_order <- again[order(again$trial, again$step), ]
  shown <- c("step", "x", "y")
  expect_equal(again_in_order[shown], steps[shown], ignore_attr = TRUE)
  expect_equal(nobs(fit_predictions(exam_learner(), again, by = "half")), nobs(fit))
})

test_that("with one function, cross-validation scores each stretch by a fit to the others", {
  withr::local_seed(10)
  steps <- transform(mixed_steps(30, trials = 1), response = sin(x + 1) + rnorm(30, sd = 0.3))
  learner <- gp_learner(rbf_kernel(), 0.1, 0)
  fit <- function(steps) {
    fit_predictions(learner, steps, source = "mean", limits = c(-9, 9), ranges = no_habits)
  }
  validation <- cross_validate(fit(steps), folds = 3, add_guessing = FALSE)
  held_out <- as.data.frame(validation, by = "response")
  expect_equal(held_out$fold, rep(1:3, each = 10)[-1])
  others <- fit(transform(steps, response = replace(response, 11:20, NA)))$estimates
  later <- fit_predictions(
    learner, steps,
    source = "mean", limits = c(-9, 9), ranges = c(no_habits, others[names(noise)[2:4]])
  )
  expected <- log((20 * exp(later$pointwise$loglik[11:20]) + 0.98 / 18) / 21)
  expect_equal(held_out$loglik[held_out$fold == 2], expected, tolerance = 1e-6)
  validation <- cross_validate(fit(mixed_steps(12, trials = 3)), folds = 3, seed = 1)
  several <- as.data.frame(validation, by = "response")
  expect_equal(nrow(unique(several[c("trial", "fold")])), 3)
})

test_that("cross-validation on one function prefers a learner only if people follow it", {
  withr::local_seed(1)
  lead <- function(people) {
    held_out <- as.data.frame(cross_validate(fit_predictions(maxent_learner(2), people), seed = 1))
    -diff(held_out$loglik) / max(held_out$se)
  }
  drifters <- drifting_extrapolators(12)
  expect_lt(lead(drifters), 2)
  # These drift as much, around a wave that they have learned.
  waves <- transform(
    drifters, y = ifelse(is.na(y), NA, 2 * sin(x)), response = response - 10 + 2 * sin(x)
  )
  expect_gt(lead(waves), 2)
})

test_that("people who copy the last feedback are not taken for learners", {
  withr::local_seed(1)
  people <- stack_rows(lapply(1:4, function(person) {
    x <- sample(1:10, 60, replace = TRUE)
    copied <- c(40, head(x, -1)^2) + rnorm(60, sd = 3)
    list(participant = person, trial = 1, step = 1:60, x = x, y = x^2, response = copied)
  }))
  fits <- lapply(list(ALM = alm_learner(), EXAM = exam_learner()), fit_predictions, people)
  expect_equal(named_rightly(fits, "habits alone"), 1)
})

test_that("fits that censor different answers are not compared, and an idle habit is not counted", {
  withr::local_seed(1)
  steps <- transform(mixed_steps(20), response = pmin(response, 0.1 * 7))
  learner <- gp_learner(rbf_kernel(), 0.1)
  censored <- fit_predictions(learner, steps, limits = c(-9, 0.7))
  plain <- fit_predictions(learner, steps, ranges = list(carry = 0))
  expect_refused(compare_fits(censored, plain), "limits of the scale")
  expect_equal(censored$estimates$df - plain$estimates$df, 2)
  expect_no_match(describe_methods(plain)[1], "correction")
})

test_that("intervals, pooling, recovery and checks work, and figures summarise the answers", {
  withr::local_seed(11)
  trials <- delosh_trials("quadratic", blocks = 3)
  learner <- exam_learner(rate = 0.4)
  widths <- rep(c(3, 9), each = 5)
  responses <- in_groups(simulate_predictions(learner, trials, 10, 2, width = widths))
  fit_plainly <- function(learner) {
    ranges <- c(no_habits, error_growth = 0)
    fit_predictions(learner, responses, lapse = FALSE, source = "mean", ranges = ranges)
  }
  fit <- fit_plainly(learner)
  intervals <- confint(fit, "width")
  expect_gte(sum(intervals$lower < widths & intervals$upper > widths), 8)
  pooled <- pool_participants(fit, width ~ group, chains = 2, effective_size = 50)
  effect <- tidy(pooled, effects = "fixed")[2, ]
  expect_true(effect$conf.low < log(3) && effect$conf.high > log(3) && effect$conf.low > 0.5)
  expect_gt(summary(recover_parameters(fit, n = 10))$correlation[1], 0.7)

  # ALM answers with a level line beyond its training, where these people follow the slope.
  own <- check_predictions(fit, 20)
  rival <- check_predictions(fit_plainly(alm_learner(rate = 0.4)), 20)
  beyond <- grepl("mean answer (below|above)", own$statistic)
  expect_lte(sum(own$outside), 3)
  expect_gt(sum(rival$outside), 3)
  expect_equal(own$outside[beyond], c(FALSE, FALSE))
  expect_equal(rival$outside[beyond], c(TRUE, TRUE))

  figure <- plot_predictions(EXAM = fit)
  points <- ggplot2::layer_data(figure, 3)
  expect_equal(unlist(
    points[points$x == 99, c("ymin", "ymax")]
  ), t.test(responses$response[responses$x == 99])$conf.int, ignore_attr = TRUE)
  curve <- ggplot2::layer_data(plot_learning_curves(fit), 2)
  expect_equal(
    curve$y[curve$x == 2], with(responses[responses$step == 2, ], mean(abs(response - y)))
  )
})

test_that("faulty steps are refused by row", {
  steps <- data.frame(
    participant = 1, trial = rep(1:2, each = 4), step = 1:4, x = 1:8, y = 1:8, response = 2:9
  )
  fit <- function(...) fit_predictions(alm_learner(), transform(steps, ...))
  expect_refused(fit(step = c(1, 2, 2, 3)), "repeats a step.*rows 2 .*3 .*6 .*7 ")
  expect_refused(fit(step = c(1:4, 1, 2, 4, 5)), "missing the step before row 7 ")
  expect_refused(fit(step = c(1:4, 2:5)), "missing the step before row 5 ")
  expect_refused(fit(step = c(1:6, 8:9)), "missing the step before row 7 ")
  expect_refused(fit(step = c(1, NA, 3, 4)), "rows 2 .*6 ")
  expect_refused(fit(step = c(1, 1.5, 2, 3)), "whole number")
  expect_refused(fit(step = c(0, 0, 1, 2)), "repeated step 0")
  expect_refused(fit(y = NA), "no step shows a y")
  expect_refused(fit(trial = 1:8, step = 1), "No answer comes after any feedback")
  expect_message(fit(y = c(1:4, rep(NA, 4))), 'feedback in trial "1/2"')
  expect_refused(fit(response = NA), "no answers")
  expect_refused(
    fit_predictions(alm_learner(), steps, limits = c(0, 8)), "outside `limits`: see row 8"
  )
  expect_refused(fit_predictions(ideal_observer(), steps), "gp_learner")
  expect_refused(fit_predictions(gp_learner(rbf_kernel()), transform(steps, x = 1)), "noise_sd")
  expect_refused(gp_learner(rbf_kernel(), estimate = TRUE, memory = 3), "one kernel")
  expect_refused(learn(gp_learner(rbf_kernel(), mean = function(x) 1), 1:2, 1:2), "for each x")
})

test_that("no part of the range of rates holds a higher peak than EXAM's fit", {
  withr::local_seed(1)
  orders <- own_delosh_orders("quadratic", 100)
  responses <- simulate_predictions(
    exam_learner(), orders, 100, rlnorm(100, log(8), 0.3),
    lapse = 0.03, width = rlnorm(100, log(5), 0.4), rate = runif(100, 0.1, 0.8), error_growth = 20
  )
  # These have several peaks, which a grid that is even in the log of the rate falls between.
  rugged <- responses[responses$participant %in% unique(responses$participant)[c(9, 43, 67)], ]
  loglik <- function(...) as.data.frame(fit_predictions(exam_learner(), rugged, ...))$loglik
  parts <- list(c(0.2, 0.55), c(0.55, 0.8), c(0.8, 1))
  parts <- lapply(parts, function(part) loglik(ranges = list(rate = part)))
  expect_lt(max(do.call(pmax, parts) - loglik()), 0.05)
})

test_that("new trials, and a learner that fails on one point, get errors with their remedies", {
  trials <- delosh_trials("linear", 1, seed = 1)
  answers <- simulate_predictions(exam_learner(), trials, 1, 5, seed = 1)
  fit <- fit_predictions(guessing_learner(), answers)
  elsewhere <- transform(answers, trial = "new")
  expect_refused(predict(fit, elsewhere), '`newdata`.*are "linear".*`trials`')
  spread <- custom_learner(function(x, y, new_x) list(mean = 0 * new_x, sd = sd(y)))
  expect_refused(fit_predictions(spread, answers), "1 point.*`min_points`")
})
