test_that("a trial on which the models disagree is picked first", {
  curves <- rbind(
    one_trial(0, a = 0, b = -9, trial = "agree"), one_trial(0, a = 0, b = 3, trial = "differ"),
    one_trial(0, a = 1, b = 1, trial = "tie")
  )
  learners <- list(low = scoring_learner(), high = gp_learner(white_kernel(), mean = 3))
  fixed <- function(n) list(gamma = 0.5)
  chosen <- select_trials(
    learners, choice_trials(curves), 1, populations = list(low = fixed, high = fixed)
  )
  expect_equal(chosen$selection, data.frame(trial = "differ", overlap = 2 * sqrt(dlogis(2.25))))
})

test_that("chosen trials tell models apart better than twice as many random ones", {
  pool <- roughness_trials(60, seed = 1)
  learners <- list(maxent = maxent_learner(1:10), gp = ideal_observer("typicality"))
  population <- function(n) list(gamma = rlnorm(n, log(0.9), 0.6))
  populations <- list(maxent = population, gp = population)
  accuracy <- function(trials) {
    recovery <- recover_models(learners, trials, 200, 1, replicates = 1, populations = populations)
    with(as.data.frame(recovery), mean(participants[truth == fitted]))
  }
  random <- withr::with_seed(1, replicate(5, accuracy(subset(pool, trial %in% sample(180, 30)))))
  expect_gt(accuracy(select_trials(learners, pool, 15, seed = 1, populations)), mean(random))
})
