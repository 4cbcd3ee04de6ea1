# The steps of a hierarchical fit, from a user's call to the fitted object.

#' Do groups differ? Hierarchical fits
#'
#' Use this to ask whether a parameter depends on a group, a condition or a covariate such as age.
#' It fits everyone at once, as a mixed-effects regression does, and gives each effect with its 95%
#' credible interval. Write the question as a formula, such as `window ~ group`.
#' `vignette("groups")` follows a whole study.
#'
#' Do not run a t-test on people's separate estimates instead. Those are biased by how noisy each
#' person is, so such a test often finds differences that are not there.
#'
#' @section The model:
#' Each parameter is normally distributed between people, around a mean that follows your formula.
#' So that it keeps within its range, that holds on a transformed scale, which is called its *link*.
#' The link is the log for a positive parameter, and an effect on it is then a ratio. For a
#' proportion it is the logit. The printed fit and its figures turn effects back into the
#' parameter's own units.
#'
#' A person's parameters may be correlated, and noisy estimates move towards the population. The
#' weights of a mixture of teachers are log ratios to the last. A window or another discrete
#' parameter is a continuous value that is rounded to its nearest candidate, and a value beyond a
#' parameter's limit counts as the limit.
#'
#' Groups often differ in more than the parameter that you ask about. One may lapse more, for
#' example, and a model that could not say so would find an effect on the window instead. So choices
#' get a lapse rate, and every fitted parameter without a formula gets the terms of all your
#' formulas. Write `gamma ~ 1` to hold one equal. What the fit holds at one value is the same for
#' everyone, so make `free` whatever your groups may differ in. In searches that includes a
#' Gaussian process's `mean`, since those who expect higher rewards seem to generalise further.
#'
#' The results therefore hold many effects that you did not ask about. About one in twenty of those
#' intervals leaves out 0 by chance, so take such an effect as a lead for another study.
#'
#' A column that varies within a person, like the fit's `by`, gives each person a value of every
#' parameter at each of its levels. These vary around the person's own mean, so people may differ in
#' the size of an effect. It may have up to 20 levels in a person, so cut a column such as the
#' response time into bins.
#'
#' Some people only guess. They form a class of their own, which follows the baseline of
#' [compare_fits()] and says nothing about the parameters. Their share may differ by any of your
#' terms that varies between people.
#'
#' @section Stimuli as a sample:
#' Every stimulus has an appeal of its own, which no model knows. So two sets of stimuli give
#' different estimates even if their conditions do not matter. Where a term varies between stimuli
#' that several people met, its interval is widened by as much as the responses to one stimulus are
#' alike, which takes a second run of the chains. The printed fit names those terms. This needs two
#' stimuli more than there are such conditions; with fewer, a message says that the interval holds
#' for these stimuli only.
#'
#' In searches and predictions, a stimulus is a whole function. Give it the same `trial` for
#' everyone who met it, and give different functions different ones. If `trial` only numbers the
#' rounds, so that people saw different heights in the same one, each person's functions are taken
#' to be their own, and need no allowance.
#'
#' @section Priors:
#' The default priors are broad, and are set by your design, whatever its units. The printed fit
#' shows them. Each parameter has four numbers, all on its link scale:
#'
#' * `centre`, `centre_sd`: the mean over everyone is normal, with this mean and SD.
#' * `effect_sd`: the difference between two equal groups, or over two SDs of a covariate, is normal
#'   with this SD.
#' * `sd`: the SDs between and within people are half-normal, with this scale. It is twice as large
#'   for `anchor` and `carry` as for other shares, since real people tend to show one of them in
#'   full and the other not at all.
#'
#' The prior of the effects is Zellner's, which does not depend on how the predictors are coded. The
#' share of guessers is beta, with shapes 1 and 9, and a difference in its log odds is normal with
#' an SD of 2. The correlations have an LKJ prior, under which each has an SD of 0.3 or less. Its
#' shape is `correlation`, which is 5 by default, and a larger one keeps them nearer 0.
#'
#' @section Sampling:
#' The estimates come from Markov chains, which draw plausible values one after another. The chains
#' run until they agree with each other, and have given enough independent information. That is
#' called *converging*, and the printed fit says whether they did. If they reach `max_iterations`
#' first, a warning says so, as do the fit's tables and [describe_methods()].
#'
#' In detail, a short pilot chain learns how to propose for each person. The chains then run under
#' your [future::plan()], with the same result on any number of workers. Each warms up for 200
#' iterations, and keeps at least `5 * effective_size / chains` evenly thinned draws. They grow
#' until each effect, SD and correlation and the share of guessers has bulk and tail effective sizes
#' of `effective_size`, and an R-hat under `1 + 4 / effective_size`.
#'
#' A learner's beliefs are costly, so the likelihood takes a continuous parameter of the learner,
#' such as a length scale, at the nearest point of a lattice. The lattice is fine enough to widen a
#' person's posterior by less than 2%.
#'
#' Choices take from seconds to a minute or two. A hundred people's searches or predictions take
#' 2 to 6 minutes, and their drawings or their searches of a grid about an hour.
#' Where it will take minutes, a message gives an estimate, and another follows if that time runs
#' out. A plan with several workers shares the chains out.
#'
#' The smoothness of a drawing hand stays at each person's own estimate, unless you give it a
#' formula.
#'
#' @param fit A `funclearn_fit` of at least three participants.
#' @param ... Formulas such as `window ~ group + age`, with a free parameter on the left and columns
#'   of the responses on the right, which works as in [lm()]. `condition` may also be the trials'.
#' @param priors A list of named numeric vectors that change the priors, as in
#'   `list(gamma = c(effect_sd = 0.5), guessing = c(1, 4), correlation = 10)`. Or `NULL`.
#' @param guessing `TRUE` or `FALSE`: whether there is a class of people who only guess.
#' @param lapse `TRUE` or `FALSE`: whether a fit of choices that has no lapse rate gets one.
#' @param seed A whole number, or `NULL` to use R's random stream. A seed leaves that stream alone.
#'   On another kind of computer it can give other draws, from the same posterior.
#' @param chains A whole number of chains, from 2 to 16.
#' @param effective_size A whole number of effective draws, from 50 to 10,000.
#' @param max_iterations A whole number: chains do not grow past it.
#' @return A [fit][funclearn_fit] with the [methods of a hierarchical fit][funclearn_hierarchical].
#'   Its estimates are posterior medians, and its table has each person's `p_guessing`. A guesser's
#'   `gamma` or `beta` is 0, and their other parameters are the population's. `$population` is a
#'   data frame of each `term`'s `median` among those who do not guess, and of its `lower` and
#'   `upper` 10% points.
#' @examples
#' trials <- roughness_trials(n_per_condition = 5, seed = 1)
#' windows <- rep(c(2, 8), each = 8)
#' responses <- simulate_choices(
#'   maxent_learner(), trials, 16,
#'   gamma = 2, seed = 1, window = windows
#' )
#' responses$group <- rep(c("a", "b"), each = 8 * 15)
#' fit <- fit_choices(maxent_learner(1:12), trials, responses)
#' pooled <- pool_participants(fit, window ~ group, effective_size = 100)
#' tidy(pooled, effects = "fixed")
#' @export
pool_participants <- function(fit, ..., priors = NULL, guessing = TRUE, lapse = TRUE, seed = 1,
                              chains = 4, effective_size = 400, max_iterations = 20000) {
  fit <- open_fit(fit)
  formulas <- as_formulas(rlang::list2(...), names(fit$data))
  pooling <- new_pooling(
    formulas, priors, guessing, lapse, seed, chains, effective_size, max_iterations
  )
  separate <- if (!is_pooled(fit)) fit$estimates
  pool_model(fitted_model(fit), pooling, separate)
}

