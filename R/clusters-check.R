#' Check whether clusters are real and stable
#'
#' **Stability.** Participants are resampled with replacement and clustered again. A cluster's stability
#' is its mean Jaccard overlap with the most similar new cluster. An arbitrary cut through one
#' population can be stable too, so read it together with the test below.
#'
#' **No clusters.** The silhouette always finds some. So its best value is compared with that in samples
#' from one normal population with the data's covariance. The p-value is the share of them that do as well.
#' A single population that is strongly skewed, such as one near ceiling, can also give a small p-value.
#'
#' @param clusters A `funclearn_clusters` with two clusters or more; see [cluster_participants()].
#' @param resamples A whole number of samples for each of the two checks, at least 20.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @return A `funclearn_cluster_check`, with `print()`, `autoplot()` and the number `p_value`.
#'   `as.data.frame()` gives each `cluster`'s `size` and `stability`.
#' @examples
#' trials <- roughness_trials(n_per_condition = 5, seed = 1)
#' responses <- simulate_choices(maxent_learner(2), trials, n = 20, gamma = 0.5, seed = 1)
#' clusters <- cluster_participants(confusion_matrices(trials, responses), seed = 1)
#' check_clusters(clusters, resamples = 40, seed = 1)
#' @export
check_clusters <- function(clusters, resamples = 200, seed = NULL) {
  check_class(clusters, "funclearn_clusters", "cluster_participants")
  check_count(resamples, lower = 20, upper = 1e5)
  members <- clusters$members[!is.na(clusters$members$cluster), ]
  observed <- mean(members$silhouette)
  if (is.na(observed)) abort_input("There must be two clusters or more, and fewer than participants.")
  features <- confusion_features(clusters$confusions)[!is.na(clusters$members$cluster), , drop = FALSE]
  results <- map_jobs(
    job_seeds(resamples, seed), resample_clusters,
    features = features, cluster = members$cluster, tried = clusters$widths$k
  )
  chance <- vapply(results, `[[`, numeric(1), "chance")
  overlaps <- do.call(rbind, lapply(results, `[[`, "overlaps"))
  new_object(
    list(
      stability = new_table(
        cluster = seq_len(clusters$k), size = tabulate(members$cluster),
        stability = colMeans(overlaps, na.rm = TRUE)
      ),
      silhouette = observed, chance = chance, participants = members$participant,
      p_value = (sum(chance >= observed) + 1) / (resamples + 1)
    ),
    "funclearn_cluster_check"
  )
}

resample_clusters <- function(seed, features, cluster, tried) {
  with_seed(seed, {
    n <- nrow(features)
    drawn <- sample.int(n, replace = TRUE)
    resampled <- features[drawn, , drop = FALSE]
    again <- k_means(resampled, min(max(cluster), nrow(unique(resampled))), 10)
    once <- !duplicated(drawn)
    shared <- table(factor(cluster[drawn][once], seq_len(max(cluster))), again[once])
    jaccard <- shared / (outer(rowSums(shared), colSums(shared), "+") - shared)
    # Distances do not change with rotation, so the normal population may lie along its own axes.
    sds <- stats::prcomp(features)$sdev
    single <- matrix(stats::rnorm(n * length(sds), sd = rep(sds, each = n)), n)
    list(
      overlaps = unname(ifelse(rowSums(shared) > 0, apply(jaccard, 1, max), NA_real_)),
      chance = mean(best_partition(single, tried, 10)$silhouette)
    )
  })
}

#' @export
as.data.frame.funclearn_cluster_check <- function(x, ...) x$stability

#' @export
print.funclearn_cluster_check <- function(x, ...) {
  print_lines("Clusters of ", count_participants(x$participants))
  print_table(x$stability)
  print_lines(
    "Silhouette ", round(x$silhouette, 2), ", against ", round(mean(x$chance), 2),
    " for a single population (p = ", signif(x$p_value, 2), "). ",
    if (x$p_value > 0.05) "These data show no clusters." else "That is more than chance would give."
  )
  invisible(x)
}
