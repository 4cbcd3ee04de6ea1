# The learners that estimate something from their points, beside release 0.2.0.
source("bench/release/common.R")

# Runs `job` in a process of its own, with the package in some `libraries`. It gives the seconds
# and the job's log-likelihood. A job that passes the `limit` is stopped.
run_with <- function(libraries, job, data, limit = Inf) {
  timed <- function(job, data) {
    library(funclearn)
    time <- system.time(result <- job(data))
    list(seconds = sum(time[1:2]), loglik = c(logLik(result)))
  }
  process <- callr::r_bg(timed, list(job, data), libpath = libraries, package = FALSE)
  while (process$is_alive()) {
    process$wait(1000)
    used <- tryCatch(sum(process$get_cpu_times()[1:2]), error = function(error) 0)
    if (used > limit + 2) {
      process$kill()
      return(list(seconds = limit, loglik = NA, was_stopped = TRUE))
    }
  }
  process$get_result()
}

race_learner <- function(name, job, data, most_ratio = Inf) {
  ours <- run_with(.libPaths(), job, data)
  theirs <- run_with(released_library(), job, data, limit = most_ratio * ours$seconds)
  over <- if (isTRUE(theirs$was_stopped)) "Over " else ""
  table_row(
    name, duration(ours$seconds), paste0(over, duration(theirs$seconds)),
    paste0(over, signif(theirs$seconds / ours$seconds, 3)),
    sprintf("%.2f", ours$loglik - theirs$loglik)
  )
}

# A fit of predictions without the habits that 0.2.0 lacks, so that likelihoods can be compared.
# `learner` is a call, since each version must make its own.
without_habits <- function(learner) {
  job <- bquote(function(answers) {
    habits <- c("slip", "anchor", "carry", "item_sd", "recency")
    has_habits <- exists("wu2018_searches", asNamespace("funclearn"))
    held <- if (has_habits) as.list(stats::setNames(numeric(length(habits)), habits))
    fit_predictions(.(learner), answers, ranges = held)
  })
  eval(job, globalenv())
}

set.seed(1)
delosh <- simulate_predictions(exam_learner(), delosh_trials("quadratic", seed = 1), 1, 5, seed = 1)
x <- runif(100, 0, 100)
y <- 50 + 30 * sin(x / 8) + rnorm(100, sd = 2)
scattered <- data.frame(
  participant = 1, trial = 1, step = 1:100, x = x, y = y, response = y + rnorm(100, sd = 5)
)

table_head(
  "Learners beside release 0.2.0",
  "Job", "funclearn", "0.2.0", "Ratio", "Our gain in log-likelihood"
)
compositional <- without_habits(quote(compositional_learner()))
race_learner("Compositional, on DeLosh's 245 steps", compositional, delosh, most_ratio = 150)
race_learner("Compositional, on the first 48 of them", compositional, delosh[1:48, ])
race_learner(
  "An estimated RBF, on DeLosh's 245 steps",
  without_habits(quote(gp_learner(rbf_kernel(), estimate = TRUE))), delosh
)
race_learner(
  "MaxEnt, on 100 steps of distinct x",
  without_habits(quote(maxent_learner())), scattered
)

find_structure <- function(y) learn(compositional_learner(), seq_along(y), y)
series <- list(
  "log AirPassengers" = log(AirPassengers), co2 = co2, "log lynx" = log(lynx), Nile = Nile,
  UKDriverDeaths = UKDriverDeaths, BJsales = BJsales
)
for (name in names(series)) {
  race_learner(paste("A structure for 100 points of", name), find_structure, series[[name]][1:100])
}
