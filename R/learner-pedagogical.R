#' A learner who knows that it is being taught
#'
#' A helpful teacher would have shown a surprise if there had been one. So this learner favours the functions for which
#' its teacher would have picked these very points (Shafto, Goodman and Griffiths, 2014). A *naive* learner takes the
#' points as they come. For a function \eqn{f} and points at \eqn{x} with heights \eqn{y}, its belief is reweighted:
#' \deqn{P(f \mid x, y) \propto P_{naive}(f \mid x, y)\, P_{teacher}(x \mid f).}
#' The last is the likelihood of [fit_lessons()], with \eqn{f} as the target and no lapses. A teacher who ignores the
#' function (random, spread or uncertainty) changes nothing.
#'
#' It is an ordinary learner. Give [learn()] the points in teaching order, and say how many of the first were `known`.
#' The fit functions find both in your data: in a task's `known`, the column `step`, or a prompt's `pick`. A teacher can
#' have this learner in mind, and a learner can assume that teacher in turn, though that takes minutes for each belief.
#'
#' @section Sampling:
#' The belief has no formula, so it is simulated (by tempered Markov chains) until the Monte Carlo standard error of its
#' mean is at most `precision` times its SD, as root mean squares over the candidates and targets. The printed belief
#' gives the error reached, which is also its `error`. The same call gives the same belief, and leaves R's random stream
#' alone.
#'
#' The largest-error and greedy teachers take hundredths of a second for a short lesson, and other built-in ones up to
#' seconds. A [custom_teacher()] is called some ten thousand times for each point, so give it a `precision` of 0.05.
#' With the order unknown, each further point doubles the time.
#'
#' `simulate()` and the simulated drawings are real samples, since the belief may have several modes. Likelihoods and
#' `predict()` use its mean and covariance. So that they are smooth in a free `beta`, the belief then mixes those at the
#' two nearest of 0, 0.25, 0.35, 0.5 and so on.
#'
#' @section Finding trust:
#' People who generalise more or less far than your kernel says can look as if they trusted the
#' teacher, and real trust can be missed in them. So whenever a fit of this learner is compared, by
#' [compare_fits()] or [cross_validate()], two models join unless they are there already: the naive
#' learner and this one, each with a length scale for every person. With `add_guessing = FALSE`,
#' neither joins.
#'
#' To fit them yourself, give the naive learner `free = "lengthscale"`. The assumed teacher then has
#' each person's own naive learner in mind. Likelihoods use the exact naive belief at every value,
#' so a `beta` of 0 is exactly the naive rival. What trust adds to it is sampled at up to nine
#' length scales, each 1.4 times the last, and interpolated. Such a fit takes minutes, and each
#' further free parameter multiplies that. [learn()], `predict()` and `simulate()` sample at the
#' person's very values.
#'
#' @param learner The naive `funclearn_learner`: a [gp_learner()], which may have `free` parameters,
#'   or a [compositional_learner()]. It also sets the choice rule.
#' @param teacher The `funclearn_teacher` whom it assumes. They have the naive learner in mind, unless they name
#'   another.
#' @param beta How far it trusts the teacher to pick their best points, from 0 (the naive learner) to 1,000. It is a
#'   number, or for each participant's own, a numeric vector of candidates or a [free_parameter()]. Outside a fit,
#'   as in [learn()], it is the first candidate or the free parameter's `value`. `NULL` fits it
#'   from 0 to 20, or to 8 if the naive learner has free parameters. Outside a fit it is then 5.
#' @param candidates A numeric vector: the `x` that the teacher could pick. Every taught point must be one of them.
#' @param targets A numeric vector: where the teacher wants the curve to be learned. With `candidates`, at most 500.
#' @param order A string: whether the order of teaching is `"known"` or `"unknown"` to the learner. `NULL` is unknown
#'   for the prompts of choices and drawings, which are shown all at once, and otherwise known. At most 30 points may be
#'   taught, or 10 in an unknown order.
#' @param repeats `TRUE` or `FALSE`: whether the teacher could pick a point that was already seen.
#' @param precision A number from 0.002 to 0.2: the Monte Carlo error to reach. Do not raise it to fit `beta`, since a
#'   fit would take some of that error for trust.
#' @return A `funclearn_learner`.
#' @seealso [lesson_trials()], `vignette("teaching")`
#' @examples
#' naive <- gp_learner(rbf_kernel(1.2), noise_sd = 0.1)
#' candidates <- seq(0, 10, by = 0.25)
#' trusting <- pedagogical_learner(naive, error_teacher(), beta = 5, candidates = candidates)
#' belief <- learn(trusting, x = c(2, 7.5, 5), y = c(1.6, -1.1, 0.7))
#' belief
#' predict(belief, x = c(0, 10))
#' predict(learn(naive, x = c(2, 7.5, 5), y = c(1.6, -1.1, 0.7)), x = c(0, 10))
#' @export
pedagogical_learner <- function(learner, teacher, beta = NULL, candidates, targets = candidates,
                                order = NULL, repeats = FALSE, precision = 0.02) {
  check_learner_class(learner)
  if (!inherits(learner, c("funclearn_gp", "funclearn_compositional"))) {
    abort_input(c(
      "{.arg learner} must be a Gaussian process, whose curves can be sampled and reweighted, not {learner$name}.",
      i = "Use {.fn gp_learner}. To reason a level deeper, give the {.arg teacher} a pedagogical learner in mind."
    ))
  }
  check_teacher(teacher)
  if (length(teacher$learner[["free"]]) > 0) {
    abort_input(c(
      "The learner whom the assumed {.arg teacher} has in mind can't have {.arg free} parameters.",
      i = "Give the teacher no learner. They then have the naive one in mind, with its parameters."
    ))
  }
  beta <- beta %||% usual_trust(learner)
  declared <- as_parameter(beta, "beta")
  check_number(c(declared$values, declared$limits), 0, 1000, several = TRUE, arg = "beta")
  if (missing(candidates)) abort_input("Give the {.arg candidates}: the {.arg x} that the teacher could pick.")
  candidates <- as_candidates(candidates)
  targets <- sort(as_coordinates(targets, arg = "targets"))
  check_size(length(union(candidates, targets)), 500, "candidates and targets")
  if (!is.null(order)) check_option(order, c("known", "unknown"))
  check_flag(repeats)
  check_number(precision, 0.002, 0.2)
  pedagogical <- new_learner(
    "funclearn_pedagogical", "Pedagogical", learner$rule,
    naive = learner, teacher = teacher, parameters = list(beta = beta), mixes = !is_discrete(declared),
    candidates = candidates, targets = targets, pick_order = order, repeats = repeats, precision = precision,
    ordered = TRUE
  )
  # A teacher who has no likelihood says so now.
  assumed_strategy(pedagogical, numeric(), 1)
  pedagogical
}

