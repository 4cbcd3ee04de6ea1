# One table of responses, whatever their kind. The user's rows stay whole and in order in `data`,
# and each response points to its own. A `person` is a row of `people`: a participant, within one
# level of each `by` column.

# What attach_responses() adds to a model. `given` is all of the responses, and `responses` those
# that are fitted.
attached_fields <- c("data", "people", "given", "responses", "runs")

# The columns of a fit's table that are neither parameters nor the user's.
fit_columns <- c(
  "loglik", "n", "df", "bic", "rmse", "n_trials", "at_bound", "identified", "p_guessing"
)

# The user's columns that hold an answer, with their own names for the inputs.
users_columns <- function(model) with_input_names(model$columns, model[["inputs"]] %||% "x")

# Checks the user's `data`, and gives the model their responses.
attach_responses <- function(model, data) {
  check_columns(data, users_columns(model), "responses")
  located <- locate_people(model, data)
  gathered <- gather_responses(model, data, located)
  responses <- data_frame(vec_slice(located, gathered$row), gathered, id = seq_len(nrow(gathered)))

  model$data <- data
  model$people <- attr(located, "people")
  model$given <- responses
  model$responses <- responses
  # The field is there even for a kind that has no runs.
  model["runs"] <- list(attr(gathered, "runs"))
  keep_responses(model, usable_responses(responses, model$kind))
}

# For responses that are simulated, or were reported on before.
attach_quietly <- function(model, data) {
  suppressMessages(attach_responses(model, data), classes = "funclearn_message")
}

# `kept` flags responses, and TRUE is all. People who are left with none go too.
keep_responses <- function(model, kept) {
  if (isTRUE(kept) && all(tabulate(model$responses$person, nrow(model$people)) > 0)) {
    return(model)
  }
  model$responses <- vec_slice(model$responses, kept)
  left <- sort(unique(model$responses$person))
  model$people <- vec_slice(model$people, left)
  model$responses$person <- match(model$responses$person, left)
  model
}

# Says which responses are left out and why, and flags the others.
usable_responses <- function(responses, kind) {
  reasons <- responses[["unusable"]]
  if (is.null(reasons)) {
    return(TRUE)
  }
  is_usable <- is.na(reasons)
  for (reason in unique(reasons[!is_usable])) {
    dropped <- which(reasons == reason)
    what <- "{length(dropped)} {kind}{cli::qty(length(dropped))}{?s} left out: {reason}."
    where <- "{first_few(describe_responses(responses, dropped))}."
    if (!any(is_usable)) {
      abort_input(c("No {kind} can be used.", x = what, i = where))
    }
    inform_user(c(what, i = where))
  }
  is_usable
}

describe_responses <- function(responses, rows) {
  paste0(responses$participant[rows], " on trial ", responses$trial[rows])
}

# What joins each response back to the user's rows: the trial as they named it, and the number of
# its first row.
response_keys <- function(model) {
  columns <- intersect(c("trial", ".row"), names(model$data))
  keys <- vec_slice(model$data[columns], model$responses$row)
  keys$trial <- as_labels(keys$trial)
  keys
}

# The rows of the responses that each person gave.
person_rows <- function(model) {
  unname(split(seq_len(nrow(model$responses)), model$responses$person))
}

# `values` has one for each response.
sum_by_person <- function(model, values) as.vector(rowsum(values, model$responses$person))

# For each response, the rows of the data that it was made from.
rows_of_responses <- function(model) model$responses[["rows"]] %||% model$responses$row

# All of those, in the user's order.
used_rows <- function(model) sort(unlist(rows_of_responses(model), use.names = FALSE))

# The user's other columns that are constant within each person, such as a group or an age.
person_columns <- function(model) {
  used <- c("participant", "trial", ".row", model$by, users_columns(model), model$optional)
  others <- model$data[!names(model$data) %in% used]
  if (ncol(others) == 0) {
    return(data_frame(.size = nrow(model$people)))
  }
  rows <- rows_of_responses(model)
  person <- rep(model$responses$person, lengths(rows))
  group_values(vec_slice(others, unlist(rows, use.names = FALSE)), person)
}

