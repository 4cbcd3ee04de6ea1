small <- reference_task(
  2.9, gp_learner(rbf_kernel(1.5), 0.1, mean = 0),
  candidates = c(0, 2, 4.5, 7, 10)
)
tasks <- random_tasks(reference_task(), 20, seed = 1)

# The model's log-likelihood of each row of `points`, as a lesson in `task`.
lesson_logliks <- function(teacher, task, points, order, parameters) {
  model <- model_for(task, teacher, order = order, click_noise = !is.null(parameters$click_sd))
  lessons <- data.frame(
    participant = c(row(points)), trial = 1, pick = c(col(points)), x = c(points)
  )
  logliks_at(model, lessons, parameters)
}

# Each person's highest log-likelihood over a grid of parameters.
best_on_grid <- function(fit, grid) {
  model <- fitted_model(fit)
  with_problem(model, function(problem) {
    do.call(pmax, lapply(combinations(grid), function(values) {
      people <- data_frame(!!!values, .size = nrow(model$people))
      sum_by_person(model, core_pointwise(problem, parameter_matrix(model, people)))
    }))
  })
}

sequences <- function(task, n) unname(as.matrix(expand.grid(rep(list(task$candidates), n))))

test_that("a lesson's likelihood equals the literal product of its picks", {
  x <- c(7, 0.3, 4.5)
  edges <- c(-Inf, 1, 3.25, 5.75, 8.5, Inf)
  nearest <- findInterval(x, edges)
  expected <- sum(sapply(1:3, function(i) {
    open <- setdiff(small$candidates, small$candidates[nearest[seq_len(i - 1)]])
    seen <- c(2.9, x[seq_len(i - 1)])
    sds <- sqrt(diag(oracle_gp(oracle_rbf(1.5), seen, x_sin_x(seen), open, 0.1)$covariance))
    gaps <- apply(abs(outer(open, c(0, 10, seen), "-")), 1, min)
    chances <- function(scores) oracle_softmax(c(scale(scores)), 1.3, 0.1)
    aims <- 0.7 * chances(sds) + 0.3 * chances(gaps)
    log(sum(aims * (pnorm(edges[nearest[i] + 1], open, 0.8) - pnorm(edges[nearest[i]], open, 0.8))))
  }))
  mixture <- list(u = uncertainty_teacher(), s = spread_teacher())
  parameters <- list(beta = 1.3, lapse = 0.1, click_sd = 0.8, weight_u = 0.7, weight_s = 0.3)
  expect_equal(lesson_logliks(mixture, small, rbind(x), "known", parameters), expected)
})

test_that("lessons' probabilities sum to 1, and an unknown order sums over the orders", {
  for (teacher in list(uncertainty_teacher(), optimal_teacher())) {
    for (variant in c("plain", "repeats", "clicks")) {
      task <- small
      task$repeats <- variant == "repeats"
      points <- sequences(task, 3)
      if (variant == "plain") points <- points[!apply(points, 1, anyDuplicated), ]
      parameters <- list(beta = 1.3, lapse = 0.1, click_sd = if (variant == "clicks") 1.5)
      ordered <- exp(lesson_logliks(teacher, task, points, "known", parameters))
      expect_equal(sum(ordered), 1)
      set <- apply(points, 1, function(x) toString(sort(x)))
      unordered <- exp(lesson_logliks(teacher, task, points, "unknown", parameters))
      expect_equal(unordered, ave(ordered, set, FUN = sum))
    }
  }
})

test_that("a planner's likelihood is the softmax over whole sets", {
  sets <- t(combn(small$candidates, 3))
  utilities <- apply(sets, 1, function(set) {
    oracle_log_utility(oracle_rbf(1.5), x_sin_x, c(2.9, set), small$targets, 0.1)
  })
  expect_equal(
    exp(lesson_logliks(optimal_teacher(), small, sets, "unknown", list(beta = 2, lapse = 0.1))),
    oracle_softmax(c(scale(utilities)), 2, 0.1)
  )
})

