test_that("links equal base R's functions, and keep the names and the shape of their values", {
  links <- list(
    log = log, logit = function(value) qlogis((value - 0.2) / 2.8), asinh = asinh, identity = c
  )
  values <- matrix(c(0.2, 0.5, 1, 2.9, 3, NA), 2, dimnames = list(c("a", "b"), NULL))
  for (link in names(links)) {
    parameter <- continuous_parameter(c(0.2, 3), 1, link)
    latent <- to_link(parameter, values)
    expect_equal(c(latent), c(links[[link]](values)))
    expect_equal(from_link(parameter, latent), values)
  }
  expect_equal(to_link(discrete_parameter(1:2, "log"), c(0, 1L, Inf)), c(-Inf, 0, Inf))
})

test_that("a researcher's parameter can't take a name that a table or a simulation uses", {
  learner_with <- function(name) {
    predict <- function(x, y, new_x, ...) list(mean = 0 * new_x, sd = 1)
    rlang::exec(custom_learner, predict = predict, !!name := 1:2)
  }
  trials <- typicality_trials(n = 4, seed = 1)
  responses <- simulate_choices(maxent_learner(2), trials, 2, gamma = 1, seed = 1)
  learner <- learner_with("own")
  tables <- list(
    as.data.frame(fit_choices(learner, trials, responses)), score_options(learner, trials)
  )
  columns <- c(unlist(lapply(tables, names)), fit_columns, "condition")

  simulators <- grep("^simulate_", getNamespaceExports("funclearn"), value = TRUE)
  arguments <- unlist(lapply(simulators, function(name) names(formals(name))))
  priors <- c("guessing", "correlation")

  # Only a search has a bonus and a pull, and its model refuses those.
  allowed <- c("own", "...", "bonus", "pull")
  for (name in setdiff(c(columns, arguments, priors), allowed)) {
    expect_refused(learner_with(name), sprintf('already use the name "%s"', name))
  }
  searches <- random_search_trials(1)
  for (name in c("bonus", "pull")) {
    expect_refused(simulate_searches(learner_with(name), searches, 1, 1), "already use the name")
  }
})
