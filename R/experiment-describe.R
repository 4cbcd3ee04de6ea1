# The sentences of describe_methods() about a study's design and about a power analysis.

study_sentences <- function(study) {
  parts <- Filter(function(part) part$kind != "consent", study$parts)
  asks_consent <- length(parts) < length(study$parts)
  subject <- if (asks_consent) "After giving consent, participants " else "Participants "
  procedure <- in_sequence(vapply(parts, part_phrase, ""))
  about_blocks <- lapply(study_parts(study, "block"), block_sentences, study$conditions)
  c(
    "The study ran in a web browser, with jsPsych (de Leeuw et al., 2023).",
    assignment_sentence(study),
    paste0(subject, procedure, "."),
    unlist(about_blocks),
    if (!is.null(study$debriefing)) "The study ended with a debriefing."
  )
}

# "a; b; and then c"
in_sequence <- function(phrases) {
  last <- length(phrases)
  if (last > 1) phrases[last] <- paste("and then", phrases[last])
  paste(phrases, collapse = "; ")
}

# This is NULL if everyone gets the same.
assignment_sentence <- function(study) {
  levels <- vapply(study_cells(study), function(column) length(unique(column)), 1)
  factors <- c(
    condition = paste0(levels[["condition"]], " conditions (", toString(study$conditions), ")"),
    order = paste(levels[["order"]], "orders"),
    list = paste(levels[["list"]], "stimulus lists")
  )
  varied <- factors[levels > 1]
  if (length(varied) > 0) {
    paste0("Each participant was assigned to ", in_words(paste("one of", varied)), ".")
  }
}

# What participants did in one part, as a phrase that starts with its verb.
part_phrase <- function(part) {
  phrase <- switch(part$kind,
    text = paste("read", with_noun(length(part$pages), "page"), "of text"),
    questions = questions_phrase(part),
    block = paste("did the", if (part$practice) "practice block" else "block", quoted(part$name)),
    counterbalance = counterbalance_phrase(part)
  )
  if (is.null(part$conditions)) {
    return(phrase)
  }
  paste0(phrase, " (only in ", in_words(quoted(part$conditions)), ")")
}

questions_phrase <- function(part) {
  count <- length(part$questions)
  if (!tests_comprehension(part$questions)) {
    return(paste("answered", with_noun(count, "question")))
  }
  paste0(
    "answered ", with_noun(count, "comprehension question"),
    ", with up to ", with_noun(part$attempts, "attempt")
  )
}

# Groups have an order only if someone meets two of them.
counterbalance_phrase <- function(part) {
  # These are the conditions that see any part of a group, where NA is all.
  conditions_of <- function(group) {
    unique(unlist(lapply(group, function(own) own$conditions %||% NA)))
  }
  seen_in <- unlist(lapply(part$groups, conditions_of))
  has_order <- anyNA(seen_in) || anyDuplicated(seen_in) > 0
  phrases <- vapply(unlist(part$groups, recursive = FALSE), part_phrase, "")
  ordering <- if (has_order) ", in an order that was counterbalanced by a Latin square"
  paste0(in_words(phrases), ordering)
}

# `conditions` are those of the whole study.
block_sentences <- function(block, conditions) {
  page <- block$page
  size <- describe_counts(lengths(block$lists))
  takes_turns <- isTRUE(page[["takes_turns"]])
  ordering <- if (block$shuffle && size != "1" && !takes_turns) ", in a random order"
  task <- page_task_phrase(page, size)
  c(
    paste0("In the block ", quoted(block$name), ", they ", task, ordering, "."),
    if (any(names(block$lists) %in% conditions)) "Each condition had its own stimuli.",
    if (page$task %in% c("choice", "drawing")) prompts_sentence(block$trials, conditions),
    if (takes_turns) "The functions took turns, in a fixed order.",
    if (!is.null(page[["cues"]])) cues_sentence(page),
    if (page$task == "teaching") known_points_sentence(page),
    if (page$task == "prediction") display_sentence(page),
    if (page$task == "search") revealing_sentence(page),
    if (!is.null(page[["grid"]])) grid_sentence(page$grid),
    if (block$attention_checks > 0) {
      checks <- with_noun(block$attention_checks, "attention check")
      paste0("The block ", quoted(block$name), " had ", checks, ".")
    }
  )
}

# What participants did in a block. `size` is how many trials each of them had, as text.
page_task_phrase <- function(page, size) {
  per_trial <- function(count) describe_counts(vapply(page$trials, count, 1))
  trials <- with_noun(size, "trial")
  switch(page$task,
    choice = {
      options <- per_trial(function(trial) length(trial$options))
      paste("chose among", options, "completions of a curve on", trials)
    },
    drawing = paste("drew a curve on", trials),
    teaching = {
      candidates <- per_trial(function(trial) length(trial$candidates$x))
      points <- with_noun(page$n_points, "point")
      paste("placed", points, "to teach a curve, among", candidates, "candidates, on", trials)
    },
    prediction = {
      trained <- per_trial(function(trial) sum(trial$step > 0 & !is.na(trial$y)))
      tested <- per_trial(function(trial) sum(is.na(trial$y)))
      paste0(
        "learned ", with_noun(size, "function"),
        ", with ", with_noun(trained, "prediction"), " followed by feedback",
        " and ", tested, " without", if (size != "1") " for each"
      )
    },
    search = {
      aim <- if (identical(page[["goal"]], "best")) "the highest value" else "the largest total"
      picks <- per_trial(function(trial) trial$picks)
      paste0(
        "searched ", NROW(page$candidates), " options for ", aim,
        ", in ", with_noun(size, "round"), " of ", with_noun(picks, "pick")
      )
    }
  )
}

