# Installs what is missing and runs the R tests. An argument keeps only the files that match it.
source("tools/setup.R")
suggested <- declared("Suggests")
install_funclearn(also = suggested[!package_name(suggested) %in% c("knitr", "rmarkdown")])
Sys.setenv(NOT_CRAN = "true")

filter <- commandArgs(trailingOnly = TRUE)
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = if (length(filter) > 0) filter[1], package = "funclearn", load_package = "installed",
  reporter = "check", stop_on_failure = FALSE
))
failed <- results$failed > 0 | results$error | results$warning > 0
skipped <- results$skipped & !failed
cat(sprintf("%d passed, %d failed, %d skipped\n", sum(!failed & !skipped), sum(failed), sum(skipped)))
quit(status = as.integer(any(failed)))
