maxent <- fit_choices(maxent_learner(), rough, rough_responses)
gp <- fit_choices(ideal_observer(), rough, rough_responses)

test_that("the table summarises the fits as the paper does", {
  table <- as.data.frame(compare_fits(maxent, gp, add_guessing = FALSE))
  a <- as.data.frame(maxent)
  b <- as.data.frame(gp)
  expect_equal(table$model, c("maxent", "gp"))
  expect_equal(table$loglik_mean, c(mean(a$loglik), mean(b$loglik)) / 45)
  expect_equal(table$loglik_sd, c(sd(a$loglik), sd(b$loglik)) / 45)
  expect_equal(table$wins_loglik, c(sum(a$loglik > b$loglik), sum(a$loglik < b$loglik)))
  expect_equal(table$wins_bic, c(sum(a$bic < b$bic), sum(a$bic > b$bic)))
  expect_equal(table$aic, c(AIC(maxent), AIC(gp)))
  expect_equal(table$weight_bic[1], mean(plogis((b$bic - a$bic) / 2)))
  expect_equal(table$weight_aic[1], mean(plogis(a$loglik - b$loglik - 1)))
})

test_that("a tie is nobody's win", {
  comparison <- compare_fits(a = gp, b = gp)
  expect_equal(as.data.frame(comparison)$wins_bic, c(0, 0, 0))
  expect_output(print(comparison), "Tied: 12")
})

test_that("fits of different data are refused", {
  changed <- rough_responses
  changed$choice[1] <- setdiff(c("1", "4"), changed$choice[1])[1]
  for (responses in list(changed, rough_responses[-1, ])) {
    other <- fit_choices(ideal_observer(), rough, responses)
    expect_refused(compare_fits(maxent, other), "different responses")
  }
  other <- fit_choices(ideal_observer(), roughness_trials(seed = 2), rough_responses)
  expect_refused(compare_fits(maxent, other), "different stimuli")
  expect_refused(compare_fits(maxent), "two fits")
  expect_refused(compare_fits(maxent, gp = 1), "`gp` must be")
})

test_that("guessing joins once, as if it had been fitted by hand, and raw likelihood is not counted in print", {
  guessing <- fit_choices(guessing_learner(), rough, rough_responses)
  expect_equal(compare_fits(maxent, gp), compare_fits(maxent, gp, guessing))
  expect_equal(as.data.frame(compare_fits(maxent, guessing = gp))$model, c("maxent", "guessing", "guessing.1"))
  expect_no_match(capture_output(print(compare_fits(maxent, gp))), "best LL")
})

test_that("a fit by block is compared participant by participant", {
  blocked <- transform(rough_responses, block = as.integer(trial) %% 2)
  by_block <- fit_choices(maxent_learner(), rough, blocked, by = "block")
  people <- subset(as.data.frame(compare_fits(by_block, maxent), by = "participant"), model == "by_block")
  expect_equal(people$bic, c(with(as.data.frame(by_block), tapply(bic, participant, sum))), ignore_attr = TRUE)
})
