#include "estimation/surface.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/optimiser.h"

namespace funclearn {
namespace {

constexpr double kPrecise = 1e-8;

// The curvature among some axes. One that is new gets a cautious guess.
Matrix curvature_among(const Estimate& estimate, const Indices& along) {
  constexpr double kCautious = 10;
  if (estimate.curvature.size() == 0) return {};
  Matrix part(along.size(), along.size());
  for (Index i = 0; i < part.rows(); ++i) {
    for (Index j = 0; j < part.cols(); ++j) {
      part(i, j) = estimate.curvature(along[i], along[j]);
    }
    if (part(i, i) == 0) part(i, i) = kCautious;
  }
  return part;
}

// What was known of the other axes stays, apart from their ties to these.
Matrix with_curvature(const Estimate& estimate, const Indices& along,
                      const Matrix& part) {
  if (part.size() == 0) return estimate.curvature;
  const Index size = estimate.values.size();
  Matrix whole = estimate.curvature;
  if (whole.size() == 0) whole.setZero(size, size);
  for (const Index k : along) {
    whole.row(k).setZero();
    whole.col(k).setZero();
  }
  for (Index i = 0; i < part.rows(); ++i) {
    for (Index j = 0; j < part.cols(); ++j) {
      whole(along[i], along[j]) = part(i, j);
    }
  }
  return whole;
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

std::optional<Estimate> Surface::solve(const Space& space, const Estimate& from,
                                       Effort effort) {
  const Index count = space.size() - space.setting_size;
  const std::optional<Maximum> maximum =
      state(space, from.values)
          ->solve(space.parameter_bounds(), from.values.tail(count), effort);
  if (!maximum) return std::nullopt;
  Estimate result{from.values, maximum->log_likelihood, from.curvature,
                  maximum->is_global};
  result.values.tail(count) = maximum->parameters;
  return result;
}

// Those that the state cannot give come from differences.
Vector Surface::slopes(const Space& space, const Indices& along,
                       Estimate& here) {
  const Index settings = space.setting_size;
  Vector exact = Vector::Constant(space.size() - settings, std::nan(""));
  here.log_likelihood =
      state(space, here.values)
          ->total(here.values.tail(exact.size()),
                  along.back() >= settings ? &exact : nullptr);
  Vector result = Vector::Zero(size_of(along));
  if (!std::isfinite(here.log_likelihood)) return result;
  for (Index i = 0; i < result.size(); ++i) {
    const Index k = along[i];
    const Axis& axis = space.axes[k];
    if (k >= settings && !std::isnan(exact[k - settings])) {
      result[i] =
          exact[k - settings] * axis.unit * (axis.logged ? here.values[k] : 1);
      continue;
    }
    const double position = axis.position(here.values[k]);
    const double size = k < settings ? 1e-5 : 1e-7;
    const double step = position + size > axis.last_position() ? -size : size;
    Vector near = here.values;
    near[k] = axis.value_at(position + step);
    result[i] = (at(space, near).log_likelihood - here.log_likelihood) / step;
  }
  return result;
}

// If it is `solving`, the response's parameters are at their best at each step.
// A small change in those then counts for nothing, so slopes can leave it out.
Estimate Surface::climb_along(const Space& space, const Indices& along,
                              bool solving, const Estimate& from,
                              Effort effort) {
  if (along.empty()) return at(space, from.values);
  Vector start(along.size());
  Vector upper(along.size());
  for (Index i = 0; i < start.size(); ++i) {
    start[i] = space.axes[along[i]].position(from.values[along[i]]);
    upper[i] = space.axes[along[i]].last_position();
  }
  Estimate best{from.values};
  const auto objective = [&](const Vector& position, Vector* gradient) {
    Estimate here{solving ? best.values : from.values};
    for (Index i = 0; i < position.size(); ++i) {
      here.values[along[i]] = space.axes[along[i]].value_at(position[i]);
    }
    here.values = space.normalised(here.values);
    if (solving) {
      here = solve(space, here, {effort.tolerance / 100}).value_or(here);
    }
    *gradient = slopes(space, along, here);
    best = higher(best, here);
    return here.log_likelihood;
  };
  Matrix curvature = curvature_among(from, along);
  maximise_in_box(objective, start, Vector::Zero(start.size()), upper,
                  effort.tolerance, &curvature, effort.floor);
  best.curvature = with_curvature(from, along, curvature);
  return best;
}

Estimate Surface::climb(const Space& space, const Estimate& from,
                        Effort effort) {
  if (auto solved = solve(space, from, effort)) return *solved;
  return climb_along(space,
                     space.continuous_axes(space.setting_size, space.size()),
                     false, from, effort);
}

Estimate Surface::climb_all(const Space& space, const Estimate& from,
                            Effort effort) {
  if (!space.has_continuous_setting()) return climb(space, from, effort);
  const std::optional<Estimate> solved = solve(space, from, effort);
  const Index end = solved ? space.setting_size : space.size();
  return climb_along(space, space.continuous_axes(0, end), solved.has_value(),
                     solved.value_or(from), effort);
}

Estimate Surface::with_limits(const Space& space, Estimate best) {
  for (const Index k :
       space.continuous_axes(space.setting_size, space.size())) {
    const Axis& axis = space.axes[k];
    for (const double limit : {axis.least, axis.most}) {
      if (limit >= axis.lower && limit <= axis.upper) continue;
      const Space held = space.holding(k, limit);
      Estimate there = at(held, best.with(k, limit).values);
      if (there.log_likelihood == -kInfinity ||
          there.log_likelihood < best.log_likelihood - kTie) {
        continue;
      }
      there.curvature = best.curvature;
      there.is_solved = best.is_solved;
      if (there.log_likelihood > best.log_likelihood + 1e-4) {
        there = higher(there, climb(held, there, {kPrecise}));
      }
      best = there;
      break;
    }
  }
  return best;
}

Estimate Surface::summit(const Space& space, const Estimate& from) {
  Estimate top = from;
  if (space.has_continuous_setting()) {
    top = higher(top, climb_all(space, top, {1e-6}));
  }
  const Estimate refined = climb(space, top, {kPrecise});
  if (refined.log_likelihood >= top.log_likelihood - kTie) top = refined;
  return with_limits(space, top);
}

}  // namespace funclearn
