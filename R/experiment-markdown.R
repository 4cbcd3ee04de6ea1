# The researcher's Markdown, as the XML from which inst/experiment/elements.js builds elements.

as_markdown <- function(text) {
  if (is.null(text)) {
    return(NULL)
  }
  xml <- commonmark::markdown_xml(without_indent(text), extensions = "table")
  addresses <- every_pattern_match('<(link|image) destination="\\K[^"]*', xml)
  is_reachable <- grepl("^(https?://|mailto:|media/)", addresses, ignore.case = TRUE)
  unreachable <- addresses[!is_reachable]
  refuse_any(unreachable, c(
    "A participant could not open the link or picture {.val {unreachable[1]}}.",
    i = paste(
      "An address must start with {.val https://}, {.val mailto:}",
      "or, for your own files, {.val media/}."
    )
  ))
  xml
}

# Text is typed inside an indented call, and Markdown would take its later lines for code.
without_indent <- function(text) {
  indents <- every_pattern_match("\n\\K[ \t]*(?=\\S)", text)
  common <- if (length(indents) > 0) min(nchar(indents)) else 0
  if (common < 4) text else gsub(sprintf("\n[ \t]{%d}", common), "\n", text)
}

# All the matches of a Perl-style pattern in some strings, as one vector.
every_pattern_match <- function(pattern, texts) {
  unlist(regmatches(texts, gregexpr(pattern, texts, perl = TRUE)))
}
