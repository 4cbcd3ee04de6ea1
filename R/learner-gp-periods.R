# A period's likelihood has many narrow peaks, and these functions find the right one.

# Peaks of the detrended periodogram, plain and with low frequencies played down, since a curved
# trend can hide a season. The strongest may be a harmonic, so twice its period is tried as well.
likely_periods <- function(x, y) {
  span <- x[length(x)] - x[1]
  position <- (x - x[1]) / span
  size <- stats::nextn(16 * max(length(x), 8))
  # Each point goes to the nearest node of a fine grid. Lines between uneven points would blur short cycles.
  node <- round(position * size / 4) + 1
  spread <- numeric(4 * size)
  spread[unique(node)] <- rowsum(stats::lm.fit(cbind(1, position), y)$residuals, node, reorder = FALSE)
  cycles <- seq_len(8 * (length(x) - 1)) / 16
  power <- Mod(stats::fft(spread))[seq_along(cycles) + 1]^2
  peaks <- which(diff(sign(diff(c(0, power, 0)))) < 0 & cycles >= 1)
  strongest <- function(weight, count) {
    kept <- numeric()
    for (peak in cycles[peaks[order(-weight[peaks])]]) {
      if (all(abs(peak - kept) > 1.6)) kept <- c(kept, peak)
      if (length(kept) == count) break
    }
    kept
  }
  plain <- strongest(power, 3)
  whitened <- strongest(power * cycles, 2)
  found <- unique(c(plain, whitened, utils::head(whitened, 1) / 2))
  span / if (length(found) > 0) found else 2
}

# Tries the periods that the one in an estimate may have been mistaken for: its multiples and, if `thorough`,
# those between. `period` is its place among the values, and `climb_from(plan, climbs)` estimates again.
with_best_period <- function(best, period, data, climb_from, thorough) {
  span <- data$scales$span
  from <- function(periods, climbs) {
    starts <- matrix(best$values, length(best$values), length(periods))
    starts[period, ] <- periods
    # With next to no noise, a period that is slightly off would look hopeless.
    starts[nrow(starts), ] <- max(best$values[nrow(starts)], 0.1 * data$scales$sd)
    climb_from(list(starts = starts, groups = seq_along(periods)), climbs)
  }
  found <- best$values[period]
  rivals <- Filter(function(multiple) multiple < span, found * 2:4)
  if (thorough && length(data$x) <= 150) rivals <- c(rivals, span / seq(1, length(data$x) / 2, by = 0.1))
  if (length(rivals) > 0) {
    rival <- from(rivals, if (thorough) 6 else 1)
    if (rival$loglik > best$loglik + 1e-6) best <- rival
  }
  # A multiple of the true period fits as well, and may fit a little better by chance.
  fractions <- Filter(function(fraction) fraction >= 2 * data$scales$step, best$values[period] / 2:5)
  if (length(fractions) > 0) {
    shorter <- from(fractions, if (thorough) 2 else 1)
    is_shorter <- shorter$values[period] < 0.75 * best$values[period]
    if (shorter$loglik > best$loglik - is_shorter * log(length(data$x))) best <- shorter
  }
  whole <- whole_multiple(best$values[period], data$scales)
  if (!is.null(whole)) {
    fundamental <- from(whole, 1)
    if (fundamental$loglik > best$loglik - log(length(data$x))) best <- fundamental
  }
  best
}

# On even points, a period of 2.5 steps pairs the same points as one of 5. It is an alias, which claims to know
# the curve between them. This is the least multiple that is a whole number of steps, if the period itself is not.
whole_multiple <- function(period, scales) {
  multiples <- period * 1:8
  steps <- multiples / scales$step
  drift <- abs(steps - round(steps)) * scales$span / multiples
  first <- which(drift < 0.1 & multiples <= scales$span / 2)[1]
  if (isTRUE(first > 1)) round(steps[first]) * scales$step
}
