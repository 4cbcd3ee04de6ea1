#include "learners/gp_estimate.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "linalg/optimiser.h"

namespace funclearn {
namespace {

// Positions count from the lower bound, so the optimiser sees the same numbers
// whatever the units of the data.
double position_of(const SearchAxis& axis, double value) {
  return (axis.logged ? std::log(value / axis.lower) : value - axis.lower) /
         axis.unit;
}

double value_at(const SearchAxis& axis, double position) {
  const double distance = position * axis.unit;
  return axis.logged ? axis.lower * std::exp(distance) : axis.lower + distance;
}

Vector within_bounds(Vector values, const std::vector<SearchAxis>& axes) {
  for (Index k = 0; k < values.size(); ++k) {
    values[k] = std::clamp(values[k], axes[k].lower, axes[k].upper);
  }
  return values;
}

// A start, moved to the best overall size of the covariance, which has a closed
// form.
GpEstimate screen(const MarginalLikelihood& likelihood,
                  const std::vector<SearchAxis>& axes, const Vector& start) {
  Vector values = within_bounds(start, axes);
  const MarginalLikelihood::Evaluation at = likelihood.evaluate(values, false);
  GpEstimate result{values, at.mean, at.log_likelihood};
  const auto n = static_cast<double>(likelihood.size());
  const double size = at.squares / n;
  if (axes.back().size_power == 0 || size == 0) return result;
  for (Index k = 0; k < values.size(); ++k) {
    values[k] *= std::pow(size, axes[k].size_power);
  }
  result.values = within_bounds(values, axes);
  result.log_likelihood += n * (size - 1 - std::log(size)) / 2;
  return result;
}

GpEstimate climb(const MarginalLikelihood& likelihood,
                 const std::vector<SearchAxis>& axes, Vector values) {
  const MarginalLikelihood::Evaluation first =
      likelihood.evaluate(values, false);
  GpEstimate best{values, first.mean, first.log_likelihood};
  std::vector<Index> free;
  for (Index k = 0; k < values.size(); ++k) {
    if (axes[k].lower < axes[k].upper) free.push_back(k);
  }
  const auto count = static_cast<Index>(free.size());
  if (count == 0 || !std::isfinite(first.log_likelihood)) return best;

  Vector start(count);
  Vector upper(count);
  for (Index i = 0; i < count; ++i) {
    start[i] = position_of(axes[free[i]], values[free[i]]);
    upper[i] = position_of(axes[free[i]], axes[free[i]].upper);
  }
  const auto objective = [&](const Vector& position, Vector* gradient) {
    for (Index i = 0; i < count; ++i) {
      values[free[i]] = value_at(axes[free[i]], position[i]);
    }
    const MarginalLikelihood::Evaluation at = likelihood.evaluate(values, true);
    if (!std::isfinite(at.log_likelihood)) return -kInfinity;
    if (at.log_likelihood > best.log_likelihood) {
      best = {values, at.mean, at.log_likelihood};
    }
    for (Index i = 0; i < count; ++i) {
      const Index k = free[i];
      (*gradient)[i] =
          at.gradient[k] * axes[k].unit * (axes[k].logged ? values[k] : 1);
    }
    return at.log_likelihood;
  };
  maximise_in_box(objective, start, Vector::Zero(count), upper, 1e-7);
  return best;
}

}  // namespace

GpEstimate estimate_gp(const MarginalLikelihood& likelihood,
                       const SearchPlan& plan) {
  // Rounding error must not decide between starts or between equal summits.
  constexpr double kLeastGain = 1e-7;
  std::map<Index, GpEstimate> best_of_group;
  for (Index j = 0; j < plan.starts.cols(); ++j) {
    const GpEstimate start = screen(likelihood, plan.axes, plan.starts.col(j));
    GpEstimate& held = best_of_group[plan.groups[j]];
    if (start.log_likelihood > held.log_likelihood + kLeastGain) held = start;
  }
  GpEstimate best;
  for (Index done = 0; done < plan.climbs; ++done) {
    GpEstimate* next = &best_of_group.begin()->second;
    for (auto& [group, start] : best_of_group) {
      if (start.log_likelihood > next->log_likelihood + kLeastGain) {
        next = &start;
      }
    }
    if (next->log_likelihood == -kInfinity) break;
    next->log_likelihood = -kInfinity;
    const GpEstimate summit = climb(likelihood, plan.axes, next->values);
    if (summit.log_likelihood > best.log_likelihood + kLeastGain) best = summit;
  }
  if (best.values.size() == 0) {
    throw Error(
        "No parameter values give a positive definite covariance matrix. Check "
        "the kernel, or raise `noise_sd` or `jitter`.");
  }
  return best;
}

}  // namespace funclearn
