source("bench/real-data/data.R")

rmse <- function(a, b) signif(sqrt(mean((a - b)^2)), 3)

series <- list(
  Nile, LakeHuron, lynx, log(lynx), sunspot.year, AirPassengers, log(AirPassengers), nottem, co2,
  USAccDeaths, ldeaths, WWWusage, BJsales, lh, nhtemp, UKgas, airmiles, uspop, discoveries, austres
)
margins <- unlist(lapply(series, function(y) {
  x <- c(time(y))
  vapply(c(Inf, 1.5), function(nu) {
    ours <- learn(gp_learner(matern_kernel(nu), estimate = TRUE), x, y)
    ours$loglik - sklearn_fit(x, y, nu, restarts = 5)$loglik
  }, numeric(1))
}))
table_head("Log marginal likelihood, less scikit-learn's", "Fits", "Least", "Median", "Greatest")
table_row(length(margins), signif(quantile(margins, 0:2 / 2), 2))

table_head(
  "Forecasting the last two years", "Series", "Structure", "Period nearest a year", "RMSE",
  "RMSE of the year before"
)
seasonal <- list(co2 = c(co2), "log AirPassengers" = c(log(AirPassengers)), nottem = c(nottem))
for (name in names(seasonal)[1:2]) {
  y <- seasonal[[name]]
  future <- length(y) - 23:0
  belief <- learn(compositional_learner(), seq_along(y)[-future], y[-future])
  periods <- coef(belief)[grep("period$", names(coef(belief)))]
  table_row(
    name, paste0("`", belief$candidates$kernel[1], "`"),
    round(periods[which.min(abs(periods - 12))], 2),
    rmse(predict(belief, future)$mean, y[future]), rmse(y[future - 12], y[future])
  )
}

table_head("Filling half-year gaps", "Series", "MaxEnt's RMSE", "A straight line's")
for (name in names(seasonal)) {
  y <- seasonal[[name]]
  gaps <- c(outer(0:5, seq(30, length(y) - 20, by = 31), "+"))
  x <- seq_along(y)[-gaps]
  filled <- predict(learn(maxent_learner(), x, y[x]), gaps)$mean
  table_row(name, rmse(filled, y[gaps]), rmse(approx(x, y[x], gaps)$y, y[gaps]))
}

patterns <- read_real("patterns", "curves.csv")
found <- do.call(rbind, lapply(split(patterns, patterns$pattern), function(own) {
  seen <- own[1:80, ]
  error <- function(learner) {
    sqrt(mean((predict(learn(learner, seen$x, seen$y), own$x[81:101])$mean - own$y[81:101])^2))
  }
  whole <- learn(compositional_learner(), own$x, own$y)
  data.frame(
    type = own$type[1], periodic = grepl("periodic", whole$candidates$kernel[1]),
    compositional = error(compositional_learner()), maxent = error(maxent_learner()),
    rbf = error(gp_learner(rbf_kernel(), estimate = TRUE))
  )
}))
table_head(
  "Published patterns: median RMSE of the last 21 points", "Made by", "Curves",
  "Winner has a period",
  "Compositional", "RBF", "MaxEnt"
)
for (own in split(found, found$type)) {
  errors <- vapply(own[c("compositional", "rbf", "maxent")], median, numeric(1))
  table_row(own$type[1], nrow(own), sum(own$periodic), signif(errors, 2))
}
