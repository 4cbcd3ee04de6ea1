# The layout of the core's draws, and the way back from them to people's parameters and to the
# population's effects. `draws` is always a matrix with a row for each draw.

# The sizes of the blocks of a draw, in the order of for_each_number() in src/glue-populations.cpp.
# Each is named by its part, and by the parameter that it belongs to if it has one.
draw_layout <- function(hierarchy) {
  block <- function(part, size, parameter = "") stats::setNames(size, paste(part, parameter))
  spread_blocks <- function(name) {
    coefficients <- ncol(hierarchy$latents[[name]]$design)
    block(c("coefficients", "between", "within"), c(coefficients, 1, 1), name)
  }
  latent_block <- function(name) block("latent", length(hierarchy$participant), name)
  names <- names(hierarchy$latents)
  c(
    unlist(lapply(names, spread_blocks)),
    block("share", 1),
    block("guesses", length(hierarchy$participants)),
    unlist(lapply(names, latent_block)),
    block("correlations", choose(length(names), 2)),
    block("guess_effects", ncol(hierarchy$guess_design))
  )
}

# The numbers of the columns that hold one `part` of one `parameter`.
draw_columns <- function(hierarchy, part, parameter = "") {
  sizes <- draw_layout(hierarchy)
  is_wanted <- names(sizes) == paste(part, parameter)
  which(rep(is_wanted, sizes))
}

# Those columns of the `draws`.
part_draws <- function(hierarchy, draws, ...) draws[, draw_columns(hierarchy, ...), drop = FALSE]

# One draw, with no effects or correlations and with everyone at their peak. Each latent has its
# mean in `centres` and its SD in `sds`. `guesses` says who guesses.
new_draw <- function(hierarchy, centres, sds, guesses = FALSE) {
  spread_of <- function(latent, centre, sd) {
    effects <- numeric(ncol(latent$design) - 1)
    within <- if (has_conditions(hierarchy)) sd / 2 else 0
    c(centre, effects, sd, within)
  }
  spreads <- Map(spread_of, hierarchy$latents, centres, sds)
  share <- 0.1
  guesses <- rep_len(guesses, length(hierarchy$participants))
  correlations <- numeric(choose(length(spreads), 2))
  guess_effects <- numeric(ncol(hierarchy$guess_design))
  unname(c(unlist(spreads), share, guesses, hierarchy$peaks, correlations, guess_effects))
}

# A matrix of draws by sittings, with 1 where the sitting's participant guesses.
guessing_draws <- function(hierarchy, draws) {
  part_draws(hierarchy, draws, "guesses")[, hierarchy$participant, drop = FALSE]
}

# For each of the model's parameters, a matrix of its values, of draws by sittings.
sitting_draws <- function(model, hierarchy, draws) {
  guesses <- guessing_draws(hierarchy, draws)
  values_of <- function(name) {
    latent <- hierarchy$latents[[name]]
    if (is.null(latent)) {
      return(matrix(hierarchy$held[, name], nrow(guesses), ncol(guesses), byrow = TRUE))
    }
    values <- from_latent(latent$scale, part_draws(hierarchy, draws, "latent", name))
    if (name %in% names(hierarchy$guessers_values)) {
      values[guesses == 1] <- hierarchy$guessers_values[[name]]
    }
    values
  }
  names <- rlang::set_names(colnames(hierarchy$held))
  rescaled_weights(model, lapply(names, values_of))
}

# A list of each parameter's `values`, with a mixture's free weights scaled so that all sum to 1.
rescaled_weights <- function(model, values) {
  weights <- weight_names(model)
  held <- setdiff(weights, free_parameters(model))
  with_weights(values, weights, held)
}

# Each quantile is one of the draws, so that of a discrete parameter is one of its candidates.
column_quantiles <- function(draws, share) {
  apply(draws, 2, stats::quantile, share, type = 1, names = FALSE, na.rm = TRUE)
}

columns_of <- function(values) {
  lapply(seq_len(ncol(values)), function(k) c(unname(values[, k])))
}

# A matrix of draws by the terms of the formula of the parameter with that `name`.
effect_draws <- function(hierarchy, draws, name) {
  latent <- hierarchy$latents[[name]]
  effects <- part_draws(hierarchy, draws, "coefficients", name) %*% t(latent$to_terms)
  effects + (latent[["stimulus_noise"]] %||% 0)
}

