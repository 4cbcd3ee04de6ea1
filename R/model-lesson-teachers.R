# The teachers of a model of lessons, the learners whom they have in mind, and the parameters of
# both. `minded` and `views` are lists with an element for each teacher, and within it for each
# task. They hold what minded_learners() and fitted_view() give.

# A list of teachers, from one teacher or a named mixture of them.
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

# Flags the teachers who have a learner in mind.
models_learners <- function(teachers) vapply(teachers, `[[`, logical(1), "models_learner")

# The declarations of the teachers' own parameters, in one list.
teachers_parameters <- function(teachers) {
  declared <- lapply(unname(teachers), function(teacher) own_parameters(teacher$parameters))
  unlist(declared, recursive = FALSE)
}

# People are never told the length scale of a task's learner, so each imagines their own. This
# gives the length scales to be fitted, each with its shortest value among the tasks, which does not
# depend on their names or their order.
guessed_length_scales <- function(teachers, tasks, curves) {
  task_learners <- unique(lapply(tasks, `[[`, "learner"))
  scales <- unlist(lapply(task_learners, given_length_scales)) %||% numeric()
  scales <- vapply(split(scales, in_order(rlang::names2(scales))), min, numeric(1))

  # A name that the researcher uses for something else is left to them.
  own_learners <- lapply(unname(teachers), `[[`, "learner")
  own_learners <- Filter(Negate(is.null), own_learners)
  declared <- unlist(lapply(own_learners, learner_parameters, curves, NULL), recursive = FALSE)
  held <- Filter(Negate(is_free), declared)
  taken <- c(names(teachers_parameters(teachers)), names(held))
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
  learners <- unlist(minded, recursive = FALSE)
  stretches <- unlist(lapply(learners, `[[`, "stretch"))
  any(stretches != 1)
}

# What a fitted length scale means where the tasks' own differ. It is NULL where they do not.
reference_sentence <- function(reference_scales) {
  if (!is.null(reference_scales)) {
    paste0(
      "The tasks' own length scales differed. A participant's is given for the task with the ",
      "shortest (", in_words(prose_numbers(reference_scales, 4)), "), and kept its ratio to the ",
      "task's own in the others."
    )
  }
}

# A minded learner as a fit uses it, and the `unit` of errors in the utility. Participants see
# neither the origin nor the units of y, so a fit must not depend on them.
fitted_view <- function(task, learner, teacher) {
  if (teacher$models_learner) {
    learner <- for_design(learner, task_origin(task))
  }
  list(learner = learner, unit = prior_sd(learner, task))
}

# A line for each teacher who has a learner in mind.
describe_strategies <- function(teachers, minded, views) {
  describe_learners <- function(learners) unique(vapply(unique(learners), format, character(1)))
  describe_teacher <- function(teacher, learners, own_views) {
    if (!teacher$models_learner) {
      return(NULL)
    }
    as_given <- describe_learners(learners)
    described <- describe_learners(lapply(own_views, `[[`, "learner"))
    if (length(described) > length(as_given)) {
      described <- paste0(as_given, ", with an origin set by each task's heights")
    }
    example <- if (length(described) > 1) " a learner who differs by task, such as"
    paste0(teacher$name, " has in mind", example, ": ", described[1])
  }
  unlist(Map(describe_teacher, teachers, minded, views), use.names = FALSE)
}

# The teachers' own parameters, and those of the learners whom they have in mind.
strategy_parameters <- function(teachers, minded, views, curves) {
  # Learners share a parameter of one name, and the researcher's own declaration of it comes first.
  modelling <- which(models_learners(teachers))
  lacks_own <- vapply(teachers[modelling], function(teacher) is.null(teacher$learner), logical(1))
  modelling <- modelling[order(lacks_own)]

  learners <- unlist(minded[modelling], recursive = FALSE)
  distinct_views <- unlist(unname(views[modelling]), recursive = FALSE)[!duplicated(learners)]
  declared <- lapply(distinct_views, function(view) learner_parameters(view$learner, curves, NULL))
  declared <- unlist(declared, recursive = FALSE)
  declared <- declared[!duplicated(names(declared))]

  parameters <- c(list(), declared, teachers_parameters(teachers))
  twice <- names(parameters)[duplicated(names(parameters))]
  refuse_any(twice, "Two parameters are called {.val {twice}}. Rename one.")
  parameters
}

# The teachers as the core takes them, for lessons of up to `size` points in the task `index`.
task_strategy <- function(model, index, size) {
  imagined_tasks <- lapply(model$views, function(views) {
    task <- model$design[[index]]
    task$learner <- views[[index]]$learner
    task$unit <- views[[index]]$unit
    task
  })
  core_strategy(model$teachers, imagined_tasks, rlang::names2(model$settings), size)
}

#' @export
settings_phrases.funclearn_lesson_model <- function(model) {
  reference <- model$options$reference_scales %||% guessed_length_scales(
    model$teachers, model$design, lapply(model$design, `[[`, "table")
  )
  minded <- lapply(model$teachers, minded_learners, model$design, reference)
  phrases <- Map(teacher_phrases, model$teachers, minded, model$views, list(names(model$design)))
  unique(unlist(phrases, use.names = FALSE))
}

# A teacher's own settings, and the `learners` whom they have in mind in the tasks called `names`.
# Their `views` have those learners as each task settles them.
teacher_phrases <- function(teacher, learners, views, names) {
  if (!teacher$models_learner) {
    return(agent_settings(teacher))
  }
  settled <- lapply(views, `[[`, "learner")
  settings <- vector("list", length(learners))
  for (alike in group_rows(learners)) {
    phrases <- settled_phrase(learners[[alike[1]]], settled[alike], "each task's heights")
    settings[alike] <- list(phrases)
  }
  settings <- phrases_by_part(stats::setNames(settings, names), "task", most = 3)
  ideas <- paste(unique(vapply(learners, agent_idea, "")), collapse = " or ")
  minded <- paste0(ideas, if (length(settings) > 0) ", with ", in_phrases(settings))
  c(agent_settings(teacher), paste("in mind a learner who followed", minded))
}
