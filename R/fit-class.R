# A fit is its specification (`model`), the user's rows (`data`) and its results (`estimates`). All else is made
# again when it is needed.
fit_responses <- function(model, responses, by, data = numbered_rows(responses)) {
  model$by <- as_by(by, model)
  fit_model(reporting_once(attach_responses(model, data), responses, model))
}

# What is said about some responses is not said again for each rival model. It is said again for the first model, so
# that a script's output does not depend on whether it ran before.
reporting_once <- function(code, responses, model) {
  withCallingHandlers(code, funclearn_message = function(message) {
    data <- rlang::hash(responses)
    if (!identical(remembered$reported$data, data)) remembered$reported <- list(data = data, by = list())
    text <- conditionMessage(message)
    speaker <- rlang::hash(model[c("name", "description", "options", "ranges", "by")])
    remembered$reported$by[[text]] <- remembered$reported$by[[text]] %||% speaker
    if (remembered$reported$by[[text]] != speaker) invokeRestart("muffleMessage")
  })
}

fit_model <- function(model) {
  ranges <- own_ranges(model)
  new_fit(model, maximise(model), ranges = ranges)
}

# `best` has a row for each person, with the parameters, `loglik` and `identified`. `ranges` are
# where they were searched.
new_fit <- function(model, best, class = NULL, ..., ranges = common_ranges(model)) {
  impossible <- model$people$participant[!is.finite(best$loglik)]
  refuse_any(impossible, c(
    "The model gives no chance to the responses of {first_few(quoted(impossible))}.",
    i = "Check that the responses are in the units of the stimuli."
  ))
  parameters <- model_parameters(model)
  # Counting a drawing or a lesson as one would leave a person who gave just one with no penalty at all.
  n <- sum_by_person(model, model$responses$size)
  df <- for_each_person(ranges, count_free)
  searched <- lapply(rlang::set_names(names(parameters)), searched_range, ranges, best)
  at_bound <- Reduce(`|`, lapply(searched, `[[`, "at_limit"), FALSE)
  results <- data_frame(
    best[names(parameters)],
    loglik = best$loglik, n = n, df = df, bic = bic_of(best$loglik, df, n), rmse = best[["rmse"]],
    n_trials = tabulate(model$responses$person),
    at_bound = at_bound, identified = best$identified
  )
  estimates <- beside_given(data_frame(model$people, person_columns(model)), results)
  fields <- list(model = specification_of(model), data = model$data, estimates = estimates, ...)
  is_own <- function(range, parameter) !all(vctrs::vec_equal(range[1:2], range_ends(parameter)))
  searched <- searched[unlist(Map(is_own, searched, parameters))]
  if (length(searched) > 0) fields$searched <- searched
  new_object(fields, c(class, "funclearn_fit"))
}

range_ends <- function(parameter) {
  ends <- if (is_discrete(parameter)) range(parameter$values) else parameter$limits
  data_frame(lower = as.double(ends[1]), upper = as.double(ends[2]))
}

# For each person, the ends of one parameter's range, and whether their estimate is at one.
searched_range <- function(name, ranges, best) {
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

# In words, where each of a fit's free parameters was searched.
describe_ranges <- function(fit) {
  words <- vapply(Filter(is_free, model_parameters(fit$model)), format, "")
  for (name in names(fit[["searched"]])) {
    own <- fit$searched[[name]]
    words[name] <- paste0(
      signif(min(own$lower), 3), " to ", signif(max(own$upper), 3),
      if (vctrs::vec_unique_count(own[c("lower", "upper")]) > 1) " at the widest"
    )
  }
  words
}

specification_of <- function(model) {
  model[c(attached_fields, "cache")] <- NULL
  model
}

# A fit in today's layout.
open_fit <- function(fit, arg = rlang::caller_arg(fit)) {
  check_class(fit, "funclearn_fit", "fit_choices", arg)
  if (format_of(fit) == 1) fit <- from_format_1(fit)
  if (format_of(fit) == 2) fit <- from_format_2(fit)
  fit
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

# The log-likelihood that a fit gives to each response of a model of the same people.
fitted_logliks <- function(fit, model) UseMethod("fitted_logliks")

#' @export
fitted_logliks.default <- function(fit, model) pointwise_loglik(model, estimates_for(model, fit$estimates))

# New answers to the responses of a fit's model, each with the number of its own as `.response`. `people` is the fit's
# table, whose `carried` columns are copied to them.
simulate_again <- function(fit, model, people, carried) UseMethod("simulate_again")

#' @export
simulate_again.default <- function(fit, model, people, carried) simulated_rows(model, model$responses, people, carried)

# "540 choices of 12 participants"
count_responses <- function(fit) {
  people <- fit$estimates
  paste0(with_commas(sum(people$n_trials)), " ", fit$model$kind, "s of ", count_participants(people$participant))
}

is_pooled <- function(fit) inherits(fit, "funclearn_pooled")

#' @export
`$.funclearn_fit` <- function(x, name) {
  .subset2(x, name) %||% if (name == "pointwise") pointwise_table(open_fit(x))
}

pointwise_table <- function(fit) {
  model <- fitted_model(fit)
  responses <- model$responses
  table <- data_frame(
    vec_slice(model$people, responses$person), response_keys(model),
    loglik = fitted_logliks(fit, model)
  )
  vec_slice(table, order(responses$row))
}
