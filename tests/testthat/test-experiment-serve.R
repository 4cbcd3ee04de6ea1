# Sends requests at the same time to a server of this process, and returns each one's status and text.
ask <- function(port, paths, bodies = list(NULL), headers = list("Content-Type" = "application/json")) {
  replies <- vector("list", length(paths))
  pool <- curl::new_pool(host_con = 100)
  Map(function(i, body) {
    handle <- curl::new_handle(
      url = paste0("http://127.0.0.1:", port, paths[i]), path_as_is = TRUE, noproxy = "*", timeout = 20
    )
    if (!is.null(body)) curl::handle_setopt(handle, postfields = body)
    keep <- function(reply) replies[[i]] <<- list(status = reply$status_code, text = rawToChar(reply$content))
    curl::multi_add(curl::handle_setheaders(handle, .list = headers), keep, stop, pool = pool)
  }, seq_along(paths), bodies)
  while (curl::multi_run(0, pool = pool)$pending > 0) httpuv::service(1)
  stack_rows(replies)
}

served <- function(dir, ..., frame = parent.frame()) {
  port <- httpuv::randomPort()
  server <- suppressMessages(serve_experiment(dir, port, ..., wait = FALSE))
  withr::defer(server$stop(), frame)
  port
}

session_id <- function(i) sprintf("%032x", i)

records_of <- function(i, count) {
  keys <- data.frame(funclearn_format = 2, session = session_id(i), participant = i, trial_index = seq_len(count) - 1)
  as_json(
    cbind(keys, task = "choice", block = "main", trial = keys$trial_index, choice = i + keys$trial_index, shown = "[1]")
  )
}

test_that("100 participants at once are dealt out evenly and lose nothing, though requests come out of order", {
  skip_on_cran()
  withr::local_seed(1)
  dir <- write_experiment(rough, withr::local_tempdir())
  port <- served(dir)
  cells <- function(port) ask(port, paste0("/save?cells=4&session=", session_id(1:100)), list("{}"))$text
  first <- cells(port)
  expect_equal(c(table(first)), rep(25, 4), ignore_attr = TRUE)
  expect_equal(cells(served(dir)), first)
  saves <- expand.grid(i = 1:100, count = 1:6)[sample(600), ]
  replies <- ask(port, paste0("/save?format=json&session=", session_id(saves$i)), Map(records_of, saves$i, saves$count))
  expect_true(all(vapply(replies$text, function(text) jsonlite::parse_json(text)$records, 1) >= saves$count))
  responses <- suppressMessages(read_responses(file.path(dir, "results")))
  expect_equal(paste(responses$participant, responses$choice), paste(rep(1:100, each = 5), rep(1:100, each = 5) + 1:5))
})

test_that("the server gives out only the page, and takes in only results of a limited size", {
  skip_on_cran()
  dir <- write_experiment(rough, withr::local_tempdir())
  port <- served(dir, max_bytes = 1000)
  save <- paste0("/save?format=json&session=", session_id(1))
  expect_equal(ask(port, save, list(records_of(1, 2)))$status, 200)
  stored <- paste0("results/answers-", session_id(1), ".json")
  secret <- paste0("/", c(
    "design.rds", "results/", stored, paste0("funclearn/../", stored), "funclearn/%2e%2e/design.rds"
  ))
  expect_equal(ask(port, c("/", "/funclearn/main.js", secret))$status, rep(c(200, 404), c(2, 5)))
  before <- tools::md5sum(list.files(dir, recursive = TRUE, all.files = TRUE, full.names = TRUE))
  expect_equal(
    ask(port, c("/save?format=json&session=../design", sub("json", "js", save)), list("[]"))$status, c(400, 400)
  )
  expect_equal(ask(port, save, list(strrep("x", 1001)))$status, 413)
  expect_equal(ask(port, save, list(records_of(1, 3)), list("Content-Type" = "text/plain"))$status, 415)
  expect_equal(ask(port, "/", headers = list(Host = "elsewhere.invalid"))$status, 403)
  expect_equal(tools::md5sum(list.files(dir, recursive = TRUE, all.files = TRUE, full.names = TRUE)), before)
  expect_equal(formals(serve_experiment)$host, "127.0.0.1")

  expect_refused(serve_experiment(dir, port), "Can't listen")
  expect_refused(serve_experiment(dir, results = file.path(dir, "media")), "among the files that are served")
  expect_refused(serve_experiment(system.file("extdata", "pilot", package = "funclearn")), "0.1.0")
  expect_refused(serve_experiment(dir, port = -1), "port")
})
