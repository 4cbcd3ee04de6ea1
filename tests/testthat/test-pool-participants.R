quick_pool <- function(fit, ...) pool_participants(fit, ..., chains = 2, effective_size = 100)

test_that("the posterior, people's estimates and leave-one-out equal literal quadrature", {
  withr::local_seed(1)
  trials <- trials_scoring(cbind(rep(1, 30), 0))
  responses <- simulate_choices(scoring_learner(), trials, 12, c(0, 0, rlnorm(10, 0.3, 0.6)))
  right <- c(tapply(responses$choice == "a", responses$participant, sum))
  normal <- qnorm(ppoints(200))
  grid <- expand.grid(centre = seq(-2, 2, by = 0.05), sd = seq(0.025, 3, by = 0.05))
  gammas <- exp(grid$centre + outer(grid$sd, normal))
  learning <- sapply(right, function(k) rowMeans(plogis(gammas)^k * plogis(-gammas)^(30 - k)))
  cell <- rep(seq_len(nrow(grid)), 50)
  share <- rep(ppoints(50), each = nrow(grid))
  each <- share * 0.5^30 + (1 - share) * learning[cell, ]
  posterior <- apply(each, 1, prod) * dbeta(share, 2, 5) * with(grid, dnorm(centre, 0.5, 0.6) * dnorm(sd, 0, 0.8))[cell]
  posterior <- posterior / sum(posterior)

  pooled <- pool_participants(
    fit_choices(scoring_learner(), trials, responses),
    priors = list(gamma = c(centre = 0.5, centre_sd = 0.6, sd = 0.8), guessing = c(2, 5)), lapse = FALSE,
    effective_size = 2000
  )
  draws <- posterior::as_draws_matrix(pooled)[, c("b_gamma_Intercept", "sd_gamma", "guessing_share")]
  values <- cbind(as.matrix(grid)[cell, ], share)
  means <- colSums(posterior * values)
  sds <- sqrt(colSums(posterior * values^2) - means^2)
  # Four Monte Carlo SEs.
  expect_near((colMeans(draws) - means) / sds, numeric(3), 4 / sqrt(2000))
  expect_near(apply(draws, 2, sd) / sds, rep(1, 3), 4 / sqrt(2000))
  expect_near(as.data.frame(pooled)$p_guessing, colSums(posterior * share * 0.5^30 / each), 0.03)
  expect_near(loo::loo(pooled)$pointwise[, "elpd_loo"], -log(colSums(posterior / each)), 0.1)
  best <- which.max(right)
  below <- gammas < coef(pooled)[best, "gamma"]
  mass <- rowMeans(below * plogis(gammas)^right[best] * plogis(-gammas)^(30 - right[best]))
  expect_near(sum(posterior * (1 - share) * mass[cell] / each[, best]), 0.5, 0.04)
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
  responses <- simulate_choices(maxent_learner(), rough, 50, 1, window = rep(c(3, 12), each = 25), lapse = 0.05)
  pooled <- quick_pool(fit_choices(maxent_learner(), rough, in_groups(responses)), window ~ group)
  effects <- subset(tidy(pooled, effects = "fixed"), term == "groupb")
  expect_equal(effects$parameter, c("window", "gamma", "lapse"))
  expect_true(effects$own.low[1] > 1.5 && effects$own.low[1] < 4 && 4 < effects$own.high[1])
  expect_equal(effects$own.estimate[1], exp(effects$estimate[1]), tolerance = 1e-4)
})

test_that("a parameter's typical value stays within its range", {
  responses <- simulate_choices(maxent_learner(12), rough, 6, 1, seed = 1)
  effects <- tidy(quick_pool(fit_choices(maxent_learner(1:4), rough, responses)), effects = "fixed")
  expect_gt(effects$conf.high[1], log(4))
  expect_equal(effects$own.high[1], 4)
})

test_that("lapses and the share of guessers may differ between groups", {
  withr::local_seed(2)
  gamma <- c(rep(3, 20), rep(c(0, 3), 10))
  responses <- simulate_choices(maxent_learner(3), rough, 40, gamma, lapse = rep(c(0.2, 0.02), each = 20))
  pooled <- quick_pool(fit_choices(maxent_learner(3), rough, in_groups(responses)), gamma ~ group)
  effects <- subset(tidy(pooled, effects = "fixed"), term == "groupb")
  expect_true(effects$conf.low[1] < 0 && effects$conf.high[1] > 0)
  expect_true(effects$own.low[2] < -0.18 && -0.18 < effects$own.high[2] && effects$own.high[2] < 0)
  expect_gt(subset(tidy(pooled, effects = "guessing"), term == "groupb")$conf.low, 0)
})

