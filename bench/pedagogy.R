# The pedagogical learner, beside importance sampling in plain R with all samples in one matrix.
source("bench/common.R")
source("tests/testthat/helper-people.R")
set.seed(1)
at <- seq(0, 10, by = 0.25)
naive <- gp_learner(rbf_kernel(1.2), noise_sd = 0.1)

# The belief's mean, and its standard error as a share of the SD.
plain_belief <- function(lesson, greedy, samples) {
  prior <- exp(-outer(at, at, "-")^2 / (2 * 1.2^2))
  taught <- match(lesson$x, at)
  gain <- prior[, taught] %*% solve(prior[taught, taught] + diag(0.01, 3))
  spread <- eigen(prior - gain %*% prior[taught, ], symmetric = TRUE)
  kept <- spread$values > 1e-6
  f <- matrix(rnorm(samples * sum(kept)), samples) %*%
    (t(spread$vectors[, kept]) * sqrt(spread$values[kept]))
  f <- f + rep(drop(gain %*% lesson$y), each = samples)
  processes <- list(list(errors = f, covariance = prior))
  if (greedy) {
    left <- diag(41) - solve(prior + diag(41 / 2, 41), prior)
    processes[[2]] <- list(errors = f %*% left, covariance = prior %*% left)
  }
  logs <- 0
  for (k in 1:3) {
    surprise <- function(own) own$errors^2 * rep(1 / (diag(own$covariance) + 0.01), each = samples)
    scores <- if (greedy) {
      ratios <- (diag(processes[[1]]$covariance) + 0.01) / (diag(processes[[2]]$covariance) + 0.01)
      surprise(processes[[1]]) - surprise(processes[[2]]) + rep(log(ratios), each = samples)
    } else {
      abs(processes[[1]]$errors)
    }
    open <- setdiff(1:41, taught[seq_len(k - 1)])
    scores <- scores[, open] - rowMeans(scores[, open])
    scores <- scores * (5 / sqrt(rowSums(scores^2) / (length(open) - 1)))
    logs <- logs + scores[, match(taught[k], open)] - log(rowSums(exp(scores)))
    processes <- lapply(if (k < 3) processes, function(own) {
      column <- own$covariance[, taught[k]]
      shares <- column / (column[taught[k]] + 0.01)
      list(
        errors = own$errors - outer(own$errors[, taught[k]], shares),
        covariance = own$covariance - outer(column, shares)
      )
    })
  }
  weights <- prop.table(exp(logs - max(logs)))
  mean <- drop(weights %*% f)
  squares <- rowMeans((f - rep(mean, each = samples))^2)
  list(
    mean = mean,
    sd = sqrt(sum(weights * squares)),
    error = sqrt(sum(weights^2 * squares) / sum(weights * squares))
  )
}

cpu <- function(code) sum(system.time(code)[1:2])
race_head("The pedagogical learner")
teachers <- list("largest-error" = error_teacher(), greedy = optimal_teacher("greedy"))
notes <- vapply(names(teachers), function(name) {
  learner <- pedagogical_learner(naive, teachers[[name]], 5, at)
  runs <- replicate(30, {
    lesson <- taught_from_prior(naive, teachers[[name]], 5, 3, at)
    ours <- cpu(believed <- predict(belief <- learn(learner, lesson$x, lesson$y), at))
    # Ten batches are quicker than one large one. Their time is scaled to the samples that our error
    # would need.
    theirs <- cpu(
      batches <- replicate(10, plain_belief(lesson, name == "greedy", 10000), simplify = FALSE)
    )
    error <- sqrt(mean(vapply(batches, `[[`, 1, "error")^2) / 10)
    apart <- sqrt(mean((rowMeans(sapply(batches, `[[`, "mean")) - believed$mean)^2)) /
      batches[[1]]$sd
    c(ours, theirs * (error / belief$error)^2, apart / sqrt(error^2 + belief$error^2))
  })
  race_row(
    paste("One belief on 41 candidates, the", name, "teacher"), mean(runs[1, ]), "Plain R",
    mean(runs[2, ])
  )
  sprintf(
    "The %s teacher: median ratio %.3g, and the means differ by %.2f standard errors.",
    name, median(runs[2, ] / runs[1, ]), sqrt(mean(runs[3, ]^2))
  )
}, "")
writeLines(c("", notes))

cost_head("Fitting trust")
trials <- trust_design(naive, at)
trusting <- pedagogical_learner(naive, error_teacher(), candidates = at)
drawings <- simulate_drawings(trusting, trials, 40, 0.1, beta = runif(40, 0, 10))
cost_row(
  "40 simulated people's 20 drawings, each with their own beta",
  isolated(fit_drawings, trusting, trials, drawings)
)
