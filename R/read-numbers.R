# Numbers that a file holds as text, with a point or a comma as the decimal mark.

# Makes numbers of those `columns` that the table has. Only values that the file left as text are
# parsed. If `decimal` is NULL, the mark is taken from them.
with_numbers <- function(table, columns, decimal) {
  columns <- rlang::set_names(intersect(columns, names(table)))
  typed <- lapply(columns, typed_values, table = table)
  with_text <- Filter(function(values) !all(is.na(values$text)), typed)
  texts <- lapply(with_text, function(values) number_text(values$text))
  mark <- decimal %||% decimal_mark(table, texts)

  for (column in columns) {
    numbers <- typed[[column]]$numbers %||% rep(NA_real_, length(table$.row))
    text_rows <- which(!is.na(texts[[column]]))
    numbers[text_rows] <- parsed_numbers(as.character(texts[[column]][text_rows]), mark)
    unparsed <- text_rows[is.na(numbers[text_rows])]
    refuse_values(
      table, column, seq_along(numbers) %in% unparsed,
      paste("is not a number with the decimal mark", quoted(mark)),
      "Correct it, or leave it empty."
    )
    table[[column]] <- numbers
  }
  table
}

# The result is NA for text that is no number under this decimal mark.
parsed_numbers <- function(text, mark) {
  without_thousands <- gsub(thousands_mark(mark), "", text, fixed = TRUE)
  numbers <- suppressWarnings(as.numeric(chartr(",", ".", without_thousands)))
  numbers[!grepl(number_pattern(mark), text)] <- NA
  numbers
}

thousands_mark <- function(decimal_mark) if (decimal_mark == ".") "," else "."

# A regular expression for a number with this decimal mark, whose thousands may be marked too.
number_pattern <- function(mark) {
  whole <- sprintf("([0-9]*|[1-9][0-9]{0,2}([%s][0-9]{3})+)", thousands_mark(mark))
  fraction <- sprintf("([%s][0-9]*)?", mark)
  exponent <- "([eE][-+]?[0-9]+)?"
  paste0("^[-+]?", whole, fraction, exponent, "$")
}

# Text without what surrounds a number or spaces its thousands. No answer is NA.
number_text <- function(text) {
  text[is_no_answer(text)] <- NA
  text <- trim_values(chartr("\u2212", "-", text))
  gsub("(?<=[0-9])\\h(?=[0-9]{3}\\b)", "", text, perl = TRUE)
}

# The mark under which more of the `texts` are numbers. They are some columns of the table, from
# number_text(). "1,234" and "1.234" are numbers under both marks, which may be an error.
decimal_mark <- function(table, texts) {
  texts <- lapply(texts, function(text) unique(text[!is.na(text)]))
  values <- as.character(unlist(texts, use.names = FALSE))
  fits_point <- grepl(number_pattern("."), values)
  fits_comma <- grepl(number_pattern(","), values)
  if (sum(fits_comma) > sum(fits_point)) {
    return(",")
  }
  ambiguous <- grep("[.,]", values[fits_point & fits_comma], value = TRUE)
  is_tied <- sum(fits_comma) == sum(fits_point) && length(ambiguous) > 0
  if (is_tied && doubts_decimal_point(table, texts, ambiguous)) {
    column <- names(texts)[Position(function(text) ambiguous[1] %in% text, texts)]
    refuse_values(
      table, column, table[[column]] %in% ambiguous[1],
      "has a sign that could mark decimals or thousands",
      paste(
        "If it marks decimals, set {.arg decimal} to that sign.",
        "If it marks thousands, set it to the other."
      )
    )
  }
  "."
}

# A point marks decimals unless there is a sign that it does not: a comma in an `ambiguous` number,
# "0,25" in another column, or 812 beside 1.040.
doubts_decimal_point <- function(table, texts, ambiguous) {
  elsewhere <- distinct_column_texts(table[!names(table) %in% names(texts)])
  has_hundreds_too <- function(text) any(text %in% ambiguous) && any(grepl("^[0-9]{3}$", text))
  any(grepl(",", ambiguous)) ||
    any(grepl("^-?[0-9]+,[0-9]+$", elsewhere)) ||
    any(vapply(texts, has_hundreds_too, TRUE))
}

# The distinct values of each column of text, in one vector.
distinct_column_texts <- function(table) {
  text_columns <- Filter(is.character, table)
  unlist(lapply(text_columns, unique), use.names = FALSE)
}
