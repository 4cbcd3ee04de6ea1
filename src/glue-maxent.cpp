#include <string>

#include "core/maxent_predict.h"
#include "glue.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

fl::ArEstimator as_estimator(const Rcpp::List& learner) {
  const std::string method = learner["method"];
  return {method == "burg" ? fl::ArMethod::kBurg : fl::ArMethod::kLeastSquares,
          learner["intercept"]};
}

void require_prompt(const fl::Curve& prompt, fl::Index window) {
  const fl::Index n = prompt.x.size();
  glue::require(window >= 1 && 2 * window < n, "a window");
  glue::require(
      prompt.x.allFinite() && prompt.y.allFinite() &&
          (prompt.x.tail(n - 1).array() > prompt.x.head(n - 1).array()).all(),
      "a prompt");
}

std::vector<fl::Index> as_windows(const Rcpp::IntegerVector& windows) {
  glue::require(windows.size() > 0, "the windows");
  for (R_xlen_t k = 0; k < windows.size(); ++k) {
    glue::require(windows[k] > (k == 0 ? 0 : windows[k - 1]), "the windows");
  }
  return {windows.begin(), windows.end()};
}

Rcpp::List model_to_r(const fl::Autoregression& model) {
  return Rcpp::List::create(Rcpp::Named("weights") = glue::to_r(model.weights),
                            Rcpp::Named("intercept") = model.intercept,
                            Rcpp::Named("sigma") = model.sigma);
}

fl::Autoregression as_model(const Rcpp::List& model, const fl::Curve& prompt) {
  const Rcpp::NumericVector weights = model["weights"];
  require_prompt(prompt, weights.size());
  return {glue::view(weights), model["intercept"], model["sigma"]};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
bool core_is_complete_grid(const Rcpp::NumericVector& x) {
  require_prompt(glue::as_curve(x, x), 1);
  const fl::Grid grid = fl::grid_for(glue::view(x));
  return grid.exact && grid.size == x.size();
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_maxent_learn(const Rcpp::List& learner,
                             const Rcpp::NumericVector& x,
                             const Rcpp::NumericVector& y,
                             const Rcpp::IntegerVector& windows) {
  const fl::Curve prompt = glue::as_curve(x, y);
  const std::vector<fl::Index> candidates = as_windows(windows);
  require_prompt(prompt, candidates.back());
  const fl::ArEstimator estimator = as_estimator(learner);
  const fl::GriddedSeries series(prompt.x, prompt.y);
  const fl::Index window =
      candidates.size() == 1
          ? candidates[0]
          : fl::choose_window(series, candidates, estimator, glue::interrupt);
  const fl::MaxEntFit fit =
      fl::fit_maxent(series, window, estimator, glue::interrupt);
  return Rcpp::List::create(
      Rcpp::Named("forward") = model_to_r(fit.forward),
      Rcpp::Named("backward") = model_to_r(fit.backward),
      Rcpp::Named("noise_sd") = fit.noise_sd,
      Rcpp::Named("loglik") = fit.log_likelihood,
      Rcpp::Named("converged") = fit.converged,
      Rcpp::Named("step") = series.grid.step,
      Rcpp::Named("on_grid") = series.grid.exact,
      Rcpp::Named("unknown_nodes") = static_cast<int>(series.unknown_count()));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_maxent_predict(const Rcpp::List& belief,
                               const Rcpp::NumericVector& new_x, bool joint) {
  const Rcpp::NumericVector x = belief["x"];
  const Rcpp::NumericVector y = belief["y"];
  const fl::Curve prompt = glue::as_curve(x, y);
  const fl::MaxEntFit fit{as_model(belief["forward"], prompt),
                          as_model(belief["backward"], prompt),
                          belief["noise_sd"]};
  const auto wanted = glue::view(new_x);
  glue::require(wanted.size() > 0 && wanted.allFinite(), "the new points");
  glue::require(fit.forward.weights.size() == fit.backward.weights.size(),
                "the weights");
  const fl::GriddedSeries series(prompt.x, prompt.y);
  if (joint) return glue::to_r(fl::maxent_moments(series, fit, wanted));
  return glue::to_r(fl::maxent_marginals(series, fit, wanted, glue::interrupt));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_maxent_scores(const Rcpp::List& learner,
                                       const Rcpp::List& layout,
                                       const Rcpp::IntegerVector& windows) {
  const std::vector<fl::Trial> trials = glue::as_trials(layout);
  const std::vector<fl::Index> candidates = as_windows(windows);
  for (const fl::Trial& trial : trials) {
    require_prompt(trial.prompt, candidates.back());
  }
  return glue::to_r(fl::maxent_scores(trials, candidates, as_estimator(learner),
                                      glue::as_rule(learner["rule"]),
                                      glue::interrupt));
}
