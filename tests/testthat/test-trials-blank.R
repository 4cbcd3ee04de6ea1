blank_trials <- function(trials = 8) {
  targets <- data.frame(trial = rep(seq_len(trials), each = 20), curve = "target", x = 1:20, y = NA)
  suppressMessages(drawing_trials(targets))
}

test_that("options with no prompt are scored by the prior", {
  withr::local_seed(1)
  curves <- data.frame(
    trial = rep(1:2, each = 10),
    curve = rep(c("a", "b"), each = 5),
    x = c(1, 2, 4, 7, 8),
    y = rnorm(20)
  )
  learner <- gp_learner(rbf_kernel(2, 1.5), 0.3, mean = 0.2)
  root <- chol(1.5 * exp(-outer(curves$x[1:5], curves$x[1:5], "-")^2 / 8) + diag(0.09, 5))
  whitened <- backsolve(root, matrix(curves$y - 0.2, 5), transpose = TRUE)
  densities <- colSums(dnorm(whitened, log = TRUE) - log(diag(root)))
  expect_message(trials <- choice_trials(curves), "no prompt")
  expect_equal(score_options(learner, trials)$score, densities)
  expect_equal(suppressMessages(choice_trials(as.data.frame(trials))), trials)
  expect_error(score_options(maxent_learner(), trials), class = "funclearn_error_too_few_points")

  prompt <- data.frame(trial = 2, curve = "prompt", x = 0, y = 1)
  expect_message(mixed <- choice_trials(rbind(curves, prompt)), "no prompt in trial \"1\"")
  expect_equal(score_options(learner, mixed)$score[1:2], densities[1:2])
  prompt$curve <- "Prompt"
  expect_refused(
    suppressMessages(choice_trials(rbind(curves, prompt))), "no prompt for trial \"2\""
  )
})

test_that("drawings on a blank picture show each person's length scale, in any units", {
  trials <- blank_trials()
  truth <- gp_learner(rbf_kernel(), free = "lengthscale")
  drawn <- simulate_drawings(truth, trials, 2, error_sd = 0.05, lengthscale = c(1.5, 5), seed = 1)
  fit <- fit_drawings(truth, trials, drawn)
  expect_near(log(fit$estimates$lengthscale), log(c(1.5, 5)), 0.25)
  jagged <- fit_drawings(gp_learner(matern_kernel(0.5)), trials, drawn)
  expect_equal(tidy(compare_fits(fit, jagged))$model[1], "fit")
  freer <- gp_learner(rbf_kernel(1, 9), free = c("lengthscale", "variance"))
  both <- fit_drawings(freer, trials, drawn)
  expect_near(log(both$estimates$lengthscale), log(c(1.5, 5)), 0.25)
  drawn$y <- 500 + 40 * drawn$y
  in_new_units <- gp_learner(rbf_kernel(1, 1600), mean = 500, free = "lengthscale")
  scaled <- fit_drawings(in_new_units, trials, drawn)
  expect_equal(scaled$estimates$lengthscale, fit$estimates$lengthscale, tolerance = 0.01)
  expect_match(describe_methods(fit)[1], "For 16 of those modelled there was no prompt")
  expect_true(all(measure_drawings(trials, drawn)$roughness > 0))
  expect_refused(write_experiment(trials, tempfile()), "need `y_limits`")
})

test_that("figures show people's mean curve with its t interval, and say what they leave out", {
  heights <- c(1, 2, 4, 9)
  drawn <- data.frame(
    participant = rep(1:4, each = 2),
    trial = 1L,
    curve = "drawing",
    x = c(1, 20),
    y = rep(heights, each = 2)
  )
  targets <- transform(as.data.frame(blank_trials()), trial = as.integer(trial))
  trials <- suppressMessages(drawing_trials(vctrs::vec_rbind(targets, drawn)))
  figure <- autoplot(trials)
  band <- ggplot2::layer_data(figure, 3)
  band <- band[band$PANEL == 1, ]
  expect_equal(c(range(band$ymin), range(band$ymax)), rep(c(t.test(heights)$conf.int), each = 2))
  expect_match(figure$labels$caption, "6 of 8 trials")
})

test_that("a rounded grid and a repeated trial draw a message, unlike clicks and scatter plots", {
  withr::local_seed(1)
  prompts <- function(x) {
    drawing_trials(
      data.frame(trial = rep(1:50, each = 10), curve = "prompt", x = x, y = rnorm(500))
    )
  }
  expect_silent(trials <- prompts(1:10 + runif(500, -0.1, 0.1)))
  expect_message(prompts(round(1:10 / 3, 1)), "nearly even")
  clicks <- data.frame(
    participant = 1,
    trial = rep(1:50, each = 10),
    x = c(1, 3, 5, 7, 9, 2, 4, 6, 8, 10),
    y = rnorm(500)
  )
  expect_silent(measure_drawings(trials, clicks))
  clicks$x <- c(1, 3, 5, 7, 9)
  expect_message(measure_drawings(trials, clicks), "Averaged passes")
})

test_that("a learner who picks the likeliest of several kernels needs a prompt", {
  learner <- gp_learner(list(rbf_kernel(1), periodic_kernel(1)))
  curves <- data.frame(trial = 1, curve = rep(c("a", "b"), each = 3), x = 1:3, y = c(1:3, 3:1))
  options <- suppressMessages(choice_trials(curves))
  drawn <- data.frame(participant = 1, trial = 1, x = 1:20, y = sin(1:20))
  expect_refused(score_options(learner, options), "needs a prompt")
  expect_refused(fit_drawings(learner, blank_trials(1), drawn), "needs a prompt")
  expect_refused(learn(learner, numeric(), numeric()), "needs a prompt")
  noisy <- gp_learner(learner$kernels, noise_sd = 0.1)
  expect_refused(score_options(noisy, options), "none in trial \"1\"")
})
