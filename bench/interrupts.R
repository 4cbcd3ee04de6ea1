# How long a call may ignore Ctrl-C: each is interrupted at several moments, in a process of its
# own.
source("bench/common.R")

calls <- expression(
  "MaxEnt, window 1,000 on a million points" = learn(maxent_learner(1000), 1:1e6, rnorm(1e6)),
  "MaxEnt, window 300 on 100,000 uneven points" = learn(
    maxent_learner(300), runif(1e5), rnorm(1e5)
  ),
  "A GP on 5,000 points" = predict(
    learn(gp_learner(matern_kernel(1), 0.1), runif(5000), rnorm(5000))
  ),
  "Estimating a kernel on 3,000 points" = learn(
    gp_learner(rational_quadratic_kernel(), estimate = TRUE), runif(3000), rnorm(3000)
  ),
  "A structure search on 1,000 points" = learn(compositional_learner(), runif(1000), rnorm(1000)),
  "Teaching with 5,000 candidates" = teach(optimal_teacher(), task(5000), 3),
  "Lessons of 12 points in an unknown order" = fit_lessons(
    optimal_teacher("greedy"), task(200),
    simulate_lessons(random_teacher(), task(200), 5, n_points = 12), "unknown"
  ),
  "A planner of 970,000 sets" = fit_lessons(
    optimal_teacher(), task(181), simulate_lessons(random_teacher(), task(181), 50), "known"
  ),
  "Clustering 10,000 people" = cluster_participants(confusion_matrices(trials, choices(1e4))),
  "Pooling 1,000 people" = pool_participants(fit_choices(maxent_learner(), trials, choices(1000)))
)

delay <- function(call, after) {
  session <- callr::r_session$new()
  on.exit(session$close())
  session$run(function() {
    library(funclearn)
    list2env(envir = globalenv(), list(
      trials = roughness_trials(seed = 1),
      choices = function(n) {
        simulate_choices(maxent_learner(), roughness_trials(seed = 1), n, 1, seed = 1)
      },
      task = function(n) {
        teaching_task(sin, seq(0, 10, length.out = n), NULL, gp_learner(rbf_kernel(), 0.1))
      }
    ))
    NULL
  })
  session$call(
    function(call) tryCatch(class(eval(call, globalenv())), interrupt = function(...) NULL),
    list(call)
  )
  if (session$poll_process(1000 * after) == "ready") {
    stopifnot(is.null(session$read()$error))
    return(0)
  }
  system.time({
    session$interrupt()
    session$poll_process(60000)
  })[["elapsed"]]
}

table_head("Ctrl-C", "Call", "Longest wait")
for (name in names(calls)) {
  table_row(name, duration(max(vapply(c(0.5, 1.2, 3), delay, 1, call = calls[[name]]))))
}
