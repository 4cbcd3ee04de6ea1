trials <- series_trials(8)
responses <- simulate_drawings(
  maxent_learner(2), trials, 3,
  error_sd = 1, error_length = 3, seed = 1
)
stroke <- function(x, y, trial = 1) data.frame(participant = "a", trial = trial, x = x, y = y)

test_that("the likelihood is the literal density of the bin means, and its gradient is right", {
  withr::local_seed(1)
  prompt <- trial_prompts(trials)[[1]]
  x <- sort(c(41, 53, sample(seq(41.8, 52.3, by = 0.75), 12)))
  drawing <- stroke(x, rnorm(14))
  belief <- oracle_gp(oracle_rbf(3, 9), prompt$x, prompt$y, x, 0.5)
  for (resolution in c(4, 20)) {
    model <- model_for(trials, gp_learner(rbf_kernel(3, 9), 0.5, mean = 0), resolution = resolution)
    bin <- floor((x - 41) / 14 * resolution + 1e-9)
    averaging <- outer(unique(bin), bin, "==") / c(table(bin))
    centres <- drop(averaging %*% x)
    for (nu in c(0.5, 1.5, 2.5, Inf)) {
      hand <- if (nu == Inf) oracle_rbf(2, 0.4^2) else oracle_matern(nu, 2, 0.4^2)
      smoothing <- if (nu > 2) 0.08 else 0
      local_line <- function(at) {
        lm.wfit(cbind(1, centres - at), averaging, dnorm(centres, at, 0.08 * 14))$coefficients[1, ]
      }
      followed <- if (smoothing > 0) t(sapply(centres, local_line)) else averaging
      damping <- if (nu == 2.5) -0.2 else 0.3
      level <- damping * mean(prompt$y)
      followed <- (1 - damping) * followed
      belief_covariance <- followed %*% belief$covariance %*% t(followed)
      tremor_covariance <- 0.2^2 * tcrossprod(averaging)
      covariance <- 0.7^2 * belief_covariance + hand(centres, centres) + tremor_covariance
      values <- list(
        share = 0.7, hand_smoothing = smoothing, error_sd = 0.4, error_length = 2,
        error_smoothness = nu, tremor_sd = 0.2, damping = damping
      )
      stretched_by <- function(variance) {
        expected <- level + followed %*% belief$mean
        oracle_log_density(averaging %*% drawing$y, expected, variance * covariance)
      }
      expect_equal(logliks_at(model, drawing, values), stretched_by(1))
      expect_lt(gradient_error(model, drawing, Filter(function(value) value != 0, values)), 1e-4)

      values$unevenness <- 0.3
      densities <- exp(vapply(2^(0:7), stretched_by, 1))
      expect_equal(logliks_at(model, drawing, values), log(weighted.mean(densities, 0.3^(0:7))))
      expect_lt(gradient_error(model, drawing, Filter(function(value) value != 0, values)), 1e-4)
    }
  }
})

test_that("the hand's error goes with each picture's size, so a trial may have its own units", {
  unit <- function(table) transform(table, y = y * 100^(as.integer(trial) %% 2))
  mixed <- drawing_trials(unit(as.data.frame(trials)))
  drawn <- unit(simulate_drawings(maxent_learner(2), trials, 3, 0.5, seed = 1, source = "mean"))
  fit <- fit_drawings(maxent_learner(1:3), mixed, drawn)
  expect_equal(as.data.frame(fit)$window, rep(2, 3))
  # Pictures also differ in size by chance, which the hand here does not follow.
  expect_gt(min(as.data.frame(fit)$error_scaling), 0.8)
  values <- list(
    window = 2, share = 0.5, error_sd = 3, error_length = 2, tremor_sd = 1, error_scaling = 0.6
  )
  first <- drawn[drawn$participant == "simulated_1", ]
  expect_lt(gradient_error(model_for(mixed, maxent_learner(2)), first, values), 1e-4)
})

