printed <- function(object) one_line(paste(utils::capture.output(print(object)), collapse = " "))

# No names from R, operators, infinities or scientific notation.
expect_prose <- function(text) expect_no_match(text, "[_=~*+`]|\\bInf\\b|\\de[-+]\\d|lengthscale")

test_that("a printed fit states its kernel, fixed values, ranges and options", {
  learner <- gp_learner(
    matern_kernel(1.5, 7, variance = 3), 0.25, mean = 0.5, free = "lengthscale", jitter = 1e-8
  )
  fit <- fit_choices(
    learner, rough, rough_responses, ranges = list(lengthscale = c(2, 30), gamma = 0.125)
  )
  for (part in c(
    "nu = 1.5", "variance = 3", "noise_sd = 0.25", "mean = 0.5", "jitter = 1e-08",
    "likelihood rule", "Searched: lengthscale 2 to 30", "Held: gamma = 0.125", "lapse = FALSE",
    "log-likelihood"
  )) {
    expect_match(printed(fit), part, fixed = TRUE)
  }
  expect_no_match(printed(fit), "lengthscale = 7")
  ideal <- fit_choices(ideal_observer(), rough, rough_responses)
  expect_match(printed(ideal), "condition 4, matern(nu = 4", fixed = TRUE)
  estimating <- gp_learner(
    rbf_kernel(2, 5), 0.3, estimate = TRUE, fixed = c("lengthscale", "noise_sd")
  )
  expect_match(format(estimating), "each prompt but for lengthscale = 2, noise_sd = 0.3$")
})

test_that("the methods name every model of a comparison, and cite what they use and no more", {
  maxent <- fit_choices(maxent_learner(2:6), rough, rough_responses)
  gp <- fit_choices(gp_learner(rbf_kernel(4), 0.3), rough, rough_responses, lapse = TRUE)
  methods <- describe_methods(
    compare_fits(Entropy = maxent, GP = gp), cross_validate(Entropy = maxent, GP = gp, folds = 3)
  )
  for (part in c(
    "540 choices of 12 simulated participants", "window (from 2 to 6)", "length scale 4",
    "lapse rate (from 0 to 1)", "model \"guessing\"", "lowest by 2 or more", "in 3 folds",
    "(Segert & Cohen, 2022)"
  )) {
    times <- if (startsWith(part, "(")) 2 else 1
    expect_length(gregexpr(part, methods[1], fixed = TRUE)[[1]], times)
    expect_match(methods[1], part, fixed = TRUE)
  }
  expect_no_match(methods[1], "extension")
  expect_prose(methods[1])
  expect_equal(sub("[, ].*", "", methods[-1]), c("Rasmussen", "Segert", "The"))
  expect_no_match(describe_methods(gp)[1], "BIC|Segert")
  pooled <- pool_participants(maxent, effective_size = 50)
  expect_match(describe_methods(pooled)[1], "hierarchical Bayesian")
  expect_refused(describe_methods(), "needs a study, a fit")
  expect_refused(describe_methods(gp, maxent_learner()), "argument 2")
})

test_that("every kind of fit has its own sentence, and every citation a reference", {
  tasks <- random_tasks(reference_task(), 3, seed = 1)
  lessons <- simulate_lessons(spread_teacher(), tasks, 2, 1, seed = 1)
  trials <- delosh_trials("linear", 2, seed = 1)
  steps <- simulate_predictions(exam_learner(), trials, 2, 5, seed = 1)
  searcher <- gp_learner(rbf_kernel(2), 0.1, 0)
  picks <- withr::with_seed(1, simulate_searches(searcher, random_search_trials(4), 2, 2))
  texts <- list(
    "Malaviya" = fit_lessons(optimal_teacher("greedy"), tasks, lessons, "unknown"),
    "DeLosh" = fit_predictions(exam_learner(), steps),
    "Wu" = fit_searches(searcher, picks, 1:20)
  )
  for (author in names(texts)) {
    methods <- describe_methods(texts[[author]])
    expect_match(methods[1], paste0("\\(", author))
    expect_equal(sum(startsWith(methods, author)), 1)
    expect_prose(methods[1])
  }
  gp <- gp_learner(rbf_kernel(), 0.1)
  agents <- list(
    maxent_learner(), gp, ideal_observer(), compositional_learner(), alm_learner(), exam_learner(),
    pedagogical_learner(gp, error_teacher(), 1, 1:3), optimal_teacher()
  )
  ideas <- vapply(agents, agent_idea, "")
  cited <- regmatches(ideas, gregexpr("[A-Z][^()]*, \\d{4}(?=\\))", ideas, perl = TRUE))
  expect_true(all(lengths(cited) > 0))
  cited <- unlist(cited)
  expect_equal(setdiff(cited, names(references)), character())
})

