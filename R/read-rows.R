# The rows that the user asks for, by the arguments `trial_type` and `rows` of read_responses().

chosen_rows <- function(table, options) {
  if (!is.null(options$trial_type)) {
    kept <- column_text(table, "trial_type") %in% options$trial_type
    if (!any(kept)) abort_layout(table, "It has no trials of type {.val {options$trial_type}}.")
    table <- kept_rows(table, kept)
  }
  if (rlang::quo_is_null(options$rows)) {
    return(table)
  }
  is_used <- names(table) %in% all.vars(options$rows) & !duplicated(names(table))
  columns <- lapply(table[is_used], column_for_condition)
  mask <- c(columns, numeric_comparisons())
  kept <- tryCatch(rlang::eval_tidy(options$rows, mask), error = conditionMessage)
  if (!is.logical(kept) || length(kept) != length(table$.row)) {
    abort_layout(
      table,
      "{.arg rows} must be TRUE or FALSE for each of its rows, not {describe_value(kept)}."
    )
  }
  kept_rows(table, kept)
}

# A column as the user's condition sees it. Text becomes numbers wherever nothing is lost by that,
# so 007 stays text.
column_for_condition <- function(column) {
  values <- other_values(column)
  if (!is.character(values)) {
    return(values)
  }
  is_number <- grepl("^-?(0|[1-9][0-9]{0,14})([.,][0-9]+)?$", values)
  if (!any(is_number) || !all(is_number | is_no_answer(values))) {
    return(values)
  }
  values[!is_number] <- NA
  as.numeric(chartr(",", ".", values))
}

# Operators that order text against a number as numbers. R's own would go by the alphabet, in which
# "9" follows 18.
numeric_comparisons <- function() {
  operators <- list("<" = `<`, "<=" = `<=`, ">" = `>`, ">=" = `>=`)
  lapply(operators, function(compare) {
    function(left, right) {
      if (is.character(left) && is.numeric(right)) left <- numbers_to_compare(left)
      if (is.numeric(left) && is.character(right)) right <- numbers_to_compare(right)
      compare(left, right)
    }
  })
}

numbers_to_compare <- function(text) {
  numbers <- suppressWarnings(as.numeric(chartr(",", ".", text)))
  odd <- unique(text[is.na(numbers) & !is_no_answer(text)])
  if (length(odd) > 0) {
    inform_user("In {.arg rows}, what is no number is like NA: {first_few(quoted(odd))}.")
  }
  numbers
}
