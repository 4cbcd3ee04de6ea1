# What the page needs to know of the tasks that go step by step; see task_page().

#' @export
task_page.funclearn_prediction_trials <- function(trials, display) {
  check_size(sum(lengths(lapply(trials$runs, `[[`, "x"))), 5000, "steps in a block")
  if (any(vapply(trials$runs, function(run) all(is.na(run$y)) || all(run$step == 0), TRUE))) {
    abort_input("Each prediction trial needs some feedback, and a step to answer.")
  }
  as_bars <- display$display == "bars"
  steps <- run_columns(trials$runs, c("step", "x", "y"))
  if (as_bars && any(steps$step == 0)) {
    abort_input("Bars can't show points that are given at step 0. Use {.code display = \"plot\"}.")
  }
  keeps_points <- display$keep_points %||% (!as_bars && !any(vapply(trials$runs, asks_again, TRUE)))
  # A person's trials share their axes.
  scale <- answer_scale(trials$runs)
  # A bar's length should be in proportion to its value.
  if (as_bars && min(steps$y, na.rm = TRUE) > 0) scale[1] <- max(scale[1], 0)
  limits <- page_limits(trials$runs, display$y_limits %||% trials[["y_limits"]] %||% scale)
  limits$x <- if (as_bars) bar_scale(steps$x) else around(steps$x, 0.08)
  ticks <- lapply(limits, function(ends) I(Filter(function(tick) ends[1] <= tick && tick <= ends[2], pretty(ends))))
  turns <- trials[["turns"]]
  list(
    task = "prediction", keep_points = keeps_points, display = display$display, labels = display$labels,
    ticks = ticks, takes_turns = !is.null(turns),
    question = if (as_bars) "How long should the middle bar be?" else "How high is the curve at the dashed line?",
    explanation = prediction_explanation(as_bars, keeps_points, !is.null(turns)),
    trials = lapply(seq_along(trials$runs), function(i) {
      run <- trials$runs[[i]]
      c(page_points(run), list(step = I(run$step), limits = limits, turns = if (!is.null(turns)) I(turns[[i]])))
    })
  )
}

# A bar's length is easiest to read from 0, and even the shortest should be seen.
bar_scale <- function(x) {
  ends <- around(x, 0.005)
  if (min(x) >= 0 && min(x) < 2 * diff(ends)) ends[1] <- 0
  range(pretty(ends))
}

# Whether a run asks about an x whose feedback it has already given.
asks_again <- function(run) {
  told <- replace(run$x, is.na(run$y) | run$step == 0, NA)
  first_told <- match(signif(run$x, 10), signif(told, 10))
  any(first_told < seq_along(run$x), na.rm = TRUE)
}

# The ends of a scale with room to carry each function on, straight or bending. It has as much room in the other
# direction, so that it gives no hint.
answer_scale <- function(runs) {
  range(pretty(range(lapply(runs, function(run) {
    shown <- shown_points(run)
    reach <- range(drawing_heights(shown, range(run$x)), bent_reach(shown, range(run$x)))
    room <- max(min(shown$y) - reach[1], reach[2] - max(shown$y))
    around(range(shown$y) + c(-1, 1) * room, 0.02)
  })), n = 10))
}

# Where a parabola through some points would be at the `ends`, with a margin. It is NULL if they follow none.
bent_reach <- function(points, ends) {
  if (length(unique(points$x)) < 4) {
    return(NULL)
  }
  powers <- function(x) outer((x - mean(points$x)) / stats::sd(points$x), 0:2, `^`)
  fit <- stats::lm.fit(powers(points$x), points$y)
  deviations <- points$y - mean(points$y)
  if (sum(fit$residuals^2) < 0.1 * sum(deviations^2)) {
    mean(points$y) + 1.5 * (drop(powers(ends) %*% fit$coefficients) - mean(points$y))
  }
}

prediction_explanation <- function(as_bars, keeps_points, takes_turns) {
  one_line(c(
    if (as_bars) {
      "Your task is to learn how one quantity depends on another. On each screen, the top bar shows the first. Click or
      drag along the middle bar to show what you expect the second to be, and then continue."
    } else {
      "A curve is hidden in the picture. On each screen, a dashed line marks one place. Click or tap to show how high
      you think the curve is there, and then continue."
    },
    paste(
      "You will often be shown the true value, as a blue", if (as_bars) "bar." else "dot.",
      if (keeps_points) "It stays in view." else "It does not stay in view, so try to remember it.",
      "Sometimes you will not be told."
    ),
    if (takes_turns) {
      paste("Several", if (as_bars) "relations" else "curves", "take turns. The top of the screen says which is meant.")
    }
  ))
}

#' @export
task_page.funclearn_search_trials <- function(trials, display) {
  x <- trials$candidates
  heights <- range(lapply(trials$runs, `[[`, "hidden"))
  # The axes must not show how high the best point is.
  limits <- page_limits(
    list(list(x = x, y = heights)), display$y_limits %||% around(heights + c(-3, 3) * trials$noise_sd, 0.25)
  )
  limits$x <- range(x) + c(x[1] - x[2], diff(utils::tail(x, 2))) / 2
  aim <- c(total = "make the total of your picks as large as you can", best = "find the highest value")[[display$goal]]
  list(
    task = "search", candidates = x, noise_sd = trials$noise_sd, repeats = trials$repeats, goal = display$goal,
    question = paste0("Pick columns to ", aim, "."),
    explanation = c(
      "Each column of the picture hides a value. Click or tap a column to reveal it, as a dot and as a number.",
      paste0("Your goal in each round is to ", aim, ". Your score is shown below the picture."),
      search_rules(trials)
    ),
    trials = lapply(trials$runs, function(run) {
      given <- page_points(lapply(run[c("x", "y")], `[`, run$step == 0))
      list(hidden = run$hidden, given = given, picks = length(run$asked), limits = limits)
    })
  )
}

search_rules <- function(trials) {
  picks <- describe_counts(lengths(lapply(trials$runs, `[[`, "asked")))
  paste(collapse = " ", c(
    paste("You have", picks, if (picks == "1") "pick" else "picks", "in each round."),
    if (length(trials$runs) > 1) "Every round has new values.",
    if (trials$repeats) "You may pick a column again.",
    if (trials$noise_sd > 0) "What you get varies a little around a column's own value."
  ))
}
