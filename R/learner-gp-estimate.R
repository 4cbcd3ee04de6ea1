#' @export
form_belief.funclearn_inferring_gp <- function(learner, x, y) {
  if (length(x) == 0 && !learner$estimate) {
    abort_input(c(
      "This learner needs a prompt: with no points, none of its kernels is the most likely.",
      i = "Give {.fn gp_learner} one kernel. To compare kernels, fit a learner with each."
    ), "too_few_points")
  }
  check_enough_points(learner, length(unique(x)))
  if (learner$estimate) {
    check_gp_size(x, learner$kernels, size_limits$estimated_points, "points for estimating a kernel")
    if ("noise_sd" %in% learner$fixed) check_noiseless_points(x, y, learner$noise_sd)
    data <- estimation_data(x, y)
    fits <- lapply(learner$kernels, estimate_kernel, learner, data)
  } else {
    fits <- lapply(learner$kernels, function(kernel) {
      fit <- list(kernel = kernel, noise_sd = learner$noise_sd, mean = learner$mean, df = 0)
      c(fit, loglik = fitted_belief(fit, learner, x, y)$loglik)
    })
  }
  ranked_belief(fits, -2 * vapply(fits, `[[`, numeric(1), "loglik"), learner, x, y)
}

#' @export
fewest_points.funclearn_inferring_gp <- function(learner) if (learner$estimate) 3 else 1

#' @export
settled_learners.funclearn_inferring_gp <- function(learner, prompts) {
  if (length(learner$free) > 0) NextMethod() else remembered_learners(learner, prompts)
}

remembered_learners <- function(learner, prompts) {
  make_room(remembered, 2e4)
  keys <- paste(rlang::hash(learner), vapply(prompts, function(prompt) rlang::hash(prompt[c("x", "y")]), ""))
  new <- which(!duplicated(keys) & !rlang::env_has(remembered, keys))
  list2env(stats::setNames(map_jobs(prompts[new], estimated_learner, learner = learner), keys[new]), remembered)
  unname(mget(keys, remembered))
}

estimated_learner <- function(prompt, learner) {
  with_context(cannot_learn(prompt), form_belief(learner, prompt$x, prompt$y)$learner)
}

fitted_belief <- function(fit, learner, x, y) {
  fitted <- gp_learner(fit$kernel, fit$noise_sd, fit$mean, rule = learner$rule, jitter = learner$jitter)
  belief <- form_belief(fitted, x, y)
  belief[c("df", "at_bound")] <- list(fit$df, as.character(fit$at_bound))
  belief
}

# The belief of the fit with the lowest `cost`, a deviance, with the others ranked beside it.
ranked_belief <- function(fits, cost, learner, x, y) {
  ranked <- order(round(cost - min(cost), 6))
  fits <- fits[ranked]
  belief <- fitted_belief(fits[[1]], learner, x, y)
  loglik <- vapply(fits, `[[`, numeric(1), "loglik")
  df <- vapply(fits, `[[`, numeric(1), "df")
  belief$candidates <- data_frame(
    kernel = vapply(fits, function(fit) format(fit$kernel, values = fit$df == 0), "", USE.NAMES = FALSE),
    loglik = unname(loglik), df = unname(df), bic = unname(bic_of(loglik, df, length(x)))
  )
  belief$rivals <- rival_fits(fits, cost[ranked])
  belief
}

# Those of some fits that an interval should allow for.
rival_fits <- function(fits, cost) {
  chances <- c(row_softmax(rbind(-cost / 2)))
  list(fits = unname(fits[chances > 1e-3]), chances = chances[chances > 1e-3])
}

bic_of <- function(loglik, df, n) df * log(n) - 2 * loglik

# The periodogram is only computed if a kernel asks for it.
estimation_data <- function(x, y) {
  data <- list2env(list(x = x, y = y, scales = data_scales(list(list(x = x, y = y)))), parent = emptyenv())
  delayedAssign("periods", likely_periods(x, y), assign.env = data)
  data
}

# The maximum-likelihood values for one kernel. `inherited` may hold starting values for the kernel's
# parameters and the noise SD, with NA where there is none.
estimate_kernel <- function(kernel, learner, data, inherited = NULL, climbs = NULL) {
  estimate_mean <- !"mean" %in% learner$fixed
  axes <- estimation_axes(kernel, learner, data)
  warm <- which(!is.na(inherited) & axes$free)
  axes$starts[warm] <- as.list(inherited[warm])
  prior <- core_prior(kernel, mean = learner$mean %||% 0, jitter = learner$jitter)
  climb_from <- function(plan, climbs) {
    core_gp_estimate(prior, estimate_mean, data$x, data$y, c(plan, list(axes = axes, climbs = climbs)))
  }
  best <- climb_from(start_plan(axes), climbs %||% if (sum(axes$free) > 3) 8 else 4)
  for (period in which(axes$free & axes$measure == "period")) {
    best <- with_best_period(best, period, data, climb_from, thorough = is.null(climbs))
  }
  near <- function(bound) abs(best$values - bound) <= 1e-6 * ifelse(axes$logged, bound, axes$unit)
  list(
    kernel = with_kernel_values(kernel, best$values), noise_sd = best$values[nrow(axes)],
    mean = best$mean, loglik = best$loglik, df = sum(axes$free) + estimate_mean,
    at_bound = axes$name[axes$free & (near(axes$lower) | near(axes$upper))],
    axes = axes[names(axes) != "starts"], estimate_mean = estimate_mean
  )
}