test_that("the simulator mirrors the likelihood", {
  points <- sequences(small, 2)
  points <- points[points[, 1] != points[, 2], ]
  for (teacher in list(error_teacher(), optimal_teacher())) {
    responses <- simulate_lessons(teacher, small, 1500, 1, seed = 1, n_points = 2, lapse = 0.2)
    drawn <- tapply(responses$x, responses$participant, toString)
    counts <- table(factor(drawn, apply(points, 1, toString)))
    chances <- exp(lesson_logliks(teacher, small, points, "known", list(beta = 1, lapse = 0.2)))
    expect_gt(chisq.test(counts, p = chances)$p.value, 0.001)
  }
})

test_that("the fit reaches the maximum, and BIC names the strategy in either order", {
  responses <- simulate_lessons(spread_teacher(), tasks, 4, beta = 1.5, seed = 1)
  for (order in c("known", "unknown")) {
    fit <- function(teacher) fit_lessons(teacher, tasks, responses, order)
    spread <- fit(spread_teacher())
    comparison <- compare_fits(spread, u = fit(uncertainty_teacher()), r = fit(random_teacher()))
    expect_equal(as.data.frame(comparison)$wins_bic, c(4, 0, 0, 0))
    scan <- best_on_grid(spread, list(beta = seq(0.5, 4, 0.1), lapse = 0:10 / 20))
    expect_gte(min(as.data.frame(spread)$loglik - scan), 0)
  }
  expect_draws(autoplot(spread))
  expect_equal(as.data.frame(fit(random_teacher()))$loglik, rep(-20 * lchoose(41, 3), 4))
  in_order <- fit_lessons(spread_teacher(), tasks, responses, "known")
  expect_refused(compare_fits(spread, in_order), "different")
})

test_that("click noise, the length scale and mixture weights are recovered", {
  many <- random_tasks(reference_task(), 100, seed = 2)
  recovered <- function(teacher, ...) {
    responses <- simulate_lessons(teacher, many, 1, beta = 4, seed = 1, ...)
    as.data.frame(fit_lessons(teacher, many, responses, "known"))
  }
  clicks <- recovered(spread_teacher(), click_sd = 0.4)
  expect_equal(clicks$click_sd, 0.4, tolerance = 0.3)
  teacher <- uncertainty_teacher(gp_learner(rbf_kernel(), 0.1, free = "lengthscale"))
  personal <- recovered(teacher, lengthscale = 2)
  expect_equal(c(personal$lengthscale, personal$df), c(2, 3), tolerance = 0.1)
  mixture <- list(a = spread_teacher(), b = error_teacher())
  mixed <- recovered(mixture, weight_a = 0.3, weight_b = 0.7)
  expect_near(c(mixed$weight_a, mixed$weight_a + mixed$weight_b, mixed$df), c(0.3, 1, 4), 0.1)
})

test_that("the pick column decides the order, whatever the order of the rows", {
  responses <- simulate_lessons(spread_teacher(), tasks, 1, beta = 1, seed = 1)
  fit <- function(table) as.data.frame(fit_lessons(spread_teacher(), tasks, table, "known"))
  expect_identical(fit(responses[order(responses$x), ]), fit(responses))
})

test_that("bad lessons name the cause and the way out", {
  fit <- function(x, order = "exact", teacher = spread_teacher(), ...) {
    lesson <- data.frame(participant = 1, trial = 1, x = x)
    fit_lessons(teacher, reference_task(), lesson, order, ...)
  }
  expect_refused(fit_lessons(spread_teacher(), tasks, data.frame()), "order")
  expect_refused(fit(c(1, 1)), "repeat.*row 2.*repeats = TRUE")
  expect_refused(fit(1.1, click_noise = FALSE), "not candidates.*click_noise")
  expect_refused(fit(640), "far outside.*pixels")
  expect_refused(fit(1:13 / 2, "unknown"), "sum over their orders")
  expect_refused(fit(1:8, teacher = optimal_teacher()), "sets for a planner.*greedy")
  expect_refused(fit(1, teacher = random_teacher(5)), "no likelihood")
  expect_message(fit(c(1, NA)), "Left out 1 row")
})

