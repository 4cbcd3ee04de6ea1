# Reruns a group of measurements and prints their tables.
#   Rscript bench/run.R              speed and memory, for docs/benchmarks.md
#   Rscript bench/run.R real-data    for docs/validation.md; FUNCLEARN_DATA names the data's folder
#   Rscript bench/run.R simulations  for docs/simulations.md
#   Rscript bench/run.R release      beside release 0.2.0, to see what a change has cost
#   Rscript bench/run.R bench/choices.R  one script
# The first two need scikit-learn, in `python3` or in the interpreter that PYTHON names.
# bench/celerite.R needs celerite2, in `python3` or in the one that CELERITE_PYTHON names.
source("tools/setup.R")
group <- c(commandArgs(trailingOnly = TRUE), ".")[1]
scripts <- if (grepl("[.]R$", group)) {
  group
} else {
  list.files(file.path("bench", group), "[.]R$", full.names = TRUE)
}
scripts <- scripts[!basename(scripts) %in% c("run.R", "common.R", "data.R", "stan.R")]
if (length(scripts) == 0) stop("The groups are real-data, release and simulations.", call. = FALSE)
install_funclearn(
  also = c("callr", "loo", if (group == ".") c("DiceKriging", "rstan") else "DEoptim")
)

Sys.setenv(OMP_NUM_THREADS = 1, OPENBLAS_NUM_THREADS = 1)
failed <- Filter(
  function(script) system2(file.path(R.home("bin"), "Rscript"), script) != 0, scripts
)
if (length(failed) > 0) stop("Failed: ", toString(failed), call. = FALSE)
