#include "estimation/space.h"

#include <algorithm>
#include <cmath>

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

Space Space::holding(Index axis, double value) const {
  Space held = *this;
  held.axes[axis] = {Vector::Constant(1, value)};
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

bool Space::has_continuous_setting() const {
  return std::any_of(axes.begin(), axes.begin() + setting_size,
                     [](const Axis& axis) { return axis.continuous; });
}

bool Space::has_discrete_parameter() const {
  return std::any_of(axes.begin() + setting_size, axes.end(),
                     [](const Axis& axis) {
                       return !axis.continuous && axis.values.size() > 1;
                     });
}

std::vector<Vector> Space::settings() const {
  Index count = 1;
  for (Index k = 0; k < setting_size; ++k) count *= axes[k].values.size();
  std::vector<Vector> grid(count, Vector(setting_size));
  for (Index cell = 0; cell < count; ++cell) {
    for (Index k = 0, rest = cell; k < setting_size;
         rest /= axes[k++].values.size()) {
      grid[cell][k] = axes[k].values[rest % axes[k].values.size()];
    }
  }
  return grid;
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
