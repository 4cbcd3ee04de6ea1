source("bench/common.R")

curve <- function(n, nu = Inf, even = TRUE) {
  x <- if (even) seq_len(n) else sort(withr::with_seed(1, runif(n, 1, n)))
  prior <- learn(gp_learner(matern_kernel(nu, lengthscale = 8), 0.1), numeric(), numeric())
  simulate(prior, seed = 1, x = x, noise = TRUE)
}

# Each peer also estimates a length scale, a variance and the noise. kernlab's gausspr() is left
# out, as it takes its length scale from a rule of thumb and estimates neither of the others.
race <- function(job, data, nu = Inf) {
  learner <- gp_learner(matern_kernel(nu), estimate = TRUE)
  ours <- seconds(belief <- learn(learner, data$x, data$y))
  rounds <- if (nrow(data) > 400) 1 else 5
  peers <- list("scikit-learn" = sklearn_fit(data$x, data$y, nu, rounds = rounds))
  if (is.infinite(nu) && nrow(data) <= 400) {
    time <- seconds(fit <- withr::with_seed(1, DiceKriging::km(
      design = data["x"], response = data$y, covtype = "gauss", nugget.estim = TRUE,
      control = list(trace = FALSE)
    )))
    peers$DiceKriging <- list(seconds = time, loglik = fit@logLik)
  }
  for (name in names(peers)) {
    peer <- peers[[name]]
    table_row(
      job, duration(ours), name, duration(peer$seconds), signif(peer$seconds / ours, 3),
      sprintf("%.2f", logLik(belief) - peer$loglik)
    )
  }
}

table_head(
  "Estimating a kernel",
  "Job", "funclearn", "Peer", "Peer's time", "Ratio", "Our gain in log-likelihood"
)
race("RBF, 100 even points", curve(100))
race("Matern 1, 100 even points", curve(100, 1), 1)
race("RBF, 400 even points", curve(400))
race("RBF, 100 uneven points", curve(100, even = FALSE))
race("RBF, 400 uneven points", curve(400, even = FALSE))
race("RBF, 2,000 uneven points", curve(2000, even = FALSE))
race("Matern 3/2, 2,000 uneven points", curve(2000, 1.5, even = FALSE), 1.5)

# Our gain in log-likelihood on a curve of any length scale and noise, at scattered or clustered
# points, and often not from the fitted kernel.
gain_on_random_curve <- function() {
  n <- sample(40:200, 1)
  scattered <- runif(1) < 0.5
  x <- if (scattered) runif(n, 0, 100) else rnorm(n, sample(c(0, 40, 90), n, TRUE), 6)
  x <- sort(x)
  truth <- gp_learner(
    matern_kernel(sample(c(0.5, 1.5, Inf), 1), lengthscale = exp(runif(1, -1, 4))),
    noise_sd = exp(runif(1, -5, 0))
  )
  y <- simulate(learn(truth, numeric(), numeric()), x = x, noise = TRUE)$y
  nu <- sample(c(1.5, Inf), 1)
  belief <- learn(gp_learner(matern_kernel(nu), estimate = TRUE), x, y)
  logLik(belief) - sklearn_fit(x, y, nu)$loglik
}
gains <- withr::with_seed(1, replicate(60, gain_on_random_curve()))
table_head(
  "Our gain in log-likelihood over scikit-learn",
  "Data sets", "Least", "Median", "Greatest"
)
table_row(length(gains), signif(quantile(gains, c(0, 0.5, 1)), 2))
