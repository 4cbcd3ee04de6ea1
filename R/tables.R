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

# A row for each of the groups 1, 2, ..., with the columns that take one value within each. Blanks do not count, as
# people often type an age only once.
group_values <- function(table, group) {
  values <- lapply(table, function(column) {
    filled <- order(!vctrs::vec_detect_complete(column))
    first <- vec_slice(column, filled[match(seq_len(max(group)), group[filled])])
    same <- vctrs::vec_equal(column, vec_slice(first, group), na_equal = TRUE)
    if (all(same | !vctrs::vec_detect_complete(column))) first
  })
  data_frame(!!!values, .size = max(group))
}

# One row of `summarise(rows)` for each combination of the columns, in order of appearance.
summarise_by <- function(table, columns, summarise) {
  stack_rows(lapply(group_rows(table[columns]), function(rows) {
    c(row_of(table[columns], rows[1]), summarise(vec_slice(table, rows)))
  }))
}

# By Student's t, if there are two values or more.
mean_interval <- function(values, level = 0.95, name = "mean") {
  n <- length(values)
  margin <- if (n > 1) stats::qt((1 + level) / 2, n - 1) * stats::sd(values) / sqrt(n) else NA
  stats::setNames(as.list(mean(values) + c(0, -margin, margin)), c(name, "lower", "upper"))
}

# The values' range, with a share of it added at each end.
around <- function(values, margin) {
  ends <- range(values)
  ends + c(-1, 1) * if (ends[1] < ends[2]) margin * diff(ends) else max(abs(ends), 1)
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

# A column's numbers, to the decimal place that gives a usual one so many digits. Where that would leave the smallest
# with none, each has its own.
aligned <- function(values, digits = 3) {
  sizes <- abs(values[is.finite(values) & values != 0])
  if (all(sizes == round(sizes) & sizes < 1e9)) {
    return(sprintf("%.0f", values))
  }
  decimals <- max(digits - 1 - floor(log10(stats::median(sizes))), 0)
  if (decimals > 6 || max(sizes) > 1e9 || min(sizes) < 10^-decimals) {
    return(sprintf("%g", signif(values, digits)))
  }
  sprintf("%.*f", min(decimals, Find(function(places) all(sizes == round(sizes, places)), 1:6)), values)
}

# How printed tables head the columns of ours whose names are not the field's words.
headings <- c(
  loglik = "log-likelihood", loglik_per_trial = "log-likelihood per trial", bic = "BIC", rmse = "RMSE", se = "SE"
)

print_table <- function(table, most = 10, rest = "as.data.frame()") {
  shown <- utils::head(table, most)
  numbers <- vapply(shown, rlang::is_bare_double, TRUE)
  shown[numbers] <- Map(function(name, values) {
    if (name %in% c("loglik", "bic")) sprintf("%.1f", round(values, 1) + 0) else aligned(values)
  }, names(shown)[numbers], shown[numbers])
  names(shown) <- ifelse(names(shown) %in% names(headings), headings[names(shown)], names(shown))
  print(shown, row.names = FALSE)
  if (nrow(table) > most) {
    cat("... and", with_commas(nrow(table) - most), "more rows: see", rest, fill = TRUE)
  }
}

print_lines <- function(...) writeLines(strwrap(paste0(...), exdent = 2))

short <- function(number) as.character(signif(number, 4))
