# The results of our own pages, whose format docs/formats.md describes.

page_numbers <- c("stimulus_checksum", "checks_failed", "checks_total")

page_fields <- list(
  choice = c("choice", "shown"),
  drawing = c("x", "y", "time", "stroke"),
  teaching = c("x", "y", "time", "click_x", "click_y")
)

from_our_page <- function(responses) all(c("session", "position", "stimulus_checksum") %in% names(responses))

page_responses <- function(table, decimal) {
  names(table) <- chartr(" ", "_", header_key(names(table)))
  check_format_version(plain_decimals(as.character(table$funclearn_format)))
  task <- unique(table[["task"]])
  if (length(task) != 1 || !task %in% names(page_fields)) abort_input("It does not hold one task's results.")
  numbers <- c("trial_index", "n_screens", "rt", "stimulus_checksum")
  needed <- c("participant", "session", "trial", "attention_check", numbers, page_fields[[task]])
  absent <- setdiff(needed, names(table))
  refuse_any(absent, "It is incomplete: it has no {.field {absent}}.")
  # Only CSV holds numbers as text, and only there is other text guarded by an apostrophe.
  if (is.character(table$funclearn_format)) {
    guarded <- intersect(c("participant", "trial", "choice"), names(table))
    table[guarded] <- lapply(table[guarded], sub, pattern = "^'(?=[-=+@\t\r'])", replacement = "", perl = TRUE)
  }
  table <- with_numbers(table, numbers, decimal)
  table <- lapply(table, `[`, !duplicated(paste(table$session, table$trial_index)))
  screens <- stats::ave(table$trial_index, table$session, FUN = length)
  if (!isTRUE(all(screens == table$n_screens))) {
    abort_input("It is truncated: a session has {min(screens)} of its {table$n_screens[1]} screens.")
  }
  table <- lapply(table, `[`, table$trial_index > 0)
  trials <- data_frame(
    participant = label_cells(table, "participant"), trial = trial_cells(table),
    rt = table$rt, position = table$trial_index, session = label_cells(table, "session"),
    stimulus_checksum = table$stimulus_checksum, attention_check = flag_cells(table, "attention_check"),
    passed = if ("passed" %in% names(table)) flag_cells(table, "passed") else FALSE
  )
  if (task == "choice") {
    shown <- vapply(json_cells(table$shown), paste, "", collapse = " | ")
    return(data_frame(!!!trials[1:2], choice = label_cells(table, "choice"), shown = shown, !!!trials[-(1:2)]))
  }
  points <- lapply(table[intersect(c(page_fields[[task]], "at_edge"), names(table))], json_cells)
  sizes <- lengths(points$x)
  if (any(sizes == 0) || !all(vapply(points, function(column) identical(lengths(column), sizes), TRUE))) {
    abort_input("It is damaged: a trial's lists of points differ in length.")
  }
  trials <- vec_slice(trials, rep(seq_along(sizes), sizes))
  points <- lapply(points, function(column) as.double(unlist(column)))
  if ("at_edge" %in% names(points)) {
    # The pen was beyond the picture, so the height is the picture's and not the person's.
    points$at_edge <- points$at_edge == 1
    points$y[points$at_edge] <- NA
  }
  data_frame(!!!trials[1:2], pick = if (task == "teaching") sequence(sizes), !!!points, !!!trials[-(1:2)])
}

# Two runs by one person must not merge into one drawing or lesson.
separate_sessions <- function(responses) {
  if (!from_our_page(responses)) {
    return(responses)
  }
  session <- match(responses$session, responses$session)
  run <- stats::ave(session, responses$participant, FUN = function(own) match(own, unique(own)))
  if (any(run > 1)) {
    inform_user(c(
      "Took part more than once: {first_few(quoted(unique(responses$participant[run > 1])))}.",
      i = "Their other sessions have {.val #2} and so on after the id, in the order of the files."
    ))
    responses$participant[run > 1] <- paste0(responses$participant, "#", run)[run > 1]
  }
  responses
}

count_attention_checks <- function(responses) {
  if (!"attention_check" %in% names(responses)) {
    return(responses)
  }
  check <- responses$attention_check %in% TRUE
  # A check that was drawn or clicked has a row for each point.
  screen <- do.call(paste, responses[intersect(c("participant", "trial", "position"), names(responses))])
  counted <- check & (response_kind(responses) == "choices" | !duplicated(screen))
  total <- function(flags) stats::ave(as.integer(flags), responses$participant, FUN = sum)
  responses$checks_failed <- total(counted & !responses$passed)
  responses$checks_total <- total(counted)
  silent <- setdiff(responses$participant, responses$participant[!check])
  if (length(silent) > 0) inform_user("Answered nothing but attention checks: {first_few(quoted(silent))}.")
  vec_slice(responses[!names(responses) %in% c("attention_check", "passed")], !check)
}

#' Exclude participants who failed attention checks
#'
#' @param responses A data frame from [read_responses()], with `participant` and `checks_failed`.
#' @param max_failed A whole number: the most checks that a participant may fail and stay.
#' @return `responses` without those participants' rows. A message says who was excluded and why, and the
#'   attribute `"excluded"` is a data frame of each one's `participant` and `reason`.
#' @examples
#' responses <- data.frame(participant = c("a", "b"), trial = 1, choice = "1", checks_failed = c(0, 2))
#' attr(exclude_participants(responses), "excluded")
#' @export
exclude_participants <- function(responses, max_failed = 0) {
  check_columns(responses, c("participant", "checks_failed"))
  check_count(max_failed, lower = 0)
  participant <- as_labels(responses$participant, arg = "responses$participant")
  failed <- as_coordinates(responses$checks_failed, noun = "row", arg = "responses$checks_failed")
  out <- which(failed > max_failed)
  out <- out[!duplicated(participant[out])]
  of <- if ("checks_total" %in% names(responses)) paste(" of", responses$checks_total[out]) else ""
  reason <- sprintf("failed %g%s attention checks", failed[out], of)
  excluded <- data_frame(participant = participant[out], reason = reason)
  inform_user(c(
    "Excluded {nrow(excluded)} of {count_participants(participant)}.",
    i = if (length(out) > 0) "{first_few(paste(excluded$participant, excluded$reason), 20)}."
  ))
  structure(vec_slice(responses, !participant %in% excluded$participant), excluded = excluded)
}
