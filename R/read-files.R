# Which files there are to read.

file_kinds <- c("csv", "tsv", "txt", "json", "xlsx")
archive_kinds <- c("zip", "jrzip")

file_kind <- function(path) tolower(tools::file_ext(path))

abort_file <- function(file, message, frame = parent.frame()) {
  heading <- gsub("([{}])", "\\1\\1", cli::format_inline("Can't read {.file {file}}."))
  abort_input(c(heading, x = message[[1]], message[-1]), "file", frame)
}

# Names the file in a library's error.
with_file <- function(file, code) {
  withCallingHandlers(code, error = function(error) {
    if (!inherits(error, "funclearn_error_file")) {
      rlang::abort(
        cli::format_inline("Can't read {.file {file}}."),
        class = unique(c("funclearn_error_file", grep("^funclearn", class(error), value = TRUE), "funclearn_error")),
        parent = error, call = NULL
      )
    }
  })
}

# A row for each file: its `path`, the `name` that the user knows it by, and whether they `named` it themselves.
# Archives are unpacked into `scratch`.
data_files <- function(path, pattern, scratch) {
  if (!is.character(path) || length(path) == 0 || anyNA(path)) {
    abort_input("{.arg path} must name files or folders, not {describe_value(path)}.")
  }
  if (!all(file.exists(path))) abort_input("There is no {.file {path[!file.exists(path)][1]}}.")
  if (!is.null(pattern)) check_string(pattern)
  files <- stack_rows(lapply(seq_along(path), function(i) {
    is_archive <- file_kind(path[i]) %in% archive_kinds && !dir.exists(path[i])
    folder <- if (is_archive) unpacked(path[i], file.path(scratch, i)) else path[i]
    if (!dir.exists(folder)) {
      return(list(path = folder, name = folder, named = TRUE))
    }
    folder_files(folder, path[i], pattern, file.path(scratch, paste0(i, "-inside")))
  }))
  # Excel keeps a lock file beside an open workbook.
  files$kind <- file_kind(files$path)
  readable <- files$named | files$kind %in% file_kinds & !startsWith(basename(files$path), "~$")
  if (!any(readable)) abort_input("{.file {path}} holds no {.val {file_kinds}} files. An archive must be named itself.")
  others <- setdiff(basename(files$name[!readable]), "design.rds")
  if (length(others) > 0) inform_user("Passed over files of other kinds: {first_few(others)}.")
  vec_slice(files, readable)
}

# DataPipe's archives in the folder are read too, and so are those within them, to a `depth` that no service exceeds.
folder_files <- function(folder, name, pattern, scratch, depth = 2) {
  inside <- sort(list.files(folder, recursive = TRUE), method = "radix")
  # DataPipe can put its own tables, which it derives from the originals, beside them.
  is_original <- grepl("(^|/)data/raw/answers-[^/]*$", inside)
  if (any(is_original)) inside <- inside[!grepl("(^|/)data/[^/]*[.]csv$|(^|/)dataset_description[.]json$", inside)]
  archives <- if (depth > 0) inside[is_datapipe_archive(inside)]
  inside <- setdiff(inside, archives)
  if (!is.null(pattern)) inside <- inside[grepl(pattern, basename(inside))]
  own <- list(path = file.path(folder, inside), name = file.path(name, inside), named = logical(length(inside)))
  nested <- lapply(seq_along(archives), function(i) {
    contents <- unpacked(file.path(folder, archives[i]), file.path(scratch, i, "files"))
    folder_files(contents, file.path(name, archives[i]), pattern, file.path(scratch, i), depth - 1)
  })
  stack_rows(c(list(own), nested))
}

# Other archives in a folder may be backups, or anything at all.
is_datapipe_archive <- function(path) grepl("^datapipe-.*[.]zip$", basename(path))

unpacked <- function(archive, folder) {
  with_file(archive, {
    entries <- zip::zip_list(archive)
    check_size(sum(as.double(entries$uncompressed_size)), 2e9, "bytes in an archive, unpacked", "Export it in parts.")
    check_size(nrow(entries), 2e5, "files in an archive", "Export it in parts.")
    outside <- grep("^[/\\\\]|^[A-Za-z]:|(^|[/\\\\])[.][.]([/\\\\]|$)", entries$filename, value = TRUE)
    refuse_any(outside, c("Its entry {.val {outside[1]}} points outside it.", i = "Export the results again."))
    # R's own unpacking makes no links, and stops at each entry's stated size. It only warns of damage.
    rlang::try_fetch(utils::unzip(archive, exdir = folder, unzip = "internal"), warning = function(warning) {
      abort_input(c("It is damaged.", i = "Download it again."))
    })
    make_folder(folder)
  })
  folder
}
