# Lints every R file and vignette. The package must be installed, as tools/test.R leaves it.
source("tools/setup.R")
library(funclearn)
files <- list.files(c("R", "tests", "tools", "bench", "vignettes"), "[.]R(md)?$", full.names = TRUE, recursive = TRUE)
files <- files[!grepl("RcppExports|node_modules", files)]

# lintr looks at one file at a time, so it is told of the helpers that tests and scripts share, and of
# the S3 methods whose generics stand in other files.
shared <- grep("helper-|setup[.]R|common[.]R|stan[.]R|/data[.]R", files, value = TRUE)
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
for (found in lints) cat(sprintf("%s:%d: %s\n", found$filename, found$line_number, found$message))

# No file may call a function of a higher layer. Files that match none of these are in the lowest.
layers <- c(
  "^(kernel|learner|belief|trials|teach)", "^(model)",
  "^(fit|pool|compare|plan|measure|experiment|read)", "^plot", "^analyse"
)
sources <- list.files("R", full.names = TRUE)
layer <- vapply(basename(sources), function(name) max(0, which(vapply(layers, grepl, TRUE, name))), 1)
definitions <- lapply(sources, function(file) Filter(function(code) rlang::is_call(code, "<-"), parse(file)))
defined <- lapply(definitions, vapply, function(code) as.character(code[[2]]), "")
upward <- unlist(lapply(seq_along(sources), function(i) {
  used <- unlist(lapply(defined[[i]], function(name) {
    object <- get(name, asNamespace("funclearn"))
    if (is.function(object)) codetools::findGlobals(object)
  }))
  sprintf("%s calls upward to %s()", sources[i], intersect(used, unlist(defined[layer > layer[i]])))
}))
# R would keep the last of two definitions in silence.
twice <- sprintf("%s is defined twice", unlist(defined)[duplicated(unlist(defined))])
writeLines(c(upward, twice))
cat(length(files), "files,", length(lints), "lints,", length(upward), "upward calls,", length(twice), "double names\n")
quit(status = as.integer(length(lints) + length(upward) + length(twice) > 0))
