# `message` is a cli template, filled in from `frame`.
abort_input <- function(message, kind = "input", frame = parent.frame()) {
  cli::cli_abort(
    message,
    class = c(paste0("funclearn_error_", kind), "funclearn_error"),
    call = NULL,
    .envir = frame
  )
}

refuse_any <- function(faults, message, kind = "input", frame = parent.frame()) {
  if (length(faults) > 0) abort_input(message, kind, frame)
}

# Gives a library's refusal the class of ours.
as_input_error <- function(code) {
  withCallingHandlers(code, rlang_error = function(error) {
    class(error) <- c("funclearn_error_input", "funclearn_error", class(error))
    stop(error)
  })
}

inform_user <- function(message, frame = parent.frame()) {
  cli::cli_inform(message, class = "funclearn_message", .envir = frame)
}

# Says where an error arose and keeps its class.
with_context <- function(where, code) {
  withCallingHandlers(code, funclearn_error = function(error) {
    kinds <- grep("^funclearn_", class(error), value = TRUE)
    rlang::abort(where, class = kinds, parent = error, call = NULL)
  })
}

first_few <- function(items, most = 5) {
  shown <- paste(utils::head(items, most), collapse = ", ")
  if (length(items) > most) paste(shown, "and", length(items) - most, "more") else shown
}

quoted <- function(text) encodeString(as.character(text), quote = "\"")

# "row 3", or "rows 3 ("a"), 8 ("b")"
describe_rows <- function(rows, values = NULL, noun = "row") {
  items <- if (is.null(values)) rows else paste0(rows, " (", quoted(values), ")")
  paste0(noun, if (length(rows) > 1) "s", " ", first_few(items))
}

describe_value <- function(value) {
  if (is.null(value)) {
    return("NULL")
  }
  if (is.atomic(value) && length(value) %in% 1:5) {
    return(first_few(if (is.character(value)) quoted(value) else as.character(value)))
  }
  paste0("<", class(value)[1], "> of length ", length(value))
}

with_commas <- function(number) format(number, big.mark = ",", decimal.mark = ".", scientific = number >= 1e15)

one_line <- function(text) gsub("\\s+", " ", text)
