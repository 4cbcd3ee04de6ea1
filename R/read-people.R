# From the sessions of our page to people, each with one session that is analysed. docs/identity.md
# has the rules.

gap_reason <- "part of their results is missing"
declined_reason <- "declined consent"
abandoned_reason <- "left, and finished a later run"

# A platform that fails to fill in its link leaves the placeholder, which would be the same for
# everyone.
is_placeholder <- function(ids) grepl("[{}]|^%.*%$|^(undefined|null)$", ids)

# The sessions, each with the `reason` why it is not read, or NA. `tests` has a row for each
# comprehension page of each session; see comprehension_tests().
judged_people <- function(sessions, tests, retakes, test_runs) {
  sessions <- vec_slice(sessions, order(sessions$started))
  sessions$is_test <- sessions$is_test %in% TRUE | is_simulated_among_real(sessions)

  counts <- !sessions$reason %in% declined_reason & (test_runs | !sessions$is_test)
  ids <- sessions$participant[counts]
  has_others <- counts & sessions$participant %in% ids[duplicated(ids)]
  for (rows in split(which(has_others), sessions$participant[has_others])) {
    own <- with_history(vec_slice(sessions, rows), tests)
    sessions <- vctrs::vec_assign(sessions, rows, own)
  }
  if (!any(sessions$earlier_answers > 0, na.rm = TRUE)) sessions$earlier_answers <- NULL
  report_changed_conditions(sessions)

  study_ids <- unique(stats::na.omit(sessions[["study_id"]]))
  if (length(study_ids) > 1) {
    inform_user(paste(
      "These results are from several experiment folders,",
      "which the column {.field study_id} tells apart."
    ))
  } else {
    sessions$study_id <- NULL
  }
  judged_sessions(without_working_columns(sessions), retakes, test_runs)
}

is_simulated_among_real <- function(sessions) {
  is_real <- sessions$.simulated %in% FALSE & !sessions$is_test %in% TRUE
  sessions$.simulated %in% TRUE & any(is_real)
}

# Takes one person's sessions, in the order in which they began, and counts against each what
# happened in its history: the sessions that began before it ended.
with_history <- function(sessions, tests) {
  position <- seq_len(nrow(sessions))
  has_answers <- sessions$answers > 0
  first_finished <- which(sessions$complete & has_answers)[1]
  abandoned <- which(position < first_finished & is.na(sessions$reason) & has_answers)
  sessions$reason[abandoned] <- abandoned_reason

  # A run that can't be read may have been finished, or failed.
  is_unreadable <- sessions$reason %in% c(damage_reason, gap_reason)
  alone <- sessions
  for (i in which(has_answers)) {
    ended <- sessions$started[i] + sessions$.seconds[i]
    in_history <- position <= i | (sessions$started <= ended) %in% TRUE
    may_be_in_history <- in_history | is.na(sessions$started)
    if (is.na(sessions$reason[i]) && any(is_unreadable & may_be_in_history)) {
      sessions$reason[i] <- "another of their runs can't be read"
    }
    sessions$checks_failed[i] <- sum(alone$checks_failed[in_history], na.rm = TRUE)
    sessions$checks_total[i] <- sum(alone$checks_total[in_history], na.rm = TRUE)
    sessions$earlier_answers[i] <- sum(alone$answers[position < i], na.rm = TRUE)

    own_tests <- vec_slice(tests, tests$session %in% sessions$session[in_history])
    if (nrow(own_tests) > 0) {
      sessions$comprehension_attempts[i] <- sum(own_tests$tries)
      if (has_used_up_attempts(own_tests)) sessions$comprehension_passed[i] <- FALSE
    }
  }
  sessions
}

# Starting again gives no more attempts. Where their number was not recorded, any page that ended
# wrong used them up.
has_used_up_attempts <- function(tests) {
  misses <- stats::ave(tests$misses, tests$page, FUN = sum)
  any(ifelse(is.na(tests$allowed), !tests$passed, misses >= tests$allowed))
}

report_changed_conditions <- function(sessions) {
  left <- vec_slice(sessions, sessions$reason %in% abandoned_reason)
  finished <- vec_slice(sessions, is.na(sessions$reason) & sessions$complete %in% TRUE)
  last_condition <- finished[["condition"]][match(left$participant, finished$participant)]
  changed <- unique(left$participant[which(left[["condition"]] != last_condition)])
  if (length(changed) > 0) {
    inform_user(c(
      "Began in one condition and finished in another: {first_few(quoted(changed))}.",
      i = paste(
        "They are read in the second.",
        "To leave them out, name them in {.code exclude_participants(others = )}."
      )
    ))
  }
}
