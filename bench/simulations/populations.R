source("bench/common.R")
source("tests/testthat/helper-people.R")
set.seed(1)

trials <- roughness_trials(seed = 1)
pool <- function(fit, ...) pool_participants(fit, ..., chains = 2, effective_size = 100, seed = NULL)
effect_on <- function(pooled, name) {
  effects <- tidy(pooled, effects = "fixed")
  effects[effects$parameter == name & effects$term == "groupb", ]
}
is_found <- function(effect) effect$conf.low > 0 | effect$conf.high < 0

around <- function(medians) rep(medians, each = 25) * rlnorm(50, 0, 0.3)
unequal <- c(0.3, 2)
groups <- list(
  "All have window 5; gamma is 0.3 or 2" = function() list(window = 5, gamma = rep(unequal, each = 25)),
  "The paper's short and long windows; gamma around 0.3 or 2" = function() {
    list(window = paper_like(50)$window, gamma = around(unequal))
  },
  "Windows vary around 5; gamma around 0.3 or 2; a fifth guess" = function() {
    list(window = round(around(c(5, 5))), gamma = around(unequal) * (runif(50) > 0.2))
  },
  "Windows around 3 or 12; gamma around 1" = function() list(window = round(around(c(3, 12))), gamma = around(c(1, 1)))
)
table_head(
  "A window effect is found, in 200 experiments with 25 people a group", "People", "t-test", "pool_participants()",
  "Median estimate"
)
for (name in names(groups)) {
  found <- replicate(200, {
    responses <- in_groups(do.call(simulate_choices, c(list(maxent_learner(), trials, 50), groups[[name]]())))
    fit <- fit_choices(maxent_learner(), trials, responses)
    effect <- effect_on(pool(fit, window ~ group, gamma ~ group), "window")
    c(t.test(window ~ group, as.data.frame(fit))$p.value < 0.05, is_found(effect), effect$estimate)
  })
  table_row(name, percent(rowMeans(found[1:2, ])), round(median(found[3, ]), 2))
}

few <- roughness_trials(5, seed = 1)
table_head("Calibration: p for uniform ranks, in 300 experiments from the priors", "Design", "Quantity", "p")
for (within in c(FALSE, TRUE)) {
  p <- apply(replicate(300, prior_ranks(few, 12, within)), 1, uniformity)
  for (name in names(p)) table_row(if (within) "Within people" else "Between people", name, signif(p[[name]], 2))
}

task <- teaching_task(function(x) x * sin(x), seq(0, 10, by = 0.5), NULL, gp_learner(rbf_kernel(1.5), 0.1))
tasks <- random_tasks(task, 10, seed = 1)
covered <- replicate(200, {
  beta <- rep(c(1, 2), each = 10) * rlnorm(20, 0, 0.4)
  lessons <- simulate_lessons(uncertainty_teacher(), tasks, 20, beta, lapse = plogis(rnorm(20, -2, 0.7)))
  pooled <- pool(fit_lessons(uncertainty_teacher(), tasks, in_groups(lessons), "known"), beta ~ group)
  effect <- effect_on(pooled, "beta")
  people <- confint(pooled, "beta")
  c(effect$conf.low < log(2) & log(2) < effect$conf.high, mean(people$lower < beta & beta < people$upper))
})
table_head(
  "Lessons: coverage of 95% intervals, in 200 experiments of 20 people", "Effect on beta", "Each person's beta"
)
table_row(percent(rowMeans(covered)))
