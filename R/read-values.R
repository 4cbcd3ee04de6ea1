# What a column's cells mean: labels, ids, flags or numbers. Here a table is a named list of columns, with each row's
# `.file` and `.row`.

refuse_cells <- function(table, column, bad, problem, remedy) {
  bad <- which(bad)
  if (length(bad) > 0) {
    bad <- bad[table$.file[bad] == table$.file[bad[1]]]
    shown <- vapply(table[[column]][bad], function(cell) toString(format(unlist(cell) %||% "")), "")
    abort_file(table$.file[bad[1]], c(
      "Its {.field {column}} {problem} in {describe_rows(table$.row[bad], shown)}.", i = remedy
    ))
  }
}

kept_rows <- function(table, kept) lapply(table, `[`, which(kept))

# A list of cells as its `numbers` and its `text`, each NA where the cell is the other. A lone value in an array or an
# object, such as a survey's {"Q0": "4"}, is that value.
typed_cells <- function(table, column) {
  cells <- table[[column]]
  if (!is.list(cells)) {
    return(if (is.numeric(cells)) list(numbers = as.double(cells)) else list(text = as.character(cells)))
  }
  filled <- which(lengths(cells) > 0)
  values <- unlist(cells, use.names = FALSE)
  # Most columns have one plain type, which is quick to see.
  if (identical(cells[filled], as.list(values))) {
    table[[column]] <- replace(rep(NA, length(cells)), filled, values)
    return(typed_cells(table, column))
  }
  nested <- vapply(cells, is.list, TRUE)
  cells[nested] <- lapply(cells[nested], unlist)
  refuse_cells(table, column, lengths(cells) > 1, "holds several values", "Pick your task's rows with {.arg rows}.")
  filled <- which(lengths(cells) > 0)
  typed <- list(numbers = rep(NA_real_, length(cells)), text = rep(NA_character_, length(cells)))
  is_number <- vapply(cells[filled], is.numeric, TRUE)
  others <- filled[!is_number]
  dates <- replace(logical(length(cells)), others, vapply(cells[others], is.object, TRUE))
  remedy <- "A spreadsheet may have made it one. Format those cells as text, and type them again."
  refuse_cells(table, column, dates, "is a date", remedy)
  typed$numbers[filled[is_number]] <- as.double(unlist(cells[filled[is_number]], use.names = FALSE))
  typed$text[others] <- as.character(unlist(cells[others], use.names = FALSE))
  typed
}

# An empty cell is NA.
text_cells <- function(table, column) {
  typed <- typed_cells(table, column)
  numbers <- which(!is.na(typed$numbers))
  # A spreadsheet keeps 15 digits.
  rounded <- abs(typed$numbers %||% 0) >= if (file_kind(table$.file[1]) %in% "xlsx") 1e15 else 2^53
  refuse_cells(
    table, column, rounded, "has more digits than were kept", "Get the original, in which that column is text."
  )
  text <- typed$text %||% rep(NA_character_, length(typed$numbers))
  text[numbers] <- as_labels(as.double(typed$numbers[numbers]))
  as_labels(text, allow_na = TRUE)
}

id_cells <- function(table, column, dates_are_ids = FALSE) {
  ids <- text_cells(table, column)
  # R writes 100000 as 1e+05, which loses nothing. A spreadsheet rounds only from twelve digits.
  exact <- which(ids %in% grep("^[1-9]([.,][0-9]+)?e[+](0[0-9]|10)$", unique(ids), value = TRUE))
  ids[exact] <- as_labels(as.numeric(chartr(",", ".", ids[exact])))
  distinct <- unique(ids)
  is <- function(pattern) ids %in% grep(pattern, distinct, value = TRUE, ignore.case = TRUE)
  original <- "Different ids may now look alike. Get the original file, and open that column as text."
  refuse_cells(table, column, is("^[0-9]([.,][0-9]+)?E[+][0-9]+$"), "was rounded by a spreadsheet", original)
  refuse_cells(table, column, is("^#(N/A|[A-Z/0]+[!?]|#+)$"), "is a spreadsheet's error", original)
  is_date <- is(paste0("^[0-9]{1,2}-(", paste(month.abb, collapse = "|"), ")$"))
  refuse_cells(table, column, is_date & !dates_are_ids, "is a date", original)
  # Past 15 digits a spreadsheet writes zeros, and six of those are no coincidence.
  lost <- substring(grep("^[0-9]{16,}$", distinct, value = TRUE), 16)
  is_cut <- grepl("^0{6,}$", paste(lost, collapse = ""))
  refuse_cells(table, column, is_cut & is("^[0-9]{16,}$"), "was rounded by a spreadsheet", original)
  refuse_cells(table, column, is.na(ids), "is empty", "Fill it in. If those are no trials, use {.arg rows}.")
  ids
}