# A table with a row for each quantity of the population. Its columns are
#   effects    the kind of quantity: "fixed", "spread", "guessing" or "correlations";
#   parameter  and `term`, which name it in tidy();
#   variable   its name in posterior::as_draws();
#   monitored  whether it counts towards convergence, and is reported;
#   draws      a list column of its draws.
population_draws <- function(hierarchy, draws) {
  names <- names(hierarchy$latents)
  tables <- lapply(names, latent_quantities, hierarchy = hierarchy, draws = draws)
  if (has_guessers(hierarchy)) {
    tables <- c(tables, list(guessing_quantities(hierarchy, draws)))
  }
  if (is.finite(hierarchy$correlation_shape)) {
    tables <- c(tables, list(correlation_quantities(hierarchy, draws)))
  }
  stack_rows(tables)
}

# The effects and the SDs of the latent with that `name`.
latent_quantities <- function(name, hierarchy, draws) {
  effects <- effect_draws(hierarchy, draws, name)
  terms <- colnames(effects)
  bare_terms <- sub("^[(]Intercept[)]$", "Intercept", terms)

  prefixes <- c(between = "sd_")
  if (has_conditions(hierarchy)) prefixes["within"] <- "sd_within_"
  levels <- names(prefixes)
  sds <- lapply(levels, function(level) part_draws(hierarchy, draws, level, name))

  data_frame(
    effects = rep(c("fixed", "spread"), c(length(terms), length(levels))),
    parameter = name,
    term = c(terms, paste("SD", levels, "people")),
    variable = c(paste0("b_", name, "_", bare_terms), paste0(prefixes, name)),
    monitored = hierarchy$latents[[name]]$monitored,
    draws = columns_of(cbind(effects, do.call(cbind, sds)))
  )
}

# The share of guessers, and any effects on its log odds.
guessing_quantities <- function(hierarchy, draws) {
  with_intercept <- hierarchy[["guess_to_terms"]] %||% diag(1)
  to_terms <- with_intercept[-1, -1, drop = FALSE]
  effects <- part_draws(hierarchy, draws, "guess_effects") %*% t(to_terms)
  terms <- as.character(rownames(to_terms))
  data_frame(
    effects = "guessing",
    parameter = "guessing",
    term = c("share", terms),
    variable = c("guessing_share", sprintf("b_guessing_%s", terms)),
    monitored = TRUE,
    draws = columns_of(cbind(part_draws(hierarchy, draws, "share"), effects))
  )
}

correlation_quantities <- function(hierarchy, draws) {
  names <- names(hierarchy$latents)
  pairs <- which(lower.tri(diag(length(names))), arr.ind = TRUE)
  first <- names[pairs[, "col"]]
  second <- names[pairs[, "row"]]
  data_frame(
    effects = "correlations",
    parameter = first,
    term = second,
    variable = sprintf("cor_%s_%s", first, second),
    monitored = TRUE,
    draws = columns_of(part_draws(hierarchy, draws, "correlations"))
  )
}

# The posterior medians of a latent's `coefficients` on the basis, and its `sd` about the predictor.
typical_distribution <- function(hierarchy, draws, name) {
  median_of <- function(part) column_quantiles(part_draws(hierarchy, draws, part, name), 0.5)
  list(
    coefficients = median_of("coefficients"),
    sd = sqrt(median_of("between")^2 + median_of("within")^2)
  )
}

# A row for each sampled parameter, with its median and its 10% and 90% points over everyone.
population_table <- function(hierarchy, draws) {
  row_for <- function(name) {
    typical <- typical_distribution(hierarchy, draws, name)
    # Each column of the basis has a variance of 1, so its effect adds its square.
    sd <- sqrt(typical$sd^2 + sum(typical$coefficients[-1]^2))
    shares <- c(median = 0.5, lower = 0.1, upper = 0.9)
    points <- stats::qnorm(shares, typical$coefficients[1], sd)
    c(list(term = name), from_latent(hierarchy$latents[[name]]$scale, points))
  }
  stack_rows(lapply(names(hierarchy$latents), row_for))
}
