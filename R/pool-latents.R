# A parameter's "latent" value is where it lies on the scale of its link, on which it varies
# normally between people. A discrete parameter has a continuous latent value too, and takes the
# candidate that is nearest to it.

# The declarations of the parameters that a formula may name. They are the free ones, without the
# last free weight of a mixture, to which the other weights are relative.
pooled_parameters <- function(model) {
  free <- free_parameters(model)
  last_weight <- utils::tail(intersect(free, weight_names(model)), 1)
  all_parameters(model)[setdiff(free, last_weight)]
}

# Those of them that the chains move. A candidate for the form of the noise, such as a hand's
# smoothness, stays at each person's own estimate unless it is among those `asked` about. The other
# noise parameters change their meaning with it, so a chain could not move it by itself.
sampled_parameters <- function(model, asked = character()) {
  parameters <- pooled_parameters(model)
  is_form_of_noise <- function(parameter) is_discrete(parameter) && parameter$nuisance
  staying <- setdiff(names_where(parameters, is_form_of_noise), asked)
  parameters[setdiff(names(parameters), staying)]
}

# A latent's `scale` is its parameter's declaration, with the `centre` of a plausible population.
latent_scale <- function(parameter) {
  if (is_discrete(parameter)) {
    return(discrete_latent_scale(parameter))
  }
  # A weight is sampled as its ratio to the last weight.
  if (parameter$weight) {
    parameter$link <- "log"
    parameter$typical <- 1
    parameter$limits <- c(0, Inf)
    parameter$range <- exp(c(-4, 4))
  }
  c(parameter, centre = to_link(parameter, parameter$typical))
}

# That of a discrete parameter also has the `positions` of its candidates, and the `cuts` halfway
# between them. Where the link would put a candidate at infinity, they are placed by their ranks.
discrete_latent_scale <- function(parameter) {
  positions <- to_link(parameter, parameter$values)
  if (!all(is.finite(positions))) {
    parameter$link <- "rank"
    positions <- seq_along(parameter$values)
  }
  parameter$positions <- positions
  parameter$cuts <- positions[-1] - diff(positions) / 2
  ends <- range(positions)
  c(parameter, centre = mean(ends), spread = diff(ends) / 5)
}

# Latent values from which chains can start, for some estimates of a parameter.
to_latent <- function(scale, values) {
  if (is_discrete(scale)) {
    return(scale$positions[match(values, scale$values)])
  }
  # An estimate at 0 or Inf would be no place to start from.
  ends <- switch(scale$link,
    logit = c(-4, 4),
    log = clamp_to_ends(scale$centre + c(-10, 10) * scale$spread, to_link(scale, scale$range)),
    scale$centre + c(-5, 5) * scale$spread
  )
  clamp_to_ends(to_link(scale, values), ends)
}

# The parameter's values for which some `latent` values stand, in the same shape.
from_latent <- function(scale, latent) {
  if (is_discrete(scale)) {
    candidate <- findInterval(latent, scale$cuts) + 1
    latent[] <- scale$values[candidate]
    return(latent)
  }
  clamp_to_ends(from_link(scale, latent), scale$limits)
}

# The latent values of a parameter's least and greatest values.
latent_ends <- function(scale) {
  if (is_discrete(scale)) range(scale$positions) else to_link(scale, scale$limits)
}

# The four numbers of the prior of the parameter with that `name`; see ?pool_participants. Those
# that the user has `given` take the place of the defaults.
latent_prior <- function(scale, given, name) {
  prior <- c(
    centre = scale$centre,
    centre_sd = 3 * scale$spread,
    effect_sd = 2 * scale$spread,
    sd = (if (isTRUE(scale[["split"]])) 4 else 2) * scale$spread
  )
  if (is.null(given)) {
    return(prior)
  }
  if (!rlang::is_dictionaryish(given) || !all(names(given) %in% names(prior))) {
    abort_input("{.arg priors${name}} must be numbers with names among {.val {names(prior)}}.")
  }
  for (part in names(given)) {
    lower <- if (part == "centre") -Inf else 0
    check_number(given[[part]], lower, open = TRUE, arg = paste0("priors$", name))
    prior[part] <- given[[part]]
  }
  prior
}

# The latent of the parameter with that `name`, as the Latent of src/core/populations/population.h
# takes it. `design` comes from with_basis().
new_latent <- function(model, name, design, given_prior = NULL) {
  parameter <- all_parameters(model)[[name]]
  scale <- latent_scale(parameter)
  prior <- latent_prior(scale, given_prior, name)
  effect_count <- ncol(design$basis) - 1
  # Two equal groups lie at -1 and 1 on the basis, so their difference is twice its coefficient.
  coefficient_sd <- prior[["effect_sd"]] / 2
  list(
    scale = scale,
    prior = prior,
    to_terms = design$to_terms,
    design = design$basis,
    axis = axis_numbers(model, name),
    link = scale$link,
    cuts = as.double(scale$cuts),
    spread = scale$spread,
    prior_means = c(prior[["centre"]], numeric(effect_count)),
    prior_sds = c(prior[["centre_sd"]], rep(coefficient_sd, effect_count)),
    sd_scale = prior[["sd"]],
    nuisance = parameter$nuisance,
    monitored = TRUE
  )
}

# The model matrix of a latent's own formula, with a row for each sitting.
term_matrix <- function(latent) latent$design %*% solve(latent$to_terms)
