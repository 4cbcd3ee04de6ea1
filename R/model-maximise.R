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
  settings <- hold_parameters(model$settings, fixed)
  axes <- grid_axes(settings, model$resolution)
  fit_setting <- function(setting, start) {
    c(setting, fit_state(model, model_state(model, setting, rows), fixed, start))
  }
  fits <- list()
  for (setting in combinations(axes)) {
    fits[[length(fits) + 1]] <- fit_setting(setting, start = if (length(fits) > 0) fits[[length(fits)]])
  }
  for (peak in fits[grid_peaks(logliks_of(fits), axes, settings)]) {
    fits <- c(fits, refine_setting(peak, axes, settings, fit_setting))
  }
  first_best(fits, settings)
}

logliks_of <- function(fits) vapply(fits, `[[`, numeric(1), "loglik")

# Of tied fits, the one with the smallest settings. It is identified if they all have nearly the same.
first_best <- function(fits, settings) {
  tied <- fits[logliks_of(fits) >= max(logliks_of(fits)) - loglik_tie]
  values <- settings_table(lapply(tied, `[`, names(settings)))
  agree <- vapply(names(settings), function(name) {
    spread <- function(values) diff(range(to_scale(settings[[name]], values)))
    spread(values[[name]]) <= if (is_discrete(settings[[name]])) 0 else 0.002 * spread(settings[[name]]$range)
  }, logical(1))
  c(tied[[if (all(agree)) which.max(logliks_of(tied)) else do.call(order, unname(values))[1]]], identified = all(agree))
}

# The few highest points of the grid that no neighbour along a continuous axis beats.
grid_peaks <- function(logliks, axes, settings) {
  continuous <- which(names(axes) %in% continuous_names(settings))
  if (length(continuous) == 0) {
    return(integer())
  }
  cells <- arrayInd(seq_along(logliks), lengths(axes))
  strides <- cumprod(c(1, lengths(axes)))
  neighbours <- do.call(cbind, lapply(continuous, function(k) {
    steps <- cbind(-(cells[, k] > 1), cells[, k] < length(axes[[k]]))
    matrix(logliks[seq_along(logliks) + strides[k] * c(steps)], ncol = 2)
  }))
  flat <- rowSums(neighbours < logliks - loglik_tie) == 0
  peaks <- which(logliks >= row_maxima(neighbours) & !flat & logliks > max(logliks) - 10)
  utils::head(peaks[order(-logliks[peaks])], 3)
}

# Climbs from a point of the grid along a learner's continuous parameters. Returns every fit on the way.
refine_setting <- function(peak, axes, settings, fit_setting) {
  free <- continuous_names(settings)
  fits <- list()
  objective <- function(position) {
    if (anyNA(position)) {
      return(Inf)
    }
    setting <- replace(peak[names(settings)], free, Map(from_scale, settings[free], position))
    fits[[length(fits) + 1]] <<- fit <- fit_setting(setting, start = peak)
    min(-fit$loglik, .Machine$double.xmax)
  }
  ends <- vapply(settings[free], function(each) to_scale(each, each$range), numeric(2))
  width <- ends[2, ] - ends[1, ]
  if (length(free) == 1) {
    values <- axes[[free]]
    around <- values[pmin(pmax(match(peak[[free]], values) + c(-1, 1), 1), length(values))]
    stats::optimize(objective, to_scale(settings[[free]], around), tol = 1e-5 * width)
  } else {
    stats::nlminb(
      unname(mapply(to_scale, settings[free], peak[free])), objective,
      lower = ends[1, ], upper = ends[2, ], scale = lengths(axes[free]) / width, control = list(rel.tol = 1e-7)
    )
  }
  fits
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
  best <- tried[[which.max(logliks_of(tried))]]
  if (length(free) == 0 || best$loglik == -Inf) {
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
  unbounded <- vapply(parameters[free], function(each) each$limits[2] == Inf, logical(1))
  ends[2, unbounded] <- 1e4 * ends[2, unbounded]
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
