naive <- gp_learner(rbf_kernel(1.5), 0.1)
task <- reference_task(known = c(2.9, 6.1), naive)

# Checks that a panel has the task's function, the points `x` on it, and the belief after them.
expect_lesson_panel <- function(figure, panel, x, learner = naive) {
  in_panel <- function(...) {
    shown <- shown_by(figure, ...)
    shown[shown$PANEL == panel, ]
  }
  band <- in_panel("GeomRibbon")
  expect_band(band, predict(learn(learner, x, x_sin_x(x)), band$x))
  expect_points(in_panel("GeomLine", 2), band$x, x_sin_x(band$x))
  expect_points(in_panel("GeomPoint"), x, x_sin_x(x))
}

test_that("a task shows what its learner believes before any teaching", {
  expect_lesson_panel(autoplot(task), 1, c(2.9, 6.1))
  blank <- autoplot(reference_task(known = NULL))
  expect_equal(range(shown_by(blank, "GeomRibbon")$ymax), rep(qnorm(0.975), 2))
  expect_draws(blank)
})

test_that("a lesson tells taught points from known ones, and can be shown to other learners", {
  lesson <- teach(spread_teacher(), task, 2)
  seen <- c(2.9, 6.1, lesson$x)
  figure <- autoplot(lesson)
  expect_lesson_panel(figure, 1, seen)
  expect_equal(shown_by(figure, "GeomPoint")$shape, c(16, 16, 17, 17))
  expect_match(panel_titles(figure), paste("utility", signif(lesson$utility, 2)), fixed = TRUE)

  learners <- list(naive = naive, local = gp_learner(rbf_kernel(0.5), 0.1))
  figure <- autoplot(lesson, learners = learners)
  expect_equal(panel_titles(figure), names(learners))
  expect_lesson_panel(figure, 2, seen, learners$local)
})

teachers <- list(Spread = spread_teacher(), Random = random_teacher())
comparison <- compare_teachers(teachers, task, 2, replicates = 5, level = 0.8, seed = 1)

test_that("a comparison of teachers shows the mean and interval of the measure asked for", {
  figure <- autoplot(comparison, type = "mse")
  expect_equal(axis_labels(figure, "x"), names(teachers))
  points <- shown_by(figure, "GeomPointrange")
  for (i in 1:2) {
    mse <- comparison$lessons$mse[comparison$lessons$teacher == names(teachers)[i]]
    expect_points(points[i, ], i, mean(mse))
    expect_equal(c(points$ymin[i], points$ymax[i]), c(t.test(mse, conf.level = 0.8)$conf.int))
  }
  expect_equal(figure$labels$caption, "Mean and 80% interval over 5 known sets")
})

test_that("it can show each teacher's best lesson above their worst", {
  figure <- autoplot(comparison, type = "lessons")
  titles <- sub("\n.*", "", panel_titles(figure))
  expect_equal(titles, c("Spread, best", "Random, best", "Spread, worst", "Random, worst"))
  lessons <- comparison$lessons[comparison$lessons$teacher == "Random", ]
  seen <- Map(c, lessons$known, lessons$taught)
  expect_lesson_panel(figure, 2, seen[[which.max(lessons$log_utility)]])
  expect_lesson_panel(figure, 4, seen[[which.min(lessons$log_utility)]])
  expect_draws(figure)
})

test_that("teachers' scores are shown with their intervals, with the best at the top", {
  lessons <- data.frame(participant = c("ann", "bo"), trial = 1, x = c(1, 8))
  choices <- data.frame(
    participant = 1:4,
    trial = rep(c("ann:1", "bo:1"), each = 4),
    choice = rep(c("foil1", "target"), c(3, 5))
  )
  scores <- score_teachers(lesson_trials(task, lessons, "choice", seed = 1), choices)
  figure <- autoplot(scores)
  expect_equal(axis_labels(figure, "y"), c("ann", "bo"))
  expect_points(shown_by(figure, "GeomPoint"), c(1, 0.25), 2:1)
  ranges <- shown_by(figure, "GeomLinerange")
  expect_equal(ranges$xmin, c(binom.test(4, 4)$conf.int[1], 0))
  expect_equal(ranges$xmax, c(1, 1))
  expect_draws(figure)
})
