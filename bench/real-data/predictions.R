source("bench/real-data/data.R")

steps <- extrapolated_answers()
kernel <- linear_kernel(offset = 20, variance = 0.04^2) + rbf_kernel(3)
learners <- list(
  ALM = alm_learner(), EXAM = exam_learner(), MaxEnt = maxent_learner(),
  "RBF, each person's length scale" = gp_learner(
    rbf_kernel(5), 0.1, mean = 0, free = "lengthscale"
  ),
  "Linear + RBF" = gp_learner(kernel, 0.1, mean = 0), "Habits alone" = guessing_learner()
)
fits <- lapply(learners, fit_predictions, steps)
comparison <- comparison_table("Extrapolations, as separate answers", fits)
people <- as.data.frame(comparison, by = "participant")
people$fn <- steps$fn[match(people$participant, steps$participant)]
winners <- do.call(
  rbind,
  lapply(split(people, ~participant), function(own) own[which.min(own$bic), c("fn", "model")])
)
print(table(winners))
held_out_table("Extrapolations", fits[-(1:2)])
check_table("Extrapolations, MaxEnt", fits$MaxEnt)
for (habit in c("anchor", "carry", "slip", "lapse")) {
  report(habit, ": ", quartiles(coef(fits$MaxEnt)[, habit]))
}
