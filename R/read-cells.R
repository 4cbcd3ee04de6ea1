# From tables of cells to the columns that the fit functions take.

trim_cells <- function(cells) trimws(cells, whitespace = "[\\h\\v]")

header_key <- function(names) gsub("[\\h_]+", " ", tolower(utf8::utf8_normalize(trim_cells(names))), perl = TRUE)

as_column_map <- function(columns, roles) {
  if (!is.null(columns)) {
    if (!is.character(columns) || anyNA(columns) || !rlang::is_dictionaryish(columns)) {
      abort_input("{.arg columns} must be named text, as in {.code c(trial = \"item\")}.")
    }
    for (role in names(columns)) check_option(role, roles, "names(columns)")
  }
  # A column that is mapped to one role does not also keep the role of its own name.
  c(columns, rlang::set_names(roles[!roles %in% names(columns) & !header_key(roles) %in% header_key(columns)]))
}

# Finds the header, below any title, as the row that holds the most of the wanted names. Returns named
# columns without empty rows or repeats of the header, and `.row`, each one's place in the table.
with_header <- function(cells, wanted) {
  if (!is.null(names(cells))) {
    return(c(cells, list(.row = seq_along(cells[[1]]))))
  }
  cells <- lapply(cells, function(column) trim_cells(replace(column, is.na(column), "")))
  if (length(cells) == 0) abort_input("It is empty.")
  top <- do.call(cbind, lapply(cells, utils::head, 50))
  header <- which.max(rowSums(array(header_key(top) %in% header_key(wanted), dim(top))))
  names(cells) <- top[header, ]
  filled <- Reduce(`|`, lapply(cells, nzchar))
  rows <- setdiff(which(filled & seq_along(filled) > header), repeated_headers(cells, wanted))
  c(lapply(cells, `[`, rows), list(.row = rows))
}

# Tables that were pasted together repeat their header.
repeated_headers <- function(cells, wanted) {
  keys <- header_key(names(cells))
  named <- which(keys %in% header_key(wanted))
  is_name <- function(column, names) {
    distinct <- unique(column)
    column %in% distinct[header_key(distinct) %in% names]
  }
  rows <- which(Reduce(`+`, lapply(cells, is_name, keys[named]), 0) >= max(length(named), 2))
  in_place <- lapply(named, function(i) header_key(cells[[i]][rows]) == keys[i])
  moved <- rows[!Reduce(`&`, in_place, TRUE)]
  refuse_any(moved, c(
    "Its header comes again in {describe_rows(moved)}, with the columns in another order.",
    i = "Save each table as a file of its own."
  ))
  rows
}

# Renames the mapped columns to their roles. Other columns keep their names.
with_roles <- function(table, map, required) {
  # read.csv() calls the row numbers that write.csv() saved "X".
  if (all(c("X", "x") %in% names(table)) && !"X" %in% map) table <- table[names(table) != "X"]
  keys <- header_key(names(table))
  absent <- union(setdiff(required, names(map)), intersect(required, names(map)[!header_key(map) %in% keys]))
  refuse_any(absent, c(
    "It has no column for {.field {absent}}.",
    i = "Its columns are {first_few(quoted(setdiff(names(table), '.row')), 15)}.",
    i = "Say which to use, as in {.code columns = c({absent[1]} = \"its name\")}."
  ))
  twice <- map[header_key(map) %in% keys[duplicated(keys)]]
  refuse_any(twice, "It has more than one column called {.field {twice[[1]]}}.")
  if (length(table$.row) == 0) abort_input("It has no rows below its header.")
  found <- match(header_key(map), keys)
  others <- !seq_along(table) %in% found & nzchar(keys) & !duplicated(keys) & !keys %in% header_key(names(map))
  c(stats::setNames(table[found[!is.na(found)]], names(map)[!is.na(found)]), table[others])
}

refuse_cells <- function(table, column, bad, problem, remedy = NULL) {
  if (any(bad)) {
    abort_input(c(
      "Its {.field {column}} {problem} in {describe_rows(table$.row[bad], table[[column]][bad])}.",
      i = remedy
    ))
  }
}

