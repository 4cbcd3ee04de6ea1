# Installs what is missing, analyses both experiments on simulated participants, and saves the
# figures in output/.
source("tools/setup.R")
install_funclearn()
library(funclearn)

for (experiment in c("roughness", "typicality")) {
  analysis <- analyse_experiment(experiment, seed = 1)
  print(analysis)
  cat("Saved", save_figures(analysis, "output", overwrite = TRUE), "", sep = "\n  ")
}
