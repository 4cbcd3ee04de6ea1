# The second stage of reading, for any table but our page's: from its cells to columns with roles.
#
# A platform is a list called platform_<name>, in a file of its own. It has:
#   headers     names of columns that help to find its header
#   recognises  a function of a table: whether it is from there
#   adapt       a function of a table that returns it, with `.is_trial` FALSE for rows that are no trial, and with the
#               platform's marks of a timeout blanked.
#               Where a person may have run twice, it adds each row's `.attempt`, when that `.started`, whether it is
#               `.complete`, and the `.series` of attempts in which only the first counts
#   columns     a function of a table: which of its columns have which role, where the user does not say
platforms <- function() mget(ls(topenv(), pattern = "^platform_"), topenv())

response_roles <- c(
  "participant", "trial", "choice", "x", "y", "pick", "step", "response", "rt", "buttons", "attention_check", "passed"
)

as_column_map <- function(columns, roles) {
  if (!is.null(columns)) {
    if (!is.character(columns) || anyNA(columns) || !rlang::is_dictionaryish(columns)) {
      abort_input("{.arg columns} must be named text, as in {.code c(trial = \"item\")}.")
    }
    for (role in names(columns)) check_option(role, roles, "names(columns)")
  }
  # A column that is mapped to one role does not also keep the role of its own name.
  c(columns, rlang::set_names(roles[!roles %in% names(columns) & !header_key(roles) %in% header_key(columns)]))
}

has_columns <- function(table, names) header_key(names) %in% header_key(names(table))

# A table of responses, whose attribute counts the rows that were `no_trials`. `own_id` is the participant if the file
# itself says who that is.
table_responses <- function(table, own_id, options) {
  rows <- length(table$.row)
  map <- options$map
  platform <- Find(function(each) each$recognises(table), platforms())
  if (!is.null(platform)) {
    table <- platform$adapt(table)
    usual <- platform$columns(table)
    usual <- usual[!names(usual) %in% names(options$columns) & !has_columns(table, names(usual))]
    usual <- usual[!usual %in% options$columns]
    map <- c(usual, map[!names(map) %in% names(usual) & !header_key(map) %in% header_key(usual)])
    table <- kept_rows(table[names(table) != ".is_trial"], table$.is_trial %||% rep(TRUE, rows))
  }
  no_trials <- rows - length(table$.row)
  table <- chosen_rows(table, options)
  if (options$participant_from_file || !is.null(own_id) && !has_columns(table, map["participant"])) {
    table <- table[header_key(names(table)) != header_key(map["participant"])]
    table[[map[["participant"]]]] <- rep(own_id, length(table$.row))
  }
  if (!is.null(options$trial_columns)) {
    table <- lengthened(table, options$trial_columns)
    map[c("trial", "choice")] <- c(".trial", ".choice")
  }
  table <- with_answer_roles(table, map, names(options$columns))
  answers <- intersect(c("choice", "x"), names(table))
  is_empty <- function(column) {
    cells <- table[[column]]
    is_no_answer(if (is.list(cells)) vapply(cells, function(cell) as.character(unlist(cell))[1], "") else cells)
  }
  is_trial <- !Reduce(`&`, lapply(c("trial", answers), is_empty))
  structure(typed_responses(kept_rows(table, is_trial), options), no_trials = no_trials + sum(!is_trial))
}

with_answer_roles <- function(table, map, mapped) {
  has <- function(role) has_columns(table, map[role])
  answer <- if (has("x") && !has("choice")) "x" else "choice"
  required <- c("participant", "trial", answer, mapped, if (has("attention_check")) "passed")
  idle <- c(if (answer == "choice") c("x", "y", "pick", "step"), if (answer == "choice" || !has("step")) "response")
  map <- map[!names(map) %in% setdiff(idle, mapped)]
  with_roles(table, map, unique(required))
}