test_that("the fit is at least as good as any beta and lapse on a grid", {
  responses <- simulate_lessons(
    uncertainty_teacher(), tasks, 12, rep(c(3, 300), 6),
    lapse = 0.6, seed = 1
  )
  fit <- fit_lessons(uncertainty_teacher(), tasks, responses, "known")
  grid <- list(beta = c(10^seq(-1, 4, by = 0.25), Inf), lapse = seq(0.05, 0.95, by = 0.05))
  scan <- best_on_grid(fit, grid)
  expect_gte(min(as.data.frame(fit)$loglik - scan), -1e-6)
})

test_that("weights that are not given share what is left", {
  mixture <- list(a = spread_teacher(), b = error_teacher(), c = extrema_teacher())
  weights <- function(...) {
    people <- attr(simulate_lessons(mixture, tasks[1], 1, 1, ...), "parameters")
    unlist(people[paste0("weight_", letters[1:3])], use.names = FALSE)
  }
  expect_equal(weights(weight_a = 0.8), c(0.8, 0.1, 0.1))
  expect_equal(weights(weight_a = 1, weight_b = 0.5, weight_c = 0.5), c(0.5, 0.25, 0.25))
  expect_refused(weights(weight_a = 0.8, weight_b = 0.8), "more than 1")
})

test_that("a custom teacher who takes the belief through dots gets the learner's parameters", {
  learner <- gp_learner(rbf_kernel(), 0.1, free = list(lengthscale = 1:2))
  own <- custom_teacher(function(x, ...) predict(list(...)$belief, x)$sd, learner = learner)
  responses <- simulate_lessons(uncertainty_teacher(learner), tasks, 1, 2, seed = 1)
  fit <- function(teacher) coef(fit_lessons(teacher, tasks, responses, "known"))
  expect_equal(fit(own), fit(uncertainty_teacher(learner)), tolerance = 1e-5)
})

test_that("gradients equal finite differences", {
  for (teacher in list(uncertainty_teacher(), optimal_teacher())) {
    responses <- simulate_lessons(teacher, tasks[1:3], 1, 1, seed = 1, click_sd = 0.2)
    for (order in c("known", "unknown")) {
      model <- model_for(tasks, teacher, order = order, click_noise = TRUE)
      model$parameters$click_sd <- discrete_parameter(0.3)
      expect_lt(gradient_error(model, responses, list(beta = 1.3, lapse = 0.2)), 1e-5)
    }
  }
})

test_that("a free length scale fits at least as well as any on a fine grid", {
  learner <- function(free) gp_learner(rbf_kernel(1.5), 0.1, free = free)
  responses <- simulate_lessons(
    error_teacher(learner("lengthscale")), tasks, 8, 1.5, 1, lapse = 0.3, lengthscale = 1:8 / 3
  )
  loglik <- function(free) {
    as.data.frame(fit_lessons(error_teacher(learner(free)), tasks, responses, "known"))$loglik
  }
  expect_gte(min(loglik("lengthscale") - loglik(list(lengthscale = exp(-20:30 / 10)))), -0.02)
})

test_that("the units and origin of y change no strategy's fit", {
  design <- function(unit, origin) {
    learner <- gp_learner(rbf_kernel(1.5, unit^2), 0.1 * unit)
    target <- function(x) origin + unit * x * sin(x)
    random_tasks(teaching_task(target, seq(0, 10, by = 0.5), NULL, learner), 8, seed = 1)
  }
  teachers <- list(optimal_teacher("greedy"), optimal_teacher(), error_teacher(), extrema_teacher())
  for (teacher in teachers) {
    responses <- simulate_lessons(teacher, design(1, 0), 2, 2, seed = 1)
    fit <- function(...) coef(fit_lessons(teacher, design(...), responses, "exact", lapse = FALSE))
    expected <- fit(1, 0)
    expect_equal(fit(100, 0), expected, tolerance = 1e-4)
    expect_equal(fit(100, -5000), expected, tolerance = 1e-4)
  }
})

