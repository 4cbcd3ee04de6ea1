# The whole analysis of one of Segert and Cohen's experiments, with the paper's figures.

#' Run the whole analysis of one of Segert and Cohen's experiments
#'
#' Fits MaxEnt, the ideal Gaussian process and guessing to each participant, compares them, finds
#' the confusion matrices and, for roughness, their clusters, and draws the paper's figures.
#'
#' The paper's two models differ both in what they believe and in how they score an option. People
#' who believe as the Gaussian process does, but seek the typical option, would pass for MaxEnt. So
#' that model is fitted too, as `typical gp`. To count wins as the paper does, use
#' `compare_fits(!!!analysis$fits[1:2], add_guessing = FALSE, margin = 0)`.
#'
#' Without `responses`, participants are simulated from MaxEnt itself: 34 with a window from 1 to 10
#' and 9 with one from 30 to 45 (for typicality, 43 and 9), and \eqn{\log\gamma \sim N(\log 0.9,
#' 0.6^2)}. That population was chosen to resemble the paper's. It shows that the pipeline is
#' consistent with the paper, and is no evidence about people. The paper's own data are not public.
#'
#' @param experiment A string: `"roughness"` (Experiment 1) or `"typicality"` (Experiment 2).
#' @param trials The `funclearn_choice_trials` that were shown. `NULL` makes the default stimuli.
#' @param responses A data frame of choices, as for [fit_choices()]. `NULL` simulates them.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#' @param learners A named list of learners to fit. The first must be a [maxent_learner()].
#' @return A `funclearn_analysis`: a list of `trials`, `responses`, `fits`, `comparison`,
#'   `confusions`, `model_confusions`, `rates` and, for roughness, `clusters`. `as.data.frame()`
#'   gives the comparison table. `autoplot()` draws one figure, and `save_figures()` saves them all
#'   and returns their paths.
#' @examples
#' analysis <- analyse_experiment("typicality", seed = 1)
#' analysis
#' autoplot(analysis, "windows")
#' @export
analyse_experiment <- function(experiment = "roughness", trials = NULL, responses = NULL,
                               seed = NULL,
                               learners = list(
                                 maxent = maxent_learner(), gp = ideal_observer(),
                                 guessing = guessing_learner(),
                                 "typical gp" = ideal_observer("typicality")
                               )) {
  check_option(experiment, c("roughness", "typicality"))
  check_named_list(learners)
  check_class(learners[[1]], "funclearn_maxent", "maxent_learner")
  if (is.null(trials) && !is.null(responses)) {
    abort_input("{.arg responses} need the {.arg trials} that those participants saw.")
  }
  with_seed(seed, run_paper_analysis(experiment, trials, responses, learners))
}

# Does the work of analyse_experiment(), once its arguments are checked and its seed is set.
run_paper_analysis <- function(experiment, trials, responses, learners) {
  is_roughness <- experiment == "roughness"
  if (is.null(trials)) {
    trials <- if (is_roughness) roughness_trials() else typicality_trials()
  }
  check_choice_trials(trials)
  longest_window <- (min(prompt_sizes(trials)) - 1) %/% 2
  if (is.null(responses)) {
    n_short <- if (is_roughness) 34 else 43
    responses <- paper_like_responses(trials, n_short, longest_window)
  }
  confusions <- confusion_matrices(trials, responses)
  rates <- choice_rates(confusions, paper_rate_option(experiment))
  # The confusion matrices have already reported any unanswered rows.
  fits <- suppressMessages(lapply(learners, fit_choices, trials, responses), "funclearn_message")
  analysis <- list(
    experiment = experiment,
    trials = trials,
    responses = responses,
    fits = fits,
    comparison = compare_fits(!!!fits),
    confusions = confusions,
    rates = rates,
    model_confusions = confusion_matrices(trials, paper_models(trials, longest_window)),
    clusters = if (is_roughness) cluster_participants(confusions)
  )
  new_object(analysis, "funclearn_analysis")
}

# Returns the `option` of choice_rates() that gives the rate which the paper reports.
paper_rate_option <- function(experiment) {
  if (experiment == "typicality") "typical" else NULL
}

