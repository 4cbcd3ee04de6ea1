# Takes files through the three stages: read-formats.R, then read-tables.R or read-platform-page.R,
# and then read-identities.R or read-people.R.
#
# Between the second stage and the third, each table is an outcome. Its `kind` is "page", "table" or
# "error", and its `value` is the page's records, a table of responses or the error. The last two
# kinds also have the table's `name`, and the `file`, which is a row of data_files().

files_per_batch <- 100

# A table of responses for each block. `options` are those of file_options() and read_responses().
read_blocks <- function(path, pattern, options, retakes, test_runs, demographics) {
  check_flag(retakes)
  check_flag(test_runs)
  scratch <- withr::local_tempdir()
  files <- data_files(path, pattern, scratch)
  if (!is.null(demographics)) {
    check_string(demographics)
    is_demographics <- normalizePath(files$path) == normalizePath(demographics, mustWork = FALSE)
    files <- vec_slice(files, !is_demographics)
  }
  jatos <- jatos_layout(files)
  outcomes <- read_in_batches(jatos$files, options)

  from_page <- length(outcomes_of_kind(outcomes, "page")) > 0
  is_damaged <- are_damaged(outcomes, from_page)
  report_strangers(outcomes[!is_damaged], from_page)
  damaged <- damaged_sessions(outcomes[is_damaged])

  if (from_page) {
    records <- stack_rows(outcome_values(outcomes, "page"))
    # The records would otherwise be in memory twice.
    rm(outcomes)
    blocks <- judged_page_blocks(records, jatos$runs, damaged, options, retakes, test_runs)
  } else {
    tables <- outcome_values(outcomes, "table")
    responses <- merged_tables(tables, jatos$runs, options, retakes, test_runs)
    if (!is.null(damaged)) {
      attr(responses, "participants") <- with_damage(known_sessions(list(responses)), damaged)
    }
    blocks <- list(main = responses)
  }
  if (is.null(demographics)) {
    return(blocks)
  }
  lapply(blocks, with_demographics, demographics, options$encoding)
}

outcomes_of_kind <- function(outcomes, kind) {
  Filter(function(outcome) outcome$kind == kind, outcomes)
}

outcome_values <- function(outcomes, kind) lapply(outcomes_of_kind(outcomes, kind), `[[`, "value")

# The blocks of our page's records, with only the sessions and the rows that are to be read.
judged_page_blocks <- function(records, runs, damaged, options, retakes, test_runs) {
  results <- page_results(records, runs)
  sessions <- with_damage(results$sessions, damaged)
  sessions <- judged_people(sessions, results$tests, retakes, test_runs)
  lapply(results$blocks, function(block) {
    responses <- with_sessions(with_respelt_labels(block), sessions)
    if (rlang::quo_is_null(options$rows)) responses else chosen_responses(responses, options)
  })
}

# The rows of a data frame for which the user's `rows` holds.
chosen_responses <- function(responses, options) {
  numbered <- c(responses, list(.row = seq_len(nrow(responses))))
  vec_slice(responses, chosen_rows(numbered, options["rows"])$.row)
}

# The outcomes of all the files. Each batch of files is a job that a worker may take.
read_in_batches <- function(files, options) {
  batch <- ceiling(seq_len(nrow(files)) / files_per_batch)
  batches <- lapply(group_rows(batch), function(rows) vec_slice(files, rows))
  unlist(map_jobs(batches, read_batch, options = options), recursive = FALSE)
}

# The outcomes of some files: first those that could not be opened, then our page's, then the rest.
read_batch <- function(files, options) {
  by_file <- lapply(seq_len(nrow(files)), opened_tables, files, options)
  tables <- unlist(by_file, recursive = FALSE)
  has_failed <- vapply(tables, function(table) !is.null(table$kind), TRUE)
  is_page <- !has_failed & vapply(tables, is_page_table, TRUE)
  c(
    tables[has_failed],
    page_outcomes(tables[is_page], files, options),
    lapply(tables[!has_failed & !is_page], table_outcome, files, options)
  )
}

