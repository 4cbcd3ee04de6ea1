# A parameter that is fitted to each participant. A discrete one has `values`. A continuous one is
# searched within `range` on its `scale`, and may end at its `limits`, such as gamma = Inf. One whose
# likelihood has many narrow peaks says how many `points` a grid needs.
discrete_parameter <- function(values) list(scale = "discrete", values = values)

continuous_parameter <- function(range, scale = "log", limits = range, starts = NULL, points = 0) {
  list(scale = scale, range = range, limits = limits, starts = starts, points = points)
}

proportion_parameter <- function(starts = c(0.05, 0.5)) {
  continuous_parameter(c(0.002, 0.998), "logit", c(0, 1), starts)
}

is_discrete <- function(parameter) parameter$scale == "discrete"

is_free <- function(parameter) !is_discrete(parameter) || length(parameter$values) > 1

names_where <- function(parameters, holds) as.character(names(parameters)[vapply(parameters, holds, logical(1))])

continuous_names <- function(parameters) names_where(parameters, Negate(is_discrete))

to_scale <- function(parameter, value) {
  switch(parameter$scale, log = log(value), logit = stats::qlogis(value), value)
}

from_scale <- function(parameter, value) {
  switch(parameter$scale, log = exp(value), logit = stats::plogis(value), value)
}

parameter_values <- function(parameter, count) {
  if (is_discrete(parameter)) {
    return(parameter$values)
  }
  count <- max(count, parameter$points)
  ends <- to_scale(parameter, parameter$range)
  values <- from_scale(parameter, seq(ends[1], ends[2], length.out = count))
  c(parameter$range[1], values[-c(1, count)], parameter$range[2])
}

# The values at which to try each of a learner's parameters. The more continuous ones there are, the
# fewer values each gets; one alone gets `count`. The learner's own value is among them, so that freeing
# a parameter never makes a fit worse.
grid_axes <- function(parameters, count = 24) {
  dimensions <- max(length(continuous_names(parameters)), 1)
  each <- max(3, round((count * 3^(dimensions - 1))^(1 / dimensions)))
  lapply(parameters, function(parameter) {
    values <- parameter_values(parameter, each)
    own <- parameter$starts[parameter$starts > min(values) & parameter$starts < max(values)]
    if (length(own) == 0) values else sort(c(values[abs(values - own) > 1e-9 * abs(own)], own))
  })
}

# Every combination, as a list of named lists.
combinations <- function(values) {
  if (length(values) == 0) {
    return(list(list()))
  }
  check_size(prod(lengths(values)), 1e5, "combinations of parameter values", "Free fewer of them.")
  if (length(values) > 1) values <- expand.grid(values, KEEP.OUT.ATTRS = FALSE)
  .mapply(list, values, NULL)
}

# A grid's values, as a list of vectors.
settings_table <- function(grid) {
  lapply(rlang::set_names(rlang::names2(grid[[1]])), function(name) unlist(lapply(grid, `[[`, name)))
}

hold_parameters <- function(parameters, fixed) {
  held <- intersect(names(fixed), names(parameters))
  parameters[held] <- lapply(fixed[held], discrete_parameter)
  parameters
}

at_limit <- function(parameter, value) {
  if (is_discrete(parameter)) {
    return(logical(length(value)))
  }
  slack <- 1e-4 * diff(to_scale(parameter, parameter$range))
  limits <- to_scale(parameter, parameter$limits)
  position <- to_scale(parameter, value)
  position <= limits[1] + slack | position >= limits[2] - slack
}

# A learner's parameters share a table with those of the response, and with a fit's other columns.
check_unreserved <- function(names) {
  reserved <- c(
    "participant", "trial", "option", "score", "gamma", "beta", "lapse", "click_sd", "error_sd", "error_length",
    "loglik", "n", "n_trials", "df", "bic", "at_bound", "identified", "x", "y", "new_x", "seed"
  )
  taken <- intersect(names, reserved)
  if (length(taken) > 0) abort_input("Fits already use the name{?s} {.val {taken}}. Call the parameter something else.")
}
