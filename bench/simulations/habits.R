# Conclusions about simulated people who have the habits that real ones show.
source("bench/common.R")
source("tests/testthat/helper-people.R")
source("tests/testthat/helper-habits.R")
set.seed(1)

table_head(
  "People with habits", "People", "Parameter", "Truth", "Median estimate",
  "Coverage of 95% intervals"
)
recovered <- function(label, fit, ...) {
  truth <- list(...)
  intervals <- confint(fit, names(truth))
  for (term in names(truth)) {
    own <- intervals[intervals$term == term, ]
    covered <- mean(own$lower <= truth[[term]] & truth[[term]] <= own$upper)
    table_row(label, term, truth[[term]], signif(median(own$estimate), 3), percent(covered, 0))
  }
}

searcher <- gp_learner(rbf_kernel(2), 0.1, 0, free = "lengthscale")
picks <- habitual_searchers(searcher, random_search_trials(16, 1:30, noise_sd = 0.1), 200)
searches <- list(bonus = fit_searches(searcher, picks, 1:30))
recovered("200 searchers who avoid revealed tiles", searches$bonus, lengthscale = 2, bonus = 0)

anchored <- anchored_people(delosh_trials("quadratic"), 100)
anchors <- list(EXAM = fit_predictions(exam_learner(), anchored))
recovered(
  "100 by EXAM, who give their last answer a fifth of the weight", anchors$EXAM, width = 5,
  anchor = 0.2
)

limits <- c(50, 220)
censored <- simulate_predictions(
  exam_learner(), delosh_trials("linear"), 100, 5, limits = limits, error_growth = 40
)
recovered(
  "100 by EXAM, on a scale that ends", fit_predictions(exam_learner(), censored, limits = limits),
  error_growth = 40, lapse = 0
)

dots <- dotted_trials(12)
drawer <- gp_learner(rbf_kernel(1.2), 0.1, mean = 0, free = "lengthscale")
hands_of <- function(...) fit_drawings(drawer, dots, smoothing_hands(drawer, dots, 200, ...))
recovered("200 drawers who smooth over 0.06", hands_of(smoothing = 0.06), lengthscale = 1.2)
recovered("200 drawers who damp to 70%", hands_of(gain = 0.7), lengthscale = 1.2)

table_head("The true model is named", "People", "Rivals", "Named rightly")
searches$none <- fit_searches(searcher, picks, 1:30, ranges = list(bonus = 0))
table_row(
  "The searchers, who have no bonus", "A bonus; habits alone",
  percent(named_rightly(searches, "none"), 0)
)
anchors$ALM <- fit_predictions(alm_learner(), anchored)
table_row("The anchored people", "ALM; habits alone", percent(named_rightly(anchors, "EXAM"), 0))

drifters <- replicate(20, simplify = FALSE, {
  fits <- lapply(
    list(EXAM = exam_learner(), ALM = alm_learner()), fit_predictions, drifting_extrapolators(60)
  )
  as.data.frame(compare_fits(!!!fits))
})
table_head(
  "20 studies of 60 who extrapolate flat, and drift", "Model", "Lowest total BIC",
  "People won, by 2 or more"
)
for (k in 1:3) {
  is_lowest <- vapply(drifters, function(study) which.min(study$bic) == k, TRUE)
  wins <- vapply(drifters, function(study) study$wins_bic[k], 1)
  table_row(drifters[[1]]$model[k], sum(is_lowest), percent(mean(wins) / 60, 0))
}
fits <- lapply(
  list(EXAM = exam_learner(), ALM = alm_learner()), fit_predictions, drifting_extrapolators(60)
)
print(model_frequencies(compare_fits(!!!fits)))

trials <- roughness_trials(seed = 1)
rivals <- list(maxent = maxent_learner(), gp = ideal_observer("typicality"))
shares <- replicate(40, {
  comparison <- compare_fits(
    !!!lapply(rivals, fit_choices, trials, mixed_population(trials, 100)), add_lapses = FALSE
  )
  bic <- matrix(as.data.frame(comparison, by = "participant")$bic, ncol = 3)
  c(model_frequencies(comparison)$frequency[1:2], model_frequencies(-bic / 2)$frequency[1:2])
})
table_head(
  "60 MaxEnt and 40 GP people, in 40 experiments", "Evidence", "MaxEnt is put first",
  "Its mean share"
)
table_row("Integrated", percent(mean(shares[1, ] > shares[2, ]), 0), round(mean(shares[1, ]), 2))
table_row("BIC", percent(mean(shares[3, ] > shares[4, ]), 0), round(mean(shares[3, ]), 2))
