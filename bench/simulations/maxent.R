source("bench/common.R")
set.seed(1)

table_head("Coverage of MaxEnt's 95% intervals, 1,000 autoregressions", "Points", "Behind", "In gaps", "Ahead")
for (n in c(100, 400)) {
  hidden <- list(1:10, round(n * c(0.2, 0.5, 0.8)) + rep(1:5, each = 3), n + 11:20)
  seen <- setdiff(seq_len(n + 20), unlist(hidden))
  covered <- replicate(1000, {
    y <- arima.sim(list(ar = c(1.3, -0.6)), n + 20)
    belief <- learn(maxent_learner(2), seen, y[seen])
    vapply(hidden, function(at) {
      predicted <- predict(belief, at)
      mean(abs(y[at] - predicted$mean) < qnorm(0.975) * predicted$sd)
    }, numeric(1))
  })
  table_row(n, percent(rowMeans(covered)))
}

table_head("Uneven x: points held out of 300 noisy Matern curves", "Points", "Coverage", "RMSE", "The true GP's")
truth <- gp_learner(matern_kernel(1.5, lengthscale = 1), noise_sd = 0.1)
for (n in c(30, 100)) {
  results <- replicate(300, {
    x <- c(0, 10, runif(n + 8, 0, 10))
    y <- simulate(learn(truth, numeric(), numeric()), x = x, noise = TRUE)$y
    seen <- seq_len(n)
    belief <- learn(maxent_learner(), x[seen], y[seen])
    ours <- predict(belief, x[-seen])
    ideal <- predict(learn(truth, x[seen], y[seen]), x[-seen])
    covered <- abs(y[-seen] - ours$mean) < qnorm(0.975) * sqrt(ours$sd^2 + belief$noise_sd^2)
    c(mean(covered), mean((y[-seen] - ours$mean)^2), mean((y[-seen] - ideal$mean)^2))
  })
  table_row(n, percent(mean(results[1, ])), round(sqrt(rowMeans(results[2:3, ])), 2))
}
