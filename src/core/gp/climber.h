#ifndef FUNCLEARN_CORE_GP_CLIMBER_H_
#define FUNCLEARN_CORE_GP_CLIMBER_H_

#include "gp/marginal_likelihood.h"
#include "gp/starts.h"

namespace funclearn {

struct GpEstimate {
  Vector values;  // see ranges.h
  double mean = 0;
  double log_likelihood = -kInfinity;
};

// Maximises a marginal likelihood within some ranges. Both must outlive it.
class GpClimber {
 public:
  GpClimber(const MarginalLikelihood& likelihood, const ValueRanges& ranges);

  // The top of the hill on which these `values` lie. It gives up once it is not
  // going to reach the `floor`.
  GpEstimate climb(const Vector& values, double floor = -kInfinity) const;
  // The highest top from the best start in each of the `climbs` best groups.
  GpEstimate climb_best(const StartingPoints& starts, Index climbs,
                        double floor = -kInfinity) const;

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
