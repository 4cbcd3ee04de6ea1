# Lints every R file and vignette. The package must be installed, as tools/test.R leaves it.
source("tools/setup.R")
library(funclearn)
files <- list.files(c("R", "tests", "tools", "bench", "vignettes"), "[.]R(md)?$", full.names = TRUE, recursive = TRUE)
files <- files[!grepl("RcppExports|node_modules", files)]

# lintr looks at one file at a time, so it is told of the helpers that tests and scripts share, and of
# the S3 methods whose generics stand in other files.
shared <- grep("helper-|setup[.]R|common[.]R|/data[.]R", files, value = TRUE)
for (definition in unlist(lapply(shared, parse))) {
  if (identical(definition[[1]], as.name("<-"))) assign(as.character(definition[[2]]), function(...) NULL)
}
methods <- getNamespaceInfo("funclearn", "S3methods")[, 3]
names_a_method <- function(found) found$linter == "object_name_linter" && sub(" <-.*", "", found$line) %in% methods

# Nor does it see that cli's messages use variables.
is_in_a_message <- function(found) {
  unused <- regmatches(found$message, regexec("local variable .(\\w+). assigned but", found$message))[[1]][2]
  !is.na(unused) && any(grepl(sprintf("\\{[^{}]*\\b%s\\b[^{}]*\\}", unused), readLines(found$filename)))
}

is_real <- function(found) !names_a_method(found) && !is_in_a_message(found)
lints <- Filter(is_real, unlist(lapply(files, lintr::lint), recursive = FALSE))
for (found in lints) print(found)
cat(length(files), "files,", length(lints), "lints\n")
quit(status = as.integer(length(lints) > 0))
