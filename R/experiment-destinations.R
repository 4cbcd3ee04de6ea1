# Where a page saves its results, and the archive that puts a page on JATOS.

# The argument `save_to` as inst/experiment/destinations.js takes it. Times are milliseconds: the
# `interval` between saves, and the `timeout` of one.
as_destination <- function(save_to) {
  if (is.null(save_to)) {
    return(NULL)
  }
  check_string(save_to)
  if (save_to == "jatos") {
    return(list(kind = "jatos", interval = 3000, timeout = 15000))
  }
  if (startsWith(tolower(save_to), "datapipe")) {
    return(datapipe_destination(save_to))
  }
  if (save_to != "save.php") check_receiver_address(save_to)
  receiver_at(save_to)
}

datapipe_destination <- function(save_to) {
  is_example <- save_to == "datapipe:your-id"
  if (is_example || !grepl("^datapipe:[A-Za-z0-9_-]+$", save_to)) {
    abort_input(paste(
      "For DataPipe, {.arg save_to} must be {.val datapipe:} and your experiment's id,",
      "as in {.val datapipe:Ab3dE5}."
    ))
  }
  list(
    kind = "datapipe",
    url = "https://pipe.jspsych.org/api/",
    experiment = sub("^datapipe:", "", save_to),
    interval = 0,
    timeout = 30000
  )
}

receiver_at <- function(url) list(kind = "receiver", url = url, interval = 1000, timeout = 15000)

# Refuses an address to which the page evidently can't post.
check_receiver_address <- function(save_to) {
  others <- paste(
    "It may also be {.val jatos}, {.val datapipe:your-id} or {.val save.php}.",
    "See {.fn serve_experiment} too."
  )
  check_address(save_to, "^(https?://[^/]|[.]{0,2}/)", others)
  if (dir.exists(save_to)) {
    abort_input(c("{.arg save_to} is a folder, and a page can't write to one.", i = others))
  }
  host <- tolower(sub("^https?://([^/:?#]*).*", "\\1", save_to, ignore.case = TRUE))
  for (service in names(closed_services)) {
    if (host == service || endsWith(host, paste0(".", service))) {
      abort_input(c("Results can't be posted to {.url {service}}.", i = closed_services[[service]]))
    }
  }
}

# Hosts that researchers may take for receivers, each with what to do instead.
closed_services <- c(
  pipe.jspsych.org = "Use {.code save_to = \"datapipe:your-id\"}.",
  osf.io = "DataPipe saves there: use {.code save_to = \"datapipe:your-id\"}.",
  mindprobe.eu = "That is a JATOS server: use {.code save_to = \"jatos\"}.",
  pavlovia.org = "It has a protocol of its own. Use JATOS, DataPipe or {.val save.php}.",
  cognition.run = "It takes no folder. Use JATOS, DataPipe or {.val save.php}.",
  prolific.com = "Prolific stores no results. Its link is the {.arg completion_url}.",
  prolific.co = "Prolific stores no results. Its link is the {.arg completion_url}.",
  github.io = "It only serves files. Host the page there, and save to DataPipe.",
  docs.google.com = "Use JATOS, DataPipe or {.val save.php}.",
  drive.google.com = "Use JATOS, DataPipe or {.val save.php}."
)

# `start` is a regular expression that the address must match.
check_address <- function(address, start, hint = NULL, arg = rlang::caller_arg(address)) {
  check_string(address, arg)
  if (!grepl(start, address, ignore.case = TRUE) || grepl("[[:space:]]", address)) {
    abort_input(c(
      "{.arg {arg}} must be a web address without spaces, such as {.val https://example.org}.",
      i = hint
    ))
  }
}

# The archive that JATOS imports: a description, and a folder with only what participants may fetch.
write_jzip <- function(dir, design) {
  folder <- paste0("funclearn_", substr(design$id, 1, 12))
  staging <- withr::local_tempdir()
  for (file in page_files(dir)) {
    copy_into(file.path(dir, file), dirname(file.path(staging, folder, file)))
  }
  write_text(as_json(jatos_description(design, folder)), file.path(staging, "study.jas"))
  zip::zip(file.path(normalizePath(dir), "study.jzip"), c("study.jas", folder), root = staging)
}

# The content of study.jas. An import with a known uuid overwrites the one before, so the uuids
# follow from the study's id.
jatos_description <- function(design, folder) {
  uuid <- function(part) {
    hash <- rlang::hash(c(design$id, part))
    sub("(.{8})(.{4}).(.{3}).(.{3})(.{12})", "\\1-\\2-4\\3-8\\4-\\5", hash)
  }
  title <- substr(trimws(gsub("[<>&]", "", design$title)), 1, 255)
  if (!nzchar(title)) title <- "Study"
  component <- list(
    uuid = uuid("page"),
    title = "Page",
    htmlFilePath = "index.html",
    reloadable = TRUE,
    active = TRUE
  )
  batch <- list(
    uuid = uuid("batch"),
    title = "Default",
    active = TRUE,
    allowedWorkerTypes = c(
      "Jatos", "GeneralSingle", "GeneralMultiple", "PersonalSingle", "PersonalMultiple"
    )
  )
  data <- list(
    uuid = uuid("study"),
    title = title,
    dirName = folder,
    componentList = list(component),
    batchList = list(batch)
  )
  list(version = "3", data = data)
}
