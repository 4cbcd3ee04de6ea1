maxent <- fit_choices(maxent_learner(), rough, rough_responses)
gp <- fit_choices(ideal_observer(), rough, rough_responses)

test_that("held-out log-likelihoods are those of fitting each fold by hand", {
  validation <- cross_validate(maxent, gp, folds = 3, seed = 1)
  held_out <- as.data.frame(validation, by = "response")
  own <- subset(held_out, model == "maxent" & participant == "simulated_02")
  responses <- subset(rough_responses, participant == "simulated_02")
  trained <- as.data.frame(fit_choices(maxent_learner(), rough, responses[own$fold != 1, ]))
  offered <- score_options(maxent_learner(trained$window), rough)
  scores <- matrix(offered$score, ncol = 3, byrow = TRUE)
  chances <- sapply(which(own$fold == 1), function(i) {
    oracle_softmax(scores[i, ], min(trained$gamma, 1e9))[match(responses$choice[i], c(0.25, 1, 4))]
  })
  expect_equal(own$loglik[own$fold == 1], log((30 * chances + 1 / 3) / 31))

  people <- as.data.frame(validation, by = "participant")
  test <- with(people, t.test(loglik[model == "gp"], loglik[model == "maxent"], paired = TRUE))
  table <- as.data.frame(validation)
  expect_equal(c(table$difference[2], table$se[2]), 12 * unname(c(test$estimate, test$stderr)))
  expect_equal(table$model, c("maxent", "gp", "guessing"))
  expect_equal(table$loglik[3], -12 * 45 * log(3))
  fits <- list(maxent = maxent, gp = gp)
  expect_identical(cross_validate(!!!fits, folds = 3, seed = 1), validation)
})

test_that("repeats of a stimulus share a fold, and one surprise is not -Inf", {
  trials <- trials_scoring(cbind(c(1:6, 1), 0))
  fit <- fit_choices(scoring_learner(), trials, answers(c("b", rep("a", 13)), c(1:7, 1:7)))
  held_out <- as.data.frame(cross_validate(fit, folds = 6, seed = 1), by = "response")
  expect_length(unique(held_out$fold[held_out$trial %in% c(1, 7)]), 1)
  expect_equal(min(held_out$loglik), log(0.5 / 11))
  expect_refused(cross_validate(fit, folds = 7), "only 6 distinct")
  expect_refused(cross_validate(a = fit, b = gp), "different responses")
})

test_that("repeats of a teaching task stay in one fold", {
  tasks <- unname(rep(random_tasks(reference_task(), 4, seed = 1), 3))
  lessons <- simulate_lessons(spread_teacher(), tasks, 1, 1, seed = 1)
  fit <- fit_lessons(spread_teacher(), tasks, lessons, "known")
  validation <- cross_validate(fit, folds = 4, seed = 1, add_guessing = FALSE)
  folds <- as.data.frame(validation, by = "response")$fold
  expect_setequal(folds, 1:4)
  expect_equal(folds, rep(folds[1:4], 3))
})
