# Fits in which nobody shares a stimulus with anyone else.
source("bench/common.R")

table_head(
  "100 people with their own 45 prompts",
  "Responses", "Time", "Peak memory", "Saved fit over saved data"
)
own <- function(curves) transform(curves, participant = paste0("p", as.integer(trial) %% 100))
bytes <- function(object) {
  file <- tempfile()
  saveRDS(object, file)
  file.size(file)
}
fit_maxent <- function(kind, ...) get(paste0("fit_", kind))(maxent_learner(), ...)
pool <- roughness_trials(1500, seed = 1)
designs <- list(
  choices = choice_trials(own(as.data.frame(pool))),
  drawings = drawing_trials(own(drawing_curves(pool)))
)
for (kind in names(designs)) {
  simulate_kind <- get(paste0("simulate_", kind))
  responses <- simulate_kind(maxent_learner(3), designs[[kind]], 100, 0.5, seed = 1)
  run <- isolated(fit_maxent, kind, designs[[kind]], responses)
  table_row(
    kind, duration(run$seconds), paste(round(run$megabytes), "MB"),
    round(bytes(run$value) / bytes(list(designs[[kind]], responses)), 2)
  )
}
