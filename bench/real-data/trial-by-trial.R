source("bench/real-data/data.R")

effects_table <- function(title, pooled) {
  effects <- tidy(pooled, effects = "fixed")
  table_head(title, "Parameter", "Term", "Ratio", "95% interval")
  for (i in which(effects$term != "(Intercept)")) {
    ends <- signif(exp(c(effects$estimate[i], effects$conf.low[i], effects$conf.high[i])), 3)
    table_row(effects$parameter[i], effects$term[i], ends[1], paste(ends[2], "to", ends[3]))
  }
  report("Converged: ", pooled$convergence$converged, "; guessers: ", sum(pooled$estimates$p_guessing > 0.5))
}

gp <- gp_learner(rbf_kernel(variance = 100^2), noise_sd = 1, mean = 50, free = "lengthscale")
search <- function(learner, ...) fit_searches(learner, searches, 0:29, ...)
fits <- list(
  "GP" = search(gp), "GP, no bonus" = search(gp, ranges = list(bonus = 0)), "GP and pull" = search(gp, pull = TRUE),
  "Pull alone" = search(guessing_learner(), pull = TRUE), "ALM and pull" = search(alm_learner(rate = 1), pull = TRUE),
  "Random" = search(guessing_learner())
)
comparison_table("Searches", fits)
for (pull in c(FALSE, TRUE)) {
  print(summary(fits[[1 + 2 * pull]], by = "environment"), digits = 3)
  # Below 0.4, gamma and the length scale trade off along a ridge, and the chains would need hours.
  fit <- search(gp, pull = pull, ranges = list(lengthscale = c(0.4, 15)))
  pooled <- pool_participants(fit, lengthscale ~ environment, bonus ~ goal, effective_size = 100)
  effects_table(paste("Pull:", pull), pooled)
}

queries <- transform(read_real("queries", "queries.csv"), trial = 1, step = query)
queries$y <- ave(queries$y, queries$participant, FUN = function(y) (y - mean(y)) / max(sd(y), 1))
curious <- gp_learner(rbf_kernel(10), 0.1, mean = 0, free = "lengthscale")
comparison_table("Queries, as searches", list(
  "GP" = fit_searches(curious, queries, 0:79), "GP and pull" = fit_searches(curious, queries, 0:79, pull = TRUE),
  "Pull alone" = fit_searches(guessing_learner(), queries, 0:79, pull = TRUE)
))

# The three functions differ in size a thousandfold, so each is measured in the SD of all its 80 heights.
steps <- transform(read_real("extrapolations", "responses.csv"), trial = fn, step = x)
in_sds <- function(y) (y - ave(steps$y_true, steps$fn)) / ave(steps$y_true, steps$fn, FUN = sd)
is_test <- steps$phase == "test"
steps <- transform(steps, y = ifelse(is_test, NA, in_sds(y_true)), response = ifelse(is_test, in_sds(y_response), NA))
steps$presentation <- relevel(factor(steps$presentation), "scatter_full_memory")
kernel <- linear_kernel(offset = 20, variance = 0.04^2) + rbf_kernel(3)
learners <- list(
  ALM = alm_learner(), EXAM = exam_learner(), MaxEnt = maxent_learner(),
  "RBF" = gp_learner(rbf_kernel(5), 0.1, mean = 0, free = "lengthscale"),
  "Linear + RBF" = gp_learner(kernel, 0.1, mean = 0),
  "Linear + RBF, limited memory" = gp_learner(kernel, 0.1, mean = 0, free = "memory")
)
fits <- lapply(learners, fit_predictions, steps)
people <- as.data.frame(comparison_table("Extrapolations, as separate answers", fits), by = "participant")
people$fn <- steps$fn[match(people$participant, steps$participant)]
print(
  table(do.call(rbind, lapply(split(people, ~participant), function(own) own[which.min(own$bic), c("fn", "model")])))
)
print(summary(fits[[6]], by = "presentation"), digits = 3)
effects_table("Display", pool_participants(fits[[6]], memory ~ presentation + fn, effective_size = 100))
