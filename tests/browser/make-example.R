# Makes inst/extdata/pilot: three scripted participants play a short experiment. The files are of
# format version 1 and tests rely on them, so a later format gets a folder of its own.
library(funclearn)
setwd("tests/browser")
example <- normalizePath("../../inst/extdata/pilot", mustWork = FALSE)
dir.create(file.path(example, "results"), recursive = TRUE)

trials <- roughness_trials(n_per_condition = 4, seed = 1, n_prompt = 40, n_completion = 40)
choices <- simulate_choices(maxent_learner(2), trials, n = 3, gamma = 2, seed = 1)
for (i in 1:3) {
  own <- split(choices, choices$participant)[[i]]
  format <- if (i == 2) "csv" else "json"
  dir <- write_experiment(trials, tempfile(), jspsych = "node_modules/jspsych", format = format)
  plan <- list(
    dir = dir, out = file.path(example, "results"), name = own$participant[1], inattentive = i == 3,
    query = list(PROLIFIC_PID = own$participant[1]), answers = as.list(setNames(own$choice, own$trial))
  )
  file <- tempfile()
  jsonlite::write_json(plan, file, auto_unbox = TRUE)
  system2("node", c("participant.js", file), stdout = FALSE)
}
file.copy(file.path(dir, "design.rds"), example)
