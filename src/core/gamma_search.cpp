#include "gamma_search.h"

#include <algorithm>
#include <cmath>

namespace funclearn {

GammaSearch::GammaSearch(const VectorView& deficits, const TrialStarts& starts,
                         const std::vector<Index>& trials) {
  double at_infinity = 0;
  ends_.reserve(trials.size());
  deficits_.reserve(2 * trials.size());
  for (const Index trial : trials) {
    int best_count = 0;
    for (Index i = starts[trial]; i < starts[trial + 1]; ++i) {
      if (deficits[i] == 0 && ++best_count == 1) continue;
      deficits_.push_back(deficits[i]);
    }
    if (best_count > 1) at_infinity -= std::log(best_count);
    ends_.push_back(deficits_.size());
  }
  at_chance_ = normaliser(0);
  solved_ = {{0, at_infinity}, {at_chance_.mean, -at_chance_.value}};
}

GammaSearch::Normaliser GammaSearch::normaliser(double gamma) const {
  Normaliser result{0, 0, 0};
  double product = 1;  // spares a logarithm for each trial
  std::size_t i = 0;
  for (const std::size_t end : ends_) {
    double sum = 1;
    double first = 0;
    double second = 0;
    for (; i < end; ++i) {
      const double weight = std::exp(-gamma * deficits_[i]);
      sum += weight;
      first += weight * deficits_[i];
      second += weight * deficits_[i] * deficits_[i];
    }
    const double share = 1 / sum;
    result.mean += first * share;
    result.variance += second * share - square(first * share);
    product *= sum;
    if (product > 1e200) {
      result.value += std::log(product);
      product = 1;
    }
  }
  result.value += std::log(product);
  return result;
}

std::vector<GammaSearch::Solved>::const_iterator GammaSearch::first_above(
    double total) const {
  return std::upper_bound(
      solved_.begin(), solved_.end(), total,
      [](double value, const Solved& solved) { return value < solved.total; });
}

double GammaSearch::upper_bound(double total) const {
  if (total >= at_chance_.mean) return -at_chance_.value;
  const auto above = first_above(total);
  const auto below = above - 1;
  const double share = (total - below->total) / (above->total - below->total);
  return (1 - share) * below->log_likelihood + share * above->log_likelihood;
}

// Solves mean(gamma) = total by Newton steps on the logarithms, which are
// nearly linear in gamma whatever the scale of the scores, inside a shrinking
// bracket.
GammaFit GammaSearch::maximise(double total) {
  constexpr double kTolerance = 1e-12;
  constexpr double kLastStep = 1e-6;
  constexpr int kMostSteps = 500;
  constexpr std::size_t kMostRemembered = 256;
  if (total >= at_chance_.mean * (1 - kTolerance)) {
    return {0, 0, -at_chance_.value};
  }
  if (total == 0) return {kInfinity, 0, solved_.front().log_likelihood};

  double gamma = 0;
  double lower = 0;
  double upper = kInfinity;
  Normaliser here = at_chance_;
  for (int step = 0; step < kMostSteps; ++step) {
    const double excess = std::log(here.mean / total);
    if (std::abs(excess) < kTolerance) break;
    (excess > 0 ? lower : upper) = gamma;
    double next = gamma + excess * here.mean / here.variance;
    const bool newton = next > lower && next < upper;
    if (!newton) next = std::isinf(upper) ? 2 * lower : (lower + upper) / 2;
    const double move = next - gamma;
    gamma = next;
    // So short a Newton step lands within the tolerance, and needs no new
    // evaluation.
    if (move == 0 || (newton && std::abs(move) <= kLastStep * gamma)) {
      here.value += move * (here.variance * move / 2 - here.mean);
      break;
    }
    here = normaliser(gamma);
  }
  const double log_likelihood = -gamma * total - here.value;
  if (solved_.size() < kMostRemembered) {
    solved_.insert(first_above(total), {total, log_likelihood});
  }
  return {gamma, 0, log_likelihood};
}

}  // namespace funclearn
