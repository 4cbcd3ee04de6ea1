# The stimuli of an experiment are a sample, as its people are. Each has its own appeal, which no model
# knows, so two sets of stimuli differ even where their conditions do not. An effect that is estimated
# between stimuli therefore gets the variance that it would have over new samples of them.
#
# The responses to one stimulus share its appeal, so together they say less than as many independent
# ones would. The ratio is the design effect. The chains are run again with the likelihood weakened by
# it, and how far an effect then strays is added to its draws. Unlike a correction of the standard
# error, that also finds the other windows which new stimuli might have favoured.

# The hierarchy, where each latent with such effects has `stimulus_noise` to add to their `draws`.
# `people` has everyone's pooled estimates.
with_stimulus_noise <- function(hierarchy, model, people, draws, pooling) {
  stimulus <- stimulus_ids(model$design)[model$responses$index]
  participant <- hierarchy$participant[model$responses$person]
  # The appeal of a stimulus that only one person met is part of that person's noise.
  meeting <- c(vctrs::vec_group_id(data_frame(stimulus = stimulus, participant = participant)))
  shared <- which(tabulate(stimulus[!duplicated(meeting)])[stimulus] > 1)
  terms <- lapply(hierarchy$latents, function(latent) {
    stimulus_terms(term_matrix(latent)[model$responses$person[shared], , drop = FALSE], stimulus[shared])
  })
  terms <- with_enough_stimuli(Filter(Negate(is.null), terms))
  if (length(terms) == 0) {
    return(hierarchy)
  }
  scores <- response_scores(model, hierarchy, people)[shared, , drop = FALSE]
  effect <- design_effect(scores, stimulus[shared], meeting[shared], terms[[1]])
  hierarchy$stimulus_terms <- unique(unlist(lapply(terms, `[[`, "names")))
  hierarchy$design_effect <- effect
  if (effect == 1) {
    return(hierarchy)
  }
  weakened <- hierarchy
  weakened$power <- 1 / effect
  weakened$guess_logliks <- hierarchy$guess_logliks / effect
  vaguer <- sample_hierarchy(model, weakened, pooling)$draws
  with_seed(pooling$seed, for (name in names(terms)) {
    between <- terms[[name]]$names
    noise <- effect_draws(hierarchy, draws, name)
    rows <- rep_len(sample.int(nrow(vaguer)), nrow(draws))
    strays <- effect_draws(hierarchy, vaguer[rows, ], name)[, between, drop = FALSE]
    strays <- sweep(strays, 2, column_quantiles(noise[, between, drop = FALSE], 0.5))
    # The draws already hold one part in `effect`. With few stimuli, that ratio is itself uncertain.
    df <- terms[[name]]$df
    noise[] <- 0
    noise[, between] <- strays * sqrt((1 - 1 / effect) * df / stats::rchisq(nrow(draws), df))
    hierarchy$latents[[name]]$stimulus_noise <- noise
  })
  hierarchy
}

with_enough_stimuli <- function(terms) {
  few <- unique(unlist(lapply(Filter(function(own) own$df < 2, terms), `[[`, "names")))
  if (length(few) > 0) {
    inform_user("Too few stimuli share each value of {.field {few}} to tell its effect from theirs.
      Its interval holds for these stimuli only.")
  }
  Filter(function(own) own$df >= 2, terms)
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

# Responses by continuous parameters: which way each response pulls its person's estimate. If the
# model were right, these would not depend on the stimulus.
response_scores <- function(model, hierarchy, people) {
  continuous <- Filter(function(latent) !is_discrete(latent$scale) && !latent$scale$weight, hierarchy$latents)
  wanted <- Filter(function(latent) !latent$nuisance, continuous)
  if (length(wanted) == 0) wanted <- continuous
  logliks <- function(name, factor) {
    scale <- hierarchy$latents[[name]]$scale
    latent <- to_link(scale, people[[name]]) + factor * 0.01 * scale$spread
    people[[name]] <- from_latent(scale, latent)
    pointwise_loglik(model, people)
  }
  scores <- vapply(names(wanted), function(name) logliks(name, 1) - logliks(name, -1), numeric(nrow(model$responses)))
  scores[people$p_guessing[model$responses$person] > 0.5, ] <- 0
  scores
}

# How many times as variable the stimuli's sums of scores are as if each `meeting` of a participant
# with a stimulus were independent. It is 1 or more.
design_effect <- function(scores, stimulus, meeting, terms) {
  together <- qr.resid(terms$qr, rowsum(scores, stimulus))
  ratios <- colSums(together^2) * nrow(together) / terms$df / colSums(rowsum(scores, meeting)^2)
  max(ratios[is.finite(ratios)], 1)
}
