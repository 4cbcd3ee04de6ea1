tasks <- random_tasks(
  teaching_task(function(x) x * sin(x), seq(0, 10, by = 0.5), NULL, naive),
  2,
  seed = 1
)
series <- drawing_trials(data.frame(
  trial = rep(1:2, each = 57),
  curve = rep(c("prompt", "target"), c(37, 20)),
  x = 1:57,
  y = c(log(lynx))
))
steps <- prediction_trials(data.frame(
  trial = 1,
  step = 0:3,
  x = c(2, 8, 5, 10),
  y = c(1, 4, 2.5, NA)
))
hidden <- search_trials(
  data.frame(trial = 1, x = 1:18, y = 50 + 30 * sin(1:18 / 2), given = 1:18 == 9),
  3,
  noise_sd = 2
)
whole <- study(
  consent_page(
    paste(
      "# Consent\nYou may **stop** at any time.",
      markup,
      "\n\n| Task | Minutes |\n|---|---|\n| All | 5 |"
    )
  ),
  text_pages("These are *prices*.", "1. Look\n2. Answer", conditions = "prices"),
  text_pages(paste("These are temperatures.", markup), conditions = "weather"),
  question_page(
    stop = survey_question("May you stop?", c(markup, "Yes"), correct = "Yes"),
    attempts = 2
  ),
  task_block(subset(choices, trial == 1), "practice", practice = TRUE),
  counterbalance(
    task_block(
      subset(choices, trial != 1),
      "choices",
      attention_checks = 1,
      lists = list(prices = 2:3, weather = 4:5)
    ),
    list(
      task_block(series, "drawings", attention_checks = 1, lists = 2),
      task_block(tasks[1], "lessons", attention_checks = 1)
    )
  ),
  task_block(steps, "predictions"),
  task_block(hidden, "searches"),
  question_page(
    age = survey_question("Age?", type = "number"),
    comment = survey_question(markup, required = FALSE)
  ),
  conditions = c("prices", "weather"),
  debriefing = "We study *curves*."
)

test_that("people play a whole study on any screen, and R gets back what they did, ready to fit", {
  dir <- written(whole)
  people <- list(
    person(1, "laptop", keys = TRUE, comment = "=1+1"),
    person(2, "tablet", viewport = c(820, 1100), touch = TRUE),
    person(3, "phone", viewport = c(360, 640), touch = TRUE),
    person(4, "phone-sideways", viewport = c(667, 331), touch = TRUE, inattentive = TRUE)
  )
  run <- play(dir, people, upstream = served(dir), hurried = FALSE)
  blocks <- read_quietly(run$out)
  expect_setequal(
    names(blocks),
    c("practice", "choices", "drawings", "lessons", "predictions", "searches")
  )
  expect_answers(blocks, run$people)
  for (each in run$people) {
    expect_match(each$text, "have been saved.*We study curves")
    expect_equal(each[c("link", "injected")], list(link = link, injected = FALSE))
  }
  everyone <- participant_flow(suppressMessages(exclude_participants(blocks)))
  everyone <- everyone[match(names(run$people), everyone$participant), ]
  expect_equal(c(table(everyone$condition, everyone$order)), rep(1, 4))
  expect_equal(
    grepl("prices", lapply(run$people, `[[`, "instructions")),
    everyone$condition == "prices"
  )
  expect_equal(blocks$choices$trial %in% 2:3, blocks$choices$condition == "prices")
  first <- vapply(run$people, function(each) each$answers[[2]]$block, "", USE.NAMES = FALSE)
  expect_equal(first, c("choices", "drawings")[everyone$order])
  expect_equal(
    as.list(everyone[c("age", "checks_failed", "window_width", "reason")]),
    list(
      age = 21:24,
      checks_failed = c(0, 0, 0, 3),
      window_width = c(1366, 820, 360, 667),
      reason = c(NA, NA, NA, "failed the comprehension questions")
    )
  )
  expect_equal(everyone$comment[1], "=1+1")
  expect_lt(max(abs(difftime(everyone$started, Sys.time(), units = "mins"))), 15)

  designs <- read_experiment(dir)
  fits <- suppressMessages(list(
    fit_choices(maxent_learner(2), designs$choices, blocks$choices),
    fit_drawings(maxent_learner(2), designs$drawings, blocks$drawings),
    fit_lessons(spread_teacher(), designs$lessons, blocks$lessons, "known"),
    fit_predictions(exam_learner(), blocks$predictions),
    fit_searches(naive, blocks$searches, 1:18)
  ))
  for (fit in fits) {
    expect_setequal(
      paste(fit$estimates$age, fit$estimates$condition),
      paste(everyone$age, everyone$condition)
    )
  }
})

