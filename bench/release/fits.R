# Beside release 0.2.0. The real searchers need FUNCLEARN_DATA.
source("bench/release/common.R")

race_head("Beside release 0.2.0")
trials <- roughness_trials(seed = 1)
curves <- drawing_curves(trials)
race_release(
  "20 people's 45 drawings, MaxEnt over all 49 windows",
  function(curves, responses) function() fit_drawings(maxent_learner(), curves, responses),
  curves, simulate_drawings(maxent_learner(1:10), curves, 20, 0.2, seed = 1)
)
lessons <- function(teacher, responses = NULL) {
  learner <- gp_learner(rbf_kernel(1.5), 0.1, free = "lengthscale")
  task <- teaching_task(function(x) x * sin(x), seq(0, 10, by = 0.25), NULL, learner)
  tasks <- random_tasks(task, 20, seed = 1)
  teacher <- eval(teacher)
  if (is.null(responses)) {
    return(simulate_lessons(teacher, tasks, 10, 2, seed = 1))
  }
  function() fit_lessons(teacher, tasks, responses, "known")
}
teachers <- expression(uncertainty = uncertainty_teacher(), greedy = optimal_teacher("greedy"))
for (name in names(teachers)) {
  job <- paste("10 people's 20 lessons, the", name, "teacher with a free length scale")
  race_release(job, lessons, as.expression(teachers[[name]]), lessons(teachers[[name]]))
}
for (n in c(43, 2000)) {
  race_release(
    paste(format(n, big.mark = ","), "people's 45 choices, over all 49 windows"),
    function(responses) {
      trials <- roughness_trials(seed = 1)
      function() fit_choices(maxent_learner(), trials, responses)
    },
    simulate_choices(maxent_learner(), trials, n, 1, seed = 1),
    repeats = 30
  )
}
# By default a person now has 14 intervals, where 0.2.0 has 6.
exam_intervals <- function(responses, held) {
  has_habits <- utils::packageVersion("funclearn") > "0.2.0"
  ranges <- if (has_habits && length(held) > 0) rlang::rep_named(held, list(0))
  fit <- fit_predictions(exam_learner(), responses, ranges = ranges)
  function() confint(fit)
}
answers <- simulate_predictions(
  exam_learner(), delosh_trials("quadratic", seed = 1), 10, 5,
  seed = 1
)
job <- "`confint()` on EXAM, for 10 people's 245 predictions"
race_release(job, exam_intervals, answers, character())
newer_habits <- c("slip", "anchor", "carry", "correction", "item_sd", "recency", "lingering")
race_release(paste0(job, ", with the same parameters"), exam_intervals, answers, newer_habits)
if (nzchar(Sys.getenv("FUNCLEARN_DATA"))) {
  race_release(
    "`check_predictions()` on the 81 real searchers",
    function(searches) {
      learner <- gp_learner(rbf_kernel(variance = 20^2), 2, 35, free = "lengthscale")
      fit <- fit_searches(learner, searches, 0:29)
      function() check_predictions(fit, seed = 1)
    },
    real_searches()
  )
}
