source("bench/common.R")
source("tests/testthat/helper-people.R")
source("tests/testthat/helper-settings.R")
set.seed(1)

count_of <- function(right) {
  paste0(sum(right), " of ", length(right), " (", percent(mean(right), 0), ")")
}

table_head(
  "Simulated teachers who are named rightly among six strategies, where the task says 1.5",
  "Strategy", "Imagined length scale", "Named rightly"
)
for (truth in c("greedy", "planner", "error", "uncertainty")) {
  n <- if (truth == "greedy") 10 else 5
  lengthscale <- rep(c(0.75, 3), each = n)
  right <- named_strategies(truth, 2 * n, lengthscale = lengthscale) == truth
  for (each in unique(lengthscale)) table_row(truth, each, count_of(right[lengthscale == each]))
}
for (truth in c("spread", "extrema")) {
  table_row(truth, "none", count_of(named_strategies(truth, 5) == truth))
}

table_head(
  "Simulated people who are rightly called naive or trusting, where the kernel says 1.2",
  "Person's length scale", "Person's beta", "Named rightly"
)
trials <- trust_design(trust_learners()$naive, seq(0, 10, by = 0.25))
groups <- data.frame(lengthscale = c(0.8, 2, 0.8, 1.2, 2), beta = c(0, 0, 4, 4, 4))
# Two of each group draw their mean, and two a sample.
group <- rep(seq_len(nrow(groups)), 2)
right <- unlist(lapply(c("mean", "draw"), function(source) {
  drawings <- trust_drawings(trials, groups$lengthscale[group], groups$beta[group], source)
  named <- named_models(lapply(trust_learners(), fit_drawings, trials, drawings))
  startsWith(named, ifelse(groups$beta[group] > 0, "trusting", "naive"))
}))
for (i in seq_len(nrow(groups))) table_row(unlist(groups[i, ]), count_of(right[rep(group, 2) == i]))

table_head(
  "Simulated ALM and EXAM people on DeLosh's quadratic, 20 in each row",
  "Learner", "Rate", "Error in blocks 1, 2, 10 and 25", "Median estimate", "At a bound",
  "Named rightly"
)
makers <- list(ALM = alm_learner, EXAM = exam_learner)
for (truth in names(makers)) {
  for (rate in c(0.01, 0.1, 0.3)) {
    answers <- rate_answers(makers[[truth]](), rep(rate, 20))
    fits <- lapply(makers, function(make) fit_predictions(make(), answers))
    estimates <- fits[[truth]]$estimates$rate
    curve <- learning_curve(makers[[truth]](3, rate))[c(1, 2, 10, 25)]
    table_row(
      truth, rate, toString(sprintf("%.1f", curve)), signif(median(estimates), 2),
      sum(estimates < 0.00101 | estimates > 0.999), count_of(named_models(fits) == truth)
    )
  }
}
