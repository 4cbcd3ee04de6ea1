#include "gp/estimator.h"

#include <cmath>

#include "gp/periods.h"

namespace funclearn {

KernelEstimator::KernelEstimator(const KernelProblem& problem,
                                 const EstimationPrompt& prompt)
    : prompt_(prompt),
      problem_(problem),
      ranges_(value_ranges(problem, prompt)),
      likelihood_(problem.given, problem.estimates_mean, prompt.points()),
      climber_(likelihood_, ranges_) {}

bool KernelEstimator::climb_from(const Vector& values) {
  const GpEstimate top = climber_.climb(values);
  if (is_higher(top, unchecked_)) unchecked_ = top;
  return std::isfinite(top.log_likelihood);
}

void KernelEstimator::climb_thoroughly() {
  climb_among(ranges_, free_count() > 3 ? 8 : 4, true);
}

void KernelEstimator::climb_quickly(const Vector& inherited, Index climbs) {
  ValueRanges starts = ranges_;
  for (Index k = 0; k < inherited.size(); ++k) {
    if (starts[k].is_free() && !std::isnan(inherited[k])) {
      starts[k].extent.starts = {inherited[k]};
    }
  }
  climb_among(starts, climbs, false);
}

void KernelEstimator::climb_among(const ValueRanges& starts, Index climbs,
                                  bool thorough) {
  GpEstimate top = climber_.climb_best(starting_points(starts), climbs);
  if (is_higher(unchecked_, top)) top = unchecked_;
  unchecked_ = {};
  if (!std::isfinite(top.log_likelihood)) return;
  for (Index k = 0; k < size_of(ranges_); ++k) {
    if (ranges_[k].is_free() && ranges_[k].measure == Measure::kPeriod) {
      top = with_best_period(top, k, climber_, prompt_, thorough);
    }
  }
  if (top.log_likelihood > best_.log_likelihood + 1e-6) best_ = top;
}

KernelFit KernelEstimator::fit() const {
  const GpEstimate& best = is_higher(unchecked_, best_) ? unchecked_ : best_;
  if (!std::isfinite(best.log_likelihood)) {
    throw Error(
        "No parameter values give a positive definite covariance matrix. Check "
        "the kernel, or raise `noise_sd` or `jitter`.");
  }
  const Index df = free_count() + (problem_.estimates_mean ? 1 : 0);
  return {problem_.given.with(best.values, best.mean), best.log_likelihood, df,
          ranges_, problem_.estimates_mean};
}

}  // namespace funclearn
