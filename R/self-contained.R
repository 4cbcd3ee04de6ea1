# A user's function, with copies of the variables that it uses and nothing else around it. It then
# works on workers and in later sessions, does not change when those variables do, and takes neither
# the user's other data nor their script into a saved file. `done` holds the helpers already copied.
self_contained <- function(fun, done = list2env(list(originals = list(), copies = list()))) {
  home <- environment(fun)
  if (is.null(home) || isNamespace(home) || identical(home, baseenv())) {
    return(fun)
  }
  earlier <- Position(function(original) identical(original, fun), done$originals)
  if (!is.na(earlier)) {
    return(done$copies[[earlier]])
  }
  copy <- utils::removeSource(fun)
  own <- environment(copy) <- new.env(parent = topenv(home))
  done$originals <- c(done$originals, fun)
  done$copies <- c(done$copies, copy)
  for (name in suppressWarnings(codetools::findGlobals(fun))) {
    holder <- user_frame_holding(name, home)
    if (!is.null(holder)) {
      value <- holder[[name]]
      assign(name, if (is.function(value)) self_contained(value, done) else value, envir = own)
    }
  }
  copy
}

# The frame that defines `name`, unless that is a package's.
user_frame_holding <- function(name, frame) {
  while (!isNamespace(frame) && !identical(frame, emptyenv())) {
    if (exists(name, frame, inherits = FALSE)) {
      return(frame)
    }
    if (identical(frame, globalenv())) break
    frame <- parent.env(frame)
  }
  NULL
}
