#' Describe drawings
#'
#' * **Roughness** is the root mean square distance of each point from the line through its two neighbours, after
#'   averaging in bins as wide as the coarser of the drawing's and the prompt's spacing. `prompt_roughness` is that
#'   of a perfect copy of the prompt, clicked or drawn at the same spacing. So a `roughness_ratio` of 1 is
#'   calibrated however the points fall, and one below 1 is oversmoothed. A drawing over the prompt is set against
#'   the copy in the same place, and any other against copies all along the prompt.
#' * **Damping** has two measures, and each is below 1 where people flatten a trend. `slope_ratio` is the drawing's
#'   least-squares slope over the prompt's. `rise_ratio` takes the drawing's slope from the last point seen, so it
#'   also counts a drawing that starts too low. It needs a drawing that lies mostly beyond the prompt, or
#'   passes it by a quarter of its width.
#' * **Error** is against the trial's target, joined by straight lines, where the drawing overlaps it.
#'
#' A measure that is not defined, such as a ratio to a flat or exactly straight prompt, is `NA`.
#'
#' @inheritParams fit_drawings
#' @param resolution A whole number, at most 200: the bins in which slopes and errors are averaged, so that a pen
#'   that lingers weighs no more; see [drawing_trials()].
#' @return A data frame with a row for each drawing: `participant`, `trial`, its first `.row`, any `condition`,
#'   your other columns that are constant within it,
#'   `roughness`, `prompt_roughness`, `roughness_ratio`, `slope`, `prompt_slope`, `slope_ratio`, `rise_ratio`, and
#'   the root mean square error `rmse` and mean error `bias`.
#' @examples
#' x <- 1:30
#' curves <- data.frame(trial = 1, curve = rep(c("prompt", "target"), c(20, 10)), x, y = x + sin(x))
#' drawing <- data.frame(participant = "a", trial = 1, x = 21:30, y = 21 + 0:9 / 2)
#' measure_drawings(drawing_trials(curves), drawing)
#' @export
measure_drawings <- function(trials, responses = NULL, resolution = 20) {
  trials <- as_drawing_trials(trials)
  check_count(resolution, upper = 200)
  data <- drawings_in(trials, responses)
  report_unused_drawings(trials, responses)
  check_columns(data, c("participant", "trial", "x", "y"), "responses")
  located <- locate_people(list(info = trials$info), data)
  drawings <- drawn_points(trials, data, located)
  drawings <- data_frame(vec_slice(located, drawings$row), drawings)
  drawings <- vec_slice(drawings, usable_responses(drawings, "drawing"))
  condition <- trials$info$condition[drawings$index]
  others <- data[!names(data) %in% c("participant", "trial", "x", "y", "at_edge", ".row")]
  if (!anyNA(condition)) others$condition <- NULL
  drawing <- rep(seq_len(nrow(drawings)), lengths(drawings$rows))
  beside_given(
    data_frame(
      drawings["participant"], response_keys(list(data = data, responses = drawings)),
      condition = if (!anyNA(condition)) condition, group_values(vec_slice(others, unlist(drawings$rows)), drawing)
    ),
    drawing_measures(trials, drawings, resolution)
  )
}

#' @export
response_statistics.funclearn_drawing_model <- function(model, people) {
  measures <- drawing_measures(model$design, model$responses, model$options$resolution)
  own <- if (any(prompt_sizes(model$design) > 0)) c("roughness_ratio", "slope_ratio") else c("roughness", "slope")
  medians <- vapply(measures[c(own, "rmse")], stats::median, 1, na.rm = TRUE)
  medians[["SD, over the prompt's"]] <- stats::median(relative_sds(model), na.rm = TRUE)
  stats::setNames(medians, paste("median", names(medians)))[!is.na(medians)]
}

# A hand that damps makes these small.
relative_sds <- function(model) {
  prompt_sds <- vapply(trial_prompts(model$design), function(prompt) stats::sd(prompt$y), 1)
  ratios <- vapply(model$responses$y, stats::sd, 1) / prompt_sds[model$responses$index]
  ratios[is.finite(ratios)]
}

drawing_measures <- function(trials, drawings, resolution) {
  prompts <- trial_prompts(trials)[drawings$index]
  measures <- Map(measure_drawing, drawings$x, drawings$y, prompts, trial_targets(trials)[drawings$index], resolution)
  data_frame(!!!as.data.frame(do.call(rbind, measures)))
}

