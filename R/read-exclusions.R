#' Exclude participants, and account for everyone
#'
#' `exclude_participants()` leaves out those who did not finish, never passed the comprehension questions, or failed
#' attention checks. `participant_flow()` lists everyone who started, with the reason why any was not analysed.
#'
#' Leaving someone out of an analysis is not the same as rejecting their submission. Prolific allows that only after two
#' failed attention checks, or one in a study of under five minutes.
#'
#' @param responses A data frame from [read_responses()], or the list from [read_study()].
#' @param max_failed A whole number: the most checks that a participant may fail and stay.
#' @param require A character vector of what a participant must have to stay, where the responses record it: a
#'   `"complete"` session, and `"comprehension"`. Or `NULL`.
#' @param others A character vector of reasons of your own, named by participant. Or `NULL`.
#' @return `exclude_participants()` returns `responses` without those participants' rows. A message says who was
#'   excluded and why, and the attribute `"excluded"` is a data frame of each one's `participant` and `reason`.
#'
#'   `participant_flow()` returns a data frame with a row for each session: its `participant`, whether it is `analysed`,
#'   and otherwise the first `reason` that applies. From our page it also has all else that is known of the session,
#'   such as its screen size and how often it was `resumed`. It prints as the counts that a methods section needs. It
#'   rests on an attribute of `responses` that `merge()` and `subset()` drop, so call it before those.
#' @examples
#' responses <- read_responses(system.file("extdata", "pilot", "results", package = "funclearn"))
#' kept <- exclude_participants(responses, others = c(simulated_2 = "asked to withdraw"))
#' participant_flow(kept)
#' @export
exclude_participants <- function(responses, max_failed = 0, require = c("complete", "comprehension"), others = NULL) {
  blocks <- response_blocks(responses)
  check_count(max_failed, lower = 0)
  for (each in require) check_option(each, c("complete", "comprehension"), "require")
  if (!is.null(others) && (!is.character(others) || anyNA(others) || !rlang::is_dictionaryish(others))) {
    abort_input("{.arg others} must be reasons, each named by its participant.")
  }
  judged <- c("checks_failed", "checks_total", "complete", "comprehension_passed")
  people <- vctrs::vec_unique(stack_rows(lapply(blocks, function(block) {
    if (is.null(others) && !"complete" %in% names(block)) check_columns(block, "checks_failed", "responses")
    data_frame(participant = block_participants(block), !!!block[intersect(judged, names(block))])
  })))
  known <- c(people$participant, attr(blocks[[1]], "participants")$participant)
  check_parameter_names(names(others), known, "others", "the table of responses")
  failed <- if ("checks_failed" %in% names(people)) {
    as_coordinates(people$checks_failed, arg = "responses$checks_failed")
  } else {
    0
  }
  of <- if ("checks_total" %in% names(people)) paste(" of", people$checks_total) else ""
  lacks <- function(column, name) name %in% require & (people[[column]] %||% NA) %in% FALSE
  reason <- unname((others %||% character())[people$participant])
  reason[is.na(reason) & lacks("complete", "complete")] <- "did not finish"
  reason[is.na(reason) & lacks("comprehension_passed", "comprehension")] <- "failed the comprehension questions"
  reason <- ifelse(is.na(reason) & failed > max_failed, sprintf("failed %g%s attention checks", failed, of), reason)
  excluded <- vec_slice(data_frame(people["participant"], reason = reason), !is.na(reason))
  excluded <- vec_slice(excluded, !duplicated(excluded$participant))
  inform_user(c(
    "Excluded {nrow(excluded)} of {count_participants(people$participant)}.",
    i = if (nrow(excluded) > 0) "{first_few(paste(excluded$participant, excluded$reason), 20)}."
  ))
  everyone <- known_sessions(blocks)
  open <- is.na(everyone$reason)
  everyone$reason[open] <- excluded$reason[match(everyone$participant[open], excluded$participant)]
  blocks <- lapply(blocks, function(block) {
    structure(
      vec_slice(block, !block_participants(block) %in% excluded$participant),
      excluded = excluded,
      participants = everyone
    )
  })
  if (is.data.frame(responses)) blocks[[1]] else blocks
}

response_blocks <- function(responses) {
  blocks <- if (rlang::is_bare_list(responses) && length(responses) > 0) responses else list(responses)
  for (block in blocks) {
    if (!is.data.frame(block) || !"participant" %in% names(block)) check_columns(block, "participant", "responses")
  }
  blocks
}

block_participants <- function(block) as_labels(block$participant, arg = "responses$participant")

known_sessions <- function(blocks) {
  attr(blocks[[1]], "participants") %||%
    data_frame(
      participant = unique(unlist(lapply(blocks, block_participants), use.names = FALSE)), reason = NA_character_
    )
}

#' @rdname exclude_participants
#' @export
participant_flow <- function(responses) {
  blocks <- response_blocks(responses)
  if (is.null(attr(blocks[[1]], "participants")) && all(c("session", "complete") %in% names(blocks[[1]]))) {
    abort_input(
      "{.arg responses} has lost its record of who was left out. Call {.fn participant_flow} before you reshape it."
    )
  }
  everyone <- known_sessions(blocks)
  present <- everyone$participant %in% unlist(lapply(blocks, block_participants))
  everyone$reason[is.na(everyone$reason) & !present] <- "removed in another way"
  first <- c("participant", "reason")
  structure(
    data_frame(
      everyone["participant"], analysed = is.na(everyone$reason), everyone["reason"],
      everyone[!names(everyone) %in% first]
    ),
    class = c("funclearn_flow", "data.frame")
  )
}

#' @export
print.funclearn_flow <- function(x, ...) {
  if (!all(c("analysed", "reason") %in% names(x))) {
    return(NextMethod())
  }
  is_test <- x$reason %in% "the researcher's test run"
  declined <- x$reason %in% declined_reason
  started <- !is_test & !declined
  reason <- sub("^failed .* attention checks$", "failed attention checks", x$reason)
  members <- c(
    list(Started = started),
    lapply(
      rlang::set_names(unique(reason[!x$analysed & started]), function(reasons) sprintf("  less: %s", reasons)),
      function(each) reason %in% each
    ),
    list(Analysed = x$analysed)
  )
  groups <- c(
    list(all = TRUE),
    lapply(rlang::set_names(sorted_labels(x[["condition"]] %||% character())), function(each) x$condition %in% each)
  )
  print(
    vapply(groups, function(group) vapply(members, function(member) sum(member & group), 1L), integer(length(members)))
  )
  if (any(declined)) print_lines("Declined consent, and so did not start: ", sum(declined), ".")
  if (any(is_test)) print_lines("Not counted: ", sum(is_test), " of the researcher's test runs.")
  invisible(x)
}
