fit_model <- function(model) {
  groups <- participant_rows(model)
  new_fit(model, maximise(model, groups), groups = groups)
}

# `best` has a row for each participant, with the parameters and `identified`.
new_fit <- function(model, best, population = NULL, groups = participant_rows(model)) {
  parameters <- model_parameters(model)
  people <- new_table(participant = names(groups), !!!best[names(parameters)])
  pointwise <- pointwise_loglik(model, people)
  n <- observations(model, groups)
  loglik <- as.vector(rowsum(pointwise, model$responses$person))
  if (!all(is.finite(loglik))) {
    abort_input(c(
      "The model gives no chance to the responses of {first_few(quoted(names(groups)[!is.finite(loglik)]))}.",
      i = "Check that the responses are in the units of the stimuli."
    ))
  }
  estimates <- new_table(
    !!!people,
    loglik = loglik, n = n, df = model$df, bic = bic_of(loglik, model$df, n),
    n_trials = unname(lengths(groups)),
    at_bound = Reduce(`|`, Map(at_limit, parameters, people[-1]), logical(length(n))),
    identified = best$identified
  )
  new_object(
    list(
      model = model, estimates = estimates, population = population,
      pointwise = new_table(!!!model$responses[c("participant", "trial")], loglik = pointwise)
    ),
    "funclearn_fit"
  )
}

bic_of <- function(loglik, df, n) df * log(n) - 2 * loglik

# The same fit, made on some rows of its responses.
refit <- function(fit, rows) {
  model <- keep_responses(fit$model, rows)
  if (is.null(fit$population)) fit_model(model) else pool_model(model)
}

check_fit <- function(fit, arg = rlang::caller_arg(fit)) {
  check_class(fit, "funclearn_fit", "fit_choices", arg)
}

free_parameters <- function(fit) names_where(model_parameters(fit$model), is_free)

#' A model fitted to each participant
#'
#' [fit_choices()], [fit_lessons()] and [fit_drawings()] all return a `funclearn_fit`. A
#' participant's BIC is \eqn{df \log n - 2\, loglik}, where \eqn{n} counts their choices, taught points or
#' reduced drawing points, and \eqn{df} their free parameters. The element `pointwise` is a data frame of
#' the log-likelihood of each response.
#'
#' @param x,object A `funclearn_fit`.
#' @param nsim A whole number: how many times to simulate the whole experiment.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param k A number: the penalty for each parameter.
#' @param ... Not used.
#' @return
#' * `as.data.frame()`: a row for each participant, with their parameters, `loglik`, `n`, `df`, `bic`, `n_trials`,
#'   `at_bound` (an estimate is at the end of its range, such as a `gamma` of 0 or `Inf`) and
#'   `identified` (no other window or kernel setting fits equally well).
#' * `coef()`: a numeric matrix, participants by parameters. `tidy()`: the same as a data frame with
#'   `participant`, `term` and `estimate`.
#' * `logLik()`, `AIC()`, `BIC()` and `nobs()`: numbers, summed over participants. `glance()`: these
#'   in a data frame of one row.
#' * `summary()`: a data frame of each parameter's quartiles.
#' * `predict()`: a data frame. For choices, each option's `probability` and whether it was `chosen`;
#'   for lessons, each lesson's `probability`; for drawings, the `mean` and `sd` at each point.
#' * `simulate()`: a data frame of new responses to the same trials from each participant's
#'   estimates, with a column `sim`.
#' @seealso [compare_fits()], [confint.funclearn_fit()], [pool_participants()], [cross_validate()],
#'   [check_predictions()]
#' @examples
#' trials <- typicality_trials(n = 20, seed = 1)
#' responses <- simulate_choices(maxent_learner(1:5), trials, n = 6, gamma = 1, seed = 1)
#' fit <- fit_choices(maxent_learner(), trials, responses)
#' as.data.frame(fit)
#' glance(fit)
#' autoplot(fit)
#' @name funclearn_fit
NULL

