trials <- series_trials(8)
responses <- simulate_drawings(maxent_learner(2), trials, 3, error_sd = 1, error_length = 3, seed = 1)
stroke <- function(x, y, trial = 1) data.frame(participant = "a", trial = trial, x = x, y = y)

loglik_of <- function(learner, drawing, parameters, ...) {
  model <- attach_responses(drawing_model(learner, trials, ...), drawing)
  state_loglik(model, model_state(model, model$grid[[1]], 1), parameters)
}

test_that("the likelihood is the literal density of the bin means", {
  withr::local_seed(1)
  prompt <- trial_prompts(trials)[[1]]
  x <- sort(c(41, 53, sample(seq(41.7, 52.3, by = 0.7), 12)))
  y <- rnorm(14)
  belief <- oracle_gp(oracle_rbf(3, 9), prompt$x, prompt$y, x, 0.5)
  error <- 0.4^2 * exp(-abs(outer(x, x, "-")) / 2)
  for (resolution in c(4, 20)) {
    bin <- pmin(floor((x - 41) / 12 * resolution + 1e-9), resolution - 1)
    averaging <- outer(unique(bin), bin, "==") / c(table(bin))
    density <- function(covariance) {
      oracle_log_density(averaging %*% y, averaging %*% belief$mean, averaging %*% covariance %*% t(averaging))
    }
    ours <- function(source) {
      parameters <- list(error_sd = 0.4, error_length = 2)
      loglik_of(gp_learner(rbf_kernel(3, 9), 0.5), stroke(x, y), parameters, resolution, source)
    }
    expect_equal(ours("draw"), density(belief$covariance + error))
    expect_equal(ours("mean"), density(error))
  }
})

test_that("sampling the same strokes more finely does not multiply the evidence", {
  evidence <- function(points) {
    x <- seq(41, 55, length.out = points)
    drawn <- do.call(rbind, lapply(1:8, function(trial) {
      own <- responses[responses$participant == "simulated_1" & responses$trial == trial, ]
      stroke(x, spline(own$x, own$y, xout = x)$y, trial)
    }))
    loglik <- function(learner) c(logLik(fit_drawings(learner, trials, drawn)))
    loglik(maxent_learner(2)) - loglik(guessing_learner())
  }
  expect_near(c(evidence(80), evidence(640)) / evidence(40), c(1, 1), 0.15)
})

test_that("strokes that double back or repeat an x are averaged, in any row order", {
  drawn <- stroke(c(41:45, 45, 44, 43), c(rep(0, 5), 2, 2, 2))
  curve <- predict(fit_drawings(maxent_learner(2), trials, drawn))
  expect_equal(curve[c("x", "y")], data.frame(x = 41:45, y = c(0, 0, 1, 1, 1)))
  expect_identical(predict(fit_drawings(maxent_learner(2), trials, drawn[8:1, ])), curve)
})

test_that("the model, the window and the hand's error are recovered", {
  many <- series_trials(80, n_prompt = 100)
  drawn <- simulate_drawings(maxent_learner(), many, 2, 1.5, seed = 1, error_length = 1, window = 1:2)
  maxent <- fit_drawings(maxent_learner(1:2), many, drawn)
  expect_equal(as.data.frame(maxent)$window, 1:2)
  expect_equal(as.data.frame(maxent)$error_sd, c(1.5, 1.5), tolerance = 0.25)
  gp <- gp_learner(rbf_kernel(variance = 9), 0.5, free = "lengthscale")
  expect_equal(as.data.frame(compare_fits(maxent, fit_drawings(gp, many, drawn)))$wins_bic, c(2, 0))
  smooth <- simulate_drawings(gp, many, 1, 0.3, seed = 1, lengthscale = 3)
  expect_equal(as.data.frame(fit_drawings(gp, many, smooth))$lengthscale, 3, tolerance = 0.1)
})

test_that("drawings may come in the long layout of the curves", {
  curves <- rbind(cbind(participant = NA, as.data.frame(trials)), cbind(responses, curve = "drawing"))
  fit <- fit_drawings(maxent_learner(2), curves)
  expect_equal(as.data.frame(fit), as.data.frame(fit_drawings(maxent_learner(2), trials, responses)))
  expect_equal(drawing_trials(as.data.frame(drawing_trials(curves))), drawing_trials(curves))
  expect_draws(autoplot(drawing_trials(curves)))
  expect_draws(plot_drawings(fit, other = fit_drawings(guessing_learner(), curves), by = "participant"))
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
  expect_equal(BIC(maxent), sum(3 * log(15 * c(7, 7, 6))) - 2 * c(logLik(maxent)))
  flat <- suppressMessages(fit(guessing_learner()))
  expect_message(comparison <- compare_fits(maxent, flat), "again")
  expect_equal(as.data.frame(comparison)$bic[2], BIC(suppressMessages(fit(guessing_learner(), responses$trial != 2))))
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
