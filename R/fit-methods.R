# The methods by which users read a fit, predict from it and simulate from it.

#' A model fitted to each participant
#'
#' [fit_choices()] and the other fit functions all return a `funclearn_fit`. It holds the model's
#' specification, your data and the results, and `saveRDS()` stores no more than those. A
#' participant's BIC is \eqn{df \log n - 2\, loglik}, where \eqn{n} counts their choices, answers,
#' picks, taught points or reduced drawing points, and \eqn{df} their free parameters. With `by`,
#' each participant has a row for each level.
#'
#' Unless you give `ranges`, each participant's are set by the trials that they met, so an estimate
#' is the same in any company. A habit that their trials have no use for is held at 0, and is not
#' counted in their \eqn{df}. Where ranges differ, `fit$searched` has each participant's.
#'
#' Tables of responses have the column `.row`, the number of the response's (first) row in your
#' data. If one of your columns has the name of one of ours, it gets the suffix `_given`.
#'
#' @param x,object A `funclearn_fit`.
#' @param newdata A data frame like the responses, of the same participants. It needs no `choice`,
#'   drawn `y` or `response`. Steps learn only from the rows of `newdata` before them. `NULL` is the
#'   rows that were fitted.
#' @param trials The design that `newdata` refers to, if it is not the one that was fitted. Or
#'   `NULL`.
#' @param nsim A whole number: how many times to simulate the whole experiment.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param k A number: the penalty for each parameter.
#' @param by A character vector of columns of the fit's table, to summarise each group of people. Or
#'   `NULL`.
#' @param conf.int `TRUE` or `FALSE`: whether to add `conf.low` and `conf.high` from
#'   [confint.funclearn_fit()].
#' @param conf.level A number between 0 and 1.
#' @param ...,use.fallback Not used.
#' @return
#' * `as.data.frame()`: a row for each participant, with your columns that are constant within a
#'   person (such as a group or an age), their parameters, `loglik`, `n`, `df`, `bic`, for drawings
#'   and predictions `rmse`, `n_trials`, `at_bound` (an estimate is at an end of its range or
#'   candidates, such as a `gamma` of 0, the longest window, or a `lapse` of 0 in choices and
#'   lessons; habits and noise do not count, unless half the answers are wild) and `identified` (no
#'   other window or kernel setting fits equally well).
#' * `coef()`: a numeric matrix, participants by parameters. `tidy()`: the same as a data frame with
#'   `participant`, `term` and `estimate`.
#' * `logLik()`, `AIC()`, `BIC()` and `nobs()`: numbers, summed over participants. `glance()`: these
#'   in a data frame of one row. The `logLik`'s own `nobs` is that of a typical participant, so that
#'   its BIC is the fit's.
#' * `summary()`: a data frame of the quartiles of each parameter, and of `loglik_per_trial`. That
#'   is the log-likelihood of one response, such as a choice, a drawing, a lesson or a pick.
#' * `predict()`: a data frame with your columns, in the order of your rows. For choices it has a
#'   row for each `option`, with its `probability` and whether it was `chosen`; for lessons, each
#'   lesson's `probability`; for drawings and predictions, the belief's `mean` and `sd` at each
#'   point. For searches it has all of those for each `candidate`.
#' * `simulate()`: a data frame of new responses to the same trials from each participant's
#'   estimates, with a column `sim`.
#' * `fit$pointwise`: a data frame of the log-likelihood of each response.
#' @seealso [describe_methods()], [compare_fits()], [confint.funclearn_fit()],
#'   [pool_participants()], [cross_validate()], [check_predictions()]
#' @examples
#' trials <- typicality_trials(n = 20, seed = 1)
#' responses <- simulate_choices(maxent_learner(1:5), trials, n = 6, gamma = 1, seed = 1)
#' responses$group <- rep(c("a", "b"), each = 60)
#' fit <- fit_choices(maxent_learner(), trials, responses)
#' as.data.frame(fit)
#' summary(fit, by = "group")
#' head(predict(fit))
#' autoplot(fit)
#' @name funclearn_fit
NULL

