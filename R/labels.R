# Participants, trials, conditions and options are named by text. Numbers become text in one way,
# so that 100000 and 100000L are the same trial. Blanks become NA.
as_labels <- function(value, allow_na = FALSE, arg = rlang::caller_arg(value)) {
  coded <- coded_labels(value, allow_na, arg)
  coded$text[coded$code]
}

# The same as the `text` of each distinct value and each element's `code`, its place in that.
coded_labels <- function(given, allow_na = FALSE, arg = rlang::caller_arg(given)) {
  value <- plain_values(given)
  # 64-bit integers, as fread() makes of long ids, are not the doubles that they are stored as.
  if (is.integer64(value)) value <- bit64::as.character.integer64(value)
  if (!is.atomic(value) || !is.null(dim(value))) {
    abort_input("{.arg {arg}} must hold text or numbers, not {describe_value(value)}.")
  }
  code <- vctrs::vec_group_id(value)
  distinct <- value[vctrs::vec_unique_loc(code)]
  text <- if (is.numeric(value)) sprintf("%.15g", distinct) else as.character(distinct)
  if (is.numeric(value)) {
    check_exact_labels(distinct, arg)
    whole <- which(distinct == round(distinct))
    text[whole] <- sprintf("%.0f", distinct[whole] + 0)
  }
  # An accent may be typed as part of its letter or after it.
  text <- utf8::utf8_normalize(gsub("^\\s+|\\s+$", "", enc2utf8(text), perl = TRUE))
  text[is.na(distinct) | !nzchar(text)] <- NA
  if (!allow_na && anyNA(text)) {
    abort_input(c(
      "{.arg {arg}} is missing in {describe_rows(which(is.na(text[code])))}.",
      i = "Fill in or remove those rows."
    ))
  }
  list(text = text, code = code)
}

check_exact_labels <- function(numbers, arg) {
  rounded <- numbers[which(abs(numbers) >= 2^53 & is.finite(numbers))]
  refuse_any(rounded, c(
    "{.arg {arg}} holds numbers too long to be stored exactly, such as {sprintf('%.0f', rounded[1])}, so different
    ones may have become the same.",
    i = "Read that column as text."
  ))
}

# What files hold where there is no value.
is_blank <- function(cells) is.na(cells) | cells %in% c("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL")

optional_labels <- function(data, column, arg) {
  if (!column %in% names(data)) {
    return(rep(NA_character_, nrow(data)))
  }
  as_labels(data[[column]], allow_na = TRUE, arg = paste0(arg, "$", column))
}

# Distinct labels in an order that depends on neither the rows nor the locale: numbers by value,
# then text.
sorted_labels <- function(labels) {
  distinct <- unique(labels)
  distinct <- distinct[!is.na(distinct)]
  distinct[order(suppressWarnings(as.numeric(distinct)), distinct, method = "radix")]
}

# One spelling for labels that are decimal numbers: "0,25" is "0.25" and "1.00" is "1".
plain_decimals <- function(labels) {
  decimal <- grepl("^-?[0-9]*[.,][0-9]+$", labels)
  labels[decimal] <- as_labels(as.numeric(chartr(",", ".", labels[decimal])))
  labels
}

# match(), allowing that a file may hold "1.0" as 1, or "0.5" as "0,50".
match_respelt <- function(labels, table) {
  found <- match(labels, table)
  spellings <- if (anyNA(found)) plain_decimals(table)
  if (!anyDuplicated(spellings)) found[is.na(found)] <- match(plain_decimals(labels[is.na(found)]), spellings)
  found
}

label_ranks <- function(labels) match(labels, sorted_labels(labels))

# The mark lives in the id, so that it survives subsetting and a trip through a file.
simulated_ids <- function(n) sprintf("simulated_%0*d", nchar(as.integer(n)), seq_len(n))

is_simulated <- function(participants) grepl("simulated_", participants, fixed = TRUE)

# "43 simulated participants"
count_participants <- function(participants) {
  participants <- unique(participants)
  n <- length(participants)
  simulated <- sum(is_simulated(participants))
  noun <- if (n == 1) "participant" else "participants"
  if (simulated == n) {
    return(paste(with_commas(n), "simulated", noun))
  }
  paste0(with_commas(n), " ", noun, if (simulated > 0) paste0(" (", simulated, " simulated)"))
}
