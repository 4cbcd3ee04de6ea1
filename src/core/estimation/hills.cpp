#include "estimation/hills.h"

#include <algorithm>
#include <cmath>

namespace funclearn {
namespace {

// Along a flat direction, climbs end far apart at one height.
bool share_hill(const Space& space, const Estimate& a, const Estimate& b) {
  const bool are_level =
      std::abs(a.log_likelihood - b.log_likelihood) < kLeastGain;
  const auto alike = [&](Index k) {
    return space.axes[k].continuous || a.values[k] == b.values[k];
  };
  const Indices axes = first_indices(space.size());
  return std::all_of(axes.begin(), axes.end(), alike) &&
         are_close(space, a, b, are_level ? space.setting_size : space.size(),
                   0.5);
}

}  // namespace

bool are_close(const Space& space, const Estimate& a, const Estimate& b,
               Index count, double steps) {
  for (Index k = 0; k < count; ++k) {
    const Axis& axis = space.axes[k];
    const bool close = axis.continuous
                           ? std::abs(axis.position(a.values[k]) -
                                      axis.position(b.values[k])) < steps
                           : a.values[k] == b.values[k];
    if (!close) return false;
  }
  return true;
}

std::vector<Estimate> one_for_each_hill(const Space& space,
                                        std::vector<Estimate> estimates) {
  std::stable_sort(estimates.begin(), estimates.end(), is_higher);
  std::vector<Estimate> kept;
  for (const Estimate& estimate : estimates) {
    const auto same = [&](const Estimate& other) {
      return share_hill(space, estimate, other);
    };
    if (std::none_of(kept.begin(), kept.end(), same)) kept.push_back(estimate);
  }
  return kept;
}

bool leads_up_to(Surface& surface, const Space& space, const Estimate& low,
                 const Estimate& high) {
  // A bent ridge, or a rough climb, leaves a dip of about this depth.
  constexpr double kShallow = 0.2;
  if (low.log_likelihood > high.log_likelihood + kLeastGain) return false;
  Indices differing;
  for (Index k = 0; k < space.size(); ++k) {
    if (low.values[k] == high.values[k]) continue;
    if (!space.axes[k].continuous) return false;
    differing.push_back(k);
  }
  for (const double share : {0.2, 0.5}) {
    Vector between = low.values;
    for (const Index k : differing) {
      const Axis& axis = space.axes[k];
      between[k] = axis.value_at((1 - share) * axis.position(low.values[k]) +
                                 share * axis.position(high.values[k]));
    }
    const double height = surface.at(space, between).log_likelihood;
    if (height < low.log_likelihood - kShallow) return false;
  }
  return true;
}

}  // namespace funclearn
