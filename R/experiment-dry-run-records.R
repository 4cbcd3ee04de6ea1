# The records of a simulated person's session, as docs/formats.md describes them. Each is a list of
# its fields. `person` is a row of dry_run_people(), and `blocks` is from simulated_blocks().

# The page records an assignment only if the study `has_cells` to choose among.
session_records <- function(study, person, blocks, has_cells) {
  clock <- "2000-01-01T00:00:00.000Z"
  opening <- list(list(task = "start", clock = clock, simulated = TRUE))
  if (has_cells) opening <- c(opening, list(assignment_record(person)))

  by_part <- lapply(parts_for(study$parts, person), function(part) {
    switch(part$kind,
      text = list(list(task = "text")),
      questions = question_records(part, person),
      block = block_records(part, person, blocks)
    )
  })
  screens <- lapply(unlist(by_part, recursive = FALSE), function(record) {
    record$rt <- round(stats::rlnorm(1, log(2500), 0.5))
    record
  })
  if (person$leaves) {
    n_seen <- sample.int(length(screens), 1) - 1
    return(c(opening, utils::head(screens, n_seen)))
  }
  c(opening, screens, list(list(task = "end", clock = clock)))
}

assignment_record <- function(person) {
  list(
    task = "assignment",
    cell = person$cell,
    condition = person$condition,
    order = person$order + 1,
    list = person$list + 1,
    assigned_by = "count"
  )
}

# The parts in the order in which a person meets them, as inst/experiment/timeline.js has it.
parts_for <- function(parts, person) {
  shown <- Filter(function(part) is_shown_in(part, person$condition), parts)
  expanded <- lapply(shown, function(part) {
    if (part$kind != "counterbalance") {
      return(list(part))
    }
    order <- part$orders[[person$order %% length(part$orders) + 1]]
    parts_for(unlist(part$groups[order + 1], recursive = FALSE), person)
  })
  unlist(expanded, recursive = FALSE)
}

# A record for each attempt at a page of questions. Someone who fails uses up all the attempts.
question_records <- function(page, person) {
  marked <- Filter(function(question) !is.null(question$correct), page$questions)
  fails <- person$fails_comprehension && length(marked) > 0
  n_attempts <- if (fails) page$attempts else 1
  lapply(seq_len(n_attempts), function(attempt) {
    answers <- lapply(page$questions, simulated_answer, fails)
    # Another condition may ask a question of the same name, with other options.
    is_offered <- function(name) isTRUE(person$answers[[name]] %in% page$questions[[name]]$options)
    dealt <- Filter(is_offered, setdiff(names(answers), names(marked)))
    answers[dealt] <- person$answers[dealt]
    record <- list(task = "questions", answers = answers)
    if (length(marked) > 0) {
      is_wrong <- function(name) !answers[[name]] %in% marked[[name]]$correct
      record$wrong <- I(Filter(is_wrong, names(marked)))
      record$attempts <- page$attempts
    }
    record
  })
}

simulated_answer <- function(question, fails) {
  switch(question$type,
    choice = {
      wrong <- setdiff(question$options, question$correct)
      acceptable <- question$correct %||% question$options
      draw_from(if (fails && length(wrong) > 0) wrong else acceptable, 1)
    },
    number = simulated_number(question[["min"]] %||% -Inf, question[["max"]] %||% Inf),
    text = "simulated"
  )
}

# A number between the limits, which is whole if they allow. An open end is 100 or more away.
simulated_number <- function(least, most) {
  if (!is.finite(least)) least <- min(0, most - 100)
  if (!is.finite(most)) most <- least + 100
  drawn <- round(stats::runif(1, least, most))
  within_page_limits(drawn, c(least, most))
}

within_page_limits <- function(values, limits) pmin(pmax(values, limits[1]), limits[2])

# A block's explanation and then its trials, with its attention checks at random places.
block_records <- function(block, person, blocks) {
  is_own <- function(each) each$name == block$name && each$condition %in% person$condition
  responses <- Find(is_own, blocks)$responses[[person$participant]]
  info <- page_info(block$trials)
  row_trial <- match(responses$trial, info$trial)
  met <- unique(row_trial)
  if (block$shuffle) met <- met[sample.int(length(met))]

  by_trial <- lapply(met, function(trial) {
    answers <- answer_fields(block$page, trial, vec_slice(responses, row_trial == trial))
    lapply(answers, c, trial_record_fields(block, info, trial, is_check = FALSE))
  })
  records <- unlist(by_trial, recursive = FALSE)
  if (isTRUE(block$page[["takes_turns"]])) {
    records <- records[order(unlist(block$trials$turns[met]))]
  }

  check <- trial_record_fields(block, info, met[1], is_check = TRUE)
  check$passed <- !person$fails_checks
  for (i in seq_len(block$attention_checks)) {
    after <- sample.int(length(records) + 1, 1) - 1
    records <- append(records, list(check), after)
  }
  c(list(list(task = "text", block = block$name)), records)
}

# The fields that say which trial a record is of. `trial` is a row of `info`.
trial_record_fields <- function(block, info, trial, is_check) {
  fields <- list(
    task = block$page$task,
    block = block$name,
    attention_check = is_check,
    stimulus_version = 1,
    trial = info$trial[trial]
  )
  # Not every design has checksums, or names for its inputs.
  fields$inputs <- block$page[["inputs"]]
  fields$stimulus_checksum <- info$checksum[trial]
  fields$x_checksum <- info[["x_checksum"]][trial]
  fields
}

# For each record that the page would give for one trial, the fields that hold its answer. `rows`
# are the person's responses to the trial with this `index`.
answer_fields <- function(page, index, rows) {
  trial <- page$trials[[index]]
  limits <- trial$limits$y
  switch(page$task,
    choice = {
      labels <- vapply(trial$options, `[[`, "", "label")
      list(list(choice = rows$choice, shown = sample(labels)))
    },
    drawing = {
      at_edge <- rows$y <= limits[1] | rows$y >= limits[2]
      list(list(x = I(rows$x), y = I(within_page_limits(rows$y, limits)), at_edge = I(at_edge)))
    },
    teaching = {
      heights <- trial$candidates$y[match(rows$x, trial$candidates$x)]
      list(list(x = I(rows$x), y = I(heights)))
    },
    prediction = lapply(step_fields(page, rows, c("y", "response")), function(step) {
      # A pilot may have had another scale.
      step$response <- within_page_limits(step$response, limits)
      step$y_limits <- limits
      step
    }),
    search = step_fields(page, rows, "y")
  )
}

# For each of the `rows`, its step, its inputs together as `x`, and its `others`.
step_fields <- function(page, rows, others) {
  x <- unname(as.matrix(rows[page[["inputs"]] %||% "x"]))
  lapply(seq_len(nrow(rows)), function(i) {
    c(list(step = rows$step[i], x = x[i, ]), row_of(rows[others], i))
  })
}

# It starts with the person's `number`, which keeps the files in order. The rest is made from the
# `records`, or the sessions of two dry runs would share ids and be read as one.
simulated_session_id <- function(number, participant, records) {
  sprintf("%08x%.24s", number, rlang::hash(list(participant, records)))
}

# Numbers the records, and saves them as the page would. `session` is the session's id.
write_simulated_session <- function(records, participant, session, dir) {
  records <- lapply(seq_along(records), function(i) {
    keys <- list(
      funclearn_format = experiment_format,
      session = session,
      participant = participant,
      trial_index = i - 1,
      trial_type = paste0("funclearn-", records[[i]]$task)
    )
    c(keys, records[[i]])
  })
  write_text(as_json(records), file.path(dir, paste0("answers-", session, ".json")))
}
