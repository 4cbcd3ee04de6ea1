# The results of our own page, whose formats docs/formats.md describes. A session is a list of numbered records, which
# may be spread over files and may come more than once.

page_points_fields <- c("x", "y", "time", "stroke", "at_edge", "click_x", "click_y")
page_tasks <- c("choice", "drawing", "teaching", "prediction", "search")
page_screen_fields <- c("screen_width", "screen_height", "window_width", "window_height")

# The names that a survey's questions must leave free.
page_columns <- c(
  "participant", "trial", "choice", "shown", "pick", "step", "response", "rt", "position", "session", "block",
  "stimulus_checksum", "started", "complete", "resumed", "condition", "order", "list", "assigned_by", "prolific_study",
  "prolific_session", "comprehension_passed", "comprehension_attempts", "checks_failed", "checks_total",
  "attention_check", "passed", "answers", "analysed", "reason", "is_test", page_points_fields, page_screen_fields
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
  refuse_cells(
    table, "trial_index", table[[".short"]] %||% FALSE, "is in a row that was cut short,", "Get a whole copy."
  )
  own <- function(fields) rlang::set_names(intersect(fields, names(table)))
  texts <- own(c(
    "task", "block", "trial", "choice", "condition", "assigned_by", "clock", "prolific_study", "prolific_session"
  ))
  # Only in CSV is text guarded by an apostrophe.
  guarded <- names(Filter(is.character, table[c("participant", texts)]))
  table[guarded] <- lapply(table[guarded], sub, pattern = "^'(?=[-=+@\t\r'])", replacement = "", perl = TRUE)
  numbers <- own(c(
    "funclearn_format", "trial_index", "n_screens", "rt", "stimulus_checksum", "step", "response", "order", "list",
    "page", page_screen_fields
  ))
  table <- with_numbers(table, numbers, decimal)
  newer <- !table$funclearn_format %in% seq_len(experiment_format)
  refuse_cells(table, "funclearn_format", newer, "is of an unknown version", "Update funclearn to read it.")
  data_frame(
    !!!table[c(".file", ".row", ".run", numbers)],
    participant = id_cells(table, "participant"),
    session = id_cells(table, "session"),
    !!!lapply(texts, text_cells, table = table),
    !!!lapply(own(c("attention_check", "passed")), flag_cells, table = table),
    !!!lapply(own(page_points_fields), point_cells, table = table, decimal = decimal),
    !!!lapply(own(c("answers", "wrong")), json_cells, table = table),
    shown = if ("shown" %in% names(table)) shown_cells(table)
  )
}

# A list of each record's numbers. A step has one, which a spreadsheet may have respelt.
point_cells <- function(table, column, decimal) {
  cells <- table[[column]]
  lone <- if (is.character(cells)) nzchar(cells) & !startsWith(cells, "[") else FALSE
  if (any(lone)) {
    table[[column]] <- replace(as.list(cells), lone, with_numbers(kept_rows(table, lone), column, decimal)[[column]])
  }
  lapply(json_cells(table, column), function(cell) as.double(unlist(cell)))
}

shown_cells <- function(table) {
  same <- vctrs::vec_group_id(table$shown)
  vapply(json_cells(kept_rows(table, !duplicated(same)), "shown"), paste, "", collapse = " | ")[same]
}

# From all the records: the `sessions`, and the `blocks` of responses. `runs` are JATOS's.
page_results <- function(records, runs) {
  records <- vec_slice(records, order(vctrs::vec_group_id(records$session), records$trial_index))
  records <- vec_slice(records, vctrs::vec_unique_loc(records[c("session", "trial_index")]))
  session <- c(vctrs::vec_group_id(records$session))
  count <- tabulate(session)
  is_old <- records$funclearn_format == 1
  refuse_cells(
    records, "trial_index", records$trial_index != sequence(count) - 1, "follows a record that is missing,",
    "Read all of that session's files together, and use them as the page saved them."
  )
  cut <- which(is_old & count[session] != (records[["n_screens"]] %||% 0))[1]
  if (!is.na(cut)) {
    abort_file(records$.file[cut], c(
      "A session has {count[session[cut]]} of its {records$n_screens[cut]} screens.", i = "Get a whole copy."
    ))
  }
  records$task[records$trial_index == 0] <- "start"
  records$block <- replace(records[["block"]] %||% character(nrow(records)), is_old, "main")
  is_answer <- records$task %in% page_tasks
  is_check <- is_answer & (records[["attention_check"]] %||% FALSE) %in% TRUE
  sessions <- page_sessions(records, session, runs)
  sessions$checks_failed <- tabulate(session[is_check & !records[["passed"]] %in% TRUE], length(count))
  sessions$checks_total <- tabulate(session[is_check], length(count))
  answers <- vec_slice(records, is_answer & !is_check)
  sessions$answers <- tabulate(session[is_answer & !is_check & !(records[["step"]] %||% 1) %in% 0], length(count))
  blocks <- lapply(vctrs::vec_split(answers, answers$block)$val, block_responses)
  silent <- vec_slice(runs, !runs$session %in% records$.run)
  list(sessions = stack_rows(list(sessions, silent)), blocks = stats::setNames(blocks, unique(answers$block)))
}

