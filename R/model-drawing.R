#' @export
model_for.funclearn_drawing_trials <- function(design, agent, ranges = NULL, resolution = 20, source = "either", ...) {
  check_method(design)
  check_learner_class(agent, "learner")
  check_count(resolution, upper = 200)
  check_option(source, c("either", "draw", "mean"))
  design$drawings <- NULL
  owned <- owners_learners(agent, design)
  learner <- owned$learner
  prompts <- trial_prompts(design)
  usable <- design$info$distinct_x >= fewest_points(learner)
  if (!any(usable)) {
    check_prompted(learner, design)
    # The learner's own error says what it needs.
    longest <- prompts[[which.max(design$info$distinct_x)]]
    form_belief(learner, longest$x, longest$y)
  }
  sizes <- owners_picture_sizes(design)
  # Real people smooth over up to a fifth of the picture when they draw through noisy dots. Beyond the dots, learners
  # differ in how soon their curves flatten, and a hand that could flatten them would hide that.
  through_dots <- is_through_dots(design)
  hand <- hand_parameters(sizes, source, resolution, widest = if (through_dots) 0.2 else 0.08)
  if (!through_dots && is.null(ranges[["damping"]])) hand <- within_ranges(hand, list(damping = 0))
  # Smoothing and damping leave a flat line as it is. Were they counted, a learner could flatten its curve and tie.
  if (inherits(agent, "funclearn_guessing")) hand[c("hand_smoothing", "damping")] <- list(absent_parameter(0))
  # With no prompt, a free hand could stand in for any prior. So people draw a sample, and their hand stays close to it.
  if (all(prompt_sizes(design) == 0)) {
    if (source == "mean") abort_input("A prior's mean is flat, so with no prompts {.arg source} cannot be {.val mean}.")
    hand$share <- share_parameter("draw")
    steady <- list(
      hand_smoothing = 0, damping = 0, error_sd = sizes$sd * c(1e-4, 0.1), tremor_sd = sizes$sd * c(0.005, 0.1)
    )
    hand <- within_ranges(hand, steady)
  }
  model <- new_model(
    "drawing", design, agent, design$info, c("x", "y"),
    settings = trial_parameters(learner, design, usable), parameters = hand,
    ranges = ranges, baseline = guessing_learner(), description = owned$description,
    options = list(resolution = resolution, source = source), discrete = FALSE,
    optional = "at_edge", learner = learner,
    learners = owned[["learners"]], learner_of_trial = owned[["learner_of_trial"]]
  )
  check_size(length(prompts) * length(model_grid(model)), 1e7, "beliefs", "Use fewer candidate settings.")
  drawing_prompts(model)
  model
}

# Each trial's `level`, its picture's `height` and `width` relative to the usual one's, and the usual prompt's `sd`
# and `span`. Participants cannot see units, so these may differ from trial to trial.
picture_sizes <- function(trials) {
  prompts <- trial_prompts(trials)
  spans <- Map(function(prompt, target) range(prompt$x, target$x), prompts, trial_targets(trials))
  usual <- function(sizes, otherwise) if (any(sizes > 0)) exp(mean(log(sizes[sizes > 0]))) else otherwise
  relative <- function(sizes) ifelse(sizes > 0, sizes / usual(sizes, 1), 1)
  widths <- vapply(spans, diff, 1)
  sds <- vapply(prompts, function(prompt) if (length(prompt$y) > 1) stats::sd(prompt$y) else 0, 1)
  heights <- Map(drawing_heights, prompts, spans, list(blank_heights(trials)))
  list(
    level = vapply(prompts, function(prompt) mean(if (length(prompt$y) > 0) prompt$y else blank_heights(trials)), 1),
    height = relative(vapply(heights, diff, 1)), width = relative(widths), span = usual(widths, 1),
    sd = usual(sds, if (any(prompt_sizes(trials) > 0)) data_scales(curve_points(trials))$sd else blank_sd(trials))
  )
}

