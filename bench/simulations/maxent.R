source("bench/common.R")
set.seed(1)

table_head(
  "Coverage of MaxEnt's 95% intervals, 500 autoregressions", "Points", "Behind", "In gaps", "Ahead"
)
for (n in c(50, 200)) {
  hidden <- list(1:10, round(n * c(0.2, 0.5, 0.8)) + rep(1:5, each = 3), n + 11:20)
  seen <- setdiff(seq_len(n + 20), unlist(hidden))
  covered <- replicate(500, {
    y <- arima.sim(list(ar = c(1.3, -0.6)), n + 20)
    believed <- predict(learn(maxent_learner(2), seen, y[seen]), unlist(hidden))
    tapply(
      abs(y[believed$x] - believed$mean) < qnorm(0.975) * believed$sd, rep(1:3, lengths(hidden)),
      mean
    )
  })
  table_row(n, percent(rowMeans(covered)))
}
