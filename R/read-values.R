# What a column's values mean: labels, ids or flags. read-numbers.R has numbers. In both, a table is
# a named list of columns, with each row's `.file` and `.row`.

# Stops if any row is `bad`, and shows those of the first such file. `problem` follows the column's
# name in the message, and `remedy` comes after it.
refuse_values <- function(table, column, bad, problem, remedy) {
  bad <- which(bad)
  if (length(bad) == 0) {
    return()
  }
  file <- table$.file[bad[1]]
  bad <- bad[table$.file[bad] == file]
  as_shown <- function(value) toString(format(unlist(value) %||% ""))
  shown <- vapply(table[[column]][bad], as_shown, "")
  abort_file(file, c(
    "Its {.field {column}} {problem} in {describe_rows(table$.row[bad], shown)}.",
    i = remedy
  ))
}

kept_rows <- function(table, kept) lapply(table, `[`, which(kept))

# A column as its `numbers` and its `text`, each NA where the value is the other. A column of one
# type has only that one.
typed_values <- function(table, column) {
  values <- table[[column]]
  if (is.list(values)) {
    # Most columns have one plain type, which is quick to see.
    filled <- which(lengths(values) > 0)
    flat <- unlist(values, use.names = FALSE)
    if (!identical(values[filled], as.list(flat))) {
      return(mixed_values(table, column))
    }
    values <- rep(NA, length(values))
    values[filled] <- flat
  }
  if (is.numeric(values)) list(numbers = as.double(values)) else list(text = as.character(values))
}

# The same for a list whose values differ in type. A lone value in an array or an object, such as a
# survey's {"Q0": "4"}, is that value.
mixed_values <- function(table, column) {
  values <- table[[column]]
  is_nested <- vapply(values, is.list, TRUE)
  values[is_nested] <- lapply(values[is_nested], unlist)
  refuse_values(
    table, column, lengths(values) > 1,
    "holds several values",
    "Pick your task's rows with {.arg rows}."
  )
  filled <- which(lengths(values) > 0)
  is_number <- vapply(values[filled], is.numeric, TRUE)
  number_rows <- filled[is_number]
  text_rows <- filled[!is_number]

  is_date <- logical(length(values))
  is_date[text_rows] <- vapply(values[text_rows], is.object, TRUE)
  refuse_values(
    table, column, is_date,
    "is a date",
    "A spreadsheet may have made it one. Format those cells as text, and type them again."
  )
  numbers <- rep(NA_real_, length(values))
  numbers[number_rows] <- as.double(unlist(values[number_rows], use.names = FALSE))
  text <- rep(NA_character_, length(values))
  text[text_rows] <- as.character(unlist(values[text_rows], use.names = FALSE))
  list(numbers = numbers, text = text)
}

# A column as labels, with NA for an empty value.
text_values <- function(table, column) {
  typed <- typed_values(table, column)
  # A spreadsheet keeps 15 digits, and a double 53 bits.
  exact_below <- if (file_kind(table$.file[1]) %in% "xlsx") 1e15 else 2^53
  refuse_values(
    table, column, abs(typed$numbers %||% 0) >= exact_below,
    "has more digits than were kept",
    "Get the original, in which that column is text."
  )
  text <- typed$text %||% rep(NA_character_, length(typed$numbers))
  number_rows <- which(!is.na(typed$numbers))
  text[number_rows] <- as_labels(as.double(typed$numbers[number_rows]))
  as_labels(text, allow_na = TRUE)
}

# A column as ids, none of which may be empty or spoiled by a spreadsheet. With `dates_are_ids`, one
# such as 05-Mar is taken as it stands.
id_values <- function(table, column, dates_are_ids = FALSE) {
  ids <- with_round_ids_written_out(text_values(table, column))
  distinct <- unique(ids)
  matches <- function(pattern) ids %in% grep(pattern, distinct, value = TRUE, ignore.case = TRUE)
  refuse_spoiled <- function(bad, problem) {
    remedy <- paste(
      "Different ids may now look alike.",
      "Get the original file, and open that column as text."
    )
    refuse_values(table, column, bad, problem, remedy)
  }
  refuse_spoiled(matches("^[0-9]([.,][0-9]+)?E[+][0-9]+$"), "was rounded by a spreadsheet")
  refuse_spoiled(matches("^#(N/A|[A-Z/0]+[!?]|#+)$"), "is a spreadsheet's error")
  if (!dates_are_ids) {
    months <- paste(month.abb, collapse = "|")
    refuse_spoiled(matches(paste0("^[0-9]{1,2}-(", months, ")$")), "is a date")
  }

  # Past 15 digits a spreadsheet writes zeros, and six of those are no coincidence.
  long_number <- "^[0-9]{16,}$"
  late_digits <- substring(grep(long_number, distinct, value = TRUE), 16)
  if (grepl("^0{6,}$", paste(late_digits, collapse = ""))) {
    refuse_spoiled(matches(long_number), "was rounded by a spreadsheet")
  }
  refuse_values(
    table, column, is.na(ids),
    "is empty",
    "Fill it in. If those are no trials, use {.arg rows}."
  )
  ids
}

# R writes 100000 as 1e+05, which loses nothing. A spreadsheet rounds only from twelve digits.
with_round_ids_written_out <- function(ids) {
  exact <- grep("^[1-9]([.,][0-9]+)?e[+](0[0-9]|10)$", unique(ids), value = TRUE)
  rows <- which(ids %in% exact)
  ids[rows] <- as_labels(as.numeric(chartr(",", ".", ids[rows])))
  ids
}

# A column as TRUE and FALSE. An empty value is FALSE.
flag_values <- function(table, column) {
  text <- text_values(table, column)
  distinct <- unique(text)
  is_one_of <- function(words) text %in% distinct[tolower(distinct) %in% words]
  is_true <- is_one_of(c("true", "1", "yes"))
  is_false <- is_one_of(c("false", "0", "no")) | is_blank(text)
  refuse_values(table, column, !is_true & !is_false, "is neither true nor false", "Correct it.")
  is_true
}

# A column of arrays or objects. They arrive parsed from JSON, and as JSON text from elsewhere.
json_values <- function(table, column) {
  values <- as.list(table[[column]])
  text_rows <- which(vapply(values, is.character, TRUE))
  values[text_rows] <- lapply(values[text_rows], function(text) {
    if (!is_blank(text)) with_file(table$.file[1], jsonlite::parse_json(text))
  })
  values
}

# Python writes None.
is_no_answer <- function(values) is_blank(values) | values %in% c("None", " ")

# A column that has no role, as a vector. It is numbers or flags if all its values are, and NULL if
# it holds more than plain values.
other_values <- function(values) {
  if (!is.list(values)) {
    return(values)
  }
  if (any(lengths(values) > 1) || any(vapply(values, is.list, TRUE))) {
    return(NULL)
  }
  values[lengths(values) == 0] <- NA
  is_date <- vapply(values, is.object, TRUE)
  values[is_date] <- lapply(values[is_date], format)
  unlist(values, use.names = FALSE)
}

# Such a column as text, which is NA where the table lacks it.
column_text <- function(table, column) {
  as.character(other_values(table[[column]]) %||% rep(NA, length(table$.row)))
}
