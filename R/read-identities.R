# The last stage of reading: who is who, and what is there twice.

# The one rule for spelling a label that a spreadsheet may have touched: a decimal comma is a point, and a fraction of
# zeros goes. So "0,25" is "0.25" and "1.00" is "1", while "1.10" stays apart from "1.1".
respelt <- function(labels) {
  distinct <- unique(labels)
  sub("^(-?[0-9]+)[.]0+$", "\\1", sub("^(-?[0-9]+),([0-9]+)$", "\\1.\\2", distinct))[match(labels, distinct)]
}

with_respelt_labels <- function(table) {
  labels <- intersect(c("trial", "choice", "curve", "condition"), names(table))
  replace(table, labels, lapply(table[labels], function(column) if (is.character(column)) respelt(column) else column))
}

# The one rule for copies. The rows that a `unit`, such as a participant, has in one table are a block. Rows that a
# block shares with an earlier one are a copy if they are all of its rows, or if their response times rule out
# coincidence. With `ids_from_files`, a copy has the name of its file and not of its person.
without_copies <- function(table, unit, ids_from_files = FALSE) {
  block <- c(vctrs::vec_group_id(data_frame(table = table$.table, unit = unit)))
  if (ids_from_files) unit <- gsub("^copy of |( ?[(][0-9]+[)]|[ _-]+copy( ?[0-9]+)?)+$", "", unit, ignore.case = TRUE)
  ranks <- order(-tabulate(block)[block], nchar(basename(table$.file)), block)
  cells <- comparable_cells(table, block, unit)
  kept <- rep(TRUE, nrow(table))
  copies <- function(keys, whole_counts) {
    found <- shared_rows(keys, block, ranks[kept[ranks]], cells[["rt"]], whole_counts)
    vec_slice(found, order(found$row))
  }
  found <- copies(data_frame(cells, .unit = unit), TRUE)
  doubled <- found$row[block[found$row] == block[found$earlier]]
  refuse_cells(
    table, "trial", seq_along(kept) %in% doubled, "comes twice with the same response time",
    "Keep one complete copy of those rows."
  )
  kept[found$row] <- FALSE
  report_doubled(vec_slice(data_frame(cells, .block = block, .who = table[["participant"]] %||% unit), kept))
  echoes <- copies(cells[intersect(c("trial", "choice", "pick", "x", "y", "rt"), names(cells))], FALSE)
  echoes <- vec_slice(echoes, unit[echoes$row] != unit[echoes$earlier])
  if (ids_from_files) {
    kept[echoes$row] <- FALSE
  } else if (nrow(echoes) > 0) {
    pairs <- unique(
      paste(quoted(unit[echoes$earlier]), "and", quoted(unit[echoes$row]), "in", basename(table$.file[echoes$row]))
    )
    inform_user(c(
      "{nrow(echoes)} answers come twice with the same response times, for {first_few(pairs)}.",
      i = "Both are kept. If they are one person, remove the copy."
    ))
  }
  if (!all(kept)) {
    files <- unique(basename(table$.file[!kept]))
    inform_user("Left out {sum(!kept)} row{?s} that another file already gave, in {first_few(files)}.")
  }
  vec_slice(table, kept)
}

# With no response times, rows that were pasted twice look like a person who gave the same answers twice.
report_doubled <- function(rows) {
  twin <- vctrs::vec_duplicate_detect(rows)
  doubled <- unique(rows$.who[!rows$.block %in% rows$.block[!twin] & tabulate(rows$.block)[rows$.block] >= 10])
  if (length(doubled) > 0) {
    inform_user(c(
      "Every row of {first_few(quoted(doubled))} comes more than once in one file.",
      i = "All are kept. If they were pasted twice, remove the copy."
    ))
  }
}

# Each `row` that is a copy, and the `earlier` one. `ranks` lists the rows to look at, from the earliest.
shared_rows <- function(keys, block, ranks, rt, whole_counts) {
  key <- vctrs::vec_group_id(vec_slice(keys, ranks))
  block <- block[ranks]
  # The second such row of a block is a copy of the second in another or, failing that, of its own first.
  in_block <- vctrs::vec_group_id(data_frame(key = key, block = block))
  turn <- vctrs::vec_rank(in_block, ties = "sequential") - vctrs::vec_rank(in_block, ties = "min")
  earlier <- vctrs::vec_duplicate_id(data_frame(key = key, turn = turn))
  own <- earlier == seq_along(key) & turn > 0
  earlier[own] <- vctrs::vec_duplicate_id(in_block)[own]
  again <- which(earlier != seq_along(key))
  sizes <- tabulate(block)
  is_whole <- whole_counts & tabulate(block[again[!own[again]]], length(sizes)) == sizes
  pair <- c(vctrs::vec_group_id(data_frame(own = block[again], other = block[earlier[again]])))
  times <- (rt %||% rep(NA, max(ranks, 0)))[ranks[again]]
  distinct <- tabulate(pair[!is.na(times) & !duplicated(paste(pair, times))], max(pair, 1))
  smaller <- pmin(sizes[block[again]], sizes[block[earlier[again]]])
  is_timed <- distinct[pair] >= 5 & tabulate(pair)[pair] >= 0.25 * smaller
  copies <- again[is_whole[block[again]] | is_timed]
  data_frame(row = ranks[copies], earlier = ranks[earlier[copies]])
}

