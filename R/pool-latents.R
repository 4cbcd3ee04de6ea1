# A parameter's latent value: where it varies normally between people.

# The last free weight is what the others are relative to.
pooled_parameters <- function(model) {
  free <- free_parameters(model)
  all_parameters(model)[setdiff(free, utils::tail(intersect(free, weight_names(model)), 1))]
}

# A candidate for the form of the noise, such as a hand's smoothness, stays at each person's own
# estimate unless it is among those `asked` about. The other noise parameters change their meaning
# with it, so a chain could not move it by itself.
sampled_parameters <- function(model, asked = character()) {
  parameters <- pooled_parameters(model)
  stays <- names_where(parameters, function(parameter) is_discrete(parameter) && parameter$nuisance)
  parameters[setdiff(names(parameters), setdiff(stays, asked))]
}

# The declaration of a parameter's latent value. A discrete one gets its candidates' `positions` on that scale.
latent_scale <- function(parameter) {
  if (is_discrete(parameter)) {
    parameter$positions <- to_link(parameter, parameter$values)
    if (!all(is.finite(parameter$positions))) {
      parameter[c("link", "positions")] <- list("rank", seq_along(parameter$values))
    }
    parameter$cuts <- parameter$positions[-1] - diff(parameter$positions) / 2
    return(c(parameter, centre = mean(range(parameter$positions)), spread = diff(range(parameter$positions)) / 5))
  }
  if (parameter$weight) {
    parameter[c("link", "typical", "limits", "range")] <- list("log", 1, c(0, Inf), exp(c(-4, 4)))
  }
  c(parameter, centre = to_link(parameter, parameter$typical))
}

to_latent <- function(scale, values) {
  if (is_discrete(scale)) {
    return(scale$positions[match(values, scale$values)])
  }
  # An estimate at 0 or Inf would be no place to start from.
  ends <- switch(scale$link,
    logit = c(-4, 4),
    log = pmin(pmax(scale$centre + c(-10, 10) * scale$spread, log(scale$range[1])), log(scale$range[2])),
    scale$centre + c(-5, 5) * scale$spread
  )
  pmin(pmax(to_link(scale, values), ends[1]), ends[2])
}

from_latent <- function(scale, latent) {
  latent[] <- if (is_discrete(scale)) {
    scale$values[findInterval(latent, scale$cuts) + 1]
  } else {
    pmin(pmax(from_link(scale, latent), scale$limits[1]), scale$limits[2])
  }
  latent
}

latent_ends <- function(scale) {
  if (is_discrete(scale)) range(scale$positions) else to_link(scale, scale$limits)
}

latent_prior <- function(scale, given, name) {
  prior <- c(centre = scale$centre, centre_sd = 3 * scale$spread, effect_sd = 2 * scale$spread, sd = 2 * scale$spread)
  if (!is.null(given) && (!rlang::is_dictionaryish(given) || !all(names(given) %in% names(prior)))) {
    abort_input("{.arg priors${name}} must be numbers with names among {.val {names(prior)}}.")
  }
  for (part in names(given)) {
    check_number(given[[part]], if (part == "centre") -Inf else 0, open = TRUE, arg = paste0("priors$", name))
    prior[part] <- given[[part]]
  }
  prior
}

# As src/core/populations takes it. `design` comes from with_basis().
new_latent <- function(model, name, design, given_prior = NULL) {
  parameter <- all_parameters(model)[[name]]
  scale <- latent_scale(parameter)
  prior <- latent_prior(scale, given_prior, name)
  effects <- ncol(design$basis) - 1
  list(
    scale = scale, prior = prior, to_terms = design$to_terms, design = design$basis,
    axis = axis_numbers(model, name), link = scale$link, cuts = as.double(scale$cuts), spread = scale$spread,
    # Two equal groups lie at -1 and 1 on the basis.
    prior_means = c(prior[["centre"]], numeric(effects)),
    prior_sds = c(prior[["centre_sd"]], rep(prior[["effect_sd"]] / 2, effects)),
    sd_scale = prior[["sd"]], nuisance = parameter$nuisance, monitored = TRUE
  )
}

# The formula's own model matrix, with a row for each cell.
term_matrix <- function(latent) latent$design %*% solve(latent$to_terms)
