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
  log_determinant <- c(determinant(covariance)$modulus)
  -(length(y) * log(2 * pi) + log_determinant + sum(d * solve(covariance, d))) / 2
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

# ALM as published, on a dense and wide grid of input nodes. It returns the mean and SD of ALM or
# EXAM at `new_x`, or EXAM's `peaks` at one x.
oracle_associative <- function(x, y, new_x, width, rate, exam, heights = range(y), peaks = FALSE) {
  inputs <- seq(min(x, new_x) - 8 * width, max(x, new_x) + 8 * width, by = width / 3)
  outputs <- seq(heights[1] - diff(heights) / 2, heights[2] + diff(heights) / 2, length.out = 32)
  activate <- function(nodes, at, sd) exp(-(at - nodes)^2 / (2 * sd^2))
  weights <- matrix(0, length(outputs), length(inputs))
  for (t in seq_along(x)) {
    a <- activate(inputs, x[t], width)
    error <- activate(outputs, y[t], diff(heights) / 10) - weights %*% a
    weights <- weights + rate * error %*% a / sum(a^2)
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
  if (exam && peaks) {
    weight <- prop.table(activate(trained, new_x, width))
    return(data.frame(weight, mean = learned[1, ] + (new_x - trained) * slopes, sd = learned[2, ]))
  }
  as.data.frame(t(sapply(new_x, if (exam) extrapolate else alm)))
}

# A table of a belief's peaks at one x, from such a table or from a mean and an SD.
oracle_peaks <- function(belief) {
  if (!"weight" %in% names(belief)) {
    if (!is.null(names(belief))) belief <- belief[c("mean", "sd")]
    belief <- data.frame(weight = 1, mean = belief[[1]], sd = belief[[2]])
  }
  if (is.null(belief$centre)) belief$centre <- sum(belief$weight * belief$mean)
  belief
}

# The log-likelihood of each pick of one trial, whose rows are in order. `believe(x, y)` gives the
# candidates' moments, and `extra(mean, sd, x, y)` any further log odds.
oracle_picks <- function(trial, candidates, believe, gamma, bonus, pull = 0, revisit = 0, stay = 0,
                         neighbour = 0, momentum = 0, ends = 0, repetition = 0, lapse = 0,
                         repeats = TRUE, extra = function(...) 0) {
  sapply(which(trial$step > 0), function(row) {
    before <- trial[seq_len(row - 1), ]
    belief <- believe(before$x, before$y)
    sd <- sqrt(diag(belief$covariance))
    last <- before$x[before$step == trial$step[row] - 1]
    earlier <- before$x[before$step == trial$step[row] - 2]
    from_last <- function(x) if (length(last) > 0) min(abs(x - last)) else 0
    distance <- sapply(candidates, from_last) / median(diff(candidates))
    is_neighbour <- distance > 0 & distance < 1.5
    is_onward <- FALSE
    if (length(earlier) == 1) {
      is_onward <- is_neighbour & (candidates - last) * (last - earlier) > 0
    }
    scores <- gamma * (belief$mean + bonus * sd) -
      pull * distance +
      revisit * (candidates %in% before$x) +
      repetition * log(pmax(colSums(outer(before$x, candidates, "==")), 1)) +
      stay * (candidates %in% last) +
      neighbour * is_neighbour +
      momentum * is_onward +
      ends * (candidates %in% range(candidates)) +
      extra(belief$mean, sd, before$x, before$y)
    open <- repeats | !candidates %in% before$x
    log(oracle_softmax(scores[open], 1, lapse)[candidates[open] == trial$x[row]])
  })
}

# The log-likelihood of each answer of one trial, whose rows are in order. `believe(x, y, at)` gives
# what oracle_peaks() takes, and `person` has the parameters that are not 0.
oracle_answers <- function(trial, believe, person, limits = NULL) {
  own <- function(name) c(person[[name]], 0)[1]
  rows <- which(!is.na(trial$response))
  answer <- trial$response[rows]
  span <- diff(range(trial$x))
  feedbacks <- sapply(rows, function(t) sum(!is.na(trial$y[seq_len(t - 1)])))
  before <- lapply(rows, function(t) trial[trial$step < trial$step[t] & !is.na(trial$y), ])
  gap_at <- function(seen, x) if (nrow(seen) > 0) min(abs(x - seen$x)) / span else 0
  gaps <- mapply(gap_at, before, trial$x[rows])
  peaks <- Map(function(seen, x) oracle_peaks(believe(seen$x, seen$y, x)), before, trial$x[rows])
  believed <- sapply(peaks, function(each) sum(each$weight * each$mean))

  # Where each peak's answers lie, from the belief's mean, and how they spread around there.
  offsets <- Map(function(each, mean) {
    each$centre + own("share") * (each$mean - each$centre) - mean
  }, peaks, believed)
  spreads <- lapply(peaks, function(each) (own("share") * each$sd)^2)
  sampling <- sapply(seq_along(rows), function(i) {
    sum(peaks[[i]]$weight * (offsets[[i]]^2 + spreads[[i]]))
  })
  noise <- sampling + own("error_sd")^2 + (own("error_growth") * gaps)^2

  # An answer at a limit, on side -1 or 1, stands for anything beyond it.
  side <- (answer %in% limits[2]) - (answer %in% limits[1])
  seen_from <- function(meant, i) if (side[i] * (meant - answer[i]) > 0) meant else answer[i]
  wild_density <- if (is.null(limits)) {
    1 / diff(range(trial$y, answer, na.rm = TRUE))
  } else {
    0.98 / diff(limits)
  }

  # Tests with no feedback between them share a deviation that varies with x.
  item <- floor(50 * (trial$x[rows] - min(trial$x)) / span + 0.5 + 1e-9) / 50
  is_test <- is.na(trial$y[rows])
  share_deviation <- outer(is_test, is_test) * outer(feedbacks, feedbacks, "==")
  deviations <- own("item_sd")^2 * exp(-5 * abs(outer(item, item, "-"))) * share_deviation
  covariance <- deviations + diag(noise, length(rows))

  error <- 0
  dismissed <- 0
  ignored <- 0
  left <- numeric()
  told <- numeric()
  loglik <- numeric()
  for (i in seq_along(rows)) {
    # The anchor.
    heights <- ifelse(is.na(trial$response), trial$y, trial$response)[seq_len(rows[i] - 1)]
    last <- tail(c(believed[i], na.omit(heights)), 1)
    known <- tail(trial[seq_len(rows[i] - 1)[!is.na(heights)], ], 1)
    if (isTRUE(!is.na(known$response))) last <- last - ignored
    aim <- (1 - own("anchor")) * believed[i] + own("anchor") * last

    # The pull of recent feedback.
    told[i] <- if (isTRUE(!is.na(known$response))) known$y else NA
    weights <- (1 - own("lingering")) * own("lingering")^(i - seq_len(i))
    aim <- aim + own("recency") * sum(weights * (told - believed[i]), na.rm = TRUE)

    # The error that is carried over.
    is_corrected <- feedbacks[i] > feedbacks[max(i - 1, 1)]
    centre <- aim + error * own("carry") * (1 - own("correction") * is_corrected)

    # The deviation, given what was left of the earlier answers.
    past <- seq_len(i - 1)
    gain <- numeric()
    if (i > 1) {
      gain <- solve(covariance[past, past, drop = FALSE], covariance[past, i])
    }
    mean <- centre + sum(gain * left)
    sd <- sqrt(covariance[i, i] - sum(gain * covariance[past, i]) - sampling[i] + spreads[[i]])

    # Slips and lapses, at each peak.
    sds <- outer(sd, c(1, 4))
    means <- mean + offsets[[i]]
    if (side[i] == 0) {
      tame <- dnorm(answer[i], means, sds)
      wild <- wild_density
    } else {
      tame <- pnorm(side[i] * (means - answer[i]) / sds)
      wild <- 0.01
    }
    attentive <- sum(outer(peaks[[i]]$weight, c(1 - own("slip"), own("slip"))) * tame)
    loglik[i] <- log((1 - own("lapse")) * attentive + own("lapse") * wild)

    # What later answers ignore of a stray one.
    surprise <- seen_from(mean, i) - mean
    usual_variance <- covariance[i, i] - sum(gain * covariance[past, i])
    sds_off <- surprise / sqrt(usual_variance * (1 - own("slip") + 16 * own("slip")))
    odds <- (sds_off * own("dismissal") / 4)^8
    dismissed <- odds / (1 + odds) * (1 - dismissed)
    ignored <- dismissed * surprise

    left[i] <- seen_from(mean, i) - centre - ignored
    error <- seen_from(aim, i) - aim - ignored
  }
  loglik
}
