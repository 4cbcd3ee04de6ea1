# The cognitive models score with point estimates, as the papers do. An interval for a researcher must also
# hold what those estimates leave open, so a belief from learn() averages over the plausible ones.

# Equally likely beliefs, with other estimates from the same points. It may use the random stream.
plausible_beliefs <- function(belief) UseMethod("plausible_beliefs")

#' @export
plausible_beliefs.default <- function(belief) list(belief)

# The same call must give the same interval, so these draws have a seed of their own.
belief_mixture <- function(belief, point_estimate) {
  check_flag(point_estimate)
  if (point_estimate || !isTRUE(belief$averages)) list(belief) else with_seed(1, plausible_beliefs(belief))
}

# Whole numbers in proportion to the chances, that sum to `count`.
share_out <- function(count, chances) diff(c(0, round(count * cumsum(chances) / sum(chances))))

observed_marginals <- function(belief, x, noise) {
  marginals <- belief_marginals(belief, x)
  if (noise) marginals$sd <- sqrt(marginals$sd^2 + belief_moments(belief, x[1])$noise_variance)
  marginals
}

# The SD for which the given means, give or take 1.96 SDs, hold 95% of the mixture.
covering_sds <- function(mixture, x, means, noise) {
  blocks <- split(seq_along(x), ceiling(seq_along(x) * length(mixture) / 1e7))
  unlist(lapply(blocks, function(block) {
    each <- lapply(mixture, observed_marginals, x[block], noise)
    gather <- function(name) do.call(rbind, lapply(each, `[[`, name))
    core_covering_sds(means[block], gather("mean"), gather("sd"))
  }), use.names = FALSE)
}

# A matrix with a column for each draw.
draw_from_mixture <- function(mixture, x, nsim, noise) {
  if (length(mixture) == 1) {
    return(draw_curves(mixture[[1]], x, nsim, noise))
  }
  member <- sample.int(length(mixture), nsim, replace = TRUE)
  draws <- matrix(0, length(x), nsim)
  for (columns in group_rows(member)) {
    draws[, columns] <- draw_curves(mixture[[member[columns[1]]]], x, length(columns), noise)
  }
  draws
}
