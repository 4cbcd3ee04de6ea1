# A fit is its specification (`model`), the user's rows (`data`) and its results (`estimates`). This
# file makes and opens fits. All else is made again when it is needed.

# Fits a model to the user's `responses`, for each participant at each level of the columns `by`.
# `data` is those responses with their row numbers.
fit_responses <- function(model, responses, by, data = numbered_rows(responses)) {
  model$by <- as_by(by, model)
  attached <- reporting_once(attach_responses(model, data), responses, model)
  fit_model(attached)
}

# Runs `code`, and silences any message about these responses that another model has already given.
# The first model gives it again, so that a script's output does not depend on whether it ran
# before.
reporting_once <- function(code, responses, model) {
  withCallingHandlers(code, funclearn_message = function(message) {
    data <- rlang::hash(responses)
    if (!identical(remembered$reported$data, data)) {
      remembered$reported <- list(data = data, by = list())
    }
    text <- conditionMessage(message)
    speaker <- rlang::hash(model[c("name", "description", "options", "ranges", "by")])
    first_speaker <- remembered$reported$by[[text]] %||% speaker
    remembered$reported$by[[text]] <- first_speaker
    if (speaker != first_speaker) invokeRestart("muffleMessage")
  })
}

# The maximum-likelihood fit of a model that has its responses attached.
fit_model <- function(model) {
  ranges <- own_ranges(model)
  new_fit(model, maximise(model), ranges = ranges)
}

# Makes a fit. `best` has a row for each person, with the parameters, `loglik` and `identified`, and
# `ranges` are those within which they were estimated. A subclass gives its `class`, and its own
# fields as `...`.
new_fit <- function(model, best, class = NULL, ..., ranges = common_ranges(model)) {
  impossible <- model$people$participant[!is.finite(best$loglik)]
  refuse_any(impossible, c(
    "The model gives no chance to the responses of {first_few(quoted(impossible))}.",
    i = "Check that the responses are in the units of the stimuli."
  ))
  parameters <- model_parameters(model)
  used_ranges <- lapply(rlang::set_names(names(parameters)), range_by_person, ranges, best)
  at_limits <- lapply(used_ranges, `[[`, "at_limit")

  # Counting a drawing or a lesson as one would leave a person who gave just one with no penalty at
  # all.
  n <- sum_by_person(model, model$responses$size)
  df <- for_each_person(ranges, count_free)
  results <- data_frame(
    best[names(parameters)],
    loglik = best$loglik,
    n = n,
    df = df,
    bic = bic_of(best$loglik, df, n),
    rmse = best[["rmse"]],
    n_trials = tabulate(model$responses$person),
    at_bound = Reduce(`|`, at_limits, FALSE),
    identified = best$identified
  )
  people <- data_frame(model$people, person_columns(model))
  fields <- list(
    model = specification_of(model),
    data = model$data,
    estimates = beside_given(people, results),
    ...
  )

  # The model already has the ranges that it declares, so only the others are stored.
  is_personal <- unlist(Map(differs_from_declared_range, used_ranges, parameters))
  if (any(is_personal)) fields$searched <- used_ranges[is_personal]
  new_object(fields, c(class, "funclearn_fit"))
}

# Whether anyone's range, in a table from range_by_person(), is not the parameter's own.
differs_from_declared_range <- function(used, parameter) {
  !all(vctrs::vec_equal(used[c("lower", "upper")], range_ends(parameter)))
}

# A parameter's least and greatest values, as a table of one row.
range_ends <- function(parameter) {
  ends <- if (is_discrete(parameter)) range(parameter$values) else parameter$limits
  data_frame(lower = as.double(ends[1]), upper = as.double(ends[2]))
}

# For each person, the ends of one parameter's range, and whether their estimate is at one.
range_by_person <- function(name, ranges, best) {
  flags <- logical(nrow(best))
  for (group in ranges) {
    flags[group$people] <- at_limit(group$parameters[[name]], best[[name]][group$people])
  }
  ends <- for_each_person(ranges, function(parameters) range_ends(parameters[[name]]))
  data_frame(ends, at_limit = flags)
}

# For each of a fit's parameters, whose estimates are at an end of their range.
limit_flags <- function(fit) {
  parameters <- model_parameters(fit$model)
  flags <- Map(at_limit, parameters, fit$estimates[names(parameters)])
  flags[names(fit[["searched"]])] <- lapply(fit[["searched"]], `[[`, "at_limit")
  flags
}

