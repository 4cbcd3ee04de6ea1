source("bench/common.R")
set.seed(1)

trials <- roughness_trials(seed = 1)

table_head(
  "Pooling, 20 experiments of 43 simulated people", "Estimates", "Median error of log gamma",
  "Gamma is Inf", "Mean error of the window"
)
for (pool in c(FALSE, TRUE)) {
  recovery <- as.data.frame(recover_parameters(
    maxent_learner(), trials, 43,
    seed = 1, replicates = 20, population = paper_like, pool = pool
  ))
  gamma <- recovery[recovery$term == "gamma", ]
  window <- recovery[recovery$term == "window", ]
  table_row(
    if (pool) "Pooled" else "Separate", round(median(abs(log(gamma$estimate / gamma$true))), 2),
    percent(mean(gamma$estimate == Inf)), round(mean(abs(window$estimate - window$true)), 1)
  )
}

table_head(
  "MaxEnt (windows 1 to 10) against the typicality GP: people named rightly by BIC", "Pool of 600",
  "Trials", "Random", "Selected"
)
learners <- list(maxent = maxent_learner(1:10), gp = ideal_observer("typicality"))
gammas <- function(n) list(gamma = rlnorm(n, log(0.9), 0.6))
populations <- list(maxent = gammas, gp = gammas)
accuracy <- function(design) {
  shares <- as.data.frame(
    recover_models(learners, design, 200, replicates = 2, populations = populations)
  )
  mean(shares$participants[shares$truth == shares$fitted])
}
pools <- list(Roughness = roughness_trials(200), Typicality = typicality_trials(600))
for (name in names(pools)) {
  for (n in c(15, 45)) {
    random <- replicate(10, accuracy(subset(pools[[name]], trial %in% sample(600, n))))
    chosen <- select_trials(learners, pools[[name]], n, populations = populations)
    table_row(name, n, percent(c(mean(random), accuracy(chosen)), 0))
  }
}

table_head(
  "The test for clusters, 40 experiments of 43 simulated people", "Population", "Found clusters"
)
finds_clusters <- function(people) {
  responses <- do.call(simulate_choices, c(list(maxent_learner(), trials, n = 43), people))
  check_clusters(cluster_participants(confusion_matrices(trials, responses)), 100)$p_value <= 0.05
}
groups <- list(
  "Identical people" = function(n) list(window = 2, gamma = 0.9),
  "One window, varied gamma" = function(n) list(window = 2, gamma = rlnorm(n, log(0.9), 0.6)),
  "Short and long windows, varied gamma" = paper_like,
  "Windows 2 and 40 in equal shares, varied gamma" = function(n) {
    c(list(window = rep_len(c(2, 40), n)), gammas(n))
  },
  "Windows 2 and 40, 34 to 9, gamma 1.5" = function(n) {
    list(window = rep(c(2, 40), c(34, 9)), gamma = 1.5)
  }
)
for (name in names(groups)) {
  table_row(name, percent(mean(replicate(40, finds_clusters(groups[[name]](43)))), 0))
}
