# What the page needs to know of a design: its task, default wording and trials.
page_design <- function(trials, n_points, y_limits) {
  if (!is.null(y_limits)) {
    check_limits(y_limits)
    check_number(y_limits, several = TRUE)
  }
  is_trials <- inherits(trials, "funclearn_trials")
  info <- if (is_trials) trials$info else task_info(trials)
  check_size(nrow(info), 5000, "trials in an experiment")
  if (!all(is.na(info$participant))) {
    abort_input(c(
      "Everyone sees the same trials in the browser, but some of these belong to one participant.",
      i = "Write a folder for each set, from curves with no {.field participant}."
    ))
  }
  page <- if (!is_trials) {
    teaching_page(trials, n_points, y_limits)
  } else if (inherits(trials, "funclearn_choice_trials")) {
    choice_page(trials, y_limits %||% if (all(is.finite(trials$limits))) trials$limits)
  } else {
    drawing_page(trials, y_limits)
  }
  page$trials <- unname(Map(
    function(trial, id, checksum) c(list(id = id, checksum = checksum), trial),
    page$trials, info$trial, info$checksum
  ))
  page
}

# I() keeps a single point an array in JSON.
page_curve <- function(curve) list(x = I(curve$x), y = I(curve$y), line = is_curve_like(curve$x))

# For a list of curves.
page_limits <- function(curves, y_limits) {
  gather <- function(name) unlist(lapply(curves, `[[`, name))
  heights <- gather("y")
  if (any(heights < y_limits[1] | heights > y_limits[2])) {
    abort_input("{.arg y_limits} would hide part of a curve. Its heights span {short(range(heights))}.")
  }
  list(x = around(gather("x"), 0.01), y = y_limits %||% around(heights, 0.1))
}

around <- function(values, margin) {
  ends <- range(values)
  ends + c(-1, 1) * if (ends[1] < ends[2]) margin * diff(ends) else max(abs(ends), 1)
}

choice_page <- function(trials, y_limits) {
  check_size(max(options_per_trial(trials)), 9, "options on one screen")
  list(
    task = "choice", question = "Which orange continuation best completes the blue pattern?",
    instructions = c(
      "On each screen you will see several pictures. They all have the same blue pattern, and each
      completes it in a different way, in orange.",
      "Choose the picture that looks like the most natural completion to you. Click or tap it, or press its
      number on your keyboard. There are no right or wrong answers."
    ) |> one_line(),
    trials = lapply(curves_by_trial(trials), function(trial) {
      options <- Map(function(label, curve) c(label = label, page_curve(curve)), names(trial$others), trial$others)
      list(
        prompt = page_curve(trial$prompt), options = unname(options),
        limits = page_limits(c(list(trial$prompt), trial$others), y_limits)
      )
    })
  )
}

drawing_page <- function(trials, y_limits) {
  targets <- required_targets(trials)
  if (any(lengths(lapply(targets, `[[`, "x")) < 2)) {
    abort_input("Each {.val target} needs two points or more, to span the place to draw.")
  }
  screens <- Map(function(prompt, target) {
    span <- range(target$x)
    heights <- y_limits %||% around(drawing_heights(prompt, span), 0)
    list(prompt = page_curve(prompt), span = span, limits = page_limits(list(prompt, list(x = span)), heights))
  }, trial_prompts(trials), targets)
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
    instructions = c(
      "On each screen you will see part of a pattern in blue, and a shaded area.",
      "Draw the curve that you think belongs in the shaded area, from its left edge to its right. Hold the
      mouse button down or use your finger. You can clear your drawing and start again."
    ) |> one_line(),
    trials = screens
  )
}

teaching_page <- function(tasks, n_points, y_limits) {
  check_count(n_points, upper = 100)
  points <- paste(n_points, if (n_points == 1) "point" else "points")
  list(
    task = "teaching", n_points = n_points,
    question = paste("Place", points, "that would best teach someone this curve."),
    instructions = c(
      "On each screen you will see a blue curve. A learner must guess this curve, but can see only the dots
      on it. Black dots are ones that the learner has already seen.",
      paste("Click or tap the curve to add", points, "that would help the learner the most. You can undo a point.")
    ) |> one_line(),
    trials = lapply(tasks, function(task) {
      check_lesson_size(task, n_points)
      curve <- function(x) page_curve(list(x = x, y = target_heights(task, x)))
      ends <- range(task$table$x)
      target <- curve(sort(unique(c(task$table$x, seq(ends[1], ends[2], length.out = 300)))))
      list(
        target = target, known = curve(task$known), repeats = task$repeats,
        candidates = curve(task$candidates[open_candidates(task)]),
        limits = page_limits(list(target), y_limits)
      )
    })
  )
}
