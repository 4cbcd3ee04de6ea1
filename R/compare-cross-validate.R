# Compares fits by how well they predict responses that they were not fitted to.

#' Cross-validate fits
#'
#' A flexible model can fit noise. Cross-validation guards against that, by asking how well each
#' model predicts responses that it was not fitted to. It is slower than BIC, and rests on fewer
#' assumptions.
#'
#' Each participant's stimuli are split into `folds`. Each model is fitted again without one fold,
#' and is scored on the responses in that fold, until every fold has had its turn. All repeats of a
#' stimulus fall in one fold, and all models get the same folds. A pooled fit is pooled again each
#' time.
#'
#' Predictions and searches depend on the steps before them, so whole functions are left out. If
#' anyone met fewer functions than `folds`, the steps are instead cut into `folds` stretches, in
#' order, and each is scored by a fit to the others. A function's first response is in every fit and
#' is never scored, since no other shows where a person starts. Either way, a response is predicted
#' only from the feedback and the responses that came before it.
#'
#' With `leave_out`, you say what a fold is. `leave_out = "trial"` leaves out each round of a search
#' in turn, and `leave_out = c("x1", "x2")` each item of a judgement task. The responses that are
#' left out are not fitted, but any feedback on them still teaches.
#'
#' For choices, lessons and searches, the tables also have McFadden's pseudo-\eqn{R^2}:
#' \eqn{1 - loglik / loglik_0}, where \eqn{loglik_0} is that of picking at random. It is 0 at chance
#' and 1 for perfect prediction. A model's is the mean of its participants'. Habits alone can score
#' well, so read it beside that of guessing, which has them.
#'
#' A perfect run of training answers gives \eqn{\gamma = \infty}, under which one surprise would
#' cost `-Inf`. So except for drawings, a held-out response's probability is
#' \eqn{(n p + p_0) / (n + 1)}, where \eqn{p} is the model's, \eqn{p_0} that of guessing or of a
#' wild answer, and \eqn{n} the number of training responses.
#'
#' @param ... Objects of class `funclearn_fit` of the same responses, named as they should be shown.
#' @param add_guessing `TRUE` or `FALSE`: whether the baseline and any rivals join, as in
#'   [compare_fits()].
#' @param folds A whole number, from 2 to the fewest stimuli that any participant met. See above for
#'   steps.
#' @param leave_out A character vector of columns of the responses. Each participant's responses
#'   with the same values in those are left out in turn, in place of `folds`. Or `NULL`.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param x A `funclearn_cross_validation`.
#' @param by For `cross_validate()`, a character vector of columns of the responses to split the
#'   results by, or `NULL`. They may vary within people, and any `condition` is always kept. For
#'   `as.data.frame()` and `tidy()`, a string: `"model"`, `"participant"`, `"response"` or one of
#'   those columns.
#' @return A `funclearn_cross_validation`, with `print()` and `autoplot()`. By model,
#'   `as.data.frame()` gives the total held-out `loglik`, its mean per response, and its paired
#'   `difference` from the best model with a standard error `se`. That error is over participants
#'   or, for one participant, over stimuli or stretches. `tidy()` gives the same with the best model
#'   first.
#' @examples
#' trials <- roughness_trials(n_per_condition = 5, seed = 1)
#' responses <- simulate_choices(maxent_learner(2), trials, n = 8, gamma = 1, seed = 1)
#' cross_validate(
#'   maxent = fit_choices(maxent_learner(), trials, responses),
#'   gp = fit_choices(ideal_observer(), trials, responses),
#'   seed = 1
#' )
#'
#' # Each round of a search in turn
#' learner <- gp_learner(rbf_kernel(2), noise_sd = 0.1, mean = 0)
#' prior <- learn(learner, x = numeric(), y = numeric())
#' rounds <- search_trials(transform(simulate(prior, 6, seed = 1, x = 1:20), trial = draw), 10)
#' picks <- simulate_searches(learner, rounds, n = 3, gamma = 3, seed = 1)
#' cross_validate(GP = fit_searches(learner, picks, 1:20), leave_out = "trial")
#' @export
cross_validate <- function(..., folds = 5, seed = NULL, add_guessing = TRUE, leave_out = NULL,
                           by = NULL) {
  check_count(folds, lower = 2)
  if (!is.null(leave_out) && !missing(folds)) {
    abort_input("Give {.arg folds} or {.arg leave_out}, not both.")
  }
  check_flag(add_guessing)
  fits <- named_fits(...)
  if (length(fits) == 0) abort_input("{.fn cross_validate} needs a fit.")
  fits <- comparable_fits(fits, add_guessing)
  # The fits now have the same responses, so the first speaks for all.
  model <- fits[[1]]$model
  groups <- response_groups(model, by)

  folding <- if (is.null(leave_out)) {
    with_seed(seed, split_into_folds(fits, folds))
  } else {
    split_by_columns(fits, leave_out)
  }
  is_scored <- folding$fold > 0
  guesses <- lapply(fits, function(fit) guess_logliks(fit$model))
  loglik <- held_out_logliks(fits, guesses, folding$fold)[is_scored, , drop = FALSE]

  keys <- data_frame(model$responses["participant"], response_keys(model), fold = folding$fold)
  pointwise <- data_frame(
    vctrs::vec_rep(vec_slice(keys, is_scored), length(fits)),
    model = rep(names(fits), each = nrow(loglik)),
    loglik = as.vector(loglik),
    chance = if (model$discrete) unlist(lapply(guesses, `[`, is_scored), use.names = FALSE)
  )
  participant <- model$responses$participant
  unit <- if (length(unique(participant)) > 1) participant else folding$unit
  # The tables of the scored responses that are `in_group`, after any `key` that names it.
  summarise <- function(in_group, key = NULL) {
    kept <- in_group[is_scored]
    models <- held_out_by_model(loglik[kept, , drop = FALSE], unit[is_scored][kept], names(fits))
    people <- held_out_by_participant(vec_slice(pointwise, rep(kept, length(fits))))
    if (model$discrete) {
      models$pseudo_r2 <- as.vector(tapply(people$pseudo_r2, in_order(people$model), mean))
    }
    list(models = data_frame(!!!key, models), participants = data_frame(!!!key, people))
  }
  split_by_column <- function(group, column) {
    within <- function(level) summarise(group == level, rlang::set_names(list(level), column))
    stack_each(lapply(levels(droplevels(group[is_scored])), within))
  }
  is_guarded <- !is.null(guesses[[1]])
  sentence <- validation_sentence(names(fits), max(folding$fold), folding$how, is_guarded)
  if (model$discrete) sentence <- paste(sentence, pseudo_r2_sentence)
  fields <- list(
    models = summarise(is_scored)$models,
    pointwise = pointwise,
    splits = Map(split_by_column, groups, names(groups)),
    by = by,
    kind = model$kind,
    methods = c(fit_sentences(fits), comparison = sentence)
  )
  new_object(fields, "funclearn_cross_validation")
}

