# What check_predictions() compares for predictions.

#' @export
response_statistics.funclearn_prediction_model <- function(model, people) {
  c(learning_statistics(model), answer_habit_statistics(model, people))
}

learning_statistics <- function(model) {
  responses <- model$responses
  trained <- vapply(model$runs, function(run) {
    x <- run$x[!is.na(run$y)]
    c(min(x, Inf), max(x, -Inf))
  }, c(0, 0))
  side <- 2 + (responses$x > trained[2, responses$run]) - (responses$x < trained[1, responses$run])
  third <- ceiling(3 * responses$position / stats::ave(responses$position, responses$run, FUN = max))
  summarise <- function(kept, values, group, labels, statistic) {
    vapply(split(values[kept], factor(labels[group[kept]], labels), drop = TRUE), statistic, 1)
  }
  is_test <- is.na(responses$y)
  sides <- paste(c("below", "among", "above"), "the trained x")
  c(
    summarise(!is_test, learning_scores(model), third, paste("mean error in third", 1:3), mean),
    summarise(is_test, responses$response, side, paste("mean answer", sides), mean),
    summarise(is_test, responses$response, side, paste("IQR of answers", sides), stats::IQR)
  )
}

# An error here is an answer less the mean of that person's fitted belief. Simulated people get the
# same feedback, so they are set against the same beliefs.
answer_habit_statistics <- function(model, people) {
  responses <- model$responses
  believed <- cached(model, "believed answers", {
    data <- vec_slice(model$data, responses$row)
    predict_responses(model, data, responses, with_all_parameters(model, people))$mean
  })
  error <- responses$response - believed
  after <- which(diff(responses$run) == 0) + 1
  is_corrected <- unlist(lapply(model$runs, follows_feedback))
  alike <- function(first, second, values = error) {
    mean_correlation(values[first], error[second], responses$person[second])
  }
  # Tests with no feedback between them, each beside the next in x.
  stretch <- cumsum(replace(rep(TRUE, nrow(responses)), after, is_corrected))
  by_x <- order(stretch, responses$x)
  beside <- which(diff(stretch[by_x]) == 0)
  statistics <- c(
    "correlation of successive errors" = alike(after[!is_corrected] - 1, after[!is_corrected]),
    "correlation of errors across feedback" = alike(after[is_corrected] - 1, after[is_corrected]),
    "correlation of errors at neighbouring x" = alike(by_x[beside], by_x[beside + 1]),
    "correlation of an error with the way back to the last belief" = {
      alike(after, after, c(NA, -diff(believed)))
    },
    "share of sudden changes in the error" = share_sudden(diff(error)[after - 1], responses$person[after]),
    "share of answers at a limit" = if (is.finite(model$scale[1])) mean(responses$response %in% model$scale)
  )
  statistics[!is.na(statistics)]
}

# The mean over people of each one's correlation.
mean_correlation <- function(first, second, person) {
  if (length(person) == 0) {
    return(NA)
  }
  sums <- rowsum(cbind(1, first, second, first^2, second^2, first * second), person)
  covariance <- function(product, a, b) sums[, product] - sums[, a] * sums[, b] / sums[, 1]
  variances <- covariance(4, 2, 2) * covariance(5, 3, 3)
  varies <- which(variances > 1e-12 * sums[, 4] * sums[, 5])
  mean(covariance(6, 2, 3)[varies] / sqrt(variances[varies]))
}

# Those over five times the size of that person's median change.
share_sudden <- function(changes, person) {
  mean(abs(changes) > 5 * stats::ave(abs(changes), person, FUN = stats::median))
}
