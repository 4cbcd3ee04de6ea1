# From the declarations of parameters to the values that the maximiser tries. A "setting" is a
# parameter of a learner or teacher, which is costly to change, and not one of the response.

# The `parameters`, narrowed by the user's `ranges`. Those give some of them two numbers to be
# estimated between, or one to be held at.
within_ranges <- function(parameters, ranges) {
  for (name in intersect(names(ranges), names(parameters))) {
    parameters[[name]] <- within_range(parameters[[name]], ranges[[name]], paste0("ranges$", name))
  }
  parameters
}

# The same for one parameter, whose `ends` came from the argument `arg`.
within_range <- function(parameter, ends, arg) {
  check_range_ends(ends, arg)
  if (is_discrete(parameter)) {
    return(with_candidates_between(parameter, ends, arg))
  }
  check_values(parameter, ends, arg)
  if (length(ends) == 2) {
    return(with_limits_at(parameter, ends))
  }
  held <- discrete_parameter(ends)
  held$weight <- parameter$weight
  held$words <- parameter[["words"]]
  held
}

check_range_ends <- function(ends, arg) {
  is_complete <- is.numeric(ends) && length(ends) %in% 1:2 && !anyNA(ends)
  if (!is_complete || is.unsorted(ends, strictly = TRUE)) {
    abort_input(
      "{.arg {arg}} must be one number or two increasing ones, not {describe_value(ends)}."
    )
  }
}

with_candidates_between <- function(parameter, ends, arg) {
  is_kept <- parameter$values >= min(ends) & parameter$values <= max(ends)
  if (!any(is_kept)) {
    abort_input("{.arg {arg}} holds none of the candidates, which are {format(parameter)}.")
  }
  parameter$values <- parameter$values[is_kept]
  parameter
}

# A continuous parameter with new `limits`, and with its other values moved inside them.
with_limits_at <- function(parameter, limits) {
  # Climbs need a range that is finite on their own scale.
  ends <- limits
  if (is_scale(parameter) && ends[1] == 0) ends[1] <- min(parameter$range[1], ends[2] / 1000)
  if (ends[2] == Inf) ends[2] <- max(parameter$range[2], 1000 * ends[1])
  parameter$limits <- as.double(limits)
  parameter$range <- as.double(ends)

  if (length(strictly_between(parameter$typical, ends)) == 0) {
    parameter$typical <- if (is_scale(parameter)) sqrt(prod(ends)) else mean(ends)
  }
  parameter$value <- min(max(parameter$value, ends[1]), ends[2])
  parameter$starts <- unique(c(strictly_between(parameter$starts, ends), parameter$typical))
  parameter
}

strictly_between <- function(values, ends) values[values > ends[1] & values < ends[2]]

# Checks the `values` that a user gave a parameter in the argument `arg`. Inf, and 0 on a log scale,
# make sense only for a parameter that may end there.
check_values <- function(parameter, values, arg) {
  if (is_discrete(parameter)) {
    return(check_number(values, infinite = Inf %in% parameter$values, several = TRUE, arg = arg))
  }
  excludes_zero <- is_scale(parameter) && parameter$limits[1] > 0 && !parameter$nuisance
  check_number(
    values, parameter$domain[1], parameter$domain[2],
    open = excludes_zero, infinite = parameter$limits[2] == Inf, several = TRUE, arg = arg
  )
}

# Climbs run on the log scale, or else on the values themselves. A logit would put 0 and 1 out of
# their reach.
climbing_scale <- function(parameter, values) {
  if (is_scale(parameter)) to_link(parameter, values) else values
}

climbing_width <- function(parameter) diff(climbing_scale(parameter, parameter$range))

# So many values from one end of a parameter's range to the other, evenly spaced on that scale.
even_values <- function(parameter, count) {
  ends <- climbing_scale(parameter, parameter$range)
  inner <- seq(ends[1], ends[2], length.out = count)[-c(1, count)]
  if (is_scale(parameter)) inner <- from_link(parameter, inner)
  c(parameter$range[1], inner, parameter$range[2])
}

# Where the maximiser sets out: at the learner's own value of a setting, or at a typical value of a
# response's parameter.
start_value <- function(parameter, is_setting) {
  if (is_discrete(parameter)) {
    own <- intersect(parameter$value, parameter$values)
    return(c(own, parameter$values)[1])
  }
  start <- if (is_setting) parameter$value else parameter$typical
  min(max(start, parameter$range[1]), parameter$range[2])
}

