#' From lessons to learners
#'
#' `lesson_trials()` turns lessons into the prompts of a study, with a trial for each. Each teacher's lessons form a
#' condition. `score_teachers()` then says how well each teacher's learners did. `iterated_trials()` turns the learners'
#' drawings into the prompts of the next generation. The target stays the first function, so each generation's score
#' says how far the chain has drifted from it.
#'
#' A drawing trial's target is the task's function at its targets. A choice trial has that as the option `"target"`,
#' beside foils that are drawn from the belief of the task's learner. Foils that pass through the whole lesson test what
#' people infer from it. But a better lesson leaves them less room to differ, so they are no measure of teaching.
#'
#' @param tasks A `funclearn_task`, or a list of them, as for [fit_lessons()].
#' @param lessons A data frame with a row for each point taught: `participant` (the teacher), `trial` (the task), `x`
#'   and optionally `pick`, the order, which is otherwise that of the rows. Heights come from the task. Or a list of
#'   lessons from [teach()], named by their teachers, for one task.
#' @param type A string: `"drawing"` or `"choice"`.
#' @param n_options A whole number of options in each choice trial.
#' @param foils_after A string: whether foils are drawn from the belief after the `"known"` points, and so are the same
#'   for every teacher of a task, or after the `"lesson"`, so that they pass through all of its points.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @return `lesson_trials()` and `iterated_trials()` return drawing or choice trials, whose prompts have a `pick`. Their
#'   `lessons` is a data frame of each `trial`, its `teacher`, its `task` and, after iterating, the `parent` trial.
#'
#'   `score_teachers()` returns a data frame with a row for each `teacher`, best first, and an `autoplot()` method. It
#'   has
#'   the number of `learners` and of `responses`, and their mean `score`: a drawing's RMSE from the target, or the
#'   share of
#'   choices of the target. `lower` and `upper` are a 95% t interval over learners, which for choices is never
#'   narrower than the exact binomial one. `adjusted` is the score after
#'   allowing for which tasks and learners each teacher had, by least squares, or `NA` if those can't be told apart.
#' @examples
#' naive <- gp_learner(rbf_kernel(1.5), noise_sd = 0.1)
#' task <- teaching_task(function(x) sin(x) + x / 5, seq(0, 10, by = 0.5), known = 5, naive)
#' lessons <- list(
#'   Random = teach(random_teacher(), task, 3, seed = 1),
#'   Optimal = teach(optimal_teacher(), task, 3)
#' )
#' trials <- lesson_trials(task, lessons)
#' drawings <- simulate_drawings(naive, trials, n = 8, error_sd = 0.1, seed = 1)
#' score_teachers(trials, drawings)
#' iterated_trials(trials, drawings, n_points = 4, seed = 1)
#' @export
lesson_trials <- function(tasks, lessons, type = "drawing", n_options = 3, foils_after = "known", seed = NULL) {
  tasks <- tasks_for(tasks, lessons)
  check_option(type, c("drawing", "choice"))
  check_count(n_options, 2, 9)
  check_option(foils_after, c("known", "lesson"))
  given <- given_lessons(tasks, lessons)
  foils <- function(task, taught) {
    draws <- if (type == "choice") draw_curves(task_belief(task, taught), unique(task$targets), n_options - 1)
    lapply(seq_len(NCOL(draws) * !is.null(draws)), function(k) {
      list(curve = paste0("foil", k), x = unique(task$targets), y = draws[, k])
    })
  }
  # Functions that were drawn from the prior with this same seed would otherwise be their own foils.
  curves <- with_seed(job_seeds(1, seed), {
    shared <- lapply(tasks, foils, numeric())
    Map(function(task, name, taught) {
      pick <- c(integer(length(task$known)), seq_along(taught))
      stack_rows(c(
        list(c(curve = "prompt", task_points(task, c(task$known, taught)), list(pick = pick))),
        list(c(curve = "target", task_points(task, unique(task$targets)))),
        if (foils_after == "known") shared[[name]] else foils(task, taught)
      ))
    }, tasks[given$trial], given$trial, given$x)
  })
  taught_trials(if (type == "drawing") drawing_trials else choice_trials, curves, given$participant, given$trial)
}

# A row for each lesson, with its points as `x`.
given_lessons <- function(tasks, lessons) {
  if (inherits(lessons, "funclearn_lesson")) lessons <- stats::setNames(list(lessons), lessons$teacher$name)
  if (rlang::is_bare_list(lessons)) {
    check_named_list(lessons)
    lessons <- stack_rows(Map(function(lesson, teacher) {
      check_class(lesson, "funclearn_lesson", "teach", "lessons")
      task <- names(Filter(function(task) identical(shown_in(list(task)), shown_in(list(lesson$task))), tasks))
      if (length(task) == 0) abort_input("The lesson {.val {teacher}} is of none of the {.arg tasks}.")
      list(participant = teacher, trial = task[1], x = lesson$x)
    }, lessons, names(lessons)))
  }
  model <- model_for(tasks, random_teacher(), click_noise = TRUE)
  with_context(
    "Can't use `lessons`, which are read like the `responses` of `fit_lessons()`.",
    attach_responses(model, numbered_rows(lessons, "lessons"))$responses
  )
}

taught_trials <- function(make, curves, teacher, task, parent = NULL) {
  lessons <- data_frame(
    trial = paste(teacher, parent %||% task, sep = ":"), teacher = teacher, task = task, parent = parent
  )
  keys <- vctrs::vec_rep_each(data_frame(trial = lessons$trial, condition = teacher), vapply(curves, nrow, 1L))
  trials <- suppressMessages(make(data_frame(keys, stack_rows(curves))), "funclearn_message")
  replace(trials, "lessons", list(lessons))
}

