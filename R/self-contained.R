# Copies a user's function or formula, so that it can be saved and sent to workers on its own.

# A user's function, with copies of the variables that it uses and nothing else around it. It then
# works on workers and in later sessions, does not change when those variables do, and takes neither
# the user's other data nor their script into a saved file.
#
# Each of the user's environments gets one stand-in, which starts empty and receives only what is
# used. `done` pairs the environments met so far with their stand-ins.
self_contained <- function(fun, done = new.env(parent = emptyenv())) {
  home <- environment(fun)
  if (is.null(home) || is_package_frame(home)) {
    return(fun)
  }
  used <- globals::findGlobals(fun, envir = home, dotdotdot = "return")
  bare <- utils::removeSource(fun)
  code <- copied(c(formals(bare), list(body(bare))), done)
  copy <- as.function(code, copy_variables(used, home, done))
  attributes(copy) <- attributes(bare)
  with_copied_attributes(copy, done)
}

# The stand-in for `home`, from which the variables called `names` can then be found.
copy_variables <- function(names, home, done) {
  # `..1` is a part of `...`.
  for (name in unique(sub("^[.][.][0-9]+$", "...", names))) {
    holder <- user_frame_holding(name, home)
    if (!is.null(holder)) copy_variable(name, holder, done)
  }
  stand_in_for(home, done)
}

# Copies one variable from the frame that holds it to that frame's stand-in.
copy_variable <- function(name, holder, done) {
  target <- stand_in_for(holder, done)
  if (exists(name, target, inherits = FALSE)) {
    return()
  }
  # This marks the name as done, so that functions that call each other are copied once.
  target[[name]] <- rlang::missing_arg()
  if (name == "...") {
    dots <- copied(eval(quote(list(...)), holder), done)
    target[[name]] <- do.call(frame_with_dots, dots, quote = TRUE)[[name]]
  } else if (bindingIsActive(name, holder)) {
    reader <- copied(activeBindingFunction(name, holder), done)
    rm(list = name, envir = target)
    makeActiveBinding(name, reader, target)
  } else if (!rlang::is_missing(holder[[name]])) {
    target[[name]] <- copied(holder[[name]], done)
  }
}

# Only a call can make dots. Until they are evaluated, they hold on to the frame of its caller.
frame_with_dots <- function(...) {
  list(...)
  environment()
}

# The environment that takes a frame's place in the copy. It is made when it is first asked for.
stand_in_for <- function(frame, done) {
  if (is_package_frame(frame)) {
    return(frame)
  }
  # Attached packages share the workspace's stand-in, since another process may not attach them.
  if (is_attached(frame)) frame <- globalenv()
  address <- rlang::obj_address(frame)
  if (is.null(done[[address]])) {
    parent <- if (is_attached(frame)) frame else stand_in_for(parent.env(frame), done)
    # The original is held so that no other environment can get its address.
    done[[address]] <- list(original = frame, stand_in = new.env(parent = parent))
  }
  done[[address]]$stand_in
}

# A value in which every environment, however deep it lies, has given way to its stand-in.
copied <- function(value, done) {
  if (is.function(value)) {
    return(self_contained(value, done))
  }
  if (is.environment(value)) {
    return(copied_environment(value, done))
  }
  if (rlang::is_formula(value) && is.environment(environment(value))) {
    return(copied_formula(value, done))
  }
  if (is.list(value) || is.call(value) || is.expression(value)) {
    value <- copied_parts(value, done)
  }
  # The column of a data.table can be edited in place.
  if (is.atomic(value)) value <- rlang::duplicate(value)
  with_copied_attributes(value, done)
}

# An environment that is used as a value, such as an R6 object, needs all that it holds.
copied_environment <- function(frame, done) {
  if (is_package_frame(frame) || is_attached(frame) || isS4(frame)) {
    return(frame)
  }
  copy <- copy_variables(names(frame), frame, done)
  oldClass(copy) <- oldClass(frame)
  copy
}

# A formula whose environment has only what it uses. Data will supply the `columns`, so variables of
# those names are not copied.
copied_formula <- function(formula, done = new.env(parent = emptyenv()), columns = NULL) {
  # A fitted model takes its predictors from new data, and not from where it was made.
  if (!is.null(attr(formula, "dataClasses"))) columns <- certain_columns(formula)
  sides <- as.list(unclass(formula))[-1]
  read <- unlist(lapply(sides, names_read))
  used <- c(names_called(formula), setdiff(read, columns))
  environment(formula) <- copy_variables(used, environment(formula), done)
  formula
}

# A list or a call in which each element has been copied.
copied_parts <- function(whole, done) {
  class <- oldClass(whole)
  whole <- unclass(whole)
  homes <- lapply(Filter(rlang::is_formula, as.list(whole)), environment)
  for (i in seq_along(whole)) {
    if (is.symbol(whole[[i]]) || is.null(whole[[i]])) next
    # Beside its formula, glm() keeps the whole environment in which it was called.
    is_home <- any(vapply(homes, identical, TRUE, whole[[i]]))
    whole[[i]] <- if (is_home) stand_in_for(whole[[i]], done) else copied(whole[[i]], done)
  }
  oldClass(whole) <- class
  whole
}

with_copied_attributes <- function(value, done) {
  for (name in names(Filter(Negate(is.atomic), attributes(value)))) {
    attr(value, name) <- copied(attr(value, name), done)
  }
  value
}

# What a formula's terms are made from: `log(age)` and `group`, in `~ log(age) * group`.
formula_variables <- function(formula) {
  terms <- stats::terms(formula, allowDotAsName = TRUE)
  as.list(attr(terms, "variables"))[-1]
}

# The variables that an expression reads, without the `b` of `a$b`.
names_read <- function(code) {
  intersect(all.vars(code), globals::findGlobals(code, envir = baseenv()))
}

# The names of the functions that an expression calls, at any depth.
names_called <- function(code) {
  if (!is.call(code)) {
    return(NULL)
  }
  parts <- as.list(unclass(code))
  called_here <- if (is.symbol(parts[[1]])) as.character(parts[[1]])
  called_within <- unlist(lapply(parts, names_called))
  c(called_here, called_within)
}

# The names in a formula that must be columns of the data, because a term reads nothing else.
certain_columns <- function(formula) {
  read <- lapply(formula_variables(formula), names_read)
  as.character(unlist(read[lengths(read) == 1]))
}

# R saves these by name, and not with their contents.
is_package_frame <- function(frame) {
  isNamespace(frame) || identical(frame, baseenv()) || identical(frame, emptyenv())
}

# Whether a frame is the workspace or an attached package.
is_attached <- function(frame) {
  identical(frame, globalenv()) || environmentName(frame) %in% search()
}

# The frame that defines `name`, unless every R process would find it anyway.
user_frame_holding <- function(name, frame) {
  everywhere <- c("stats", "graphics", "grDevices", "utils", "datasets", "methods", "funclearn")
  while (!is_package_frame(frame)) {
    if (exists(name, frame, inherits = FALSE)) {
      is_everywhere <- environmentName(frame) %in% paste0("package:", everywhere)
      return(if (is_everywhere) NULL else frame)
    }
    frame <- parent.env(frame)
  }
  NULL
}
