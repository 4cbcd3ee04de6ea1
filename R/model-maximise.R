# Log-likelihoods this close count as tied, as in src/core/choice_fit.cpp.
loglik_tie <- 1e-8

# A row for each group of response rows: the best parameters, loglik and identified. Parameters
# named in `fixed` are held at its values.
maximise <- function(model, groups, fixed = list()) UseMethod("maximise")

#' @export
maximise.default <- function(model, groups, fixed = list()) {
  stack_rows(map_jobs(groups, maximise_group, model = model, fixed = fixed))
}

maximise_group <- function(rows, model, fixed) {
  grid <- parameter_grid(hold_parameters(model$settings, fixed), model$resolution)
  fits <- vector("list", length(grid))
  for (i in seq_along(grid)) {
    fits[[i]] <- fit_setting(model, grid[[i]], rows, fixed, start = if (i > 1) fits[[i - 1]])
  }
  logliks <- vapply(fits, `[[`, numeric(1), "loglik")
  tied <- which(logliks >= max(logliks) - loglik_tie)
  refine_setting(c(fits[[tied[1]]], identified = length(tied) == 1), rows, model, fixed)
}

fit_setting <- function(model, setting, rows, fixed, start) {
  c(setting, fit_state(model, model_state(model, setting, rows), fixed, start))
}

# Moves a learner's continuous parameters from the best point of the grid to the maximum.
refine_setting <- function(best, rows, model, fixed) {
  settings <- hold_parameters(model$settings, fixed)
  free <- continuous_names(settings)
  if (length(free) == 0 || !best$identified) {
    return(best)
  }
  objective <- function(position) {
    setting <- best[names(settings)]
    setting[free] <- Map(from_scale, settings[free], position)
    fit <- fit_setting(model, setting, rows, fixed, start = best)
    if (fit$loglik > best$loglik) best <<- c(fit, identified = TRUE)
    min(-fit$loglik, .Machine$double.xmax)
  }
  ends <- vapply(settings[free], function(each) to_scale(each, each$range), numeric(2))
  start <- unname(mapply(to_scale, settings[free], best[free]))
  width <- ends[2, ] - ends[1, ]
  if (length(free) == 1) {
    around <- start + c(-1, 1) * width / (model$resolution - 1)
    stats::optimize(objective, pmin(pmax(around, ends[1]), ends[2]), tol = 1e-5 * width)
  } else {
    stats::nlminb(
      start, objective,
      lower = ends[1, ], upper = ends[2, ], scale = 10 / width, control = list(rel.tol = 1e-7)
    )
  }
  best
}

# The best response parameters for one state, as a list that ends with loglik.
fit_state <- function(model, state, fixed, start) UseMethod("fit_state")

#' @export
fit_state.default <- function(model, state, fixed, start) {
  parameters <- hold_parameters(model$parameters, fixed)
  evaluate <- function(values) {
    values <- constrain(model, values, names(fixed))
    c(values, loglik = sum(state_loglik(model, state, values)))
  }
  starts <- combinations(lapply(parameters, function(each) each$values %||% each$starts))
  free <- continuous_names(parameters)
  if (!is.null(start) && length(free) > 0) {
    starts <- c(starts, list(replace(starts[[1]], free, start[free])))
  }
  tried <- lapply(starts, evaluate)
  best <- tried[[which.max(vapply(tried, `[[`, numeric(1), "loglik"))]]
  if (length(free) == 0) {
    return(best)
  }
  try_limits(climb(best, parameters, evaluate), parameters, evaluate)
}

# Imposes any tie between parameters, leaving those named in `held` alone.
constrain <- function(model, values, held) UseMethod("constrain")

#' @export
constrain.default <- function(model, values, held) values

climb <- function(best, parameters, evaluate) {
  values <- best[names(parameters)]
  free <- continuous_names(parameters)
  # Proportions often end at 0 or 1, which the logit scale would put out of reach.
  logged <- vapply(parameters[free], function(each) each$scale == "log", logical(1))
  ends <- vapply(parameters[free], `[[`, numeric(2), "range")
  ends[, logged] <- log(ends[, logged])
  ends[, !logged] <- c(1e-9, 1 - 1e-9)
  start <- unlist(values[free])
  start[logged] <- log(start[logged])
  objective <- function(position) {
    if (anyNA(position)) {
      return(Inf)
    }
    position[logged] <- exp(position[logged])
    values[free] <- position
    fit <- evaluate(values)
    if (fit$loglik > best$loglik) best <<- fit
    -fit$loglik
  }
  stats::nlminb(
    unname(pmin(pmax(start, ends[1, ]), ends[2, ])), objective,
    lower = ends[1, ], upper = ends[2, ], control = list(rel.tol = 1e-9)
  )
  best
}

# Zero and Inf are real estimates, which a search can only approach.
try_limits <- function(best, parameters, evaluate) {
  for (name in continuous_names(parameters)) {
    for (limit in setdiff(parameters[[name]]$limits, parameters[[name]]$range)) {
      fit <- evaluate(replace(best[names(parameters)], name, limit))
      if (fit$loglik >= best$loglik - loglik_tie) {
        best <- fit
        break
      }
    }
  }
  best
}
