#include "estimation/profile.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace funclearn {

Profile::Profile(const Likelihood& likelihood, Indices responses,
                 const Space& space, double depth)
    : surface_(likelihood, std::move(responses)),
      space_(space),
      survey_(survey(surface_, space, depth)) {}

double Profile::drop(Index axis, double value) {
  const Space held = space_.holding(axis, value);
  double best = -kInfinity;
  for (const Estimate& summit : survey_.summits) {
    // Holding a parameter cannot raise a summit.
    if (summit.log_likelihood <= best) break;
    if (space_.axes[axis].continuous) {
      Vector from = summit.values;
      from[axis] = value;
      best = std::max(best, surface_.joint_summit(held, from).log_likelihood);
    } else if (summit.values[axis] == value) {
      best = summit.log_likelihood;
    }
  }
  return std::max(survey_.best.log_likelihood - best, 0.0);
}

// Regula falsi on the square root of the drop, which is nearly linear.
double Profile::edge(Index axis, double outside, double inside, double cutoff) {
  const bool logged = space_.axes[axis].logged && std::min(outside, inside) > 0;
  const auto scaled = [logged](double value) {
    return logged ? std::log(value) : value;
  };
  const auto unscaled = [logged](double position) {
    return logged ? std::exp(position) : position;
  };
  const auto excess = [&](double position) {
    return std::sqrt(std::min(drop(axis, unscaled(position)), 100 * cutoff)) -
           std::sqrt(cutoff);
  };
  double older = scaled(outside);
  double newer = scaled(inside);
  double older_excess = excess(older);
  double newer_excess = excess(newer);
  for (int step = 0; step < 40 && std::abs(newer_excess) > 1e-5 &&
                     older_excess * newer_excess < 0;
       ++step) {
    const double next =
        newer - newer_excess * (newer - older) / (newer_excess - older_excess);
    const double next_excess = excess(next);
    if (next_excess * newer_excess < 0) {
      older = newer;
      older_excess = newer_excess;
    } else {
      older_excess /= 2;
    }
    newer = next;
    newer_excess = next_excess;
  }
  return unscaled(newer);
}

// Works inwards from each limit, since a profile may dip and rise again.
std::vector<double> Profile::interval(Index axis, double cutoff) {
  constexpr int kScanSteps = 6;
  const Axis& along = space_.axes[axis];
  std::set<double> reached;
  for (const Estimate& summit : survey_.summits) {
    if (summit.log_likelihood >= survey_.best.log_likelihood - cutoff) {
      reached.insert(summit.values[axis]);
    }
  }
  if (!along.continuous) return {reached.begin(), reached.end()};
  std::set<double> scan = reached;
  scan.insert({along.least, along.most});
  for (int step = 0; step <= kScanSteps; ++step) {
    scan.insert(along.value_at(along.position(kInfinity) * step / kScanSteps));
  }
  const auto end_from = [&](auto first, auto last) {
    const auto inside = std::find_if(first, last, [&](double value) {
      return reached.count(value) > 0 || drop(axis, value) <= cutoff;
    });
    if (inside == first || inside == last) return *first;
    const double outside = *std::prev(inside);
    return std::isinf(outside) || std::isinf(*inside)
               ? outside
               : edge(axis, outside, *inside, cutoff);
  };
  return {end_from(scan.begin(), scan.end()),
          end_from(scan.rbegin(), scan.rend())};
}

}  // namespace funclearn
