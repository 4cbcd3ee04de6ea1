#' Write an experiment that runs in a browser
#'
#' Writes a static folder on jsPsych 8. Run it with [serve_experiment()], or copy it to JATOS or a web server. See
#' `vignette("experiments")`.
#'
#' Each answer is kept in the browser as it is given, and sent on as the session goes. After a reload or a crash, the
#' page resumes at the same screen. The participant's id is the address's `PROLIFIC_PID` or `participant` parameter.
#' Without one it is random, and whoever opens the page again is asked whether they are the same person, as lab
#' computers are shared. Someone whose screen is too small for any of the tasks is told so before they begin.
#'
#' A folder is one study, however often you write it again with `overwrite = TRUE`. People who are taking part go on
#' where they were, with any new wording. If you change more than wording, they finish the version that they began.
#' Each answer records its `stimulus_version`, and `read_experiment(dir, responses)` gives every person the trials that
#' they saw.
#'
#' A trial's options share their axes. A drawing's target says where to draw, from its first `x` to its last. Its
#' heights are not sent to the page and do not set the axes, which leave room to continue the prompt's trend. The page
#' must hold each task's feedback and hidden functions, so a participant who reads its source could find them.
#'
#' The file `design.rds` holds the trials, with their kernels, for `read_experiment()`. The page does not use it, so do
#' not upload it.
#'
#' @param trials A [study()]. Or, for a study of one task that everyone sees in full: choice, drawing, prediction or
#'   search trials, or a `funclearn_task` or list of them.
#' @param dir A string: the folder to write or read.
#' @param title A string: the name of the page and, for one task, its heading.
#' @param instructions A character vector of plain paragraphs, to show before the task's own explanation. Or `NULL`.
#' @param question A string to show above each trial. `NULL` suits the task.
#' @param attention_checks A whole number of extra trials that ask for one particular answer.
#' @param n_points A whole number: the points to place in each teaching trial.
#' @param keep_points `TRUE` or `FALSE`: whether the feedback of earlier predictions stays in view. `NULL` keeps it
#'   unless that would give an answer away, because an `x` comes again after its feedback.
#' @param display A string: how predictions are shown. `"plot"` has a dashed line at `x`, on which people place a dot.
#'   `"bars"` has a bar each for `x`, the answer and the feedback, as in DeLosh, Busemeyer and McDaniel (1997).
#' @param labels Two strings: what the bars call `x` and `y`.
#' @param goal A string: what searchers are told to seek and are scored on, the `"total"` of their picks or the
#'   `"best"`.
#' @param y_limits A numeric vector of two: the range of `y` in every panel. `NULL` uses the design's
#'   limits or fits each trial.
#' @param marks How curves are drawn: `"line"` or `"dots"`, or one for prompts and one for options. A line ends at a gap
#'   in even points. `NULL` gives lines if every prompt has ten evenly spaced points or more, and is no lesson.
#' @param save_to A string, or `NULL` to offer the results as a download:
#'   * `"jatos"`, which also writes a `.jzip` to import there;
#'   * `"datapipe:"` followed by your experiment's id on DataPipe;
#'   * `"save.php"`, which adds that receiver to the folder, for a web server with PHP;
#'   * the address of a receiver elsewhere, which must confirm each save as that one does.
#'
#'   [serve_experiment()] saves to itself, whatever this is.
#' @param completion_url A string: the address of the link shown at the end, such as Prolific's. Or `NULL`.
#' @param format A string, `"json"` or `"csv"`: the form of the results. JATOS always gets JSON.
#' @param jspsych A string: the folder of the npm package `jspsych`, version 8, whose files are then copied in, with
#'   those of any plugins from `@jspsych` beside it. `NULL` loads fixed versions from the unpkg CDN.
#' @param overwrite `TRUE` or `FALSE`: whether to write into a folder that has content. Only the
#'   experiment's own files are then replaced, and a `design.rds` that differs is kept under `earlier`.
#' @param contact A string: whom to send the results to if they can't be saved, such as an email address. Or `NULL`.
#' @param media A string: a folder of pictures and other files, which the text can then name as `media/file.png`. It is
#'   copied into the experiment. Or `NULL`.
#' @param responses A data frame from [read_responses()] or the list from [read_study()], if the stimuli changed while
#'   people took part. With `NULL`, you get the latest trials.
#' @return `write_experiment()` returns `dir`, invisibly. `read_experiment()` returns the trials or the
#'   named list of tasks. For a [study()], it returns a list of each block's.
#' @seealso [read_responses()], [read_study()]
#' @examples
#' dir <- write_experiment(roughness_trials(n_per_condition = 2, seed = 1), tempfile())
#' list.files(dir)
#' read_experiment(dir)
#' @export
write_experiment <- function(trials, dir, title = "A study of patterns", instructions = NULL,
                             question = NULL, attention_checks = 2, n_points = 3, y_limits = NULL,
                             save_to = NULL, completion_url = NULL, format = "json", jspsych = NULL,
                             overwrite = FALSE, contact = NULL, marks = NULL, keep_points = NULL,
                             display = "plot", labels = c("Input", "Output"), goal = "total", media = NULL) {
  check_string(dir)
  check_option(format, c("json", "csv"))
  check_flag(overwrite)
  if (!is.null(completion_url)) check_address(completion_url, "^https?://[^/]")
  settings <- list(
    title = as_text(title), contact = optional_text(contact), completion_url = completion_url, format = format,
    destination = as_destination(save_to)
  )
  if (inherits(trials, "funclearn_study")) {
    check_version(trials)
    misplaced <- intersect(names(match.call()), names(formals(task_block))[-1])
    refuse_any(misplaced, "For a study, give {.arg {misplaced}} to each {.fn task_block}.")
    composed <- trials
    stored <- study_designs(composed)
  } else {
    block <- task_block(
      trials, "main", NULL, question, attention_checks,
      n_points = n_points, y_limits = y_limits, marks = marks, keep_points = keep_points, display = display,
      labels = labels, goal = goal
    )
    block$heading <- settings$title
    if (length(instructions) > 0) instructions <- as_texts(instructions[nzchar(instructions)], "instructions")
    block$page$explanation <- c(instructions, block$page$explanation)
    composed <- study(block)
    stored <- block$trials
  }
  libraries <- needed_libraries(composed, jspsych)
  if (!overwrite && any(list.files(dir, all.files = TRUE, no.. = TRUE) != "media")) {
    abort_input(c("{.file {dir}} already has content.", i = "Choose another folder, or set {.code overwrite = TRUE}."))
  }
  design <- c(settings, page_design(composed))
  check_media(design, media, dir)
  stored <- next_design_file(dir, stored, design)
  design[c("id", "stimulus_version")] <- stored[c("study", "stimulus_version")]
  if (!is.null(media)) copy_media(media, file.path(dir, "media"))
  write_page(dir, design, libraries)
  store_design_file(stored, dir)
  if (identical(save_to, "save.php")) copy_into(system.file("receiver", "save.php", package = "funclearn"), dir)
  if (identical(save_to, "jatos")) write_jzip(dir, design)
  invisible(dir)
}

