#include <algorithm>
#include <cmath>

#include "gamma_search.h"

namespace funclearn {
namespace {

// One person's log-likelihood at the best lapse rate for each gamma.
class LapseProfile {
 public:
  LapseProfile(const VectorView& deficits, const TrialStarts& starts,
               const std::vector<Index>& trials,
               const std::vector<Index>& chosen)
      : guess_(static_cast<Index>(chosen.size())), chosen_(guess_.size()) {
    for (Index i = 0; i < guess_.size(); ++i) {
      const Index first = starts[trials[i]];
      const Index count = starts[trials[i] + 1] - first;
      guess_[i] = 1 / static_cast<double>(count);
      chosen_[i] = deficits[chosen[i]];
      deficits_.insert(deficits_.end(), deficits.data() + first,
                       deficits.data() + first + count);
      ends_.push_back(deficits_.size());
    }
  }

  const std::vector<double>& deficits() const { return deficits_; }

  GammaFit at(double gamma) const {
    const auto weight = [gamma](double deficit) {
      return deficit == 0 ? 1 : std::exp(-gamma * deficit);
    };
    Array pure(guess_.size());
    std::size_t option = 0;
    for (Index i = 0; i < pure.size(); ++i) {
      double sum = 0;
      for (; option < ends_[i]; ++option) sum += weight(deficits_[option]);
      pure[i] = weight(chosen_[i]) / sum;
    }
    const double lapse = best_lapse(pure);
    return {gamma, lapse, (pure + lapse * (guess_ - pure)).log().sum()};
  }

 private:
  // The log-likelihood is concave in the lapse rate.
  double best_lapse(const Array& pure) const {
    const Array change = guess_ - pure;
    if ((change / pure).sum() <= 0) return 0;
    if ((change / guess_).sum() >= 0) return 1;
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

  Array guess_;
  Array chosen_;
  std::vector<double> deficits_;
  std::vector<std::size_t> ends_;
};

// Golden-section search on log gamma.
GammaFit refine(const LapseProfile& profile, double lower, double upper) {
  constexpr double kGolden = 0.6180339887498949;
  double near = lower + (1 - kGolden) * (upper - lower);
  GammaFit best = profile.at(std::exp(near));
  while (std::abs(upper - lower) > 1e-6) {
    const double far = lower + kGolden * (upper - lower);
    const GammaFit fit = profile.at(std::exp(far));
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

GammaFit fit_with_lapse(const VectorView& deficits, const TrialStarts& starts,
                        const std::vector<Index>& trials,
                        const std::vector<Index>& chosen) {
  constexpr double kStep = 0.4;
  constexpr double kGain = 1e-9;
  const LapseProfile profile(deficits, starts, trials, chosen);
  double smallest = kInfinity;
  double largest = 0;
  for (const double deficit : profile.deficits()) {
    if (deficit > 0) smallest = std::min(smallest, deficit);
    largest = std::max(largest, deficit);
  }
  GammaFit best = profile.at(0);
  if (largest == 0) return best;
  const auto consider = [&best](const GammaFit& fit) {
    if (fit.log_likelihood > best.log_likelihood + kGain) best = fit;
  };
  consider(profile.at(kInfinity));

  const double from = std::log(0.01 / largest);
  const auto steps = static_cast<int>((std::log(40 / smallest) - from) / kStep);
  double before = -kInfinity;
  double here = profile.at(std::exp(from)).log_likelihood;
  for (int step = 1; step <= steps + 1; ++step) {
    const double position = from + step * kStep;
    const double after = profile.at(std::exp(position)).log_likelihood;
    if (here > before + kGain && here >= after) {
      consider(refine(profile, position - 2 * kStep, position));
    }
    before = here;
    here = after;
  }
  return best;
}

}  // namespace funclearn
