naive <- gp_learner(rbf_kernel(1.2), noise_sd = 0.1, mean = 0)
grid <- seq(0, 10, by = 0.25)

test_that("a teacher who ignores the function changes nothing, nor does one who is not trusted", {
  x <- c(2, 9, 5.5)
  expected <- predict(learn(naive, x, sin(x)), c(0, 3.3))
  blind <- list(
    random_teacher(), spread_teacher(), uncertainty_teacher(), custom_teacher(function(x, ...) x)
  )
  for (teacher in blind) {
    learner <- pedagogical_learner(naive, teacher, 5, grid, precision = 0.1)
    expect_identical(predict(learn(learner, x, sin(x)), c(0, 3.3)), expected)
  }
  untrusting <- pedagogical_learner(naive, error_teacher(), 0, grid)
  expect_identical(predict(learn(untrusting, x, sin(x)), c(0, 3.3)), expected)
  # Points that were all known beforehand say nothing of the teacher.
  trusting <- pedagogical_learner(naive, error_teacher(), 5, grid)
  expect_identical(predict(learn(trusting, x, sin(x), known = 3), c(0, 3.3)), expected)
})

test_that("its evidence is fit_lessons()'s likelihood, on either path", {
  withr::local_seed(1)
  teachers <- list(
    error_teacher(),
    optimal_teacher("greedy"),
    extrema_teacher(),
    optimal_teacher(),
    error_teacher(gp_learner(matern_kernel(0.5), 0.2, mean = 1)),
    error_teacher(exam_learner(1, 1)),
    optimal_teacher("greedy", learner = gp_learner(rbf_kernel(2, 4), 0, mean = 0)),
    custom_teacher(function(y, belief, x, ...) y - predict(belief, x)$mean)
  )
  for (i in seq_len(2 * length(teachers))) {
    teacher <- teachers[[(i + 1) %/% 2]]
    order <- c("known", "unknown")[i %% 2 + 1]
    candidates <- sort(runif(sample(8:14, 1), 0, 10))
    known <- sort(c(runif(1, 0, 10), candidates[2])[seq_len(i %% 3)])
    base <- gp_learner(rbf_kernel(1.2, 2), 0.1, mean = 0)
    targets <- c(candidates[3:6], 4.4)
    learner <- pedagogical_learner(base, teacher, 2, candidates, targets, repeats = i %% 4 == 0)
    taught <- sample(candidates[-2], sample(2:4, 1))
    if (order == "unknown") taught <- sort(taught)
    learner$pick_order <- order
    room <- unique(c(learner$candidates, learner$targets, known))
    seen <- list(x = c(known, taught), y = 0 * c(known, taught), known = length(known))
    functions <- matrix(rnorm(3 * length(room)), 3)
    expected <- apply(functions, 1, function(f) {
      truth <- data.frame(x = room, y = f)
      task <- teaching_task(
        truth, learner$targets, known, learner$naive, candidates, learner$repeats
      )
      lesson <- data.frame(participant = 1, trial = 1, x = taught)
      held <- list(beta = 2)
      if (teacher$guesses_length_scale) held$lengthscale <- 1.2
      fit <- suppressMessages(fit_lessons(teacher, task, lesson, order, FALSE, ranges = held))
      c(logLik(fit))
    })
    for (fast in c(TRUE, FALSE)) {
      strategy <- assumed_strategy(learner, known, length(taught))
      found <- core_lesson_evidence(assumed_teaching(learner), seen, strategy, 2, functions, fast)
      expect_equal(found, expected, tolerance = 1e-5, label = paste("case", i))
    }
  }
})

