#' Compose a study
#'
#' `study()` puts parts in the order in which a participant meets them. [write_experiment()] then writes it for the
#' browser, and [read_study()] reads it back. See `vignette("experiments")`.
#'
#' * `consent_page()` must come first. Of someone who declines, the page saves only that one person did.
#' * `text_pages()` are pages to step through, such as instructions.
#' * `question_page()` is a survey. If any question has a `correct` answer it tests comprehension: it is asked again,
#'   with the misses marked and the last text pages to hand, until it is right or the `attempts` are used up. The study
#'   goes on either way, and the results say which happened.
#' * `task_block()` explains a task, and then runs its trials.
#' * `counterbalance()` gives its arguments in a different order to different people, by a balanced Latin square: each
#'   comes equally often in each place, and after each other one.
#'
#' Text is Markdown, with tables, and any HTML in it is shown as text. Pictures may come from a web address, or from the
#' folder that you give [write_experiment()] as `media`. Questions and their options are plain text.
#'
#' People are dealt out in turn to every combination of condition, order and list, with the conditions changing fastest.
#' The place of someone who leaves early is given out again, so that those who finish end up even. A study prints these
#' cells, and its orders as they are numbered in the results. To pilot the third cell, add `?pilot_cell=3` to the
#' address.
#'
#' @param ... For `study()`, its parts. For `counterbalance()`, two or more parts, or lists of parts that stay together.
#'   For `text_pages()`, strings, one for each page. For `question_page()`, results of `survey_question()`, named by the
#'   columns that will hold their answers.
#' @param conditions For `study()`, a character vector of the conditions that vary between people, or `NULL`. For a
#'   part, those in which it is shown, where `NULL` is all.
#' @param debriefing A string to show on the last screen, once the answers are complete. Or `NULL`.
#' @return `study()` returns a `funclearn_study`, which prints its outline. The others return parts of one.
#' @examples
#' trials <- roughness_trials(n_per_condition = 2, seed = 1)
#' study(
#'   consent_page("# Consent\nYou may stop at any time."),
#'   text_pages("These curves are *stock prices*.", conditions = "prices"),
#'   text_pages("These curves are *temperatures*.", conditions = "weather"),
#'   task_block(trials, "main", attention_checks = 1),
#'   question_page(age = survey_question("How old are you?", type = "number", limits = c(18, 110))),
#'   conditions = c("prices", "weather"), debriefing = "We study how people continue curves."
#' )
#' @export
study <- function(..., conditions = NULL, debriefing = NULL) {
  parts <- as_parts(rlang::list2(...))
  conditions <- as_conditions(conditions)
  consents <- which(vapply(flat_parts(parts), `[[`, "", "kind") == "consent")
  if (!all(consents == 1) || length(consents) > 0 && parts[[1]]$kind != "consent") {
    abort_input("A {.fn consent_page} must be the first part of a study.")
  }
  for (part in flat_parts(parts)) check_parameter_names(part$conditions, conditions, "conditions", "the study")
  composed <- new_object(
    list(parts = parts, conditions = conditions, debriefing = optional_text(debriefing)), "funclearn_study"
  )
  blocks <- study_parts(composed, "block")
  if (length(blocks) == 0) abort_input("A study needs a {.fn task_block}.")
  idle <- setdiff(conditions, unlist(lapply(blocks, function(block) block$conditions %||% conditions)))
  refuse_any(idle, "The condition {.val {idle[1]}} has no {.fn task_block}.")
  check_distinct_names(composed)
  composed
}

new_part <- function(kind, conditions = NULL, ...) {
  new_object(list(kind = kind, conditions = as_conditions(conditions), ...), "funclearn_part")
}

as_parts <- function(parts) {
  strangers <- !vapply(parts, inherits, TRUE, "funclearn_part")
  refuse_named(parts[strangers])
  refuse_any(parts[strangers], c(
    "A study is made of parts, and {describe_value(parts[strangers][[1]])} is not one.",
    i = "Put text in {.fn text_pages}, questions in {.fn question_page} and trials in {.fn task_block}.",
    i = "To give a list of parts, put {.code !!!} before it."
  ))
  for (part in parts) check_version(part)
  unname(parts)
}

# A misspelt argument lands in the dots.
refuse_named <- function(dots) {
  names <- setdiff(names(dots), "")
  refuse_any(names, "There is no argument {.arg {names[1]}}. Check its spelling.")
}

