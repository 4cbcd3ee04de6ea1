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
#'   [compositional_learner()], [alm_learner()], [exam_learner()], [pedagogical_learner()],
#'   [guessing_learner()] or [custom_learner()].
#' @param x,y Numeric vectors of equal length. Their order matters to ALM, EXAM, a Gaussian process with a limited
#'   `memory`, a pedagogical learner and a [custom_learner()] that asks for it. An `NA` in `y` is a gap in the curve,
#'   and a message counts
#'   them.
#' @param known A whole number: how many of the first points were known before any was taught. Only a
#'   [pedagogical_learner()] heeds it.
#' @return A [belief][funclearn_belief].
#' @examples
#' belief <- learn(maxent_learner(window = 3), x = time(sunspot.year), y = sunspot.year)
#' coef(belief)
#' predict(belief, x = 1989:1991)
#' @export
learn <- function(learner, x, y, known = 0) {
  check_learner_class(learner)
  check_count(known, 0, length(x))
  x <- as_coordinates(x, empty = TRUE, arg = "x")
  y <- as_coordinates(y, allow_na = TRUE, empty = TRUE, arg = "y")
  if (length(x) != length(y)) {
    abort_input("{.arg x} has {length(x)} value{?s} and {.arg y} has {length(y)}. Give one each.")
  }
  if (anyNA(y)) inform_user("{sum(is.na(y))} missing value{?s} of {.arg y} {?is a gap/are gaps}.")
  belief <- belief_after(learner, x[!is.na(y)], y[!is.na(y)], sum(!is.na(y[seq_len(known)])))
  check_belief(belief)
  belief$averages <- TRUE
  belief
}

# From points in the order seen, of which the first were `known` before any was taught.
belief_after <- function(learner, x, y, known = 0) {
  if (!isTRUE(learner$ordered)) {
    sorted <- order(x, y)
    return(form_belief(learner, x[sorted], y[sorted]))
  }
  learner$known <- known
  form_belief(learner, x, y)
}

# A prompt's points in the order seen, with the number that were `known`.
seen_points <- function(prompt) {
  seen <- order(prompt[["pick"]] %||% seq_along(prompt$x))
  list(x = prompt$x[seen], y = prompt$y[seen], known = sum(prompt[["pick"]] == 0))
}

prompt_belief <- function(learner, prompt) rlang::exec(belief_after, learner, !!!seen_points(prompt))

# The generics that a learner implements. Only the first has no default.

# From checked points to a belief. They are sorted by x, unless the learner is `ordered`.
form_belief <- function(learner, x, y) UseMethod("form_belief")

# Refuses a belief that no researcher could have meant.
check_belief <- function(belief) UseMethod("check_belief")

#' @export
check_belief.default <- function(belief) invisible()

# The declarations of the parameters that vary from person to person. `curves` are all that a design shows.
# `sizes` counts each prompt's distinct x, by trial, or in a run model the longest run's, whose attribute
# "points" counts repeats too. It is NULL for lessons.
learner_parameters <- function(learner, curves, sizes) UseMethod("learner_parameters")

#' @export
learner_parameters.default <- function(learner, curves, sizes) list()

# The learner with its parameters set from a named list, which may also hold a teacher's.
with_setting <- function(learner, setting) UseMethod("with_setting")

#' @export
with_setting.default <- function(learner, setting) learner

# A named list of the learners that must be compared beside this one, for a fair test of it.
rival_learners <- function(learner) UseMethod("rival_learners")

#' @export
rival_learners.default <- function(learner) list()

# The shortest prompt that the learner can use.
fewest_points <- function(learner) UseMethod("fewest_points")

#' @export
fewest_points.default <- function(learner) 0

# The learner with whatever was left to the design settled, from the design's origin; see design_origin().
for_design <- function(learner, origin) UseMethod("for_design")

#' @export
for_design.default <- function(learner, origin) learner

# The learner that meets each of some prompts, once it has estimated whatever no person's parameter affects.
# A prompt has `x`, `y`, an `id` and a `condition`.
settled_learners <- function(learner, prompts) UseMethod("settled_learners")

#' @export
settled_learners.default <- function(learner, prompts) rep(list(learner), length(prompts))

# The learner as the core takes it, for settings with the given names. By default the core calls back.
core_learner <- function(learner, setting_names) UseMethod("core_learner")

#' @export
core_learner.default <- function(learner, setting_names) {
  learn <- function(setting, x, y, known) {
    belief_after(with_setting(learner, as.list(stats::setNames(setting, setting_names))), x, y, known)
  }
  core_r_learner(learn, fewest_points(learner))
}

# A matrix with a row for each option of each trial and a column for each setting.
score_trials <- function(learner, trials, settings) UseMethod("score_trials")

#' @export
score_trials.default <- function(learner, trials, settings) {
  jobs <- Map(list, trial = curves_by_trial(trials), learner = settled_learners(learner, trial_prompts(trials)))
  do.call(rbind, map_jobs(jobs, score_trial, settings = settings))
}

# For a learner that the core runs by itself.
scores_in_core <- function(learner, trials, settings) {
  layout <- core_layout(trials, learner)
  do.call(cbind, lapply(settings, function(setting) {
    core <- core_learner(with_setting(learner, setting), character())
    core_scores(core, layout, learner$rule, numeric())
  }))
}

score_trial <- function(job, settings) {
  score <- function(setting) {
    belief <- prompt_belief(with_setting(job$learner, setting), job$trial$prompt)
    vapply(job$trial$others, function(option) {
      core_score_option(belief_moments(belief, option$x), option$y, job$learner$rule)
    }, numeric(1))
  }
  with_context(paste0("Can't score trial ", quoted(job$trial$id), "."), unname(do.call(cbind, lapply(settings, score))))
}

cannot_learn <- function(prompt) paste0("Can't learn the prompt of trial ", quoted(prompt$id), ".")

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
  check_version(x)
  print_lines("Learner: ", format(x))
  if (!is.null(x$rule)) print_lines("Choice rule: ", x$rule)
  invisible(x)
}
