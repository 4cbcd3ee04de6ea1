# A fit of format 1 held its caches, and its responses only as they were fitted. Its results are kept as they are,
# and its model becomes the case of today's that gives them.
from_format_1 <- function(fit) {
  old <- unclass(fit)
  parts <- switch(old$model$kind, choice = choice_parts, drawing = drawing_parts, lesson = lesson_parts)(old$model)
  model <- parts$model
  model[c("cache", "is_personal")] <- NULL
  ranges <- function(new, held) {
    for (name in intersect(names(held), names(new))) new[[name]] <- migrate_parameter(new[[name]], held[[name]])
    new
  }
  model$settings <- ranges(model$settings, old$model$settings)
  model$parameters <- ranges(model$parameters, old$model$parameters)
  new_object(
    list(model = model, data = parts$data, estimates = old$estimates, population = old$population),
    c(if (!is.null(old$population)) "funclearn_pooled", "funclearn_fit")
  )
}

migrate_parameter <- function(new, old) {
  if (is_discrete(new) || old$scale == "logit") new else replace(new, c("range", "limits"), old[c("range", "limits")])
}

# Learners of format 1 never adapted to a design, and options of unequal length were scored in the units of y.
choice_parts <- function(old) {
  model <- suppressMessages(model_for(old$trials, old$learner, lapse = old$recipe$lapse))
  model$in_prompt_sds <- FALSE
  list(model = model, data = old$responses[c("participant", "trial", "choice")])
}

# The hand of format 1 was the roughest of today's, with no tremor.
drawing_parts <- function(old) {
  model <- model_for(old$trials, old$learner, resolution = old$bins, source = old$source)
  held <- list(
    share = as.double(old$source == "draw"), hand_smoothing = 0, error_smoothness = 0.5, tremor_sd = 0,
    error_scaling = 0, damping = 0, unevenness = 0
  )
  model$parameters[names(held)] <- lapply(held, absent_parameter)
  drawings <- old$all_drawings
  points <- function(name) unlist(replace(drawings[[name]], lengths(drawings$x) == 0, NA_real_))
  drawing <- rep(seq_len(nrow(drawings)), pmax(lengths(drawings$x), 1))
  drawn_by <- vec_slice(drawings[c("participant", "trial")], drawing)
  list(model = model, data = data_frame(drawn_by, x = points("x"), y = points("y")))
}

# Utilities of format 1 were in the units of y, and a custom learner kept its first candidates.
lesson_parts <- function(old) {
  model <- rlang::exec(model_for, old$tasks, old$recipe[[1]], !!!old$recipe[-1], n_points = old$n_points)
  model$views <- lapply(model$views, lapply, replace, "unit", 1)
  model$settings <- model$settings[names(old$settings)]
  lessons <- old$responses
  lesson <- rep(seq_len(nrow(lessons)), lessons$size)
  list(model = model, data = data_frame(vec_slice(lessons[c("participant", "trial")], lesson), x = unlist(lessons$x)))
}

# A fit of format 2 had fewer habits. It becomes the case of today's model that holds the others at 0.
from_format_2 <- function(fit) {
  model <- fit$model
  lacking <- list(
    pick = c("revisit", "stay", "neighbour", "momentum", "ends"), drawing = c("damping", "unevenness"),
    prediction = c("slip", "anchor", "carry", "correction", "item_sd", "recency", "lingering")
  )[[model$kind]]
  before <- match("lapse", names(model$parameters)) - 1
  held <- rlang::rep_named(as.character(lacking), list(absent_parameter(0)))
  model$parameters <- append(model$parameters, held, if (model$kind == "pick") before else length(model$parameters))
  model$ranges <- c(model$ranges, lapply(held, `[[`, "values"))
  # Answers at a limit were not censored.
  if (model$kind == "prediction") model$scale <- c(-Inf, Inf)
  fit$model <- model
  if (!is.null(fit[["hierarchy"]])) fit <- with_independent_latents(fit, names(held))
  structure(fit, format_version = object_format)
}

# Its parameters were uncorrelated, and its share of guessers was the same in every group.
with_independent_latents <- function(fit, added) {
  hierarchy <- fit$hierarchy
  held <- c(hierarchy$held, rlang::rep_named(added, 0))[names(all_parameters(fit$model))]
  hierarchy$held <- t(replicate(length(hierarchy$participant), held))
  hierarchy$guess_design <- matrix(0, length(hierarchy$participants), 0)
  hierarchy$guess_effect_sd <- 1
  hierarchy$power <- 1
  hierarchy$correlation_shape <- Inf
  hierarchy$latents <- lapply(hierarchy$latents, function(latent) c(latent, monitored = !latent$nuisance))
  fit$hierarchy <- hierarchy
  fit$draws <- cbind(fit$draws, matrix(0, nrow(fit$draws), choose(length(hierarchy$latents), 2)))
  fit$pooling$lapse <- FALSE
  fit
}