test_that("the continuous parameters of a teacher and a learner of one's own are recovered", {
  many <- random_tasks(reference_task(candidates = 0:10), 40, seed = 1)
  teacher <- custom_teacher(
    function(x, centre, ...) -abs(x - centre), centre = free_parameter(0, 10)
  )
  responses <- simulate_lessons(teacher, many, 2, 3, seed = 1, centre = c(2.3, 7))
  fit <- fit_lessons(teacher, many, responses, "known")
  expect_near(as.data.frame(fit)$centre, c(2.3, 7), 0.4)
  own <- custom_learner(
    function(x, y, new_x, width) oracle_gp(oracle_rbf(width), x, y, new_x, 0.1),
    width = free_parameter(0.3, 5), min_points = 0
  )
  built_in <- gp_learner(rbf_kernel(), 0.1, 0, free = list(lengthscale = free_parameter(0.3, 5)))
  responses <- simulate_lessons(
    error_teacher(built_in), many[1:10], 1, 3,
    seed = 1, lengthscale = 2
  )
  estimates <- function(learner) {
    unname(coef(fit_lessons(error_teacher(learner), many, responses, "known")))
  }
  expect_equal(estimates(own), estimates(built_in), tolerance = 1e-3)
})

test_that("a teacher's parameter never reaches the learner, whatever it is called", {
  tasks <- random_tasks(reference_task(), 4, seed = 1)
  lessons <- simulate_lessons(uncertainty_teacher(), tasks, 1, 3, seed = 1)
  by_sd <- function(x, belief, ...) predict(belief, x)$sd
  pupil <- list(learner = tasks[[1]]$learner)
  loglik <- function(teacher) c(logLik(fit_lessons(teacher, tasks, lessons, "known")))
  logliks <- sapply(list(list(lengthscale = 0.01), list(unused = 0.01)), function(own) {
    teacher <- do.call(custom_teacher, c(by_sd, own, pupil))
    mixture <- list(a = teacher, b = error_teacher(tasks[[1]]$learner))
    c(loglik(teacher), loglik(mixture))
  })
  expect_equal(logliks[, 1], logliks[, 2])
  namesake <- custom_teacher(by_sd, lengthscale = 0.01)
  expect_equal(loglik(namesake), logliks[1, 1])
  expect_refused(custom_teacher(function(...) 1, s = 1:2), "short for")
  expect_refused(custom_learner(function(x, y, new_x, decay) 1, decy = 1:2), "no argument")
  mixture <- list(a = uncertainty_teacher(), b = error_teacher())
  too_little <- list(weight_a = 0.3, weight_b = 0.3)
  expect_refused(fit_lessons(mixture, tasks, lessons, "known", ranges = too_little), "sum to")
})

test_that("a person who taught nothing does not disturb the others' predictions", {
  tasks <- random_tasks(reference_task(), 2, seed = 1)
  lessons <- simulate_lessons(uncertainty_teacher(), tasks, 3, 3, seed = 1)
  fit <- fit_lessons(uncertainty_teacher(), tasks, lessons, "known")
  lessons$x[lessons$participant == "simulated_2"] <- NA
  expect_equal(
    suppressMessages(predict(fit, lessons))$probability, predict(fit)$probability[-(3:4)]
  )
})

test_that("greedy teachers are named greedy, whatever length scale they imagine", {
  rivals <- teaching_strategies()[c("spread", "extrema", "uncertainty", "error", "greedy")]
  named <- named_strategies("greedy", 4, rivals, lengthscale = c(0.75, 0.75, 3, 3), seed = 1)
  expect_equal(named, rep("greedy", 4))
})

test_that("the imagined length scale can be held, and is the task's in simulations", {
  few <- tasks[1:4]
  given <- error_teacher(few[[1]]$learner)
  lessons <- simulate_lessons(error_teacher(), few, 2, 2, seed = 1)
  expect_equal(lessons$x, simulate_lessons(given, few, 2, 2, seed = 1)$x)
  held <- fit_lessons(error_teacher(), few, lessons, "known", ranges = list(lengthscale = 1.5))
  expect_equal(logLik(held), logLik(fit_lessons(given, few, lessons, "known")))
})

