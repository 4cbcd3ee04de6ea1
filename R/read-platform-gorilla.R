# Gorilla, which has a row for every event and ends with END OF FILE. Its first task builder names
# each row's `Zone Type`, and its second the `Response Type`. `Trial Number` is only the order, so
# the user must name the trial.

platform_gorilla <- list(
  headers = c("Participant Private ID", "Reaction Time"),
  recognises = function(table) all(c("Participant Private ID", "Response") %in% names(table)),
  adapt = function(table) {
    text <- function(column) {
      if (column %in% names(table)) text_values(table, column) else rep(NA, length(table$.row))
    }
    kind <- tolower(paste(text("Response Type"), text("Zone Type")))
    timed_out <- text("Timed Out") %in% "1" | startsWith(kind, "timedout")
    table$Response[timed_out] <- NA

    says_kind <- any(c("Response Type", "Zone Type") %in% names(table))
    is_response <- !says_kind | grepl("(^| )response", kind)
    has_participant <- !is.na(text("Participant Private ID"))
    table$.is_trial <- has_participant & (timed_out | is_response)
    table
  },
  columns = function(table) {
    c(participant = "Participant Private ID", choice = "Response", rt = "Reaction Time")
  }
)
