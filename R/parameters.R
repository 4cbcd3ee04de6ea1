# Declarations of parameters. A parameter is declared once, by its owner: a kernel, a learner, a
# teacher or a kind of response. Estimators, priors, simulations, intervals and axes all read the
# declaration, and never the name.
#
# Every declaration has these fields.
#   link      The scale on which it varies evenly between people: "log", "logit" (between the
#             limits), "identity" or "asinh". The last is like the identity near 0, and like the log
#             far from it on either side.
#   value     What it is where nobody fits it. Without one, simulated people draw a candidate.
#   nuisance  Whether it only describes noise, so that an estimate at a limit is not worth a flag.
#   shown     Whether tables have it.
#   words     What a paper calls it, such as "lapse rate"; see with_words(). Without them, its name
#             serves.

# A parameter that takes one of some ascending `values`, which are its candidates.
discrete_parameter <- function(values, link = "identity", value = NULL, nuisance = FALSE,
                               shown = TRUE) {
  structure(
    list(values = values, link = link, value = value, nuisance = nuisance, shown = shown),
    class = "funclearn_parameter"
  )
}

# A parameter that the likelihood has, and that this model does without.
absent_parameter <- function(value) discrete_parameter(value, shown = FALSE)

# A parameter that takes any value in an interval. Most declarations need only `range` and
# `typical`: continuous_parameter(c(0.01, 100), 1) is a positive size that is usually near 1.
# `link`, `value` and `nuisance` are as above, and the other arguments fall into four groups.
#
# Which values it may take. Each of these is two numbers, and lies within the next.
#   range     The finite interval in which climbs move and grids are laid.
#   limits    Where an estimate may end. They are wider than the range if a value that a climb can
#             only approach is a real estimate, as gamma = 0 and gamma = Inf are.
#   domain    All the values that make sense. A user's `ranges` must lie within it.
#
# What people are like, for priors and for simulated populations.
#   typical   The middle of a plausible population.
#   spread    That population's SD, on the scale of the link.
#   split     Whether people may be all or nothing in it. That takes a far larger SD on a logit.
#
# Hints that help the maximiser to find the highest of several hills.
#   starts    For a parameter of the response, a value on each hill that the likelihood may have
#             along it. The maximiser starts again from each.
#   points    For a parameter of a learner or teacher, the fewest values that its grid needs. Give
#             it if the likelihood has many narrow peaks.
#   grid      For such a parameter, the values to try where evenly spaced ones would not suit.
#             Within a narrower range, evenly spaced ones join them.
#   plainest  Its value in the plainer model that this one contains, such as a lapse rate of 0. The
#             maximiser also starts from that model's best fit.
#
# Its part in the model.
#   weight    Whether it is one of a mixture's weights, which sum to 1.
#   capped    Whether an estimate at the upper limit is flagged even though the parameter is a
#             nuisance, because the model has then failed.
#   adds_up   Whether the likelihood takes it as a coefficient in a sum, as in a searcher's log
#             odds. Chains then propose along that sum; see src/core/populations/chart.h.
#   times     The name of any parameter that multiplies it before it enters that sum.
continuous_parameter <- function(range, typical, link = "log", limits = range,
                                 domain = c(if (link == "log") 0 else -Inf, Inf), spread = 0.6,
                                 value = typical, starts = typical, points = 0, weight = FALSE,
                                 nuisance = FALSE, capped = FALSE, grid = NULL, plainest = NULL,
                                 adds_up = FALSE, times = NULL, split = FALSE) {
  structure(
    list(
      range = range, limits = limits, domain = domain, link = link,
      typical = typical, spread = spread, split = split, value = value,
      starts = starts, points = points, weight = weight, nuisance = nuisance, capped = capped,
      grid = grid, plainest = plainest, adds_up = adds_up, times = times, shown = TRUE
    ),
    class = "funclearn_parameter"
  )
}

proportion_parameter <- function(typical, ...) {
  continuous_parameter(c(0, 1), typical, "logit", domain = c(0, 1), spread = 0.8, ...)
}

lapse_parameter <- function(...) {
  lapse <- proportion_parameter(0.08, value = 0, starts = c(0.05, 0.5), plainest = 0, ...)
  called("lapse rate", lapse)
}

# A habit that moves an answer by some share, from 0 (not at all) to at `most`.
share_habit <- function(typical, most = 1, starts = typical, ...) {
  continuous_parameter(
    c(0, most), typical, "logit",
    domain = c(0, 1), spread = 0.8, value = 0, starts = starts, nuisance = TRUE, plainest = 0, ...
  )
}

# A weight of either sign, which is 0 where nobody fits it.
signed_parameter <- function(most, spread, typical = 0, link = "identity", ...) {
  continuous_parameter(c(-most, most), typical, link, spread = spread, value = 0, ...)
}

