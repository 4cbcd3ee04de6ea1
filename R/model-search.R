#' @export
model_for.funclearn_search_trials <- function(design, agent, ranges = NULL, pull = FALSE, lapse = FALSE, ...) {
  check_method(design)
  check_flag(pull)
  check_flag(lapse)
  curves <- run_curves(design)
  # People go where the function is high, so only a trial's first height says where heights lie.
  first <- lapply(design$runs, function(run) run$hidden %||% run$y[!is.na(run$y)][1])
  revealed <- vapply(curves, function(curve) !all(is.na(curve$y)), TRUE)
  first[!revealed] <- list(NULL)
  guesses <- inherits(agent, "funclearn_guessing")
  typical <- 4 / usable_sd(stats::na.omit(unlist(lapply(curves, `[[`, "y"))))
  gamma <- continuous_parameter(typical * c(1e-5, 100), typical, limits = c(0, Inf), starts = typical * c(0.1, 1, 4))
  parameters <- list(
    gamma = if (guesses) discrete_parameter(0) else gamma,
    bonus = if (guesses) {
      absent_parameter(0)
    } else {
      continuous_parameter(c(1e-3, 1000), 0.5, limits = c(0, 1000), value = 0, starts = c(0.1, 0.5, 3))
    },
    pull = if (pull) continuous_parameter(c(1e-4, 20), 0.2, limits = c(0, 20), value = 0) else absent_parameter(0),
    lapse = if (lapse && !guesses) lapse_parameter() else absent_parameter(0)
  )
  model <- new_run_model(
    "pick", design, agent, curves, first, c("step", "x", "y"), parameters, ranges, list(pull = pull, lapse = lapse)
  )
  offer <- paste(
    length(design$candidates), "candidates, which", if (design$repeats) "may" else "may not", "be picked again"
  )
  replace(model, "description", list(c(model$description, offer)))
}

#' @export
lapsing_model.funclearn_pick_model <- function(model) with_lapse_rate(model)

core_searcher <- function(model) {
  design <- model$design
  c(design[c("candidates", "repeats")], spacing = stats::median(diff(design$candidates)))
}

#' @export
gather_responses.funclearn_pick_model <- function(model, data, located) {
  runs <- runs_in(model, data, located)
  picks <- numbers_in(data, "step") > 0
  report_unanswered(located$participant[picks], is.na(data$x[picks]), "pick")
  again <- if (!model$design$repeats) sort(unlist(lapply(runs, function(run) {
    run$rows[duplicated(run$x) & run$step > 0]
  })))
  refuse_any(again, c(
    "{.arg responses} picks what was already revealed in {describe_rows(again)}.",
    i = "If people could do that, set {.code repeats = TRUE}."
  ))
  turns <- run_turns(runs)
  by_chance <- sum(turns$position - 1) / length(model$design$candidates)
  if (model$design$repeats && by_chance > 10 && !any(vapply(runs, function(run) anyDuplicated(run$x) > 0, TRUE))) {
    inform_user(c(
      "None of the {nrow(turns)} picks returns to a point that was revealed.",
      i = "If people could not do that, set {.code repeats = FALSE}, or the estimates will be wrong."
    ))
  }
  structure(turns, runs = runs)
}

#' @export
core_likelihood.funclearn_pick_model <- function(model) {
  picks <- model$responses
  met <- unique(picks$run)
  check_size(
    max(tabulate(picks$person)) * length(model$design$candidates), 5e6, "picks times candidates for one person"
  )
  core_search_likelihood(
    core_searcher(model), observed_runs(model, model$runs[met]), list(run = match(picks$run, met), turn = picks$turn)
  )
}

