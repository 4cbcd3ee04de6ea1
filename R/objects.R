# What all of the package's objects share: a version of their layout, and the checks on it.

object_format <- 3L

# The same for an experiment's design and its page's results.
experiment_format <- 3L

# Every object that users may save carries the version of its layout.
new_object <- function(fields, class) {
  structure(fields, class = class, format_version = object_format)
}

# Results that take long and are small are kept for the session. A fit that is opened again needs
# them again.
remembered <- new.env(parent = emptyenv())

# Empties an environment that serves as a cache, once it holds more than `most` entries.
make_room <- function(store, most) {
  if (length(store) > most) rm(list = names(store), envir = store)
}

format_of <- function(object) attr(object, "format_version") %||% object_format

check_version <- function(object) {
  if (format_of(object) > object_format) {
    abort_input(kind = "version", c(
      "This {.cls {class(object)[1]}} has format version {format_of(object)}, and this funclearn
      reads up to {object_format}.",
      i = "Update funclearn to open it."
    ))
  }
}

# Refuses anything but a readable object of some `class`. `maker` names a function that makes one.
check_class <- function(value, class, maker, arg = rlang::caller_arg(value)) {
  if (!inherits(value, class)) {
    abort_input(c(
      "{.arg {arg}} must be a {.cls {class}}, not {describe_value(value)}.",
      i = "Make one with {.fn {maker}}."
    ))
  }
  check_version(value)
}

# What each method starts with. An argument that it does not use must not pass unnoticed.
check_method <- function(object, frame = parent.frame()) {
  check_version(object)
  as_input_error(rlang::check_dots_empty(frame, call = NULL))
}

# The same for as.data.frame(). It lets through the two arguments that data.frame() and its kin pass
# on.
check_table_method <- function(object, ..., optional,
                               stringsAsFactors) { # nolint: object_name_linter.
  check_method(object)
}
