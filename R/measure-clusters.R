# Clustering participants by their confusion matrices, with k-means and the silhouette.

#' Cluster participants by their confusion matrices
#'
#' Segert and Cohen found two kinds of participant: those who matched a prompt's roughness, and
#' those who preferred something smoother. This function sorts people into such groups by their
#' patterns of choice, and needs no model. It uses k-means, from 50 starts, on the entries of each
#' person's confusion matrix. Clusters are numbered from the largest.
#'
#' The number of clusters is chosen by the mean *silhouette*, which runs up to 1 as people lie
#' nearer their own cluster than any other. That cannot choose a single cluster, so it finds two or
#' more even where people differ only by chance. [check_clusters()] tests for that.
#'
#' @param confusions A `funclearn_confusions`; see [confusion_matrices()]. Anyone who never met one
#'   of the conditions gets the cluster `NA`, with a message. At most 10,000 participants.
#' @param k A whole number of clusters. `NULL` takes the one from 2 to 8 with the highest mean
#'   silhouette width, and never more than there are distinct matrices.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @return A `funclearn_clusters`, with `print()` and `autoplot()`. Its `k` is the number of
#'   clusters and `widths` a data frame of the mean silhouette for each number tried.
#'   `as.data.frame()` gives each `participant`'s `cluster` and `silhouette`.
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
    left_out <- participants[!complete]
    inform_user("Not clustered, as they never met some condition: {first_few(quoted(left_out))}.")
  }
  features <- features[complete, , drop = FALSE]
  if (!is.null(k)) {
    check_count(k)
    distinct <- nrow(unique(features))
    if (k > distinct) {
      abort_input("{.arg k} is {k}, but only {distinct} matri{?x is/ces are} distinct.")
    }
  }
  best <- with_seed(seed, best_partition(features, k))
  members <- data_frame(participant = participants, cluster = NA_integer_, silhouette = NA_real_)
  members$cluster[complete] <- best$cluster
  members$silhouette[complete] <- best$silhouette
  new_object(
    list(k = max(best$cluster), members = members, widths = best$widths, confusions = confusions),
    "funclearn_clusters"
  )
}

# What a methods paragraph says of them.
clusters_sentence <- function(clusters) {
  tried <- clusters$widths$k
  paste0(
    "We sorted participants into ", with_noun(clusters$k, "cluster"), " by k-means, on how often ",
    "they chose each option for each kind of prompt.",
    if (length(tried) > 1) {
      numbers <- range_in_words(range(tried))
      paste0(" That number had the highest mean silhouette of those ", numbers, ".")
    }
  )
}

# Returns a matrix with a row for each participant, which holds their flattened confusion matrix.
confusion_features <- function(confusions) {
  proportions <- confusion_proportions(confusions)
  matrix(proportions, nrow = nrow(proportions))
}

# Tries each number of clusters in `k`, by default 2 to 8, and keeps the partition with the highest
# mean silhouette. Returns each person's `cluster` and `silhouette`, and the mean `widths` of all.
best_partition <- function(features, k = NULL, starts = 50) {
  if (is.null(k)) {
    most <- min(8, nrow(unique(features)), nrow(features) - 1)
    k <- if (most < 2) 1L else 2:most
  }
  partitions <- lapply(k, k_means, features = features, starts = starts)
  widths <- silhouettes(features, partitions)
  mean_widths <- vapply(widths, mean, numeric(1))
  # A lone partition is the best even if it has no silhouette.
  best <- if (length(k) == 1) 1 else which.max(mean_widths)
  list(
    cluster = partitions[[best]],
    silhouette = widths[[best]],
    widths = data_frame(k = as.integer(k), silhouette = mean_widths)
  )
}

# Returns Rousseeuw's widths under each of some partitions, which give each person's cluster.
silhouettes <- function(features, partitions) {
  Map(silhouette_widths, partitions, distances_to_clusters(features, partitions))
}

# For each partition, returns a matrix of the total distance from each person to the members of each
# cluster. Distances come a block at a time and serve every partition, so there is never a matrix of
# them all.
distances_to_clusters <- function(features, partitions) {
  people <- seq_len(nrow(features))
  columns <- t(features)
  distances_from <- function(person) sqrt(colSums((columns - columns[, person])^2))
  memberships <- lapply(partitions, function(cluster) outer(cluster, seq_len(max(cluster)), "=="))
  by_block <- lapply(group_rows(people %/% 200), function(block) {
    show_activity()
    distances <- vapply(block, distances_from, numeric(length(people)))
    lapply(memberships, function(is_member) crossprod(distances, is_member))
  })
  lapply(seq_along(partitions), function(i) {
    blocks <- lapply(by_block, `[[`, i)
    do.call(rbind, blocks)
  })
}

# Returns each person's width, from one of those matrices of `totals`. Someone who is alone in their
# cluster has 0. The result is one NA if all are together, or all alone.
silhouette_widths <- function(cluster, totals) {
  sizes <- tabulate(cluster)
  if (length(sizes) %in% c(1, length(cluster))) {
    return(NA_real_)
  }
  own <- cbind(seq_along(cluster), cluster)
  within <- totals[own] / (sizes[cluster] - 1)
  to_others <- sweep(totals, 2, sizes, "/")
  to_others[own] <- Inf
  to_nearest <- -row_maxima(-to_others)
  widths <- (to_nearest - within) / pmax(to_nearest, within)
  ifelse(sizes[cluster] > 1 & to_nearest != within, widths, 0)
}

# Returns each person's cluster. Clusters are numbered from the largest, and those of one size in
# order of their first members.
k_means <- function(features, k, starts) {
  show_activity()
  if (k == nrow(features)) {
    return(seq_len(k))
  }
  # Tied matrices make single starts cycle and warn. The best of the starts is kept regardless.
  best <- suppressWarnings(stats::kmeans(features, k, iter.max = 100, nstart = starts))
  cluster <- match(best$cluster, unique(best$cluster))
  largest_first <- order(-tabulate(cluster))
  match(cluster, largest_first)
}

#' @export
as.data.frame.funclearn_clusters <- function(x, ...) {
  check_table_method(x, ...)
  x$members
}

#' @export
print.funclearn_clusters <- function(x, ...) {
  check_version(x)
  noun <- if (x$k == 1) "cluster" else "clusters"
  people <- count_participants(x$members$participant)
  sizes <- first_few(tabulate(x$members$cluster), Inf)
  print_lines(x$k, " ", noun, " among ", people, ", of size ", sizes)
  width <- mean(x$members$silhouette, na.rm = TRUE)
  if (!is.na(width)) {
    print_lines(
      "Mean silhouette width: ", round(width, 2),
      ". The silhouette cannot choose one cluster: see check_clusters()."
    )
  }
  invisible(x)
}