copy_media <- function(from, to) {
  if (normalizePath(from) == normalizePath(to, mustWork = FALSE)) {
    return()
  }
  for (file in list.files(from, recursive = TRUE)) copy_into(file.path(from, file), dirname(file.path(to, file)))
}

# The files that the text names must be in the folder `media`, or in the experiment already.
# Only JATOS's archive can't be given them later.
check_media <- function(design, media, dir) {
  if (!is.null(media)) {
    check_string(media)
    if (!dir.exists(media)) abort_input("{.arg media} must be a folder, and {.file {media}} is not.")
  }
  text <- unlist(design[c("consent", "parts", "debriefing")], use.names = FALSE)
  text <- grep('destination="media/', text, fixed = TRUE, value = TRUE)
  named <- unique(unlist(regmatches(text, gregexpr('destination="media/\\K[^"#?]*', text, perl = TRUE))))
  named <- vapply(gsub("&amp;", "&", named, fixed = TRUE), utils::URLdecode, "", USE.NAMES = FALSE)
  absent <- setdiff(named, list.files(c(media, file.path(dir, "media")), recursive = TRUE))
  advice <- c(
    "The text names {.file {file.path('media', absent)}}, which the experiment does not have.",
    i = "Give the folder of such files as {.arg media}."
  )
  if (identical(design$destination$kind, "jatos")) refuse_any(absent, advice)
  if (length(absent) > 0) inform_user(advice)
}

