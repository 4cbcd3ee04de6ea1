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
#' @param kernel A `funclearn_kernel`; see [kernels].
#' @param x1,x2 Numeric vectors.
#' @return A numeric matrix whose entry \eqn{(i, j)} is \eqn{k(x_{1i}, x_{2j})}.
#' @examples
#' covariance(matern_kernel(nu = 2.5), c(0, 1), c(0, 0.5, 2))
#' @export
covariance <- function(kernel, x1, x2 = x1) {
  check_kernel(kernel)
  check_size(as.double(length(x1)) * length(x2), size_limits$values, "pairs of points")
  core_covariance(
    core_prior(kernel), as_coordinates(x1, empty = TRUE), as_coordinates(x2, empty = TRUE)
  )
}

#' @export
format.funclearn_kernel <- function(x, values = TRUE, ...) kernel_text(x, values, in_words = FALSE)

# The kernel as a formula, with or without its `values`. `in_words`, its parts are named as a paper
# would name them.
kernel_text <- function(kernel, values, in_words) {
  parts <- vapply(kernel$parts, kernel_text, "", values, in_words)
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
  if (in_words) {
    name <- paste(kernel_titles[[name]] %||% name, "kernel")
  }
  if (length(arguments) == 0) {
    return(name)
  }
  paste0(name, if (in_words) " (" else "(", toString(arguments), ")")
}

# For the types that are not a kernel's name in words already.
kernel_titles <- list(
  rbf = "radial basis function",
  matern = "Matern",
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
