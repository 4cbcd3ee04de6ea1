# The design of a teaching study is a named list of tasks, one for each trial.

# From one task or several, sorted by their names.
as_task_list <- function(tasks) {
  if (inherits(tasks, "funclearn_task")) tasks <- list(tasks)
  if (rlang::is_bare_list(tasks) && is.null(names(tasks))) names(tasks) <- seq_along(tasks)
  check_named_list(tasks)
  for (task in tasks) check_task(task, "tasks")
  tasks[order(label_ranks(names(tasks)))]
}

# One task serves every trial that the responses name.
tasks_for <- function(tasks, responses) {
  names_trials <- is.data.frame(responses) && "trial" %in% names(responses)
  if (inherits(tasks, "funclearn_task") && names_trials) {
    trials <- sorted_labels(as_labels(responses$trial, arg = "responses$trial"))
    tasks <- rlang::rep_named(trials, list(tasks))
  }
  as_task_list(tasks)
}

# A row for each task, like the `info` of other designs.
task_info <- function(tasks) {
  each <- function(get, type) vapply(tasks, get, type, USE.NAMES = FALSE)
  shown <- function(task) c(sort(task$known), target_heights(task, task$candidates))
  data_frame(
    trial = names(tasks),
    condition = NA_character_,
    participant = each(function(task) task[["participant"]] %||% NA_character_, ""),
    checksum = each(function(task) checksum(shown(task)), numeric(1)),
    x_checksum = each(function(task) x_checksum(task$candidates), numeric(1))
  )
}

#' @export
shown_in.list <- function(design) lapply(unname(design), `[`, c("candidates", "known", "table"))
