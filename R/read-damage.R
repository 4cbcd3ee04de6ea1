# Files that are empty or cut short. One person's does not stop the others' from being read: they
# are listed among the participants, with the reason.

damage_reason <- "their file is empty or cut short"

# `text` is what there is of the file. The error keeps its start, which may tell whose it was.
abort_damage <- function(message, text = "", frame = parent.frame()) {
  cli::cli_abort(
    message,
    class = c("funclearn_error_damage", "funclearn_error"),
    call = NULL,
    .envir = frame,
    remains = substr(text, 1, 1000)
  )
}

# A table was cut short if its last row alone has too few values.
refuse_cut_table <- function(table) {
  short_rows <- which(table[[".short"]] %||% FALSE)
  if (identical(short_rows, length(table$.row))) {
    abort_damage(c("It is cut short in row {max(table$.row)}.", i = "Get a whole copy."))
  }
}

# A line of JSON that is not whole is damaged, and so is a table of our page's with a short row.
is_damaged_table <- function(table) {
  !is.null(table[["damage"]]) || (any(table$values[[".short"]]) && is_page_table(table))
}

# Raises the error of such a table.
refuse_damage <- function(table) {
  if (!is.null(table[["damage"]])) stop(table$damage)
  values <- table$values
  ids <- sprintf('"%s","%s"', values[["session"]][1], values[["participant"]][1])
  if (length(ids) == 0) ids <- ""
  message <- c("It is cut short in row {values$.row[values$.short][1]}.", i = "Get a whole copy.")
  abort_damage(message, ids)
}

# Which of the outcomes of read_batch() are a participant's damaged results, beside others of their
# kind that are whole.
are_damaged <- function(outcomes, from_page) {
  tables <- outcomes_of_kind(outcomes, "table")
  used_kinds <- vapply(tables, function(outcome) outcome$file$kind, "")
  is_damaged <- function(outcome) {
    if (!inherits(outcome$value, "funclearn_error_damage")) {
      return(FALSE)
    }
    if (from_page) could_be_page(outcome$file) else outcome$file$kind %in% used_kinds
  }
  vapply(outcomes, is_damaged, TRUE)
}

# The text that abort_damage() kept, in this error or in one that caused it.
remains_in <- function(error) {
  if (is.null(error)) {
    return("")
  }
  error[["remains"]] %||% remains_in(error[["parent"]])
}

# Warns of some damaged outcomes, and returns a row for each, or NULL if there are none.
damaged_sessions <- function(damaged) {
  if (length(damaged) == 0) {
    return(NULL)
  }
  names <- basename(vapply(damaged, `[[`, "", "name"))
  cli::cli_warn(
    c(
      "Empty or cut short: {first_few(names)}.",
      i = "{.fn participant_flow} lists whom that leaves out."
    ),
    class = "funclearn_warning_damage"
  )
  stack_rows(lapply(damaged, damaged_session))
}

# The `session`, the `participant` and when they `started`, as far as those can be told from what
# remains of a file, from JATOS, or from the file's name.
damaged_session <- function(outcome) {
  groups_of <- function(pattern, text) regmatches(text, regexec(pattern, text))[[1]][-1]
  first_known <- function(...) stats::na.omit(c(...))[[1]]
  remains <- remains_in(outcome$value)
  name <- basename(outcome$name)
  file <- outcome$file

  # Our page writes the session and the participant side by side, in JSON and in CSV.
  recorded <- groups_of('"([0-9a-f]{32})","(participant":")?([^"]+)"', remains)
  clock <- groups_of('"([0-9-]{10}T[0-9:.]+)Z"', remains)[1]
  session_in_name <- groups_of("^answers-([0-9a-f]{32})", name)
  stem <- tools::file_path_sans_ext(name)
  list(
    session = first_known(recorded[1], session_in_name, file$run, stem),
    participant = first_known(recorded[3], file$own_id, file$run, stem),
    started = page_time(clock)
  )
}

# Gives the `damaged` sessions their reason, and adds those that were not known. A damaged file
# matters only if the other files do not hold all of its session.
with_damage <- function(sessions, damaged) {
  if (is.null(damaged)) {
    return(sessions)
  }
  sessions$session <- as.character(sessions[["session"]] %||% NA)
  is_complete <- sessions[["complete"]] %||% NA
  has_answers <- (sessions[["answers"]] %||% 1) > 0
  is_whole <- (is_complete & has_answers) %in% TRUE
  sessions$reason[sessions$session %in% damaged$session & !is_whole] <- damage_reason

  is_new <- !damaged$session %in% sessions$session & !duplicated(damaged$session)
  added <- data_frame(vec_slice(damaged, is_new), reason = damage_reason)
  stack_rows(list(sessions, added))
}
