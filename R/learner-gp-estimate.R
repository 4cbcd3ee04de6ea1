#' @export
form_belief.funclearn_inferring_gp <- function(learner, x, y) {
  check_enough_points(learner, length(unique(x)))
  if (learner$estimate) {
    check_size(length(x), size_limits$estimated_points, "points for estimating a kernel")
    if ("noise_sd" %in% learner$fixed) check_gp_points(x, y, learner$noise_sd)
    data <- estimation_data(x, y)
    fits <- lapply(learner$kernels, estimate_kernel, learner, data)
  } else {
    fits <- lapply(learner$kernels, function(kernel) {
      fit <- list(kernel = kernel, noise_sd = learner$noise_sd, mean = learner$mean, df = 0)
      c(fit, loglik = fitted_belief(fit, learner, x, y)$loglik)
    })
  }
  ranked_belief(fits, -vapply(fits, `[[`, numeric(1), "loglik"), learner, x, y)
}

#' @export
fewest_points.funclearn_inferring_gp <- function(learner) if (learner$estimate) 3 else 0

fitted_belief <- function(fit, learner, x, y) {
  fitted <- gp_learner(fit$kernel, fit$noise_sd, fit$mean, rule = learner$rule, jitter = learner$jitter)
  belief <- form_belief(fitted, x, y)
  belief[c("df", "at_bound")] <- list(fit$df, as.character(fit$at_bound))
  belief
}

# The belief of the fit with the lowest `cost`, with the others ranked beside it.
ranked_belief <- function(fits, cost, learner, x, y) {
  fits <- fits[order(round(cost - min(cost), 6))]
  belief <- fitted_belief(fits[[1]], learner, x, y)
  belief$candidates <- stack_rows(lapply(fits, function(fit) {
    list(
      kernel = format(fit$kernel, values = fit$df == 0), loglik = fit$loglik, df = fit$df,
      bic = bic_of(fit$loglik, fit$df, length(x))
    )
  }))
  belief
}

# The periodogram is only computed if a kernel asks for it.
estimation_data <- function(x, y) {
  data <- list2env(c(list(x = x, y = y), data_scales(list(list(x = x, y = y)))), parent = emptyenv())
  delayedAssign("periods", likely_periods(x, y), assign.env = data)
  data
}

