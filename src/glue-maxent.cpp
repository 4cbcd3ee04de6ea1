#include <string>

#include "glue.h"
#include "learners/maxent_learner.h"
#include "learners/maxent_predict.h"
#include "learners/option_scores.h"
#include "learners/plausible.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

fl::ArEstimator as_estimator(const Rcpp::List& learner) {
  const std::string method = learner["method"];
  return {method == "burg" ? fl::ArMethod::kBurg : fl::ArMethod::kLeastSquares,
          Rf_asLogical(learner["intercept"]) == 1};
}

void require_prompt(const fl::Curve& prompt, fl::Index window) {
  const fl::Index n = prompt.x.size();
  glue::require(window >= 1 && 2 * window < n, "a window");
  glue::require(
      prompt.x.allFinite() && prompt.y.allFinite() &&
          (prompt.x.tail(n - 1).array() > prompt.x.head(n - 1).array()).all(),
      "a prompt");
}

fl::Indices as_windows(const Rcpp::IntegerVector& windows) {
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

Rcpp::List fit_to_r(const fl::MaxEntFit& fit) {
  return Rcpp::List::create(Rcpp::Named("forward") = model_to_r(fit.forward),
                            Rcpp::Named("backward") = model_to_r(fit.backward),
                            Rcpp::Named("noise_sd") = fit.noise_sd);
}

fl::GriddedSeries as_series(const fl::Points& prompt,
                            const Rcpp::List& learner) {
  require_prompt(prompt.view(), 1);
  return {prompt.x, prompt.y, as_estimator(learner).intercept};
}

}  // namespace

// The slot counts from one, and is 0 where no setting holds the window.
// [[Rcpp::export(rng = false)]]
SEXP core_maxent_learner(const Rcpp::List& learner,
                         const Rcpp::IntegerVector& windows, int slot) {
  return glue::hold(
      fl::maxent_learner(as_estimator(learner), as_windows(windows), slot - 1));
}

// No windows means the default ones.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_maxent_learn(const Rcpp::List& learner,
                             const Rcpp::NumericVector& x,
                             const Rcpp::NumericVector& y,
                             const Rcpp::IntegerVector& windows) {
  const fl::Points prompt = fl::distinct_points(glue::as_curve(x, y));
  const fl::ArEstimator estimator = as_estimator(learner);
  const fl::GriddedSeries series = as_series(prompt, learner);
  const fl::Indices candidates =
      windows.size() > 0 ? as_windows(windows)
                         : fl::default_windows(series, estimator.intercept);
  require_prompt(prompt.view(), candidates.empty() ? 0 : candidates.back());
  const fl::Vector chances = fl::window_chances(series, candidates, estimator);
  fl::Index best = 0;
  chances.maxCoeff(&best);
  const fl::MaxEntFit fit = fl::fit_maxent(series, candidates[best], estimator);
  Rcpp::List result = fit_to_r(fit);
  result["x"] = glue::to_r(prompt.x);
  result["y"] = glue::to_r(prompt.y);
  result["windows"] = Rcpp::IntegerVector(candidates.begin(), candidates.end());
  result["chances"] = glue::to_r(chances);
  result["loglik"] = fit.log_likelihood;
  result["converged"] = fit.converged;
  result["step"] = series.grid.step;
  result["on_grid"] = series.grid.exact;
  result["unknown_nodes"] = static_cast<int>(series.unknown_count());
  return result;
}

// [[Rcpp::export]]
Rcpp::List core_plausible_maxents(const Rcpp::List& belief, int window,
                                  int count) {
  const fl::Points prompt = glue::as_points(belief);
  require_prompt(prompt.view(), window);
  const std::vector<fl::MaxEntFit> draws = fl::plausible_maxents(
      as_series(prompt, belief["learner"]), window,
      as_estimator(belief["learner"]).intercept, count, glue::r_random());
  Rcpp::List result(count);
  for (int j = 0; j < count; ++j) {
    Rcpp::List fit = fit_to_r(draws[j]);
    fit["most_bridge_rate"] = draws[j].most_bridge_rate;
    result[j] = fit;
  }
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_maxent_predict(const Rcpp::List& belief,
                               const Rcpp::NumericVector& new_x, bool joint) {
  const fl::Points prompt = glue::as_points(belief);
  fl::MaxEntFit fit{as_model(belief["forward"], prompt.view()),
                    as_model(belief["backward"], prompt.view()),
                    belief["noise_sd"]};
  if (belief.containsElementNamed("most_bridge_rate")) {
    fit.most_bridge_rate = belief["most_bridge_rate"];
  }
  const auto wanted = glue::view(new_x);
  glue::require(wanted.size() > 0 && wanted.allFinite(), "the new points");
  glue::require(fit.forward.weights.size() == fit.backward.weights.size(),
                "the weights");
  const fl::MaxEntBelief believed(as_series(prompt, belief["learner"]), fit);
  return joint ? glue::to_r(believed.moments(wanted))
               : glue::to_r(believed.marginals(wanted));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix core_maxent_scores(const Rcpp::List& learner,
                                       const Rcpp::List& layout,
                                       const Rcpp::IntegerVector& windows) {
  const std::vector<fl::Trial> trials = glue::as_trials(layout);
  const fl::Indices candidates = as_windows(windows);
  for (const fl::Trial& trial : trials) {
    require_prompt(trial.prompt, candidates.empty() ? 0 : candidates.back());
  }
  return glue::to_r(fl::maxent_scores(trials, candidates, as_estimator(learner),
                                      glue::as_rule(learner["rule"])));
}