test_that("the fit is as good as fitting each window, share and smoothness apart", {
  two_people <- function(source) {
    drawn <- simulate_drawings(
      maxent_learner(1:4), trials, 2, 1,
      seed = 2, source = source, tremor_sd = 0.1
    )
    transform(drawn, participant = paste(source, participant))
  }
  drawn <- rbind(two_people("mean"), two_people("draw"))
  loglik <- function(...) {
    ranges <- list(..., damping = c(0, 0.5))
    fit_drawings(maxent_learner(1:4), trials, drawn, ranges = ranges)$estimates$loglik
  }
  apart <- expand.grid(
    window = 1:4,
    share = c(0, 0.5, 1),
    error_smoothness = c(0.5, 1.5, 2.5, Inf),
    hand_smoothing = c(0, 0.08)
  )
  best_apart <- do.call(pmax, .mapply(loglik, apart, NULL))
  expect_gte(min(loglik() - best_apart), -0.01)
})

test_that("a hand that smooths, damps or exaggerates leaves the length scale as it is", {
  withr::local_seed(3)
  dots <- dotted_trials(10)
  learner <- gp_learner(rbf_kernel(1.2), 0.1, mean = 0, free = "lengthscale")
  for (hand in list(list(smoothing = 0.06), list(gain = 0.7), list(gain = 1.25))) {
    drawn <- rlang::exec(smoothing_hands, learner, dots, 4, !!!hand)
    estimates <- fit_drawings(learner, dots, drawn)$estimates
    expect_near(median(estimates$lengthscale), 1.2, 0.08)
    expect_near(median(estimates$hand_smoothing), hand$smoothing %||% 0, 0.02)
    expect_near(median(estimates$damping), 1 - hand$gain %||% 1, 0.05)
  }
})

test_that("simulated drawings are as uneven as their likelihood says", {
  one <- series_trials(2)
  drawn <- simulate_drawings(
    guessing_learner(), one, 1000, 0, 1,
    source = "mean", tremor_sd = 1, unevenness = 0.25
  )
  variances <- tapply(drawn$y, paste(drawn$participant, drawn$trial), var)
  below <- Vectorize(function(variance) {
    weighted.mean(pchisq(14 * variance / 2^(0:7), 14), 0.25^(0:7))
  })
  expect_gt(ks.test(variances, below)$p.value, 0.01)
})

test_that("bins belong to the trial, so a short stroke is little evidence", {
  x <- seq(41, 42.39, length.out = 50)
  expect_equal(nobs(fit_drawings(maxent_learner(2), trials, stroke(x, sin(x)))), 2)
  bare <- subset(as.data.frame(trials), curve == "prompt")
  expect_equal(nobs(fit_drawings(maxent_learner(2), bare, stroke(41 + 3.8 * 0:49 / 49, sin(x)))), 2)
})

test_that("the RMSE is that of the model's mean, and stands beside the BICs", {
  fit <- fit_drawings(maxent_learner(2), trials, responses)
  by_hand <- with(predict(fit), sqrt(tapply((y - mean)^2, participant, mean)))
  expect_equal(as.data.frame(fit)$rmse, c(by_hand), ignore_attr = TRUE)
  comparison <- compare_fits(fit, other = fit_drawings(maxent_learner(1), trials, responses))
  expect_equal(as.data.frame(comparison)$rmse[1], mean(by_hand))
  expect_output(print(comparison), "RMSE")
})

test_that("points at the picture's edge are not read as the person's", {
  marked <- transform(responses, at_edge = x > 52)
  expect_message(fit <- fit_drawings(maxent_learner(2), trials, marked), "72 points.*edge")
  expect_equal(coef(fit), coef(fit_drawings(maxent_learner(2), trials, subset(responses, x <= 52))))
})

