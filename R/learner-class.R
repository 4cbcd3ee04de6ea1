new_learner <- function(class, name, rule, ...) {
  new_object(list(name = name, rule = rule, ...), c(class, "funclearn_learner"))
}

check_learner_class <- function(learner, arg = rlang::caller_arg(learner)) {
  check_class(learner, "funclearn_learner", "maxent_learner", arg)
}

check_rule <- function(rule) check_option(rule, c("likelihood", "typicality"))

#' Learn a curve from points
#'
#' @param learner A `funclearn_learner`: [maxent_learner()], [gp_learner()],
#'   [compositional_learner()], [guessing_learner()] or [custom_learner()].
#' @param x,y Numeric vectors of equal length, in any order. An `NA` in `y` is a gap in the curve,
#'   and a message counts them.
#' @return A [belief][funclearn_belief].
#' @examples
#' belief <- learn(maxent_learner(window = 3), x = time(sunspot.year), y = sunspot.year)
#' coef(belief)
#' predict(belief, x = 1989:1991)
#' @export
learn <- function(learner, x, y) {
  check_learner_class(learner)
  x <- as_coordinates(x, empty = TRUE, arg = "x")
  y <- as_coordinates(y, allow_na = TRUE, empty = TRUE, arg = "y")
  if (length(x) != length(y)) {
    abort_input("{.arg x} has {length(x)} value{?s} and {.arg y} has {length(y)}. Give one each.")
  }
  if (anyNA(y)) inform_user("{sum(is.na(y))} missing value{?s} of {.arg y} {?is a gap/are gaps}.")
  seen <- order(x, y)
  seen <- seen[!is.na(y[seen])]
  form_belief(learner, x[seen], y[seen])
}

# The generics that a learner implements. Only the first has no default.

# From checked points, sorted by x, to a belief.
form_belief <- function(learner, x, y) UseMethod("form_belief")

# The parameters that vary from person to person, given a list of prompts and, by trial, their counts
# of distinct x.
learner_parameters <- function(learner, prompts, sizes) UseMethod("learner_parameters")

#' @export
learner_parameters.default <- function(learner, prompts, sizes) list()

# The learner with those parameters set, from a named list.
with_setting <- function(learner, setting) UseMethod("with_setting")

#' @export
with_setting.default <- function(learner, setting) learner

# The shortest prompt that the learner can use.
fewest_points <- function(learner) UseMethod("fewest_points")

#' @export
fewest_points.default <- function(learner) 0

# The learner that meets a trial of this condition.
learner_in <- function(learner, trials, condition) UseMethod("learner_in")

#' @export
learner_in.default <- function(learner, trials, condition) learner

# A matrix with a row for each option of each trial and a column for each setting.
score_trials <- function(learner, trials, settings) UseMethod("score_trials")

#' @export
score_trials.default <- function(learner, trials, settings) {
  learners <- lapply(settings, with_setting, learner = learner)
  do.call(rbind, map_jobs(curves_by_trial(trials), score_trial, learners = learners))
}

score_trial <- function(trial, learners) {
  score <- function(learner) {
    belief <- form_belief(learner, trial$prompt$x, trial$prompt$y)
    vapply(trial$others, function(option) {
      core_score_option(belief_moments(belief, option$x), option$y, learner$rule)
    }, numeric(1))
  }
  with_context(
    paste0("Can't score trial ", quoted(trial$id), "."),
    unname(do.call(cbind, lapply(learners, score)))
  )
}

check_enough_points <- function(learner, n) {
  if (n < fewest_points(learner)) {
    abort_input(
      "This learner ({learner$name}) needs at least {fewest_points(learner)} point{?s}, not {n}.",
      "too_few_points"
    )
  }
}

#' @export
format.funclearn_learner <- function(x, ...) x$name

#' @export
print.funclearn_learner <- function(x, ...) {
  print_lines("Learner: ", format(x))
  if (!is.null(x$rule)) print_lines("Choice rule: ", x$rule)
  invisible(x)
}
