source("bench/real-data/data.R")

data <- point_choices()
learners <- list(
  "RBF, length scale 2" = gp_learner(rbf_kernel(2), noise_sd = 0.1, mean = 0),
  "Ideal observer" = ideal_observer(mean = 0),
  "RBF, each person's length scale" = gp_learner(rbf_kernel(), 0.1, mean = 0, free = "lengthscale"),
  "RBF, estimated from the prompt" = gp_learner(rbf_kernel(), estimate = TRUE),
  "Compositional" = compositional_learner(),
  "MaxEnt" = maxent_learner(rule = "likelihood"),
  "Guessing" = guessing_learner()
)
fits <- lapply(learners, fit_choices, data$trials, data$responses)
comparison <- comparison_table("Point choices", fits)
report("Personal length scale: ", quartiles(coef(fits[[3]])[, "lengthscale"]))

frequencies <- model_frequencies(comparison)
held_out <- as.data.frame(cross_validate(!!!fits, seed = 1))
table_head(
  "Point choices: inference", "Model", "Frequency", "Protected exceedance",
  "Held-out difference (SE)"
)
for (i in seq_along(fits)) {
  table_row(
    names(fits)[i],
    sprintf("%.2f", c(frequencies$frequency[i], frequencies$protected_exceedance[i])),
    sprintf("%.0f (%.0f)", held_out$difference[i], held_out$se[i])
  )
}

ideal <- fits[["Ideal observer"]]
report(
  "Ideal observer: the interval for gamma leaves out 0 for ", sum(confint(ideal)$lower > 0),
  " people."
)
pool <- function(...) pool_participants(ideal, ..., effective_size = 200)
pooled <- pool()
print(pooled$population, digits = 2)
report(
  "Guessers: ", toString(percent(unlist(tidy(pooled, effects = "guessing")[c(3, 5, 6)]), 0)), "."
)
by_condition <- pool(gamma ~ cond + factor(lengthscale) + factor(pct_near))
effects <- subset(tidy(by_condition, effects = "fixed"), parameter == "gamma" & measure == "ratio")
table_head("Effects on the ideal observer's gamma", "Term", "Ratio", "95% interval")
for (i in seq_len(nrow(effects))) {
  ratios <- sprintf("%.2f", unlist(effects[i, c("own.estimate", "own.low", "own.high")]))
  table_row(effects$term[i], ratios[1], paste(ratios[2], "to", ratios[3]))
}
report(
  "Between stimuli: ", toString(by_condition$hierarchy$stimulus_terms), "; design effect ",
  signif(by_condition$hierarchy$design_effect, 2), "; converged: ",
  by_condition$convergence$converged
)
lapsing <- fit_choices(ideal_observer(mean = 0), data$trials, data$responses, lapse = TRUE)
report("A lapse rate lowers BIC for ", as.data.frame(
  compare_fits(lapsing, ideal, add_guessing = FALSE, margin = 0)
)$wins_bic[1], " people.")
check_table("Point choices", ideal)

# The length scale varied between people, so the matrices are by the number of points shown.
curves <- as.data.frame(data$trials)
curves$condition <- data$responses$n_points[match(curves$trial, data$responses$trial)]
clusters <- cluster_participants(
  confusion_matrices(choice_trials(curves), data$responses), seed = 1
)
verdict <- check_clusters(clusters, seed = 1)
report(
  "Clusters: ", clusters$k, ", silhouette ", round(verdict$silhouette, 2), ", p = ",
  signif(verdict$p_value, 2), " against a single population."
)
