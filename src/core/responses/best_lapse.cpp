#include <algorithm>
#include <cmath>

#include "responses/best_gamma.h"

namespace funclearn {
namespace {

// The log-likelihood is concave in the lapse rate.
double best_lapse(const Array& pure, const Array& guess) {
  const Array change = guess - pure;
  if ((change / pure).sum() <= 0) return 0;
  if ((change / guess).sum() >= 0) return 1;
  double lower = 0;
  double upper = 1;
  double lapse = 0.25;
  for (int step = 0; step < 100; ++step) {
    const Array slopes = change / (pure + lapse * change);
    const double move = slopes.sum() / slopes.square().sum();
    if (std::abs(move) < 1e-10 * lapse) break;
    (move > 0 ? lower : upper) = lapse;
    lapse += move;
    if (!(lapse > lower && lapse < upper)) lapse = (lower + upper) / 2;
  }
  return lapse;
}

// Golden-section search on log gamma.
GammaFit refine(const ChoicesMade& choices, double lower, double upper) {
  constexpr double kGolden = 0.6180339887498949;
  double near = lower + (1 - kGolden) * (upper - lower);
  GammaFit best = fit_lapse(choices, std::exp(near));
  while (std::abs(upper - lower) > 1e-6) {
    const double far = lower + kGolden * (upper - lower);
    const GammaFit fit = fit_lapse(choices, std::exp(far));
    if (fit.log_likelihood > best.log_likelihood) {
      lower = near;
      near = far;
      best = fit;
    } else {
      upper = lower;
      lower = far;
    }
  }
  return best;
}

}  // namespace

GammaFit fit_lapse(const ChoicesMade& choices, double gamma) {
  Array pure(choices.chosen.size());
  Array guess(pure.size());
  for (Index i = 0; i < pure.size(); ++i) {
    pure[i] = choices.softmax(i, gamma).probability(choices.chosen[i]);
    guess[i] = 1 / static_cast<double>(choices.options(i));
  }
  const double lapse = best_lapse(pure, guess);
  return {gamma, lapse, (pure + lapse * (guess - pure)).log().sum()};
}

GammaFit fit_with_lapse(const ChoicesMade& choices) {
  constexpr double kStep = 0.4;
  constexpr double kGain = 1e-9;
  const auto deficits = choices.deficits.array();
  const double smallest = (deficits > 0).select(deficits, kInfinity).minCoeff();
  const double largest = deficits.maxCoeff();
  GammaFit best = fit_lapse(choices, 0);
  if (largest == 0) return best;
  const auto consider = [&best](const GammaFit& fit) {
    if (fit.log_likelihood > best.log_likelihood + kGain) best = fit;
  };
  consider(fit_lapse(choices, kInfinity));

  const double from = std::log(0.01 / largest);
  const auto steps = static_cast<int>((std::log(40 / smallest) - from) / kStep);
  double before = -kInfinity;
  double here = fit_lapse(choices, std::exp(from)).log_likelihood;
  for (int step = 1; step <= steps + 1; ++step) {
    const double position = from + step * kStep;
    const double after = fit_lapse(choices, std::exp(position)).log_likelihood;
    if (here > before + kGain && here >= after) {
      consider(refine(choices, position - 2 * kStep, position));
    }
    before = here;
    here = after;
  }
  return best;
}

}  // namespace funclearn
