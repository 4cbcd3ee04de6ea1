# A kernel is a tree: its `type`, its own named `parameters` and the `parts` that it joins. The core
# declares what each parameter measures, and finds its value here by name.

new_kernel <- function(type, parameters = list(), parts = list(), ...) {
  parameters <- vapply(parameters, as.double, numeric(1))
  new_object(list(type = type, parameters = parameters, parts = parts, ...), "funclearn_kernel")
}

check_kernel <- function(kernel, arg = rlang::caller_arg(kernel)) {
  check_class(kernel, "funclearn_kernel", "rbf_kernel", arg)
}

# What the core needs to know of a Gaussian process.
core_prior <- function(kernel, noise_sd = 0, mean = 0, jitter = 0) {
  list(kernel = kernel, noise_sd = noise_sd, mean = mean, jitter = jitter)
}

# A row for each of a kernel's parameters, and then for the noise SD and the mean. In a kernel of
# several parts, `name` says whose a `parameter` is. `measure` is as in src/core/kernels/measures.h.
gp_parameters <- function(kernel, noise_sd = 0, mean = 0) {
  vctrs::new_data_frame(core_gp_parameters(core_prior(kernel, noise_sd, mean)))
}

# The rows of the kernel's own parameters.
kernel_parameters <- function(kernel) {
  parameters <- gp_parameters(kernel)
  vec_slice(parameters[c("name", "kernel", "parameter", "value")], nzchar(parameters$kernel))
}

#' Evaluate a kernel
#'
#' A [kernel][kernels] says how alike a learner expects the heights at two places to be. This
#' function gives those numbers for the places that you name. Use it to see how fast a kernel's
#' likeness falls with distance, or to check a kernel of your own.
#'
#' @param kernel A `funclearn_kernel`; see [kernels].
#' @param x1,x2 Numeric vectors or, for several inputs, data frames with a column for each.
#' @return A numeric matrix whose entry \eqn{(i, j)} is \eqn{k(x_{1i}, x_{2j})}.
#' @examples
#' covariance(matern_kernel(nu = 2.5), c(0, 1), c(0, 0.5, 2))
#' @export
covariance <- function(kernel, x1, x2 = x1) {
  check_kernel(kernel)
  check_size(as.double(NROW(x1)) * NROW(x2), size_limits$values, "pairs of points")
  rows <- as_inputs(x1, empty = TRUE)
  columns <- as_same_inputs(x2, input_names(rows), empty = TRUE, arg = "x2")
  core_covariance(core_prior(kernel_for_inputs(kernel, rows)), rows, columns)
}

# The kernel as it meets points with the inputs of `x`, in that order.
kernel_for_inputs <- function(kernel, x) {
  inputs <- input_names(x)
  kernel$parts <- lapply(kernel$parts, kernel_for_inputs, x)
  if (kernel$type == "custom") {
    kernel$inputs <- if (length(inputs) > 1) inputs
  } else if (!is.null(kernel[["inputs"]])) {
    check_same_inputs(kernel$inputs, x, "lengthscale")
    kernel$inputs <- inputs
  } else if (any(kernel[["named"]] %in% inputs)) {
    check_same_inputs(kernel$named, x, "lengthscale")
  } else if (any(c("period", "location", "stretch") %in% names(kernel$parameters))) {
    check_one_input(inputs, paste("A", kernel_title(kernel$type)))
  }
  kernel
}

# Whether some part of a kernel takes all inputs to be in the same units.
has_one_unit <- function(kernel) {
  if (length(kernel$parts) > 0) {
    return(any(vapply(kernel$parts, has_one_unit, logical(1))))
  }
  kernel$type != "custom" && any(c("lengthscale", "offset") %in% names(kernel$parameters))
}

#' @export
format.funclearn_kernel <- function(x, values = TRUE, ...) kernel_text(x, values)

