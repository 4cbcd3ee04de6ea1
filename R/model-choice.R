choice_model <- function(learner, trials, lapse = FALSE) {
  check_learner_class(learner)
  check_choice_trials(trials)
  check_flag(lapse)
  resolution <- 24
  settings <- trial_parameters(learner, trials)
  grid <- combinations(grid_axes(settings, resolution))
  scores <- checked_scores(learner, trials, grid)
  counts <- options_per_trial(trials)
  parameters <- if (is.null(learner$rule)) {
    list(gamma = discrete_parameter(0))
  } else {
    c(list(gamma = gamma_parameter(scores, counts)), if (lapse) list(lapse = proportion_parameter()))
  }
  new_model(
    "choice", learner$name, trials$info, settings, parameters, resolution,
    recipe = list(learner, lapse = lapse), learner = learner, trials = trials, scores = scores,
    options_per_trial = counts
  )
}

# Gamma's scale follows that of the scores, which differs a thousandfold between learners.
gamma_parameter <- function(scores, counts) {
  last <- cumsum(counts)
  gaps <- abs(scores[-last, , drop = FALSE] - scores[-(last - counts + 1L), , drop = FALSE])
  gaps <- gaps[gaps > 0]
  sizes <- if (length(gaps) == 0) rep(1, 3) else stats::quantile(gaps, c(0.9, 0.5, 0.1), names = FALSE)
  continuous_parameter(
    c(0.01 / sizes[1], 100 / sizes[3]),
    limits = c(0, Inf), starts = c(1, 0.1, 10) / sizes[2]
  )
}

#' @export
attach_responses.funclearn_choice_model <- function(model, responses) {
  check_columns(responses, c("participant", "trial", "choice"), "responses")
  located <- locate_responses(model, responses)
  choice <- coded_labels(responses[["choice"]], allow_na = TRUE, arg = "responses$choice")
  blank <- is.na(choice$text)[choice$code]
  options <- trial_options(model$trials)
  option <- match_options(options, located$index, choice)
  unknown <- which(is.na(option) & !blank)
  if (length(unknown) > 0) {
    offered <- options$curve[options$trial == located$index[unknown[1]]]
    abort_input(c(
      "{.arg responses} has choices that are not the label of an option in their trial.",
      x = "See {describe_rows(unknown, choice$text[choice$code[unknown]])}.",
      i = "For row {unknown[1]} the labels are {.val {offered}}. Use labels, not screen positions."
    ))
  }
  doubtful <- which(blank)[located$index[blank] %in% options$trial[is_blank(options$curve)]]
  if (length(doubtful) > 0) {
    abort_input(c(
      "In {describe_rows(doubtful)} of {.arg responses}, a missing choice could be an option's label.",
      i = "A file reads {.val {unique(Filter(is_blank, options$curve))}} as no answer. Fill in or remove the rows."
    ))
  }
  report_unanswered(located$participant, blank, "choice")
  sorted <- order(located$person, option, na.last = NA)
  option <- option[sorted]
  model$responses <- new_table(
    !!!take_rows(located, sorted),
    size = 1L, choice = options$curve[option], option = option
  )
  model
}

# The row of `options` for each of the coded choices.
match_options <- function(options, trial, choice) {
  # A spreadsheet may have saved the label 0.50 as 0.5.
  spellings <- plain_decimals(options$curve)
  labels <- unique(spellings)
  wanted <- match(plain_decimals(choice$text), labels)[choice$code]
  key <- function(trial, label) as.double(length(labels)) * trial + label
  match(key(trial, wanted), key(options$trial, match(spellings, labels)))
}

#' @export
model_state.funclearn_choice_model <- function(model, setting, rows) {
  chosen <- model$responses$option[rows]
  column <- match(setting_key(setting), model$keys)
  if (!is.na(column)) {
    return(list(
      scores = model$scores[, column, drop = FALSE], counts = model$options_per_trial,
      chosen = chosen
    ))
  }
  seen <- slice_trials(model$trials, model$responses$index[rows])
  kept <- rep(model$info$trial %in% seen$info$trial, model$options_per_trial)
  list(
    scores = checked_scores(model$learner, seen, list(setting)), counts = options_per_trial(seen),
    chosen = cumsum(kept)[chosen]
  )
}

#' @export
state_loglik.funclearn_choice_model <- function(model, state, parameters) {
  core_choice_loglik(
    state$scores, state$counts, state$chosen, 1L, parameters$gamma, parameters[["lapse"]] %||% 0
  )
}

# The core finds the exact maximum wherever gamma and any lapse rate are both free.
is_solved_by_core <- function(model, fixed) {
  is_free(model$parameters$gamma) && !any(names(fixed) %in% names(model$parameters))
}

#' @export
fit_state.funclearn_choice_model <- function(model, state, fixed, start) {
  if (!is_solved_by_core(model, fixed)) {
    return(NextMethod())
  }
  lapse <- "lapse" %in% names(model$parameters)
  fit <- core_fit_choices(state$scores, state$counts, state$chosen, length(state$chosen), lapse)
  fit[c(names(model$parameters), "loglik")]
}