test_that("the methods say only what was done", {
  withr::local_seed(1)
  learner <- gp_learner(rbf_kernel(2), 0.1, 0, free = "lengthscale")
  picks <- simulate_searches(learner, random_search_trials(4), 2, 2)
  fit <- fit_searches(learner, picks, 1:20, ranges = list(lengthscale = 2, stay = 0))
  held <- describe_methods(fit)[1]
  expect_match(held, "We held the length scale at 2 and the bias to stay at 0")
  expect_match(held, "whether it had been revealed")
  expect_no_match(held, "its length scale|whether it was the last pick")
  baseline <- describe_methods(fit_searches(guessing_learner(), picks, 1:20))[1]
  expect_match(baseline, "distance from the last pick")
  expect_no_match(baseline, "equally good|inverse temperature")
  drawings <- simulate_drawings(maxent_learner(2), series_trials(3), 4, 1)
  fit <- fit_drawings(maxent_learner(2), series_trials(3), drawings)
  pooled <- suppressWarnings(
    pool_participants(fit, chains = 2, max_iterations = 100, effective_size = 50)
  )
  worst <- max(pooled$convergence$table$rhat)
  expect_prose(describe_methods(pooled)[1])
  verdict <- sprintf("NOT converged: R-hat was as high as %.3f", worst)
  expect_match(describe_methods(pooled)[1], verdict)
})

test_that("tables round a column alike, and hide no small number", {
  expect_equal(aligned(c(1.23456, 20.5, Inf, 0.5)), c("1.23", "20.50", "Inf", "0.50"))
  expect_equal(aligned(c(3, 40)), c("3", "40"))
  expect_equal(aligned(c(0.02, 0.04, 0)), c("0.02", "0.04", "0.00"))
  expect_equal(aligned(c(1234.5, 2000.1, 0.00123456)), c("1230", "2000", "0.00123"))
  fit <- fit_choices(maxent_learner(2), rough, rough_responses)
  decimal_points <- printed(fit)
  withr::local_options(OutDec = ",")
  expect_equal(expect_silent(printed(fit)), decimal_points)
})

test_that("scale parameters get log axes, labelled with their own values", {
  fit <- fit_choices(maxent_learner(), rough, rough_responses, lapse = TRUE)
  built <- ggplot2::ggplot_build(autoplot(fit))
  heights <- split(built$data[[1]]$y, built$data[[1]]$PANEL)
  expect_equal(unname(heights[2:3]), list(log10(fit$estimates$gamma), fit$estimates$lapse))
  axis <- built$layout$panel_params[[1]]$y
  expect_equal(as.numeric(axis$get_labels()), 10^axis$get_breaks())
  axis <- built$layout$panel_params[[3]]$y
  expect_equal(as.numeric(axis$get_labels()), axis$get_breaks())
})

test_that("a message about the responses is given for the first model, and not for its rivals", {
  responses <- replace(rough_responses, cbind(17, match("choice", names(rough_responses))), NA)
  expect_message(fit_choices(maxent_learner(2), rough, responses), "Left out 1 row")
  expect_silent(fit_choices(maxent_learner(3), rough, responses))
  expect_message(fit_choices(maxent_learner(2), rough, responses), "Left out 1 row")
  expect_message(fit_choices(maxent_learner(3), rough, responses[-1, ]), "Left out 1 row")
})

test_that("every refusal of a size has that class", {
  belief <- learn(maxent_learner(2), 1:20, sin(1:20))
  expect_error(predict(belief, 1e6), "20,000 grid steps", class = "funclearn_error_size")
  expect_error(maxent_learner(1001), class = "funclearn_error_size")
  expect_error(teach(random_teacher(), reference_task(), 1001), class = "funclearn_error_size")
  expect_error(learn(maxent_learner(), 1:3, c(1, 2, 1e101)), class = "funclearn_error_size")
  expect_refused(learn(maxent_learner(), as.Date("2020-01-01") + 1:9, 1:9), "as.numeric")
})

test_that("a learner's own words are never rewritten", {
  predict_zero <- function(x, y, new_x) list(mean = 0 * new_x, sd = 1)
  own <- custom_learner(predict_zero, name = "rbf by least squares")
  text <- describe_methods(fit_choices(own, rough, rough_responses))[1]
  expect_match(text, "our own (rbf by least squares)", fixed = TRUE)
})

test_that("a kernel is put in words, with the values that were not fitted", {
  kernel <- rbf_kernel(2) * periodic_kernel(7) + matern_kernel(0.5)
  expect_equal(
    agent_settings(gp_learner(kernel, 1e-5, free = c("mean", "periodic.lengthscale"))),
    c(
      paste(
        "the sum of the product of a radial basis function kernel (length scale 2, variance 1) and",
        "a periodic kernel (period 7, variance 1), and a Matern kernel (smoothness 0.5, length",
        "scale 1, variance 1)"
      ),
      "a presumed noise SD of 0.00001"
    )
  )
})

