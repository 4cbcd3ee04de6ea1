# What serve_experiment() does with the page's requests. docs/formats.md has the protocol, and
# docs/identity.md the rules.

# A place of which nothing has been heard for so long was left.
place_held_seconds <- 600

# The fields that a request's query may have, each with its proper form.
request_fields <- c(
  session = "[0-9a-f]{32}",
  study = "[0-9a-f]{32}",
  format = "json|csv",
  person = "[0-9a-f]{16,32}",
  layout = "[0-9a-f]{16}",
  cells = "[1-9][0-9]{0,4}",
  cell = "[0-9]{1,5}",
  status = "active|left|finished"
)

# A list of those that the query has in their proper form.
query_fields <- function(query) {
  fields <- list()
  for (name in names(request_fields)) {
    pattern <- paste0("[?&]", name, "=(", request_fields[[name]], ")(&|$)")
    value <- regmatches(query, regexec(pattern, query))[[1]][2]
    if (!is.na(value)) fields[[name]] <- value
  }
  fields
}

# The reply to a POST, which asks for a place or brings a session's results. `results` is their
# folder, and `study` is the id of the one that is served.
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
  ending <- switch(fields$format, json = "}]", csv = "\r\n")
  if (!identical(utils::tail(body, 2), charToRaw(ending))) {
    return(json_reply(400L, error = "The results were cut short."))
  }
  file <- file.path(results, paste0("answers-", fields$session, ".", fields$format))
  n_stored <- keep_longest(body, file, fields$session)
  json_reply(200L, session = fields$session, records = n_stored)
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

# The cell, from 0, with the fewest places in use and, among those, the fewest given out.
emptiest_cell <- function(places, n_cells) {
  is_active <- places$status == "active" & places$quiet_seconds < place_held_seconds
  is_held <- is_active | places$status == "finished"
  in_use <- tabulate(places$cell[is_held] + 1, n_cells)
  given_out <- tabulate(places$cell + 1, n_cells)
  order(in_use, given_out)[1] - 1L
}

# Notes the status of a person's place, and returns its cell. Someone who has none is given one.
keep_place <- function(fields, folder) {
  make_folder(folder)
  n_cells <- as.integer(fields$cells)
  file <- file.path(folder, fields[["person"]] %||% fields$session)
  own <- read_places(file[file.exists(file)])
  if (isTRUE(own$status == "finished" & own$cell < n_cells)) {
    return(own$cell)
  }
  cell <- as.integer(fields[["cell"]] %||% own$cell)
  if (!isTRUE(cell < n_cells)) {
    places <- read_places(list.files(folder, full.names = TRUE))
    cell <- emptiest_cell(places, n_cells)
  }
  writeLines(paste(cell, fields[["status"]] %||% "active"), file)
  cell
}

# Stores a session's `body` and returns how many records the file then holds. A session only grows,
# so a shorter copy is an old request that came late.
keep_longest <- function(body, file, session) {
  if (length(body) >= max(file.size(file), 1, na.rm = TRUE)) {
    # A crash must not leave half a file.
    incoming <- file.path(dirname(file), ".incoming")
    writeBin(body, incoming)
    if (file.size(incoming) == length(body)) file.rename(incoming, file)
  }
  stored <- if (file.exists(file)) readBin(file, "raw", file.size(file)) else raw()
  # Each record names its session once.
  length(grepRaw(paste0('"', session, '"'), stored, fixed = TRUE, all = TRUE))
}
