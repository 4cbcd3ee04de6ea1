# The model of searches: each pick is a softmax of the candidates' believed heights and SDs, and of
# habits such as staying close.

#' @export
model_for.funclearn_search_trials <- function(design, agent, ranges = NULL, pull = TRUE,
                                              lapse = TRUE, features = NULL, ...) {
  check_method(design)
  check_flag(pull)
  check_flag(lapse)
  features <- as_features(features)
  curves <- run_curves(design)
  heights <- unlist(lapply(curves, `[[`, "y"))
  sd <- usable_sd(stats::na.omit(heights))

  if (!is_grid(design$candidates)) {
    report_unlike_ranges(
      design$candidates, "the distance between picks", "If they are not, rescale the inputs."
    )
  }

  parameters <- c(
    belief_weights(agent, sd, doubt_before(agent, design) %||% sd),
    search_habits(design, pull, lapse)
  )
  parameters <- with_words(parameters, search_words)
  model <- new_run_model(
    "pick", design, agent, curves,
    typical = Map(unselected_heights, design$runs, curves),
    columns = c("step", "x", "y"),
    parameters = c(parameters, feature_weights(features, names(parameters), !is_guessing(agent))),
    ranges = ranges,
    options = list(pull = pull, lapse = lapse, features = features),
    subclass = "search"
  )

  model$description <- c(model$description, offer_phrase(design))
  model
}

search_words <- c(
  gamma = "inverse temperature",
  bonus = "exploration bonus",
  pull = "cost of distance",
  revisit = "bias to revisit",
  stay = "bias to stay",
  neighbour = "bias to neighbours",
  momentum = "bias to keep direction",
  ends = "bias to the edge",
  repetition = "bias to much-visited options",
  corners = "bias to corners",
  straight = "bias to straight moves"
)

offer_phrase <- function(design) {
  may <- if (design$repeats) "may" else "may not"
  paste(NROW(design$candidates), "candidates, which", may, "be picked again")
}

# People go where the function is high. So unless the whole function is known, only a run's first
# height says where heights lie. It is NULL if nothing was revealed.
unselected_heights <- function(run, curve) {
  if (all(is.na(curve$y))) {
    return(NULL)
  }
  run$hidden %||% run$y[!is.na(run$y)][1]
}

# How a searcher weighs the belief; see src/core/responses/picks.h for the formula. `sd` is that of
# the heights, and `doubt` the usual SD of the learner's belief.
belief_weights <- function(learner, sd, doubt) {
  if (is_guessing(learner)) {
    return(list(gamma = discrete_parameter(0), bonus = absent_parameter(0)))
  }
  # With few picks there can be a second hill, where most are certain and the rest are lapses.
  gamma <- continuous_parameter(
    4 / sd * c(1e-5, 100), 4 / sd,
    limits = c(0, Inf), starts = 4 / sd * c(1, 10), adds_up = TRUE
  )
  # The bonus counts in the learner's SDs, so it is large where those are small beside the heights'.
  unit <- sd / doubt
  bonus <- signed_parameter(
    most = 1000 * max(unit, 1),
    spread = 0.4 * unit,
    typical = 0.2 * unit,
    adds_up = TRUE,
    times = "gamma"
  )
  list(gamma = gamma, bonus = parameter_if(!is_certain(learner), needing("gamma", bonus)))
}

# The SD of a learner's prior, or NULL if it takes its scale from the points.
doubt_before <- function(learner, design) {
  check_learner_class(learner, "learner")
  candidates <- design$candidates
  # The model says what there is to say of the inputs.
  named <- input_table(candidates, design_inputs(design))
  learner <- suppressMessages(for_inputs(learner, named), "funclearn_message")
  if (is_guessing(learner) || fewest_points(learner) > 0) {
    return(NULL)
  }
  prior <- belief_marginals(belief_after(learner, vec_slice(candidates, 0), numeric()), candidates)
  if (any(prior$sd > 0)) sqrt(mean(prior$sd^2))
}

# Declares the habits of a search. `pull` and `lapse` say whether to fit those two.
search_habits <- function(design, pull, lapse) {
  habit <- function(spread, most = 20, ...) {
    signed_parameter(most, spread, nuisance = TRUE, adds_up = TRUE, ...)
  }
  list(
    pull = parameter_if(pull, habit(pull_spread(design$candidates), typical = 0.1)),
    # Many people never go back, however high the tile. Were this weight kept modest, the bonus
    # would have to say so.
    revisit = parameter_if(design$repeats, habit(0.8, most = 1000, typical = -2, link = "asinh")),
    stay = parameter_if(design$repeats, habit(0.8, most = 1000)),
    neighbour = habit(0.5),
    momentum = habit(0.5),
    ends = habit(0.5),
    # A belief's SD shrinks with each look at a tile. Without this habit, someone who keeps to one
    # tile would pass for a learner who hates uncertainty and hardly generalises.
    repetition = parameter_if(may_see_twice(design), habit(0.5)),
    corners = parameter_if(has_corners(design$candidates), habit(0.5)),
    straight = parameter_if(is.matrix(design$candidates) && is_grid(design$candidates), habit(0.5)),
    lapse = parameter_if(lapse, lapse_parameter(nuisance = TRUE))
  )
}

# How much people differ in what a place of distance costs them. Among few candidates every move is
# short, so only a stronger pull keeps someone near their last pick.
pull_spread <- function(candidates) {
  places <- scale(candidates, center = FALSE, scale = candidate_spacing(candidates))
  max(0.1, 1 / mean(stats::dist(places)), na.rm = TRUE)
}

# Whether some pick may come after a candidate has been revealed twice. In a design that nobody has
# played yet, one candidate holds the place of all the picks.
may_see_twice <- function(design) {
  sees_twice <- function(run) vctrs::vec_duplicate_any(vec_slice(run$x, -length(run$y)))
  design$repeats && any(vapply(design$runs, sees_twice, logical(1)))
}

