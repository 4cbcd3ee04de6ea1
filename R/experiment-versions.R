# An experiment's design.rds, which says what study the folder is and what its participants are
# shown. Those that it replaced are kept, since people may have seen them.

read_design_file <- function(dir) {
  check_string(dir)
  path <- file.path(dir, "design.rds")
  if (!file.exists(path)) {
    abort_input("There is no {.file {path}}. Give the folder of an experiment.")
  }
  with_file(path, {
    stored <- readRDS(path)
    version <- if (is.list(stored)) stored[["funclearn_format"]]
    check_format_version(version)
    stored
  })
}

check_format_version <- function(version) {
  if (is.null(version)) abort_input("It was not written by funclearn.")
  if (!all(version %in% seq_len(experiment_format))) {
    abort_input("It has format version {first_few(unique(version))}. Update funclearn to read it.")
  }
}

# One of the page's parts, less all that may change while someone is on their way through it.
without_wording <- function(part) {
  part[c("text", "pages", "heading", "instructions", "question", "explanation", "labels")] <- NULL
  part$groups <- lapply(part[["groups"]], function(group) lapply(group, without_wording))
  part$questions <- lapply(part[["questions"]], function(question) {
    is_correct <- question$options %in% question$correct
    c(question[c("name", "type")], list(is_correct))
  })
  part$trials <- unname(part[["trials"]])
  part
}

# What a folder's design.rds is to hold, once it has these `trials` and its page has this `design`.
next_design_file <- function(dir, trials, design) {
  last <- if (file.exists(file.path(dir, "design.rds"))) read_design_file(dir)
  bare_parts <- lapply(design$parts, without_wording)
  stimuli <- rlang::hash(as_json(list(bare_parts, design$cells)))
  version <- last[["stimulus_version"]] %||% 0
  if (!identical(stimuli, last[["stimuli"]])) version <- version + 1
  list(
    funclearn_format = experiment_format,
    trials = trials,
    # R's random stream would give two folders one id after set.seed().
    study = last[["study"]] %||% rlang::hash(list(Sys.time(), tempfile())),
    stimuli = stimuli,
    stimulus_version = version
  )
}

# Writes design.rds. One that it replaces, and that differs, is kept under the time it was written.
store_design_file <- function(stored, dir) {
  path <- file.path(dir, "design.rds")
  fresh <- withr::local_tempfile()
  saveRDS(stored, fresh)
  last_checksum <- tools::md5sum(path)
  if (isTRUE(last_checksum != tools::md5sum(fresh))) {
    name <- paste0(format(file.mtime(path), "%Y-%m-%d-%H%M%S-"), substr(last_checksum, 1, 6))
    copy_into(path, file.path(dir, "earlier", name))
    inform_user(c(
      "The design has changed, and the one before is kept.",
      i = "{.code read_experiment(dir, responses)} gives each participant the trials that they saw."
    ))
  }
  copy_into(fresh, dir, "design.rds")
}

#' @rdname write_experiment
#' @export
read_experiment <- function(dir, responses = NULL) {
  latest <- read_design_file(dir)$trials
  if (is.null(responses)) {
    return(latest)
  }
  folders <- sort(list.dirs(file.path(dir, "earlier"), recursive = FALSE), decreasing = TRUE)
  earlier <- lapply(folders, read_experiment)
  versions <- lapply(c(list(latest), earlier), designs_by_block)
  designs <- versions[[1]]

  blocks <- response_blocks(responses)
  if (is.data.frame(responses)) {
    if (length(designs) > 1) {
      abort_input("This study has several blocks. Give the list from {.fn read_study}.")
    }
    names(blocks) <- names(designs)
  }
  for (name in names(blocks)) {
    own_versions <- Filter(length, lapply(versions, `[[`, name))
    designs[[name]] <- trials_as_seen(own_versions, blocks[[name]], dir)
  }
  if (is_by_block(latest)) designs else designs$main
}

# A study stores its trials by block, and one task stores them as they are.
is_by_block <- function(stored) !is.object(stored) && !inherits(stored[[1]], "funclearn_task")

