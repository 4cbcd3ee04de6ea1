# Simulated participants of a whole study. experiment-dry-run-records.R writes their files.

#' A dry run of a study
#'
#' Simulates participants, and writes their results just as the page would. You can then write your
#' whole analysis, from [read_study()] on, and pre-register it before anyone takes part.
#' `simulate(study, learner, n, dir)` is the same as `simulate_study()`.
#'
#' People are dealt out to the study's cells as real ones are. They answer survey questions at
#' random, and give each option equally often. Any parameter that you do not give is drawn for each
#' person and block from plausible values, lapses and habits included.
#'
#' Groups that people already belong to, such as children and adults, are a [survey_question()] and
#' not a condition. Name a parameter's values by that question's options, as in
#' `lengthscale = c(child = 1, adult = 2)`, and each person gets the value that goes with their
#' answer.
#'
#' Their ids start with `simulated_`. If their files get among real results, they count as test runs
#' and are not read. Every dry run numbers its people from 1. So to mix people of two models, read
#' two dry runs apart, change one's ids with `paste0(participant, "b")`, and `rbind()` the tables.
#' Take each one's [participant_flow()] before that.
#'
#' @param study,object A [study()].
#' @param learner A `funclearn_learner` for everyone, or a fit of a pilot, whose people are
#'   resampled within each condition that it had. Or a list of them, named by condition or by block.
#'   A teaching block takes a teacher, and otherwise gets the greedy one.
#' @param n A whole number of people who start.
#' @param dir A string: the folder to write, which must be new or empty. It also serves
#'   [read_experiment()].
#' @param ... Numeric vectors of parameters, such as `gamma = 2`, for every block that has them.
#'   Each has one value, one for each person, or one for each condition or survey option by name.
#'   For `simulate()`, the arguments of `simulate_study()`.
#' @param dropouts A number from 0 to 1: the chance that a person leaves at some point before the
#'   end.
#' @param failed_checks A number from 0 to 1: the chance that a person fails every attention check.
#' @param failed_comprehension A number from 0 to 1: the chance that a person never passes the
#'   comprehension questions.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @return `dir`, invisibly. Its attribute `"parameters"` has a data frame of the true values for
#'   each block.
#' @examples
#' trials <- roughness_trials(n_per_condition = 2, seed = 1)
#' plan <- study(task_block(trials, "main", attention_checks = 1), conditions = c("short", "long"))
#' windows <- c(short = 2, long = 8)
#' dir <- simulate(plan, maxent_learner(), 12, tempfile(), window = windows, dropouts = 0.2)
#' participant_flow(exclude_participants(read_study(dir)))
#' @export
simulate_study <- function(study, learner, n, dir, ..., dropouts = 0, failed_checks = 0,
                           failed_comprehension = 0, seed = NULL) {
  check_class(study, "funclearn_study", "study")
  check_count(n, upper = 1e4)
  check_string(dir)
  check_number(dropouts, 0, 1)
  check_number(failed_checks, 0, 1)
  check_number(failed_comprehension, 0, 1)
  if (length(list.files(dir, all.files = TRUE, no.. = TRUE)) > 0) {
    abort_input(c(
      "{.file {dir}} already has content.",
      i = "Keep simulated results in a folder of their own."
    ))
  }
  cells <- study_cells(study)
  with_seed(seed, {
    people <- dry_run_people(n, cells, dropouts, failed_checks, failed_comprehension)
    people$answers <- vctrs::vec_chop(survey_answers(study, n))
    blocks <- simulated_blocks(study, learner, people, rlang::list2(...))
    make_folder(dir)
    stored <- list(funclearn_format = experiment_format, trials = study_designs(study))
    saveRDS(stored, file.path(dir, "design.rds"))
    for (i in seq_len(n)) {
      records <- session_records(study, row_of(people, i), blocks, has_cells = nrow(cells) > 1)
      session <- simulated_session_id(i, people$participant[i], records)
      write_simulated_session(records, people$participant[i], session, dir)
    }
  })
  parameters <- lapply(blocks, `[[`, "parameters")
  by_block <- split(parameters, block_names(blocks))
  invisible(structure(dir, parameters = lapply(by_block, stack_rows)))
}

#' @rdname simulate_study
#' @export
simulate.funclearn_study <- function(object, ...) simulate_study(object, ...)

# A row for each person: their id, what will go wrong with them, and their cell.
dry_run_people <- function(n, cells, dropouts, failed_checks, failed_comprehension) {
  people <- data_frame(
    participant = simulated_ids(n),
    leaves = stats::runif(n) < dropouts,
    fails_checks = stats::runif(n) < failed_checks,
    fails_comprehension = stats::runif(n) < failed_comprehension
  )
  data_frame(people, dealt_cells(cells, people$leaves))
}

# Each person's `cell`, `condition`, `order` and `list`, if they come one after another.
dealt_cells <- function(cells, leaves) {
  places <- list(cell = integer(), status = character(), quiet_seconds = 0)
  for (i in seq_along(leaves)) {
    places$cell[i] <- emptiest_cell(places, nrow(cells))
    places$status[i] <- if (leaves[i]) "left" else "finished"
  }
  data_frame(cell = places$cell, vec_slice(cells, places$cell + 1))
}