# What the core needs to know of the candidates and the features.
core_searcher <- function(model) {
  design <- model$design
  list(
    candidates = design$candidates,
    repeats = design$repeats,
    spacing = candidate_spacing(design$candidates),
    feature_count = length(model$options[["features"]]),
    features = feature_caller(model)
  )
}

#' @export
gather_responses.funclearn_search_model <- function(model, data, located) {
  runs <- runs_in(model, data, located)
  is_pick <- numbers_in(data, "step") > 0
  is_blank <- is.na(data[[design_inputs(model$design)[1]]])
  report_unanswered(located$participant[is_pick], is_blank[is_pick], "pick")
  turns <- run_turns(runs)
  if (model$design$repeats) {
    report_unused_repeats(runs, turns, NROW(model$design$candidates))
  } else {
    refuse_repeated_picks(runs)
  }
  structure(turns, runs = runs)
}

# Whether each point is one that came before.
is_revisit <- function(x) duplicated(vctrs::vec_group_id(x))

refuse_repeated_picks <- function(runs) {
  repeated_rows <- function(run) run$rows[is_revisit(run$x) & run$step > 0]
  again <- sort(unlist(lapply(runs, repeated_rows)))
  refuse_any(again, c(
    "{.arg responses} picks what was already revealed in {describe_rows(again)}.",
    i = "If people could do that, set {.code repeats = TRUE}."
  ))
}

# If nobody ever returns where chance would often have them do so, the task may have forbidden it.
report_unused_repeats <- function(runs, turns, candidate_count) {
  returns_by_chance <- sum(turns$position - 1) / candidate_count
  has_return <- vapply(runs, function(run) vctrs::vec_duplicate_any(run$x), logical(1))
  if (returns_by_chance > 10 && !any(has_return)) {
    inform_user(c(
      "None of the {nrow(turns)} picks returns to a point that was revealed.",
      i = "If people could not do that, set {.code repeats = FALSE}."
    ))
  }
}

#' @export
core_parameter_names.funclearn_search_model <- function(model) core_search_parameters()

#' @export
core_likelihood.funclearn_search_model <- function(model) {
  picks <- model$responses
  most_offers <- max(tabulate(picks$person)) * NROW(model$design$candidates)
  check_size(most_offers, 5e6, "picks times candidates for one person")
  met <- unique(picks$run)
  turns <- list(run = match(picks$run, met), turn = picks$turn)
  core_search_likelihood(core_searcher(model), observed_runs(model, model$runs[met]), turns)
}

#' @export
predict_responses.funclearn_search_model <- function(model, data, located, people) {
  searcher <- core_searcher(model)
  candidates <- searcher$candidates
  places <- seq_len(NROW(candidates))
  # An offer is one candidate at one step.
  offers_in <- function(run, setting, parameters) {
    offers <- core_offers(searcher, setting, parameters, run)
    offers$chosen <- c(outer(places, picked_places(run, candidates), `==`))
    offers$is_pick <- rep(run$step[run$asked] > 0, each = length(places))
    offers
  }
  by_run <- map_turns(model, data, located, people, offers_in)

  row <- rep(run_columns(by_run, "rows")$rows, each = length(places))
  offers <- data_frame(
    !!!input_columns(vec_slice(candidates, rep_len(places, length(row))), candidate_names(model)),
    run_columns(by_run, c("mean", "sd", "probability", "chosen"))
  )
  # Nobody picked the points that were given at the start.
  is_pick <- run_columns(by_run, "is_pick")$is_pick
  in_order <- order(row)
  kept <- in_order[is_pick[in_order]]
  beside_given(vec_slice(data, row[kept]), vec_slice(offers, kept))
}

# The number of the candidate at each of a run's asked rows, or 0 where it is none.
picked_places <- function(run, candidates) {
  place <- vctrs::vec_match(vec_slice(run$x, run$asked), candidates)
  ifelse(is.na(place), 0L, place)
}

# The columns of predict() that say where a candidate lies.
candidate_names <- function(model) {
  inputs <- design_inputs(model$design)
  if (length(inputs) == 1) "candidate" else paste0("candidate_", inputs)
}

#' @export
response_sentence.funclearn_search_model <- function(model) {
  design <- model$design
  opening <- paste0(
    "Each pick followed a softmax over ", NROW(design$candidates), " options, which ",
    if (design$repeats) "could" else "could not", " be picked again."
  )
  of_belief <- c(
    gamma = paste(
      "An option's log odds grew with the height that the model predicted there, times an inverse",
      "temperature."
    ),
    bonus = paste(
      "The prediction's SD, times an exploration bonus, was first added to that height",
      "(Wu et al., 2018)."
    )
  )
  habits <- sentences_for(model, c(
    pull = "its distance from the last pick",
    revisit = "whether it had been revealed",
    repetition = "the log of how often it had been revealed",
    stay = "whether it was the last pick",
    neighbour = "whether it lay next to the last pick",
    momentum = "whether it continued the last move",
    straight = "whether it was in the last pick's row or column",
    ends = "whether it lay at the edge",
    corners = "whether it was a corner"
  ))
  features <- intersect(names(model$options[["features"]]), active_parameters(model))
  c(
    opening,
    sentences_for(model, of_belief),
    if (length(habits) > 0) {
      paste0("To allow for habits, an option's log odds had a weight for ", in_words(habits), ".")
    },
    if (length(features) > 0) {
      named <- in_words(name_in_words(features))
      paste0("Where a model had features of our own (", named, "), the log odds weighed those too.")
    },
    lapse_sentence(model, "picks was uniformly random")
  )
}
