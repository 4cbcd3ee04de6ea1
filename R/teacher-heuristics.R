#' Teachers
#'
#' Each teacher scores every candidate as the next point. [teach()] takes the best, or the leftmost
#' of those that tie, and [fit_lessons()] a softmax of the scores. The first three are Malaviya and
#' Ho's.
#'
#' | Teacher | Score |
#' |---|---|
#' | Random | The same for all |
#' | Spread | Distance to the nearest point seen or end of the domain |
#' | Uncertainty | The learner's SD |
#' | Error | The absolute error of the learner's mean |
#' | Extrema | \eqn{\max_e |f(e)| / \max |f(e)| - 10 |x - e| / W} |
#'
#' In [teach()], the spread teacher takes the exact midpoint of the widest gap, whether or not it is
#' a candidate. For extrema, \eqn{W} is the domain's width and \eqn{e} runs over the interior local
#' extrema among the candidates with no seen point within \eqn{W / 40}; so the largest in absolute
#' value comes first. Once none is left, that teacher spreads its points.
#'
#' @param sets A whole number: how many random sets to draw, keeping the one of highest utility.
#' @param learner The `funclearn_learner` whom the teacher has in mind. `NULL` is the one who really
#'   learns; another shows what it costs to be wrong about the learner.
#' @param score A function of `x` (the candidates), `y` (the target's heights there), `seen` (a data
#'   frame of the `x` and `y` known or taught so far) and `belief` (the learner's, computed only if
#'   used). It returns a finite number for each candidate. Add `...` to ignore some of the four.
#' @param name A string to print for the teacher.
#' @return A `funclearn_teacher`.
#' @seealso [optimal_teacher()], [compare_teachers()]
#' @examples
#' task <- teaching_task(sin, seq(0, 9, by = 0.25), known = 1, gp_learner(rbf_kernel(), 0.1))
#' teach(extrema_teacher(), task, n = 2)
#' teach(uncertainty_teacher(gp_learner(matern_kernel(0.5), 0.1)), task, n = 2)
#'
#' near_zero <- custom_teacher(function(y, ...) -abs(y), name = "Zero crossings")
#' teach(near_zero, task, n = 2)
#' @name teachers
NULL

#' @rdname teachers
#' @export
random_teacher <- function(sets = 1, learner = NULL) {
  check_count(sets, upper = 1e5)
  name <- if (sets == 1) "Random" else paste("Best of", sets, "random sets")
  new_teacher("funclearn_random", name, learner, sets = sets)
}

#' @rdname teachers
#' @export
spread_teacher <- function() new_teacher("funclearn_spread", "Spread")

#' @rdname teachers
#' @export
uncertainty_teacher <- function(learner = NULL) {
  new_teacher("funclearn_uncertainty", "Uncertainty", learner, models_learner = TRUE)
}

#' @rdname teachers
#' @export
error_teacher <- function(learner = NULL) {
  new_teacher("funclearn_largest_error", "Largest error", learner, models_learner = TRUE)
}

#' @rdname teachers
#' @export
extrema_teacher <- function() new_teacher("funclearn_extrema", "Extrema")

#' @rdname teachers
#' @export
custom_teacher <- function(score, name = "Custom", learner = NULL) {
  check_function(score)
  check_string(name)
  arguments <- names(formals(score))
  if (!"..." %in% arguments && !all(c("x", "y", "seen", "belief") %in% arguments)) {
    abort_input("{.arg score} must take {.arg x}, {.arg y}, {.arg seen} and {.arg belief}, or {.arg ...}.")
  }
  new_teacher(
    "funclearn_custom_teacher", name, learner, "belief" %in% arguments || !is.null(learner),
    score = self_contained(score)
  )
}

#' @export
teacher_scores.funclearn_random <- function(teacher, task, taught) {
  if (teacher$sets > 1) {
    abort_input(c(
      "A best-of-several random teacher has no likelihood to fit.",
      i = "{.fn optimal_teacher} covers the range from random sets to the best one."
    ))
  }
  numeric(length(task$candidates))
}

#' @export
pick_points.funclearn_random <- function(teacher, task, n) {
  open <- task$candidates[open_candidates(task)]
  sets <- lapply(seq_len(teacher$sets), function(i) open[sample.int(length(open), n, task$repeats)])
  best <- if (teacher$sets > 1) which.max(vapply(sets, log_utility, numeric(1), task = task)) else 1
  list(x = sets[[best]], optimal = FALSE)
}

gap_edges <- function(task, taught) {
  domain <- task_domain(task)
  seen <- c(task$known, taught)
  sort(c(domain, seen[seen > domain[1] & seen < domain[2]]))
}

distance_to_nearest <- function(x, sorted) {
  padded <- c(-Inf, sorted, Inf)
  below <- findInterval(x, padded)
  pmin(x - padded[below], padded[below + 1] - x)
}

#' @export
teacher_scores.funclearn_spread <- function(teacher, task, taught) {
  distance_to_nearest(task$candidates, gap_edges(task, taught))
}

#' @export
pick_points.funclearn_spread <- function(teacher, task, n) {
  taught <- numeric()
  for (i in seq_len(n)) {
    edges <- gap_edges(task, taught)
    widest <- leftmost_best(diff(edges))
    taught[i] <- (edges[widest] + edges[widest + 1]) / 2
  }
  list(x = taught, optimal = FALSE)
}

#' @export
teacher_scores.funclearn_uncertainty <- function(teacher, task, taught) {
  belief_marginals(task_belief(task, taught), task$candidates)$sd
}

#' @export
teacher_scores.funclearn_largest_error <- function(teacher, task, taught) {
  believed <- belief_marginals(task_belief(task, taught), task$candidates)$mean
  abs(believed - target_heights(task, task$candidates))
}

#' @export
teacher_scores.funclearn_extrema <- function(teacher, task, taught) {
  x <- task$candidates
  y <- target_heights(task, x)
  width <- diff(range(task$targets, x))
  # A plateau counts once, at its middle.
  runs <- rle(y)
  middles <- cumsum(runs$lengths) - runs$lengths %/% 2
  extrema <- middles[which(diff(sign(diff(runs$values))) != 0) + 1]
  clear <- distance_to_nearest(x[extrema], sort(c(task$known, taught))) > width / 40
  left <- extrema[clear & open_candidates(task, taught)[extrema]]
  if (length(left) == 0) {
    return(teacher_scores(spread_teacher(), task, taught))
  }
  tallest <- max(abs(y[extrema]), .Machine$double.xmin)
  do.call(pmax, lapply(left, function(e) abs(y[e]) / tallest - 10 * abs(x - x[e]) / width))
}

#' @export
teacher_scores.funclearn_custom_teacher <- function(teacher, task, taught) {
  seen <- c(task$known, taught)
  scores <- teacher$score(
    x = task$candidates, y = target_heights(task, task$candidates),
    seen = new_table(x = seen, y = target_heights(task, seen)), belief = task_belief(task, taught)
  )
  if (!is.numeric(scores) || length(scores) != length(task$candidates) || !all(is.finite(scores))) {
    abort_input(
      "The teacher {.val {teacher$name}} must return a finite number for each of the
      {length(task$candidates)} candidates, not {describe_value(scores)}.",
      "contract"
    )
  }
  as.double(scores)
}
