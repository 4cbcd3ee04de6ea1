#' Check whether clusters are real and stable
#'
#' **Stability.** Participants are resampled with replacement and clustered again. A cluster's stability
#' is its mean Jaccard overlap with the most similar new cluster. An arbitrary cut through one
#' population can be stable too, so read it together with the test below.
#'
#' **No clusters.** The silhouette always finds some, and a skewed population, such as one near ceiling, scores
#' well. So the data's silhouette is compared with that of samples that keep their skew but have a single peak.
#' In each sample, the participants' places on the first principal component are drawn afresh, in the same
#' order, from the most likely unimodal density. The p-value is the share of samples that do as well. The test is
#' cautious: it finds groups that are well apart, and often misses groups that overlap.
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
  components <- stats::prcomp(features)$x
  components <- components[order(components[, 1]), , drop = FALSE]
  components[, 1] <- unimodal_quantiles(components[, 1])
  results <- map_jobs(
    job_seeds(resamples, seed), resample_clusters,
    features = features, cluster = members$cluster, single = components, tried = clusters$widths$k
  )
  chance <- vapply(results, `[[`, numeric(1), "chance")
  overlaps <- do.call(rbind, lapply(results, `[[`, "overlaps"))
  new_object(
    list(
      stability = data_frame(
        cluster = seq_len(clusters$k), size = tabulate(members$cluster),
        stability = colMeans(overlaps, na.rm = TRUE)
      ),
      silhouette = observed, chance = chance, participants = members$participant,
      p_value = (sum(chance >= observed) + 1) / (resamples + 1)
    ),
    "funclearn_cluster_check"
  )
}

# Grenander's estimate from ascending values. Under a single peak, the gaps between them shrink and then grow.
unimodal_quantiles <- function(values) {
  gaps <- diff(values)
  growing <- function(gaps) if (length(gaps) > 1) stats::isoreg(gaps)$yf else gaps
  fits <- lapply(unique(round(seq(0, length(gaps), length.out = 50))), function(peak) {
    before <- seq_along(gaps) <= peak
    c(rev(growing(rev(gaps[before]))), growing(gaps[!before]))
  })
  # Tied values must not make a likelihood infinite.
  logliks <- vapply(fits, function(fit) -sum(log(pmax(fit, mean(gaps) / 1000))), numeric(1))
  values[1] + c(0, cumsum(fits[[which.max(logliks)]]))
}

resample_clusters <- function(seed, features, cluster, single, tried) {
  with_seed(seed, {
    n <- nrow(features)
    drawn <- sample.int(n, replace = TRUE)
    resampled <- features[drawn, , drop = FALSE]
    again <- k_means(resampled, min(max(cluster), nrow(unique(resampled))), 10)
    once <- !duplicated(drawn)
    shared <- table(factor(cluster[drawn][once], seq_len(max(cluster))), again[once])
    jaccard <- shared / (outer(rowSums(shared), colSums(shared), "+") - shared)
    single[, 1] <- stats::approx(seq_len(n), single[, 1], sort(stats::runif(n, 1, n)))$y
    list(
      overlaps = unname(ifelse(rowSums(shared) > 0, apply(jaccard, 1, max), NA_real_)),
      chance = mean(best_partition(single, unique(pmin(tried, nrow(unique(single)))), 10)$silhouette)
    )
  })
}

#' @export
as.data.frame.funclearn_cluster_check <- function(x, ...) {
  check_table_method(x, ...)
  x$stability
}

#' @export
print.funclearn_cluster_check <- function(x, ...) {
  check_version(x)
  print_lines("Clusters of ", count_participants(x$participants))
  print_table(x$stability)
  print_lines(
    "Silhouette ", round(x$silhouette, 2), ", against ", round(mean(x$chance), 2),
    " for a single population (p = ", signif(x$p_value, 2), "). ",
    if (x$p_value > 0.05) "These data are no evidence of clusters." else "That is more than chance would give."
  )
  invisible(x)
}