test_that("formulas and their coefficients are put in words", {
  responses <- transform(rough_responses, number = as.integer(factor(participant)))
  responses <- transform(responses, age_group = c("old", "young")[number %% 2 + 1])
  fit <- fit_choices(maxent_learner(2), rough, responses)
  pooled <- suppressWarnings(pool_participants(
    fit, gamma ~ relevel(age_group, "young") * log(number),
    chains = 2, max_iterations = 100, effective_size = 50
  ))
  text <- describe_methods(pooled)[1]
  expect_prose(text)
  expect_match(text, "age group, log number and the interaction of age group and log number")
  terms <- unique(population_summary(pooled, "fixed")$term)
  expect_equal(coefficients_in_words(pooled, terms[-1]), c(
    "age group: old vs. young", "one unit of log number",
    "age group: old vs. young by one unit of log number"
  ))
})

test_that("models that were compared, and in part cross-validated, are introduced once", {
  responses <- simulate_choices(maxent_learner(2), rough, 4, gamma = 1, seed = 1)
  fit <- function(learner) fit_choices(learner, rough, responses, lapse = TRUE)
  fits <- list(a = fit(maxent_learner(1:3)), b = fit(maxent_learner(1:3, "burg")))
  comparison <- compare_fits(!!!fits, c = fit(ideal_observer()))
  held_out <- cross_validate(!!!fits, seed = 1)
  text <- describe_methods(held_out, comparison, model_frequencies(comparison))[1]
  expect_length(gregexpr('The model "a" was', text, fixed = TRUE)[[1]], 1)
  expect_match(text, 'The model "a" was.*The model "c" was.*importance sampling')
  expect_match(text, 'We cross-validated "a", "b" and "guessing" in 5 folds')

  overlapping <- compare_fits(a = fits$a, c = fit(ideal_observer()), add_guessing = FALSE)
  text <- describe_methods(held_out, overlapping)[1]
  expect_equal(
    sort(regmatches(text, gregexpr('(?<=The model ")\\w+', text, perl = TRUE))[[1]]),
    c("a", "b", "c", "guessing")
  )
})

test_that("settings that differ between tasks are given with the tasks' names", {
  task <- function(variance) reference_task(learner = gp_learner(rbf_kernel(1, variance), 0.1, 0))
  tasks <- lapply(c(e = 2, d = 3, c = 4, b = 5, a = 6, f = 6), task)
  lessons <- simulate_lessons(error_teacher(), tasks, 1, beta = 2, seed = 1)
  text <- describe_methods(fit_lessons(error_teacher(), tasks, lessons, "known"))[1]
  expect_match(text, '(variance 6) in tasks "a", "f"; ', fixed = TRUE)
  expect_match(text, '(variance 5) in task "b"; ', fixed = TRUE)
  expect_match(text, "settings of their own in the other tasks; a presumed noise SD of 0.1")
  expect_length(gregexpr("Rasmussen", text)[[1]], 1)
})

test_that("a model that was compared and pooled is introduced once, with its groups", {
  responses <- transform(rough_responses, group = ifelse(participant < "simulated_06", "b", "a"))
  fit <- fit_choices(maxent_learner(2), rough, responses)
  comparison <- compare_fits(Ours = fit, by = "group")
  pooled <- suppressWarnings(
    pool_participants(fit, gamma ~ group, chains = 2, max_iterations = 100, effective_size = 50)
  )
  text <- describe_methods(comparison, pooled, model_frequencies(comparison, by = "group"))[1]
  expect_length(gregexpr("was the maximum-entropy learner", text)[[1]], 1)
  expect_match(text, 'We fitted "Ours" as a hierarchical')
  expect_match(text, '"a" (7 participants) and "b" (5 participants)', fixed = TRUE)
  expect_match(text, "share of the population within each group")
  expect_prose(text)
})

test_that("the methods count who was left out, and why", {
  plan <- study(task_block(roughness_trials(1, seed = 1), "main", attention_checks = 1))
  dir <- simulate_study(plan, maxent_learner(2), 10, tempfile(), failed_checks = 0.4, seed = 1)
  flow <- participant_flow(suppressMessages(exclude_participants(read_study(dir))))
  text <- describe_methods(flow)[1]
  expect_match(text, paste("10 simulated .* who started, we analysed", sum(flow$analysed)))
  expect_match(text, paste(sum(!flow$analysed), "(failed attention checks)"), fixed = TRUE)
})

test_that("a whole analysis is described by its comparison and its clusters", {
  analysis <- analyse_experiment("roughness", rough, rough_responses, seed = 1)
  methods <- describe_methods(analysis)
  expect_equal(methods, describe_methods(analysis$comparison, analysis$clusters))
  expect_match(methods[1], paste("into", analysis$clusters$k, "clusters .* from 2 to 8"))
  expect_prose(methods[1])
  chosen <- describe_methods(cluster_participants(analysis$confusions, k = 3, seed = 1))[1]
  expect_no_match(chosen, "silhouette")
})
