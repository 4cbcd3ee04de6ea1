quick_pool <- function(fit, ...) pool_participants(fit, ..., chains = 2, effective_size = 100)

# For tests that read no estimates.
shortest_pool <- function(fit, ...) {
  suppressWarnings(
    pool_participants(fit, ..., chains = 2, effective_size = 50, max_iterations = 100),
    classes = "funclearn_warning_convergence"
  )
}

# The differences between groups b and a.
group_effects <- function(pooled, effects = "fixed", ...) {
  table <- tidy(pooled, effects = effects, ...)
  table[table$term == "groupb", ]
}

# The 99% interval of the difference in one parameter holds the `truth`, and lies above 0.
expect_group_effect <- function(pooled, name, truth) {
  effects <- group_effects(pooled, conf.level = 0.99)
  effect <- effects[effects$parameter == name, ]
  testthat::expect_gt(effect$conf.low, 0)
  testthat::expect_lt(effect$conf.low, truth)
  testthat::expect_gt(effect$conf.high, truth)
}

test_that("the posterior, people's estimates and leave-one-out equal literal quadrature", {
  withr::local_seed(1)
  trials <- trials_scoring(cbind(rep(1, 30), 0))
  responses <- simulate_choices(scoring_learner(), trials, 12, c(0, 0, rlnorm(10, 0.3, 0.6)))
  right <- c(tapply(responses$choice == "a", responses$participant, sum))

  # Each population of the grid is stood for by 200 people.
  grid <- expand.grid(centre = seq(-2, 2, by = 0.05), sd = seq(0.025, 3, by = 0.05))
  gammas <- exp(grid$centre + outer(grid$sd, qnorm(ppoints(200))))
  likelihoods <- function(right) plogis(gammas)^right * plogis(-gammas)^(30 - right)
  learning <- sapply(right, function(count) rowMeans(likelihoods(count)))

  # Each is crossed with 50 shares of guessers.
  point <- rep(seq_len(nrow(grid)), 50)
  share <- rep(ppoints(50), each = nrow(grid))
  each <- share * 0.5^30 + (1 - share) * learning[point, ]
  prior <- dbeta(share, 2, 5) * (dnorm(grid$centre, 0.5, 0.6) * dnorm(grid$sd, 0, 0.8))[point]
  posterior <- apply(each, 1, prod) * prior
  posterior <- posterior / sum(posterior)

  pooled <- pool_participants(
    fit_choices(scoring_learner(), trials, responses),
    priors = list(gamma = c(centre = 0.5, centre_sd = 0.6, sd = 0.8), guessing = c(2, 5)),
    lapse = FALSE, effective_size = 2000
  )
  variables <- c("b_gamma_Intercept", "sd_gamma", "guessing_share")
  draws <- posterior::as_draws_matrix(pooled)[, variables]
  values <- cbind(as.matrix(grid)[point, ], share)
  means <- colSums(posterior * values)
  sds <- sqrt(colSums(posterior * values^2) - means^2)
  # Four Monte Carlo SEs.
  expect_near((colMeans(draws) - means) / sds, numeric(3), 4 / sqrt(2000))
  expect_near(apply(draws, 2, sd) / sds, rep(1, 3), 4 / sqrt(2000))
  expect_near(as.data.frame(pooled)$p_guessing, colSums(posterior * share * 0.5^30 / each), 0.03)
  expect_near(loo::loo(pooled)$pointwise[, "elpd_loo"], -log(colSums(posterior / each)), 0.1)

  # Half of the best person's posterior lies below their estimate.
  best <- which.max(right)
  below <- gammas < coef(pooled)[best, "gamma"]
  mass <- rowMeans(below * likelihoods(right[best]))
  expect_near(sum(posterior * (1 - share) * mass[point] / each[, best]), 0.5, 0.04)
})

test_that("the truth ranks uniformly among the draws, between and within people", {
  skip_on_cran()
  withr::local_seed(1)
  trials <- roughness_trials(3, seed = 1, n_prompt = 20, n_completion = 10)
  for (within in c(FALSE, TRUE)) {
    ranks <- replicate(30, prior_ranks(choice_calibration(trials), 8, within))
    expect_gt(uniformity(ranks), 0.001)
    expect_lt(max(abs(rowMeans(ranks) - 24.5)), 3.5 * sd(0:49) / sqrt(30))
  }
})

