# Makes one table of responses from the tables of many files that are not from our page.

# `runs` are JATOS's. The attribute "participants" has the sessions, if a platform told of any.
merged_tables <- function(tables, runs, options, retakes, test_runs) {
  if (length(tables) == 0) abort_input("No file holds any results.")
  check_one_kind_of_response(tables)
  no_trials <- sum(vapply(tables, attr, 1, "no_trials"))
  if (no_trials > 0) inform_user("Left out {no_trials} row{?s} that {?is/are} no trial.")
  if (!rlang::quo_is_null(options$rows) && all(vapply(tables, nrow, 1L) == 0)) {
    abort_input("No row of a trial meets {.code rows = {rlang::as_label(options$rows)}}.")
  }

  responses <- stacked_tables(tables)
  in_runs <- !anyNA(responses$.run)
  ids_from_files <- options$participant_from_file && !in_runs
  unit <- if (in_runs) responses$.run else responses$participant
  responses <- without_copies(responses, unit, ids_from_files)
  if (ids_from_files) check_one_folder_each(responses)

  if (in_runs && nrow(runs) > 0 && all(responses$.run %in% runs$session)) {
    responses <- with_jatos_runs_judged(responses, runs, retakes, test_runs)
  } else if (!anyNA(responses[[".attempt"]] %||% NA)) {
    responses <- with_attempts_judged(responses, retakes)
  }
  sessions <- attr(responses, "participants")
  responses <- with_numeric_covariates(responses)
  responses <- count_attention_checks(without_working_columns(responses))
  attr(responses, "participants") <- sessions
  responses
}

# The columns that only the readers use have names that start with a dot.
without_working_columns <- function(table) table[!startsWith(names(table), ".")]

# Choices, lessons, steps and drawings are each known by a column.
check_one_kind_of_response <- function(tables) {
  kind_of <- function(table) c(intersect(c("choice", "pick", "step"), names(table)), "x")[1]
  kinds <- vapply(tables, kind_of, "")
  if (length(unique(kinds)) > 1) {
    files <- vapply(tables[!duplicated(kinds)], function(table) basename(table$.file[1]), "")
    message <- c(
      "{.file {files}} hold different kinds of response.",
      i = "Read each experiment on its own, for instance with {.arg pattern}."
    )
    abort_input(message, "file")
  }
}

# Stacks tables whose columns may differ. One that some lack is NA there, and `.table` says which
# table each row is from.
stacked_tables <- function(tables) {
  sizes <- vapply(tables, nrow, 1L)
  if (sum(sizes) == 0) abort_input("The files have no rows of trials below their headers.", "file")
  filled <- with_text_in_common(unname(tables[sizes > 0]))
  table <- vctrs::vec_rbind(!!!filled, .name_repair = "check_unique")
  table$.table <- rep(seq_along(tables), sizes)
  with_respelt_labels(table)
}

# A column that is text in one table becomes text in all, as an age may be a number in a workbook
# and text in a CSV. The tables come back as bare data frames.
with_text_in_common <- function(tables) {
  text_columns <- lapply(tables, function(table) names(Filter(is.character, table)))
  text_columns <- unique(unlist(text_columns))
  lapply(tables, function(table) {
    columns <- c(table)
    is_text <- names(columns) %in% text_columns
    columns[is_text] <- lapply(columns[is_text], as.character)
    vctrs::new_data_frame(columns)
  })
}

# Turns the rows that a table flags as attention checks into counts for each participant.
count_attention_checks <- function(responses) {
  if (!"attention_check" %in% names(responses)) {
    return(responses)
  }
  is_check <- responses$attention_check %in% TRUE
  # A check that was drawn or clicked has a row for each point, and counts once.
  screen_columns <- intersect(c("participant", "trial", "position"), names(responses))
  screen <- do.call(paste, responses[screen_columns])
  is_counted <- is_check & ("choice" %in% names(responses) | !duplicated(screen))

  total <- function(flags) stats::ave(as.integer(flags), responses$participant, FUN = sum)
  responses$checks_failed <- total(is_counted & !responses$passed)
  responses$checks_total <- total(is_counted)

  silent <- setdiff(responses$participant, responses$participant[!is_check])
  if (length(silent) > 0) {
    inform_user("Answered nothing but attention checks: {first_few(quoted(silent))}.")
  }
  vec_slice(responses[!names(responses) %in% c("attention_check", "passed")], !is_check)
}