#' @export
draw_responses.funclearn_pick_model <- function(model, plan, people) {
  searcher <- core_searcher(model)
  values <- parameter_matrix(model, people)
  is_setting <- seq_len(ncol(values)) <= length(model$settings)
  drawn <- lapply(observed_runs(model, planned_runs(model, plan)), function(run) {
    hidden <- hidden_function(model, run$index)
    run[c("step", "x", "y")] <- lapply(run[c("step", "x", "y")], utils::head, max(run$asked))
    if (!is.null(run$hidden)) run$y <- run$y + stats::rnorm(length(run$y), sd = hidden$noise_sd)
    run$.response <- plan_rows(run)
    picks <- which(run$step > 0)
    # A person's parameters change within a run only between levels of `by`.
    people <- rle(plan$person[run$.response[picks]])
    for (k in seq_along(people$values)) {
      run$asked <- picks[rep(seq_along(people$values), people$lengths) == k]
      own <- values[people$values[k], ]
      run[c("x", "y")] <- core_simulate_search(searcher, own[is_setting], own[!is_setting], run, hidden)
    }
    run
  })
  run_columns(drawn, c(".response", model$columns))
}

# Its heights `y` and the `noise_sd` on them. Responses hold only what was revealed, so the rest is then drawn.
hidden_function <- function(model, index) {
  design <- model$design
  run <- design$runs[[index]]
  if (!is.null(run$hidden)) {
    return(list(y = run$hidden, noise_sd = design$noise_sd))
  }
  owner <- design$info$participant[index]
  process <- cached(model, paste("functions of", owner), likely_process(design, design$info$participant == owner))
  seen <- shown_points(run)
  moments <- core_gp_predict(process, seen$x, seen$y, design$candidates, TRUE)
  moments[c("noise_variance", "jitter")] <- list(0, 1e-9 * model$observers$sd[index]^2 + moments$jitter)
  list(y = core_draws(moments, cbind(stats::rnorm(length(design$candidates))))[, 1], noise_sd = process$noise_sd)
}

# The RBF prior that best explains what some runs revealed. Laid far apart, they are one prompt.
likely_process <- function(design, chosen) {
  shown <- lapply(design$runs[chosen], shown_points)
  points <- run_columns(shown, c("x", "y"))
  points$x <- points$x + 5 * diff(range(design$candidates)) * rep(seq_along(shown), lengths(lapply(shown, `[[`, "x")))
  points <- utils::head(points, 200)
  with_context(
    "Can't guess the hidden functions from so little. Simulate from `search_trials()`.",
    belief_after(gp_learner(rbf_kernel(), estimate = TRUE), points$x, points$y)$prior
  )
}

#' @export
predict_responses.funclearn_pick_model <- function(model, data, located, people) {
  searcher <- core_searcher(model)
  candidates <- searcher$candidates
  offers <- map_turns(model, data, located, people, function(run, setting, parameters) {
    chosen <- c(outer(candidates, run$x[run$asked], `==`))
    is_pick <- rep(run$step[run$asked] > 0, each = length(candidates))
    c(core_offers(searcher, setting, parameters, run), list(chosen = chosen, is_pick = is_pick))
  })
  row <- rep(run_columns(offers, "rows")$rows, each = length(candidates))
  columns <- run_columns(offers, c("mean", "sd", "probability", "chosen", "is_pick"))
  offers <- data_frame(candidate = rep_len(candidates, length(row)), columns)
  kept <- order(row)[offers$is_pick[order(row)]]
  beside_given(vec_slice(data, row[kept]), vec_slice(offers[names(offers) != "is_pick"], kept))
}

#' @export
learning_scores.funclearn_pick_model <- function(model) structure(model$responses$y, label = "Height revealed")

#' @export
response_statistics.funclearn_pick_model <- function(model) {
  moves <- abs(unlist(lapply(model$runs, function(run) diff(run$x)[run$step[-1] > 0])))
  moves <- moves / stats::median(diff(model$design$candidates))
  again <- unlist(lapply(model$runs, function(run) duplicated(run$x)[run$asked]))
  c(
    "mean height revealed" = mean(model$responses$y, na.rm = TRUE), "share of picks seen before" = mean(again),
    "share of moves to a neighbour" = mean(moves > 0 & moves < 1.5), "mean move, in candidates" = mean(moves)
  )
}
