# Small tools for data frames and matrices, which know nothing of function learning.

# Stacks data frames, or lists of columns.
stack_rows <- function(tables) {
  frames <- lapply(unname(tables), function(table) data_frame(!!!table))
  vctrs::vec_rbind(!!!frames)
}

# One row of a table, as a named list.
row_of <- function(table, row) lapply(table, `[[`, row)

# The positions of each distinct value, in order of first appearance.
group_rows <- function(values) vctrs::vec_group_loc(values)$loc

# Puts our columns, the dots, after the user's `given` ones. Ours keep their names, and a column of
# the user's that has one of them gets the suffix "_given".
beside_given <- function(given, ...) {
  ours <- data_frame(...)
  taken <- names(given) %in% names(ours)
  names(given)[taken] <- paste0(names(given)[taken], "_given")
  data_frame(given, ours, .name_repair = "minimal")
}

# A row for each of the groups 1, 2, ..., with the columns that take one value within each. Blanks
# do not count, as people often type an age only once.
group_values <- function(table, group) {
  n_groups <- max(group)
  value_by_group <- function(column) {
    is_filled <- vctrs::vec_detect_complete(column)
    filled_first <- order(!is_filled)
    first_rows <- filled_first[match(seq_len(n_groups), group[filled_first])]
    first <- vec_slice(column, first_rows)
    agrees <- vctrs::vec_equal(column, vec_slice(first, group), na_equal = TRUE)
    if (all(agrees | !is_filled)) first else NULL
  }
  data_frame(!!!lapply(table, value_by_group), .size = n_groups)
}

# One row of `summarise(rows)` for each combination of the columns, in order of appearance.
summarise_by <- function(table, columns, summarise) {
  keys <- table[columns]
  summaries <- lapply(group_rows(keys), function(rows) {
    c(row_of(keys, rows[1]), summarise(vec_slice(table, rows)))
  })
  stack_rows(summaries)
}

# A list of the mean, under some `name`, and the `lower` and `upper` ends of its interval by
# Student's t. One value alone has the ends NA.
mean_interval <- function(values, level = 0.95, name = "mean") {
  n <- length(values)
  centre <- mean(values)
  margin <- if (n > 1) stats::qt((1 + level) / 2, n - 1) * stats::sd(values) / sqrt(n) else NA
  stats::setNames(list(centre, centre - margin, centre + margin), c(name, "lower", "upper"))
}

# The values' range, with a share of it added at each end. Equal values get some room too.
around <- function(values, margin) {
  ends <- range(values)
  room <- if (ends[1] < ends[2]) margin * diff(ends) else max(abs(ends), 1)
  ends + c(-room, room)
}

# A factor whose levels are in order of first appearance.
in_order <- function(labels) factor(labels, unique(labels))

row_maxima <- function(values) values[cbind(seq_len(nrow(values)), max.col(values, "first"))]

# The log of each row's sum, from logs.
row_log_sums <- function(values) {
  largest <- row_maxima(values)
  largest + log(rowSums(exp(values - largest)))
}

# Each row's shares of its sum, from logs.
row_softmax <- function(values) exp(values - row_log_sums(values))

# Every combination of one element from each of the named `values`, as a list of named lists.
combinations <- function(values) {
  if (length(values) == 0) {
    return(list(list()))
  }
  check_size(prod(lengths(values)), 1e5, "combinations of parameter values", "Free fewer of them.")
  .mapply(list, crossed(values), NULL)
}

# The same as a list of columns.
crossed <- function(values) {
  if (length(values) > 1) as.list(expand.grid(values, KEEP.OUT.ATTRS = FALSE)) else values
}
