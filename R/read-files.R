# From files to tables of cells. Each format is one library call; what the cells mean is decided in
# read-cells.R.

file_kinds <- c("csv", "tsv", "txt", "json", "xlsx")

file_kind <- function(path) tolower(tools::file_ext(path))

# Names the file in any error. A parser's warning means that it gave up on some lines.
with_file <- function(path, code) {
  fail <- function(condition) {
    rlang::abort(
      cli::format_inline("Can't read {.file {path}}."),
      class = c("funclearn_error_file", "funclearn_error"), parent = condition, call = NULL
    )
  }
  warned <- NULL
  result <- withCallingHandlers(code, error = function(error) fail(warned %||% error), warning = function(warning) {
    warned <<- warned %||% warning
    invokeRestart("muffleWarning")
  })
  if (!is.null(warned)) fail(warned)
  result
}

data_files <- function(path, pattern) {
  if (!is.character(path) || length(path) == 0 || anyNA(path)) {
    abort_input("{.arg path} must name files or folders, not {describe_value(path)}.")
  }
  if (!all(file.exists(path))) abort_input("There is no {.file {path[!file.exists(path)][1]}}.")
  if (!is.null(pattern)) check_string(pattern)
  folders <- dir.exists(path)
  inside <- sort(list.files(path[folders], pattern, full.names = TRUE, recursive = TRUE), method = "radix")
  # Excel keeps a lock file beside an open workbook.
  readable <- file_kind(inside) %in% file_kinds & !startsWith(basename(inside), "~$")
  if (!all(readable)) {
    inform_user("Passed over files of other kinds: {first_few(basename(inside[!readable]))}.")
  }
  files <- c(path[!folders], inside[readable])
  if (length(files) == 0) abort_input("{.file {path}} holds no {.val {file_kinds}} files.")
  files
}

# A list of tables. Those from JSON have names; the others are all text, with the header among the rows.
# `wanted` holds the names that a header would have.
read_tables <- function(path, wanted, encoding, sheet) {
  kind <- file_kind(path)
  if (!kind %in% file_kinds) abort_input("Its name must end in one of {.val {file_kinds}}.")
  check_size(file.size(path), 5e8, "bytes in one file", "Split the file.")
  if (kind == "xlsx") {
    sheets <- readxl::excel_sheets(path)
    if (is.null(sheet) && length(sheets) > 1) {
      inform_user("Read only the first sheet of {.file {path}}. {.arg sheet} can name {.val {sheets[-1]}}.")
    }
    cells <- readxl::read_excel(path, sheet, col_names = FALSE, col_types = "text", .name_repair = "minimal")
    return(list(unname(as.list(cells))))
  }
  text <- iconv(list(readBin(path, "raw", file.size(path))), encoding, "UTF-8")
  if (is.na(text)) {
    abort_input(c(
      "Its text is not in {encoding}.",
      i = "Excel on Windows often needs {.code encoding = \"windows-1252\"}, or {.val UTF-16} for Unicode text."
    ))
  }
  text <- sub("^\ufeff", "", text)
  if (!grepl("\\S", text, perl = TRUE)) abort_input("It is empty.")
  if (kind == "json") {
    return(list(parse_rows(text)))
  }
  lines <- grep("^ *$", strsplit(text, "\r\n?|\n")[[1]], value = TRUE, invert = TRUE)
  # JATOS exports one result to a line.
  if (kind == "txt" && startsWith(text, "[{")) {
    return(lapply(lines, parse_rows))
  }
  list(parse_delimited(lines, wanted))
}

parse_rows <- function(json) {
  rows <- jsonlite::parse_json(json, simplifyVector = TRUE, simplifyMatrix = FALSE, bigint_as_char = TRUE)
  if (!is.data.frame(rows)) abort_input("It is not a list of trials, as jsPsych writes.")
  as.list(rows)
}

parse_delimited <- function(lines, wanted) {
  odd <- NULL
  cells <- withCallingHandlers(
    data.table::fread(
      text = c(lines, ""),
      header = FALSE, colClasses = "character", na.strings = NULL, blank.lines.skip = TRUE,
      encoding = "UTF-8", data.table = FALSE, showProgress = FALSE, nThread = 1
    ),
    # fread quotes the line at which it gave up.
    warning = function(warning) {
      odd <<- regmatches(warning$message, regexec("(?:line|footer): <<(.*)>>", warning$message))[[1]][-1]
      if (length(odd) > 0) invokeRestart("muffleWarning")
    }
  )
  if (length(odd) == 0) odd <- line_after_lost_header(lines, cells, wanted)
  refuse_any(odd, c(
    "Its rows do not all have the same number of cells. See {.val {strtrim(odd, 60)}}.",
    i = "If it was cut short, get a whole copy. Otherwise give each row a cell for each column, even if empty."
  ))
  # fread leaves a quoted field's doubled quotes doubled.
  lapply(unname(cells), gsub, pattern = '""', replacement = '"', fixed = TRUE)
}

# fread passes over first lines of another shape in silence. That is right for a title, but not for a table.
line_after_lost_header <- function(lines, cells, wanted) {
  wrapped <- grep("\n", unlist(cells, use.names = FALSE), fixed = TRUE, value = TRUE)
  skipped <- length(lines) - nrow(cells) - sum(nchar(gsub("[^\n]", "", wrapped)))
  fields <- strsplit(gsub('"', "", utils::head(lines, max(skipped, 0))), "[,;|\t]")
  is_header <- vapply(fields, function(names) sum(header_key(names) %in% header_key(wanted)) > 1, logical(1))
  if (any(is_header)) lines[skipped + 1]
}
