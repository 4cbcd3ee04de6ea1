# Simulated people who differ from the models that are fitted to them, as real people do. The tests
# run a few of each, and bench/simulations/conclusions.R many. Their hands are written here, apart
# from the package's.

hands <- list(
  smooth = function(x, length) {
    covariance <- exp(-outer(x, x, "-")^2 / (2 * length^2)) + diag(1e-10, length(x))
    drop(rnorm(length(x)) %*% chol(covariance))
  },
  spline = function(x, length) {
    knots <- seq(min(x) - runif(1, 0, length), max(x) + 2 * length, by = 1.5 * length)
    spline(knots, rnorm(length(knots)), xout = x)$y
  },
  shaky = function(x, length) {
    hands$smooth(x, length) + 0.1 * hands$smooth(x, length / 10) + rnorm(length(x), sd = 0.03)
  }
)

# Each person has one of the hands and its own size. `curve(prompt, x)` is what they mean to draw,
# and on a lapse they draw a level line instead.
drawings_of <- function(curve, trials, people, sd, length, lapse = 0) {
  curves <- split(as.data.frame(trials), ~trial)
  do.call(rbind, lapply(seq_len(people), function(person) {
    hand <- hands[[person %% length(hands) + 1]]
    size <- sd * rlnorm(1, 0, 0.3)
    do.call(rbind, lapply(curves, function(own) {
      prompt <- own[own$curve == "prompt", ]
      ends <- range(own$x[own$curve == "target"])
      x <- sort(c(ends, runif(118, ends[1], ends[2])))
      meant <- if (runif(1) < lapse) tail(prompt$y, 1) else curve(prompt, x)
      data.frame(
        participant = paste0("simulated_", person),
        trial = own$trial[1],
        x,
        y = meant + size * hand(x, length)
      )
    }))
  }))
}

# 30 dots around a line, to be drawn through.
scatter_trials <- function(n) {
  drawing_trials(do.call(rbind, lapply(seq_len(n), function(trial) {
    x <- seq(0, 20, length.out = 30)
    y <- rnorm(1) + runif(1, -0.5, 0.5) * x + rnorm(30, sd = 1.5)
    curve <- rep(c("prompt", "target"), c(30, 2))
    data.frame(trial, curve, x = c(x, 0, 20), y = c(y, NA, NA))
  })))
}

line_learner <- function() {
  custom_learner(function(x, y, new_x) {
    fit <- lm.fit(cbind(1, x - mean(x)), y)
    at <- cbind(1, new_x - mean(x))
    spread <- sum(fit$residuals^2) / fit$df.residual * chol2inv(qr.R(fit$qr))
    list(mean = drop(at %*% fit$coefficients), covariance = at %*% spread %*% t(at))
  }, name = "Line", min_points = 3)
}

# 40 points of an oscillation, to be continued for 20.
wave_trials <- function(n) {
  drawing_trials(do.call(rbind, lapply(seq_len(n), function(trial) {
    y <- c(scale(arima.sim(list(ar = c(1.6, -0.85)), 60)))
    data.frame(trial, curve = rep(c("prompt", "target"), c(40, 20)), x = 1:60, y)
  })))
}

# A spline through the learner's mean, or through a sample of its belief, at the whole numbers.
curve_of <- function(learner, sample = FALSE) {
  function(prompt, x) {
    belief <- learn(learner, prompt$x, prompt$y)
    nodes <- floor(min(x)):ceiling(max(x))
    y <- predict(belief, nodes, point_estimate = TRUE)$mean
    if (sample) y <- simulate(belief, x = nodes, point_estimate = TRUE)$y
    spline(nodes, y, xout = x)$y
  }
}

# For each case: its trials, its people's drawings, the rivals, and the name of the true one.
drawing_cases <- function(n_trials) {
  scatter <- scatter_trials(n_trials)
  waves <- wave_trials(n_trials)
  rbf <- gp_learner(rbf_kernel(), estimate = TRUE)
  through_dots <- list(line = line_learner(), rbf = rbf, maxent = maxent_learner(1:4))
  continuing <- list(maxent = maxent_learner(1:6), rbf = rbf)
  roughly <- function(prompt, x) predict(smooth.spline(prompt$x, prompt$y, df = 9), x)$y
  case <- function(trials, rivals, truth, curve, ...) {
    draw <- function(people) drawings_of(curve, trials, people, ...)
    list(trials = trials, rivals = rivals, truth = truth, draw = draw)
  }
  list(
    "A line through dots" = case(scatter, through_dots, "line", curve_of(line_learner()), 0.7, 4),
    "The dots, roughly" = case(
      scatter, through_dots[c("line", "maxent")], "maxent", roughly, 0.3, 4
    ),
    "MaxEnt's mean" = case(waves, continuing, "maxent", curve_of(maxent_learner(2)), 0.3, 4),
    "MaxEnt's mean, with lapses" = case(
      waves, continuing, "maxent", curve_of(maxent_learner(2)), 0.3, 4, 0.1
    ),
    "A sample of MaxEnt's" = case(
      waves, continuing, "maxent", curve_of(maxent_learner(2), TRUE), 0.3, 4
    ),
    "A GP's mean" = case(waves, continuing, "rbf", curve_of(rbf), 0.3, 4),
    "A sample of a GP's" = case(waves, continuing, "rbf", curve_of(rbf, TRUE), 0.3, 4),
    "A flat line" = case(waves, continuing, "guessing", function(prompt, x) mean(prompt$y), 0.3, 4)
  )
}

# The share of people for whom `truth` has the lowest BIC.
named_rightly <- function(fits, truth) {
  models <- as.data.frame(suppressMessages(compare_fits(!!!fits, margin = 0)))
  is_right <- models$model %in% paste0(truth, c("", " + lapse"))
  sum(models$wins_bic[is_right]) / nrow(as.data.frame(fits[[1]]))
}

