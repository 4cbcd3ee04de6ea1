#' A function to be taught
#'
#' A teaching task sets the scene for one lesson. The teacher knows the function `f`, and the
#' learner has seen only the `known` points. The teacher adds some of the `candidates`, and succeeds
#' as far as the learner's belief then comes close to the function at the `targets`.
#'
#' A study needs a list of tasks, with several different functions. With only one, a person's
#' favourite places could pass for features of the curve. `random_tasks()` makes numbered copies of
#' a task with different known points. Join such lists with `unname(c(first, second))`, and the
#' tasks are numbered afresh.
#'
#' Give the learner settings that suit your curves. In `gp_learner(rbf_kernel(1.5, 4), 0.1, 50)`, it
#' generalises over about 1.5 units of `x`, and expects heights around 50 with a variance of 4, seen
#' with noise of SD 0.1. Without a `mean`, [teach()] has the paper's prior mean of 0. Participants
#' cannot see where 0 is, so [fit_lessons()] and [simulate_lessons()] then take each function's own
#' mean height. Give a `mean` if all three should pick the same points.
#'
#' Some learners need several points: an estimated kernel three, and MaxEnt more than twice its
#' window. A lesson that leaves them short is an error. Until a learner has enough, it is taken to
#' believe in independent heights with the target's mean and variance, and results that rest on that
#' say so.
#'
#' @param f The target: a vectorised function, a numeric vector of its values at `targets`, or a
#'   data frame of `x` and `y`. Values are joined by straight lines. The variables that it names are
#'   copied now, so it also works on workers and after `saveRDS()`. Those that it reaches by `get()`
#'   or through an environment are not.
#' @param targets A numeric vector: where the learner will be judged. Its range is the domain.
#' @param known A numeric vector, possibly empty or `NULL`: the `x` that the learner has seen.
#' @param learner A `funclearn_learner`, such as [gp_learner()].
#' @param candidates A numeric vector: the `x` that may be taught. Together with `targets`, at most
#'   5,000 distinct values.
#' @param repeats `TRUE` or `FALSE`: whether a point that is known or was taught may be taught
#'   again.
#' @return `teaching_task()` returns a `funclearn_task`, with `print()`, `autoplot()` and
#'   `as.data.frame()`, which lists each point's `role`, `x` and `y`. `random_tasks()` returns a
#'   list of them.
#' @seealso [teach()], [expected_utility()], [fit_lessons()]
#' @examples
#' task <- teaching_task(
#'   function(x) x * sin(x),
#'   targets = seq(0, 10, by = 0.25), known = c(2.9, 6.1),
#'   learner = gp_learner(rbf_kernel(1.5), noise_sd = 0.1)
#' )
#' autoplot(task)
#' random_tasks(task, n = 2, seed = 1)
#' @export
teaching_task <- function(f, targets, known, learner, candidates = targets, repeats = FALSE) {
  given_targets <- as_coordinates(targets, arg = "targets")
  candidates <- sort(unique(as_coordinates(candidates, arg = "candidates")))
  check_size(
    length(targets) + sum(!candidates %in% given_targets), size_limits$joint_points,
    "targets and candidates"
  )
  check_learner_class(learner)
  check_flag(repeats)
  task <- new_object(
    list(
      f = as_target_function(f, given_targets), targets = sort(given_targets),
      candidates = candidates, learner = learner, repeats = repeats
    ),
    "funclearn_task"
  )
  task <- with_known(task, known)
  task$level <- mean(target_heights(task, task$targets))
  # A learner who cannot work with the task says so now.
  task_moments(task, numeric(), task$targets[1])
  task
}

# Heights are tabulated at the task's own points, so most work never calls `f` again.
with_known <- function(task, known) {
  task$known <- as_coordinates(known %||% numeric(), empty = TRUE, arg = "known")
  x <- sort(unique(c(task$targets, task$candidates, task$known)))
  task$table <- list(x = x, y = target_heights(task, x))
  task
}

# A function, or a table of `x` and `y` that is sorted by x.
as_target_function <- function(f, targets) {
  if (is.function(f)) {
    return(self_contained(f))
  }
  if (is.data.frame(f)) {
    check_columns(f, c("x", "y"))
  } else if (is.numeric(f) && length(f) == length(targets)) {
    f <- list(x = targets, y = f)
  } else {
    abort_input(
      "{.arg f} must be a function, a data frame or one number for each of the {length(targets)}
      {.arg targets}, not {describe_value(f)}."
    )
  }
  x <- as_coordinates(f[["x"]], arg = "f$x")
  y <- as_coordinates(f[["y"]], arg = "f")
  if (anyDuplicated(x)) {
    abort_input("{.arg f} has more than one value at x = {x[duplicated(x)][1]}.")
  }
  list(x = sort(x), y = y[order(x)])
}

