# The model of lessons: a softmax of a teacher's scores for each point, or for each whole set. Its
# design is a list of tasks.

#' @export
model_for.funclearn_task <- function(design, agent, ranges = NULL, ...) {
  model_for(list(design), agent, ranges, ...)
}

#' @export
model_for.list <- function(design, agent, ranges = NULL, order = "known", lapse = TRUE,
                           click_noise = FALSE, n_points = 3, reference_scales = NULL, ...) {
  check_method(design)
  teachers <- as_strategies(agent)
  tasks <- as_task_list(design)
  check_option(order, c("known", "unknown", "exact"))
  check_flag(lapse)
  check_flag(click_noise)
  check_count(n_points, upper = 1000)

  curves <- lapply(tasks, function(task) task_points(task, task$candidates))
  reference_scales <- reference_scales %||% guessed_length_scales(teachers, tasks, curves)
  # For each teacher, whom they have in mind in each task, and what they make of that task.
  minded <- lapply(teachers, minded_learners, tasks, reference_scales)
  views_of <- function(teacher, learners) Map(fitted_view, unname(tasks), learners, list(teacher))
  views <- Map(views_of, teachers, minded)
  check_held_weights(teachers, ranges)
  if (!is_stretched(minded)) reference_scales <- NULL

  teacher_names <- vapply(teachers, `[[`, character(1), "name")
  new_model(
    "lesson", tasks, agent, task_info(tasks),
    columns = "x",
    settings = strategy_parameters(teachers, minded, views, curves),
    parameters = lesson_parameters(teachers, tasks, lapse, click_noise),
    ranges = ranges,
    baseline = random_teacher(),
    name = paste(teacher_names, collapse = " + "),
    description = c(
      describe_strategies(teachers, minded, views), reference_sentence(reference_scales)
    ),
    options = list(
      order = order,
      lapse = lapse,
      click_noise = click_noise,
      n_points = n_points,
      reference_scales = reference_scales
    ),
    optional = c("y", "pick"),
    teachers = teachers,
    views = views
  )
}

# The weights of a mixture that `ranges` holds must leave a way to sum to 1.
check_held_weights <- function(teachers, ranges) {
  given <- ranges[paste0("weight_", names(teachers))]
  held <- unlist(Filter(rlang::is_scalar_double, given))
  is_too_much <- sum(held) > 1 + 1e-9
  is_too_little <- length(held) == length(teachers) && sum(held) < 1 - 1e-9
  if (isTRUE(is_too_much || is_too_little)) {
    abort_input("The weights must sum to 1, but those in {.arg ranges} sum to {sum(held)}.")
  }
}

# The parameters of a lesson itself: beta, lapse, click_sd and then a weight for each teacher.
lesson_parameters <- function(teachers, tasks, lapse, click_noise) {
  click_sd <- click_parameter(tasks)
  guesses <- all(vapply(teachers, is_guessing, logical(1)))
  beta <- discrete_parameter(0)
  if (!guesses) {
    # Errors can be put down to a low beta or to lapses, and each account has its own hill.
    beta <- continuous_parameter(
      c(0.01, 200), 1.5,
      limits = c(0, Inf), spread = 0.5, starts = c(1, 8, 100)
    )
  }
  parameters <- list(
    beta = beta,
    lapse = parameter_if(lapse && !guesses, lapse_parameter()),
    click_sd = parameter_if(click_noise, click_sd)
  )
  words <- c(beta = "inverse temperature", click_sd = "SD of clicks")
  c(with_words(parameters, words), teacher_weights(teachers))
}

# Declares the SD by which a click misses its candidate, on the scale of the tasks' candidates.
click_parameter <- function(tasks) {
  candidates <- lapply(tasks, `[[`, "candidates")
  step <- stats::median(unlist(lapply(candidates, diff)))
  span <- max(vapply(candidates, function(x) diff(range(x)), numeric(1)))
  if (span == 0) {
    abort_input("A task needs two candidates or more to be fitted.")
  }
  continuous_parameter(
    range = c(step / 20, span / 4),
    typical = min(0.8 * step, span / 5),
    limits = c(0, span / 4),
    spread = 0.4,
    starts = pmin(c(0.5, 2) * step, span / 4)
  )
}

# A teacher who is alone has a weight of 1, which users do not see.
teacher_weights <- function(teachers) {
  if (length(teachers) == 1) {
    return(list(.weight = absent_parameter(1)))
  }
  weight <- proportion_parameter(1 / length(teachers), weight = TRUE)
  words <- paste("weight of", quoted(names(teachers)))
  stats::setNames(lapply(words, called, weight), paste0("weight_", names(teachers)))
}

#' @export
core_parameter_names.funclearn_lesson_model <- function(model) core_lesson_parameters()

#' @export
core_likelihood.funclearn_lesson_model <- function(model) {
  lessons <- model$responses
  met <- unique(lessons$index)
  strategy_of_lesson <- match(lessons$index, met)

  as_core_lesson <- function(strategy, task, x, ordered) {
    c(task_points(task, x), strategy = strategy, ordered = ordered)
  }
  tasks <- model$design[lessons$index]
  core_lessons <- Map(as_core_lesson, strategy_of_lesson, tasks, lessons$x, lessons$ordered)
  longest <- tapply(lessons$size, strategy_of_lesson, max)
  strategies <- Map(function(index, size) task_strategy(model, index, size), met, longest)
  core_lesson_likelihood(strategies, core_lessons)
}

#' @export
predict_responses.funclearn_lesson_model <- function(model, data, located, people) {
  check_columns(data, "x", "newdata")
  lessons <- gather_responses(model, data, located)
  lessons <- vec_slice(lessons, order(lessons$row))

  # A lesson has one row in the result, with the user's columns that are constant within it.
  of_points <- c(model$columns, model$optional, ".row")
  others <- vec_slice(data[!names(data) %in% of_points], unlist(lessons$rows))
  of_lessons <- group_values(others, rep(seq_len(nrow(lessons)), lessons$size))

  model$people <- people
  model$responses <- data_frame(vec_slice(located, lessons$row), lessons)
  model <- keep_responses(model, TRUE)
  loglik <- pointwise_loglik(model, model$people)
  beside_given(of_lessons, .row = data[[".row"]][lessons$row], probability = exp(loglik))
}

#' @export
response_sentence.funclearn_lesson_model <- function(model) {
  if (is_baseline(model)) {
    return(NULL)
  }
  plans_sets <- isTRUE(model$teachers[[1]]$plans_sets)
  softmax <- if (plans_sets) {
    "A teacher who planned chose among whole sets by a softmax of standardised log utility"
  } else {
    "Each point was picked by a softmax of the candidates' standardised scores"
  }
  c(
    paste0(softmax, ", with an inverse temperature."),
    order_sentence(model$options$order, model$responses),
    reference_sentence(model$options$reference_scales),
    if (model$options$click_noise) "Clicks missed their candidate with normal error.",
    lapse_sentence(model, paste(if (plans_sets) "planned lessons" else "picks", "was random"))
  )
}

order_sentence <- function(order, lessons) {
  summed <- "the likelihood was summed over the possible orders of a lesson's points."
  if (order == "unknown") {
    return(capitalised(summed))
  }
  sweepers <- length(unique(lessons$participant[!lessons$ordered]))
  paste0(
    "Points were modelled in the order in which they were picked.",
    if (sweepers > 0) {
      paste(" For the", sweepers, "who tended to click from one side to the other,", summed)
    }
  )
}
