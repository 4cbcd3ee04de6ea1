#' Compare models, person by person
#'
#' Says which model explains each participant best, and all of them together. AIC and BIC reward a close fit and charge
#' for each free parameter, and lower is better.
#'
#' The fits must be of the same responses to the same stimuli. Where a model had to leave out
#' drawings that another could use, the others are fitted again without them, with a message.
#'
#' Guessing joins every comparison, after your models, unless it is there already. Without it, people who only guess
#' would count as evidence for whichever learner has the fewest parameters. For lessons it is [random_teacher()], and
#' for drawings a flat line. It has every habit of your models that can affect it, so a learner is credited only with
#' what habits cannot explain. A fit with `by` counts the sum over each participant's levels.
#'
#' A few careless choices can cost the true learner more than a vaguer rival. So where a lapse rate would clearly
#' change the winner for more than a tenth of the participants, each choice model that has none joins again with one.
#'
#' A model's weight for a participant is \eqn{\exp(-IC / 2)}, normalised over the models, where
#' \eqn{IC} is AIC or BIC. A model wins a participant only if it leads every other by the `margin`.
#'
#' @param ... Two or more objects of class `funclearn_fit`, named as they should be shown.
#' @param add_guessing `TRUE` or `FALSE`: whether guessing joins, and with it the rivals that a
#'   [pedagogical_learner()] needs. Segert and Cohen compare without it.
#' @param add_lapses `TRUE` or `FALSE`: whether the models join again with a lapse rate where that matters.
#' @param margin A number, at least 0: the lead in AIC, BIC or twice the log-likelihood that makes a win. Leads under 2
#'   are conventionally trivial. With 0, any lead counts, as in Segert and Cohen's paper.
#' @param x A `funclearn_comparison`.
#' @param by A string: `"model"` for a row for each model, or `"participant"` for a row for each
#'   participant and model.
#' @return A `funclearn_comparison`, with `print()` and `autoplot()`. `as.data.frame()` gives, for
#'   each `model` in your order: the mean and SD over participants of the log-likelihood per trial (`loglik_mean`,
#'   `loglik_sd`); summed `aic` and `bic`; the participants won (`wins_loglik`, `wins_aic`, `wins_bic`); mean
#'   weights (`weight_aic`, `weight_bic`); and for drawings the mean `rmse`. Segert and Cohen report `wins_loglik`.
#'   It is not printed, as a model with more parameters wins it even among people who guess.
#'
#'   `tidy()` gives the same with the best model first, and adds `delta_aic` and `delta_bic`: how far each lies above
#'   the lowest, in all or for that participant.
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
compare_fits <- function(..., add_guessing = TRUE, add_lapses = add_guessing, margin = 2) {
  check_flag(add_guessing)
  check_flag(add_lapses)
  check_number(margin, lower = 0)
  fits <- named_fits(...)
  if (length(fits) < 2) abort_input("{.fn compare_fits} needs two fits or more.")
  for (fit in fits) check_maximum_likelihood(fit)
  fits <- comparable_fits(fits, add_guessing)
  kept <- list(fits = lapply(fits, bare_fit), shared = fits[[1]]$model$responses$id)
  if (add_lapses) fits <- c(fits, lapsing_fits(fits))
  participants <- unique(fits[[1]]$estimates$participant)
  total <- function(column) participant_totals(fits, function(people) people[[column]])
  loglik <- total("loglik")
  bic <- total("bic")
  aic <- 2 * total("df") - 2 * loglik
  per_trial <- loglik / total("n_trials")
  rmse <- if (!fits[[1]]$model$discrete) {
    sqrt(participant_totals(fits, function(people) people$n * (people[["rmse"]] %||% NA)^2) / total("n"))
  }
  wins <- function(values) as.integer(colSums(leads(values) > max(margin / 2 - 1e-6, 1e-6)))
  models <- data_frame(
    model = names(fits),
    loglik_mean = colMeans(per_trial), loglik_sd = apply(per_trial, 2, stats::sd),
    aic = colSums(aic), bic = colSums(bic),
    wins_loglik = wins(loglik), wins_aic = wins(-aic / 2), wins_bic = wins(-bic / 2),
    weight_aic = colMeans(row_softmax(-aic / 2)), weight_bic = colMeans(row_softmax(-bic / 2)),
    rmse = if (!is.null(rmse)) colMeans(rmse)
  )
  participants <- data_frame(
    participant = rep(participants, length(fits)), model = rep(names(fits), each = nrow(loglik)),
    loglik = c(loglik), n = c(total("n")), df = c(total("df")), aic = c(aic), bic = c(bic),
    weight_aic = c(row_softmax(-aic / 2)), weight_bic = c(row_softmax(-bic / 2)), rmse = c(rmse)
  )
  new_object(list(
    models = models, participants = participants, margin = margin, responses = count_responses(fits[[1]]),
    methods = c(fit_sentences(fits), comparison = comparison_sentence(margin)),
    fits = kept$fits, shared = kept$shared
  ), "funclearn_comparison")
}

