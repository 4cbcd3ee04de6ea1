# From the points of strokes to the curves that are fitted; ?drawing_trials states the rule.

parts_per_bin <- 5L

# A row for each drawing: participant, trial, index, and lists of its `x`, `y` and `bins`. The points
# are the means of the parts of the bins, and `bins` counts those of each bin. An empty drawing has
# no points.
reduce_drawings <- function(trials, responses, resolution) {
  check_columns(responses, c("participant", "trial", "x", "y"), "responses")
  check_count(resolution, upper = 200)
  located <- locate_responses(trials, responses)
  coordinate <- function(name) {
    values <- responses[[name]]
    if (all(is.na(values))) values <- as.double(values)
    as_coordinates(values, allow_na = TRUE, noun = "row", arg = paste0("responses$", name))
  }
  x <- coordinate("x")
  y <- coordinate("y")
  key <- as.double(located$person) * nrow(trials$info) + located$index
  drawing <- match(key, sort(unique(key)))
  drawings <- take_rows(located, match(seq_len(max(drawing)), drawing))

  whole <- !is.na(x) & !is.na(y)
  stray <- sum(!whole & drawing %in% drawing[whole])
  if (stray > 0) inform_user("Left out {stray} point{?s} with no {.field x} or {.field y}.")
  check_drawn_range(trials, located$index, x)
  report_redrawn(split(x[whole], factor(drawing[whole], seq_len(nrow(drawings)))), drawings)
  sorted <- which(whole)[order(drawing[whole], x[whole], y[whole])]
  curves <- lapply(split(sorted, factor(drawing[sorted], seq_len(nrow(drawings)))), function(rows) {
    reduce_stroke(x[rows], y[rows], resolution)
  })
  for (name in c("x", "y", "bins")) drawings[[name]] <- unname(lapply(curves, `[[`, name))
  drawings
}

# A target says where drawings belong. Without one they may reach well beyond the prompt.
check_drawn_range <- function(trials, index, x) {
  ends <- range(trials$x)
  reach <- diff(ends) * ifelse(lengths(trial_targets(trials))[index] > 0, 1, 5)
  far <- which(reach > 0 & (x < ends[1] - reach | x > ends[2] + reach))
  if (length(far) > 0) {
    abort_input(c(
      "Drawn points lie far outside the trials' {.field x}, {short(ends[1])} to {short(ends[2])}: see
      {describe_rows(far, x[far])}.",
      i = "Give drawings in the units of the curves, not in pixels. If they are, add a {.val target} that reaches them."
    ))
  }
}

# Two passes from end to end look just like one trial that was given twice.
report_redrawn <- function(x_by_drawing, drawings) {
  redrawn <- vapply(x_by_drawing, function(x) {
    steps <- diff(x)
    onwards <- steps * sign(sum(sign(steps)))
    length(x) > 3 && mean(onwards >= 0) > 0.6 && any(onwards < -0.8 * diff(range(x))) &&
      sum(pmax(onwards, 0)) > 1.6 * diff(range(x))
  }, logical(1))
  if (any(redrawn)) {
    inform_user(c(
      "Averaged passes that each cross a whole drawing: {first_few(describe_drawings(drawings, redrawn))}.",
      i = "If they are repeats of a trial, give each its own {.field trial} id."
    ))
  }
}

describe_drawings <- function(drawings, rows) paste0(drawings$participant[rows], " on trial ", drawings$trial[rows])

# `x` ascends.
reduce_stroke <- function(x, y, resolution) {
  if (length(x) == 0) {
    return(list(x = x, y = y, bins = integer()))
  }
  parts <- parts_per_bin * resolution
  width <- max(x[length(x)] - x[1], .Machine$double.xmin)
  part <- pmin(floor((x - x[1]) / width * parts + 1e-9), parts - 1)
  c(group_means(x, y, part), list(bins = rle(unique(part) %/% parts_per_bin)$lengths))
}

group_means <- function(x, y, group) {
  sums <- rowsum(cbind(x, y, 1), group, reorder = FALSE)
  dimnames(sums) <- NULL
  list(x = sums[, 1] / sums[, 3], y = sums[, 2] / sums[, 3])
}

binned_curve <- function(x, y, bins) group_means(x, y, rep(seq_along(bins), bins))

# Leaves out the drawings for which `reason` is not NA, and says which.
drop_drawings <- function(drawings, reason) {
  for (each in unique(reason[!is.na(reason)])) {
    dropped <- which(reason == each)
    where <- describe_drawings(drawings, dropped)
    message <- c("{length(dropped)} drawing{?s} left out: {each}.", i = "{first_few(where)}.")
    if (!anyNA(reason)) abort_input(c("No drawing can be used.", x = message[[1]], message[2]))
    inform_user(message)
  }
  take_rows(drawings, is.na(reason))
}

empty_reason <- function(drawings) ifelse(lengths(drawings$x) == 0, "nothing was drawn", NA)
