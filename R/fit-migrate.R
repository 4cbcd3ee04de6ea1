# Opens fits that were saved in earlier formats; docs/formats.md lists them. A fit's results are
# kept as they are, and its model becomes the case of today's that gives them.

# Format 1 -----------------------------------------------------------------------------------------

# A fit of format 1 held its caches, and its responses only as they were fitted.
from_format_1 <- function(fit) {
  old <- unclass(fit)
  # Each of these makes today's `model` and the user's `data` from a model of format 1.
  parts <- switch(old$model$kind,
    choice = choice_parts(old$model),
    drawing = drawing_parts(old$model),
    lesson = lesson_parts(old$model)
  )
  model <- parts$model
  model$cache <- NULL
  model$is_personal <- NULL
  model$settings <- with_saved_ranges(model$settings, old$model$settings)
  model$parameters <- with_saved_ranges(model$parameters, old$model$parameters)

  fields <- list(
    model = model,
    data = parts$data,
    estimates = old$estimates,
    population = old$population
  )
  pooled_class <- if (!is.null(old$population)) "funclearn_pooled"
  new_object(fields, c(pooled_class, "funclearn_fit"))
}

# Today's declarations of some `parameters`, within the ranges of the `saved` ones.
with_saved_ranges <- function(parameters, saved) {
  for (name in intersect(names(saved), names(parameters))) {
    parameters[[name]] <- migrate_parameter(parameters[[name]], saved[[name]])
  }
  parameters
}

# Candidates and proportions have the same range in every format.
migrate_parameter <- function(new, old) {
  if (is_discrete(new) || old$scale == "logit") {
    return(new)
  }
  new$range <- old[["range"]]
  new$limits <- old[["limits"]]
  new
}

# Learners of format 1 never adapted to a design, and options of unequal length were scored in the
# units of y.
choice_parts <- function(old) {
  model <- suppressMessages(model_for(old$trials, old$learner, lapse = old$recipe$lapse))
  model$in_prompt_sds <- FALSE
  list(model = model, data = old$responses[c("participant", "trial", "choice")])
}

# The hand of format 1 was the roughest of today's, with no tremor.
drawing_parts <- function(old) {
  model <- model_for(old$trials, old$learner, resolution = old$bins, source = old$source)
  held <- list(
    share = as.double(old$source == "draw"),
    hand_smoothing = 0,
    error_smoothness = 0.5,
    tremor_sd = 0,
    error_scaling = 0,
    damping = 0,
    unevenness = 0
  )
  model$parameters[names(held)] <- lapply(held, absent_parameter)

  # An empty drawing becomes one row with no point.
  drawings <- old$all_drawings
  is_empty <- lengths(drawings$x) == 0
  drawings$x[is_empty] <- NA_real_
  drawings$y[is_empty] <- NA_real_
  drawing_of_point <- rep(seq_len(nrow(drawings)), lengths(drawings$x))
  data <- data_frame(
    vec_slice(drawings[c("participant", "trial")], drawing_of_point),
    x = unlist(drawings$x),
    y = unlist(drawings$y)
  )
  list(model = model, data = data)
}

# Utilities of format 1 were in the units of y, and a custom learner kept its first candidates.
lesson_parts <- function(old) {
  teacher <- old$recipe[[1]]
  options <- old$recipe[-1]
  model <- rlang::exec(model_for, old$tasks, teacher, !!!options, n_points = old$n_points)
  in_units_of_y <- function(view) {
    view$unit <- 1
    view
  }
  model$views <- lapply(model$views, function(views) lapply(views, in_units_of_y))
  model$settings <- model$settings[names(old$settings)]

  lessons <- old$responses
  lesson_of_point <- rep(seq_len(nrow(lessons)), lessons$size)
  data <- data_frame(
    vec_slice(lessons[c("participant", "trial")], lesson_of_point),
    x = unlist(lessons$x)
  )
  list(model = model, data = data)
}

# Format 2 -----------------------------------------------------------------------------------------

from_format_2 <- function(fit) {
  model <- fit$model
  if (model$kind == "pick") {
    # Format 2 named this class after the response.
    class(model) <- c("funclearn_search_model", "funclearn_model")
  }
  if (model$kind == "prediction") {
    # Answers at a limit were not censored.
    model$scale <- c(-Inf, Inf)
  }
  if (identical(model$options[["order"]], "known")) {
    # Everyone's order was taken as it was.
    model$options$order <- "exact"
  }
  fit$model <- model
  if (!is.null(fit[["hierarchy"]])) {
    fit <- with_independent_latents(fit)
  }
  structure(fit, format_version = object_format)
}

# In a pooled fit of format 2 the parameters were uncorrelated, and the share of guessers was the
# same in every group.
with_independent_latents <- function(fit) {
  hierarchy <- fit$hierarchy
  hierarchy$held <- do.call(rbind, rep(list(hierarchy$held), length(hierarchy$participant)))
  hierarchy$guess_design <- matrix(0, length(hierarchy$participants), 0)
  hierarchy$guess_effect_sd <- 1
  hierarchy$power <- 1
  hierarchy$correlation_shape <- Inf
  hierarchy$latents <- lapply(hierarchy$latents, function(latent) {
    c(latent, monitored = !latent$nuisance)
  })
  fit$hierarchy <- hierarchy

  correlations <- matrix(0, nrow(fit$draws), choose(length(hierarchy$latents), 2))
  fit$draws <- cbind(fit$draws, correlations)
  fit$pooling$lapse <- FALSE
  fit
}

# Any format ---------------------------------------------------------------------------------------

# A fit that was saved before some habits existed holds them at 0.
with_later_habits <- function(fit) {
  model <- fit$model
  lacking <- setdiff(core_parameter_names(model), names(model$parameters))
  if (length(lacking) == 0) {
    return(fit)
  }
  held <- rlang::rep_named(lacking, list(absent_parameter(0)))
  model$parameters <- c(model$parameters, held)
  model$ranges <- c(model$ranges, lapply(held, `[[`, "values"))
  fit$model <- in_core_order(model)
  if (!is.null(fit[["hierarchy"]])) {
    values <- fit$hierarchy$held
    zeros <- matrix(0, nrow(values), length(lacking), dimnames = list(NULL, lacking))
    fit$hierarchy$held <- cbind(values, zeros)[, names(all_parameters(fit$model)), drop = FALSE]
  }
  fit
}

# A fit keeps no beliefs, so its learner learns them again when it is asked for more. One that
# estimates them may now end on another peak than it did in the release that saved the `fit`.
warn_if_relearned <- function(fit) {
  if (format_of(fit) != 2 || is_pooled(fit)) {
    return(invisible())
  }
  saved <- sum(fit$estimates$loglik)
  now <- sum(pointwise_table(open_fit(fit))$loglik)
  if (abs(now - saved) > 0.01 * nrow(fit$estimates)) {
    cli::cli_warn(c(
      "This fit's learner now estimates other beliefs than in the release that saved it.",
      i = "Its log-likelihood was {round(saved, 2)}, and at the same parameters is now
      {round(now, 2)}. Fit it again before you report anything but its saved tables."
    ), class = "funclearn_warning_relearned")
  }
}