#' @rdname funclearn_fit
#' @export
as.data.frame.funclearn_fit <- function(x, ...) x$estimates

#' @rdname funclearn_fit
#' @export
coef.funclearn_fit <- function(object, ...) {
  values <- as.matrix(object$estimates[names(model_parameters(object$model))])
  rownames(values) <- object$estimates$participant
  values
}

#' @rdname funclearn_fit
#' @export
tidy.funclearn_fit <- function(x, ...) {
  values <- coef(x)
  new_table(
    participant = rep(rownames(values), each = ncol(values)),
    term = as.character(colnames(values)), estimate = as.double(t(values))
  )
}

#' @rdname funclearn_fit
#' @export
glance.funclearn_fit <- function(x, ...) {
  new_table(
    model = x$model$name, participants = nrow(x$estimates), nobs = nobs(x),
    df = sum(x$estimates$df), logLik = sum(x$estimates$loglik), AIC = AIC(x), BIC = BIC(x),
    simulated = any(is_simulated(x$estimates$participant))
  )
}

#' @rdname funclearn_fit
#' @export
logLik.funclearn_fit <- function(object, ...) {
  new_loglik(sum(object$estimates$loglik), sum(object$estimates$df), nobs(object))
}

#' @rdname funclearn_fit
#' @export
nobs.funclearn_fit <- function(object, ...) sum(object$estimates$n)

check_one_fit <- function(...) {
  if (...length() > 0) abort_input("Give one fit. To compare several, use {.fn compare_fits}.")
}

#' @rdname funclearn_fit
#' @export
AIC.funclearn_fit <- function(object, ..., k = 2) {
  check_one_fit(...)
  sum(k * object$estimates$df - 2 * object$estimates$loglik)
}

#' @rdname funclearn_fit
#' @export
BIC.funclearn_fit <- function(object, ...) {
  check_one_fit(...)
  sum(object$estimates$bic)
}

#' @rdname funclearn_fit
#' @export
predict.funclearn_fit <- function(object, ...) {
  check_no_dots(...)
  predict_responses(object$model, object$estimates)
}

#' @rdname funclearn_fit
#' @export
simulate.funclearn_fit <- function(object, nsim = 1, seed = NULL, ...) {
  check_no_dots(...)
  check_count(nsim)
  check_size(nsim * nobs(object), 1e7, "responses to simulate")
  with_seed(seed, stack_rows(lapply(seq_len(nsim), function(sim) {
    responses <- draw_responses(object$model, object$model$responses, object$estimates)
    real <- !is_simulated(responses$participant)
    responses$participant[real] <- paste0("simulated_", responses$participant[real])
    new_table(!!!responses, sim = sim)
  })))
}

#' @rdname funclearn_fit
#' @export
summary.funclearn_fit <- function(object, ...) {
  values <- c(
    object$estimates[free_parameters(object)],
    list(loglik_per_trial = object$estimates$loglik / object$estimates$n_trials)
  )
  quartiles <- unname(vapply(values, stats::quantile, numeric(5), type = 1))
  new_table(
    term = names(values), min = quartiles[1, ], lower_quartile = quartiles[2, ],
    median = quartiles[3, ], upper_quartile = quartiles[4, ], max = quartiles[5, ]
  )
}

#' @export
print.funclearn_fit <- function(x, ...) {
  estimates <- x$estimates
  print_lines(
    x$model$name, " fitted to ", with_commas(nrow(x$pointwise)), " ", x$model$kind, "s of ",
    count_participants(estimates$participant), if (!is.null(x$population)) ", partially pooled"
  )
  print_table(estimates[names(estimates) != "n_trials"])
  if (any(estimates$at_bound)) {
    print_lines("An estimate is at the end of its range for ", sum(estimates$at_bound), " of them.")
  }
  if (!all(estimates$identified)) {
    print_lines(
      "For ", sum(!estimates$identified), " of them, ",
      first_few(names_where(x$model$settings, is_free)), " is not identified: the smallest of the ",
      "best values is shown."
    )
  }
  invisible(x)
}
