#include "learners/option_scores.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "learners/maxent_predict.h"
#include "learners/residuals.h"

namespace funclearn {
namespace {

// These keep a perfect completion's score finite.
constexpr double kLeastDivergence = 1e-12;
constexpr double kLeastRelativeSd = 1e-8;

// -log KL(residuals || N(0, sigma^2))
double typicality(const ResidualMoments& residuals, double sigma,
                  double least_sd) {
  const double ratio =
      std::max(residuals.variance, square(least_sd)) / square(sigma);
  const double divergence =
      (ratio - 1 - std::log(ratio) + square(residuals.mean / sigma)) / 2;
  return -std::log(std::max(divergence, kLeastDivergence));
}

double score_residuals(const Cholesky& factor, const Vector& residuals,
                       Rule rule) {
  return rule == Rule::kLikelihood
             ? factor.log_density(residuals)
             : typicality(moments_of(factor.whiten(residuals)), 1,
                          kLeastRelativeSd);
}

bool same_x(const Curve* previous, const Curve& curve) {
  return previous != nullptr && previous->x.size() == curve.x.size() &&
         previous->x == curve.x;
}

bool is_plain_extrapolation(const Trial& trial) {
  const Grid grid = grid_for(trial.prompt.x);
  return grid.exact && grid.size == trial.prompt.x.size() &&
         std::all_of(
             trial.options.begin(), trial.options.end(),
             [&](const Curve& option) { return continues(grid, option.x); });
}

// The paper's case, where one-step residuals are a filter of the series.
void score_by_filter(const Trial& trial,
                     const std::vector<Autoregression>& fits, Rule rule,
                     double floor, Eigen::Ref<Matrix> scores) {
  const FilterBank bank(fits);
  for (Index i = 0; i < scores.rows(); ++i) {
    const Curve& option = trial.options[i];
    const std::vector<ResidualMoments> residuals =
        bank.residuals(trial.prompt.y, option.y);
    for (Index k = 0; k < scores.cols(); ++k) {
      scores(i, k) =
          rule == Rule::kTypicality
              ? typicality(residuals[k], fits[k].sigma, floor)
              : residuals[k].log_density(fits[k].sigma, option.y.size());
    }
  }
}

}  // namespace

Index option_count(const std::vector<Trial>& trials) {
  std::size_t count = 0;
  for (const Trial& trial : trials) count += trial.options.size();
  return static_cast<Index>(count);
}

double score_option(const Moments& belief, const VectorView& y, Rule rule) {
  const Cholesky factor(belief.covariance,
                        belief.noise_variance + belief.jitter);
  return score_residuals(factor, y - belief.mean, rule);
}

Vector gp_scores(const GpPrior& prior, const std::vector<Trial>& trials,
                 Rule rule) {
  Vector scores(option_count(trials));
  // Factorisations last for as long as the x repeat, often the whole design.
  const Curve* factored_prompt = nullptr;
  const Curve* factored_option = nullptr;
  std::optional<GpPosterior> posterior;
  std::optional<Cholesky> factor;
  GpPosterior::Projection projection{};
  Index row = 0;
  for (const Trial& trial : trials) {
    interrupt();
    if (!same_x(factored_prompt, trial.prompt)) {
      posterior.emplace(prior, trial.prompt.x);
      factored_prompt = &trial.prompt;
      factored_option = nullptr;
    }
    const Vector whitened = posterior->whiten(trial.prompt.y);
    for (const Curve& option : trial.options) {
      if (!same_x(factored_option, option)) {
        projection = posterior->project(option.x);
        factor.emplace(projection.covariance,
                       square(prior.noise_sd) + projection.jitter);
        factored_option = &option;
      }
      scores[row++] = score_residuals(
          *factor, option.y - posterior->mean(projection.loadings, whitened),
          rule);
    }
  }
  return scores;
}

Matrix maxent_scores(const std::vector<Trial>& trials,
                     const std::vector<Index>& windows,
                     const ArEstimator& estimator, Rule rule) {
  Matrix scores(option_count(trials), static_cast<Index>(windows.size()));
  Index row = 0;
  for (const Trial& trial : trials) {
    interrupt();
    auto block =
        scores.middleRows(row, static_cast<Index>(trial.options.size()));
    row += block.rows();
    if (is_plain_extrapolation(trial)) {
      score_by_filter(
          trial, fit_autoregressions(trial.prompt.y, windows, estimator), rule,
          sd_floor(trial.prompt.y, estimator.intercept), block);
      continue;
    }
    const GriddedSeries series(trial.prompt.x, trial.prompt.y,
                               estimator.intercept);
    for (Index k = 0; k < block.cols(); ++k) {
      const MaxEntBelief belief(series,
                                fit_maxent(series, windows[k], estimator));
      for (Index i = 0; i < block.rows(); ++i) {
        const Curve& option = trial.options[i];
        block(i, k) = score_option(belief.moments(option.x), option.y, rule);
      }
    }
  }
  return scores;
}

}  // namespace funclearn
