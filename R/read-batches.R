# Takes files through the three stages: read-formats.R, then read-tables.R or read-platform-page.R, and then
# read-identities.R or read-people.R.

read_blocks <- function(path, pattern, options, retakes, test_runs, demographics) {
  check_flag(retakes)
  check_flag(test_runs)
  files <- data_files(path, pattern, withr::local_tempdir())
  if (!is.null(demographics)) {
    check_string(demographics)
    files <- vec_slice(files, normalizePath(files$path) != normalizePath(demographics, mustWork = FALSE))
  }
  jatos <- jatos_layout(files)
  files <- jatos$files
  files$own_id <- jatos$runs$participant[match(files$run, jatos$runs$session)]
  batches <- lapply(group_rows(ceiling(seq_len(nrow(files)) / 100)), vec_slice, x = files)
  read <- unlist(map_jobs(batches, read_batch, options = options), recursive = FALSE)
  of_kind <- function(kind) lapply(Filter(function(each) each$kind == kind, read), `[[`, "value")
  from_page <- length(of_kind("page")) > 0
  is_damaged <- are_damaged(read, from_page)
  report_strangers(read[!is_damaged], from_page)
  damaged <- damaged_sessions(read[is_damaged])
  if (from_page) {
    records <- stack_rows(of_kind("page"))
    rm(read)
    results <- page_results(records, jatos$runs)
    sessions <- judged_people(with_damage(results$sessions, damaged), results$tests, retakes, test_runs)
    blocks <- lapply(results$blocks, function(block) with_sessions(with_respelt_labels(block), sessions))
    if (!rlang::quo_is_null(options$rows)) blocks <- lapply(blocks, chosen_responses, options)
  } else {
    responses <- merged_tables(of_kind("table"), jatos$runs, options, retakes, test_runs)
    if (!is.null(damaged)) attr(responses, "participants") <- with_damage(known_sessions(list(responses)), damaged)
    blocks <- list(main = responses)
  }
  if (is.null(demographics)) blocks else lapply(blocks, with_demographics, demographics, options$encoding)
}

chosen_responses <- function(responses, options) {
  vec_slice(responses, chosen_rows(c(responses, list(.row = seq_len(nrow(responses)))), options["rows"])$.row)
}

# What each table of some files turned out to be: its `kind` is "page", "table" or "error". The page's JSON is by far
# the most files, so that is read as one table.
read_batch <- function(files, options) {
  attempt <- function(i, name, code) {
    tryCatch(with_file(name, code), funclearn_error = function(error) {
      list(list(kind = "error", value = error, name = name, file = row_of(files, i)))
    })
  }
  attempt_whole <- function(table, i) {
    is_suspect <- !is.null(table[["damage"]]) || any(table$cells[[".short"]]) && is_page_table(table)
    if (is_suspect) attempt(i, table_name(table), refuse_damage(table))[[1]] else table
  }
  tables <- unlist(lapply(seq_len(nrow(files)), function(i) {
    name <- files$name[i]
    tables <- attempt(i, name, lapply(file_tables(files$path[i], name, options, files$kind[i]), c, list(index = i)))
    lapply(tables, function(table) attempt_whole(table, i))
  }), recursive = FALSE)
  failed <- vapply(tables, function(table) !is.null(table$kind), TRUE)
  is_page <- !failed & vapply(tables, is_page_table, TRUE)
  is_json <- is_page & vapply(tables, function(table) is.null(table$cells), TRUE)
  located <- function(tables) {
    cells <- table_cells(tables)
    index <- vapply(tables, `[[`, 1L, "index")[cells$.table]
    c(cells, list(.file = vapply(tables, table_name, "")[cells$.table], .run = files$run[index]))
  }
  pages <- c(if (any(is_json)) list(tables[is_json]), lapply(tables[is_page & !is_json], list))
  c(
    tables[failed],
    lapply(pages, function(own) list(kind = "page", value = page_records(located(own), options$decimal))),
    unlist(lapply(tables[!failed & !is_page], function(table) {
      file <- row_of(files, table$index)
      attempt(table$index, table_name(table), {
        responses <- table_responses(located(list(table)), own_id(table, file, options), options)
        list(list(kind = "table", value = responses, name = table_name(table), file = file))
      })
    }), recursive = FALSE)
  )
}

table_name <- function(table) paste(c(table$file, table[["part"]]), collapse = ", ")

