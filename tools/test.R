# Installs what is missing and runs the R tests. An argument keeps only the files that match it.
source("tools/setup.R")
suggested <- declared("Suggests")
install_funclearn(also = suggested[!package_name(suggested) %in% c("knitr", "rmarkdown")])
Sys.setenv(NOT_CRAN = "true")

filter <- commandArgs(trailingOnly = TRUE)
run_tests("tests/testthat", filter = if (length(filter) > 0) filter[1])
