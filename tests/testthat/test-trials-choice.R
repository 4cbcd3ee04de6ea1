test_that("typicality matches the reference divergences", {
  trials <- choice_trials(one_trial(staircase, a = c(9, 12, 11, 14), b = rep(9, 4)))
  scores <- score_options(maxent_learner(2, intercept = FALSE), trials)
  expect_named(scores, c("trial", "option", "score"))
  expect_near(exp(-scores$score), c(0.2013991065, 3.4010965932), 1e-9)
})

test_that("scoring every window at once equals the literal fit of each, under both rules", {
  trials <- subset(rough, trial %in% c(1, 20, 45))
  curves <- as.data.frame(trials)
  heights <- function(trial, curve) curves$y[curves$trial == trial & curves$curve == curve]
  for (rule in c("typicality", "likelihood")) {
    scores <- score_options(maxent_learner(rule = rule), trials)
    expect_equal(unique(scores$window), 1:49)
    expected <- unlist(Map(function(trial, option, window) {
      oracle_maxent_score(heights(trial, "prompt"), heights(trial, option), window, rule)
    }, scores$trial, scores$option, scores$window))
    expect_near(scores$score / expected, rep(1, nrow(scores)), 1e-6)
  }
})

test_that("the fast paths equal scoring through a belief", {
  trials <- subset(rough, trial %in% c(2, 40))
  learners <- list(
    maxent_learner(3), maxent_learner(3, "burg", "likelihood", intercept = TRUE),
    gp_learner(matern_kernel(1, 10), 0.05), gp_learner(rbf_kernel(5), 0.1, rule = "typicality")
  )
  for (learner in learners) {
    slow <- c(score_trials.default(learner, trials, list(list())))
    expect_equal(score_options(learner, trials)$score, slow, tolerance = 1e-6)
  }
})

test_that("Gaussian-process scores equal the literal formulas, with ragged options", {
  options <- list(a = c(9, 12, 11, 14), b = c(9, 9), c = c(8, 7, 9))
  trials <- choice_trials(do.call(one_trial, c(list(staircase), options)), rbf_kernel(3, 20), 0.5)
  k <- oracle_rbf(3, 20)
  likelihood <- sapply(options, function(y) {
    belief <- oracle_gp(k, 1:10, staircase, 10 + seq_along(y), 0.5)
    oracle_log_density(y, belief$mean, belief$covariance + diag(0.25, length(y)))
  })
  typicality <- sapply(options, function(y) {
    -log(oracle_kl(oracle_gp_residuals(k, 1:10, staircase, 10 + seq_along(y), y, 0.5)))
  })
  expect_near(score_options(ideal_observer(mean = 0), trials)$score, likelihood, 1e-9)
  expect_near(score_options(ideal_observer("typicality", mean = 0), trials)$score, typicality, 1e-9)
})

test_that("the published patterns score at every window", {
  patterns <- read.csv(real_data("patterns", "curves.csv"))
  curves <- do.call(rbind, lapply(split(patterns, patterns$pattern), function(each) {
    rest <- each$y[71:101]
    one_trial(each$y[1:70], true = rest, reversed = rev(rest), trial = each$pattern[1])
  }))
  for (method in c("ols", "burg")) {
    scores <- score_options(maxent_learner(method = method), choice_trials(curves))
    expect_equal(sum(is.finite(scores$score)), 40 * 2 * 34)
  }
})

test_that("trials survive their data frame, in any row order", {
  curves <- as.data.frame(rough)
  expect_named(curves, c("trial", "curve", "x", "y", "condition"))
  shuffled <- curves[withr::with_seed(1, sample(nrow(curves))), ]
  expect_identical(as.data.frame(choice_trials(shuffled)), curves)
})

test_that("each person may have their own stimuli under the same trial ids", {
  curves <- rbind(
    cbind(one_trial(staircase, a = c(9, 12, 11, 14), b = rep(9, 4)), participant = "ann"),
    cbind(one_trial(staircase, a = rep(9, 4), b = c(9, 12, 11, 14)), participant = "bob")
  )
  trials <- choice_trials(curves)
  fit <- fit_choices(maxent_learner(2), trials, answers("a", 1, c("ann", "bob")))
  expect_equal(as.data.frame(fit)$gamma, c(Inf, 0))
  expect_identical(choice_trials(as.data.frame(trials)), trials)
  expect_equal(simulate_choices(maxent_learner(2), trials, 3, Inf)$choice, c("a", "b", "a"))
  expect_refused(suppressMessages(choice_trials(curves[-5])), "repeats an x")
})

test_that("bad curves name the cause and the rows", {
  curves <- one_trial(staircase, a = 1:2, b = 2:3)
  expect_refused(choice_trials(curves[-4]), "no column y")
  expect_refused(choice_trials(curves[0, ]), "no rows")
  expect_refused(choice_trials(transform(curves, y = replace(y, 3, NA))), "curves\\$y.*row 3")
  expect_refused(choice_trials(transform(curves, x = as.character(x))), "curves\\$x.*numbers")
  expect_refused(choice_trials(transform(curves, trial = c(NA, trial[-1]))), "missing in row 1")
  expect_message(choice_trials(curves[curves$curve != "prompt", ]), "no prompt")
  expect_refused(choice_trials(curves[curves$curve != "b", ]), "fewer than two options")
  expect_refused(choice_trials(transform(curves, condition = curve)), "one condition")
  expect_refused(choice_trials(curves, list(a = rbf_kernel())), "named by condition")
  expect_refused(score_options(ideal_observer(), choice_trials(curves)), "true kernel")
})

test_that("typicality of a one-point option is an error", {
  trials <- choice_trials(one_trial(staircase, a = 9, b = 11))
  expect_refused(score_options(maxent_learner(2), trials), "two points.*likelihood")
  expect_equal(
    score_options(maxent_learner(2, rule = "likelihood", intercept = FALSE), trials)$score,
    sapply(c(9, 11), oracle_maxent_score, prompt = staircase, window = 2, rule = "likelihood")
  )
})

test_that("prompts that look like accidents are pointed out", {
  curves <- one_trial(staircase, a = 9:12, b = 1:4)
  expect_message(choice_trials(rbind(curves, transform(curves[1:10, ], y = -y))), "repeats its x")
  expect_message(choice_trials(transform(curves, x = round(x / 3, 1))), "nearly even")
  expect_silent(choice_trials(transform(curves, x = round(x / 3, 3))))
})