test_that("the origin of x and y changes no fit", {
  moved <- function(table, by) transform(table, x = x + by, y = y + by)
  fit <- function(by) {
    curves <- moved(as.data.frame(trials), by)
    people <- as.data.frame(fit_drawings(maxent_learner(1:3), curves, moved(responses, by)))
    people[c("window", "loglik", "rmse")]
  }
  expect_equal(fit(1e4), fit(-50), tolerance = 1e-5)
})

test_that("sampling the same strokes more finely does not multiply the evidence", {
  evidence <- function(points, ...) {
    x <- seq(41, 55, length.out = points)
    drawn <- do.call(rbind, lapply(1:8, function(trial) {
      own <- responses[responses$participant == "simulated_1" & responses$trial == trial, ]
      stroke(x, spline(own$x, own$y, xout = x)$y, trial)
    }))
    loglik <- function(learner) c(logLik(fit_drawings(learner, trials, drawn, ranges = list(...))))
    loglik(maxent_learner(2)) - loglik(guessing_learner())
  }
  even <- vapply(c(40, 80, 640), evidence, 1, unevenness = 0)
  expect_near(even[-2] / even[2], c(1, 1), 0.15)
  # Once each bin's mean has settled, more points add nothing.
  expect_near(evidence(2560) / evidence(160), 1, 0.15)
})

test_that("strokes that double back or repeat an x are averaged, in any row order", {
  drawn <- stroke(c(41:45, 45, 44, 43), c(rep(0, 5), 2, 2, 2))
  loglik <- function(drawn) logLik(fit_drawings(maxent_learner(2), trials, drawn))
  expect_equal(loglik(drawn), loglik(stroke(41:45, c(0, 0, 1, 1, 1))))
  expect_identical(loglik(drawn[8:1, ]), loglik(drawn))
})

test_that("the model, the window and the hand's error are recovered", {
  many <- series_trials(80, n_prompt = 100)
  drawn <- simulate_drawings(
    maxent_learner(), many, 2, 1.5,
    seed = 1, error_length = 1, window = 1:2
  )
  maxent <- fit_drawings(maxent_learner(1:2), many, drawn)
  expect_equal(as.data.frame(maxent)$window, 1:2)
  expect_equal(as.data.frame(maxent)$error_sd, c(1.5, 1.5), tolerance = 0.25)
  gp <- gp_learner(rbf_kernel(variance = 9), 0.5, free = "lengthscale")
  comparison <- compare_fits(maxent, fit_drawings(gp, many, drawn))
  expect_equal(as.data.frame(comparison)$wins_bic, c(2, 0, 0))
  smooth <- simulate_drawings(gp, many, 1, 0.3, seed = 1, lengthscale = 3)
  expect_equal(as.data.frame(fit_drawings(gp, many, smooth))$lengthscale, 3, tolerance = 0.1)
})

test_that("drawings may come in the long layout of the curves", {
  curves <- rbind(
    cbind(participant = NA, as.data.frame(trials)), cbind(responses, curve = "drawing")
  )
  fit <- fit_drawings(maxent_learner(2), curves)
  apart <- fit_drawings(maxent_learner(2), trials, responses)
  expect_equal(as.data.frame(fit), as.data.frame(apart))
  expect_equal(drawing_trials(as.data.frame(drawing_trials(curves))), drawing_trials(curves))
  expect_refused(drawing_trials(transform(curves, participant = NA)), "participant.*missing")
  expect_refused(fit_drawings(maxent_learner(2), trials), "no drawings")
})

