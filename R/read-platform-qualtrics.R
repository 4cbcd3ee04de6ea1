# Qualtrics. Under the header come each question's text, and then its {"ImportId": ...}. Workbooks have only the first.
platform_qualtrics <- list(
  headers = c("ResponseId", "StartDate"),
  recognises = function(table) qualtrics_headings(table) > 0,
  adapt = function(table) {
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

qualtrics_headings <- function(table) {
  row <- function(i) as.character(unlist(lapply(table, `[`, i)))
  if (any(startsWith(row(2), '{"ImportId"'), na.rm = TRUE)) 2 else as.double("Response ID" %in% row(1))
}