test_that("an effect between stimuli has the variance that dropping each stimulus in turn shows", {
  withr::local_seed(3)
  responses <- appealing_choices(rough, 40, 5, rep(0.7, 40), 0)
  responses$group <- c("a", "b")[1 + as.integer(responses$trial) %% 2]
  pooled <- quick_pool(fit_choices(maxent_learner(5), rough, responses), gamma ~ group, lapse = FALSE)
  effect_without <- function(trial) {
    everyone <- transform(responses[responses$trial != trial, ], participant = "all")
    diff(log(fit_choices(maxent_learner(5), rough, everyone, by = "group")$estimates$gamma))
  }
  jackknife <- sd(sapply(unique(responses$trial), effect_without)) * 44 / sqrt(45)
  expect_near(tidy(pooled, effects = "fixed")$std.error[2] / jackknife, 1, 0.25)
  expect_output(print(pooled), "stimuli being a sample")
  between_people <- quick_pool(fit_choices(maxent_learner(5), rough, in_groups(responses[1:3])), gamma ~ group)
  expect_null(between_people$hierarchy[["stimulus_terms"]])
  two <- responses[responses$trial %in% 1:2, ]
  expect_message(quick_pool(fit_choices(maxent_learner(5), rough, two), gamma ~ group), "these stimuli only")
})

test_that("guessers are found, predicted and simulated as guessers", {
  responses <- simulate_choices(maxent_learner(3), rough, 12, rep(c(0, 2), c(3, 9)), seed = 1)
  fit <- fit_choices(maxent_learner(1:10), rough, responses)
  pooled <- quick_pool(fit)
  expect_equal(as.data.frame(pooled)$p_guessing > 0.5, rep(c(TRUE, FALSE), c(3, 9)))
  expect_near(subset(predict(pooled), participant == "simulated_01")$probability, rep(1 / 3, 135), 1e-12)
  again <- fit_choices(maxent_learner(3), rough, simulate(pooled, 5, seed = 1))
  expect_equal(unname(coef(again)[, "gamma"] < 0.1), rep(c(TRUE, FALSE), c(3, 9)))
  expect_equal(as.data.frame(quick_pool(fit, guessing = FALSE))$p_guessing, numeric(12))
})

test_that("effects do not depend on the units or coding of a predictor", {
  responses <- in_groups(rough_responses)
  responses$age <- 20 + 3 * (as.integer(factor(responses$participant)) %% 5)
  effects <- function(responses, formula) {
    pooled <- pool_participants(fit_choices(maxent_learner(8), rough, responses), formula, effective_size = 1000)
    with(tidy(pooled, effects = "fixed"), cbind(estimate, std.error))
  }
  years <- effects(responses, gamma ~ group * age)
  born <- effects(transform(responses, age = 12 * (2000 - age)), gamma ~ 0 + group + group:age)
  expect_near((-12 * born[3, 1] - years[3, 1]) / years[3, 2], 0, 0.2)
  expect_near(12 * born[3, 2] / years[3, 2], 1, 0.1)
})

test_that("lessons, mixtures, drawings and custom learners take formulas", {
  withr::local_seed(1)
  expect_covers <- function(pooled, name, truth) {
    effect <- subset(tidy(pooled, effects = "fixed", conf.level = 0.99), term == "groupb" & parameter == name)
    expect_true(0 < effect$conf.low && effect$conf.low < truth && truth < effect$conf.high)
  }
  two <- function(values) rep(values, each = 5)
  tasks <- random_tasks(reference_task(learner = gp_learner(rbf_kernel(1.5), 0.1, free = "lengthscale")), 8, seed = 1)
  lessons <- in_groups(simulate_lessons(uncertainty_teacher(), tasks, 10, 5, lengthscale = two(c(1, 3))))
  fit <- fit_lessons(uncertainty_teacher(), tasks, lessons, "known", lapse = FALSE)
  expect_covers(quick_pool(fit, lengthscale ~ group), "lengthscale", log(3))

  tasks <- random_tasks(reference_task(), 15, seed = 1)
  mixture <- list(a = uncertainty_teacher(), b = extrema_teacher())
  lessons <- in_groups(simulate_lessons(mixture, tasks, 10, 5, weight_a = two(c(0.25, 0.75))))
  pooled <- quick_pool(fit_lessons(mixture, tasks, lessons, "known", lapse = FALSE), weight_a ~ group)
  expect_covers(pooled, "weight_a", 2 * log(3))
  expect_equal(unname(rowSums(coef(pooled)[, c("weight_a", "weight_b")])), rep(1, 10))

  trials <- series_trials(4)
  level <- custom_learner(function(x, y, new_x, pull) list(mean = 0 * new_x + pull * y[length(y)], sd = 0.1),
    pull = free_parameter(0, 2, link = "identity")
  )
  drawings <- in_groups(simulate_drawings(level, trials, 10, 0.3, pull = two(c(0.5, 1)), source = "mean"))
  expect_covers(quick_pool(fit_drawings(level, trials, drawings, 8, "mean"), pull ~ group), "pull", 0.5)
})

