#include "estimation/starts.h"

#include <algorithm>
#include <cmath>

namespace funclearn {
namespace {

bool is_prime(Index number) {
  for (Index factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) return false;
  }
  return true;
}

Index prime_after(Index number) {
  Index next = number + 1;
  while (!is_prime(next)) ++next;
  return next;
}

}  // namespace

Estimate off_plateaus(const Space& space, Estimate from) {
  for (const Index k :
       space.continuous_axes(space.setting_size, space.size())) {
    const Axis& axis = space.axes[k];
    const double least =
        axis.logged ? axis.values.minCoeff() / 10 : axis.lower + axis.unit / 30;
    const double most = axis.logged ? 100 * axis.values.maxCoeff() : axis.upper;
    from.values[k] = std::clamp(from.values[k], least, most);
  }
  return from;
}

std::vector<Restart> restarts_of(const Space& space) {
  std::vector<Restart> restarts;
  for (Index k = space.setting_size; k < space.size(); ++k) {
    const Axis& axis = space.axes[k];
    if (axis.values.size() < 2) continue;
    for (Index i = 0; i < axis.values.size(); ++i) {
      restarts.push_back({k, axis.values[i]});
    }
    if (axis.most == kInfinity) restarts.push_back({k, kInfinity});
  }
  return restarts;
}

// Each dimension advances by the root of its own prime.
Vector even_shares(Index dimensions, Index number) {
  Vector shares(dimensions);
  Index prime = 1;
  for (Index k = 0; k < dimensions; ++k) {
    prime = prime_after(prime);
    const double stride = std::sqrt(static_cast<double>(prime));
    shares[k] = std::fmod(0.5 + static_cast<double>(number) * stride, 1);
  }
  return shares;
}

double scattered_value(const Space& space, Index k, double share) {
  const Axis& axis = space.axes[k];
  // A setting keeps to its grid, whose costly states the scans have made.
  if (k < space.setting_size || !axis.continuous) {
    const auto count = static_cast<double>(axis.values.size());
    return axis.values[static_cast<Index>(share * count)];
  }
  constexpr double kReach = 2;  // beyond the declared starts
  // Many hills lie at an end of a range, so the ends get a share of their own.
  constexpr double kOvershoot = 0.5;
  const double least =
      std::max(axis.position(axis.values.minCoeff()) - kReach, -kOvershoot);
  const double most = std::min(axis.position(axis.values.maxCoeff()) + kReach,
                               axis.last_position() + kOvershoot);
  return axis.value_at(least + share * (most - least));
}

}  // namespace funclearn
