# Which files there are to read, in folders and archives, and how an error names its file.

file_kinds <- c("csv", "tsv", "txt", "json", "xlsx")
archive_kinds <- c("zip", "jrzip")

file_kind <- function(path) tolower(tools::file_ext(path))

# Makes text safe to use as a part of a cli template.
with_braces_escaped <- function(text) gsub("([{}])", "\\1\\1", text)

# `message` is a cli template, filled in from `frame`. Its first line says what is wrong.
abort_file <- function(file, message, frame = parent.frame()) {
  heading <- with_braces_escaped(cli::format_inline("Can't read {.file {file}}."))
  abort_input(c(heading, x = message[[1]], message[-1]), "file", frame)
}

# Names the file in any error of `code` that does not yet name one, and keeps its classes of ours.
with_file <- function(file, code) {
  withCallingHandlers(code, error = function(error) {
    if (!inherits(error, "funclearn_error_file")) {
      own_classes <- grep("^funclearn", class(error), value = TRUE)
      rlang::abort(
        cli::format_inline("Can't read {.file {file}}."),
        class = unique(c("funclearn_error_file", own_classes, "funclearn_error")),
        parent = error,
        call = NULL
      )
    }
  })
}

# A row for each file: its `path`, its `kind`, the `name` that the user knows it by, and whether
# they `named` it themselves. Archives are unpacked into the folder `scratch`.
data_files <- function(path, pattern, scratch) {
  if (!is.character(path) || length(path) == 0 || anyNA(path)) {
    abort_input("{.arg path} must name files or folders, not {describe_value(path)}.")
  }
  absent <- path[!file.exists(path)]
  refuse_any(absent, "There is no {.file {absent[1]}}.")
  if (!is.null(pattern)) check_string(pattern)

  by_path <- lapply(seq_along(path), function(i) {
    files_at_path(path[i], pattern, file.path(scratch, i))
  })
  files <- stack_rows(by_path)
  files$kind <- file_kind(files$path)

  # Excel keeps a lock file beside an open workbook.
  is_lock <- startsWith(basename(files$path), "~$")
  readable <- files$named | (files$kind %in% file_kinds & !is_lock)
  if (!any(readable)) {
    abort_input(
      "{.file {path}} holds no {.val {file_kinds}} files. An archive must be named itself."
    )
  }
  others <- setdiff(basename(files$name[!readable]), "design.rds")
  if (length(others) > 0) inform_user("Passed over files of other kinds: {first_few(others)}.")
  vec_slice(files, readable)
}

# The files of one path that the user gave, which may be a folder, an archive or a file.
files_at_path <- function(path, pattern, scratch) {
  if (dir.exists(path)) {
    folder <- path
  } else if (file_kind(path) %in% archive_kinds) {
    folder <- unpacked(path, scratch)
  } else {
    return(list(path = path, name = path, named = TRUE))
  }
  folder_files(folder, path, pattern, paste0(scratch, "-inside"))
}

# The files of a folder that the user knows by its `name`. DataPipe's archives in it are read too,
# and so are those within them, to a `depth` that no service exceeds.
folder_files <- function(folder, name, pattern, scratch, depth = 2) {
  inside <- sort(list.files(folder, recursive = TRUE), method = "radix")
  inside <- without_datapipe_tables(inside)
  archives <- if (depth > 0) inside[is_datapipe_archive(inside)]
  inside <- setdiff(inside, archives)
  if (!is.null(pattern)) inside <- inside[grepl(pattern, basename(inside))]

  own <- list(
    path = file.path(folder, inside),
    name = file.path(name, inside),
    named = logical(length(inside))
  )
  nested <- lapply(seq_along(archives), function(i) {
    own_scratch <- file.path(scratch, i)
    contents <- unpacked(file.path(folder, archives[i]), file.path(own_scratch, "files"))
    folder_files(contents, file.path(name, archives[i]), pattern, own_scratch, depth - 1)
  })
  stack_rows(c(list(own), nested))
}

# DataPipe can put its own tables, which it derives from the originals, beside them.
without_datapipe_tables <- function(paths) {
  has_originals <- any(grepl("(^|/)data/raw/answers-[^/]*$", paths))
  if (!has_originals) {
    return(paths)
  }
  is_derived <- grepl("(^|/)data/[^/]*[.]csv$|(^|/)dataset_description[.]json$", paths)
  paths[!is_derived]
}

# Other archives in a folder may be backups, or anything at all.
is_datapipe_archive <- function(path) grepl("^datapipe-.*[.]zip$", basename(path))

# Unpacks an archive into `folder`, and returns that.
unpacked <- function(archive, folder) {
  with_file(archive, {
    check_archive_entries(zip::zip_list(archive))
    # R's own unpacking makes no links, and stops at each entry's stated size. It only warns of
    # damage.
    rlang::try_fetch(
      utils::unzip(archive, exdir = folder, unzip = "internal"),
      warning = function(warning) abort_input(c("It is damaged.", i = "Download it again."))
    )
    make_folder(folder)
  })
  folder
}

# An archive must neither fill the disk nor write outside its folder.
check_archive_entries <- function(entries) {
  size <- sum(as.double(entries$uncompressed_size))
  check_size(size, 2e9, "bytes in an archive, unpacked", "Export it in parts.")
  check_size(nrow(entries), 2e5, "files in an archive", "Export it in parts.")

  is_absolute <- grepl("^[/\\\\]|^[A-Za-z]:", entries$filename)
  climbs <- grepl("(^|[/\\\\])[.][.]([/\\\\]|$)", entries$filename)
  outside <- entries$filename[is_absolute | climbs]
  refuse_any(outside, c(
    "Its entry {.val {outside[1]}} points outside it.",
    i = "Export the results again."
  ))
}

make_folder <- function(dir) {
  dir.create(dir, showWarnings = FALSE, recursive = TRUE)
  if (!dir.exists(dir)) abort_input("Can't make the folder {.file {dir}}.")
}
