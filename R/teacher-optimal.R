#' The optimal teacher
#'
#' Looks for the set of candidates with the highest [expected_utility()]. The utility is neither
#' monotone nor submodular, so only an exhaustive search proves a set optimal, and the lesson says
#' whether one was made. Points are listed from left to right, except by the greedy search.
#'
#' For a Gaussian process with a fixed kernel, each set costs a few operations, by rank-one updates.
#' These need a noise SD of at least 0.001 of the prior SD; a quieter learner is searched with that
#' much, and the lesson says so. Any other learner must learn each set afresh.
#'
#' | Learner | `"auto"` is exhaustive up to | `"exhaustive"` is refused beyond |
#' |---|---|---|
#' | Fixed Gaussian process | 200 million sets | 20 billion |
#' | Any other | 2,000 sets | 200,000 |
#'
#' In [fit_lessons()], `search = "greedy"` picks one point at a time by its utility, and any other
#' search is a planner of whole sets.
#'
#' @param search A string. `"exhaustive"` tries every set. `"exchange"` swaps one point at a time
#'   until no swap helps, from the greedy set and from random ones. `"greedy"` adds the best next
#'   point. `"auto"` is exhaustive where that takes seconds, and otherwise exchange.
#' @param starts A whole number of starts for the exchange search.
#' @inheritParams teachers
#' @return A `funclearn_teacher`.
#' @examples
#' task <- teaching_task(sin, seq(0, 9, by = 0.25), known = 1, gp_learner(rbf_kernel(), 0.1))
#' teach(optimal_teacher(), task, n = 3)
#' teach(optimal_teacher("greedy"), task, n = 3)
#' @export
optimal_teacher <- function(search = "auto", starts = 5, learner = NULL) {
  check_option(search, c("auto", "exhaustive", "exchange", "greedy"))
  check_count(starts, upper = 1e4)
  new_teacher(
    "funclearn_optimal", if (search == "greedy") "Greedy" else "Optimal", learner,
    models_learner = TRUE, search = search, starts = starts, plans_sets = search != "greedy"
  )
}

count_sets <- function(candidates, n, repeats) choose(candidates + if (repeats) n - 1 else 0, n)

# Ways to evaluate sets of the points `x`, taught after `taught`. Sets are positions in `x`.
#   after(chosen)  the log utility of `chosen` and then each point
#   all(n)         that of every set, in the order of core_set_members()
#   best(n)        the best set
# The search lasts as long as `frame`.
utility_search <- function(learner, task, taught, x, frame) UseMethod("utility_search")

#' @export
utility_search.default <- function(learner, task, taught, x, frame) {
  of_set <- function(set) log_utility(task, c(taught, x[set]))
  members <- function(rank, n) core_set_members(length(x), n, task$repeats, rank)
  all <- function(n) {
    ranks <- seq_len(count_sets(length(x), n, task$repeats))
    vapply(ranks, function(rank) of_set(members(rank, n)), numeric(1))
  }
  list(
    after = function(chosen) vapply(seq_along(x), function(i) of_set(c(chosen, i)), numeric(1)),
    all = all, best = function(n) members(which.max(all(n)), n), quick_sets = 2e3
  )
}

#' @export
utility_search.funclearn_fixed_gp <- function(learner, task, taught, x, frame) {
  points <- unique(c(task$targets, x))
  prior <- form_belief(learner, numeric(), numeric())
  least_noise <- 0.001 * sqrt(mean(belief_marginals(prior, points)$sd^2))
  task$learner$noise_sd <- max(learner$noise_sd, least_noise)
  lookahead <- core_lookahead(
    task_moments(task, taught, points), target_heights(task, points),
    match(task$targets, points), match(x, points), task$learner$noise_sd^2
  )
  withr::defer(core_release_lookahead(lookahead), frame)
  list(
    after = function(chosen) core_next_utilities(lookahead, chosen),
    all = function(n) core_all_utilities(lookahead, n, task$repeats),
    best = function(n) core_best_set(lookahead, n, task$repeats),
    quick_sets = 2e8,
    note = if (learner$noise_sd < least_noise) {
      paste0("The search assumed a noise SD of ", short(least_noise), ", the least that it can.")
    }
  )
}

#' @export
teacher_scores.funclearn_optimal <- function(teacher, task, taught) {
  utility_search(task$learner, task, taught, task$candidates, environment())$after(integer())
}

#' @export
pick_points.funclearn_optimal <- function(teacher, task, n) {
  x <- task$candidates[open_candidates(task)]
  search <- utility_search(task$learner, task, numeric(), x, environment())
  sets <- count_sets(length(x), n, task$repeats)
  method <- teacher$search
  if (method == "auto") method <- if (sets <= search$quick_sets) "exhaustive" else "exchange"
  if (method == "exhaustive") {
    check_size(
      sets, 100 * search$quick_sets, "sets for an exhaustive search",
      "Use `search = \"exchange\"`, or fewer points or candidates."
    )
  }
  best_addition <- function(chosen) {
    utilities <- search$after(chosen)
    point <- leftmost_best(utilities, task$repeats | !seq_along(x) %in% chosen)
    list(point = point, utility = utilities[point])
  }
  greedy <- function() Reduce(function(set, i) c(set, best_addition(set)$point), seq_len(n), integer())
  chosen <- switch(method,
    exhaustive = search$best(n),
    greedy = greedy(),
    exchange = {
      random <- lapply(seq_len(teacher$starts - 1), function(i) sample.int(length(x), n, task$repeats))
      ends <- lapply(c(list(greedy()), random), exchange_points, best_addition)
      sort(ends[[which.max(vapply(ends, `[[`, numeric(1), "utility"))]]$set)
    }
  )
  list(x = x[chosen], optimal = method == "exhaustive", note = search$note)
}

# Replaces each point in turn by the best one, until a whole round gains nothing.
exchange_points <- function(set, best_addition) {
  utility <- -Inf
  repeat {
    before <- utility
    for (i in seq_along(set)) {
      best <- best_addition(set[-i])
      set[i] <- best$point
      utility <- best$utility
    }
    if (!(utility > before + 1e-9)) {
      return(list(set = set, utility = utility))
    }
  }
}
