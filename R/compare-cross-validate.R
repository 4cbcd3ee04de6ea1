# Compares fits by how well they predict responses that they were not fitted to.

#' Cross-validate fits
#'
#' Splits each participant's stimuli into folds, fits again without each fold, and scores the
#' responses that were left out. All repeats of a stimulus fall in one fold, and all models get the
#' same folds. A pooled fit is pooled again each time.
#'
#' Predictions and searches depend on the steps before them, so whole functions are left out. If
#' anyone met fewer functions than `folds`, the steps are instead cut into `folds` stretches, in
#' order, and each is scored by a fit to the others. A function's first response is in every fit and
#' is never scored, since no other shows where a person starts. Either way, a response is predicted
#' only from the feedback and the responses that came before it.
#'
#' A perfect run of training answers gives \eqn{\gamma = \infty}, under which one surprise would
#' cost `-Inf`. So except for drawings, a held-out response's probability is
#' \eqn{(n p + p_0) / (n + 1)}, where \eqn{p} is the model's, \eqn{p_0} that of guessing or of a
#' wild answer, and \eqn{n} the number of training responses.
#'
#' @param ... Objects of class `funclearn_fit` of the same responses, named as they should be shown.
#' @param add_guessing `TRUE` or `FALSE`: whether guessing and a pedagogical learner's two rivals
#'   join, as in [compare_fits()].
#' @param folds A whole number, from 2 to the fewest stimuli that any participant met. See above for
#'   steps.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param x A `funclearn_cross_validation`.
#' @param by A string: `"model"`, `"participant"` or `"response"`.
#' @return A `funclearn_cross_validation`, with `print()` and `autoplot()`. By model,
#'   `as.data.frame()` gives the total held-out `loglik`, its mean per trial, and its paired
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
#' @export
cross_validate <- function(..., folds = 5, seed = NULL, add_guessing = TRUE) {
  check_count(folds, lower = 2)
  check_flag(add_guessing)
  fits <- named_fits(...)
  if (length(fits) == 0) abort_input("{.fn cross_validate} needs a fit.")
  fits <- comparable_fits(fits, add_guessing)
  # The fits now have the same responses, so the first speaks for all.
  model <- fits[[1]]$model

  folding <- with_seed(seed, split_into_folds(fits, folds))
  is_scored <- folding$fold > 0
  loglik <- held_out_logliks(fits, folding$fold, folds)[is_scored, , drop = FALSE]

  keys <- data_frame(model$responses["participant"], response_keys(model), fold = folding$fold)
  pointwise <- data_frame(
    vctrs::vec_rep(vec_slice(keys, is_scored), length(fits)),
    model = rep(names(fits), each = nrow(loglik)),
    loglik = as.vector(loglik)
  )
  has_guard <- model$discrete || "log_guess" %in% names(model$responses)
  sentence <- validation_sentence(folds, folding$in_stretches, has_guard)
  fields <- list(
    models = held_out_by_model(loglik, folding$unit[is_scored], names(fits)),
    pointwise = pointwise,
    methods = c(fit_sentences(fits), comparison = sentence)
  )
  new_object(fields, "funclearn_cross_validation")
}

# Shares out the responses of some comparable fits. It returns a list of:
#   fold          each response's fold, or 0 for one that is in every fit and is never scored
#   unit          what each belongs to, of the things over which a standard error is taken
#   in_stretches  whether the folds are stretches of steps, and not whole stimuli
split_into_folds <- function(fits, folds) {
  model <- fits[[1]]$model
  responses <- model$responses
  stimulus <- stimulus_ids(model$design)[responses$index]
  # Fits may differ in `by`, and each of every fit's people must have something in each fold.
  person_by_fit <- lapply(fits, function(fit) fit$model$responses$person)
  person <- vctrs::vec_group_id(data_frame(!!!person_by_fit))

  fewest_stimuli <- min(tapply(stimulus, person, vctrs::vec_unique_count))
  in_stretches <- isTRUE(model$ordered) && fewest_stimuli < folds
  if (in_stretches) {
    fold <- stretch_folds(person, responses$position, folds, responses$participant)
    fold[responses$turn == 1] <- 0L
    unit <- fold
  } else {
    fold <- stimulus_folds(person, stimulus, folds, responses$participant)
    unit <- stimulus
  }
  if (length(unique(responses$participant)) > 1) unit <- responses$participant
  list(fold = fold, unit = unit, in_stretches = in_stretches)
}

