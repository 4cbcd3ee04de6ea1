# From tables of cells to the columns that the fit functions take.

trim_cells <- function(cells) trimws(cells, whitespace = "[\\h\\v]")

header_key <- function(names) gsub("[\\h_]+", " ", tolower(trim_cells(names)), perl = TRUE)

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
  again <- Reduce(`&`, Map(`==`, cells, names(cells)))
  rows <- which(filled & !again & seq_along(filled) > header)
  c(lapply(cells, `[`, rows), list(.row = rows))
}

# Renames the mapped columns to their roles. Other columns keep their names.
with_roles <- function(table, map, required) {
  keys <- header_key(names(table))
  absent <- union(setdiff(required, names(map)), intersect(required, names(map)[!header_key(map) %in% keys]))
  if (length(absent) > 0) {
    abort_input(c(
      "It has no column for {.field {absent}}.",
      i = "Its columns are {first_few(quoted(setdiff(names(table), '.row')), 15)}.",
      i = "Say which to use, as in {.code columns = c({absent[1]} = \"its name\")}."
    ))
  }
  twice <- map[header_key(map) %in% keys[duplicated(keys)]]
  if (length(twice) > 0) abort_input("It has more than one column called {.field {twice[[1]]}}.")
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

is_blank <- function(cells) is.na(cells) | cells %in% c("", "NA", "N/A", "#N/A", "null", "NULL")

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

# The mark under which more of the cells are numbers. "1,234" is a number under both.
decimal_mark <- function(table, columns) {
  cells <- unlist(Filter(is.character, table[columns]), use.names = FALSE)
  commas <- grep(",", cells, fixed = TRUE, value = TRUE)
  if (length(commas) == 0) {
    return(".")
  }
  cells <- chartr("\u2212", "-", cells)
  counts <- vapply(c(".", ","), function(mark) sum(grepl(number_pattern(mark), cells)), 1L)
  if (counts[1] == counts[2] && any(grepl(number_pattern(","), commas))) {
    abort_input(c(
      "The comma in {.val {commas[1]}} could mark decimals or thousands.",
      i = "Set {.code decimal = \",\"} or {.code decimal = \".\"}."
    ))
  }
  names(which.max(counts))
}

with_numbers <- function(table, columns, decimal) {
  columns <- intersect(columns, names(table))
  mark <- decimal %||% decimal_mark(table, columns)
  for (column in columns) {
    cells <- table[[column]]
    if (!is.atomic(cells)) abort_input("Its {.field {column}} holds lists, not numbers.")
    if (is.character(cells)) {
      cells <- chartr("\u2212", "-", replace(cells, is_blank(cells), NA))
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

# Stacks tables whose columns may differ. A column that some lack is NA there.
stack_ragged <- function(tables) {
  columns <- unique(unlist(lapply(tables, names)))
  stack_rows(lapply(tables, function(table) {
    table <- as.list(table)
    table[setdiff(columns, names(table))] <- list(rep(NA, length(table[[1]])))
    table[columns]
  }))
}

# Leaves out a unit's rows, such as a participant's, where another source has already given the same.
without_copies <- function(table, source, unit, compared, sources) {
  blocks <- group_rows(paste(source, unit, sep = "\r"))
  columns <- as.list(table)[intersect(compared, names(table))]
  copies <- duplicated(vapply(blocks, function(rows) rlang::hash(lapply(columns, `[`, rows)), ""))
  rows <- unlist(blocks[copies], use.names = FALSE)
  if (length(rows) > 0) {
    inform_user(
      "Left out {length(rows)} row{?s} that another file already gave, in
      {first_few(unique(sources[source[rows]]))}."
    )
  }
  !seq_along(source) %in% rows
}
