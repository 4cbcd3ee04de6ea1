# A model's evidence: each person's likelihood, averaged over a prior on their parameters.

# A matrix of log evidence, with a row for each participant and a column for each of the `fits`,
# whose models have their responses attached. Choices get a lapse rate, since without one a few
# careless answers would count for the vaguest learner.
evidence_matrix <- function(fits, seed) {
  columns <- lapply(fits, function(fit) {
    model <- lapsing_model(fit$model) %||% fit$model
    logs <- log_evidence(model, estimates_for(model, fit$estimates), seed)
    rowsum(logs, model$people$participant, reorder = FALSE)
  })
  evidence <- do.call(cbind, columns)
  colnames(evidence) <- names(fits)
  evidence
}

# The log evidence of each of a model's people, whose own fits are the `estimates`.
log_evidence <- function(model, estimates, seed) {
  if (length(sampled_parameters(model)) == 0) {
    return(estimates$loglik)
  }
  # As columns of the people, these go with each person to their worker.
  model$people$.estimates <- estimates
  model$people$.seed <- seeds_from_answers(model, seed)
  map_people(model, integrate_people)$log_evidence
}

# A seed for each person. It depends on their answers, so their evidence is the same in any company.
seeds_from_answers <- function(model, seed) {
  responses <- model$responses
  answers <- responses[intersect(model$columns, names(responses))]
  by_person <- vctrs::vec_split(answers, responses$person)
  hash_with_seed <- function(own) rlang::hash(list(own, as.double(seed)))
  hashes <- vapply(by_person$val[order(by_person$key)], hash_with_seed, "")
  strtoi(substr(hashes, 1, 7), 16)
}

# One worker's part of log_evidence(). Each person counts as a participant with one sitting, in a
# population that is fixed at the prior.
integrate_people <- function(model, done) {
  people <- seq_len(nrow(model$people))
  intercept <- joint_design(list(), length(people))
  names <- rlang::set_names(names(sampled_parameters(model)))
  latents <- lapply(names, new_latent, model = model, design = intercept)
  hierarchy <- new_hierarchy(model, latents, people, model$people$.estimates)

  centres <- lapply(latents, function(latent) latent$scale$centre)
  prior <- new_draw(hierarchy, centres, lapply(latents, evidence_sd))
  logs <- with_sittings(model, hierarchy, function(sittings) {
    core_log_evidence(sittings, prior, people, model$people$.seed, done)
  })
  data_frame(log_evidence = c(logs))
}

# The prior is three times as wide as a usual population. For candidates it is half that, or the
# first and the last would get most of it.
evidence_sd <- function(latent) {
  widening <- if (length(latent$cuts) > 0) 1.5 else 3
  latent$spread * widening
}
