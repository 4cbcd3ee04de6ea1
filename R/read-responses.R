#' Read people's responses or curves from files
#'
#' `read_responses()` reads the results of [write_experiment()]'s pages (JSON, CSV or a JATOS text export),
#' other jsPsych exports, and your own tables (CSV, TSV or xlsx). `read_curves()` reads a table of curves for
#' [choice_trials()] or [drawing_trials()].
#'
#' Tables may have any usual separator, decimal commas, a byte-order mark, a title above the header and empty
#' rows. Headers match in any case and with stray spaces. Ids stay text, so `007` and `07` are two people.
#' Labels that are decimal numbers get one spelling: `0,25` is `0.25` and `1.00` is `1`. A file that is
#' truncated, unrelated or ambiguous is an error that names it. Its row numbers count the table's rows.
#'
#' If all of a participant's rows in one file are also in another, they are left out, with a message. Rows
#' that differ in any column, such as a block or a response time, are not copies. If many answers still come twice
#' with the same `rt`, that is an error for one participant and a message for two. Someone who ran the page twice
#' appears a second time with `#2` after their id. Attention checks are not returned as rows, but counted for
#' [exclude_participants()]. An empty `choice`, `NA`, `NaN` or `null` is no answer.
#'
#' @param path A character vector of files or folders. Folders are searched recursively.
#' @param columns A named character vector that says which of the file's columns has each role, as in
#'   `c(participant = "Subject", choice = "response")`. By default a role's column has its name. Responses need
#'   `participant`, `trial`, and `choice` or `x`; they may have `y`, `pick`, `rt`, `buttons`, and the flags
#'   `attention_check` and `passed`. Curves need `trial`, `curve`, `x` and `y`; they may have `condition` and
#'   `participant`.
#' @param buttons A character vector of option labels in screen order, where `choice` holds button numbers
#'   from 0. If the order varied, use the role `buttons` instead: a column with each trial's labels as a JSON
#'   array.
#' @param participant_from_file `TRUE` or `FALSE`: whether each file's name is its participant's id.
#' @param trial_type A character vector: the jsPsych trial types to keep from other experiments. `NULL` keeps
#'   all.
#' @param pattern A string: a regular expression that the names of files in a folder must match. Or `NULL`.
#' @param decimal A string, `"."` or `","`. `NULL` takes it from the numbers, and stops if they leave doubt.
#' @param encoding A string: the encoding of text files, as for [iconv()].
#' @param sheet A string or whole number: the sheet of a workbook. `NULL` is the first.
#' @return A data frame for the fit functions, or for [choice_trials()]. Other columns of a table are kept,
#'   from CSV and xlsx as text. Results of our pages also have `position` (in the session), `rt` and `time`
#'   (milliseconds), `shown` (the options from left to right), `checks_failed`, `checks_total` and
#'   `stimulus_checksum`, by which the fit functions refuse other stimuli.
#' @examples
#' file <- tempfile(fileext = ".csv")
#' writeLines(c("Pilot study", "Subject;Trial;Choice", "007;1;0,25", "007;2;1,00"), file)
#' read_responses(file, columns = c(participant = "subject"))
#' @export
read_responses <- function(path, columns = NULL, buttons = NULL, participant_from_file = FALSE,
                           trial_type = NULL, pattern = NULL, decimal = NULL, encoding = "UTF-8",
                           sheet = NULL) {
  check_flag(participant_from_file)
  check_file_options(decimal, encoding, sheet)
  for (each in trial_type) check_string(each, "trial_type")
  if (is.numeric(buttons)) check_number(buttons, several = TRUE)
  if (!is.null(buttons)) buttons <- as_labels(buttons)
  map <- as_column_map(columns, response_roles)
  files <- data_files(path, pattern)
  by_file <- lapply(files, function(file) {
    wanted <- c(map, "funclearn_format")
    with_file(file, lapply(read_tables(file, wanted, encoding, sheet), function(cells) {
      table <- with_header(cells, wanted)
      if ("funclearn format" %in% header_key(names(table))) {
        return(page_responses(table, decimal))
      }
      if (participant_from_file) table <- with_file_participant(table, map, file)
      table_responses(of_trial_type(table, trial_type), map, names(columns), buttons, decimal)
    }))
  })
  tables <- unlist(by_file, recursive = FALSE)
  files <- rep(files, lengths(by_file))
  kinds <- vapply(tables, response_kind, "")
  if (length(unique(kinds)) > 1) {
    abort_input(c(
      "{.file {basename(files)[!duplicated(kinds)]}} hold different kinds of response.",
      i = "Read each experiment on its own, for instance with {.arg pattern}."
    ), "file")
  }
  responses <- stack_ragged(tables)
  source <- rep(seq_along(tables), vapply(tables, nrow, 1L))
  named_by_file <- participant_from_file && !from_our_page(responses)
  unit <- if (named_by_file) file_units(responses) else paste(responses$participant, responses[["session"]])
  kept <- without_copies(responses, source, unit, files)
  if (named_by_file) check_one_folder_each(responses$participant[kept], dirname(files)[source[kept]])
  responses <- separate_sessions(vec_slice(responses, kept))
  check_echoes(responses, files[source[kept]])
  count_attention_checks(responses)
}

