# What the page needs to know of each task: its wording, and its trials as they are shown.
# experiment-steps.R has predictions and searches.

# Checks that a page can show the user's `trials`, and returns a design or a list of teaching tasks.
as_page_trials <- function(trials) {
  if (is.data.frame(trials)) {
    abort_input(paste(
      "{.arg trials} is a data frame.",
      "Pass it to {.fn choice_trials} or another maker of trials first."
    ))
  }
  if (inherits(trials, "funclearn_part")) {
    abort_input("{.arg trials} is a part of a study. Put it in {.fn study}.")
  }
  if (!is.list(trials)) {
    abort_input("{.arg trials} must be trials or tasks, not {describe_value(trials)}.")
  }
  if (!inherits(trials, c("funclearn_trials", "funclearn_runs"))) trials <- as_task_list(trials)
  info <- page_info(trials)
  check_size(nrow(info), 5000, "trials in a block")
  if (!all(is.na(info$participant))) {
    abort_input(c(
      "Some of these trials belong to one participant, and the page does not know who will come.",
      i = "Make them with no {.field participant}, and give {.fn task_block} {.arg lists}."
    ))
  }
  # The folder may be put online, so earlier participants' drawings stay out of it.
  if (inherits(trials, "funclearn_trials")) trials$drawings <- NULL
  trials
}

# A row for each trial of a design, or for each of a list of teaching tasks.
page_info <- function(trials) if (is.object(trials)) trials$info else task_info(trials)

# The `task`, its `question`, `explanation` and `trials`. `display` is from block_display().
task_page <- function(trials, display) UseMethod("task_page")

# I() keeps a single point an array in JSON.
page_points <- function(curve) list(x = I(curve$x), y = I(curve$y))

# Whether some curves are drawn as lines. The researcher's `mark` decides, or else all the curves
# together, since a difference between them would be a cue.
draws_lines <- function(curves, mark) {
  if (!is.null(mark)) {
    return(mark == "line")
  }
  suits_line <- function(curve) {
    !"pick" %in% names(curve) && length(curve$x) >= 10 && is_even_with_gaps(curve$x)
  }
  drawn <- Filter(function(curve) length(curve$x) > 0, curves)
  all(vapply(drawn, suits_line, TRUE))
}

# Whether four in five of the steps between the points are close to the usual step.
is_even_with_gaps <- function(x) {
  steps <- diff(x)
  is_usual <- abs(steps / stats::median(steps) - 1) < 0.25
  isTRUE(mean(is_usual) >= 0.8)
}

# A curve's points. A line also has the `ends` of its pieces, and a lesson says which points were
# `known` before it.
page_curve <- function(curve, as_line) {
  shown <- page_points(curve)
  if (as_line && length(curve$x) > 0) {
    steps <- diff(curve$x)
    gaps <- if (is_even_with_gaps(curve$x)) which(steps > 1.5 * stats::median(steps))
    shown$ends <- I(c(gaps, length(curve$x)))
  }
  is_known <- curve[["pick"]] %in% 0
  if (any(is_known)) shown$known <- I(is_known)
  shown
}

# The points of a lesson that were known before it are black. This is NULL if there are none.
known_dots_note <- function(trials) {
  if (any(trials[["pick"]] %in% 0)) {
    "Black dots and blue dots both belong to the pattern. The black ones were known before the blue
    ones were chosen."
  }
}

# The limits of `x` and `y` for a picture of a list of curves. `y_limits` may be NULL.
page_limits <- function(curves, y_limits) {
  gather <- function(name) unlist(lapply(curves, `[[`, name))
  heights <- stats::na.omit(gather("y"))
  if (any(heights < y_limits[1] | heights > y_limits[2])) {
    abort_input(
      "{.arg y_limits} would hide part of a curve. Its heights span {short(range(heights))}."
    )
  }
  list(x = around(gather("x"), 0.01), y = y_limits %||% around(heights, 0.1))
}

#' @export
task_page.funclearn_choice_trials <- function(trials, display) {
  check_size(max(options_per_trial(trials)), 9, "options on one screen")
  y_limits <- display$y_limits
  if (is.null(y_limits) && all(is.finite(trials$limits))) y_limits <- trials$limits
  prompt_lines <- draws_lines(trial_prompts(trials), display$marks[1])
  option_lines <- draws_options_as_lines(trials, prompt_lines, utils::tail(display$marks, 1))

  screens <- lapply(curves_by_trial(trials), function(trial) {
    page_option <- function(label, curve) c(label = label, page_curve(curve, option_lines))
    list(
      prompt = page_curve(trial$prompt, prompt_lines),
      options = Map(page_option, names(trial$others), trial$others, USE.NAMES = FALSE),
      limits = page_limits(c(list(trial$prompt), trial$others), y_limits)
    )
  })
  c(list(task = "choice"), choice_page_wording(trials), list(trials = screens))
}

# Whether a design's options are lines. A few points that continue a line are a line too.
draws_options_as_lines <- function(trials, prompt_lines, mark) {
  options <- curve_points(trials, which(trials$curves$curve != "prompt"))
  options <- lapply(options, `[`, c("x", "y"))
  sizes <- lengths(lapply(options, `[[`, "x"))
  continues_line <- prompt_lines && any(prompt_sizes(trials) > 0) && min(sizes) > 1
  if (is.null(mark) && continues_line) mark <- "line"
  draws_lines(options, mark)
}

