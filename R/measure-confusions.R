#' Confusion matrices of people or models
#'
#' A confusion matrix gives, for each condition, the share of choices that went to each option label.
#' Trials without conditions form one condition, `"all"`.
#'
#' `choice_rates()` reduces each matrix to one number. Where every condition is also an option's
#' label, that is the *calibration* rate, the mean of the diagonal. Otherwise it is the rate of one
#' option, by default `"typical"`.
#'
#' @inheritParams score_options
#' @param responses A data frame of choices, as for [fit_choices()]. For models' expected choices, a
#'   `funclearn_learner` with one window, or a named list of them.
#' @param gamma A number from 0 to `Inf`, for models. At `Inf` a model always takes its favourite.
#' @return `confusion_matrices()` returns a `funclearn_confusions`, with `print()` and `autoplot()`.
#'   `as.data.frame()` gives `participant` (or `model`), `condition`, `choice`, `count` and
#'   `proportion`; `as.array()` gives the proportions. A condition that someone never met is `NA`.
#'
#'   `choice_rates()` returns a data frame with `participant` (or `model`) and `rate`.
#' @examples
#' trials <- roughness_trials(n_per_condition = 5, seed = 1)
#' responses <- simulate_choices(maxent_learner(2), trials, n = 3, gamma = 1, seed = 1)
#' choice_rates(confusion_matrices(trials, responses))
#' autoplot(confusion_matrices(trials, list(MaxEnt = maxent_learner(2), GP = ideal_observer())))
#' @export
confusion_matrices <- function(trials, responses, gamma = Inf) {
  check_choice_trials(trials)
  if (inherits(responses, "funclearn_learner")) {
    responses <- stats::setNames(list(responses), responses$name)
  }
  if (!rlang::is_bare_list(responses)) {
    model <- attach_responses(model_for(trials, guessing_learner()), numbered_rows(responses))
    return(count_choices(trials, model$responses))
  }
  check_named_list(responses)
  check_number(gamma, lower = 0, infinite = TRUE)
  expected <- Map(expected_choices, responses, names(responses), MoreArgs = list(trials, gamma))
  count_choices(trials, stack_rows(expected), "model")
}

expected_choices <- function(learner, name, trials, gamma) {
  check_learner_class(learner, name)
  model <- model_for(trials, learner)
  if (any(vapply(model$settings, function(each) is_discrete(each) && is_free(each), TRUE))) {
    abort_input("{.val {name}} has several candidate settings. Give it one, such as one window.")
  }
  plan <- data_frame(person = 1L, index = seq_len(nrow(trials$info)))
  options <- option_probabilities(model, plan, with_all_parameters(model, data_frame(gamma = gamma)))
  data_frame(
    participant = name, index = options$row, choice = trial_options(trials)$curve, weight = options$probability
  )
}

#' @export
response_statistics.funclearn_choice_model <- function(model, people) {
  confusions <- count_choices(model$design, model$responses)
  pooled <- as.data.frame(pool_confusions(confusions, "all"))
  cell <- paste0(
    if (length(dimnames(confusions$counts)$condition) > 1) paste0(pooled$condition, ": "),
    "chose ", pooled$choice
  )
  spread <- apply(confusion_proportions(confusions), 3:2, stats::sd, na.rm = TRUE)
  c(
    stats::setNames(pooled$proportion, cell),
    if (nrow(confusions$counts) > 1) c("SD between people" = mean(spread, na.rm = TRUE))
  )
}

count_choices <- function(trials, choices, unit = "participant") {
  conditions <- trials$info$condition
  conditions[is.na(conditions)] <- "all"
  cells <- list(
    factor(choices$participant, unique(choices$participant)),
    condition = factor(conditions[choices$index], sorted_labels(conditions)),
    choice = factor(choices$choice, sorted_labels(trial_options(trials)$curve))
  )
  names(cells)[1] <- unit
  check_size(
    prod(vapply(cells, nlevels, 1L)), 1e7, "cells in the confusion matrices",
    "Use the same few condition and option labels in all trials."
  )
  counts <- tapply(choices[["weight"]] %||% rep(1, nrow(choices)), cells, sum, default = 0)
  new_confusions(counts)
}

new_confusions <- function(counts) new_object(list(counts = counts), "funclearn_confusions")

confusion_unit <- function(confusions) names(dimnames(confusions$counts))[1]

confusion_proportions <- function(confusions) {
  proportions <- confusions$counts / as.vector(rowSums(confusions$counts, dims = 2))
  proportions[is.nan(proportions)] <- NA
  proportions
}

# One matrix for each group, in the order of a factor's levels: the mean of its members' proportions.
pool_confusions <- function(confusions, groups) {
  proportions <- confusion_proportions(confusions)
  proportions[is.na(proportions)] <- 0
  groups <- rep(groups, length.out = nrow(proportions))
  sums <- rowsum(matrix(proportions, nrow(proportions)), groups)
  labels <- c(list(group = rownames(sums)), dimnames(proportions)[-1])
  new_confusions(array(sums, lengths(labels), labels))
}

#' @export
as.array.funclearn_confusions <- function(x, ...) {
  check_method(x)
  confusion_proportions(x)
}

#' @export
as.data.frame.funclearn_confusions <- function(x, ...) {
  check_table_method(x, ...)
  cells <- rev(expand.grid(rev(dimnames(x$counts)), stringsAsFactors = FALSE))
  data_frame(
    !!!cells,
    count = as.vector(aperm(x$counts)), proportion = as.vector(aperm(confusion_proportions(x)))
  )
}

#' @export
print.funclearn_confusions <- function(x, ...) {
  check_version(x)
  if (confusion_unit(x) == "participant") {
    print_lines("Mean confusion matrix of ", count_participants(rownames(x$counts)))
    print(round(colMeans(confusion_proportions(x), na.rm = TRUE), 2))
  } else {
    print(round(aperm(confusion_proportions(x), c(2, 3, 1)), 2))
  }
  invisible(x)
}

#' @rdname confusion_matrices
#' @param confusions A `funclearn_confusions`.
#' @param option A string: the option whose rate is wanted. `NULL` gives the default above.
#' @export
choice_rates <- function(confusions, option = NULL) {
  check_class(confusions, "funclearn_confusions", "confusion_matrices")
  labels <- dimnames(confusions$counts)
  if (is.null(option) && all(labels$condition %in% labels$choice)) {
    proportions <- confusion_proportions(confusions)
    diagonal <- lapply(labels$condition, function(label) proportions[, label, label])
    rate <- rowMeans(do.call(cbind, diagonal), na.rm = TRUE)
    measure <- "Calibration rate"
  } else {
    option <- as_labels(option %||% "typical", arg = "option")
    check_option(option, labels$choice)
    rate <- rowSums(confusions$counts[, , option, drop = FALSE]) / rowSums(confusions$counts)
    measure <- paste("Rate of choosing", option)
  }
  structure(data_frame(!!!labels[1], rate = unname(rate)), measure = measure)
}
