#' Results of a hierarchical fit
#'
#' A fit from [pool_participants()] has the methods of [every fit][funclearn_fit], apart from `AIC()` and `BIC()`, and
#' these. `simulate()` and [check_predictions()] take a new posterior draw for each simulation.
#' `predict()`, `summary()`, `glance()` and `logLik()` describe the fitted people at their own posterior medians, so
#' `predict()` reads no predictor from `newdata` but a condition within people.
#'
#' `loo::loo()` leaves out one participant at a time, with their own parameters and class integrated out by
#' importance sampling. So it says how well the model predicts a new person. Compare fits of the same responses with
#' `loo::loo_compare()`. A high Pareto k marks someone who is unlike all the others, as is common with 20 people or
#' fewer. The estimate is then too kind; check a close comparison with [cross_validate()].
#'
#' @param x,object A `funclearn_hierarchical` fit.
#' @param effects A string. `"people"` gives each person's estimates, `"fixed"` the formulas' coefficients, `"spread"`
#'   the SDs between and within people, `"correlations"` those of two parameters (`parameter` and `term`) between
#'   people, and `"guessing"` the share of guessers and any effects on its log odds.
#' @param conf.int `TRUE` or `FALSE`: whether people's estimates get intervals. The others always have them.
#' @param level,conf.level A number between 0 and 1: the share of the posterior in a central interval.
#' @param parm A character vector of free parameters. By default, all.
#' @param type A string: `"population"` for the people within their population, or `"effects"`.
#' @param ... For `loo()`, arguments of `loo::loo()`. Otherwise not used.
#' @return
#' * `tidy()`: a data frame. Except for people, it has `parameter`, `term`, the posterior median `estimate`,
#'   `std.error`, `conf.low` and `conf.high`, all on the parameter's `link` scale, and `rhat`, `ess_bulk` and
#'   `ess_tail`. For `"fixed"`, `own.estimate`, `own.low` and `own.high` say the same in the parameter's own units.
#'   Their `measure` is a `"value"` for an intercept, a `"ratio"` for an effect on the log scale, and otherwise the
#'   `"difference"` that one unit of the term makes while the others are at their means.
#' * `confint()`: a data frame of each person's `term`, `estimate`, `lower` and `upper`.
#' * `posterior::as_draws_df()` and its kin: draws for posterior and bayesplot, named like `b_window_groupb`,
#'   `sd_window`, `sd_within_window`, `cor_window_gamma`,
#'   `guessing_share` and, for each person, `window[p01]`.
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
tidy.funclearn_hierarchical <- function(x, conf.int = FALSE, conf.level = 0.95, ..., # nolint: object_name_linter.
                                        effects = "people") {
  check_method(x)
  check_option(effects, c("people", "fixed", "spread", "correlations", "guessing"))
  if (effects == "people") {
    return(tidy.funclearn_fit(x, conf.int, conf.level))
  }
  check_flag(conf.int)
  check_level(conf.level)
  fit <- open_fit(x)
  if (!fit$convergence$converged) warn_unconverged(fit$convergence, fit$pooling)
  population_summary(fit, effects, conf.level)
}

#' @rdname funclearn_hierarchical
#' @export
confint.funclearn_hierarchical <- function(object, parm, level = 0.95, ...) {
  check_method(object)
  check_level(level)
  object <- open_fit(object)
  if (!object$convergence$converged) warn_unconverged(object$convergence, object$pooling)
  if (missing(parm)) parm <- free_parameters(object$model)
  for (term in parm) check_option(term, free_parameters(object$model), "parm")
  values <- cell_draws(object$model, object$hierarchy, object$draws)[parm]
  bound <- function(share) c(do.call(rbind, lapply(values, column_quantiles, share)))
  data_frame(
    vctrs::vec_rep_each(person_keys(object), length(parm)),
    term = rep(parm, nrow(object$estimates)), estimate = as.double(t(object$estimates[parm])),
    lower = bound((1 - level) / 2), upper = bound((1 + level) / 2)
  )
}

#' @rdname funclearn_hierarchical
#' @exportS3Method posterior::as_draws
as_draws.funclearn_hierarchical <- function(x, ...) {
  check_method(x)
  x <- open_fit(x)
  quantities <- population_draws(x$hierarchy, x$draws)
  people <- cell_draws(x$model, x$hierarchy, x$draws)[free_parameters(x$model)]
  names <- c(quantities$variable, paste0(rep(names(people), each = nrow(x$estimates)), "[", rownames(coef(x)), "]"))
  chains <- x$pooling$chains
  posterior::as_draws_array(array(
    unlist(c(quantities$draws, people), use.names = FALSE), c(nrow(x$draws) / chains, chains, length(names)),
    list(NULL, NULL, names)
  ))
}