target_heights <- function(task, x) {
  y <- as.double(task$table$y)[match(x, task$table$x)]
  fresh <- is.na(y)
  if (any(fresh)) y[fresh] <- evaluate_target(task$f, x[fresh])
  y
}

# A table's values are joined by straight lines.
interpolate_target <- function(table, x) {
  slack <- 1e-9 * diff(range(table$x))
  outside <- x[x < min(table$x) - slack | x > max(table$x) + slack]
  refuse_any(outside, c(
    "{.arg f} has no values around x = {first_few(outside)}.",
    i = "Give it as a function, or on a grid that covers every point."
  ))
  if (length(table$x) == 1) table$y else stats::approx(table$x, table$y, x, rule = 2)$y
}

evaluate_target <- function(f, x) {
  if (!is.function(f)) {
    return(interpolate_target(f, x))
  }
  y <- f(x)
  if (!(is.numeric(y) || is.logical(y)) || length(y) != length(x)) {
    abort_input(c(
      "{.arg f} must return one number for each x. For {length(x)} it gave {describe_value(y)}.",
      i = "{.fn Vectorize} turns a function of one number into such a function."
    ))
  }
  if (!all(is.finite(y))) {
    abort_input(c(
      "{.arg f} returns NA or an infinite value at x = {first_few(x[!is.finite(y)])}.",
      i = "Define it there, or leave those points out of the task."
    ))
  }
  as.double(y)
}

check_task <- function(task, arg = rlang::caller_arg(task)) {
  check_class(task, "funclearn_task", "teaching_task", arg)
}

#' @rdname teaching_task
#' @param task A `funclearn_task`.
#' @param n A whole number: how many copies of `task` to make, each with its own known points, drawn
#'   uniformly from the domain.
#' @param n_known A whole number of known points in each.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @export
random_tasks <- function(task, n, n_known = 2, seed = NULL) {
  check_task(task)
  check_count(n, upper = 1e5)
  check_count(n_known, lower = 0, upper = 1000)
  domain <- task_domain(task)
  draw_task <- function(i) with_known(task, sort(stats::runif(n_known, domain[1], domain[2])))
  with_seed(seed, lapply(rlang::set_names(seq_len(n)), draw_task))
}

#' How well some points would teach
#'
#' The utility of a lesson runs from 0 to 1, and is 1 if the learner ends up sure of the right
#' function. It falls both as the learner is wrong and as it is in doubt. Use it to score any
#' points, such as those that a participant chose.
#'
#' @section Formula:
#' Malaviya and Ho's utility is the learner's expectation of \eqn{\exp(-MSE)}, where MSE is the mean
#' squared error at the \eqn{M} targets. They approximate it by sampling. If the belief has the mean
#' \eqn{m} and the covariance \eqn{S}, and \eqn{d = m - f}, it is exactly
#' \deqn{\log U = -\frac{1}{2} \log\det(I + 2S/M) - d^T (I + 2S/M)^{-1} d / M.}
#' As in the paper, it depends on the units of `y`; [fit_lessons()] measures errors in the
#' learner's prior SD instead. Large
#' errors give a utility too small to store, so use `log = TRUE` for those.
#'
#' @param task A `funclearn_task`; see [teaching_task()].
#' @param x A numeric vector, possibly empty or `NULL`: the points added to those known. They need
#'   not be candidates.
#' @param log `TRUE` or `FALSE`: whether to return the logarithm.
#' @return A number.
#' @examples
#' task <- teaching_task(sin, seq(0, 6, by = 0.5), known = 1, gp_learner(rbf_kernel(), 0.1))
#' expected_utility(task, x = c(3, 5))
#' @export
expected_utility <- function(task, x, log = FALSE) {
  check_task(task)
  check_flag(log)
  x <- as_coordinates(x %||% numeric(), empty = TRUE, arg = "x")
  for (note in stand_in_note(task, x)) inform_user("{note}")
  value <- log_utility(task, x)
  if (log) value else exp(value)
}

log_utility <- function(task, taught) {
  core_log_utility(task_moments(task, taught, task$targets), target_heights(task, task$targets))
}

#' @export
as.data.frame.funclearn_task <- function(x, ...) {
  check_table_method(x, ...)
  points <- list(target = x$targets, known = x$known, candidate = x$candidates)
  at <- unlist(points, use.names = FALSE)
  data_frame(role = rep(names(points), lengths(points)), x = at, y = target_heights(x, at))
}

#' @export
print.funclearn_task <- function(x, ...) {
  check_version(x)
  domain <- paste(short(task_domain(x)), collapse = " to ")
  print_lines(
    "Teaching task: ", length(x$targets), " targets from ", domain,
    ", ", length(x$candidates), " candidates", if (x$repeats) ", repeats allowed"
  )
  print_lines("Known: ", if (length(x$known) > 0) first_few(short(x$known)) else "nothing")
  print_lines("Learner: ", format(x$learner))
  for (note in stand_in_note(x)) print_lines(note)
  invisible(x)
}
