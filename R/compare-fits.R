# Compares maximum-likelihood fits by AIC and BIC, for each participant and over all of them.

#' Compare models, person by person
#'
#' Which model explains people best? This function compares fits for each participant, and for all
#' of them together. It uses BIC and AIC, which reward a close fit and charge for each free
#' parameter. Lower is better.
#'
#' The fits must be of the same responses to the same stimuli. Where a model had to leave out
#' drawings that another could use, the others are fitted again without them, with a message.
#'
#' A [baseline that learns nothing][guessing_learner] joins every comparison, after your models,
#' unless it is there already. Without it, people who only guess would count as evidence for
#' whichever learner has the fewest parameters. It has every habit of your models that can affect
#' it, so a learner is credited only with what habits cannot explain. Its row is called
#' `habits alone` for searches and predictions, and otherwise `guessing`. For lessons it is
#' [random_teacher()], and for drawings a flat line.
#'
#' Rivals that a fair test needs join in the same way. For lessons that is [even_teacher()], since
#' people who space their points without looking would otherwise be credited with a strategy. A
#' [pedagogical_learner()] and a fitted [rule_learner()] bring rivals too.
#'
#' To compare the models within each group or condition, name its column in `by`. The column must
#' have one value for each participant, or else every model must have been fitted with that `by`.
#' Without a split, such a fit counts the sum over each participant's levels.
#'
#' A few careless choices can cost the true learner more than a vaguer rival. So where a lapse rate
#' would clearly change the winner for more than a tenth of the participants, each choice model that
#' has none joins again with one.
#'
#' A model's weight for a participant is \eqn{\exp(-IC / 2)}, normalised over the models, where
#' \eqn{IC} is AIC or BIC. A model wins a participant only if it leads every other by the `margin`.
#'
#' @param ... Objects of class `funclearn_fit`, named as they should be shown. One is enough, since
#'   the baseline joins it. For a named list of fits, write `!!!fits`.
#' @param add_guessing `TRUE` or `FALSE`: whether the baseline joins, and with it any rivals. Segert
#'   and Cohen compare without them.
#' @param add_lapses `TRUE` or `FALSE`: whether the models join again with a lapse rate where that
#'   matters.
#' @param margin A number, at least 0: the lead in AIC, BIC or twice the log-likelihood that makes a
#'   win. Leads under 2 are conventionally trivial. With 0, any lead counts, as in Segert and
#'   Cohen's paper.
#' @param x A `funclearn_comparison`.
#' @param by For `compare_fits()`, a character vector of columns to split the comparison by, or
#'   `NULL`. A `condition` that suits is always kept. For `as.data.frame()` and `tidy()`, a string:
#'   `"model"` for a row for each model, `"participant"` for one for each participant and model, or
#'   one of those columns.
#' @return A `funclearn_comparison`, with `print()` and `autoplot()`. `as.data.frame()` gives, for
#'   each `model` in your order: the mean and SD over participants of the log-likelihood per
#'   response (`loglik_mean`, `loglik_sd`); summed `aic` and `bic`; the participants won
#'   (`wins_loglik`, `wins_aic`, `wins_bic`); mean weights (`weight_aic`, `weight_bic`); and for
#'   drawings the mean `rmse`. Segert and Cohen report both `wins_bic` and `wins_loglik`. The latter
#'   is not printed, as a model with more parameters wins it even among people who guess.
#'
#'   `tidy()` gives the same with the best model first, and adds `delta_aic` and `delta_bic`: how
#'   far each lies above the lowest, in all or for that participant.
#' @seealso [model_frequencies()] and [cross_validate()] for inference about the comparison, and
#'   [describe_methods()] to report it.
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
compare_fits <- function(..., add_guessing = TRUE, add_lapses = add_guessing, margin = 2,
                         by = NULL) {
  check_flag(add_guessing)
  check_flag(add_lapses)
  check_number(margin, lower = 0)
  fits <- named_fits(...)
  if (length(fits) == 0) abort_input("{.fn compare_fits} needs a fit.")
  for (fit in fits) check_maximum_likelihood(fit)
  check_splitting_columns(by, fits)

  fits <- comparable_fits(fits, add_guessing)
  if (length(fits) < 2) {
    abort_input(c(
      "There is nothing to compare this fit with.",
      i = "Give a second fit. A learner's fit is compared with guessing if {.arg add_guessing} is
      {.code TRUE}."
    ))
  }
  # model_frequencies() gives every model a lapse rate, so it needs each only once.
  stored_fits <- lapply(fits, bare_fit)
  if (add_lapses) fits <- c(fits, lapsing_fits(fits))

  scores <- comparison_scores(fits)
  fields <- list(
    models = comparison_by_model(scores, names(fits), margin),
    participants = comparison_by_participant(scores, fits),
    splits = split_comparisons(fits, by, margin),
    by = by,
    margin = margin,
    kind = fits[[1]]$model$kind,
    responses = count_responses(fits[[1]]),
    methods = c(fit_sentences(fits), comparison = comparison_sentence(margin, by)),
    fits = stored_fits,
    shared = fits[[1]]$model$responses$id
  )
  new_object(fields, "funclearn_comparison")
}

# How well each fit does for each participant, as a list of matrices of participants by fits. Only
# responses on a continuous scale have an `rmse`.
comparison_scores <- function(fits) {
  total <- function(column) participant_totals(fits, function(people) people[[column]])
  scores <- lapply(rlang::set_names(c("loglik", "n", "n_trials", "df", "bic")), total)
  scores$aic <- 2 * scores$df - 2 * scores$loglik
  scores$weight_aic <- row_softmax(-scores$aic / 2)
  scores$weight_bic <- row_softmax(-scores$bic / 2)
  if (!fits[[1]]$model$discrete) {
    squared_errors <- function(people) people$n * (people[["rmse"]] %||% NA)^2
    scores$rmse <- sqrt(participant_totals(fits, squared_errors) / scores$n)
  }
  scores
}

