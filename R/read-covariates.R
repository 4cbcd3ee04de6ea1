# The columns that have no role, such as an age. Those that hold numbers become numbers, so that a
# formula gives them a slope. Ids and codes stay text.

# The decimal mark that a table's text shows, or NA if it shows neither more than the other.
shown_decimal_mark <- function(table) {
  cells <- unlist(lapply(Filter(is.character, table), unique), use.names = FALSE)
  cells <- grep("[.,]", cells, value = TRUE)
  with_points <- sum(grepl(number_pattern("."), cells))
  with_commas <- sum(grepl(number_pattern(","), cells))
  if (with_points > with_commas) "." else if (with_commas > with_points) "," else NA_character_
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

holds_numbers <- function(cells) {
  if (!is.character(cells)) {
    return(FALSE)
  }
  text <- stats::na.omit(number_text(unique(cells)))
  is_number <- grepl(number_pattern("."), text) | grepl(number_pattern(","), text)
  has_digits <- grepl("^[-+]?[.,]?[0-9]", text)
  # A leading zero, ten digits or more, or a hexadecimal id that happens to have one "e".
  is_code <- grepl("^0[0-9]|^[-+]?[0-9]{10,}([eE]|$)|[eE][0-9]{3,}$", text)
  length(text) > 0 && all(is_number & has_digits & !is_code)
}

# A column that nobody may need must not stop the reading, so one that is in doubt stays text.
covariate_numbers <- function(table, column) {
  numbers <- rep(NA_real_, length(table$.row))
  tryCatch(
    {
      for (rows in group_rows(table$.decimal)) {
        cells <- lapply(table[c(column, ".file", ".row")], `[`, rows)
        mark <- table$.decimal[rows[1]]
        numbers[rows] <- with_numbers(cells, column, if (!is.na(mark)) mark)[[column]]
      }
      numbers
    },
    funclearn_error_file = function(error) {
      inform_user(c(
        "{.field {column}} stays text, so a formula would take its values as groups.",
        stats::setNames(gsub("([{}])", "\\1\\1", error$body), names(error$body))
      ))
      table[[column]]
    }
  )
}
