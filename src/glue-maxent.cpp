#include <string>

#include "glue.h"
#include "maxent/belief.h"
#include "maxent/learner.h"
#include "maxent/plausible.h"
#include "maxent/scores.h"

namespace fl = funclearn;
namespace glue = funclearn::glue;

namespace {

fl::ArEstimator as_estimator(const Rcpp::List& learner) {
  const std::string method = learner["method"];
  return {method == "burg" ? fl::ArMethod::kBurg : fl::ArMethod::kLeastSquares,
          Rf_asLogical(learner["intercept"]) == 1};
}

void require_prompt(const fl::CurveView& prompt, fl::Index window) {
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

fl::Autoregression as_model(const Rcpp::List& model,
                            const fl::CurveView& prompt) {
  const Rcpp::NumericVector weights = model["weights"];
  require_prompt(prompt, weights.size());
  return {glue::view(weights), model["intercept"], model["sigma"]};
}

fl::GriddedSeries as_series(const fl::Curve& prompt,
                            const Rcpp::List& learner) {
  require_prompt(prompt.view(), 1);
  return {prompt.x, prompt.y, as_estimator(learner).intercept};
}

}  // namespace

// No `windows` means the default ones.
// [[Rcpp::export(rng = false)]]
SEXP core_maxent_learner(const Rcpp::List& learner,
                         const Rcpp::IntegerVector& windows,
                         const Rcpp::CharacterVector& setting_names) {
  return glue::hold(fl::maxent_learner(as_estimator(learner),
                                       as_windows(windows),
                                       glue::as_names(setting_names)));
}

// The `longest` window for so many distinct points, and the longest
// `by_default`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_window_limits(int points, bool intercept) {
  const fl::Index longest = fl::longest_window(points, intercept);
  return Rcpp::List::create(Rcpp::Named("longest") = static_cast<int>(longest),
                            Rcpp::Named("by_default") = static_cast<int>(
                                std::min(longest, fl::kLongestDefaultWindow)));
}

// All that a belief keeps of its estimates.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_maxent_learn(const Rcpp::List& learner, const Rcpp::List& seen,
                             const Rcpp::IntegerVector& windows) {
  const fl::Curve prompt = fl::distinct_points(glue::as_points(seen));
  const fl::ArEstimator estimator = as_estimator(learner);
  const fl::GriddedSeries series = as_series(prompt, learner);
  const fl::WindowChoice choice =
      fl::choose_window(series, as_windows(windows), estimator);
  const fl::MaxEntFit fit = fl::fit_maxent(series, choice.best(), estimator);
  return Rcpp::List::create(
      Rcpp::Named("forward") = model_to_r(fit.forward),
      Rcpp::Named("backward") = model_to_r(fit.backward),
      Rcpp::Named("noise_sd") = fit.noise_sd,
      Rcpp::Named("x") = glue::to_r(prompt.x),
      Rcpp::Named("y") = glue::to_r(prompt.y),
      Rcpp::Named("windows") =
          Rcpp::IntegerVector(choice.windows.begin(), choice.windows.end()),
      Rcpp::Named("chances") = glue::to_r(choice.chances),
      Rcpp::Named("loglik") = fit.log_likelihood,
      Rcpp::Named("converged") = fit.converged,
      Rcpp::Named("step") = series.grid.step,
      Rcpp::Named("on_grid") = series.grid.exact,
      Rcpp::Named("unknown_nodes") = static_cast<int>(series.unknown_count()));
}

// From those estimates, in R's `belief`.
// [[Rcpp::export(rng = false)]]
SEXP core_maxent_belief(const Rcpp::List& belief) {
  const fl::Curve prompt = glue::as_curve(belief);
  const fl::MaxEntFit fit{as_model(belief["forward"], prompt.view()),
                          as_model(belief["backward"], prompt.view()),
                          belief["noise_sd"]};
  glue::require(fit.forward.weights.size() == fit.backward.weights.size(),
                "the weights");
  return glue::hold(fl::BeliefPtr(std::make_shared<fl::MaxEntBelief>(
      as_series(prompt, belief["learner"]), fit)));
}

// [[Rcpp::export]]
SEXP core_plausible_maxent_belief(const Rcpp::List& belief) {
  const fl::Curve prompt = glue::as_curve(belief);
  const Rcpp::NumericVector chances = belief["chances"];
  const fl::WindowChoice choice{as_windows(belief["windows"]),
                                glue::view(chances)};
  glue::require(
      chances.size() > 0 && chances.size() == fl::size_of(choice.windows),
      "the windows");
  require_prompt(prompt.view(), choice.windows.back());
  return glue::hold(fl::plausible_maxent_belief(
      as_series(prompt, belief["learner"]), choice,
      as_estimator(belief["learner"]).intercept, glue::r_random()));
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
