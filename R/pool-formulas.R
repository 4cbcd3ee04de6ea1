# From a user's formulas to design matrices, with a row for each cell: a participant within one condition.

# One-sided formulas, named by their parameters. They keep no local variables, since fits are saved.
as_formulas <- function(formulas) {
  mistaken <- setdiff(names(Filter(Negate(rlang::is_formula), formulas)), "")
  refuse_any(mistaken, "There is no argument {.arg {mistaken}}. Only formulas go in {.arg ...}.")
  for (each in formulas) {
    if (!rlang::is_formula(each, lhs = TRUE) || !is.symbol(each[[2]])) {
      given <- if (rlang::is_formula(each)) deparse1(each) else describe_value(each)
      abort_input("Each formula needs one parameter on its left, as in {.code window ~ group}, not {given}.")
    }
    if (any(c("|", "offset") %in% all.names(each))) {
      abort_input(
        "Write {.code {deparse1(each)}} without {.code |} or {.fn offset}. People's own terms are added for you."
      )
    }
  }
  names <- vapply(formulas, function(each) as.character(each[[2]]), "")
  refuse_any(names[duplicated(names)], "{.val {unique(names[duplicated(names)])}} must have only one formula.")
  stats::setNames(lapply(formulas, function(each) {
    rlang::new_formula(NULL, each[[3]], topenv(environment(each)))
  }), names)
}

formula_columns <- function(formulas) unique(as.character(unlist(lapply(formulas, all.vars))))

# The columns that the formulas name, with a row for each row of the data that was used, and its `.person`.
formula_rows <- function(model, formulas) {
  rows <- model$responses[["rows"]] %||% model$responses$row
  response <- rep(seq_along(rows), lengths(rows))
  data <- with_conditions(model, vec_slice(model$data, unlist(rows)), model$responses$index[response])
  unknown <- setdiff(formula_columns(formulas), names(data))
  refuse_any(unknown, c(
    "A formula names {.val {unknown}}, which the responses do not have.",
    i = "Their columns are {.val {setdiff(names(data), '.row')}}. Add yours before you fit."
  ))
  covariates <- lapply(data[formula_columns(formulas)], as_covariate)
  Map(check_covariate, covariates, names(covariates), list(model$responses$participant[response]))
  data_frame(!!!covariates, .person = model$responses$person[response])
}

as_covariate <- function(values) {
  values <- plain_values(values)
  if (is.character(values) || is.integer64(values)) as_labels(values, allow_na = TRUE) else values
}

# The model, with its people split by each column that varies within them.
split_by_formulas <- function(model, formulas) {
  rows <- formula_rows(model, formulas)
  varying <- setdiff(names(rows), names(group_values(rows, rows$.person)))
  if (length(varying) == 0) {
    return(model)
  }
  for (name in varying) check_within(rows[[name]], name, model$people$participant[rows$.person])
  model$by <- as_by(c(model$by, varying), model)
  attach_quietly(model, if (isTRUE(model$ordered)) model$data else vec_slice(model$data, used_rows(model)))
}

check_within <- function(values, name, participant) {
  levels <- tapply(values, participant, vctrs::vec_unique_count)
  check_size(max(levels), 20, paste("values of", name, "within a participant"), "Cut it into a few bins.")
  if (mean(levels > 1) < 0.25) {
    abort_input(c(
      "{.field {name}} varies within only {first_few(quoted(names(which(levels > 1))))}, which may be a typing error.",
      i = "Correct it. If it is a condition within people, fit with {.code by = {quoted(name)}}."
    ))
  }
}

cell_covariates <- function(model, formulas) {
  rows <- formula_rows(model, formulas)
  covariates <- group_values(rows, rows$.person)[formula_columns(formulas)]
  covariates[] <- lapply(covariates, function(values) {
    if (is.character(values)) values <- factor(values, sorted_labels(values))
    if (is.factor(values)) droplevels(values) else values
  })
  covariates
}

check_covariate <- function(values, name, participant) {
  missing <- unique(participant[is.na(values) | values %in% c(-Inf, Inf)])
  refuse_any(missing, c(
    "{.field {name}} is missing or infinite in rows of {first_few(quoted(missing))}.",
    i = "Fill it in, or fit without those participants."
  ))
  levels <- vctrs::vec_split(participant, values)
  if (nrow(levels) == 1) abort_input("{.field {name}} is the same for everyone, so it can have no effect.")
  alone <- if (!is.numeric(values) || nrow(levels) == 2) levels$key[lengths(lapply(levels$val, unique)) == 1]
  refuse_any(alone, "The group {.val {as.character(alone[1])}} of {.field {name}} has only one participant.")
}

# Sampling runs on an orthonormal `basis` of the design, whose first column is constant. A prior on that does not
# depend on the predictors' units or coding. `to_terms` turns its coefficients into the formula's.
formula_design <- function(formula, covariates, name) {
  formula <- formula %||% ~1
  context <- paste0("Can't use the formula for `", name, "`.")
  design <- rlang::try_fetch(
    stats::model.matrix(formula, stats::model.frame(formula, covariates, na.action = stats::na.pass)),
    error = function(error) abort_input(c(context, x = "{conditionMessage(error)}"))
  )
  undefined <- colnames(design)[colSums(!is.finite(design)) > 0]
  refuse_any(undefined, c(context, x = "{.field {undefined}} is not a finite number for everyone."))
  decomposed <- qr(design)
  aliased <- colnames(design)[decomposed$pivot[-seq_len(decomposed$rank)]]
  refuse_any(aliased, c(
    context,
    x = "The design is of deficient rank: {.field {aliased}} can't be told apart from the other terms."
  ))
  spanned <- qr(cbind(1, design))
  if (spanned$rank > ncol(design)) abort_input(c(context, x = "It needs an intercept."))
  basis <- qr.Q(spanned)[, seq_len(spanned$rank), drop = FALSE] * sqrt(nrow(design))
  basis[, 1] <- 1
  list(basis = basis, to_terms = qr.coef(decomposed, basis))
}
