source("bench/real-data/data.R")

functions <- read_real("queries", "functions.csv")
queries <- read_real("queries", "queries.csv")

# Each person had their own function. Heights are standardised, to suit the learner's variance and
# noise.
learner <- gp_learner(rbf_kernel(10), noise_sd = 0.1, free = "lengthscale")
tasks <- lapply(split(functions, functions$participant), function(own) {
  teaching_task(c(scale(own$y)), own$x, known = NULL, learner, repeats = TRUE)
})
responses <- with(queries, data.frame(participant, trial = participant, pick = query, x))
teachers <- list(
  Random = random_teacher(), Spread = spread_teacher(), Uncertainty = uncertainty_teacher(),
  Extrema = extrema_teacher(),
  "Largest error" = error_teacher(),
  Greedy = optimal_teacher("greedy"),
  "Near the last pick" = custom_teacher(function(x, seen, ...) {
    if (nrow(seen) == 0) 0 * x else -abs(x - seen$x[nrow(seen)])
  }),
  "High values" = custom_teacher(function(y, ...) y)
)
comparison_table("Queries", lapply(teachers, fit_lessons, tasks, responses, order = "known"))
