# The answers of one block of our page, as the table that its fit function takes.

block_responses <- function(records) {
  task <- records$task[1]
  refuse_cells(
    records, "task", records$task != task, "is not that of the other files", "Read each experiment on its own."
  )
  refuse_cells(records, "trial", is.na(records[["trial"]] %||% NA), "is empty", "Use the file as the page saved it.")
  has_steps <- task %in% c("prediction", "search")
  # A step holds all that was shown, so it needs no checksum.
  marks <- c("stimulus_version", if (!has_steps) c("stimulus_checksum", "x_checksum"))
  screens <- data_frame(
    rt = records[["rt"]], position = records$trial_index, session = records$session,
    records[intersect(marks, names(records))]
  )
  keys <- records[c("participant", "trial")]
  if (task == "choice") {
    return(data_frame(keys, records[c("choice", "shown")], screens))
  }
  if (has_steps) {
    return(data_frame(keys, step_columns(records, task), screens))
  }
  point_rows(records, task, keys, screens)
}

step_columns <- function(records, task) {
  element <- function(cells, i) if (!is.null(cells)) vapply(cells, function(cell) c(cell, NA_real_)[i], 1)
  steps <- data_frame(records["step"], x = element(records[["x"]], 1), y = element(records[["y"]], 1))
  if (task == "search") {
    return(steps)
  }
  steps$response <- records[["response"]] %||% NA_real_
  if (any(lengths(records[["y_limits"]]) > 0)) {
    lower <- element(records$y_limits, 1)
    upper <- element(records$y_limits, 2)
    steps$at_edge <- (steps$response <= lower | steps$response >= upper) %in% TRUE
    steps$lower_limit <- lower
    steps$upper_limit <- upper
  }
  steps
}

# A row for each point of a drawing or a lesson.
point_rows <- function(records, task, keys, screens) {
  points <- Filter(
    function(cells) any(lengths(cells) > 0), as.list(records[intersect(page_points_fields, names(records))])
  )
  sizes <- lengths(points$x %||% 0)
  # The first page did not mark the edge.
  points$at_edge[lengths(points$at_edge) == 0] <- lapply(sizes[which(lengths(points$at_edge) == 0)], numeric)
  uneven <- Reduce(`|`, lapply(Filter(length, points), function(cells) lengths(cells) != sizes), sizes == 0)
  refuse_cells(
    records, "trial", uneven, "has lists of points that differ in length", "Use the file as the page saved it."
  )
  points <- data_frame(!!!lapply(points, unlist))
  if ("at_edge" %in% names(points)) {
    # The pen was beyond the picture, so the height is the picture's and not the person's.
    points$at_edge <- points$at_edge == 1
    points$y[points$at_edge] <- NA
  }
  data_frame(
    vctrs::vec_rep_each(keys, sizes), pick = if (task == "teaching") sequence(sizes), points,
    vctrs::vec_rep_each(screens, sizes)
  )
}
