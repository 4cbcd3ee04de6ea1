responses <- rough_responses
responses$group <- ifelse(responses$participant < "simulated_05", "a", "b")
both_fits <- function(responses, ...) {
  learners <- list(maxent = maxent_learner(2), gp = ideal_observer())
  lapply(learners, fit_choices, rough, responses, ...)
}
compare <- function(fits, ...) compare_fits(!!!fits, add_lapses = FALSE, ...)

test_that("a comparison within a group is that of the group's own responses", {
  comparison <- compare(both_fits(responses), by = "group")
  by_group <- as.data.frame(comparison, by = "group")
  alone <- as.data.frame(compare(both_fits(subset(responses, group == "b"))))
  expect_equal(by_group[by_group$group == "b", -1], alone, ignore_attr = TRUE)
  expect_equal(tidy(comparison, by = "group")$delta_bic[c(1, 4)], c(0, 0))
  expect_output(print(comparison), "For each group")
  points <- shown_by(autoplot(comparison), "GeomPoint")
  expect_equal(as.vector(table(points$PANEL)), 2 * c(4, 8))
})

test_that("conditions within people split a comparison only if they were fitted apart", {
  apart <- compare(both_fits(responses, by = "condition"))
  by_condition <- as.data.frame(apart, by = "condition")
  totals <- tapply(by_condition$bic, in_order(by_condition$model), sum)
  expect_equal(as.vector(totals), as.data.frame(apart)$bic)

  together <- both_fits(responses)
  expect_refused(compare(together, by = "condition"), "fit every model with")
  expect_refused(as.data.frame(compare(together), by = "group"), "to `compare_fits")
})

test_that("held-out scores split by any column, and sum to the whole", {
  validation <- cross_validate(!!!both_fits(responses), seed = 1, by = "group")
  held_out <- as.data.frame(validation, by = "response")
  conditions <- rough$info$condition[match(held_out$trial, rough$info$trial)]
  levels <- list(condition = conditions, group = responses$group[held_out$.row])
  for (column in names(levels)) {
    expected <- tapply(held_out$loglik, list(in_order(held_out$model), levels[[column]]), sum)
    expect_equal(as.data.frame(validation, by = column)$loglik, as.vector(expected))
  }
  expect_refused(cross_validate(!!!both_fits(responses), by = "age"), "`by`")
})

test_that("tables and figures of either kind keep the order of a factor's levels", {
  responses$group <- factor(responses$group, c("b", "a"))
  fits <- both_fits(responses)
  results <- list(compare(fits, by = "group"), cross_validate(!!!fits, seed = 1, by = "group"))
  for (result in results) {
    expect_equal(unique(as.data.frame(result, by = "group")$group), c("b", "a"))
    points <- shown_by(autoplot(result), "GeomPoint")
    expect_equal(as.vector(table(points$PANEL)), 2 * c(8, 4))
  }
})

test_that("one fit is compared with guessing", {
  fit <- both_fits(responses)$maxent
  expect_equal(as.data.frame(compare_fits(fit))$model, c("fit", "guessing"))
  expect_refused(compare_fits(fit, add_guessing = FALSE), "second fit")
})

test_that("frequencies, confusions and rates within a group are those of its people alone", {
  in_first <- rough_responses$participant < "simulated_06"
  groups <- factor(ifelse(in_first, "z", "a"), c("z", "a"))
  grouped <- transform(rough_responses, team = groups)
  fit <- fit_choices(maxent_learner(2), rough, grouped)
  comparison <- compare_fits(fit, by = "team")
  shares <- model_frequencies(comparison, by = "team")
  expect_equal(shares$team, c("z", "z", "a", "a"))
  alone <- model_frequencies(attr(shares, "log_evidence")[1:5, ])
  expect_equal(shares$frequency[1:2], alone$frequency)
  expect_draws(autoplot(shares))
  expect_refused(model_frequencies(comparison, by = "school"), "not split by that")

  matrices <- as.array(confusion_matrices(rough, grouped, by = "team"))
  expect_equal(rownames(matrices), c("z", "a"))
  each <- as.array(confusion_matrices(rough, grouped[in_first, ]))
  expect_equal(c(matrices["z", , ]), c(colMeans(each)))
  expect_refused(confusion_matrices(rough, grouped, by = "trial"), "varies within")

  panels <- ggplot2::layer_data(plot_choice_rates(fit, by = "team"))$PANEL
  expect_equal(c(table(panels)), c("1" = 5, "2" = 7))
})
