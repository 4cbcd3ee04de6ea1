#include "populations/population.h"

#include <cmath>

namespace funclearn {

Residuals Residuals::of(const VectorView& residuals) {
  const double mean = residuals.mean();
  return {residuals.size(), mean, (residuals.array() - mean).square().sum()};
}

double Residuals::distance(double between, double within) const {
  return square(mean) / variance(between, within) +
         (count > 1 ? squares / square(within) : 0);
}

double Residuals::log_density(double between, double within) const {
  const auto size = static_cast<double>(count);
  double log_determinant = std::log(size * variance(between, within));
  if (count > 1) log_determinant += 2 * (size - 1) * std::log(within);
  return -(size * kLogTwoPi + log_determinant + distance(between, within)) / 2;
}

}  // namespace funclearn
