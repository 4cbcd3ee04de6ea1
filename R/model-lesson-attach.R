# From a user's rows of points to checked lessons.

#' @export
attach_responses.funclearn_lesson_model <- function(model, responses) {
  located <- locate_responses(model, responses)
  x <- as_coordinates(responses[["x"]], allow_na = TRUE, noun = "row", arg = "responses$x")
  report_unanswered(located$participant, is.na(x), "x")
  rows <- which(!is.na(x))
  pick <- seq_along(x)
  if ("pick" %in% names(responses)) {
    pick <- as_coordinates(replace(responses[["pick"]], is.na(x), 0), noun = "row", arg = "responses$pick")
  }
  person <- located$person
  rows <- rows[order(person[rows], located$index[rows], pick[rows])]
  starts <- c(TRUE, diff(person[rows]) != 0 | diff(located$index[rows]) != 0)
  twice <- rows[!starts & c(FALSE, diff(pick[rows]) == 0)]
  if (length(twice) > 0) {
    abort_input(c(
      "{.arg responses} gives one {.field pick} twice in a lesson: see {describe_rows(twice)}.",
      i = "Remove duplicated rows, and give each repeat of a task its own {.field trial}."
    ))
  }
  lessons <- unname(split(rows, cumsum(starts)))
  model$responses <- take_rows(located, rows[starts])
  tasks <- model$tasks[model$responses$index]
  points <- Map(function(task, own) checked_picks(model, task, x[own], own), unname(tasks), lessons)
  model$responses$x <- if (model$ordered) points else lapply(points, sort)
  model$responses$size <- lengths(points)
  model
}

checked_picks <- function(model, task, x, rows) {
  check_lesson_size(task, length(x))
  if (!model$ordered) {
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
  if (!"click_sd" %in% names(model$parameters)) {
    refuse(!on_grid, "points are not candidates", "Set `click_noise = TRUE`.")
    refuse(
      !task$repeats & (duplicated(cells) | !open_candidates(task)[cells]),
      "points repeat ones already seen", "Set `repeats = TRUE` in the task, or `click_noise = TRUE`."
    )
  }
  ifelse(on_grid, task$candidates[cells], x)
}
