# Prolific's demographic export, joined to a table by `participant`. Someone may have several submissions, and the one
# that the page recorded then counts.
with_demographics <- function(table, path, encoding) {
  if (!file.exists(path)) abort_input("There is no {.file {path}}.")
  map <- c(participant = "Participant id", submission = "Submission id")
  people <- with_file(path, {
    cells <- table_cells(file_tables(path, path, list(encoding = encoding, headers = header_key(map))))
    with_roles(c(cells, list(.file = rep(path, length(cells$.row)))), map, "participant")
  })
  row <- match(sub("#[0-9]+$", "", table$participant), id_cells(people, "participant"))
  own <- match(table[["prolific_session"]], other_cells(people[["submission"]]), incomparables = NA)
  row[which(!is.na(own))] <- own[!is.na(own)]
  if (anyNA(row)) {
    inform_user(c(
      "No demographics for {first_few(quoted(unique(table$participant[is.na(row)])))}.",
      i = if (all(is.na(row))) "The {.field participant} must be Prolific's id. Choose its column in {.arg columns}."
    ))
  }
  fields <- setdiff(names(people)[!startsWith(names(people), ".")], names(map))
  people[fields] <- lapply(fields, function(field) {
    text <- column_text(people, field)
    replace(text, text %in% "" | header_key(text) %in% c("consent revoked", "data expired"), NA)
  })
  people$.decimal <- rep(shown_decimal_mark(people), length(people$.row))
  columns <- lapply(with_numeric_covariates(people)[fields], `[`, row)
  names(columns) <- make.unique(gsub("[^a-z0-9]+", "_", tolower(names(columns))), "_")
  taken <- names(columns) %in% names(table)
  names(columns)[taken] <- paste0("prolific_", names(columns)[taken])
  replace(table, names(columns), columns)
}
