# Which of a table's columns has which role. A map is a character vector of the columns' names,
# named by their roles.

response_roles <- c(
  "participant", "trial", "choice", "x", "y", "pick", "step", "response", "rt", "buttons",
  "attention_check", "passed"
)

# The user's `columns`, with every other role mapped to the column of its own name.
as_column_map <- function(columns, roles) {
  if (!is.null(columns)) {
    if (!is.character(columns) || anyNA(columns) || !rlang::is_dictionaryish(columns)) {
      abort_input("{.arg columns} must be named text, as in {.code c(trial = \"item\")}.")
    }
    for (role in names(columns)) check_option(role, roles, "names(columns)")
  }
  overridden_map(rlang::set_names(roles), columns)
}

# Puts the `preferred` entries first. A role then has no other column, and a column no other role.
overridden_map <- function(map, preferred) {
  has_role <- names(map) %in% names(preferred)
  has_column <- header_key(map) %in% header_key(preferred)
  c(preferred, map[!has_role & !has_column])
}

# Adds a platform's `usual` columns to the map. They yield to the user's `columns`, and to a column
# of the table that has the role's own name.
with_usual_columns <- function(map, usual, table, columns) {
  is_mapped <- names(usual) %in% names(columns) | usual %in% columns
  overridden_map(map, usual[!is_mapped & !has_columns(table, names(usual))])
}

has_columns <- function(table, names) header_key(names) %in% header_key(names(table))

# with_roles() for a table of responses, whose answer is a `choice` or else an `x`. Roles that do
# not go with its answer are not given, unless they are among those that the user `mapped`.
with_answer_roles <- function(table, map, mapped) {
  has <- function(role) has_columns(table, map[role])
  if (has("x") && !has("choice")) {
    answer <- "x"
    idle <- if (!has("step")) "response"
  } else {
    answer <- "choice"
    idle <- c("x", "y", "pick", "step", "response")
  }
  required <- c("participant", "trial", answer, mapped)
  if (has("attention_check")) required <- c(required, "passed")
  map <- map[!names(map) %in% setdiff(idle, mapped)]
  with_roles(table, map, unique(required))
}

# Renames the mapped columns to their roles, and puts them first. Other columns keep their names,
# and go if they have none or one that is taken.
with_roles <- function(table, map, required) {
  # read.csv() calls the row numbers that write.csv() saved "X".
  if (all(c("X", "x") %in% names(table)) && !"X" %in% map) table <- table[names(table) != "X"]
  keys <- header_key(names(table))
  wanted <- header_key(map)
  position <- match(wanted, keys)
  is_found <- !is.na(position)

  unmapped <- setdiff(required, names(map))
  unfound <- intersect(required, names(map)[!is_found])
  refuse_absent_roles(table, union(unmapped, unfound))
  twice <- map[wanted %in% keys[duplicated(keys)]]
  refuse_any(
    twice,
    "It has more than one column called {.field {twice[[1]]}}. Rename or remove one."
  )

  mapped <- stats::setNames(table[position[is_found]], names(map)[is_found])
  has_free_name <- nzchar(keys) & !duplicated(keys) & !keys %in% header_key(names(map))
  is_other <- !seq_along(table) %in% position
  c(mapped, table[is_other & has_free_name])
}

refuse_absent_roles <- function(table, absent) {
  if (length(absent) == 0) {
    return()
  }
  id_hint <- if ("participant" %in% absent) {
    "If each file is one person, set {.code participant_from_file = TRUE}."
  }
  wide_hint <- if (all(c("trial", "choice") %in% absent)) {
    "If each trial has a column, name those in {.arg trial_columns}."
  }
  abort_layout(table, c(
    "It has no column for {.field {absent}}.",
    i = "Say which to use, as in {.code columns = c({absent[1]} = \"its name\")}.",
    i = id_hint,
    i = wide_hint
  ))
}

# An error that lists the columns of a table that may not be one of responses at all. Among others
# that are, it is passed over.
abort_layout <- function(table, message, frame = parent.frame()) {
  own_names <- grep("^[^.]", names(table), value = TRUE)
  listing <- with_braces_escaped(first_few(quoted(own_names), 60))
  columns <- paste0("Its columns are ", listing, ".")
  abort_input(c(message[1], i = columns, message[-1]), "layout", frame)
}
