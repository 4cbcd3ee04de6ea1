# Checks a user's formulas, and gathers the columns of the data that they read.
# pool-designs.R turns those into design matrices.

# From the formulas that a user gave to their right sides, named by their parameters. `columns` are
# the names of the data's columns, where those are known.
as_formulas <- function(formulas, columns = character()) {
  others <- Filter(Negate(rlang::is_formula), formulas)
  mistaken <- setdiff(names(others), "")
  refuse_any(mistaken, "There is no argument {.arg {mistaken}}. Only formulas go in {.arg ...}.")
  for (formula in formulas) check_pooling_formula(formula)

  names <- vapply(formulas, function(formula) as.character(formula[[2]]), "")
  repeated <- unique(names[duplicated(names)])
  refuse_any(repeated, "{.val {repeated}} must have only one formula.")
  right_sides <- Map(portable_formula, formulas, names, list(columns))
  stats::setNames(right_sides, names)
}

check_pooling_formula <- function(formula) {
  if (!rlang::is_formula(formula, lhs = TRUE) || !is.symbol(formula[[2]])) {
    given <- if (rlang::is_formula(formula)) deparse1(formula) else describe_value(formula)
    abort_input(
      "Each formula needs one parameter on its left, as in {.code window ~ group}, not {given}."
    )
  }
  if (any(c("|", "offset") %in% all.names(formula))) {
    abort_input(
      "Write {.code {deparse1(formula)}} without {.code |} or {.fn offset}. People's own terms are
      added for you."
    )
  }
}

# A formula's right side, which means the same on a worker and in a later session. It has copies of
# the user's functions and constants, and today's default contrasts. As in lm(), a column hides a
# variable of the same name, so that is not copied.
portable_formula <- function(formula, name, columns) {
  right <- rlang::new_formula(NULL, rlang::zap_srcref(formula[[3]]), environment(formula))
  columns <- c(columns, with_formula_context(name, certain_columns(right)))
  structure(copied_formula(right, columns = columns), contrasts = getOption("contrasts"))
}

# Runs `code`, and blames any error on the formula of the parameter with that `name`.
with_formula_context <- function(name, code) {
  rlang::try_fetch(code, error = function(error) {
    abort_formula(name, "{conditionMessage(error)}")
  })
}

abort_formula <- function(name, problem, frame = parent.frame()) {
  heading <- paste0("Can't use the formula for `", name, "`.")
  abort_input(c(heading, x = problem), frame = frame)
}

# The names of the columns that the formulas read. Their other names are constants, such as `pi` or
# a cutoff. `available` are the data's columns, where those are known.
formula_columns <- function(formulas, available = NULL) {
  columns <- lapply(formulas, function(formula) {
    lapply(formula_variables(formula), variable_columns, environment(formula), available)
  })
  unique(as.character(unlist(columns)))
}

# The same for one `variable` of a formula, such as `log(age)`, whose environment is `home`.
variable_columns <- function(variable, home, available) {
  read <- names_read(variable)
  if (any(read %in% available)) {
    return(intersect(read, available))
  }
  # Every term needs a column, or nothing would say whose each of its values is.
  is_defined <- vapply(read, exists, logical(1), envir = home)
  if (all(is_defined)) utils::head(read, 1) else read[!is_defined]
}

# A table of the columns that the formulas read. It has a row for each row of the data that the
# model uses, and says in `.person` which of the model's people that belongs to.
formula_rows <- function(model, formulas) {
  responses <- model$responses
  rows <- responses[["rows"]] %||% responses$row
  response <- rep(seq_along(rows), lengths(rows))
  data <- with_conditions(model, vec_slice(model$data, unlist(rows)), responses$index[response])

  columns <- formula_columns(formulas, names(data))
  unknown <- setdiff(columns, names(data))
  refuse_any(unknown, c(
    "A formula names {.val {unknown}}, which the responses do not have.",
    i = "Their columns are {.val {setdiff(names(data), '.row')}}. Add yours before you fit."
  ))

  covariates <- lapply(data[columns], as_covariate)
  for (name in columns) {
    check_complete(covariates[[name]], name, responses$participant[response])
  }
  data_frame(!!!covariates, .person = responses$person[response])
}

