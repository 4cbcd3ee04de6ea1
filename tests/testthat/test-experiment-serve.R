# Sends requests, 100 at the same time, to a server of this process, and returns each one's status
# and text.
ask <- function(
  port,
  paths,
  bodies = list(NULL),
  headers = list("Content-Type" = "application/json")
) {
  bodies <- rep_len(bodies, length(paths))
  headers <- utils::modifyList(list(Host = paste0("127.0.0.1:", port)), headers)
  batches <- group_rows((seq_along(paths) - 1) %/% 100)
  replies <- lapply(batches, function(batch) {
    sockets <- Map(send_request, port, paths[batch], bodies[batch], list(headers))
    lapply(sockets, read_reply)
  })
  stack_rows(unlist(replies, recursive = FALSE))
}

send_request <- function(port, path, body, headers) {
  socket <- socketConnection("127.0.0.1", port, open = "r+b")
  if (!is.null(body)) {
    headers[["Content-Length"]] <- nchar(body, "bytes")
  }
  method <- if (is.null(body)) "GET" else "POST"
  start <- paste(method, path, "HTTP/1.1")
  lines <- c(start, paste0(names(headers), ": ", headers), "", body %||% "")
  writeBin(charToRaw(paste(lines, collapse = "\r\n")), socket)
  socket
}

read_reply <- function(socket) {
  on.exit(close(socket))
  reply <- ""
  deadline <- Sys.time() + 20
  while (Sys.time() < deadline) {
    reply <- paste0(reply, rawToChar(readBin(socket, "raw", 1e6)))
    pattern <- "(?s)^HTTP/1.1 (\\d+).*?Content-Length: (\\d+).*?\r\n\r\n(.*)"
    parts <- regmatches(reply, regexec(pattern, reply, perl = TRUE))[[1]]
    if (isTRUE(nchar(parts[4], "bytes") == as.integer(parts[3]))) {
      return(list(status = as.integer(parts[2]), text = parts[4]))
    }
    httpuv::service(1)
  }
  stop("The server did not answer.")
}

served <- function(dir, ..., frame = parent.frame()) {
  port <- httpuv::randomPort()
  server <- suppressMessages(serve_experiment(dir, port, ..., wait = FALSE))
  withr::defer(server$stop(), frame)
  port
}

session_id <- function(i) sprintf("%032x", i)

records_of <- function(i, count) {
  keys <- data.frame(
    funclearn_format = 2,
    session = session_id(i),
    participant = i,
    trial_index = seq_len(count) - 1
  )
  as_json(
    cbind(
      keys,
      task = "choice",
      block = "main",
      trial = keys$trial_index,
      choice = i + keys$trial_index,
      shown = "[1]"
    )
  )
}

test_that("100 people at once are dealt out evenly and lose nothing to requests out of order", {
  skip_on_cran()
  withr::local_seed(1)
  dir <- write_experiment(rough, withr::local_tempdir())
  port <- served(dir)
  cells <- function(port) {
    ask(port, paste0("/save?cells=4&session=", session_id(1:100)), list("{}"))$text
  }
  first <- cells(port)
  expect_equal(c(table(first)), rep(25, 4), ignore_attr = TRUE)
  expect_equal(cells(served(dir)), first)
  saves <- expand.grid(i = 1:100, count = 1:6)[sample(600), ]
  replies <- ask(
    port,
    paste0("/save?format=json&session=", session_id(saves$i)),
    Map(records_of, saves$i, saves$count)
  )
  stored <- vapply(replies$text, function(text) jsonlite::parse_json(text)$records, 1)
  expect_true(all(stored >= saves$count))
  responses <- suppressMessages(read_responses(file.path(dir, "results")))
  expect_equal(
    paste(responses$participant, responses$choice),
    paste(rep(1:100, each = 6), rep(1:100, each = 6) + 0:5)
  )
})

