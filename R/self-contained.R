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
  used <- globals::findGlobals(fun, envir = home, dotdotdot = "return")
  own <- environment(copy) <- frame_for_copies(home, any(startsWith(used, "..")))
  done$originals <- c(done$originals, fun)
  done$copies <- c(done$copies, copy)
  for (name in unique(used[!startsWith(used, "..")])) {
    holder <- user_frame_holding(name, home)
    if (!is.null(holder)) {
      own[[name]] <- if (rlang::is_missing(holder[[name]])) rlang::missing_arg() else copied(holder[[name]], done)
    }
  }
  copy
}

copied <- function(value, done) {
  if (rlang::is_bare_list(value)) value[] <- lapply(value, copied, done)
  if (is.function(value)) self_contained(value, done) else value
}

# Only a call can put dots in a frame.
frame_for_copies <- function(home, with_dots) {
  dots <- if (with_dots && exists("...", home)) eval(quote(list(...)), home)
  make <- rlang::new_function(formals(function(...) NULL), quote(environment()), topenv(home))
  do.call(make, as.list(dots), quote = TRUE)
}

# The frame that defines `name`, unless every R process would find it anyway.
user_frame_holding <- function(name, frame) {
  everywhere <- paste0("package:", c("stats", "graphics", "grDevices", "utils", "datasets", "methods", "funclearn"))
  while (!isNamespace(frame) && !identical(frame, baseenv()) && !identical(frame, emptyenv())) {
    if (exists(name, frame, inherits = FALSE)) {
      return(if (!environmentName(frame) %in% everywhere) frame)
    }
    frame <- parent.env(frame)
  }
  NULL
}