# Peaks of the detrended periodogram, plain and with low frequencies played down, since a curved
# trend can hide a season. The strongest may be a harmonic, so twice its period is tried as well.
likely_periods <- function(x, y) {
  n <- max(length(x), 8)
  span <- x[length(x)] - x[1]
  even <- stats::approx(x, y, n = n, ties = mean)$y
  even <- stats::lm.fit(cbind(1, seq_len(n)), even)$residuals
  padded <- stats::nextn(16 * n)
  cycles <- seq_len(padded %/% 2) * (n - 1) / padded
  power <- Mod(stats::fft(c(even, numeric(padded - n))))[seq_along(cycles) + 1]^2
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

# The maximum-likelihood values for one kernel. `inherited` may hold starting values for the kernel's
# parameters and the noise SD, with NA where there is none.
estimate_kernel <- function(kernel, learner, data, inherited = NULL, climbs = NULL) {
  roles <- parameter_roles(kernel)
  roles <- take_rows(roles, -nrow(roles))
  roles$value[nrow(roles)] <- learner$noise_sd
  held <- roles$name %in% learner$fixed | roles$parameter %in% learner$fixed
  estimate_mean <- !"mean" %in% learner$fixed
  variance <- data$sd^2 + if (estimate_mean) 0 else (data$level - learner$mean)^2

  uses <- variance_uses(kernel, held)
  use <- c(uses$use, "size")
  spare <- use == "spare" & !held
  roles$value[spare] <- ifelse(roles$per_x[spare], 1 / data$span^2, 1)
  free <- !held & !spare
  searches <- lapply(seq_len(nrow(roles)), function(i) {
    parameter <- row_of(roles, i)
    if (free[i]) search_range(parameter, data, if (use[i] == "ratio") 1 else variance) else held_range(parameter$value)
  })
  for (i in which(!is.na(inherited) & free)) searches[[i]]$starts <- inherited[i]

  sizing <- use == "size"
  resizable <- all(free[sizing]) && uses$scales
  power <- if (resizable) sizing * ifelse(roles$role == "noise_sd", 0.5, 1) else 0
  axes <- cbind(t(vapply(searches, `[[`, numeric(4), "axis")), power)
  plan <- start_plan(lapply(searches, `[[`, "starts"), roles$role)
  prior <- core_prior(kernel, mean = learner$mean, jitter = learner$jitter)
  best <- core_gp_estimate(
    prior, estimate_mean, data$x, data$y,
    c(plan, list(axes = axes, climbs = climbs %||% if (sum(free) > 3) 8 else 4))
  )
  near <- function(bound) abs(best$values - bound) <= 1e-6 * ifelse(axes[, 3] == 1, bound, axes[, 4])
  list(
    kernel = with_kernel_values(kernel, best$values), noise_sd = best$values[nrow(roles)],
    mean = best$mean, loglik = best$loglik, df = sum(free) + estimate_mean,
    at_bound = roles$name[free & (near(axes[, 1]) | near(axes[, 2]))]
  )
}

# What each of a kernel's variances does. In a product, one factor's set the "size". The other factor
# has no units, so one of its variances is "spare" and the rest are each a "ratio" to that one. `scales`
# says whether scaling the sizes scales the whole kernel.
variance_uses <- function(kernel, held) {
  if (length(kernel$parts) == 0) {
    sizes <- rlang::names2(kernel$parameters) == "variance" & kernel$type != "custom"
    return(list(use = ifelse(sizes, "size", "other"), scales = any(sizes & !held[seq_along(sizes)])))
  }
  first <- variance_uses(kernel$parts[[1]], held)
  second <- variance_uses(kernel$parts[[2]], held[seq_along(held) > length(first$use)])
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

held_range <- function(value) list(axis = c(value, value, 0, 1), starts = value)

# `axis` is the bounds, whether the search is on the log scale, and the size of its steps.
search_range <- function(parameter, data, variance) {
  positive <- function(bounds, starts, unit = 1) list(axis = c(bounds, 1, unit), starts = starts)
  signed <- function(reach, starts, unit) {
    list(axis = c(data$centre + data$span * c(-reach, reach), 0, unit), starts = data$centre + starts)
  }
  if (parameter$per_x) variance <- variance / data$span^2
  switch(parameter$role,
    lengthscale = positive(
      c(data$step / 20, 1000 * data$span),
      exp(seq(log(0.7 * data$step), log(2 * data$span), length.out = 8))
    ),
    width = positive(c(data$step / 20, data$span), data$span * c(0.01, 0.1)),
    # A small error in a period adds up over the cycles, so its steps are short.
    period = positive(c(min(2 * data$step, data$span), 10 * data$span), data$periods, unit = 0.05),
    ratio = positive(c(0.02, 1000), c(0.7, 2.5)),
    variance = positive(variance * c(1e-8, 1e8), variance * c(1, 0.05)),
    noise_sd = positive(sqrt(variance) * c(1e-4, 10), data$sd * c(0.02, 0.15, 0.6)),
    offset = signed(10, data$span * c(-0.5, 0), data$span),
    location = signed(0.5, data$span * (-3:3) / 8, data$span / 10),
    unknown = positive(parameter$value * c(0.01, 100), parameter$value * c(1, 0.1, 10))
  )
}

# Every combination of the starting values or, where there are too many, an even sample of them.
# Starts that agree in the parameter with the most hills form a group.
start_plan <- function(starts, roles) {
  if (sum(roles == "variance" & lengths(starts) > 1) == 1) {
    starts[roles == "variance"] <- lapply(starts[roles == "variance"], `[`, 1)
  }
  sizes <- lengths(starts)
  count <- min(prod(sizes), 24 * sum(sizes > 1))
  picks <- if (count == prod(sizes)) {
    t(arrayInd(seq_len(count), sizes))
  } else {
    # Steps that are powers of this root fill a cube most evenly.
    root <- stats::uniroot(function(r) r^(length(sizes) + 1) - r - 1, 1:2, tol = 1e-12)$root
    floor((outer(root^-seq_along(sizes), seq_len(count)) %% 1) * sizes) + 1
  }
  varied <- function(role) utils::head(which(roles == role & sizes > 1), 1)
  by_hill <- picks[c(varied("period"), varied("location"), varied("unknown")), , drop = FALSE]
  by_scale <- (picks[varied("lengthscale"), , drop = FALSE] + 1) %/% 2
  hills <- rbind(by_hill, by_scale)
  if (nrow(hills) == 0) hills <- picks
  key <- colSums(hills * 16^(seq_len(nrow(hills)) %% 12))
  values <- unlist(starts)[picks + cumsum(sizes) - sizes]
  list(starts = matrix(values, length(sizes)), groups = match(key, key))
}
