# Simulated people whose settings are not those that the researcher wrote. The tests and
# bench/simulations/guessed-settings.R share them.

# The model with the lowest BIC, for each person.
named_models <- function(fits) {
  comparison <- suppressMessages(compare_fits(!!!fits))
  people <- as.data.frame(comparison, by = "participant")
  people <- people[order(people$bic), ]
  people$model[match(unique(fits[[1]]$estimates$participant), people$participant)]
}

teaching_strategies <- function() {
  list(
    spread = spread_teacher(), extrema = extrema_teacher(), uncertainty = uncertainty_teacher(),
    error = error_teacher(), greedy = optimal_teacher("greedy"), planner = optimal_teacher()
  )
}

# The teaching vignette's tasks, which say that the learner's length scale is 1.5.
guessed_tasks <- function(n = 20) {
  learner <- gp_learner(rbf_kernel(1.5), noise_sd = 0.1)
  task <- teaching_task(function(x) x * sin(x), seq(0, 10, by = 0.25), NULL, learner)
  random_tasks(task, n, seed = 1)
}

# The strategy that is named for each of `n` teachers. `...` may give the length scale they imagine.
named_strategies <- function(truth, n, strategies = teaching_strategies(), ...) {
  tasks <- guessed_tasks()
  lessons <- simulate_lessons(teaching_strategies()[[truth]], tasks, n, beta = 2, ...)
  named_models(lapply(strategies, fit_lessons, tasks, lessons, order = "known"))
}

# The teaching vignette's learners, whose length scale is given as 1.2.
trust_learners <- function(free = character(), at = seq(0, 10, by = 0.25), precision = 0.05) {
  naive <- gp_learner(rbf_kernel(1.2), noise_sd = 0.1, free = free)
  trusting <- pedagogical_learner(naive, error_teacher(), candidates = at, precision = precision)
  list(naive = naive, trusting = trusting)
}

# Drawings by people who each have their own `lengthscale` and `beta`.
trust_drawings <- function(trials, lengthscale, beta, source, ...) {
  simulate_drawings(
    trust_learners("lengthscale", ...)$trusting, trials, max(length(lengthscale), length(beta)),
    error_sd = 0.1, source = source, lengthscale = lengthscale, beta = beta
  )
}

# The mean error in each block of training on DeLosh's quadratic, before any response noise.
learning_curve <- function(learner, blocks = 25) {
  steps <- as.data.frame(delosh_trials("quadratic", blocks, seed = 1))
  steps <- steps[!is.na(steps$y), ]
  answers <- simulate_predictions(learner, steps, 1, error_sd = 0, seed = 1)
  colMeans(matrix(abs(answers$response - answers$y), ncol = blocks))
}

# Answers on DeLosh's quadratic by people who each have their own `rate`.
rate_answers <- function(learner, rate) {
  trials <- delosh_trials("quadratic")
  simulate_predictions(learner, trials, length(rate), error_sd = 5, width = 3, rate = rate)
}
