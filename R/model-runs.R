# What the models of predictions and of searches share. Their responses are steps of runs (see trials-runs.R), and
# each has its `run`, its `position` there and its `turn` among that run's asked rows. The runs stay whole in
# `model$runs`, so a step that is not fitted still teaches.

new_run_model <- function(kind, design, agent, curves, typical, columns, parameters, ranges, options, ...) {
  check_learner_class(agent, "learner")
  # Each participant has their own origin, so that a fit does not depend on the functions that others met.
  owner <- vctrs::vec_group_id(design$info$participant)
  origins <- lapply(group_rows(owner), function(chosen) {
    if (length(unlist(typical[chosen])) == 0) {
      trials <- describe_rows(quoted(design$info$trial[chosen]), noun = "trial")
      abort_input("Nothing can be learned in {trials}: no step shows a {.field y}.")
    }
    run_origin(design, chosen, curves, typical)
  })
  learners <- lapply(origins, for_design, learner = agent)
  alike <- vctrs::vec_group_id(learners)
  observers <- data_frame(learner = c(alike), run_columns(origins, c("level", "sd")))
  learners <- learners[!duplicated(alike)]
  described <- describe_origins(agent, learners)
  distinct <- vapply(curves, function(curve) length(unique(curve$x[!is.na(curve$y)])), 1)
  longest <- stats::setNames(max(distinct), design$info$trial[which.max(distinct)])
  # A curve leaves out repeats, which fill a memory too.
  attr(longest, "points") <- max(vapply(design$runs, function(run) sum(!is.na(run$y)), 1))
  new_model(
    kind, design, agent, design$info, columns,
    settings = learner_parameters(learners[[1]], curves, longest), parameters = parameters, ranges = ranges,
    baseline = guessing_learner(), description = described, options = options, ordered = TRUE, learners = learners,
    observers = vec_slice(observers, owner), ...
  )
}

# Runs with an `index`, each with its `observer` as src/core/responses/runs.h takes it.
observed_runs <- function(model, runs) {
  observers <- vec_slice(model$observers, vapply(runs, `[[`, 1L, "index"))
  met <- unique(observers$learner)
  learners <- if (!is_baseline(model)) lapply(model$learners[met], core_learner, rlang::names2(model$settings))
  .mapply(function(run, learner, level, sd) {
    c(run, list(observer = list(learner = learners[[learner]], level = level, sd = sd)))
  }, list(runs, match(observers$learner, met), observers$level, observers$sd), NULL)
}

# A run is a participant's steps in one trial, whichever levels of `by` it passes through. Simulated people meet a
# trial afresh in each of their conditions, and their steps then start again.
run_numbers <- function(located, step) {
  keys <- located[c("rank", "index")]
  if (vctrs::vec_duplicate_any(vec_slice(data_frame(keys, step = step), which(step > 0)))) keys$person <- located$person
  vctrs::vec_rank(keys, ties = "dense")
}

runs_in <- function(model, data, located, arg = "responses") {
  check_columns(data, "step", arg)
  runs <- as_runs(model$design, data, run_numbers(located, numbers_in(data, "step", arg)), located$rank, arg)
  lapply(runs, function(run) c(run, index = located$index[run$rows[1]]))
}

# A row for each asked row of some runs.
run_turns <- function(runs) {
  asked <- lapply(runs, `[[`, "asked")
  run <- rep(seq_along(runs), lengths(asked))
  rows <- lapply(runs, `[[`, "rows")
  at <- (cumsum(lengths(rows)) - lengths(rows))[run] + unlist(asked)
  data_frame(
    row = unlist(rows)[at], size = 1L, vec_slice(run_columns(runs, c("step", "x", "y")), at),
    run = run, position = unlist(asked), turn = sequence(lengths(asked))
  )
}

# Calls `use(run, setting, parameters)` for each person's rows of each run, with those rows as the asked ones. `data`
# is the rows that were fitted, or new ones with a history of their own. Returns the results and their `rows`.
map_turns <- function(model, data, located, people, use) {
  runs <- observed_runs(model, model[["runs"]] %||% runs_in(model, data, located, "newdata"))
  rows <- lapply(runs, `[[`, "rows")
  place <- match(data$.row, (model[["data"]] %||% data)$.row[unlist(rows)])
  turns <- data_frame(run = rep(seq_along(rows), lengths(rows))[place], position = sequence(lengths(rows))[place])
  values <- split_values(model, people)
  lapply(group_rows(data_frame(turns["run"], located["person"])), function(own) {
    own <- own[order(turns$position[own])]
    person <- values[[located$person[own[1]]]]
    if (!is.na(place[own[1]])) {
      run <- replace(runs[[turns$run[own[1]]]], "asked", list(turns$position[own]))
      c(list(rows = own), use(run, person$setting, person$parameters))
    }
  })
}

# The design's runs that a plan calls for. Each has its `index` and, for each asked row, its row of the `plan`.
planned_runs <- function(model, plan) {
  from_design <- function(index, ...) utils::modifyList(model$design$runs[[index]], list(index = index, ...))
  if (is.null(plan[["position"]])) {
    sizes <- lengths(lapply(model$design$runs, `[[`, "asked"))
    check_size(sum(as.double(sizes[plan$index])), 1e7, "responses to simulate")
    asking <- which(sizes[plan$index] > 0)
    return(lapply(asking, function(i) from_design(plan$index[i], plan = rep(i, sizes[plan$index[i]]))))
  }
  located <- data_frame(rank = plan$participant, plan[c("index", "person")])
  lapply(group_rows(run_numbers(located, plan$position)), function(rows) {
    rows <- rows[order(plan$position[rows])]
    from_design(plan$index[rows[1]], asked = plan$position[rows], plan = rows)
  })
}

# The row of the plan that each of a run's rows goes with: that of the next asked one.
plan_rows <- function(run) run$plan[pmin(findInterval(seq_along(run$x) - 1, run$asked) + 1, length(run$asked))]

# How well each response did, or NA, with the attribute "label".
learning_scores <- function(model) UseMethod("learning_scores")

# Simulated rows, with the user's own name for each trial and their other columns that are constant within one.
with_trial_columns <- function(model, rows) {
  responses <- model$responses
  others <- setdiff(names(model$data), c(setdiff(names(rows), "trial"), ".row"))
  run <- vctrs::vec_group_id(responses$run)
  of_runs <- group_values(vec_slice(model$data[others], responses$row), run)
  replace(rows, names(of_runs), vec_slice(of_runs, run[rows$.response]))
}