# The prompts of some `trials`. Their conditions are named unless they are the study's `conditions`.
prompts_sentence <- function(trials, conditions) {
  sizes <- prompt_sizes(trials)
  if (all(sizes == 0)) {
    return("No part of a curve was shown beforehand.")
  }
  own <- setdiff(trials$info$condition, c(conditions, NA))
  kinds <- if (length(own) > 1) {
    paste0(", and came from ", length(own), " prompt conditions (", first_few(quoted(own), 10), ")")
  }
  points <- with_noun(describe_counts(sizes), "point")
  paste0("The prompts, or the parts of the curves that were given, had ", points, kinds, ".")
}

# This is NULL if no task of teaching has any.
known_points_sentence <- function(page) {
  counts <- vapply(page$trials, function(trial) length(trial$known$x), 1)
  if (any(counts > 0)) {
    points <- with_noun(describe_counts(counts), "point")
    paste0("Each trial showed ", points, " that the learner had already seen.")
  }
}

# What a pick of a search showed.
revealing_sentence <- function(page) {
  noise <- if (page$noise_sd > 0) {
    paste("with normal noise of SD", signif(page$noise_sd, 3))
  } else {
    "without noise"
  }
  could <- if (page$repeats) "could" else "could not"
  paste0(
    "A pick revealed its option's value ", noise,
    ", and an option ", could, " be picked again."
  )
}

grid_sentence <- function(grid) {
  holes <- grid$columns * grid$rows - length(grid$column)
  paste0(
    "The options were the tiles of a grid, ", grid$columns, " across and ", grid$rows, " high",
    if (holes > 0) paste(" with", with_noun(holes, "hole")),
    ", and a revealed tile showed its latest value as a number and a shade."
  )
}

cues_sentence <- function(page) {
  labels <- quoted(utils::head(page$labels, -1))
  paste0(
    "Each prediction was made from ", length(labels), " cues (", in_words(labels),
    "), each shown as a number and as a bar on its own scale."
  )
}

# How predictions were asked for.
display_sentence <- function(page) {
  as_bars <- identical(page[["display"]], "bars")
  means <- if (as_bars) "by setting a bar" else "by placing a dot in a plot"
  ends <- signif(page$trials[[1]]$limits$y, 4)
  stayed <- if (page$keep_points) "stayed" else "did not stay"
  paste0(
    "They answered ", means, ", on a scale from ", ends[1], " to ", ends[2],
    ", and earlier feedback ", stayed, " in view."
  )
}

# Who started, who was left out and why, and who was analysed.
flow_sentence <- function(flow) {
  started <- flow[!flow$reason %in% c(test_run_reason, declined_reason), ]
  losses <- table(loss_reasons(started$reason[!started$analysed]))
  excluded <- if (length(losses) > 0) {
    paste0(" We excluded ", in_words(paste0(losses, " (", names(losses), ")")), ".")
  }
  paste0(
    "Of ", count_participants(started$participant), " who started, we analysed ",
    sum(started$analysed), ".", excluded
  )
}

power_sentences <- function(power) {
  table <- as.data.frame(power)
  goal <- power_goal(power, table)
  experiments <- with_noun(max(power$results$replicate), "simulated experiment")
  described <- power[["populations_in_words"]] %||% power$populations
  populations <- paste0("For ", quoted(names(described)), ": ", described, ".", collapse = " ")
  c(
    paste0(
      "We estimated power from ", experiments, " of each size, as the share that gave ", goal$goal,
      " (with its 95% confidence interval)."
    ),
    paste(
      "The simulated participants' parameters, by median and middle 90%, were as follows.",
      populations
    ),
    power_result_sentences(table, goal$panels),
    if (nrow(power$failures) > 0) paste0(describe_failures(power$failures), ".")
  )
}

# A sentence for each effect or each true model, with its power at every size. `subjects` say which
# of those each row of the `table` is about.
power_result_sentences <- function(table, subjects) {
  sizes <- paste(table$n, "participants")
  if (length(unique(table$n_trials)) > 1) sizes <- paste(sizes, "and", table$n_trials, "trials")
  percent <- function(share) paste0(round(100 * share), "%")
  interval <- paste(percent(table$lower), "to", percent(table$upper))
  found <- paste0(percent(table$power), " (", interval, ") with ", sizes)
  results <- tapply(found, in_order(subjects), in_words)
  paste0(names(results), ", power was ", results, ".")
}
