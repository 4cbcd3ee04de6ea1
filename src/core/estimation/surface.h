#ifndef FUNCLEARN_CORE_ESTIMATION_SURFACE_H_
#define FUNCLEARN_CORE_ESTIMATION_SURFACE_H_

#include <map>
#include <optional>
#include <vector>

#include "estimation/space.h"
#include "memo.h"

namespace funclearn {

// One person's log-likelihood, and the local ways up it.
class Surface {
 public:
  // The likelihood must outlive the surface.
  Surface(const Likelihood& likelihood, Indices responses);

  Estimate at(const Space& space, const Vector& values);
  // The best response parameters for a setting, where they can be solved for.
  std::optional<Estimate> solve(const Space& space, const Vector& values);
  // Along the continuous parameters of the response, until a step gains less
  // than the tolerance.
  Estimate climb(const Space& space, const Vector& from, double tolerance);
  // A precise climb, after which each parameter's limits are tried.
  Estimate summit(const Space& space, const Vector& from);
  // The same, along any continuous settings too.
  Estimate joint_summit(const Space& space, const Vector& from);

 private:
  StatePtr state(const Space& space, const Vector& values);
  Estimate climb_along(const Space& space, Index first_axis, Index end_axis,
                       const Vector& from, double tolerance);
  Estimate with_limits(const Space& space, Estimate best);

  const Likelihood& likelihood_;
  Indices responses_;
  Memo<State> states_;
  // By the axes that were climbed. Neighbouring hills have much the same shape.
  std::map<Indices, Matrix> curvatures_;
};

inline const Estimate& higher(const Estimate& held, const Estimate& rival) {
  return rival.log_likelihood > held.log_likelihood ? rival : held;
}

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_SURFACE_H_
