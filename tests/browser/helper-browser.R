# Run by tools/test-browser.R, since these need Node.js, Chromium, Firefox and PHP.
jspsych <- normalizePath("node_modules/jspsych")
screenshots <- Sys.getenv("SCREENSHOTS")
link <- "https://example.org/done?cc=1"
markup <- "<img src=x onerror='window.injected=true'></script> caf\u00e9"

written <- function(trials, ...) {
  write_experiment(trials, tempfile(), jspsych = jspsych, completion_url = link, ...)
}

run_plan <- function(...) {
  jsonlite::write_json(
    list(..., screenshots = screenshots),
    file <- tempfile(fileext = ".json"),
    auto_unbox = TRUE
  )
  jsonlite::parse_json(
    system2("node", c("play.js", file), stdout = TRUE, timeout = 600),
    simplifyVector = FALSE
  )
}

person <- function(seed, name = paste0("p", seed), ...) {
  list(seed = seed, name = name, query = list(PROLIFIC_PID = name), screenshots = screenshots, ...)
}

# Returns the script's report, with the folder that the results are in as `out`.
play <- function(dir, people, ..., hurried = TRUE, out = file.path(dir, "results")) {
  dir.create(out, showWarnings = FALSE)
  report <- run_plan(dir = dir, out = out, people = people, hurried = hurried, ...)
  names(report$people) <- vapply(people, function(own) own$query$PROLIFIC_PID, "")
  testthat::expect_null(unlist(lapply(report$people, `[[`, "errors")))
  c(report, out = out)
}

# A server in a process of its own, which lasts as long as the test.
listening <- function(start, frame = parent.frame()) {
  port <- httpuv::randomPort()
  process <- start(port)
  withr::defer(process$kill(), frame)
  for (i in 1:200) {
    if (
      !inherits(
        try(close(suppressWarnings(socketConnection("127.0.0.1", port))), silent = TRUE),
        "try-error"
      )
    ) {
      break
    }
    Sys.sleep(0.1)
  }
  sprintf("http://127.0.0.1:%d", port)
}

served <- function(dir, frame = parent.frame()) {
  listening(
    function(port) callr::r_bg(funclearn::serve_experiment, list(dir, port), package = TRUE),
    frame
  )
}

# Every answer that each person gave is there once, in order, and nothing else is.
expect_answers <- function(blocks, people) {
  for (name in names(people)) {
    for (block in names(blocks)) {
      given <- Filter(function(answer) answer$block == block, people[[name]]$answers)
      read <- blocks[[block]]
      read <- read[
        read$participant == name & (if ("step" %in% names(read)) read$step > 0 else TRUE),
      ]
      sizes <- vapply(given, function(answer) max(length(answer$x), 1), 1)
      testthat::expect_equal(read$trial, rep(vapply(given, `[[`, "", "trial"), sizes))
      for (field in setdiff(names(given[1][[1]]), c("block", "trial"))) {
        # The screen's own numbers have seven digits.
        testthat::expect_equal(read[[field]], unlist(lapply(given, `[[`, field)), tolerance = 1e-5)
      }
    }
  }
}

read_quietly <- function(path) suppressMessages(read_study(path))

scene <- function(scene, trials, ..., settings = list(attention_checks = 0)) {
  dir <- if (inherits(trials, "funclearn_study")) {
    written(trials)
  } else {
    do.call(written, c(list(trials), settings))
  }
  run_plan(dir = dir, scene = scene, ...)
}

naive <- gp_learner(rbf_kernel(1.5), 0.1)
choices <- roughness_trials(2, seed = 1, n_prompt = 40, n_completion = 40)
