test_that("bars are people's shares of points, and a line follows the model that they follow", {
  tasks <- random_tasks(reference_task(), 2, seed = 1)
  lessons <- simulate_lessons(extrema_teacher(), tasks, 100, beta = 3, seed = 1)
  fit <- function(teacher) fit_lessons(teacher, tasks, lessons, "exact")
  figure <- plot_picks(Extrema = fit(extrema_teacher()), Random = fit(random_teacher()), which = 2)
  candidates <- tasks[[2]]$candidates
  shares <- c(prop.table(table(factor(lessons$x[lessons$trial == "2"], candidates))))
  expect_points(shown_by(figure, "GeomCol"), candidates, unname(shares))
  expect_points(shown_by(figure, "GeomPoint"), tasks[[2]]$known, c(0, 0))
  lines <- shown_by(figure, "GeomLine", 2)
  misses <- tapply(lines$y, lines$group, function(expected) sum(abs(expected - shares)))
  expect_lt(misses[[1]], misses[[2]] / 2)
  expect_draws(figure)
})
