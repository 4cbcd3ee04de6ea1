# Qualtrics. Under the header come each question's text, and then its {"ImportId": ...}. Workbooks have only the first.
platform_qualtrics <- list(
  headers = c("ResponseId", "StartDate", "V1", "V8"),
  recognises = function(table) qualtrics_headings(table) > 0,
  adapt = function(table) {
    table <- with_qualtrics_names(table)
    is_preview <- column_text(table, "Status") %in% c("Survey Preview", "Survey Test", 1, 2)
    table$.is_trial <- seq_along(table$.row) > qualtrics_headings(table) & !is_preview
    answers <- !startsWith(names(table), ".")
    table[answers] <- lapply(table[answers], function(cells) replace(cells, cells %in% c("-99", -99), NA))
    c(table, list(
      .first_code = rep(1, length(table$.row)), .attempt = column_text(table, "ResponseId"),
      .started = as.POSIXct(column_text(table, "StartDate"), "UTC", "%Y-%m-%d %H:%M:%S"),
      .complete = !tolower(column_text(table, "Finished")) %in% c("false", "0"),
      .series = rep(rlang::hash(names(table)), length(table$.row))
    ))
  },
  columns = function(table) c(participant = "ResponseId")[has_columns(table, "ResponseId")]
)

# Its older export calls its own columns V1, V2 and so on, and has their names in the next row.
with_qualtrics_names <- function(table) {
  numbered <- grepl("^V[0-9]+$", names(table))
  names(table)[numbered] <- sub("^Response ?ID$", "ResponseId", vapply(table[numbered], function(cells) cells[[1]], ""))
  table
}

qualtrics_headings <- function(table) {
  row <- function(i) as.character(unlist(lapply(table, `[`, i)))
  if (any(grepl("^[{] *['\"]ImportId", row(2)))) 2 else as.double(any(c("Response ID", "ResponseID") %in% row(1)))
}
