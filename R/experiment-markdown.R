# The researcher's Markdown, as the XML from which inst/experiment/elements.js builds elements.
as_markdown <- function(text) {
  if (is.null(text)) {
    return(NULL)
  }
  xml <- commonmark::markdown_xml(without_indent(text), extensions = "table")
  addresses <- regmatches(xml, gregexpr('<(link|image) destination="\\K[^"]*', xml, perl = TRUE))[[1]]
  unreachable <- grep("^(https?://|mailto:|media/)", addresses, ignore.case = TRUE, invert = TRUE, value = TRUE)
  refuse_any(unreachable, c(
    "A participant could not open the link or picture {.val {unreachable[1]}}.",
    i = "An address must start with {.val https://}, {.val mailto:} or, for your own files, {.val media/}."
  ))
  xml
}

# Text is typed inside an indented call, and Markdown would take its later lines for code.
without_indent <- function(text) {
  indents <- regmatches(text, gregexpr("\n\\K[ \t]*(?=\\S)", text, perl = TRUE))[[1]]
  common <- if (length(indents) > 0) min(nchar(indents)) else 0
  if (common < 4) text else gsub(sprintf("\n[ \t]{%d}", common), "\n", text)
}