# Under a kernel that makes a lesson unlikely, great trust takes a hundred times as long to sample.
usual_trust <- function(naive) {
  free_parameter(0, if (length(naive[["free"]]) > 0) 8 else 20, value = 5)
}

# The teacher's task, whose heights the core fills in.
assumed_task <- function(learner, known) {
  x <- sort(unique(c(learner$candidates, learner$targets, known)))
  c(learner[c("candidates", "targets", "repeats")], list(known = known, table = list(x = x, y = 0 * x), level = 0))
}

assumed_strategy <- function(learner, known, size) {
  task <- assumed_task(learner, known)
  minded <- learner$teacher$learner %||% learner$naive
  task[c("learner", "unit")] <- list(minded, prior_sd(if (fewest_points(minded) == 0) minded else learner$naive, task))
  core_strategy(list(learner$teacher), list(task), character(), size)
}

#' @export
form_belief.funclearn_pedagogical <- function(learner, x, y) {
  known <- seq_along(x) <= (learner[["known"]] %||% 0)
  task <- assumed_task(learner, x[known])
  on_grid <- is_candidate(task, x)
  strays <- x[!known & !on_grid]
  refuse_any(strays, c(
    "The assumed teacher could not have picked x = {first_few(strays)}, which {cli::qty(length(strays))}{?is/are} not
    among the {.arg candidates}.",
    i = "Move each point of a lesson to its nearest candidate, add candidates, or mark points as known before it."
  ))
  x[on_grid] <- learner$candidates[nearest_candidates(task, x[on_grid])]
  # A teacher who has this learner in mind tries every candidate, even those that they may not teach again.
  again <- !known & duplicated(x) & !learner$repeats
  taught <- x[!known & !again]
  ordered <- !identical(learner$pick_order, "unknown")
  check_size(length(taught), if (ordered) 30 else 10, "taught points", "Mark the others as known, or teach fewer.")
  # Without an order, the belief must not depend on one through its random numbers.
  lesson <- list(known = sort(x[known]), taught = if (ordered) taught else sort(taught), ordered = ordered)
  beta <- own_values(learner$parameters)$beta
  belief <- new_belief(
    "funclearn_pedagogical_belief", learner, x, y,
    naive = belief_after(learner$naive, x, y), lesson = lesson, again = x[again], coefficients = c(beta = beta),
    betas = if (learner$mixes) core_neighbouring_betas(beta) else list(values = beta, weights = 1)
  )
  belief$sigma <- belief$naive$sigma
  belief$learner$parameters$beta <- beta
  tilt <- mixed_tilt(lapply(belief$betas$values, sampled_tilt, belief = belief), belief$betas$weights)
  replace(belief, c("tilt", "error"), list(tilt, tilt$error %||% 0))
}

