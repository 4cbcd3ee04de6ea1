# Stacks data frames, or lists of columns.
stack_rows <- function(tables) {
  vctrs::vec_rbind(!!!lapply(unname(tables), function(table) data_frame(!!!table)))
}

row_of <- function(table, row) lapply(table, `[[`, row)

# The positions of each distinct value, in order of first appearance.
group_rows <- function(values) vctrs::vec_group_loc(values)$loc

# Ours keep their names, and a column of the user's that has one of them gets the suffix "_given".
beside_given <- function(given, ...) {
  ours <- data_frame(...)
  taken <- names(given) %in% names(ours)
  names(given)[taken] <- paste0(names(given)[taken], "_given")
  data_frame(given, ours, .name_repair = "minimal")
}

# The columns that take one value within each group.
constant_columns <- function(table, group) {
  first <- match(group, group)
  Filter(function(column) all(vctrs::vec_equal(column, vec_slice(column, first), na_equal = TRUE)), table)
}

in_order <- function(labels) factor(labels, unique(labels))

row_maxima <- function(values) values[cbind(seq_len(nrow(values)), max.col(values, "first"))]

# The log of each row's sum, from logs.
row_log_sums <- function(values) {
  largest <- row_maxima(values)
  largest + log(rowSums(exp(values - largest)))
}

row_softmax <- function(values) exp(values - row_log_sums(values))

# Every combination, as a list of named lists.
combinations <- function(values) {
  if (length(values) == 0) {
    return(list(list()))
  }
  check_size(prod(lengths(values)), 1e5, "combinations of parameter values", "Free fewer of them.")
  .mapply(list, crossed(values), NULL)
}

# The same as a list of columns.
crossed <- function(values) if (length(values) > 1) as.list(expand.grid(values, KEEP.OUT.ATTRS = FALSE)) else values

print_table <- function(table, most = 10) {
  print(utils::head(table, most), digits = 3, row.names = FALSE)
  if (nrow(table) > most) {
    cat("... and", with_commas(nrow(table) - most), "more rows: see as.data.frame()\n")
  }
}

print_lines <- function(...) writeLines(strwrap(paste0(...), exdent = 2))

short <- function(number) as.character(signif(number, 4))
