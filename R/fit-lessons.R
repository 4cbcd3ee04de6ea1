# Fits and simulates people who teach with points. R/model-lesson.R has the model.

#' Fit a teaching strategy to people's points
#'
#' @description
#' Use this when people knew a function and picked a few points with which to teach it. A
#' [teacher][teachers] is a strategy that scores each *candidate*, which is a point that could be
#' shown next. People tend to pick candidates that score highly. Fit each strategy in turn, and give
#' the fits to [compare_fits()] to see which one people follow. These are fitted to each
#' participant:
#'
#' | Parameter | Meaning |
#' |---|---|
#' | `beta` | The inverse temperature: how reliably they pick the best score. 0 is at random |
#' | `lapse` | The share of picks that are made at random |
#' | `weight_*` | In a mixture, the share of picks that follow each strategy |
#' | `lengthscale` | How far they imagine that the learner generalises, in units of `x` |
#' | `click_sd` | If fitted, how far a click lands from where it was aimed, in units of `x` |
#'
#' @details
#' Each pick aims at candidate \eqn{c} with probability
#' \deqn{(1 - \lambda) \sum_k w_k \frac{\exp(\beta z_{kc})}{\sum_j \exp(\beta z_{kj})} +
#'   \frac{\lambda}{C},}
#' where \eqn{z_k} is strategy \eqn{k}'s score (see [teachers]), standardised over the \eqn{C}
#' candidates that may be picked, given the points shown so far. `beta`, the
#' `lapse` rate and a mixture's weights are fitted to each participant, by local maximisation from
#' several starts. So are a [custom_teacher()]'s own parameters, and those of the learner whom the
#' teacher has in mind; see [gp_learner()] and [custom_learner()].
#'
#' * **The imagined learner.** People are not told the length scale of the task's learner, and a
#'   wrong guess at it would make one strategy look like another. So where a teacher who thinks
#'   about the learner was given no `learner` of their own, and the task's is a [gp_learner()] with
#'   a given kernel, that kernel's length scales are fitted. `ranges = list(lengthscale = 1.5)`
#'   holds one, which makes a planner about six times as fast. Where tasks differ in length scale,
#'   the estimate is for the task with the shortest, and the others keep their ratios to it. In a
#'   mixture, learners share any free parameter of one name. `simulate_lessons()` uses the task's
#'   length scale unless you give `lengthscale`.
#' * **Order.** With `order = "unknown"` the likelihood sums over all orders, for lessons of up to
#'   12 points. Sorted points read as a click order give wrong answers, so there is no default.
#'   People sort their points too, if they choose them all and then click from one side to the
#'   other. So with `order = "known"`, anyone who does that far more often than chance (p < 0.005)
#'   is fitted as if their order were unknown, and a message names them.
#' * **Click noise.** A click lands at its aim plus normal error of SD `click_sd`. The likelihood is
#'   that of the nearest candidate, so fits with and without click noise can be compared.
#' * **Planners.** [optimal_teacher()] draws a whole set by the same formula, from the standardised
#'   logs of [expected_utility()], or how well the learner would do, for all sets (at most
#'   1,000,000, or 2,000 unless the learner is a fixed Gaussian process), and shows it in any order.
#'   Its lapse is a whole lesson of random picks.
#' * **Units.** Participants see neither the units nor the origin of `y`. So utilities measure
#'   errors in the learner's prior SD, which for a kernel of variance 1 is the paper's utility. Give
#'   the learner a `variance` and a `noise_sd` that suit your heights; see [teaching_task()].
#'
#' With a very short length scale, most candidates score almost alike. `beta` can then be huge for
#' someone who picks nearly at random, so read it only where the teacher fits that person well.
#'
#' BIC counts the points. `random_teacher()` is the baseline, with no `beta` or `lapse`.
#'
#' @param teacher A `funclearn_teacher`, or a named list of them for a mixture.
#' @param tasks A list of `funclearn_task` objects, named by trial (or else numbered from 1), or one
#'   task for every trial.
#' @param responses A data frame with a row for each point: `participant`, `trial` and numeric `x`.
#'   A numeric column `pick` gives the order within a lesson; without it, that is the order of the
#'   rows. Rows with no `x` are left out, and a message counts them.
#' @param order A string, `"known"` or `"unknown"`: whether the order of the picks was recorded.
#'   `"exact"` takes the recorded order even from those who click from one side to the other.
#' @param lapse For `fit_lessons()`, `TRUE` or `FALSE`: whether to fit a lapse rate. For
#'   `simulate_lessons()`, a numeric vector of rates, like `beta`.
#' @param click_noise `TRUE` or `FALSE`: whether to fit `click_sd`. `NULL` fits it if any point is
#'   not a candidate.
#' @inheritParams fit_choices
#' @return `fit_lessons()` returns a [fit][funclearn_fit]. `simulate_lessons()` returns a data frame
#'   with `participant`, `trial`, `pick`, `x` and `y`; its attribute `"parameters"` is a data frame
#'   of the simulated participants' true values.
#' @seealso [plot_picks()] shows where people put their points.
#' @examples
#' task <- teaching_task(sin, seq(0, 9, by = 0.5), NULL, gp_learner(rbf_kernel(1.5), 0.1))
#' tasks <- random_tasks(task, n = 10, seed = 1)
#' responses <- simulate_lessons(spread_teacher(), tasks, n = 4, beta = 2, seed = 1)
#' compare_fits(
#'   spread = fit_lessons(spread_teacher(), tasks, responses, order = "known"),
#'   uncertainty = fit_lessons(uncertainty_teacher(), tasks, responses, order = "known")
#' )
#' @export
fit_lessons <- function(teacher, tasks, responses, order, lapse = TRUE, click_noise = NULL,
                        by = NULL, ranges = NULL) {
  if (missing(order)) {
    abort_input(c(
      "Say whether the order of each person's points was recorded.",
      i = "Set {.code order = \"known\"} or {.code order = \"unknown\"}."
    ))
  }
  check_columns(responses, c("participant", "trial", "x"))
  tasks <- tasks_for(tasks, responses)
  located <- locate_rows(task_info(tasks), responses)
  x <- numbers_in(responses, "x")
  click_noise <- click_noise %||% needs_click_noise(tasks, located$index, x)
  lesson_sizes <- vctrs::vec_count(located)$count
  usual_size <- min(ceiling(stats::median(lesson_sizes)), 1000)
  model <- model_for(
    tasks, teacher, ranges,
    order = order, lapse = lapse, click_noise = click_noise, n_points = usual_size
  )
  fit_responses(model, responses, by)
}

