curves <- data.frame(
  trial = rep(1:2, each = 15),
  curve = rep(c("prompt", "target"), c(10, 5)),
  x = 1:15,
  y = c(staircase, 9:13, -staircase, -9:-13)
)

# Straight drawings of trial 1 by four people, and one of trial 2.
heights <- c(a = 8, b = 9, c = 11, d = 14)
drawings <- data.frame(
  participant = rep(c(names(heights), "a"), each = 5),
  trial = rep(1:2, c(20, 5)),
  x = 11:15,
  y = rep(c(unname(heights), -9), each = 5) + 0:4 / 2
)

with_drawings <- function(drawings) {
  drawing_trials(vctrs::vec_rbind(curves, cbind(drawings, curve = "drawing")))
}

test_that("a drawing trial shows its prompt, its target, each drawing, and their mean", {
  figure <- autoplot(with_drawings(drawings), trial = 1)
  expect_points(shown_by(figure, "GeomPoint"), 1:10, staircase)
  expect_points(shown_by(figure, "GeomLine", 1), drawings$x[1:20], drawings$y[1:20])
  expect_points(shown_by(figure, "GeomLine", 3), 11:15, 9:13)

  band <- shown_by(figure, "GeomRibbon")
  rise <- (band$x - 11) / 2
  interval <- t.test(heights)$conf.int
  expect_equal(shown_by(figure, "GeomLine", 2)$y, mean(heights) + rise)
  expect_equal(band$ymin, interval[1] + rise)
  expect_equal(band$ymax, interval[2] + rise)
  expect_equal(figure$labels$caption, "Showing 1 of 2 trials")
})

test_that("the mean stops where fewer than three people reach", {
  stops_early <- drawings$participant %in% c("c", "d") & drawings$x > 13
  trials <- with_drawings(drawings[!stops_early, ])
  line <- shown_by(autoplot(trials, trial = 1), "GeomLine", 2)
  expect_equal(is.na(line$y), line$x > 13)
  expect_equal(autoplot(trials, trial = 2)$labels$subtitle, "Drawings (orange)")
})

test_that("drawings of the commonest prompt are shown over each model's belief after it", {
  learners <- list(
    near = gp_learner(rbf_kernel(2, variance = 4), 0.5),
    far = gp_learner(rbf_kernel(8, variance = 4), 0.5)
  )
  fits <- lapply(learners, fit_drawings, curves, drawings)
  figure <- plot_drawings(near = fits$near, far = fits$far)
  expect_equal(panel_titles(figure, "model"), names(learners))
  bands <- shown_by(figure, "GeomRibbon")
  means <- shown_by(figure, "GeomLine", 3)
  for (panel in 1:2) {
    line <- means[means$PANEL == panel, ]
    believed <- predict(learn(learners[[panel]], 1:10, staircase), line$x)
    expect_equal(line$y, believed$mean)
    expect_band(bands[bands$PANEL == panel, ], believed)
  }
  drawn <- shown_by(figure, "GeomLine", 1)
  expect_points(drawn[drawn$PANEL == 1, ], drawings$x[1:20], drawings$y[1:20])
  expect_points(shown_by(figure, "GeomPoint"), rep(1:10, 2), rep(staircase, 2))
  expect_match(figure$labels$caption, "4 of 5 drawings\nEach row has only its most drawn prompt")
  expect_draws(figure)

  # NA may be North America.
  is_first <- drawings$participant == drawings$participant[1]
  teams <- factor(ifelse(is_first, "NA", "EU"), c("NA", "EU"))
  in_teams <- fit_drawings(learners$near, curves, cbind(drawings, teams))
  expect_equal(panel_titles(plot_drawings(in_teams, by = "teams"), "row"), c("NA", "EU"))

  second <- plot_drawings(fits$near, by = "trial", which = 2)
  expect_points(shown_by(second, "GeomPoint"), 1:10, -staircase)
  expect_refused(plot_drawings(fits$near, by = "trial", which = 3), "which")
})

test_that("a participant's band uses their own estimates, and a group's the median of theirs", {
  learner_at <- function(lengthscale, ...) gp_learner(rbf_kernel(lengthscale, 4), 0.5, ...)
  fit <- fit_drawings(learner_at(2, free = "lengthscale"), curves, drawings[1:20, ])
  fit$estimates$lengthscale <- c(9, 1, 3, 5)
  expect_mean_at <- function(line, lengthscale) {
    belief <- learn(learner_at(lengthscale), 1:10, staircase)
    expect_equal(line$y, predict(belief, line$x)$mean)
  }
  expect_mean_at(shown_by(plot_drawings(fit, by = "participant", which = "b"), "GeomLine", 2), 1)
  expect_mean_at(shown_by(plot_drawings(fit), "GeomLine", 3), 3)
})
