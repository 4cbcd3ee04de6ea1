kernels <- list(smooth = oracle_rbf(3), rough = oracle_matern(0.5, 2, 1.5))
gps <- list(
  smooth = gp_learner(rbf_kernel(3), 0.2, mean = 0),
  rough = gp_learner(matern_kernel(0.5, 2, 1.5), 0.3, mean = 0)
)
noises <- c(smooth = 0.2, rough = 0.3)
first_weights <- c(0.7, 0.3)
mixed <- function(combine, ...) mixture_learner(!!!gps, combine = combine, ...)
ways <- c("evidence", "blend", "switch")

# The literal mixture after some points: a list of Gaussians, each with a weight and a centre.
oracle_mixture <- function(combine, x, y, new_x) {
  parts <- Map(oracle_gp, kernels, list(x), list(y), list(new_x), noises)
  weights <- first_weights
  if (combine == "evidence" && length(x) > 0) {
    evidence <- function(k, noise) oracle_log_density(y, 0, k(x, x) + diag(noise^2, length(x)))
    weights <- prop.table(weights * exp(mapply(evidence, kernels, noises)))
  }
  mean <- weights[1] * parts[[1]]$mean + weights[2] * parts[[2]]$mean
  if (combine == "blend") {
    covariance <- weights[1]^2 * parts[[1]]$covariance + weights[2]^2 * parts[[2]]$covariance
    noise <- sqrt(sum(weights * noises^2))
    blend <- list(mean = mean, covariance = covariance, noise = noise, weight = 1, centre = mean)
    return(list(blend))
  }
  Map(function(part, noise, weight) {
    centre <- if (combine == "switch") part$mean else mean
    c(part, list(noise = noise, weight = unname(weight), centre = centre))
  }, parts, noises, weights)
}

noisy <- function(part) part$covariance + diag(part$noise^2, length(part$mean))

# Of the first `n` heights of `y`.
joint_densities <- function(parts, y, n = length(y)) {
  own <- seq_len(n)
  vapply(parts, function(part) {
    if (n == 0) {
      return(part$weight)
    }
    covariance <- noisy(part)[own, own, drop = FALSE]
    part$weight * exp(oracle_log_density(y[own], part$mean[own], covariance))
  }, 1)
}

one_step_residuals <- function(parts, y) {
  vapply(seq_along(y), function(i) {
    past <- seq_len(i - 1)
    steps <- vapply(parts, function(part) {
      covariance <- noisy(part)
      gain <- if (i > 1) solve(covariance[past, past], covariance[past, i]) else numeric()
      c(
        part$mean[i] + sum(gain * (y - part$mean)[past]),
        covariance[i, i] - sum(gain * covariance[past, i])
      )
    }, numeric(2))
    weights <- prop.table(joint_densities(parts, y, i - 1))
    mean <- sum(weights * steps[1, ])
    (y[i] - mean) / sqrt(sum(weights * (steps[2, ] + (steps[1, ] - mean)^2)))
  }, 1)
}

test_that("options are scored under the literal mixture, by either rule", {
  withr::local_seed(1)
  curves <- lapply(1:2, function(i) {
    one_trial(sin(1:6 / i) / 2, a = rnorm(4), b = rnorm(4), trial = i)
  })
  trials <- choice_trials(do.call(rbind, curves))
  for (combine in ways) {
    literal <- function(score) {
      unlist(lapply(curves, function(trial) {
        y <- split(trial$y, trial$curve)
        parts <- oracle_mixture(combine, 1:6, y$prompt, 7:10)
        c(score(parts, y$a), score(parts, y$b))
      }))
    }
    scores <- function(rule) {
      score_options(mixed(combine, weights = first_weights, choice_rule = rule), trials)$score
    }
    likelihood <- function(parts, y) log(sum(joint_densities(parts, y)))
    expect_near(scores("likelihood"), literal(likelihood), 1e-6)
    typicality <- function(parts, y) -log(oracle_kl(one_step_residuals(parts, y)))
    expect_near(scores("typicality"), literal(typicality), 1e-6)
  }
})

