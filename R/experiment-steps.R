# What the page needs to know of the tasks that go step by step; see task_page().

#' @export
task_page.funclearn_prediction_trials <- function(trials, display) {
  runs <- trials$runs
  check_size(sum(lengths(lapply(runs, `[[`, "x"))), 5000, "steps in a block")
  is_unusable <- function(run) all(is.na(run$y)) || all(run$step == 0)
  if (any(vapply(runs, is_unusable, TRUE))) {
    abort_input("Each prediction trial needs some feedback, and a step to answer.")
  }
  as_bars <- display$display == "bars"
  steps <- run_columns(runs, c("step", "x", "y"))
  if (as_bars && any(steps$step == 0)) {
    abort_input("Bars can't show points that are given at step 0. Use {.code display = \"plot\"}.")
  }
  keeps_points <- display$keep_points %||% (!as_bars && !any(vapply(runs, asks_again, TRUE)))
  limits <- prediction_axes(runs, steps, display$y_limits %||% trials[["y_limits"]], as_bars)
  turns <- trials[["turns"]]
  takes_turns <- !is.null(turns)
  screens <- lapply(seq_along(runs), function(i) {
    own_turns <- if (takes_turns) I(turns[[i]])
    c(page_points(runs[[i]]), list(step = I(runs[[i]]$step), limits = limits, turns = own_turns))
  })
  question <- if (as_bars) {
    "How long should the middle bar be?"
  } else {
    "How high is the curve at the dashed line?"
  }
  list(
    task = "prediction",
    keep_points = keeps_points,
    display = display$display,
    labels = display$labels,
    ticks = lapply(limits, page_axis_ticks),
    takes_turns = takes_turns,
    question = question,
    explanation = prediction_explanation(as_bars, keeps_points, takes_turns),
    trials = screens
  )
}

# The limits of `x` and `y`, which all of a block's runs share. `steps` has the steps of them all.
prediction_axes <- function(runs, steps, y_limits, as_bars) {
  scale <- answer_scale(runs)
  # A bar's length should be in proportion to its value.
  if (as_bars && min(steps$y, na.rm = TRUE) > 0) scale[1] <- max(scale[1], 0)
  limits <- page_limits(runs, y_limits %||% scale)
  limits$x <- if (as_bars) bar_scale(steps$x) else around(steps$x, 0.08)
  limits
}

page_axis_ticks <- function(ends) {
  ticks <- pretty(ends)
  I(ticks[ends[1] <= ticks & ticks <= ends[2]])
}

# A bar's length is easiest to read from 0, and even the shortest should be seen.
bar_scale <- function(x) {
  ends <- around(x, 0.005)
  if (min(x) >= 0 && min(x) < 2 * diff(ends)) ends[1] <- 0
  range(pretty(ends))
}

# Whether a run asks about an x whose feedback it has already given.
asks_again <- function(run) {
  x <- signif(run$x, 10)
  told <- x
  told[is.na(run$y) | run$step == 0] <- NA
  any(match(x, told) < seq_along(x), na.rm = TRUE)
}

# The ends of a scale with room to carry each function on, straight or bending. It has as much room
# in the other direction, so that it gives no hint.
answer_scale <- function(runs) {
  ends <- lapply(runs, function(run) {
    shown <- shown_points(run)
    span <- range(run$x)
    reach <- range(drawing_heights(shown, span), bent_reach(shown, span))
    room <- max(min(shown$y) - reach[1], reach[2] - max(shown$y))
    around(range(shown$y) + c(-1, 1) * room, 0.02)
  })
  range(pretty(range(ends), n = 10))
}

# Where a parabola through some points would be at the `ends`, with a margin. It is NULL if they
# follow none.
bent_reach <- function(points, ends) {
  if (length(unique(points$x)) < 4) {
    return(NULL)
  }
  powers <- function(x) outer((x - mean(points$x)) / stats::sd(points$x), 0:2, `^`)
  fit <- stats::lm.fit(powers(points$x), points$y)
  centre <- mean(points$y)
  fits_well <- sum(fit$residuals^2) < 0.1 * sum((points$y - centre)^2)
  if (fits_well) {
    at_ends <- drop(powers(ends) %*% fit$coefficients)
    centre + 1.5 * (at_ends - centre)
  }
}

# The paragraphs that participants read before their predictions.
prediction_explanation <- function(as_bars, keeps_points, takes_turns) {
  task <- if (as_bars) {
    "Your task is to learn how one quantity depends on another. On each screen, the top bar shows
    the first. Click or drag along the middle bar to show what you expect the second to be, and then
    continue."
  } else {
    "A curve is hidden in the picture. On each screen, a dashed line marks one place. Click or tap
    to show how high you think the curve is there, and then continue."
  }
  mark <- if (as_bars) "bar" else "dot"
  memory <- if (keeps_points) {
    "It stays in view."
  } else {
    "It does not stay in view, so try to remember it."
  }
  feedback <- paste0(
    "You will often be shown the true value, as a blue ", mark, ". ",
    memory, " Sometimes you will not be told."
  )
  functions <- if (as_bars) "relations" else "curves"
  turns <- if (takes_turns) {
    paste("Several", functions, "take turns. The top of the screen says which is meant.")
  }
  one_line(c(task, feedback, turns))
}

#' @export
task_page.funclearn_search_trials <- function(trials, display) {
  limits <- search_page_axes(trials, display$y_limits)
  aim <- switch(display$goal,
    total = "make the total of your picks as large as you can",
    best = "find the highest value"
  )
  explanation <- c(
    paste(
      "Each column of the picture hides a value.",
      "Click or tap a column to reveal it, as a dot and as a number."
    ),
    paste0("Your goal in each round is to ", aim, ". Your score is shown below the picture."),
    search_rules(trials)
  )
  screens <- lapply(trials$runs, function(run) {
    is_given <- run$step == 0
    given <- page_points(list(x = run$x[is_given], y = run$y[is_given]))
    list(hidden = run$hidden, given = given, picks = length(run$asked), limits = limits)
  })
  list(
    task = "search",
    candidates = trials$candidates,
    noise_sd = trials$noise_sd,
    repeats = trials$repeats,
    goal = display$goal,
    question = paste0("Pick columns to ", aim, "."),
    explanation = explanation,
    trials = screens
  )
}

# The limits of `x` and `y`, which must not show how high the best point is.
search_page_axes <- function(trials, y_limits) {
  x <- trials$candidates
  heights <- range(lapply(trials$runs, `[[`, "hidden"))
  with_noise <- heights + c(-3, 3) * trials$noise_sd
  limits <- page_limits(list(list(x = x, y = heights)), y_limits %||% around(with_noise, 0.25))
  # Each outer candidate is in the middle of its column.
  first_gap <- x[2] - x[1]
  last_gap <- diff(utils::tail(x, 2))
  limits$x <- range(x) + c(-first_gap, last_gap) / 2
  limits
}

search_rules <- function(trials) {
  picks <- describe_counts(lengths(lapply(trials$runs, `[[`, "asked")))
  rules <- c(
    paste("You have", with_noun(picks, "pick"), "in each round."),
    if (length(trials$runs) > 1) "Every round has new values.",
    if (trials$repeats) "You may pick a column again.",
    if (trials$noise_sd > 0) "What you get varies a little around a column's own value."
  )
  paste(rules, collapse = " ")
}
