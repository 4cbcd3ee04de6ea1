# Simulated people with the habits that real ones show. The tests run a few, and bench/simulations
# many.

# Choices in which each option has an appeal of its own, which everyone shares and no model knows.
appealing_choices <- function(trials, people, window, gamma, lapse) {
  options <- score_options(maxent_learner(window), trials)
  options$appeal <- rnorm(nrow(options))
  do.call(rbind, lapply(seq_len(people), function(person) {
    # The largest of the log odds plus Gumbel noise is a draw from their softmax.
    log_odds <- gamma[person] * options$score + options$appeal
    lapses <- ave(runif(nrow(options)), options$trial, FUN = function(own) own[1]) < lapse
    noisy <- ifelse(lapses, 0, log_odds) - log(rexp(nrow(options)))
    chosen <- options[noisy == ave(noisy, options$trial, FUN = max), ]
    participant <- paste0("simulated_", person)
    data.frame(participant, trial = chosen$trial, choice = chosen$option)
  }))
}

# Each case has a way to `simulate` an experiment with two groups, and the `truth` of its effects on
# the log scale. Its `trials` and `learner` are those to fit, in chains of at most so many
# `iterations`.
group_effect_cases <- function(trials, people, learner = maxent_learner()) {
  by_group <- function(values) rep(values, each = people / 2)
  varied <- function(medians) by_group(medians) * rlnorm(people, 0, 0.3)
  groups <- function(...) in_groups(simulate_choices(learner, trials, people, ...))
  case <- function(simulate, ..., iterations = 750) {
    list(
      simulate = simulate,
      truth = c(...),
      trials = trials,
      learner = learner,
      iterations = iterations
    )
  }
  list(
    "Equal lapses of 5%; gamma 0.3 or 2" = case(
      function() groups(gamma = by_group(c(0.3, 2)), window = 5, lapse = 0.05),
      window = 0, gamma = log(2 / 0.3)
    ),
    "Lapses of 2% or 15%; gamma around 1" = case(
      function() groups(gamma = varied(c(1, 1)), window = 5, lapse = by_group(c(0.02, 0.15))),
      window = 0, gamma = 0
    ),
    "Options with their own appeal; the stimuli are split at random" = case(function() {
      responses <- appealing_choices(trials, people / 2, 5, rlnorm(people / 2, 0, 0.3), 0.05)
      stimuli <- unique(responses$trial)
      group_of_stimulus <- sample(rep_len(c("a", "b"), length(stimuli)))
      responses$group <- group_of_stimulus[match(responses$trial, stimuli)]
      responses
    }, window = 0, gamma = 0, iterations = 500)
  )
}

# A row for each effect: whether its interval `misses` the truth, and whether a t-test on people's
# separate estimates finds an effect.
run_group_experiment <- function(case) {
  responses <- case$simulate()
  fit <- fit_choices(case$learner, case$trials, responses, by = "group")
  effects <- suppressWarnings(classes = "funclearn_warning_convergence", {
    pooled <- pool_participants(
      fit, window ~ group, gamma ~ group,
      chains = 2, effective_size = 100, max_iterations = case$iterations, seed = NULL
    )
    tidy(pooled, effects = "fixed")
  })
  effects <- effects[effects$term == "groupb" & effects$parameter %in% names(case$truth), ]
  truth <- case$truth[effects$parameter]
  people <- as.data.frame(fit)
  differs <- function(name) {
    values <- if (name == "gamma") rank(people$gamma) else people[[name]]
    sd(values) > 0 && t.test(values ~ people$group)$p.value < 0.05
  }
  data.frame(
    parameter = effects$parameter,
    truth,
    misses = truth < effects$conf.low | truth > effects$conf.high,
    t_test = vapply(effects$parameter, differs, TRUE),
    converged = pooled$convergence$converged
  )
}

# They learn a line, then answer its last height and drift from there as a random walk.
drifting_extrapolators <- function(n) {
  do.call(rbind, lapply(seq_len(n), function(person) {
    trained <- 0.5 * 1:20
    data.frame(
      participant = paste0("simulated_", person),
      trial = 1,
      step = 1:50,
      x = 1:50,
      y = c(trained, rep(NA, 30)),
      response = c(rep(NA, 20), max(trained) + cumsum(rnorm(30, sd = 0.5)))
    )
  }))
}

# EXAM people of width 5, who give their last answer a fifth of the weight. Their anchor is written
# here, apart from the package's.
anchored_people <- function(trials, n) {
  people <- simulate_predictions(exam_learner(), trials, n, 0, width = 5, rate = 0.3)
  anchor <- function(believed) {
    answer <- function(last, mean) 0.8 * mean + 0.2 * last + rnorm(1, sd = 4)
    Reduce(answer, believed, accumulate = TRUE)
  }
  people$response <- ave(people$response, people$participant, people$trial, FUN = anchor)
  people
}

# Searchers of one length scale and no bonus, with habits of about the size that real ones have.
habitual_searchers <- function(learner, trials, n, lengthscale = 2, bonus = 0) {
  simulate_searches(
    learner, trials, n, rlnorm(n, log(3), 0.3), bonus,
    lengthscale = lengthscale,
    pull = rnorm(n, 0.1, 0.05),
    revisit = rnorm(n, -5, 1.5),
    stay = rnorm(n, 2, 0.5),
    neighbour = rnorm(n, 0, 0.5),
    momentum = rnorm(n, 1, 0.4),
    ends = rnorm(n, -0.5, 0.4),
    lapse = 0.02
  )
}

# Drawings of a learner's mean by a hand that is written here. It smooths by local lines, over a
# share of the width, and shrinks the curve towards 0.
smoothing_hands <- function(learner, trials, n, smoothing = 0, gain = 1) {
  drawings_of(function(prompt, x) {
    mean <- predict(learn(learner, prompt$x, prompt$y), x)$mean
    local_line <- function(at) {
      lm.wfit(cbind(1, x - at), mean, dnorm(x, at, smoothing * diff(range(x))))$coefficients[[1]]
    }
    gain * if (smoothing > 0) vapply(x, local_line, 1) else mean
  }, trials, n, sd = 0.08, length = 1)
}

# Eight dots from an RBF process, to be drawn through.
dotted_trials <- function(n, lengthscale = 1.2) {
  drawing_trials(do.call(rbind, lapply(seq_len(n), function(trial) {
    x <- sort(runif(8, 0, 10))
    y <- drop(rnorm(8) %*% chol(exp(-outer(x, x, "-")^2 / (2 * lengthscale^2)) + diag(0.01, 8)))
    curve <- rep(c("prompt", "target"), c(8, 2))
    data.frame(trial, curve, x = c(x, 0, 10), y = c(y, NA, NA))
  })))
}

# 60% follow MaxEnt, half of them with lapses, and 40% the ideal observer with the typicality rule.
mixed_population <- function(trials, n) {
  maxent <- simulate_choices(
    maxent_learner(1:10), trials, 0.6 * n, rlnorm(0.6 * n, log(0.9), 0.6),
    lapse = rep(c(0, 0.15), 0.3 * n)
  )
  gp <- simulate_choices(
    ideal_observer("typicality"), trials, 0.4 * n, rlnorm(0.4 * n, log(0.9), 0.6)
  )
  rbind(maxent, transform(gp, participant = paste0(gp$participant, "_gp")))
}
