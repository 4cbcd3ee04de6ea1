# From a user's rows of points to checked lessons.

#' @export
gather_responses.funclearn_lesson_model <- function(model, data, located) {
  x <- numbers_in(data, "x")
  report_unanswered(located$participant, is.na(x), "x")
  pick <- seq_along(x)
  if ("pick" %in% names(data)) {
    pick <- as_coordinates(replace(data[["pick"]], is.na(x), 0), noun = "row", arg = "responses$pick")
  }
  lessons <- lapply(
    rows_by_trial(located), function(rows) rows[order(replace(pick[rows], is.na(x[rows]), NA), na.last = NA)]
  )
  lessons <- lessons[lengths(lessons) > 0]
  twice <- unlist(lapply(lessons, function(rows) rows[duplicated(pick[rows])]))
  refuse_any(twice, c(
    "{.arg responses} gives one {.field pick} twice in a lesson: see {describe_rows(twice)}.",
    i = "Remove duplicated rows, and give each repeat of a task its own {.field trial}, or use {.arg by}."
  ))
  first <- vapply(lessons, min, 1L)
  points <- Map(
    function(rows, task) checked_picks(model, task, x[rows], rows), lessons, model$design[located$index[first]]
  )
  report_stand_ins(model, located$index[first])
  ordered <- model$options$order == "known"
  data_frame(
    row = first, rows = lessons, size = lengths(lessons), x = if (ordered) points else lapply(points, sort),
    ordered = ordered
  )
}

report_stand_ins <- function(model, index) {
  for (views in model$views[vapply(model$teachers, `[[`, TRUE, "models_learner")]) {
    tasks <- Map(function(task, view) replace(task, "learner", view["learner"]), model$design[index], views[index])
    for (note in unique(unlist(lapply(tasks, stand_in_note)))) inform_user("{note}")
  }
}

checked_picks <- function(model, task, x, rows) {
  check_lesson_size(task, length(x))
  if (model$options$order == "unknown") {
    check_size(
      length(x), 12, "points in a lesson for a sum over their orders",
      "Use `order = \"known\"` if the order was recorded, or shorter lessons."
    )
  }
  refuse <- function(offending, problem, remedy) {
    if (any(offending)) {
      abort_input(c(
        "In {.arg responses}, {problem}: see {describe_rows(rows[offending], x[offending])}.",
        i = "{remedy}"
      ))
    }
  }
  ends <- range(task$candidates)
  refuse(
    abs(x - mean(ends)) > 0.75 * diff(ends), "points lie far outside the candidates",
    "Give `x` in the task's units, not in pixels."
  )
  on_grid <- is_candidate(task, x)
  cells <- nearest_candidates(task, x)
  if (!model$options$click_noise) {
    refuse(!on_grid, "points are not candidates", "Set `click_noise = TRUE`.")
    refuse(
      !task$repeats & (duplicated(cells) | !open_candidates(task)[cells]),
      "points repeat ones already seen", "Set `repeats = TRUE` in the task, or `click_noise = TRUE`."
    )
  }
  ifelse(on_grid, task$candidates[cells], x)
}
