#include "estimation/space.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace funclearn {

// Positions count from the lower bound, so that the optimiser sees the same
// numbers whatever the units.
double Axis::position(double value) const {
  const double inside = std::clamp(value, lower, upper);
  return (logged ? std::log(inside / lower) : inside - lower) / unit;
}

double Axis::value_at(double position) const {
  const double distance = position * unit;
  return std::clamp(logged ? lower * std::exp(distance) : lower + distance,
                    lower, upper);
}

Estimate Estimate::with(Index axis, double value) const {
  Estimate moved{values, -kInfinity, curvature};
  moved.values[axis] = value;
  return moved;
}

Estimate Estimate::with_setting(const Vector& setting) const {
  Estimate moved{values, -kInfinity, curvature};
  moved.values.head(setting.size()) = setting;
  return moved;
}

Vector Space::starts() const {
  Vector values(size());
  for (Index k = 0; k < size(); ++k) values[k] = axes[k].start;
  return values;
}

Space Space::holding(Index axis, double value) const {
  Space held = *this;
  held.axes[axis] = {Vector::Constant(1, value), value};
  held.axes[axis].weight = axes[axis].weight;
  return held;
}

Bounds Space::parameter_bounds() const {
  Bounds bounds{Vector(size() - setting_size), Vector(size() - setting_size)};
  for (Index k = 0; k < bounds.lower.size(); ++k) {
    const Axis& axis = axes[setting_size + k];
    bounds.lower[k] = axis.continuous ? axis.least : axis.values.minCoeff();
    bounds.upper[k] = axis.continuous ? axis.most : axis.values.maxCoeff();
  }
  return bounds;
}

std::optional<Space> Space::plain() const {
  std::optional<Space> simpler;
  for (Index k = 0; k < size(); ++k) {
    if (!axes[k].plainest) continue;
    simpler = simpler.value_or(*this).holding(k, *axes[k].plainest);
  }
  return simpler;
}

Indices Space::continuous_axes(Index first, Index end) const {
  Indices found;
  for (Index k = first; k < end; ++k) {
    if (axes[k].continuous) found.push_back(k);
  }
  return found;
}

std::vector<Vector> Space::candidate_settings(const Vector& around) const {
  std::vector<Vector> settings{around.head(setting_size)};
  for (Index k = 0; k < setting_size; ++k) {
    if (axes[k].continuous) continue;
    std::vector<Vector> crossed;
    for (Index i = 0; i < axes[k].values.size(); ++i) {
      for (Vector setting : settings) {
        setting[k] = axes[k].values[i];
        crossed.push_back(std::move(setting));
      }
    }
    settings = std::move(crossed);
  }
  return settings;
}

Vector Space::normalised(Vector values) const {
  double left = 1;
  double loose = 0;
  for (Index k = 0; k < size(); ++k) {
    if (!axes[k].weight) continue;
    if (axes[k].continuous) {
      loose += values[k] + std::numeric_limits<double>::min();
    } else {
      left -= values[k];
    }
  }
  for (Index k = 0; k < size(); ++k) {
    if (axes[k].weight && axes[k].continuous) {
      values[k] = std::max(left, 0.0) *
                  ((values[k] + std::numeric_limits<double>::min()) / loose);
    }
  }
  return values;
}

}  // namespace funclearn
