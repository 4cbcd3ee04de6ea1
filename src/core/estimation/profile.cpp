#include "estimation/profile.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace funclearn {
namespace {

// In log-likelihood. An edge is interpolated, and so lies far closer than this.
constexpr double kAccuracy = 0.005;
// Once relaxing gains less, another round would gain only about its square.
constexpr double kSettled = 0.1;
constexpr int kMostSteps = 80;
constexpr int kMostRounds = 30;
constexpr double kFirstStride = 0.5;
// A likelihood with many hills may have others where a parameter is held.
constexpr Index kHopsForEachSummit = 6;
constexpr Index kMostHops = 30;

}  // namespace

Profile::Profile(const Likelihood& likelihood, Indices responses,
                 const Space& space, double depth,
                 const std::optional<Vector>& fitted)
    : surface_(likelihood, std::move(responses)),
      space_(space),
      relief_(relief(surface_, space, depth, fitted)) {}

Estimate Profile::held_at(const Estimate& from, Index axis, double value,
                          double floor) {
  return surface_.climb_all(space_.holding(axis, value), from.with(axis, value),
                            {kAccuracy / 20, floor - 1});
}

double Profile::drop(Index axis, double value) {
  double best = -kInfinity;
  for (const Estimate& summit : relief_.summits) {
    // Holding a parameter cannot raise a summit.
    if (summit.log_likelihood <= best) break;
    if (space_.axes[axis].continuous) {
      best = std::max(best, held_at(summit, axis, value, best).log_likelihood);
    } else if (summit.values[axis] == value) {
      best = summit.log_likelihood;
    }
  }
  return std::max(top() - best, 0.0);
}

double Profile::excess(const Estimate& point, double floor) const {
  const double depth = top() - floor;
  const double drop = std::clamp(top() - point.log_likelihood, 0.0, 30 * depth);
  return std::sqrt(drop) - std::sqrt(depth);
}

Estimate Profile::step_to(const Estimate& from, const Walk& walk,
                          double position) {
  const Axis& along = space_.axes[walk.axis];
  const double step = position - along.position(from.values[walk.axis]);
  const double value = along.value_at(position);
  Estimate start = from.with(walk.axis, value);
  for (Index k = 0; k < space_.setting_size; ++k) {
    if (walk.drift[k] == 0) continue;
    const Axis& axis = space_.axes[k];
    start.values[k] =
        axis.value_at(axis.position(from.values[k]) + step * walk.drift[k]);
  }
  return surface_.climb(space_.holding(walk.axis, value), start,
                        {kAccuracy / 2, walk.floor - 1});
}

// Secant steps on the excess.
Profile::Crossing Profile::follow(Estimate inside, const Walk& walk,
                                  double stride) {
  const Axis& along = space_.axes[walk.axis];
  const double end = walk.way > 0 ? along.last_position() : 0;
  double near = along.position(inside.values[walk.axis]);
  double near_excess = excess(inside, walk.floor);
  double far = end;
  std::optional<double> far_excess;
  double next = near + walk.way * stride;
  for (int step = 0; step < kMostSteps && near != end; ++step) {
    next = std::clamp(next, 0.0, along.last_position());
    stride = std::abs(next - near);
    Estimate there = step_to(inside, walk, next);
    const double there_excess = excess(there, walk.floor);
    const double slope = (there_excess - near_excess) / stride;
    const double onwards = slope > 0 ? -there_excess / slope : kInfinity;
    const double miss = std::abs(there.log_likelihood - walk.floor);
    if (miss < kAccuracy && std::abs(onwards) < 0.1) {
      return {there, along.value_at(next + walk.way * onwards), slope, true};
    }
    if (there_excess > 0) {
      far = next;
      far_excess = there_excess;
    } else {
      near = next;
      near_excess = there_excess;
      inside = std::move(there);
    }
    if (!far_excess) {
      next = near + walk.way * std::clamp(onwards, 1e-6, 4 * stride + 1e-6);
      continue;
    }
    const double share = near_excess / (near_excess - *far_excess);
    next = near + (far - near) * std::clamp(share, step < 3 ? 0.01 : 0.2, 0.95);
    if (std::abs(far - near) < 1e-4) break;
  }
  if (near != end) return {inside, along.value_at(next), 0, true};
  return {inside, walk.way > 0 ? along.most : along.least, 0, false};
}

Estimate Profile::relax(const Estimate& near, const Estimate& behind,
                        Walk& walk) {
  const Space held = space_.holding(walk.axis, near.values[walk.axis]);
  Estimate climbed =
      higher(near, surface_.climb_all(held, near, {kAccuracy / 2}));
  const auto moved = [&](Index k) {
    const Axis& axis = space_.axes[k];
    return axis.position(climbed.values[k]) - axis.position(behind.values[k]);
  };
  const double length = moved(walk.axis);
  for (const Index k : held.continuous_axes(0, space_.setting_size)) {
    walk.drift[k] = length == 0 ? 0 : moved(k) / length;
  }
  if (climbed.log_likelihood > near.log_likelihood + kSettled) return climbed;

  // On the way here, another hill may have risen above the one followed.
  const Index hops =
      std::min(kHopsForEachSummit * size_of(relief_.summits), kMostHops);
  Estimate rival = after_hops(surface_, held, climbed, hops);
  if (rival.log_likelihood > climbed.log_likelihood + kAccuracy) {
    walk.drift.setZero();
  }
  return rival;
}

double Profile::edge(Estimate inside, Index axis, double way, double floor) {
  Walk walk{axis, way, floor, Vector::Zero(space_.setting_size)};
  Crossing crossing = follow(inside, walk, kFirstStride);
  for (int round = 0; round < kMostRounds && crossing.is_found; ++round) {
    inside = relax(crossing.near, inside, walk);
    const double gain = inside.log_likelihood - crossing.near.log_likelihood;
    if (gain < kAccuracy / 5 || inside.log_likelihood <= floor) break;
    const double to_floor = -excess(inside, floor) / crossing.slope;
    crossing = follow(inside, walk, std::min(to_floor, kFirstStride));
    if (gain < kSettled) break;
  }
  return crossing.value;
}

double Profile::outermost(Index axis, double way, double floor) {
  double end = relief_.summits[0].values[axis];
  const auto is_beyond = [&](double value, double other) {
    return way * value > way * other;
  };
  const auto extend_from = [&](const Estimate& point) {
    if (!(point.log_likelihood > floor + kAccuracy)) return;
    const double value = edge(point, axis, way, floor);
    if (is_beyond(value, end)) end = value;
  };
  for (const Estimate& summit : relief_.summits) {
    if (summit.log_likelihood < floor) break;
    // A lower summit matters only if its hill reaches past the end so far.
    const bool is_behind = is_beyond(end, summit.values[axis]);
    extend_from(is_behind ? held_at(summit, axis, end, floor) : summit);
  }
  // A ridge may branch, and a climb may have ended on the longer branch.
  for (const Estimate& point : relief_.visited) {
    if (is_beyond(point.values[axis], end)) extend_from(point);
  }
  return end;
}

std::vector<double> Profile::interval(Index axis, double cutoff) {
  const double floor = top() - cutoff;
  if (space_.axes[axis].continuous) {
    return {outermost(axis, -1, floor), outermost(axis, 1, floor)};
  }
  std::set<double> reached;
  for (const Estimate& summit : relief_.summits) {
    if (summit.log_likelihood >= floor) reached.insert(summit.values[axis]);
  }
  return {reached.begin(), reached.end()};
}

}  // namespace funclearn