test_that("lapses and the appeal of stimuli make no false effects, and a true one is found", {
  withr::local_seed(1)
  cases <- group_effect_cases(rough, 24, maxent_learner(1:12))
  results <- do.call(rbind, lapply(rep(cases, each = 4), run_group_experiment))
  # At a rate of 5%, five or more of these 24 intervals would miss in under 1% of runs.
  expect_lte(sum(results$misses), 4)

  windows <- rep(c(3, 12), each = 25)
  responses <- simulate_choices(maxent_learner(), rough, 50, 1, window = windows, lapse = 0.05)
  pooled <- quick_pool(fit_choices(maxent_learner(), rough, in_groups(responses)), window ~ group)
  effects <- group_effects(pooled)
  expect_equal(effects$parameter, c("window", "gamma", "lapse"))
  expect_gt(effects$own.low[1], 1.5)
  expect_lt(effects$own.low[1], 4)
  expect_gt(effects$own.high[1], 4)
  expect_equal(effects$own.estimate[1], exp(effects$estimate[1]), tolerance = 1e-4)
})

test_that("a parameter's typical value stays within its range", {
  responses <- simulate_choices(maxent_learner(12), rough, 6, 1, seed = 1)
  pooled <- quick_pool(fit_choices(maxent_learner(1:4), rough, responses))
  effects <- tidy(pooled, effects = "fixed")
  expect_gt(effects$conf.high[1], log(4))
  expect_equal(effects$own.high[1], 4)
})

test_that("lapses and the share of guessers may differ between groups", {
  withr::local_seed(2)
  gamma <- c(rep(3, 20), rep(c(0, 3), 10))
  lapse <- rep(c(0.2, 0.02), each = 20)
  responses <- simulate_choices(maxent_learner(3), rough, 40, gamma, lapse = lapse)
  pooled <- quick_pool(fit_choices(maxent_learner(3), rough, in_groups(responses)), gamma ~ group)
  effects <- group_effects(pooled)
  expect_lt(effects$conf.low[1], 0)
  expect_gt(effects$conf.high[1], 0)
  expect_lt(effects$own.low[2], -0.18)
  expect_gt(effects$own.high[2], -0.18)
  expect_lt(effects$own.high[2], 0)
  expect_gt(group_effects(pooled, "guessing")$conf.low, 0)
})

test_that("an effect between stimuli has the variance that dropping each stimulus in turn shows", {
  withr::local_seed(3)
  responses <- appealing_choices(rough, 40, 5, rep(0.7, 40), 0)
  responses$group <- c("a", "b")[1 + as.integer(responses$trial) %% 2]
  fit_of <- function(responses, ...) fit_choices(maxent_learner(5), rough, responses, ...)
  pooled <- quick_pool(fit_of(responses), gamma ~ group, lapse = FALSE)
  effect_without <- function(trial) {
    everyone <- transform(responses[responses$trial != trial, ], participant = "all")
    diff(log(fit_of(everyone, by = "group")$estimates$gamma))
  }
  jackknife <- sd(sapply(unique(responses$trial), effect_without)) * 44 / sqrt(45)
  expect_near(group_effects(pooled)$std.error / jackknife, 1, 0.25)
  expect_output(print(pooled), "stimuli being a sample")

  between_people <- shortest_pool(fit_of(in_groups(responses[1:3])), gamma ~ group)
  expect_null(between_people$hierarchy[["stimulus_terms"]])
  two <- responses[responses$trial %in% 1:2, ]
  expect_message(shortest_pool(fit_of(two), gamma ~ group), "these stimuli only")
})

test_that("a function that several people search is one stimulus, and a round's number is none", {
  withr::local_seed(1)
  board <- expand.grid(x1 = 1:4, x2 = 1:4)
  learner <- gp_learner(rbf_kernel(1.5), 0.1, 0)
  search <- function(n) {
    simulate_searches(learner, random_grid_trials(6, board, 8, 1.5), n, gamma = 2)
  }
  fit_of <- function(picks) {
    picks$group <- ifelse(picks$participant %in% unique(picks$participant)[1:4], "a", "b")
    own_grids <- picks[(picks$group == "a") == (as.integer(picks$trial) <= 3), ]
    fit_searches(learner, own_grids, board)
  }
  shared <- fit_of(search(8))
  expect_length(unique(sampled_stimuli(shared$model$design)), 6)
  expect_output(print(shortest_pool(shared, gamma ~ group)), "stimuli being a sample")

  each_alone <- lapply(1:8, function(i) transform(search(1), participant = paste0("simulated_", i)))
  unshared <- fit_of(do.call(rbind, each_alone))
  expect_gt(length(unique(sampled_stimuli(unshared$model$design))), 18)
})

