#include "gp/estimator.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "gp/periods.h"

namespace funclearn {
namespace {

// Nothing else will look at a hill that a thorough exploration gives up on.
constexpr double kThoroughTolerance = kRoughTolerance / 10;

// The log-likelihood of some heights as a mean and noise.
double as_noise(const Vector& heights) {
  const double variance = (heights.array() - heights.mean()).square().mean();
  const auto count = static_cast<double>(heights.size());
  return normal_log_density(count, count * std::log(variance) / 2,
                            heights.size());
}

}  // namespace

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
  keep_if_higher(climber_.climb({values}, {kRoughTolerance}));
}

void KernelEstimator::explore_thoroughly() {
  constexpr Index kStartsForEach = 24;
  // Without a start at which noise hides the curve, a faint curve would be
  // taken for a jagged one.
  ValueRanges ranges = ranges_;
  Extent& noise = ranges.back().extent;
  if (ranges.back().is_free()) noise.starts.push_back(3 * prompt_.scales().sd);
  const StartingPoints starts = starting_points(ranges, kStartsForEach);
  const Index climbs = count_free(ranges_) > 3 ? 8 : 4;
  std::vector<GpEstimate> chosen = scouted_tops(starts, climbs);
  if (chosen.empty()) chosen = climber_.best_starts(starts, climbs);
  for (const GpEstimate& start : chosen) {
    keep_if_higher(
        climber_.climb(start, {kThoroughTolerance, best_.log_likelihood}));
  }
  question_periods(true);
}

// A long prompt has much the same hills as a sample of it, on which they are
// far cheaper to find. The sample keeps neighbours, which tell roughness from
// noise. Each different top is listed once. None is if the prompt is short, or
// if its curve is too faint to show clearly in the sample.
std::vector<GpEstimate> KernelEstimator::scouted_tops(
    const StartingPoints& starts, Index climbs) const {
  constexpr Index kSample = 512;
  constexpr Index kNeighbours = 16;
  constexpr double kClearly = 50;
  constexpr double kSameHeight = 0.05;
  if (likelihood_.size() <= 3 * kSample / 2) return {};
  const Points sample = prompt_.sample(kSample, kNeighbours);
  const MarginalLikelihood of_sample(problem_.given, problem_.estimates_mean,
                                     sample);
  const GpClimber scout(of_sample, ranges_);
  const double growth = static_cast<double>(likelihood_.size()) /
                        static_cast<double>(of_sample.size());
  std::vector<GpEstimate> tops;
  for (const GpEstimate& start : scout.best_starts(starts, climbs)) {
    GpEstimate top = scout.climb(start, {kThoroughTolerance});
    const auto is_same = [&top](const GpEstimate& other) {
      return std::abs(other.log_likelihood - top.log_likelihood) < kSameHeight;
    };
    if (std::any_of(tops.begin(), tops.end(), is_same)) continue;
    top.curvature *= growth;
    tops.push_back(std::move(top));
  }
  std::stable_sort(tops.begin(), tops.end(),
                   [](const GpEstimate& a, const GpEstimate& b) {
                     return a.log_likelihood > b.log_likelihood;
                   });
  if (tops.empty() || tops[0].log_likelihood < as_noise(sample.y) + kClearly)
    return {};
  return tops;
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
                                     prompt_.sample(kSample, 1));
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
  best_ = climber_.climb(best_, {kFineTolerance});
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
