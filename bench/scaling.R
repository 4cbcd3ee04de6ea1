# How time and memory grow when one thing at a time is made ten times as large.

source("bench/real-data/data.R")
searches <- real_searches()

# Each job takes a factor and returns the call to be timed.
choices <- function(people = 43, trials = 15, length = 100, learner = maxent_learner()) {
  design <- roughness_trials(trials, seed = 1, n_prompt = length, n_completion = length)
  responses <- simulate_choices(maxent_learner(1:10), design, people, gamma = 1, seed = 1)
  list(learner = learner, trials = design, responses = responses)
}
task <- function(candidates = 41) {
  grid <- seq(0, 10, length.out = candidates)
  teaching_task(function(x) x * sin(x), grid, c(2.93, 6.17), gp_learner(rbf_kernel(1.5), 0.1))
}
lessons <- function(people = 10, trials = 20, candidates = 41) {
  tasks <- random_tasks(task(candidates), trials, seed = 1)
  list(
    uncertainty_teacher(), tasks,
    simulate_lessons(uncertainty_teacher(), tasks, people, 1, seed = 1), "known"
  )
}
drawings <- function(people = 10, trials = 20, points = 40) {
  x <- c(1:40, seq(41, 60, length.out = points))
  design <- drawing_trials(data.frame(
    trial = rep(seq_len(trials), each = length(x)),
    curve = rep(c("prompt", "target"), c(40, points)),
    x = x, y = withr::with_seed(1, c(arima.sim(list(ar = c(1.5, -0.8)), trials * length(x))))
  ))
  list(
    maxent_learner(1:5), design, simulate_drawings(maxent_learner(2), design, people, 1, seed = 1)
  )
}
# Each person has their own trials.
own_choices <- function(people) {
  curves <- as.data.frame(roughness_trials(15, seed = 1))
  curves <- vctrs::vec_rep(curves, people)
  curves$participant <- rep(paste0("p", seq_len(people)), each = nrow(curves) / people)
  curves$y <- curves$y + withr::with_seed(1, rnorm(nrow(curves), sd = 0.01))
  design <- choice_trials(curves)
  list(
    maxent_learner(), design,
    simulate_choices(maxent_learner(3), design, people, gamma = 1, seed = 1)
  )
}
own_drawings <- function(people) {
  curves <- as.data.frame(drawings(1, 20 * people)[[2]])
  design <- drawing_trials(
    cbind(curves, participant = paste0("p", as.integer(curves$trial) %% people))
  )
  list(
    maxent_learner(1:5), design, simulate_drawings(maxent_learner(2), design, people, 1, seed = 1)
  )
}
predictions <- function(people) {
  list(
    exam_learner(),
    simulate_predictions(exam_learner(), delosh_trials(seed = 1), people, error_sd = 5, seed = 1)
  )
}
searchers <- function(people) {
  rows <- lapply(seq_len(people), function(i) {
    transform(
      searches[searches$participant == unique(searches$participant)[i %% 81 + 1], ], participant = i
    )
  })
  list(
    gp_learner(rbf_kernel(1, 400), 2, mean = 35, free = "lengthscale"), do.call(rbind, rows), 0:29
  )
}
fitted <- function(people) list(do.call(fit_choices, choices(people)))

jobs <- list(
  list("roughness_trials", "45 trials", function(k) list(15 * k)),
  list("fit_choices", "2,000 people", function(k) choices(people = 2000 * k)),
  list("fit_choices", "45 trials", function(k) choices(trials = 15 * k)),
  list("fit_choices", "100 points a curve, MaxEnt", function(k) {
    choices(length = 100 * k, learner = maxent_learner(1:49))
  }),
  list(
    "fit_choices", "100 points a curve, GP",
    function(k) choices(length = 100 * k, learner = ideal_observer())
  ),
  list("fit_choices", "100 people with their own trials", function(k) own_choices(100 * k)),
  list("teach", "101 candidates, 2 points", function(k) list(optimal_teacher(), task(101 * k), 2)),
  list("fit_lessons", "10 people", function(k) lessons(people = 10 * k)),
  list("fit_lessons", "20 trials", function(k) lessons(trials = 20 * k)),
  list("fit_lessons", "41 candidates", function(k) lessons(candidates = 41 * k)),
  list("fit_drawings", "10 people", function(k) drawings(people = 10 * k)),
  list("fit_drawings", "20 trials", function(k) drawings(trials = 20 * k)),
  list("fit_drawings", "40 points a stroke", function(k) drawings(points = 40 * k)),
  list("fit_drawings", "10 people with their own trials", function(k) own_drawings(10 * k)),
  list("fit_predictions", "10 people", function(k) predictions(10 * k)),
  list("fit_searches", "81 people with their own trials", function(k) searchers(81 * k)),
  list(
    "compare_fits", "43 people", function(k) stats::setNames(rep(fitted(43 * k), 2), c("a", "b"))
  ),
  list("confint", "43 people", function(k) fitted(43 * k)),
  list("cross_validate", "43 people", function(k) fitted(43 * k))
)

table_head(
  "Ten times the size", "Call", "Usual size", "Time", "At ten times", "Growth", "Peak memory, MB"
)
for (job in jobs) {
  runs <- lapply(c(1, 10), function(k) {
    arguments <- job[[3]](k)
    time <- seconds(do.call(job[[1]], arguments), rounds = 1)
    memory <- isolated(
      function(call, arguments) class(do.call(call, arguments)), job[[1]], arguments
    )
    c(time, round(memory$megabytes))
  })
  table_row(
    paste0("`", job[[1]], "()`"), job[[2]], duration(runs[[1]][1]), duration(runs[[2]][1]),
    signif(runs[[2]][1] / runs[[1]][1], 2), paste(runs[[1]][2], "to", runs[[2]][2])
  )
}