response_roles <- c(
  "participant", "trial", "choice", "x", "y", "pick", "rt", "buttons", "attention_check", "passed"
)

response_kind <- function(table) {
  if ("choice" %in% names(table)) "choices" else if ("pick" %in% names(table)) "lessons" else "points"
}

with_file_participant <- function(table, map, file) {
  table <- table[header_key(names(table)) != header_key(map[["participant"]])]
  table[[map[["participant"]]]] <- rep(tools::file_path_sans_ext(basename(file)), length(table$.row))
  table
}

of_trial_type <- function(table, trial_type) {
  table <- Filter(Negate(is.data.frame), table)
  if (is.null(trial_type)) {
    return(table)
  }
  kept <- table[["trial_type"]] %in% trial_type
  if (!any(kept)) abort_input("It has no trials of type {.val {trial_type}}.")
  lapply(table, function(column) {
    column <- column[kept]
    # Another type's answers may have made a list of plain values.
    is_plain <- function(cell) length(cell) == 0 || is.atomic(cell) && length(cell) == 1
    is_flat <- is.list(column) && all(vapply(column, is_plain, TRUE))
    if (is_flat) unlist(replace(column, lengths(column) == 0, NA)) else column
  })
}

table_responses <- function(table, map, mapped, buttons, decimal) {
  has <- function(role) header_key(map[role]) %in% header_key(names(table))
  answer <- if (has("x") && !has("choice")) "x" else "choice"
  required <- c("participant", "trial", answer, mapped, if (has("attention_check")) "passed")
  points <- c("x", "y", "pick")
  if (answer == "choice") map <- map[!names(map) %in% setdiff(points, mapped)]
  table <- with_roles(table, map, unique(required))
  table <- with_numbers(table, c(intersect(points, names(map)), "rt", page_numbers), decimal)
  table$participant <- label_cells(table, "participant")
  summary <- tolower(table$participant) %in% c("total", "grand total", "sum", "mean", "average")
  refuse_cells(table, "participant", summary, "looks like a summary", "Remove that row.")
  table$trial <- trial_cells(table)
  if (answer == "choice") {
    table$choice <- label_cells(table, "choice", optional = TRUE)
    if (!is.null(buttons) || "buttons" %in% names(table)) table$choice <- button_labels(table, buttons)
  }
  for (flag in intersect(c("attention_check", "passed"), names(table))) {
    table[[flag]] <- flag_cells(table, flag)
  }
  data_frame(!!!Filter(is.atomic, table[!names(table) %in% c(".row", "buttons")]))
}

button_labels <- function(table, buttons) {
  offered <- if (is.null(buttons)) json_cells(table$buttons) else rep(list(buttons), length(table$choice))
  number <- match(table$choice, seq_len(max(lengths(offered))) - 1)
  refuse_cells(
    table, "choice", !is.na(table$choice) & (is.na(number) | number > lengths(offered)),
    "is not the number of a button", "Buttons are numbered from 0."
  )
  as.character(Map(function(labels, i) if (is.na(i)) NA_character_ else as_labels(labels[i]), offered, number))
}

# Arrays arrive parsed from JSON, and as JSON text from CSV.
json_cells <- function(cells) {
  if (is.list(cells)) {
    return(cells)
  }
  lapply(cells, function(cell) if (!is_blank(cell)) jsonlite::parse_json(cell, simplifyVector = TRUE))
}

#' @rdname read_responses
#' @export
read_curves <- function(path, columns = NULL, pattern = NULL, decimal = NULL, encoding = "UTF-8",
                        sheet = NULL) {
  check_file_options(decimal, encoding, sheet)
  roles <- c("participant", "trial", "curve", "x", "y", "condition")
  map <- as_column_map(columns, roles)
  files <- data_files(path, pattern)
  tables <- lapply(files, function(file) {
    with_file(file, stack_ragged(lapply(read_tables(file, map, encoding, sheet), function(cells) {
      table <- with_roles(with_header(cells, map), map, unique(c(roles[2:5], names(columns))))
      table <- with_numbers(table, c("x", "y"), decimal)
      table$trial <- trial_cells(table)
      table$curve <- plain_decimals(label_cells(table, "curve"))
      fixed <- tolower(table$curve) %in% c("prompt", "target", "drawing")
      table$curve[fixed] <- tolower(table$curve[fixed])
      if ("condition" %in% names(table)) table$condition <- label_cells(table, "condition", optional = TRUE)
      if ("participant" %in% names(table)) table$participant[is_blank(table$participant)] <- NA
      data_frame(!!!Filter(is.atomic, table[names(table) != ".row"]))
    })))
  })
  curves <- stack_ragged(tables)
  source <- rep(seq_along(tables), vapply(tables, nrow, 1L))
  unit <- paste(curves[["participant"]], curves$trial, curves$curve)
  vec_slice(curves, without_copies(curves, source, unit, files))
}