# Ways to make `n` points and five places to predict, with the true curve `f` and a new observation
# `y` there.
noisy_curve <- function(kernel, noise_sd, even) {
  function(n) {
    x <- c(if (even) seq(0, 10, length.out = n) else runif(n, 0, 10), runif(5, 0, 11))
    f <- 3 + drop(rnorm(n + 5) %*% chol(kernel(x, x) + diag(1e-9, n + 5)))
    held_out(x, f, f + rnorm(n + 5, sd = noise_sd), n)
  }
}

held_out <- function(x, f, y, n) {
  seen <- seq_len(n)
  list(x = x[seen], y = y[seen], new_x = x[-seen], f = f[-seen], new_y = y[-seen])
}

forecast_of <- function(weights) {
  function(n) {
    y <- c(arima.sim(list(ar = weights), n + 5))
    held_out(seq_along(y), y, y, n)
  }
}

# The shares of the curve's values, and of new observations, that lie within 95% intervals.
interval_coverage <- function(learner, make, n, curves) {
  rowMeans(replicate(curves, {
    case <- make(n)
    belief <- learn(learner, case$x, case$y)
    covers <- function(truth, noise) {
      with(predict(belief, case$new_x, noise = noise), mean(abs(truth - mean) < 1.96 * sd))
    }
    c(curve = covers(case$f, FALSE), observations = covers(case$new_y, TRUE))
  }))
}

in_groups <- function(responses) {
  person <- as.integer(factor(responses$participant))
  cbind(responses, group = ifelse(person <= max(person) / 2, "a", "b"))
}

# The three rivals of DeLosh's design.
delosh_learners <- function() {
  list(
    ALM = alm_learner(), EXAM = exam_learner(),
    GP = gp_learner(rbf_kernel(15, variance = 50^2), noise_sd = 10, free = "lengthscale")
  )
}

# DeLosh's steps for `n` people, who each meet them in their own order.
own_delosh_orders <- function(shape, n, ...) {
  own_steps <- function(i) c(participant = i, as.data.frame(delosh_trials(shape, ...)))
  stack_rows(lapply(seq_len(n), own_steps))
}

# People on those steps. Unlike the fitted models, their noise has heavy tails and grows beyond the
# trained range, and they answer in steps of 5 on a scale that ends.
delosh_people <- function(truth, shape, n, blocks = 25) {
  orders <- own_delosh_orders(shape, n, blocks)
  own <- list(width = rlnorm(n, log(5), 0.4), rate = runif(n, 0.1, 0.8))
  if (truth == "GP") own <- list(lengthscale = rlnorm(n, log(15), 0.4))
  learner <- delosh_learners()[[truth]]
  people <- rlang::exec(simulate_predictions, learner, orders, n, 0, lapse = 0.03, !!!own)

  beyond_training <- pmax(abs(people$x - 50) - 20, 0)
  sds <- rlnorm(n, log(6), 0.3)[factor(people$participant)] * (1 + beyond_training / 20)
  noisy <- people$response + sds * rt(nrow(people), 4)
  people$response <- pmin(pmax(5 * round(noisy / 5), 0), 250)
  people
}

delta_rule <- function() {
  custom_learner(
    function(x, y, new_x, rate) {
      level <- Reduce(function(held, seen) held + rate * (seen - held), y)
      list(mean = rep(level, length(new_x)), sd = 1)
    },
    rate = free_parameter(0, 1), ordered = TRUE
  )
}

# Its heights drift, so how fast to learn matters.
drifting_steps <- function(n) {
  data.frame(trial = 1, step = seq_len(n), x = runif(n), y = cumsum(rnorm(n)) + rnorm(n))
}

random_search_trials <- function(n, candidates = 1:20, picks = 8, ...) {
  prior <- learn(gp_learner(rbf_kernel(2)), numeric(), numeric())
  functions <- simulate(prior, n, x = candidates)
  functions$trial <- functions$draw
  functions$given <- functions$x == candidates[5]
  search_trials(functions, picks, ...)
}

# A function from the learner's prior, and a teacher's lesson on it. The learner sees its heights
# with noise.
taught_from_prior <- function(naive, teacher, beta, size, at) {
  f <- simulate(learn(naive, numeric(), numeric()), x = at)$y
  task <- teaching_task(f, at, NULL, naive)
  lesson <- simulate_lessons(teacher, task, 1, beta, n_points = size)
  list(task = task, f = f, x = lesson$x, y = lesson$y + rnorm(size, sd = naive$noise_sd))
}

# How well one function is learned from 3 points, by the naive learner and by one who assumes a
# teacher.
trust_scores <- function(naive, teacher, assumed, at, ...) {
  lesson <- taught_from_prior(naive, teacher, 5, 3, at)
  score <- function(learner) {
    belief <- predict(learn(learner, lesson$x, lesson$y), at)
    errors <- belief$mean - lesson$f
    c(
      mse = mean(errors^2),
      variance = mean(belief$sd^2),
      coverage = mean(abs(errors) < 1.96 * belief$sd)
    )
  }
  plain <- score(naive)
  names(plain) <- paste0("naive_", names(plain))
  c(score(pedagogical_learner(naive, assumed, 5, at, ...)), plain)
}

# The teaching vignette's design: lessons of 3 points on functions from the prior, to be drawn.
trust_design <- function(naive, at, n = 20) {
  prior <- learn(naive, numeric(), numeric())
  functions <- split(simulate(prior, n, seed = 1, x = at), ~draw)
  tasks <- lapply(functions, teaching_task, at, NULL, naive)
  lesson_trials(tasks, simulate_lessons(error_teacher(), tasks, n = 1, beta = 5, seed = 1))
}
