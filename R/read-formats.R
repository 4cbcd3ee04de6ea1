# The first stage of reading: from a file's bytes to tables of typed cells.
#
# A table has the `file` that it came from, a `part` if that holds several, and either JSON `records`, or `cells`: a
# named list of columns. A column is text, or a list of cells that keep the types that the file gave them. `.row` counts
# the file's rows, and `.short` marks those with too few cells.

# `options` has the `encoding`, the `sheet`, and the `headers` that mark a table's first row.
file_tables <- function(path, name, options, kind = file_kind(path)) {
  if (!kind %in% file_kinds) abort_input("Its name must end in one of {.val {c(file_kinds, archive_kinds)}}.")
  size <- file.size(path)
  check_size(size, 2e8, "bytes in one file", "Split the file.")
  tables <- if (kind == "xlsx") {
    workbook_tables(path, options)
  } else {
    text <- decoded(readBin(path, "raw", size), options$encoding, kind)
    if (kind == "json") {
      list(list(records = json_records(text)))
    } else if (kind == "txt" && grepl("(?m)^\\s*(\\[\\s*)?\\{\\s*\"", text, perl = TRUE)) {
      json_lines(text)
    } else {
      list(list(cells = delimited_cells(text, options$headers)))
    }
  }
  lapply(tables, c, list(file = name))
}

decoded <- function(bytes, encoding, kind) {
  has_zeros <- length(grepRaw(as.raw(0), bytes, fixed = TRUE)) > 0
  text <- if (startsWith(encoding, "UTF-16") || !has_zeros) iconv(list(bytes), encoding, "UTF-8") else NA
  if (is.na(text)) refuse_encoding(bytes, encoding, kind)
  # Any bytes pass for Windows text, and UTF-8 would then spell one name in two ways.
  if (encoding != "UTF-8" && !has_zeros && any(bytes > 127) && validUTF8(rawToChar(bytes))) {
    abort_input(c("Its text is in UTF-8, not {encoding}.", i = "Save all the files as UTF-8, or read them apart."))
  }
  if (startsWith(text, "\ufeff")) text <- substring(text, 2, nchar(text))
  if (!grepl("\\S", text, useBytes = TRUE)) abort_damage(c("It is empty.", i = "Get a whole copy, or move it away."))
  text
}

refuse_encoding <- function(bytes, encoding, kind) {
  if (kind == "json" && bytes[length(bytes)] > 127) {
    abort_damage(c("It is cut short within a letter.", i = "Get a whole copy."))
  }
  abort_input(c(
    "Its text is not in {encoding}.",
    i = "Excel on Windows often needs {.code encoding = \"windows-1252\"}, or {.val UTF-16} for Unicode text."
  ))
}

json_records <- function(json) {
  records <- tryCatch(jsonlite::parse_json(json, bigint_as_char = TRUE), error = function(error) {
    abort_damage(c(
      "It is not whole JSON.", x = "{one_line(conditionMessage(error))}", i = "If it was cut short, get a whole copy."
    ), json)
  })
  records <- unwrapped(records)
  if (!is.list(records) || length(records) == 0 || !is.null(names(records)) || is.null(names(records[[1]]))) {
    abort_input(c(
      "It is not a list of trials, as jsPsych writes.", i = "Leave it out, for instance with {.arg pattern}."
    ))
  }
  records
}

# A table for each line of JSON, in which values may run together as [...][...]. Other lines are tables with no rows.
# One that is cut short has that error as its `damage`.
json_lines <- function(text) {
  lines <- if (grepl("^\\s*\\[\\s*\n", text)) text else trimws(strsplit(text, "\r\n?|\n")[[1]])
  filled <- which(nzchar(lines))
  lapply(filled, function(i) {
    table <- list(part = if (length(filled) > 1) paste("line", i))
    tryCatch(
      c(table, list(records = with_context(paste0("See line ", i, "."), line_records(lines[i])))),
      funclearn_error_damage = function(error) c(table, list(damage = error))
    )
  })
}

