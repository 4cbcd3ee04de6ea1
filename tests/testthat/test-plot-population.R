group <- rep(c("b", "a"), each = 4)
responses <- simulate_choices(maxent_learner(2), rough, 8, rep(c(1.5, 0.5), each = 4), seed = 1)
responses$group <- rep(group, each = 45)
pooled <- pool_participants(
  fit_choices(maxent_learner(2), rough, responses), gamma ~ group,
  guessing = FALSE, lapse = FALSE, chains = 2, effective_size = 50
)
draws <- as.data.frame(posterior::as_draws_df(pooled))

test_that("an effect on a scale is shown as a ratio, with its 50% and 95% intervals", {
  ratios <- exp(draws$b_gamma_groupb)
  figure <- autoplot(pooled, type = "effects")
  # The axis holds base-10 logs.
  ends_of <- function(range) 10^c(range$xmin, range$xmax)
  expect_equal(panel_titles(figure, "term"), "inverse temperature (ratio)")
  expect_equal(10^shown_by(figure, "GeomPoint")$x, median(ratios))
  outer <- shown_by(figure, "GeomLinerange", 1)
  inner <- shown_by(figure, "GeomLinerange", 2)
  expect_equal(ends_of(outer), quantile(ratios, c(0.025, 0.975), names = FALSE))
  expect_equal(ends_of(inner), quantile(ratios, c(0.25, 0.75), names = FALSE))
  expect_equal(shown_by(figure, "GeomVline")$xintercept, 0, ignore_attr = TRUE)
  expect_draws(figure)
})

test_that("people are shown with their intervals, in order of group and then of estimate", {
  logs <- log10(draws[paste0("gamma[", unique(responses$participant), "]")])
  quantiles <- function(share) {
    vapply(logs, quantile, numeric(1), share, type = 1, names = FALSE, USE.NAMES = FALSE)
  }
  figure <- autoplot(pooled)
  points <- shown_by(figure, "GeomPoint")
  expect_equal(points$y, quantiles(0.5))
  expect_equal(order(points$x), order(group, quantiles(0.5)))
  expect_equal(points$colour, ifelse(group == "a", inks[["blue"]], inks[["vermilion"]]))
  intervals <- shown_by(figure, "GeomLinerange")
  expect_equal(intervals$ymin, quantiles(0.025))
  expect_equal(intervals$ymax, quantiles(0.975))
  expect_draws(figure)
})

test_that("behind them are their group's median and middle 80%", {
  figure <- autoplot(pooled)
  middle <- function(values) quantile(values, 0.5, type = 1, names = FALSE)
  centre <- shown_by(figure, "GeomLine")$y * log(10)
  # The lines come from the medians of centred coefficients, which are only close to these.
  expect_near(centre[5:8] - centre[1:4], rep(median(draws$b_gamma_groupb), 4), 0.01)
  intercept <- tidy(pooled, effects = "fixed")$estimate[1]
  expect_near(centre[1:4], rep(intercept, 4), 0.1)
  band <- shown_by(figure, "GeomRibbon")
  expect_equal(band$ymin * log(10), qnorm(0.1, centre, middle(draws$sd_gamma)))
  expect_equal(band$ymax * log(10), qnorm(0.9, centre, middle(draws$sd_gamma)))
})

test_that("people who probably guess are left out, and counted", {
  everyone <- shown_by(autoplot(pooled), "GeomPoint")
  pooled$estimates$p_guessing[2:3] <- 0.9
  figure <- autoplot(pooled)
  expect_equal(shown_by(figure, "GeomPoint")$y, everyone$y[-(2:3)])
  expect_equal(figure$labels$x, "Participants, without 2 who probably guess")
  pooled$estimates$p_guessing <- 1
  expect_refused(autoplot(pooled), "Everyone probably guesses")
})

test_that("only the parameters that are asked for are drawn", {
  both <- pool_participants(
    fit_choices(maxent_learner(2), rough, responses),
    chains = 2, effective_size = 50
  )
  for (type in c("population", "effects")) {
    figure <- autoplot(both, type = type, parameters = "lapse")
    expect_match(panel_titles(figure, "term"), "^lapse")
  }
  expect_refused(autoplot(both, parameters = "slope"), "parameters")
})
