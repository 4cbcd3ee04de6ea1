# PsychoPy and Pavlovia. Each routine outside the trials' loop has a row with no trial. A timeout is
# None, or an empty Python list where a component keeps its keys or clicks in one.

platform_psychopy <- list(
  headers = "psychopyVersion",
  recognises = function(table) any(grepl("^psychopyVersion$|[.]thisN$", names(table))),
  adapt = function(table) {
    is_answer <- grepl("[.](keys|rt|clicked_name)$", names(table))
    is_text <- vapply(table, is.character, TRUE)
    table[is_answer & is_text] <- lapply(table[is_answer & is_text], without_python_list)

    table$.attempt <- column_text(table, "date")
    table$.started <- psychopy_time(table$.attempt)
    table$.series <- paste(column_text(table, "expName"), column_text(table, "session"))
    table
  },
  columns = function(table) {
    keys <- grep("[.]keys$", names(table), value = TRUE)
    if (length(keys) == 1) c(choice = keys, rt = sub("keys$", "rt", keys))
  }
)

# A list of one element, such as ['left'], is that element. An empty one is no text.
without_python_list <- function(text) sub("^\\[['\"]?([^],'\"]*)['\"]?\\]$", "\\1", text)

# PsychoPy writes 2024-10-05_09h02.11.123 or, before 2022, 2021_Oct_05_0902.
psychopy_time <- function(dates) {
  for (month in 1:12) dates <- sub(month.abb[month], sprintf("%02d", month), dates)
  as.POSIXct(gsub("[-_h]", "", dates), "UTC", "%Y%m%d%H%M")
}
