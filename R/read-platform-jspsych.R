# Other people's jsPsych experiments. A timeout is null. In CSV, a survey's answers are JSON text.

platform_jspsych <- list(
  headers = c("trial_type", "trial_index"),
  recognises = function(table) all(c("trial_type", "trial_index", "response") %in% names(table)),
  adapt = function(table) {
    is_space_bar <- vapply(table$response, identical, TRUE, " ")
    table$response[is_space_bar] <- "space"

    is_survey <- if (is.character(table$response)) startsWith(table$response, '{"')
    if (any(is_survey)) {
      answers <- json_values(kept_rows(table, is_survey), "response")
      table$response <- as.list(table$response)
      table$response[is_survey] <- answers
    }
    table
  },
  columns = function(table) {
    if (!has_columns(table, "x")) c(choice = "response")
  }
)