as_conditions <- function(conditions) if (!is.null(conditions)) as_texts(unique(conditions), "conditions")

# Whatever the locale, the page gets UTF-8.
as_texts <- function(texts, arg) {
  if (!is.character(texts) || length(texts) == 0 || anyNA(texts) || !all(nzchar(texts))) {
    abort_input("{.arg {arg}} must be text, not {describe_value(texts)}.")
  }
  if (!all(utf8::utf8_valid(texts))) abort_input("{.arg {arg}} must be text in UTF-8.")
  unname(utf8::as_utf8(texts))
}

as_text <- function(text, arg = rlang::caller_arg(text)) {
  check_string(text, arg)
  as_texts(text, arg)
}

optional_text <- function(text, arg = rlang::caller_arg(text)) if (!is.null(text)) as_text(text, arg)

flat_parts <- function(parts) {
  unlist(lapply(parts, function(part) {
    if (part$kind == "counterbalance") flat_parts(unlist(part$groups, recursive = FALSE)) else list(part)
  }), recursive = FALSE)
}

study_parts <- function(study, kind) Filter(function(part) part$kind == kind, flat_parts(study$parts))

# A name may come again only in another condition, and a block then has the same trials, so that one fit takes them all.
check_distinct_names <- function(study) {
  for (condition in study$conditions %||% "") {
    shown <- function(kind) {
      Filter(function(part) condition %in% (part$conditions %||% condition), study_parts(study, kind))
    }
    names <- list(
      block = vapply(shown("block"), `[[`, "", "name"),
      question = unlist(lapply(shown("questions"), function(page) names(page$questions)))
    )
    for (what in names(names)) {
      twice <- names[[what]][duplicated(names[[what]])]
      refuse_any(twice, "More than one {what} is called {.val {twice[1]}}. Give each its own name.")
    }
  }
  designs <- study_designs(study)
  for (block in study_parts(study, "block")) {
    if (!identical(block$trials, designs[[block$name]])) {
      abort_input(c(
        "The blocks called {.val {block$name}} have different trials.",
        i = "Put them in one design, and give {.arg lists} that are named by condition."
      ))
    }
    named <- names(block$lists) %in% study$conditions
    if (any(named) && !(all(named) && all((block$conditions %||% study$conditions) %in% names(block$lists)))) {
      abort_input("In block {.val {block$name}}, name one list for each condition, or none for any.")
    }
  }
}

study_designs <- function(study) {
  blocks <- study_parts(study, "block")
  designs <- stats::setNames(lapply(blocks, `[[`, "trials"), vapply(blocks, `[[`, "", "name"))
  designs[!duplicated(names(designs))]
}

#' @rdname study
#' @param text A string. For `question_page()`, one to show above the questions, or `NULL`.
#' @param accept,decline Strings: the labels of the two buttons.
#' @export
consent_page <- function(text, accept = "I agree to take part", decline = "I do not agree") {
  new_part("consent", text = as_text(text), accept = as_text(accept), decline = as_text(decline))
}

#' @rdname study
#' @export
text_pages <- function(..., conditions = NULL) {
  refuse_named(list(...))
  new_part("text", conditions, pages = as_texts(c(...), "..."))
}

#' @rdname study
#' @param attempts A whole number: how often comprehension questions may be tried.
#' @export
question_page <- function(..., text = NULL, attempts = 3, conditions = NULL) {
  questions <- rlang::list2(...)
  if (length(questions) == 0 || !rlang::is_dictionaryish(questions)) {
    abort_input("Give each question a name of its own, as in {.code question_page(age = survey_question(...))}.")
  }
  for (name in names(questions)) check_class(questions[[name]], "funclearn_question", "survey_question", name)
  check_count(attempts, upper = 20)
  taken <- intersect(names(questions), page_columns)
  refuse_any(taken, "The results already have a column {.val {taken[1]}}. Give that question another name.")
  tests <- !all(vapply(questions, function(question) is.null(question$correct), TRUE))
  new_part(
    "questions", conditions, questions = questions, text = optional_text(text), attempts = if (tests) attempts else 1
  )
}

