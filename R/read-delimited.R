# From delimited text, such as CSV, to columns of text. Lines above the header are left out.

# `headers` are the names by which the header is known; see header_key().
delimited_values <- function(text, headers) {
  lines <- strsplit(text, "\r\n?|\n", perl = TRUE)[[1]]
  header <- find_header_line(lines, headers)
  rows <- split_delimited(lines[header$line:length(lines)], header$separator)
  row_numbers <- header$line - 1 + seq_along(rows)

  # A file that ends within quotes was cut short. Any other open quote is a slip of typing.
  unclosed <- attr(rows, "problems")$row + header$line - 1
  is_cut <- isTRUE(all.equal(unclosed, length(lines))) && !grepl("[\r\n]$", text)
  if (length(unclosed) > 0 && !is_cut) {
    abort_input(c(
      "In row {unclosed[1]}, a cell opens a quotation mark and does not end with one.",
      i = "Correct that cell. A quotation mark within quotes must be doubled."
    ))
  }

  sizes <- lengths(rows)
  grid <- padded_grid(rows)
  if (lacks_first_heading(grid, sizes)) {
    grid[1, ] <- c("", grid[1, -ncol(grid)])
    sizes[1] <- ncol(grid)
  }
  # A lone space may be the space bar, so it outlasts the trimming.
  is_space <- grid == " "
  grid <- trim_values(sub('^ +"(.*)" *$', "\\1", grid, perl = TRUE))
  refuse_long_rows(grid, sizes[1], row_numbers)

  columns <- lapply(seq_len(ncol(grid)), function(j) {
    column <- grid[, j]
    column[is_space[, j]] <- " "
    column
  })
  last_heading <- max(which(nzchar(grid[1, ])), 0)
  is_short <- sizes < last_heading
  if (is_cut) is_short[length(rows)] <- TRUE
  columns$.row <- row_numbers
  columns$.short <- is_short
  below_header(columns, grid, headers)
}

# The header's `line` and its `separator`: the first line in which some separator finds `headers`.
# The headers decide, because a title or decimal commas would mislead a count of the separators.
find_header_line <- function(lines, headers) {
  separators <- c(",", ";", "\t", "|", " ")
  is_space <- separators == " "
  top <- gsub('"', "", utils::head(lines, header_depth), fixed = TRUE)
  fields <- strsplit(rep(top, each = length(separators)), separators, fixed = TRUE)
  # This has a row for each separator and a column for each line.
  found <- matrix(header_counts(fields, headers), nrow = length(separators))

  # Any title has spaces, so they count only if no other separator will do.
  if (max(found[!is_space, ]) >= min(max(found), 2)) found[is_space, ] <- 0

  # Without any of the headers, the first line will do for an error that lists the columns.
  if (max(found) == 0) {
    first_line_sizes <- lengths(fields[seq_along(separators)])
    first_line_sizes[is_space] <- 0
    return(list(line = 1L, separator = separators[which.max(first_line_sizes)]))
  }
  line <- header_row(apply(found, 2, max))
  list(line = line, separator = separators[which.max(found[, line])])
}

# A character vector for each row. The attribute "problems" has each `row` with an open quote.
# Rows must keep their own lengths, by which a file that was cut short is known. Readers of whole
# tables, such as read_delim() and fread(), pad them, and lose the rows after an open quote.
split_delimited <- function(lines, separator) {
  tokenizer <- readr::tokenizer_delim(
    separator,
    na = character(),
    trim_ws = FALSE,
    skip_empty_rows = FALSE
  )
  readr::tokenize(charToRaw(paste0(lines, "\n", collapse = "")), tokenizer)
}

# The rows as a matrix of text, in which short rows end in empty strings.
padded_grid <- function(rows) {
  sizes <- lengths(rows)
  values <- unlist(rows)
  # This is how readr spells an empty token.
  values[values == "[EMPTY]"] <- ""
  grid <- matrix("", length(rows), max(sizes))
  grid[cbind(rep(seq_along(rows), sizes), sequence(sizes))] <- values
  grid
}

# write.table() leaves the rows' names without a heading, so every row is one longer than the first.
lacks_first_heading <- function(grid, sizes) {
  all(sizes[-1] == sizes[1] + 1) && any(nzchar(grid[, ncol(grid)]))
}

# Separators may trail beyond the header's `width`, but values may not.
refuse_long_rows <- function(grid, width, row_numbers) {
  beyond <- grid[, seq_len(ncol(grid)) > width, drop = FALSE]
  long <- row_numbers[rowSums(beyond != "") > 0]
  refuse_any(long, c(
    paste(
      "Its rows do not all have the same number of cells:",
      "there are too many in {describe_rows(long)}."
    ),
    i = paste(
      "Put quotation marks around a cell that holds the separator.",
      "Save different tables as different files."
    )
  ))
}
