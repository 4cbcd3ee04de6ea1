# Qualtrics. Under the header come each question's text, and then its {"ImportId": ...}. Workbooks have only the first.
platform_qualtrics <- list(
  headers = c("ResponseId", "StartDate"),
  recognises = function(table) qualtrics_headings(table) > 0,
  adapt = function(table) {
    status <- other_cells(table[["Status"]]) %||% NA
    is_preview <- status %in% c("Survey Preview", "Survey Test", 1, 2)
    table$.is_trial <- seq_along(table$.row) > qualtrics_headings(table) & !is_preview
    answers <- !startsWith(names(table), ".")
    table[answers] <- lapply(table[answers], function(cells) replace(cells, cells %in% c("-99", -99), NA))
    text <- function(column) as.character(other_cells(table[[column]]) %||% rep(NA, length(table$.row)))
    c(table, list(
      .first_code = rep(1, length(table$.row)), .attempt = text("ResponseId"),
      .started = as.POSIXct(text("StartDate"), "UTC", "%Y-%m-%d %H:%M:%S"),
      .complete = !tolower(text("Finished")) %in% c("false", "0"),
      .series = rep(rlang::hash(names(table)), length(table$.row))
    ))
  },
  columns = function(table) c(participant = "ResponseId")[has_columns(table, "ResponseId")]
)

qualtrics_headings <- function(table) {
  row <- function(i) as.character(unlist(lapply(table, `[`, i)))
  if (any(startsWith(row(2), '{"ImportId"'), na.rm = TRUE)) 2 else as.double("Response ID" %in% row(1))
}