#' @rdname funclearn_fit
#' @export
as.data.frame.funclearn_fit <- function(x, ...) {
  check_table_method(x, ...)
  warn_if_unconverged(x)
  x$estimates
}

# The columns that tell the rows of a fit's table apart.
person_keys <- function(fit) fit$estimates[c("participant", fit$model$by)]

# One label for each row of such columns, as in "ann:block 2".
person_key_labels <- function(keys) do.call(paste, c(unname(keys), sep = ":"))

#' @rdname funclearn_fit
#' @export
coef.funclearn_fit <- function(object, ...) {
  check_method(object)
  warn_if_unconverged(object)
  coefficient_matrix(open_fit(object))
}

coefficient_matrix <- function(fit) {
  values <- as.matrix(fit$estimates[names(model_parameters(fit$model))])
  rownames(values) <- person_key_labels(person_keys(fit))
  values
}

#' @rdname funclearn_fit
#' @export
tidy.funclearn_fit <- function(x,
                               conf.int = FALSE, # nolint: object_name_linter.
                               conf.level = 0.95, # nolint: object_name_linter.
                               ...) {
  check_method(x)
  check_flag(conf.int)
  check_level(conf.level)
  fit <- open_fit(x)
  values <- coefficient_matrix(fit)
  table <- data_frame(
    vctrs::vec_rep_each(person_keys(fit), ncol(values)),
    term = rep(colnames(values), nrow(values)),
    estimate = as.double(t(values))
  )
  if (!conf.int) {
    # Otherwise confint() gives this warning.
    warn_if_unconverged(fit)
    return(table)
  }
  intervals <- confint(fit, level = conf.level)
  keys <- setdiff(names(table), "estimate")
  rows <- vctrs::vec_match(table[keys], intervals[keys])
  table$conf.low <- intervals$lower[rows]
  table$conf.high <- intervals$upper[rows]
  table
}

#' @rdname funclearn_fit
#' @export
glance.funclearn_fit <- function(x, ...) {
  check_method(x)
  warn_if_unconverged(x)
  fit <- open_fit(x)
  loglik <- logLik(fit)
  data_frame(
    model = fit$model$name,
    participants = length(unique(fit$estimates$participant)),
    nobs = nobs(fit),
    df = attr(loglik, "df"),
    logLik = c(loglik),
    AIC = AIC(loglik),
    BIC = BIC(loglik),
    simulated = any(is_simulated(fit$estimates$participant))
  )
}

#' @rdname funclearn_fit
#' @export
logLik.funclearn_fit <- function(object, ...) {
  check_method(object)
  people <- object$estimates
  df <- if (is_pooled(open_fit(object))) NA_real_ else sum(people$df)
  typical_n <- exp(mean(log(people$n)))
  new_loglik(sum(people$loglik), df, typical_n)
}

#' @rdname funclearn_fit
#' @export
nobs.funclearn_fit <- function(object, ..., use.fallback) { # nolint: object_name_linter.
  check_method(object)
  sum(object$estimates$n)
}

check_maximum_likelihood <- function(fit) {
  if (is_pooled(fit)) {
    abort_input(c(
      "AIC and BIC need maximum-likelihood fits, not pooled ones.",
      i = "Compare the fits before pooling, or use {.fn loo::loo} or {.fn cross_validate}."
    ))
  }
}

# The table that AIC() and BIC() sum over, once their arguments have been checked.
penalised_estimates <- function(fit, ...) {
  if (...length() > 0) abort_input("Give one fit. To compare several, use {.fn compare_fits}.")
  check_maximum_likelihood(open_fit(fit, "object"))
  fit$estimates
}

#' @rdname funclearn_fit
#' @export
AIC.funclearn_fit <- function(object, ..., k = 2) {
  people <- penalised_estimates(object, ...)
  sum(k * people$df - 2 * people$loglik)
}