test_that("guessers are found, predicted and simulated as guessers", {
  guesses <- rep(c(TRUE, FALSE), c(3, 9))
  responses <- simulate_choices(maxent_learner(3), rough, 12, ifelse(guesses, 0, 2), seed = 1)
  fit <- fit_choices(maxent_learner(1:10), rough, responses)
  pooled <- quick_pool(fit)
  expect_equal(as.data.frame(pooled)$p_guessing > 0.5, guesses)
  first <- subset(predict(pooled), participant == "simulated_01")
  expect_near(first$probability, rep(1 / 3, 135), 1e-12)
  again <- fit_choices(maxent_learner(3), rough, simulate(pooled, 5, seed = 1))
  expect_equal(unname(coef(again)[, "gamma"] < 0.1), guesses)
  expect_equal(shortest_pool(fit, guessing = FALSE)$estimates$p_guessing, numeric(12))
})

test_that("effects do not depend on the units or coding of a predictor", {
  responses <- in_groups(rough_responses)
  responses$age <- 20 + 3 * (as.integer(factor(responses$participant)) %% 5)
  slope_in_group_a <- function(responses, formula) {
    fit <- fit_choices(maxent_learner(8), rough, responses)
    pooled <- pool_participants(fit, formula, effective_size = 1000)
    tidy(pooled, effects = "fixed")[3, ]
  }
  years <- slope_in_group_a(responses, gamma ~ group * age)
  responses$age <- 12 * (2000 - responses$age)
  born <- slope_in_group_a(responses, gamma ~ 0 + group + group:age)
  expect_near((-12 * born$estimate - years$estimate) / years$std.error, 0, 0.2)
  expect_near(12 * born$std.error / years$std.error, 1, 0.1)
})

test_that("a parameter of a teacher's learner takes a formula", {
  withr::local_seed(1)
  learner <- gp_learner(rbf_kernel(1.5), 0.1, free = "lengthscale")
  tasks <- random_tasks(reference_task(learner = learner), 8, seed = 1)
  lengthscale <- rep(c(1, 3), each = 5)
  lessons <- simulate_lessons(uncertainty_teacher(), tasks, 10, 5, lengthscale = lengthscale)
  fit <- fit_lessons(uncertainty_teacher(), tasks, in_groups(lessons), "known", lapse = FALSE)
  expect_group_effect(quick_pool(fit, lengthscale ~ group), "lengthscale", log(3))
})

test_that("a mixture's weight takes a formula", {
  withr::local_seed(1)
  tasks <- random_tasks(reference_task(), 15, seed = 1)
  mixture <- list(a = uncertainty_teacher(), b = extrema_teacher())
  lessons <- simulate_lessons(mixture, tasks, 10, 5, weight_a = rep(c(0.25, 0.75), each = 5))
  fit <- fit_lessons(mixture, tasks, in_groups(lessons), "known", lapse = FALSE)
  pooled <- quick_pool(fit, weight_a ~ group)
  expect_group_effect(pooled, "weight_a", 2 * log(3))
  expect_equal(unname(rowSums(coef(pooled)[, c("weight_a", "weight_b")])), rep(1, 10))
})

test_that("a custom learner's parameter takes a formula, in drawings", {
  withr::local_seed(1)
  trials <- series_trials(4)
  level <- custom_learner(
    function(x, y, new_x, pull) list(mean = 0 * new_x + pull * y[length(y)], sd = 0.1),
    pull = free_parameter(0, 2, link = "identity")
  )
  pull <- rep(c(0.5, 1), each = 5)
  drawings <- simulate_drawings(level, trials, 10, 0.3, pull = pull, source = "mean")
  fit <- fit_drawings(level, trials, in_groups(drawings), 8, "mean")
  expect_group_effect(quick_pool(fit, pull ~ group), "pull", 0.5)
})

