# Finding a table's header and naming its columns, in delimited text and in workbooks alike.
# `headers` are always the keys of the names that the header is expected to have.

# The header is looked for in so many rows.
header_depth <- 50

trim_values <- function(values) gsub("^[\\h\\v]+|[\\h\\v]+$", "", values, perl = TRUE)

# The form in which names are compared, so that they match in any case and with any spaces or
# underscores.
header_key <- function(names) {
  names <- utf8::utf8_normalize(trim_values(as.character(names)))
  gsub("[\\h_]+", " ", tolower(names), perl = TRUE)
}

# For each of a list of rows, how many of its values are among the headers.
header_counts <- function(rows, headers) {
  row <- rep(seq_along(rows), lengths(rows))
  is_header <- header_key(unlist(rows)) %in% headers
  tabulate(row[is_header], length(rows))
}

# The first row with two headers, or else with one. It is the first and not the best, so that of
# two tables that were pasted together neither passes for a title.
header_row <- function(counts) which.max(counts >= min(max(counts), 2))

# Names the columns by their first row, and drops that row, its repeats and empty rows. `grid` is a
# matrix of the same values as text.
below_header <- function(columns, grid, headers) {
  names(columns)[seq_len(ncol(grid))] <- grid[1, ]
  keys <- header_key(grid[1, ])
  known <- which(keys %in% headers)
  repeats <- repeated_header_rows(grid, keys, known)

  has_other_order <- function(row) any(header_key(grid[row, known]) != keys[known])
  moved <- columns$.row[Filter(has_other_order, repeats)]
  refuse_any(moved, c(
    "Its header comes again in {describe_rows(moved)}, with the columns in another order.",
    i = "Save each table as a file of its own."
  ))
  filled <- which(rowSums(grid != "") > 0)
  lapply(columns, `[`, setdiff(filled, c(1, repeats)))
}

# The rows that hold the headings of all the `known` columns, in any order. `keys` are those of the
# first row.
repeated_header_rows <- function(grid, keys, known) {
  # A look at one column rules out nearly every row, at little cost.
  probe <- grid[, c(known, 1)[1]]
  distinct <- unique(probe)
  suspects <- which(probe %in% distinct[header_key(distinct) %in% keys])

  needed <- max(length(known), 2)
  has_headings <- function(row) sum(header_key(grid[row, ]) %in% keys[known]) >= needed
  Filter(has_headings, suspects)
}
