# A parameter is declared once, by its owner: a kernel, a learner, a teacher or a kind of response.
# Searches, priors, simulations, intervals and axes all read the declaration, and never the name.
#   link      where it varies evenly between people: "log", "logit" (between the limits), "identity", or "asinh",
#             which is like the identity near 0 and like the log far from it on either side
#   value     what it is where nobody fits it. Without one, simulated people draw a candidate
#   nuisance  whether it only describes noise, so that an estimate at a limit is not worth a flag
#   shown     whether tables have it

# It takes one of some ascending `values`.
discrete_parameter <- function(values, link = "identity", value = NULL, nuisance = FALSE, shown = TRUE) {
  structure(
    list(values = values, link = link, value = value, nuisance = nuisance, shown = shown),
    class = "funclearn_parameter"
  )
}

# One that the likelihood has, and that this model does without.
absent_parameter <- function(value) discrete_parameter(value, shown = FALSE)

#   range     where it is searched
#   limits    where it may end, such as gamma = Inf
#   domain    the values that make sense, within which a user may set the range
#   typical   the middle of a plausible population, whose SD on the link's scale is `spread`
#   starts    a value on each of the hills that the likelihood may have along it, from which a search starts again
#   points    how many a grid needs, if the likelihood has many narrow peaks
#   grid      the values to try, where even ones would not suit. Within a narrower range, even ones join them
#   plainest  its value in the plainer model that this one contains, whose best fit a search also starts from
#   weight    whether it is one of the parameters that sum to 1
#   capped    whether even a nuisance is flagged at its upper limit, since the model has then failed
#   adds_up   whether the likelihood takes it as a weight in a sum, once it is multiplied by any that `times` names
continuous_parameter <- function(range, typical, link = "log", limits = range,
                                 domain = c(if (link == "log") 0 else -Inf, Inf), spread = 0.6, value = typical,
                                 starts = typical, points = 0, weight = FALSE, nuisance = FALSE,
                                 capped = FALSE, grid = NULL, plainest = NULL, adds_up = FALSE, times = NULL) {
  structure(
    list(
      range = range, limits = limits, domain = domain, link = link, typical = typical, spread = spread,
      value = value, starts = starts, points = points, weight = weight, nuisance = nuisance,
      capped = capped, grid = grid, plainest = plainest, adds_up = adds_up, times = times, shown = TRUE
    ),
    class = "funclearn_parameter"
  )
}

proportion_parameter <- function(typical, ...) {
  continuous_parameter(c(0, 1), typical, "logit", domain = c(0, 1), spread = 0.8, ...)
}

