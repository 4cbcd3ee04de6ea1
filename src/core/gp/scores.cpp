#include "gp/scores.h"

#include <optional>

#include "gp/posterior.h"

namespace funclearn {
namespace {

bool same_x(const CurveView* previous, const CurveView& curve) {
  return previous != nullptr && previous->x.size() == curve.x.size() &&
         previous->x == curve.x;
}

}  // namespace

Vector gp_scores(const GpPrior& prior, const std::vector<Trial>& trials,
                 Rule rule) {
  Vector scores(option_count(trials));
  // Factorisations last for as long as the x repeat, often the whole design.
  const CurveView* factored_prompt = nullptr;
  const CurveView* factored_option = nullptr;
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
    for (const CurveView& option : trial.options) {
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

}  // namespace funclearn
