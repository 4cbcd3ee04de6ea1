# Runs `code` in a function that also holds an address. The function of x that it makes must give
# the same answers after it was copied and saved, and must not take the address with it.
expect_contained <- function(code) {
  frame <- list2env(list(emails = "someone@example.org"), parent = globalenv())
  frame$points <- data.frame(x = 1:6, y = c(1, 4, 8, 17, 25, 37))
  original <- eval(substitute(code), frame)
  saved <- serialize(gp_learner(rbf_kernel(), mean = original), NULL)
  testthat::expect_length(grepRaw("example.org", saved), 0)
  testthat::expect_equal(unserialize(saved)$trend(c(2.5, 4)), original(c(2.5, 4)))
}

test_that("a fitted model does not bring the function in which it was made", {
  expect_contained({
    y <- emails
    power <- 2
    bent <- function(x) sqrt(x)
    model <- lm(y ~ bent(x) + I(x^power), points)
    function(x) predict(model, data.frame(x))
  })
  expect_contained({
    x <- points$x
    y <- points$y
    model <- glm(y ~ x, family = poisson)
    function(x) predict(model, data.frame(x))
  })
  expect_contained({
    bent <- function(x, power) x^power
    model <- nls(y ~ bent(x, power), points, list(power = 2))
    function(x) predict(model, data.frame(x))
  })
  expect_contained({
    model <- do.call(loess, list(y ~ x, points, span = 2))
    function(x) predict(model, data.frame(x))
  })
})

test_that("nor does an environment in a classed list, an attribute, the dots or the code", {
  expect_contained({
    slope <- 2
    line <- structure(list(at = function(x) slope * x), class = "line")
    function(x) line$at(x)
  })
  expect_contained({
    slope <- structure(2, made_by = y ~ x, check = function() TRUE)
    function(x) c(slope) * x
  })
  expect_contained({
    make <- function(...) function(x) (..1)(x)
    make(function(x) 2 * x)
  })
  expect_contained(eval(bquote(function(x) .(function(z) 2 * z)(x))))
  expect_contained({
    store <- new.env()
    store$self <- store
    store$slope <- 2
    makeActiveBinding("double", function() 2 * store$slope, store)
    function(x) store$self$double * x
  })
})

test_that("editing a data.table in place changes no fit, design, belief or learner", {
  table <- data.table::data.table(
    participant = "a", trial = 1, step = c(1, 2, 3, 4), x = c(1, 2, 3, 4), y = c(1, 3, 2, 5),
    response = c(2, 2, 3, 3), curve = c("prompt", "prompt", "drawing", "drawing"), age = 20
  )
  learner <- gp_learner(rbf_kernel(), 0.1)
  task <- teaching_task(table$y, table$x, NULL, learner, candidates = table$x)
  made <- list(
    task, learn(learner, table$x, table$y), fit_predictions(learner, table),
    prediction_trials(table), search_trials(table, 1), drawing_trials(table),
    lesson_trials(task, table), teaching_task(sin, 0:6, table$x, learner),
    gp_learner(rbf_kernel(), mean = function(x) table$y[x])
  )
  before <- unserialize(serialize(made, NULL))
  for (column in names(table)) data.table::set(table, 1L, column, table[[column]][4])
  data.table::set(table, 2L, c("participant", "age"), list("b", 99))
  data.table::setnames(table, "age", "years")
  expect_equal(made[-9], before[-9])
  expect_equal(made[[9]]$trend(1:4), c(1, 3, 2, 5))
})
