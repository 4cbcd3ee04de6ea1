# Scoring teachers by how well their learners did on the trials of lesson_trials().

#' @rdname lesson_trials
#' @export
score_teachers <- function(trials, responses) {
  check_class(trials, "funclearn_trials", "lesson_trials")
  if (is.null(trials[["lessons"]])) {
    abort_input("{.arg trials} must come from {.fn lesson_trials} or {.fn iterated_trials}.")
  }
  are_choices <- inherits(trials, "funclearn_choice_trials")
  if (are_choices) {
    answers <- choices_scored_by_target(trials, responses)
    measure <- "Share of choices of the target"
  } else {
    answers <- drawings_scored_by_target(trials, responses)
    measure <- "RMSE of the learners' drawings"
  }
  lesson <- vec_slice(trials$lessons, match(answers$trial, trials$lessons$trial))
  scores <- data_frame(
    lesson[c("teacher", "task")],
    learner = answers$participant,
    score = answers$score
  )
  table <- summarise_by(scores, "teacher", function(own) one_teachers_score(own, are_choices))
  table$adjusted <- adjusted_scores(scores, table$teacher)
  best_first <- order(table$score, decreasing = are_choices)
  structure(
    vec_slice(table, best_first),
    class = c("funclearn_teacher_scores", "data.frame"),
    participants = answers$participant,
    measure = measure
  )
}

# Returns a row for each choice, whose `score` is 1 for the target and 0 for a foil.
choices_scored_by_target <- function(trials, responses) {
  model <- model_for(trials, guessing_learner())
  answers <- attach_responses(model, numbered_rows(responses))$responses
  answers$score <- as.double(answers$choice == "target")
  answers
}

# Returns a row for each drawing, whose `score` is its RMSE from the target.
drawings_scored_by_target <- function(trials, responses) {
  answers <- drawings_at_targets(trials, responses)
  target_sizes <- vapply(trial_targets(trials), function(target) length(target$x), integer(1))
  covered <- vapply(answers$curve, nrow, integer(1))
  partial <- which(covered < 0.8 * target_sizes[answers$index])
  refuse_any(partial, c(
    paste(
      "Some drawings cover under 80% of their target:",
      "{first_few(describe_responses(answers, partial))}."
    ),
    i = "Their errors can't be set beside the others', so leave them out."
  ))
  rmse <- function(curve) sqrt(mean((curve$y - curve$truth)^2))
  answers$score <- vapply(answers$curve, rmse, numeric(1))
  answers
}

# Summarises one teacher's rows of the scores, with an interval over their learners.
one_teachers_score <- function(scores, are_choices) {
  by_learner <- c(tapply(scores$score, scores$learner, mean))
  interval <- mean_interval(by_learner, name = "score")
  if (are_choices) {
    # Learners who all score alike give a t interval of no width, so the exact one widens it.
    exact <- stats::binom.test(sum(scores$score), nrow(scores))$conf.int
    interval$lower <- min(interval$lower, exact[1])
    interval$upper <- min(max(interval$upper, exact[2]), 1)
  }
  interval$lower <- max(interval$lower, 0)
  c(list(learners = length(by_learner), responses = nrow(scores)), interval)
}

# Returns each teacher's mean, had they taught every task to every learner, or NA if teachers and
# tasks can't be told apart. Unless every learner met several teachers, learners are left out of the
# regression, as the level of one who met a single teacher would be that teacher's.
adjusted_scores <- function(scores, teachers) {
  # A column of 0 and 1 for each level but the first.
  indicators <- function(labels, levels) outer(labels, levels[-1], `==`) + 0
  design <- cbind(
    indicators(scores$teacher, teachers),
    indicators(scores$task, unique(scores$task))
  )
  # Taking out each learner's mean is the same as giving each a column.
  teachers_met <- tapply(scores$teacher, scores$learner, vctrs::vec_unique_count)
  block <- if (all(teachers_met > 1)) scores$learner else rep(1, nrow(scores))
  centred <- function(values) values - stats::ave(values, block)
  design <- matrix(apply(design, 2, centred), nrow = nrow(scores))

  coefficients <- stats::lm.fit(design, centred(scores$score))$coefficients
  if (anyNA(coefficients)) {
    return(NA_real_)
  }
  effects <- c(0, unname(coefficients[seq_along(teachers[-1])]))
  mean_effect <- mean(effects[match(scores$teacher, teachers)])
  mean(scores$score) + effects - mean_effect
}
