# Shared by the comparisons with Stan, which need rstan.

stan_peer <- function(file) {
  boost <- system.file("include", package = "BH")
  rstan::stan_model(
    file.path("bench", file), boost_lib = if (nzchar(boost)) boost else "/usr/include"
  )
}

cpu <- function(code) sum(system.time(code)[1:2])

# A row for each quantity. Both are arrays of iterations by chains by the same quantities.
posterior_agreement <- function(ours, theirs) {
  summarise <- function(draws) {
    summary <- posterior::summarise_draws(draws, "mean", "mcse_mean", "sd", "mcse_sd", "ess_bulk")
    lapply(summary[-1], as.double)
  }
  own <- summarise(ours)
  peer <- summarise(theirs)
  apart <- function(name) {
    error <- paste0("mcse_", name)
    (own[[name]] - peer[[name]]) / sqrt(own[[error]]^2 + peer[[error]]^2)
  }
  data.frame(
    quantity = dimnames(ours)[[3]], ours = sprintf("%.3f (%.3f)", own$mean, own$sd),
    theirs = sprintf("%.3f (%.3f)", peer$mean, peer$sd),
    mean_apart = apart("mean"),
    sd_apart = apart("sd"),
    their_size = peer$ess_bulk
  )
}

agreement_table <- function(agreement) {
  table_head(
    "Posterior mean (SD)", "Quantity", "funclearn", "Stan",
    "Difference in Monte Carlo SEs: mean, SD"
  )
  for (i in seq_len(nrow(agreement))) {
    own <- agreement[i, ]
    table_row(
      own$quantity, own$ours, own$theirs, sprintf("%.1f, %.1f", own$mean_apart, own$sd_apart)
    )
  }
}
