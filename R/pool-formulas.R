# From a user's formulas to design matrices, with a row for each cell: a participant within one condition.

# One-sided formulas, named by their parameters. `columns` are the data's, where those are known.
as_formulas <- function(formulas, columns = character()) {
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
  stats::setNames(Map(portable_formula, formulas, names, list(columns)), names)
}

# A formula's right side, which means the same on a worker and in a later session. It has copies of
# the user's functions and constants, and today's default contrasts. As in lm(), a column hides a
# variable of the same name, so that is not copied.
portable_formula <- function(formula, name, columns) {
  right <- rlang::new_formula(NULL, rlang::zap_srcref(formula[[3]]), environment(formula))
  columns <- c(columns, with_formula_context(name, certain_columns(right)))
  structure(copied_formula(right, columns = columns), contrasts = getOption("contrasts"))
}

with_formula_context <- function(name, code) {
  rlang::try_fetch(code, error = function(error) {
    abort_formula(name, "{conditionMessage(error)}")
  })
}

abort_formula <- function(name, problem, frame = parent.frame()) {
  abort_input(c(paste0("Can't use the formula for `", name, "`."), x = problem), frame = frame)
}

# The columns that the formulas read. Their other names are constants, such as `pi` or a cutoff.
# `available` are the data's columns, where those are known.
formula_columns <- function(formulas, available = NULL) {
  columns <- lapply(formulas, function(formula) {
    lapply(formula_variables(formula), variable_columns, environment(formula), available)
  })
  unique(as.character(unlist(columns)))
}

variable_columns <- function(variable, home, available) {
  read <- names_read(variable)
  if (any(read %in% available)) {
    return(intersect(read, available))
  }
  # Every term needs a column, or nothing would say whose each of its values is.
  undefined <- read[!vapply(read, exists, TRUE, envir = home)]
  if (length(undefined) > 0) undefined else utils::head(read, 1)
}

# The columns that the formulas name, with a row for each row of the data that was used, and its `.person`.
formula_rows <- function(model, formulas) {
  rows <- model$responses[["rows"]] %||% model$responses$row
  response <- rep(seq_along(rows), lengths(rows))
  data <- with_conditions(model, vec_slice(model$data, unlist(rows)), model$responses$index[response])
  columns <- formula_columns(formulas, names(data))
  unknown <- setdiff(columns, names(data))
  refuse_any(unknown, c(
    "A formula names {.val {unknown}}, which the responses do not have.",
    i = "Their columns are {.val {setdiff(names(data), '.row')}}. Add yours before you fit."
  ))
  covariates <- lapply(data[columns], as_covariate)
  Map(check_complete, covariates, columns, list(model$responses$participant[response]))
  data_frame(!!!covariates, .person = model$responses$person[response])
}

as_covariate <- function(values) {
  values <- plain_values(values)
  if (is.character(values) || is.integer64(values)) as_labels(values, allow_na = TRUE) else values
}

check_complete <- function(values, name, participant) {
  is_missing <- !vctrs::vec_detect_complete(values)
  if (is.numeric(values)) is_missing <- is_missing | rowSums(is.infinite(cbind(values))) > 0
  missing <- unique(participant[is_missing])
  refuse_any(missing, c(
    "{.field {name}} is missing or infinite in rows of {first_few(quoted(missing))}.",
    i = "Fill it in, or fit without those participants."
  ))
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

# The columns that the formulas read, with a row for each cell.
cell_covariates <- function(model, formulas) {
  rows <- formula_rows(model, formulas)
  covariates <- group_values(rows, rows$.person)[setdiff(names(rows), ".person")]
  for (name in names(formulas)) {
    # formula_design() gives any warning.
    frame <- suppressWarnings(formula_frame(formulas[[name]], covariates, name))
    Map(check_predictor, frame, names(frame), list(model$people$participant))
  }
  covariates
}

# Whether a formula takes these values as groups. Numbers, dates and times get a slope.
is_categorical <- function(values) is.factor(values) || is.character(values) || is.logical(values)

check_predictor <- function(values, name, participant) {
  # formula_design() names a term that is not a number.
  if (anyNA(values)) {
    return()
  }
  levels <- vctrs::vec_split(participant, values)
  if (nrow(levels) == 1) {
    abort_input("{.field {name}} is the same for everyone, so it can have no effect.")
  }
  is_alone <- lengths(lapply(levels$val, unique)) == 1
  if (any(is_alone) && (is_categorical(values) || nrow(levels) == 2)) {
    abort_input(c(
      "The group {.val {as.character(levels$key[is_alone][1])}} of {.field {name}} has only one
      participant.",
      i = if (is.factor(values)) "Text and factors are groups. For a slope, give it as numbers."
    ))
  }
}

# The values of a formula's variables, such as `log(age)`, as lm() would compute them.
formula_frame <- function(formula, covariates, name) {
  factors <- intersect(recoded_columns(formula[[2]]), names(covariates))
  covariates[factors] <- lapply(covariates[factors], text_as_factor)
  frame <- with_formula_context(name, {
    stats::model.frame(formula, covariates, na.action = stats::na.pass, drop.unused.levels = TRUE)
  })
  if (any(vapply(frame, NROW, 1) != nrow(covariates))) {
    abort_formula(name, "Each term must give one value for each row of the data.")
  }
  frame[] <- lapply(frame, text_as_factor)
  frame
}

# The columns that are given to relevel() or C(), which take a factor but not text.
recoded_columns <- function(code) {
  if (rlang::is_call(code, c("relevel", "C")) && length(code) > 1 && is.symbol(code[[2]])) {
    return(as.character(code[[2]]))
  }
  if (is.call(code)) unlist(lapply(as.list(code), recoded_columns))
}

# factor() would let the locale choose the reference group.
text_as_factor <- function(values) {
  if (is.character(values)) factor(values, sorted_labels(values)) else values
}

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

# `matrix` is the formula's model matrix. Sampling runs on an orthonormal `basis` of it, whose first
# column is constant. A prior on that does not depend on the predictors' units or coding. `to_terms`
# turns its coefficients into the formula's.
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
  spanned <- qr(cbind(1, design))
  if (spanned$rank > ncol(design)) abort_formula(name, "It needs an intercept.")
  with_basis(design)
}

with_basis <- function(design) {
  spanned <- qr(cbind(1, design))
  basis <- qr.Q(spanned)[, seq_len(spanned$rank), drop = FALSE] * sqrt(nrow(design))
  basis[, 1] <- 1
  list(matrix = design, basis = basis, to_terms = qr.coef(qr(design), basis))
}

# One design with every term of some model matrices, each of which has so many rows.
joint_design <- function(matrices, rows) {
  design <- do.call(cbind, c(list("(Intercept)" = rep(1, rows)), unname(matrices)))
  decomposed <- qr(design)
  design <- design[, sort(decomposed$pivot[seq_len(decomposed$rank)]), drop = FALSE]
  colnames(design) <- make.unique(colnames(design))
  with_basis(design)
}
