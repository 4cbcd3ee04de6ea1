naive <- gp_learner(rbf_kernel(1.5), 0.1)
tasks <- list(a = reference_task(), b = reference_task(known = 5))
lessons <- data.frame(
  participant = rep(c("ann", "bo"), each = 4), trial = rep(c("a", "b"), each = 2), pick = 2:1,
  x = c(8, 10, 2, 9, 3, 3.25, 5.25, 5.5)
)

test_that("a lesson's prompt has its known points, and then its picks in order", {
  trials <- lesson_trials(tasks, lessons)
  curves <- as.data.frame(subset(trials, trial == "ann:a"))
  prompt <- curves[curves$curve == "prompt", ]
  expect_equal(prompt[c("x", "y", "pick")], data.frame(
    x = c(2.9, 6.1, 8, 10), y = x_sin_x(c(2.9, 6.1, 8, 10)), pick = c(0, 0, 2, 1)
  ))
  expect_equal(curves$y[curves$curve == "target"], x_sin_x(tasks$a$targets))
  expect_equal(as.data.frame(drawing_trials(as.data.frame(trials))), as.data.frame(trials))
  taught <- lesson_trials(tasks, list(model = teach(error_teacher(), tasks$b, 2)))
  expect_equal(taught$lessons, data.frame(trial = "model:b", teacher = "model", task = "b"))
  expect_refused(drawing_trials(transform(curves, pick = 1)), "its own place in the lesson")
  expect_refused(
    lesson_trials(tasks$a, list(model = teach(error_teacher(), tasks$b, 2))), "none of the `tasks`"
  )
})

test_that("teachers are scored by their learners' errors, allowing for who taught what to whom", {
  withr::local_seed(1)
  trials <- lesson_trials(tasks, lessons)
  drawings <- simulate_drawings(naive, trials, 6, 0.1, source = "mean")
  drawings <- drawings[!(drawings$trial == "bo:a" & drawings$participant > "simulated_2"), ]
  scores <- score_teachers(trials, drawings)
  errors <- aggregate(cbind(error = (y - x_sin_x(x))^2) ~ participant + trial, drawings, mean)
  errors <- transform(
    errors, error = sqrt(error), teacher = sub(":.*", "", trial), task = sub(".*:", "", trial)
  )
  expect_equal(scores$teacher, c("ann", "bo"))
  test <- t.test(with(errors[errors$teacher == "bo", ], tapply(error, participant, mean)))
  expect_equal(
    unlist(scores[2, c("score", "lower", "upper")]), c(test$estimate, test$conf.int),
    ignore_attr = TRUE
  )
  expect_equal(
    diff(scores$adjusted), coef(lm(error ~ teacher + task + participant, errors))[["teacherbo"]]
  )
  expect_refused(score_teachers(trials, drawings[drawings$x < 5, ]), "under 80%")
  apart <- lesson_trials(tasks, lessons[c(1:2, 7:8), ])
  expect_equal(
    score_teachers(apart, simulate_drawings(naive, apart, 2, 0.1))$adjusted, c(NA_real_, NA_real_)
  )
})

test_that("choices are scored by the share that name the target", {
  trials <- lesson_trials(tasks, lessons, "choice", seed = 1)
  curves <- as.data.frame(trials)
  foils <- split(curves$y[curves$curve == "foil1"], curves$trial[curves$curve == "foil1"])
  expect_equal(foils[["ann:a"]], foils[["bo:a"]])
  f <- simulate(learn(naive, numeric(), numeric()), seed = 1, x = 0:10)$y
  same_seed <- lesson_trials(
    teaching_task(f, 0:10, NULL, naive), data.frame(participant = 1, trial = 1, x = 3), "choice",
    seed = 1
  )
  expect_gt(sd(subset(as.data.frame(same_seed), curve == "foil1")$y - f), 0.1)
  choices <- data.frame(
    participant = 1:4,
    trial = rep(c("ann:a", "bo:a"), each = 4),
    choice = rep(c("foil2", "target"), c(3, 5))
  )
  scores <- score_teachers(trials, choices)
  expect_equal(scores$teacher, c("bo", "ann"))
  expect_equal(scores$score, c(1, 0.25))
})

test_that("drawings become the next prompts, and a chain of learners forgets all but its prior", {
  withr::local_seed(2)
  trials <- lesson_trials(tasks, lessons)
  sizes <- numeric()
  for (generation in 1:6) {
    drawings <- simulate_drawings(naive, trials, 1, 0.01)
    trials <- iterated_trials(trials, drawings, 3)
    sizes[generation] <- sd(drawings$y)
  }
  prompts <- as.data.frame(trials)
  prompts <- prompts[prompts$curve == "prompt", ]
  expect_setequal(trials$lessons$task, c("a", "b"))
  exact <- transform(
    subset(as.data.frame(trials), curve == "target"), participant = 1, y = x_sin_x(x)
  )
  expect_equal(score_teachers(trials, exact)$score, 0)
  source <- trials$lessons$parent[match(prompts$trial, trials$lessons$trial)]
  expect_equal(
    prompts$y, drawings$y[match(paste(source, prompts$x), paste(drawings$trial, drawings$x))]
  )
  expect_lt(sizes[6], sizes[1])
})
