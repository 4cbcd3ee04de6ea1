# The columns that have no role, such as an age. Those that hold numbers become numbers, so that a
# formula gives them a slope. Ids and codes stay text.

# The decimal mark that a table's text shows, or NA if it shows neither more than the other.
shown_decimal_mark <- function(table) {
  texts <- grep("[.,]", distinct_column_texts(table), value = TRUE)
  with_points <- sum(grepl(number_pattern("."), texts))
  with_commas <- sum(grepl(number_pattern(","), texts))
  if (with_points == with_commas) {
    return(NA_character_)
  }
  if (with_points > with_commas) "." else ","
}

# `table` has each row's `.file` and `.row`, and as `.decimal` its file's mark or NA. All files are
# judged together, so that `007` in one of them keeps that column as text in all.
with_numeric_covariates <- function(table) {
  for (column in names(table)) {
    if (!names_labels(column) && holds_numbers(table[[column]])) {
      table[[column]] <- covariate_numbers(table, column)
    }
  }
  table
}

# Whether a column's name says that it holds labels, as `condition`, `worker_id` and `runID` do.
names_labels <- function(column) {
  labels <- c("participant", "subject", "session", "trial", "choice", "condition", "submission")
  key <- header_key(column)
  is_id <- grepl("(^|[^a-z])p?id$", key) || grepl("[a-z]I[Dd]$", column)
  startsWith(column, ".") || key %in% labels || is_id
}

# Whether a column is text in which every answer is a number, and none looks like a code.
holds_numbers <- function(values) {
  if (!is.character(values)) {
    return(FALSE)
  }
  text <- stats::na.omit(number_text(unique(values)))
  is_number <- grepl(number_pattern("."), text) | grepl(number_pattern(","), text)
  has_digits <- grepl("^[-+]?[.,]?[0-9]", text)
  # A code has a leading zero or ten digits or more, or is a hexadecimal id with just one "e".
  is_code <- grepl("^0[0-9]|^[-+]?[0-9]{10,}([eE]|$)|[eE][0-9]{3,}$", text)
  length(text) > 0 && all(is_number & has_digits & !is_code)
}

# A column that nobody may need must not stop the reading, so one that is in doubt stays text.
covariate_numbers <- function(table, column) {
  tryCatch(
    numbers_by_file_mark(table, column),
    funclearn_error_file = function(error) {
      cause <- stats::setNames(with_braces_escaped(error$body), names(error$body))
      inform_user(c(
        "{.field {column}} stays text, so a formula would take its values as groups.",
        cause
      ))
      table[[column]]
    }
  )
}

# A column's numbers, each read with the decimal mark of its own file.
numbers_by_file_mark <- function(table, column) {
  numbers <- rep(NA_real_, length(table$.row))
  for (rows in group_rows(table$.decimal)) {
    part <- lapply(table[c(column, ".file", ".row")], `[`, rows)
    mark <- table$.decimal[rows[1]]
    if (is.na(mark)) mark <- NULL
    numbers[rows] <- with_numbers(part, column, mark)[[column]]
  }
  numbers
}
