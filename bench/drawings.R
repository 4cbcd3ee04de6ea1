# The time and memory of fits to real drawings, and of MaxEnt on long series.

source("bench/real-data/data.R")

cost_head("Drawings")
if (nzchar(Sys.getenv("FUNCLEARN_DATA"))) {
  curves <- pencil_drawings()
  job <- "4,021 real drawings: MaxEnt, and an RBF estimated from each prompt"
  cost_row(job, isolated(function(curves) {
    trials <- drawing_trials(curves)
    learners <- list(maxent_learner(), gp_learner(rbf_kernel(), estimate = TRUE))
    vapply(learners, function(learner) BIC(fit_drawings(learner, trials)), numeric(1))
  }, curves))
  cost_row("The same drawings: an RBF with each person's length scale", isolated(function(curves) {
    BIC(fit_drawings(gp_learner(rbf_kernel(variance = 0.25), 0.2, free = "lengthscale"), curves))
  }, curves))
}
for (n in c(1e4, 1e5, 1e6)) {
  job <- paste(
    "Fit window 12 and fill a tenth of", format(n, big.mark = ",", scientific = FALSE), "values"
  )
  cost_row(job, isolated(function(n) {
    set.seed(1)
    y <- arima.sim(list(ar = c(1.3, -0.6)), n)
    gaps <- sample(2:(n - 1), n / 10)
    nrow(predict(learn(maxent_learner(12), seq_len(n)[-gaps], y[-gaps]), gaps))
  }, n))
}
