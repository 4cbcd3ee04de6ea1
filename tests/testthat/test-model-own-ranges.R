# The rows of the participant "a", again as those of "stranger", on larger axes that lie elsewhere.
with_stranger <- function(rows, heights = "y", stretch = 9) {
  stranger <- rows[rows$participant == "a", ]
  stranger$participant <- "stranger"
  stranger$x <- stretch * stranger$x
  stranger[heights] <- 30 * stranger[heights] + 500
  rbind(rows, stranger)
}

# Simulated participants become "a" and "b".
renamed <- function(rows) {
  rows$participant <- letters[match(rows$participant, unique(rows$participant))]
  rows
}

# Each of them gets a copy of the curves as their own.
owned_curves <- function(trials) merge(as.data.frame(trials), data.frame(participant = c("a", "b")))

expect_same_people <- function(alone, together) {
  columns <- setdiff(names(alone$estimates), "participant")
  own <- together$estimates[together$estimates$participant != "stranger", ]
  testthat::expect_equal(nrow(together$estimates), nrow(own) + 1)
  testthat::expect_equal(
    own[columns], alone$estimates[columns],
    tolerance = 1e-8, ignore_attr = TRUE
  )
  totals <- rowsum(together$pointwise$loglik, together$pointwise$participant)
  testthat::expect_equal(c(totals), together$estimates$loglik)
}

free_gp <- function(...) gp_learner(rbf_kernel(...), 0.3, free = "lengthscale")

test_that("a stranger on other axes changes nobody's fit of choices", {
  trials <- roughness_trials(3, seed = 1, n_prompt = 12, n_completion = 5)
  curves <- owned_curves(trials)
  responses <- renamed(simulate_choices(maxent_learner(2), trials, 2, 1, seed = 1))
  copied <- responses[responses$participant == "a", ]
  more <- rbind(responses, transform(copied, participant = "stranger"))
  for (learner in list(free_gp(3), maxent_learner(1:3))) {
    expect_same_people(
      fit_choices(learner, choice_trials(curves), responses, lapse = TRUE),
      fit_choices(learner, choice_trials(with_stranger(curves)), more, lapse = TRUE)
    )
  }
})

test_that("a stranger on other axes changes nobody's fit of drawings", {
  trials <- series_trials(2, n_prompt = 12, n_target = 6)
  curves <- owned_curves(trials)
  drawings <- renamed(simulate_drawings(maxent_learner(2), trials, 2, 0.3, seed = 1))
  fit <- function(curves, drawings) fit_drawings(free_gp(3), curves, drawings, resolution = 6)
  expect_same_people(fit(curves, drawings), fit(with_stranger(curves), with_stranger(drawings)))
})

test_that("a stranger on other axes changes nobody's fit of lessons", {
  learner <- gp_learner(rbf_kernel(1.5), 0.1)
  tasks <- random_tasks(teaching_task(sin, 0:9, NULL, learner), 4, seed = 1)
  wide <- list(wide = teaching_task(function(x) 30 * sin(x / 9), 9 * 0:19, NULL, learner))
  lessons <- renamed(simulate_lessons(uncertainty_teacher(), tasks, 2, 2, seed = 1))
  lessons <- lessons[c("participant", "trial", "x")]
  more <- rbind(lessons, data.frame(participant = "stranger", trial = "wide", x = c(9, 90, 171)))
  fit <- function(...) fit_lessons(uncertainty_teacher(), ..., "known", click_noise = TRUE)
  expect_same_people(fit(tasks, lessons), fit(c(tasks, wide), more))
})

test_that("a stranger on other axes changes nobody's fit of searches", {
  withr::local_seed(1)
  trials <- random_search_trials(3, 1:12, noise_sd = 0.3)
  picks <- renamed(simulate_searches(free_gp(2), trials, 2, 3, seed = 1))
  fit <- function(picks) suppressMessages(fit_searches(free_gp(2), picks, 1:12))
  expect_same_people(fit(picks), fit(with_stranger(picks, stretch = 1)))
})

predictors <- function() {
  trials <- delosh_trials("quadratic", blocks = 2, seed = 1)
  renamed(simulate_predictions(exam_learner(), trials, 2, 5, seed = 1))
}

test_that("a stranger on other axes changes nobody's fit of predictions, nor their intervals", {
  answers <- predictors()
  fit <- function(answers, ...) fit_predictions(free_gp(15, 50^2), answers, ...)
  more <- with_stranger(answers, c("y", "response"))
  alone <- fit(answers)
  together <- fit(more)
  expect_same_people(alone, together)
  expect_equal(confint(together, "error_sd")[1:2, ], confint(alone, "error_sd"), ignore_attr = TRUE)

  # The ranges that a fit reports are those that were used, and a user's hold for everyone.
  own <- together$searched$lengthscale
  expect_equal(own$upper[3], 9 * own$upper[1])
  widest <- paste(signif(own$lower[1], 3), "to", signif(own$upper[3], 3), "at the widest")
  expect_match(one_line(paste(capture.output(together), collapse = " ")), widest, fixed = TRUE)
  narrow <- fit(more, ranges = list(lengthscale = c(1, 2), item_sd = 0))
  expect_true(all(narrow$estimates$lengthscale <= 2 & narrow$estimates$item_sd == 0))
})

test_that("someone whose trials could not be fitted by themselves gets the common ranges", {
  answers <- predictors()
  answers <- answers[answers$participant == "b" | answers$step <= 2, ]
  fit <- function(answers) fit_predictions(maxent_learner(2), answers)
  expect_refused(fit(answers[answers$participant == "a", ]), "MaxEnt")
  expect_true(all(is.finite(fit(answers)$estimates$loglik)))
})

test_that("a habit that a person's trials have no use for is not counted, and has no interval", {
  answers <- predictors()
  untested <- answers[answers$participant == "a" & !is.na(answers$y), ]
  fit <- function(answers) fit_predictions(maxent_learner(1), answers)
  together <- fit(rbind(untested, answers[answers$participant == "b", ]))
  expect_equal(together$estimates$bic[1], fit(untested)$estimates$bic)
  expect_lt(together$estimates$df[1], together$estimates$df[2])
  expect_equal(is.na(confint(together, "item_sd")$upper), c(TRUE, FALSE))
})