# A `pooling` is the checked arguments of pool_participants(). `formulas` come from as_formulas().
new_pooling <- function(formulas = list(), priors = NULL, guessing = TRUE, lapse = TRUE, seed = 1,
                        chains = 4, effective_size = 400, max_iterations = 20000) {
  if (!is.null(priors)) check_named_list(priors)
  check_flag(guessing)
  check_flag(lapse)
  check_count(chains, 2, 16)
  check_count(effective_size, 50, 1e4)
  check_count(max_iterations, 100, 1e7)
  list(
    formulas = formulas,
    priors = priors,
    guessing = guessing,
    lapse = lapse,
    seed = seed %||% job_seeds(1, NULL),
    chains = chains,
    effective_size = effective_size,
    max_iterations = max_iterations
  )
}

# The hierarchical fit of a model whose responses are attached. The chains start from each sitting's
# own fit. `separate` has the estimates of the model's people, if they are known.
pool_model <- function(model, pooling, separate = NULL) {
  check_poolable(model, pooling)
  plain <- split_by_formulas(model, pooling$formulas)
  model <- with_pooled_lapses(plain, pooling)
  covariates <- sitting_covariates(model, pooling$formulas)
  latents <- new_latents(model, pooling, covariates)

  separate <- sitting_estimates(plain, separate)
  guessers <- fit_model(guessing_version(model))$estimates

  participant <- c(vctrs::vec_group_id(model$people$participant))
  hierarchy <- new_hierarchy(model, latents, participant, separate)
  hierarchy$correlation_shape <- correlation_shape(pooling)
  if (pooling$guessing) {
    joint <- attr(latents, "joint")
    hierarchy <- with_guessers(hierarchy, model, pooling, joint, separate, guessers)
  }

  sampled <- sample_hierarchy(model, hierarchy, pooling)
  people <- posterior_people(model, hierarchy, sampled$draws)
  hierarchy <- with_stimulus_noise(hierarchy, model, people, sampled$draws, pooling)
  people$loglik <- sum_by_person(model, pooled_logliks(model, people, guessers))
  people$identified <- TRUE

  fit <- new_fit(
    model, people, c("funclearn_hierarchical", "funclearn_pooled"),
    pooling = pooling,
    hierarchy = hierarchy,
    covariates = covariates,
    guessers = guessers,
    draws = sampled$draws,
    convergence = sampled$convergence,
    population = population_table(hierarchy, sampled$draws)
  )
  # These two describe maxima, and mean nothing for posterior medians.
  fit$estimates$bic <- NA_real_
  fit$estimates$at_bound <- FALSE
  fit$estimates$p_guessing <- people$p_guessing
  fit
}

