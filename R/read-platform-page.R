# The results of our own page, whose formats docs/formats.md describes. A session is a list of numbered records, which
# may be spread over files and may come more than once.

page_points_fields <- c("x", "y", "time", "stroke", "at_edge", "click_x", "click_y")
page_tasks <- c("choice", "drawing", "teaching", "prediction", "search")
other_page_records <- c("declined", "start", "assignment", "resume", "text", "questions", "end")
page_screen_fields <- c("screen_width", "screen_height", "window_width", "window_height")

# The names that a survey's questions must leave free.
page_columns <- c(
  "participant", "trial", "choice", "shown", "pick", "step", "response", "rt", "position", "session", "block",
  "stimulus_checksum", "started", "complete", "resumed", "condition", "order", "list", "assigned_by", "prolific_study",
  "prolific_session", "comprehension_passed", "comprehension_attempts", "checks_failed", "checks_total",
  "attention_check", "passed", "answers", "analysed", "reason", "is_test",
  "study_id", "stimulus_version", "x_checksum", "earlier_answers", "lower_limit", "upper_limit",
  page_points_fields, page_screen_fields
)

is_page_table <- function(table) {
  "funclearn_format" %in% names(table$records[1][[1]]) ||
    !is.null(table$cells) && has_columns(table$cells, "funclearn_format")
}

# A row for each record.
page_records <- function(table, decimal) {
  names(table) <- chartr(" ", "_", header_key(names(table)))
  absent <- setdiff(c("participant", "session", "trial_index", "task"), names(table))
  if (length(absent) > 0) {
    abort_file(table$.file[1], c("It has no {.field {absent}}.", i = "Use the file as the page saved it."))
  }
  own <- function(fields) rlang::set_names(intersect(fields, names(table)))
  texts <- own(c(
    "task", "block", "trial", "choice", "condition", "assigned_by", "clock", "prolific_study", "prolific_session",
    "study_id", "jatos_run"
  ))
  # Only in CSV is text guarded by an apostrophe.
  guarded <- names(Filter(is.character, table[c("participant", texts)]))
  table[guarded] <- lapply(table[guarded], sub, pattern = "^'(?=[-=+@\t\r'])", replacement = "", perl = TRUE)
  numbers <- own(c(
    "funclearn_format", "trial_index", "n_screens", "rt", "stimulus_checksum", "step", "response", "order", "list",
    "attempts", "stimulus_version", "x_checksum", page_screen_fields
  ))
  table <- with_numbers(table, numbers, decimal)
  newer <- !table$funclearn_format %in% seq_len(experiment_format)
  refuse_cells(table, "funclearn_format", newer, "is of an unknown version", "Update funclearn to read it.")
  labels <- lapply(texts, text_cells, table = table)
  is_known <- labels$task %in% c(page_tasks, other_page_records)
  refuse_cells(table, "task", !is_known, "is not one that the page records", "Use the file as the page saved it.")
  data_frame(
    !!!table[c(".file", ".row", ".run", numbers)],
    participant = page_ids(table),
    session = id_cells(table, "session"),
    !!!labels,
    !!!lapply(own(c("attention_check", "passed", "simulated")), flag_cells, table = table),
    !!!lapply(own(c(page_points_fields, "y_limits")), point_cells, table = table, decimal = decimal),
    !!!lapply(own(c("answers", "wrong")), json_cells, table = table),
    shown = if ("shown" %in% names(table)) shown_cells(table)
  )
}

# They came from the address, where any text is an id. Only a spreadsheet could have spoiled them, and so only in CSV.
page_ids <- function(table) {
  is_exact <- is.list(table$participant) && file_kind(table$.file[1]) != "xlsx"
  if (is_exact) text_cells(table, "participant") else id_cells(table, "participant", dates_are_ids = TRUE)
}

page_time <- function(clocks) as.POSIXct(as.character(clocks), "UTC", "%Y-%m-%dT%H:%M:%OS")

# A list of each record's numbers. A step has one, which a spreadsheet may have respelt.
point_cells <- function(table, column, decimal) {
  cells <- table[[column]]
  lone <- if (is.character(cells)) nzchar(cells) & !startsWith(cells, "[") else FALSE
  if (any(lone)) {
    table[[column]] <- replace(as.list(cells), lone, with_numbers(kept_rows(table, lone), column, decimal)[[column]])
  }
  cells <- json_cells(table, column)
  filled <- lengths(cells) > 0
  cells[filled] <- lapply(cells[filled], function(cell) as.double(unlist(cell)))
  cells
}

shown_cells <- function(table) {
  same <- vctrs::vec_group_id(table$shown)
  vapply(json_cells(kept_rows(table, !duplicated(same)), "shown"), paste, "", collapse = " | ")[same]
}

