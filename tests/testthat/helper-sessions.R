# Sessions of our page, and JATOS archives, as files for the readers' tests.

quietly <- function(code) suppressMessages(code)

# A session of our page: `choices` on the roughness trials, and then an attention check.
page_session <- function(
  participant,
  session,
  clock,
  choices = c("1", "4"),
  passed = TRUE,
  ends = TRUE
) {
  answer <- function(trial, choice, check = FALSE) {
    list(
      task = "choice",
      block = "main",
      trial = as.character(trial),
      choice = choice,
      shown = list("4", "1"),
      rt = 700,
      stimulus_checksum = rough$info$checksum[trial],
      attention_check = check,
      passed = if (check) passed
    )
  }
  start <- list(
    task = "start",
    clock = clock,
    prolific_study = "study",
    prolific_session = paste0("sub-", session)
  )
  answers <- Map(answer, seq_along(choices), choices)
  ending <- if (ends) list(answer(1, "1", check = TRUE), list(task = "end"))
  records <- c(list(start), answers, ending)
  keys <- list(funclearn_format = 2, session = session, participant = participant)
  numbered <- lapply(seq_along(records), function(i) c(keys, trial_index = i - 1, records[[i]]))
  as_json(numbered)
}

# `runs` has each one's `data`, or NULL, and its metadata.
jatos_archive <- function(runs) {
  dir <- tempfile()
  dir.create(dir)
  for (id in seq_along(runs)) {
    folder <- file.path(dir, paste0("study_result_", id), paste0("comp-result_", id + 50))
    dir.create(folder, recursive = TRUE)
    if (!is.null(runs[[id]]$data)) {
      write_lines(runs[[id]]$data, "data.txt", folder)
    }
    usual <- list(
      id = id,
      startDate = 1.7e12 + id,
      studyState = "FINISHED",
      workerType = "GeneralSingle"
    )
    runs[[id]] <- modifyList(usual, runs[[id]][names(runs[[id]]) != "data"])
  }
  write_lines(as_json(list(data = list(list(studyResults = runs)))), "metadata.json", dir)
  dir
}

zipped <- function(dir, extension = ".zip") {
  file <- tempfile(fileext = extension)
  zip::zip(file, list.files(dir), root = dir)
  file
}

damaged_row <- function(participant) {
  data.frame(participant, reason = "their file is empty or cut short")
}