line_records <- function(line) {
  if (!grepl("^\\s*(\\[\\s*)?\\{", line)) {
    return(list())
  }
  between_values <- '"(?:[^"\\\\]++|\\\\.)*+"(*SKIP)(*FAIL)|(?<=[]}])\\s*(?=[[{])'
  values <- json_records(paste0('[{"values":[', gsub(between_values, ",", line, perl = TRUE), "]}]"))[[1]]$values
  records <- lapply(lapply(values, unwrapped), function(value) if (is.null(names(value))) value else list(value))
  Filter(is.list, do.call(c, records))
}

# OSWeb puts its trials beside their context.
unwrapped <- function(value) if (setequal(names(value), c("data", "context"))) value$data else value

# The cells of one table, or of several as if they were one. `.table` then says which each row is from.
table_cells <- function(tables) {
  for (table in tables) if (!is.null(table[["damage"]])) stop(table$damage)
  if (!is.null(tables[[1]]$cells)) {
    return(c(tables[[1]]$cells, list(.table = rep(1L, length(tables[[1]]$cells$.row)))))
  }
  by_table <- lapply(tables, `[[`, "records")
  records <- do.call(c, c(by_table, list(list())))
  values <- do.call(c, c(records, list(list())))
  record <- rep(seq_along(records), lengths(records))
  fields <- vctrs::vec_group_loc(names(values) %||% character(length(values)))
  names(values) <- NULL
  columns <- lapply(fields$loc, function(own) replace(vector("list", length(records)), record[own], values[own]))
  c(stats::setNames(columns, fields$key), list(
    .row = sequence(lengths(by_table)), .table = rep(seq_along(tables), lengths(by_table))
  ))
}

# The header is the first line in which some separator finds `headers`. Any title has spaces, so those come last.
delimited_cells <- function(text, headers) {
  lines <- strsplit(text, "\r\n?|\n", perl = TRUE)[[1]]
  separators <- c(",", ";", "\t", "|", " ")
  top <- gsub('"', "", utils::head(lines, 50), fixed = TRUE)
  fields <- strsplit(rep(top, each = length(separators)), separators, fixed = TRUE)
  found <- matrix(header_counts(fields, headers), length(separators))
  if (max(found[separators != " ", ]) >= min(max(found), 2)) found[separators == " ", ] <- 0
  # Without any, the first line will do for an error that lists the columns.
  if (max(found) == 0) found[, 1] <- lengths(fields[seq_along(separators)]) * (separators != " ") + 1
  header <- header_row(apply(found, 2, max))
  separator <- separators[which.max(found[, header])]
  tokenizer <- readr::tokenizer_delim(separator, na = character(), trim_ws = FALSE, skip_empty_rows = FALSE)
  rows <- readr::tokenize(charToRaw(paste0(lines[header:length(lines)], "\n", collapse = "")), tokenizer)
  broken <- attr(rows, "problems")$row + header - 1
  # A file that ends within quotes has a last row that is too short, whatever its cells.
  is_cut <- isTRUE(all.equal(broken, length(lines))) && !grepl("[\r\n]$", text)
  refuse_any(if (!is_cut) broken, c(
    "In row {broken[1]}, a cell opens a quotation mark and does not end with one.",
    i = "Correct that cell. A quotation mark within quotes must be doubled."
  ))
  cells <- unlist(rows)
  grid <- matrix("", length(rows), max(lengths(rows)))
  grid[cbind(rep(seq_along(rows), lengths(rows)), sequence(lengths(rows)))] <- replace(cells, cells == "[EMPTY]", "")
  # write.table() leaves the rows' names without a heading.
  if (all(lengths(rows)[-1] == length(rows[[1]]) + 1) && any(nzchar(grid[, ncol(grid)]))) {
    grid[1, ] <- c("", grid[1, -ncol(grid)])
    rows[[1]] <- grid[1, ]
  }
  # A lone space may be the space bar.
  is_space <- grid == " "
  grid <- trim_cells(sub('^ +"(.*)" *$', "\\1", grid, perl = TRUE))
  width <- max(which(nzchar(grid[1, ])), 0)
  beyond <- grid[, seq_len(ncol(grid)) > max(width, length(rows[[1]])), drop = FALSE]
  long <- which(rowSums(beyond != "") > 0) + header - 1
  refuse_any(long, c(
    "Its rows do not all have the same number of cells: there are too many in {describe_rows(long)}.",
    i = "Put quotation marks around a cell that holds the separator. Save different tables as different files."
  ))
  columns <- lapply(seq_len(ncol(grid)), function(j) replace(grid[, j], is_space[, j], " "))
  is_short <- lengths(rows) < width | is_cut & seq_along(rows) == length(rows)
  below_header(c(columns, list(.row = header - 1 + seq_along(rows), .short = is_short)), grid, headers)
}

