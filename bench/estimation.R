source("bench/common.R")

curve <- function(n, nu = Inf, even = TRUE) {
  x <- if (even) seq_len(n) else sort(withr::with_seed(1, runif(n, 1, n)))
  prior <- learn(gp_learner(matern_kernel(nu, lengthscale = 8), 0.1), numeric(), numeric())
  simulate(prior, seed = 1, x = x, noise = TRUE)
}

# Each peer also estimates a length scale, a variance and the noise. kernlab's gausspr() is left out,
# as it takes its length scale from a rule of thumb and estimates neither of the others.
race <- function(job, data, nu = Inf) {
  learner <- gp_learner(matern_kernel(nu), estimate = TRUE)
  ours <- seconds(belief <- learn(learner, data$x, data$y))
  rounds <- if (nrow(data) > 100) 1 else 7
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

table_head("Estimating a kernel", "Job", "funclearn", "Peer", "Peer's time", "Ratio", "Our gain in loglik")
race("RBF, 100 even points", curve(100))
race("Matern 1, 100 even points", curve(100, 1), 1)
race("RBF, 400 even points", curve(400))
race("RBF, 1,000 even points", curve(1000))
race("RBF, 100 uneven points", curve(100, even = FALSE))
race("RBF, 400 uneven points", curve(400, even = FALSE))

cost_head("Structure search")
cost_row("The first 100 months of log AirPassengers", isolated(function() {
  learn(compositional_learner(), 1:100, log(AirPassengers)[1:100])$loglik
}))
