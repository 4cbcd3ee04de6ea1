#ifndef FUNCLEARN_CORE_GP_CLIMBER_H_
#define FUNCLEARN_CORE_GP_CLIMBER_H_

#include <vector>

#include "gp/marginal_likelihood.h"
#include "gp/starts.h"

namespace funclearn {

struct GpEstimate {
  Vector values;  // see ranges.h
  double mean = 0;
  double log_likelihood = -kInfinity;
  // What a climb learned of its hill, which saves the next one steps.
  Matrix curvature = {};
};

// How far a climb goes.
struct ClimbGoal {
  double tolerance;           // it ends when its steps gain less
  double floor = -kInfinity;  // or when it is not going to get this high
};

// The tolerance of a result, and that of a climb that only ranks hills.
inline constexpr double kFineTolerance = 1e-7;
inline constexpr double kRoughTolerance = 1e-3;

// Maximises a marginal likelihood within some ranges. Both must outlive it.
class GpClimber {
 public:
  GpClimber(const MarginalLikelihood& likelihood, const ValueRanges& ranges);

  // The top of the hill on which the `start` lies.
  GpEstimate climb(const GpEstimate& start, ClimbGoal goal) const;
  // The best start in each of the `count` best groups, best first.
  std::vector<GpEstimate> best_starts(const StartingPoints& starts,
                                      Index count) const;
  // The highest top from the `climbs` best of those. Where the goal has a
  // floor, each top raises it for the later climbs.
  GpEstimate climb_best(const StartingPoints& starts, Index climbs,
                        ClimbGoal goal) const;

  // The `count` of the `starts` that look best before any climb.
  StartingPoints shortlist(const StartingPoints& starts, Index count) const;

 private:
  Vector within_bounds(Vector values) const;
  GpEstimate screen(const Vector& start) const;

  const MarginalLikelihood& likelihood_;
  const ValueRanges& ranges_;
  Indices free_;
};

// Whether the `rival` is higher by more than rounding error, which must not
// decide between equal summits.
inline bool is_higher(const GpEstimate& rival, const GpEstimate& held) {
  return rival.log_likelihood > held.log_likelihood + 1e-7;
}

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_CLIMBER_H_
