#include "estimation/surface.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/optimiser.h"

namespace funclearn {
namespace {

constexpr double kPrecise = 1e-8;

// Far out on a hill's plateau there is no slope to follow.
Vector off_plateaus(const Space& space, Vector values) {
  for (Index k = space.setting_size; k < space.size(); ++k) {
    const Axis& axis = space.axes[k];
    if (!axis.hills) continue;
    if (values[k] < axis.values.minCoeff() / 10) {
      values[k] = axis.values.minCoeff();
    }
    if (values[k] > axis.upper) values[k] = axis.values.maxCoeff();
  }
  return values;
}

Indices continuous_axes(const Space& space, Index first, Index end) {
  Indices found;
  for (Index k = first; k < end; ++k) {
    if (space.axes[k].continuous) found.push_back(k);
  }
  return found;
}

// How fast a value changes with its position.
double stretch(const Axis& axis, double value) {
  return axis.unit * (axis.logged ? value : 1);
}

}  // namespace

Surface::Surface(const Likelihood& likelihood, Indices responses)
    : likelihood_(likelihood), responses_(std::move(responses)) {}

StatePtr Surface::state(const Space& space, const Vector& values) {
  interrupt();
  const Vector setting = values.head(space.setting_size);
  return states_.get(0, setting,
                     [&] { return likelihood_.state(setting, responses_); });
}

Estimate Surface::at(const Space& space, const Vector& values) {
  Estimate result{space.normalised(values)};
  const double total =
      state(space, values)
          ->total(result.values.tail(space.size() - space.setting_size),
                  nullptr);
  if (!std::isnan(total)) result.log_likelihood = total;
  return result;
}

std::optional<Estimate> Surface::solve(const Space& space,
                                       const Vector& values) {
  const std::optional<Maximum> maximum =
      state(space, values)->solve(space.parameter_bounds());
  if (!maximum) return std::nullopt;
  Estimate result{values, maximum->log_likelihood};
  result.values.tail(maximum->parameters.size()) = maximum->parameters;
  return result;
}

// Slopes that the state cannot give come from differences. If the climb leaves
// out the response's parameters, they are solved for at each step.
Estimate Surface::climb_along(const Space& space, Index first_axis,
                              Index end_axis, const Vector& from,
                              double tolerance) {
  const Indices free = continuous_axes(space, first_axis, end_axis);
  const bool solved = end_axis == space.setting_size;
  const auto values_at = [&](const Vector& position) {
    Vector values = from;
    for (Index i = 0; i < size_of(free); ++i) {
      values[free[i]] = space.axes[free[i]].value_at(position[i]);
    }
    return values;
  };
  const auto evaluate = [&](const Vector& position) {
    const Vector values = values_at(position);
    return solved ? solve(space, values).value_or(Estimate{values})
                  : at(space, values);
  };
  Vector start(free.size());
  Vector upper(free.size());
  for (Index i = 0; i < size_of(free); ++i) {
    start[i] = space.axes[free[i]].position(from[free[i]]);
    upper[i] = space.axes[free[i]].position(kInfinity);
  }

  Estimate best{values_at(start)};
  const auto objective = [&](const Vector& position, Vector* gradient) {
    const Index count = space.size() - space.setting_size;
    Vector slopes = Vector::Constant(count, std::nan(""));
    Estimate here{space.normalised(values_at(position))};
    if (solved) {
      here = evaluate(position);
    } else {
      here.log_likelihood =
          state(space, here.values)->total(here.values.tail(count), &slopes);
    }
    if (!std::isfinite(here.log_likelihood)) return -kInfinity;
    best = higher(best, here);
    for (Index i = 0; i < size_of(free); ++i) {
      const Index k = free[i];
      const Axis& axis = space.axes[k];
      if (k >= space.setting_size &&
          !std::isnan(slopes[k - space.setting_size])) {
        (*gradient)[i] =
            slopes[k - space.setting_size] * stretch(axis, here.values[k]);
        continue;
      }
      const double size = k < space.setting_size ? 1e-5 : 1e-7;
      const double step = position[i] + size > upper[i] ? -size : size;
      const Estimate near =
          evaluate(position + step * Vector::Unit(position.size(), i));
      (*gradient)[i] = (near.log_likelihood - here.log_likelihood) / step;
    }
    return here.log_likelihood;
  };
  maximise_in_box(objective, start, Vector::Zero(start.size()), upper,
                  tolerance, &curvatures_[free]);
  return best;
}

Estimate Surface::climb(const Space& space, const Vector& from,
                        double tolerance) {
  return climb_along(space, space.setting_size, space.size(),
                     off_plateaus(space, from), tolerance);
}

Estimate Surface::with_limits(const Space& space, Estimate best) {
  for (Index k = space.setting_size; k < space.size(); ++k) {
    const Axis& axis = space.axes[k];
    if (!axis.continuous) continue;
    for (const double limit : {axis.least, axis.most}) {
      if (limit >= axis.lower && limit <= axis.upper) continue;
      Vector values = best.values;
      values[k] = limit;
      const Space held = space.holding(k, limit);
      Estimate there = at(held, values);
      if (there.log_likelihood == -kInfinity ||
          there.log_likelihood < best.log_likelihood - kTie) {
        continue;
      }
      if (there.log_likelihood > best.log_likelihood + 1e-4) {
        there = higher(there, climb(held, there.values, kPrecise));
      }
      best = there;
      break;
    }
  }
  return best;
}

Estimate Surface::summit(const Space& space, const Vector& from) {
  if (const std::optional<Estimate> exact = solve(space, from)) return *exact;
  return with_limits(space,
                     higher(climb(space, from, kPrecise), at(space, from)));
}

Estimate Surface::joint_summit(const Space& space, const Vector& from) {
  if (!space.has_continuous_setting()) return summit(space, from);
  const Index end_axis = solve(space, from) ? space.setting_size : space.size();
  const Estimate moved =
      climb_along(space, 0, end_axis, off_plateaus(space, from), 1e-6);
  return summit(space, moved.values);
}

}  // namespace funclearn