#' @export
maximise.funclearn_choice_model <- function(model, groups, fixed = list()) {
  if (length(fixed) > 0 || length(continuous_names(model$settings)) > 0) {
    return(NextMethod())
  }
  fits <- core_fit_choices(
    model$scores, model$options_per_trial, model$responses$option[unlist(groups, use.names = FALSE)],
    lengths(groups), "lapse" %in% names(model$parameters)
  )
  new_table(
    !!!take_rows(settings_table(model$grid), fits$setting),
    !!!fits[c(names(model$parameters), "loglik", "identified")]
  )
}

# The log probability of each of some options for the participant beside it.
option_loglik <- function(model, people, participant, option) {
  settings <- people[names(model$settings)]
  spell <- function(values) sprintf("%.17g", unique(as.double(values)))[match(values, unique(values))]
  keys <- if (length(settings) == 0) character(nrow(people)) else do.call(paste, unname(lapply(settings, spell)))
  fresh <- which(!keys %in% model$keys & !duplicated(keys))
  scores <- model$scores
  if (length(fresh) > 0) {
    unseen <- lapply(fresh, row_of, table = settings)
    scores <- cbind(scores, checked_scores(model$learner, model$trials, unseen))
  }
  person <- match(participant, people$participant)
  core_choice_loglik(
    scores, model$options_per_trial, option, match(keys, c(model$keys, keys[fresh]))[person],
    people$gamma[person], people[["lapse"]][person] %||% 0
  )
}

#' @export
pointwise_loglik.funclearn_choice_model <- function(model, people) {
  option_loglik(model, people, model$responses$participant, model$responses$option)
}

# A row for each option of each row of `design`.
option_probabilities <- function(model, design, people) {
  counts <- model$options_per_trial
  row <- rep(seq_len(nrow(design)), counts[design$index])
  option <- sequence(counts[design$index], (cumsum(counts) - counts + 1L)[design$index])
  probability <- exp(option_loglik(model, people, design$participant[row], option))
  new_table(row = row, option = option, probability = probability)
}

#' @export
draw_responses.funclearn_choice_model <- function(model, design, people) {
  options <- option_probabilities(model, design, people)
  # The first of independent exponential clocks rings in proportion to its rate.
  rung <- order(options$row, stats::rexp(nrow(options)) / options$probability)
  chosen <- options$option[rung[!duplicated(options$row)]]
  new_table(
    participant = design$participant, trial = model$info$trial[design$index],
    choice = trial_options(model$trials)$curve[chosen]
  )
}

#' @export
predict_responses.funclearn_choice_model <- function(model, people) {
  options <- option_probabilities(model, model$responses, people)
  responses <- take_rows(model$responses, options$row)
  new_table(
    participant = responses$participant, trial = responses$trial,
    option = trial_options(model$trials)$curve[options$option],
    probability = options$probability, chosen = options$option == responses$option
  )
}

#' @export
guess_loglik.funclearn_choice_model <- function(model) {
  -log(model$options_per_trial[model$responses$index])
}

#' @export
model_data.funclearn_choice_model <- function(model) {
  list(
    responses = model$responses[c("participant", "trial", "choice")],
    stimuli = slice_trials(model$trials, model$responses$index)[c("x", "y")]
  )
}

#' @export
response_statistics.funclearn_choice_model <- function(model) {
  confusions <- count_choices(model$trials, model$responses)
  pooled <- as.data.frame(pool_confusions(confusions, "all"))
  cell <- paste0(
    if (length(dimnames(confusions$counts)$condition) > 1) paste0(pooled$condition, ": "),
    "chose ", pooled$choice
  )
  spread <- apply(confusion_proportions(confusions), 3:2, stats::sd, na.rm = TRUE)
  c(
    stats::setNames(pooled$proportion, cell),
    if (nrow(confusions$counts) > 1) c("SD between people" = mean(spread, na.rm = TRUE))
  )
}

# Gamma is log-normal around the value at which the favourite option is chosen 70% of the way from
# chance to certainty.
#' @export
typical_parameters.funclearn_choice_model <- function(model, n) {
  gamma <- model$parameters$gamma
  if (!is_free(gamma)) {
    return(list())
  }
  counts <- model$options_per_trial
  first <- cumsum(counts) - counts
  favourites <- apply(model$scores, 2, function(scores) {
    order(rep(seq_along(counts), counts), -scores)[first + 1L]
  })
  column <- rep(seq_len(ncol(model$scores)), each = length(counts))
  surplus <- function(log_gamma) {
    chances <- core_choice_loglik(model$scores, counts, favourites, column, exp(log_gamma), 0)
    abs(mean(exp(chances)) - mean(0.7 + 0.3 / counts))
  }
  centre <- stats::optimize(surplus, log(gamma$range))$minimum
  c(
    list(gamma = stats::rlnorm(n, centre, 0.6)),
    if ("lapse" %in% names(model$parameters)) list(lapse = stats::runif(n, 0, 0.2))
  )
}
