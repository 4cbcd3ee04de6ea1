#' Choice trials from your own curves
#'
#' A trial is a prompt and two or more options. Trials may differ in their number of options and
#' curves in their length. Ids and labels are kept as text and sorted, so the order of the rows
#' changes nothing.
#'
#' To study people's priors, leave out a trial's prompt. Its options must then span the same `x`. A Gaussian process
#' scores them by its prior; MaxEnt, and any learner that estimates from the prompt, cannot.
#'
#' For different stimuli for each person, give every stimulus its own `trial` id, or add a
#' `participant` column. A trial that has a participant is shown as `"participant/trial"`, and that
#' participant's responses may use the plain id.
#'
#' @param curves A data frame with a row for each point: `trial`, `curve` (`"prompt"` or an option's
#'   label), numeric `x` and `y`, and optionally `condition` and `participant`. A prompt that is a lesson may have
#'   `pick`: 0 for points that were known, and then the order of teaching. Otherwise it is seen from left to right.
#' @param kernels For [ideal_observer()]: the true `funclearn_kernel`, or a list of them named by
#'   condition. `NULL` if unknown.
#' @param noise_sd For [ideal_observer()]: the true noise SD, as a number or a numeric vector named
#'   by condition.
#' @return A `funclearn_choice_trials` object, with `print()`, `subset()` and `autoplot()`.
#'   `as.data.frame()` gives the layout of `curves`.
#' @examples
#' curves <- data.frame(
#'   trial = 1,
#'   curve = rep(c("prompt", "rising", "flat"), c(10, 4, 4)),
#'   x = c(1:10, 11:14, 11:14),
#'   y = c(1, 3, 2, 5, 4, 6, 5, 8, 7, 9, 9, 12, 11, 14, 9, 9, 9, 9)
#' )
#' trials <- choice_trials(curves)
#' score_options(maxent_learner(window = 2), trials)
#' autoplot(trials)
#' @export
choice_trials <- function(curves, kernels = NULL, noise_sd = 0) {
  trials <- new_trials(as_points(curves), "funclearn_choice_trials", kernels, noise_sd)
  if (any(prompt_sizes(trials) == 0)) check_promptless(trials)
  lonely <- trials$info$trial[options_per_trial(trials) < 2]
  refuse_any(lonely, c(
    "In {.arg curves}, there are fewer than two options for
    {describe_rows(quoted(lonely), noun = 'trial')}.",
    i = "Give each option its own label in {.field curve}."
  ))
  check_size(max(trial_options(trials)$size), size_limits$joint_points, "points in one option")
  check_distinct_x(trials)
  check_distinct_labels(trials)
  trials
}

check_distinct_labels <- function(trials) {
  options <- trial_options(trials)
  twin <- anyDuplicated(paste(options$trial, plain_decimals(options$curve)))
  if (twin > 0) {
    abort_input(c(
      "In trial {.val {trials$info$trial[options$trial[twin]]}}, {.val {options$curve[twin]}} and another option's
      label are the same number.",
      i = "A file cannot keep them apart, so rename one."
    ))
  }
}

# An option with two heights at one x is most often two stimuli that share an id.
check_distinct_x <- function(trials) {
  curve <- rep(seq_len(nrow(trials$curves)), trials$curves$size)
  repeating <- unique(curve[-1][diff(curve) == 0 & diff(trials$x) == 0])
  repeating <- repeating[trials$curves$curve[repeating] != "prompt"]
  if (length(repeating) > 0) {
    ids <- unique(trials$info$trial[trials$curves$trial[repeating]])
    abort_input(c(
      "In {.arg curves}, a curve other than the prompt repeats an {.field x} in
      {describe_rows(quoted(ids), noun = 'trial')}.",
      i = "Remove duplicated rows, and give different stimuli different {.field trial} ids."
    ))
  }
}

check_choice_trials <- function(trials, arg = rlang::caller_arg(trials)) {
  check_class(trials, "funclearn_choice_trials", "choice_trials", arg)
}

trial_options <- function(trials) vec_slice(trials$curves, which(trials$curves$curve != "prompt"))

options_per_trial <- function(trials) tabulate(trials$curves$trial) - 1L

#' @export
print.funclearn_choice_trials <- function(x, ...) {
  check_version(x)
  print_trials(x, "choice")
  print_lines("Options: ", first_few(sorted_labels(trial_options(x)$curve)))
  invisible(x)
}

#' Score each option
#'
#' A score says how well an option continues its prompt, in a learner's eyes, and [fit_choices()] turns scores into
#' choices. The learner's `rule` sets the score, and either rule works with any learner.
#'
#' * **Likelihood** asks how probable the option is. It is the option's log density given the prompt. Where a trial's
#'   options differ in length, the units of `y` would favour one, so fits measure `y` in SDs of the prompt.
#' * **Typicality** asks whether the option surprises the learner as much as it expects to be surprised, neither more
#'   nor less. The learner predicts each point of the option from those before it, and the errors are its one-step
#'   residuals. The score is minus the log of their Kullback-Leibler divergence from what it expects,
#'   \eqn{KL = (s^2 + m^2 - 1) / 2 - \log s}. Here \eqn{m} and
#'   \eqn{s} are the mean and SD (dividing by their number) of the option's one-step residuals, each
#'   divided by its predicted SD. The first residuals use the end of the prompt. \eqn{KL} is at
#'   least \eqn{10^{-12}}, and an option needs two points or more.
#'
#' @param learner A `funclearn_learner`, such as [maxent_learner()] or [ideal_observer()].
#' @param trials A `funclearn_choice_trials` object; see [choice_trials()].
#' @return A data frame with `trial`, `option` and `score`. Where the learner has several candidate
#'   windows or kernel parameters, each has its own rows and a column names it.
#' @examples
#' score_options(maxent_learner(window = c(2, 40)), typicality_trials(n = 2, seed = 1))
#' @export
score_options <- function(learner, trials) {
  check_learner_class(learner)
  check_choice_trials(trials)
  learner <- for_design(learner, design_origin(trials))
  check_prompted(learner, trials)
  settings <- trial_parameters(learner, trials)
  values <- lapply(settings, grid_values)
  grid <- combinations(values)
  options <- trial_options(trials)
  data_frame(
    trial = rep(trials$info$trial[options$trial], length(grid)), option = rep(options$curve, length(grid)),
    score = as.vector(checked_scores(learner, trials, grid)),
    !!!lapply(crossed(values)[names_where(settings, is_free)], rep, each = nrow(options))
  )
}

checked_scores <- function(learner, trials, settings) {
  options <- trial_options(trials)
  describe_trials <- function(rows) {
    describe_rows(quoted(unique(trials$info$trial[options$trial[rows]])), noun = "trial")
  }
  if (identical(learner$rule, "typicality") && any(options$size < 2)) {
    abort_input(c(
      "The typicality rule needs options of two points or more.",
      x = "An option has one point in {describe_trials(options$size < 2)}.",
      i = "Use {.code rule = \"likelihood\"}."
    ))
  }
  check_size(
    as.double(nrow(options)) * length(settings), size_limits$values, "scores",
    "Use fewer trials or fewer candidate settings."
  )
  scores <- score_trials(learner, trials, settings)
  if (!all(is.finite(scores))) {
    abort_input(c(
      "A score is not finite in {describe_trials(rowSums(!is.finite(scores)) > 0)}.",
      i = "Check that the options are in the units of the prompt."
    ))
  }
  scores
}