# The same, but each owner has a usual picture of their own. Any shared trials set it for everyone.
owners_picture_sizes <- function(trials) {
  sizes <- picture_sizes(trials)
  if (all(is.na(trials$info$participant))) {
    return(sizes)
  }
  for (part in owners_parts(trials)) {
    own <- picture_sizes(part$design)
    is_shared <- is.na(part$design$info$participant)
    sizes$level[part$rows] <- own$level[part$within]
    for (side in c("height", "width")) {
      usual <- if (any(is_shared)) exp(mean(log(own[[side]][is_shared]))) else 1
      sizes[[side]][part$rows] <- own[[side]][part$within] / usual
    }
  }
  sizes
}

# Whether anyone draws through the dots in most of their trials, and does not continue them.
is_through_dots <- function(trials) {
  surround <- function(prompt, target) {
    middle <- stats::median(if (length(target$x) > 0) target$x else prompt$x)
    any(prompt$x < middle) && any(prompt$x > middle)
  }
  is_through <- unlist(Map(surround, trial_prompts(trials), trial_targets(trials)))
  shared <- which(is.na(trials$info$participant))
  owned <- group_rows(trials$info$participant)
  any(vapply(owned, function(rows) mean(is_through[union(rows, shared)]) > 0.5, TRUE))
}

hand_smoothnesses <- c(0.5, 1.5, 2.5, Inf)

# Every rival gets the same hand, and one that is free enough to take up any smooth wobble and to round off any
# small wiggle. Otherwise the learner that is most like a hand would win, wherever its mean lay. The tremor is at
# least about a pixel, so that nothing finer counts as evidence.
hand_parameters <- function(sizes, source, resolution, widest) {
  size <- function(range, typical, ...) continuous_parameter(range, typical, spread = 0.5, nuisance = TRUE, ...)
  uneven <- function(sizes) max(sizes) > 2 * min(sizes)
  list(
    share = share_parameter(source, value = 1),
    # Smoothing over much less than a bin changes nothing.
    hand_smoothing = size(
      c(min(0.25 / resolution, 0.02), widest), 0.03,
      limits = c(0, widest), value = 0, starts = c(0.025, 0.075), plainest = 0
    ),
    error_sd = size(
      sizes$sd * c(1e-4, 100), sizes$sd / 6,
      starts = sizes$sd * c(0.03, 0.2, 1), plainest = sizes$sd / 10
    ),
    error_length = needing(
      "error_sd", size(sizes$span * c(1e-3, 100), sizes$span / 10, starts = sizes$span * c(0.03, 0.1, 0.5))
    ),
    error_smoothness = needing("error_sd", discrete_parameter(hand_smoothnesses, value = 2.5, nuisance = TRUE)),
    tremor_sd = size(sizes$sd * c(0.005, 100), sizes$sd / 50, value = 0, starts = sizes$sd * c(0.01, 0.2)),
    error_scaling = if (uneven(sizes$height) || uneven(sizes$width)) {
      proportion_parameter(0.5, value = 0, nuisance = TRUE)
    } else {
      absent_parameter(0)
    },
    # A hand that could flatten any curve would turn every learner into the baseline. Real hands also exaggerate.
    damping = continuous_parameter(
      c(-0.5, 0.5), 0, "logit",
      domain = c(-1, 1), spread = 0.4, nuisance = TRUE, capped = TRUE, plainest = 0
    ),
    unevenness = parameter_if(length(sizes$level) > 1, share_habit(0.3))
  )
}

# Each drawing's, as src/core/responses/hand.h takes it.
drawing_pictures <- function(model, index, span) {
  sizes <- drawing_prompts(model)$sizes
  columns <- list(span = span, level = sizes$level[index], height = sizes$height[index], width = sizes$width[index])
  .mapply(list, columns, NULL)
}

# Many people see the same prompt, and it is learned once. `distinct` holds those that the learner can use, each
# with its `learner`, and `of_trial` says which is each trial's.
drawing_prompts <- function(model) {
  cached(model, "prompts", {
    prompts <- trial_prompts(model$design)
    keys <- vapply(prompts, function(prompt) rlang::hash(prompt[names(prompt) != "id"]), "")
    owned <- trial_learners(model)
    keys <- paste(keys, owned$of_trial)
    first <- which(is_usable_prompt(model) & !duplicated(keys))
    learners <- vector("list", length(first))
    for (own in group_rows(owned$of_trial[first])) {
      learner <- owned$learners[[owned$of_trial[first[own[1]]]]]
      learners[own] <- settled_learners(learner, prompts[first[own]])
    }
    measure <- if (has_own_ranges(model)) owners_picture_sizes else picture_sizes
    list(
      distinct = Map(function(prompt, learner) c(prompt, list(learner = learner)), prompts[first], learners),
      of_trial = match(keys, keys[first]), sizes = measure(model$design)
    )
  })
}

