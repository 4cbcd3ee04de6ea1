test_that("a kernel's figure has draws from its prior, over five of its length scales", {
  kernel <- rbf_kernel(2) + periodic_kernel(period = 3)
  prior <- learn(gp_learner(kernel), numeric(), numeric())
  expected <- simulate(prior, nsim = 2, seed = 1, x = 1:6)
  lines <- shown_by(autoplot(kernel, x = 1:6, nsim = 2, seed = 1), "GeomLine")
  expect_points(lines, expected$x, expected$y)
  expect_length(unique(lines$colour), 2)

  figure <- autoplot(kernel, seed = 1)
  expect_equal(range(shown_by(figure, "GeomLine")$x), c(0, 15))
  expect_draws(figure)
})

test_that("a belief's figure has its points, its mean and its band, and looks a third ahead", {
  belief <- learn(gp_learner(rbf_kernel(1.5), 0.1), gp_x, gp_y)
  figure <- autoplot(belief)
  line <- shown_by(figure, "GeomLine")
  believed <- predict(belief, line$x)
  expect_equal(range(line$x), c(0, 6.5 * 4 / 3))
  expect_equal(line$y, believed$mean)
  expect_band(shown_by(figure, "GeomRibbon"), believed)
  expect_points(shown_by(figure, "GeomPoint"), gp_x, gp_y)
})

test_that("each term of a sum of kernels can have its own panel", {
  belief <- learn(gp_learner(rbf_kernel(3) + periodic_kernel(2), 0.1), gp_x, gp_y)
  parts <- belief_parts(belief, 1:5)
  figure <- autoplot(belief, x = 1:5, parts = TRUE)
  line <- shown_by(figure, "GeomLine")
  expect_equal(panel_titles(figure, "part")[line$PANEL], parts$part)
  expect_points(line, parts$x, parts$mean)
  expect_band(shown_by(figure, "GeomRibbon"), parts)
  expect_draws(figure)
})
