# Trials of any kind keep their points in two long vectors, sorted by trial, curve and x:
#   info    a row for each trial: trial, condition, participant, distinct_x (in its prompt), checksum, x_checksum
#   curves  a row for each curve, the prompt first even if it is empty: trial (a row of info), curve, size
#   pick    NULL, or beside x and y the order in which each point of a prompt was taught
#   truth   NULL, or the true Gaussian process of each condition
new_trials <- function(points, class, kernels = NULL, noise_sd = 0) {
  points$trial <- own_trial_ids(points$participant, points$trial)
  trial <- label_ranks(points$trial)
  curve <- ifelse(points$curve == "prompt", 0L, label_ranks(points$curve))
  sorted <- order(trial, curve, points$x, points$y)
  trial <- trial[sorted]
  points <- vec_slice(points, sorted)
  starts_curve <- c(TRUE, diff(trial) != 0 | diff(curve[sorted]) != 0)
  starts <- which(starts_curve)
  prompt <- points$curve == "prompt"
  new_x <- starts_curve | c(TRUE, diff(points$x) != 0)

  first <- !duplicated(trial)
  info <- data_frame(
    trial = points$trial[first], condition = trial_conditions(points, trial),
    participant = points$participant[first], distinct_x = tabulate(trial[prompt & new_x], sum(first))
  )
  curves <- data_frame(
    trial = trial[starts], curve = points$curve[starts], size = diff(c(starts, nrow(points) + 1L))
  )
  promptless <- which(info$distinct_x == 0)
  if (length(promptless) > 0) {
    curves <- stack_rows(list(data_frame(trial = promptless, curve = "prompt", size = 0L), curves))
    curves <- vec_slice(curves, order(curves$trial))
  }
  shown <- prompt | class == "funclearn_choice_trials"
  by_trial <- function(values, kept) split(values[kept], factor(trial[kept], seq_len(nrow(info)), info$trial))
  info$checksum <- vapply(by_trial(points$y, shown), checksum, 1, USE.NAMES = FALSE)
  info$x_checksum <- vapply(by_trial(points$x, shown), x_checksum, 1, USE.NAMES = FALSE)
  report_odd_prompts(by_trial(points$x, prompt))
  new_object(
    list(
      info = info, curves = curves, x = points$x, y = points$y, pick = points[["pick"]],
      truth = true_learners(kernels, noise_sd, info$condition)
    ),
    c(class, "funclearn_trials")
  )
}

# Browser experiments record this with each answer, so that answers are never fitted to other stimuli
# that happen to have the same ids. Stored results depend on the formula, in which order and sign count
# and no terms cancel.
checksum <- function(values) sum((abs(values) + values / 2) * sqrt(seq_along(values)))

# Counting from the least keeps a small move visible among large numbers, such as years.
x_checksum <- function(x) if (length(x) == 0) 0 else checksum(c(x - min(x), min(x)))

# These are valid input, but often an accident.
report_odd_prompts <- function(x_by_trial) {
  describe <- function(holds) describe_rows(quoted(names(x_by_trial)[holds]), noun = "trial")
  empty <- lengths(x_by_trial) == 0
  if (any(empty)) {
    inform_user("There is no prompt in {describe(empty)}, so a learner has only its prior there.")
  }
  doubled <- !empty & vapply(x_by_trial, function(x) 2 * length(unique(x)) <= length(x), logical(1))
  if (any(doubled)) {
    inform_user(c(
      "The prompt repeats its {.field x} in {describe(doubled)}, so the points count as repeated observations.",
      i = "Different stimuli need different {.field trial} ids."
    ))
  }
  # Rounding an even grid leaves steps of two sizes, which differ by the last decimal place.
  rounded <- vapply(x_by_trial, function(x) {
    steps <- unique(signif(diff(x), 6))
    if (length(x) < 8 || length(steps) != 2) {
      return(FALSE)
    }
    place <- log10(abs(diff(steps)))
    off_grid <- max(abs((x - x[1]) / diff(range(x)) * (length(x) - 1) - seq_along(x) + 1))
    abs(place - round(place)) < 1e-3 && off_grid > 0.01 && off_grid < 0.3
  }, logical(1))
  if (any(rounded)) {
    inform_user(c(
      "The prompt's {.field x} is nearly even in {describe(rounded)}, but MaxEnt will treat it as uneven.",
      i = "If {.field x} was rounded, give it in full."
    ))
  }
}

# The checked columns of a user's long table. The curves named in `missing_in` may lack x or y.
as_points <- function(curves, missing_in = character()) {
  check_columns(curves, c("trial", "curve", "x", "y"), "curves")
  curve <- as_labels(curves[["curve"]], arg = "curves$curve")
  coordinate <- function(name) {
    as_coordinates(curves[[name]], curve %in% missing_in, noun = "row", arg = paste0("curves$", name))
  }
  data_frame(
    participant = optional_labels(curves, "participant", "curves"),
    trial = as_labels(curves[["trial"]], arg = "curves$trial"),
    condition = optional_labels(curves, "condition", "curves"),
    curve = curve, x = coordinate("x"), y = coordinate("y"),
    pick = if ("pick" %in% names(curves)) as_picks(curves, curve == "prompt")
  )
}

