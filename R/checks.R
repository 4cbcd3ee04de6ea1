# The sizes beyond which input is refused. docs/limits.md lists them for users.
size_limits <- list(
  joint_points = 5000,
  estimated_points = 3000,
  searched_points = 1000,
  series_points = 1e6,
  window = 1000,
  values = 5e7,
  magnitude = 1e100
)

check_number <- function(value, lower = -Inf, upper = Inf, open = FALSE, whole = FALSE,
                         infinite = FALSE, several = FALSE, arg = rlang::caller_arg(value)) {
  fits <- is.numeric(value) && (length(value) == 1 || several && length(value) > 0) &&
    all(is_within(value, lower, upper, open, infinite) & (!whole | value == round(value)))
  if (!fits) {
    wanted <- describe_numbers(lower, upper, open, whole, infinite, several)
    too_many <- whole && is.numeric(value) && any(value > upper, na.rm = TRUE)
    abort_input("{.arg {arg}} must be {wanted}, not {describe_value(value)}.", c(if (too_many) "size", "input"))
  }
}

is_within <- function(value, lower, upper, open, infinite) {
  sized <- abs(value) <= size_limits$magnitude | infinite & value == Inf
  !is.na(value) & sized & value <= upper & (value > lower | !open & value == lower)
}

describe_numbers <- function(lower, upper, open, whole, infinite, several) {
  bounds <- c(
    if (lower > -Inf) paste(if (open) "above" else "of at least", lower),
    if (upper < Inf) paste("at most", with_commas(upper))
  )
  words <- c(
    if (!several) "one",
    if (whole) "whole" else if (!infinite) "finite",
    if (several) "numbers" else "number",
    if (length(bounds) > 0) paste(bounds, collapse = " and ")
  )
  paste(words, collapse = " ")
}

check_positive <- function(value, ..., arg = rlang::caller_arg(value)) {
  check_number(value, lower = 0, open = TRUE, ..., arg = arg)
}

check_count <- function(value, lower = 1, upper = 1e6, ..., arg = rlang::caller_arg(value)) {
  check_number(value, lower, upper, whole = TRUE, ..., arg = arg)
}

check_level <- function(level) {
  check_positive(level)
  if (level >= 1) abort_input("{.arg level} must be below 1, as in 0.95.")
}

check_flag <- function(value, arg = rlang::caller_arg(value)) {
  if (!rlang::is_bool(value)) {
    abort_input("{.arg {arg}} must be TRUE or FALSE, not {describe_value(value)}.")
  }
}

check_string <- function(value, arg = rlang::caller_arg(value)) {
  if (!rlang::is_string(value) || !nzchar(value)) {
    abort_input("{.arg {arg}} must be one string, not {describe_value(value)}.")
  }
}

check_option <- function(value, options, arg = rlang::caller_arg(value)) {
  check_string(value, arg)
  as_input_error(rlang::arg_match0(value, options, arg, error_call = NULL))
}

check_function <- function(value, arg = rlang::caller_arg(value)) {
  if (!is.function(value)) {
    abort_input("{.arg {arg}} must be a function, not {describe_value(value)}.")
  }
}

check_named_list <- function(value, arg = rlang::caller_arg(value)) {
  if (!rlang::is_bare_list(value) || length(value) == 0 || !rlang::is_dictionaryish(value)) {
    abort_input("{.arg {arg}} must be a list whose elements have distinct names.")
  }
}

check_size <- function(size, limit, what, remedy = "Use fewer.") {
  if (size > limit) {
    abort_input(
      c("Too many {what}: {with_commas(size)}, where the limit is {with_commas(limit)}.",
        i = "{remedy}"
      ),
      "size"
    )
  }
}

# Columns from SPSS and Stata mark some numbers as codes for a missing value, whether or not haven is loaded.
plain_values <- function(values) {
  if (!inherits(values, c("haven_labelled", "labelled"))) {
    return(values)
  }
  codes <- attr(values, "na_values")
  ends <- attr(values, "na_range")
  values <- as.vector(unclass(values))
  missing <- values %in% codes
  if (!is.null(ends)) missing <- missing | values >= ends[1] & values <= ends[2]
  replace(values, which(missing), NA)
}

# Returns plain doubles. `noun` is what an offending position is called.
as_coordinates <- function(given, allow_na = FALSE, empty = FALSE, noun = "element",
                           arg = rlang::caller_arg(given)) {
  value <- plain_values(given)
  # R reads a column that is all blank as logical.
  if (is.logical(value) && length(value) > 0 && all(is.na(value))) value <- as.double(value)
  if (!is.numeric(value) || NCOL(value) > 1 || length(value) == 0 && !empty) {
    abort_input(c(
      "{.arg {arg}} must be a vector of numbers, not {describe_value(value)}.",
      i = if (inherits(value, c("Date", "POSIXt", "difftime"))) {
        "Use {.fn as.numeric} to count dates in days, or times in seconds."
      }
    ))
  }
  check_size(length(value), size_limits$values, paste0("values in `", arg, "`"))
  # c() makes a copy, because the column of a data.table can be edited in place.
  numbers <- c(as.double(value))
  good <- !is.na(numbers) & abs(numbers) <= size_limits$magnitude
  bad <- which(!good & !(allow_na & is.na(numbers) & !is.nan(numbers)))
  refuse_any(bad, c(
    "{.arg {arg}} must be finite and below 1e100 in size.",
    x = "See {describe_rows(bad, numbers[bad], noun)}.",
    i = "Correct or remove {cli::qty(length(bad))}{?it/them}."
  ), c(if (any(is.finite(numbers[bad]))) "size", "input"))
  numbers
}

# A column of numbers, in which some or all may be missing.
numbers_in <- function(data, column, arg = "responses") {
  as_coordinates(data[[column]], allow_na = TRUE, noun = "row", arg = paste0(arg, "$", column))
}

check_columns <- function(data, columns, arg = rlang::caller_arg(data)) {
  if (!is.data.frame(data)) {
    abort_input("{.arg {arg}} must be a data frame, not {describe_value(data)}.")
  }
  absent <- setdiff(columns, names(data))
  refuse_any(absent, c(
    "{.arg {arg}} has no {cli::qty(absent)}column{?s} {.field {absent}}.",
    i = "It needs {.field {columns}}, and has {first_few(names(data), 12)}. Add or rename them."
  ))
  twice <- intersect(columns, names(data)[duplicated(names(data))])
  refuse_any(twice, "{.arg {arg}} has more than one column called {.field {twice}}. Keep one.")
  if (nrow(data) == 0) abort_input("{.arg {arg}} has no rows.")
}