# What model_frequencies() needs of a fit whose model has its responses attached. A comparison is
# saved and passed on, so it holds none of the user's other columns.
bare_fit <- function(fit) {
  model <- fit$model
  needed <- c("participant", "trial", ".row", model$by, model$columns, model$optional)
  results <- c("participant", model$by, names(all_parameters(model)), "loglik")
  list(
    model = specification_of(model), data = model$data[intersect(names(model$data), needed)],
    estimates = fit$estimates[intersect(names(fit$estimates), results)]
  )
}

# A matrix of participants by fits.
participant_totals <- function(fits, values) {
  do.call(cbind, lapply(unname(fits), function(fit) {
    unname(rowsum(values(fit$estimates), fit$estimates$participant, reorder = FALSE))
  }))
}

# The same models with a lapse rate, if that gives more than a tenth of the participants a clearly different winner.
# A hundred of them are enough to tell. Each fit's `model` has the responses attached.
lapsing_fits <- function(fits) {
  models <- Filter(Negate(is.null), lapply(fits, function(fit) lapsing_model(fit$model)))
  if (length(models) == 0) {
    return(list())
  }
  participants <- unique(fits[[1]]$estimates$participant)
  tried <- unique(round(seq(1, length(participants), length.out = 100)))
  lapsing <- lapply(models, function(model) {
    fit_model(keep_responses(model, model$responses$participant %in% participants[tried]))
  })
  bic <- function(fits) participant_totals(fits, function(people) people$bic)
  plain <- either <- bic(fits)[tried, , drop = FALSE]
  columns <- match(names(models), names(fits))
  either[, columns] <- pmin(either[, columns], bic(lapsing))
  winner <- cbind(seq_along(tried), max.col(-plain, "first"))
  if (mean(either[winner] > 2 - row_maxima(-either)) <= 0.1) {
    return(list())
  }
  inform_user("Lapses change who wins, so {.val {names(models)}} join{?s/} again with a lapse rate.")
  if (length(tried) < length(participants)) lapsing <- lapply(models, fit_model)
  lapsing <- Map(function(fit, model) replace(fit, "model", list(model)), lapsing, models)
  stats::setNames(lapsing, utils::tail(make.unique(c(names(fits), paste(names(models), "+ lapse"))), length(models)))
}

# Unnamed fits are called by their expression or, failing that, by their model.
named_fits <- function(...) {
  arguments <- rlang::enquos(...)
  fits <- lapply(arguments, rlang::eval_tidy)
  expressions <- lapply(arguments, rlang::quo_get_expr)
  labels <- rlang::names2(fits)
  for (i in seq_along(fits)) {
    fits[[i]] <- open_fit(fits[[i]], if (nzchar(labels[i])) labels[i] else paste0("..", i))
    if (!nzchar(labels[i])) {
      labels[i] <- if (is.symbol(expressions[[i]])) deparse(expressions[[i]]) else fits[[i]]$model$name
    }
  }
  if (anyDuplicated(labels)) {
    abort_input("Two fits are both called {.val {labels[duplicated(labels)][1]}}. Name them apart.")
  }
  stats::setNames(fits, labels)
}