# Simulates `n_short` people with short windows, and nine with long ones.
paper_like_responses <- function(trials, n_short, longest_window) {
  window <- c(draw_from(1:10, n_short), draw_from(30:45, 9))
  window <- pmin(window, longest_window)
  gamma <- stats::rlnorm(length(window), log(0.9), 0.6)
  simulate_choices(maxent_learner(), trials, length(window), gamma, window = window)
}

# Returns the learners of the paper's Figure 3. The ideal observer is among them only if the trials
# say which kernels made them.
paper_models <- function(trials, longest_window) {
  windows <- unique(pmin(c(2, 40), longest_window))
  learners <- lapply(windows, maxent_learner)
  names(learners) <- paste("MaxEnt, window", windows)
  if (!is.null(trials$truth)) {
    learners[["Gaussian process"]] <- ideal_observer()
  }
  learners
}

# Returns a function for each figure, so that only those that are wanted are made.
analysis_figures <- function(analysis) {
  ids <- analysis$trials$info$trial
  middle_trial <- ids[ceiling(length(ids) / 2)]
  option <- paper_rate_option(analysis$experiment)
  list(
    stimulus = function() autoplot(analysis$trials, middle_trial),
    people = function() autoplot(analysis$clusters %||% analysis$confusions),
    models = function() autoplot(analysis$model_confusions),
    windows = function() plot_choice_rates(analysis$fits[[1]], analysis$clusters, option = option),
    comparison = function() autoplot(analysis$comparison)
  )
}

#' @rdname analyse_experiment
#' @param object,analysis A `funclearn_analysis`.
#' @param figure A string: `"stimulus"` (the paper's Figures 1 and 5), `"people"` (Figure 2),
#'   `"models"` (Figure 3), `"windows"` (Figures 4 and 6) or `"comparison"`.
#' @param ... Not used.
#' @export
autoplot.funclearn_analysis <- function(object, figure = "windows", ...) {
  check_method(object)
  figures <- analysis_figures(object)
  check_option(figure, names(figures))
  figures[[figure]]()
}

#' @rdname analyse_experiment
#' @param dir A string: the folder to save in, made if need be.
#' @param format A string: `"png"` (300 dots an inch) or `"pdf"`.
#' @param overwrite `TRUE` or `FALSE`: whether files of the same names may be replaced.
#' @export
save_figures <- function(analysis, dir, format = "png", overwrite = FALSE) {
  check_class(analysis, "funclearn_analysis", "analyse_experiment")
  check_string(dir)
  check_option(format, c("png", "pdf"))
  check_flag(overwrite)
  figures <- analysis_figures(analysis)
  paths <- file.path(dir, paste0(analysis$experiment, "-", names(figures), ".", format))
  if (!overwrite && any(file.exists(paths))) {
    abort_input(c(
      "{.file {paths[file.exists(paths)][1]}} exists.",
      i = "Choose another {.arg dir}, or set {.code overwrite = TRUE}."
    ))
  }
  make_folder(dir)
  is_wide <- names(figures) %in% c("stimulus", "people", "models")
  widths <- ifelse(is_wide, 7, 4.5)
  heights <- ifelse(is_wide, 3, 3.6)
  for (i in seq_along(figures)) {
    figure <- figures[[i]]()
    height <- heights[i] + 2.2 * (count_panel_rows(figure) - 1)
    ggplot2::ggsave(paths[i], figure, width = widths[i], height = height, dpi = 300)
  }
  invisible(paths)
}

count_panel_rows <- function(figure) max(ggplot2::ggplot_build(figure)$layout$layout$ROW)

#' @export
as.data.frame.funclearn_analysis <- function(x, ...) {
  check_table_method(x, ...)
  as.data.frame(x$comparison, ...)
}

#' @export
print.funclearn_analysis <- function(x, ...) {
  check_version(x)
  print_lines("The ", x$experiment, " experiment: ", nrow(x$trials$info), " trials")
  rate <- sprintf("%.0f%%", 100 * mean(x$rates$rate))
  print_lines(attr(x$rates, "measure"), ": ", rate, " of choices (see ?choice_rates)")
  if (!is.null(x$clusters)) {
    print(x$clusters)
  }
  print(x$comparison)
  if (any(is_simulated(x$rates$participant))) {
    print_lines("Simulated participants are no evidence about people.")
  }
  invisible(x)
}