#' @export
core_learner.funclearn_pedagogical <- function(learner, setting_names) {
  core <- NextMethod()
  axes <- lattice_axes(learner, setting_names)
  if (length(axes) > 0) {
    room <- union(learner$candidates, learner$targets)
    naive <- core_learner(learner$naive, setting_names)
    core <- core_with_interpolated_trust(naive, core, room, axes)
  }
  if (learner$mixes && "beta" %in% setting_names) core_on_lattice(core, match("beta", setting_names)) else core
}

# Where each continuous parameter of the naive learner is sampled, as src/core/pedagogy/trust.h
# takes it. The nodes cover what is plausible in the teacher's task, whatever value was written.
lattice_axes <- function(learner, setting_names) {
  naive <- learner$naive
  is_continuous <- function(given) is.null(given) || is_parameter(given) && !is_discrete(given)
  continuous <- setdiff(names(Filter(is_continuous, naive[["free"]])), "memory")
  lapply(intersect(setting_names, continuous), function(name) {
    usual_sd <- prior_sd(naive, assumed_task(learner, numeric()))
    heights <- (naive$mean %||% 0) + c(-1, 1) * usual_sd / sqrt(2)
    scales <- data_scales(list(list(x = learner$candidates, y = heights)))
    values <- learner_values(naive)
    own <- row_of(values, match(name, values$name))
    measure <- measures[[own$measure]](scales, own$value)
    # Twice this step would miss a belief's mean by up to a third of its SD.
    step <- log(2) / 2 * measure$unit
    reach <- ceiling(measure$spread / step)
    offsets <- step * seq(-reach, reach)
    nodes <- if (measure$positive) measure$centre * exp(offsets) else measure$centre + offsets
    list(slot = match(name, setting_names), nodes = nodes, logged = measure$positive)
  })
}

#' @export
score_trials.funclearn_pedagogical <- function(learner, trials, settings) {
  setting_names <- rlang::names2(settings[[1]])
  if (length(lattice_axes(learner, setting_names)) == 0) {
    return(NextMethod())
  }
  # Only the core's learner is smooth in the naive one's parameters.
  core <- core_learner(learner, setting_names)
  layout <- core_layout(trials, learner)
  do.call(cbind, lapply(settings, function(setting) {
    core_scores(core, layout, learner$rule, unlist(setting))
  }))
}

