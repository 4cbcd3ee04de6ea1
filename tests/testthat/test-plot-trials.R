test_that("each option of a choice trial has a panel, where it follows the prompt", {
  trials <- choice_trials(rbind(
    one_trial(staircase, up = 11:20, down = 8:-1, trial = "first"),
    one_trial(-staircase, up = 1:10, down = -11:-20, trial = "second")
  ))
  figure <- autoplot(trials, trial = "second")
  lines <- shown_by(figure, "GeomLine")
  titles <- panel_titles(figure)
  expect_setequal(titles, c("Option up", "Option down"))
  expect_points(lines[titles[lines$PANEL] == "Option up", ], 1:20, c(-staircase, 1:10))
  expect_points(lines[titles[lines$PANEL] == "Option down", ], 1:20, c(-staircase, -11:-20))
  expect_equal(lines$colour, ifelse(lines$x <= 10, inks[["blue"]], inks[["vermilion"]]))
  expect_match(figure$labels$caption, "second, of 2")
  expect_refused(autoplot(trials, trial = "third"), "must name trials")
})

test_that("an option of one point is a dot, and several trials are named in their panels", {
  trials <- choice_trials(rbind(
    one_trial(staircase, a = 4, b = 7, trial = 1),
    one_trial(staircase, a = 5, b = 8, trial = 2)
  ))
  figure <- autoplot(trials, trial = 1:2)
  expect_equal(panel_titles(figure), paste0("Trial ", c(1, 1, 2, 2), ", option ", c("a", "b")))
  expect_points(shown_by(figure, "GeomPoint"), rep(11, 4), c(4, 7, 5, 8))
})

test_that("prediction trials show their feedback as points, and their tests as a rug", {
  steps <- data.frame(
    trial = rep(c("a", "b"), each = 3), step = 1:3, x = 1:6, y = c(2, 4, NA, 9, NA, NA)
  )
  figure <- autoplot(prediction_trials(steps), trial = c("b", "a"))
  feedback <- shown_by(figure, "GeomPoint")
  expect_points(feedback, c(1, 2, 4), c(2, 4, 9))
  expect_equal(feedback$PANEL, c(2, 2, 1))
  expect_equal(shown_by(figure, "GeomRug")$x, c(3, 5, 6))
  expect_draws(figure)
})

test_that("search trials show the first six hidden functions, and the points given", {
  functions <- expand.grid(x = 1:4, trial = 1:7)
  functions$y <- functions$x * functions$trial
  functions$given <- functions$x == 3
  figure <- autoplot(search_trials(functions, picks = 2))
  shown <- functions[functions$trial <= 6, ]
  lines <- shown_by(figure, "GeomLine")
  expect_points(lines, shown$x, shown$y)
  expect_equal(lines$PANEL, shown$trial)
  expect_points(shown_by(figure, "GeomPoint"), rep(3, 6), 3 * 1:6)
  expect_draws(figure)
})
