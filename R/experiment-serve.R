# A web server for one experiment's folder. experiment-receiver.R stores what the page sends.

#' Run an experiment on this computer
#'
#' Serves a folder from [write_experiment()], stores each session's results as it goes, and deals
#' people out to the study's conditions. That is all that a pilot or a lab study needs. Stop it with
#' Esc or Ctrl-C; when it is started again, people resume and the count goes on. It needs the
#' packages httpuv and mime.
#'
#' It serves only the page's own files and a folder `media`, never the results or `design.rds`, and
#' it writes only in `results`. It has no encryption, so for participants on the internet use JATOS,
#' DataPipe or a web server.
#'
#' @param dir A string: the experiment's folder.
#' @param port A whole number. A browser keeps an unfinished session under the address, so keep it
#'   the same.
#' @param host A string: the IP address to listen on. The default is this computer alone, and
#'   `"0.0.0.0"` lets in the others on your network.
#' @param results A string: the folder for the results.
#' @param max_bytes A whole number: the largest request to accept.
#' @param wait `TRUE` or `FALSE`: whether R waits until it is stopped. With `FALSE`, the server
#'   answers whenever the console is idle.
#' @return Invisibly, the `httpuv` server, which has a `$stop()` method.
#' @examples
#' dir <- write_experiment(roughness_trials(n_per_condition = 2, seed = 1), tempfile())
#' if (interactive()) serve_experiment(dir)
#' @export
serve_experiment <- function(dir, port = 8321, host = "127.0.0.1",
                             results = file.path(dir, "results"), max_bytes = 2e7, wait = TRUE) {
  check_count(port, upper = 65535)
  check_string(host)
  check_count(max_bytes, upper = 1e9)
  check_flag(wait)
  rlang::check_installed(c("httpuv", "mime"), "to serve an experiment.")
  app <- experiment_app(dir, results, max_bytes, is_local = host %in% c("127.0.0.1", "::1"))
  server <- rlang::try_fetch(
    httpuv::startServer(host, port, app, quiet = TRUE),
    error = function(error) {
      abort_input(paste(
        "Can't listen on {host}, port {port}.",
        "{.arg host} must be an IP address, and the {.arg port} free."
      ))
    }
  )
  shown <- if (host == "0.0.0.0") Sys.info()[["nodename"]] else host
  inform_user(
    "The study is at {.url http://{shown}:{port}/}, and results go to {.file {results}}."
  )
  if (wait) {
    on.exit(server$stop())
    httpuv::service(Inf)
  }
  invisible(server)
}

# The handlers that httpuv takes. `is_local` says whether only this computer is listened to.
experiment_app <- function(dir, results, max_bytes, is_local) {
  study <- read_design_file(dir)[["study"]]
  check_string(results)
  if (!file.exists(file.path(dir, "funclearn", "session.js"))) {
    abort_input(c(
      "{.file {dir}} was written by funclearn 0.1.0, whose page can't save as it goes.",
      i = paste(
        "Write it again, into another folder,",
        "with {.code write_experiment(read_experiment(dir), ...)}."
      )
    ))
  }
  make_folder(results)
  dir <- normalizePath(dir, "/")
  results <- normalizePath(results, "/")
  if (any(startsWith(results, file.path(dir, page_folders)))) {
    abort_input("{.arg results} must not be among the files that are served.")
  }
  list(
    onHeaders = function(request) request_refusal(request, max_bytes, is_local),
    call = function(request) {
      if (request$REQUEST_METHOD == "POST") {
        receive(request, results, study)
      } else {
        page_file(request, dir)
      }
    }
  )
}

json_reply <- function(status, ...) {
  list(
    status = status,
    headers = list("Content-Type" = "application/json"),
    body = as_json(list(...))
  )
}

# The reply that turns a request away before its body is read, or NULL. Another site's page can send
# neither these types nor, by a name of its own, this host.
request_refusal <- function(request, max_bytes, is_local) {
  host <- request$HTTP_HOST %||% ""
  type <- tolower(request$HTTP_CONTENT_TYPE %||% "")
  has_local_host <- grepl("^(localhost|127[.]0[.]0[.]1|\\[::1\\])(:[0-9]+)?$", host)
  has_results_type <- grepl("^(application/json|text/csv) *(;|$)", type)
  if (is_local && !has_local_host) {
    json_reply(403L, error = "Open the study as localhost.")
  } else if (!is.null(request$HTTP_TRANSFER_ENCODING)) {
    json_reply(411L, error = "A request must state its length.")
  } else if (as.double(request$HTTP_CONTENT_LENGTH %||% 0) > max_bytes) {
    json_reply(413L, error = "The request is too large.")
  } else if (request$REQUEST_METHOD == "POST" && !has_results_type) {
    json_reply(415L, error = "Results must be JSON or CSV.")
  }
}

# The reply to a request for one of the page's files.
page_file <- function(request, dir) {
  name <- sub("^/", "", httpuv::decodeURIComponent(request$PATH_INFO))
  if (name == "") name <- "index.html"
  if (!name %in% page_files(dir)) {
    return(json_reply(404L, error = "There is no such file."))
  }
  path <- file.path(dir, name)
  body <- readBin(path, "raw", file.size(path))
  if (name == "design.js") {
    # The page saves to this server, wherever it was written to save.
    redirection <- paste0("DESIGN.destination = ", as_json(receiver_at("save")), ";")
    body <- c(body, charToRaw(redirection))
  }
  headers <- list("Content-Type" = mime::guess_type(name), "Cache-Control" = "no-cache")
  list(status = 200L, headers = headers, body = body)
}