as_picks <- function(curves, in_prompt) {
  pick <- replace(numbers_in(curves, "pick", "curves"), !in_prompt, NA)
  owners <- curves[intersect(c("participant", "trial"), names(curves))]
  repeated <- pick > 0 & vctrs::vec_duplicate_detect(data_frame(as.data.frame(owners), pick = pick))
  odd <- which(in_prompt & (is.na(pick) | pick < 0 | repeated))
  refuse_any(odd, c(
    "{.arg curves$pick} must give each point of a prompt its own place in the lesson, or 0 if it was known before.",
    x = "See {describe_rows(odd, pick[odd])}."
  ))
  pick
}

# A trial that belongs to one participant is known as "participant/trial".
own_trial_ids <- function(participant, trial) {
  owned <- which(!is.na(participant))
  prefix <- paste0(participant[owned], "/")
  trial[owned] <- ifelse(startsWith(trial[owned], prefix), trial[owned], paste0(prefix, trial[owned]))
  trial
}

trial_conditions <- function(points, trial) {
  given <- !is.na(points$condition)
  conditions <- points$condition[given][match(seq_len(max(trial)), trial[given])]
  mixed <- unique(points$trial[given & points$condition != conditions[trial]])
  lacking <- if (any(given)) unique(points$trial[is.na(conditions[trial])])
  if (length(c(mixed, lacking)) > 0) {
    abort_input(c(
      "In {.arg curves}, each trial must have one {.field condition}.",
      x = "See {describe_rows(quoted(c(mixed, lacking)), noun = 'trial')}.",
      i = "Different stimuli need different {.field trial} ids."
    ))
  }
  conditions
}

true_learners <- function(kernels, noise_sd, conditions) {
  if (is.null(kernels)) {
    return(NULL)
  }
  check_number(noise_sd, lower = 0, several = TRUE)
  conditions <- unique(conditions)
  for_each <- function(values, single, arg) {
    if (single) {
      return(rep(list(values), length(conditions)))
    }
    if (!all(conditions %in% names(values))) {
      abort_input(c(
        "{.arg {arg}} must be one value for all trials, or be named by condition.",
        i = "The conditions are {.val {conditions}}."
      ))
    }
    as.list(values[conditions])
  }
  kernels <- for_each(kernels, inherits(kernels, "funclearn_kernel"), "kernels")
  for (kernel in kernels) check_kernel(kernel, "kernels")
  learners <- Map(gp_learner, kernels, for_each(noise_sd, length(noise_sd) == 1, "noise_sd"))
  stats::setNames(learners, conditions)
}

slice_trials <- function(trials, kept) {
  kept <- sort(unique(kept))
  position <- match(trials$curves$trial, kept)
  curves <- which(!is.na(position))
  sizes <- trials$curves$size
  points <- sequence(sizes[curves], (cumsum(sizes) - sizes + 1L)[curves])
  trials$x <- trials$x[points]
  trials$y <- trials$y[points]
  trials$pick <- trials[["pick"]][points]
  trials$curves$trial <- position
  trials$curves <- vec_slice(trials$curves, curves)
  if (NROW(trials$drawings) > 0) {
    trials$drawings <- vec_slice(trials$drawings, locate_rows(trials$info, trials$drawings)$index %in% kept)
  }
  trials$info <- vec_slice(trials$info, kept)
  trials
}

# The chosen curves, each as a list of x and y.
curve_points <- function(trials, chosen = seq_len(nrow(trials$curves))) {
  sizes <- trials$curves$size
  x <- trials$x
  y <- trials$y
  pick <- trials[["pick"]]
  ends <- cumsum(sizes)
  lapply(chosen, function(i) {
    points <- ends[i] - sizes[i] + seq_len(sizes[i])
    c(list(x = x[points], y = y[points]), if (!is.null(pick)) list(pick = pick[points]))
  })
}

# Each has x, y, and its trial's id and condition.
trial_prompts <- function(trials) {
  Map(
    function(points, id, condition) c(points, id = id, condition = condition),
    curve_points(trials, which(trials$curves$curve == "prompt")), trials$info$trial, trials$info$condition
  )
}

# Few learners look at the curves themselves, and R gathers them only for those that do.
trial_parameters <- function(learner, trials, usable = TRUE) {
  shown <- function() {
    curves <- curve_points(trials)
    if (!all(is.na(trials$y))) curves else c(curves, list(blank_points(trials)))
  }
  learner_parameters(learner, shown(), stats::setNames(trials$info$distinct_x, trials$info$trial)[usable])
}

