#' Cluster participants by their confusion matrices
#'
#' K-means, from 50 starts, on the flattened matrices. Clusters are numbered from the largest.
#'
#' The silhouette cannot choose one cluster, so it finds two or more even where people differ only by
#' chance. [check_clusters()] tests for that.
#'
#' @param confusions A `funclearn_confusions`; see [confusion_matrices()]. Anyone who never met one
#'   of the conditions gets the cluster `NA`, with a message. At most 10,000 participants.
#' @param k A whole number of clusters. `NULL` takes the one from 2 to 8 with the highest mean
#'   silhouette width, and never more than there are distinct matrices.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @return A `funclearn_clusters`, with `print()` and `autoplot()`. Its `k` is the number of clusters
#'   and `widths` a data frame of the mean silhouette for each number tried. `as.data.frame()` gives
#'   each `participant`'s `cluster` and `silhouette`.
#' @examples
#' trials <- roughness_trials(n_per_condition = 5, seed = 1)
#' responses <- simulate_choices(maxent_learner(c(2, 40)), trials, n = 20, gamma = 2, seed = 1)
#' clusters <- cluster_participants(confusion_matrices(trials, responses), seed = 1)
#' clusters
#' autoplot(clusters)
#' @export
cluster_participants <- function(confusions, k = NULL, seed = NULL) {
  check_class(confusions, "funclearn_confusions", "confusion_matrices")
  participants <- rownames(confusions$counts)
  check_size(length(participants), 1e4, "participants to cluster")
  features <- confusion_features(confusions)
  complete <- stats::complete.cases(features)
  if (!any(complete)) {
    abort_input(c(
      "No participant met every condition, so their matrices cannot be compared.",
      i = "Cluster each group on its own, or use a {.field condition} that varies within people."
    ))
  }
  if (!all(complete)) {
    inform_user(
      "Not clustered, as they never met some condition: {first_few(quoted(participants[!complete]))}."
    )
  }
  features <- features[complete, , drop = FALSE]
  distinct <- nrow(unique(features))
  if (!is.null(k)) {
    check_count(k)
    if (k > distinct) abort_input("{.arg k} is {k}, but only {distinct} matri{?x is/ces are} distinct.")
  }
  best <- with_seed(seed, best_partition(features, k))
  members <- data_frame(participant = participants, cluster = NA_integer_, silhouette = NA_real_)
  members[complete, c("cluster", "silhouette")] <- best[c("cluster", "silhouette")]
  new_object(
    list(k = max(best$cluster), members = members, widths = best$widths, confusions = confusions),
    "funclearn_clusters"
  )
}

confusion_features <- function(confusions) {
  proportions <- confusion_proportions(confusions)
  matrix(proportions, nrow(proportions))
}

best_partition <- function(features, k = NULL, starts = 50) {
  most <- min(8, nrow(unique(features)), nrow(features) - 1)
  candidates <- k %||% if (most < 2) 1L else 2:most
  clusters <- lapply(candidates, k_means, features = features, starts = starts)
  partitions <- Map(list, cluster = clusters, silhouette = silhouettes(features, clusters))
  widths <- vapply(partitions, function(partition) mean(partition$silhouette), numeric(1))
  best <- partitions[[if (length(widths) == 1) 1 else which.max(widths)]]
  c(best, list(widths = data_frame(k = as.integer(candidates), silhouette = widths)))
}

# Rousseeuw's widths under each of some partitions. Distances come a block at a time and serve every partition, so
# there is never a matrix of them all.
silhouettes <- function(features, clusters) {
  people <- seq_len(nrow(features))
  members <- lapply(clusters, function(cluster) outer(cluster, seq_len(max(cluster)), "=="))
  columns <- t(features)
  sums <- lapply(group_rows(people %/% 200), function(block) {
    show_activity()
    distances <- vapply(block, function(i) sqrt(colSums((columns - columns[, i])^2)), as.double(people))
    lapply(members, function(member) crossprod(distances, member))
  })
  Map(function(cluster, total) {
    sizes <- tabulate(cluster)
    if (length(sizes) %in% c(1, length(people))) {
      return(NA_real_)
    }
    own <- cbind(people, cluster)
    within <- total[own] / (sizes[cluster] - 1)
    between <- -row_maxima(replace(-t(t(total) / sizes), own, -Inf))
    ifelse(sizes[cluster] > 1 & between != within, (between - within) / pmax(between, within), 0)
  }, clusters, do.call(Map, c(rbind, sums)))
}

k_means <- function(features, k, starts) {
  show_activity()
  if (k == nrow(features)) {
    return(seq_len(k))
  }
  # Tied matrices make single starts cycle and warn. The best of the starts is kept regardless.
  cluster <- suppressWarnings(stats::kmeans(features, k, iter.max = 100, nstart = starts))$cluster
  cluster <- match(cluster, unique(cluster))
  match(cluster, order(-tabulate(cluster)))
}

#' @export
as.data.frame.funclearn_clusters <- function(x, ...) {
  check_table_method(x, ...)
  x$members
}

#' @export
print.funclearn_clusters <- function(x, ...) {
  check_version(x)
  print_lines(
    x$k, if (x$k == 1) " cluster" else " clusters", " among ",
    count_participants(x$members$participant), ", of size ",
    first_few(tabulate(x$members$cluster), Inf)
  )
  width <- mean(x$members$silhouette, na.rm = TRUE)
  if (!is.na(width)) {
    print_lines(
      "Mean silhouette width: ", round(width, 2),
      ". The silhouette cannot choose one cluster: see check_clusters()."
    )
  }
  invisible(x)
}
