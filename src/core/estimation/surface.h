#ifndef FUNCLEARN_CORE_ESTIMATION_SURFACE_H_
#define FUNCLEARN_CORE_ESTIMATION_SURFACE_H_

#include <optional>

#include "estimation/space.h"
#include "memo.h"

namespace funclearn {

// One person's log-likelihood, and the local ways up it.
class Surface {
 public:
  // The likelihood must outlive the surface.
  Surface(const Likelihood& likelihood, Indices responses);

  Estimate at(const Space& space, const Vector& values);
  // Along the continuous parameters of the response.
  Estimate climb(const Space& space, const Estimate& from, Effort effort);
  // Along any continuous settings too.
  Estimate climb_all(const Space& space, const Estimate& from, Effort effort);
  // The top of a hill, to full precision and with each parameter's limits
  // tried.
  Estimate summit(const Space& space, const Estimate& from);

 private:
  StatePtr state(const Space& space, const Vector& values);
  std::optional<Estimate> solve(const Space& space, const Estimate& from,
                                Effort effort);
  // The derivatives in the positions along some axes, at an estimate whose
  // log-likelihood this fills in.
  Vector slopes(const Space& space, const Indices& along, Estimate& here);
  Estimate climb_along(const Space& space, const Indices& along, bool solving,
                       const Estimate& from, Effort effort);
  Estimate with_limits(const Space& space, Estimate best);

  const Likelihood& likelihood_;
  Indices responses_;
  Memo<State> states_;
};

inline const Estimate& higher(const Estimate& held, const Estimate& rival) {
  return rival.log_likelihood > held.log_likelihood ? rival : held;
}

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_SURFACE_H_