own_id <- function(table, file, options) {
  stem <- tools::file_path_sans_ext(basename(file$name))
  if (!is.na(file$run)) {
    if (is.na(file$own_id)) file$run else file$own_id
  } else if (options$participant_from_file) {
    if (is.null(table$cells)) paste(c(stem, table[["part"]]), collapse = " ") else table[["part"]] %||% stem
  }
}

# Passes over what is evidently something else, and raises any other error.
report_strangers <- function(read, from_page) {
  others <- Filter(function(each) each$kind != "page" && (from_page || each$kind == "error"), read)
  used <- Filter(function(each) each$kind == "table", read)
  for (each in others) {
    passes <- may_pass_over(each, from_page, length(used) > 0)
    if (!passes && each$kind == "error") stop(each$value)
    if (!passes) abort_file(each$name, c("It is not from our page, as the other files are.", i = "Read it on its own."))
  }
  names <- basename(vapply(others, `[[`, "", "name"))
  if (length(names) > 0) {
    inform_user("Passed over what is not {if (from_page) 'from our page' else 'responses'}: {first_few(names)}.")
  }
}

may_pass_over <- function(stranger, from_page, any_used) {
  file <- stranger$file
  is_part <- stranger$name != file$name || !is.na(file$run)
  is_foreign <- stranger$kind == "table" || inherits(stranger$value, "funclearn_error_layout")
  if (from_page) {
    (is_part || !file$named) && (is_foreign || !could_be_page(file))
  } else {
    is_part && is_foreign && any_used
  }
}

# A damaged file of the page's must never be passed over.
could_be_page <- function(file) {
  bytes <- readBin(file$path, "raw", file.size(file$path))
  startsWith(basename(file$path), "answers-") || length(bytes) == 0 && file$kind == "json" ||
    length(grepRaw("funclearn.format|funclearn-", bytes, ignore.case = TRUE)) > 0
}

merged_tables <- function(tables, runs, options, retakes, test_runs) {
  if (length(tables) == 0) abort_input("No file holds any results.")
  kinds <- vapply(tables, function(table) c(intersect(c("choice", "pick", "step"), names(table)), "x")[1], "")
  if (length(unique(kinds)) > 1) {
    files <- vapply(tables[!duplicated(kinds)], function(table) basename(table$.file[1]), "")
    remedy <- "Read each experiment on its own, for instance with {.arg pattern}."
    abort_input(c("{.file {files}} hold different kinds of response.", i = remedy), "file")
  }
  no_trials <- sum(vapply(tables, attr, 1, "no_trials"))
  if (no_trials > 0) inform_user("Left out {no_trials} row{?s} that {?is/are} no trial.")
  if (!rlang::quo_is_null(options$rows) && all(vapply(tables, nrow, 1L) == 0)) {
    abort_input("No row of a trial meets {.code rows = {rlang::as_label(options$rows)}}.")
  }
  responses <- stacked_tables(tables)
  in_runs <- !anyNA(responses$.run)
  from_files <- options$participant_from_file && !in_runs
  responses <- without_copies(responses, if (in_runs) responses$.run else responses$participant, from_files)
  if (from_files) check_one_folder_each(responses)
  if (in_runs && nrow(runs) > 0 && all(responses$.run %in% runs$session)) {
    met <- match(runs$session, responses$.run)
    runs$participant[!is.na(met)] <- responses$participant[met[!is.na(met)]]
    runs$answers <- tabulate(match(responses$.run, runs$session), nrow(runs))
    responses <- with_sessions(responses, judged_sessions(runs, retakes, test_runs), ".run")
  } else if (!anyNA(responses[[".attempt"]] %||% NA)) {
    responses <- with_attempts_judged(responses, retakes)
  }
  people <- attr(responses, "participants")
  responses <- with_numeric_covariates(responses)
  structure(count_attention_checks(responses[!startsWith(names(responses), ".")]), participants = people)
}

# Their columns may differ, and one that some lack is NA there.
stacked_tables <- function(tables) {
  sizes <- vapply(tables, nrow, 1L)
  if (sum(sizes) == 0) abort_input("The files have no rows of trials below their headers.", "file")
  table <- data_frame(!!!data.table::rbindlist(tables[sizes > 0], fill = TRUE))
  with_respelt_labels(replace(table, ".table", list(rep(seq_along(tables), sizes))))
}