test_that("leaving people out prefers the model that they follow", {
  pooled <- lapply(list(maxent = maxent_learner(), gp = ideal_observer()), function(learner) {
    quick_pool(fit_choices(learner, rough, rough_responses))
  })
  compared <- loo::loo_compare(suppressWarnings(lapply(pooled, loo::loo)))
  # Newer versions of loo name the models in a column, and older ones by the rows.
  expect_equal(as.data.frame(compared)[["model"]] %||% rownames(compared), c("maxent", "gp"))
  expect_lt(compared[2, "elpd_diff"], -2 * compared[2, "se_diff"])
  expect_refused(compare_fits(!!!pooled), "loo")
})

test_that("chains that are cut short say so, and a seed gives the same draws", {
  fit <- fit_choices(maxent_learner(), rough, rough_responses)
  expect_warning(short <- pool_participants(fit, max_iterations = 100), "NOT CONVERGED")
  expect_output(print(short), "NOT CONVERGED")
  with_intervals <- function(fit) tidy(fit, conf.int = TRUE)
  effects <- function(fit) tidy(fit, effects = "fixed")
  tables <- list(tidy, with_intervals, effects, coef, summary, glance, as.data.frame, confint)
  for (result_of in c(tables, autoplot)) {
    warnings <- capture_warnings(result_of(short))
    expect_length(warnings, 1)
    expect_match(warnings, "NOT CONVERGED")
  }
  expect_equal(suppressWarnings(autoplot(short))$labels$title, "Not converged")
  longer <- suppressWarnings(pool_participants(fit, effective_size = 1000, max_iterations = 1300))
  expect_equal(longer$convergence$iterations, 1300)
  draws <- quick_pool(fit, seed = 3)$draws
  expect_identical(quick_pool(fit, seed = 3)$draws, draws)
  expect_false(identical(quick_pool(fit, seed = 4)$draws, draws))
})

test_that("pooling that will take minutes says so early", {
  fit <- fit_choices(maxent_learner(2), rough, rough_responses)
  forecasts <- function(seconds_per_look) {
    now <- 0
    rlang::local_bindings(clock = function() now <<- now + seconds_per_look, .env = job_state)
    grep("Pooling", capture_messages(shortest_pool(fit)), value = TRUE)
  }
  # After a pilot of 15 minutes, two chains of 500 iterations are expected to take 1,000 seconds.
  expect_match(forecasts(900)[1], "about 17 more minutes")
  expect_length(forecasts(1), 0)
})

test_that("pooling forecasts again once its chains outlast the last forecast", {
  model <- fitted_model(fit_choices(maxent_learner(2), rough, rough_responses, lapse = TRUE))
  hierarchy <- shortest_pool(fit_model(model))$hierarchy
  # Chains that keep so few draws cannot reach this effective size.
  pooling <- new_pooling(chains = 2, effective_size = 1000, max_iterations = 200)
  forecasts <- function(due) {
    said <- capture_messages(with_sittings(model, hierarchy, function(sittings) {
      sampler <- list(
        model = model, hierarchy = hierarchy, pooling = pooling, sittings = sittings, kept = 50,
        pilot_seed = 1, seeds = matrix(1:20, 2)
      )
      warm <- utils::modifyList(run_warm_up(sampler), list(due = due))
      now <- 0
      rlang::local_bindings(clock = function() now <<- now + 300, .env = job_state)
      expect_warning(run_until_converged(sampler, warm), class = "funclearn_warning_convergence")
    }))
    grep("Pooling", said, value = TRUE)
  }
  # The first round's 110 iterations take five minutes, and 150 remain.
  expect_match(forecasts(due = 0)[1], "about 7 more minutes")
  expect_length(forecasts(due = 1e6), 0)
})

