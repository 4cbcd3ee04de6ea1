# Predictions and searches, beside the same likelihoods in plain R, with matrix algebra and optim().
source("bench/common.R")
race_head("Trial by trial")
compare <- function(job, fit, plain) {
  ours <- seconds(fitted <- fit())
  theirs <- sum(system.time(logliks <- plain())[1:2])
  race_row(job, ours, "Plain R", theirs)
  lead <- as.data.frame(fitted)$loglik - logliks
  sprintf("%s: our log-likelihood leads by %.2g to %.2g a person.", job, min(lead), max(lead))
}

# Each length scale's beliefs are made once, and gamma and the bonus are then fitted to them.
plain_searcher <- function(own, candidates = 0:29) {
  trials <- split(own, own$trial)
  picked <- cbind(own$x[own$step > 0] + 1, seq_len(sum(own$step > 0)))
  profile <- function(log_lengthscale) {
    prior <- exp(-outer(candidates, candidates, "-")^2 / (2 * exp(log_lengthscale)^2))
    beliefs <- do.call(cbind, lapply(trials, function(trial) {
      vapply(seq_len(nrow(trial) - 1), function(n) {
        seen <- trial$x[1:n] + 1
        across <- prior[seen, , drop = FALSE]
        weights <- solve(across[, seen] + diag(0.01^2, n), across)
        c(crossprod(weights, trial$y[1:n]), sqrt(pmax(1 - colSums(weights * across), 0)))
      }, numeric(60))
    }))
    mean <- beliefs[1:30, ]
    sd <- beliefs[31:60, ]
    loglik <- function(logs) {
      scores <- exp(logs[1]) * (mean + exp(logs[2]) * sd)
      scores <- scores - rep(scores[cbind(max.col(t(scores), "first"), picked[, 2])], each = 30)
      sum(scores[picked] - log(colSums(exp(scores))))
    }
    optim(log(c(20, 0.5)), loglik, control = list(fnscale = -1))$value
  }
  optimize(profile, log(c(0.2, 15)), maximum = TRUE)$objective
}
scaled <- transform(searches, y = (y - 50) / 100)
searcher <- gp_learner(rbf_kernel(), noise_sd = 0.01, mean = 0, free = "lengthscale")
notes <- compare(
  "81 real searchers, each with a length scale",
  function() fit_searches(searcher, scaled, 0:29, ranges = list(lengthscale = c(0.2, 15))),
  function() vapply(split(scaled, scaled$participant), plain_searcher, 1)
)

# It keeps only the outputs at the trained inputs, as the core does, and so needs no grid of input nodes.
plain_exam <- function(own) {
  trained <- sort(unique(own$x[!is.na(own$y)]))
  heights <- range(own$y, na.rm = TRUE)
  nodes <- heights[1] + diff(heights) * seq(-0.5, 1.5, length.out = 32)
  wanted <- exp(-outer(nodes, own$y, "-")^2 / (2 * (diff(heights) / 10)^2))
  input <- match(own$x, trained)
  gap <- vapply(seq_along(input), function(t) if (t > 1) min(abs(own$x[t] - own$x[1:min(t - 1, 200)])) else 0, 1)
  beliefs <- function(width, rate) {
    overlap <- exp(-outer(trained, trained, "-")^2 / (4 * width^2))
    outputs <- matrix(0, 32, length(trained))
    believed <- matrix(c(mean(own$y, na.rm = TRUE), var(own$y, na.rm = TRUE)), 2, nrow(own))
    seen <- integer()
    for (t in seq_len(nrow(own))) {
      if (t > 1) {
        strengths <- outputs[, seen, drop = FALSE]
        strengths <- strengths * (strengths > 0)
        moments <- crossprod(strengths, cbind(nodes, nodes^2)) / colSums(strengths)
        left <- c(1, seq_along(seen))[seq_along(seen)]
        right <- c(seq_along(seen)[-1], length(seen))
        slopes <- (moments[right, 1] - moments[left, 1]) / (trained[seen[right]] - trained[seen[left]] + (t == 2))
        away <- own$x[t] - trained[seen]
        answers <- moments[, 1] + slopes * away
        chances <- exp((min(away^2) - away^2) / (2 * width^2))
        mean <- sum(chances * answers) / sum(chances)
        believed[, t] <- c(mean, sum(chances * ((answers - mean)^2 + moments[, 2] - moments[, 1]^2)) / sum(chances))
      }
      if (!is.na(own$y[t])) {
        outputs <- outputs + tcrossprod(rate * (wanted[, t] - outputs[, input[t]]), overlap[, input[t]])
        if (!input[t] %in% seen) seen <- sort(c(seen, input[t]))
      }
    }
    believed
  }
  wild <- 1 / diff(range(own$y, own$response, na.rm = TRUE))
  profile <- function(logs) {
    believed <- beliefs(exp(logs[1]), exp(logs[2]))
    loglik <- function(noise) {
      sd <- sqrt(noise[1]^2 * believed[2, ] + exp(2 * noise[2]) + (exp(noise[3]) * gap / 98)^2)
      sum(log((1 - noise[4]) * dnorm(own$response, believed[1, ], sd) + noise[4] * wild))
    }
    -nlminb(
      c(0.5, 2, 2, 0.05), function(noise) -loglik(noise), lower = c(0, -3, -3, 1e-9), upper = c(1, 7, 7, 0.5)
    )$objective
  }
  # Like the core, it climbs from the best point of a grid.
  grid <- expand.grid(log(c(1, 3, 10, 30, 90)), log(c(0.01, 0.03, 0.1, 0.3, 1)))
  optim(
    unlist(grid[which.max(apply(grid, 1, profile)), ]), profile,
    method = "L-BFGS-B", lower = log(c(0.5, 0.01)), upper = log(c(98, 1)), control = list(fnscale = -1)
  )$value
}
set.seed(1)
orders <- do.call(rbind, lapply(1:100, function(i) cbind(participant = i, as.data.frame(delosh_trials("quadratic")))))
responses <- simulate_predictions(
  exam_learner(), orders, 100, rlnorm(100, log(8), 0.3),
  lapse = 0.03, width = rlnorm(100, log(5), 0.4), rate = runif(100, 0.1, 0.8), error_growth = 20
)
notes[2] <- compare(
  "100 simulated people of 245 steps, each in their own order, by EXAM",
  function() fit_predictions(exam_learner(), responses),
  function() vapply(split(responses, responses$participant), plain_exam, 1)
)
writeLines(c("", notes))