check_poolable <- function(model, pooling) {
  if (length(unique(model$people$participant)) < 3) {
    abort_input("Pooling needs at least three participants.")
  }
  if (model_df(model) == 0) abort_input("This model has no free parameters to pool.")
  pooled <- pooled_parameters(with_pooled_lapses(model, pooling))
  check_parameter_names(names(pooling$formulas), names(pooled), "...")
}

# The model with a lapse rate, if it lacks one and the `pooling` asks for one.
with_pooled_lapses <- function(model, pooling) {
  if (!pooling$lapse) {
    return(model)
  }
  lapsing_model(model) %||% model
}

# Each sitting's own fit. The `known` estimates serve, unless there are none or the formulas have
# split people further than they were fitted.
sitting_estimates <- function(model, known) {
  has_every_sitting <- !is.null(known) &&
    all(model$by %in% names(known)) &&
    nrow(known) == nrow(model$people)
  if (has_every_sitting) estimates_for(model, known) else fit_model(model)$estimates
}

# The model's people, with the posterior median of each parameter and the chance that they guess.
posterior_people <- function(model, hierarchy, draws) {
  values <- sitting_draws(model, hierarchy, draws)
  medians <- lapply(values, column_quantiles, 0.5)
  people <- data_frame(model$people, !!!rescaled_weights(model, medians))
  people$p_guessing <- colMeans(guessing_draws(hierarchy, draws))
  people
}

# Whether each of the model's responses is from someone who probably guesses.
is_probable_guess <- function(model, people) people$p_guessing[model$responses$person] > 0.5

# Each response's log-likelihood. It is at its person's estimates in `people` or, if they probably
# guess, at their fit of guessing in `guessers`.
pooled_logliks <- function(model, people, guessers) {
  ifelse(
    is_probable_guess(model, people),
    pointwise_loglik(guessing_version(model), estimates_for(model, guessers)),
    pointwise_loglik(model, people)
  )
}
