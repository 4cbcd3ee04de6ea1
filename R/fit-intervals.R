# Intervals for each participant's parameters, from the profile likelihood.

#' Confidence intervals for each participant
#'
#' One person's responses seldom pin a parameter down. These intervals say how far you can trust
#' each estimate. They are *profile-likelihood* intervals: each holds every value that fits nearly
#' as well as the best, once the other parameters are fitted again. An interval may reach 0 or
#' `Inf`, which means that the data set no limit on that side.
#'
#' A window takes only whole values, and those that fit need not be neighbours. So the column
#' `values` lists them.
#'
#' "Nearly as well" is a drop in log-likelihood of at most \eqn{\chi^2_1(level) / 2}. Where the best
#' of several candidates is taken, such as windows, that cut-off is too small. So for those fits it
#' is raised to what covers the truth `level` of the time among people who are simulated from the
#' fitted ones: a parametric bootstrap.
#'
#' Drawings and predictions have a fitted size of noise, which comes out too small where a person
#' has few observations \eqn{n} for their \eqn{p} other parameters. So their cut-off is at least the
#' one that is exact in a regression, \eqn{\frac{n}{2} \log(1 + F_{1, n - p}(level) / (n - p))}.
#' Someone with fewer observations than parameters has no intervals.
#'
#' [fit_choices()] follows the paper in having no lapse rate, so a few careless choices can pull a
#' window down and seem to rule out the true one. So where a likelihood-ratio test finds lapses in
#' your sample (p < 0.05), each interval also holds what is plausible with a lapse rate. A message
#' says so, and the estimates are still those of your fit.
#'
#' @param object A `funclearn_fit`.
#' @param parm A character vector of parameters. By default, all that are free.
#' @param level A number between 0 and 1.
#' @param nsim A whole number of simulated people for the bootstrap. `NULL` is 1,000, or fewer if
#'   each has over 100 observations.
#' @param seed A whole number for the bootstrap, or `NULL` to use R's random stream. A seed leaves
#'   that stream alone.
#' @param ... Not used.
#' @return A data frame with `participant`, `term`, `estimate`, `lower` and `upper`, and `values`,
#'   which for a discrete parameter lists its plausible values as text. Its attribute `"cutoffs"`
#'   has each term's, as the median over people.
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
  if (is_pooled(fit)) {
    abort_input("This fit was pooled without draws. Give it to {.fn pool_participants} again.")
  }
  free <- free_parameters(fit$model)
  if (length(free) == 0) abort_input("This model has no free parameters.")
  if (missing(parm)) parm <- free
  for (term in parm) check_option(term, free, "parm")

  model <- fitted_model(fit)
  people <- estimates_for(model, fit$estimates)
  warn_if_saturated(people)
  found <- plausible_values(model, people, parm, level, nsim, seed)
  lapsing <- lapsing_model(model)
  if (!is.null(lapsing) && shows_lapses(lapsing, people)) {
    inform_user(c(
      "Some of these people lapse, which the intervals allow for and the estimates do not.",
      i = "Fit with {.code lapse = TRUE} for estimates that do."
    ))
    lapsers <- estimates_for(lapsing, fit_model(lapsing)$estimates)
    also_found <- plausible_values(lapsing, lapsers, parm, level, nsim, seed)
    found$values <- Map(union, found$values, also_found$values)
  }

  discrete <- vapply(all_parameters(model)[parm], is_discrete, logical(1), USE.NAMES = FALSE)
  is_listed <- discrete & !vapply(found$values, anyNA, logical(1))
  listed <- vapply(found$values, function(values) toString(sort(values)), "")
  table <- data_frame(
    vctrs::vec_rep_each(model$people, length(parm)),
    term = rep(parm, nrow(people)),
    estimate = as.double(t(people[parm])),
    lower = vapply(found$values, min, numeric(1)),
    upper = vapply(found$values, max, numeric(1)),
    values = ifelse(is_listed, listed, NA_character_)
  )
  structure(table, cutoffs = found$cutoffs)
}

# Whether each of some `people` has so few observations that the noise could explain them exactly.
# Only continuous responses, which have an `rmse`, have such a noise.
is_saturated <- function(people) !is.null(people[["rmse"]]) & people$n < people$df

warn_if_saturated <- function(people) {
  ids <- unique(people$participant[is_saturated(people)])
  if (length(ids) == 0) {
    return(invisible())
  }
  cli::cli_warn(c(
    "People with fewer observations than parameters have no intervals: {first_few(quoted(ids))}.",
    i = "Hold some parameters in {.arg ranges}, or use {.fn pool_participants}."
  ))
}

