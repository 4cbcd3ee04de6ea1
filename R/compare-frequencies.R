# Estimates how common each model is in the population, from each participant's evidence for it.

#' How common is each model among people?
#'
#' A summed BIC asks which one model everyone follows, and a few extreme people can decide it. This
#' function instead lets people follow different models, and estimates each model's share of the
#' population. That is known as random-effects Bayesian model selection (Stephan et al. 2009).
#'
#' Report each model's `frequency`, which is that share, and its `protected_exceedance`. The latter
#' is the probability that the model is the most common, once we allow that all may be equally
#' common (Rigoux et al. 2014). Above 0.95 is usually taken as a finding.
#'
#' The prior draws every share towards equality, so in a small study no share comes near 1. If all
#' of 12 people follow one of 7 models, its share is (12 + 1) / (12 + 7), or 0.68.
#'
#' @section Formula:
#' The shares have a Dirichlet prior, and are estimated by variational Bayes. If \eqn{XP} is the
#' plain exceedance probability, and the omnibus risk \eqn{BOR} is the probability that all \eqn{K}
#' models are equally common, the protected one is
#' \deqn{PXP = (1 - BOR)\, XP + BOR / K.}
#'
#' @section Evidence:
#' A model's *evidence* for a person is the probability of their responses, averaged over a prior on
#' the model's parameters. BIC only approximates it, and charges a parameter in full even where most
#' of its values fit. Over many people, that small bias decides the winner. So the evidence is
#' integrated, by importance sampling, to within about 0.1 to 0.3 on the log scale. That is about
#' 0.5 for a model that has two parameters with lists of candidates, as [even_teacher()] does.
#'
#' Each parameter's prior is normal on its link scale, with the `centre` and `centre_sd` that
#' [pool_participants()] has by default. For candidates such as windows its SD is half that. Models
#' of choices get a lapse rate, unless their `ranges` hold it, so they appear once each.
#'
#' @param log_evidence A `funclearn_comparison` from [compare_fits()], or
#'   a numeric matrix or data frame of log evidence, participants by models. Higher is better.
#' @param prior A positive number: each model's prior count.
#' @param seed A whole number for the integration, or `NULL` to use R's random stream. A seed leaves
#'   that stream alone.
#' @param by A string: a column of groups of people that was given to [compare_fits()] as `by`. The
#'   shares are then found within each group. `NULL` finds them among everyone.
#' @return A data frame with any `by` column, `model`, the expected `frequency`, `exceedance`,
#'   `protected_exceedance` and `omnibus_risk`. Its attribute `"log_evidence"` has each
#'   participant's. It has an `autoplot()` method.
#' @examples
#' model_frequencies(cbind(a = rep(c(0, -50), c(7, 3)), b = rep(c(-50, 0), c(7, 3))))
#' @export
model_frequencies <- function(log_evidence, prior = 1, seed = 1, by = NULL) {
  check_positive(prior)
  check_seed(seed)
  groups <- if (!is.null(by)) compared_groups(log_evidence, by)
  is_comparison <- inherits(log_evidence, "funclearn_comparison")
  is_integrated <- is_comparison && !is.null(log_evidence[["fits"]])
  if (is_comparison) {
    log_evidence <- compared_evidence(log_evidence, seed)
  }
  evidence <- as_log_evidence(log_evidence)
  among <- function(people) {
    own <- unname(evidence[people, , drop = FALSE])
    data_frame(model = colnames(evidence), !!!random_effects(own, prior))
  }
  within <- function(level, people) data_frame(!!!rlang::set_names(level, by), among(people))
  table <- if (is.null(by)) among(TRUE) else stack_rows(Map(within, names(groups), groups))
  structure(
    table,
    class = c("funclearn_frequencies", "data.frame"),
    participants = rownames(evidence), log_evidence = evidence, by = by, integrated = is_integrated
  )
}

#' @export
print.funclearn_frequencies <- function(x, ...) {
  shown <- as.data.frame(x)
  is_share <- vapply(shown, rlang::is_bare_double, logical(1))
  shown[is_share] <- lapply(shown[is_share], sprintf, fmt = "%.3f")
  print_table(shown, most = Inf)
  invisible(x)
}

# The participants in each level of a column by which the `comparison` was split.
compared_groups <- function(comparison, column) {
  check_string(column, "by")
  check_class(comparison, "funclearn_comparison", "compare_fits", "log_evidence")
  people <- split_by(comparison, column, "compare_fits")$participants
  people <- vctrs::vec_unique(people[c("participant", column)])
  if (anyDuplicated(people$participant)) {
    abort_input(c(
      "{.arg by} must name groups of people, but {.field {column}} varies within them.",
      i = "Fit and compare the responses of each of its levels apart."
    ))
  }
  split(people$participant, in_order(people[[column]]))
}

