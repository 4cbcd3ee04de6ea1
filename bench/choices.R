# Scoring and fitting choices, beside the same in plain R.

source("bench/common.R")

trials <- roughness_trials(seed = 1)
curves <- as.data.frame(trials)
heights <- lapply(split(curves, as.integer(curves$trial)), function(own) split(own$y, own$curve))

# An array of options by windows by trials.
plain_scores <- function() {
  sapply(heights, simplify = "array", function(trial) {
    sapply(1:49, function(window) {
      lags <- embed(trial$prompt, window + 1)
      fit <- lm.fit(lags[, -1, drop = FALSE], lags[, 1], tol = 1e-14)
      sigma <- sqrt(mean(fit$residuals^2))
      start <- trial$prompt[(101 - window):100]
      vapply(trial[c("0.25", "1", "4")], function(option) {
        z <- embed(c(start, option), window + 1) %*% c(1, -fit$coefficients) / sigma
        m <- mean(z)
        s2 <- mean((z - m)^2)
        -log((s2 + m^2 - 1 - log(s2)) / 2)
      }, numeric(1))
    })
  })
}

plain_fits <- function(responses) {
  scores <- plain_scores()
  by_window <- lapply(1:49, function(window) {
    options <- t(scores[, window, ])
    options - apply(options, 1, max)
  })
  vapply(split(responses$choice, responses$participant), function(choice) {
    chosen <- cbind(1:45, match(choice, c("0.25", "1", "4")))
    max(vapply(by_window, function(options) {
      total <- sum(options[chosen])
      loglik <- function(gamma) gamma * total - sum(log(rowSums(exp(gamma * options))))
      optimize(loglik, c(0, 50), maximum = TRUE)$objective
    }, numeric(1)))
  }, numeric(1))
}

population <- function(n) {
  gamma <- withr::with_seed(1, rlnorm(n, log(0.9), 0.6))
  simulate_choices(maxent_learner(), trials, n, gamma, seed = 1)
}

race_head("Choices")
ours <- score_options(maxent_learner(), trials)
stopifnot(max(abs(ours$score - c(aperm(plain_scores(), c(1, 3, 2))))) < 1e-5)
race_row(
  "Score 45 trials at all 49 windows", seconds(score_options(maxent_learner(), trials)),
  "`embed()`, `lm.fit()`", seconds(plain_scores())
)

responses <- population(2000)
plain_time <- system.time(plain <- plain_fits(responses))[["elapsed"]]
ours <- as.data.frame(fit_choices(maxent_learner(), trials, responses))
stopifnot(all(ours$loglik > plain - 1e-5), median(ours$loglik - plain) < 1e-5)
race_row(
  "Fit 2,000 participants over all windows",
  seconds(fit_choices(maxent_learner(), trials, responses)),
  "the same, then `optimize()`", plain_time
)

cost_head("Choices at scale")
cost_row("Fit 10,000 participants of 45 trials", isolated(function(trials, responses) {
  nobs(fit_choices(maxent_learner(), trials, responses))
}, trials, population(10000)))
