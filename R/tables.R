# data.frame() without its checks and copies. Columns of length one are recycled.
new_table <- function(...) {
  columns <- rlang::list2(...)
  columns <- columns[!vapply(columns, is.null, logical(1))]
  sizes <- lengths(columns)
  n <- if (any(sizes == 0)) 0L else max(sizes, 0L)
  columns[sizes != n] <- lapply(columns[sizes != n], rep_len, n)
  attributes(columns) <- list(names = names(columns), class = "data.frame", row.names = .set_row_names(n))
  columns
}

take_rows <- function(table, rows) new_table(!!!lapply(table, `[`, rows))

# Stacks lists or data frames that have the same columns.
stack_rows <- function(tables) {
  tables <- tables[lengths(tables) > 0]
  if (length(tables) == 0) {
    return(new_table())
  }
  columns <- rlang::set_names(names(tables[[1]]))
  new_table(!!!lapply(columns, function(name) do.call(c, unname(lapply(tables, `[[`, name)))))
}

row_of <- function(table, row) lapply(table, `[[`, row)

# The positions of each distinct value, in order of first appearance.
group_rows <- function(values) {
  distinct <- unique(values)
  rows_by_code(match(values, distinct), distinct)
}

# `code` indexes `labels`. factor() would sort and match them again.
rows_by_code <- function(code, labels) {
  split(seq_along(code), structure(code, levels = as.character(labels), class = "factor"))
}

row_maxima <- function(values) values[cbind(seq_len(nrow(values)), max.col(values, "first"))]

row_softmax <- function(values) {
  weights <- exp(values - row_maxima(values))
  weights / rowSums(weights)
}

# The log of each row's sum, from logs.
row_log_sums <- function(values) {
  largest <- row_maxima(values)
  largest + log(rowSums(exp(values - largest)))
}

print_table <- function(table, most = 10) {
  print(utils::head(table, most), digits = 3, row.names = FALSE)
  if (nrow(table) > most) {
    cat("... and", with_commas(nrow(table) - most), "more rows: see as.data.frame()\n")
  }
}

print_lines <- function(...) writeLines(strwrap(paste0(...), exdent = 2))

short <- function(number) as.character(signif(number, 4))

# Every object that users may save carries the version of its layout.
new_object <- function(fields, class) structure(fields, class = class, format_version = 1L)
