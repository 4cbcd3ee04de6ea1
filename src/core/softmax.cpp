#include "softmax.h"

#include <algorithm>
#include <cmath>

namespace funclearn {

Softmax::Softmax(const VectorView& scores, double gamma) : gamma_(gamma) {
  Index best = 0;
  best_score_ = scores.maxCoeff(&best);
  // Leaving out the best option's 1 keeps log probabilities near 0 accurate.
  double others = 0;
  for (Index i = 0; i < scores.size(); ++i) {
    if (i != best) others += std::exp(log_weight(scores[i]));
  }
  log_total_ = std::log1p(others);
}

double log_add(double a, double b) {
  const double larger = std::max(a, b);
  if (larger == -kInfinity) return larger;
  return larger + std::log1p(std::exp(std::min(a, b) - larger));
}

double with_lapse(double log_probability, double lapse, double log_guess) {
  if (lapse == 0) return log_probability;
  return log_add(std::log1p(-lapse) + log_probability,
                 std::log(lapse) + log_guess);
}

std::vector<Index> trial_of_each_option(const TrialStarts& starts) {
  std::vector<Index> trials(starts.back());
  for (std::size_t t = 0; t + 1 < starts.size(); ++t) {
    std::fill(trials.begin() + starts[t], trials.begin() + starts[t + 1], t);
  }
  return trials;
}

double choice_log_probability(const VectorView& scores, Index option,
                              double gamma, double lapse) {
  const Softmax softmax(scores, gamma);
  const double pure = softmax.log_probability(scores[option]);
  if (lapse == 0) return pure;
  return with_lapse(pure, lapse, -std::log(static_cast<double>(scores.size())));
}

}  // namespace funclearn
