# Who is left out of an analysis, and the account of everyone who started.

#' Exclude participants, and account for everyone
#'
#' `exclude_participants()` leaves out those who did not finish, never passed the comprehension
#' questions, or failed attention checks. `participant_flow()` lists everyone who started, with the
#' reason why any was not analysed.
#'
#' Leaving someone out of an analysis is not the same as rejecting their submission. Prolific allows
#' that only after two failed attention checks, or one in a study of under five minutes.
#'
#' @param responses A data frame from [read_responses()], or the list from [read_study()].
#' @param max_failed A whole number: the most checks that a participant may fail and stay.
#' @param require A character vector of what a participant must have to stay, where the responses
#'   record it: a `"complete"` session, and `"comprehension"`. Or `NULL`.
#' @param others A character vector of reasons of your own, named by participant. Or `NULL`.
#' @return `exclude_participants()` returns `responses` without those participants' rows. A message
#'   says who was excluded and why, and the attribute `"excluded"` is a data frame of each one's
#'   `participant` and `reason`.
#'
#'   `participant_flow()` returns a data frame with a row for each session: its `participant`,
#'   whether it is `analysed`, and otherwise the first `reason` that applies. From our page it also
#'   has all else that is known of the session, such as its screen size and how often it was
#'   `resumed`. It prints as the counts that a methods section needs. It rests on an attribute of
#'   `responses`, so call it before `merge()`, `subset()`, `rbind()` or any change of ids.
#' @examples
#' responses <- read_responses(system.file("extdata", "pilot", "results", package = "funclearn"))
#' kept <- exclude_participants(responses, others = c(simulated_2 = "asked to withdraw"))
#' participant_flow(kept)
#' @export
exclude_participants <- function(responses, max_failed = 0,
                                 require = c("complete", "comprehension"), others = NULL) {
  blocks <- response_blocks(responses)
  check_count(max_failed, lower = 0)
  for (each in require) check_option(each, c("complete", "comprehension"), "require")
  if (!is.null(others)) {
    if (!is.character(others) || anyNA(others) || !rlang::is_dictionaryish(others)) {
      abort_input("{.arg others} must be reasons, each named by its participant.")
    }
  }
  people <- exclusion_evidence(blocks, needs_checks = is.null(others))
  known <- c(people$participant, attr(blocks[[1]], "participants")$participant)
  check_parameter_names(names(others), known, "others", "the table of responses")

  reason <- exclusion_reasons(people, max_failed, require, others)
  excluded <- vec_slice(data_frame(people["participant"], reason = reason), !is.na(reason))
  excluded <- vec_slice(excluded, !duplicated(excluded$participant))
  listing <- paste(excluded$participant, excluded$reason)
  inform_user(c(
    "Excluded {nrow(excluded)} of {count_participants(people$participant)}.",
    i = if (nrow(excluded) > 0) "{first_few(listing, 20)}."
  ))

  everyone <- known_sessions(blocks)
  was_read <- is.na(everyone$reason)
  row <- match(everyone$participant[was_read], excluded$participant)
  everyone$reason[was_read] <- excluded$reason[row]
  blocks <- lapply(blocks, function(block) {
    kept <- vec_slice(block, !block_participants(block) %in% excluded$participant)
    structure(kept, excluded = excluded, participants = everyone)
  })
  if (is.data.frame(responses)) blocks[[1]] else blocks
}

# Each `participant`, with those of the columns that they are judged by. With `needs_checks`, a
# block that has nothing to judge them by is an error.
exclusion_evidence <- function(blocks, needs_checks) {
  judged <- c("checks_failed", "checks_total", "complete", "comprehension_passed")
  by_block <- lapply(blocks, function(block) {
    if (needs_checks && !"complete" %in% names(block)) {
      check_columns(block, "checks_failed", "responses")
    }
    data_frame(participant = block_participants(block), !!!block[intersect(judged, names(block))])
  })
  vctrs::vec_unique(stack_rows(by_block))
}