# In words, the range within which each of a fit's free parameters was estimated.
describe_ranges <- function(fit) {
  free <- Filter(is_free, model_parameters(fit$model))
  words <- vapply(free, format, "")
  for (name in names(fit[["searched"]])) {
    own <- fit$searched[[name]]
    widest <- paste(signif(min(own$lower), 3), "to", signif(max(own$upper), 3))
    varies <- vctrs::vec_unique_count(own[c("lower", "upper")]) > 1
    words[name] <- if (varies) paste(widest, "at the widest") else widest
  }
  words
}

# A model without its responses and its cache, as a fit stores it.
specification_of <- function(model) {
  model[c(attached_fields, "cache")] <- NULL
  model
}

# Checks that a user's argument is a fit, and returns it in today's layout.
open_fit <- function(fit, arg = rlang::caller_arg(fit)) {
  check_class(fit, "funclearn_fit", "fit_choices", arg)
  if (format_of(fit) == 1) fit <- from_format_1(fit)
  if (format_of(fit) == 2) fit <- from_format_2(fit)
  with_later_habits(fit)
}

# Opens the fits among a function's dots, as a named list. A fit that has no name is called by its
# variable or, failing that, by its model.
named_fits <- function(...) {
  arguments <- rlang::enquos(...)
  fits <- lapply(arguments, rlang::eval_tidy)
  labels <- rlang::names2(fits)
  for (i in seq_along(fits)) {
    if (nzchar(labels[i])) {
      fits[[i]] <- open_fit(fits[[i]], labels[i])
    } else {
      fits[[i]] <- open_fit(fits[[i]], paste0("..", i))
      code <- rlang::quo_get_expr(arguments[[i]])
      labels[i] <- if (is.symbol(code)) deparse(code) else fits[[i]]$model$name
    }
  }
  if (anyDuplicated(labels)) {
    abort_input("Two fits are both called {.val {labels[duplicated(labels)][1]}}. Name them apart.")
  }
  stats::setNames(fits, labels)
}

# An open fit's model, with its responses attached. They were reported on when they were fitted.
fitted_model <- function(fit) attach_quietly(with_new_cache(fit$model), fit$data)

# The rows of a table of estimates that belong to a model's people.
estimates_for <- function(model, estimates) {
  vec_slice(estimates, vctrs::vec_match(model$people, estimates[names(model$people)]))
}

# The same kind of fit, of a model that has other responses.
refit <- function(fit, model) UseMethod("refit")

#' @export
refit.default <- function(fit, model) fit_model(model)

# Every table and figure of a fit with chains gives this warning, since whoever reads a saved fit
# has not seen the first one.
warn_if_unconverged <- function(fit) UseMethod("warn_if_unconverged")

#' @export
warn_if_unconverged.default <- function(fit) invisible()

# The log-likelihood that a fit gives to each response of a model of the same people.
fitted_logliks <- function(fit, model) UseMethod("fitted_logliks")

#' @export
fitted_logliks.default <- function(fit, model) {
  pointwise_loglik(model, estimates_for(model, fit$estimates))
}

# New answers to the responses of a fit's model, each with the number of its own as `.response`.
# `people` is the fit's table, whose `carried` columns are copied to them.
simulate_again <- function(fit, model, people, carried) UseMethod("simulate_again")

#' @export
simulate_again.default <- function(fit, model, people, carried) {
  simulated_rows(model, model$responses, people, carried)
}

# Says what a fit was fitted to, as in "540 choices of 12 participants".
count_responses <- function(fit) {
  people <- fit$estimates
  responses <- paste0(with_commas(sum(people$n_trials)), " ", fit$model$kind, "s")
  paste(responses, "of", count_participants(people$participant))
}

is_pooled <- function(fit) inherits(fit, "funclearn_pooled")

# `fit$pointwise` is worked out when it is asked for, so that a saved fit stays small.
#' @export
`$.funclearn_fit` <- function(x, name) {
  stored <- .subset2(x, name)
  if (!is.null(stored) || name != "pointwise") {
    return(stored)
  }
  warn_if_relearned(x)
  pointwise_table(open_fit(x))
}

# The log-likelihood of each response, in the order of the user's rows.
pointwise_table <- function(fit) {
  model <- fitted_model(fit)
  responses <- model$responses
  table <- data_frame(
    vec_slice(model$people, responses$person),
    response_keys(model),
    loglik = fitted_logliks(fit, model)
  )
  vec_slice(table, order(responses$row))
}