# Whether any `x` is not a candidate of its task. `index` has each one's place in `tasks`.
needs_click_noise <- function(tasks, index, x) {
  taught_tasks <- tasks[sort(unique(index))]
  on_candidate <- Map(is_candidate, taught_tasks, split(x, index))
  between <- sum(!unlist(on_candidate), na.rm = TRUE)
  if (between > 0) {
    inform_user("{between} point{?s} {?is/are} not among the candidates, so click noise is fitted.")
  }
  between > 0
}

#' @rdname fit_lessons
#' @param n A whole number of participants.
#' @param beta,click_sd Numeric vectors, at least 0: one value for all participants, or one for
#'   each.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param n_points A whole number of points in each lesson.
#' @param ... Numeric vectors like `beta`: the teacher's and the learner's own parameters, and a
#'   mixture's weights, named `weight_` and the strategy. Weights that are not given share equally
#'   what the others leave; if all are given, they are scaled to sum to 1.
#' @export
simulate_lessons <- function(teacher, tasks, n, beta, seed = NULL, n_points = 3, lapse = 0,
                             click_sd = 0, ...) {
  if (!missing(beta)) check_number(beta, lower = 0, infinite = TRUE, several = TRUE)
  check_number(lapse, 0, 1, several = TRUE)
  check_number(click_sd, lower = 0, several = TRUE)
  click_noise <- any(click_sd > 0)
  model <- model_for(as_task_list(tasks), teacher, click_noise = click_noise, n_points = n_points)
  given <- list(...)
  # A teacher who picks at random has neither parameter.
  if (is_free(model$parameters$beta)) {
    given$beta <- beta
    given$lapse <- lapse
  }
  if (click_noise) given$click_sd <- click_sd
  simulate_model(model, n, given, seed, names(sys.call()))
}
