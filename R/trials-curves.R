# Checks a user's long table of curves, and points out what looks like an accident.

# The checked columns of a user's long table. The curves named in `missing_in` may lack x or y.
as_points <- function(curves, missing_in = character()) {
  check_columns(curves, c("trial", "curve", "x", "y"), "curves")
  curve <- as_labels(curves[["curve"]], arg = "curves$curve")
  coordinate <- function(name) {
    as_coordinates(
      curves[[name]],
      allow_na = curve %in% missing_in, noun = "row", arg = paste0("curves$", name)
    )
  }
  data_frame(
    participant = optional_labels(curves, "participant", "curves"),
    trial = as_labels(curves[["trial"]], arg = "curves$trial"),
    condition = optional_labels(curves, "condition", "curves"),
    curve = curve,
    x = coordinate("x"),
    y = coordinate("y"),
    pick = if ("pick" %in% names(curves)) as_picks(curves, curve == "prompt")
  )
}

# The checked column `pick`, which is NA outside the prompts.
as_picks <- function(curves, in_prompt) {
  pick <- numbers_in(curves, "pick", "curves")
  pick[!in_prompt] <- NA
  lesson <- as.data.frame(curves[intersect(c("participant", "trial"), names(curves))])
  is_repeated <- pick > 0 & vctrs::vec_duplicate_detect(data_frame(lesson, pick = pick))
  odd <- which(in_prompt & (is.na(pick) | pick < 0 | is_repeated))
  refuse_any(odd, c(
    "{.arg curves$pick} must give each point of a prompt its own place in the lesson, or 0 if it
    was known before.",
    x = "See {describe_rows(odd, pick[odd])}."
  ))
  pick
}

# Each trial's condition, which any of its points may give. `trial` numbers each point's trial.
trial_conditions <- function(points, trial) {
  is_given <- !is.na(points$condition)
  first_given <- match(seq_len(max(trial)), trial[is_given])
  conditions <- points$condition[is_given][first_given]
  mixed <- unique(points$trial[is_given & points$condition != conditions[trial]])
  lacking <- if (any(is_given)) unique(points$trial[is.na(conditions[trial])])
  faulty <- c(mixed, lacking)
  refuse_any(faulty, c(
    "In {.arg curves}, each trial must have one {.field condition}.",
    x = "See {describe_rows(quoted(faulty), noun = 'trial')}.",
    i = "Different stimuli need different {.field trial} ids."
  ))
  conditions
}

# Tells the user of prompts that are valid input, but often an accident. `x_by_trial` has each
# prompt's sorted x, named by trial.
report_odd_prompts <- function(x_by_trial) {
  describe <- function(holds) describe_rows(quoted(names(x_by_trial)[holds]), noun = "trial")
  empty <- lengths(x_by_trial) == 0
  if (any(empty)) {
    inform_user("There is no prompt in {describe(empty)}, so a learner has only its prior there.")
  }
  is_doubled <- function(x) 2 * length(unique(x)) <= length(x)
  doubled <- !empty & vapply(x_by_trial, is_doubled, logical(1))
  if (any(doubled)) {
    inform_user(c(
      "The prompt repeats its {.field x} in {describe(doubled)}, so the points count as repeated
      observations.",
      i = "Different stimuli need different {.field trial} ids."
    ))
  }
  rounded <- vapply(x_by_trial, is_rounded_grid, logical(1))
  if (any(rounded)) {
    inform_user(c(
      "The prompt's {.field x} is nearly even in {describe(rounded)}, but MaxEnt will treat it as
      uneven.",
      i = "If {.field x} was rounded, give it in full."
    ))
  }
}

# Whether sorted `x` look like an even grid that was rounded enough to matter. That leaves steps of
# two sizes, which differ by one in the last decimal place.
is_rounded_grid <- function(x) {
  steps <- unique(signif(diff(x), 6))
  if (length(x) < 8 || length(steps) != 2) {
    return(FALSE)
  }
  place <- log10(abs(diff(steps)))
  differ_by_one_place <- abs(place - round(place)) < 1e-3
  steps_from_first <- (x - x[1]) / diff(range(x)) * (length(x) - 1)
  off_grid <- max(abs(steps_from_first - seq_along(x) + 1))
  differ_by_one_place && off_grid > 0.01 && off_grid < 0.3
}