comparison_by_model <- function(scores, models, margin) {
  per_trial <- scores$loglik / scores$n_trials
  data_frame(
    model = models,
    loglik_mean = colMeans(per_trial),
    loglik_sd = apply(per_trial, 2, stats::sd),
    aic = colSums(scores$aic),
    bic = colSums(scores$bic),
    wins_loglik = count_clear_wins(scores$loglik, margin),
    wins_aic = count_clear_wins(-scores$aic / 2, margin),
    wins_bic = count_clear_wins(-scores$bic / 2, margin),
    weight_aic = colMeans(scores$weight_aic),
    weight_bic = colMeans(scores$weight_bic),
    rmse = if (!is.null(scores$rmse)) colMeans(scores$rmse)
  )
}

comparison_by_participant <- function(scores, fits) {
  participants <- unique(fits[[1]]$estimates$participant)
  columns <- c("loglik", "n", "df", "aic", "bic", "weight_aic", "weight_bic", "rmse")
  data_frame(
    participant = rep(participants, length(fits)),
    model = rep(names(fits), each = length(participants)),
    !!!lapply(scores[intersect(columns, names(scores))], as.vector)
  )
}

# For each model, how many participants it wins. `logliks` is a matrix of participants by models,
# and the `margin` is on the scale of AIC and BIC, which is twice as large.
count_clear_wins <- function(logliks, margin) {
  # Rounding must neither break a tie nor spoil a lead of just the margin.
  rounding <- 1e-6
  least_lead <- max(margin / 2 - rounding, rounding)
  vapply(seq_len(ncol(logliks)), function(model) {
    best_rival <- row_maxima(logliks[, -model, drop = FALSE])
    sum(logliks[, model] - best_rival > least_lead)
  }, integer(1))
}

# What model_frequencies() needs of a fit whose model has its responses attached. A comparison is
# saved and passed on, so it holds none of the user's other columns.
bare_fit <- function(fit) {
  model <- fit$model
  needed <- c("participant", "trial", ".row", model$by, users_columns(model), model$optional)
  results <- c("participant", model$by, names(all_parameters(model)), "loglik")
  list(
    model = specification_of(model),
    data = model$data[intersect(names(model$data), needed)],
    estimates = fit$estimates[intersect(names(fit$estimates), results)]
  )
}

# A matrix of participants by fits. `values` takes a fit's table and gives a number for each row,
# and these are summed over a participant's levels.
participant_totals <- function(fits, values) {
  columns <- lapply(unname(fits), function(fit) {
    unname(rowsum(values(fit$estimates), fit$estimates$participant, reorder = FALSE))
  })
  do.call(cbind, columns)
}

#' @rdname compare_fits
#' @export
as.data.frame.funclearn_comparison <- function(x, ..., by = "model") {
  check_table_method(x, ...)
  check_string(by)
  switch(by,
    model = x$models,
    participant = x$participants,
    split_by(x, by, "compare_fits")$models
  )
}

#' @rdname compare_fits
#' @export
tidy.funclearn_comparison <- function(x, ..., by = "model") {
  table <- as.data.frame(x, ..., by = by)
  # The columns before the model say who is compared. A table by model has none.
  person <- vctrs::vec_group_id(table[seq_len(match("model", names(table)) - 1)])
  above_best <- function(values) values - stats::ave(values, c(person), FUN = min)
  table$delta_aic <- above_best(table$aic)
  table$delta_bic <- above_best(table$bic)
  vec_slice(table, order(person, table$bic))
}

# Such as "log-likelihood per lesson", for a comparison or a cross-validation.
per_response_heading <- function(x) paste("log-likelihood per", x[["kind"]] %||% "response")

#' @export
print.funclearn_comparison <- function(x, ...) {
  models <- tidy(x)
  data <- x[["responses"]] %||% count_participants(x$participants$participant)
  print_lines("Comparison of ", nrow(models), " models on ", data, ", best first")

  per_response <- paste(per_response_heading(x), "(SD)")
  per_trial <- paste0(aligned(models$loglik_mean, 3), " (", aligned(models$loglik_sd, 2), ")")
  table <- data_frame(
    model = models$model,
    !!!rlang::set_names(list(per_trial), per_response),
    "BIC" = sprintf("%.1f", models$bic),
    "BIC - best" = sprintf("%.1f", models$delta_bic),
    wins = models$wins_bic,
    "RMSE" = models[["rmse"]]
  )
  print_table(table, most = Inf)

  n_participants <- nrow(x$participants) / nrow(models)
  undecided <- n_participants - sum(models$wins_bic)
  lead <- if (isTRUE(x$margin > 0)) paste(" by", x$margin, "or more")
  ties <- if (undecided > 0) paste0(" Too close to call: ", undecided, ".")
  print_lines("Wins count the participants for whom a model has the lowest BIC", lead, ".", ties)
  for (column in x[["by"]]) {
    split <- tidy(x, by = column)
    print_lines("For each ", column, ":")
    differences <- sprintf("%.1f", split$delta_bic)
    keys <- split[c(column, "model")]
    print_table(data_frame(keys, "BIC - best" = differences, wins = split$wins_bic), most = Inf)
  }
  invisible(x)
}
