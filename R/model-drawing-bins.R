# From the points of strokes to the curves that are fitted; ?drawing_trials states the rule.

parts_per_bin <- 5L

# A row for each drawing, with its `rows`, and lists of its points in order of x. An empty one is `unusable`.
drawn_points <- function(trials, data, located) {
  x <- numbers_in(data, "x")
  y <- numbers_in(data, "y")
  at_edge <- data[["at_edge"]] %in% TRUE
  if (any(at_edge)) {
    y[at_edge] <- NA
    inform_user(c(
      "Left out {sum(at_edge)} point{?s} at which the pen was beyond the edge of the picture.",
      i = "See {first_few(unique(describe_responses(located, at_edge)))}."
    ))
  }
  check_drawn_range(trials, located$index, x)
  rows <- rows_by_trial(located)
  whole <- lapply(rows, function(own) own[!is.na(x[own] + y[own])])
  stray <- setdiff(unlist(rows[lengths(whole) > 0]), c(unlist(whole), which(at_edge)))
  if (length(stray) > 0) inform_user("Left out {length(stray)} point{?s} with no {.field x} or {.field y}.")
  first <- vapply(rows, `[`, 1L, 1)
  report_redrawn(lapply(whole, function(own) x[own]), vec_slice(located, first))
  sorted <- lapply(whole, function(own) own[order(x[own], y[own])])
  data_frame(
    row = first, rows = rows, x = lapply(sorted, function(own) x[own]), y = lapply(sorted, function(own) y[own]),
    unusable = ifelse(lengths(whole) == 0, "nothing was drawn", NA_character_)
  )
}

# The same, where the points are the means of the parts of the bins, and `bins` counts those of each bin.
reduce_drawings <- function(trials, data, located, resolution) {
  drawings <- drawn_points(trials, data, located)
  index <- located$index[drawings$row]
  curves <- Map(
    reduce_stroke, drawings$x, drawings$y, trial_prompts(trials)[index], trial_targets(trials)[index], resolution
  )
  for (name in c("x", "y", "bins")) drawings[[name]] <- lapply(curves, `[[`, name)
  drawings$span <- vapply(curves, `[[`, 1, "span")
  drawings$size <- lengths(drawings$bins)
  drawings
}

# A target says where drawings belong. Without one they may reach well beyond the prompt.
check_drawn_range <- function(trials, index, x) {
  ends <- range(trials$x)
  reach <- diff(ends) * ifelse(lengths(trial_targets(trials))[index] > 0, 1, 5)
  far <- which(reach > 0 & (x < ends[1] - reach | x > ends[2] + reach))
  refuse_any(far, c(
    "Drawn points lie far outside the trials' {.field x}, {short(ends[1])} to {short(ends[2])}: see
    {describe_rows(far, x[far])}.",
    i = "Give drawings in the units of the curves, not in pixels. If they are, add a {.val target} that reaches them."
  ))
}

# Two passes from end to end look just like one trial that was given twice. Clicks come in any order, so a few of
# them count as passes only if they return to the same x.
report_redrawn <- function(x_by_drawing, drawings) {
  redrawn <- vapply(x_by_drawing, function(x) {
    steps <- diff(x)
    onwards <- steps * sign(sum(sign(steps)))
    (length(x) >= 40 || length(x) > 3 && 2 * length(unique(x)) <= length(x)) && mean(onwards >= 0) > 0.8 &&
      any(onwards < -0.8 * diff(range(x))) && sum(pmax(onwards, 0)) > 1.6 * diff(range(x))
  }, logical(1))
  if (any(redrawn)) {
    inform_user(c(
      "Averaged passes that each cross a whole drawing: {first_few(describe_responses(drawings, redrawn))}.",
      i = "If they are repeats of a trial, give each its own {.field trial} id, or use {.arg by}."
    ))
  }
}

# `x` ascends. The bins belong to the trial, or a short stroke would count for as much as a whole one.
reduce_stroke <- function(x, y, prompt, target, resolution) {
  if (length(x) == 0) {
    return(list(x = x, y = y, bins = integer(), span = 0))
  }
  ends <- range(x, target$x)
  untargeted <- length(target$x) < 2 && length(prompt$x) > 0
  width <- max(diff(ends), if (untargeted) diff(range(prompt$x)), .Machine$double.xmin)
  parts <- parts_per_bin * resolution
  part <- pmin(floor((x - ends[1]) / width * parts + 1e-9), parts - 1)
  c(group_means(x, y, part), list(bins = rle(unique(part) %/% parts_per_bin)$lengths, span = width))
}

group_means <- function(x, y, group) {
  sums <- rowsum(cbind(x, y, 1), group, reorder = FALSE)
  dimnames(sums) <- NULL
  list(x = sums[, 1] / sums[, 3], y = sums[, 2] / sums[, 3])
}

binned_curve <- function(x, y, bins) group_means(x, y, rep(seq_along(bins), bins))
