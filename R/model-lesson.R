lesson_model <- function(teacher, tasks, order = "known", lapse = TRUE, click_noise = FALSE,
                         n_points = 3) {
  teachers <- as_strategies(teacher)
  tasks <- as_task_list(tasks)
  check_option(order, c("known", "unknown"))
  check_flag(lapse)
  check_flag(click_noise)
  check_count(n_points, upper = 1000)
  guesses <- all(vapply(teachers, inherits, logical(1), "funclearn_random"))
  step <- stats::median(unlist(lapply(tasks, function(task) diff(task$candidates))))
  span <- max(vapply(tasks, function(task) diff(range(task$candidates)), numeric(1)))
  if (span == 0) abort_input("A task needs two candidates or more to be fitted.")
  weights <- if (length(teachers) > 1) paste0("weight_", names(teachers))
  parameters <- c(
    list(beta = if (guesses) {
      discrete_parameter(0)
    } else {
      continuous_parameter(c(0.01, 200), limits = c(0, Inf), starts = c(1, 8, 100))
    }),
    if (lapse && !guesses) list(lapse = proportion_parameter()),
    if (click_noise) {
      list(click_sd = continuous_parameter(
        c(step / 20, span / 4),
        limits = c(0, span / 4), starts = pmin(c(0.5, 2) * step, span / 4)
      ))
    },
    rlang::rep_named(as.character(weights), list(proportion_parameter(0.5)))
  )
  model <- new_model(
    "lesson", paste(vapply(teachers, `[[`, "", "name"), collapse = " + "), task_info(tasks),
    imagined_parameters(teachers, tasks), parameters,
    resolution = 10, recipe = list(teacher, order = order, lapse = lapse, click_noise = click_noise),
    teachers = teachers, tasks = tasks, ordered = order == "known", n_points = n_points,
    weights = weights, plans_sets = isTRUE(teachers[[1]]$plans_sets)
  )
  # The weights sum to 1.
  model$df <- model$df - (length(weights) > 0)
  model
}

as_strategies <- function(teacher) {
  if (!rlang::is_bare_list(teacher)) {
    check_teacher(teacher)
    return(list(teacher))
  }
  check_named_list(teacher)
  check_size(length(teacher), 8, "strategies in a mixture")
  for (each in teacher) {
    check_teacher(each, "teacher")
    if (isTRUE(each$plans_sets) && length(teacher) > 1) {
      abort_input(c(
        "A mixture chooses a strategy for each pick, so it cannot hold a planner of whole sets.",
        i = "Use {.code optimal_teacher(\"greedy\")}."
      ))
    }
  }
  teacher
}

# The free parameters of the learners whom the teachers have in mind, which must all be the same.
imagined_parameters <- function(teachers, tasks) {
  curves <- lapply(tasks, function(task) {
    list(x = task$candidates, y = target_heights(task, task$candidates))
  })
  learners <- lapply(Filter(function(teacher) teacher$models_learner, teachers), function(teacher) {
    lapply(tasks, function(task) imagined_task(teacher, task)$learner)
  })
  learners <- unique(unlist(learners, recursive = FALSE, use.names = FALSE))
  if (length(unique(lapply(learners, function(learner) learner[["free"]] %||% list()))) > 1) {
    abort_input("The learners whom the teachers have in mind must have the same {.arg free} parameters.")
  }
  # A window is left to the learner, since the points that it sees grow during a lesson.
  if (length(learners) == 0 || length(learners[[1]][["free"]]) == 0) {
    return(list())
  }
  learner_parameters(learners[[1]], curves, lengths(lapply(curves, `[[`, "x")))
}

standardise <- function(scores) {
  tolerance <- score_tolerance(scores)
  if (max(scores) - min(scores) <= tolerance) {
    return(0 * scores)
  }
  scores[scores >= max(scores) - tolerance] <- max(scores)
  (scores - mean(scores)) / stats::sd(scores)
}

# Each strategy with the task as it sees it, for one setting of the learner in mind.
strategies_for <- function(model, task, setting) {
  lapply(model$teachers, function(teacher) {
    imagined <- imagined_task(teacher, task)
    if (teacher$models_learner && length(setting) > 0) {
      imagined$learner <- with_setting(imagined$learner, setting)
    }
    list(teacher = teacher, task = imagined)
  })
}

# A column for each strategy, with -Inf for candidates that cannot be picked. A planner picks one
# point at a time only when it lapses, and then at random.
pick_scores <- function(model, strategies, taught) {
  open <- open_candidates(strategies[[1]]$task, taught)
  vapply(strategies, function(each) {
    scores <- ifelse(open, 0, -Inf)
    if (!model$plans_sets) {
      scores[open] <- standardise(teacher_scores(each$teacher, each$task, taught)[open])
    }
    scores
  }, numeric(length(open)))
}

