# The fits beside a slow global search, on simulated and real people. It needs DEoptim, and
# FUNCLEARN_DATA.
source("bench/real-data/data.R")
for (helper in c("people", "habits", "maxima")) {
  source(sprintf("tests/testthat/helper-%s.R", helper))
}
core <- asNamespace("funclearn")
set.seed(1)

# A function from shares between 0 and 1 to values anywhere within the parameters' ranges. It is
# called millions of times, so it takes all the parameters at once.
value_finder <- function(parameters) {
  discrete <- which(vapply(parameters, core$is_discrete, TRUE))
  ends <- vapply(parameters, function(each) if (is.null(each$range)) 0:1 else each$range, c(0, 0))
  logged <- vapply(parameters, core$is_scale, TRUE) & ends[1, ] > 0
  ends[, logged] <- log(ends[, logged])
  ends[, !logged] <- asinh(ends[, !logged])
  least <- ends[1, ]
  width <- ends[2, ] - least
  function(shares) {
    scaled <- least + shares * width
    values <- sinh(scaled)
    values[logged] <- exp(scaled[logged])
    for (k in discrete) {
      candidates <- parameters[[k]]$values
      values[k] <- candidates[max(ceiling(shares[k] * length(candidates)), 1)]
    }
    values
  }
}

# Differential evolution, and then a climb from its best. Only the likelihood and the person's
# ranges are the package's.
global_maximum <- function(model, person) {
  model <- core$keep_responses(model, model$responses$person == person)
  parameters <- core$own_ranges(model)[[1]]$parameters
  free <- which(vapply(parameters, core$is_free, TRUE))
  values_at <- value_finder(parameters[free])
  values <- vapply(parameters, core$start_value, 1, is_setting = TRUE)
  core$with_problem(model, function(problem) {
    surface <- core$core_surface(problem)
    on.exit(core$core_release(surface))
    loss <- function(shares) {
      min(-core$core_height(surface, replace(values, free, values_at(shares))), 1e10)
    }
    control <- DEoptim::DEoptim.control(
      NP = 10 * length(free), itermax = 80, CR = 0.9, strategy = 6, trace = FALSE
    )
    evolved <- DEoptim::DEoptim(loss, rep(0, length(free)), rep(1, length(free)), control)
    climbed <- optim(evolved$optim$bestmem, loss, method = "L-BFGS-B", lower = 0, upper = 1)
    -climbed$value
  })
}

# Prints a row of the table, and returns how far the search leads each person's fit.
compare <- function(label, fit, people = seq_len(nrow(fit$estimates))) {
  model <- core$fitted_model(fit)
  ours <- core$estimates_for(model, fit$estimates)$loglik[people]
  leads <- vapply(people, global_maximum, 1, model = model) - ours
  table_row(label, length(leads), sum(leads > 0.5), round(max(leads), 2), sum(leads < -0.5))
  leads
}

table_head(
  "Differential evolution",
  "Fit", "People", "It beats us by 0.5", "Its largest lead", "We beat it by 0.5"
)
leads <- numeric()
cases <- misfit_cases(people = 10)
for (kind in names(cases)) {
  for (name in setdiff(names(cases[[kind]]$agents), c("ALM", "Error"))) {
    fit <- cases[[kind]]$fit(cases[[kind]]$agents[[name]])
    leads <- c(leads, compare(paste0("Simulated ", kind, ", ", name), fit))
  }
}
gp <- function(variance, ...) gp_learner(rbf_kernel(variance = variance), ..., free = "lengthscale")
dots <- point_choices()
leads <- c(
  leads,
  compare("Real searchers", fit_searches(gp(20^2, 2, 35), real_searches(), 0:29), sample(81, 30)),
  compare("Real extrapolators", fit_predictions(gp(1, 0.1, 0), extrapolated_answers())),
  compare("Real forecasters", fit_drawings(gp(0.1, 0.05), forecasts()), sample(121, 20)),
  compare(
    "Real dot choosers",
    fit_choices(gp(1, 0.1), dots$trials, dots$responses, lapse = TRUE), sample(198, 30)
  )
)
report("It beats us by more than 0.5 for ", sum(leads > 0.5), " of ", length(leads), ".")