# Each person's least cut-off, which allows for the fit of their noise.
small_sample_cutoffs <- function(people, level) {
  cutoffs <- numeric(nrow(people))
  applies <- !is.null(people[["rmse"]]) & !is_saturated(people)
  n <- people$n[applies]
  # One of the parameters is the noise itself.
  spare <- n - (people$df[applies] - 1)
  cutoffs[applies] <- n / 2 * log1p(stats::qf(level, 1, spare) / spare)
  cutoffs
}

# Returns the terms' usual `cutoffs`, and the `values` of profile_intervals(). `people` has the
# estimates.
plausible_values <- function(model, people, terms, level, nsim, seed) {
  of_terms <- profile_cutoffs(model, people, terms, level, nsim, seed)
  cutoffs <- outer(small_sample_cutoffs(people, level), of_terms, pmax)
  # Each job then gets the estimates and cut-offs of its own people.
  model$people <- people
  model$people$.cutoffs <- cutoffs
  list(
    cutoffs = apply(cutoffs, 2, stats::median),
    values = map_people(model, profile_intervals)$values
  )
}

# For each term, the drop in log-likelihood at which its interval ends. `people` has the estimates.
profile_cutoffs <- function(model, people, terms, level, nsim, seed) {
  cutoffs <- rlang::rep_named(terms, stats::qchisq(level, 1) / 2)
  has_candidates <- function(setting) is_discrete(setting) && is_free(setting)
  if (!any(vapply(model$settings, has_candidates, logical(1)))) {
    return(cutoffs)
  }
  if (is.null(nsim)) {
    affordable <- round(1e5 / mean(people$n))
    nsim <- min(max(affordable, 100), 1000)
  }
  bootstrapped <- with_seed(seed, bootstrap_cutoffs(model, people, terms, level, nsim))
  pmax(cutoffs, bootstrapped)
}

# The places of some parameters among all of a model's, by which the core knows them.
axis_numbers <- function(model, terms) match(terms, names(all_parameters(model)))

# A job for map_people(), whose `model$people` has the estimates and the matrix `.cutoffs`. It
# returns a row for each person and each term that those name. Its `values` are an interval's ends,
# or the plausible candidates.
profile_intervals <- function(model, done) {
  terms <- colnames(model$people$.cutoffs)
  with_own_problems(model, each = length(terms), function(problem, group) {
    people <- vec_slice(model$people, group$people)
    fitted <- parameter_matrix(model, people)
    found <- core_intervals(problem, fitted, axis_numbers(model, terms), people$.cutoffs, done)
    found[rep(is_saturated(people), each = length(terms))] <- list(NA_real_)
    # The data say nothing of a parameter that a person's own trials have no use for.
    is_held <- !vapply(group$parameters[terms], is_free, logical(1), USE.NAMES = FALSE)
    found[rep_len(is_held, length(found))] <- list(NA_real_)
    data_frame(values = found)
  })
}

# For each term, how far the profile must be followed to reach the true value of `level` of
# simulated people.
bootstrap_cutoffs <- function(model, people, terms, level, nsim) {
  people <- without_extreme_estimates(model, people)

  # Each simulated person has the estimates and the trials of a fitted one.
  originals <- rep_len(sample.int(nrow(people)), nsim)
  simulated <- vec_slice(people, originals)
  simulated$participant <- simulated_ids(nsim)
  rows <- person_rows(model)[originals]
  plan <- vec_slice(model$responses, unlist(rows))
  plan$person <- rep(seq_len(nsim), lengths(rows))

  model$by <- NULL
  model <- attach_quietly(model, simulated_rows(model, plan, simulated))
  model$people <- estimates_for(model, simulated)
  depth <- 2 * stats::qchisq(level, 1)
  drops <- map_people(model, profile_drops, terms = terms, depth = depth)
  covering <- vapply(drops, stats::quantile, numeric(1), probs = level, type = 6, names = FALSE)
  pmin(covering, depth)
}

# An estimate of 0 or Inf is nobody's true value, so people who have one borrow another's.
without_extreme_estimates <- function(model, people) {
  parameters <- all_parameters(model)
  continuous <- setdiff(free_parameters(model), names_where(parameters, is_discrete))
  for (name in continuous) {
    parameter <- parameters[[name]]
    is_extreme <- parameter$link == "log" & people[[name]] %in% c(0, Inf)
    ordinary <- c(people[[name]][!is_extreme], parameter$typical)
    people[[name]][is_extreme] <- draw_from(ordinary, sum(is_extreme))
  }
  people
}

# A job for map_people(), whose `model$people` has the true values. For each person and term, it
# returns how far the profile at the true value lies below the maximum, as far down as `depth`.
profile_drops <- function(model, done, terms, depth) {
  with_own_problems(model, function(problem, group) {
    values <- parameter_matrix(model, vec_slice(model$people, group$people))
    drops <- core_profile_drops(problem, values, axis_numbers(model, terms), depth, done)
    colnames(drops) <- terms
    as.data.frame(drops)
  })
}
