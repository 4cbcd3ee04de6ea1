#' @export
model_for.funclearn_search_trials <- function(design, agent, ranges = NULL, pull = TRUE, lapse = TRUE,
                                              features = NULL, ...) {
  check_method(design)
  check_flag(pull)
  check_flag(lapse)
  features <- as_features(features)
  curves <- run_curves(design)
  # People go where the function is high, so only a trial's first height says where heights lie.
  first <- lapply(design$runs, function(run) run$hidden %||% run$y[!is.na(run$y)][1])
  revealed <- vapply(curves, function(curve) !all(is.na(curve$y)), TRUE)
  first[!revealed] <- list(NULL)
  sd <- usable_sd(stats::na.omit(unlist(lapply(curves, `[[`, "y"))))
  parameters <- c(
    belief_weights(sd, doubt_before(agent, design) %||% sd, learns = !inherits(agent, "funclearn_guessing")),
    search_habits(design, pull, lapse)
  )
  model <- new_run_model(
    "pick", design, agent, curves, first, c("step", "x", "y"),
    parameters = c(parameters, feature_weights(features, names(parameters))), ranges = ranges,
    options = list(pull = pull, lapse = lapse, features = features)
  )
  offer <- paste(
    length(design$candidates), "candidates, which", if (design$repeats) "may" else "may not", "be picked again"
  )
  model$description <- c(model$description, offer)
  model
}

# These and the habits come in the order of src/core/responses/picks.h. `sd` is that of the heights, and
# `doubt` the usual SD of the learner's belief.
belief_weights <- function(sd, doubt, learns) {
  if (!learns) {
    return(list(gamma = discrete_parameter(0), bonus = absent_parameter(0)))
  }
  # The bonus counts in the learner's SDs, so it is large where those are small beside the heights'.
  unit <- sd / doubt
  bonus <- signed_parameter(1000 * max(unit, 1), 0.4 * unit, typical = 0.2 * unit, adds_up = TRUE, times = "gamma")
  list(
    gamma = continuous_parameter(4 / sd * c(1e-5, 100), 4 / sd, limits = c(0, Inf), adds_up = TRUE),
    bonus = needing("gamma", bonus)
  )
}

# The SD of a learner's prior, or NULL if it takes its scale from the points.
doubt_before <- function(learner, design) {
  check_learner_class(learner, "learner")
  if (inherits(learner, "funclearn_guessing") || fewest_points(learner) > 0) {
    return(NULL)
  }
  prior <- belief_marginals(belief_after(learner, numeric(), numeric()), design$candidates)
  if (any(prior$sd > 0)) sqrt(mean(prior$sd^2))
}

search_habits <- function(design, pull, lapse) {
  habit <- function(spread, most = 20, ...) signed_parameter(most, spread, nuisance = TRUE, adds_up = TRUE, ...)
  list(
    pull = parameter_if(pull, habit(0.1, typical = 0.1)),
    # Many people never go back, however high the tile. Were this weight kept modest, the bonus
    # would have to say so.
    revisit = parameter_if(design$repeats, habit(0.8, most = 1000, typical = -2, link = "asinh")),
    stay = parameter_if(design$repeats, habit(0.8, most = 1000)),
    neighbour = habit(0.5),
    momentum = habit(0.5),
    ends = habit(0.5),
    lapse = parameter_if(lapse, lapse_parameter(nuisance = TRUE))
  )
}

core_searcher <- function(model) {
  design <- model$design
  list(
    candidates = design$candidates, repeats = design$repeats, spacing = candidate_spacing(design),
    feature_count = length(model$options[["features"]]), features = feature_caller(model)
  )
}

candidate_spacing <- function(design) stats::median(diff(design$candidates))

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
      i = "If people could not do that, set {.code repeats = FALSE}."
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