test_that("on a tiny task it agrees with rejection sampling, in its moments and its modes", {
  withr::local_seed(2)
  at <- c(0, 1, 2, 3)
  kernel <- oracle_rbf(1)
  seen <- oracle_gp(kernel, c(0.5, 1), c(0.3, 0.8), c(at, 0.5, 2.5), 0.3)
  functions <- t(seen$mean + t(chol(seen$covariance)) %*% matrix(rnorm(6 * 2e5), 6))
  errors <- abs(functions[, 1:4] - functions[, 5] %*% (kernel(0.5, at) / (1 + 0.3^2)))
  kept_by <- function(scores, beta) {
    centred <- scores - rowMeans(scores)
    weights <- exp(beta * centred / sqrt(rowSums(centred^2) / 3))
    functions[runif(nrow(scores)) < weights[, 2] / rowSums(weights), -5]
  }
  base <- gp_learner(rbf_kernel(1), 0.3)
  # This teacher shows the low point of a function whose right end is far from 0, so the belief
  # has two modes.
  two_modes <- custom_teacher(function(x, y, ...) (x == 1) * (abs(y[4]) - 1) + 0.1 * x)
  two_mode_scores <- outer(abs(functions[, 4]) - 1, at == 1) + rep(0.1 * at, each = 2e5)
  cases <- list(
    list(teacher = error_teacher(), kept = kept_by(errors, 3), precision = 0.01),
    list(teacher = two_modes, kept = kept_by(two_mode_scores, 3), precision = 0.03)
  )
  for (case in cases) {
    learner <- pedagogical_learner(base, case$teacher, 3, at, precision = case$precision)
    belief <- learn(learner, c(0.5, 1), c(0.3, 0.8), known = 1)
    ours <- predict(belief, c(at, 2.5))
    sds <- apply(case$kept, 2, sd)
    expect_near((ours$mean - colMeans(case$kept)) / sds, numeric(5), 4 * case$precision)
    expect_near(ours$sd / sds, rep(1, 5), 4 * case$precision)
    drawn <- simulate(belief, 1000, seed = 1, x = 3)$y
    expect_near(mean(abs(drawn) < 0.7), mean(abs(case$kept[, 4]) < 0.7), 0.05)
  }
  expect_lt(mean(abs(drawn) < 0.7), diff(pnorm(c(-0.7, 0.7), ours$mean[4], ours$sd[4])) / 3)
})

test_that("a belief is repeatable, and its stated error is honest even for a sharp teacher", {
  withr::local_seed(3)
  for (size in c(3, 10)) {
    lesson <- taught_from_prior(naive, error_teacher(), 50, size, grid)
    learner <- pedagogical_learner(naive, error_teacher(), 50, grid, precision = 0.04)
    stream <- .Random.seed
    belief <- learn(learner, lesson$x, lesson$y)
    rm(list = names(remembered), envir = remembered)
    expect_identical(learn(learner, lesson$x, lesson$y), belief)
    expect_identical(.Random.seed, stream)
    expect_lte(belief$error, 0.04)
    sampler <- tilt_sampler(learner, lesson[c("x", "y")])
    means <- sapply(1:8, function(run) {
      belief$tilt <- sampler(50, run, with_draws = FALSE)
      predict(belief, grid)$mean
    })
    expect_lt(sqrt(mean(apply(means, 1, var)) / mean(predict(belief, grid)$sd^2)), 1.5 * 0.04)
  }
  unordered <- pedagogical_learner(naive, error_teacher(), 5, grid, order = "unknown")
  forwards <- learn(unordered, c(1, 7), 1:2)
  backwards <- learn(unordered, c(7, 1), 2:1)
  expect_identical(predict(forwards, 4), predict(backwards, 4))
})

test_that("it learns more from a teacher than the naive learner does, and knows how much", {
  withr::local_seed(4)
  for (teacher in list(error_teacher(), optimal_teacher("greedy"))) {
    lessons <- replicate(100, trust_scores(naive, teacher, teacher, grid, precision = 0.05))
    scores <- rowMeans(lessons)
    expect_lt(scores[["mse"]] / scores[["naive_mse"]], 0.85)
    expect_near(scores[["coverage"]], 0.945, 0.025)
  }
})

