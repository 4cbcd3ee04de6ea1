# A plain data frame, whose column `.row` lets any later table be joined back to the user's.
numbered_rows <- function(responses, arg = "responses") {
  check_columns(responses, c("participant", "trial"), arg)
  columns <- as.list(responses)
  columns <- columns[!is.na(names(columns)) & nzchar(names(columns)) & !duplicated(names(columns))]
  # The columns of a data.table can be edited in place, which must not reach a fit.
  columns <- data.table::copy(columns)
  columns$.row <- seq_len(nrow(responses))
  data_frame(!!!columns, .name_repair = "minimal")
}

# The checked participant and trial of each of a user's rows, with the trial's row of `info` as `index` and the
# participant's `rank`.
locate_rows <- function(info, responses) {
  people <- coded_labels(responses[["participant"]], arg = "responses$participant")
  trials <- coded_labels(responses[["trial"]], arg = "responses$trial")
  participant <- people$text[people$code]
  index <- match_respelt(trials$text, info$trial)[trials$code]
  # A participant's own trial comes before a shared one of the same name.
  if (!all(is.na(info$participant))) {
    own <- match(own_trial_ids(participant, trials$text[trials$code]), info$trial)
    index[!is.na(own)] <- own[!is.na(own)]
  }
  unknown <- which(is.na(index))
  refuse_any(unknown, c(
    "{.arg responses} names trials that are not in the design.",
    x = "See {describe_rows(unknown, trials$text[trials$code[unknown]])}.",
    i = "The design's trials are {first_few(quoted(info$trial))}. Correct or remove the rows."
  ))
  recorded <- responses[["stimulus_checksum"]]
  changed <- if (is.numeric(recorded)) which(abs(recorded - info$checksum[index]) > 1e-5 * recorded)
  refuse_any(changed, c(
    "These are not the stimuli that the participants saw in {describe_rows(changed)}.",
    i = "Get those from {.fn read_experiment}. If you changed them on purpose, remove the column
    {.field stimulus_checksum} from {.arg responses}."
  ), "different_data")
  data_frame(
    participant = participant, trial = info$trial[index], index = index, rank = label_ranks(people$text)[people$code]
  )
}