flag_cells <- function(table, column) {
  cells <- text_cells(table, column)
  distinct <- unique(cells)
  is <- function(words) cells %in% distinct[tolower(distinct) %in% words]
  flags <- is(c("true", "1", "yes"))
  refuse_cells(
    table, column, !(flags | is(c("false", "0", "no")) | is_blank(cells)), "is neither true nor false", "Correct it."
  )
  flags
}

# Arrays and objects arrive parsed from JSON, and as JSON text from elsewhere.
json_cells <- function(table, column) {
  cells <- as.list(table[[column]])
  texts <- which(vapply(cells, is.character, TRUE))
  cells[texts] <- lapply(cells[texts], function(cell) {
    if (!is_blank(cell)) with_file(table$.file[1], jsonlite::parse_json(cell))
  })
  cells
}

number_pattern <- function(mark) {
  separator <- if (mark == ".") "," else "[.]"
  sprintf("^[-+]?([0-9]*|[1-9][0-9]{0,2}(%s[0-9]{3})+)([%s][0-9]*)?([eE][-+]?[0-9]+)?$", separator, mark)
}

# The mark under which more of the `texts` are numbers. "1,234" and "1.234" are numbers under both.
decimal_mark <- function(table, texts) {
  texts <- lapply(texts, function(all) unique(all[!is.na(all)]))
  cells <- as.character(unlist(texts, use.names = FALSE))
  fits <- lapply(c("." = ".", "," = ","), function(mark) grepl(number_pattern(mark), cells))
  counts <- vapply(fits, sum, 1L)
  either <- grep("[.,]", cells[fits[[1]] & fits[[2]]], value = TRUE)
  if (counts[1] != counts[2] || length(either) == 0) {
    return(names(which.max(counts)))
  }
  # A point marks decimals unless there is a sign that it does not: "0,25" elsewhere, or 812 beside 1.040.
  others <- unlist(lapply(Filter(is.character, table[!names(table) %in% names(texts)]), unique), use.names = FALSE)
  mixes <- function(cells) any(cells %in% either) && any(grepl("^[0-9]{3}$", cells))
  if (any(grepl(",", either), grepl("^-?[0-9]+,[0-9]+$", others), vapply(texts, mixes, TRUE))) {
    column <- Position(function(cells) either[1] %in% cells, texts)
    refuse_cells(
      table, names(texts)[column], table[[names(texts)[column]]] %in% either[1],
      "has a sign that could mark decimals or thousands",
      "If it marks decimals, set {.arg decimal} to that sign. If it marks thousands, set it to the other."
    )
  }
  "."
}

# Text without what surrounds a number or spaces its thousands. No answer is NA.
number_text <- function(cells) {
  text <- chartr("\u2212", "-", replace(cells, is_no_answer(cells), NA))
  gsub("(?<=[0-9])\\h(?=[0-9]{3}\\b)", "", trim_cells(text), perl = TRUE)
}

# Only cells that the file left as text are parsed.
with_numbers <- function(table, columns, decimal) {
  typed <- lapply(rlang::set_names(intersect(columns, names(table))), typed_cells, table = table)
  texts <- lapply(Filter(function(cells) !all(is.na(cells$text)), typed), function(cells) {
    number_text(cells$text)
  })
  mark <- decimal %||% decimal_mark(table, texts)
  for (column in names(typed)) {
    numbers <- typed[[column]]$numbers %||% rep(NA_real_, length(table$.row))
    given <- which(!is.na(texts[[column]]))
    text <- as.character(texts[[column]][given])
    numbers[given] <- suppressWarnings(
      as.numeric(chartr(",", ".", gsub(if (mark == ".") "," else ".", "", text, fixed = TRUE)))
    )
    bad <- seq_along(numbers) %in% given[is.na(numbers[given]) | !grepl(number_pattern(mark), text)]
    refuse_cells(
      table, column, bad, paste("is not a number with the decimal mark", quoted(mark)), "Correct it, or leave it empty."
    )
    table[[column]] <- numbers
  }
  table
}

# Python writes None.
is_no_answer <- function(cells) is_blank(cells) | cells %in% c("None", " ")

# A column that has no role. It is numbers or flags if all its cells are, and NULL if it holds more than plain values.
other_cells <- function(cells) {
  if (!is.list(cells)) {
    return(cells)
  }
  if (any(lengths(cells) > 1) || any(vapply(cells, is.list, TRUE))) {
    return(NULL)
  }
  cells[lengths(cells) == 0] <- NA
  dates <- vapply(cells, is.object, TRUE)
  cells[dates] <- lapply(cells[dates], format)
  unlist(cells, use.names = FALSE)
}

# Such a column as text, which is NA where the table lacks it.
column_text <- function(table, column) as.character(other_cells(table[[column]]) %||% rep(NA, length(table$.row)))
