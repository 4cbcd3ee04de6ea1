# Whether the chains of a hierarchical fit have converged, and how the user is told.

# Judges the `quantities` of population_draws(), after each chain has run so many `iterations`.
# Returns a `table` of diagnostics with a row for each quantity, the worst `rhat` and
# `effective_size`, and the names of the quantities that are still `unsettled`.
check_convergence <- function(quantities, pooling, iterations) {
  table <- data_frame(
    rhat = diagnose_draws(quantities, posterior::rhat, pooling$chains),
    ess_bulk = diagnose_draws(quantities, posterior::ess_bulk, pooling$chains),
    ess_tail = diagnose_draws(quantities, posterior::ess_tail, pooling$chains)
  )
  size <- pmin(table$ess_bulk, table$ess_tail)
  chains_agree <- table$rhat < 1 + 4 / pooling$effective_size
  is_long_enough <- size >= pooling$effective_size
  # A diagnostic is NA where a chain has not moved.
  is_settled <- (chains_agree & is_long_enough) %in% TRUE
  unsettled <- quantities$variable[quantities$monitored & !is_settled]
  list(
    table = table,
    iterations = iterations,
    converged = length(unsettled) == 0,
    unsettled = unsettled,
    rhat = max(table$rhat[quantities$monitored]),
    effective_size = min(size[quantities$monitored])
  )
}

# About how long chains that have not converged will grow. Their R-hats usually need half as many
# effective draws again as were asked for.
needed_iterations <- function(convergence, pooling) {
  shortfall <- max(pooling$effective_size / convergence$effective_size, 1, na.rm = TRUE)
  min(1.5 * shortfall * convergence$iterations, pooling$max_iterations)
}

# One of the posterior package's diagnostics, for each of the `quantities`.
diagnose_draws <- function(quantities, diagnostic, chains) {
  diagnose <- function(draws) suppressWarnings(diagnostic(matrix(draws, ncol = chains)))
  vapply(quantities$draws, diagnose, numeric(1))
}

# The worst R-hat and effective size, in words. They are bounds only if the chains have converged.
# `is` and `are` give the tense.
worst_diagnostics <- function(convergence, is = "is", are = "are") {
  highest <- if (convergence$converged) "at most" else "as high as"
  lowest <- if (convergence$converged) "at least" else "as low as"
  paste0(
    "R-hat ", is, " ", highest, " ", sprintf("%.3f", convergence$rhat), ", and effective sizes ",
    are, " ", lowest, " ", floor(convergence$effective_size), "."
  )
}

describe_convergence <- function(convergence, pooling) {
  after <- paste0(
    "after ", pooling$chains, " chains of ", with_commas(convergence$iterations), " iterations: ",
    worst_diagnostics(convergence)
  )
  if (convergence$converged) {
    return(paste("Converged", after))
  }
  paste0(
    "NOT CONVERGED ", after, " Do not rely on ", first_few(convergence$unsettled),
    ". Raise `max_iterations`."
  )
}

#' @export
warn_if_unconverged.funclearn_hierarchical <- function(fit) {
  if (!fit$convergence$converged) warn_unconverged(fit$convergence, fit$pooling)
}

warn_unconverged <- function(convergence, pooling) {
  cli::cli_warn(
    "{describe_convergence(convergence, pooling)}",
    class = "funclearn_warning_convergence"
  )
}
