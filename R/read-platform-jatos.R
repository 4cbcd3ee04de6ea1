# JATOS, which stores whatever a page sent. Its archive has study_result_<id>/comp-result_<id>/data.txt, and a
# metadata.json that describes each run. Its text export is read by json_lines().

jatos_result <- "^(.*)/study_result_([0-9]+)/comp-result_[0-9]+/data[.]txt$"

# The `files` to read, each with its `run`, and a table of those `runs`. Other files of an archive are left out.
jatos_layout <- function(files) {
  is_result <- grepl(jatos_result, files$path)
  root <- sub(jatos_result, "\\1", files$path)
  roots <- unique(root[is_result])
  files$run <- ifelse(is_result, paste("JATOS", sub(jatos_result, "\\2", files$path)), NA)
  described <- match(file.path(roots, "metadata.json"), files$path, nomatch = 0)
  results <- Map(function(path, name) {
    with_file(name, do.call(c, lapply(jsonlite::read_json(path)$data, `[[`, "studyResults")))
  }, files$path[described], files$name[described])
  runs <- vctrs::vec_unique(jatos_runs(do.call(c, unname(results))))
  is_upload <- grepl("/comp-result_[0-9]+/files/", files$path)
  list(files = vec_slice(files, !seq_along(root) %in% described & !is_upload), runs = runs)
}

jatos_runs <- function(results) {
  field <- function(of) {
    vapply(
      lapply(results, of), function(value) if (is.null(value)) NA_character_ else format(value, scientific = FALSE), ""
    )
  }
  session <- paste("JATOS", field(function(result) result[["id"]]), recycle0 = TRUE)
  id <- field(function(result) {
    result$urlQueryParameters[["PROLIFIC_PID"]] %||% result$urlQueryParameters[["participant"]]
  })
  data_frame(
    session = session, participant = as.character(ifelse(is.na(id) | is_placeholder(id), session, id)),
    started = .POSIXct(as.double(field(function(result) result$startDate)) / 1000, "UTC"),
    complete = field(function(result) result$studyState) %in% c("FINISHED", NA),
    is_test = field(function(result) result$workerType) %in% "Jatos"
  )
}
