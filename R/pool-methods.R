# The methods of a hierarchical fit, apart from print(), which is in pool-print.R.

#' Results of a hierarchical fit
#'
#' A fit from [pool_participants()] has the methods of [every fit][funclearn_fit], apart from
#' `AIC()` and `BIC()`, and these. `simulate()` and [check_predictions()] take a new posterior draw
#' for each simulation. `predict()`, `summary()`, `glance()` and `logLik()` describe the fitted
#' people at their own posterior medians, so `predict()` reads no predictor from `newdata` but a
#' condition within people.
#'
#' `loo::loo()` leaves out one participant at a time, with their own parameters and class integrated
#' out by importance sampling. So it says how well the model predicts a new person. Compare fits of
#' the same responses with `loo::loo_compare()`. A high Pareto k marks someone who is unlike all the
#' others, as is common with 20 people or fewer. The estimate is then too kind; check a close
#' comparison with [cross_validate()].
#'
#' @param x,object A `funclearn_hierarchical` fit.
#' @param effects A string. `"people"` gives each person's estimates, `"fixed"` the formulas'
#'   coefficients, `"spread"` the SDs between and within people, `"correlations"` those of two
#'   parameters (`parameter` and `term`) between people, and `"guessing"` the share of guessers and
#'   any effects on its log odds. An SD cannot be negative, so its interval never includes 0, and
#'   does not test whether people differ at all.
#' @param conf.int `TRUE` or `FALSE`: whether people's estimates get intervals. The others always
#'   have them.
#' @param level,conf.level A number between 0 and 1: the share of the posterior in a central
#'   interval.
#' @param parm A character vector of free parameters. By default, all.
#' @param type A string: `"population"` for the people within their population, or `"effects"`.
#' @param parameters A character vector: the parameters to draw. `NULL` leaves out the noise and
#'   the habits, apart from a lapse rate of choices or lessons. A window is drawn as the continuous
#'   value that tables round to a whole number.
#' @param ... For `loo()`, arguments of `loo::loo()`. Otherwise not used.
#' @return
#' * `tidy()`: a data frame. Except for people, it has `parameter`, `term`, the posterior median
#'   `estimate`, `std.error`, `conf.low` and `conf.high`, all on the parameter's `link` scale, and
#'   `rhat`, `ess_bulk` and `ess_tail`. For `"fixed"`, `own.estimate`, `own.low` and `own.high` say
#'   the same in the parameter's own units. Their `measure` is a `"value"` for an intercept, a
#'   `"ratio"` for an effect on the log scale, and otherwise the `"difference"` that one unit of the
#'   term makes while the others are at their means.
#' * `confint()`: a data frame of each person's `term`, `estimate`, `lower` and `upper`.
#' * `posterior::as_draws_df()` and its kin: draws for posterior and bayesplot, named like
#'   `b_window_groupb`, `sd_window`, `sd_within_window`, `cor_window_gamma`, `guessing_share` and,
#'   for each person, `window[p01]`.
#' * `loo::loo()`: a `psis_loo` object, with a point for each participant.
#' * `autoplot()`: a `ggplot`.
#' @examples
#' trials <- typicality_trials(n = 20, seed = 1)
#' gamma <- rep(c(0.7, 2), each = 6)
#' responses <- simulate_choices(maxent_learner(2), trials, n = 12, gamma, seed = 1)
#' responses$group <- rep(c("a", "b"), each = 6 * 20)
#' fit <- fit_choices(maxent_learner(2), trials, responses)
#' pooled <- pool_participants(fit, gamma ~ group, effective_size = 100)
#' pooled
#' head(confint(pooled))
#' posterior::summarise_draws(posterior::as_draws_df(pooled))
#' autoplot(pooled)
#' @name funclearn_hierarchical
NULL

#' @rdname funclearn_hierarchical
#' @export
tidy.funclearn_hierarchical <- function(x,
                                        conf.int = FALSE, # nolint: object_name_linter.
                                        conf.level = 0.95, # nolint: object_name_linter.
                                        ...,
                                        effects = "people") {
  check_method(x)
  check_option(effects, c("people", "fixed", "spread", "correlations", "guessing"))
  if (effects == "people") {
    return(tidy.funclearn_fit(x, conf.int, conf.level))
  }
  check_flag(conf.int)
  check_level(conf.level)
  warn_if_unconverged(x)
  population_summary(open_fit(x), effects, conf.level)
}