# How each of a kernel's parameters, and then the noise SD, is searched; see src/core/learners/gp_estimate.h.
estimation_axes <- function(kernel, learner, data) {
  parameters <- utils::head(gp_parameters(kernel, learner$noise_sd), -1)
  scales <- data$scales
  held <- parameters$name %in% learner$fixed | parameters$parameter %in% learner$fixed
  uses <- variance_uses(kernel, is_variance(parameters$measure), held)
  use <- c(uses$use, "size")
  spare <- use == "spare" & !held
  value <- ifelse(spare, ifelse(parameters$measure == "slope_variance", 1 / scales$span^2, 1), parameters$value)
  free <- !held & !spare

  if ("mean" %in% learner$fixed) scales$variance <- scales$sd^2 + (scales$level - (learner$mean %||% 0))^2
  if (any(free & parameters$measure == "period")) scales$periods <- data$periods
  searches <- lapply(seq_along(use), function(i) {
    measures[[parameters$measure[i]]](if (use[i] == "ratio") replace(scales, "variance", 1) else scales, value[i])
  })
  gather <- function(name, element = 1) unlist(lapply(searches, function(search) search[[name]][element]))
  sizing <- use == "size" & all(free[use == "size"]) & uses$scales
  data_frame(
    name = parameters$name, measure = parameters$measure, free = free,
    lower = ifelse(free, gather("bounds"), value), upper = ifelse(free, gather("bounds", 2), value),
    logged = free & gather("positive"), unit = gather("unit"), hills = gather("hills"),
    size_power = sizing * ifelse(parameters$measure == "noise", 0.5, 1),
    centre = gather("centre"), spread = gather("spread"),
    starts = ifelse(free, lapply(searches, `[[`, "starts"), as.list(value))
  )
}

# What each of a kernel's variances does. In a product, one factor's set the "size". The other factor
# has no units, so one of its variances is "spare" and the rest are each a "ratio" to that one. `scales`
# says whether scaling the sizes scales the whole kernel. `sizes` and `held` flag its parameters.
variance_uses <- function(kernel, sizes, held) {
  if (length(kernel$parts) == 0) {
    own <- seq_along(kernel$parameters)
    return(list(use = c("other", "size")[sizes[own] + 1], scales = any(sizes[own] & !held[own])))
  }
  first <- variance_uses(kernel$parts[[1]], sizes, held)
  later <- seq_along(held) > length(first$use)
  second <- variance_uses(kernel$parts[[2]], sizes[later], held[later])
  if (kernel$type != "product") {
    own <- rep("other", length(kernel$parameters))
    return(list(use = c(first$use, second$use, own), scales = first$scales && second$scales))
  }
  unitless <- function(factor) {
    sizes <- which(factor$use == "size")
    replace(factor$use, sizes, ifelse(factor$scales & sizes == sizes[1], "spare", "ratio"))
  }
  terms <- function(factor) sum(factor$use == "size")
  if (first$scales && (!second$scales || terms(second) <= terms(first))) {
    second$use <- unitless(second)
  } else if (second$scales) {
    first$use <- unitless(first)
  }
  list(use = c(first$use, second$use), scales = first$scales || second$scales)
}

# A matrix of `starts`, one in each column, and the `groups` of them that may lie on one hill.
start_plan <- function(axes) {
  starts <- axes$starts
  variances <- is_variance(axes$measure)
  # The best size of a single variance has a closed form.
  if (sum(variances & lengths(starts) > 1) == 1) starts[variances] <- lapply(starts[variances], `[`, 1)
  picks <- start_picks(lengths(starts))
  first_varied <- function(among) which(among & lengths(starts) > 1 & !duplicated(axes$measure))
  # Neighbouring length scales share a hill.
  hills <- rbind(
    picks[first_varied(axes$hills), , drop = FALSE],
    (picks[first_varied(axes$measure == "distance"), , drop = FALSE] + 1) %/% 2
  )
  list(
    starts = do.call(rbind, lapply(seq_along(starts), function(i) starts[[i]][picks[i, ]])),
    groups = vctrs::vec_group_id(t(if (nrow(hills) > 0) hills else picks))
  )
}

# Every combination of so many choices, one in each column, or an even sample of them where there are too many.
start_picks <- function(sizes) {
  count <- max(24 * sum(sizes > 1), 1)
  if (prod(sizes) <= count) {
    return(t(arrayInd(seq_len(prod(sizes)), sizes)))
  }
  # Steps that are powers of this root fill a cube most evenly.
  root <- stats::uniroot(function(r) r^(length(sizes) + 1) - r - 1, 1:2, tol = 1e-12)$root
  floor((outer(root^-seq_along(sizes), seq_len(count)) %% 1) * sizes) + 1
}

#' @export
plausible_beliefs.funclearn_gp_belief <- function(belief) {
  rivals <- belief$rivals
  if (is.null(rivals)) {
    return(list(belief))
  }
  count <- min(max(round(1e7 / length(belief$x)^2.5), 12), 300)
  priors <- Map(plausible_priors, rivals$fits, share_out(count, rivals$chances), MoreArgs = list(belief = belief))
  lapply(unlist(priors, recursive = FALSE), function(prior) replace(belief, "prior", list(prior)))
}

plausible_priors <- function(fit, count, belief) {
  prior <- core_prior(fit$kernel, fit$noise_sd, fit$mean %||% 0, belief$prior$jitter)
  if (is.null(fit$axes)) {
    return(rep(list(prior), count))
  }
  draws <- core_plausible_gps(prior, fit$estimate_mean, belief, fit$axes, count)
  fields <- factor(rep(1:3, c(length(prior$parameters), 1, 1)), 1:3, c("parameters", "noise_sd", "mean"))
  lapply(seq_len(count), function(i) replace(prior, levels(fields), split(draws[, i], fields)))
}