#' @rdname lesson_trials
#' @param trials Drawing trials or, for `score_teachers()`, any trials from these functions.
#' @param responses A data frame of the learners' drawings or choices, as for [fit_drawings()] or [fit_choices()].
#' @param n_points A whole number of points to pass on from each drawing. They are picked at random among the target's
#'   `x` that the drawing covers.
#' @export
iterated_trials <- function(trials, responses, n_points, seed = NULL) {
  if (inherits(trials, "funclearn_choice_trials")) {
    abort_input("Only drawings can be passed on, and these are choice trials.")
  }
  trials <- as_drawing_trials(trials)
  check_count(n_points, upper = 1000)
  drawings <- drawings_at_targets(trials, responses)
  short <- which(vapply(drawings$curve, nrow, 1) < n_points)
  refuse_any(short, c(
    "Some drawings have only {nrow(drawings$curve[[short[1]]])} of their target's {.field x} to pass on.",
    x = "See {first_few(describe_responses(drawings, short))}.",
    i = "Lower {.arg n_points}, or leave those drawings out."
  ))
  curves <- with_seed(seed, Map(function(curve, target) {
    passed <- curve[sample.int(nrow(curve), n_points), ]
    stack_rows(list(
      list(curve = "prompt", x = passed$x, y = passed$y, pick = seq_len(n_points)),
      c(curve = "target", target[c("x", "y")])
    ))
  }, drawings$curve, trial_targets(trials)[drawings$index]))
  task <- trials$lessons$task[match(drawings$trial, trials$lessons$trial)] %||% drawings$trial
  taught_trials(drawing_trials, curves, drawings$participant, task, drawings$trial)
}

# A row for each drawing, whose `curve` has its height `y` and the `truth` at each target that it covers.
drawings_at_targets <- function(trials, responses) {
  model <- attach_responses(model_for(trials, guessing_learner(), resolution = 200), drawings_in(trials, responses))
  drawings <- model$responses
  drawings$curve <- Map(function(x, y, target) {
    # A pen stops a little short of the ends.
    covered <- abs(target$x - pmin(pmax(target$x, min(x)), max(x))) <= 0.025 * diff(range(target$x))
    y <- if (length(x) > 1) stats::approx(x, y, target$x, rule = 2)$y else y
    vec_slice(data_frame(x = target$x, y = y, truth = target$y), covered)
  }, drawings$x, drawings$y, required_targets(trials, drawings$index))
  drawings
}

#' @rdname lesson_trials
#' @export
score_teachers <- function(trials, responses) {
  check_class(trials, "funclearn_trials", "lesson_trials")
  if (is.null(trials[["lessons"]])) {
    abort_input("{.arg trials} must come from {.fn lesson_trials} or {.fn iterated_trials}.")
  }
  chooses <- inherits(trials, "funclearn_choice_trials")
  if (chooses) {
    answers <- attach_responses(model_for(trials, guessing_learner()), numbered_rows(responses))$responses
    score <- as.double(answers$choice == "target")
  } else {
    answers <- drawings_at_targets(trials, responses)
    score <- vapply(answers$curve, function(curve) sqrt(mean((curve$y - curve$truth)^2)), 1)
    target_sizes <- lengths(lapply(trial_targets(trials), `[[`, "x"))
    partial <- which(vapply(answers$curve, nrow, 1) < 0.8 * target_sizes[answers$index])
    refuse_any(partial, c(
      "Some drawings cover under 80% of their target: {first_few(describe_responses(answers, partial))}.",
      i = "Their errors can't be set beside the others', so leave them out."
    ))
  }
  lesson <- vec_slice(trials$lessons, match(answers$trial, trials$lessons$trial))
  scores <- data_frame(lesson[c("teacher", "task")], learner = answers$participant, score = score)
  table <- summarise_by(scores, "teacher", function(own) {
    means <- c(tapply(own$score, own$learner, mean))
    score <- mean_interval(means, name = "score")
    exact <- if (chooses) stats::binom.test(sum(own$score), nrow(own))$conf.int
    score$lower <- max(min(score$lower, exact[1]), 0)
    score$upper <- min(max(score$upper, exact[2]), if (chooses) 1)
    c(list(learners = length(means), responses = nrow(own)), score)
  })
  table$adjusted <- adjusted_scores(scores, table$teacher)
  structure(
    vec_slice(table, order(table$score, decreasing = chooses)),
    class = c("funclearn_teacher_scores", "data.frame"), participants = answers$participant,
    measure = if (chooses) "Share of choices of the target" else "RMSE of the learners' drawings"
  )
}

# Each teacher's mean, had they taught every task to every learner. Learners who met only one teacher are left out of
# the model, as their level would be that teacher's.
adjusted_scores <- function(scores, teachers) {
  indicators <- function(labels, levels = unique(labels)) outer(labels, levels, `==`) + 0
  crossed <- all(tapply(scores$teacher, scores$learner, vctrs::vec_unique_count) > 1)
  design <- cbind(indicators(scores$teacher, teachers), indicators(scores$task)[, -1, drop = FALSE])
  # Taking out each learner's mean is the same as giving each a column.
  centred <- function(values) values - stats::ave(values, if (crossed) scores$learner else 0 * values)
  fit <- stats::lm.fit(matrix(apply(design[, -1, drop = FALSE], 2, centred), nrow(design)), centred(scores$score))
  effects <- c(0, unname(fit$coefficients[seq_along(teachers[-1])]))
  adjusted <- mean(scores$score) + effects - mean(effects[match(scores$teacher, teachers)])
  if (anyNA(fit$coefficients)) NA_real_ else adjusted
}