as_json <- function(value) c(jsonlite::toJSON(value, auto_unbox = TRUE, digits = NA, null = "null", na = "null"))

page_design <- function(study) {
  listed <- function(values) if (!is.null(values)) I(values)
  page_part <- function(part) {
    own <- switch(part$kind,
      consent = c(part[c("accept", "decline")], text = as_markdown(part$text)),
      text = list(pages = lapply(part$pages, as_markdown)),
      counterbalance = list(orders = part$orders, groups = lapply(part$groups, lapply, page_part)),
      questions = list(
        text = as_markdown(part$text),
        attempts = part$attempts, questions = unname(Map(function(question, name) {
          replace(unclass(question), c("name", "options", "correct"), list(
            name, listed(question$options), listed(question$correct)
          ))
        }, part$questions, utf8::as_utf8(names(part$questions))))
      ),
      block = c(page_block(part), list(instructions = as_markdown(part$instructions)))
    )
    c(own, list(kind = part$kind, conditions = listed(part$conditions)))
  }
  parts <- lapply(study$parts, page_part)
  asks <- parts[[1]]$kind == "consent"
  list(
    consent = if (asks) parts[[1]], parts = if (asks) parts[-1] else parts, cells = study_cells(study),
    debriefing = as_markdown(study$debriefing)
  )
}

page_block <- function(block) {
  info <- page_info(block$trials)
  page <- block$page
  page$trials <- lapply(seq_len(nrow(info)), function(i) {
    c(id = info$trial[i], row_of(info[intersect(c("checksum", "x_checksum"), names(info))], i), page$trials[[i]])
  })
  page$lists <- unname(
    Map(function(name, rows) list(name = name, trials = I(rows - 1)), rlang::names2(block$lists), block$lists)
  )
  page$heading <- block$heading %||% if (block$practice) "Practice"
  c(page, block[c("name", "attention_checks", "practice", "shuffle")])
}

page_scripts <- c(
  "elements", "plot", "plugin", paste0("task-", c("choice", "drawing", "teaching", "ring", "prediction", "search")),
  "room", "pages", "blocks", "timeline", "storage", "session", "visitor", "place", "destinations", "outbox", "ending",
  "main"
)

write_page <- function(dir, design, libraries) {
  copy_into(
    list.files(system.file("experiment", package = "funclearn"), full.names = TRUE), file.path(dir, "funclearn")
  )
  sources <- sprintf(
    '"https://unpkg.com/%s@%s/%s" integrity="sha384-%s" crossorigin="anonymous"',
    libraries$package, libraries$version, libraries$path, libraries$sha384
  )
  if (!is.null(libraries$local)) {
    copy_into(libraries$local, file.path(dir, "jspsych"), libraries$name)
    sources <- sprintf('"jspsych/%s"', libraries$name)
  }
  write_text(paste0("const DESIGN = ", as_json(design), ";"), file.path(dir, "design.js"))
  make_folder(file.path(dir, "versions"))
  write_text(
    paste0("Object.assign(DESIGN, ", as_json(design[c("parts", "cells", "stimulus_version")]), ");"),
    file.path(dir, "versions", paste0(design$stimulus_version, ".js"))
  )
  scripts <- c(
    if (identical(design$destination$kind, "jatos")) "jatos.js", "design.js", paste0("funclearn/", page_scripts, ".js")
  )
  # None of the researcher's text goes in here.
  write_text(c(
    "<!DOCTYPE html>", '<html lang="en">', "<head>", '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="referrer" content="same-origin">', "<title>Study</title>",
    sprintf('<link rel="stylesheet" href=%s>', c(sources[1], '"funclearn/style.css"')),
    sprintf("<script defer src=%s></script>", c(sources[-1], sprintf('"%s"', scripts))),
    "</head>",
    '<body><main><p class="text">Loading. If nothing happens, check your connection and reload.</p></main></body>',
    "</html>"
  ), file.path(dir, "index.html"))
}

