# A researcher's own features of a candidate, each of which gets a weight in a search.

feature_arguments <- c("candidates", "mean", "sd", "x", "y")

as_features <- function(features) {
  if (length(features) == 0) {
    return(NULL)
  }
  check_named_list(features)
  Map(function(feature, name) {
    arg <- paste0("features$", name)
    check_function(feature, arg)
    arguments <- formals(feature)
    required <- names(Filter(rlang::is_missing, as.list(arguments)))
    unknown <- setdiff(required, c(feature_arguments, "..."))
    refuse_any(unknown, c(
      "{.arg {arg}} has the argument{?s} {.arg {unknown}}, which it will not be given.",
      i = "A feature may take {.arg {feature_arguments}}."
    ))
    self_contained(feature)
  }, features, names(features))
}

# `taken` are the names of the search's own parameters.
feature_weights <- function(features, taken) {
  check_unreserved(names(features))
  clash <- intersect(names(features), c(taken, "step"))
  refuse_any(clash, "Fits already use the name{?s} {.val {clash}}. Call the feature something else.")
  lapply(features, function(feature) signed_parameter(1000, spread = 1))
}

# What the core calls before each pick. It returns a matrix of candidates by features.
feature_caller <- function(model) {
  features <- model$options[["features"]]
  candidates <- model$design$candidates
  wanted <- lapply(features, function(feature) {
    arguments <- names(formals(feature))
    "..." %in% arguments | feature_arguments %in% arguments
  })
  function(index, step, mean, sd, x, y) {
    given <- list(candidates = candidates, mean = mean, sd = sd, x = x, y = y)
    vapply(names(features), function(name) {
      refuse <- function(problem) refuse_feature(name, problem, model$info[index, ], step)
      values <- withCallingHandlers(
        do.call(features[[name]], given[wanted[[name]]]),
        error = function(error) refuse(paste("It stopped with:", conditionMessage(error)))
      )
      problem <- feature_problem(values, candidates)
      if (is.null(problem)) as.double(values) else refuse(problem)
    }, candidates)
  }
}

feature_problem <- function(values, candidates) {
  if (!is.numeric(values) && !is.logical(values) || length(values) != length(candidates)) {
    paste0("It gave ", describe_value(values), " for ", length(candidates), " candidates.")
  } else if (!all(is.finite(values))) {
    paste0("It gave NA or an infinite value at x = ", first_few(candidates[!is.finite(values)]), ".")
  }
}

refuse_feature <- function(name, problem, trial, step) {
  owner <- trial$participant
  label <- if (is.na(owner)) trial$trial else substring(trial$trial, nchar(owner) + 2) # after "owner/"
  whose <- if (is.na(owner)) "" else paste(" of participant", quoted(owner))
  abort_input(c(
    "The feature {.val {name}} failed at step {step} of trial {.val {label}}{whose}.",
    x = "{problem}",
    i = "A feature must give one finite number for each candidate, even before any point is seen."
  ))
}
