# JATOS, which stores whatever a page sent. Its archive has
# study_result_<id>/comp-result_<id>/data.txt, and a metadata.json that describes each run. Its text
# export is read by json_lines().

jatos_result <- "^(.*)/study_result_([0-9]+)/comp-result_[0-9]+/data[.]txt$"

# The `files` to read and a table of their `runs`. Each file gets its `run`, and as `own_id` that
# run's participant, which are NA outside an archive. The metadata and uploads are left out.
jatos_layout <- function(files) {
  is_result <- grepl(jatos_result, files$path)
  run_id <- sub(jatos_result, "\\2", files$path)
  files$run <- ifelse(is_result, paste("JATOS", run_id), NA)

  roots <- unique(sub(jatos_result, "\\1", files$path[is_result]))
  metadata <- match(file.path(roots, "metadata.json"), files$path, nomatch = 0)
  by_archive <- Map(jatos_metadata, files$path[metadata], files$name[metadata], USE.NAMES = FALSE)
  runs <- vctrs::vec_unique(jatos_runs(do.call(c, by_archive)))
  files$own_id <- runs$participant[match(files$run, runs$session)]

  is_metadata <- seq_len(nrow(files)) %in% metadata
  is_upload <- grepl("/comp-result_[0-9]+/files/", files$path)
  list(files = vec_slice(files, !is_metadata & !is_upload), runs = runs)
}

# The description of each run in a metadata.json.
jatos_metadata <- function(path, name) {
  with_file(name, {
    jatos_studies <- jsonlite::read_json(path)$data
    do.call(c, lapply(jatos_studies, `[[`, "studyResults"))
  })
}

# Those descriptions as a table of sessions.
jatos_runs <- function(results) {
  as_strings <- function(values) {
    as_string <- function(value) {
      if (is.null(value)) NA_character_ else format(value, scientific = FALSE)
    }
    vapply(values, as_string, "")
  }
  field <- function(name) as_strings(lapply(results, `[[`, name))
  id_in_address <- function(result) {
    query <- result$urlQueryParameters
    query[["PROLIFIC_PID"]] %||% query[["participant"]]
  }
  session <- paste("JATOS", field("id"), recycle0 = TRUE)
  participant <- as_strings(lapply(results, id_in_address))
  is_anonymous <- is.na(participant) | is_placeholder(participant)
  participant[is_anonymous] <- session[is_anonymous]
  data_frame(
    session = session,
    participant = participant,
    started = .POSIXct(as.double(field("startDate")) / 1000, "UTC"),
    complete = field("studyState") %in% c("FINISHED", NA),
    is_test = field("workerType") %in% "Jatos"
  )
}