typed_responses <- function(table, options) {
  if (length(unique(utils::head(column_text(table, "participant"), -1))) <= 1) refuse_cut_table(table)
  refuse_cells(
    table, "trial", table[[".short"]] %||% FALSE, "has a row that lacks the header's number of cells,",
    "If the file was cut short, get a whole copy. Otherwise give each row a cell for each column, even if empty."
  )
  chooses <- "choice" %in% names(table)
  points <- c("x", "y", "pick", "step", if ("step" %in% names(table)) "response")
  numbers <- c(
    if (chooses) intersect(points, names(options$columns)) else points, "rt", "stimulus_checksum", "x_checksum",
    "checks_failed", "checks_total"
  )
  table$.decimal <- rep(options$decimal %||% shown_decimal_mark(table), length(table$.row))
  table <- with_numbers(table, numbers, options$decimal)
  table$participant <- id_cells(table, "participant")
  summary <- tolower(table$participant) %in% c("total", "grand total", "sum", "mean", "average")
  refuse_cells(table, "participant", summary, "looks like a summary", "Remove that row.")
  table$trial <- id_cells(table, "trial")
  if (chooses) {
    choice <- text_cells(table, "choice")
    table$choice <- respelt(replace(choice, is_no_answer(choice), NA))
    if (!is.null(options$buttons) || "buttons" %in% names(table)) table$choice <- button_labels(table, options$buttons)
  }
  for (flag in intersect(c("attention_check", "passed"), names(table))) table[[flag]] <- flag_cells(table, flag)
  data_frame(!!!lapply(table[!names(table) %in% c("buttons", ".short", ".first_code")], other_cells))
}

# Those of the `trial_type` for which the user's condition holds.
chosen_rows <- function(table, options) {
  if (!is.null(options$trial_type)) {
    kept <- column_text(table, "trial_type") %in% options$trial_type
    if (!any(kept)) abort_layout(table, "It has no trials of type {.val {options$trial_type}}.")
    table <- kept_rows(table, kept)
  }
  if (rlang::quo_is_null(options$rows)) {
    return(table)
  }
  used <- table[names(table) %in% all.vars(options$rows) & !duplicated(names(table))]
  # Text compares as a number wherever nothing is lost by that, so 007 stays text.
  columns <- lapply(lapply(used, other_cells), function(cells) {
    is_number <- grepl("^-?(0|[1-9][0-9]{0,14})([.,][0-9]+)?$", cells)
    if (is.character(cells) && any(is_number) && all(is_number | is_no_answer(cells))) {
      as.numeric(chartr(",", ".", replace(cells, !is_number, NA)))
    } else {
      cells
    }
  })
  kept <- tryCatch(rlang::eval_tidy(options$rows, c(columns, numeric_comparisons())), error = conditionMessage)
  if (!is.logical(kept) || length(kept) != length(table$.row)) {
    abort_layout(table, "{.arg rows} must be TRUE or FALSE for each of its rows, not {describe_value(kept)}.")
  }
  kept_rows(table, kept)
}

# R would order text against a number by the alphabet, in which "9" follows 18.
numeric_comparisons <- function() {
  as_numbers <- function(cells) {
    numbers <- suppressWarnings(as.numeric(chartr(",", ".", cells)))
    odd <- unique(cells[is.na(numbers) & !is_no_answer(cells)])
    if (length(odd) > 0) inform_user("In {.arg rows}, what is no number is like NA: {first_few(quoted(odd))}.")
    numbers
  }
  lapply(list("<" = `<`, "<=" = `<=`, ">" = `>`, ">=" = `>=`), function(compare) {
    function(left, right) {
      if (is.character(left) && is.numeric(right)) left <- as_numbers(left)
      if (is.numeric(left) && is.character(right)) right <- as_numbers(right)
      compare(left, right)
    }
  })
}

# From a column for each trial to a row for each.
lengthened <- function(table, pattern) {
  wide <- grepl(pattern, names(table)) & !startsWith(names(table), ".")
  if (!any(wide)) abort_layout(table, "None of its columns matches {.arg trial_columns}.")
  ids <- vapply(regmatches(names(table)[wide], regexec(pattern, names(table)[wide])), `[`, "", 2)
  across <- order(rep(seq_along(table$.row), sum(wide)))
  c(lapply(table[!wide], rep, each = sum(wide)), list(
    .trial = rep(ifelse(is.na(ids), names(table)[wide], ids), length(table$.row)),
    .choice = do.call(c, unname(table[wide]))[across]
  ))
}