designs_by_block <- function(stored) if (is_by_block(stored)) stored else list(main = stored)

# One design in which each person has the trials that they saw. `versions` are those of one block's
# trials, from the latest. Predictions and searches need none but the latest, since their responses
# hold what was shown.
trials_as_seen <- function(versions, responses, dir) {
  if (!"stimulus_checksum" %in% names(responses) || nrow(responses) == 0) {
    return(if (length(versions) > 0) versions[[1]])
  }
  marks <- intersect(c("participant", "trial", "stimulus_checksum", "x_checksum"), names(responses))
  seen <- vctrs::vec_unique(responses[marks])
  rows <- lapply(versions, rows_seen_in_version, seen)
  serves_all <- Position(Negate(anyNA), rows)
  if (!is.na(serves_all)) {
    return(versions[[serves_all]])
  }

  # Each trial that was seen is taken from the latest version that has it.
  version <- rep(NA_integer_, nrow(seen))
  row <- rep(NA_integer_, nrow(seen))
  for (k in rev(seq_along(versions))) {
    is_found <- !is.na(rows[[k]])
    version[is_found] <- k
    row[is_found] <- rows[[k]][is_found]
  }
  lost <- unique(seen$participant[is.na(version)])
  message <- c(
    "{.file {dir}} has no version of the stimuli that {first_few(quoted(lost))} saw.",
    i = "Give the folder that they took part in, with its {.file earlier}."
  )
  refuse_any(lost, message, "different_data")

  is_earlier <- version > 1
  owned <- data_frame(
    participant = as_labels(seen$participant[is_earlier]),
    version = version[is_earlier],
    row = row[is_earlier]
  )
  is_design <- is.object(versions[[1]])
  if (is_design) with_own_trials(versions, owned) else with_own_tasks(versions, owned)
}

# For each row of `seen`, the row of these trials with its id and its checksums, or NA.
rows_seen_in_version <- function(trials, seen) {
  info <- page_info(trials)
  rows <- match_respelt(as_labels(seen$trial), info$trial)
  rows[saw_other_stimuli(seen, info, rows)] <- NA
  rows
}

# The latest version of a list of teaching tasks, with a task of their own for each `participant` of
# `owned`, who saw that `row` of an earlier `version`.
with_own_tasks <- function(versions, owned) {
  own_task <- function(participant, version, row) {
    task <- versions[[version]][row]
    task[[1]]$participant <- participant
    stats::setNames(task, own_trial_ids(participant, names(task)))
  }
  tasks <- Map(own_task, owned$participant, owned$version, owned$row, USE.NAMES = FALSE)
  c(versions[[1]], unlist(tasks, recursive = FALSE))
}

# The same for choice and drawing trials.
with_own_trials <- function(versions, owned) {
  latest <- versions[[1]]
  truth <- latest$truth
  curves <- list(as.data.frame(latest))
  for (k in unique(owned$version)) {
    earlier <- versions[[k]]
    # A condition has one true kernel, so one whose kernel has changed needs another name.
    if (!is.null(truth) && !identical(earlier$truth, latest$truth)) {
      renamed <- function(conditions) paste0(conditions, " (earlier version ", k - 1, ")")
      earlier$info$condition <- renamed(earlier$info$condition)
      truth[renamed(names(earlier$truth))] <- earlier$truth
    }
    own_curves <- lapply(which(owned$version == k), function(i) {
      trial <- slice_trials(earlier, owned$row[i])
      data_frame(as.data.frame(trial), participant = owned$participant[i])
    })
    curves <- c(curves, own_curves)
  }
  points <- as_points(stack_rows(curves), missing_in = "target")
  unseen <- if (inherits(latest, "funclearn_drawing_trials")) "target"
  trials <- suppressMessages(
    new_trials(points, class(latest)[1], unseen = unseen), "funclearn_message"
  )
  trials$truth <- truth
  trials$limits <- latest[["limits"]]
  trials$y_limits <- latest[["y_limits"]]
  trials
}
