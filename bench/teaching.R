# Finding the best lesson, beside its utility in plain R.

source("bench/common.R")

f <- function(x) x * sin(x)
known <- c(2.93, 6.17)
learner <- gp_learner(rbf_kernel(1.5), noise_sd = 0.1)
grid <- seq(0, 10, by = 0.1)

plain_utility <- function(taught) {
  k <- function(a, b) exp(-outer(a, b, "-")^2 / (2 * 1.5^2))
  seen <- c(known, taught)
  gain <- k(grid, seen) %*% solve(k(seen, seen) + diag(0.01, length(seen)))
  error <- gain %*% f(seen) - f(grid)
  factor <- chol(diag(101) + 2 * (k(grid, grid) - gain %*% k(seen, grid)) / 101)
  -sum(log(diag(factor))) - sum(backsolve(factor, error, transpose = TRUE)^2) / 101
}

optimal <- function(n) {
  teach(optimal_teacher("exhaustive"), teaching_task(f, grid, known, learner), n)
}
stopifnot(abs(optimal(3)$log_utility - plain_utility(optimal(3)$x)) < 1e-8)

race_head("Teaching")
race_row(
  "The best 3 of 101 candidates (166,650 sets)", seconds(optimal(3)),
  "100 utilities in plain R", seconds(for (i in 1:100) plain_utility(c(1, 5, 9)))
)

cost_head("Teaching at scale")
search <- function(candidates, n) {
  grid <- seq(0, 10, length.out = candidates)
  task <- teaching_task(
    function(x) x * sin(x), grid, c(2.93, 6.17), gp_learner(rbf_kernel(1.5), 0.1)
  )
  teach(optimal_teacher(), task, n, seed = 1)$x
}
cost_row("The best 5 of 101 candidates, exhaustive", isolated(search, 101, 5))
cost_row("3 of 2,000 candidates and targets, by exchange", isolated(search, 2000, 3))
