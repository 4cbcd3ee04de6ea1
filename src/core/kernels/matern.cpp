#include "kernels/matern.h"

#include <cmath>
#include <utility>

// Write m(nu) = z^nu K_nu(z) / (2^(nu - 1) Gamma(nu)). Its factors overflow for
// large nu, but m(nu + 1) = m(nu) + z^2 m(nu - 1) / (4 nu (nu - 1)) adds only
// positive terms, and the slope is 2 nu (m(nu + 1) - m(nu)).

namespace funclearn {
namespace {

constexpr double kLargestRecurrence = 1000;
constexpr double kNegligibleDistance = 1e-100;
constexpr double kBesselUnderflow = 700;

double low_order(double order, double z, const BesselK& bessel) {
  if (order == 0.5) return std::exp(-z);
  if (order == 1.5) return (1 + z) * std::exp(-z);
  return 2 * std::pow(z / 2, order) * bessel(z, order) / std::tgamma(order);
}

// Debye's expansion of K_nu, whose error falls as nu^-3.
MaternValue high_order(double nu, double distance) {
  const auto series = [nu](double p) {
    const double p2 = p * p;
    return 1 - p * (3 - 5 * p2) / (24 * nu) +
           p2 * (81 - 462 * p2 + 385 * p2 * p2) / (1152 * nu * nu);
  };
  const double t2 = 2 * distance * distance / nu;
  const double root = std::sqrt(1 + t2);
  const double excess = t2 / (1 + root);
  const double correlation = std::exp(nu * (std::log1p(excess / 2) - excess)) /
                             std::sqrt(root) * series(1 / root) / series(1);
  return {correlation, correlation * (nu * excess + t2 / (2 * (1 + t2)))};
}

}  // namespace

Array SimpleMatern::slope(const Array& z, const Array& decay) const {
  if (nu_ == 1.5) return z.square() * decay;
  if (nu_ == 2.5) return z.square() * (1 + z) / 3 * decay;
  return (nu_ == kInfinity ? 2 : 1) * z * decay;
}

Array simple_matern(double nu, const Array& distances, Array* slopes) {
  const SimpleMatern form(nu);
  Array z = form.exponent(distances);
  z = z.min(SimpleMatern::kFarthest);
  Array decay = (-z).exp();
  if (slopes != nullptr) *slopes = form.slope(z, decay);
  return form.correlation(z, std::move(decay));
}

MaternValue matern(double nu, double distance, const BesselK& bessel) {
  if (distance < kNegligibleDistance) return {1, 0};
  if (nu > kLargestRecurrence) return high_order(nu, distance);
  const double z = std::sqrt(2 * nu) * distance;
  if (z > kBesselUnderflow) return {0, 0};

  const int steps = static_cast<int>(std::ceil(nu)) - 1;
  const double lowest = nu - steps;
  double current = low_order(lowest, z, bessel);
  double next = low_order(lowest + 1, z, bessel);
  for (int step = 1; step <= steps; ++step) {
    const double order = lowest + step;
    const double rise = z * z * current / (4 * order * (lowest + (step - 1)));
    current = next;
    next += rise;
  }
  return {current, 2 * nu * (next - current)};
}

}  // namespace funclearn
