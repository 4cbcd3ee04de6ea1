# The formulas in slow, literal R. Nothing here calls the package.

oracle_rbf <- function(l, v = 1) function(a, b) v * exp(-outer(a, b, "-")^2 / (2 * l^2))

oracle_matern <- function(nu, l, v = 1) {
  function(a, b) {
    z <- sqrt(2 * nu) * abs(outer(a, b, "-")) / l
    ifelse(z == 0, v, v * 2^(1 - nu) / gamma(nu) * z^nu * besselK(z, nu))
  }
}

oracle_gp <- function(k, x, y, new_x, noise_sd, mean = 0) {
  if (length(x) == 0) {
    return(list(mean = rep(mean, length(new_x)), covariance = k(new_x, new_x)))
  }
  gain <- k(new_x, x) %*% solve(k(x, x) + diag(noise_sd^2, length(x)))
  list(mean = drop(mean + gain %*% (y - mean)), covariance = k(new_x, new_x) - gain %*% k(x, new_x))
}

oracle_log_density <- function(y, mean, covariance) {
  d <- y - mean
  -(length(y) * log(2 * pi) + c(determinant(covariance)$modulus) + sum(d * solve(covariance, d))) / 2
}

oracle_kl <- function(z) {
  s <- sqrt(mean((z - mean(z))^2))
  (s^2 + mean(z)^2 - 1) / 2 - log(s)
}

# Each point is predicted from the prompt and the points before it.
oracle_gp_residuals <- function(k, x, y, new_x, new_y, noise_sd) {
  sapply(seq_along(new_x), function(i) {
    before <- seq_len(i - 1)
    belief <- oracle_gp(k, c(x, new_x[before]), c(y, new_y[before]), new_x[i], noise_sd)
    (new_y[i] - belief$mean) / sqrt(drop(belief$covariance) + noise_sd^2)
  })
}

oracle_ar <- function(y, window) {
  lags <- embed(y, window + 1)
  fit <- lm.fit(lags[, -1, drop = FALSE], lags[, 1], tol = 1e-14)
  list(weights = unname(fit$coefficients), sigma = sqrt(mean(fit$residuals^2)))
}

oracle_maxent_score <- function(prompt, option, window, rule = "typicality") {
  fit <- oracle_ar(prompt, window)
  lags <- embed(c(tail(prompt, window), option), window + 1)
  residuals <- drop(lags[, 1] - lags[, -1, drop = FALSE] %*% fit$weights)
  if (rule == "likelihood") {
    return(sum(dnorm(residuals, 0, fit$sigma, log = TRUE)))
  }
  -log(oracle_kl(residuals / fit$sigma))
}

oracle_softmax <- function(scores, gamma, lapse = 0) {
  weights <- exp(gamma * (scores - max(scores)))
  (1 - lapse) * weights / sum(weights) + lapse / length(scores)
}

# `scores` is a matrix, trials by options, and `chosen` a column for each trial.
oracle_choice_loglik <- function(scores, chosen, gamma, lapse = 0) {
  sum(sapply(seq_along(chosen), function(i) {
    log(oracle_softmax(scores[i, ], gamma, lapse)[chosen[i]])
  }))
}

oracle_log_utility <- function(k, f, seen, targets, noise_sd) {
  belief <- oracle_gp(k, seen, f(seen), targets, noise_sd)
  m <- length(targets)
  widened <- diag(m) + 2 * belief$covariance / m
  d <- belief$mean - f(targets)
  -c(determinant(widened)$modulus) / 2 - sum(d * solve(widened, d)) / m
}

# ALM as published, on a dense and wide grid of input nodes. It returns the mean and SD of ALM or EXAM at `new_x`.
oracle_associative <- function(x, y, new_x, width, rate, exam, heights = range(y)) {
  inputs <- seq(min(x, new_x) - 8 * width, max(x, new_x) + 8 * width, by = width / 3)
  outputs <- seq(heights[1] - diff(heights) / 2, heights[2] + diff(heights) / 2, length.out = 32)
  activate <- function(nodes, at, sd) exp(-(at - nodes)^2 / (2 * sd^2))
  weights <- matrix(0, length(outputs), length(inputs))
  for (t in seq_along(x)) {
    a <- activate(inputs, x[t], width)
    weights <- weights + rate * (activate(outputs, y[t], diff(heights) / 10) - weights %*% a) %*% a / sum(a^2)
  }
  trained <- sort(unique(x))
  output <- function(at) pmax(weights %*% activate(inputs, at, width), 0)
  feedback <- sum(activate(outputs, mean(heights), diff(heights) / 10))
  alm <- function(at) {
    within <- min(max(at, min(trained)), max(trained))
    guessed <- max(1 - sum(output(within)) / feedback, 0)
    chances <- (1 - guessed) * prop.table(output(at)) + guessed / length(outputs)
    mean <- sum(outputs * chances)
    c(mean = mean, sd = sqrt(sum((outputs - mean)^2 * chances)))
  }
  learned <- sapply(trained, alm)
  slopes <- sapply(seq_along(trained), function(i) {
    ends <- c(max(i - 1, 1), min(i + 1, length(trained)))
    if (ends[1] == ends[2]) 0 else diff(learned[1, ends]) / diff(trained[ends])
  })
  extrapolate <- function(at) {
    chances <- prop.table(activate(trained, at, width))
    answers <- learned[1, ] + (at - trained) * slopes
    mean <- sum(chances * answers)
    c(mean = mean, sd = sqrt(sum(chances * ((answers - mean)^2 + learned[2, ]^2))))
  }
  as.data.frame(t(sapply(new_x, if (exam) extrapolate else alm)))
}

# The log-likelihood of each pick of one trial, whose rows are in order. `believe(x, y)` gives the candidates' moments.
oracle_picks <- function(trial, candidates, believe, gamma, bonus, pull = 0, lapse = 0, repeats = TRUE) {
  sapply(which(trial$step > 0), function(row) {
    before <- trial[seq_len(row - 1), ]
    belief <- believe(before$x, before$y)
    last <- before$x[before$step == trial$step[row] - 1]
    distance <- sapply(
      candidates, function(x) if (length(last) > 0) min(abs(x - last)) else 0
    ) / median(diff(candidates))
    scores <- gamma * (belief$mean + bonus * sqrt(diag(belief$covariance))) - pull * distance
    open <- repeats | !candidates %in% before$x
    log(oracle_softmax(scores[open], 1, lapse)[candidates[open] == trial$x[row]])
  })
}