test_that("trust is fitted to each person, and teachers can have such a learner in mind", {
  withr::local_seed(5)
  coarse <- seq(0, 10, by = 1)
  tasks <- lapply(1:20, function(i) taught_from_prior(naive, error_teacher(), 5, 2, coarse)$task)
  trials <- lesson_trials(tasks, simulate_lessons(error_teacher(), tasks, 1, 5, n_points = 2))
  trusting <- pedagogical_learner(naive, error_teacher(), free_parameter(0, 8), coarse)
  drawings <- simulate_drawings(trusting, trials, 4, 0.05, beta = c(0, 0, 5, 5))
  fit <- fit_drawings(trusting, trials, drawings, source = "draw")
  expect_true(all(fit$estimates$beta[1:2] < 0.5 & fit$estimates$beta[3:4] > 1.5))
  plain <- fit_drawings(naive, trials, drawings, source = "draw")
  expect_equal(as.data.frame(compare_fits(fit, plain, add_guessing = FALSE))$wins_bic, c(2, 2))
  sd_at <- function(beta) {
    learner <- with_setting(trusting, list(beta = beta))
    predict(learn(learner, c(2, 7), c(1, -1)), 10)$sd
  }
  expect_near(sd_at(2 - 1e-6), sd_at(2 + 1e-6), 1e-5)

  ordered <- pedagogical_learner(
    naive, error_teacher(), 3, coarse,
    order = "known", precision = 0.05
  )
  task <- teaching_task(sin, coarse, 4.5, ordered)
  lesson <- teach(optimal_teacher("greedy"), task, 2)
  seen <- c(4.5, lesson$x)
  taught <- predict(learn(ordered, seen, sin(seen), known = 1), coarse)
  expect_equal(lesson$mse, mean((taught$mean - sin(coarse))^2))
  firsts <- sapply(coarse, function(x) expected_utility(task, x))
  expect_equal(lesson$x[1], coarse[which.max(firsts)])

  # A prompt is sorted, and must still be learned in the order taught, in R and in the core.
  backwards <- data.frame(participant = 1, trial = 1, x = c(9, 1))
  choices <- lesson_trials(task, backwards, "choice", seed = 1)
  belief <- learn(ordered, c(4.5, 9, 1), sin(c(4.5, 9, 1)), known = 1)
  expected <- c(logLik(belief, coarse, sin(coarse)))
  expect_equal(score_options(ordered, choices)$score[3], expected)
  expect_equal(scores_in_core(ordered, choices, list(list()))[3], expected)
  drawn <- data.frame(participant = 1, trial = "1:1", x = coarse, y = predict(belief, coarse)$mean)
  expect_near(fit_drawings(ordered, lesson_trials(task, backwards), drawn)$estimates$rmse, 0, 1e-9)
  steps <- data.frame(
    participant = 1,
    trial = 1,
    step = 0:3,
    x = c(4.5, 9, 1, 5),
    y = c(sin(c(4.5, 9, 1)), NA),
    response = c(NA, 0, 0, 0)
  )
  expect_equal(predict(fit_predictions(ordered, steps))$mean[3], predict(belief, 5)$mean)
})

