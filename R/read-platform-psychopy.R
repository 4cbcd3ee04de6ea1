# PsychoPy and Pavlovia. Each routine outside the trials' loop has a row with no trial. A timeout is None, or an empty
# Python list where a component keeps its keys or clicks in one.
platform_psychopy <- list(
  headers = "psychopyVersion",
  recognises = function(table) any(grepl("^psychopyVersion$|[.]thisN$", names(table))),
  adapt = function(table) {
    answers <- grepl("[.](keys|rt|clicked_name)$", names(table)) & vapply(table, is.character, TRUE)
    table[answers] <- lapply(table[answers], sub, pattern = "^\\[['\"]?([^],'\"]*)['\"]?\\]$", replacement = "\\1")
    attempt <- column_text(table, "date")
    # Before 2022, the month had its name.
    date <- Reduce(function(date, i) sub(month.abb[i], sprintf("%02d", i), date), 1:12, attempt)
    c(table, list(
      .attempt = attempt, .started = as.POSIXct(gsub("[-_h]", "", date), "UTC", "%Y%m%d%H%M"),
      .series = paste(column_text(table, "expName"), column_text(table, "session"))
    ))
  },
  columns = function(table) {
    keys <- grep("[.]keys$", names(table), value = TRUE)
    if (length(keys) == 1) c(choice = keys, rt = sub("keys$", "rt", keys))
  }
)