# The values at which to try a setting. They lie closer than people differ, however wide the range.
# The learner's own value is among them, so that freeing a parameter never makes a fit worse.
grid_values <- function(parameter) {
  if (is_discrete(parameter)) {
    return(parameter$values)
  }
  wanted <- if (parameter$link == "logit") {
    12
  } else {
    min(ceiling(climbing_width(parameter) / (0.8 * parameter$spread)), 60)
  }
  given <- strictly_between(parameter[["grid"]], parameter$range)
  even_count <- max(wanted - length(given), parameter$points, 8)
  values <- c(given, even_values(parameter, even_count))

  own <- start_value(parameter, is_setting = TRUE)
  is_other <- abs(values - own) > 1e-9 * abs(own)
  sort(c(values[is_other], own))
}

# The settings that the maximiser tries first, as named lists. They are every combination of the
# candidates, and the grid of each continuous parameter while the others are at their starts.
first_settings <- function(parameters) {
  starts <- lapply(parameters, start_value, is_setting = TRUE)
  grids <- lapply(parameters, grid_values)
  varying <- function(names) {
    values <- starts
    values[names] <- grids[names]
    combinations(values)
  }
  discrete <- names_where(parameters, is_discrete)
  continuous <- setdiff(names(parameters), discrete)
  lines <- unlist(lapply(continuous, varying), recursive = FALSE)
  unique(c(varying(discrete), lines))
}

# A parameter as the Axis of src/core/estimation/space.h takes it.
core_axis <- function(parameter, is_setting) {
  has_grid <- is_setting || is_discrete(parameter)
  values <- if (has_grid) grid_values(parameter) else sort(parameter$starts)
  axis <- list(
    values = as.double(values),
    start = as.double(start_value(parameter, is_setting)),
    continuous = !is_discrete(parameter),
    weight = isTRUE(parameter$weight)
  )
  if (is_discrete(parameter)) {
    return(axis)
  }

  if (is_setting) {
    ends <- parameter$range
    unit <- climbing_width(parameter) / length(values)
  } else {
    ends <- response_axis_ends(parameter)
    unit <- response_axis_unit(parameter)
  }
  limits <- parameter$limits
  plainest <- parameter[["plainest"]]
  if (!is.null(plainest)) plainest <- clamp_to_ends(plainest, limits)
  c(axis, list(
    logged = is_scale(parameter), lower = ends[1], upper = ends[2], unit = unit,
    least = limits[1], most = limits[2], plainest = plainest
  ))
}

# The range only holds the likely values of an unbounded parameter, so climbs may go far past it.
highest_finite <- function(parameter) {
  if (parameter$limits[2] == Inf) 1e4 * parameter$range[2] else parameter$limits[2]
}

# The values between which climbs move a parameter of the response.
response_axis_ends <- function(parameter) {
  ends <- parameter$range
  if (parameter$limits[2] == Inf) ends[2] <- highest_finite(parameter)
  # A rate of exactly 0 has no slope.
  if (parameter$link == "logit") ends <- ends + c(1e-9, -1e-9) * climbing_width(parameter)
  ends
}

# The size of a usual step in it.
response_axis_unit <- function(parameter) {
  switch(parameter$link,
    log = 1,
    logit = climbing_width(parameter) / 3,
    parameter$spread
  )
}

# Whether each of some estimates is at an end of where it was sought, so that the best value may lie
# beyond. A nuisance is flagged only if it is capped, and then only at its upper limit.
at_limit <- function(parameter, values) {
  is_ignored <- parameter$nuisance && !isTRUE(parameter$capped)
  if (!is_free(parameter) || is_ignored) {
    return(logical(length(values)))
  }
  if (is_discrete(parameter)) {
    return(values %in% range(parameter$values))
  }
  slack <- 1e-4 * climbing_width(parameter)
  limits <- climbing_scale(parameter, c(parameter$limits[1], highest_finite(parameter)))
  position <- climbing_scale(parameter, values)
  is_at_lower <- position <= limits[1] + slack
  is_at_upper <- position >= limits[2] - slack
  (is_at_lower & !parameter$nuisance) | is_at_upper
}