page_folders <- c("funclearn", "jspsych", "media", "versions")

# What a participant's browser may fetch, relative to the folder.
page_files <- function(dir) {
  inside <- function(folder) file.path(folder, list.files(file.path(dir, folder), recursive = TRUE))
  c("index.html", "design.js", unlist(lapply(page_folders, inside)))
}

# tests/browser checks the versions and the hashes against the npm packages.
page_libraries <- list(
  kind = c("block", "block", "consent", "text", "questions"),
  name = c("jspsych.css", "jspsych.js", "html-button-response.js", "instructions.js", "survey-html-form.js"),
  package = c(
    "jspsych", "jspsych", paste0("@jspsych/plugin-", c("html-button-response", "instructions", "survey-html-form"))
  ),
  version = c("8.3.0", "8.3.0", "2.1.0", "2.1.0", "2.1.0"),
  path = c("css/jspsych.css", rep("dist/index.browser.min.js", 4)),
  sha384 = c(
    "+gGUkbtw2BJWSroKW2jzIEXGe7KxdycJ0Bo+CqzpIOSBHOYEHHRWETaV+v2mpdWX",
    "PPMNzYQfqrWFhrOxhpwxXmKK+LDH//fBCLsvA/JIRHOfiuOcZ2j8wJhqo87V4R4B",
    "tPGtXEC8xEbInWvarnxvJ3fyzeXwRDS0QjGUts+TGQ9I8OCxiqsv9lxTS3mEN6um",
    "wjSYNsw41Zo3TlpW5giDpSwTK0q3Un1NGPsh6gEqlAAKamdt7+TQ5gAL4dat+lT1",
    "60fiNESvg3n32x9sx0QAOyIlVkUgaC20Fsuo/ROTm0DeXCwEfaJ0FfE674kO0F9n"
  )
)

# Those that a study uses, with their `local` files if there is a `folder`.
needed_libraries <- function(study, folder) {
  libraries <- lapply(page_libraries, `[`, page_libraries$kind %in% vapply(flat_parts(study$parts), `[[`, "", "kind"))
  if (is.null(folder)) {
    return(libraries)
  }
  check_string(folder, "jspsych")
  homes <- ifelse(libraries$package == "jspsych", folder, file.path(dirname(folder), libraries$package))
  libraries$local <- file.path(homes, libraries$path)
  manifest <- file.path(folder, "package.json")
  if (!all(file.exists(manifest, libraries$local)) || !grepl("^8[.]", jsonlite::read_json(manifest)$version %||% "")) {
    wanted <- paste(unique(paste0(libraries$package, "@", libraries$version)), collapse = " ")
    abort_input(c(
      "{.arg jspsych} must be the folder of jsPsych 8, with this study's plugins beside it. {.file {folder}} is not.",
      i = "{.code npm install {wanted}} makes {.file node_modules/jspsych}."
    ))
  }
  libraries
}

copy_into <- function(files, folder, names = basename(files)) {
  make_folder(folder)
  if (!all(file.copy(files, file.path(folder, names), overwrite = TRUE, copy.mode = FALSE))) {
    abort_input("Can't write to {.file {folder}}.")
  }
}

write_text <- function(lines, path) writeLines(enc2utf8(lines), path, useBytes = TRUE)

make_folder <- function(dir) {
  dir.create(dir, showWarnings = FALSE, recursive = TRUE)
  if (!dir.exists(dir)) abort_input("Can't make the folder {.file {dir}}.")
}
