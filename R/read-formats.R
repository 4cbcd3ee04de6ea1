# The first stage of reading: from a file's bytes to tables of typed values. read-json.R,
# read-delimited.R and read-workbook.R each take one format.
#
# A table has the `file` that it came from, a `part` if that holds several, and either JSON
# `records` or `values`, which is a named list of columns. A column is text, or a list of values
# that keep the types that the file gave them. The column `.row` counts the file's rows, and
# `.short` marks those with too few values.

# The tables of one file, which the user knows by its `name`. `options` has the `encoding`, the
# `sheet`, and the `headers` that mark a table's first row.
file_tables <- function(path, name, options, kind = file_kind(path)) {
  if (!kind %in% file_kinds) {
    abort_input("Its name must end in one of {.val {c(file_kinds, archive_kinds)}}.")
  }
  size <- file.size(path)
  check_size(size, 2e8, "bytes in one file", "Split the file.")
  if (kind == "xlsx") {
    tables <- workbook_tables(path, options)
  } else {
    text <- decoded(readBin(path, "raw", size), options$encoding, kind)
    tables <- text_tables(text, kind, options$headers)
  }
  lapply(tables, c, list(file = name))
}

# A .txt file may be delimited, or be JATOS's export with JSON on each line.
text_tables <- function(text, kind, headers) {
  if (kind == "json") {
    list(list(records = json_records(text)))
  } else if (kind == "txt" && has_json_line(text)) {
    json_lines(text)
  } else {
    list(list(values = delimited_values(text, headers)))
  }
}

# A file's bytes as one string in UTF-8, without a byte order mark.
decoded <- function(bytes, encoding, kind) {
  has_zeros <- length(grepRaw(as.raw(0), bytes, fixed = TRUE)) > 0
  if (has_zeros && !startsWith(encoding, "UTF-16")) refuse_encoding(bytes, encoding, kind)
  text <- iconv(list(bytes), encoding, "UTF-8")
  if (is.na(text)) refuse_encoding(bytes, encoding, kind)

  # Any bytes pass for Windows text, and UTF-8 would then spell one name in two ways.
  if (encoding != "UTF-8" && !has_zeros && any(bytes > 127) && validUTF8(rawToChar(bytes))) {
    abort_input(c(
      "Its text is in UTF-8, not {encoding}.",
      i = "Save all the files as UTF-8, or read them apart."
    ))
  }
  if (startsWith(text, "\ufeff")) text <- substring(text, 2, nchar(text))
  if (!grepl("\\S", text, useBytes = TRUE)) {
    abort_damage(c("It is empty.", i = "Get a whole copy, or move it away."))
  }
  text
}

refuse_encoding <- function(bytes, encoding, kind) {
  if (kind == "json" && bytes[length(bytes)] > 127) {
    abort_damage(c("It is cut short within a letter.", i = "Get a whole copy."))
  }
  abort_input(c(
    "Its text is not in {encoding}.",
    i = paste(
      "Excel on Windows often needs {.code encoding = \"windows-1252\"},",
      "or {.val UTF-16} for Unicode text."
    )
  ))
}

# The columns of one table, or of several tables of records as if they were one. The column
# `.table` says which table each row is from.
table_values <- function(tables) {
  for (table in tables) {
    if (!is.null(table[["damage"]])) stop(table$damage)
  }
  columns <- tables[[1]]$values
  if (!is.null(columns)) {
    return(c(columns, list(.table = rep(1L, length(columns$.row)))))
  }
  by_table <- lapply(tables, `[[`, "records")
  sizes <- lengths(by_table)
  c(
    record_columns(joined_lists(by_table)),
    list(.row = sequence(sizes), .table = rep(seq_along(tables), sizes))
  )
}

# The name by which messages call a table: its file, and then its sheet or line.
table_name <- function(table) paste(c(table$file, table[["part"]]), collapse = ", ")