test_that("the server gives out only the page, and takes in only results of a limited size", {
  skip_on_cran()
  dir <- write_experiment(rough, withr::local_tempdir())
  port <- served(dir, max_bytes = 1000)
  save <- paste0("/save?format=json&session=", session_id(1))
  expect_equal(ask(port, save, list(records_of(1, 2)))$status, 200)
  stored <- paste0("results/answers-", session_id(1), ".json")
  secret <- paste0(
    "/",
    c(
      "design.rds",
      "results/",
      stored,
      paste0("funclearn/../", stored),
      "funclearn/%2e%2e/design.rds"
    )
  )
  expect_equal(ask(port, c("/", "/funclearn/main.js", secret))$status, rep(c(200, 404), c(2, 5)))
  before <- tools::md5sum(list.files(dir, recursive = TRUE, all.files = TRUE, full.names = TRUE))
  expect_equal(
    ask(port, c("/save?format=json&session=../design", sub("json", "js", save)), list("[]"))$status,
    c(400, 400)
  )
  expect_equal(ask(port, save, list(strrep("x", 1001)))$status, 413)
  expect_equal(
    ask(port, save, list(records_of(1, 3)), list("Content-Type" = "text/plain"))$status,
    415
  )
  expect_equal(ask(port, "/", headers = list(Host = "elsewhere.invalid"))$status, 403)
  expect_equal(
    tools::md5sum(list.files(dir, recursive = TRUE, all.files = TRUE, full.names = TRUE)),
    before
  )
  expect_equal(formals(serve_experiment)$host, "127.0.0.1")

  expect_refused(serve_experiment(dir, port), "Can't listen")
  expect_refused(
    serve_experiment(dir, results = file.path(dir, "media")),
    "among the files that are served"
  )
  expect_refused(serve_experiment(system.file("extdata", "pilot", package = "funclearn")), "0.1.0")
  expect_refused(serve_experiment(dir, port = -1), "port")
})

test_that("a person keeps their place, and one that was left or went quiet is given out again", {
  skip_on_cran()
  dir <- write_experiment(rough, withr::local_tempdir())
  port <- served(dir)
  place <- function(person, status = "active") {
    query <- sprintf(
      "/save?cells=2&session=%s&person=%016x&status=%s",
      session_id(sample(1e6, 1)),
      person,
      status
    )
    jsonlite::parse_json(ask(port, query, list("{}"))$text)$cell
  }
  cells <- vapply(
    1:12,
    function(person) {
      place(person)
      place(person, if (person %in% c(1, 3, 5, 7)) "left" else "finished")
    },
    1
  )
  expect_equal(tabulate(cells[-c(1, 3, 5, 7)] + 1), c(4, 4))
  expect_equal(vapply(c(2, 4, 6), place, 1, "left"), cells[c(2, 4, 6)])
  held <- place(13)
  Sys.setFileTime(file.path(dir, "results", ".places", "0", sprintf("%016x", 13)), Sys.time() - 601)
  expect_equal(place(14, "finished") + place(15, "finished"), 1)
  expect_equal(place(13), held)
  other_layout <- sprintf("/save?cells=3&layout=%016x&session=%s", 1, session_id(1:3))
  expect_setequal(ask(port, other_layout, list("{}"))$text, sprintf('{"cell":%d}', 0:2))
})

test_that("the server outlasts changes of its folder, and refuses a cut or foreign save", {
  skip_on_cran()
  dir <- write_experiment(rough, withr::local_tempdir())
  port <- served(dir)
  save <- paste0("/save?format=json&session=", session_id(1))
  whole <- records_of(1, 3)
  expect_equal(ask(port, save, list(substr(whole, 1, 200)))$status, 400)
  expect_equal(ask(port, paste0(save, "&study=", session_id(9)), list(whole))$status, 409)
  expect_length(list.files(file.path(dir, "results")), 0)
  unlink(file.path(dir, "results"), recursive = TRUE)
  expect_equal(
    ask(port, save, list(whole), list("Content-Type" = "application/json; charset=utf-8"))$status,
    200
  )
  write_lines("later", "note.txt", file.path(dir, "media"))
  expect_equal(ask(port, "/media/note.txt")$status, 200)
})
