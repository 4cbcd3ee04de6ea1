test_that("intervals end where the literal profile drops by the cut-off", {
  responses <- rough_responses[rough_responses$participant == "simulated_01", ]
  fit <- fit_choices(maxent_learner(), rough, responses)
  intervals <- confint(fit)
  floor <- c(logLik(fit)) - attr(intervals, "cutoffs")
  expect_true(all(attr(intervals, "cutoffs") >= qchisq(0.95, 1) / 2))
  scores <- score_options(maxent_learner(), rough)
  loglik <- function(window, gamma) {
    table <- matrix(scores$score[scores$window == window], ncol = 3, byrow = TRUE)
    oracle_choice_loglik(table, match(responses$choice, c(0.25, 1, 4)), gamma)
  }
  for (gamma in c(intervals$lower[2], intervals$upper[2])) {
    expect_near(max(sapply(1:49, loglik, gamma)), floor[["gamma"]], 1e-3)
  }
  best <- sapply(1:49, function(window) {
    optimize(loglik, c(0, 20), window = window, maximum = TRUE)$objective
  })
  expect_equal(intervals$values[1], toString(which(best >= floor[["window"]])))
})

test_that("intervals reach 0 and Inf where the data allow", {
  interval <- function(choice) {
    fit <- fit_choices(scoring_learner(), trials_scoring(cbind(1, 0)), answers(choice, 1))
    unlist(confint(fit)[c("lower", "upper")], use.names = FALSE)
  }
  expect_equal(interval(rep("a", 20)), c(qlogis(exp(-qchisq(0.95, 1) / 40)), Inf), tolerance = 1e-4)
  expect_equal(interval(c("a", "b"))[1], 0)
  expect_refused(confint(fit_choices(guessing_learner(), rough, rough_responses)), "no free")
})

# The drop in log-likelihood at the ends of Student's 95% interval, for the fit of one person.
student_drop <- function(fit) {
  spare <- nobs(fit) - (fit$estimates$df - 1)
  nobs(fit) / 2 * log(1 + qt(0.975, spare)^2 / spare)
}

test_that("for lessons and drawings, a parameter held at an interval's end costs the cut-off", {
  learner <- gp_learner(rbf_kernel(1.5), 0.1, free = "lengthscale")
  tasks <- random_tasks(reference_task(learner = learner), 30, seed = 1)
  lessons <- simulate_lessons(error_teacher(), tasks, 1, 2, seed = 1, lapse = 0.2)
  trials <- series_trials(12)
  drawings <- simulate_drawings(
    maxent_learner(2), trials, 1, 1, seed = 1, share = 0.5, tremor_sd = 0.3
  )
  fitters <- list(
    function(...) fit_lessons(error_teacher(), tasks, lessons, "known", ranges = list(...)),
    function(...) fit_drawings(maxent_learner(2), trials, drawings, ranges = list(...))
  )
  for (fit in fitters) {
    whole <- fit()
    cutoff <- if (whole$model$kind == "lesson") qchisq(0.95, 1) / 2 else student_drop(whole)
    intervals <- subset(confint(whole), term %in% c("lengthscale", "beta", "share", "error_sd"))
    expect_equal(nrow(intervals), 2)
    for (i in 1:2) {
      held <- function(value) c(logLik(do.call(fit, setNames(list(value), intervals$term[i]))))
      drops <- c(logLik(whole)) - c(held(intervals$lower[i]), held(intervals$upper[i]))
      expect_near(drops, rep(cutoff, 2), 0.01)
    }
  }
})

test_that("intervals allow for the learner's parameters, which move with those of the response", {
  trials <- delosh_trials("quadratic", blocks = 4, seed = 1)
  responses <- simulate_predictions(exam_learner(), trials, 1, 5, seed = 1)
  habits <- c("lapse", "slip", "carry", "item_sd", "recency")
  fit <- function(held = NULL) {
    fit_predictions(exam_learner(), responses, ranges = c(rlang::rep_named(habits, list(0)), held))
  }
  whole <- fit()
  intervals <- confint(whole, c("width", "rate", "anchor"))
  ends <- c(intervals$lower[1:2], intervals$upper)
  names(ends) <- intervals$term[c(1:2, 1:3)]
  drops <- vapply(seq_along(ends), function(i) logLik(whole) - logLik(fit(as.list(ends[i]))), 1)
  expect_near(drops, rep(student_drop(whole), 5), 0.01)
})

test_that("intervals from the paper's model cover the windows of people who lapse", {
  responses <- simulate_choices(maxent_learner(), rough, 40, 1, window = 12, lapse = 0.15, seed = 1)
  fit <- fit_choices(maxent_learner(1:20), rough, responses)
  expect_message(intervals <- confint(fit, "window", nsim = 200), "lapse")
  expect_gte(mean(intervals$lower <= 12 & intervals$upper >= 12), 0.9)
  expect_equal(intervals$estimate, fit$estimates$window)
  expect_true(all(intervals$lower <= intervals$estimate & intervals$estimate <= intervals$upper))
  expect_no_message(confint(fit_choices(maxent_learner(1:20), rough, rough_responses), "window"))
})

test_that("the test for lapses has the tail of a sum of squares that are half of them 0", {
  withr::local_seed(1)
  gains <- colSums(matrix(pmax(rnorm(6 * 40000), 0)^2 / 2, 6))
  for (gain in c(1, 4)) expect_near(lapse_test(gain, 6), mean(gains >= gain), 0.01)
  expect_equal(lapse_test(0, 6), 1)
})

test_that("with few answers, the interval of a learner's level is Student's", {
  withr::local_seed(1)
  level <- custom_learner(
    function(x, y, new_x, height) list(mean = 0 * new_x + height, sd = 1),
    height = free_parameter(-50, 50, link = "identity"), min_points = 0
  )
  answers <- data.frame(
    participant = rep(c("a", "b", "c"), c(5, 13, 1)), trial = 1,
    step = sequence(c(5, 13, 1)), x = runif(19), y = rnorm(19), response = rnorm(19)
  )
  habits <- c("error_growth", "slip", "anchor", "carry", "recency")
  fit <- suppressMessages(fit_predictions(
    level, answers,
    lapse = FALSE, source = "mean", ranges = rlang::rep_named(habits, list(0))
  ))
  expect_warning(intervals <- confint(fit, "height"), "fewer observations.*c")
  for (i in 1:2) {
    own <- answers$response[answers$participant == intervals$participant[i]]
    expect_near(c(intervals$lower[i], intervals$upper[i]), c(t.test(own)$conf.int), 0.005)
  }
  expect_equal(intervals$lower[3], NA_real_)
})
