# Errors and messages, and the phrases from which they are made.

# Stops with an error of the classes `funclearn_error_<kind>` and `funclearn_error`. `message` is a
# cli template, filled in from `frame`.
abort_input <- function(message, kind = "input", frame = parent.frame()) {
  cli::cli_abort(
    message,
    class = c(paste0("funclearn_error_", kind), "funclearn_error"),
    call = NULL,
    .envir = frame
  )
}

# Stops in the same way if there are any `faults`, such as the numbers of bad rows.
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

# Runs `code`. One of our errors within it keeps its class, and is headed by the text `where`.
with_context <- function(where, code) {
  withCallingHandlers(code, funclearn_error = function(error) {
    kinds <- grep("^funclearn_", class(error), value = TRUE)
    rlang::abort(where, class = kinds, parent = error, call = NULL)
  })
}

# Lists items, as in "a, b, c and 4 more".
first_few <- function(items, most = 5) {
  shown <- paste(utils::head(items, most), collapse = ", ")
  if (length(items) > most) paste(shown, "and", length(items) - most, "more") else shown
}

quoted <- function(text) encodeString(as.character(text), quote = "\"")

# Names some positions, as in 'row 3' or, with their values, 'rows 3 ("a"), 8 ("b")'.
describe_rows <- function(rows, values = NULL, noun = "row") {
  items <- if (is.null(values)) rows else paste0(rows, " (", quoted(values), ")")
  if (length(rows) > 1) noun <- paste0(noun, "s")
  paste(noun, first_few(items))
}

# A value as an error shows it: in full if it is short, and otherwise by its class and length.
describe_value <- function(value) {
  if (is.null(value)) {
    return("NULL")
  }
  if (is.atomic(value) && length(value) %in% 1:5) {
    text <- if (is.character(value)) quoted(value) else as.character(value)
    return(first_few(text))
  }
  paste0("<", class(value)[1], "> of length ", length(value))
}

with_commas <- function(number) {
  format(number, big.mark = ",", decimal.mark = ".", scientific = number >= 1e15)
}

one_line <- function(text) gsub("\\s+", " ", text)