#' @rdname study
#' @param options A character or numeric vector of answers to choose one from, or `NULL`. Numbers come back as numbers.
#' @param type A string: `"choice"`, `"number"` or `"text"`. `NULL` is a choice if there are `options`, and else text.
#' @param correct A vector of the options that are right, or `NULL` if none is.
#' @param required `TRUE` or `FALSE`: whether the question must be answered.
#' @param limits Two numbers, the least and the greatest that a number may be. Or `NULL`.
#' @export
survey_question <- function(text, options = NULL, type = NULL, correct = NULL, required = TRUE, limits = NULL) {
  type <- type %||% if (is.null(options)) "text" else "choice"
  check_option(type, c("choice", "number", "text"))
  check_flag(required)
  has_numbers <- is.numeric(options)
  if (has_numbers) options <- as_labels(options)
  if (is.numeric(correct)) correct <- as_labels(correct)
  if (type == "choice" || !is.null(options)) options <- unique(as_texts(options, "options"))
  if (type != "choice" && !is.null(c(options, correct))) {
    abort_input("Only a choice has {.arg options}, and one of them as {.arg correct}.")
  }
  if (type != "number" && !is.null(limits)) abort_input("{.arg limits} need {.code type = \"number\"}.")
  if (!is.null(correct)) correct <- as_texts(correct, "correct")
  check_parameter_names(correct, options, "correct", "this question's list of options")
  if (!is.null(limits)) check_limits(limits)
  if (has_numbers) {
    options <- as.double(options)
    correct <- if (!is.null(correct)) as.double(correct)
  }
  structure(
    list(
      text = as_text(text), type = type, options = options, correct = correct, required = required, min = limits[1],
      max = limits[2]
    ),
    class = "funclearn_question"
  )
}

#' @rdname study
#' @param trials Choice, drawing, prediction or search trials, or a `funclearn_task` or list of them.
#' @param name A string: what the block's responses are called.
#' @param instructions A string to show before the task's own explanation, or `NULL`.
#' @param practice `TRUE` or `FALSE`: whether its screens say that they are practice.
#' @param shuffle `TRUE` or `FALSE`: whether each person gets the trials in an order of their own. Options are always
#'   shuffled, and steps never are.
#' @param lists Where people get different trials: a whole number of lists to deal them into, evenly within each of
#'   the trials' conditions, or a list of vectors of trial ids. Lists that are named by the study's conditions go with
#'   those. `NULL` gives everyone every trial.
#' @inheritParams write_experiment
#' @export
task_block <- function(trials, name, instructions = NULL, question = NULL, attention_checks = 0, practice = FALSE,
                       shuffle = TRUE, lists = NULL, conditions = NULL, n_points = 3, y_limits = NULL, marks = NULL,
                       keep_points = NULL, display = "plot", labels = c("Input", "Output"), goal = "total") {
  if (missing(name)) abort_input("Give the block a {.arg name}, by which its responses will be known.")
  check_count(attention_checks, lower = 0, upper = 100)
  check_count(n_points, upper = 100)
  check_flag(practice)
  check_flag(shuffle)
  if (!is.null(keep_points)) check_flag(keep_points)
  check_option(display, c("plot", "bars"))
  if (display == "bars" && isTRUE(keep_points)) abort_input("Bars can't keep earlier points in view.")
  if (length(labels) != 2) abort_input("{.arg labels} must be two strings, for {.field x} and for {.field y}.")
  check_option(goal, c("total", "best"))
  if (!is.null(y_limits)) {
    check_limits(y_limits)
    check_number(y_limits, several = TRUE)
  }
  if (!is.null(marks) && !length(marks) %in% 1:2) abort_input("{.arg marks} must be one string or two.")
  for (mark in marks) check_option(mark, c("line", "dots"), "marks")
  trials <- as_page_trials(trials)
  block <- new_part(
    "block", conditions,
    name = as_text(name), trials = trials, instructions = optional_text(instructions),
    attention_checks = attention_checks, practice = practice, shuffle = shuffle,
    lists = stimulus_lists(page_info(trials), lists)
  )
  block$page <- task_page(trials, list(
    n_points = n_points, y_limits = y_limits, marks = marks, keep_points = keep_points, display = display,
    labels = as_texts(labels, "labels"), goal = goal
  ))
  block$page$question <- optional_text(question) %||% block$page$question
  block
}

# Each list's rows of `info`.
stimulus_lists <- function(info, lists) {
  if (!is.list(lists)) {
    check_count(lists %||% 1, upper = nrow(info), arg = "lists")
    return(unname(split(order(info$condition), rep_len(seq_len(lists %||% 1), nrow(info)))))
  }
  if (length(lists) == 0 || any(lengths(lists) == 0)) abort_input("{.arg lists} must each name a trial or more.")
  lapply(lists, function(ids) {
    ids <- as_labels(ids, arg = "lists")
    check_parameter_names(ids, info$trial, "lists", "the block")
    match(unique(ids), info$trial)
  })
}

