# Installs the package, and whatever it needs that is missing, into .rlib/ in the checkout. No other
# library is touched. Scripts source this file from the checkout's root.

if (!file.exists("DESCRIPTION")) stop("Run this from the root of the checkout.", call. = FALSE)
project_library <- file.path(getwd(), ".rlib")
dir.create(project_library, showWarnings = FALSE)
.libPaths(c(project_library, .libPaths()))
# Parallel workers and test processes look here.
Sys.setenv(R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
cores <- max(1, parallel::detectCores(), na.rm = TRUE)
if (!nzchar(Sys.getenv("MAKEFLAGS"))) Sys.setenv(MAKEFLAGS = paste0("-j", cores))

# The entries of some fields of DESCRIPTION, such as "ggplot2 (>= 3.4.0)".
declared <- function(fields) {
  entries <- read.dcf("DESCRIPTION", fields)
  trimws(unlist(strsplit(entries[!is.na(entries)], ",")))
}

package_name <- function(entry) sub("[ (].*", "", entry)

# Whether an entry's package is installed, in a version that is new enough.
is_installed <- function(entry) {
  least <- if (grepl(">=", entry)) gsub(".*>=|[ )]", "", entry) else "0.0"
  name <- package_name(entry)
  nzchar(system.file(package = name)) && utils::packageVersion(name) >= least
}

install_missing <- function(entries) {
  absent <- Filter(Negate(is_installed), entries)
  if (length(absent) == 0) {
    return(invisible())
  }
  repos <- getOption("repos")
  if (identical(unname(repos["CRAN"]), "@CRAN@")) {
    utils::chooseCRANmirror(ind = 1, local.only = TRUE)
  }
  # testthat needs fs, which otherwise stops where the system has no libuv headers.
  if (nzchar(Sys.which("cmake"))) Sys.setenv(USE_BUNDLED_LIBUV = 1)
  message("Installing ", length(absent), " packages, and what they need, into .rlib/.")
  for (entry in absent) {
    message("  ", match(entry, absent), " of ", length(absent), ": ", package_name(entry))
    if (!is_installed(entry)) install_quietly(entry)
  }
}

# The compiler's output is shown only if it failed.
install_quietly <- function(entry) {
  logs <- tempfile()
  suppressMessages(utils::install.packages(
    package_name(entry),
    lib = project_library, Ncpus = cores, quiet = TRUE, keep_outputs = logs
  ))
  if (!is_installed(entry)) {
    for (file in list.files(logs, full.names = TRUE)) {
      log <- readLines(file)
      if (any(startsWith(log, "ERROR"))) writeLines(utils::tail(log, 25))
    }
    stop("Could not install ", entry, ".", call. = FALSE)
  }
}

# Installs the checkout, after its dependencies and any entries that a script needs `also`.
install_funclearn <- function(also = character()) {
  install_missing(c(declared(c("Imports", "LinkingTo")), also))
  message("Building funclearn. The first time takes a few minutes.")
  log <- tempfile()
  status <- system2(
    file.path(R.home("bin"), "R"), c("CMD INSTALL -l", shQuote(project_library), "."),
    stdout = log, stderr = log
  )
  if (status != 0) {
    writeLines(utils::tail(readLines(log), 40))
    stop("Could not build funclearn.", call. = FALSE)
  }
}

# Ends the process with a count of the tests. A warning counts as a failure.
run_tests <- function(dir, ...) {
  results <- as.data.frame(testthat::test_dir(
    dir, ...,
    package = "funclearn", load_package = "installed", reporter = "check", stop_on_failure = FALSE
  ))
  failed <- results$failed > 0 | results$error | results$warning > 0
  skipped <- results$skipped & !failed
  passed <- !failed & !skipped
  cat(sprintf("%d passed, %d failed, %d skipped\n", sum(passed), sum(failed), sum(skipped)))
  quit(status = as.integer(any(failed)))
}