test_that("tasks keep the ratio of their length scales, and a teacher's own learner is kept", {
  learner <- function(lengthscale) gp_learner(rbf_kernel(lengthscale), 0.1)
  design <- function(...) lapply(c(...), function(each) reference_task(learner = learner(each)))
  lessons <- data.frame(participant = 1, trial = rep(1:2, each = 3), x = c(1, 8, 4.5))
  logliks <- function(teacher, tasks, ...) {
    logliks_at(model_for(tasks, teacher), lessons, list(beta = 2, ...))
  }
  in_r <- function(...) custom_teacher(function(x, belief, ...) predict(belief, x)$sd, ...)
  expected <- sapply(1:2, function(i) logliks(uncertainty_teacher(learner(i)), design(1, 1))[i])
  for (teacher in list(uncertainty_teacher(), in_r())) {
    expect_equal(logliks(teacher, design(2, 4), lengthscale = 1), expected)
  }
  mixture <- function(pupil) list(own = in_r(learner = learner(3)), other = error_teacher(pupil))
  expect_equal(
    logliks(mixture(NULL), design(2, 2), lengthscale = 1),
    logliks(mixture(learner(1)), design(2, 2))
  )
})

test_that("a length scale is for the task with the shortest, whatever the tasks are called", {
  task <- function(lengthscale) reference_task(learner = gp_learner(rbf_kernel(lengthscale), 0.1))
  tasks <- list(wave = task(1), bump = task(3))
  lessons <- simulate_lessons(error_teacher(), tasks, 1, beta = 8, seed = 1, n_points = 4)
  fit <- function(learner = NULL, ...) {
    fit_lessons(error_teacher(learner), tasks, lessons, "known", ...)
  }
  held <- fit(ranges = list(lengthscale = 1))
  of_task <- function(name) {
    own <- lessons[lessons$trial == name, ]
    values <- as.list(held$estimates[c("beta", "lapse")])
    logliks_at(model_for(tasks[name], error_teacher(tasks[[name]]$learner)), own, values)
  }
  expect_equal(c(logLik(held)), of_task("wave") + of_task("bump"))
  expect_match(describe_methods(fit())[1], "the task with the shortest (1)", fixed = TRUE)
})

test_that("an estimate at the farthest that a climb can go counts as at a limit", {
  beta <- model_for(reference_task(), error_teacher())$parameters$beta
  farthest <- response_axis_ends(beta)[2]
  expect_equal(at_limit(beta, c(1, 200, farthest, Inf)), c(FALSE, FALSE, TRUE, TRUE))
})

test_that("greedy teachers who click from left to right are not taken for planners", {
  learner <- gp_learner(rbf_kernel(1.5), 0.1)
  tasks <- random_tasks(teaching_task(sin, seq(0, 10, by = 0.5), NULL, learner), 10, seed = 1)
  greedy <- optimal_teacher("greedy")
  clicks <- simulate_lessons(greedy, tasks, 6, beta = 2, seed = 1)
  # The first two people sweep to the right, and the next two to the left.
  person <- as.integer(factor(clicks$participant))
  key <- ifelse(person <= 2, clicks$x, ifelse(person <= 4, -clicks$x, clicks$pick))
  clicks$pick <- ave(key, clicks$participant, clicks$trial, FUN = rank)
  logliks <- function(teacher, order) {
    fit_lessons(teacher, tasks, clicks, order, ranges = list(lengthscale = 1.5))$estimates$loglik
  }
  expect_message(known <- logliks(greedy, "known"), "4 participants tended to click")
  expect_equal(known, c(logliks(greedy, "unknown")[1:4], logliks(greedy, "exact")[5:6]))
  planner <- suppressMessages(logliks(optimal_teacher(), "known"))
  expect_gt(sum(known[1:4]), sum(planner[1:4]))
})

test_that("sorted points can't be compared as a sequence and as a set", {
  sorted <- data.frame(participant = 1, trial = 1, x = c(1, 2, 4))
  fit <- function(order) fit_lessons(spread_teacher(), reference_task(), sorted, order)
  expect_refused(compare_fits(a = fit("exact"), b = fit("unknown")), "orders of the points")
})