#' @rdname study
#' @export
counterbalance <- function(...) {
  groups <- lapply(unname(rlang::list2(...)), function(group) {
    as_parts(if (rlang::is_bare_list(group)) group else list(group))
  })
  n <- length(groups)
  if (n < 2 || any(lengths(groups) == 0)) abort_input("{.fn counterbalance} needs two parts or more.")
  if ("counterbalance" %in% vapply(unlist(groups, recursive = FALSE), `[[`, "", "kind")) {
    abort_input("One {.fn counterbalance} can't be inside another.")
  }
  # Williams's square: 0, 1, n - 1, 2, n - 2 and so on, and its shifts. An odd one needs its mirror image too.
  first <- ifelse(seq_len(n) %% 2 == 0, seq_len(n) / 2, n - (seq_len(n) - 1) / 2)
  orders <- lapply(seq_len(n) - 1, function(shift) (first + shift) %% n)
  new_part("counterbalance", groups = groups, orders = c(orders, if (n %% 2 == 1) lapply(orders, rev)))
}

# Every combination of a condition, an order and a list, in the order in which people get them. Orders and lists
# advance together, so that each is even long before all have met.
study_cells <- function(study) {
  common_multiple <- function(counts) Reduce(function(a, b) a * which((a * seq_len(b)) %% b == 0)[1], counts, 1)
  orders <- common_multiple(lengths(Filter(length, lapply(study$parts, `[[`, "orders"))))
  lists <- lapply(study_parts(study, "block"), `[[`, "lists")
  lists <- common_multiple(lengths(Filter(function(own) !any(names(own) %in% study$conditions), lists)))
  conditions <- study$conditions %||% NA_character_
  check_size(length(conditions) * orders * lists, 1e4, "combinations of condition, order and list")
  turn <- rep(seq_len(orders * lists) - 1, each = length(conditions))
  data_frame(
    condition = rep_len(conditions, length(turn)), order = turn %% orders,
    list = (turn + turn %/% common_multiple(c(orders, lists))) %% lists
  )
}

#' @export
format.funclearn_part <- function(x, ...) {
  outline <- switch(x$kind,
    consent = "Consent",
    text = paste("Text:", length(x$pages), if (length(x$pages) == 1) "page" else "pages"),
    questions = paste("Questions:", toString(names(x$questions))),
    counterbalance = paste0("Counterbalanced: [", paste(vapply(x$groups, function(group) {
      paste(vapply(group, format, ""), collapse = "; ")
    }, ""), collapse = "] ["), "], in the orders ", toString(vapply(x$orders, function(order) {
      paste(order + 1, collapse = "-")
    }, ""))),
    block = paste0(
      quoted(x$name), ": ", describe_counts(lengths(x$lists)), " ", x$page$task,
      if (x$page$task %in% c("prediction", "search")) " function(s)" else " trial(s)",
      if (x$attention_checks > 0) paste(" and", x$attention_checks, "attention check(s)"),
      if (length(x$lists) > 1) paste(", in", length(x$lists), "lists"), if (x$practice) ", as practice"
    )
  )
  paste0(outline, if (!is.null(x$conditions)) paste0(" (only ", toString(x$conditions), ")"))
}

#' @export
print.funclearn_part <- function(x, ...) {
  print_lines(format(x))
  invisible(x)
}

#' @export
print.funclearn_study <- function(x, ...) {
  check_version(x)
  print_lines("A study", if (!is.null(x$conditions)) paste(" with the conditions", toString(x$conditions)))
  for (i in seq_along(x$parts)) print_lines(i, ". ", format(x$parts[[i]]))
  if (!is.null(x$debriefing)) print_lines(length(x$parts) + 1, ". Debriefing")
  cells <- study_cells(x)
  if (nrow(cells) > 1) {
    print_lines("People are dealt out in turn to ", nrow(cells), " cells:")
    shown <- data.frame(cell = seq_len(nrow(cells)), cells["condition"], cells[c("order", "list")] + 1)
    print(utils::head(Filter(function(column) length(unique(column)) > 1, shown), 12), row.names = FALSE)
  }
  invisible(x)
}
