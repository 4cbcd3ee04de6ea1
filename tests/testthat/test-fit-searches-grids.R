tiles <- expand.grid(x1 = 0:7, x2 = 0:7)
real_grid_picks <- function() utils::read.csv(real_data("grids", "searches.csv"))

test_that("the real grid searchers have the reference likelihood", {
  spatial <- transform(subset(real_grid_picks(), task == "spatial"), y = (y - 50) / 100)
  held <- holding(gamma = 10, bonus = 0.1, pull = 0.3)
  fit <- fit_searches(gp_learner(rbf_kernel(1.5), 0.01, 0), spatial, tiles, ranges = held)
  later <- subset(fit$pointwise, spatial$step[.row] > 1)
  expect_near(sum(later$loglik[later$participant == "p001"]), -521.95749114, 1e-6)
  expect_near(sum(later$loglik), -64302.12991538, 1e-6)
})

test_that("our beliefs give the authors' stored losses under their own rule", {
  theirs <- utils::read.csv(real_data("grids", "author_fits.csv"))
  # bench/real-data/grids.R does this for all of them.
  for (model in c("gp_ucb", "bmt_ucb")) {
    fits <- theirs[theirs$model == model, ][seq(1, 2322, by = 20), ]
    misses <- abs(authors_grid_losses(fits, real_grid_picks(), tiles) - fits$nll)
    expect_gte(mean(misses < 0.01), 0.9)
  }
})

test_that("picks on a grid have the literal likelihood, with every habit", {
  withr::local_seed(1)
  for (i in 1:4) {
    board <- expand.grid(across = 1:sample(3:5, 1), up = 1:4)
    board <- board[sample(nrow(board), nrow(board) - i %% 2), ]
    round <- data.frame(
      participant = 1, trial = 1, step = 1:14, board[c(1, 1, sample(8, 12, TRUE)), ], y = rnorm(14)
    )
    person <- lapply(holding(), function(none) rnorm(1))
    person[c("gamma", "bonus", "lapse")] <- list(runif(1, 0, 3), rnorm(1), runif(1, 0, 0.3))
    learner <- gp_learner(rbf_kernel(c(up = 2, across = 0.8)), 0.3, mean = 0)
    k <- function(a, b) exp(-oracle_distances(a, b, c(0.8, 2))^2 / 2)
    expected <- oracle_grid_picks(round, board, k, 0.3, person)

    fit <- fit_searches(learner, round, board, ranges = person)
    expect_equal(fit$pointwise$loglik, expected, tolerance = 1e-9)
    picked <- subset(predict(fit), chosen)
    expect_equal(log(picked$probability), expected, tolerance = 1e-9)
    expect_equal(c(picked$candidate_across, picked$candidate_up), c(round$across, round$up))
    expect_lt(gradient_error(model_for(fit$model$design, learner), round, person), 1e-5)
  }
})

test_that("people with habits give back a length scale for each input, whatever its units", {
  withr::local_seed(2)
  learner <- gp_learner(rbf_kernel(c(x1 = 1, x2 = 3)), 0.1, 0, free = "lengthscale")
  picks <- habitual_grid_searchers(learner, random_grid_trials(10, tiles), 5)
  fit <- fit_searches(learner, picks, tiles)
  found <- apply(coef(fit)[, c("lengthscale.x1", "lengthscale.x2")], 2, median)
  expect_near(log(found), log(c(1, 3)), 0.3)

  stretch <- function(table) transform(table, x2 = 250 * x2 + 1000)
  first <- stretch(subset(picks, participant == "simulated_1"))
  stretched <- expect_no_message(fit_searches(learner, first, stretch(tiles)))
  expect_near(stretched$estimates$loglik, fit$estimates$loglik[1], 1e-3)
  expect_equal(coef(stretched)[1, 1:2], coef(fit)[1, 1:2] * c(1, 250), tolerance = 0.01)
})

