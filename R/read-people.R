# From the sessions of our page to people, each with one session that is analysed. docs/identity.md has the rules.

# A platform that fails to fill in its link leaves the placeholder, which would be the same for everyone.
is_placeholder <- function(ids) grepl("[{}]|^%.*%$|^(undefined|null)$", ids)

# `tests` has a row for each comprehension page of each session; see comprehension_tests().
judged_people <- function(sessions, tests, retakes, test_runs) {
  sessions <- vec_slice(sessions, order(sessions$started))
  sessions$is_test <- sessions$is_test %in% TRUE | is_simulated_among_real(sessions)
  counts <- !sessions$reason %in% declined_reason & (test_runs | !sessions$is_test)
  again <- counts & sessions$participant %in% sessions$participant[counts][duplicated(sessions$participant[counts])]
  for (own in split(which(again), sessions$participant[again])) {
    sessions <- vctrs::vec_assign(sessions, own, with_history(vec_slice(sessions, own), tests))
  }
  if (!any(sessions$earlier_answers > 0, na.rm = TRUE)) sessions$earlier_answers <- NULL
  report_changed_conditions(sessions)
  if (length(unique(stats::na.omit(sessions[["study_id"]]))) > 1) {
    inform_user("These results are from several experiment folders, which the column {.field study_id} tells apart.")
  } else {
    sessions$study_id <- NULL
  }
  judged_sessions(sessions[!startsWith(names(sessions), ".")], retakes, test_runs)
}

gap_reason <- "part of their results is missing"
declined_reason <- "declined consent"
abandoned_reason <- "left, and finished a later run"

is_simulated_among_real <- function(sessions) {
  simulated <- sessions$.simulated %in% TRUE
  simulated & any(sessions$.simulated %in% FALSE & !sessions$is_test %in% TRUE)
}

# One person's sessions, in the order in which they began.
with_history <- function(sessions, tests) {
  finished <- which(sessions$complete & sessions$answers > 0)[1]
  abandoned <- which(seq_len(nrow(sessions)) < finished & is.na(sessions$reason) & sessions$answers > 0)
  sessions$reason[abandoned] <- abandoned_reason

  # A run that can't be read may have been finished, or failed.
  is_unreadable <- sessions$reason %in% c(damage_reason, gap_reason)
  alone <- sessions
  for (i in which(sessions$answers > 0)) {
    overlaps <- sessions$started <= sessions$started[i] + sessions$.seconds[i]
    history <- seq_len(nrow(sessions)) <= i | overlaps %in% TRUE
    if (is.na(sessions$reason[i]) && any(is_unreadable & (history | is.na(sessions$started)))) {
      sessions$reason[i] <- "another of their runs can't be read"
    }
    for (column in c("checks_failed", "checks_total")) {
      sessions[[column]][i] <- sum(alone[[column]][history], na.rm = TRUE)
    }
    sessions$earlier_answers[i] <- sum(alone$answers[seq_len(i - 1)], na.rm = TRUE)
    own_tests <- vec_slice(tests, tests$session %in% sessions$session[history])
    if (nrow(own_tests) > 0) {
      sessions$comprehension_attempts[i] <- sum(own_tests$tries)
      if (has_used_up_attempts(own_tests)) sessions$comprehension_passed[i] <- FALSE
    }
  }
  sessions
}

# Starting again gives no more attempts. Where their number was not recorded, any page that ended wrong used them up.
has_used_up_attempts <- function(tests) {
  misses <- stats::ave(tests$misses, tests$page, FUN = sum)
  any(ifelse(is.na(tests$allowed), !tests$passed, misses >= tests$allowed))
}

report_changed_conditions <- function(sessions) {
  left <- vec_slice(sessions, sessions$reason %in% abandoned_reason)
  finished <- vec_slice(sessions, is.na(sessions$reason) & sessions$complete %in% TRUE)
  finishing <- finished[["condition"]][match(left$participant, finished$participant)]
  changed <- unique(left$participant[which(left[["condition"]] != finishing)])
  if (length(changed) > 0) {
    inform_user(c(
      "Began in one condition and finished in another: {first_few(quoted(changed))}.",
      i = "They are read in the second. To leave them out, name them in {.code exclude_participants(others = )}."
    ))
  }
}
