# Prints a fit: what was fitted, each person's estimates, and which of those need care.

#' @export
print.funclearn_fit <- function(x, ...) {
  fit <- open_fit(x)
  print_specification(fit)
  keys <- names(person_keys(fit))
  parameters <- names(model_parameters(fit$model))
  measures <- intersect(c("loglik", "n", "bic", "rmse"), names(fit$estimates))
  print_table(fit$estimates[c(keys, parameters, measures)])
  print_estimates_at_limits(fit)
  print_unidentified(fit)
  print_few_responses(fit)
  invisible(x)
}

# Prints the model, the data, the parameters' ranges and the options.
print_specification <- function(fit) {
  model <- fit$model
  levels <- if (!is.null(model$by)) paste(", by", first_few(model$by))
  pooling <- if (is_pooled(fit)) ", partially pooled"
  print_lines(model$name, " fitted to ", count_responses(fit), levels, pooling)
  for (line in setdiff(model$description, model$name)) print_lines(line)

  held <- Filter(Negate(is_free), model_parameters(model))
  print_named_items("Searched", describe_ranges(fit), between = " ")
  print_named_items("Held", vapply(held, format, ""))
  print_named_items("Options", vapply(options_worth_printing(model), deparse1, ""))
}

# Lessons take their size from the responses, and only a simulation needs `n_points`. Features, and
# the habits that were asked for, are printed among the parameters, and `reference_scales` in words.
options_worth_printing <- function(model) {
  asked_for <- intersect(names_where(model$options, isTRUE), names(model$parameters))
  is_shown <- !names(model$options) %in% c("n_points", "features", "reference_scales", asked_for)
  model$options[is_shown & lengths(model$options) > 0]
}

# Prints a named character vector as "Title: a = 1; b = 2", unless it is empty.
print_named_items <- function(title, values, between = " = ") {
  if (length(values) > 0) {
    print_lines(title, ": ", paste(names(values), values, sep = between, collapse = "; "))
  }
}

print_estimates_at_limits <- function(fit) {
  counts <- vapply(limit_flags(fit), sum, integer(1))
  counts <- counts[counts > 0]
  if (length(counts) > 0) {
    listed <- toString(paste(names(counts), "for", counts))
    print_lines("At an end of its range: ", listed, " of ", nrow(fit$estimates), ".")
  }
}

print_few_responses <- function(fit) {
  n <- stats::median(fit$estimates$n)
  df <- stats::median(fit$estimates$df)
  if (!is_pooled(fit) && n < 5 * df) {
    print_lines(
      "People have about ", n, " responses each for ", df, " parameters, so their own estimates ",
      "and held-out scores are noisy. Take effects from pool_participants()."
    )
  }
}

print_unidentified <- function(fit) {
  identified <- fit$estimates$identified
  if (!all(identified)) {
    settings <- first_few(names_where(fit$model$settings, is_free))
    print_lines(
      "For ", sum(!identified), " of ", length(identified), ", ", settings,
      " is not identified: the smallest of the best values is shown."
    )
  }
}