test_that("an impossible lesson is refused, as is a learner that cannot be sampled", {
  learner <- pedagogical_learner(naive, error_teacher(), 5, grid)
  expect_refused(learn(learner, c(1, 3.3), 1:2), "could not have picked x = 3.3")
  expect_refused(learn(learner, c(1, 1), c(1, 1), known = 1), "seen already")
  expect_refused(learn(learner, grid[1:31], grid[1:31]), "Too many taught points")
  never <- custom_teacher(function(x, ...) -(x == 1))
  certain <- pedagogical_learner(naive, never, 1000, 1:3, precision = 0.2)
  expect_refused(learn(certain, 1, 1), "would not have picked")
  expect_refused(
    pedagogical_learner(maxent_learner(), error_teacher(), 5, grid),
    "must be a Gaussian process"
  )
  expect_refused(pedagogical_learner(naive, random_teacher(5), 5, grid), "no likelihood")
  expect_refused(pedagogical_learner(naive, error_teacher(), Inf, grid), "beta")
  personal <- gp_learner(rbf_kernel(), 0.1, free = "lengthscale")
  expect_refused(pedagogical_learner(naive, error_teacher(personal), 5, grid), "can't have `free`")
  ordered <- pedagogical_learner(naive, error_teacher(), 5, grid, order = "known")
  expect_refused(score_options(ordered, choice_trials(one_trial(1:3, a = 1, b = 2))), "pick")
})

test_that("a free length scale's belief is smooth, near the sampled one, and nests the naive", {
  learners <- trust_learners("lengthscale", at = 0:10, precision = 0.01)
  # An option of one point scores its normal density, so three heights show a mean and an SD.
  believed <- function(learner, at, ..., score = score_trials) {
    curves <- data.frame(
      trial = 1, curve = c(rep("prompt", 3), "a", "b", "c"),
      x = c(2, 5, 8, at, at, at), y = c(1.6, -0.5, -1.1, -1, 0, 1)
    )
    trials <- choice_trials(curves)
    scores <- score(for_design(learner, design_origin(trials)), trials, list(list(...)))
    precision <- -diff(c(scores), differences = 2)
    c(mean = (scores[3] - scores[1]) / 2 / precision, sd = 1 / sqrt(precision))
  }
  # This lies halfway between two of the length scales that are sampled.
  between <- 1.33
  for (at in c(0, 3.4)) {
    plain <- believed(learners$naive, at, lengthscale = between)
    expect_equal(believed(learners$trusting, at, beta = 0, lengthscale = between), plain)
    trusting <- function(...) believed(learners$trusting, at, beta = 4, ...)
    sampled <- trusting(lengthscale = between, score = score_trials.default)
    expect_near(trusting(lengthscale = between), sampled, 0.05)
    expect_gt(max(abs(sampled - plain)), 0.1)
    moved <- function(step) trusting(lengthscale = between + step)
    slope <- function(step) (moved(step) - moved(0)) / step
    expect_near(slope(1e-7), slope(1e-5), 0.001)
  }
})

test_that("trust and a length scale are fitted together", {
  withr::local_seed(6)
  learners <- trust_learners("lengthscale", at = 0:10)
  trials <- trust_design(learners$naive, 0:10, n = 8)
  drawings <- trust_drawings(trials, lengthscale = 2, beta = c(0, 4), "mean", at = 0:10)
  fits <- lapply(learners, fit_drawings, trials, drawings)
  expect_near(fits$trusting$estimates$lengthscale, c(2, 2), 0.3)
  expect_equal(named_models(fits), c("naive", "trusting"))
  expect_lt(fits$trusting$estimates$beta[1], 0.5)
  expect_gt(fits$trusting$estimates$beta[2], 1.5)
  # Each model wins the person who follows it.
  comparison <- expect_silent(compare_fits(!!!fits))
  table <- as.data.frame(comparison)
  expect_equal(table$wins_bic[match(names(fits), table$model)], c(1, 1))
})

test_that("sampling a belief leaves a simulation's own random numbers alone", {
  learner <- pedagogical_learner(naive, error_teacher(), 3, 0:10, repeats = TRUE, precision = 0.1)
  trials <- withr::with_seed(1, random_search_trials(1, 0:10, picks = 3))
  rm(list = names(remembered), envir = remembered)
  # The second time, every belief is remembered and none is sampled.
  first <- simulate_searches(learner, trials, 3, 1, seed = 1)
  expect_identical(simulate_searches(learner, trials, 3, 1, seed = 1), first)
})
