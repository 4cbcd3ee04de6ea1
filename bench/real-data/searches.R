source("bench/real-data/data.R")

searches <- real_searches()
gp <- gp_learner(rbf_kernel(variance = 20^2), noise_sd = 2, mean = 35, free = "lengthscale")
search <- function(learner, ...) fit_searches(learner, searches, 0:29, ...)
no_habits <- list(pull = 0, revisit = 0, stay = 0, neighbour = 0, momentum = 0, ends = 0, lapse = 0)
fits <- list(
  "GP" = search(gp),
  "GP, no bonus" = search(gp, ranges = list(bonus = 0)),
  "ALM" = search(alm_learner(rate = 1)),
  "Habits alone" = search(guessing_learner()), "GP, no habits" = search(gp, ranges = no_habits)
)
comparison_table("Searches", fits)
held_out_table("Searches", fits[-3], folds = 4)
check_table("Searches", fits$GP)

people <- as.data.frame(fits$GP)
for (environment in c("rough", "smooth")) {
  report(
    "Length scale, ", environment, ": ",
    quartiles(people$lengthscale[people$environment == environment])
  )
}
report(
  "Rank-sum test of those: p = ",
  signif(wilcox.test(lengthscale ~ environment, people, exact = FALSE)$p.value, 2)
)
report("Bonus: ", quartiles(people$bonus), "; negative for ", sum(people$bonus < 0))
repeats <- tapply(duplicated(searches[c("participant", "trial", "x")]), searches$participant, mean)
for (name in c("GP", "GP, no habits")) {
  report(name, ": the bonus's rank correlation with repeats is ", round(cor(
    coef(fits[[name]])[, "bonus"], repeats,
    method = "spearman"
  ), 2))
}

queries <- transform(read_real("queries", "queries.csv"), trial = 1, step = query)
queries$y <- ave(queries$y, queries$participant, FUN = function(y) (y - mean(y)) / max(sd(y), 1))
curious <- gp_learner(rbf_kernel(10), 0.1, mean = 0, free = "lengthscale")
comparison_table("Queries, as searches", list(
  "GP" = fit_searches(curious, queries, 0:79),
  "Habits alone" = fit_searches(guessing_learner(), queries, 0:79)
))
