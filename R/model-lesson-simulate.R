#' @export
draw_responses.funclearn_lesson_model <- function(model, design, people) {
  sizes <- if ("x" %in% names(design)) lengths(design$x) else rep(model$n_points, nrow(design))
  person <- match(design$participant, people$participant)
  tasks <- model$tasks[design$index]
  points <- lapply(seq_len(nrow(design)), function(i) {
    draw_lesson(model, tasks[[i]], sizes[i], row_of(people, person[i]))
  })
  new_table(
    participant = rep(design$participant, sizes), trial = rep(names(tasks), sizes),
    pick = sequence(sizes), x = unlist(points),
    y = unlist(Map(target_heights, tasks, points), use.names = FALSE)
  )
}

draw_lesson <- function(model, task, n, person) {
  check_lesson_size(task, n)
  parameters <- core_lesson_parameters(model, person)
  strategies <- strategies_for(model, task, person[names(model$settings)])
  ends <- range(task$candidates)
  click <- function(aims) {
    pmin(pmax(aims + stats::rnorm(length(aims), sd = parameters$click_sd), ends[1]), ends[2])
  }
  draw_row <- function(scores, parameters) {
    sample.int(nrow(scores), 1, prob = core_pick_probabilities(scores, parameters))
  }
  if (model$plans_sets && stats::runif(1) >= parameters$lapse) {
    open <- task$candidates[open_candidates(task)]
    rank <- draw_row(cbind(set_scores(strategies[[1]]$task, n)), replace(parameters, "lapse", 0))
    return(click(open[core_set_members(length(open), n, task$repeats, rank)][sample.int(n)]))
  }
  taught <- numeric()
  for (i in seq_len(n)) {
    taught[i] <- click(task$candidates[draw_row(pick_scores(model, strategies, taught), parameters)])
  }
  taught
}

#' @export
typical_parameters.funclearn_lesson_model <- function(model, n) {
  typical <- list(
    beta = stats::rlnorm(n, log(1.5), 0.5), lapse = stats::runif(n, 0, 0.2),
    click_sd = (model$parameters[["click_sd"]]$starts[1] %||% 0) * stats::rlnorm(n, 0.5, 0.4)
  )
  typical[model$weights] <- lapply(model$weights, function(weight) stats::rexp(n))
  constrain(model, typical, character())[names_where(model$parameters, is_free)]
}