test_that("each round is left out in turn, as by hand, with the field's pseudo-R2", {
  withr::local_seed(3)
  board <- expand.grid(x1 = 1:5, x2 = 1:5)
  learner <- gp_learner(rbf_kernel(1.5), 0.1, 0, free = "lengthscale")
  picks <- habitual_grid_searchers(learner, random_grid_trials(6, board), 2)
  held_out <- cross_validate(gp = fit_searches(learner, picks, board), leave_out = "trial")
  ours <- subset(as.data.frame(held_out, by = "response"), model == "gp")
  expect_equal(ours$fold, as.integer(ours$trial))

  trained <- fit_searches(learner, subset(picks, trial != 3), board)
  offers <- predict(trained, subset(picks, trial == 3), trials = random_grid_trials(6, board))
  by_hand <- log((100 * offers$probability[offers$chosen] + 1 / 25) / 101)
  expect_near(ours$loglik[ours$fold == 3], by_hand, 0.05)

  each <- 1 - c(rowsum(ours$loglik, ours$participant)) / (120 * log(1 / 25))
  expect_equal(as.data.frame(held_out, by = "participant")$pseudo_r2[1:2], each)
  expect_equal(as.data.frame(held_out)$pseudo_r2[1], mean(each))
  expect_match(format(describe_methods(held_out)), "leaving out one trial of each", all = FALSE)
  expect_refused(cross_validate(trained, leave_out = "round"), "leave_out")
  expect_refused(cross_validate(trained, leave_out = "participant"), "never changes")
  expect_refused(cross_validate(trained, folds = 3, leave_out = "trial"), "not both")
})

test_that("a fit on a grid simulates what was revealed, and its features get data frames", {
  withr::local_seed(4)
  board <- expand.grid(row = 1:4, size = c(10, 20, 30))
  learner <- gp_learner(rbf_kernel(c(row = 2, size = 20)), 0.1, 0)
  same_row <- list(same = function(candidates, x) candidates$row %in% x$row[1])
  trials <- random_grid_trials(8, transform(board, size = size / 10), picks = 12)
  functions <- transform(as.data.frame(trials), size = 10 * size)
  trials <- search_trials(functions, 12, noise_sd = 0.05, inputs = c("row", "size"))
  picks <- simulate_searches(learner, trials, 4, gamma = 1, same = 2, features = same_row)
  fit <- fit_searches(learner, picks, board, features = same_row)
  expect_near(mean(fit$estimates$same), 2, 0.5)

  both <- merge(picks[-1], simulate(fit)[-1], by = c("trial", "row", "size"))
  expect_gt(cor(both$y.x, both$y.y), 0.9)
  check <- check_predictions(fit, 5)
  in_corner <- mean(picks$row %in% c(1, 4) & picks$size != 20)
  expect_equal(check$observed[check$statistic == "share of picks in a corner"], in_corner)
})

test_that("faulty picks on a grid are refused by name and row", {
  steps <- data.frame(participant = 1, trial = 1, step = 1:4, x1 = c(0, 1, 1, 7), x2 = 3, y = 1:4)
  fit <- function(steps, board = tiles, learner = gp_learner(rbf_kernel(), 0.1)) {
    fit_searches(learner, steps, board)
  }
  expect_refused(fit(steps[-5]), "no column x2")
  expect_refused(fit(steps, 0:7), "no column x.*data frame")
  expect_refused(fit(transform(steps, x2 = c(3, 8, 3, 3))), "not among the candidates.*row 2.*1, 8")
  expect_refused(fit(steps, tiles[-32, ]), "not among the candidates.*row 4")
  expect_refused(fit(transform(steps, x2 = c(3, NA, 3, 3))), "but not all in row 2")
  expect_refused(fit(steps, learner = maxent_learner()), "MaxEnt.*needs one input")
  expect_equal(logLik(fit(transform(steps, x1 = x1 + 1e-5))), logLik(fit(steps)))
})

test_that("the prior leaves room for a strong pull on a small grid", {
  withr::local_seed(1)
  tiles <- expand.grid(x1 = 1:5, x2 = 1:5)
  rewards <- data.frame(tiles, trial = rep(1:6, each = 25), y = rnorm(150))
  trials <- search_trials(rewards, picks = 10, inputs = c("x1", "x2"))
  learner <- gp_learner(rbf_kernel(1), 0.3, 0)
  picks <- simulate_searches(learner, trials, 12, gamma = 1, pull = rep(c(1.2, 0.1), each = 6))
  others <- c("revisit", "stay", "momentum", "ends", "repetition", "corners", "straight", "lapse")
  fit <- fit_searches(learner, in_groups(picks), tiles, ranges = rlang::rep_named(others, list(0)))
  effects <- tidy(pool_participants(fit, pull ~ group, effective_size = 100), effects = "fixed")
  effect <- subset(effects, parameter == "pull" & term == "groupb")
  expect_true(effect$conf.low < -1.1 && -1.1 < effect$conf.high)
})
