drawing_model <- function(learner, trials, resolution = 20, source = "draw") {
  check_learner_class(learner)
  trials <- as_drawing_trials(trials)
  check_count(resolution, upper = 200)
  check_option(source, c("draw", "mean"))
  trials$drawings <- NULL
  prompts <- trial_prompts(trials)
  sizes <- stats::setNames(trials$info$distinct_x, trials$info$trial)
  usable <- unname(sizes >= fewest_points(learner))
  # With no usable prompt, the learner's own error says what it needs.
  if (!any(usable)) form_belief(learner, prompts[[which.max(sizes)]]$x, prompts[[which.max(sizes)]]$y)

  # Many people see the same prompt, and it is learned once.
  keys <- unlist(Map(function(...) rlang::hash(list(...)), prompts, trials$info$condition))
  distinct <- which(usable & !duplicated(keys))
  stimuli <- Map(function(prompt, id, condition) {
    c(prompt, list(id = id, learner = learner_in(learner, trials, condition)))
  }, prompts[distinct], trials$info$trial[distinct], trials$info$condition[distinct])
  scales <- data_scales(prompts[distinct])
  height <- scales$sd
  width <- max(diff(range(trials$x)), scales$span)
  parameters <- list(
    error_sd = continuous_parameter(height * c(1e-4, 100), starts = height * c(0.1, 1)),
    error_length = continuous_parameter(width * c(1e-4, 100), starts = width * c(0.1, 1))
  )
  model <- new_model(
    "drawing", learner$name, trials$info, learner_parameters(learner, prompts[distinct], sizes[distinct]), parameters,
    resolution = 10, recipe = list(learner, resolution = resolution, source = source),
    learner = learner, trials = trials, bins = resolution, source = source,
    stimuli = unname(stimuli), stimulus = match(keys, keys[distinct])
  )
  check_size(length(stimuli) * length(model$grid), 1e6, "beliefs", "Use fewer candidate settings.")
  model$beliefs <- map_jobs(model$stimuli, learn_stimulus, settings = model$grid)
  model
}

learn_stimulus <- function(stimulus, settings) {
  with_context(paste0("Can't learn the prompt of trial ", quoted(stimulus$id), "."), {
    lapply(settings, function(setting) {
      form_belief(with_setting(stimulus$learner, setting), stimulus$x, stimulus$y)
    })
  })
}

# The belief for each of some trials, under one setting.
trial_beliefs <- function(model, setting, index) {
  stimulus <- model$stimulus[index]
  column <- match(setting_key(setting), model$keys)
  if (!is.na(column)) {
    return(lapply(model$beliefs[stimulus], `[[`, column))
  }
  distinct <- unique(stimulus)
  beliefs <- lapply(model$stimuli[distinct], learn_stimulus, list(setting))
  lapply(beliefs[match(stimulus, distinct)], `[[`, 1)
}

#' @export
attach_responses.funclearn_drawing_model <- function(model, responses) {
  with_drawings(model, reduce_drawings(model$trials, responses, model$bins))
}

with_drawings <- function(model, drawings) {
  model$all_drawings <- drawings
  drawings$id <- seq_len(nrow(drawings))
  drawings$size <- lengths(drawings$bins)
  reason <- empty_reason(drawings)
  reason[is.na(model$stimulus[drawings$index])] <- paste(
    "the prompt has fewer than the", fewest_points(model$learner), "points that this learner needs"
  )
  model$responses <- drop_drawings(drawings, reason)
  model
}

# What is drawn is the curve, so observation noise plays no part.
drawn_moments <- function(model, belief, x) {
  moments <- belief_moments(belief, x)
  moments$noise_variance <- 0
  if (model$source == "mean") {
    moments$covariance[] <- 0
    moments$jitter <- 0
  }
  moments
}

#' @export
model_state.funclearn_drawing_model <- function(model, setting, rows) {
  drawings <- model$responses
  Map(
    function(belief, x, y, bins) core_bin_residuals(drawn_moments(model, belief, x), x, y, bins),
    trial_beliefs(model, setting, drawings$index[rows]),
    drawings$x[rows], drawings$y[rows], drawings$bins[rows]
  )
}

#' @export
state_loglik.funclearn_drawing_model <- function(model, state, parameters) {
  core_drawing_loglik(state, parameters$error_sd, parameters$error_length)
}

#' @export
draw_responses.funclearn_drawing_model <- function(model, design, people) {
  at <- design[["x"]] %||% lapply(required_targets(model$trials, design$index), `[[`, "x")
  if (anyNA(model$stimulus[design$index])) {
    abort_input("Every prompt needs at least {fewest_points(model$learner)} points for this learner.")
  }
  check_size(max(lengths(at)), size_limits$joint_points, "points in one drawing")
  check_size(sum(as.double(lengths(at))), size_limits$values, "points to draw")
  groups <- group_rows(design$participant)
  heights <- Map(function(rows, i) {
    person <- row_of(people, i)
    beliefs <- trial_beliefs(model, person[names(model$settings)], design$index[rows])
    Map(function(belief, x) {
      curve <- if (model$source == "draw") draw_curves(belief, x) else belief_marginals(belief, x)$mean
      curve + person$error_sd * hand_error(x, person$error_length)
    }, beliefs, at[rows])
  }, groups, match(names(groups), people$participant))
  new_table(
    participant = rep(design$participant, lengths(at)),
    trial = rep(model$info$trial[design$index], lengths(at)),
    x = unlist(at, use.names = FALSE), y = unlist(heights, use.names = FALSE)
  )
}

# A draw with covariance exp(-distance / length), at ascending x.
hand_error <- function(x, length) {
  kept <- c(0, exp(-diff(x) / length))
  error <- sqrt(1 - kept^2) * stats::rnorm(length(x))
  for (i in seq_along(x)[-1]) error[i] <- error[i] + kept[i] * error[i - 1]
  error
}

#' @export
predict_responses.funclearn_drawing_model <- function(model, people) {
  drawings <- model$responses
  person <- match(drawings$participant, people$participant)
  stack_rows(lapply(seq_len(nrow(drawings)), function(i) {
    setting <- row_of(people, person[i])[names(model$settings)]
    curve <- binned_curve(drawings$x[[i]], drawings$y[[i]], drawings$bins[[i]])
    belief <- trial_beliefs(model, setting, drawings$index[i])[[1]]
    new_table(
      participant = drawings$participant[i], trial = drawings$trial[i], !!!curve,
      !!!belief_marginals(belief, curve$x)
    )
  }))
}

#' @export
model_data.funclearn_drawing_model <- function(model) {
  list(
    responses = model$all_drawings[c("participant", "trial", "x", "y", "bins")],
    stimuli = trial_prompts(slice_trials(model$trials, model$all_drawings$index))
  )
}

#' @export
response_statistics.funclearn_drawing_model <- function(model) {
  measures <- drawing_measures(model$trials, model$responses)
  medians <- vapply(measures[c("roughness_ratio", "slope_ratio", "rmse")], stats::median, 1, na.rm = TRUE)
  stats::setNames(medians, paste("median", names(medians)))[!is.na(medians)]
}

#' @export
typical_parameters.funclearn_drawing_model <- function(model, n) {
  lapply(model$parameters, function(parameter) parameter$starts[1] * stats::rlnorm(n, 0.5, 0.5))
}