test_that("leaving people out prefers the model that they follow", {
  pooled <- lapply(list(maxent = maxent_learner(), gp = ideal_observer()), function(learner) {
    quick_pool(fit_choices(learner, rough, rough_responses))
  })
  compared <- loo::loo_compare(suppressWarnings(lapply(pooled, loo::loo)))
  # Newer versions of loo name the models in a column, and older ones by the rows.
  expect_equal(as.data.frame(compared)[["model"]] %||% rownames(compared), c("maxent", "gp"))
  expect_lt(compared[2, "elpd_diff"], -2 * compared[2, "se_diff"])
  for (type in c("population", "effects")) expect_draws(autoplot(pooled$maxent, type = type))
  expect_refused(compare_fits(!!!pooled), "loo")
})

test_that("chains that are cut short say so, and a seed gives the same draws", {
  fit <- fit_choices(maxent_learner(), rough, rough_responses)
  expect_warning(short <- pool_participants(fit, max_iterations = 100), "NOT CONVERGED")
  expect_output(print(short), "NOT CONVERGED")
  expect_identical(quick_pool(fit, seed = 3)$draws, quick_pool(fit, seed = 3)$draws)
  expect_false(identical(quick_pool(fit, seed = 3)$draws, quick_pool(fit, seed = 4)$draws))
})

test_that("a formula that cannot work is refused by name", {
  responses <- in_groups(rough_responses)
  person <- as.integer(factor(responses$participant))
  responses[c("twin", "age", "rare", "same")] <- list(responses$group, replace(person, 50, NA), person == 1, 1)
  responses[c("typo", "time")] <- list(replace(responses$group, 5, "b"), seq_along(person))
  fit <- fit_choices(maxent_learner(1:3), rough, responses)
  faults <- list(
    grup = window ~ grup, windw = windw ~ group, "age is missing .* .simulated_02" = window ~ age,
    "deficient rank: twinb" = window ~ group + twin, "of rare has only one" = window ~ rare,
    "same is the same" = gamma ~ same, "own terms" = gamma ~ (1 | group), "on its left" = ~group,
    "typo varies within only .simulated_01" = gamma ~ typo, "values of time" = gamma ~ time
  )
  for (cause in names(faults)) expect_refused(pool_participants(fit, faults[[cause]]), cause)
  expect_refused(pool_participants(fit, iter = 100), "no argument `iter`")
  expect_refused(pool_participants(fit, gamma ~ group, gamma ~ 1), "only one formula")
  expect_refused(pool_participants(fit, priors = list(gamma = c(spread = 1))), "effect_sd")
  expect_refused(pool_participants(fit, priors = list(beta = c(sd = 1))), "beta")
})

test_that("power grows with the effect, between and within people", {
  trials <- roughness_trials(5, seed = 1)
  power <- function(people) {
    study <- estimate_power(
      maxent_learner(3), trials, 16, 1, replicates = 8, effects = gamma ~ group, populations = people
    )
    expect_draws(autoplot(study))
    as.data.frame(study)
  }
  between <- function(ratio) {
    function(n) data.frame(group = c("a", "b"), gamma = c(0.4, 0.4 * ratio) * rlnorm(n, 0, 0.3))
  }
  expect_lte(power(between(1))$power, 0.25)
  expect_gte(power(between(5))$power, 0.85)
  within <- power(function(n) {
    data.frame(participant = rep(1:n, each = 2), group = c("a", "b"), gamma = c(1, 3) * rep(rlnorm(n, -0.7), each = 2))
  })
  expect_equal(within$n, 16)
  expect_near(within$estimate, log(3), 0.3)
})

test_that("pooling lowers the error of gamma and of the window", {
  population <- function(n) list(window = sample(c(1:10, 40), n, TRUE), gamma = rlnorm(n, 0, 0.6))
  errors <- sapply(c(FALSE, TRUE), function(pool) {
    recovery <- recover_parameters(maxent_learner(), rough, 43, 1, replicates = 3, population = population, pool = pool)
    with(as.data.frame(recovery), tapply(pmin(abs(log(estimate / true)), 3), term, mean))
  })
  expect_true(all(errors[, 2] < errors[, 1]))
})
