confusion_figure <- function(cells, participants = character()) {
  names(cells)[1] <- "panel"
  cells$panel <- in_order(cells$panel)
  cells$choice <- in_order(cells$choice)
  cells$condition <- factor(cells$condition, rev(unique(cells$condition)))
  mapping <- ggplot2::aes(.data$choice, .data$condition, fill = .data$proportion)
  new_figure(cells, mapping, participants) +
    ggplot2::geom_tile(colour = "white", linewidth = 0.6) +
    share_labels(cells$proportion) +
    ggplot2::facet_wrap("panel", ncol = 3) +
    ggplot2::labs(x = "Option chosen", y = "Prompt condition")
}

# Shades and numbers for tiles that show shares.
share_labels <- function(shares) {
  list(
    ggplot2::geom_text(
      label = ifelse(is.na(shares), "", sprintf("%.2f", shares)),
      colour = ifelse(!is.na(shares) & shares > 0.6, "white", "black"), size = 3.4
    ),
    ggplot2::scale_fill_gradient(low = "#F2F7FB", high = "#005A8E", limits = 0:1, guide = "none"),
    ggplot2::coord_fixed(expand = FALSE)
  )
}

#' @rdname figures
#' @export
autoplot.funclearn_confusions <- function(object, ...) {
  check_method(object)
  if (confusion_unit(object) != "participant") {
    return(confusion_figure(as.data.frame(object)))
  }
  participants <- rownames(object$counts)
  title <- paste0("All (n = ", length(participants), ")")
  confusion_figure(as.data.frame(pool_confusions(object, title)), participants)
}

#' @rdname figures
#' @export
autoplot.funclearn_clusters <- function(object, ...) {
  check_method(object)
  cluster <- object$members$cluster
  titles <- paste0("Cluster ", cluster, " (n = ", tabulate(cluster)[cluster], ")")
  titles[is.na(cluster)] <- paste0("Not clustered (n = ", sum(is.na(cluster)), ")")
  titles <- factor(titles, unique(titles[order(cluster)]))
  panels <- lapply(list(paste0("All (n = ", length(cluster), ")"), titles), function(groups) {
    as.data.frame(pool_confusions(object$confusions, groups))
  })
  confusion_figure(stack_rows(panels), object$members$participant)
}

#' Plot a fitted parameter against choice rates
#'
#' Segert and Cohen's Figures 4 and 6: each participant's fitted window against their calibration or
#' typicality rate. A participant whose parameter is not identified is a hollow point.
#'
#' @param fit A `funclearn_fit` from [fit_choices()].
#' @param clusters A `funclearn_clusters` to colour the points by, or `NULL`.
#' @param parameter A string: the parameter on the horizontal axis.
#' @inheritParams confusion_matrices
#' @return A `ggplot`.
#' @examples
#' trials <- typicality_trials(n = 20, seed = 1)
#' responses <- simulate_choices(maxent_learner(), trials, n = 20, gamma = 1, seed = 1)
#' plot_choice_rates(fit_choices(maxent_learner(), trials, responses))
#' @export
plot_choice_rates <- function(fit, clusters = NULL, parameter = "window", option = NULL) {
  fit <- open_fit(fit)
  if (!inherits(fit$model, "funclearn_choice_model")) abort_input("{.arg fit} must come from {.fn fit_choices}.")
  check_option(parameter, names(model_parameters(fit$model)))
  choices <- fitted_model(fit)$responses
  choices$participant <- choices$person
  rates <- choice_rates(count_choices(fit$model$design, vec_slice(choices, order(choices$person))), option)
  rates$participant <- fit$estimates$participant
  people <- data_frame(
    value = fit$estimates[[parameter]], rate = rates$rate, cluster = "All",
    identified = ifelse(fit$estimates$identified, "Identified", "Not identified")
  )
  if (!is.null(clusters)) {
    check_class(clusters, "funclearn_clusters", "cluster_participants")
    member <- match(rates$participant, clusters$members$participant)
    if (anyNA(member)) abort_input("{.arg clusters} must hold the participants of {.arg fit}.")
    cluster <- clusters$members$cluster[member]
    titles <- ifelse(is.na(cluster), "Not clustered", paste("Cluster", cluster))
    people$cluster <- factor(titles, unique(titles[order(cluster)]))
  }
  mapping <- ggplot2::aes(.data$value, .data$rate, colour = .data$cluster, shape = .data$identified)
  new_figure(people, mapping, rates$participant) +
    ggplot2::geom_point(size = 2.2, alpha = 0.8) +
    scale_inks() +
    ggplot2::scale_shape_manual(
      values = c("Identified" = 16, "Not identified" = 1), breaks = "Not identified"
    ) +
    ggplot2::coord_cartesian(ylim = 0:1) +
    ggplot2::guides(
      colour = if (is.null(clusters)) "none" else "legend",
      shape = if (all(fit$estimates$identified)) "none" else "legend"
    ) +
    ggplot2::labs(
      x = paste("Fitted", parameter), y = attr(rates, "measure"), colour = NULL, shape = NULL
    )
}