test_that("a belief has the literal weights, moments, residuals and draws", {
  x <- c(3, 1, 2, 2)
  y <- c(0.9, 0, 0.1, 0.3)
  for (combine in ways) {
    belief <- learn(mixed(combine, weights = first_weights), x, y)
    parts <- oracle_mixture(combine, x, y, 4:5)
    over_parts <- function(value) {
      Reduce(`+`, lapply(parts, function(part) part$weight * value(part)))
    }
    mean <- over_parts(function(part) part$mean)
    sd <- sqrt(over_parts(function(part) diag(part$covariance) + (part$mean - mean)^2))
    expect_near(unlist(predict(belief, 4:5)[c("mean", "sd")]), c(mean, sd), 1e-7)
    expect_near(residuals(belief, 4:5, c(1, -1)), one_step_residuals(parts, c(1, -1)), 1e-7)
    drawn <- simulate(belief, 4000, seed = 1, x = 5)$y
    expect_near(c(base::mean(drawn), stats::sd(drawn)), c(mean[2], sd[2]), 0.06)
  }
  weights <- vapply(oracle_mixture("evidence", x, y, 4), `[[`, 1, "weight")
  expect_equal(coef(learn(mixed("evidence", weights = first_weights), x, y)), weights)
})

steps <- withr::with_seed(2, data.frame(
  participant = 1, trial = 1, step = 1:14, x = c(1, 4, 2, 4, 6, 9, 3, 9, 5, 7, 12, 0, 12, 8),
  y = c(rnorm(5), NA, NA, NA, 0.4, rep(NA, 5)), response = c(NA, pmin(rnorm(13), 1.2))
))
person <- list(
  share = 0.6, error_sd = 0.3, error_growth = 0.5, lapse = 0.05, slip = 0.1, anchor = 0.2,
  carry = 0.3, correction = 0.4, item_sd = 0.25, recency = 0.1, lingering = 0.5, dismissal = 0.8
)

# `peaks(x, y, at)` gives a table for oracle_peaks().
expect_literal_answers <- function(learner, peaks, own = list()) {
  limits <- c(-4, 1.2)
  model <- model_for(prediction_trials(steps), learner, limits = limits)
  values <- c(own, person)
  expected <- oracle_answers(steps, peaks, person, limits)
  expect_near(logliks_at(model, steps, values), expected, 1e-6)
  testthat::expect_lt(gradient_error(model, steps, values), 1e-5)
}

test_that("predictions have the literal likelihood, with every habit", {
  for (combine in ways) {
    peaks <- function(x, y, at) {
      rows <- lapply(oracle_mixture(combine, x, y, at), function(part) {
        data.frame(part[c("weight", "mean", "centre")], sd = sqrt(c(part$covariance)))
      })
      do.call(rbind, rows)
    }
    expect_literal_answers(mixed(combine), peaks, list(weight_rough = 0.3))
  }
})

test_that("a recalled item is a peak, alone and in a blend", {
  recalled <- function(x, y, at) {
    items <- factor(x)
    means <- c(tapply(y, items, mean))
    data.frame(
      weight = prop.table(c(tapply(exp(-0.5 * abs(x - at)), items, sum))), mean = means,
      sd = sqrt(c(tapply((y - means[items])^2, items, mean))), centre = means
    )
  }
  recaller <- exemplar_learner(0.5, recall = "one")
  expect_literal_answers(recaller, recalled, list(sensitivity = 0.5))

  blended <- function(x, y, at) {
    peaks <- recalled(x, y, at)
    peaks[c("mean", "centre")] <- 0.75 * peaks[c("mean", "centre")] + 0.25 * 0.1 * at
    peaks$sd <- 0.75 * peaks$sd
    peaks
  }
  line <- rule_learner(weights = c(intercept = 0, x = 0.1))
  blend <- mixture_learner(line = line, memory = recaller, combine = "blend")
  expect_literal_answers(blend, blended, list(weight_memory = 0.75, memory.sensitivity = 0.5))
})

test_that("a learner who assumes no noise is judged with the mean square of its misses", {
  x <- c(1, 2, 3, 4, 2)
  y <- c(1, 2.5, 2.9, 4.2, 2)
  slopes <- c(steep = 1, gentle = 0.8)
  evidence <- vapply(slopes, function(slope) {
    misses <- (y - slope * x)[-1]
    usual <- cumsum(c(stats::var(y), misses^2)) / seq_along(y)
    sum(dnorm(misses, sd = sqrt(usual[-5]), log = TRUE))
  }, 1)
  rules <- lapply(slopes, function(slope) rule_learner(weights = c(intercept = 0, x = slope)))
  expect_equal(coef(learn(mixture_learner(!!!rules), x, y)), prop.table(exp(evidence)))
})

