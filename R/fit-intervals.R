#' Profile-likelihood intervals for each participant
#'
#' An interval holds every value of a parameter that fits nearly as well as the best, once the other parameters
#' are fitted again. It may reach 0 or `Inf`. For a window or another discrete parameter these values are the ones
#' that the data cannot tell apart, and they need not be neighbours.
#'
#' "Nearly as well" is a drop in log-likelihood of at most \eqn{\chi^2_1(level) / 2}. After a search among
#' candidates such as windows, that cut-off is too small. So for those fits it is raised to what covers the truth
#' `level` of the time among people who are simulated from the fitted ones: a parametric bootstrap.
#'
#' @param object A `funclearn_fit`.
#' @param parm A character vector of parameters. By default, all that are free.
#' @param level A number between 0 and 1.
#' @param nsim A whole number of simulated people for the bootstrap. `NULL` is 1,000, or fewer if each has over 100
#'   observations.
#' @param seed A whole number for the bootstrap, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param ... Not used.
#' @return A data frame with `participant`, `term`, `estimate`, `lower` and `upper`, and `values`, which
#'   for a discrete parameter lists its plausible values as text. Its attribute `"cutoffs"` has each term's.
#'   A parameter that a participant's own trials have no use for has the ends `NA`.
#' @examples
#' trials <- roughness_trials(n_per_condition = 5, seed = 1)
#' responses <- simulate_choices(maxent_learner(3), trials, n = 2, gamma = 1, seed = 1)
#' confint(fit_choices(maxent_learner(1:10), trials, responses))
#' @export
confint.funclearn_fit <- function(object, parm, level = 0.95, ..., nsim = NULL, seed = 1) {
  check_method(object)
  check_level(level)
  if (!is.null(nsim)) check_count(nsim, lower = 20, upper = 1e5)
  check_seed(seed)
  fit <- open_fit(object)
  if (is_pooled(fit)) abort_input("This fit was pooled without draws. Give it to {.fn pool_participants} again.")
  free <- free_parameters(fit$model)
  if (length(free) == 0) abort_input("This model has no free parameters.")
  if (missing(parm)) parm <- free
  for (term in parm) check_option(term, free, "parm")
  model <- fitted_model(fit)
  people <- estimates_for(model, fit$estimates)
  cutoffs <- rlang::rep_named(parm, stats::qchisq(level, 1) / 2)
  if (any(vapply(model$settings, function(each) is_discrete(each) && is_free(each), TRUE))) {
    nsim <- nsim %||% min(max(round(1e5 / mean(people$n)), 100), 1000)
    cutoffs <- pmax(cutoffs, with_seed(seed, bootstrap_cutoffs(model, people, parm, level, nsim)))
  }
  keys <- model$people
  model$people <- people
  table <- data_frame(
    vctrs::vec_rep_each(keys, length(parm)),
    term = rep(parm, nrow(people)), estimate = as.double(t(people[parm])),
    map_people(model, profile_intervals, cutoffs = cutoffs)
  )
  structure(table, cutoffs = cutoffs)
}

axis_numbers <- function(model, terms) match(terms, names(all_parameters(model)))

profile_intervals <- function(model, done, cutoffs) {
  terms <- names(cutoffs)
  discrete <- vapply(all_parameters(model)[terms], is_discrete, TRUE, USE.NAMES = FALSE)
  with_own_problems(model, each = length(terms), function(problem, group) {
    fitted <- parameter_matrix(model, vec_slice(model$people, group$people))
    found <- core_intervals(problem, fitted, axis_numbers(model, terms), cutoffs, done)
    table <- data_frame(
      lower = vapply(found, min, 1), upper = vapply(found, max, 1),
      values = ifelse(rep_len(discrete, length(found)), vapply(found, toString, ""), NA_character_)
    )
    # The data say nothing of a parameter that a person's own trials have no use for.
    is_held <- !vapply(group$parameters[terms], is_free, TRUE, USE.NAMES = FALSE)
    vctrs::vec_assign(table, rep_len(is_held, length(found)), NA)
  })
}

# For each term, how far the profile must be followed to reach the true value of `level` of simulated people.
bootstrap_cutoffs <- function(model, people, terms, level, nsim) {
  # An estimate of 0 or Inf is nobody's true value. Such people borrow the others'.
  for (name in setdiff(free_parameters(model), names_where(all_parameters(model), is_discrete))) {
    parameter <- all_parameters(model)[[name]]
    extreme <- parameter$link == "log" & people[[name]] %in% c(0, Inf)
    people[[name]][extreme] <- draw_from(c(people[[name]][!extreme], parameter$typical), sum(extreme))
  }
  source <- rep_len(sample.int(nrow(people)), nsim)
  simulated <- vec_slice(people, source)
  simulated$participant <- simulated_ids(nsim)
  sets <- person_rows(model)[source]
  plan <- vec_slice(model$responses, unlist(sets))
  plan$person <- rep(seq_len(nsim), lengths(sets))
  model$by <- NULL
  model <- attach_quietly(model, simulated_rows(model, plan, simulated))
  depth <- 2 * stats::qchisq(level, 1)
  model$people <- estimates_for(model, simulated)
  drops <- map_people(model, profile_drops, terms = terms, depth = depth)
  vapply(drops, function(drop) min(stats::quantile(drop, level, type = 6, names = FALSE), depth), 1)
}

profile_drops <- function(model, done, terms, depth) {
  with_own_problems(model, function(problem, group) {
    values <- parameter_matrix(model, vec_slice(model$people, group$people))
    drops <- core_profile_drops(problem, values, axis_numbers(model, terms), depth, done)
    as.data.frame(structure(drops, dimnames = list(NULL, terms)))
  })
}