frequencies_sentence <- function(frequencies) {
  by <- attr(frequencies, "by")
  paste0(
    "We estimated each model's share of the population",
    if (!is.null(by)) paste(" within each", name_in_words(by)),
    " by random-effects Bayesian model selection, with protected exceedance probabilities ",
    "(Rigoux et al., 2014).",
    if (isTRUE(attr(frequencies, "integrated"))) {
      paste(
        " Each participant's evidence for a model was their likelihood, integrated over the",
        "package's default priors by importance sampling."
      )
    }
  )
}

# The log evidence in a comparison, as a matrix of participants by models.
compared_evidence <- function(comparison, seed) {
  check_version(comparison)
  if (is.null(comparison[["fits"]])) {
    inform_user(c(
      "This comparison was saved without its models, so BIC stands in for their evidence.",
      i = "That favours models with few parameters. Give the fits to {.fn compare_fits} again."
    ))
    people <- comparison$participants
    margins <- lapply(people[c("participant", "model")], in_order)
    return(tapply(-people$bic / 2, margins, sum))
  }
  fits <- lapply(comparison$fits, function(fit) {
    model <- fitted_model(fit)
    fit$model <- keep_responses(model, model$responses$id %in% comparison$shared)
    fit
  })
  evidence_matrix(fits, seed %||% job_seeds(1, NULL))
}

# Checks a user's log evidence, and returns it as a matrix whose columns have names.
as_log_evidence <- function(log_evidence) {
  evidence <- if (is.data.frame(log_evidence)) as.matrix(log_evidence) else log_evidence
  if (!is.matrix(evidence) || !is.numeric(evidence) || nrow(evidence) < 1 || ncol(evidence) < 2) {
    abort_input(
      "{.arg log_evidence} must be a comparison, or numbers with a row for each participant and a
      column for each of two or more models."
    )
  }
  check_size(ncol(evidence), 1000, "models")
  bad <- which(rowSums(!is.finite(evidence)) > 0)
  refuse_any(bad, c(
    "{.arg log_evidence} has NA or infinite values in {describe_rows(bad)}.",
    i = "Fit every model to those participants, or remove their rows."
  ))
  colnames(evidence) <- colnames(evidence) %||% paste("model", seq_len(ncol(evidence)))
  evidence
}

# The columns of model_frequencies(), as a list. `evidence` is a matrix of participants by models,
# on the log scale, and `prior` is each model's count in the Dirichlet prior.
random_effects <- function(evidence, prior) {
  n_models <- ncol(evidence)
  evidence <- evidence - row_maxima(evidence)
  prior_counts <- rep(prior, n_models)

  # Variational Bayes shares each person among the models, and counts the shares, until they settle.
  counts <- prior_counts
  repeat {
    log_shares <- digamma(counts) - digamma(sum(counts))
    weighted <- evidence + rep(log_shares, each = nrow(evidence))
    previous <- counts
    counts <- prior + colSums(row_softmax(weighted))
    if (max(abs(counts - previous)) < 1e-10 * sum(counts)) break
  }

  # The omnibus risk weighs the evidence that the models are equally common against the variational
  # bound on the evidence that they are not.
  log_beta <- function(counts) sum(lgamma(counts)) - lgamma(sum(counts))
  divergence <- log_beta(prior_counts) - log_beta(counts) + sum((counts - prior) * log_shares)
  log_unequal <- sum(row_log_sums(weighted)) - divergence
  log_equal <- sum(row_log_sums(evidence) - log(n_models))
  risk <- stats::plogis(log_equal - log_unequal)

  exceedance <- exceedance_probabilities(counts)
  list(
    frequency = counts / sum(counts),
    exceedance = exceedance,
    protected_exceedance = (1 - risk) * exceedance + risk / n_models,
    omnibus_risk = risk
  )
}

# For each share of a Dirichlet distribution with these counts, the chance that it is the largest.
exceedance_probabilities <- function(counts) {
  if (length(counts) == 2) {
    return(stats::pbeta(0.5, rev(counts), counts))
  }
  # Dirichlet shares are independent gamma variables, divided by their sum.
  chances <- vapply(seq_along(counts), function(k) {
    chance_of_largest_gamma(counts[k], counts[-k])
  }, numeric(1))
  chances / sum(chances)
}

# The chance that a gamma variable of one `shape` exceeds all those of the `other_shapes`. It is
# integrated over the variable's log.
chance_of_largest_gamma <- function(shape, other_shapes) {
  log_all_below <- function(value) sum(stats::pgamma(value, other_shapes, log.p = TRUE))
  integrand <- function(log_value) {
    value <- exp(log_value)
    others <- vapply(value, log_all_below, numeric(1))
    exp(others + log_value + stats::dgamma(value, shape, log = TRUE))
  }
  ends <- log(pmax(stats::qgamma(c(1e-14, 1 - 1e-14), shape), 1e-300))
  stats::integrate(integrand, ends[1], ends[2], rel.tol = 1e-10, subdivisions = 1000)$value
}
