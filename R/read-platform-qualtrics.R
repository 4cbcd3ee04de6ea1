# Qualtrics. Under the header come each question's text, and then its {"ImportId": ...}. Workbooks
# have only the first.

platform_qualtrics <- list(
  headers = c("ResponseId", "StartDate", "V1", "V8"),
  recognises = function(table) qualtrics_headings(table) > 0,
  adapt = function(table) {
    table <- with_qualtrics_names(table)
    n_rows <- length(table$.row)
    is_preview <- column_text(table, "Status") %in% c("Survey Preview", "Survey Test", 1, 2)
    table$.is_trial <- seq_len(n_rows) > qualtrics_headings(table) & !is_preview

    is_own <- !startsWith(names(table), ".")
    table[is_own] <- lapply(table[is_own], without_skip_codes)
    c(table, list(
      .first_code = rep(1, n_rows),
      .attempt = column_text(table, "ResponseId"),
      .started = as.POSIXct(column_text(table, "StartDate"), "UTC", "%Y-%m-%d %H:%M:%S"),
      .complete = !tolower(column_text(table, "Finished")) %in% c("false", "0"),
      # Files with the same columns are taken to be from one survey.
      .series = rep(rlang::hash(names(table)), n_rows)
    ))
  },
  columns = function(table) {
    if (has_columns(table, "ResponseId")) c(participant = "ResponseId")
  }
)

# Qualtrics can mark a question that was seen but not answered by -99.
without_skip_codes <- function(values) {
  values[values %in% "-99"] <- NA
  values
}

# Its older export calls its own columns V1, V2 and so on, and has their names in the next row.
with_qualtrics_names <- function(table) {
  is_numbered <- grepl("^V[0-9]+$", names(table))
  names_below <- vapply(table[is_numbered], `[[`, "", 1)
  names(table)[is_numbered] <- sub("^Response ?ID$", "ResponseId", names_below)
  table
}

# How many rows of headings follow the header. With none, the table is not from Qualtrics.
qualtrics_headings <- function(table) {
  row_text <- function(row) as.character(unlist(lapply(table, `[`, row)))
  if (any(grepl("^[{] *['\"]ImportId", row_text(2)))) {
    2
  } else if (any(c("Response ID", "ResponseID") %in% row_text(1))) {
    1
  } else {
    0
  }
}
