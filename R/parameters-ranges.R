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

# The values at which to try each of a setting's parameters. The more continuous ones there are, the
# fewer values each gets; one alone gets `count`. The learner's own value is among them, so that freeing
# a parameter never makes a fit worse.
grid_values <- function(parameters, count = 24) {
  dimensions <- max(length(Filter(Negate(is_discrete), parameters)), 1)
  each <- max(3, round((count * 3^(dimensions - 1))^(1 / dimensions)))
  lapply(parameters, function(parameter) {
    if (is_discrete(parameter)) {
      return(parameter$values)
    }
    given <- Filter(function(value) value > parameter$range[1] && value < parameter$range[2], parameter[["grid"]])
    values <- sort(c(given, even_values(parameter, max(each - length(given), parameter$points, 2))))
    own <- parameter$value
    if (own <= min(values) || own >= max(values)) values else sort(c(values[abs(values - own) > 1e-9 * abs(own)], own))
  })
}

# A parameter as src/core/estimation/space.h takes it. A setting's parameter comes with its `grid`.
core_axis <- function(parameter, grid = NULL) {
  if (is_discrete(parameter)) {
    first <- c(which(parameter$values == parameter$value), 1L)[1]
    values <- as.double(parameter$values)
    return(list(values = values, first = first, continuous = FALSE, weight = isTRUE(parameter$weight)))
  }
  ends <- parameter$range
  width <- diff(search_scale(parameter, ends))
  if (is.null(grid)) {
    # The range only holds the likely values of an unbounded parameter, and a rate of exactly 0 has no slope.
    if (parameter$limits[2] == Inf) ends[2] <- 1e4 * ends[2]
    if (parameter$link == "logit") ends <- ends + c(1e-9, -1e-9) * width
  }
  list(
    values = grid %||% sort(parameter$starts), first = 1L, continuous = TRUE, weight = parameter$weight,
    logged = parameter$link == "log", lower = ends[1], upper = ends[2],
    unit = if (!is.null(grid)) width / length(grid) else if (parameter$link == "log") 1 else width / 3,
    least = parameter$limits[1], most = parameter$limits[2], hills = parameter$hills,
    plainest = if (!is.null(parameter[["plainest"]])) min(max(parameter$plainest, ends[1]), ends[2])
  )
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