# How far people go from answering a belief's mean, at 0, to answering a sample from it, at 1.
# `source` says whether that is fitted, and `value` is what it then is where nobody fits it.
share_parameter <- function(source, value) {
  switch(source,
    either = proportion_parameter(
      0.5,
      value = value, starts = c(0.1, 0.9), nuisance = TRUE, plainest = value
    ),
    draw = discrete_parameter(1),
    mean = discrete_parameter(0)
  )
}

called <- function(words, parameter) {
  parameter$words <- words
  parameter
}

# Gives some `parameters` their `words`, which are named likewise.
with_words <- function(parameters, words) {
  known <- intersect(names(parameters), names(words))
  parameters[known] <- Map(called, words[known], parameters[known])
  parameters
}

# What a paper calls each of the `parameters`, by name.
parameter_words <- function(parameters) {
  words_of <- function(name) parameters[[name]][["words"]] %||% name_in_words(name)
  vapply(rlang::names2(parameters), words_of, "")
}

# The values that a parameter may take, as a paper would put them.
values_open_to <- function(parameter) {
  if (!is_discrete(parameter)) {
    return(range_in_words(parameter$limits))
  }
  values <- parameter$values
  is_run <- length(values) > 2 && isTRUE(all(diff(values) == 1))
  if (is_run || length(values) > 8) {
    return(range_in_words(range(values)))
  }
  paste0(if (length(values) > 1) "one of ", in_words(prose_numbers(values, 4)))
}

# The parameter, or none where the design leaves it nothing to do.
parameter_if <- function(needed, parameter) {
  if (needed) parameter else absent_parameter(0)
}

# Marks a parameter as doing nothing where all of the `others` that it names are held at 0.
needing <- function(others, parameter) {
  parameter$needs <- others
  parameter
}

# Makes absent each of the `parameters` that lacks what it needs. It is then neither fitted
# nor counted, unless the user's `ranges` name it.
without_idle <- function(parameters, ranges) {
  is_idle <- function(parameter) {
    needed <- parameter[["needs"]]
    !is.null(needed) && !any(vapply(parameters[needed], is_active, logical(1)))
  }
  idle <- setdiff(names_where(parameters, is_idle), names(ranges))
  for (name in idle) {
    parameters[[name]] <- absent_parameter(parameters[[name]]$value %||% 0)
  }
  parameters
}

is_parameter <- function(object) inherits(object, "funclearn_parameter")

is_discrete <- function(parameter) !is.null(parameter$values)

is_free <- function(parameter) !is_discrete(parameter) || length(parameter$values) > 1

# Whether it has any effect, given that 0 has none.
is_active <- function(parameter) is_free(parameter) || parameter$values != 0

is_scale <- function(parameter) parameter$link == "log"

# The names of the `parameters` for which the function `holds` is TRUE.
names_where <- function(parameters, holds) rlang::names2(Filter(holds, parameters))

# These two take values to the scale of a parameter's link and back, and keep their names and
# shape. The links themselves are in src/core/populations/link.h.
to_link <- function(parameter, value) {
  value[] <- core_to_link(value, parameter$link, link_limits(parameter))
  value
}

from_link <- function(parameter, value) {
  value[] <- core_from_link(value, parameter$link, link_limits(parameter))
  value
}

# A discrete parameter has no limits.
link_limits <- function(parameter) parameter[["limits"]] %||% c(-Inf, Inf)

# The `values`, with any that lie beyond two `ends` moved to the nearer one.
clamp_to_ends <- function(values, ends) pmin(pmax(values, ends[1]), ends[2])

# Draws values of a continuous parameter for `n` plausible people.
typical_values <- function(parameter, n) {
  centre <- to_link(parameter, parameter$typical)
  latent <- stats::rnorm(n, centre, parameter$spread)
  clamp_to_ends(from_link(parameter, latent), parameter$limits)
}

#' @export
format.funclearn_parameter <- function(x, ...) {
  if (!is_discrete(x)) {
    return(paste(signif(x$limits[1], 3), "to", signif(x$limits[2], 3)))
  }
  steps <- unique(signif(diff(x$values), 6))
  is_run <- length(x$values) > 2 && isTRUE(all(steps == 1))
  if (is_run || (length(x$values) > 8 && length(steps) == 1)) {
    span <- paste(range(x$values), collapse = " to ")
    return(if (is_run) span else paste(span, "in steps of", steps))
  }
  toString(short(x$values))
}

#' @export
print.funclearn_parameter <- function(x, ...) {
  print_lines("Parameter: ", format(x), ", with the ", x$link, " link")
  invisible(x)
}

# Refuses any of the names `given` in the argument `arg` that is not among those that are `known`.
check_parameter_names <- function(given, known, arg, owner = "this model") {
  unknown <- setdiff(given, known)
  refuse_any(unknown, c(
    "{.arg {arg}} names {.val {unknown}}, which {owner} does not have.",
    i = if (length(known) > 0) "It has {.val {unique(known)}}."
  ))
}
