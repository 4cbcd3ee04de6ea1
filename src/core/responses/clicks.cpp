#include "responses/clicks.h"

#include <cmath>

namespace funclearn {
namespace {

Aims aims_of(const Vector& at, Index landing, double click_sd) {
  constexpr double kMostSds = 12;
  if (click_sd == 0) return {{landing, 1}};
  const double left =
      landing == 0 ? -kInfinity : (at[landing - 1] + at[landing]) / 2;
  const double right = landing == at.size() - 1
                           ? kInfinity
                           : (at[landing] + at[landing + 1]) / 2;
  const double scale = click_sd * std::sqrt(2.0);
  Aims aims;
  for (Index c = 0; c < at.size(); ++c) {
    // Subtracting within the nearer tail keeps small chances accurate.
    const double near = c < landing ? left - at[c] : at[c] - right;
    const double far = c < landing ? right - at[c] : at[c] - left;
    if (near > kMostSds * click_sd) continue;
    aims.push_back({c, (std::erfc(near / scale) - std::erfc(far / scale)) / 2});
  }
  return aims;
}

}  // namespace

std::vector<Aims> possible_aims(const Vector& candidates,
                                const Indices& nearest, double click_sd) {
  std::vector<Aims> aims;
  aims.reserve(nearest.size());
  for (const Index landing : nearest) {
    aims.push_back(aims_of(candidates, landing, click_sd));
  }
  return aims;
}

}  // namespace funclearn