is_usable_prompt <- function(model) model$info$distinct_x >= fewest_points(model$learner)

too_short <- function(model) {
  paste("the prompt has fewer than the", fewest_points(model$learner), "points that this learner needs")
}

#' @export
gather_responses.funclearn_drawing_model <- function(model, data, located) {
  drawings <- reduce_drawings(model$design, data, located, model$options$resolution)
  drawings$unusable[!is_usable_prompt(model)[located$index[drawings$row]]] <- too_short(model)
  drawings
}

#' @export
core_likelihood.funclearn_drawing_model <- function(model) {
  prompts <- drawing_prompts(model)
  drawings <- model$responses
  prompt <- prompts$of_trial[drawings$index]
  met <- lapply(prompts$distinct[unique(prompt)], function(each) {
    c(seen_points(each), learner = core_learner(each$learner, names(model$settings)))
  })
  core_drawing_likelihood(met, list(
    prompt = match(prompt, unique(prompt)), x = drawings$x, y = drawings$y, bins = drawings$bins,
    picture = drawing_pictures(model, drawings$index, drawings$span)
  ))
}

# The belief for each of some trials, under the setting in the same row of `people`.
trial_beliefs <- function(model, index, people) {
  prompts <- drawing_prompts(model)
  if (anyNA(prompts$of_trial[index])) abort_input("Can't draw or predict where {too_short(model)}.")
  cases <- data_frame(.prompt = prompts$of_trial[index], people[names(model$settings)])
  distinct <- vctrs::vec_unique(cases)
  beliefs <- lapply(seq_len(nrow(distinct)), function(i) {
    prompt <- prompts$distinct[[distinct$.prompt[i]]]
    learner <- with_setting(prompt$learner, row_of(distinct[-1], i))
    with_context(cannot_learn(prompt), prompt_belief(learner, prompt))
  })
  beliefs[vctrs::vec_match(cases, distinct)]
}

#' @export
draw_responses.funclearn_drawing_model <- function(model, plan, people) {
  at <- plan[["x"]] %||% lapply(required_targets(model$design, plan$index), `[[`, "x")
  check_size(max(lengths(at)), size_limits$joint_points, "points in one drawing")
  check_size(sum(as.double(lengths(at))), size_limits$values, "points to draw")
  refuse_any(
    setdiff(people$error_smoothness, hand_smoothnesses), "{.arg error_smoothness} must be one of {hand_smoothnesses}."
  )
  hands <- vec_slice(people, plan$person)
  parameters <- parameter_matrix(model, hands)[, length(model$settings) + seq_along(model$parameters), drop = FALSE]
  spans <- plan[["span"]] %||% vapply(at, function(x) diff(range(x)), 1)
  pictures <- drawing_pictures(model, plan$index, spans)
  beliefs <- trial_beliefs(model, plan$index, hands)
  heights <- lapply(seq_along(at), function(i) {
    x <- at[[i]]
    mean <- belief_marginals(beliefs[[i]], x)$mean
    sample <- if (hands$share[i] > 0) draw_curves(beliefs[[i]], x)[, 1] else mean
    core_simulate_stroke(list(x = x, y = sample), mean, parameters[i, ], pictures[[i]])
  })
  data_frame(.response = rep(seq_along(at), lengths(at)), x = unlist(at), y = unlist(heights))
}

#' @export
predict_responses.funclearn_drawing_model <- function(model, data, located, people) {
  check_columns(data, "x", "newdata")
  x <- numbers_in(data, "x")
  drawings <- lapply(rows_by_trial(located), function(rows) rows[!is.na(x[rows])])
  drawings <- drawings[lengths(drawings) > 0]
  first <- vec_slice(located, vapply(drawings, `[`, 1L, 1))
  beliefs <- trial_beliefs(model, first$index, vec_slice(people, first$person))
  believed <- stack_rows(Map(function(belief, rows) belief_marginals(belief, x[rows]), beliefs, drawings))
  beside_given(data, vec_slice(believed, match(seq_along(x), unlist(drawings))))
}