test_that("a formula that cannot work is refused by name", {
  responses <- in_groups(rough_responses)
  person <- as.integer(factor(responses$participant))
  responses$twin <- responses$group
  responses$age <- replace(person, 50, NA)
  responses$rare <- person == 1
  responses$same <- 1
  responses$typo <- replace(responses$group, 5, "b")
  responses$time <- seq_along(person)
  fit <- fit_choices(maxent_learner(1:3), rough, responses)
  faults <- list(
    "grup" = window ~ grup,
    "windw" = windw ~ group,
    "age is missing .* .simulated_02" = window ~ age,
    "deficient rank: twinb" = window ~ group + twin,
    "of rare has only one" = window ~ rare,
    "same is the same" = gamma ~ same,
    "own terms" = gamma ~ (1 | group),
    "on its left" = ~group,
    "typo varies within only .simulated_01" = gamma ~ typo,
    "values of time" = gamma ~ time
  )
  for (cause in names(faults)) expect_refused(pool_participants(fit, faults[[cause]]), cause)
  expect_refused(pool_participants(fit, iter = 100), "no argument `iter`")
  expect_refused(pool_participants(fit, gamma ~ group, gamma ~ 1), "only one formula")
  expect_refused(pool_participants(fit, priors = list(gamma = c(spread = 1))), "effect_sd")
  expect_refused(pool_participants(fit, priors = list(beta = c(sd = 1))), "beta")
})

# The power to find an effect on gamma among 16 people from a `population`.
power_for_gamma <- function(population, replicates, ...) {
  estimate_power(
    maxent_learner(3), roughness_trials(5, seed = 1), 16, 1, ...,
    replicates = replicates, effects = gamma ~ group, populations = population
  )
}

# Two groups, whose gammas differ by a `ratio`.
gammas_between <- function(ratio) {
  function(n) data.frame(group = c("a", "b"), gamma = c(0.4, 0.4 * ratio) * rlnorm(n, 0, 0.3))
}

test_that("an effect that is not there is found in about 5% of experiments", {
  # Without lapses and guessers, an experiment takes a third of the time.
  null <- power_for_gamma(gammas_between(1), 40, ranges = list(lapse = 0), add_guessing = FALSE)
  effects <- null$results
  expect_equal(nrow(effects), 40)
  # At a rate of 5%, six or more of 40 would be found in 1.4% of runs.
  expect_lte(as.data.frame(null)$power, 5 / 40)
  # The errors' sizes say more than that count does. In their own SEs, they are standard normal.
  standard_errors <- (effects$conf.high - effects$conf.low) / (2 * qnorm(0.975))
  expect_lt(sum((effects$estimate / standard_errors)^2), qchisq(0.99, 40))
})

test_that("a large effect is found, between and within people", {
  between <- power_for_gamma(gammas_between(5), 8)
  expect_gte(as.data.frame(between)$power, 0.85)

  gammas_within <- function(n) {
    own <- rep(rlnorm(n, -0.7), each = 2)
    data.frame(participant = rep(1:n, each = 2), group = c("a", "b"), gamma = c(1, 3) * own)
  }
  within <- power_for_gamma(gammas_within, 8, ranges = list(lapse = 0), add_guessing = FALSE)
  expect_equal(as.data.frame(within)$n, 16)
  expect_near(as.data.frame(within)$estimate, log(3), 0.3)
})

test_that("pooling lowers the error of gamma and of the window", {
  withr::local_seed(1)
  # A matrix of the two parameters by the two ways to fit them.
  mean_errors <- function(experiment) {
    truth <- cbind(window = sample(c(1:10, 40), 43, TRUE), gamma = rlnorm(43, 0, 0.6))
    responses <- simulate_choices(
      maxent_learner(), rough, 43, truth[, "gamma"],
      window = truth[, "window"]
    )
    separate <- fit_choices(maxent_learner(), rough, responses)
    sapply(list(separate = separate, pooled = quick_pool(separate)), function(fit) {
      errors <- abs(log(coef(fit)[, colnames(truth)] / truth))
      colMeans(pmin(errors, 3))
    })
  }
  errors <- Reduce(`+`, lapply(1:3, mean_errors))
  expect_lt(errors["window", "pooled"], errors["window", "separate"])
  expect_lt(errors["gamma", "pooled"], errors["gamma", "separate"])
})

test_that("a recovery can pool its people", {
  alike <- function(n) list(gamma = rep(1, n))
  scatter <- function(pool) {
    recovery <- recover_parameters(maxent_learner(3), rough, 8, 1, population = alike, pool = pool)
    sd(as.data.frame(recovery)$estimate)
  }
  # People who are alike are drawn together.
  expect_lt(scatter(pool = TRUE), scatter(pool = FALSE))
})
