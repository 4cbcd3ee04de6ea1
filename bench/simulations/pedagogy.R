source("bench/common.R")
source("tests/testthat/helper-people.R")
set.seed(1)
at <- seq(0, 10, by = 0.25)
naive <- gp_learner(rbf_kernel(1.2), noise_sd = 0.1, mean = 0)

table_head(
  "500 functions from the prior, taught 3 points at beta 5", "Teacher", "Assumed", "MSE",
  "Naive MSE", "Ratio",
  "Own variance", "Coverage", "Naive coverage"
)
teachers <- list(
  "Largest error" = error_teacher(), Greedy = optimal_teacher("greedy"), Random = random_teacher()
)
for (pair in list(c(1, 1), c(2, 2), c(3, 1))) {
  scores <- as.list(
    rowMeans(replicate(500, trust_scores(naive, teachers[[pair[1]]], teachers[[pair[2]]], at)))
  )
  table_row(
    names(teachers)[pair],
    sprintf("%.3f", with(scores, c(mse, naive_mse, mse / naive_mse, variance))),
    percent(c(scores$coverage, scores$naive_coverage))
  )
}

# These people trust to different degrees, know the order that the fit does not, and have a jagged
# hand.
trials <- trust_design(naive, at)
trusting <- pedagogical_learner(naive, error_teacher(), candidates = at)
knowing <- pedagogical_learner(naive, error_teacher(), candidates = at, order = "known")
table_head(
  "Named rightly by BIC, of 20 simulated people", "They draw", "Naive", "Trusting",
  "Rank correlation of beta"
)
for (source in c("draw", "mean")) {
  beta <- c(numeric(20), runif(20, 2, 10))
  drawings <- simulate_drawings(
    knowing, trials, 40, rlnorm(40, log(0.1), 0.3), source = source, beta = beta,
    error_smoothness = 0.5
  )
  fits <- list(
    naive = fit_drawings(naive, trials, drawings),
    trusting = fit_drawings(trusting, trials, drawings)
  )
  trusts <- fits$trusting$estimates$bic < fits$naive$estimates$bic
  table_row(
    c(draw = "A sample", mean = "Their mean")[source], sum(!trusts[1:20]), sum(trusts[21:40]),
    sprintf("%.2f", cor(beta[21:40], fits$trusting$estimates$beta[21:40], method = "spearman"))
  )
}