# Draws take far more room than moments.
remembered_draws <- new.env(parent = emptyenv())

# What the lesson makes of the naive belief's sources (see src/core/pedagogy/sources.h), or NULL if nothing.
sampled_tilt <- function(belief, beta, run = 1, draws = FALSE) {
  if (beta == 0 || length(belief$lesson$taught) == 0) {
    return(NULL)
  }
  learner <- belief$learner
  assumed <- learner[c("teacher", "candidates", "targets", "repeats", "precision")]
  key <- rlang::hash(list(assumed, learner$naive, belief$naive[c("x", "y")], belief$lesson, as.double(beta), run))
  if (is.null((if (draws) remembered_draws else remembered)[[key]])) {
    room <- core_classroom(learner, belief$lesson, beta)
    strategy <- assumed_strategy(learner, belief$lesson$known, length(room$taught))
    tilt <- with_seed(run, core_sample_tilt(room, belief_moments(belief$naive, room$x), strategy, learner$precision))
    tilt$x <- room$x[tilt$pivots]
    make_room(remembered_draws, 400)
    make_room(remembered, 2e4)
    remembered_draws[[key]] <- tilt
    remembered[[key]] <- tilt[names(tilt) != "draws"]
  }
  tilt <- (if (draws) remembered_draws else remembered)[[key]]
  if (tilt$error > 0) tilt
}

core_classroom <- function(learner, lesson, beta) {
  x <- unique(c(learner$candidates, learner$targets, lesson$known))
  list(
    x = x, candidates = length(learner$candidates), targets = match(learner$targets, x), known = match(lesson$known, x),
    taught = match(lesson$taught, x), ordered = lesson$ordered, repeats = learner$repeats, beta = beta
  )
}

# Tilts of one lesson share their sources, which without a tilt are standard normal.
mixed_tilt <- function(tilts, weights) {
  some <- Find(Negate(is.null), tilts)
  if (is.null(some) || length(tilts) == 1) {
    return(some)
  }
  flat <- list(mean = 0 * some$mean, covariance = diag(length(some$mean)), error = 0)
  tilts <- lapply(tilts, `%||%`, flat)
  average <- function(of) Reduce(`+`, Map(function(tilt, weight) weight * of(tilt), tilts, weights))
  mean <- average(function(tilt) tilt$mean)
  list(
    x = some$x, mean = mean, covariance = average(function(tilt) tilt$covariance + tcrossprod(tilt$mean - mean)),
    error = average(function(tilt) tilt$error)
  )
}

#' @export
check_belief.funclearn_pedagogical_belief <- function(belief) {
  refuse_any(belief$again, c(
    "The assumed teacher could not have picked x = {first_few(unique(belief$again))}, as it had been seen already.",
    i = "If they could, set {.code repeats = TRUE}."
  ))
  check_belief(belief$naive)
}

#' @export
belief_moments.funclearn_pedagogical_belief <- function(belief, x) {
  joint <- belief_moments(belief$naive, c(belief$tilt$x, x))
  if (is.null(belief$tilt)) joint else core_tilted(joint, belief$tilt)
}

#' @export
belief_resolution.funclearn_pedagogical_belief <- function(belief, x) 100 * belief_resolution(belief$naive, x)

#' @export
draw_curves.funclearn_pedagogical_belief <- function(belief, x, nsim = 1, noise = FALSE) {
  if (is.null(belief$tilt)) {
    return(NextMethod())
  }
  member <- sample.int(length(belief$betas$values), nsim, replace = TRUE, prob = belief$betas$weights)
  sources <- matrix(0, nsim, length(belief$tilt$x))
  for (rows in group_rows(member)) {
    sources[rows, ] <- drawn_sources(belief, belief$betas$values[member[rows[1]]], length(rows))
  }
  given <- core_given_draws(belief_moments(belief$naive, c(belief$tilt$x, x)), sources)
  given$shifts + draw_normal(belief, given$rest, x, nsim, noise)
}

