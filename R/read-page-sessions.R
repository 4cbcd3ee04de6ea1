# From the records of our page to what is known of each session. Throughout, `session` gives each
# record the number of its session, from 1.

# From all the records: the `sessions`, their comprehension `tests`, and the `blocks` of responses.
# `runs` are JATOS's, and one that stored nothing is a session too.
page_results <- function(records, runs) {
  records <- tidied_page_records(records)
  session <- c(vctrs::vec_group_id(records$session))
  tally <- function(holds) tabulate(session[which(holds)], max(session))
  is_task <- records$task %in% page_tasks
  is_check <- is_task & (records[["attention_check"]] %||% FALSE) %in% TRUE
  has_passed <- (records[["passed"]] %||% NA) %in% TRUE
  is_given <- (records[["step"]] %||% 1) %in% 0

  tests <- comprehension_tests(records)
  sessions <- page_sessions(records, session, runs)
  sessions <- data_frame(
    sessions,
    question_columns(records, session),
    comprehension_columns(tests, sessions$session)
  )
  sessions$checks_failed <- tally(is_check & !has_passed)
  sessions$checks_total <- tally(is_check)
  sessions$answers <- tally(is_task & !is_check & !is_given)
  sessions$earlier_answers <- 0L
  sessions$reason <- NA_character_
  sessions$reason[tally(shows_missing_records(records, session)) > 0] <- gap_reason
  sessions$reason[tally(records$task == "declined") > 0] <- declined_reason

  empty_runs <- vec_slice(runs, !runs$session %in% sessions$.run)
  sessions$.run <- NULL
  answers <- vec_slice(records, is_task & !is_check)
  by_block <- vctrs::vec_split(answers, answers$block)
  blocks <- stats::setNames(lapply(by_block$val, block_responses), by_block$key)
  list(sessions = stack_rows(list(sessions, empty_runs)), tests = tests, blocks = blocks)
}

# Each record once, in order within its session, and with the fields of the latest format.
tidied_page_records <- function(records) {
  records <- vec_slice(records, order(vctrs::vec_group_id(records$session), records$trial_index))
  records <- vec_slice(records, vctrs::vec_unique_loc(records[c("session", "trial_index")]))

  # Format 1 has one block, and its first record bears the name of the task.
  is_format_1 <- records$funclearn_format == 1
  records$task[is_format_1 & records$trial_index == 0] <- "start"
  records$block <- records[["block"]] %||% character(nrow(records))
  records$block[is_format_1] <- "main"

  is_anonymous <- is_placeholder(records$participant)
  records$participant[is_anonymous] <- paste0("anonymous-", records$session[is_anonymous])
  records
}

# Whether each record follows a gap in the numbering or, in format 1, states another number of
# screens than its session has.
shows_missing_records <- function(records, session) {
  counts <- tabulate(session)
  follows_gap <- records$trial_index != sequence(counts) - 1
  is_cut <- records$funclearn_format == 1 & counts[session] != (records[["n_screens"]] %||% 0)
  follows_gap | is_cut
}

# A row for each session, from its first record of one `task`. It has only those of the `fields`
# that some session has filled.
first_task_records <- function(records, session, task, fields) {
  rows <- which(records$task == task)
  first <- rows[match(seq_len(max(session)), session[rows])]
  table <- vec_slice(records[intersect(fields, names(records))], first)
  Filter(function(column) !all(is.na(column)), table)
}

# A row for each session, with who it was, when it ran and what it was assigned.
page_sessions <- function(records, session, runs) {
  fields <- function(task, names) first_task_records(records, session, task, names)
  field <- function(task, name) fields(task, name)[[name]] %||% rep(NA, max(session))
  tally <- function(task) tabulate(session[records$task == task], max(session))
  keys <- records[c("session", "participant", "funclearn_format", ".run")]
  first <- vec_slice(keys, !duplicated(session))

  # Another run may have sent what this one could not.
  own_run <- field("start", "jatos_run")
  run <- ifelse(is.na(own_run), first$.run, paste("JATOS", own_run))
  run_row <- match(run, runs$session)
  is_pilot <- field("assignment", "assigned_by") %in% "address"

  # An order or a list says nothing where there is only one.
  assigned <- fields("assignment", c("condition", "order", "list", "assigned_by"))
  assigned <- Filter(function(column) !is.numeric(column) || !all(column %in% c(1, NA)), assigned)

  started <- page_time(field("start", "clock"))
  ended <- page_time(field("end", "clock"))
  sessions <- data_frame(
    first[c("session", "participant")],
    started = started,
    .seconds = as.double(ended) - as.double(started),
    complete = first$funclearn_format == 1 | tally("end") > 0,
    is_test = runs$is_test[run_row] %in% TRUE | is_pilot,
    .simulated = field("start", "simulated") %in% TRUE,
    .run = run,
    resumed = tally("resume"),
    assigned,
    fields("start", c("study_id", "prolific_study", "prolific_session", page_screen_fields))
  )
  # The server's clock is better than a participant's, and format 1 has none. A refusal stays
  # anonymous.
  timed <- which(!is.na(run_row) & tally("declined") == 0)
  sessions$started[timed] <- runs$started[run_row[timed]]
  sessions
}

# Each session's last answer to each question, or NULL if none was asked.
question_columns <- function(records, session) {
  asked <- which(records$task == "questions")
  if (length(asked) == 0) {
    return(NULL)
  }
  pages_by_session <- split(records$answers[asked], factor(session[asked], seq_len(max(session))))
  last_answers <- lapply(unname(pages_by_session), function(pages) {
    answers <- joined_lists(pages)
    answers[!duplicated(names(answers), fromLast = TRUE)]
  })
  columns <- lapply(record_columns(last_answers), other_values)
  data_frame(!!!columns, .size = length(last_answers))
}

# A row for each comprehension `page` of each `session`: its `tries`, its `misses`, how many
# attempts were `allowed`, and whether the last one `passed`.
comprehension_tests <- function(records) {
  wrong <- records[["wrong"]]
  # Only a page that has right answers lists those that were wrong.
  asked <- if (is.null(wrong)) integer() else which(records$task == "questions")
  tested <- asked[!vapply(wrong[asked], is.null, TRUE)]
  has_missed <- lengths(wrong[tested]) > 0

  # A page is known by its questions' names, which outlast a rewrite.
  questions <- lapply(records[["answers"]][tested], names)
  tries <- data_frame(session = records$session[tested], page = c(vctrs::vec_group_id(questions)))
  test <- c(vctrs::vec_group_id(tries))
  is_last <- !duplicated(test, fromLast = TRUE)
  allowed <- records[["attempts"]] %||% NA
  data_frame(
    vec_slice(tries, is_last),
    tries = tabulate(test)[test[is_last]],
    misses = tabulate(test[has_missed], sum(is_last))[test[is_last]],
    allowed = allowed[tested[is_last]],
    passed = !has_missed[is_last]
  )
}

# The tests summed up for each of the sessions with these `ids`, or NULL if there were none.
comprehension_columns <- function(tests, ids) {
  if (nrow(tests) == 0) {
    return(NULL)
  }
  session <- match(tests$session, ids)
  attempts <- tabulate(rep(session, tests$tries), length(ids))
  failed <- tabulate(session[!tests$passed], length(ids))
  data_frame(
    comprehension_passed = ifelse(attempts > 0, failed == 0, NA),
    comprehension_attempts = attempts
  )
}
