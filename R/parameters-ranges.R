# From declarations to where each parameter is searched.

# `ranges` gives some of the parameters two numbers to be searched between, or one to be held at.
within_ranges <- function(parameters, ranges) {
  for (name in intersect(names(ranges), names(parameters))) {
    parameters[[name]] <- within_range(parameters[[name]], ranges[[name]], paste0("ranges$", name))
  }
  parameters
}

within_range <- function(parameter, ends, arg) {
  if (!is.numeric(ends) || !isTRUE(length(ends) %in% 1:2 & !anyNA(ends) & !is.unsorted(ends, strictly = TRUE))) {
    abort_input("{.arg {arg}} must be one number or two increasing ones, not {describe_value(ends)}.")
  }
  if (is_discrete(parameter)) {
    kept <- parameter$values[parameter$values >= min(ends) & parameter$values <= max(ends)]
    if (length(kept) == 0) abort_input("{.arg {arg}} holds none of the candidates, which are {format(parameter)}.")
    parameter$values <- kept
    return(parameter)
  }
  check_values(parameter, ends, arg)
  if (length(ends) == 1) {
    return(replace(discrete_parameter(ends), "weight", parameter$weight))
  }
  parameter$limits <- as.double(ends)
  if (parameter$link == "log" && ends[1] == 0) ends[1] <- min(parameter$range[1], ends[2] / 1000)
  if (ends[2] == Inf) ends[2] <- max(parameter$range[2], 1000 * ends[1])
  parameter$range <- as.double(ends)
  inside <- function(values) values[values > ends[1] & values < ends[2]]
  middle <- if (parameter$link == "log") sqrt(prod(ends)) else mean(ends)
  parameter$typical <- c(inside(parameter$typical), middle)[1]
  parameter$value <- min(max(parameter$value, ends[1]), ends[2])
  parameter$starts <- unique(c(inside(parameter$starts), parameter$typical))
  parameter
}

# 0 on a log scale, and Inf, make sense only for a parameter that may end there.
check_values <- function(parameter, values, arg) {
  if (is_discrete(parameter)) {
    return(check_number(values, infinite = Inf %in% parameter$values, several = TRUE, arg = arg))
  }
  check_number(
    values, parameter$domain[1], parameter$domain[2],
    open = parameter$link == "log" && parameter$limits[1] > 0 && !parameter$nuisance,
    infinite = parameter$limits[2] == Inf, several = TRUE, arg = arg
  )
}

# Searches run on the log scale, or else on the values themselves: a logit would put 0 and 1 out of reach.
search_scale <- function(parameter, values) if (parameter$link == "log") log(values) else values

even_values <- function(parameter, count) {
  ends <- search_scale(parameter, parameter$range)
  inner <- seq(ends[1], ends[2], length.out = count)[-c(1, count)]
  c(parameter$range[1], if (parameter$link == "log") exp(inner) else inner, parameter$range[2])
}

# Where a search sets out: at the learner's own value, or a typical one of the response's.
start_value <- function(parameter, is_setting) {
  if (is_discrete(parameter)) {
    return(c(intersect(parameter$value, parameter$values), parameter$values)[1])
  }
  start <- if (is_setting) parameter$value else parameter$typical
  min(max(start, parameter$range[1]), parameter$range[2])
}

# The values at which to try one of a setting's parameters. They lie closer than people differ,
# however wide the range. The learner's own value is among them, so that freeing a parameter never
# makes a fit worse.
grid_values <- function(parameter) {
  if (is_discrete(parameter)) {
    return(parameter$values)
  }
  width <- diff(search_scale(parameter, parameter$range))
  count <- if (parameter$link == "logit") 12 else min(ceiling(width / (0.8 * parameter$spread)), 60)
  given <- parameter[["grid"]]
  given <- given[given > parameter$range[1] & given < parameter$range[2]]
  values <- c(given, even_values(parameter, max(count - length(given), parameter$points, 8)))
  own <- start_value(parameter, is_setting = TRUE)
  sort(c(values[abs(values - own) > 1e-9 * abs(own)], own))
}

# The settings that a search tries first, as named lists: every combination of candidates, and the
# grid of each continuous parameter while the others are at their starts.
first_settings <- function(parameters) {
  start <- lapply(parameters, start_value, is_setting = TRUE)
  discrete <- vapply(parameters, is_discrete, TRUE)
  grids <- lapply(parameters, grid_values)
  lines <- lapply(names(parameters)[!discrete], function(name) {
    combinations(replace(start, name, grids[name]))
  })
  unique(c(combinations(replace(start, discrete, grids[discrete])), unlist(lines, FALSE)))
}

# A parameter as src/core/estimation/space.h takes it.
core_axis <- function(parameter, is_setting) {
  axis <- list(
    values = as.double(if (is_setting || is_discrete(parameter)) grid_values(parameter) else sort(parameter$starts)),
    start = as.double(start_value(parameter, is_setting)),
    continuous = !is_discrete(parameter),
    weight = isTRUE(parameter$weight)
  )
  if (is_discrete(parameter)) {
    return(axis)
  }
  ends <- parameter$range
  limits <- parameter$limits
  width <- diff(search_scale(parameter, ends))
  unit <- width / length(axis$values)
  if (!is_setting) {
    unit <- switch(parameter$link, log = 1, logit = width / 3, parameter$spread)
    # The range only holds the likely values of an unbounded parameter.
    if (limits[2] == Inf) ends[2] <- 1e4 * ends[2]
    # A rate of exactly 0 has no slope.
    if (parameter$link == "logit") ends <- ends + c(1e-9, -1e-9) * width
  }
  plainest <- parameter[["plainest"]]
  c(axis, list(
    logged = parameter$link == "log", lower = ends[1], upper = ends[2], unit = unit,
    least = limits[1], most = limits[2],
    plainest = if (!is.null(plainest)) min(max(plainest, limits[1]), limits[2])
  ))
}

# Whether estimates are at an end of where they were searched, so that the best value may lie beyond.
at_limit <- function(parameter, values) {
  if (!is_free(parameter) || parameter$nuisance && !isTRUE(parameter$capped)) {
    return(logical(length(values)))
  }
  if (is_discrete(parameter)) {
    return(values %in% range(parameter$values))
  }
  slack <- 1e-4 * diff(search_scale(parameter, parameter$range))
  limits <- search_scale(parameter, parameter$limits)
  position <- search_scale(parameter, values)
  position <= limits[1] + slack & !parameter$nuisance | position >= limits[2] - slack
}
