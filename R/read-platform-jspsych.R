# Other people's jsPsych experiments. A timeout is null. In CSV, a survey's answers are JSON text.
platform_jspsych <- list(
  headers = c("trial_type", "trial_index"),
  recognises = function(table) all(c("trial_type", "trial_index", "response") %in% names(table)),
  adapt = function(table) {
    table$response[vapply(table[["response"]], identical, TRUE, " ")] <- "space"
    cells <- table[["response"]]
    surveys <- if (is.character(cells)) startsWith(cells, '{"')
    if (any(surveys)) {
      table$response <- replace(as.list(cells), surveys, json_cells(kept_rows(table, surveys), "response"))
    }
    table
  },
  columns = function(table) c(choice = "response")[!has_columns(table, "x")]
)
