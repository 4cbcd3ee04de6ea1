#' Describe drawings
#'
#' * **Roughness** is the root mean square distance of each point from the line through its two
#'   neighbours. The drawing and its prompt are first averaged in bins of one width, the coarser of
#'   their two spacings. A `roughness_ratio` (drawing over prompt) of 1 is calibrated, and one below 1
#'   is oversmoothed.
#' * **Slopes** are by least squares. A `slope_ratio` (drawing over prompt) below 1 is damping.
#' * **Error** is against the trial's target, joined by straight lines, where the drawing overlaps it.
#'
#' A measure that is not defined, such as a ratio to a flat or exactly straight prompt, is `NA`.
#'
#' @inheritParams fit_drawings
#' @return A data frame with a row for each drawing: `participant`, `trial`, any `condition`,
#'   `roughness`, `prompt_roughness`, `roughness_ratio`, `slope`, `prompt_slope`, `slope_ratio`, and the
#'   root mean square error `rmse` and mean error `bias`.
#' @examples
#' x <- 1:30
#' curves <- data.frame(trial = 1, curve = rep(c("prompt", "target"), c(20, 10)), x, y = x + sin(x))
#' drawing <- data.frame(participant = "a", trial = 1, x = 21:30, y = 21 + 0:9 / 2)
#' measure_drawings(drawing_trials(curves), drawing)
#' @export
measure_drawings <- function(trials, responses = NULL, resolution = 20) {
  trials <- as_drawing_trials(trials)
  drawings <- reduce_drawings(trials, drawings_in(trials, responses), resolution)
  drawings <- drop_drawings(drawings, empty_reason(drawings))
  condition <- trials$info$condition[drawings$index]
  new_table(
    !!!drawings[c("participant", "trial")],
    condition = if (!anyNA(condition)) condition,
    !!!drawing_measures(trials, drawings)
  )
}

drawing_measures <- function(trials, drawings) {
  stack_rows(Map(
    function(x, y, prompt, target) measure_drawing(list(x = x, y = y), prompt, target),
    drawings$x, drawings$y, trial_prompts(trials)[drawings$index], trial_targets(trials)[drawings$index]
  ))
}

measure_drawing <- function(drawing, prompt, target) {
  spacing <- function(curve) stats::median(diff(unique(curve$x)))
  width <- max(spacing(drawing), spacing(prompt))
  roughness <- c(roughness_at(drawing, width), roughness_at(prompt, width))
  slopes <- vapply(list(drawing, prompt), function(curve) {
    stats::cov(curve$x, curve$y) / stats::var(curve$x)
  }, numeric(1))
  negligible <- 1e-7 * max(abs(prompt$y))
  ratio <- function(pair, unit) if (isTRUE(abs(pair[2]) * unit > negligible)) pair[1] / pair[2] else NA_real_
  errors <- NA_real_
  if (sum(!is.na(target$y)) > 1) {
    errors <- drawing$y - stats::approx(target$x, target$y, drawing$x)$y
    if (!all(is.na(errors))) errors <- errors[!is.na(errors)]
  }
  list(
    roughness = roughness[1], prompt_roughness = roughness[2], roughness_ratio = ratio(roughness, 1),
    slope = slopes[1], prompt_slope = slopes[2], slope_ratio = ratio(slopes, diff(range(prompt$x))),
    rmse = sqrt(mean(errors^2)), bias = mean(errors)
  )
}

roughness_at <- function(curve, width) {
  if (is.na(width)) {
    return(NA_real_)
  }
  curve <- group_means(curve$x, curve$y, floor((curve$x - curve$x[1]) / width + 0.4999))
  inner <- seq_len(max(length(curve$x) - 2, 0)) + 1
  share <- (curve$x[inner] - curve$x[inner - 1]) / (curve$x[inner + 1] - curve$x[inner - 1])
  line <- (1 - share) * curve$y[inner - 1] + share * curve$y[inner + 1]
  if (length(inner) > 0) sqrt(mean((curve$y[inner] - line)^2)) else NA_real_
}
