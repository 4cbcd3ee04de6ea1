#ifndef FUNCLEARN_CORE_RESPONSES_SOFTMAX_H_
#define FUNCLEARN_CORE_RESPONSES_SOFTMAX_H_

#include <cmath>

#include "linalg/running_product.h"

namespace funclearn {

// softmax(gamma * scores), written in deficits: how far each score falls below
// the best. At gamma = Inf the best share everything, and an infinite deficit
// marks what cannot be chosen at any gamma.
class Softmax {
 public:
  // Among the `count` options whose `deficits` start here.
  Softmax(const double* deficits, Index count, double gamma) : gamma_(gamma) {
    double first = 0;
    double second = 0;
    for (Index i = 0; i < count; ++i) {
      const double share = weight(deficits[i]);
      if (share == 0) continue;
      total_ += share;
      first += share * deficits[i];
      second += share * square(deficits[i]);
    }
    const double inverse = 1 / total_;
    mean_ = first * inverse;
    variance_ = second * inverse - square(mean_);
  }

  // The sum of the options' weights, in which the best has 1.
  double total() const { return total_; }
  // Of the deficit of what is chosen.
  double mean() const { return mean_; }
  double variance() const { return variance_; }

  // Of the option with this `deficit`.
  double probability(double deficit) const { return weight(deficit) / total_; }
  double log_probability(double deficit) const {
    return (deficit == 0 ? 0 : -gamma_ * deficit) - std::log(total_);
  }

 private:
  double weight(double deficit) const {
    constexpr double kUnderflow = 700;
    const double exponent = gamma_ * deficit;
    if (deficit == 0 || exponent == 0) return 1;
    return exponent < kUnderflow ? std::exp(-exponent) : 0;
  }

  double gamma_;
  double total_ = 0;
  double mean_;
  double variance_;
};

// log(exp(a) + exp(b))
inline double log_add(double a, double b) {
  const double most = std::max(a, b);
  if (most == -kInfinity) return most;
  return most + std::log1p(std::exp(std::min(a, b) - most));
}

// A log probability, mixed with a guess that has the chance `lapse`.
inline double with_lapse(double log_probability, double lapse,
                         double log_guess) {
  if (lapse == 0) return log_probability;
  return log_add(std::log1p(-lapse) + log_probability,
                 std::log(lapse) + log_guess);
}

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_SOFTMAX_H_