test_that("drawings follow one part, with the literal likelihood", {
  prompt <- c(0.2, 0.5, 0.3, 0.9)
  curves <- one_trial(prompt, target = rep(NA, 5))
  drawn <- data.frame(participant = 1, trial = 1, x = 5:9, y = c(1, 0.7, 0.1, -0.4, 0.2))
  hand <- list(
    share = 0.6, hand_smoothing = 0, error_sd = 0.2, error_length = 2, error_smoothness = 0.5,
    tremor_sd = 0.1, weight_rough = 0.3
  )
  for (combine in ways) {
    densities <- vapply(oracle_mixture(combine, 1:4, prompt, 5:9), function(part) {
      covariance <- 0.36 * part$covariance + oracle_matern(0.5, 2, 0.04)(5:9, 5:9) + diag(0.01, 5)
      aim <- part$centre + 0.6 * (part$mean - part$centre)
      part$weight * exp(oracle_log_density(drawn$y, aim, covariance))
    }, 1)
    model <- model_for(drawing_trials(curves), mixed(combine))
    expect_near(logliks_at(model, drawn, hand), log(sum(densities)), 1e-6)
  }
})

two_lines <- function(weight) {
  custom_learner(function(x, y, new_x) {
    list(mean = cbind(new_x, -new_x), sd = c(0.1, 0.2), weight = weight(new_x))
  })
}

test_that("a custom learner's components are whole curves, or each point's own", {
  whole <- two_lines(function(x) c(0.25, 0.75))
  gated <- two_lines(function(x) cbind(1 / x, 1 - 1 / x))
  y <- c(2.1, -2.9)
  up <- dnorm(y, 2:3, 0.1)
  down <- dnorm(y, -2:-3, 0.2)
  loglik <- function(learner) c(logLik(learn(learner, 1, 1), 2:3, y))
  expect_equal(loglik(whole), log(0.25 * prod(up) + 0.75 * prod(down)), tolerance = 1e-6)
  expect_equal(loglik(gated), sum(log(up / 2:3 + down * (1 - 1 / 2:3))), tolerance = 1e-6)
  expect_true(all(check_learner(whole)$passed))

  trials <- drawing_trials(one_trial(1:3, target = rep(NA, 5)))
  drawings <- simulate_drawings(whole, trials, 200, 0.01, seed = 1)
  rising <- tapply(drawings$y > 0, drawings$participant, mean)
  expect_setequal(rising, 0:1)
  expect_near(mean(rising), 0.25, 0.08)

  peaks <- function(x, y, at) data.frame(weight = c(0.25, 0.75), mean = c(at, -at), sd = 1:2 / 10)
  expect_literal_answers(whole, peaks)

  expect_refused(loglik(two_lines(function(x) c(-1, 2))), "negative")
  expect_refused(loglik(two_lines(function(x) c(0.5, 0.6))), "sum to 1.1")
  expect_refused(loglik(two_lines(function(x) NULL)), "needs a.*weight")
})

test_that("a mixture of one is its learner", {
  trials <- roughness_trials(1, seed = 1, n_prompt = 30, n_completion = 10)
  series <- series_trials(2)
  drawn <- simulate_drawings(maxent_learner(2), series, 1, 0.1, seed = 1)
  learners <- list(
    maxent_learner(1:2), exam_learner(2, 0.5), gp_learner(rbf_kernel(3), 0.2, free = "lengthscale")
  )
  for (i in 1:3) {
    alone <- learners[[i]]
    one <- mixture_learner(only = alone, combine = ways[i])
    expect_near(score_options(one, trials)$score, score_options(alone, trials)$score, 1e-6)
    expect_equal(logLik(fit_predictions(one, steps)), logLik(fit_predictions(alone, steps)))
    expect_equal(
      logLik(fit_drawings(one, series, drawn)), logLik(fit_drawings(alone, series, drawn))
    )
  }
})

