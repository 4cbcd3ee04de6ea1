# From JSON text to records. A record is a named list of one screen's fields, as jsPsych writes it.

json_records <- function(json) {
  parsed <- tryCatch(
    jsonlite::parse_json(json, bigint_as_char = TRUE),
    error = function(error) {
      message <- c(
        "It is not whole JSON.",
        x = "{one_line(conditionMessage(error))}",
        i = "If it was cut short, get a whole copy."
      )
      abort_damage(message, json)
    }
  )
  records <- unwrapped(parsed)
  is_array <- is.list(records) && length(records) > 0 && is.null(names(records))
  if (!is_array || is.null(names(records[[1]]))) {
    abort_input(c(
      "It is not a list of trials, as jsPsych writes.",
      i = "Leave it out, for instance with {.arg pattern}."
    ))
  }
  records
}

# OSWeb puts its trials beside their context.
unwrapped <- function(value) {
  if (setequal(names(value), c("data", "context"))) value$data else value
}

has_json_line <- function(text) grepl("(?m)^\\s*(\\[\\s*)?\\{\\s*\"", text, perl = TRUE)

# A table for each line of the text. A line that is not JSON is a table with no rows, and one that
# is cut short has that error as its `damage`.
json_lines <- function(text) {
  is_one_array <- grepl("^\\s*\\[\\s*\n", text)
  lines <- if (is_one_array) text else trimws(strsplit(text, "\r\n?|\n")[[1]])
  filled <- which(nzchar(lines))
  lapply(filled, function(i) {
    part <- if (length(filled) > 1) paste("line", i)
    tryCatch(
      {
        records <- with_context(paste0("See line ", i, "."), line_records(lines[i]))
        list(part = part, records = records)
      },
      funclearn_error_damage = function(error) list(part = part, damage = error)
    )
  })
}

# The records of one line, in which JSON values may run together as [...][...].
line_records <- function(line) {
  if (!grepl("^\\s*(\\[\\s*)?\\{", line)) {
    return(list())
  }
  # This skips strings, and matches between a closing bracket and an opening one.
  between_values <- '"(?:[^"\\\\]++|\\\\.)*+"(*SKIP)(*FAIL)|(?<=[]}])\\s*(?=[[{])'
  separated <- gsub(between_values, ",", line, perl = TRUE)
  as_one_record <- paste0('[{"values":[', separated, "]}]")
  values <- json_records(as_one_record)[[1]]$values
  arrays <- lapply(values, function(value) {
    value <- unwrapped(value)
    if (is.null(names(value))) value else list(value)
  })
  Filter(is.list, do.call(c, arrays))
}

# A column for each field of the records. It is a list, with NULL where a record lacks the field.
record_columns <- function(records) {
  values <- joined_lists(records)
  record <- rep(seq_along(records), lengths(records))
  fields <- vctrs::vec_group_loc(names(values) %||% character(length(values)))
  names(values) <- NULL
  columns <- lapply(fields$loc, function(own) {
    column <- vector("list", length(records))
    column[record[own]] <- values[own]
    column
  })
  stats::setNames(columns, fields$key)
}

# The elements of several lists as one list, which is empty and not NULL if there are none.
joined_lists <- function(lists) do.call(c, c(lists, list(list())))