# The table of locate_rows(), with each row's `person`. The `people` are an attribute.
locate_people <- function(model, data, arg = "responses") {
  located <- locate_rows(model$info, data, arg)
  first <- vctrs::vec_unique_loc(located$rank)
  first <- first[order(located$rank[first])]
  people <- data_frame(participant = located$participant[first])
  located$person <- located$rank

  if (length(model$by) > 0) {
    keys <- data_frame(.rank = located$rank, by_columns(model, data, located$index))
    distinct <- vctrs::vec_sort(vctrs::vec_unique(keys))
    people <- data_frame(vec_slice(people, distinct$.rank), distinct[model$by])
    located$person <- vctrs::vec_match(keys, distinct)
  }
  structure(located, people = people)
}

# The trials' condition stands in for a column of that name. `index` gives each row's trial.
with_conditions <- function(model, data, index) {
  if (!"condition" %in% names(data) && !anyNA(model$info$condition)) {
    data$condition <- model$info$condition[index]
  }
  data
}

# A factor with each response's level of the user's `column`, or of the trials' condition. Trials
# without conditions have the one level "All".
response_levels <- function(model, column, arg = "by") {
  check_option(column, union(setdiff(names(model$data), ".row"), "condition"), arg)
  if (column %in% names(model$data)) {
    return(group_factor(vec_slice(model$data[column], model$responses$row)))
  }
  conditions <- model$info["condition"]
  if (all(is.na(conditions))) conditions$condition <- "All"
  group_factor(vec_slice(conditions, model$responses$index))
}

# Each row's level of each `by` column. Factors and numbers keep their type, and so their order.
by_columns <- function(model, data, index) {
  data <- with_conditions(model, data, index)
  check_columns(data, model$by, "responses")
  levels_in <- function(name) {
    column <- data[[name]]
    # This also refuses missing values, whatever the type.
    labels <- as_labels(column, arg = paste0("responses$", name))
    if (is.character(column) || is.integer64(column)) labels else plain_values(column)
  }
  data_frame(!!!lapply(rlang::set_names(model$by), levels_in))
}

# The user's `by` as distinct names of columns, or NULL.
as_by <- function(by, model) {
  for (name in by) {
    check_string(name, "by")
  }
  reserved <- c(
    "participant", "trial", users_columns(model), names(all_parameters(model)), fit_columns
  )
  taken <- intersect(by, reserved)
  refuse_any(
    taken,
    "{.arg by} can't be {.val {taken}}, which the fit uses. Copy that column under another name."
  )
  if (length(by) > 0) unique(as.character(by))
}

# What people answered, however their rows were ordered and whichever model reads them.
given_answers <- function(model) {
  given <- model$given
  columns <- c("participant", "trial", "size", answer_columns(model))
  answers <- given[intersect(columns, names(given))]
  answers$x <- in_name_order(answers[["x"]])
  answers
}

# Tells of the rows that are flagged as `unanswered`. `what` names the answer that they lack.
report_unanswered <- function(participant, unanswered, what) {
  if (all(unanswered)) {
    abort_input("{.arg responses} holds no answers: every {what} is missing.")
  }
  if (any(unanswered)) {
    silent <- setdiff(participant, participant[!unanswered])
    inform_user(c(
      "Left out {sum(unanswered)} row{?s} of {.arg responses} with no {what}.",
      i = if (length(silent) > 0) "No answers at all from {first_few(quoted(silent))}."
    ))
  }
}

# For kinds whose response is all that a person gave in a trial: the rows of each, in the responses'
# order.
rows_by_trial <- function(located) {
  groups <- vctrs::vec_group_loc(located[c("rank", "index", "person")])
  groups$loc[vctrs::vec_order(groups$key)]
}
