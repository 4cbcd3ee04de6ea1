#' Write a kernel
#'
#' Use this if you think that people expect a kind of curve that no built-in [kernel][kernels]
#' describes. You write a function that says how alike the heights at any two places are.
#'
#' Each matrix that `fun` returns is checked for its shape and, where it pairs points with
#' themselves, for being symmetric and positive semi-definite. The kernel combines with others, and
#' its parameters can be estimated (with gradients by central differences) or left free for each
#' participant, within a factor of 100 of the values given here.
#'
#' @param fun A function of two numeric vectors, and of any parameters, that returns the covariance
#'   matrix: a row for each element of the first vector and a column for each of the second. With
#'   several inputs it gets two data frames, and their rows are the points. The variables that it
#'   names are copied now, so it also works on workers and after `saveRDS()`. Those that it reaches
#'   by `get()` or through an environment are not.
#' @param ... Named positive numbers: the parameters, passed to `fun` by name.
#' @param name A string to print for the kernel.
#' @return A `funclearn_kernel`.
#' @examples
#' brownian <- custom_kernel(function(x1, x2, rate) rate * outer(x1, x2, pmin), rate = 2)
#' predict(learn(gp_learner(brownian), x = 1:3, y = c(0, 2, 1)), x = c(1.5, 5))
#' @export
custom_kernel <- function(fun, ..., name = "custom") {
  check_function(fun)
  check_string(name)
  parameters <- list(...)
  if (length(parameters) > 0) check_named_list(parameters, "...")
  kernel <- basic_kernel("custom", ...)
  kernel$fun <- self_contained(fun)
  kernel$name <- name
  kernel
}

# The core calls this, with the `values` of the kernel's parameters.
custom_covariance <- function(kernel, x1, x2, values) {
  if (NROW(x1) == 0 || NROW(x2) == 0) {
    return(matrix(0, NROW(x1), NROW(x2)))
  }
  values <- rlang::set_names(as.list(values), rlang::names2(kernel$parameters))
  points <- lapply(list(x1, x2), as_users_x, kernel[["inputs"]])
  result <- do.call(kernel$fun, c(points, values))
  what <- paste("The kernel", quoted(kernel$name))
  check_matrix(result, NROW(x1), NROW(x2), what)
  if (identical(x1, x2)) check_covariance(result, what)
  result
}

# These two check what a researcher's function returned. `what` names it in errors.
check_matrix <- function(value, rows, columns, what) {
  if (!is.numeric(value) || !identical(dim(value), c(rows, columns))) {
    got <- if (is.matrix(value)) paste(dim(value), collapse = " by ") else describe_value(value)
    abort_input(c(
      "{what} must return a numeric {rows} by {columns} matrix here, not {got}.",
      i = "{.fn outer} builds one from two vectors."
    ), "contract")
  }
  if (!all(is.finite(value))) abort_input("{what} returned NA or infinite values.", "contract")
}

check_covariance <- function(value, what) {
  tolerance <- 1e-8 * max(abs(value))
  if (max(abs(value - t(value))) > tolerance) {
    abort_input("{what} returned a covariance matrix that is not symmetric.", "contract")
  }
  factor <- tryCatch(chol(value + diag(tolerance, nrow(value))), error = function(error) NULL)
  if (is.null(factor) && tolerance > 0) {
    abort_input(
      "{what} returned a covariance matrix that is not positive semi-definite.", "contract"
    )
  }
}
