#' Write an experiment that runs in a browser
#'
#' Writes a static folder for a choice, drawing or click-to-teach task on jsPsych 8. Open its
#' `index.html` to pilot it, and copy the folder to a web server or to JATOS to run it.
#'
#' Trials and options are shuffled for each participant, and a trial's options share their axes. The
#' participant's id is the address's `PROLIFIC_PID` or `participant` parameter, or else random. All text
#' is shown as it is, never as HTML. A teaching click picks the nearest candidate. A drawing's target
#' says where to draw, from its first `x` to its last. Its heights are not sent to the page and do not set the axes,
#' which leave room to continue the prompt's trend. Where a stroke leaves the picture, its points are marked.
#'
#' The file `design.rds` holds `trials`, with their kernels, for `read_experiment()`. The page does not
#' use it, so it need not be uploaded.
#'
#' @param trials Choice trials, drawing trials with targets, or a `funclearn_task` or list of them.
#'   Everyone sees all of them.
#' @param dir A string: the folder to write or read.
#' @param title A string: the heading of the instructions.
#' @param instructions A character vector of paragraphs. `NULL` explains the task. Put any consent text
#'   here.
#' @param question A string to show above each trial. `NULL` suits the task.
#' @param attention_checks A whole number of extra trials that ask for one particular answer.
#' @param n_points A whole number: the points to place in each teaching trial.
#' @param y_limits A numeric vector of two: the range of `y` in every panel. `NULL` uses the design's
#'   limits or fits each trial.
#' @param save_to `"jatos"`; a string with an address to which the results are posted; or `NULL`. With
#'   `NULL`, or if saving fails or is redirected, the participant is offered the results as a download.
#' @param completion_url A string: the address of the link shown at the end, such as Prolific's. Or `NULL`.
#' @param format A string, `"json"` or `"csv"`: the form of the results.
#' @param jspsych A string: the folder of the npm package `jspsych`, version 8, whose two files are then
#'   copied in. `NULL` loads version 8.3.0 from the unpkg CDN.
#' @param overwrite `TRUE` or `FALSE`: whether to write into a folder that has content. Only the
#'   experiment's own files are then replaced.
#' @return `write_experiment()` returns `dir`, invisibly. `read_experiment()` returns the trials or the
#'   named list of tasks.
#' @seealso [read_responses()], `vignette("experiments")`
#' @examples
#' dir <- write_experiment(roughness_trials(n_per_condition = 2, seed = 1), tempfile())
#' list.files(dir, recursive = TRUE)
#' read_experiment(dir)
#' @export
write_experiment <- function(trials, dir, title = "A study of patterns", instructions = NULL,
                             question = NULL, attention_checks = 2, n_points = 3, y_limits = NULL,
                             save_to = NULL, completion_url = NULL, format = "json", jspsych = NULL,
                             overwrite = FALSE) {
  check_string(dir)
  check_string(title)
  check_count(attention_checks, lower = 0, upper = 100)
  check_option(format, c("json", "csv"))
  check_flag(overwrite)
  if (!is.null(question)) check_string(question)
  if (!is.null(instructions) && (!is.character(instructions) || anyNA(instructions))) {
    abort_input("{.arg instructions} must be text, not {describe_value(instructions)}.")
  }
  if (!is.null(save_to) && !identical(save_to, "jatos")) check_address(save_to, "^(https?://|[.]{0,2}/)")
  if (!is.null(completion_url)) check_address(completion_url, "^https?://")
  if (is.data.frame(trials)) {
    abort_input("{.arg trials} is a data frame. Pass it to {.fn choice_trials} or {.fn drawing_trials} first.")
  }
  if (!inherits(trials, "funclearn_trials")) trials <- as_task_list(trials)
  page <- page_design(trials, n_points, y_limits)
  page$instructions <- I(unname(instructions %||% page$instructions))
  page$question <- question %||% page$question
  library_files <- local_jspsych(jspsych)
  if (!overwrite && length(list.files(dir, all.files = TRUE, no.. = TRUE)) > 0) {
    abort_input(c(
      "{.file {dir}} already has content.",
      i = "Choose another folder, or set {.code overwrite = TRUE}."
    ))
  }

  settings <- list(
    title = title, attention_checks = attention_checks, save_to = save_to,
    completion_url = completion_url, format = format
  )
  json <- jsonlite::toJSON(c(settings, page), auto_unbox = TRUE, digits = NA, null = "null")
  copy_into(list.files(system.file("experiment", package = "funclearn"), full.names = TRUE), dir, "funclearn")
  if (!is.null(jspsych)) copy_into(library_files, dir, "jspsych")
  write_text(paste0("const DESIGN = ", json, ";"), file.path(dir, "design.js"))
  write_text(index_html(!is.null(jspsych), identical(save_to, "jatos")), file.path(dir, "index.html"))
  # The folder may be put online, so earlier participants' drawings stay out of it.
  if (inherits(trials, "funclearn_trials")) trials$drawings <- NULL
  saveRDS(list(funclearn_format = experiment_format, trials = trials), file.path(dir, "design.rds"))
  invisible(dir)
}

