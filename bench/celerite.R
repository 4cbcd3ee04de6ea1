# Estimating Matern kernels beside celerite2, which is linear in the points too. CELERITE_PYTHON
# names an interpreter that has it and SciPy; conda-forge has both.
source("bench/common.R")

celerite_fit <- function(data, nus) {
  file <- tempfile(fileext = ".csv")
  utils::write.csv(data, file, row.names = FALSE)
  rounds <- if (nrow(data) > 5000) 3 else 9
  output <- system2(
    Sys.getenv("CELERITE_PYTHON", "python3"), c("bench/peer_celerite.py", file, rounds, nus),
    stdout = TRUE, env = c("OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
  )
  stats::setNames(as.list(scan(text = output, quiet = TRUE)), c("loglik", "seconds"))
}

# A quick and a slow wave at scattered points, with noise.
waves <- function(n) {
  withr::local_seed(n)
  x <- sort(runif(n, 1, n))
  data.frame(x = x, y = sin(x / 8) + sin(x / 70) + rnorm(n, sd = 0.1))
}

table_head(
  "Beside celerite2",
  "Kernel", "Points", "funclearn", "celerite2", "Ratio", "Our gain in log-likelihood"
)
for (nus in list(0.5, 1.5, c(0.5, 1.5))) {
  learner <- gp_learner(Reduce(`+`, lapply(nus, matern_kernel)), estimate = TRUE)
  for (n in c(100, 1000, 10000, 50000)) {
    data <- waves(n)
    ours <- seconds(belief <- learn(learner, data$x, data$y), rounds = 3)
    peer <- celerite_fit(data, nus)
    table_row(
      paste("Matern", nus, collapse = " + "), format(n, big.mark = ","),
      duration(ours), duration(peer$seconds), signif(peer$seconds / ours, 3),
      sprintf("%.2f", logLik(belief) - peer$loglik)
    )
  }
}
