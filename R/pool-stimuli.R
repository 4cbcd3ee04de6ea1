# The stimuli of an experiment are a sample, as its people are. Each has its own appeal, which no model
# knows, so two sets of stimuli differ even where their conditions do not. An effect that is estimated
# between stimuli therefore gets the variance that it would have over new samples of them.
#
# The covariance over the draws of an effect with a response's log-likelihood says how far that response
# moves the effect (an infinitesimal jackknife). What the responses to one stimulus do together, beyond
# what each does alone, is the stimulus's own part.

# The hierarchy, where each latent with such effects has `stimulus_noise` to add to their draws.
with_stimulus_noise <- function(hierarchy, model, guessers, draws, seed) {
  stimulus <- stimulus_ids(model$design)[model$responses$index]
  participant <- hierarchy$participant[model$responses$person]
  # The appeal of a stimulus that only one person met is part of that person's noise.
  meeting <- vctrs::vec_unique_loc(data_frame(stimulus = stimulus, participant = participant))
  shared <- which(tabulate(stimulus[meeting])[stimulus] > 1)
  terms <- Filter(Negate(is.null), lapply(hierarchy$latents, function(latent) {
    stimulus_terms(term_matrix(latent)[model$responses$person[shared], , drop = FALSE], stimulus[shared])
  }))
  if (length(terms) == 0) {
    return(hierarchy)
  }
  few <- unique(unlist(lapply(Filter(function(own) own$df < 2, terms), `[[`, "names")))
  if (length(few) > 0) {
    inform_user("Too few stimuli share each value of {.field {few}} to tell its effect from theirs.
      Its interval holds for these stimuli only.")
  }
  terms <- Filter(function(own) own$df >= 2, terms)
  if (length(terms) == 0) {
    return(hierarchy)
  }
  effects <- lapply(names(terms), function(name) {
    effect_draws(hierarchy, draws, name)[, terms[[name]]$names, drop = FALSE]
  })
  influences <- response_influences(model, hierarchy, guessers, draws, do.call(cbind, effects))
  owner <- rep(names(terms), vapply(effects, ncol, 1))
  with_seed(seed, for (name in names(terms)) {
    own <- influences[shared, owner == name, drop = FALSE]
    variance <- stimulus_variance(own, stimulus[shared], participant[shared], terms[[name]])
    noise <- 0 * effect_draws(hierarchy, draws, name)
    noise[, terms[[name]]$names] <- student_draws(nrow(draws), variance, terms[[name]]$df)
    hierarchy$latents[[name]]$stimulus_noise <- noise
  })
  hierarchy$stimulus_terms <- unique(unlist(lapply(terms, `[[`, "names")))
  hierarchy
}

# The `names` of the columns of a model matrix that vary mostly between stimuli, their decomposition
# by stimulus as `qr`, and the `df` that they leave. Or NULL if there are none.
stimulus_terms <- function(terms, stimulus) {
  if (length(stimulus) == 0) {
    return(NULL)
  }
  counts <- c(rowsum(rep(1, length(stimulus)), stimulus))
  means <- rowsum(terms, stimulus) / counts
  centred <- function(values) sweep(values, 2, colMeans(terms))
  total <- colSums(centred(terms)^2)
  varies <- total > 1e-16 * colSums(terms^2)
  is_between <- varies & colSums(counts * centred(means)^2) > 0.4 * total
  if (any(is_between)) {
    decomposed <- qr(cbind(1, means[, is_between]))
    list(names = colnames(terms)[is_between], qr = decomposed, df = length(counts) - decomposed$rank)
  }
}

# Responses by effects, whose draws are the columns of `effects`.
response_influences <- function(model, hierarchy, guessers, draws, effects) {
  used <- unique(round(seq(1, nrow(draws), length.out = 1000)))
  effects <- scale(effects[used, , drop = FALSE], scale = FALSE)
  values <- cell_draws(model, hierarchy, draws[used, ])
  guesses <- guessing_draws(hierarchy, draws[used, ])[, model$responses$person, drop = FALSE] == 1
  guessed <- pointwise_loglik(guessing_version(model), guessers)
  with_problem(model, function(problem) {
    in_place <- order(unlist(problem$people))
    sums <- 0
    for (draw in seq_along(used)) {
      people <- vapply(values, function(each) as.double(each[draw, ]), numeric(nrow(model$people)))
      logliks <- ifelse(guesses[draw, ], guessed, core_pointwise(problem, people)[in_place])
      sums <- sums + outer(logliks, effects[draw, ])
    }
    sums / (length(used) - 1)
  })
}

stimulus_variance <- function(influences, stimulus, participant, terms) {
  together <- qr.resid(terms$qr, rowsum(influences, stimulus))
  alone <- rowsum(influences, c(vctrs::vec_group_id(data_frame(stimulus = stimulus, participant = participant))))
  crossprod(together) * nrow(together) / terms$df - crossprod(alone)
}

# Any direction in which the estimated variance is negative gets none.
student_draws <- function(n, variance, df) {
  decomposed <- eigen(variance, symmetric = TRUE)
  root <- t(decomposed$vectors) * sqrt(pmax(decomposed$values, 0))
  matrix(stats::rnorm(n * nrow(root)), n) %*% root * sqrt(df / stats::rchisq(n, df))
}
