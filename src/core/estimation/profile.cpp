#include "estimation/profile.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace funclearn {
namespace {

// In log-likelihood. An edge is interpolated, and so lies far closer than this.
constexpr double kAccuracy = 0.005;
constexpr int kMostSteps = 80;

}  // namespace

Profile::Profile(const Likelihood& likelihood, Indices responses,
                 const Space& space, double depth)
    : surface_(likelihood, std::move(responses)),
      space_(space),
      survey_(survey(surface_, space, depth)) {}

Estimate Profile::held_at(const Estimate& from, Index axis, double value,
                          double floor) {
  return surface_.climb_all(space_.holding(axis, value), from.with(axis, value),
                            {kAccuracy / 20, floor - 1});
}

double Profile::drop(Index axis, double value) {
  double best = -kInfinity;
  for (const Estimate& summit : survey_.summits) {
    // Holding a parameter cannot raise a summit.
    if (summit.log_likelihood <= best) break;
    if (space_.axes[axis].continuous) {
      best = std::max(best, held_at(summit, axis, value, best).log_likelihood);
    } else if (summit.values[axis] == value) {
      best = summit.log_likelihood;
    }
  }
  return std::max(survey_.best.log_likelihood - best, 0.0);
}

// Secant steps on the square root of the drop, which is nearly linear.
double Profile::edge(Estimate inside, Index axis, double way, double floor) {
  const Axis& along = space_.axes[axis];
  const double top = survey_.best.log_likelihood;
  const auto excess = [&](const Estimate& point) {
    const double depth = top - floor;
    return std::sqrt(std::clamp(top - point.log_likelihood, 0.0, 30 * depth)) -
           std::sqrt(depth);
  };
  const double end = way > 0 ? along.last_position() : 0;
  double near = along.position(inside.values[axis]);
  double near_excess = excess(inside);
  double far = end;
  std::optional<double> far_excess;
  double next = near + way * 0.5;
  for (int step = 0; step < kMostSteps && near != end; ++step) {
    next = std::clamp(next, 0.0, along.last_position());
    Estimate there = held_at(inside, axis, along.value_at(next), floor);
    const double there_excess = excess(there);
    const double slope = (there_excess - near_excess) / std::abs(next - near);
    const double onwards = slope > 0 ? -there_excess / slope : kInfinity;
    if (std::abs(there.log_likelihood - floor) < kAccuracy && onwards < 0.1) {
      // On the way here, another hill may have risen above the one followed.
      const Space held = space_.holding(axis, there.values[axis]);
      const Estimate rival = restarted(surface_, held, there);
      if (rival.log_likelihood < floor + kAccuracy) {
        return along.value_at(next + way * onwards);
      }
      inside = rival;
      near = next;
      near_excess = excess(rival);
      far_excess.reset();
      next = near + way * 0.1;
      continue;
    }
    const double stride = std::abs(next - near);
    if (there_excess > 0) {
      far = next;
      far_excess = there_excess;
    } else {
      near = next;
      near_excess = there_excess;
      inside = std::move(there);
    }
    if (!far_excess) {
      next = near + way * std::min(onwards, 4 * stride);
      continue;
    }
    const double share = near_excess / (near_excess - *far_excess);
    next = near + (far - near) * std::clamp(share, step < 3 ? 0.0 : 0.2, 0.95);
    if (std::abs(far - near) < 1e-4) break;
  }
  if (near != end) return along.value_at(next);
  return way > 0 ? along.most : along.least;
}

std::vector<double> Profile::interval(Index axis, double cutoff) {
  const double floor = survey_.best.log_likelihood - cutoff;
  std::set<double> reached;
  for (const Estimate& summit : survey_.summits) {
    if (summit.log_likelihood < floor) break;
    reached.insert(summit.values[axis]);
    if (!space_.axes[axis].continuous) continue;
    for (const double way : {-1.0, 1.0}) {
      // A lower summit matters only if its hill reaches past the edge so far.
      const double outermost = way > 0 ? *reached.rbegin() : *reached.begin();
      const Estimate from = outermost == summit.values[axis]
                                ? summit
                                : held_at(summit, axis, outermost, floor);
      if (from.log_likelihood > floor + kAccuracy) {
        reached.insert(edge(from, axis, way, floor));
      }
    }
  }
  if (space_.axes[axis].continuous) {
    return {*reached.begin(), *reached.rbegin()};
  }
  return {reached.begin(), reached.end()};
}

}  // namespace funclearn