#' @rdname funclearn_hierarchical
#' @exportS3Method loo::loo
loo.funclearn_hierarchical <- function(x, ...) {
  x <- open_fit(x)
  model <- fitted_model(x)
  count <- length(x$hierarchy$participants)
  logliks <- do.call(
    cbind, map_shares(even_shares(count, worker_count()), count, integrated_logliks, model = model, fit = x)
  )
  colnames(logliks) <- unique(x$estimates$participant)
  chain <- rep(seq_len(x$pooling$chains), each = nrow(logliks) / x$pooling$chains)
  result <- loo::loo(logliks, r_eff = loo::relative_eff(exp(t(t(logliks) - row_maxima(t(logliks)))), chain), ...)
  rownames(result$pointwise) <- colnames(logliks)
  # loo_compare() warns where this differs.
  attr(result, "yhash") <- rlang::hash(given_answers(model))
  result
}

integrated_logliks <- function(participants, done, model, fit) {
  seeds <- job_seeds(length(fit$hierarchy$participants), fit$pooling$seed)[participants]
  # Neighbouring draws are alike, and each costs an integral.
  place_in_chain <- rep(seq_len(nrow(fit$draws) / fit$pooling$chains), fit$pooling$chains)
  draws <- fit$draws[place_in_chain %% 2 == 0, ]
  with_cells(model, fit$hierarchy, function(cells) core_integrated_logliks(cells, draws, participants, seeds, done))
}

#' @export
print.funclearn_hierarchical <- function(x, ...) {
  fit <- open_fit(x)
  print_specification(fit)
  print_effects(fit)
  print_correlations(fit)
  if (has_guessers(fit$hierarchy)) print_guessers(fit)
  print_lines("Priors, on each parameter's link scale:")
  priors <- do.call(rbind, lapply(fit$hierarchy$latents, `[[`, "prior"))
  links <- vapply(fit$hierarchy$latents, `[[`, "", "link")
  print_table(data_frame(parameter = rownames(priors), link = unname(links), as.data.frame(priors)), Inf)
  print_lines(describe_convergence(fit$convergence, fit$pooling))
  invisible(x)
}

print_effects <- function(fit) {
  effects <- population_summary(fit, "fixed")
  noise <- names_where(fit$hierarchy$latents, function(latent) latent$nuisance)
  interval <- function(estimate, lower, upper) {
    sprintf("%s (%s to %s)", signif(estimate, 3), signif(lower, 3), signif(upper, 3))
  }
  table <- data_frame(
    effects[c("parameter", "term")], is = effects$measure,
    "in its own units" = interval(effects$own.estimate, effects$own.low, effects$own.high),
    "on the link" = signif(effects$estimate, 3)
  )
  print_lines("Posterior medians and 95% intervals:")
  print_table(table[!table$parameter %in% noise | length(noise) == length(fit$hierarchy$latents), ], Inf)
  if (length(noise) > 0) {
    print_lines("For the habits and noise (", toString(noise), "), see tidy(effects = \"fixed\").")
  }
  between <- fit$hierarchy[["stimulus_terms"]]
  if (length(between) > 0) print_lines("Intervals of ", toString(between), " allow for the stimuli being a sample.")
  spreads <- population_summary(fit, "spread")
  spreads <- spreads[!spreads$parameter %in% noise, c("parameter", "link", "term", "estimate", "conf.low", "conf.high")]
  if (nrow(spreads) > 0) print_table(spreads, Inf)
}

print_correlations <- function(fit) {
  pairs <- population_summary(fit, "correlations")
  clear <- pairs[pairs$conf.low > 0 | pairs$conf.high < 0, ]
  if (nrow(pairs) > 0) {
    described <- sprintf("%s with %s, %.2f", clear$parameter, clear$term, clear$estimate)
    print_lines(
      "Correlations between people whose intervals leave out 0: ",
      if (nrow(clear) > 0) paste(described, collapse = "; ") else "none", "."
    )
  }
}

print_guessers <- function(fit) {
  share <- round(100 * unlist(population_summary(fit, "guessing")[1, c("estimate", "conf.low", "conf.high")]))
  guessers <- unique(fit$estimates$participant[fit$estimates$p_guessing > 0.5])
  print_lines(
    "Guessers: ", share[1], "% (", share[2], " to ", share[3], "%), with a beta(", toString(fit$hierarchy$guess_prior),
    ") prior. Probably guessing: ", if (length(guessers) > 0) first_few(guessers) else "nobody", "."
  )
}