test_that("reloads, crashes, a cut network and a failing server lose no answer and double none", {
  dir <- written(whole, format = "csv")
  people <- c(lapply(5:7, person, mishaps = 0.4), list(person(8, leaves_after = 3)))
  run <- play(dir, people[1:3], upstream = served(dir), trouble = 0.4, seed = 2)
  expect_setequal(
    names(run$troubles),
    c("cut", "refuse", "redirect", "hang", "lose the reply", "delay")
  )
  leaver <- play(dir, people[4], upstream = served(dir))
  blocks <- read_quietly(run$out)
  expect_answers(blocks, c(run$people, leaver$people))
  everyone <- participant_flow(blocks)
  everyone <- everyone[order(everyone$participant), ]
  expect_equal(everyone$resumed, c(vapply(run$people, `[[`, 1L, "resumed", USE.NAMES = FALSE), 0))
  expect_gt(min(everyone$resumed[1:3]), 2)
  expect_equal(everyone$complete, c(TRUE, TRUE, TRUE, FALSE))
})

test_that("the whole study works in Firefox, and saves to the PHP receiver", {
  dir <- written(whole, save_to = "save.php")
  php <- listening(function(port) {
    callr::process$new("php", c("-S", paste0("127.0.0.1:", port), "-t", dir))
  })
  run <- run_plan(dir = dir, upstream = php, firefox = TRUE, people = list(person(9, "firefox")))
  expect_null(unlist(run$people[[1]]$errors))
  expect_match(run$people[[1]]$text, "have been saved")
  blocks <- read_quietly(file.path(dir, "results"))
  expect_answers(blocks, list(firefox = run$people[[1]]))
  expect_equal(participant_flow(blocks)$assigned_by, "count")
})

brief <- study(task_block(subset(choices, trial < 4), "main"), conditions = c("a", "b"))

test_that("JATOS gets every answer and one word of the end, on which the link does not depend", {
  dir <- written(brief, save_to = "jatos")
  files <- utils::unzip(file.path(dir, "study.jzip"), exdir = tempfile())
  assets <- dirname(grep("index.html$", files, value = TRUE))
  for (fails in c("old", "end", "slow", "socket")) {
    people <- lapply(if (fails == "old") 1:4 else 1, person)
    run <- play(assets, people, service = "jatos", fails = fails, out = tempfile())
    blocks <- read_quietly(run$out)
    expect_answers(blocks, run$people)
    expect_equal(length(run$log), length(people))
    expect_equal(run$people$p1$link, link)
    expect_match(run$people$p1$text, "have been saved")
    expect_equal(
      unique(participant_flow(blocks)$assigned_by),
      if (fails == "socket") "chance" else "count"
    )
    if (fails == "old") expect_equal(c(table(participant_flow(blocks)$condition)), c(a = 2, b = 2))
  }
  expect_match(
    run_plan(dir = assets, service = "jatos", fails = "start", scene = "start")$text,
    "could not load"
  )
})

test_that("DataPipe gets one file a person despite lost replies, and counts only if it can", {
  dir <- written(brief, save_to = "datapipe:Ab3dE5")
  people <- lapply(1:4, function(seed) person(seed, waits = 1500 * seed))
  for (conditions in 2:1) {
    run <- play(
      dir,
      people,
      service = "datapipe",
      trouble = 0.6,
      conditions = conditions,
      out = tempfile()
    )
    blocks <- read_quietly(run$out)
    expect_answers(blocks, run$people)
    expect_length(list.files(run$out), 4)
    expect_equal(unique(participant_flow(blocks)$assigned_by), c("chance", "count")[conditions])
    if (conditions == 2) expect_equal(c(table(participant_flow(blocks)$condition)), c(a = 2, b = 2))
  }
})

test_that("the call of 0.1.0 keeps text as text, and an unconfirmed save becomes a download", {
  formula <- paste0("=1+1,\"", markup)
  curves <- as.data.frame(typicality_trials(2, seed = 1))
  curves$curve[curves$curve == "modal"] <- formula
  dir <- written(
    choice_trials(curves),
    title = markup,
    instructions = markup,
    question = markup,
    save_to = "/save",
    format = "csv",
    contact = "lab@example.org"
  )
  own <- person(
    1,
    "unsaved",
    viewport = c(360, 640),
    touch = TRUE,
    stays_down = TRUE,
    inattentive = TRUE
  )
  own$query$PROLIFIC_PID <- formula
  run <- play(dir, list(own), service = "careless")
  expect_match(run$people[[1]]$text, "could not be saved.*lab@example.org")
  expect_equal(run$people[[1]][c("link", "injected")], list(link = link, injected = FALSE))
  expect_match(
    run$people[[1]]$instructions,
    paste0("\\Q", markup, "\\E[\\s\\S]*several pictures"),
    perl = TRUE
  )
  responses <- read_responses(run$out)
  expect_answers(list(main = responses), run$people)
  cells <- unlist(read.csv(list.files(run$out, full.names = TRUE), colClasses = "character"))
  expect_false(any(startsWith(cells, "=")))
  expect_message(expect_equal(nrow(exclude_participants(responses)), 0), "failed 2 of 2")

  offline <- play(written(tasks, attention_checks = 0), list(person(2, "offline")))
  expect_answers(list(main = read_responses(offline$out)), offline$people)
  expect_equal(offline$people$offline$link, link)
})

