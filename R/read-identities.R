# The last stage of reading: who is who, and which of their sessions is read.

# The one rule for spelling a label that a spreadsheet may have touched: a decimal comma is a point,
# and a fraction of zeros goes. So "0,25" is "0.25" and "1.00" is "1", while "1.10" stays apart from
# "1.1".
respelt <- function(labels) {
  distinct <- unique(labels)
  with_points <- sub("^(-?[0-9]+),([0-9]+)$", "\\1.\\2", distinct)
  without_zeros <- sub("^(-?[0-9]+)[.]0+$", "\\1", with_points)
  without_zeros[match(labels, distinct)]
}

with_respelt_labels <- function(table) {
  for (column in intersect(c("trial", "choice", "curve", "condition"), names(table))) {
    if (is.character(table[[column]])) table[[column]] <- respelt(table[[column]])
  }
  table
}

# Where files' names are the ids, one name in two folders is ambiguous.
check_one_folder_each <- function(table) {
  folder <- dirname(table$.file)
  first_folder <- folder[match(table$participant, table$participant)]
  spread <- unique(table$participant[folder != first_folder])
  message <- c(
    paste(
      "Files in different folders are called {first_few(quoted(spread))}.",
      "They could be one person or several."
    ),
    i = "Give each participant's file a name of its own, or read each folder on its own."
  )
  refuse_any(spread, message, "file")
}

test_run_reason <- "the researcher's test run"
retake_reason <- "took part again"

# Gives each session the `reason` why it is not read, or NA. It may have one already. A person's
# first run is the earliest of the others that has any answer.
judged_sessions <- function(sessions, retakes, test_runs) {
  sessions <- vec_slice(sessions, order(sessions$started))
  reason <- sessions[["reason"]] %||% rep(NA, nrow(sessions))
  reason[sessions$is_test %in% TRUE & !test_runs] <- test_run_reason
  reason[is.na(reason) & sessions$answers %in% c(0, NA)] <- "gave no answers"

  counted <- which(is.na(reason))
  series <- paste(sessions$participant, sessions[["series"]])
  run <- stats::ave(counted, series[counted], FUN = seq_along)
  again <- counted[run > 1]
  report_retakes(vec_slice(sessions, again), retakes)
  if (retakes) {
    sessions$participant[again] <- paste0(sessions$participant[again], "#", run[run > 1])
  } else {
    reason[again] <- retake_reason
  }
  sessions$reason <- as.character(reason)
  report_unread_sessions(sessions)
  sessions[!names(sessions) %in% c("is_test", "series")]
}

# `later` has the sessions that are not their person's first.
report_retakes <- function(later, retakes) {
  if (nrow(later) == 0) {
    return()
  }
  treatment <- if (retakes) {
    "Later runs have {.val #2} and so on after the id."
  } else {
    "Only the first run is read."
  }
  caveat <- if (anyNA(later$started)) {
    "Some runs have no start time, so they count as later, in the order of the files."
  }
  inform_user(c(
    "Took part more than once: {first_few(quoted(unique(later$participant)))}.",
    i = treatment,
    i = caveat
  ))
}

# Says which sessions are left out or unfinished. It is an error if none is left.
report_unread_sessions <- function(sessions) {
  reason <- sessions$reason
  if (!anyNA(reason)) {
    has_tests <- any(sessions$is_test, na.rm = TRUE)
    abort_input(c(
      "No session has answers to read.",
      x = "Left out: {toString(unique(reason))}.",
      i = if (has_tests) "To read your own, set {.code test_runs = TRUE}."
    ))
  }
  counts <- table(reason[!reason %in% retake_reason])
  if (length(counts) > 0) {
    tallies <- paste0(names(counts), " (", counts, ")")
    inform_user("Sessions left out: {toString(tallies)}.")
  }
  is_unfinished <- (sessions[["complete"]] %||% NA) %in% FALSE
  partial <- sessions$participant[is.na(reason) & is_unfinished]
  if (length(partial) > 0) {
    inform_user("Did not finish, and so {.field complete} is FALSE: {first_few(quoted(partial))}.")
  }
}

# For tables whose every row is from one of JATOS's `runs`. A table's own id outranks JATOS's.
with_jatos_runs_judged <- function(responses, runs, retakes, test_runs) {
  first_row <- match(runs$session, responses$.run)
  has_rows <- !is.na(first_row)
  runs$participant[has_rows] <- responses$participant[first_row[has_rows]]
  runs$answers <- tabulate(match(responses$.run, runs$session), nrow(runs))
  with_sessions(responses, judged_sessions(runs, retakes, test_runs), ".run")
}

# For tables in which a platform has marked each attempt.
with_attempts_judged <- function(responses, retakes) {
  attempt <- c(vctrs::vec_group_id(responses[c("participant", ".series", ".attempt")]))
  responses$.attempt <- attempt
  first <- vec_slice(responses, !duplicated(attempt))
  is_answered <- !is.na(responses[["choice"]] %||% responses$x)
  sessions <- data_frame(
    session = first$.attempt,
    participant = first$participant,
    started = first$.started,
    series = first$.series,
    complete = first[[".complete"]],
    is_test = FALSE,
    answers = tabulate(attempt[is_answered], nrow(first))
  )
  with_sessions(responses, judged_sessions(sessions, retakes, test_runs = FALSE), ".attempt")
}

# The responses of the sessions that are read, with what is known of each person as columns. `key`
# is the column that names each row's session. The attribute "participants" has all the sessions.
with_sessions <- function(responses, sessions, key = "session") {
  session <- match(responses[[key]], sessions$session)
  is_read <- is.na(sessions$reason[session])
  responses <- vec_slice(responses, is_read)
  session <- session[is_read]
  responses$participant <- sessions$participant[session]

  only_in_flow <- c("session", "reason", "answers", "resumed", "assigned_by", page_screen_fields)
  added <- setdiff(names(sessions), c(names(responses), only_in_flow))
  responses <- data_frame(responses, vec_slice(sessions[added], session))
  attr(responses, "participants") <- sessions
  responses
}
