# The records of a simulated person's session, as docs/formats.md describes them. Each is a list of its fields.

session_records <- function(study, person, blocks, has_cells) {
  clock <- list(clock = "2000-01-01T00:00:00.000Z")
  assignment <- list(
    task = "assignment", cell = person$cell, condition = person$condition, order = person$order + 1,
    list = person$list + 1, assigned_by = "count"
  )
  opening <- c(list(c(task = "start", clock, simulated = TRUE)), if (has_cells) list(assignment))
  screens <- unlist(recursive = FALSE, lapply(parts_for(study$parts, person), function(part) {
    switch(part$kind,
      text = list(list(task = "text")),
      questions = question_records(part, person),
      block = block_records(part, person, blocks)
    )
  }))
  screens <- lapply(screens, function(record) c(record, rt = round(stats::rlnorm(1, log(2500), 0.5))))
  if (person$leaves) {
    return(c(opening, utils::head(screens, sample.int(length(screens), 1) - 1)))
  }
  c(opening, screens, list(c(task = "end", clock)))
}

# In the order in which a person meets them, as inst/experiment/timeline.js has it.
parts_for <- function(parts, person) {
  unlist(recursive = FALSE, lapply(Filter(function(part) is_shown_in(part, person$condition), parts), function(part) {
    if (part$kind != "counterbalance") {
      return(list(part))
    }
    order <- part$orders[[person$order %% length(part$orders) + 1]]
    parts_for(unlist(part$groups[order + 1], recursive = FALSE), person)
  }))
}

question_records <- function(page, person) {
  marked <- Filter(function(question) !is.null(question$correct), page$questions)
  fails <- person$fails_comprehension && length(marked) > 0
  lapply(seq_len(if (fails) page$attempts else 1), function(attempt) {
    answers <- lapply(page$questions, simulated_answer, fails)
    is_wrong <- vapply(names(marked), function(name) !answers[[name]] %in% marked[[name]]$correct, TRUE)
    marks <- list(wrong = I(names(marked)[is_wrong]), attempts = page$attempts)
    c(list(task = "questions", answers = answers), if (length(marked) > 0) marks)
  })
}

simulated_answer <- function(question, fails) {
  wrong <- setdiff(question$options, question$correct)
  switch(question$type,
    choice = draw_from(if (fails && length(wrong) > 0) wrong else question$correct %||% question$options, 1),
    number = simulated_number(question[["min"]] %||% -Inf, question[["max"]] %||% Inf),
    text = "simulated"
  )
}

simulated_number <- function(least, most) {
  if (!is.finite(least)) least <- min(0, most - 100)
  if (!is.finite(most)) most <- least + 100
  min(max(round(stats::runif(1, least, most)), least), most)
}

block_records <- function(block, person, blocks) {
  simulated <- Find(function(each) each$name == block$name && each$condition %in% person$condition, blocks)
  responses <- simulated$responses[[person$participant]]
  info <- page_info(block$trials)
  labels <- function(index, is_check) {
    c(
      list(task = block$page$task, block = block$name, attention_check = is_check, stimulus_version = 1),
      trial = info$trial[index], stimulus_checksum = info$checksum[index], x_checksum = info[["x_checksum"]][index]
    )
  }
  index <- match(responses$trial, info$trial)
  met <- unique(index)
  if (block$shuffle) met <- met[sample.int(length(met))]
  records <- unlist(recursive = FALSE, lapply(met, function(own) {
    lapply(answer_fields(block$page, own, vec_slice(responses, index == own)), c, labels(own, FALSE))
  }))
  if (isTRUE(block$page[["takes_turns"]])) records <- records[order(unlist(block$trials$turns[met]))]
  for (i in seq_len(block$attention_checks)) {
    check <- c(labels(met[1], TRUE), passed = !person$fails_checks)
    records <- append(records, list(check), sample.int(length(records) + 1, 1) - 1)
  }
  c(list(list(task = "text", block = block$name)), records)
}

# For each record that the page would give for one trial, the fields that hold its answer.
answer_fields <- function(page, index, rows) {
  trial <- page$trials[[index]]
  limits <- trial$limits$y
  steps <- function(columns) lapply(seq_len(nrow(rows)), row_of, table = rows[columns])
  switch(page$task,
    choice = list(list(choice = rows$choice, shown = sample(vapply(trial$options, `[[`, "", "label")))),
    drawing = list(list(
      x = I(rows$x), y = I(pmin(pmax(rows$y, limits[1]), limits[2])),
      at_edge = I(rows$y <= limits[1] | rows$y >= limits[2])
    )),
    teaching = list(list(x = I(rows$x), y = I(trial$candidates$y[match(rows$x, trial$candidates$x)]))),
    prediction = lapply(steps(c("step", "x", "y", "response")), function(step) {
      # A pilot may have had another scale.
      c(replace(step, "response", min(max(step$response, limits[1]), limits[2])), list(y_limits = limits))
    }),
    search = steps(c("step", "x", "y"))
  )
}

write_simulated_session <- function(records, participant, number, dir) {
  session <- sprintf("%032x", number)
  records <- Map(function(record, index) {
    c(
      list(funclearn_format = experiment_format, session = session, participant = participant, trial_index = index),
      trial_type = paste0("funclearn-", record$task), record
    )
  }, records, seq_along(records) - 1)
  write_text(as_json(records), file.path(dir, paste0("answers-", session, ".json")))
}
