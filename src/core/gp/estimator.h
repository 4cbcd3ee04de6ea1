#ifndef FUNCLEARN_CORE_GP_ESTIMATOR_H_
#define FUNCLEARN_CORE_GP_ESTIMATOR_H_

#include <optional>

#include "gp/climber.h"

namespace funclearn {

// A kernel as it suits one prompt.
struct KernelFit {
  GpPrior prior;
  double log_likelihood;
  Index df = 0;             // how many parameters it counts as having estimated
  ValueRanges ranges = {};  // none if nothing was estimated
  bool estimates_mean = false;
};

// Finds the values of greatest marginal likelihood for one kernel. Each of the
// three ways to climb keeps its result only if that is the highest so far.
class KernelEstimator {
 public:
  // The `prompt` must outlive it.
  KernelEstimator(const KernelProblem& problem, const EstimationPrompt& prompt);
  // Its climber refers to its other members.
  KernelEstimator(const KernelEstimator&) = delete;
  KernelEstimator& operator=(const KernelEstimator&) = delete;

  Index free_count() const { return count_free(ranges_); }

  // Up the one hill on which some `values` lie. False if they are impossible.
  bool climb_from(const Vector& values);
  // From starts all over the ranges, and with every period that could be.
  void climb_thoroughly();
  // A quicker way, from the best `climbs` of the starts. Those of the
  // `inherited` values that are not NaN take the place of their own starts.
  void climb_quickly(const Vector& inherited, Index climbs);

  // Throws if no values were possible.
  KernelFit fit() const;

 private:
  void climb_among(const ValueRanges& starts, Index climbs, bool thorough);

  const EstimationPrompt& prompt_;
  KernelProblem problem_;
  ValueRanges ranges_;
  MarginalLikelihood likelihood_;
  GpClimber climber_;
  GpEstimate best_;
  GpEstimate unchecked_;  // a top whose periods have not been questioned
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_ESTIMATOR_H_