# Each value's rank among the distinct values of its own person, with ties sharing a rank.
ranks_within_person <- function(values, person) {
  stats::ave(values, c(person), FUN = function(own) match(own, sort(unique(own))))
}

# Deals each person's stimuli into folds. One shuffle of the stimuli serves everyone, so people who
# met the same ones get the same folds.
stimulus_folds <- function(person, stimulus, folds, participant) {
  shuffled <- sample.int(max(stimulus))[stimulus]
  rank <- ranks_within_person(shuffled, person)
  met <- stats::ave(rank, c(person), FUN = max)
  if (min(met) < folds) {
    abort_input(c(
      "{.arg folds} is {folds}, but {.val {participant[which.min(met)]}} met only {min(met)}
      distinct trial{?s}.",
      i = "Use fewer folds, or leave that participant out."
    ))
  }
  as.integer((rank - 1) %% folds + 1)
}

# Cuts each person's steps into stretches. A fit to the earlier ones alone would at first have
# hardly more answers than parameters, and the plainest model would win whatever people did.
stretch_folds <- function(person, position, folds, participant) {
  rank <- ranks_within_person(position, person)
  steps <- stats::ave(rank, c(person), FUN = max)
  if (min(steps) <= folds) {
    abort_input(c(
      "{.arg folds} is {folds}, but {.val {participant[which.min(steps)]}} answered only
      {min(steps)} step{?s}.",
      i = "Use fewer folds, or leave that participant out."
    ))
  }
  as.integer(((rank - 1) * folds) %/% steps + 1)
}

# A matrix of responses by fits: each response's log-likelihood when its `fold` is left out.
held_out_logliks <- function(fits, fold, folds) {
  # The fits take turns, so that the first jobs show how long all will take.
  jobs <- combinations(list(fit = seq_along(fits), fold = seq_len(folds)))
  scored <- map_jobs(jobs, score_fold, fits = fits, fold = fold)
  loglik <- matrix(0, length(fold), length(fits))
  for (i in seq_along(jobs)) {
    job <- jobs[[i]]
    loglik[fold == job$fold, job$fit] <- scored[[i]]
  }
  loglik
}

# A job that fits one model without one fold, and returns the log-likelihood of each response in
# that fold.
score_fold <- function(job, fits, fold) {
  fit <- fits[[job$fit]]
  held_out <- keep_responses(fit$model, fold == job$fold)
  trained <- refit(fit, keep_responses(fit$model, fold != job$fold))
  loglik <- fitted_logliks(trained, held_out)
  guess <- if (held_out$discrete) {
    pointwise_loglik(guessing_version(held_out), held_out$people)
  } else {
    held_out$responses[["log_guess"]]
  }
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

#' @rdname cross_validate
#' @export
as.data.frame.funclearn_cross_validation <- function(x, ..., by = "model") {
  check_table_method(x, ...)
  check_option(by, c("model", "participant", "response"))
  total <- function(own) list(loglik = sum(own$loglik))
  switch(by,
    model = x$models,
    participant = summarise_by(x$pointwise, c("participant", "model"), total),
    response = x$pointwise
  )
}

#' @rdname cross_validate
#' @export
tidy.funclearn_cross_validation <- function(x, ..., by = "model") {
  table <- as.data.frame(x, ..., by = by)
  if (by == "model") vec_slice(table, order(-table$loglik)) else table
}

#' @export
print.funclearn_cross_validation <- function(x, ...) {
  check_version(x)
  print_lines(
    "Held-out log-likelihood of ", count_participants(x$pointwise$participant), ", in ",
    max(x$pointwise$fold), " folds"
  )
  print_table(tidy(x), most = Inf)
  invisible(x)
}
