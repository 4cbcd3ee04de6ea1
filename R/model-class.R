# A model joins a learner or teacher to a design, and turns one kind of response into a likelihood.
# Fitting, validation and recovery are written once, against the generics in this file.
#   info        a row for each trial of the design: trial, condition, participant
#   settings    the learner's parameters. Changing one is costly, so they are searched on `grid`.
#   parameters  those of the response, such as gamma, which are cheap to change
#   recipe      the learner or teacher and the options, to build the model for another design
#   responses   once attached, a row for each response, sorted: participant, trial, index (a row of
#               info), person (the participant's rank), size (the choices or points in it) and
#               whatever the kind needs
new_model <- function(kind, name, info, settings, parameters, resolution, ...) {
  free <- names_where(c(settings, parameters), is_free)
  grid <- combinations(grid_axes(settings, resolution))
  structure(
    list(
      kind = kind, name = name, info = info, settings = settings, parameters = parameters,
      resolution = resolution, grid = grid, keys = vapply(grid, setting_key, ""), df = length(free), ...
    ),
    class = c(paste0("funclearn_", kind, "_model"), "funclearn_model")
  )
}

# Checks a user's data frame and returns the model with it attached.
attach_responses <- function(model, responses) UseMethod("attach_responses")

# All that a learner's setting implies for some rows of the responses.
model_state <- function(model, setting, rows) UseMethod("model_state")

# The log-likelihood of each of a state's rows.
state_loglik <- function(model, state, parameters) UseMethod("state_loglik")

# Simulated responses, in the user's layout. `design` has participant and index, and `people` has
# participant and the parameters.
draw_responses <- function(model, design, people) UseMethod("draw_responses")

# What must be equal for two fits to be comparable.
model_data <- function(model) UseMethod("model_data")

# What predict() returns for a fit.
predict_responses <- function(model, people) UseMethod("predict_responses")

# Named summaries of the attached responses, for predictive checks.
response_statistics <- function(model) UseMethod("response_statistics")

# Plausible response parameters for `n` people, as a list.
typical_parameters <- function(model, n) UseMethod("typical_parameters")

# Each response's log probability under guessing, or NULL where responses are continuous.
guess_loglik <- function(model) UseMethod("guess_loglik")

#' @export
guess_loglik.default <- function(model) NULL

# The log-likelihood of every response under its participant's row of `people`.
pointwise_loglik <- function(model, people) UseMethod("pointwise_loglik")

#' @export
pointwise_loglik.default <- function(model, people) {
  unlist(for_each_person(model, people, function(state, person, rows) {
    state_loglik(model, state, person)
  }), use.names = FALSE)
}

for_each_person <- function(model, people, use) {
  groups <- participant_rows(model)
  Map(function(rows, i) {
    person <- row_of(people, i)
    use(model_state(model, person[names(model$settings)], rows), person, rows)
  }, groups, match(names(groups), people$participant))
}

participant_rows <- function(model) {
  person <- model$responses$person
  rows <- rows_by_code(person, seq_len(max(person)))
  rows <- rows[lengths(rows) > 0]
  stats::setNames(rows, model$responses$participant[cumsum(lengths(rows))])
}

# For BIC, the observations of each group of responses. Counting a drawing or a lesson as one would
# leave a person who gave just one with no penalty at all.
observations <- function(model, groups) {
  totals <- cumsum(model$responses$size[unlist(groups, use.names = FALSE)])[cumsum(lengths(groups))]
  diff(c(0L, totals))
}

model_parameters <- function(model) c(model$settings, model$parameters)

keep_responses <- function(model, rows) {
  model$responses <- take_rows(model$responses, rows)
  model
}

setting_key <- function(setting) paste(sprintf("%.17g", as.double(unlist(setting))), collapse = " ")

# The checked participant and trial of each of a user's rows. `design` is anything with an `info`.
locate_responses <- function(design, responses) {
  people <- coded_labels(responses[["participant"]], arg = "responses$participant")
  trials <- coded_labels(responses[["trial"]], arg = "responses$trial")
  participant <- people$text[people$code]
  index <- match_respelt(trials$text, design$info$trial)[trials$code]
  # A participant's own trial comes before a shared one of the same name.
  if (!all(is.na(design$info$participant))) {
    own <- match(own_trial_ids(participant, trials$text[trials$code]), design$info$trial)
    index[!is.na(own)] <- own[!is.na(own)]
  }
  unknown <- which(is.na(index))
  if (length(unknown) > 0) {
    abort_input(c(
      "{.arg responses} names trials that are not in the design.",
      x = "See {describe_rows(unknown, trials$text[trials$code[unknown]])}.",
      i = "The design's trials are {first_few(quoted(design$info$trial))}. Correct or remove the rows."
    ))
  }
  recorded <- responses[["stimulus_checksum"]]
  changed <- if (is.numeric(recorded)) which(abs(recorded - design$info$checksum[index]) > 1e-5 * recorded)
  if (length(changed) > 0) {
    abort_input(c(
      "These are not the stimuli that the participants saw in {describe_rows(changed)}.",
      i = "Get those from {.fn read_experiment}. If you changed them on purpose, remove the column
      {.field stimulus_checksum} from {.arg responses}."
    ), "different_data")
  }
  new_table(
    participant = participant, trial = design$info$trial[index], index = index,
    person = label_ranks(people$text)[people$code]
  )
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
