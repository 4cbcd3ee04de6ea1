#' @export
draw_responses.funclearn_lesson_model <- function(model, plan, people) {
  sizes <- plan[["size"]] %||% rep(model$options$n_points, nrow(plan))
  tasks <- unname(model$design[plan$index])
  met <- unique(plan$index)
  strategies <- lapply(met, task_strategy, model = model, size = max(sizes))[match(plan$index, met)]
  values <- parameter_matrix(model, people)
  points <- lapply(seq_len(nrow(plan)), function(i) {
    person <- stats::setNames(values[plan$person[i], ], names(people))
    draw_lesson(strategies[[i]], tasks[[i]], sizes[i], person[names(model$settings)], person[names(model$parameters)])
  })
  data_frame(
    .response = rep(seq_along(sizes), sizes), pick = sequence(sizes), x = unlist(points),
    y = unlist(Map(target_heights, tasks, points))
  )
}

draw_lesson <- function(strategy, task, n, setting, parameters) {
  check_lesson_size(task, n)
  ends <- range(task$candidates)
  click <- function(aims) pmin(pmax(aims + stats::rnorm(length(aims), sd = parameters[["click_sd"]]), ends[1]), ends[2])
  draw_one <- function(chances) sample.int(length(chances), 1, prob = chances)
  if (!is.null(strategy$planned_for) && stats::runif(1) >= parameters[["lapse"]]) {
    open <- task$candidates[open_candidates(task)]
    rank <- draw_one(core_plan_probabilities(strategy, setting, n, parameters[["beta"]]))
    return(click(open[core_set_members(length(open), n, task$repeats, rank)][sample.int(n)]))
  }
  taught <- numeric()
  for (i in seq_len(n)) {
    chances <- core_pick_probabilities(strategy, setting, task_points(task, taught), parameters)
    taught[i] <- click(task$candidates[draw_one(chances)])
  }
  taught
}
