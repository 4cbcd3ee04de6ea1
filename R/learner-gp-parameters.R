# A Gaussian process's parameters that are fitted to each person.

as_fixed_parameters <- function(fixed, learner) {
  if (length(fixed) == 0) {
    return(character())
  }
  if (!is.character(fixed) || !learner$estimate) {
    abort_input("{.arg fixed} must be names of parameters, and needs {.code estimate = TRUE}.")
  }
  known <- stack_rows(lapply(learner$kernels, gp_parameters))
  check_parameter_names(fixed, c(known$name, known$parameter), "fixed")
  fixed
}

# A named list of candidates or declarations, with NULL for a parameter whose range follows from the design.
as_free_parameters <- function(free, learner) {
  if (length(free) == 0) {
    return(list())
  }
  if (length(learner$kernels) > 1) abort_input("{.arg free} needs a single kernel.")
  if (is.character(free)) free <- rlang::rep_named(free, list(NULL))
  check_named_list(free)
  check_parameter_names(names(free), c(learner_values(learner)$name, "memory"), "free")
  check_unreserved(names(free))
  if (!is.null(free[["memory"]])) {
    check_count(free$memory, upper = Inf, infinite = TRUE, several = TRUE, arg = "free$memory")
  }
  learner$free <- free
  for (name in setdiff(names(Filter(Negate(is.null), free)), "memory")) {
    declared <- as_parameter(free[[name]], paste0("free$", name))
    # This refuses a value that the parameter cannot take.
    with_setting(learner, stats::setNames(list(min(declared$values, declared$limits)), name))
  }
  free
}

# Several lengths of `memory` are free candidates.
with_memory <- function(learner, memory, free) {
  if (length(memory) > 1) free$memory <- memory
  learner$free <- free
  if ("memory" %in% names(free) || is.finite(memory)) {
    learner[c("memory", "ordered")] <- list(max(free[["memory"]] %||% memory), TRUE)
  }
  learner
}

# Longer memories differ less and less. One that holds all there is to see is the longest.
memory_parameter <- function(given, most) {
  lengths <- given %||% c(1:8, round(8 * 1.25^(1:30)))
  discrete_parameter(as.integer(sort(unique(pmin(lengths, most)))), "log")
}

learner_values <- function(learner) gp_parameters(learner$kernels[[1]], learner$noise_sd, learner$mean %||% 0)

# The length scales that the researcher had to give a learner, as named numbers.
given_length_scales <- function(learner) UseMethod("given_length_scales")

#' @export
given_length_scales.default <- function(learner) numeric()

#' @export
given_length_scales.funclearn_fixed_gp <- function(learner) {
  values <- learner_values(learner)
  given <- values$measure == "distance" & !values$name %in% names(learner$free)
  stats::setNames(values$value[given], values$name[given])
}

# The learner with those length scales free that are named in `reference`. Where its own are twice
# the reference, it takes twice a person's values, so that one value serves tasks that differ.
with_free_length_scales <- function(learner, reference = given_length_scales(learner)) {
  given <- given_length_scales(learner)
  freed <- intersect(names(given), names(reference))
  if (length(freed) > 0) {
    learner$free[freed] <- list(NULL)
    learner$fixed <- union(learner$fixed, freed)
    learner$stretch <- given[freed] / reference[freed]
  }
  learner
}

# What a person's value of each named parameter is multiplied by.
stretch_of <- function(learner, parameters) {
  stretch <- c(learner[["stretch"]], numeric())[parameters]
  unname(ifelse(is.na(stretch), 1, stretch))
}

#' @export
learner_parameters.funclearn_gp <- function(learner, curves, sizes) {
  if (length(learner$free) == 0) {
    return(list())
  }
  if (!is.null(learner[["trend"]])) {
    curves <- lapply(curves, function(curve) list(x = curve$x, y = curve$y - trend_at(learner, curve$x)))
  }
  scales <- data_scales(curves, learner$mean %||% 0)
  values <- learner_values(learner)
  Map(function(name, given) {
    if (name == "memory") {
      return(memory_parameter(given, attr(sizes, "points") %||% max(lengths(lapply(curves, `[[`, "x")))))
    }
    if (!is.null(given)) {
      return(as_parameter(given, name))
    }
    own <- row_of(values, match(name, values$name))
    measure <- measures[[own$measure]](scales, own$value)
    stretch <- stretch_of(learner, name)
    own$value <- own$value / stretch
    measure$personal <- measure$personal / stretch
    measure$centre <- measure$centre / stretch
    within <- own$value > measure$personal[1] && own$value < measure$personal[2]
    continuous_parameter(
      measure$personal, if (within) own$value else measure$centre, if (measure$positive) "log" else "identity",
      spread = if (measure$positive) 0.5 else measure$spread / 4, value = own$value, points = measure$points
    )
  }, names(learner$free), learner$free)
}

#' @export
with_setting.funclearn_gp <- function(learner, setting) {
  setting <- setting[names(setting) %in% names(learner$free)]
  if (length(setting) == 0) {
    return(learner)
  }
  if (isTRUE(learner$ordered) && "memory" %in% names(setting)) learner$memory <- setting$memory
  values <- learner_values(learner)
  for (name in intersect(names(setting), values$name)) {
    row <- match(name, values$name)
    positive <- measures[[values$measure[row]]](data_scales(list(list(x = 0, y = 0))), 1)$positive
    check_number(setting[[name]], if (positive) 0 else -Inf, open = values$measure[row] != "noise", arg = name)
    values$value[row] <- stretch_of(learner, name) * setting[[name]]
  }
  learner$kernels[[1]] <- with_kernel_values(learner$kernels[[1]], values$value)
  learner[c("noise_sd", "mean")] <- as.list(utils::tail(values$value, 2))
  learner
}