test_that("Space scrolls a long consent text, and declining stores nothing", {
  run <- scene(
    "consent",
    study(consent_page(strrep("A paragraph.\n\n", 80)), task_block(choices, "main"))
  )
  expect_equal(
    run[c("scrolled", "stayed", "stored")],
    list(scrolled = TRUE, stayed = TRUE, stored = 0)
  )
  expect_match(run$text, "not to take part")
})

test_that("shortcuts are no answer, a slow double click is one, and an AZERTY digit counts", {
  expect_equal(scene("keys", choices)[1:3], list(modified = 0, doubled = 1, azerty = 1))
})

test_that("a second tab takes over, and the next person at a computer starts afresh", {
  run <- scene("tabs", choices)
  expect_match(run$asked, "Was that you")
  expect_match(run$stopped, "another tab")
  expect_equal(run[c("afresh", "kept")], list(afresh = "explanation", kept = 1))
})

test_that("six options are in view and legible, or the screen is said to be too small", {
  curves <- data.frame(
    trial = 1,
    curve = rep(c("prompt", 1:6), each = 20),
    x = c(1:20, rep(21:40, 6)),
    y = sin(1:140 / 3)
  )
  viewports <- list(
    laptop = c(1366, 657),
    tablet = c(1100, 760),
    phone = c(360, 640),
    sideways = c(667, 331),
    tiny = c(280, 300)
  )
  widths <- unlist(scene("sizes", choice_trials(curves), viewports = viewports)$widths)
  expect_true(all(widths[1:4] >= c(330, 330, 150, 150)))
  expect_equal(widths[["tiny"]], 0)
})

test_that("clicks and palms draw nothing, fast strokes are whole, Undo undoes, edges are marked", {
  trials <- subset(series, trial == 1)
  run <- scene("drawing", trials)
  drawn <- lapply(run$drawn[c("x", "y", "at_edge", "stroke")], unlist)
  expect_equal(run$stray, 0)
  expect_equal(drawn$x, seq(38, 57, length.out = 201))
  limits <- task_block(trials, "a")$page$trials[[1]]$limits$y
  expect_equal(drawn$y[drawn$x < 51], rep(mean(limits), sum(drawn$x < 51)), tolerance = 0.002)
  expect_equal(unique(drawn$stroke), c(1, 3))
  expect_true(all(drawn$at_edge[drawn$x > 54]) && !any(drawn$at_edge[drawn$x < 52]))
})

test_that("a teaching click that can place no point says why", {
  run <- scene("teaching", teaching_task(sin, seq(0, 10, by = 0.5), 3, naive, candidates = 0:6))
  expect_equal(vapply(run[1:4], `[[`, 1L, "dots", USE.NAMES = FALSE), c(0, 0, 1, 1))
  expect_match(
    paste(lapply(run[1:4], `[[`, "says"), collapse = "|"),
    "only on.*already has.*1 of 3.*already placed"
  )
})

test_that("the CDN page pins the versions and the bytes that are tested here", {
  page <- readLines(file.path(write_experiment(whole, tempfile()), "index.html"))
  links <- regmatches(
    page,
    regexec('unpkg.com/(.+)@([0-9.]+)/(\\S+)" integrity="sha384-(\\S+)"', page)
  )
  expect_length(Filter(length, links), 5)
  for (each in Filter(length, links)) {
    folder <- file.path("node_modules", each[2])
    script <- paste0(
      "console.log(crypto.createHash('sha384')",
      ".update(fs.readFileSync(process.argv[1])).digest('base64'))"
    )
    hash <- system2("node", shQuote(c("-e", script, file.path(folder, each[4]))), stdout = TRUE)
    expect_equal(
      each[c(3, 5)],
      c(jsonlite::read_json(file.path(folder, "package.json"))$version, hash)
    )
  }
})

test_that("people choose and draw with no prompt, and their answers are ready to fit", {
  options <- subset(as.data.frame(choices), curve != "prompt" & trial == 1)
  target <- data.frame(trial = 1, curve = "target", x = 1:20, y = NA)
  designs <- suppressMessages(list(
    choice_trials(options),
    drawing_trials(target, y_limits = c(0, 100))
  ))
  dir <- written(study(
    task_block(designs[[1]], "choices", attention_checks = 1),
    task_block(designs[[2]], "drawings")
  ))
  run <- play(dir, list(person(1, "blank")), upstream = served(dir))
  blocks <- read_quietly(run$out)
  expect_answers(blocks, run$people)
  expect_no_match(run$people$blank$instructions, "blue")
  expect_equal(nobs(fit_choices(naive, designs[[1]], blocks$choices)), 1)
  expect_gt(nobs(fit_drawings(gp_learner(rbf_kernel(3, 400)), designs[[2]], blocks$drawings)), 10)
})
