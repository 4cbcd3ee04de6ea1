# Files that are empty or cut short. One person's does not stop the others' from being read: they are listed among the
# participants, with the reason.

damage_reason <- "their file is empty or cut short"

# `text` is what there is of the file.
abort_damage <- function(message, text = "", frame = parent.frame()) {
  cli::cli_abort(
    message,
    class = c("funclearn_error_damage", "funclearn_error"), call = NULL, .envir = frame,
    remains = substr(text, 1, 1000)
  )
}

# A table whose last row alone has too few cells.
refuse_cut_table <- function(table) {
  if (identical(which(table[[".short"]] %||% FALSE), length(table$.row))) {
    abort_damage(c("It is cut short in row {max(table$.row)}.", i = "Get a whole copy."))
  }
}

# For a line of JSON that is not whole, or a table of our page's that has a short row.
refuse_damage <- function(table) {
  if (!is.null(table[["damage"]])) stop(table$damage)
  cells <- table$cells
  ids <- sprintf('"%s","%s"', cells[["session"]][1], cells[["participant"]][1])
  abort_damage(c("It is cut short in row {cells$.row[cells$.short][1]}.", i = "Get a whole copy."), c(ids, "")[1])
}

# Which of the things that were `read` are a participant's damaged results, beside others that are whole.
are_damaged <- function(read, from_page) {
  kinds <- vapply(read, `[[`, "", "kind")
  used_kinds <- vapply(read[kinds == "table"], function(each) each$file$kind, "")
  vapply(read, function(each) {
    inherits(each$value, "funclearn_error_damage") &&
      if (from_page) could_be_page(each$file) else each$file$kind %in% used_kinds
  }, TRUE)
}

remains_in <- function(error) if (is.null(error)) "" else error[["remains"]] %||% remains_in(error[["parent"]])

# A row for each, with the `session`, the `participant` and when they `started`, as far as those can be told.
damaged_sessions <- function(damaged) {
  if (length(damaged) == 0) {
    return(NULL)
  }
  names <- basename(vapply(damaged, `[[`, "", "name"))
  cli::cli_warn(
    c("Empty or cut short: {first_few(names)}.", i = "{.fn participant_flow} lists whom that leaves out."),
    class = "funclearn_warning_damage"
  )
  stack_rows(Map(function(each, name) {
    first_match <- function(pattern, text) regmatches(text, regexec(pattern, text))[[1]][-1]
    # Our page writes these two side by side, in JSON and in CSV.
    recorded <- first_match('"([0-9a-f]{32})","(participant":")?([^"]+)"', remains_in(each$value))
    clock <- first_match('"([0-9-]{10}T[0-9:.]+)Z"', remains_in(each$value))[1]
    named <- first_match("^answers-([0-9a-f]{32})", name)
    stem <- tools::file_path_sans_ext(name)
    known <- function(...) stats::na.omit(c(...))[[1]]
    list(
      session = known(recorded[1], named, each$file$run, stem),
      participant = known(recorded[3], each$file$own_id, each$file$run, stem),
      started = page_time(clock)
    )
  }, damaged, names))
}

# A damaged file matters only if the other files do not hold all of its session.
with_damage <- function(sessions, damaged) {
  if (is.null(damaged)) {
    return(sessions)
  }
  sessions$session <- as.character(sessions[["session"]] %||% NA)
  is_whole <- (sessions[["complete"]] %||% NA) %in% TRUE & (sessions[["answers"]] %||% 1) > 0
  sessions$reason[sessions$session %in% damaged$session & !is_whole %in% TRUE] <- damage_reason
  unknown <- vec_slice(damaged, !damaged$session %in% sessions$session & !duplicated(damaged$session))
  stack_rows(list(sessions, data_frame(unknown, reason = damage_reason)))
}