# Each run of the sampler ends with a few hundred or more.
drawn_sources <- function(belief, beta, count) {
  runs <- list()
  while (sum(vapply(runs, nrow, 1)) < count) {
    draws <- sampled_tilt(belief, beta, length(runs) + 1, draws = TRUE)$draws
    runs <- c(runs, list(draws %||% matrix(stats::rnorm(count * length(belief$tilt$x)), count)))
  }
  draws <- do.call(rbind, runs)
  draws[sample.int(nrow(draws), count), ]
}

#' @export
for_design.funclearn_pedagogical <- function(learner, origin) {
  learner$naive <- for_design(learner$naive, origin)
  if (!is.null(learner$teacher$learner)) learner$teacher$learner <- for_design(learner$teacher$learner, origin)
  trials <- origin$trials
  if (!is.null(trials)) {
    if (identical(learner$pick_order, "known") && is.null(trials[["pick"]])) {
      abort_input("With {.code order = \"known\"}, the prompts need a column {.field pick} that gives the order.")
    }
    learner$pick_order <- learner$pick_order %||% "unknown"
  }
  untrusting <- with_setting(learner, list(beta = 0))
  for (prompt in origin_prompts(origin)) {
    with_context(cannot_learn(prompt), check_belief(prompt_belief(untrusting, prompt)))
  }
  learner
}

#' @export
learner_parameters.funclearn_pedagogical <- function(learner, curves, sizes) {
  # A lesson's likelihood has a beta of its own, which is the teacher's.
  trust <- if (!is.null(sizes)) Filter(is_free, own_parameters(learner$parameters))
  c(trust, learner_parameters(learner$naive, curves, sizes))
}

#' @export
with_setting.funclearn_pedagogical <- function(learner, setting) {
  learner$parameters$beta <- setting[["beta"]] %||% learner$parameters$beta
  learner$naive <- with_setting(learner$naive, setting)
  learner
}

# Trust and a length scale both change how far a belief reaches from the points. So a length scale
# that is not the person's can both feign trust and hide it.
#' @export
rival_learners.funclearn_pedagogical <- function(learner) {
  naive <- with_free_length_scales(learner$naive)
  rivals <- list("naive, own length scale" = naive)
  if (length(given_length_scales(learner$naive)) > 0) {
    if (identical(learner$parameters$beta, usual_trust(learner$naive))) {
      learner$parameters$beta <- usual_trust(naive)
    }
    learner$naive <- naive
    rivals[["trusting, own length scale"]] <- learner
  }
  rivals
}

#' @export
fewest_points.funclearn_pedagogical <- function(learner) fewest_points(learner$naive)

#' @export
format.funclearn_pedagogical <- function(x, ...) {
  paste0(
    describe_given(x$name, x$parameters), ". It assumes the teacher ", quoted(x$teacher$name), ", ",
    length(x$candidates), " candidates", if (!is.null(x$pick_order)) paste(" and an order that is", x$pick_order),
    if (isTRUE(x$repeats)) ", with repeats", ", sampled to a precision of ", x$precision, ". Naive: ", format(x$naive)
  )
}

#' @export
print.funclearn_pedagogical_belief <- function(x, ...) {
  NextMethod()
  print_lines("Points known before: ", length(x$lesson$known), ". Taught: ", length(x$lesson$taught), ".")
  if (is.null(x$tilt)) {
    print_lines("It reads nothing into the teacher's choice, so this is exactly the naive belief.")
  } else {
    print_lines("Monte Carlo error of the mean: ", signif(x$error, 2), " of the belief's SD.")
  }
  invisible(x)
}