lapse_parameter <- function(...) {
  proportion_parameter(0.08, value = 0, starts = c(0.05, 0.5), plainest = 0, ...)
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

# The parameter, or none where the design leaves it nothing to do.
parameter_if <- function(needed, parameter) if (needed) parameter else absent_parameter(0)

# A parameter that does nothing where the one called `other` is held at 0.
needing <- function(other, parameter) replace(parameter, "needs", other)

# Such parameters are then neither fitted nor counted, unless `ranges` names them.
without_idle <- function(parameters, ranges) {
  is_idle <- function(parameter) !is.null(parameter[["needs"]]) && !is_active(parameters[[parameter$needs]])
  for (name in setdiff(names_where(parameters, is_idle), names(ranges))) {
    parameters[[name]] <- absent_parameter(parameters[[name]]$value %||% 0)
  }
  parameters
}

# From answering a belief's mean, at 0, to answering a sample from it.
share_parameter <- function(source, value) {
  switch(source,
    either = proportion_parameter(0.5, value = value, starts = c(0.1, 0.9), nuisance = TRUE, plainest = value),
    draw = discrete_parameter(1),
    mean = discrete_parameter(0)
  )
}

#' A continuous parameter, fitted to each person
#'
#' Give it to [custom_learner()] or [custom_teacher()] as one of their parameters, or to [gp_learner()] in
#' `free`. Every fit function then searches it between its limits, for each participant.
#'
#' @param lower,upper Finite numbers: the least and the greatest that it may be.
#' @param value A number: what it is where nobody fits it, as in [learn()] and [teach()], and the middle of
#'   simulated populations. `NULL` is halfway between the limits, on the scale of the link.
#' @param link A string: the scale on which people's values are taken to vary evenly. `"log"` suits sizes that
#'   span orders of magnitude, and `"logit"` (between the limits) suits rates and anything else that is bounded.
#'   `"identity"` is the value itself. `NULL` is `"log"` if `lower` is positive and `upper` over ten times as
#'   much, and otherwise `"logit"`.
#' @return A `funclearn_parameter`.
#' @examples
#' recency <- custom_learner(
#'   function(x, y, new_x, decay) {
#'     list(mean = rep(weighted.mean(y, decay^(max(x) - x)), length(new_x)), sd = 1)
#'   },
#'   decay = free_parameter(0.5, 1)
#' )
#' trials <- roughness_trials(n_per_condition = 5, seed = 1, n_completion = 5)
#' responses <- simulate_choices(recency, trials, n = 2, gamma = 5, decay = 0.95, seed = 1)
#' fit_choices(recency, trials, responses)
#' @export
free_parameter <- function(lower, upper, value = NULL, link = NULL) {
  check_number(lower)
  check_number(upper, lower, open = TRUE)
  link <- link %||% if (lower > 0 && upper > 10 * lower) "log" else "logit"
  check_option(link, c("log", "logit", "identity"))
  if (link == "log") check_positive(lower)
  middle <- if (link == "log") sqrt(lower * upper) else (lower + upper) / 2
  value <- value %||% middle
  check_number(value, lower, upper)
  spread <- switch(link, log = log(upper / lower) / 8, logit = 0.8, identity = (upper - lower) / 8)
  typical <- if (value > lower && value < upper) value else middle
  continuous_parameter(as.double(c(lower, upper)), typical, link, spread = spread, value = value)
}

is_parameter <- function(object) inherits(object, "funclearn_parameter")

# From what a researcher gives a model of their own: one number, several candidates or a free_parameter().
as_parameter <- function(given, arg) {
  if (is_parameter(given)) {
    return(given)
  }
  check_number(given, several = TRUE, arg = arg)
  discrete_parameter(sort(unique(given)), if (all(given > 0)) "log" else "identity")
}

own_parameters <- function(given) {
  if (length(given) > 0) check_named_list(given, "...")
  Map(as_parameter, given, rlang::names2(given))
}

# A researcher's function, with the parameters that it is `given`. `typed` names the arguments of their call.
check_own_function <- function(fun, given, typed, arg = rlang::caller_arg(fun)) {
  mistaken <- setdiff(typed[nzchar(typed) & startsWith(arg, as.character(typed))], c(arg, names(given)))
  if (!is.function(fun)) {
    refuse_any(mistaken, "R takes {.arg {mistaken}} as short for {.arg {arg}}. Give the parameter a longer name.")
  }
  check_function(fun, arg)
  own_parameters(given)
  check_unreserved(names(given))
  arguments <- names(formals(fun))
  unknown <- if (!"..." %in% arguments) setdiff(names(given), arguments)
  refuse_any(unknown, "{.arg {arg}} has no argument {.arg {unknown}}. Its arguments are {.arg {arguments}}.")
}

# Each one's value where nobody fits it.
own_values <- function(given) lapply(given, function(each) if (is_parameter(each)) each$value else each[[1]])

describe_given <- function(name, given) {
  declared <- vapply(own_parameters(given), format, "")
  paste0(name, if (length(declared) > 0) paste(", with", paste(names(declared), declared, collapse = "; ")))
}

is_discrete <- function(parameter) !is.null(parameter$values)

is_free <- function(parameter) !is_discrete(parameter) || length(parameter$values) > 1

# Whether it has any effect, given that 0 has none.
is_active <- function(parameter) is_free(parameter) || parameter$values != 0

is_scale <- function(parameter) parameter$link == "log"

names_where <- function(parameters, holds) rlang::names2(Filter(holds, parameters))

to_link <- function(parameter, value) {
  switch(parameter$link,
    log = log(value),
    logit = stats::qlogis((value - parameter$limits[1]) / diff(parameter$limits)),
    asinh = asinh(value),
    identity = value
  )
}

from_link <- function(parameter, value) {
  switch(parameter$link,
    log = exp(value),
    logit = parameter$limits[1] + diff(parameter$limits) * stats::plogis(value),
    asinh = sinh(value),
    identity = value
  )
}

# Values of a continuous parameter for `n` plausible people.
typical_values <- function(parameter, n) {
  values <- from_link(parameter, stats::rnorm(n, to_link(parameter, parameter$typical), parameter$spread))
  pmin(pmax(values, parameter$limits[1]), parameter$limits[2])
}

#' @export
format.funclearn_parameter <- function(x, ...) {
  if (!is_discrete(x)) {
    return(paste(signif(x$limits[1], 3), "to", signif(x$limits[2], 3)))
  }
  is_run <- length(x$values) > 2 && isTRUE(all(diff(x$values) == 1))
  if (is_run) paste(range(x$values), collapse = " to ") else toString(short(x$values))
}

#' @export
print.funclearn_parameter <- function(x, ...) {
  print_lines("Parameter: ", format(x), ", with the ", x$link, " link")
  invisible(x)
}

check_parameter_names <- function(given, known, arg, owner = "this model") {
  unknown <- setdiff(given, known)
  refuse_any(unknown, c(
    "{.arg {arg}} names {.val {unknown}}, which {owner} does not have.",
    i = if (length(known) > 0) "It has {.val {unique(known)}}."
  ))
}

# A parameter is passed to the researcher's function beside its other arguments, and is a column of a fit's table.
check_unreserved <- function(names) {
  reserved <- c(
    "participant", "trial", "option", "score", "gamma", "beta", "lapse", "click_sd", "error_sd", "error_length",
    "loglik", "n", "n_trials", "df", "bic", "rmse", "at_bound", "identified", "x", "y", "new_x", "seed"
  )
  taken <- intersect(names, reserved)
  refuse_any(taken, "Fits already use the name{?s} {.val {taken}}. Call the parameter something else.")
}