# For each of the `columns`, and for any conditions, each response's level.
response_groups <- function(model, columns) {
  refuse_any(
    intersect(columns, c("participant", "model", "response")),
    "{.arg by} must name a column that sorts responses into groups, such as a condition."
  )
  has_conditions <- nlevels(response_levels(model, "condition")) > 1
  columns <- as.character(unique(c(columns, model$by, if (has_conditions) "condition")))
  lapply(rlang::set_names(columns), response_levels, model = model)
}

# The log-likelihood of each response as a blind guess or a wild answer, or NULL if the model has
# neither.
guess_logliks <- function(model) {
  if (!model$discrete) {
    return(model$responses[["log_guess"]])
  }
  pointwise_loglik(guessing_version(model), model$people)
}

# A matrix of responses by fits: each response's log-likelihood when its `fold` is left out.
# `guesses` has each fit's guess_logliks().
held_out_logliks <- function(fits, guesses, fold) {
  for (i in seq_along(fits)) fits[[i]]$model <- for_folds(fits[[i]]$model)
  # The fits take turns, so that the first jobs show how long all will take.
  jobs <- combinations(list(fit = seq_along(fits), fold = seq_len(max(fold))))
  scored <- map_jobs(jobs, score_fold, fits = fits, guesses = guesses, fold = fold)
  loglik <- matrix(0, length(fold), length(fits))
  for (i in seq_along(jobs)) {
    job <- jobs[[i]]
    loglik[fold == job$fold, job$fit] <- scored[[i]]
  }
  loglik
}

# A job that fits one model without one fold, and returns the log-likelihood of each response in
# that fold.
score_fold <- function(job, fits, guesses, fold) {
  fit <- fits[[job$fit]]
  held_out <- keep_responses(fit$model, fold == job$fold)
  trained <- refit(fit, keep_responses(fit$model, fold != job$fold))
  loglik <- fitted_logliks(trained, held_out)
  guess <- guesses[[job$fit]][fold == job$fold]
  if (is.null(guess)) {
    return(loglik)
  }
  # One guess counts beside the training responses, so that no surprise costs -Inf.
  n <- estimates_for(held_out, trained$estimates)$n_trials[held_out$responses$person]
  row_log_sums(cbind(loglik + log(n), guess)) - log(n + 1)
}

# A row for each column of `loglik`, with its paired difference from the best. The standard error of
# that is over the distinct values of `unit`.
held_out_by_model <- function(loglik, unit, models) {
  totals <- rowsum(loglik, unit)
  best <- which.max(colSums(totals))
  differences <- totals - totals[, best]
  data_frame(
    model = models,
    loglik = colSums(loglik),
    loglik_per_trial = colMeans(loglik),
    difference = colSums(differences),
    se = sqrt(nrow(totals)) * apply(differences, 2, stats::sd)
  )
}

# Only responses that have probabilities have a level of `chance`.
held_out_by_participant <- function(pointwise) {
  summarise_by(pointwise, c("participant", "model"), function(own) {
    loglik <- sum(own$loglik)
    # Rounding keeps that of guessing at exactly 0.
    pseudo_r2 <- if ("chance" %in% names(own)) round(1 - loglik / sum(own$chance), 14)
    list(loglik = loglik, pseudo_r2 = pseudo_r2)
  })
}

#' @rdname cross_validate
#' @export
as.data.frame.funclearn_cross_validation <- function(x, ..., by = "model") {
  check_table_method(x, ...)
  check_string(by)
  switch(by,
    model = x$models,
    participant = held_out_by_participant(x$pointwise),
    response = x$pointwise,
    split_by(x, by, "cross_validate")$models
  )
}

#' @rdname cross_validate
#' @export
tidy.funclearn_cross_validation <- function(x, ..., by = "model") {
  table <- as.data.frame(x, ..., by = by)
  if (by %in% c("participant", "response")) {
    return(table)
  }
  level <- vctrs::vec_group_id(table[setdiff(by, "model")])
  vec_slice(table, order(level, -table$loglik))
}

#' @export
print.funclearn_cross_validation <- function(x, ...) {
  check_version(x)
  print_lines(
    "Held-out log-likelihood of ", count_participants(x$pointwise$participant), ", in ",
    max(x$pointwise$fold), " folds"
  )
  for (by in c("model", x[["by"]])) {
    table <- tidy(x, by = by)
    names(table)[names(table) == "loglik_per_trial"] <- per_response_heading(x)
    print_table(table, most = Inf)
  }
  invisible(x)
}
