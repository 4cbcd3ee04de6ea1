# The sentences of describe_methods() about a study's design and about a power analysis.

with_noun <- function(count, noun) paste(count, if (identical(as.character(count), "1")) noun else paste0(noun, "s"))

study_sentences <- function(study) {
  parts <- Filter(function(part) part$kind != "consent", study$parts)
  c(
    "The study ran in a web browser, with jsPsych (de Leeuw et al., 2023).",
    assignment_sentence(study),
    paste0(
      if (length(parts) < length(study$parts)) "After giving consent, participants " else "Participants ",
      in_sequence(vapply(parts, part_phrase, "")), "."
    ),
    unlist(lapply(study_parts(study, "block"), block_sentences, study$conditions)),
    if (!is.null(study$debriefing)) "The study ended with a debriefing."
  )
}

in_sequence <- function(phrases) {
  last <- length(phrases)
  if (last > 1) phrases[last] <- paste("and then", phrases[last])
  paste(phrases, collapse = "; ")
}

assignment_sentence <- function(study) {
  levels <- vapply(study_cells(study), function(column) length(unique(column)), 1)
  factors <- c(
    condition = paste0(levels[["condition"]], " conditions (", toString(study$conditions), ")"),
    order = paste(levels[["order"]], "orders"), list = paste(levels[["list"]], "stimulus lists")
  )[levels > 1]
  if (length(factors) > 0) paste0("Each participant was assigned to ", in_words(paste("one of", factors)), ".")
}

part_phrase <- function(part) {
  tests <- any(lengths(lapply(part[["questions"]], `[[`, "correct")) > 0)
  phrase <- switch(part$kind,
    text = paste("read", with_noun(length(part$pages), "page"), "of text"),
    questions = paste0(
      "answered ", with_noun(length(part$questions), if (tests) "comprehension question" else "question"),
      if (tests) paste(", with up to", with_noun(part$attempts, "attempt"))
    ),
    block = paste("did the", if (part$practice) "practice block" else "block", quoted(part$name)),
    counterbalance = counterbalance_phrase(part)
  )
  paste0(phrase, if (!is.null(part$conditions)) paste0(" (only in ", in_words(quoted(part$conditions)), ")"))
}

counterbalance_phrase <- function(part) {
  # For each group, the conditions that see any of it. NA is all.
  seen_in <- lapply(part$groups, function(group) unique(unlist(lapply(group, function(own) own$conditions %||% NA))))
  has_order <- anyNA(unlist(seen_in)) || anyDuplicated(unlist(seen_in)) > 0
  paste0(
    in_words(vapply(unlist(part$groups, recursive = FALSE), part_phrase, "")),
    if (has_order) ", in an order that was counterbalanced by a Latin square"
  )
}

block_sentences <- function(block, conditions) {
  page <- block$page
  size <- describe_counts(lengths(block$lists))
  each <- function(count) describe_counts(vapply(page$trials, count, 1))
  task <- switch(page$task,
    choice = paste("chose among", each(function(trial) length(trial$options)), "curves on", with_noun(size, "trial")),
    drawing = paste("drew a curve on", with_noun(size, "trial")),
    teaching = paste("placed", with_noun(page$n_points, "point"), "to teach a curve on", with_noun(size, "trial")),
    prediction = paste0(
      "learned ", with_noun(size, "function"), ", with ",
      with_noun(each(function(trial) sum(trial$step > 0 & !is.na(trial$y))), "prediction"),
      " followed by feedback and ", each(function(trial) sum(is.na(trial$y))), " without", if (size != "1") " for each"
    ),
    search = paste0(
      "searched ", length(page$candidates), " options for ",
      if (identical(page[["goal"]], "best")) "the highest value" else "the largest total", ", in ",
      with_noun(size, "round"), " of ", with_noun(each(function(trial) trial$picks), "pick")
    )
  )
  is_shuffled <- block$shuffle && size != "1" && !isTRUE(page[["takes_turns"]])
  c(
    paste0("In ", quoted(block$name), ", they ", task, if (is_shuffled) ", in a random order", "."),
    if (any(names(block$lists) %in% conditions)) "Each condition had its own stimuli.",
    if (isTRUE(page[["takes_turns"]])) "The functions took turns, in a fixed order.",
    if (page$task == "prediction") display_sentence(page),
    if (page$task == "search") revealing_sentence(page),
    if (block$attention_checks > 0) {
      paste0(quoted(block$name), " had ", with_noun(block$attention_checks, "attention check"), ".")
    }
  )
}

revealing_sentence <- function(page) {
  paste0(
    "A pick revealed its option's value ",
    if (page$noise_sd > 0) paste("with normal noise of SD", signif(page$noise_sd, 3)) else "without noise",
    ", and an option ", if (page$repeats) "could" else "could not", " be picked again."
  )
}

display_sentence <- function(page) {
  ends <- signif(page$trials[[1]]$limits$y, 4)
  paste0(
    "They answered ", if (identical(page[["display"]], "bars")) "by setting a bar" else "by placing a dot in a plot",
    ", on a scale from ", ends[1], " to ", ends[2], ", and earlier feedback ",
    if (page$keep_points) "stayed" else "did not stay", " in view."
  )
}

power_sentences <- function(power) {
  table <- as.data.frame(power)
  goal <- power_goal(power, table)
  sizes <- paste(table$n, "participants")
  if (length(unique(table$n_trials)) > 1) sizes <- paste(sizes, "and", table$n_trials, "trials")
  percent <- function(share) paste0(round(100 * share), "%")
  found <- paste0(percent(table$power), " (", percent(table$lower), " to ", percent(table$upper), ") with ", sizes)
  subjects <- if (is.null(table[["truth"]])) {
    paste0("For the effect of ", table$term, " on ", table$parameter)
  } else {
    paste("If", table$truth, "is true")
  }
  results <- tapply(found, in_order(subjects), in_words)
  c(
    paste0(
      "We estimated power from ", with_noun(max(power$results$replicate), "simulated experiment"),
      " of each size, as the share that gave ", goal$goal, " (with its 95% confidence interval)."
    ),
    paste0(
      "The simulated participants' parameters, by median and middle 90%, were as follows. ",
      paste0(names(power$populations), ": ", power$populations, ".", collapse = " ")
    ),
    paste0(names(results), ", power was ", results, "."),
    if (nrow(power$failures) > 0) paste0(describe_failures(power$failures), ".")
  )
}
