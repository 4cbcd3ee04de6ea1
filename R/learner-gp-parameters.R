# The sizes of the data from which the ranges of a Gaussian process's parameters follow.
data_scales <- function(prompts) {
  x <- unlist(lapply(prompts, `[[`, "x"), use.names = FALSE)
  y <- unlist(lapply(prompts, `[[`, "y"), use.names = FALSE)
  gaps <- unlist(lapply(prompts, function(prompt) diff(prompt$x)), use.names = FALSE)
  first_positive <- function(...) c(Filter(function(size) isTRUE(size > 0), c(...)), 1)[1]
  span <- first_positive(max(x) - min(x))
  list(
    centre = (min(x) + max(x)) / 2, span = span,
    step = first_positive(stats::median(gaps[gaps > 0]), span),
    level = mean(y), sd = first_positive(stats::sd(y), abs(y[1]))
  )
}

# What each of a kernel's parameters measures, and then the noise SD and the mean.
parameter_roles <- function(kernel) {
  parameters <- kernel_parameters(kernel)
  role <- parameters$parameter
  role[parameters$kernel == "periodic" & role == "lengthscale"] <- "ratio"
  role[role == "alpha"] <- "ratio"
  role[parameters$kernel == "custom"] <- "unknown"
  new_table(
    name = c(parameters$name, "noise_sd", "mean"),
    parameter = c(parameters$parameter, "noise_sd", "mean"),
    role = c(role, "noise_sd", "mean"),
    value = c(parameters$value, NA, NA),
    # A linear kernel's variance is for a slope, so it is also divided by units of x.
    per_x = c(parameters$kernel == "linear" & role == "variance", FALSE, FALSE)
  )
}

check_parameter_names <- function(given, known, arg) {
  unknown <- setdiff(given, known)
  if (length(unknown) > 0) {
    abort_input(c(
      "{.arg {arg}} names {.val {unknown}}, which this learner does not have.",
      i = "It has {.val {unique(known)}}."
    ))
  }
}

as_fixed_parameters <- function(fixed, learner) {
  if (length(fixed) == 0) {
    return(character())
  }
  if (!is.character(fixed) || !learner$estimate) {
    abort_input("{.arg fixed} must be names of parameters, and needs {.code estimate = TRUE}.")
  }
  roles <- stack_rows(lapply(learner$kernels, parameter_roles))
  check_parameter_names(fixed, c(roles$name, roles$parameter), "fixed")
  fixed
}

# A named list of candidates, with NULL for a parameter that is searched continuously.
as_free_parameters <- function(free, learner) {
  if (length(free) == 0) {
    return(list())
  }
  if (length(learner$kernels) > 1) abort_input("{.arg free} needs a single kernel.")
  if (is.character(free)) free <- rlang::rep_named(free, list(NULL))
  check_named_list(free)
  check_parameter_names(names(free), parameter_roles(learner$kernels[[1]])$name, "free")
  check_unreserved(names(free))
  for (name in names(Filter(Negate(is.null), free))) {
    check_number(free[[name]], several = TRUE, arg = paste0("free$", name))
    free[[name]] <- sort(unique(as.double(free[[name]])))
    with_setting(learner, lapply(free[name], min))
  }
  free
}

#' @export
learner_parameters.funclearn_gp <- function(learner, prompts, sizes) {
  if (length(learner$free) == 0) {
    return(list())
  }
  scales <- data_scales(prompts)
  roles <- parameter_roles(learner$kernels[[1]])
  roles$value <- unname(gp_values(learner))
  Map(function(name, candidates) {
    if (!is.null(candidates)) {
      return(discrete_parameter(candidates))
    }
    personal_range(row_of(roles, match(name, roles$name)), scales)
  }, names(learner$free), learner$free)
}

personal_range <- function(parameter, scales) {
  variance <- (scales$sd^2 + scales$level^2) / if (parameter$per_x) scales$span^2 else 1
  range <- switch(parameter$role,
    lengthscale = ,
    width = c(scales$step / 4, 10 * scales$span),
    period = c(2 * scales$step, 2 * scales$span),
    variance = variance * c(1e-3, 1e3),
    ratio = c(0.05, 20),
    noise_sd = scales$sd * c(1e-3, 10),
    unknown = parameter$value * c(0.01, 100),
    mean = scales$level + scales$sd * c(-5, 5),
    scales$centre + scales$span * c(-2, 2)
  )
  scale <- if (parameter$role %in% signed_roles) "linear" else "log"
  # A small error in a period adds up over the cycles, so the best one lies on a narrow peak.
  points <- if (parameter$role == "period") min(ceiling(5 * scales$span / scales$step), 2000) else 0
  continuous_parameter(range, scale, starts = parameter$value, points = points)
}

gp_values <- function(learner) {
  c(coef(learner$kernels[[1]]), noise_sd = learner$noise_sd, mean = learner$mean)
}

signed_roles <- c("offset", "location", "mean")

#' @export
with_setting.funclearn_gp <- function(learner, setting) {
  if (length(setting) == 0) {
    return(learner)
  }
  values <- gp_values(learner)
  for (name in names(setting)) {
    signed <- sub(".*[.]", "", name) %in% signed_roles
    check_number(setting[[name]], if (signed) -Inf else 0, open = name != "noise_sd", arg = name)
    values[[name]] <- setting[[name]]
  }
  learner$kernels[[1]] <- with_kernel_values(learner$kernels[[1]], values)
  learner[c("noise_sd", "mean")] <- as.list(values[c("noise_sd", "mean")])
  learner
}