# The `question` and the `explanation`, which differ if any trial has no prompt.
choice_page_wording <- function(trials) {
  has_prompt <- prompt_sizes(trials) > 0
  if (all(has_prompt)) {
    question <- "Which orange continuation best completes the blue pattern?"
    pictures <- "On each screen you will see several pictures. They all have the same blue pattern,
      and each completes it in a different way, in orange."
    criterion <- "like the most natural completion"
  } else {
    question <- "Which pattern looks most natural?"
    pictures <- paste(
      "On each screen you will see several pictures, each with a different pattern in orange.",
      if (any(has_prompt)) "On some screens, they all complete the same blue pattern."
    )
    criterion <- "most natural"
  }
  instruction <- paste(
    "Choose the picture that looks", criterion, "to you.",
    "Click or tap it, or press its number on your keyboard. There are no right or wrong answers."
  )
  explanation <- one_line(c(pictures, instruction, known_dots_note(trials)))
  list(question = question, explanation = explanation)
}

#' @export
task_page.funclearn_drawing_trials <- function(trials, display) {
  targets <- required_targets(trials)
  if (any(lengths(lapply(targets, `[[`, "x")) < 2)) {
    abort_input("Each {.val target} needs two points or more, to span the place to draw.")
  }
  prompts <- trial_prompts(trials)
  is_blank_trial <- prompt_sizes(trials) == 0
  has_limits <- !is.null(display$y_limits %||% trials[["y_limits"]])
  if (any(is_blank_trial) && all(is.na(trials$y)) && !has_limits) {
    abort_input("Trials with no prompt need {.arg y_limits}, for the height of the picture.")
  }
  spans <- lapply(targets, function(target) range(target$x))
  heights <- Map(drawing_heights, prompts, spans, list(blank_heights(trials)))
  # Lessons are compared with each other, so they share their axes.
  if (!is.null(trials[["pick"]])) heights[] <- list(range(heights))

  as_lines <- draws_lines(prompts, display$marks[1])
  drawing_screen <- function(prompt, span, heights) {
    y_limits <- display$y_limits %||% around(heights, 0)
    limits <- page_limits(list(prompt, list(x = span)), y_limits)
    list(prompt = page_curve(prompt, as_lines), span = span, limits = limits)
  }
  screens <- Map(drawing_screen, prompts, spans, heights)
  report_hidden_targets(screens, targets, trials$info$trial)
  list(
    task = "drawing",
    question = "Draw the curve that you think belongs in the shaded area.",
    explanation = drawing_page_explanation(trials, is_blank_trial),
    trials = screens
  )
}

# Each argument has an element for each trial.
report_hidden_targets <- function(screens, targets, ids) {
  leaves_picture <- function(screen, target) {
    limits <- screen$limits$y
    any(target$y < limits[1] | target$y > limits[2], na.rm = TRUE)
  }
  cut_off <- ids[mapply(leaves_picture, screens, targets)]
  if (length(cut_off) > 0) {
    inform_user(c(
      paste(
        "The target leaves the picture in {describe_rows(quoted(cut_off), noun = 'trial')},",
        "so nobody can draw it."
      ),
      i = paste(
        "Axes must not give the answer away.",
        "Set the same {.arg y_limits} for all trials to make room."
      )
    ))
  }
}

drawing_page_explanation <- function(trials, is_blank_trial) {
  pattern <- if (!any(is_blank_trial)) "part of a pattern in blue, and "
  is_mixed <- any(is_blank_trial) && !all(is_blank_trial)
  one_line(c(
    paste0("On each screen you will see ", pattern, "a shaded area."),
    if (is_mixed) "Some screens also show part of a pattern in blue.",
    known_dots_note(trials),
    "Draw the curve that you think belongs in the shaded area, from its left edge to its right. Hold
    the mouse button down or use your finger. To change a part, draw over it."
  ))
}

# A bare list holds teaching tasks.
#' @export
task_page.list <- function(trials, display) {
  points <- with_noun(display$n_points, "point")
  has_known <- any(lengths(lapply(trials, `[[`, "known")) > 0)
  explanation <- c(
    "On each screen you will see a blue curve. A learner must guess this curve, but can see only the
    dots on it.",
    if (has_known) "Black dots are ones that the learner has already seen.",
    paste(
      "Click or tap the small rings on the curve to add", points, "that would help the most.",
      "You can undo one."
    )
  )
  list(
    task = "teaching",
    n_points = display$n_points,
    question = paste("Place", points, "that would best teach someone this curve."),
    explanation = one_line(explanation),
    trials = lapply(trials, teaching_screen, display)
  )
}

teaching_screen <- function(task, display) {
  check_lesson_size(task, display$n_points)
  points_at <- function(x) page_points(task_points(task, x))
  # The curve goes through the task's own points, and enough others to look smooth.
  ends <- range(task$table$x)
  fine_x <- c(task$table$x, seq(ends[1], ends[2], length.out = 300))
  target <- points_at(sort(unique(fine_x)))
  list(
    target = target,
    known = points_at(task$known),
    repeats = task$repeats,
    candidates = points_at(task$candidates[open_candidates(task)]),
    limits = page_limits(list(target), display$y_limits)
  )
}
