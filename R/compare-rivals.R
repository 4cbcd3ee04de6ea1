# Makes a comparison fair: every model gets the same responses, and the rivals that it needs join.

# Takes named, open fits, and returns fits of just the responses that all of them could use. Each
# one's `model` has those attached. With `add_guessing`, the baselines and rivals that are missing
# come after the user's fits.
comparable_fits <- function(fits, add_guessing) {
  models <- lapply(fits, fitted_model)
  check_same_data(models)
  if (add_guessing) {
    joining <- c(missing_rivals(models), missing_baselines(models), missing_random(fits))
    models <- c(models, lapply(joining, attach_quietly, fits[[1]]$data))
  }

  usable <- lapply(models, function(model) model$responses$id)
  shared <- Reduce(intersect, usable)
  if (length(shared) == 0) abort_input("No response could be used by every model.")
  wider <- names(fits)[lengths(usable[names(fits)]) > length(shared)]
  if (length(wider) > 0) {
    inform_user(
      "Fitted {.val {wider}} again, on the {length(shared)} response{?s} that every model could
      use."
    )
  }

  fit_to_shared <- function(model, name) {
    model <- keep_responses(model, model$responses$id %in% shared)
    fit <- fits[[name]]
    has_joined <- is.null(fit)
    if (has_joined || name %in% wider) fit <- refit(fit, model)
    fit$model <- model
    fit
  }
  Map(fit_to_shared, models, names(models))
}

# A named list with the model that answers at random, if any of the `fits` calls for it.
missing_random <- function(fits) {
  for (fit in fits) {
    random <- random_model(with_new_cache(fit$model), fit$estimates)
    if (!is.null(random)) {
      label <- utils::tail(make.unique(c(names(fits), "random")), 1)
      inform_user("{.val {label}} joins, since some participants' answers may be wholly random.")
      return(stats::setNames(list(random), label))
    }
  }
  list()
}

# Refuses named models unless they all have the same responses to the same stimuli.
check_same_data <- function(models) {
  data <- lapply(models, compared_data)
  first <- data[[1]]
  for (name in names(models)[-1]) {
    other <- data[[name]]
    differs <- function(part) {
      !identical(first[[part]], other[[part]]) &&
        !isTRUE(all.equal(first[[part]], other[[part]], tolerance = 1e-6))
    }
    differing <- Filter(differs, names(first))
    # Models that attend to different cues see the same stimuli differently.
    if (!setequal(users_columns(models[[1]]), users_columns(models[[name]]))) {
      differing <- setdiff(differing, "stimuli")
    }
    refuse_any(differing, kind = "different_data", c(
      "{.val {names(models)[1]}} and {.val {name}} were fitted to different {differing[1]}.",
      i = "Likelihoods can only be compared on the same data. Fit every model to the same ones."
    ))
  }
}

# What two models must share, under the names that an error gives to those parts.
compared_data <- function(model) {
  list(
    responses = given_answers(model),
    stimuli = shown_in(model$design)[unique(model$given$index)],
    # A censored answer has a probability, and any other has a density.
    `limits of the scale` = model$given[["censored"]],
    # A set of points is more probable than any one order of it.
    `orders of the points` = model$given[["ordered"]],
    `resolutions of the answers` = model$options[["resolution"]]
  )
}

# Fits of the same models with a lapse rate, if that gives more than a tenth of the participants a
# clearly different winner, and otherwise none. Each fit's `model` has the responses attached.
lapsing_fits <- function(fits) {
  models <- lapply(fits, function(fit) lapsing_model(fit$model))
  models <- Filter(Negate(is.null), models)
  if (length(models) == 0) {
    return(list())
  }

  participants <- unique(fits[[1]]$estimates$participant)
  tried <- tried_for_lapses(length(participants))
  lapsing <- lapply(models, fit_participants, participants[tried])
  if (share_changed_by_lapses(fits, lapsing, tried) <= 0.1) {
    return(list())
  }

  inform_user(
    "Lapses change who wins, so {.val {names(models)}} join{?s/} again with a lapse rate."
  )
  if (length(tried) < length(participants)) lapsing <- lapply(models, fit_model)
  for (name in names(models)) lapsing[[name]]$model <- models[[name]]
  labels <- make.unique(c(names(fits), paste(names(models), "+ lapse")))
  stats::setNames(lapsing, utils::tail(labels, length(models)))
}

# The share of the `tried` participants whose winner falls more than 2 behind in BIC, once each
# model may take its `lapsing` fit. Those fits are of the `tried` participants alone.
share_changed_by_lapses <- function(fits, lapsing, tried) {
  bic <- function(people) people$bic
  plain <- participant_totals(fits, bic)[tried, , drop = FALSE]
  columns <- match(names(lapsing), names(fits))
  either <- plain
  either[, columns] <- pmin(plain[, columns], participant_totals(lapsing, bic))

  plain_winners <- cbind(seq_along(tried), max.col(-plain, "first"))
  lowest <- -row_maxima(-either)
  mean(either[plain_winners] > lowest + 2)
}
