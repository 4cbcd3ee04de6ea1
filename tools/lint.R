# Checks the layers of R/, and lints every R file and vignette.
#   Rscript tools/lint.R         does both, in minutes. The package must be installed, as
#                                tools/test.R leaves it.
#   Rscript tools/lint.R layers  checks only the layers, in seconds
source("tools/setup.R")
source("tools/layers.R")

mode <- commandArgs(trailingOnly = TRUE)
only_layers <- identical(mode, "layers")
if (length(mode) > 0 && !only_layers) stop("The only argument is `layers`.", call. = FALSE)

faults <- layer_faults()
writeLines(c(faults, paste(length(faults), "faults in the layers")))
if (only_layers) quit(status = as.integer(length(faults) > 0))

library(funclearn)
folders <- c("R", "tests", "tools", "bench", "vignettes")
files <- list.files(folders, "[.]R(md)?$", full.names = TRUE, recursive = TRUE)
files <- files[!grepl("RcppExports|node_modules", files)]

# lintr looks at one file at a time, so it is told of the helpers that tests and scripts share.
shared <- grep("helper-|setup[.]R|common[.]R|stan[.]R|/data[.]R", files, value = TRUE)
for (file in shared) {
  for (assignment in assignments_in(file)) assign(assigned_name(assignment), function(...) NULL)
}

# Nor does it know the S3 methods whose generics stand in other files.
methods <- getNamespaceInfo("funclearn", "S3methods")[, 3]
names_a_method <- function(found) {
  found$linter == "object_name_linter" && sub(" <-.*", "", found$line) %in% methods
}

# Nor does it see that cli's messages use variables.
is_in_a_message <- function(found) {
  match <- regexec("local variable .(\\w+). assigned but", found$message)
  unused <- regmatches(found$message, match)[[1]][2]
  if (is.na(unused)) {
    return(FALSE)
  }
  within_braces <- sprintf("\\{[^{}]*\\b%s\\b[^{}]*\\}", unused)
  any(grepl(within_braces, readLines(found$filename)))
}

lints <- unlist(lapply(files, lintr::lint), recursive = FALSE)
lints <- Filter(function(found) !names_a_method(found) && !is_in_a_message(found), lints)
for (found in lints) cat(sprintf("%s:%d: %s\n", found$filename, found$line_number, found$message))
cat(length(files), "files,", length(lints), "lints\n")
quit(status = as.integer(length(lints) + length(faults) > 0))