# The cells as they would be after being saved again. A column counts for a unit only if all its blocks have it.
comparable_cells <- function(table, block, unit) {
  ignored <- c("participant", "stimulus_checksum", "x_checksum")
  compared <- table[!names(table) %in% ignored & !startsWith(names(table), ".")]
  if ("rt" %in% names(compared)) {
    compared$rt <- round(compared$rt, if (isTRUE(stats::median(compared$rt, na.rm = TRUE) > 50)) 0 else 3)
  }
  data_frame(!!!Map(function(cells, name) {
    distinct <- sort(unique(cells))
    plain <- if (is.double(cells)) {
      cumsum(c(TRUE, diff(distinct) > 1e-7 * (distinct[length(distinct)] - distinct[1]) + 1e-12))
    } else {
      respelt(tolower(replace(distinct, is_blank(distinct), NA)))
    }
    cells <- plain[match(cells, distinct)]
    lacking <- unit[!block %in% block[!is.na(cells)]]
    replace(cells, unit %in% lacking & !name %in% c("choice", "x", "y"), NA)
  }, compared, names(compared)))
}

check_one_folder_each <- function(table) {
  folder <- dirname(table$.file)
  spread <- unique(table$participant[folder != folder[match(table$participant, table$participant)]])
  refuse_any(spread, c(
    "Files in different folders are called {first_few(quoted(spread))}. They could be one person or several.",
    i = "Give each participant's file a name of its own, or read each folder on its own."
  ), "file")
}

# Gives each session the `reason` why it is not read, or NA. It may have one already. A person's first run is the
# earliest of the others that has any answer.
judged_sessions <- function(sessions, retakes, test_runs) {
  sessions <- vec_slice(sessions, order(sessions$started))
  reason <- sessions[["reason"]] %||% rep(NA, nrow(sessions))
  reason[sessions$is_test %in% TRUE & !test_runs] <- "the researcher's test run"
  reason[is.na(reason) & sessions$answers %in% c(0, NA)] <- "gave no answers"
  counted <- which(is.na(reason))
  run <- stats::ave(counted, paste(sessions$participant, sessions[["series"]])[counted], FUN = seq_along)
  again <- counted[run > 1]
  if (length(again) > 0) {
    inform_user(c(
      "Took part more than once: {first_few(quoted(unique(sessions$participant[again])))}.",
      i = if (retakes) "Later runs have {.val #2} and so on after the id." else "Only the first run is read.",
      i = if (anyNA(sessions$started[again])) {
        "Some runs have no start time, so they count as later, in the order of the files."
      }
    ))
  }
  if (retakes) {
    sessions$participant[again] <- paste0(sessions$participant[again], "#", run[run > 1])
  } else {
    reason[again] <- "took part again"
  }
  sessions$reason <- as.character(reason)
  if (!anyNA(reason)) {
    abort_input(c(
      "No session has answers to read.",
      x = "Left out: {toString(unique(reason))}.",
      i = if (any(sessions$is_test, na.rm = TRUE)) "To read your own, set {.code test_runs = TRUE}."
    ))
  }
  counts <- table(reason[!reason %in% "took part again"])
  if (length(counts) > 0) inform_user("Sessions left out: {toString(paste0(names(counts), ' (', counts, ')'))}.")
  partial <- sessions$participant[is.na(reason) & (sessions[["complete"]] %||% NA) %in% FALSE]
  if (length(partial) > 0) {
    inform_user("Did not finish, and so {.field complete} is FALSE: {first_few(quoted(partial))}.")
  }
  sessions[!names(sessions) %in% c("is_test", "series")]
}

# For tables in which a platform has marked each attempt.
with_attempts_judged <- function(responses, retakes) {
  responses$.attempt <- c(vctrs::vec_group_id(responses[c("participant", ".series", ".attempt")]))
  first <- vec_slice(responses, !duplicated(responses$.attempt))
  sessions <- data_frame(
    session = first$.attempt, participant = first$participant, started = first$.started, series = first$.series,
    complete = first[[".complete"]], is_test = FALSE,
    answers = tabulate(responses$.attempt[!is.na(responses[["choice"]] %||% responses$x)], nrow(first))
  )
  with_sessions(responses, judged_sessions(sessions, retakes, FALSE), ".attempt")
}

# The responses of the sessions that are read, with what is known of each person as columns.
with_sessions <- function(responses, sessions, key = "session") {
  session <- match(responses[[key]], sessions$session)
  read <- is.na(sessions$reason[session])
  responses <- vec_slice(responses, read)
  responses$participant <- sessions$participant[session[read]]
  own <- setdiff(names(sessions), c(
    names(responses), "session", "reason", "answers", "resumed", "assigned_by", page_screen_fields
  ))
  structure(data_frame(responses, vec_slice(sessions[own], session[read])), participants = sessions)
}

# For tables that flag their attention checks.
count_attention_checks <- function(responses) {
  if (!"attention_check" %in% names(responses)) {
    return(responses)
  }
  check <- responses$attention_check %in% TRUE
  # A check that was drawn or clicked has a row for each point.
  screen <- do.call(paste, responses[intersect(c("participant", "trial", "position"), names(responses))])
  counted <- check & ("choice" %in% names(responses) | !duplicated(screen))
  total <- function(flags) stats::ave(as.integer(flags), responses$participant, FUN = sum)
  responses$checks_failed <- total(counted & !responses$passed)
  responses$checks_total <- total(counted)
  silent <- setdiff(responses$participant, responses$participant[!check])
  if (length(silent) > 0) inform_user("Answered nothing but attention checks: {first_few(quoted(silent))}.")
  vec_slice(responses[!names(responses) %in% c("attention_check", "passed")], !check)
}
