# Where a page saves, as inst/experiment/destinations.js takes it. Times are milliseconds: the `interval` between
# saves, and the `timeout` of one.
as_destination <- function(save_to) {
  if (is.null(save_to)) {
    return(NULL)
  }
  check_string(save_to)
  if (save_to == "jatos") {
    return(list(kind = "jatos", interval = 3000, timeout = 15000))
  }
  if (startsWith(tolower(save_to), "datapipe")) {
    if (!grepl("^datapipe:[A-Za-z0-9_-]+$", save_to) || save_to == "datapipe:your-id") {
      abort_input(
        "For DataPipe, {.arg save_to} must be {.val datapipe:} and your experiment's id, as in {.val datapipe:Ab3dE5}."
      )
    }
    return(list(
      kind = "datapipe", url = "https://pipe.jspsych.org/api/", experiment = sub("^datapipe:", "", save_to),
      interval = 0, timeout = 30000
    ))
  }
  if (save_to != "save.php") {
    others <- "It may also be {.val jatos}, {.val datapipe:your-id} or {.val save.php}. See {.fn serve_experiment} too."
    check_address(save_to, "^(https?://[^/]|[.]{0,2}/)", others)
    if (dir.exists(save_to)) abort_input(c("{.arg save_to} is a folder, and a page can't write to one.", i = others))
  }
  host <- tolower(sub("^https?://([^/:?#]*).*", "\\1", save_to, ignore.case = TRUE))
  for (service in names(closed_services)[endsWith(paste0(".", host), paste0(".", names(closed_services)))]) {
    abort_input(c("Results can't be posted to {.url {service}}.", i = closed_services[[service]]))
  }
  receiver_at(save_to)
}

receiver_at <- function(url) list(kind = "receiver", url = url, interval = 1000, timeout = 15000)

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

check_address <- function(address, start, hint = NULL, arg = rlang::caller_arg(address)) {
  check_string(address, arg)
  if (!grepl(start, address, ignore.case = TRUE) || grepl("[[:space:]]", address)) {
    abort_input(c("{.arg {arg}} must be a web address without spaces, such as {.val https://example.org}.", i = hint))
  }
}

# The archive that JATOS imports: a description, and a folder with only what participants may fetch. Importing a study
# with a known uuid overwrites it, so the uuids follow from the study's id.
write_jzip <- function(dir, design) {
  uuid <- function(part) {
    sub("(.{8})(.{4}).(.{3}).(.{3})(.{12})", "\\1-\\2-4\\3-8\\4-\\5", rlang::hash(c(design$id, part)))
  }
  folder <- paste0("funclearn_", substr(design$id, 1, 12))
  title <- substr(trimws(gsub("[<>&]", "", design$title)), 1, 255)
  description <- list(version = "3", data = list(
    uuid = uuid("study"), title = if (nzchar(title)) title else "Study", dirName = folder,
    componentList = list(
      list(uuid = uuid("page"), title = "Page", htmlFilePath = "index.html", reloadable = TRUE, active = TRUE)
    ),
    batchList = list(list(
      uuid = uuid("batch"), title = "Default", active = TRUE,
      allowedWorkerTypes = c("Jatos", "GeneralSingle", "GeneralMultiple", "PersonalSingle", "PersonalMultiple")
    ))
  ))
  staging <- withr::local_tempdir()
  for (file in page_files(dir)) copy_into(file.path(dir, file), dirname(file.path(staging, folder, file)))
  write_text(as_json(description), file.path(staging, "study.jas"))
  zip::zip(file.path(normalizePath(dir), "study.jzip"), c("study.jas", folder), root = staging)
}