experiment_format <- 1L

#' @rdname write_experiment
#' @export
read_experiment <- function(dir) {
  check_string(dir)
  path <- file.path(dir, "design.rds")
  if (!file.exists(path)) abort_input("There is no {.file {path}}. Give the folder of an experiment.")
  with_file(path, {
    stored <- readRDS(path)
    check_format_version(if (is.list(stored)) stored[["funclearn_format"]])
    stored$trials
  })
}

check_format_version <- function(version) {
  if (is.null(version)) abort_input("It was not written by funclearn.")
  if (!all(version %in% experiment_format)) {
    abort_input("It has format version {first_few(unique(version))}. Update funclearn to read it.")
  }
}

check_address <- function(address, start, arg = rlang::caller_arg(address)) {
  check_string(address, arg)
  if (!grepl(start, address, ignore.case = TRUE)) {
    abort_input("{.arg {arg}} must be a web address, such as one that starts with {.val https://}.")
  }
}

local_jspsych <- function(folder) {
  if (is.null(folder)) {
    return(NULL)
  }
  check_string(folder, "jspsych")
  paths <- file.path(folder, c("package.json", jspsych_files$path))
  if (!all(file.exists(paths)) || !grepl("^8[.]", jsonlite::read_json(paths[1])$version %||% "")) {
    abort_input(c(
      "{.arg jspsych} must be the folder of jsPsych 8, and {.file {folder}} is not.",
      i = "{.code npm install jspsych@{jspsych_version}} puts it in {.file node_modules/jspsych}."
    ))
  }
  paths[-1]
}

copy_into <- function(files, dir, subfolder) {
  folder <- file.path(dir, subfolder)
  make_folder(folder)
  if (!all(file.copy(files, folder, overwrite = TRUE, copy.mode = FALSE))) {
    abort_input("Can't write to {.file {folder}}.")
  }
}

write_text <- function(lines, path) writeLines(enc2utf8(lines), path, useBytes = TRUE)

# tests/browser checks the version and the hashes against the npm package.
jspsych_version <- "8.3.0"
jspsych_files <- list(
  path = c("css/jspsych.css", "dist/index.browser.min.js"),
  sha384 = c(
    "+gGUkbtw2BJWSroKW2jzIEXGe7KxdycJ0Bo+CqzpIOSBHOYEHHRWETaV+v2mpdWX",
    "PPMNzYQfqrWFhrOxhpwxXmKK+LDH//fBCLsvA/JIRHOfiuOcZ2j8wJhqo87V4R4B"
  )
)

# None of the researcher's text goes in here.
index_html <- function(local, jatos) {
  sources <- if (local) {
    sprintf('"jspsych/%s"', basename(jspsych_files$path))
  } else {
    sprintf(
      '"https://unpkg.com/jspsych@%s/%s" integrity="sha384-%s" crossorigin="anonymous"',
      jspsych_version, jspsych_files$path, jspsych_files$sha384
    )
  }
  own <- c("page", "plot", "task-choice", "task-drawing", "task-teaching", "save", "main")
  scripts <- c(if (jatos) "jatos.js", "design.js", paste0("funclearn/", own, ".js"))
  c(
    "<!DOCTYPE html>", '<html lang="en">', "<head>", '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="referrer" content="same-origin">', "<title>Study</title>",
    sprintf('<link rel="stylesheet" href=%s>', c(sources[1], '"funclearn/style.css"')),
    sprintf("<script defer src=%s></script>", c(sources[2], sprintf('"%s"', scripts))),
    "</head>", "<body></body>", "</html>"
  )
}

make_folder <- function(dir) {
  dir.create(dir, showWarnings = FALSE, recursive = TRUE)
  if (!dir.exists(dir)) abort_input("Can't make the folder {.file {dir}}.")
}
