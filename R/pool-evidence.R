# A model's evidence: each person's likelihood, averaged over a prior on their parameters.

# The log evidence of each of a model's people, whose own fits are the `estimates`.
log_evidence <- function(model, estimates, seed) {
  if (length(sampled_parameters(model)) == 0) {
    return(estimates$loglik)
  }
  model$people$.estimates <- estimates
  # A person's seed depends on their answers, so their evidence is the same in any company.
  answers <- vctrs::vec_split(model$responses[intersect(model$columns, names(model$responses))], model$responses$person)
  hashes <- vapply(answers$val[order(answers$key)], function(own) rlang::hash(list(own, as.double(seed))), "")
  model$people$.seed <- strtoi(substr(hashes, 1, 7), 16)
  map_people(model, integrate_people)$log_evidence
}

integrate_people <- function(model, done) {
  count <- nrow(model$people)
  design <- joint_design(list(), count)
  latents <- lapply(rlang::set_names(names(sampled_parameters(model))), new_latent, model = model, design = design)
  hierarchy <- new_hierarchy(model, latents, seq_len(count), model$people$.estimates)
  prior <- new_draw(hierarchy, lapply(latents, function(latent) latent$scale$centre), lapply(latents, evidence_sd))
  logs <- with_cells(model, hierarchy, function(cells) {
    core_log_evidence(cells, prior, seq_len(count), model$people$.seed, done)
  })
  data_frame(log_evidence = c(logs))
}

# The prior is three times as wide as a usual population. For candidates it is half that, or the
# first and the last would get most of it.
evidence_sd <- function(latent) latent$spread * if (length(latent$cuts) > 0) 1.5 else 3

# Participants by fits, each of whose models has its responses attached. Choices get a lapse rate,
# since without one a few careless answers would count for the vaguest learner.
evidence_matrix <- function(fits, seed) {
  evidence <- do.call(cbind, lapply(fits, function(fit) {
    model <- lapsing_model(fit$model) %||% fit$model
    logs <- log_evidence(model, estimates_for(model, fit$estimates), seed)
    rowsum(logs, model$people$participant, reorder = FALSE)
  }))
  colnames(evidence) <- names(fits)
  evidence
}
