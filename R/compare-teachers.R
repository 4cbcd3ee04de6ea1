#' Compare teachers over many known sets
#'
#' Every teacher teaches the same tasks, each with its own random known points, so differences are
#' paired. The order of the teachers often depends on the measure and the settings, so all three
#' measures are reported. Intervals are Student's t.
#'
#' @param teachers A named list of `funclearn_teacher` objects; see [teachers].
#' @param task A `funclearn_task`, whose known points are replaced.
#' @param n A whole number of points in each lesson.
#' @param n_known A whole number of known points, drawn uniformly from the domain.
#' @param replicates A whole number of known sets, at least 2.
#' @param level A number between 0 and 1: the intervals' confidence.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param x A `funclearn_teacher_comparison`.
#' @param by A string: `"teacher"` for means, `"pair"` for paired differences (`teacher` minus
#'   `versus`), or `"replicate"` for every lesson's values.
#' @param ... Not used.
#' @return A `funclearn_teacher_comparison`, with `print()` and `autoplot()` (see [figures]). By
#'   teacher or pair, `as.data.frame()` gives each `measure`'s `mean`, `lower` and `upper`.
#' @examples
#' task <- teaching_task(
#'   function(x) x * sin(x), seq(0, 10, by = 0.25), NULL, gp_learner(rbf_kernel(1.5), 0.1)
#' )
#' teachers <- list(Random = random_teacher(), Spread = spread_teacher())
#' comparison <- compare_teachers(teachers, task, n = 3, replicates = 20, seed = 1)
#' as.data.frame(comparison, by = "pair")
#' autoplot(comparison, type = "lessons")
#' @export
compare_teachers <- function(teachers, task, n, n_known = 2, replicates = 200, level = 0.95,
                             seed = NULL) {
  check_named_list(teachers)
  for (teacher in teachers) check_teacher(teacher, "teachers")
  check_count(replicates, lower = 2, upper = 1e5)
  check_level(level)
  jobs <- with_seed(seed, Map(
    list,
    task = random_tasks(task, replicates, n_known), seed = job_seeds(replicates, NULL),
    replicate = seq_len(replicates)
  ))
  lessons <- stack_rows(map_jobs(jobs, teach_replicate, teachers = teachers, n = n))
  new_object(list(task = task, lessons = lessons, level = level), "funclearn_teacher_comparison")
}

teaching_measures <- c(utility = "Expected utility", log_utility = "Log utility", mse = "MSE")

teach_replicate <- function(job, teachers, n) {
  stack_rows(Map(function(name, teacher) {
    lesson <- teach(teacher, job$task, n, job$seed)
    data_frame(
      replicate = job$replicate, teacher = name, !!!lesson[names(teaching_measures)],
      known = list(job$task$known), taught = list(lesson$x)
    )
  }, names(teachers), teachers))
}

#' @rdname compare_teachers
#' @export
as.data.frame.funclearn_teacher_comparison <- function(x, ..., by = "teacher") {
  check_table_method(x, ...)
  check_option(by, c("teacher", "pair", "replicate"))
  lessons <- x$lessons
  if (by == "replicate") {
    return(lessons[c("replicate", "teacher", names(teaching_measures))])
  }
  teachers <- unique(lessons$teacher)
  rows <- if (by == "teacher") {
    as.list(teachers)
  } else if (length(teachers) > 1) {
    utils::combn(teachers, 2, rev, simplify = FALSE)
  }
  stack_rows(lapply(names(teaching_measures), function(measure) {
    values <- split(lessons[[measure]], lessons$teacher)
    stack_rows(lapply(rows, function(who) {
      data_frame(
        measure = measure, teacher = who[1], versus = if (by == "pair") who[2],
        !!!mean_interval(Reduce(`-`, values[who]), x$level)
      )
    }))
  }))
}

#' @rdname compare_teachers
#' @export
tidy.funclearn_teacher_comparison <- function(x, ..., by = "teacher") as.data.frame(x, ..., by = by)

#' @export
print.funclearn_teacher_comparison <- function(x, ...) {
  check_version(x)
  print_lines(
    "Teachers over ", max(x$lessons$replicate), " known sets: mean [", 100 * x$level, "% interval]"
  )
  means <- as.data.frame(x)
  cells <- sprintf("%.3g [%.3g, %.3g]", means$mean, means$lower, means$upper)
  columns <- split(cells, in_order(means$measure))
  print_table(data_frame(teacher = unique(means$teacher), !!!columns), Inf)
  invisible(x)
}