as_covariate <- function(values) {
  values <- plain_values(values)
  is_labels <- is.character(values) || is.integer64(values)
  if (is_labels) as_labels(values, allow_na = TRUE) else values
}

# Refuses a column with gaps. `participant` says whose each of its `values` is.
check_complete <- function(values, name, participant) {
  is_missing <- !vctrs::vec_detect_complete(values)
  if (is.numeric(values)) {
    # A column may itself be a matrix, as one from scale() is.
    is_infinite <- rowSums(is.infinite(cbind(values))) > 0
    is_missing <- is_missing | is_infinite
  }
  missing <- unique(participant[is_missing])
  refuse_any(missing, c(
    "{.field {name}} is missing or infinite in rows of {first_few(quoted(missing))}.",
    i = "Fill it in, or fit without those participants."
  ))
}

# The model, with its people split by each column of the formulas that varies within them. Each of
# its people is then one sitting.
split_by_formulas <- function(model, formulas) {
  rows <- formula_rows(model, formulas)
  constant <- names(group_values(rows, rows$.person))
  varying <- setdiff(names(rows), constant)
  if (length(varying) == 0) {
    return(model)
  }
  for (name in varying) {
    check_within(rows[[name]], name, model$people$participant[rows$.person])
  }
  model$by <- as_by(c(model$by, varying), model)
  # Where responses depend on the steps before them, the rows without an answer are needed too.
  data <- if (isTRUE(model$ordered)) model$data else vec_slice(model$data, used_rows(model))
  attach_quietly(model, data)
}

# Refuses a column that varies within people, but does not look like a condition.
check_within <- function(values, name, participant) {
  levels <- tapply(values, participant, vctrs::vec_unique_count)
  what <- paste("values of", name, "within a participant")
  check_size(max(levels), 20, what, "Cut it into a few bins.")
  if (mean(levels > 1) < 0.25) {
    varying <- first_few(quoted(names(which(levels > 1))))
    abort_input(c(
      "{.field {name}} varies within only {varying}, which may be a typing error.",
      i = "Correct it. If it is a condition within people, fit with {.code by = {quoted(name)}}."
    ))
  }
}

# A table of the columns that the formulas read, with a row for each sitting.
sitting_covariates <- function(model, formulas) {
  rows <- formula_rows(model, formulas)
  columns <- setdiff(names(rows), ".person")
  covariates <- group_values(rows, rows$.person)[columns]
  for (name in names(formulas)) {
    # formula_design() gives any warning.
    frame <- suppressWarnings(formula_frame(formulas[[name]], covariates, name))
    for (k in seq_along(frame)) {
      check_predictor(frame[[k]], names(frame)[k], model$people$participant)
    }
  }
  covariates
}

# Whether a formula takes these values as groups. Numbers, dates and times get a slope.
is_categorical <- function(values) is.factor(values) || is.character(values) || is.logical(values)

# Refuses a variable whose effect could not be told from the intercept, or from one person.
check_predictor <- function(values, name, participant) {
  # formula_design() names a term that is not a number.
  if (anyNA(values)) {
    return()
  }
  levels <- vctrs::vec_split(participant, values)
  if (nrow(levels) == 1) {
    abort_input("{.field {name}} is the same for everyone, so it can have no effect.")
  }
  makes_groups <- is_categorical(values) || nrow(levels) == 2
  is_alone <- lengths(lapply(levels$val, unique)) == 1
  if (makes_groups && any(is_alone)) {
    abort_input(c(
      "The group {.val {as.character(levels$key[is_alone][1])}} of {.field {name}} has only one
      participant.",
      i = if (is.factor(values)) "Text and factors are groups. For a slope, give it as numbers."
    ))
  }
}
