#' @export
model_for.funclearn_task <- function(design, agent, ranges = NULL, ...) model_for(list(design), agent, ranges, ...)

#' @export
model_for.list <- function(design, agent, ranges = NULL, order = "known", lapse = TRUE, click_noise = FALSE,
                           n_points = 3, reference_scales = NULL, ...) {
  check_method(design)
  teachers <- as_strategies(agent)
  tasks <- as_task_list(design)
  check_option(order, c("known", "unknown"))
  check_flag(lapse)
  check_flag(click_noise)
  check_count(n_points, upper = 1000)
  curves <- lapply(tasks, function(task) task_points(task, task$candidates))
  reference_scales <- reference_scales %||% guessed_length_scales(teachers, tasks, curves)
  # For each teacher, whom they have in mind in each task, and what they make of that task.
  minded <- lapply(teachers, minded_learners, tasks, reference_scales)
  views <- Map(function(teacher, learners) {
    Map(fitted_view, unname(tasks), learners, list(teacher))
  }, teachers, minded)
  held <- unlist(Filter(rlang::is_scalar_double, ranges[paste0("weight_", names(teachers))]))
  if (isTRUE(sum(held) > 1 + 1e-9 || length(held) == length(teachers) && sum(held) < 1 - 1e-9)) {
    abort_input("The weights must sum to 1, but those in {.arg ranges} sum to {sum(held)}.")
  }
  new_model(
    "lesson", tasks, agent, task_info(tasks), "x",
    settings = strategy_parameters(teachers, minded, views, curves),
    parameters = lesson_parameters(teachers, tasks, lapse, click_noise), ranges = ranges, baseline = random_teacher(),
    name = paste(vapply(teachers, `[[`, "", "name"), collapse = " + "),
    description = describe_strategies(teachers, minded, views),
    options = list(
      order = order, lapse = lapse, click_noise = click_noise, n_points = n_points,
      reference_scales = if (is_stretched(minded)) reference_scales
    ),
    optional = c("y", "pick"), teachers = teachers, views = views
  )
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

teachers_parameters <- function(teachers) {
  declared <- lapply(unname(teachers), function(teacher) own_parameters(teacher$parameters))
  unlist(declared, recursive = FALSE)
}

# People are never told the length scale of a task's learner, so each imagines their own. This
# gives the length scales to be fitted, each with its value in the first task that has it.
guessed_length_scales <- function(teachers, tasks, curves) {
  learners <- unique(lapply(tasks, `[[`, "learner"))
  scales <- c(unlist(lapply(learners, given_length_scales)), numeric())
  # A name that the researcher uses for something else is left to them.
  own_learners <- Filter(Negate(is.null), lapply(unname(teachers), `[[`, "learner"))
  declared <- unlist(lapply(own_learners, learner_parameters, curves, NULL), recursive = FALSE)
  taken <- c(names(teachers_parameters(teachers)), names(Filter(Negate(is_free), declared)))
  scales[setdiff(names(scales), taken)]
}

# The learner whom a teacher has in mind in each task.
minded_learners <- function(teacher, tasks, reference_scales) {
  learners <- lapply(unname(tasks), function(task) teacher$learner %||% task$learner)
  if (!isTRUE(teacher[["guesses_length_scale"]])) {
    return(learners)
  }
  lapply(learners, with_free_length_scales, reference_scales)
}

# Whether some task's length scale is not the reference, which other designs must then be told.
is_stretched <- function(minded) {
  any(unlist(lapply(minded, lapply, `[[`, "stretch")) != 1)
}

# That learner as a fit uses it, and the `unit` of errors in the utility. Participants see neither
# the origin nor the units of y, so a fit must not depend on them.
fitted_view <- function(task, learner, teacher) {
  if (teacher$models_learner) learner <- for_design(learner, task_origin(task))
  list(learner = learner, unit = prior_sd(learner, task))
}

describe_strategies <- function(teachers, minded, views) {
  describe <- function(learners) unique(vapply(unique(learners), format, ""))
  unlist(Map(function(teacher, learners, seen) {
    if (!teacher$models_learner) {
      return(NULL)
    }
    described <- describe(lapply(seen, `[[`, "learner"))
    if (length(described) > length(describe(learners))) {
      described <- paste0(describe(learners), ", with an origin set by each task's heights")
    }
    paste0(teacher$name, " has in mind: ", paste(described, collapse = "; or, by task, "))
  }, teachers, minded, views), use.names = FALSE)
}

# The teachers' own parameters, and those of the learners whom they have in mind. Learners share a
# parameter of one name, and the researcher's own declaration of it comes first.
strategy_parameters <- function(teachers, minded, views, curves) {
  modelling <- which(vapply(teachers, `[[`, TRUE, "models_learner"))
  lacks_learner <- vapply(teachers[modelling], function(teacher) is.null(teacher$learner), TRUE)
  modelling <- modelling[order(lacks_learner)]
  distinct <- !duplicated(unlist(minded[modelling], recursive = FALSE))
  seen <- unlist(unname(views[modelling]), recursive = FALSE)[distinct]
  declared <- lapply(seen, function(view) learner_parameters(view$learner, curves, NULL))
  declared <- unlist(declared, recursive = FALSE)
  parameters <- c(declared[!duplicated(names(declared))], teachers_parameters(teachers), list())
  if (anyDuplicated(names(parameters))) {
    abort_input("Two parameters are called {.val {names(parameters)[duplicated(names(parameters))]}}. Rename one.")
  }
  parameters
}

lesson_parameters <- function(teachers, tasks, lapse, click_noise) {
  guesses <- all(vapply(teachers, inherits, TRUE, "funclearn_random"))
  step <- stats::median(unlist(lapply(tasks, function(task) diff(task$candidates))))
  span <- max(vapply(tasks, function(task) diff(range(task$candidates)), numeric(1)))
  if (span == 0) abort_input("A task needs two candidates or more to be fitted.")
  # Errors can be put down to a low beta or to lapses, and each account has its own hill.
  beta <- continuous_parameter(c(0.01, 200), 1.5, limits = c(0, Inf), spread = 0.5, starts = c(1, 8, 100))
  click_sd <- continuous_parameter(
    c(step / 20, span / 4), min(0.8 * step, span / 5),
    limits = c(0, span / 4), spread = 0.4, starts = pmin(c(0.5, 2) * step, span / 4)
  )
  weight <- proportion_parameter(1 / length(teachers), weight = TRUE)
  c(
    list(
      beta = if (guesses) discrete_parameter(0) else beta,
      lapse = if (lapse && !guesses) lapse_parameter() else absent_parameter(0),
      click_sd = if (click_noise) click_sd else absent_parameter(0)
    ),
    if (length(teachers) > 1) {
      rlang::rep_named(paste0("weight_", names(teachers)), list(weight))
    } else {
      list(.weight = absent_parameter(1))
    }
  )
}

task_strategy <- function(model, index, size) {
  imagined <- lapply(model$views, function(views) replace(model$design[[index]], c("learner", "unit"), views[[index]]))
  core_strategy(model$teachers, imagined, rlang::names2(model$settings), size)
}

#' @export
core_likelihood.funclearn_lesson_model <- function(model) {
  lessons <- model$responses
  met <- unique(lessons$index)
  strategy <- match(lessons$index, met)
  given <- Map(function(strategy, task, x) {
    c(task_points(task, x), strategy = strategy)
  }, strategy, model$design[lessons$index], lessons$x)
  strategies <- Map(task_strategy, met, tapply(lessons$size, strategy, max), MoreArgs = list(model = model))
  core_lesson_likelihood(strategies, given, model$options$order == "known")
}

#' @export
predict_responses.funclearn_lesson_model <- function(model, data, located, people) {
  check_columns(data, "x", "newdata")
  lessons <- gather_responses(model, data, located)
  lessons <- vec_slice(lessons, order(vapply(lessons$rows, min, 1L)))
  model$people <- people
  model$responses <- data_frame(vec_slice(located, lessons$row), lessons)
  of_lesson <- group_values(
    vec_slice(data[!names(data) %in% c(model$columns, model$optional, ".row")], unlist(lessons$rows)),
    rep(seq_len(nrow(lessons)), lessons$size)
  )
  model <- keep_responses(model, TRUE)
  beside_given(of_lesson, .row = data[[".row"]][lessons$row], probability = exp(pointwise_loglik(model, model$people)))
}

#' @export
response_statistics.funclearn_lesson_model <- function(model, people) {
  points <- stack_rows(Map(function(task, x) {
    ends <- range(task$candidates)
    gaps <- vapply(seq_along(x), function(i) min(abs(x[i] - c(task$known, x[-i])), diff(ends)), 1)
    list(position = (x - ends[1]) / diff(ends), gap = gaps / diff(ends))
  }, model$design[model$responses$index], model$responses$x))
  fifths <- tabulate(findInterval(points$position, 1:4 / 5) + 1, 5) / nrow(points)
  c(
    stats::setNames(fifths, paste("share in fifth", 1:5)),
    "distance to the nearest point" = mean(points$gap)
  )
}
