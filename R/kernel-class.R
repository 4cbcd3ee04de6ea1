# A kernel is a tree. Its parameters are listed depth first, parts before their parent, in the
# order in which src/core/kernels/kernel.h takes them.
new_kernel <- function(type, parameters = list(), parts = list(), ...) {
  parameters <- vapply(parameters, as.double, numeric(1))
  new_object(list(type = type, parameters = parameters, parts = parts, ...), "funclearn_kernel")
}

check_kernel <- function(kernel, arg = rlang::caller_arg(kernel)) {
  check_class(kernel, "funclearn_kernel", "rbf_kernel", arg)
}

kernel_nodes <- function(kernel) {
  c(unlist(lapply(kernel$parts, kernel_nodes), recursive = FALSE), list(kernel))
}

kernel_values <- function(kernel) {
  c(unlist(lapply(kernel$parts, kernel_values)), kernel$parameters)
}

with_kernel_values <- function(kernel, values) {
  used <- 0
  fill <- function(node) {
    node$parts <- lapply(node$parts, fill)
    node$parameters[] <- values[used + seq_along(node$parameters)]
    used <<- used + length(node$parameters)
    node
  }
  fill(kernel)
}

# One row for each parameter. In a kernel of several parts, `name` says whose it is.
kernel_parameters <- function(kernel) {
  nodes <- Filter(function(node) length(node$parameters) > 0, kernel_nodes(kernel))
  types <- vapply(nodes, `[[`, "", "type")
  repeats <- types %in% types[duplicated(types)]
  owners <- types
  if (any(repeats)) {
    owners[repeats] <- paste0(types, stats::ave(seq_along(types), types, FUN = seq_along))[repeats]
  }
  counts <- lengths(lapply(nodes, `[[`, "parameters"))
  values <- kernel_values(kernel)
  parameter <- as.character(names(values))
  data_frame(
    name = if (length(nodes) > 1) paste0(rep(owners, counts), ".", parameter) else parameter,
    kernel = rep(types, counts), parameter = parameter, value = as.double(values)
  )
}

# What the core needs to know of a Gaussian process.
core_prior <- function(kernel, noise_sd = 0, mean = 0, jitter = 0) {
  list(
    kernel = kernel, parameters = kernel_values(kernel),
    noise_sd = noise_sd, mean = mean, jitter = jitter
  )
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
format.funclearn_kernel <- function(x, values = TRUE, ...) {
  parts <- vapply(x$parts, format, "", values = values)
  if (x$type == "sum") {
    return(paste(parts, collapse = " + "))
  }
  if (x$type == "product") {
    sums <- vapply(x$parts, `[[`, "", "type") == "sum"
    return(paste(ifelse(sums, paste0("(", parts, ")"), parts), collapse = " * "))
  }
  shown <- c(nu = x[["nu"]], if (values) x$parameters)
  arguments <- c(parts, sprintf("%s = %s", names(shown), short(as.double(shown))))
  name <- x[["name"]] %||% x$type
  if (length(arguments) == 0) name else paste0(name, "(", paste(arguments, collapse = ", "), ")")
}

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