# Where a design's prompts lie, which participants cannot see: their mean `level`, whether that is `centred` on 0,
# how many `curves` there are, and the ends of their `x`. It also has the `trials`, for learners that look further.
design_origin <- function(trials) {
  origin <- list(level = 0, centred = TRUE, curves = 1, x = trials$x[c(1, length(trials$x))], trials = trials)
  # Only generated trials have limits. They are drawn around 0, whatever a few of them happen to show.
  if (!is.null(trials$limits)) {
    return(origin)
  }
  sizes <- prompt_sizes(trials)
  sizes <- sizes[sizes > 0]
  if (length(sizes) == 0) {
    return(replace(origin, "level", mean(blank_heights(trials))))
  }
  heights <- trials$y[rep(trials$curves$curve == "prompt", trials$curves$size)]
  trial <- rep(seq_along(sizes), sizes)
  means <- rowsum(heights, trial, reorder = FALSE)[, 1] / sizes
  origin[c("level", "centred", "curves")] <- list(
    mean(means), is_centred(means, heights - means[trial]), length(unique(means))
  )
  origin
}

origin_prompts <- function(origin) {
  if (!is.null(origin$trials)) {
    return(trial_prompts(origin$trials))
  }
  Map(function(run, id) c(shown_points(run), id = id), origin$runs, names(origin$runs))
}

is_centred <- function(means, deviations) {
  spread <- sqrt(mean(deviations^2))
  abs(mean(means)) <= 0.3 * spread && sqrt(mean(means^2)) <= spread
}

# What each trial shows, as a list.
shown_in <- function(design) UseMethod("shown_in")

#' @export
shown_in.funclearn_trials <- function(design) lapply(curves_by_trial(design), `[`, -1)

# Evenly spaced runs read as curves, and anything else as separate points.
is_curve_like <- function(x) length(x) > 3 && max(diff(x)) < 1.5 * min(diff(x))

repeats_x <- function(trials) any(trials$info$distinct_x < prompt_sizes(trials))

prompt_sizes <- function(trials) trials$curves$size[trials$curves$curve == "prompt"]

# For each trial: its id, its prompt, and its other curves by label.
curves_by_trial <- function(trials) {
  curves <- stats::setNames(curve_points(trials), trials$curves$curve)
  Map(
    function(id, own) list(id = id, prompt = curves[[own[1]]], others = curves[own[-1]]),
    trials$info$trial, group_rows(trials$curves$trial),
    USE.NAMES = FALSE
  )
}

# For a learner who heeds it, prompts are in the order seen.
core_layout <- function(trials, learner = NULL) {
  layout <- list(
    x = trials$x, y = trials$y, points_per_curve = trials$curves$size,
    curves_per_trial = tabulate(trials$curves$trial), known = integer(nrow(trials$info))
  )
  if (isTRUE(learner$ordered) && !is.null(trials[["pick"]])) {
    seen <- order(rep(seq_len(nrow(trials$curves)), trials$curves$size), trials$pick)
    known <- tabulate(rep(trials$curves$trial, trials$curves$size)[which(trials$pick == 0)], nrow(trials$info))
    layout[c("x", "y", "known")] <- list(trials$x[seen], trials$y[seen], known)
  }
  layout
}

#' @export
as.data.frame.funclearn_trials <- function(x, ...) {
  check_table_method(x, ...)
  info <- vec_slice(x$info, rep(x$curves$trial, x$curves$size))
  unless_empty <- function(column) if (!all(is.na(column))) column
  data_frame(
    participant = unless_empty(info$participant), trial = info$trial,
    curve = rep(x$curves$curve, x$curves$size), x = x$x, y = x$y, pick = x[["pick"]],
    condition = unless_empty(info$condition)
  )
}

#' @rdname choice_trials
#' @param x A `funclearn_trials` object.
#' @param subset A logical expression in `trial`, `condition` and `participant`: the trials to keep.
#' @param ... Not used.
#' @export
subset.funclearn_trials <- function(x, subset, ...) {
  check_method(x)
  keep <- eval(substitute(subset), x$info, parent.frame())
  if (!is.logical(keep) || length(keep) != nrow(x$info) || !any(keep, na.rm = TRUE)) {
    abort_input("{.arg subset} must be TRUE or FALSE for each trial, and keep at least one.")
  }
  slice_trials(x, which(keep))
}

print_trials <- function(trials, kind) {
  sizes <- paste(unique(range(prompt_sizes(trials))), collapse = " to ")
  prompts <- if (sizes == "0") " with no prompt" else paste(" with prompts of", sizes, "points")
  noun <- if (nrow(trials$info) == 1) " trial" else " trials"
  print_lines(with_commas(nrow(trials$info)), " ", kind, noun, prompts)
  conditions <- sorted_labels(trials$info$condition)
  if (length(conditions) > 0) print_lines("Conditions: ", first_few(conditions))
  if (!is.null(trials$truth)) print_lines("The true kernels are known to ideal_observer().")
}