test_that("three weights are fitted as shares of what the later parts leave", {
  flat <- function(height) rule_learner(0, weights = c(intercept = height))
  learner <- mixture_learner(a = flat(0), b = flat(10), c = flat(20), combine = "switch")
  expect_equal(coef(learn(learner, 1, 1)), c(a = 1, b = 1, c = 1) / 3)
  trials <- data.frame(trial = 1, step = 1:601, x = 1:601, y = c(5, rep(NA, 600)))
  people <- simulate_predictions(
    learner, trials, 1, 1,
    weight_c = 0.5, weight_b_of_rest = 0.8, seed = 1
  )
  shares <- prop.table(table(round(people$response / 10)))
  expect_near(c(shares), c(0.1, 0.4, 0.5), 0.06)
  estimates <- coef(fit_predictions(learner, people))[, c("weight_c", "weight_b_of_rest")]
  expect_near(estimates, c(shares[[3]], shares[[2]] / sum(shares[1:2])), 0.01)
})

test_that("blenders and switchers are told apart, and their weights take a formula", {
  withr::local_seed(1)
  trained <- data.frame(x1 = c(4, 3, 1, 2), x2 = c(1, 2, 3, 4), y = c(21, 17, 8, 14))
  trials <- cue_trials(trained, 2, 6)
  combined <- function(combine) {
    mixture_learner(
      rule = rule_learner(weights = c(intercept = -2, x1 = 5.3, x2 = 1.3)),
      exemplar = exemplar_learner(1.5), combine = combine
    )
  }
  fit <- function(combine, people, ...) {
    fit_predictions(combined(combine), people, inputs = c("x1", "x2"), ...)
  }
  weights <- rep(c(0.25, 0.7), each = 3)
  for (truth in c("blend", "switch")) {
    people <- simulate_predictions(combined(truth), trials, 6, 1, weight_exemplar = weights)
    bics <- sapply(c("blend", "switch"), function(combine) as.data.frame(fit(combine, people))$bic)
    expect_equal(colnames(bics)[apply(bics, 1, which.min)], rep(truth, 6))
  }
  idle <- c("error_growth", "slip", "anchor", "carry", "item_sd", "recency")
  people$group <- rep(c("a", "b"), each = nrow(people) / 2)
  held <- rlang::rep_named(idle, list(0))
  plain <- fit("switch", people, source = "mean", lapse = FALSE, ranges = held)
  pooled <- pool_participants(plain, weight_exemplar ~ group, effective_size = 100)
  effects <- tidy(pooled, effects = "fixed")
  expect_gt(subset(effects, parameter == "weight_exemplar" & term == "groupb")$conf.low, 0)
})

test_that("a faulty mixture is refused by its cause", {
  expect_refused(mixed("switch", weights = c(-0.2, 1.2)), "must not be negative")
  expect_refused(mixed("switch", weights = c(0.5, 0.6)), "sum to 1, not 1.1")
  expect_refused(mixed("switch", weights = c(smooth = 0.5, other = 0.5)), "each part")
  expect_refused(mixture_learner(gps$smooth, gps$rough), "its own name")
  expect_refused(mixture_learner(a = gps$smooth, b = "rule"), "`b`.*funclearn_learner")
  unlike <- mixture_learner(gp = gps$smooth, maxent = maxent_learner(2))
  expect_refused(score_options(unlike, typicality_trials(1, seed = 1)), "choice_rule")
  reordered <- mixed("switch", weights = c(rough = 0.2, smooth = 0.8))
  expect_equal(coef(learn(reordered, 1, 1)), c(smooth = 0.8, rough = 0.2))
})

test_that("a part that cannot yet predict takes no evidence from the others", {
  y <- c(1, -1, 1:8 / 10)
  weights_with <- function(...) coef(learn(mixture_learner(!!!gps, ...), 1:10, y))
  alone <- weights_with()
  beside_idle <- weights_with(late = maxent_learner(3), weights = c(0.5, 0.5, 0))
  expect_equal(log(beside_idle[1:2]), log(alone))
  expect_equal(log(prop.table(weights_with(late = maxent_learner(3))[1:2])), log(alone))

  expect_refused(mixture_learner(a = gps$smooth, b = mixed("evidence")), "parts of one mixture")
  expect_refused(mixed("switch", weight = c(0.5, 0.5)), "`weights`.*in full")
})
