# Model recovery and power: each model simulates experiments, and all models are fitted to them.

#' Check that a design tells models apart, and find its power
#'
#' Run these before you collect data, and start small, since they can take many minutes. Both
#' simulate whole experiments from each model in turn, and fit all the models to them, with guessing
#' too.
#'
#' `recover_models()` asks whether your trials can tell the models apart. It counts which model has
#' the lowest BIC for each simulated participant, and that should be the one that made them.
#'
#' `estimate_power()` asks how many people and trials you need. It counts the experiments in which
#' [model_frequencies()] finds the true model to be the most common, with a protected exceedance
#' probability above the `threshold`. Everyone in a simulated experiment follows the same model, so
#' power for a mixed population is lower.
#'
#' With `effects`, `estimate_power()` answers another question: how many people it takes to see an
#' effect on a parameter. It analyses each experiment by [pool_participants()], to 100 effective
#' draws, and counts those in which the effect's interval excludes 0. `populations` is then one
#' function of `n`, the participants in all. It returns a data frame with a row for each, with the
#' formulas' columns and any of the parameters. For conditions within people, give each
#' `participant` a row for each condition, in which they meet all the trials.
#'
#' @param learners A named list of two or more learners, teachers or fits; see
#'   [recover_parameters()]. With `effects`, one of them, not in a list.
#' @param n A whole number of participants in each experiment. For power, a vector of them.
#' @param replicates A whole number of experiments for each model and, for power, each planned size.
#' @param populations A list of functions named by model, each like the `population` of
#'   [recover_parameters()], or `NULL`.
#' @param add_guessing `TRUE` or `FALSE`: whether guessing is among the models that are fitted.
#' @inheritParams recover_parameters
#' @return Both results have `print()`, `autoplot()`, a data frame `results` with a row for each
#'   experiment and fitted model, and a data frame of `failures`.
#'
#'   For `recover_models()`, `as.data.frame()` gives, for each `truth` and `fitted` model, the share
#'   of `participants` won by BIC and of `experiments` won by protected exceedance. Ties are shared.
#'
#'   For `estimate_power()`, it gives each `truth`, `n` and `n_trials` with its `power`, an exact
#'   95% interval (`lower`, `upper`), and the share of experiments in which a `wrong` model passed.
#'   With `effects` it has a `parameter` and `term` in place of `truth`, and the median `estimate`
#'   in place of `wrong`.
#' @examples
#' trials <- roughness_trials(n_per_condition = 5, seed = 1)
#' learners <- list(MaxEnt = maxent_learner(), GP = ideal_observer())
#' autoplot(recover_models(learners, trials, n = 20, replicates = 2, seed = 1))
#' estimate_power(learners, trials, n = c(10, 20), replicates = 5, seed = 1)
#'
#' groups <- function(n) data.frame(group = rep_len(c("a", "b"), n), gamma = rep_len(c(0.5, 2), n))
#' estimate_power(
#'   maxent_learner(2), trials,
#'   n = 12, seed = 1, effects = gamma ~ group, populations = groups, replicates = 4
#' )
#' @export
recover_models <- function(learners, trials = NULL, n = 40, seed = NULL, ..., replicates = 10,
                           populations = NULL, add_guessing = TRUE) {
  check_count(n)
  models <- planned_models(learners, trials, ...)
  sizes <- list(list(n = n))
  recovery <- contest_models(models, sizes, replicates, populations, add_guessing, seed)
  new_object(recovery, "funclearn_model_recovery")
}

#' @rdname recover_models
#' @param n_trials A vector of whole numbers: how many of the trials each experiment uses, drawn at
#'   random. `NULL` is all of them. In predictions and searches, a trial is a whole function.
#' @param threshold A number from 0.5 to 1: the protected exceedance probability that counts as a
#'   finding or, with `effects`, the level of the interval.
#' @param effects A formula such as `window ~ group`, a list of them, or `NULL`.
#' @param priors With `effects`, a list as for [pool_participants()]. Or `NULL`.
#' @export
estimate_power <- function(learners, trials = NULL, n = c(10, 20, 40), seed = NULL, ...,
                           n_trials = NULL, replicates = 100, populations = NULL, threshold = 0.95,
                           add_guessing = TRUE, effects = NULL, priors = NULL) {
  check_count(n, several = TRUE)
  check_count(replicates)
  check_number(threshold, 0.5, 1)
  check_flag(add_guessing)
  if (is.null(effects)) {
    models <- planned_models(learners, trials, ...)
  } else {
    models <- list(planned_model(learners, trials, ...))
  }
  available <- max(lengths(response_sets(models[[1]])$sets))
  n_trials <- n_trials %||% available
  check_count(n_trials, upper = available, several = TRUE)
  sizes <- combinations(list(n = sort(unique(n)), n_trials = sort(unique(n_trials))))

  if (!is.null(effects)) {
    formulas <- as_formulas(c(effects))
    pooling <- new_pooling(formulas, priors, add_guessing, chains = 2, effective_size = 100)
    return(effect_power(models[[1]], pooling, sizes, replicates, populations, threshold, seed))
  }
  if (!is.null(priors)) {
    abort_input("{.arg priors} are for {.arg effects}.")
  }
  power <- contest_models(models, sizes, replicates, populations, add_guessing, seed)
  power$threshold <- threshold
  new_object(power, "funclearn_power")
}