header_counts <- function(rows, headers) {
  tabulate(rep(seq_along(rows), lengths(rows))[header_key(unlist(rows)) %in% headers], length(rows))
}

# The first, so that of two tables that were pasted together neither passes for a title.
header_row <- function(counts) which.max(counts >= min(max(counts), 2))

# Names the columns by their first row. Rows that are empty or repeat it go. `grid` has all the cells as text.
below_header <- function(columns, grid, headers) {
  names(columns)[seq_len(ncol(grid))] <- grid[1, ]
  keys <- header_key(grid[1, ])
  named <- which(keys %in% headers)
  suspects <- unique(grid[, c(named, 1)[1]])
  again <- which(grid[, c(named, 1)[1]] %in% suspects[header_key(suspects) %in% keys])
  again <- Filter(function(row) sum(header_key(grid[row, ]) %in% keys[named]) >= max(length(named), 2), again)
  moved <- columns$.row[Filter(function(row) any(header_key(grid[row, named]) != keys[named]), again)]
  refuse_any(moved, c(
    "Its header comes again in {describe_rows(moved)}, with the columns in another order.",
    i = "Save each table as a file of its own."
  ))
  lapply(columns, `[`, setdiff(which(rowSums(grid != "") > 0), c(1, again)))
}

workbook_tables <- function(path, options) {
  sheets <- readxl::excel_sheets(path)
  chosen <- if (is.character(options$sheet)) match(options$sheet, sheets) else options$sheet %||% seq_along(sheets)
  if (anyNA(sheets[chosen])) abort_input("It has no such {.arg sheet}. Its sheets are {.val {sheets}}.")
  layouts <- openxlsx::loadWorkbook(path)$worksheets
  lapply(chosen, function(sheet) {
    columns <- unname(as.list(readxl::read_excel(
      path, sheet, readxl::cell_limits(c(1, 1), c(NA, NA)),
      col_names = FALSE, col_types = "list", .name_repair = "minimal"
    )))
    # A cell that is merged down a column holds its value in every row.
    for (merged in unlist(layouts[[sheet]]$mergeCells)) {
      corners <- strsplit(sub('.*ref="([^"]*)".*', "\\1", merged), ":")[[1]]
      top <- readxl::anchored(corners[1])$ul
      if (top[2] <= length(columns)) {
        rows <- intersect(top[1]:readxl::anchored(corners[length(corners)])$ul[1], seq_along(columns[[1]]))
        columns[[top[2]]][rows] <- columns[[top[2]]][top[1]]
      }
    }
    list(cells = sheet_cells(columns, options$headers), part = if (length(chosen) > 1) sheets[sheet])
  })
}

sheet_cells <- function(columns, headers) {
  if (length(unlist(columns)) == 0) {
    return(list(.row = integer()))
  }
  as_text <- function(cell) if (is.na(cell)) "" else as.character(cell)
  grid <- do.call(cbind, lapply(columns, vapply, as_text, ""))
  top <- asplit(utils::head(grid, 50), 1)
  rows <- header_row(header_counts(top, headers)):nrow(grid)
  below_header(c(lapply(columns, `[`, rows), list(.row = rows)), trim_cells(grid[rows, , drop = FALSE]), headers)
}

trim_cells <- function(cells) gsub("^[\\h\\v]+|[\\h\\v]+$", "", cells, perl = TRUE)

# Headers match in any case, and with any spaces or underscores.
header_key <- function(names) {
  gsub("[\\h_]+", " ", tolower(utf8::utf8_normalize(trim_cells(as.character(names)))), perl = TRUE)
}