# The fits, of the same responses. Each one's `model` has them attached.
comparable_fits <- function(fits, add_guessing) {
  models <- lapply(fits, fitted_model)
  check_same_data(models)
  if (add_guessing) {
    joining <- c(missing_rivals(models), missing_baselines(models))
    models <- c(models, lapply(joining, attach_quietly, fits[[1]]$data))
  }
  shared <- Reduce(intersect, lapply(models, function(model) model$responses$id))
  if (length(shared) == 0) abort_input("No response could be used by every model.")
  wider <- names(Filter(function(model) nrow(model$responses) > length(shared), models[names(fits)]))
  if (length(wider) > 0) {
    inform_user("Fitted {.val {wider}} again, on the {length(shared)} response{?s} that every model could use.")
  }
  Map(function(model, name) {
    model <- keep_responses(model, model$responses$id %in% shared)
    fit <- fits[[name]]
    if (is.null(fit) || name %in% wider) fit <- refit(fit, model)
    fit$model <- model
    fit
  }, models, names(models))
}

check_same_data <- function(models) {
  data <- lapply(models, function(model) {
    list(
      responses = given_answers(model), stimuli = shown_in(model$design)[unique(model$given$index)],
      # A censored answer has a probability, and any other has a density.
      `limits of the scale` = model$given[["censored"]]
    )
  })
  for (name in names(models)[-1]) {
    same <- function(part) {
      identical(data[[1]][[part]], data[[name]][[part]]) ||
        isTRUE(all.equal(data[[1]][[part]], data[[name]][[part]], tolerance = 1e-6))
    }
    differing <- Filter(Negate(same), names(data[[1]]))
    refuse_any(differing, c(
      "{.val {names(models)[1]}} and {.val {name}} were fitted to different {differing[1]}.",
      i = "Likelihoods can only be compared on the same data. Fit every model to the same ones."
    ), "different_data")
  }
}

# How far each value lies above the greatest of the others in its row.
leads <- function(values) {
  do.call(cbind, lapply(seq_len(ncol(values)), function(k) values[, k] - row_maxima(values[, -k, drop = FALSE])))
}

#' @rdname compare_fits
#' @export
as.data.frame.funclearn_comparison <- function(x, ..., by = "model") {
  check_table_method(x, ...)
  check_option(by, c("model", "participant"))
  if (by == "model") x$models else x$participants
}

#' @rdname compare_fits
#' @export
tidy.funclearn_comparison <- function(x, ..., by = "model") {
  table <- as.data.frame(x, ..., by = by)
  person <- vctrs::vec_group_id(table[intersect("participant", names(table))])
  above_best <- function(values) values - stats::ave(values, c(person), FUN = min)
  table[c("delta_aic", "delta_bic")] <- lapply(table[c("aic", "bic")], above_best)
  vec_slice(table, order(person, table$bic))
}

#' @export
print.funclearn_comparison <- function(x, ...) {
  models <- tidy(x)
  n <- nrow(x$participants) / nrow(models)
  print_lines(
    "Comparison of ", nrow(models), " models on ", x[["responses"]] %||% count_participants(x$participants$participant),
    ", best first"
  )
  print_table(data_frame(
    model = models$model,
    "log-likelihood per trial (SD)" = paste0(aligned(models$loglik_mean, 3), " (", aligned(models$loglik_sd, 2), ")"),
    "BIC" = sprintf("%.1f", models$bic), "BIC - best" = sprintf("%.1f", models$delta_bic), wins = models$wins_bic,
    "RMSE" = models[["rmse"]]
  ), Inf)
  print_lines(
    "Wins count the participants for whom a model has the lowest BIC",
    if (isTRUE(x$margin > 0)) paste(" by", x$margin, "or more"), ".",
    if (sum(models$wins_bic) < n) paste0(" Too close to call: ", n - sum(models$wins_bic), ".")
  )
  invisible(x)
}