# For each row of `people`, the first reason to exclude them, or NA.
exclusion_reasons <- function(people, max_failed, require, others) {
  is_false <- function(column) (people[[column]] %||% NA) %in% FALSE
  reason <- unname((others %||% character())[people$participant])
  if ("complete" %in% require) {
    reason[is.na(reason) & is_false("complete")] <- "did not finish"
  }
  if ("comprehension" %in% require) {
    has_failed <- is_false("comprehension_passed")
    reason[is.na(reason) & has_failed] <- "failed the comprehension questions"
  }

  failed <- 0
  if ("checks_failed" %in% names(people)) {
    failed <- as_coordinates(people$checks_failed, arg = "responses$checks_failed")
  }
  of_total <- if ("checks_total" %in% names(people)) paste(" of", people$checks_total) else ""
  inattention <- sprintf("failed %g%s attention checks", failed, of_total)
  ifelse(is.na(reason) & failed > max_failed, inattention, reason)
}

# A table of responses, or a study's list of them, as a list.
response_blocks <- function(responses) {
  is_list <- rlang::is_bare_list(responses) && length(responses) > 0
  blocks <- if (is_list) responses else list(responses)
  for (block in blocks) {
    if (!is.data.frame(block) || !"participant" %in% names(block)) {
      check_columns(block, "participant", "responses")
    }
  }
  blocks
}

block_participants <- function(block) as_labels(block$participant, arg = "responses$participant")

participants_in_blocks <- function(blocks) {
  unique(unlist(lapply(blocks, block_participants), use.names = FALSE))
}

# The sessions that the reader recorded or, failing that, one for each participant.
known_sessions <- function(blocks) {
  attr(blocks[[1]], "participants") %||%
    data_frame(participant = participants_in_blocks(blocks), reason = NA_character_)
}

#' @rdname exclude_participants
#' @export
participant_flow <- function(responses) {
  blocks <- response_blocks(responses)
  is_from_page <- all(c("session", "complete") %in% names(blocks[[1]]))
  if (is_from_page && is.null(attr(blocks[[1]], "participants"))) {
    abort_input(paste(
      "{.arg responses} has lost its record of who was left out.",
      "Call {.fn participant_flow} before you reshape it."
    ))
  }
  everyone <- known_sessions(blocks)
  present <- participants_in_blocks(blocks)
  strangers <- setdiff(present, everyone$participant)
  refuse_any(strangers, c(
    "{.arg responses} has people who are not in its record of who started: {first_few(strangers)}.",
    i = "Call {.fn participant_flow} before you change ids or join tables.",
    i = "To count several folders together, give them all to one call of the reader."
  ))
  is_present <- everyone$participant %in% present
  everyone$reason[is.na(everyone$reason) & !is_present] <- "removed in another way"
  flow <- data_frame(
    everyone["participant"],
    analysed = is.na(everyone$reason),
    everyone["reason"],
    everyone[!names(everyone) %in% c("participant", "reason")]
  )
  class(flow) <- c("funclearn_flow", "data.frame")
  flow
}

#' @export
print.funclearn_flow <- function(x, ...) {
  if (!all(c("analysed", "reason") %in% names(x))) {
    return(NextMethod())
  }
  is_test <- x$reason %in% test_run_reason
  declined <- x$reason %in% declined_reason
  print(flow_counts(x, started = !is_test & !declined))
  if (any(declined)) print_lines("Declined consent, and so did not start: ", sum(declined), ".")
  if (any(is_test)) print_lines("Not counted: ", sum(is_test), " of the researcher's test runs.")
  invisible(x)
}

# Reasons for leaving people out, as they are counted.
loss_reasons <- function(reasons) {
  sub("^failed .* attention checks$", "failed attention checks", reasons)
}

# A matrix of counts. Its rows go from those who `started`, through each reason for leaving some
# out, to those who are analysed. Its columns are everyone and then each condition.
flow_counts <- function(flow, started) {
  reason <- loss_reasons(flow$reason)
  reasons <- unique(reason[started & !flow$analysed])
  losses <- lapply(reasons, function(each) reason %in% each)
  names(losses) <- sprintf("  less: %s", reasons)
  stages <- c(list(Started = started), losses, list(Analysed = flow$analysed))

  conditions <- rlang::set_names(sorted_labels(flow[["condition"]] %||% character()))
  groups <- c(list(all = TRUE), lapply(conditions, function(each) flow$condition %in% each))

  count_stages <- function(group) vapply(stages, function(stage) sum(stage & group), 1L)
  vapply(groups, count_stages, integer(length(stages)))
}
