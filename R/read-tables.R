# The second stage of reading, for any table but our page's: from its values to typed columns with
# roles.
#
# A platform is a list called platform_<name>, in a file of its own. It has:
#   headers     names of columns that help to find its header
#   recognises  a function of a table: whether it is from there
#   adapt       a function of a table that returns it, with `.is_trial` FALSE for rows that are no
#               trial, and with the platform's marks of a timeout blanked. Where a person may have
#               run twice, it adds each row's `.attempt`, when that `.started`, whether it is
#               `.complete`, and the `.series` of attempts in which only the first counts
#   columns     a function of a table: which of its columns have which role, where the user does
#               not say

platforms <- function() mget(ls(topenv(), pattern = "^platform_"), topenv())

# A data frame of responses, whose attribute "no_trials" counts the rows that were no trial.
# `own_id` is the participant if the table's place says who that is, and otherwise NULL.
table_responses <- function(table, own_id, options) {
  n_rows <- length(table$.row)
  map <- options$map
  platform <- Find(function(each) each$recognises(table), platforms())
  if (!is.null(platform)) {
    table <- platform$adapt(table)
    map <- with_usual_columns(map, platform$columns(table), table, options$columns)
    is_trial <- table$.is_trial %||% rep(TRUE, n_rows)
    table <- kept_rows(table[names(table) != ".is_trial"], is_trial)
  }
  other_events <- n_rows - length(table$.row)
  table <- chosen_rows(table, options)

  id_column <- map[["participant"]]
  if (options$participant_from_file || (!is.null(own_id) && !has_columns(table, id_column))) {
    table <- table[header_key(names(table)) != header_key(id_column)]
    table[[id_column]] <- rep(own_id, length(table$.row))
  }
  if (!is.null(options$trial_columns)) {
    table <- lengthened(table, options$trial_columns)
    map["trial"] <- ".trial"
    map["choice"] <- ".choice"
  }
  table <- with_answer_roles(table, map, names(options$columns))

  is_trial <- has_trial_or_answer(table)
  responses <- typed_responses(kept_rows(table, is_trial), options)
  attr(responses, "no_trials") <- other_events + sum(!is_trial)
  responses
}

# Whether each row names a trial or holds an answer.
has_trial_or_answer <- function(table) {
  first_text <- function(value) as.character(unlist(value))[1]
  is_filled <- FALSE
  for (column in intersect(c("trial", "choice", "x"), names(table))) {
    values <- table[[column]]
    if (is.list(values)) values <- vapply(values, first_text, "")
    is_filled <- is_filled | !is_no_answer(values)
  }
  is_filled
}

# A data frame from a table whose columns have their roles.
typed_responses <- function(table, options) {
  # Only one person's file counts as damaged. The last row may be cut within its id.
  ids <- utils::head(column_text(table, "participant"), -1)
  if (length(unique(ids)) <= 1) refuse_cut_table(table)
  refuse_values(
    table, "trial", table[[".short"]] %||% FALSE,
    "has a row that lacks the header's number of cells,",
    paste(
      "If the file was cut short, get a whole copy.",
      "Otherwise give each row a cell for each column, even if empty."
    )
  )
  table$.decimal <- rep(options$decimal %||% shown_decimal_mark(table), length(table$.row))
  table <- with_numbers(table, response_number_columns(table, options), options$decimal)

  table$participant <- id_values(table, "participant")
  is_summary <- tolower(table$participant) %in% c("total", "grand total", "sum", "mean", "average")
  refuse_values(table, "participant", is_summary, "looks like a summary", "Remove that row.")
  table$trial <- id_values(table, "trial")

  if ("choice" %in% names(table)) {
    choice <- text_values(table, "choice")
    choice[is_no_answer(choice)] <- NA
    table$choice <- respelt(choice)
    if (!is.null(options$buttons) || "buttons" %in% names(table)) {
      table$choice <- button_labels(table, options$buttons)
    }
  }
  for (flag in intersect(c("attention_check", "passed"), names(table))) {
    table[[flag]] <- flag_values(table, flag)
  }
  table <- table[!names(table) %in% c("buttons", ".short", ".first_code")]
  data_frame(!!!lapply(table, other_values))
}

