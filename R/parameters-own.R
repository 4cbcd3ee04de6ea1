# The parameters that researchers give to learners, teachers and kernels of their own.

#' A continuous parameter, fitted to each person
#'
#' Give it to [custom_learner()] or [custom_teacher()] as one of their parameters, or to
#' [gp_learner()] in `free`. Every fit function then estimates it between its limits, for each
#' participant.
#'
#' @param lower,upper Finite numbers: the least and the greatest that it may be.
#' @param value A number: what it is where nobody fits it, as in [learn()] and [teach()], and the
#'   middle of simulated populations. `NULL` is halfway between the limits, on the scale of the
#'   link.
#' @param link A string: the scale on which people's values are taken to vary evenly. `"log"` suits
#'   sizes that span orders of magnitude, and `"logit"` (between the limits) suits rates and
#'   anything else that is bounded. `"identity"` is the value itself. `NULL` is `"log"` if `lower`
#'   is positive and `upper` over ten times as much, and otherwise `"logit"`.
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
  if (is.null(link)) {
    spans_magnitudes <- lower > 0 && upper > 10 * lower
    link <- if (spans_magnitudes) "log" else "logit"
  }
  check_option(link, c("log", "logit", "identity"))
  if (link == "log") check_positive(lower)

  middle <- if (link == "log") sqrt(lower * upper) else (lower + upper) / 2
  value <- value %||% middle
  check_number(value, lower, upper)

  spread <- switch(link,
    log = log(upper / lower) / 8,
    logit = 0.8,
    identity = (upper - lower) / 8
  )
  # A population cannot be centred on a limit.
  typical <- if (value > lower && value < upper) value else middle
  continuous_parameter(as.double(c(lower, upper)), typical, link, spread = spread, value = value)
}

# A declaration from what a researcher has `given` as the argument `arg`: one number, several
# candidates or a free_parameter().
as_parameter <- function(given, arg) {
  if (is_parameter(given)) {
    return(given)
  }
  check_number(given, several = TRUE, arg = arg)
  link <- if (all(given > 0)) "log" else "identity"
  discrete_parameter(sort(unique(given)), link)
}

# The same for a named list of such things.
own_parameters <- function(given) {
  if (length(given) > 0) check_named_list(given, "...")
  Map(as_parameter, given, rlang::names2(given))
}

# The value of each of the `given` parameters where nobody fits it.
own_values <- function(given) {
  lapply(given, function(each) if (is_parameter(each)) each$value else each[[1]])
}

# A learner's or teacher's `name` with its parameters, such as "Custom, with decay 0.5 to 1".
describe_given <- function(name, given) {
  declared <- vapply(own_parameters(given), format, "")
  if (length(declared) == 0) {
    return(name)
  }
  paste0(name, ", with ", paste(names(declared), declared, collapse = "; "))
}

# Checks a researcher's function, `fun`, and the parameters that it is `given`. `typed` has the
# names of the arguments in their call, as they typed them.
check_own_function <- function(fun, given, typed, arg = rlang::caller_arg(fun)) {
  if (!is.function(fun)) {
    # A parameter called `p` is matched to the argument `predict`, and so displaces the function.
    is_prefix <- nzchar(typed) & startsWith(arg, as.character(typed))
    mistaken <- setdiff(typed[is_prefix], c(arg, names(given)))
    refuse_any(
      mistaken,
      "R takes {.arg {mistaken}} as short for {.arg {arg}}. Give the parameter a longer name."
    )
  }
  check_function(fun, arg)
  own_parameters(given)
  check_unreserved(names(given))

  arguments <- names(formals(fun))
  unknown <- if (!"..." %in% arguments) setdiff(names(given), arguments)
  refuse_any(
    unknown,
    "{.arg {arg}} has no argument {.arg {unknown}}. Its arguments are {.arg {arguments}}."
  )
}

# The names that a researcher's parameter may not have, because it would meet another of the same
# name. They belong to higher layers, so test-parameters.R checks that this list keeps up with
# those. new_model() refuses the names of a response's own parameters, for that kind of response.
reserved_parameter_names <- c(
  # A parameter is a column, beside these, of a fit's table and of score_options().
  "participant", "condition", "loglik", "n", "df", "bic", "rmse", "n_trials", "at_bound",
  "identified", "p_guessing", "trial", "option", "score",
  # It is an argument, beside these, of the researcher's function.
  "x", "y", "new_x",
  # It is an argument, beside these, of the simulate_*() functions.
  "learner", "teacher", "trials", "tasks", "seed", "gamma", "beta", "lapse", "click_sd",
  "error_sd", "error_length", "source", "n_points", "limits", "features", "study", "dir",
  "dropouts", "failed_checks", "failed_comprehension",
  # It names a prior, beside these, in pool_participants().
  "guessing", "correlation"
)

check_unreserved <- function(names) {
  taken <- intersect(names, reserved_parameter_names)
  refuse_any(
    taken,
    "Fits already use the name{?s} {.val {taken}}. Call the parameter something else."
  )
}
