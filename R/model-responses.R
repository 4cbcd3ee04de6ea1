# One table of responses, whatever their kind. The user's rows stay whole and in order in `data`, and each
# response points to its own. A `person` is a row of `people`: a participant, within one level of each `by` column.

attached_fields <- c("data", "people", "given", "responses", "runs")

attach_responses <- function(model, data) {
  check_columns(data, model$columns, "responses")
  located <- locate_people(model, data)
  gathered <- gather_responses(model, data, located)
  responses <- data_frame(vec_slice(located, gathered$row), gathered, id = seq_len(nrow(gathered)))
  model[attached_fields] <- list(data, attr(located, "people"), responses, responses, attr(gathered, "runs"))
  keep_responses(model, usable_responses(responses, model$kind))
}

# For responses that are simulated, or were reported on before.
attach_quietly <- function(model, data) suppressMessages(attach_responses(model, data), "funclearn_message")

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
  reason <- responses[["unusable"]]
  for (each in unique(reason[!is.na(reason)])) {
    dropped <- which(reason == each)
    where <- describe_responses(responses, dropped)
    message <- c("{length(dropped)} {kind}{cli::qty(length(dropped))}{?s} left out: {each}.", i = "{first_few(where)}.")
    if (!anyNA(reason)) abort_input(c("No {kind} can be used.", x = message[[1]], message[2]))
    inform_user(message)
  }
  if (is.null(reason)) TRUE else is.na(reason)
}

describe_responses <- function(responses, rows) paste0(responses$participant[rows], " on trial ", responses$trial[rows])

# What joins each response back to the user's rows: the trial as they named it, and the number of its first row.
response_keys <- function(model) {
  rows <- vec_slice(model$data[intersect(c("trial", ".row"), names(model$data))], model$responses$row)
  replace(rows, "trial", list(as_labels(rows$trial)))
}

# The rows of the responses that each person gave.
person_rows <- function(model) unname(split(seq_len(nrow(model$responses)), model$responses$person))

sum_by_person <- function(model, values) as.vector(rowsum(values, model$responses$person))

# The rows of the data that the responses were made from, in the user's order.
used_rows <- function(model) sort(unlist(model$responses[["rows"]] %||% model$responses$row, use.names = FALSE))

# The user's other columns that are constant within each person, such as a group or an age.
person_columns <- function(model) {
  used <- c("participant", "trial", ".row", model$by, model$columns, model$optional)
  others <- model$data[!names(model$data) %in% used]
  if (ncol(others) == 0) {
    return(data_frame(.size = nrow(model$people)))
  }
  rows <- model$responses[["rows"]] %||% model$responses$row
  person <- rep(model$responses$person, lengths(rows))
  group_values(vec_slice(others, unlist(rows, use.names = FALSE)), person)
}

locate_people <- function(model, data) {
  located <- locate_rows(model$info, data)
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

# The trials' condition stands in for a column of that name.
with_conditions <- function(model, data, index) {
  if (!"condition" %in% names(data) && !anyNA(model$info$condition)) data$condition <- model$info$condition[index]
  data
}

by_columns <- function(model, data, index) {
  data <- with_conditions(model, data, index)
  check_columns(data, model$by, "responses")
  data_frame(!!!lapply(rlang::set_names(model$by), function(name) {
    labels <- as_labels(data[[name]], arg = paste0("responses$", name))
    if (is.character(data[[name]]) || is.integer64(data[[name]])) labels else plain_values(data[[name]])
  }))
}

as_by <- function(by, model) {
  for (name in by) check_string(name, "by")
  taken <- intersect(by, c("participant", "trial", model$columns, names(all_parameters(model)), fit_columns))
  refuse_any(taken, "{.arg by} can't be {.val {taken}}, which the fit uses. Copy that column under another name.")
  if (length(by) > 0) unique(as.character(by))
}

fit_columns <- c("loglik", "n", "df", "bic", "rmse", "n_trials", "at_bound", "identified", "p_guessing")

# What people answered, however their rows were ordered and whichever model reads them.
given_answers <- function(model) {
  given <- model$given
  given[intersect(c("participant", "trial", "size", model$columns), names(given))]
}

report_unanswered <- function(participant, unanswered, what) {
  if (all(unanswered)) abort_input("{.arg responses} holds no answers: every {what} is missing.")
  if (any(unanswered)) {
    silent <- setdiff(participant, participant[!unanswered])
    inform_user(c(
      "Left out {sum(unanswered)} row{?s} of {.arg responses} with no {what}.",
      i = if (length(silent) > 0) "No answers at all from {first_few(quoted(silent))}."
    ))
  }
}

# For kinds whose response is all that a person gave in a trial: the rows of each, in the responses' order.
rows_by_trial <- function(located) {
  groups <- vctrs::vec_group_loc(located[c("rank", "index", "person")])
  groups$loc[vctrs::vec_order(groups$key)]
}
