# The fits beside a slow global search, on simulated and real people. It needs DEoptim, and FUNCLEARN_DATA.
source("bench/real-data/data.R")
for (helper in c("people", "habits", "maxima")) source(sprintf("tests/testthat/helper-%s.R", helper))
core <- asNamespace("funclearn")
set.seed(1)

# From a share between 0 and 1 to any value within a parameter's range.
value_at <- function(parameter, share) {
  if (core$is_discrete(parameter)) {
    return(parameter$values[max(ceiling(share * length(parameter$values)), 1)])
  }
  ends <- parameter$range
  scale <- if (parameter$link == "log" && ends[1] > 0) c(log, exp) else c(asinh, sinh)
  scale[[2]](scale[[1]](ends[1]) + share * diff(scale[[1]](ends)))
}

# Differential evolution, and then a climb from its best. Only the likelihood is the package's.
global_maximum <- function(model, person) {
  model <- core$keep_responses(model, model$responses$person == person)
  parameters <- core$all_parameters(model)
  free <- match(core$free_parameters(model), names(parameters))
  values <- core$parameter_matrix(model, model$people)
  core$with_problem(model, function(problem) {
    loss <- function(shares) {
      tried <- replace(values, free, mapply(value_at, parameters[free], shares))
      min(-sum(core$core_pointwise(problem, tried)), 1e10, na.rm = TRUE)
    }
    control <- DEoptim::DEoptim.control(NP = 10 * length(free), itermax = 80, CR = 0.9, strategy = 6, trace = FALSE)
    best <- DEoptim::DEoptim(loss, rep(0, length(free)), rep(1, length(free)), control)$optim$bestmem
    -optim(best, loss, method = "L-BFGS-B", lower = 0, upper = 1)$value
  })
}

shortfalls <- numeric()
compare <- function(label, fit, people = seq_len(nrow(fit$estimates))) {
  model <- core$fitted_model(fit)
  ours <- core$estimates_for(model, fit$estimates)$loglik[people]
  behind <- vapply(people, global_maximum, 1, model = model) - ours
  table_row(label, length(behind), sum(behind > 0.5), round(max(behind), 2), sum(behind < -0.5))
  shortfalls <<- c(shortfalls, behind)
}

table_head("Differential evolution", "Fit", "People", "It beats us by 0.5", "Its largest lead", "We beat it by 0.5")
cases <- misfit_cases(people = 10)
for (kind in names(cases)) {
  for (name in setdiff(names(cases[[kind]]$agents), c("ALM", "Error"))) {
    compare(paste0("Simulated ", kind, ", ", name), cases[[kind]]$fit(cases[[kind]]$agents[[name]]))
  }
}
gp <- function(variance, ...) gp_learner(rbf_kernel(variance = variance), ..., free = "lengthscale")
dots <- point_choices()
compare("Real searchers", fit_searches(gp(20^2, 2, 35), real_searches(), 0:29), sample(81, 30))
compare("Real extrapolators", fit_predictions(gp(1, 0.1, 0), extrapolated_answers()))
compare("Real forecasters", fit_drawings(gp(0.1, 0.05), forecasts()), sample(121, 20))
compare("Real dot choosers", fit_choices(gp(1, 0.1), dots$trials, dots$responses, lapse = TRUE), sample(198, 30))
report("It beats us by more than 0.5 for ", sum(shortfalls > 0.5), " of ", length(shortfalls), ".")
