#include "gp/climber.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/optimiser.h"

namespace funclearn {
namespace {

// Positions count from the lower bound, so the optimiser sees the same numbers
// whatever the units of the data.
double position_of(const ValueRange& range, double value) {
  const double lower = range.extent.bounds.lower;
  const double distance =
      range.is_logged() ? std::log(value / lower) : value - lower;
  return distance / range.extent.unit;
}

double value_at(const ValueRange& range, double position) {
  const double lower = range.extent.bounds.lower;
  const double distance = position * range.extent.unit;
  return range.is_logged() ? lower * std::exp(distance) : lower + distance;
}

// The value's derivative in its position.
double value_slope(const ValueRange& range, double value) {
  return range.extent.unit * (range.is_logged() ? value : 1);
}

}  // namespace

GpClimber::GpClimber(const MarginalLikelihood& likelihood,
                     const ValueRanges& ranges)
    : likelihood_(likelihood), ranges_(ranges) {
  for (Index k = 0; k < size_of(ranges); ++k) {
    if (ranges[k].is_free()) free_.push_back(k);
  }
}

Vector GpClimber::within_bounds(Vector values) const {
  for (Index k = 0; k < values.size(); ++k) {
    const Interval& bounds = ranges_[k].extent.bounds;
    values[k] = std::clamp(values[k], bounds.lower, bounds.upper);
  }
  return values;
}

// A start, moved to the best overall size of the covariance, which has a closed
// form.
GpEstimate GpClimber::screen(const Vector& start) const {
  Vector values = within_bounds(start);
  const MarginalLikelihood::Evaluation at = likelihood_.evaluate(values, false);
  GpEstimate result{values, at.mean, at.log_likelihood};
  const auto n = static_cast<double>(likelihood_.size());
  const double size = at.squares / n;
  if (ranges_.back().size_power == 0 || size == 0) return result;
  for (Index k = 0; k < values.size(); ++k) {
    values[k] *= std::pow(size, ranges_[k].size_power);
  }
  result.values = within_bounds(values);
  result.log_likelihood += n * (size - 1 - std::log(size)) / 2;
  return result;
}

GpEstimate GpClimber::climb(const GpEstimate& start, ClimbGoal goal) const {
  Vector values = within_bounds(start.values);
  const Index count = size_of(free_);
  Vector first(count);
  Vector upper(count);
  for (Index i = 0; i < count; ++i) {
    const ValueRange& range = ranges_[free_[i]];
    first[i] = position_of(range, values[free_[i]]);
    upper[i] = position_of(range, range.extent.bounds.upper);
  }
  GpEstimate best{values};
  const auto objective = [&](const Vector& position, Vector* gradient) {
    for (Index i = 0; i < count; ++i) {
      values[free_[i]] = value_at(ranges_[free_[i]], position[i]);
    }
    const MarginalLikelihood::Evaluation at =
        likelihood_.evaluate(values, true);
    if (!std::isfinite(at.log_likelihood)) return -kInfinity;
    if (at.log_likelihood > best.log_likelihood) {
      best = {values, at.mean, at.log_likelihood};
    }
    for (Index i = 0; i < count; ++i) {
      const Index k = free_[i];
      (*gradient)[i] = at.gradient[k] * value_slope(ranges_[k], values[k]);
    }
    return at.log_likelihood;
  };
  Matrix curvature = start.curvature;
  maximise_in_box(objective, first, Vector::Zero(count), upper, goal.tolerance,
                  &curvature, goal.floor);
  best.curvature = std::move(curvature);
  return best;
}

StartingPoints GpClimber::shortlist(const StartingPoints& starts,
                                    Index count) const {
  Vector heights(starts.values.cols());
  for (Index j = 0; j < heights.size(); ++j) {
    heights[j] = screen(starts.values.col(j)).log_likelihood;
  }
  Indices order = first_indices(heights.size());
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return heights[a] > heights[b]; });
  StartingPoints best{Matrix(starts.values.rows(), count), Indices(count)};
  for (Index j = 0; j < count; ++j) {
    best.values.col(j) = starts.values.col(order[j]);
    best.groups[j] = starts.groups[order[j]];
  }
  return best;
}

std::vector<GpEstimate> GpClimber::best_starts(const StartingPoints& starts,
                                               Index count) const {
  const Index groups =
      *std::max_element(starts.groups.begin(), starts.groups.end()) + 1;
  std::vector<GpEstimate> best_of_group(groups);
  for (Index j = 0; j < starts.values.cols(); ++j) {
    const GpEstimate start = screen(starts.values.col(j));
    GpEstimate& held = best_of_group[starts.groups[j]];
    if (is_higher(start, held)) held = start;
  }
  std::vector<GpEstimate> chosen;
  while (size_of(chosen) < count) {
    GpEstimate* next = best_of_group.data();
    for (GpEstimate& start : best_of_group) {
      if (is_higher(start, *next)) next = &start;
    }
    if (next->log_likelihood == -kInfinity) break;
    chosen.push_back(std::exchange(*next, {}));
  }
  return chosen;
}

GpEstimate GpClimber::climb_best(const StartingPoints& starts, Index climbs,
                                 ClimbGoal goal) const {
  GpEstimate best;
  for (const GpEstimate& start : best_starts(starts, climbs)) {
    const GpEstimate top = climb(start, goal);
    if (is_higher(top, best)) best = top;
    if (std::isfinite(goal.floor)) {
      goal.floor = std::max(goal.floor, top.log_likelihood);
    }
  }
  return best;
}

}  // namespace funclearn
