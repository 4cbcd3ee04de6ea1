# What the page needs to know of each task: its wording, and its trials as they are shown.

as_page_trials <- function(trials) {
  if (is.data.frame(trials)) {
    abort_input("{.arg trials} is a data frame. Pass it to {.fn choice_trials} or another maker of trials first.")
  }
  if (inherits(trials, "funclearn_part")) abort_input("{.arg trials} is a part of a study. Put it in {.fn study}.")
  if (!is.list(trials)) abort_input("{.arg trials} must be trials or tasks, not {describe_value(trials)}.")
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

page_info <- function(trials) if (is.object(trials)) trials$info else task_info(trials)

# The `task`, its `question`, `explanation` and `trials`. `display` has the block's options.
task_page <- function(trials, display) UseMethod("task_page")

# I() keeps a single point an array in JSON.
page_points <- function(curve) list(x = I(curve$x), y = I(curve$y))

# How the researcher, or else the whole design, says to draw some curves. A difference between them would be a cue.
draws_lines <- function(curves, mark) {
  is_line <- function(curve) !"pick" %in% names(curve) && length(curve$x) >= 10 && is_even_with_gaps(curve$x)
  if (is.null(mark)) all(vapply(Filter(function(curve) length(curve$x) > 0, curves), is_line, TRUE)) else mark == "line"
}

is_even_with_gaps <- function(x) isTRUE(mean(abs(diff(x) / stats::median(diff(x)) - 1) < 0.25) >= 0.8)

# A line has the `ends` of its pieces.
page_curve <- function(curve, as_line) {
  as_line <- as_line && length(curve$x) > 0
  gaps <- if (as_line && is_even_with_gaps(curve$x)) which(diff(curve$x) > 1.5 * stats::median(diff(curve$x)))
  known <- curve[["pick"]] %in% 0
  c(page_points(curve), if (as_line) list(ends = I(c(gaps, length(curve$x)))), if (any(known)) list(known = I(known)))
}

# The points of a lesson that were known before it are black.
known_dots_note <- function(trials) {
  if (any(trials[["pick"]] %in% 0)) {
    "Black dots and blue dots both belong to the pattern. The black ones were known before the blue ones were chosen."
  }
}

# For a list of curves.
page_limits <- function(curves, y_limits) {
  gather <- function(name) unlist(lapply(curves, `[[`, name))
  heights <- stats::na.omit(gather("y"))
  if (any(heights < y_limits[1] | heights > y_limits[2])) {
    abort_input("{.arg y_limits} would hide part of a curve. Its heights span {short(range(heights))}.")
  }
  list(x = around(gather("x"), 0.01), y = y_limits %||% around(heights, 0.1))
}

#' @export
task_page.funclearn_choice_trials <- function(trials, display) {
  check_size(max(options_per_trial(trials)), 9, "options on one screen")
  y_limits <- display$y_limits %||% if (all(is.finite(trials$limits))) trials$limits
  prompt_lines <- draws_lines(trial_prompts(trials), display$marks[1])
  options <- curve_points(trials, which(trials$curves$curve != "prompt"))
  sizes <- lengths(lapply(options, `[[`, "x"))
  # A few points that continue a line are a line too.
  usual <- if (prompt_lines && any(prompt_sizes(trials) > 0) && min(sizes) > 1) "line"
  option_lines <- draws_lines(lapply(options, `[`, c("x", "y")), utils::tail(display$marks, 1) %||% usual)
  blank <- any(prompt_sizes(trials) == 0)
  list(
    task = "choice",
    question = if (blank) {
      "Which pattern looks most natural?"
    } else {
      "Which orange continuation best completes the blue pattern?"
    },
    explanation = c(
      if (blank) {
        paste(
          "On each screen you will see several pictures, each with a different pattern in orange.",
          if (any(prompt_sizes(trials) > 0)) "On some screens, they all complete the same blue pattern."
        )
      } else {
        "On each screen you will see several pictures. They all have the same blue pattern, and each
        completes it in a different way, in orange."
      },
      paste(
        "Choose the picture that looks", if (blank) "most natural" else "like the most natural completion", "to you.
        Click or tap it, or press its number on your keyboard. There are no right or wrong answers."
      ),
      known_dots_note(trials)
    ) |> one_line(),
    trials = lapply(curves_by_trial(trials), function(trial) {
      options <- Map(
        function(label, curve) c(label = label, page_curve(curve, option_lines)), names(trial$others), trial$others
      )
      list(
        prompt = page_curve(trial$prompt, prompt_lines), options = unname(options),
        limits = page_limits(c(list(trial$prompt), trial$others), y_limits)
      )
    })
  )
}

#' @export
task_page.funclearn_drawing_trials <- function(trials, display) {
  targets <- required_targets(trials)
  if (any(lengths(lapply(targets, `[[`, "x")) < 2)) {
    abort_input("Each {.val target} needs two points or more, to span the place to draw.")
  }
  prompts <- trial_prompts(trials)
  blank <- prompt_sizes(trials) == 0
  if (any(blank) && all(is.na(trials$y)) && is.null(display$y_limits %||% trials[["y_limits"]])) {
    abort_input("Trials with no prompt need {.arg y_limits}, for the height of the picture.")
  }
  spans <- lapply(targets, function(target) range(target$x))
  heights <- Map(drawing_heights, prompts, spans, list(blank_heights(trials)))
  # Lessons are compared with each other, so they share their axes.
  if (!is.null(trials[["pick"]])) heights[] <- list(range(heights))
  as_lines <- draws_lines(prompts, display$marks[1])
  screens <- Map(function(prompt, span, heights) {
    limits <- page_limits(list(prompt, list(x = span)), display$y_limits %||% around(heights, 0))
    list(prompt = page_curve(prompt, as_lines), span = span, limits = limits)
  }, prompts, spans, heights)
  beyond <- function(screen, target) any(target$y < screen$limits$y[1] | target$y > screen$limits$y[2], na.rm = TRUE)
  cut_off <- trials$info$trial[unlist(Map(beyond, screens, targets))]
  if (length(cut_off) > 0) {
    inform_user(c(
      "The target leaves the picture in {describe_rows(quoted(cut_off), noun = 'trial')}, so nobody can draw it.",
      i = "Axes must not give the answer away. Set the same {.arg y_limits} for all trials to make room."
    ))
  }
  list(
    task = "drawing", question = "Draw the curve that you think belongs in the shaded area.",
    explanation = c(
      paste0("On each screen you will see ", if (!any(blank)) "part of a pattern in blue, and ", "a shaded area."),
      if (any(blank) && !all(blank)) "Some screens also show part of a pattern in blue.",
      known_dots_note(trials),
      "Draw the curve that you think belongs in the shaded area, from its left edge to its right. Hold the
      mouse button down or use your finger. To change a part, draw over it."
    ) |> one_line(),
    trials = screens
  )
}

#' @export
task_page.list <- function(trials, display) {
  n_points <- display$n_points
  points <- paste(n_points, if (n_points == 1) "point" else "points")
  list(
    task = "teaching", n_points = n_points,
    question = paste("Place", points, "that would best teach someone this curve."),
    explanation = c(
      "On each screen you will see a blue curve. A learner must guess this curve, but can see only the dots
      on it. Black dots are ones that the learner has already seen.",
      paste("Click or tap the small rings on the curve to add", points, "that would help the most. You can undo one.")
    ) |> one_line(),
    trials = lapply(trials, function(task) {
      check_lesson_size(task, n_points)
      curve <- function(x) page_points(task_points(task, x))
      ends <- range(task$table$x)
      target <- curve(sort(unique(c(task$table$x, seq(ends[1], ends[2], length.out = 300)))))
      list(
        target = target, known = curve(task$known), repeats = task$repeats,
        candidates = curve(task$candidates[open_candidates(task)]),
        limits = page_limits(list(target), display$y_limits)
      )
    })
  )
}