test_that("short prompts and empty drawings are reported, and like is compared with like", {
  curves <- as.data.frame(trials)
  short <- drawing_trials(curves[!(curves$trial == 2 & curves$x < 39), ])
  responses[responses$participant == "simulated_3" & responses$trial == 5, c("x", "y")] <- NA
  fit <- function(learner, rows = TRUE) fit_drawings(learner, short, responses[rows, ])
  messages <- capture_messages(maxent <- fit(maxent_learner(1:2)))
  expect_match(messages[1], "3 drawings.*fewer than the 5 points.*simulated_1 on trial 2")
  expect_match(messages[2], "nothing was drawn.*simulated_3 on trial 5")
  expect_equal(as.data.frame(maxent)$n_trials, c(7, 7, 6))
  penalty <- sum(as.data.frame(maxent)$df * log(15 * c(7, 7, 6)))
  expect_equal(BIC(maxent), penalty - 2 * c(logLik(maxent)))
  flat <- suppressMessages(fit(guessing_learner()))
  expect_message(comparison <- compare_fits(maxent, flat), "again")
  flat_on_shared <- suppressMessages(fit(guessing_learner(), responses$trial != 2))
  expect_equal(as.data.frame(comparison)$bic[2], BIC(flat_on_shared))
  expect_refused(fit(maxent_learner(30)), "longest window that fits is 19")
})

test_that("drawings in pixels, drawn twice or given twice do not pass in silence", {
  trials <- series_trials(1)
  stroke <- data.frame(participant = "a", trial = 1, x = 41:55, y = sin(41:55))
  fit <- function(responses, design = trials) fit_drawings(maxent_learner(2), design, responses)
  expect_refused(fit(transform(stroke, x = 12 * x)), "far outside.*pixels")
  expect_message(fit(rbind(stroke, transform(stroke, y = 0))), "a on trial 1")
  both <- rbind(cbind(as.data.frame(trials), participant = NA), cbind(stroke, curve = "drawing"))
  expect_message(fit(stroke, both), "not the drawings")
})

test_that("no held length scale beats the free one, on real drawings with several hills", {
  read <- function(name) {
    rows <- read.csv(real_data("drawings", name))
    transform(subset(rows, participant %in% c("p003", "p007")), trial = item)
  }
  learner <- gp_learner(rbf_kernel(0.5), 0.2, free = "lengthscale")
  trials <- cbind(read("stimuli.csv"), curve = "prompt")
  drawn <- read("responses.csv")
  loglik <- function(...) {
    as.data.frame(fit_drawings(learner, trials, drawn, ranges = list(...)))$loglik
  }
  held <- sapply(c(0.1, 0.15, 0.2, 0.3, 0.5), function(value) loglik(lengthscale = value))
  expect_lte(max(held - loglik()), 0.01)
})

test_that("freeing a length scale and a variance never fits worse than holding them at the truth", {
  withr::local_seed(1)
  x <- 1:30
  trials <- drawing_trials(data.frame(
    trial = rep(1:8, each = 30),
    curve = rep(c("prompt", "target"), each = 15),
    x,
    y = sin(x / 3 + rep(1:8, each = 30))
  ))
  truth <- gp_learner(rbf_kernel(6), noise_sd = 0.05)
  drawn <- simulate_drawings(truth, trials, n = 4, error_sd = 0.05)
  free <- gp_learner(rbf_kernel(), noise_sd = 0.05, free = c("lengthscale", "variance"))
  loglik <- function(learner) fit_drawings(learner, trials, drawn)$estimates$loglik
  expect_gte(min(loglik(free) - loglik(truth)), -0.01)
})

test_that("drawings beyond the prompt get the hand for continuing it, with or without a target", {
  hand_for_drawings_at <- function(drawn_x) {
    x <- c(1:12, drawn_x)
    curves <- data.frame(
      participant = "p", trial = 1, curve = rep(c("prompt", "drawing"), c(12, 5)),
      x = x, y = sin(x / 2) + cos(7 * seq_along(x)) / 5
    )
    fit_drawings(gp_learner(rbf_kernel(2), 0.2), curves)$model$parameters
  }
  continuing <- hand_for_drawings_at(13:17)
  expect_equal(continuing$damping$values, 0)
  expect_equal(continuing$hand_smoothing$limits[2], 0.08)
  expect_equal(hand_for_drawings_at(4:8)$hand_smoothing$limits[2], 0.2)
})
