# Two blocks of training at three values of `x`, and then tests inside and outside their range.
steps <- data.frame(
  trial = "line", step = 1:8, x = c(2, 4, 6, 2, 4, 6, 5, 9), y = c(4, 8, 12, 4, 8, 12, NA, NA)
)
learner <- gp_learner(rbf_kernel(4, variance = 25), 0.5, mean = 8)
responses <- simulate_predictions(learner, steps, n = 4, error_sd = 0.5, seed = 1)
responses$group <- rep(c("b", "a"), each = 2 * 8)
fit <- fit_predictions(learner, responses, lapse = FALSE, source = "mean")

test_that("answers are shown at each test and at the last training, beside the model's beliefs", {
  figure <- plot_predictions(GP = fit)
  is_shown <- responses$step > 3
  answers <- split(responses$response[is_shown], responses$x[is_shown])
  points <- shown_by(figure, "GeomPoint", 2)
  expect_points(points[order(points$x), ], c(2, 4, 5, 6, 9), vapply(answers, mean, numeric(1)))

  ranges <- shown_by(figure, "GeomLinerange")
  ranges <- ranges[order(ranges$x), ]
  intervals <- vapply(answers, function(own) c(t.test(own)$conf.int), numeric(2))
  expect_equal(rbind(ranges$ymin, ranges$ymax), unname(intervals))

  predicted <- predict(fit)
  predicted <- predicted[is_shown[predicted$.row], ]
  believed <- tapply(predicted$mean, responses$x[predicted$.row], mean)
  expect_points(shown_by(figure, "GeomLine"), c(2, 4, 5, 6, 9), believed)

  trained <- shown_by(figure, "GeomRect")
  expect_equal(c(trained$xmin, trained$xmax), c(2, 6))
  expect_points(shown_by(figure, "GeomPoint", 1), c(2, 4, 6), c(4, 8, 12))
  expect_draws(figure)
})

test_that("a learning curve has the absolute error of each step with feedback, in each panel", {
  figure <- plot_learning_curves(GP = fit, by = "group", nsim = 1)
  expect_equal(panel_titles(figure), c("a", "b"))
  responses$error <- abs(responses$response - responses$y)
  errors <- aggregate(error ~ step + group, responses, mean)
  points <- shown_by(figure, "GeomPoint")
  expect_points(points[order(points$PANEL, points$x), ], errors$step, errors$error)
  expect_draws(figure)
  expect_refused(plot_learning_curves(fit, by = "group", which = "c"), "which")
  expect_refused(plot_learning_curves(), "needs fits")
})

test_that("a model's learning curve is that of people simulated from its fit", {
  # With no habits and next to no noise, every simulated answer is the mean of the belief.
  fit$estimates[colnames(coef(fit))] <- 0
  fit$estimates$error_sd <- 1e-4
  after <- function(seen) learn(learner, steps$x[seq_len(seen)], steps$y[seq_len(seen)])
  believed <- vapply(1:6, function(step) predict(after(step - 1), steps$x[step])$mean, numeric(1))
  line <- shown_by(plot_learning_curves(fit, nsim = 2), "GeomLine")
  expect_near(line$y, abs(believed - steps$y[1:6]), 0.001)
})

test_that("the learning curve of a search has the height that each pick revealed", {
  searcher <- gp_learner(rbf_kernel(2), 0.1)
  functions <- data.frame(trial = rep(1:2, each = 8), x = 1:8, y = sin(1:16 / 2))
  trials <- search_trials(functions, picks = 4)
  picks <- simulate_searches(searcher, trials, n = 3, gamma = 2, seed = 1)
  searches <- fit_searches(searcher, picks, 1:8, pull = FALSE, lapse = FALSE)
  figure <- plot_learning_curves(searches, nsim = 1)
  expect_points(shown_by(figure, "GeomPoint"), 1:4, tapply(picks$y, picks$step, mean))
  expect_equal(figure$labels$y, "Height revealed")
  expect_draws(figure)
  expect_refused(plot_predictions(searches), "needs fits")
})

test_that("crowded values are binned, in the panels that have too many", {
  panel <- rep(c("crowded", "sparse"), c(4, 2))
  expect_equal(binned_within(c(1, 2, 9, 10, 1, 2), panel, 2), c(1.5, 1.5, 9.5, 9.5, 1, 2))
})

test_that("a model's line is broken off where it runs far from the people", {
  people <- data.frame(panel = factor("a"), value = c(1, 3), lower = c(0, NA), upper = c(2, NA))
  lines <- data.frame(panel = factor("a"), value = c(-2.1, -1.9, 4.9, 5.1))
  expect_equal(without_runaway_values(lines, people)$value, c(NA, -1.9, 4.9, NA))
})
