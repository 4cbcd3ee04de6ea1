# Log evidence that leaves no doubt, given how many people follow each model.
decisive <- function(...) {
  counts <- c(...)
  followed <- rep(seq_along(counts), counts)
  -1000 * (1 - diag(length(counts))[followed, ])
}

test_that("the reference values hold", {
  values <- function(table) {
    c(table$exceedance[1], table$omnibus_risk[1], table$protected_exceedance[1])
  }
  expect_near(
    values(model_frequencies(decisive(7, 3))), c(0.88671875, 0.563139932, 0.66894198), 1e-8
  )
  expect_near(
    values(model_frequencies(decisive(35, 8))), c(0.999987276, 0.000724838836, 0.999624866), 1e-9
  )
})

test_that("with more models, exceedance agrees with sampling, and the risk is exact", {
  table <- model_frequencies(decisive(6, 4, 1))
  draws <- withr::with_seed(1, matrix(rgamma(6e5, c(7, 5, 2)), ncol = 3, byrow = TRUE))
  expect_near(table$exceedance, tabulate(max.col(draws)) / 2e5, 0.004)
  unequal <- gamma(3) * prod(gamma(c(7, 5, 2))) / gamma(14)
  expect_equal(table$omnibus_risk[1], 3^-11 / (3^-11 + unequal))
  expect_equal(model_frequencies(decisive(5000, 5000, 10))$exceedance, c(0.5, 0.5, 0))
})

test_that("a comparison's evidence is the likelihood, integrated over window, gamma and lapse", {
  fit <- fit_choices(maxent_learner(1:6), rough, rough_responses)
  comparison <- compare_fits(a = fit, b = fit, add_lapses = FALSE)
  evidence <- attr(model_frequencies(comparison), "log_evidence")
  scores <- score_options(maxent_learner(1:6), rough)
  nodes <- qnorm(ppoints(60))
  gammas <- fit$model$parameters$gamma$typical * exp(1.8 * nodes)
  lapses <- plogis(qlogis(0.08) + 2.4 * qnorm(ppoints(15)))
  windows <- diff(pnorm(c(-Inf, log(1:5 * 2:6) / 2, Inf), log(6) / 2, 0.3 * log(6)))
  evidence_at_window <- function(offered, own) {
    chosen <- paste(offered$trial, offered$option) %in% paste(own$trial, own$choice)
    deficits <- ave(offered$score, offered$trial, FUN = max) - offered$score
    likelihoods <- sapply(gammas, function(gamma) {
      odds <- exp(-gamma * deficits)
      chances <- odds / ave(odds, offered$trial, FUN = sum)
      sapply(lapses, function(lapse) prod((1 - lapse) * chances[chosen] + lapse / 3))
    })
    mean(likelihoods)
  }
  literal <- sapply(split(rough_responses, ~participant), function(own) {
    by_window <- sapply(split(scores, ~window), evidence_at_window, own)
    log(sum(windows * by_window))
  })
  expect_near(evidence[, "a"], literal, 0.3)
  expect_near(mean(evidence[, "a"] - literal), 0, 0.06)
  expect_equal(unname(evidence[, "guessing"]), rep(-45 * log(3), 12))
})

test_that("evidence finds a narrow peak among two parameters' candidates", {
  tasks <- guessed_tasks(8)
  lessons <- simulate_lessons(even_teacher(), tasks, 1, beta = 2, seed = 1)
  fit_to <- function(lessons, ...) {
    held <- list(beta = 2, lapse = 0.05, ...)
    fit_lessons(even_teacher(), tasks, lessons, "exact", ranges = held)
  }
  # A copy of the person for each pair of candidates.
  pairs <- expand.grid(middle = 0:40 / 40, extent = 0:20 / 20)
  copies <- vctrs::vec_rep(lessons, nrow(pairs))
  copies$participant <- rep(seq_len(nrow(pairs)), each = nrow(lessons))
  everywhere <- fit_to(copies, middle = 0.5, extent = 0.5)
  everywhere$estimates[names(pairs)] <- pairs
  logliks <- tapply(everywhere$pointwise$loglik, everywhere$pointwise$participant, sum)
  chances <- function(steps) diff(pnorm(c(-Inf, (1:steps - 0.5) / steps, Inf), 0.5, 0.3))
  likelihoods <- exp(logliks[as.character(seq_len(nrow(pairs)))])
  expected <- log(sum(c(outer(chances(40), chances(20))) * likelihoods))

  comparison <- compare_fits(fit_to(lessons))
  evidence <- function(seed) attr(model_frequencies(comparison, seed = seed), "log_evidence")[1]
  expect_near(sapply(1:6, evidence), rep(expected, 6), 1)
})

test_that("lapses do not hand a mixed population to the simpler model", {
  withr::local_seed(1)
  responses <- mixed_population(rough, 100)
  learners <- list(maxent = maxent_learner(), gp = ideal_observer("typicality"))
  fits <- lapply(learners, fit_choices, rough, responses)
  frequencies <- model_frequencies(suppressMessages(compare_fits(!!!fits)))
  expect_equal(frequencies$model, c("maxent", "gp", "guessing"))
  expect_near(frequencies$frequency, c(0.6, 0.4, 0), 0.12)
})

test_that("a comparison keeps none of the user's other columns, and bad evidence is refused", {
  responses <- transform(rough_responses, email = paste0(participant, "@example.org"))
  comparison <- compare_fits(
    a = fit_choices(maxent_learner(2), rough, responses),
    b = fit_choices(ideal_observer(), rough, responses)
  )
  expect_length(grepRaw("example.org", serialize(comparison, NULL), fixed = TRUE), 0)
  by_hand <- attr(model_frequencies(comparison), "log_evidence")
  integrated <- model_frequencies(comparison)
  expect_equal(model_frequencies(by_hand), integrated, ignore_attr = "integrated")
  expect_refused(model_frequencies(replace(by_hand, 3, NA)), "NA.*row 3")
  expect_refused(model_frequencies(by_hand[, 1]), "two or more models")
})
