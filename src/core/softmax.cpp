#include "softmax.h"

#include <algorithm>
#include <cmath>

namespace funclearn {

Array log_softmax(const VectorView& scores, double gamma) {
  const Array deficit = scores.array() - scores.maxCoeff();
  const Array scaled = (deficit == 0).select(0, gamma * deficit);
  // Leaving out the best option's 1 keeps log probabilities near 0 accurate.
  Index best = 0;
  scaled.maxCoeff(&best);
  double others = 0;
  for (Index i = 0; i < scaled.size(); ++i) {
    if (i != best) others += std::exp(scaled[i]);
  }
  return scaled - std::log1p(others);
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

double choice_log_probability(const VectorView& scores, Index option,
                              double gamma, double lapse) {
  return with_lapse(log_softmax(scores, gamma)[option], lapse,
                    -std::log(static_cast<double>(scores.size())));
}

}  // namespace funclearn