# The kernel as a formula, with or without its `values`.
kernel_text <- function(kernel, values) {
  parts <- vapply(kernel$parts, kernel_text, "", values)
  if (kernel$type == "sum") {
    return(paste(parts, collapse = " + "))
  }
  if (kernel$type == "product") {
    is_sum <- vapply(kernel$parts, `[[`, "", "type") == "sum"
    parts[is_sum] <- paste0("(", parts[is_sum], ")")
    return(paste(parts, collapse = " * "))
  }
  shown <- c(nu = kernel[["nu"]], if (values) kernel$parameters)
  arguments <- c(parts, sprintf("%s = %s", names(shown), short(as.double(shown))))
  name <- kernel[["name"]] %||% kernel$type
  if (length(arguments) == 0) name else paste0(name, "(", toString(arguments), ")")
}

# The kernel as a paper would put it. `is_shown` flags the parameters whose values are given, in the
# order of kernel_parameters().
kernel_in_words <- function(kernel, is_shown) {
  counts <- vapply(kernel$parts, function(part) nrow(kernel_parameters(part)), integer(1))
  owner <- rep(c(seq_along(counts), 0), c(counts, length(kernel$parameters)))
  part_in_words <- function(k) kernel_in_words(kernel$parts[[k]], is_shown[owner == k])
  parts <- vapply(seq_along(counts), part_in_words, "")
  if (kernel$type %in% c("sum", "product")) {
    is_nested <- any(vapply(kernel$parts, function(part) length(part$parts) > 0, logical(1)))
    return(paste0("the ", kernel$type, " of ", parts[1], if (is_nested) ",", " and ", parts[2]))
  }
  own <- utils::tail(kernel_parameters(kernel), length(kernel$parameters))
  values <- stats::setNames(own$value, if (length(parts) > 0) own$parameter else own$name)
  shown <- c(nu = kernel[["nu"]], values[is_shown[owner == 0]])
  details <- c(
    if (length(parts) > 0) paste("from", parts[1], "to", parts[2]),
    paste(kernel_parameter_words(names(shown)), prose_numbers(shown, 4))
  )
  title <- paste("a", kernel_title(kernel[["name"]] %||% kernel$type))
  if (length(details) == 0) title else paste0(title, " (", toString(details), ")")
}

# What a paper calls some parameters of a Gaussian process. A name may also say whose the parameter
# is and along which input, as "rbf2.lengthscale.x1" does.
kernel_parameter_words <- function(names) {
  words <- c(
    lengthscale = "length scale", variance = "variance", nu = "smoothness", period = "period",
    noise_sd = "presumed noise SD", mean = "prior mean", memory = "memory span"
  )
  words_of <- function(pieces) {
    own <- match(TRUE, pieces %in% names(words))
    if (is.na(own)) {
      return(name_in_words(paste(pieces, collapse = " ")))
    }
    place <- seq_along(pieces)
    of_part <- if (own > 1) paste0(" in the ", name_in_words(pieces[1]), " part")
    along <- if (any(place > own)) paste(c(" along", pieces[place > own]), collapse = " ")
    paste0(words[[pieces[own]]], along, of_part)
  }
  vapply(strsplit(as.character(names), ".", fixed = TRUE), words_of, "")
}

kernel_title <- function(name) paste(kernel_titles[[name]] %||% name, "kernel")

# For the types that are not a kernel's name in words already.
kernel_titles <- list(
  rbf = "radial basis function",
  matern = "Matern",
  free_form = "free-form",
  rational_quadratic = "rational quadratic",
  changepoint = "change point"
)

#' @export
print.funclearn_kernel <- function(x, ...) {
  check_version(x)
  print_lines("Kernel: ", format(x))
  invisible(x)
}

#' @export
coef.funclearn_kernel <- function(object, ...) {
  check_method(object)
  parameters <- kernel_parameters(object)
  rlang::set_names(parameters$value, parameters$name)
}

#' @export
as.data.frame.funclearn_kernel <- function(x, ...) {
  check_table_method(x, ...)
  kernel_parameters(x)
}
