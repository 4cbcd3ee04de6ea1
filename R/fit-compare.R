#' Compare models, person by person
#'
#' The fits must be of the same responses to the same stimuli. Where a model had to leave out
#' drawings that another could use, the others are fitted again without them, with a message.
#'
#' A model's weight for a participant is \eqn{\exp(-IC / 2)}, normalised over the models, where
#' \eqn{IC} is AIC or BIC. A participant for whom models tie counts as a win for none.
#'
#' @param ... Two or more objects of class `funclearn_fit`, named as they should be shown.
#' @param x A `funclearn_comparison`.
#' @param by A string: `"model"` for a row for each model, or `"participant"` for a row for each
#'   participant and model.
#' @return A `funclearn_comparison`, with `print()` and `autoplot()`. `as.data.frame()` gives, for
#'   each `model`: the mean and SD over participants of the log-likelihood a trial (`loglik_mean`,
#'   `loglik_sd`); summed `aic` and `bic`; the participants won (`wins_loglik`, `wins_aic`,
#'   `wins_bic`); and mean weights (`weight_aic`, `weight_bic`).
#' @seealso [model_frequencies()] and [cross_validate()] for inference about the comparison.
#' @examples
#' trials <- typicality_trials(n = 20, seed = 1)
#' responses <- simulate_choices(maxent_learner(2), trials, n = 8, gamma = 1, seed = 1)
#' comparison <- compare_fits(
#'   maxent = fit_choices(maxent_learner(), trials, responses),
#'   gp = fit_choices(ideal_observer(), trials, responses)
#' )
#' comparison
#' autoplot(comparison)
#' @export
compare_fits <- function(...) {
  fits <- comparable_fits(named_fits(...))
  if (length(fits) < 2) abort_input("{.fn compare_fits} needs two fits or more.")
  if (!all(vapply(fits, function(fit) is.null(fit$population), logical(1)))) {
    abort_input(c(
      "AIC and BIC need maximum-likelihood fits, not pooled ones.",
      i = "Compare the fits before pooling, or use {.fn cross_validate}."
    ))
  }
  by_model <- function(column) do.call(cbind, lapply(fits, function(fit) fit$estimates[[column]]))
  loglik <- by_model("loglik")
  bic <- by_model("bic")
  aic <- 2 * by_model("df") - 2 * loglik
  per_trial <- loglik / by_model("n_trials")
  wins <- function(values) tabulate(sole_winners(values), length(fits))
  models <- new_table(
    model = names(fits),
    loglik_mean = colMeans(per_trial), loglik_sd = apply(per_trial, 2, stats::sd),
    aic = colSums(aic), bic = colSums(bic),
    wins_loglik = wins(loglik), wins_aic = wins(-aic / 2), wins_bic = wins(-bic / 2),
    weight_aic = colMeans(row_softmax(-aic / 2)), weight_bic = colMeans(row_softmax(-bic / 2))
  )
  participants <- new_table(
    participant = fits[[1]]$estimates$participant, model = rep(names(fits), each = nrow(loglik)),
    loglik = c(loglik), n = c(by_model("n")), df = c(by_model("df")), aic = c(aic), bic = c(bic),
    weight_aic = c(row_softmax(-aic / 2)), weight_bic = c(row_softmax(-bic / 2))
  )
  new_object(
    list(models = new_table(!!!lapply(models, unname)), participants = participants),
    "funclearn_comparison"
  )
}

# Unnamed fits are called by their expression or, failing that, by their model.
named_fits <- function(...) {
  arguments <- rlang::enquos(...)
  fits <- lapply(arguments, rlang::eval_tidy)
  expressions <- lapply(arguments, rlang::quo_get_expr)
  labels <- rlang::names2(fits)
  for (i in seq_along(fits)) {
    check_fit(fits[[i]], if (nzchar(labels[i])) labels[i] else paste0("..", i))
    if (!nzchar(labels[i])) {
      labels[i] <- if (is.symbol(expressions[[i]])) deparse(expressions[[i]]) else fits[[i]]$model$name
    }
  }
  if (anyDuplicated(labels)) {
    abort_input("Two fits are both called {.val {labels[duplicated(labels)][1]}}. Name them apart.")
  }
  stats::setNames(fits, labels)
}

comparable_fits <- function(fits) {
  data <- lapply(fits, function(fit) model_data(fit$model))
  for (name in names(fits)[-1]) {
    same <- function(part) isTRUE(all.equal(data[[1]][[part]], data[[name]][[part]], tolerance = 1e-6))
    differing <- Filter(Negate(same), c("responses", "stimuli"))
    if (length(differing) > 0) {
      abort_input(c(
        "{.val {names(fits)[1]}} and {.val {name}} were fitted to different {differing[1]}.",
        i = "Likelihoods can only be compared on the same data. Fit every model to the same ones."
      ), "different_data")
    }
  }
  # Only models that can leave responses out give them an id.
  ids <- lapply(fits, function(fit) fit$model$responses[["id"]])
  shared <- Reduce(intersect, ids)
  wider <- lengths(ids) > length(shared)
  if (any(wider)) {
    if (length(shared) == 0) abort_input("No response could be used by every model.")
    inform_user(
      "Fitted {.val {names(fits)[wider]}} again, on the {length(shared)} response{?s} that every
      model could use."
    )
    fits[wider] <- Map(function(fit, id) refit(fit, which(id %in% shared)), fits[wider], ids[wider])
  }
  fits
}

# Which columns are best in each row, ties included.
is_best <- function(values) values >= row_maxima(values) - 100 * loglik_tie

# The best column of each row, or NA where the best are tied.
sole_winners <- function(values) {
  best <- is_best(values)
  ifelse(rowSums(best) == 1, max.col(best, "first"), NA_integer_)
}

#' @rdname compare_fits
#' @export
as.data.frame.funclearn_comparison <- function(x, ..., by = "model") {
  check_option(by, c("model", "participant"))
  if (by == "model") x$models else x$participants
}

#' @export
print.funclearn_comparison <- function(x, ...) {
  models <- x$models
  n <- nrow(x$participants) / nrow(models)
  print_lines("Comparison of ", nrow(models), " models on ", count_participants(x$participants$participant))
  print_table(new_table(
    model = models$model,
    "LL a trial (SD)" = sprintf("%.3f (%.3f)", models$loglik_mean, models$loglik_sd),
    "best LL" = models$wins_loglik, "best AIC" = models$wins_aic, "best BIC" = models$wins_bic,
    "total BIC" = sprintf("%.1f", models$bic), "BIC weight" = sprintf("%.2f", models$weight_bic)
  ), Inf)
  ties <- n - colSums(models[c("wins_loglik", "wins_aic", "wins_bic")])
  if (any(ties > 0)) {
    print_lines("Tied: ", ties[1], " by LL, ", ties[2], " by AIC, ", ties[3], " by BIC.")
  }
  invisible(x)
}