# Has each model simulate `replicates` experiments at each of the `sizes`, which are lists of `n`
# and perhaps `n_trials`. Returns the `results` of fitting every model to each, any `failures`, and
# the simulated_populations().
contest_models <- function(models, sizes, replicates, populations, add_guessing, seed) {
  check_count(replicates)
  check_flag(add_guessing)
  jobs_of_size <- function(size) contest_jobs(models, size, replicates, populations)
  jobs <- unlist(with_seed(seed, lapply(sizes, jobs_of_size)), recursive = FALSE)
  people_of <- function(truth) people_of_jobs(Filter(function(job) job$truth == truth, jobs))
  people <- lapply(rlang::set_names(names(models)), people_of)
  simulated <- simulated_populations(models, people)
  if (add_guessing) {
    models <- c(models, missing_baselines(models))
  }
  c(run_experiments(jobs, contest_once, models = models), simulated)
}

# Returns a job for each true model and each replicate of one size.
contest_jobs <- function(models, size, replicates, populations) {
  n <- size[["n"]]
  people <- draw_populations(models, n * replicates, populations)
  by_truth <- lapply(names(models), function(truth) {
    experiment_jobs(people[[truth]], n, truth = truth, n_trials = size[["n_trials"]])
  })
  unlist(by_truth, recursive = FALSE)
}

# Simulates one experiment, and returns a row for each model that is fitted to it.
contest_once <- function(job, models) {
  responses <- simulate_experiment(models[[job$truth]], job$people, job$n_trials)
  fits <- lapply(models, function(model) fit_with_responses(attach_quietly(model, responses)))
  bic <- participant_totals(fits, function(people) people$bic)
  frequencies <- random_effects(evidence_matrix(fits, job$seed), prior = 1)
  protected <- unname(frequencies$protected_exceedance)
  data_frame(
    truth = job$truth,
    n = nrow(bic),
    n_trials = job$n_trials,
    replicate = job$replicate,
    fitted = names(models),
    participants = shares_of_rows_won(-bic / 2),
    won = shares_of_rows_won(matrix(protected, nrow = 1)),
    protected_exceedance = protected
  )
}

# For each column of a matrix, returns the share of rows in which it is highest. Ties are shared.
shares_of_rows_won <- function(values) {
  is_best <- values >= row_maxima(values) - 1e-6
  colMeans(is_best / rowSums(is_best))
}

#' @export
as.data.frame.funclearn_model_recovery <- function(x, ...) {
  check_table_method(x, ...)
  summarise_by(x$results, c("truth", "fitted"), function(own) {
    list(participants = mean(own$participants), experiments = mean(own$won))
  })
}

#' @export
print.funclearn_model_recovery <- function(x, ...) {
  check_version(x)
  shares <- as.data.frame(x)
  n_experiments <- nrow(x$results) / length(unique(shares$fitted))
  print_lines(
    "Share of simulated participants whom each model wins by BIC, over ",
    n_experiments, " experiments of ", x$results$n[1]
  )
  margins <- list(truth = in_order(shares$truth), fitted = in_order(shares$fitted))
  print(round(tapply(shares$participants, margins, sum), 2))
  print_populations(x$populations, "populations")
  print_failures(x)
  invisible(x)
}

#' @export
as.data.frame.funclearn_power <- function(x, ...) {
  check_table_method(x, ...)
  summarise_by(x$results, c("truth", "n", "n_trials"), function(own) {
    passed <- own$protected_exceedance > x$threshold
    is_true <- own$fitted == own$truth
    n_experiments <- sum(is_true)
    c(power_of(passed[is_true]), wrong = sum(passed & !is_true) / n_experiments)
  })
}

# Returns the share of experiments in which something was `found`, with its exact 95% interval.
power_of <- function(found) {
  interval <- stats::binom.test(sum(found), length(found))$conf.int
  list(power = mean(found), lower = interval[1], upper = interval[2])
}

# For a result of estimate_power(), says in words what `goal` counts as a finding, and which of a
# figure's `panels` each row of its `table` belongs to.
power_goal <- function(study, table) UseMethod("power_goal")

#' @export
power_goal.default <- function(study, table) {
  list(
    goal = paste("a protected exceedance probability above", study$threshold),
    panels = paste("If", table$truth, "is true")
  )
}

#' @export
print.funclearn_power <- function(x, ...) {
  check_version(x)
  print_lines("Simulated power for ", power_goal(x, NULL)$goal)
  print_table(as.data.frame(x), 30)
  print_populations(x$populations, "populations")
  print_failures(x)
  invisible(x)
}