# For a table that may not be one of responses at all. Among others that are, it is passed over.
abort_layout <- function(table, message, frame = parent.frame()) {
  columns <- gsub("([{}])", "\\1\\1", first_few(quoted(grep("^[^.]", names(table), value = TRUE)), 60))
  abort_input(c(message[1], i = paste0("Its columns are ", columns, "."), message[-1]), "layout", frame)
}

# Renames the mapped columns to their roles. Other columns keep their names.
with_roles <- function(table, map, required) {
  # read.csv() calls the row numbers that write.csv() saved "X".
  if (all(c("X", "x") %in% names(table)) && !"X" %in% map) table <- table[names(table) != "X"]
  keys <- header_key(names(table))
  wanted <- header_key(map)
  absent <- union(setdiff(required, names(map)), intersect(required, names(map)[!wanted %in% keys]))
  if (length(absent) > 0) {
    abort_layout(table, c(
      "It has no column for {.field {absent}}.",
      i = "Say which to use, as in {.code columns = c({absent[1]} = \"its name\")}.",
      i = if ("participant" %in% absent) "If each file is one person, set {.code participant_from_file = TRUE}.",
      i = if (all(c("trial", "choice") %in% absent)) "If each trial has a column, name those in {.arg trial_columns}."
    ))
  }
  twice <- map[wanted %in% keys[duplicated(keys)]]
  refuse_any(twice, "It has more than one column called {.field {twice[[1]]}}. Rename or remove one.")
  found <- match(wanted, keys)
  others <- !seq_along(table) %in% found & nzchar(keys) & !duplicated(keys) & !keys %in% header_key(names(map))
  c(stats::setNames(table[found[!is.na(found)]], names(map)[!is.na(found)]), table[others])
}

button_labels <- function(table, buttons) {
  offered <- if (is.null(buttons)) {
    lapply(json_cells(table, "buttons"), unlist)
  } else {
    rep(list(buttons), length(table$choice))
  }
  # Labs mark a timeout by a number that no button could have. One just past the last is more likely a miscount.
  timed_out <- is.na(table$choice) | grepl("^(-[0-9]+|9{2,})$", table$choice)
  codes <- names(buttons) %||% (seq_len(max(lengths(offered), 0)) - 1 + (table[[".first_code"]][1] %||% 0))
  timed_out <- timed_out & !table$choice %in% codes
  number <- match(table$choice, codes)
  refuse_cells(
    table, "choice", !timed_out & (is.na(number) | number > lengths(offered)),
    "is not the number of a button",
    "Give every label in {.arg buttons}. Unless they are numbered from 0, name each by its code."
  )
  labels <- rep(NA_character_, length(number))
  labels[!timed_out] <- as_labels(
    as.character(unlist(offered))[(cumsum(lengths(offered)) - lengths(offered) + number)[!timed_out]]
  )
  labels
}

table_curves <- function(table, options) {
  table <- with_roles(table, options$map, unique(c("trial", "curve", "x", "y", names(options$columns))))
  refuse_cells(
    table, "trial", table[[".short"]] %||% FALSE, "is in a row with too few cells,", "Get a whole copy of the file."
  )
  table <- with_numbers(table, c("x", "y", "pick"), options$decimal)
  table$trial <- id_cells(table, "trial")
  table$curve <- id_cells(table, "curve")
  fixed <- tolower(table$curve) %in% c("prompt", "target", "drawing")
  table$curve[fixed] <- tolower(table$curve[fixed])
  for (column in intersect(c("condition", "participant"), names(table))) {
    labels <- text_cells(table, column)
    table[[column]] <- replace(labels, is_blank(labels), NA)
  }
  data_frame(!!!lapply(table[names(table) != ".short"], other_cells))
}