page_sessions <- function(records, session, runs) {
  of <- function(task, fields) {
    rows <- which(records$task == task)
    table <- vec_slice(records[intersect(fields, names(records))], rows[match(seq_len(max(session)), session[rows])])
    table[!vapply(table, function(column) all(is.na(column)), TRUE)]
  }
  tally <- function(task) tabulate(session[records$task == task], max(session))
  start <- of("start", c("session", "participant", "funclearn_format", "clock", ".run"))
  run <- match(start[[".run"]] %||% rep(NA, nrow(start)), runs$session)
  started <- as.POSIXct(start[["clock"]] %||% NA_character_, "UTC", "%Y-%m-%dT%H:%M:%OS")
  assigned <- of("assignment", c("condition", "order", "list", "assigned_by"))
  sessions <- data_frame(
    start[c("session", "participant")], started = started, complete = start$funclearn_format == 1 | tally("end") > 0,
    is_test = runs$is_test[run] %in% TRUE | (assigned[["assigned_by"]] %||% NA) %in% "address",
    resumed = tally("resume"),
    assigned[!vapply(assigned, function(column) is.numeric(column) && all(column %in% c(1, NA)), TRUE)],
    of("start", c("prolific_study", "prolific_session", page_screen_fields)), question_columns(records, session)
  )
  # The server's clock is better than a participant's, and the first page recorded none.
  sessions$started[!is.na(run)] <- runs$started[run[!is.na(run)]]
  sessions
}

# Each session's last answer to each question, and how its comprehension questions went.
question_columns <- function(records, session) {
  asked <- which(records$task == "questions")
  if (length(asked) == 0) {
    return(NULL)
  }
  last <- asked[!duplicated(paste(session, records$page)[asked], fromLast = TRUE)]
  by_session <- split(records$answers[last], factor(session[last], seq_len(max(session))))
  answers <- unname(lapply(by_session, function(pages) do.call(c, c(pages, list(list())))))
  cells <- table_cells(list(list(records = answers)))
  columns <- lapply(cells[!names(cells) %in% c(".row", ".table")], other_cells)
  tested <- asked[!vapply(records[["wrong"]][asked] %||% vector("list", length(asked)), is.null, TRUE)]
  attempts <- tabulate(session[tested], max(session))
  missed <- tabulate(session[intersect(tested[lengths(records[["wrong"]][tested]) > 0], last)], max(session))
  tests <- if (length(tested) > 0) {
    list(comprehension_passed = ifelse(attempts > 0, missed == 0, NA), comprehension_attempts = attempts)
  }
  data_frame(!!!columns, !!!tests)
}

block_responses <- function(records) {
  task <- records$task[1]
  refuse_cells(
    records, "task", records$task != task, "is not that of the other files", "Read each experiment on its own."
  )
  refuse_cells(records, "trial", is.na(records[["trial"]] %||% NA), "is empty", "Use the file as the page saved it.")
  has_steps <- task %in% c("prediction", "search")
  screens <- data_frame(
    rt = records[["rt"]], position = records$trial_index, session = records$session,
    stimulus_checksum = if (!has_steps) records[["stimulus_checksum"]]
  )
  keys <- records[c("participant", "trial")]
  if (task == "choice") {
    return(data_frame(keys, records[c("choice", "shown")], screens))
  }
  if (has_steps) {
    points <- lapply(records[intersect(c("x", "y"), names(records))], function(cells) {
      vapply(cells, function(cell) c(cell, NA_real_)[1], 1)
    })
    response <- if (task == "prediction") records[["response"]] %||% NA_real_
    return(data_frame(keys, records["step"], !!!points, response = response, screens))
  }
  points <- Filter(
    function(cells) any(lengths(cells) > 0), as.list(records[intersect(page_points_fields, names(records))])
  )
  sizes <- lengths(points$x %||% 0)
  # The first page did not mark the edge.
  points$at_edge[lengths(points$at_edge) == 0] <- lapply(sizes[which(lengths(points$at_edge) == 0)], numeric)
  uneven <- Reduce(`|`, lapply(Filter(length, points), function(cells) lengths(cells) != sizes), sizes == 0)
  refuse_cells(
    records, "trial", uneven, "has lists of points that differ in length", "Use the file as the page saved it."
  )
  points <- data_frame(!!!lapply(points, unlist))
  if ("at_edge" %in% names(points)) {
    # The pen was beyond the picture, so the height is the picture's and not the person's.
    points$at_edge <- points$at_edge == 1
    points$y[points$at_edge] <- NA
  }
  data_frame(
    vctrs::vec_rep_each(keys, sizes), pick = if (task == "teaching") sequence(sizes), points,
    vctrs::vec_rep_each(screens, sizes)
  )
}