label_cells <- function(table, column, optional = FALSE) {
  cells <- table[[column]]
  if (!is.atomic(cells)) abort_input("Its {.field {column}} holds lists. Keep only the trials that you need.")
  labels <- as_labels(cells, allow_na = TRUE)
  if (optional) {
    return(plain_decimals(replace(labels, is_blank(labels), NA)))
  }
  refuse_cells(table, column, is.na(labels), "is empty")
  labels
}

# A spreadsheet may show trial 7 as 7.00. Nothing else about an id changes.
trial_cells <- function(table) sub("^([0-9]+)[.,]0+$", "\\1", label_cells(table, "trial"))

flag_cells <- function(table, column) {
  cells <- tolower(table[[column]])
  flags <- cells %in% c("true", "1", "yes")
  known <- flags | cells %in% c("false", "0", "no") | is_blank(table[[column]])
  refuse_cells(table, column, !known, "is neither true nor false")
  flags
}

number_pattern <- function(mark) {
  separator <- if (mark == ".") "," else "[.]"
  sprintf("^[-+]?([0-9]*|[1-9][0-9]{0,2}(%s[0-9]{3})+)([%s][0-9]*)?([eE][-+]?[0-9]+)?$", separator, mark)
}

# The mark under which more of the cells are numbers. "1,234" and "1.234" are numbers under both.
decimal_mark <- function(table, columns) {
  text <- function(columns) lapply(Filter(is.character, table[columns]), function(all) unique(all[!is_blank(all)]))
  cells <- as.character(unlist(text(columns), use.names = FALSE))
  fits <- lapply(c("." = ".", "," = ","), function(mark) grepl(number_pattern(mark), cells))
  counts <- vapply(fits, sum, 1L)
  either <- grep("[.,]", cells[fits[[1]] & fits[[2]]], value = TRUE)
  if (counts[1] != counts[2] || length(either) == 0) {
    return(names(which.max(counts)))
  }
  # A point marks decimals unless there is a sign that it does not: "0,25" elsewhere, or 812 beside 1.040.
  others <- unlist(text(setdiff(names(table), columns)), use.names = FALSE)
  mixes <- function(cells) any(cells %in% either) && any(grepl("^[0-9]{3}$", cells))
  if (any(grepl(",", either), grepl("^-?[0-9]+,[0-9]+$", others), vapply(text(columns), mixes, TRUE))) {
    abort_input(c(
      "In {.val {either[1]}}, the sign could mark decimals or thousands.",
      i = "Set {.code decimal = \",\"} or {.code decimal = \".\"}."
    ))
  }
  "."
}

with_numbers <- function(table, columns, decimal) {
  columns <- intersect(columns, names(table))
  text <- names(Filter(is.character, table[columns]))
  table[text] <- lapply(table[text], function(cells) {
    gsub("(?<=[0-9])\\h(?=[0-9]{3}\\b)", "", chartr("\u2212", "-", cells), perl = TRUE)
  })
  mark <- decimal %||% decimal_mark(table, columns)
  for (column in columns) {
    cells <- table[[column]]
    if (!is.atomic(cells)) abort_input("Its {.field {column}} holds lists, not numbers.")
    if (is.character(cells)) {
      cells <- replace(cells, is_blank(cells), NA)
      plain <- chartr(",", ".", gsub(if (mark == ".") "," else ".", "", cells, fixed = TRUE))
      numbers <- suppressWarnings(as.numeric(plain))
      bad <- !is.na(cells) & (is.na(numbers) | !grepl(number_pattern(mark), cells))
      refuse_cells(table, column, bad, paste("is not a number with the decimal mark", quoted(mark)))
      cells <- numbers
    }
    table[[column]] <- as.double(cells)
  }
  table
}

check_file_options <- function(decimal, encoding, sheet) {
  if (!is.null(decimal)) check_option(decimal, c(".", ","))
  check_string(encoding)
  if (is.character(sheet)) check_string(sheet) else if (!is.null(sheet)) check_count(sheet)
}
