#include "gp/estimator.h"

#include <algorithm>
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

void KernelEstimator::keep_if_higher(const GpEstimate& top) {
  if (is_higher(top, best_)) best_ = top;
}

void KernelEstimator::explore_from(const Vector& values) {
  keep_if_higher(climber_.climb(values, {kRoughTolerance}));
}

void KernelEstimator::explore_thoroughly() {
  constexpr Index kStartsForEach = 24;
  const Index climbs = count_free(ranges_) > 3 ? 8 : 4;
  // Nothing else will look at a hill that this gives up on.
  const ClimbGoal goal{kRoughTolerance / 10, best_.log_likelihood};
  keep_if_higher(climber_.climb_best(starting_points(ranges_, kStartsForEach),
                                     climbs, goal));
  question_periods(true);
}

void KernelEstimator::explore_quickly(const Vector& inherited, Breadth breadth,
                                      double floor) {
  ValueRanges ranges = ranges_;
  for (Index k = 0; k < inherited.size(); ++k) {
    if (ranges[k].is_free() && !std::isnan(inherited[k])) {
      ranges[k].extent.starts = {inherited[k]};
    }
  }
  const StartingPoints starts =
      shortlisted(starting_points(ranges, breadth.starts_for_each));
  const ClimbGoal goal{kRoughTolerance, std::max(floor, best_.log_likelihood)};
  keep_if_higher(climber_.climb_best(starts, breadth.climbs, goal));
}

// Most of many starts are hopeless, and a sample of the points shows which.
StartingPoints KernelEstimator::shortlisted(StartingPoints starts) const {
  constexpr Index kShortlist = 16;
  constexpr Index kSample = 40;
  const bool pays = starts.values.cols() > 2 * kShortlist &&
                    likelihood_.size() > 3 * kSample / 2;
  if (!pays) return starts;
  const MarginalLikelihood of_sample(problem_.given, problem_.estimates_mean,
                                     prompt_.sample(kSample));
  return GpClimber(of_sample, ranges_).shortlist(starts, kShortlist);
}

void KernelEstimator::question_periods(bool thorough) {
  if (!std::isfinite(best_.log_likelihood)) return;
  for (Index k = 0; k < size_of(ranges_); ++k) {
    if (ranges_[k].is_free() && ranges_[k].measure == Measure::kPeriod) {
      best_ = with_best_period(best_, k, climber_, prompt_, thorough);
    }
  }
}

void KernelEstimator::finish() {
  if (!std::isfinite(best_.log_likelihood)) return;
  best_ = climber_.climb(best_.values, {kFineTolerance});
}

KernelFit KernelEstimator::fit() const {
  if (!std::isfinite(best_.log_likelihood)) {
    throw Error(
        "No parameter values give a positive definite covariance matrix. Check "
        "the kernel, or raise `noise_sd` or `jitter`.");
  }
  const Index df = count_free(ranges_) + (problem_.estimates_mean ? 1 : 0);
  return {problem_.given.with(best_.values, best_.mean), best_.log_likelihood,
          df, ranges_, problem_.estimates_mean};
}

}  // namespace funclearn
