test_that("the simulated population resembles the paper's, over several seeds", {
  analyses <- lapply(1:4, function(seed) analyse_experiment("roughness", seed = seed))
  over_seeds <- function(measure) mean(sapply(analyses, measure))
  expect_equal(sapply(analyses, function(each) each$clusters$k), rep(2, 4))
  expect_near(over_seeds(function(each) mean(each$rates$rate)), 0.78, 0.03)
  expect_near(over_seeds(function(each) sum(each$clusters$members$cluster == 1)), 33, 1)
  expect_near(over_seeds(function(each) as.data.frame(each)$loglik_mean[1]), -0.305, 0.05)
  expect_near(over_seeds(function(each) as.data.frame(each)$loglik_mean[2]), -0.685, 0.05)
  maxent_wins <- function(each) {
    papers_fits <- each$fits[c("maxent", "gp", "guessing")]
    as.data.frame(compare_fits(!!!papers_fits, margin = 0))$wins_bic[1]
  }
  expect_gte(over_seeds(maxent_wins), 40)
})

test_that("every figure draws, and those of simulated people say so", {
  for (experiment in c("roughness", "typicality")) {
    analysis <- analyse_experiment(experiment, seed = 1)
    expect_output(print(analysis), "no evidence about people")
    for (figure in c("people", "windows", "comparison")) {
      expect_match(autoplot(analysis, figure)$labels$caption, "simulated")
    }
    points <- ggplot2::layer_data(autoplot(analysis, "windows"))
    expect_equal(points$x, as.data.frame(analysis$fits$maxent)$window)
    expect_equal(points$y, analysis$rates$rate)
    tiles <- ggplot2::layer_data(autoplot(analysis, "models"), 2)
    expect_equal(sort(tiles$label), sort(sprintf("%.2f", as.array(analysis$model_confusions))))
    dir <- withr::local_tempdir()
    expect_true(all(file.size(save_figures(analysis, dir, "pdf")) > 1000))
    expect_refused(save_figures(analysis, dir, "pdf"), "overwrite")
  }
})

test_that("a user's responses are analysed as they are", {
  real <- transform(rough_responses, participant = sub("simulated_", "p", participant))
  analysis <- analyse_experiment("roughness", rough, real, seed = 1)
  expect_equal(analysis$fits$gp, fit_choices(ideal_observer(), rough, real))
  expect_null(autoplot(analysis, "windows")$labels$caption)
  expect_refused(analyse_experiment(responses = real), "trials")
})

test_that("a Gaussian process that seeks the typical option does not pass for MaxEnt", {
  trials <- roughness_trials(seed = 1)
  responses <- simulate_choices(ideal_observer("typicality"), trials, 30, 1, lapse = 0.05, seed = 1)
  analysis <- suppressMessages(analyse_experiment("roughness", trials, responses, seed = 1))
  expect_match(tidy(analysis$comparison)$model[1], "^typical gp")
})

test_that("a saved figure of many clusters has room for each row of them", {
  analysis <- analyse_experiment("roughness", rough, rough_responses, seed = 1)
  saved_height <- function(k) {
    analysis$clusters <- cluster_participants(analysis$confusions, k, seed = 1)
    path <- grep("people", save_figures(analysis, withr::local_tempdir()), value = TRUE)
    # A PNG's sixth group of four bytes is its height in dots.
    readBin(path, "integer", 6, endian = "big")[6]
  }
  expect_gt(saved_height(6), 2 * saved_height(2))
})
