# Small helpers for prose that goes into a paper: a methods paragraph, or a figure's labels.

# "a, b and c"
in_words <- function(items) {
  if (length(items) <= 1) {
    return(items)
  }
  paste(toString(utils::head(items, -1)), "and", utils::tail(items, 1))
}

# The same for phrases that may have commas or an "and" of their own.
in_phrases <- function(phrases) {
  if (length(phrases) <= 1 || !any(grepl(", | and ", phrases))) {
    return(in_words(phrases))
  }
  paste0(paste(utils::head(phrases, -1), collapse = "; "), "; and ", utils::tail(phrases, 1))
}

# "1 trial", or "3 trials". A count may be text, such as "3 to 5".
with_noun <- function(counts, noun) paste(counts, ifelse(counts == "1", noun, paste0(noun, "s")))

# Numbers to three digits, and never in R's scientific notation.
prose_numbers <- function(numbers, digits = 3) {
  write <- function(number) {
    format(signif(number, digits), scientific = FALSE, big.mark = ",", decimal.mark = ".")
  }
  vapply(numbers, write, "", USE.NAMES = FALSE)
}

# "from 1 to 5", or "0 or more".
range_in_words <- function(ends) {
  written <- prose_numbers(ends)
  if (ends[2] == Inf) paste(written[1], "or more") else paste("from", written[1], "to", written[2])
}

# The best that can be done for a name that a researcher chose, such as "sleep_hours".
name_in_words <- function(names) gsub("[._]+", " ", names)

capitalised <- function(text) paste0(toupper(substring(text, 1, 1)), substring(text, 2))

# "a length scale of 2", or "an offset of 0".
values_in_words <- function(words, values) {
  article <- ifelse(grepl("^([aeiou]|SD)", words), "an", "a")
  sprintf("%s %s of %s", article, words, prose_numbers(values, 4))
}
