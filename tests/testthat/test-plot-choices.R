confusions <- confusion_matrices(rough, rough_responses)
clusters <- cluster_participants(confusions, k = 2, seed = 1)
condition <- rep(c("0.25", "1", "4"), each = 15)[as.integer(rough_responses$trial)]

# The share of some people's choices that went to each option, as text, by condition and choice.
share_table <- function(participants) {
  own <- rough_responses$participant %in% participants
  choice <- factor(rough_responses$choice[own], levels = c("0.25", "1", "4"))
  shares <- prop.table(table(condition[own], choice), 1)
  matrix(sprintf("%.2f", shares), nrow = 3)
}

# The numbers on one panel's tiles, laid out as the reader sees them.
tile_table <- function(figure, panel) {
  tiles <- shown_by(figure, "GeomText")
  tiles <- tiles[tiles$PANEL == panel, ]
  matrix(tiles$label[order(tiles$x, -as.numeric(tiles$y))], nrow = 3)
}

test_that("people's mean matrix has a row for each condition, from the top", {
  figure <- autoplot(confusions)
  expect_equal(tile_table(figure, 1), share_table(rough_responses$participant))
  expect_equal(axis_labels(figure, "x"), c("0.25", "1", "4"))
  expect_equal(axis_labels(figure, "y"), c("4", "1", "0.25"))
  expect_equal(panel_titles(figure), "All (n = 12)")
})

test_that("each model has its own matrix", {
  models <- confusion_matrices(rough, list(short = maxent_learner(2), long = maxent_learner(40)))
  figure <- autoplot(models)
  expect_equal(panel_titles(figure), c("short", "long"))
  expect_equal(c(tile_table(figure, 2)), sprintf("%.2f", as.array(models)["long", , ]))
})

test_that("each cluster's panel has the mean matrix of its members", {
  members <- split(clusters$members$participant, clusters$members$cluster)
  figure <- autoplot(clusters)
  titles <- paste0(c("All", "Cluster 1", "Cluster 2"), " (n = ", c(12, lengths(members)), ")")
  expect_equal(panel_titles(figure), titles)
  expect_equal(tile_table(figure, 2), share_table(members[[1]]))
  expect_equal(tile_table(figure, 3), share_table(members[[2]]))
})

test_that("choice rates are set against each person's estimate, in their cluster's colour", {
  fit <- fit_choices(maxent_learner(), rough, rough_responses)
  people <- as.data.frame(fit)
  rate_of <- function(chosen) tapply(chosen, rough_responses$participant, mean)
  figure <- plot_choice_rates(fit, clusters)
  points <- shown_by(figure, "GeomPoint")
  expect_points(points, people$window, rate_of(rough_responses$choice == condition))
  expect_equal(points$colour, unname(inks[clusters$members$cluster]))
  expect_draws(figure)

  fit$estimates$identified <- 1:12 != 5
  points <- shown_by(plot_choice_rates(fit, parameter = "gamma", option = "4"), "GeomPoint")
  expect_points(points, people$gamma, rate_of(rough_responses$choice == "4"))
  expect_equal(points$shape, ifelse(1:12 == 5, 1, 16))
})
