# From formulas to design matrices, which have a row for each sitting. In each function, `name` is
# that of the formula's parameter, and `covariates` comes from sitting_covariates().

# The design of one formula, as with_basis() returns it.
formula_design <- function(formula, covariates, name) {
  design <- formula_matrix(formula %||% ~1, covariates, name)
  undefined <- colnames(design)[colSums(!is.finite(design)) > 0]
  if (length(undefined) > 0) {
    abort_formula(name, "{.field {undefined}} is not a finite number for everyone.")
  }
  decomposed <- qr(design)
  aliased <- colnames(design)[decomposed$pivot[-seq_len(decomposed$rank)]]
  if (length(aliased) > 0) {
    abort_formula(name, "The design is of deficient rank: {.field {aliased}} can't be told apart
      from the other terms.")
  }
  spans_intercept <- qr(cbind(1, design))$rank <= ncol(design)
  if (!spans_intercept) abort_formula(name, "It needs an intercept.")
  with_basis(design)
}

# One design with every term of some model `matrices`, each of which has so many `rows`.
joint_design <- function(matrices, rows) {
  intercept <- list("(Intercept)" = rep(1, rows))
  design <- do.call(cbind, c(intercept, unname(matrices)))
  decomposed <- qr(design)
  independent <- sort(decomposed$pivot[seq_len(decomposed$rank)])
  design <- design[, independent, drop = FALSE]
  colnames(design) <- make.unique(colnames(design))
  with_basis(design)
}

# Returns a model `matrix` together with an orthogonal `basis` of it, whose first column is
# constant. Sampling runs on the basis, since a prior on that does not depend on the predictors'
# units or coding. `to_terms` turns the coefficients of the basis into those of the matrix.
with_basis <- function(design) {
  spanned <- qr(cbind(1, design))
  orthonormal <- qr.Q(spanned)[, seq_len(spanned$rank), drop = FALSE]
  basis <- orthonormal * sqrt(nrow(design))
  basis[, 1] <- 1
  list(matrix = design, basis = basis, to_terms = qr.coef(qr(design), basis))
}

# The model matrix of a formula, as lm() would make it.
formula_matrix <- function(formula, covariates, name) {
  # A formula that 0.2.0 saved has no contrasts of its own.
  withr::local_options(contrasts = attr(formula, "contrasts") %||% getOption("contrasts"))
  frame <- formula_frame(formula, covariates, name)
  design <- with_formula_context(name, stats::model.matrix(attr(frame, "terms"), frame))
  # A factor `x1` with a level `b` would share its name with a column `x1b`. Draws call the
  # intercept "Intercept", so that name is taken too.
  colnames(design) <- make.unique(c("Intercept", colnames(design)))[-1]
  design
}

# The values of a formula's variables, such as `log(age)`, as lm() would compute them.
formula_frame <- function(formula, covariates, name) {
  factors <- intersect(recoded_columns(formula[[2]]), names(covariates))
  covariates[factors] <- lapply(covariates[factors], text_as_factor)
  frame <- with_formula_context(name, {
    stats::model.frame(formula, covariates, na.action = stats::na.pass, drop.unused.levels = TRUE)
  })
  if (any(vapply(frame, NROW, numeric(1)) != nrow(covariates))) {
    abort_formula(name, "Each term must give one value for each row of the data.")
  }
  frame[] <- lapply(frame, text_as_factor)
  frame
}

# The columns that some `code` gives to relevel() or C(), which take a factor but not text.
recoded_columns <- function(code) {
  if (!is.call(code)) {
    return(NULL)
  }
  is_recoding <- rlang::is_call(code, c("relevel", "C")) && length(code) > 1
  if (is_recoding && is.symbol(code[[2]])) {
    return(as.character(code[[2]]))
  }
  unlist(lapply(as.list(code), recoded_columns))
}

# factor() alone would let the locale choose the reference group.
text_as_factor <- function(values) {
  if (is.character(values)) factor(values, sorted_labels(values)) else values
}