#' @rdname funclearn_fit
#' @export
BIC.funclearn_fit <- function(object, ...) sum(penalised_estimates(object, ...)$bic)

#' @rdname funclearn_fit
#' @export
predict.funclearn_fit <- function(object, newdata = NULL, trials = NULL, ...) {
  check_method(object)
  warn_if_relearned(object)
  fit <- open_fit(object)
  if (is.null(newdata)) {
    if (!is.null(trials)) abort_input("{.arg trials} needs the {.arg newdata} that refers to it.")
    model <- fitted_model(fit)
    data <- vec_slice(fit$data, used_rows(model))
  } else {
    model <- if (is.null(trials)) with_new_cache(fit$model) else redesigned_model(fit$model, trials)
    data <- checked_newdata(newdata, fit)
  }
  located <- locate_people(model, data, "newdata")
  model$people <- attr(located, "people")
  people <- estimates_for(model, fit$estimates)
  is_unfitted <- is.na(people$participant)
  if (any(is_unfitted)) {
    strangers <- person_key_labels(vec_slice(model$people, is_unfitted))
    abort_input(
      "{.arg newdata} has people or levels that were not fitted: {first_few(quoted(strangers))}."
    )
  }
  predict_responses(model, data, located, with_all_parameters(model, people))
}

# The numbered rows of `newdata`, whose participants must all be in the fit.
checked_newdata <- function(newdata, fit) {
  # A condition may come from the trials instead.
  check_columns(newdata, setdiff(fit$model$by, "condition"), "newdata")
  data <- numbered_rows(newdata, "newdata")
  participants <- as_labels(data$participant, arg = "newdata$participant")
  strangers <- setdiff(participants, fit$estimates$participant)
  refuse_any(
    strangers,
    "{.arg newdata} has people who were not fitted: {first_few(quoted(strangers))}."
  )
  data
}

#' @rdname funclearn_fit
#' @export
simulate.funclearn_fit <- function(object, nsim = 1, seed = NULL, ...) {
  check_method(object)
  warn_if_relearned(object)
  check_count(nsim)
  check_size(nsim * nobs(object), 1e7, "responses to simulate")
  fit <- open_fit(object)
  model <- fitted_model(fit)
  people <- estimates_for(model, fit$estimates)
  people$participant <- marked_as_simulated(people$participant)
  carried <- setdiff(names(people), c(names(all_parameters(model)), fit_columns, "sim"))

  simulate_experiment <- function(sim) {
    rows <- simulate_again(fit, model, people, carried)
    if (isTRUE(model$ordered)) rows <- with_trial_columns(model, rows)
    users_order <- order(model$responses$row[rows$.response])
    rows <- rows[names(rows) != ".response"]
    data_frame(vec_slice(rows, users_order), sim = sim)
  }
  experiments <- with_seed(seed, lapply(seq_len(nsim), simulate_experiment))
  stack_rows(experiments)
}

#' @rdname funclearn_fit
#' @export
summary.funclearn_fit <- function(object, by = NULL, ...) {
  check_method(object)
  warn_if_unconverged(object)
  fit <- open_fit(object)
  for (name in by) check_option(name, setdiff(names(fit$estimates), fit_columns), "by")
  values <- data_frame(
    fit$estimates[free_parameters(fit$model)],
    loglik_per_trial = fit$estimates$loglik / fit$estimates$n_trials
  )
  groups <- vctrs::vec_split(values, fit$estimates[by])
  summarise_group <- function(group) {
    quartiles <- unname(vapply(groups$val[[group]], stats::quantile, numeric(5)))
    data_frame(
      vec_slice(groups$key, group),
      term = names(values),
      min = quartiles[1, ],
      lower_quartile = quartiles[2, ],
      median = quartiles[3, ],
      upper_quartile = quartiles[4, ],
      max = quartiles[5, ]
    )
  }
  stack_rows(lapply(vctrs::vec_order(groups$key), summarise_group))
}
