# From an Excel workbook to a table for each sheet. Values keep the types that Excel gave them.

workbook_tables <- function(path, options) {
  sheets <- readxl::excel_sheets(path)
  chosen <- options$sheet %||% seq_along(sheets)
  if (is.character(chosen)) chosen <- match(chosen, sheets)
  if (anyNA(sheets[chosen])) {
    abort_input("It has no such {.arg sheet}. Its sheets are {.val {sheets}}.")
  }
  # readxl gives each value its own type, but only openxlsx tells which ranges are merged.
  layouts <- openxlsx::loadWorkbook(path)$worksheets
  lapply(chosen, function(sheet) {
    columns <- sheet_columns(path, sheet)
    for (range in unlist(layouts[[sheet]]$mergeCells)) {
      columns <- with_merged_range_filled(columns, range)
    }
    part <- if (length(chosen) > 1) sheets[sheet]
    list(values = sheet_values(columns, options$headers), part = part)
  })
}

# A list for each column. They start at A1, so that rows have the numbers that Excel shows.
sheet_columns <- function(path, sheet) {
  table <- readxl::read_excel(
    path,
    sheet,
    range = readxl::cell_limits(c(1, 1), c(NA, NA)),
    col_names = FALSE,
    col_types = "list",
    .name_repair = "minimal"
  )
  unname(as.list(table))
}

# A range that is merged down a column holds its value in every row. `range` is the workbook's XML
# for it, such as <mergeCell ref="B3:B4"/>.
with_merged_range_filled <- function(columns, range) {
  corners <- strsplit(sub('.*ref="([^"]*)".*', "\\1", range), ":")[[1]]
  top_left <- readxl::anchored(corners[1])$ul
  bottom_right <- readxl::anchored(corners[length(corners)])$ul
  top <- top_left[1]
  column <- top_left[2]
  if (column <= length(columns)) {
    rows <- intersect(top:bottom_right[1], seq_along(columns[[1]]))
    columns[[column]][rows] <- columns[[column]][top]
  }
  columns
}

# The named columns below a sheet's header.
sheet_values <- function(columns, headers) {
  if (length(unlist(columns)) == 0) {
    return(list(.row = integer()))
  }
  value_text <- function(value) if (is.na(value)) "" else as.character(value)
  texts <- lapply(columns, function(column) vapply(column, value_text, ""))
  grid <- do.call(cbind, texts)
  top_rows <- asplit(utils::head(grid, header_depth), 1)
  header <- header_row(header_counts(top_rows, headers))

  rows <- header:nrow(grid)
  columns <- lapply(columns, `[`, rows)
  columns$.row <- rows
  below_header(columns, trim_values(grid[rows, , drop = FALSE]), headers)
}
