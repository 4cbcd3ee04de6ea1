#' Cross-validate fits
#'
#' Splits each participant's stimuli into folds, fits again without each fold, and scores the
#' responses that were left out. All repeats of a stimulus fall in one fold, and all models get the
#' same folds. A pooled fit is pooled again each time.
#'
#' A perfect run of training answers gives \eqn{\gamma = \infty}, under which one surprise would cost
#' `-Inf`. So for choices and lessons, a held-out response's probability is
#' \eqn{(n p + p_0) / (n + 1)}, where \eqn{p} is the model's, \eqn{p_0} that of guessing and \eqn{n}
#' the number of training responses.
#'
#' @param fit,... Objects of class `funclearn_fit` of the same responses, named as they should be shown.
#' @param folds A whole number, from 2 to the fewest stimuli that any participant met.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param x A `funclearn_cross_validation`.
#' @param by A string: `"model"`, `"participant"` or `"response"`.
#' @return A `funclearn_cross_validation`, with `print()` and `autoplot()`. By model, `as.data.frame()`
#'   gives the total held-out `loglik`, its mean a trial, and its paired `difference` from the best model
#'   with a standard error `se`. That error is over participants or, for one participant, over stimuli.
#' @examples
#' trials <- roughness_trials(n_per_condition = 5, seed = 1)
#' responses <- simulate_choices(maxent_learner(2), trials, n = 8, gamma = 1, seed = 1)
#' cross_validate(
#'   maxent = fit_choices(maxent_learner(), trials, responses),
#'   gp = fit_choices(ideal_observer(), trials, responses),
#'   seed = 1
#' )
#' @export
cross_validate <- function(fit, ..., folds = 5, seed = NULL) {
  # The first fit is treated like the others, so it too may be named or spliced in with !!!.
  call <- match.call()
  call[c("folds", "seed")] <- NULL
  names(call) <- sub("^fit$", "", rlang::names2(call))
  call[[1]] <- named_fits
  fits <- eval(call, parent.frame())
  if (length(fits) == 0) abort_input("{.fn cross_validate} needs a fit.")
  fits <- comparable_fits(fits)
  check_count(folds, lower = 2)
  responses <- fits[[1]]$model$responses
  stimulus <- stimulus_ids(fits[[1]]$model)[responses$index]
  fold <- with_seed(seed, assign_folds(responses$participant, stimulus, folds))

  jobs <- combinations(list(fold = seq_len(folds), fit = seq_along(fits)))
  scored <- map_jobs(jobs, score_fold, fits = fits, fold = fold)
  loglik <- matrix(0, length(fold), length(fits))
  for (i in seq_along(jobs)) loglik[fold == jobs[[i]]$fold, jobs[[i]]$fit] <- scored[[i]]

  alone <- length(unique(responses$participant)) == 1
  totals <- rowsum(loglik, if (alone) stimulus else responses$participant)
  differences <- totals - totals[, which.max(colSums(totals))]
  models <- new_table(
    model = names(fits), loglik = colSums(loglik), loglik_per_trial = colMeans(loglik),
    difference = colSums(differences), se = sqrt(nrow(totals)) * apply(differences, 2, stats::sd)
  )
  pointwise <- new_table(
    !!!responses[c("participant", "trial")],
    fold = fold, model = rep(names(fits), each = length(fold)), loglik = as.vector(loglik)
  )
  new_object(list(models = models, pointwise = pointwise), "funclearn_cross_validation")
}

# Trials that show the same thing are one stimulus, whatever their ids.
stimulus_ids <- function(model) {
  shown <- if (is.null(model$trials)) shown_tasks(model$tasks) else lapply(curves_by_trial(model$trials), `[`, -1)
  keys <- vapply(shown, rlang::hash, "", USE.NAMES = FALSE)
  match(keys, keys)
}

# One shuffle of the stimuli serves everyone, so people who met the same ones get the same folds.
assign_folds <- function(participant, stimulus, folds) {
  shuffled <- sample.int(max(stimulus))[stimulus]
  rank <- stats::ave(shuffled, participant, FUN = function(own) match(own, sort(unique(own))))
  met <- tapply(rank, participant, max)
  if (min(met) < folds) {
    abort_input(c(
      "{.arg folds} is {folds}, but {.val {names(which.min(met))}} met only {min(met)} distinct trial{?s}.",
      i = "Use fewer folds, or leave that participant out."
    ))
  }
  as.integer((rank - 1) %% folds + 1)
}

score_fold <- function(job, fits, fold) {
  fit <- fits[[job$fit]]
  trained <- refit(fit, which(fold != job$fold))$estimates
  held_out <- keep_responses(fit$model, which(fold == job$fold))
  loglik <- pointwise_loglik(held_out, trained)
  guess <- guess_loglik(held_out)
  if (is.null(guess)) {
    return(loglik)
  }
  n <- trained$n_trials[match(held_out$responses$participant, trained$participant)]
  row_log_sums(cbind(loglik + log(n), guess)) - log(n + 1)
}

#' @rdname cross_validate
#' @export
as.data.frame.funclearn_cross_validation <- function(x, ..., by = "model") {
  check_option(by, c("model", "participant", "response"))
  if (by != "participant") {
    return(if (by == "model") x$models else x$pointwise)
  }
  totals <- tapply(x$pointwise$loglik, lapply(x$pointwise[c("participant", "model")], in_order), sum)
  new_table(
    participant = rownames(totals), model = rep(colnames(totals), each = nrow(totals)),
    loglik = as.vector(totals)
  )
}

#' @export
print.funclearn_cross_validation <- function(x, ...) {
  print_lines(
    "Held-out log-likelihood of ", count_participants(x$pointwise$participant), ", in ",
    max(x$pointwise$fold), " folds"
  )
  print_table(x$models[order(-x$models$loglik), ], Inf)
  invisible(x)
}