set_scores <- function(task, n) {
  x <- task$candidates[open_candidates(task)]
  search <- utility_search(task$learner, task, numeric(), x, environment())
  check_size(
    count_sets(length(x), n, task$repeats), min(search$quick_sets, 1e6), "sets for a planner",
    "Fit `optimal_teacher(\"greedy\")`, or use fewer candidates."
  )
  standardise(search$all(n))
}

#' @export
model_state.funclearn_lesson_model <- function(model, setting, rows) {
  Map(function(task, x) {
    strategies <- strategies_for(model, task, setting)
    n <- length(x)
    histories <- if (model$ordered) {
      lapply(seq_len(n) - 1, seq_len)
    } else {
      lapply(seq_len(2^n - 1) - 1, function(subset) bitwAnd(subset, 2^(seq_len(n) - 1)) > 0)
    }
    scores <- lapply(histories, function(earlier) pick_scores(model, strategies, x[earlier]))
    c(
      list(
        candidates = task$candidates, cells = nearest_candidates(task, x), ordered = model$ordered,
        scores = do.call(cbind, scores), repeats = task$repeats
      ),
      if (model$plans_sets) list(set_scores = set_scores(strategies[[1]]$task, n))
    )
  }, model$tasks[model$responses$index[rows]], model$responses$x[rows])
}

core_lesson_parameters <- function(model, values) {
  weights <- unlist(values[model$weights]) %||% 1
  list(
    beta = values$beta, lapse = values[["lapse"]] %||% 0, click_sd = values[["click_sd"]] %||% 0,
    weights = weights / sum(weights)
  )
}

#' @export
state_loglik.funclearn_lesson_model <- function(model, state, parameters) {
  core_lesson_loglik(state, core_lesson_parameters(model, parameters))
}

# Errors can be put down to a low beta or to lapses, and each account has its own hill.
#' @export
fit_state.funclearn_lesson_model <- function(model, state, fixed, start) {
  if (!is_free(model$parameters$beta) || "beta" %in% names(fixed)) {
    return(NextMethod())
  }
  fits <- lapply(model$parameters$beta$starts, function(beta) {
    model$parameters$beta$starts <- beta
    fit_state.default(model, state, fixed, NULL)
  })
  climbed <- fits[[which.max(logliks_of(fits))]]
  certain <- fit_state.default(model, state, c(fixed, beta = Inf), climbed)
  if (climbed$beta > 0 && certain$loglik >= climbed$loglik - loglik_tie) certain else climbed
}

# Weights that are not held share what the held ones leave.
#' @export
constrain.funclearn_lesson_model <- function(model, values, held) {
  held <- if (!all(model$weights %in% held)) intersect(model$weights, held)
  loose <- setdiff(model$weights, held)
  left <- 1 - Reduce(`+`, values[held], 0)
  if (any(left < -1e-9)) abort_input("{.arg {held}} must not sum to more than 1.")
  shares <- lapply(values[loose], pmax, .Machine$double.xmin)
  values[loose] <- lapply(shares, function(share) pmax(left, 0) * share / Reduce(`+`, shares))
  values
}

#' @export
guess_loglik.funclearn_lesson_model <- function(model) {
  model$teachers <- list(random_teacher())
  model$plans_sets <- FALSE
  state <- model_state(model, list(), seq_len(nrow(model$responses)))
  click_sd <- model$parameters[["click_sd"]]$starts[2] %||% 0
  core_lesson_loglik(state, list(beta = 0, lapse = 0, click_sd = click_sd, weights = 1))
}

#' @export
model_data.funclearn_lesson_model <- function(model) {
  list(
    responses = c(model$responses[c("participant", "trial", "x")], ordered = model$ordered),
    stimuli = shown_tasks(model$tasks[unique(model$responses$index)])
  )
}

shown_tasks <- function(tasks) lapply(tasks, `[`, c("candidates", "known", "table"))

#' @export
predict_responses.funclearn_lesson_model <- function(model, people) {
  new_table(
    !!!model$responses[c("participant", "trial")],
    probability = exp(pointwise_loglik(model, people))
  )
}

#' @export
response_statistics.funclearn_lesson_model <- function(model) {
  points <- stack_rows(Map(function(task, x) {
    ends <- range(task$candidates)
    gaps <- vapply(seq_along(x), function(i) min(abs(x[i] - c(task$known, x[-i])), diff(ends)), 1)
    list(position = (x - ends[1]) / diff(ends), gap = gaps / diff(ends))
  }, model$tasks[model$responses$index], model$responses$x))
  fifths <- tabulate(findInterval(points$position, 1:4 / 5) + 1, 5) / nrow(points)
  c(
    stats::setNames(fifths, paste("share in fifth", 1:5)),
    "distance to the nearest point" = mean(points$gap)
  )
}
