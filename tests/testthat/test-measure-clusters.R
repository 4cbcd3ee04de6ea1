deterministic <- function(windows) {
  responses <- simulate_choices(maxent_learner(), rough, length(windows), Inf, window = windows)
  confusion_matrices(rough, responses)
}

test_that("identical matrices cluster together, and k never exceeds the distinct ones", {
  confusions <- deterministic(c(40, 2, 2, 2, 2, 40))
  clusters <- cluster_participants(confusions, seed = 1)
  expect_equal(as.data.frame(clusters)$cluster, c(2, 1, 1, 1, 1, 2))
  expect_equal(clusters$widths$k, 2)
  expect_refused(cluster_participants(confusions, k = 3), "only 2")
  expect_equal(cluster_participants(deterministic(c(2, 2, 2)))$k, 1)
})

test_that("the silhouette follows its definition", {
  confusions <- confusion_matrices(rough, rough_responses)
  members <- as.data.frame(cluster_participants(confusions, k = 2, seed = 1))
  distances <- as.matrix(dist(matrix(as.array(confusions), 12)))[1, -1]
  own <- members$cluster[-1] == members$cluster[1]
  means <- c(mean(distances[own]), mean(distances[!own]))
  expect_equal(members$silhouette[1], diff(means) / max(means))
})

test_that("someone who missed a condition is reported and not clustered", {
  confusions <- confusion_matrices(rough, rough_responses[-(1:15), ])
  expect_message(clusters <- cluster_participants(confusions, seed = 1), "simulated_01")
  expect_equal(is.na(as.data.frame(clusters)$cluster), 1:12 == 1)
  expect_equal(tail(panel_titles(autoplot(clusters)), 1), "Not clustered (n = 1)")
})

test_that("ten clusters get ten colours, in order", {
  responses <- simulate_choices(maxent_learner(), rough, 40, 0.5, seed = 1)
  clusters <- cluster_participants(confusion_matrices(rough, responses), k = 10, seed = 1)
  figure <- plot_choice_rates(fit_choices(maxent_learner(), rough, responses), clusters)
  expect_length(unique(ggplot2::layer_data(figure)$colour), 10)
  expect_equal(levels(figure$data$cluster), paste("Cluster", 1:10))
  expect_equal(
    sub(" [(].*", "", levels(autoplot(clusters)$data$panel)), c("All", paste("Cluster", 1:10))
  )
})

test_that("silhouettes are the cluster package's, across blocks and with lone or tied people", {
  withr::local_seed(1)
  for (n in c(7, 450)) {
    features <- round(matrix(runif(3 * n), n), 1)
    clusters <- list(rep_len(1:2, n), c(1L, rep_len(2:4, n - 1)))
    expected <- lapply(clusters, function(cluster) {
      cluster::silhouette(cluster, dist(features))[, "sil_width"]
    })
    expect_equal(silhouettes(features, clusters), expected)
  }
})