# From all the records: the `sessions`, their comprehension `tests`, and the `blocks` of responses. `runs` are JATOS's.
page_results <- function(records, runs) {
  records <- vec_slice(records, order(vctrs::vec_group_id(records$session), records$trial_index))
  records <- vec_slice(records, vctrs::vec_unique_loc(records[c("session", "trial_index")]))
  session <- c(vctrs::vec_group_id(records$session))
  tally <- function(holds) tabulate(session[which(holds)], max(session))
  is_old <- records$funclearn_format == 1
  records$task[is_old & records$trial_index == 0] <- "start"
  records$block <- replace(records[["block"]] %||% character(nrow(records)), is_old, "main")
  anonymous <- is_placeholder(records$participant)
  records$participant[anonymous] <- paste0("anonymous-", records$session[anonymous])
  is_answer <- records$task %in% page_tasks
  is_check <- is_answer & (records[["attention_check"]] %||% FALSE) %in% TRUE

  tests <- comprehension_tests(records)
  sessions <- page_sessions(records, session, runs)
  sessions <- data_frame(sessions, question_columns(records, session), comprehension_columns(tests, sessions$session))
  sessions$checks_failed <- tally(is_check & !(records[["passed"]] %||% NA) %in% TRUE)
  sessions$checks_total <- tally(is_check)
  sessions$answers <- tally(is_answer & !is_check & !(records[["step"]] %||% 1) %in% 0)
  sessions$earlier_answers <- 0L
  count <- tabulate(session)
  follows_gap <- records$trial_index != sequence(count) - 1
  is_cut <- is_old & count[session] != (records[["n_screens"]] %||% 0)
  sessions$reason <- NA_character_
  sessions$reason[tally(follows_gap | is_cut) > 0] <- gap_reason
  sessions$reason[tally(records$task == "declined") > 0] <- declined_reason

  answers <- vec_slice(records, is_answer & !is_check)
  blocks <- lapply(vctrs::vec_split(answers, answers$block)$val, block_responses)
  list(
    sessions = stack_rows(list(sessions[names(sessions) != ".run"], vec_slice(runs, !runs$session %in% sessions$.run))),
    tests = tests, blocks = stats::setNames(blocks, unique(answers$block))
  )
}

page_sessions <- function(records, session, runs) {
  # Those of the fields that any session has, from its first record of one task.
  of <- function(task, fields) {
    rows <- which(records$task == task)
    table <- vec_slice(records[intersect(fields, names(records))], rows[match(seq_len(max(session)), session[rows])])
    table[!vapply(table, function(column) all(is.na(column)), TRUE)]
  }
  field <- function(task, name) of(task, name)[[name]] %||% rep(NA, max(session))
  clock <- function(task) page_time(field(task, "clock"))
  tally <- function(task) tabulate(session[records$task == task], max(session))
  first <- vec_slice(records[c("session", "participant", "funclearn_format", ".run")], !duplicated(session))
  # Another run may have sent what this one could not.
  own_run <- field("start", "jatos_run")
  run <- ifelse(is.na(own_run), first$.run, paste("JATOS", own_run))
  described <- match(run, runs$session)
  assigned <- of("assignment", c("condition", "order", "list", "assigned_by"))
  sessions <- data_frame(
    first[c("session", "participant")],
    started = clock("start"), .seconds = as.double(clock("end")) - as.double(clock("start")),
    complete = first$funclearn_format == 1 | tally("end") > 0,
    is_test = runs$is_test[described] %in% TRUE | field("assignment", "assigned_by") %in% "address",
    .simulated = field("start", "simulated") %in% TRUE, .run = run, resumed = tally("resume"),
    assigned[!vapply(assigned, function(column) is.numeric(column) && all(column %in% c(1, NA)), TRUE)],
    of("start", c("study_id", "prolific_study", "prolific_session", page_screen_fields))
  )
  # The server's clock is better than a participant's, and the first page recorded none. A refusal stays anonymous.
  timed <- which(!is.na(described) & tally("declined") == 0)
  sessions$started[timed] <- runs$started[described[timed]]
  sessions
}

# Each session's last answer to each question.
question_columns <- function(records, session) {
  asked <- which(records$task == "questions")
  if (length(asked) == 0) {
    return(NULL)
  }
  by_session <- split(records$answers[asked], factor(session[asked], seq_len(max(session))))
  answers <- unname(lapply(by_session, function(pages) do.call(c, c(pages, list(list())))))
  answers <- lapply(answers, function(own) own[!duplicated(names(own), fromLast = TRUE)])
  cells <- table_cells(list(list(records = answers)))
  data_frame(!!!lapply(cells[!names(cells) %in% c(".row", ".table")], other_cells), .size = length(answers))
}

# A row for each comprehension page of each session: its `tries`, its `misses`, how many attempts were `allowed`, and
# whether the last one `passed`.
comprehension_tests <- function(records) {
  wrong <- records[["wrong"]]
  tested <- which(records$task == "questions")
  tested <- if (!is.null(wrong)) tested[!vapply(wrong[tested], is.null, TRUE)] else integer()
  # A page is known by its questions' names, which outlast a rewrite.
  questions <- lapply(records[["answers"]][tested], names)
  pages <- data_frame(session = records$session[tested], page = c(vctrs::vec_group_id(questions)))
  page <- c(vctrs::vec_group_id(pages))
  last <- !duplicated(page, fromLast = TRUE)
  missed <- lengths(wrong[tested]) > 0
  data_frame(
    vec_slice(pages, last),
    tries = tabulate(page)[page[last]], misses = tabulate(page[missed], sum(last))[page[last]],
    allowed = (records[["attempts"]] %||% NA)[tested[last]], passed = !missed[last]
  )
}

comprehension_columns <- function(tests, sessions) {
  if (nrow(tests) == 0) {
    return(NULL)
  }
  session <- match(tests$session, sessions)
  attempts <- tabulate(rep(session, tests$tries), length(sessions))
  failed <- tabulate(session[!tests$passed], length(sessions))
  data_frame(comprehension_passed = ifelse(attempts > 0, failed == 0, NA), comprehension_attempts = attempts)
}