# The value of `code`, or the outcome of its error. `file` is evaluated only for the second.
value_or_failure <- function(code, name, file) {
  tryCatch(
    with_file(name, code),
    funclearn_error = function(error) list(kind = "error", value = error, name = name, file = file)
  )
}

# The tables of one of the `files`, each with that `index`. An outcome stands in for a file that
# can't be opened, and for a table that is damaged.
opened_tables <- function(index, files, options) {
  name <- files$name[index]
  tables <- value_or_failure(
    file_tables(files$path[index], name, options, files$kind[index]),
    name,
    row_of(files, index)
  )
  if (!is.null(tables[["kind"]])) {
    return(list(tables))
  }
  lapply(tables, function(table) {
    if (is_damaged_table(table)) {
      return(value_or_failure(refuse_damage(table), table_name(table), row_of(files, index)))
    }
    table$index <- index
    table
  })
}

# The columns of table_values(), with each row's `.file` and its JATOS `.run`.
located_values <- function(tables, files) {
  values <- table_values(tables)
  names <- vapply(tables, table_name, "")
  runs <- files$run[vapply(tables, `[[`, 1L, "index")]
  c(values, list(.file = names[values$.table], .run = runs[values$.table]))
}

# The page's JSON is by far the most files, so all of that is read as one table.
page_outcomes <- function(tables, files, options) {
  is_json <- vapply(tables, function(table) is.null(table$values), TRUE)
  groups <- lapply(tables[!is_json], list)
  if (any(is_json)) groups <- c(list(tables[is_json]), groups)
  lapply(groups, function(group) {
    list(kind = "page", value = page_records(located_values(group, files), options$decimal))
  })
}

# The outcome of a table that is not from our page.
table_outcome <- function(table, files, options) {
  name <- table_name(table)
  file <- row_of(files, table$index)
  as_outcome <- function() {
    values <- located_values(list(table), files)
    responses <- table_responses(values, own_id(table, file, options), options)
    list(kind = "table", value = responses, name = name, file = file)
  }
  value_or_failure(as_outcome(), name, file)
}

# The participant whom a table's place names: a JATOS run or, if the user says so, its file, sheet
# or line. Otherwise it is NULL.
own_id <- function(table, file, options) {
  if (!is.na(file$run)) {
    return(if (is.na(file$own_id)) file$run else file$own_id)
  }
  if (!options$participant_from_file) {
    return(NULL)
  }
  stem <- tools::file_path_sans_ext(basename(file$name))
  is_json <- is.null(table$values)
  if (is_json) paste(c(stem, table[["part"]]), collapse = " ") else table[["part"]] %||% stem
}

# Passes over what is evidently something else, and raises any other error. Beside our page's
# results, any other table is a stranger too.
report_strangers <- function(outcomes, from_page) {
  kinds <- vapply(outcomes, `[[`, "", "kind")
  strangers <- outcomes[kinds == "error" | (from_page & kinds == "table")]
  for (stranger in strangers) {
    if (may_pass_over(stranger, from_page, any_used = "table" %in% kinds)) next
    if (stranger$kind == "error") stop(stranger$value)
    abort_file(stranger$name, c(
      "It is not from our page, as the other files are.",
      i = "Read it on its own."
    ))
  }
  if (length(strangers) > 0) {
    names <- basename(vapply(strangers, `[[`, "", "name"))
    wanted <- if (from_page) "from our page" else "responses"
    inform_user("Passed over what is not {wanted}: {first_few(names)}.")
  }
}

# A whole file that the user named is never passed over. A part is a sheet, a line, or a component
# of a JATOS run. `any_used` says whether some other table was read as responses.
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

# A damaged file of the page's must never be passed over, so any sign of the page counts.
could_be_page <- function(file) {
  bytes <- readBin(file$path, "raw", file.size(file$path))
  has_page_name <- startsWith(basename(file$path), "answers-")
  is_empty_json <- length(bytes) == 0 && file$kind == "json"
  page_words <- "funclearn.format|funclearn-"
  has_page_name || is_empty_json || length(grepRaw(page_words, bytes, ignore.case = TRUE)) > 0
}