#' @rdname funclearn_hierarchical
#' @export
confint.funclearn_hierarchical <- function(object, parm, level = 0.95, ...) {
  check_method(object)
  check_level(level)
  warn_if_unconverged(object)
  fit <- open_fit(object)
  free <- free_parameters(fit$model)
  if (missing(parm)) parm <- free
  for (term in parm) check_option(term, free, "parm")

  values <- sitting_draws(fit$model, fit$hierarchy, fit$draws)[parm]
  # The table has each sitting's parameters together.
  bound <- function(share) {
    by_parameter <- lapply(values, column_quantiles, share)
    c(do.call(rbind, by_parameter))
  }
  data_frame(
    vctrs::vec_rep_each(person_keys(fit), length(parm)),
    term = rep(parm, nrow(fit$estimates)),
    estimate = as.double(t(fit$estimates[parm])),
    lower = bound((1 - level) / 2),
    upper = bound((1 + level) / 2)
  )
}

#' @rdname funclearn_hierarchical
#' @exportS3Method posterior::as_draws
as_draws.funclearn_hierarchical <- function(x, ...) {
  check_method(x)
  fit <- open_fit(x)
  quantities <- population_draws(fit$hierarchy, fit$draws)
  people <- sitting_draws(fit$model, fit$hierarchy, fit$draws)[free_parameters(fit$model)]
  labels <- person_key_labels(person_keys(fit))
  people_variables <- paste0(rep(names(people), each = length(labels)), "[", labels, "]")
  variables <- c(quantities$variable, people_variables)

  chains <- fit$pooling$chains
  draws <- array(
    unlist(c(quantities$draws, people), use.names = FALSE),
    dim = c(nrow(fit$draws) / chains, chains, length(variables)),
    dimnames = list(NULL, NULL, variables)
  )
  posterior::as_draws_array(draws)
}

#' @rdname funclearn_hierarchical
#' @exportS3Method loo::loo
loo.funclearn_hierarchical <- function(x, ...) {
  warn_if_unconverged(x)
  fit <- open_fit(x)
  model <- fitted_model(fit)
  count <- length(fit$hierarchy$participants)
  shares <- even_shares(count, worker_count())
  by_share <- map_shares(shares, count, integrated_logliks, model = model, fit = fit)
  logliks <- do.call(cbind, by_share)
  colnames(logliks) <- unique(fit$estimates$participant)

  chains <- fit$pooling$chains
  chain <- rep(seq_len(chains), each = nrow(logliks) / chains)
  # Each participant's likelihoods are relative to their highest, so that they do not underflow.
  likelihoods <- exp(sweep(logliks, 2, row_maxima(t(logliks))))
  result <- loo::loo(logliks, r_eff = loo::relative_eff(likelihoods, chain), ...)
  rownames(result$pointwise) <- colnames(logliks)
  # loo_compare() warns where this differs.
  attr(result, "yhash") <- rlang::hash(given_answers(model))
  result
}

# A matrix of draws by some `participants`, of their log-likelihoods with their own parameters
# integrated out.
integrated_logliks <- function(participants, done, model, fit) {
  seeds <- job_seeds(length(fit$hierarchy$participants), fit$pooling$seed)[participants]
  # Neighbouring draws are alike, and each costs an integral, so every second one is used.
  chains <- fit$pooling$chains
  place_in_chain <- rep(seq_len(nrow(fit$draws) / chains), chains)
  draws <- fit$draws[place_in_chain %% 2 == 0, ]
  with_sittings(model, fit$hierarchy, function(sittings) {
    core_integrated_logliks(sittings, draws, participants, seeds, done)
  })
}

#' @export
refit.funclearn_pooled <- function(fit, model) {
  pool_model(model, fit[["pooling"]] %||% new_pooling())
}

#' @export
fitted_logliks.funclearn_hierarchical <- function(fit, model) {
  pooled_logliks(model, estimates_for(model, fit$estimates), fit$guessers)
}

# Each simulation has its own draw of everyone's parameters, and of who guesses.
#' @export
simulate_again.funclearn_hierarchical <- function(fit, model, people, carried) {
  draw <- fit$draws[sample.int(nrow(fit$draws), 1), , drop = FALSE]
  values <- lapply(sitting_draws(model, fit$hierarchy, draw), c)
  is_guess <- guessing_draws(fit$hierarchy, draw)[model$responses$person] == 1

  guessers <- fit$guessers
  guessers[carried] <- people[carried]
  people[names(values)] <- values

  # New answers to the responses with those `numbers`, or NULL if there are none.
  simulate_class <- function(class_model, class_people, numbers) {
    if (length(numbers) == 0) {
      return(NULL)
    }
    plan <- vec_slice(model$responses, numbers)
    rows <- simulated_rows(class_model, plan, class_people, carried)
    rows$.response <- numbers[rows$.response]
    rows
  }
  learned <- simulate_class(model, people, which(!is_guess))
  guessed <- simulate_class(baseline_model(model), guessers, which(is_guess))
  vctrs::vec_rbind(learned, guessed)
}