# The columns that must hold numbers. Beside choices, one called `x` or `y` may be anything, unless
# the user gave it that role.
response_number_columns <- function(table, options) {
  points <- c("x", "y", "pick", "step")
  if ("step" %in% names(table)) points <- c(points, "response")
  if ("choice" %in% names(table)) points <- intersect(points, names(options$columns))
  c(points, "rt", "stimulus_checksum", "x_checksum", "checks_failed", "checks_total")
}

# From a column for each trial to a row for each, with its `.trial` and its `.choice`. The trial is
# the first group of the `pattern` in the column's name, or else the whole name.
lengthened <- function(table, pattern) {
  is_wide <- grepl(pattern, names(table)) & !startsWith(names(table), ".")
  if (!any(is_wide)) abort_layout(table, "None of its columns matches {.arg trial_columns}.")
  headings <- names(table)[is_wide]
  matches <- regmatches(headings, regexec(pattern, headings))
  first_groups <- vapply(matches, `[`, "", 2)
  trials <- ifelse(is.na(first_groups), headings, first_groups)

  n_rows <- length(table$.row)
  by_column <- do.call(c, unname(table[is_wide]))
  by_row <- by_column[order(rep(seq_len(n_rows), length(trials)))]
  repeated <- lapply(table[!is_wide], rep, each = length(trials))
  c(repeated, list(.trial = rep(trials, n_rows), .choice = by_row))
}

# The label of each row's choice, which is a button's code. Where `buttons` is NULL, the column of
# that name has each row's labels.
button_labels <- function(table, buttons) {
  choice <- table$choice
  if (is.null(buttons)) {
    offered <- lapply(json_values(table, "buttons"), unlist)
  } else {
    offered <- rep(list(buttons), length(choice))
  }
  n_offered <- lengths(offered)
  first_code <- table[[".first_code"]][1] %||% 0
  codes <- names(buttons) %||% (first_code + seq_len(max(n_offered, 0)) - 1)

  # Labs mark a timeout by a number that no button could have. One just past the last is more
  # likely a miscount.
  is_timeout_mark <- is.na(choice) | grepl("^(-[0-9]+|9{2,})$", choice)
  is_pressed <- !is_timeout_mark | choice %in% codes
  button <- match(choice, codes)
  refuse_values(
    table, "choice", is_pressed & (is.na(button) | button > n_offered),
    "is not the number of a button",
    "Give every label in {.arg buttons}. Unless they are numbered from 0, name each by its code."
  )
  all_labels <- as.character(unlist(offered))
  position <- cumsum(n_offered) - n_offered + button
  labels <- rep(NA_character_, length(choice))
  labels[is_pressed] <- as_labels(all_labels[position[is_pressed]])
  labels
}

# A data frame of curves, for read_curves().
table_curves <- function(table, options) {
  required <- unique(c("trial", "curve", "x", "y", names(options$columns)))
  table <- with_roles(table, options$map, required)
  refuse_values(
    table, "trial", table[[".short"]] %||% FALSE,
    "is in a row with too few cells,",
    "Get a whole copy of the file."
  )
  table <- with_numbers(table, c("x", "y", "pick"), options$decimal)
  table$trial <- id_values(table, "trial")
  table$curve <- id_values(table, "curve")
  is_reserved <- tolower(table$curve) %in% c("prompt", "target", "drawing")
  table$curve[is_reserved] <- tolower(table$curve[is_reserved])
  for (column in intersect(c("condition", "participant"), names(table))) {
    labels <- text_values(table, column)
    labels[is_blank(labels)] <- NA
    table[[column]] <- labels
  }
  data_frame(!!!lapply(table[names(table) != ".short"], other_values))
}