measure_drawing <- function(x, y, prompt, target, resolution) {
  drawing <- reduce_stroke(x, y, prompt, target, resolution)
  if (length(prompt$x) == 0) prompt <- list(x = NA_real_, y = NA_real_)
  seen <- group_means(prompt$x, prompt$y, match(prompt$x, prompt$x))
  roughness <- compared_roughness(x, y, seen)
  slope <- function(curve) stats::cov(curve$x, curve$y) / stats::var(curve$x)
  negligible <- 1e-7 * diff(range(prompt$y)) + 1e-13 * max(abs(prompt$y))
  ratio <- function(ours, theirs, unit) if (isTRUE(abs(theirs) * unit > negligible)) ours / theirs else NA_real_
  width <- diff(range(prompt$x))
  errors <- NA_real_
  if (sum(!is.na(target$y)) > 1) {
    errors <- drawing$y - stats::approx(target$x, target$y, drawing$x)$y
    if (!all(is.na(errors))) errors <- errors[!is.na(errors)]
  }
  c(
    roughness = roughness[1], prompt_roughness = roughness[2], roughness_ratio = ratio(roughness[1], roughness[2], 1),
    slope = slope(drawing), prompt_slope = slope(prompt), slope_ratio = ratio(slope(drawing), slope(prompt), width),
    rise_ratio = ratio(slope_from_prompt(drawing, seen), slope(prompt), width),
    rmse = sqrt(mean(errors^2)), bias = mean(errors)
  )
}

# The least-squares slope of the points beyond the prompt, through the prompt's nearer end.
slope_from_prompt <- function(drawing, seen) {
  last <- length(seen$x)
  beyond <- drawing$x > seen$x[last] | drawing$x < seen$x[1]
  end <- ifelse(drawing$x[beyond] < seen$x[1], 1, last)
  run <- drawing$x[beyond] - seen$x[end]
  # A pen that overshoots the last dot extrapolates nothing.
  extrapolates <- mean(beyond) > 0.5 || any(abs(run) > (seen$x[last] - seen$x[1]) / 4)
  if (isTRUE(extrapolates)) sum(run * (drawing$y[beyond] - seen$y[end])) / sum(run^2) else NA_real_
}

# The roughness of a drawing, and of a copy of the prompt whose points are spaced as the drawing's are.
compared_roughness <- function(x, y, seen) {
  if (length(unique(x)) < 3) {
    return(c(NA_real_, NA_real_))
  }
  step <- if (length(seen$x) < 3) diff(range(x)) / 20 else stats::median(diff(seen$x))
  bin <- floor((x - x[1]) / max(step, stats::median(diff(unique(x)))) + 0.4999)
  drawn <- bends(x, cbind(y), bin)[, 1]
  if (length(drawn) == 0 || length(seen$x) < 3) {
    return(c(if (length(drawn) > 0) sqrt(mean(drawn)) else NA_real_, NA_real_))
  }
  copied <- bends(x, cbind(prompt_heights(seen, x)), bin)[, 1]
  weights <- 1
  if (mean(is.na(copied)) > 0.5) {
    # The drawing slides along the prompt by whole steps, which keeps points that were on its grid there.
    steps <- seq(round((seen$x[1] - max(x)) / step), round((max(seen$x) - x[1]) / step))
    shifts <- step * steps[unique(round(seq(1, length(steps), length.out = 400)))]
    copied <- rowMeans(bends(x, matrix(prompt_heights(seen, outer(x, shifts, "+")), length(x)), bin), na.rm = TRUE)
    # A few wide gaps between clicks must not decide the result.
    weights <- 1 / pmax(copied, stats::median(copied, na.rm = TRUE), .Machine$double.xmin * 1e30)
  }
  weights <- ifelse(is.na(copied), 0, weights)
  if (sum(weights) == 0) {
    return(c(sqrt(mean(drawn)), NA_real_))
  }
  sqrt(c(stats::weighted.mean(drawn, weights), stats::weighted.mean(copied, weights)))
}

# The prompt's points joined by lines, and NA beyond them or across a gap.
prompt_heights <- function(seen, x) {
  gaps <- diff(seen$x)
  slack <- 1e-9 * sum(gaps)
  within <- findInterval(x, seen$x, all.inside = TRUE)
  along <- x - seen$x[within]
  unseen <- along < -slack | along > gaps[within] + slack |
    gaps[within] > 8 * stats::median(gaps) & pmin(along, gaps[within] - along) > slack
  replace(seen$y[within] + along * diff(seen$y)[within] / gaps[within], unseen, NA)
}

# For each column of heights, the squared distance of each bin's mean from the line through its neighbours'.
bends <- function(x, heights, bin) {
  means <- rowsum(cbind(x, heights), bin, reorder = FALSE) / rle(bin)$lengths
  inner <- seq_len(max(nrow(means) - 2, 0)) + 1
  share <- (means[inner, 1] - means[inner - 1, 1]) / (means[inner + 1, 1] - means[inner - 1, 1])
  at <- function(rows) means[rows, -1, drop = FALSE]
  unname(at(inner) - (1 - share) * at(inner - 1) - share * at(inner + 1))^2
}
