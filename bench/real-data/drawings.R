source("bench/real-data/data.R")

learners <- list(
  MaxEnt = maxent_learner(),
  "RBF, estimated from the prompt" = gp_learner(rbf_kernel(), estimate = TRUE),
  "Compositional" = compositional_learner(),
  "Flat line" = guessing_learner()
)

data <- extrapolations()
fits <- lapply(learners, fit_drawings, data$trials, data$responses)
comparison <- comparison_table("Extrapolations", fits)
people <- as.data.frame(comparison, by = "participant")
people$shape <- data$responses$trial[match(people$participant, data$responses$participant)]
table_head("Extrapolations: mean log-likelihood by function", "Function", names(fits))
for (own in split(people, people$shape)) {
  table_row(own$shape[1], sprintf("%.1f", tapply(own$loglik, own$model, mean)[names(fits)]))
}
measures <- measure_drawings(data$trials, data$responses)
report(
  "Slope ratio after the line: ", quartiles(measures$slope_ratio[measures$condition == "linear"])
)
report(
  "Rise ratio after the line: ", quartiles(measures$rise_ratio[measures$condition == "linear"])
)

trials <- drawing_trials(pencil_drawings())
learners[["RBF, each person's length scale"]] <-
  gp_learner(rbf_kernel(variance = 0.25), noise_sd = 0.2, free = "lengthscale")
fits <- lapply(learners, fit_drawings, trials)
people <- as.data.frame(comparison_table("Pencil drawings", fits), by = "participant")
closest <- vapply(split(people, ~participant), function(own) own$model[which.min(own$rmse)], "")
report("Lowest RMSE: ", toString(paste(names(table(closest)), table(closest))))
report("Personal length scale: ", quartiles(coef(fits[[5]])[, "lengthscale"]))
report("Roughness ratio: ", quartiles(measure_drawings(trials)$roughness_ratio))
for (habit in c("hand_smoothing", "damping", "unevenness")) {
  report(habit, ": ", quartiles(coef(fits[[5]])[, habit]))
}
held_out_table("Pencil drawings", fits[4:5], folds = 2)
check_table("Pencil drawings", fits[[5]], nsim = 20)
