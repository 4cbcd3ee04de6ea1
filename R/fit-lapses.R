# The paper's model of choices has no lapse rate. These find out whether a sample needs one.

# The numbers of some evenly spread participants, out of `count`. A hundred are enough to tell.
tried_for_lapses <- function(count) unique(round(seq(1, count, length.out = 100)))

fit_participants <- function(model, participants) {
  fit_model(keep_responses(model, model$responses$participant %in% participants))
}

# Whether the `lapsing` version of a model, which has its responses attached, fits the sample
# clearly better than these `estimates` of the plain one do.
shows_lapses <- function(lapsing, estimates) {
  participants <- unique(estimates$participant)
  tried <- participants[tried_for_lapses(length(participants))]
  plain <- estimates$loglik[estimates$participant %in% tried]
  gain <- sum(fit_participants(lapsing, tried)$estimates$loglik) - sum(plain)
  lapse_test(gain, length(plain)) < 0.05
}

# The p of a `gain` in log-likelihood from `count` lapse rates. A rate cannot be negative. So if
# nobody lapses, each has an even chance to stay at 0, and else adds a degree of freedom.
lapse_test <- function(gain, count) {
  df <- seq_len(count)
  tails <- stats::pchisq(2 * gain, df, lower.tail = FALSE)
  if (gain > 0) sum(stats::dbinom(df, count, 0.5) * tails) else 1
}
