# What serve_experiment() does with the page's requests. docs/formats.md has the protocol, and docs/identity.md the
# rules.

# A place of which nothing has been heard for so long was left.
place_held_seconds <- 600

request_fields <- c(
  session = "[0-9a-f]{32}", study = "[0-9a-f]{32}", format = "json|csv", person = "[0-9a-f]{16,32}",
  layout = "[0-9a-f]{16}", cells = "[1-9][0-9]{0,4}", cell = "[0-9]{1,5}", status = "active|left|finished"
)

# A list of those that the query has in their proper form.
query_fields <- function(query) {
  patterns <- paste0("[?&]", names(request_fields), "=(", request_fields, ")(&|$)")
  values <- vapply(patterns, function(pattern) regmatches(query, regexec(pattern, query))[[1]][2], "")
  as.list(stats::setNames(values, names(request_fields))[!is.na(values)])
}

# `study` is the id of the one that is served.
receive <- function(request, results, study) {
  fields <- query_fields(request$QUERY_STRING)
  is_known <- "session" %in% names(fields) && any(c("cells", "format") %in% names(fields))
  if (request$PATH_INFO != "/save" || !is_known) {
    return(json_reply(400L, error = "This is not a request of the study's page."))
  }
  # A tab may have stayed open while another folder came to be served at its address.
  if (isTRUE(fields[["study"]] != study)) {
    return(json_reply(409L, error = "Another study is being served here."))
  }
  make_folder(results)
  if ("cells" %in% names(fields)) {
    places <- file.path(results, ".places", fields[["layout"]] %||% "0")
    return(json_reply(200L, cell = keep_place(fields, places)))
  }
  body <- request$rook.input$read()
  ending <- charToRaw(c(json = "}]", csv = "\r\n")[[fields$format]])
  if (!identical(utils::tail(body, 2), ending)) {
    return(json_reply(400L, error = "The results were cut short."))
  }
  file <- file.path(results, paste0("answers-", fields$session, ".", fields$format))
  json_reply(200L, session = fields$session, records = keep_longest(body, file, fields$session))
}

# A place is a file that holds its cell, from 0, and its status.
read_places <- function(files) {
  lines <- vapply(files, function(file) c(readLines(file), "")[1], "", USE.NAMES = FALSE)
  data_frame(
    cell = as.integer(sub(" .*", "", lines)),
    status = sub(".* ", "", lines),
    quiet_seconds = as.double(Sys.time()) - as.double(file.mtime(files))
  )
}

# The cell with the fewest places in use and, among those, the fewest given out.
emptiest_cell <- function(places, cells) {
  is_held <- places$status == "finished" | places$status == "active" & places$quiet_seconds < place_held_seconds
  order(tabulate(places$cell[is_held] + 1, cells), tabulate(places$cell + 1, cells))[1] - 1L
}

# Notes the status of a person's place, and returns its cell. Someone who has none is given one.
keep_place <- function(fields, folder) {
  make_folder(folder)
  cells <- as.integer(fields$cells)
  file <- file.path(folder, fields[["person"]] %||% fields$session)
  own <- read_places(file[file.exists(file)])
  if (isTRUE(own$status == "finished" & own$cell < cells)) {
    return(own$cell)
  }
  cell <- as.integer(fields[["cell"]] %||% own$cell)
  if (!isTRUE(cell < cells)) cell <- emptiest_cell(read_places(list.files(folder, full.names = TRUE)), cells)
  writeLines(paste(cell, fields[["status"]] %||% "active"), file)
  cell
}

# A session only grows, so a shorter copy is an old request that came late. Returns the records that are stored.
keep_longest <- function(body, file, session) {
  if (length(body) >= max(file.size(file), 1, na.rm = TRUE)) {
    # A crash must not leave half a file.
    incoming <- file.path(dirname(file), ".incoming")
    writeBin(body, incoming)
    if (file.size(incoming) == length(body)) file.rename(incoming, file)
  }
  stored <- if (file.exists(file)) readBin(file, "raw", file.size(file)) else raw()
  length(grepRaw(paste0('"', session, '"'), stored, fixed = TRUE, all = TRUE))
}