# A table of `n` people's answers, with a column for each survey question that has options.
survey_answers <- function(study, n) {
  questions <- unlist(lapply(study_parts(study, "questions"), `[[`, "questions"), recursive = FALSE)
  questions <- questions[!duplicated(names(questions))]
  is_grouping <- function(question) question$type == "choice" && is.null(question$correct)
  deal <- function(question) {
    options <- question$options[sample.int(length(question$options))]
    rep_len(options, n)[sample.int(n)]
  }
  vctrs::new_data_frame(lapply(Filter(is_grouping, questions), deal), n = as.integer(n))
}

# An element for each block in each condition; see simulated_block(). `given` has the values of
# parameters that the user set.
simulated_blocks <- function(study, learner, people, given) {
  if (length(given) > 0) check_named_list(given, "...")
  given <- Map(values_by_person, given, names(given), list(people))
  blocks <- list()
  for (condition in unique(people$condition)) {
    rows <- which(people$condition %in% condition)
    own_people <- vec_slice(people, rows)
    own_given <- lapply(given, `[`, rows)
    for (block in study_parts_shown(study, "block", condition)) {
      simulated <- simulated_block(block, condition, learner, own_people, own_given)
      blocks <- c(blocks, list(simulated))
    }
  }
  known <- unlist(lapply(blocks, function(block) names(block$parameters)))
  check_parameter_names(names(given), setdiff(known, "participant"), "...", "the study")
  blocks
}

# One block for the `people` of one condition: its `name` and `condition`, their `parameters`, and a
# list of each one's `responses`.
simulated_block <- function(block, condition, learner, people, given) {
  model <- block_model(block, agent_for(learner, block, condition), condition)
  given <- given[names(given) %in% names(model_parameters(model))]
  population <- if (length(given) > 0) function(n) given
  parameters <- draw_population(model, nrow(people), population)
  parameters$participant <- people$participant

  trials <- lapply(people$list, function(list) listed_trials(block, condition, list))
  plan <- data_frame(
    index = unlist(trials, use.names = FALSE),
    person = rep(seq_along(trials), lengths(trials))
  )
  responses <- simulated_rows(model, plan, parameters)
  list(
    name = block$name,
    condition = condition,
    parameters = parameters,
    responses = split(responses, responses$participant)
  )
}

# The user's values of the parameter with this `name`, as one for each of the `people`.
values_by_person <- function(values, name, people) {
  if (!is.null(names(values))) {
    return(unname(values[named_groups(values, name, people)]))
  }
  if (!length(values) %in% c(1, nrow(people))) {
    abort_input("{.arg {name}} must have one value, one for each person, or be named by condition.")
  }
  rep_len(values, nrow(people))
}

# Each person's condition, or their answer to a question: whichever the `values` are named by.
named_groups <- function(values, name, people) {
  groupings <- c(list(condition = people$condition), stack_rows(people$answers))
  groupings <- Filter(Negate(anyNA), lapply(groupings, as_labels, allow_na = TRUE))
  matching <- Filter(function(groups) all(groups %in% names(values)), groupings)
  if (length(matching) == 1) {
    return(matching[[1]])
  }
  if (length(matching) > 1) {
    abort_input(c(
      "The names of {.arg {name}} suit each of {.field {names(matching)}}.",
      i = "Give those different options, so that it is clear which is meant."
    ))
  }
  levels <- vapply(groupings, function(groups) toString(quoted(sorted_labels(groups))), "")
  offered <- paste(names(groupings), "has", levels, collapse = "; ")
  abort_input(c(
    "{.arg {name}} is named, but not by all the conditions, or all the options of a question.",
    i = if (length(groupings) > 0) "In this study, {offered}.",
    i = if (length(groupings) == 0) "Give the study {.arg conditions}, or a {.fn survey_question}."
  ))
}

# The learner, teacher or fit that answers a block. A list by block may hold lists by condition, or
# the other way round.
agent_for <- function(learner, block, condition) {
  if (!rlang::is_bare_list(learner)) {
    return(learner)
  }
  name <- intersect(c(block$name, condition), names(learner))
  if (length(name) == 0) {
    abort_input(c(
      "{.arg learner} names neither the block {.val {block$name}} nor its conditions.",
      i = "Give one model for everyone, or name the list by the study's blocks or conditions."
    ))
  }
  agent_for(learner[[name[1]]], block, condition)
}

# The model that a block's responses are drawn from. A fit lends its people of the same condition,
# if it has any, and otherwise all of them.
block_model <- function(block, agent, condition) {
  page <- block$page
  if (inherits(agent, "funclearn_fit")) {
    model <- planned_model(agent, block$trials)
    alike <- agent$estimates[["condition"]] %in% condition
    if (any(alike)) model$fitted <- vec_slice(model$fitted, alike)
    return(model)
  }
  switch(page$task,
    choice = planned_model(agent, block$trials, lapse = TRUE),
    teaching = {
      teacher <- if (inherits(agent, "funclearn_learner")) optimal_teacher("greedy") else agent
      planned_model(teacher, block$trials, n_points = page$n_points)
    },
    prediction = planned_model(agent, block$trials, limits = page$trials[[1]]$limits$y),
    planned_model(agent, block$trials)
  )
}

# The rows of the block's trials that someone meets, as inst/experiment/blocks.js chooses them.
# `list` is the number of their list, from 0.
listed_trials <- function(block, condition, list) {
  if (condition %in% names(block$lists)) {
    block$lists[[condition]]
  } else {
    block$lists[[list %% length(block$lists) + 1]]
  }
}
