#ifndef FUNCLEARN_CORE_RESPONSES_SOFTMAX_H_
#define FUNCLEARN_CORE_RESPONSES_SOFTMAX_H_

#include <cmath>

#include "types.h"

namespace funclearn {

// softmax(gamma * scores), written in deficits: how far each score falls below
// the best. At gamma = Inf the best share everything, and an infinite deficit
// marks what cannot be chosen at any gamma.
class Softmax {
 public:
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

  double total() const { return total_; }
  // Of the deficit of what is chosen.
  double mean() const { return mean_; }
  double variance() const { return variance_; }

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

// In single precision, which is several times as fast. The exponents must be 0
// or less, and no result is under 1e-35.
template <typename Exponents>
auto rough_exp(const Exponents& exponents) {
  constexpr float kFarthest = 80;
  using Floats =
      Eigen::Array<float, Eigen::Dynamic, Exponents::ColsAtCompileTime>;
  Floats values = exponents.template cast<float>();
  values = values.max(-kFarthest).exp();
  return values;
}

// log(exp(a) + exp(b))
inline double log_add(double a, double b) {
  const double larger = std::max(a, b);
  if (larger == -kInfinity) return larger;
  return larger + std::log1p(std::exp(std::min(a, b) - larger));
}

// With one logarithm for many values, none of which may pass 1e100 or its
// inverse.
inline double sum_of_logs(const Array& values) {
  double sum = 0;
  double product = 1;
  for (Index i = 0; i < values.size(); ++i) {
    product *= values[i];
    if (product < 1e-100 || product > 1e100) {
      sum += std::log(product);
      product = 1;
    }
  }
  return sum + std::log(product);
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
