#' Profile-likelihood intervals for each participant
#'
#' An interval holds every value of a parameter at which the log-likelihood, maximised over the other
#' parameters, is within \eqn{\chi^2_1(level) / 2} of its maximum. It may reach 0 or `Inf`. For a
#' window or another discrete parameter these values are the ones that the data cannot tell apart, and
#' they need not be neighbours. The cut-off is asymptotic, and with 45 trials MaxEnt's intervals cover
#' the truth somewhat less often than `level` says; `vignette("inference")` shows how to measure that.
#'
#' @param object A `funclearn_fit` that is not pooled.
#' @param parm A character vector of parameters. By default, all that are free.
#' @param level A number between 0 and 1.
#' @param ... Not used.
#' @return A data frame with `participant`, `term`, `estimate`, `lower` and `upper`, and `values`, which
#'   for a discrete parameter lists its plausible values as text.
#' @examples
#' trials <- roughness_trials(n_per_condition = 5, seed = 1)
#' responses <- simulate_choices(maxent_learner(3), trials, n = 2, gamma = 1, seed = 1)
#' confint(fit_choices(maxent_learner(1:10), trials, responses))
#' @export
confint.funclearn_fit <- function(object, parm, level = 0.95, ...) {
  check_no_dots(...)
  check_level(level)
  if (!is.null(object$population)) {
    abort_input("Profile intervals need a maximum-likelihood fit. Use the fit from before pooling.")
  }
  free <- free_parameters(object)
  if (length(free) == 0) abort_input("This model has no free parameters.")
  if (missing(parm)) parm <- free
  for (term in parm) check_option(term, free, "parm")
  groups <- participant_rows(object$model)
  people <- lapply(seq_along(groups), function(i) list(best = row_of(object$estimates, i), rows = groups[[i]]))
  cutoff <- stats::qchisq(level, 1) / 2
  stack_rows(map_jobs(people, profile_person, model = object$model, terms = parm, cutoff = cutoff))
}

profile_person <- function(person, model, terms, cutoff) {
  margin <- function(term, value) {
    loglik <- maximise(model, list(person$rows), stats::setNames(list(value), term))$loglik
    max(loglik - person$best$loglik + cutoff, -1e6)
  }
  # Settings outside their own set cannot widen any other interval, so they are not tried again.
  for (term in names_where(model$settings, function(each) is_discrete(each) && is_free(each))) {
    values <- model$settings[[term]]$values
    model$settings[[term]]$values <- values[vapply(values, margin, numeric(1), term = term) >= 0]
  }
  stack_rows(lapply(terms, function(term) {
    parameter <- model_parameters(model)[[term]]
    estimate <- as.double(person$best[[term]])
    ends <- if (is_discrete(parameter)) {
      as.double(range(parameter$values))
    } else {
      profile_ends(function(value) margin(term, value), parameter, estimate)
    }
    list(
      participant = person$best$participant, term = term, estimate = estimate,
      lower = ends[1], upper = ends[2],
      values = if (is_discrete(parameter)) toString(parameter$values) else NA_character_
    )
  }))
}

# Works inwards from each limit, since a profile may dip and rise again.
profile_ends <- function(margin, parameter, estimate) {
  beyond <- if (parameter$limits[2] == Inf) 1e6 * parameter$range[2]
  points <- sort(unique(c(parameter$limits, parameter_values(parameter, 8), beyond, estimate)))
  end_from <- function(points) {
    inside <- Position(function(value) value == estimate || margin(value) >= 0, points)
    bracket <- points[inside - 0:1]
    if (inside == 1 || any(is.infinite(bracket))) {
      return(points[max(inside - 1, 1)])
    }
    if (parameter$scale != "log" || min(bracket) == 0) {
      return(stats::uniroot(margin, bracket, tol = 1e-6 * abs(diff(bracket)))$root)
    }
    exp(stats::uniroot(function(value) margin(exp(value)), log(bracket), tol = 1e-5)$root)
  }
  c(end_from(points), end_from(rev(points)))
}
