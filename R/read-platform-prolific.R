# Prolific's demographic export, which is joined to a table of responses.

prolific_id_columns <- c(participant = "Participant id", submission = "Submission id")

with_demographics <- function(table, path, encoding) {
  if (!file.exists(path)) abort_input("There is no {.file {path}}.")
  people <- with_file(path, prolific_export(path, encoding))
  row <- prolific_rows(table, people)
  columns <- lapply(demographic_columns(people), `[`, row)
  is_taken <- names(columns) %in% names(table)
  names(columns)[is_taken] <- paste0("prolific_", names(columns)[is_taken])
  table[names(columns)] <- columns
  table
}

prolific_export <- function(path, encoding) {
  options <- list(encoding = encoding, headers = header_key(prolific_id_columns))
  people <- table_values(file_tables(path, path, options))
  people$.file <- rep(path, length(people$.row))
  with_roles(people, prolific_id_columns, required = "participant")
}

# For each response, its row of `people`, or NA. Someone may have several submissions, and the one
# that the page recorded then counts.
prolific_rows <- function(table, people) {
  ids_without_run <- sub("#[0-9]+$", "", table$participant)
  row <- match(ids_without_run, id_values(people, "participant"))
  submissions <- other_values(people[["submission"]])
  recorded <- match(table[["prolific_session"]], submissions, incomparables = NA)
  known <- which(!is.na(recorded))
  row[known] <- recorded[known]

  if (anyNA(row)) {
    unknown <- unique(table$participant[is.na(row)])
    hint <- if (all(is.na(row))) {
      "The {.field participant} must be Prolific's id. Choose its column in {.arg columns}."
    }
    inform_user(c("No demographics for {first_few(quoted(unknown))}.", i = hint))
  }
  row
}

# The columns other than ids, with names in lower case and NA for what Prolific withholds.
demographic_columns <- function(people) {
  fields <- setdiff(names(without_working_columns(people)), names(prolific_id_columns))
  for (field in fields) {
    text <- column_text(people, field)
    is_withheld <- header_key(text) %in% c("consent revoked", "data expired")
    text[text %in% "" | is_withheld] <- NA
    people[[field]] <- text
  }
  people$.decimal <- rep(shown_decimal_mark(people), length(people$.row))
  columns <- with_numeric_covariates(people)[fields]
  names(columns) <- make.unique(gsub("[^a-z0-9]+", "_", tolower(fields)), "_")
  columns
}
