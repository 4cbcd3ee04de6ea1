#ifndef FUNCLEARN_CORE_ESTIMATION_SURFACE_H_
#define FUNCLEARN_CORE_ESTIMATION_SURFACE_H_

#include <optional>

#include "estimation/space.h"
#include "memo.h"

namespace funclearn {

// One person's log-likelihood, and the local ways up it. It keeps the costly
// states of the settings that it has met.
//
// Each method takes the `space` within which to move, so that one surface can
// serve while different axes are held. A climb starts `from` a point, and its
// `effort` says when to stop.
class Surface {
 public:
  // `responses` has the numbers of the person's responses in the `likelihood`,
  // which must outlive the surface.
  Surface(const Likelihood& likelihood, Indices responses);

  // The log-likelihood at some `values`, of which there is one for each axis.
  Estimate at(const Space& space, const Vector& values);
  // Climbs along the continuous parameters of the response.
  Estimate climb(const Space& space, const Estimate& from, Effort effort);
  // Climbs along any continuous settings too.
  Estimate climb_all(const Space& space, const Estimate& from, Effort effort);
  // The top of a hill, to full precision and with each parameter's limits
  // tried.
  Estimate summit(const Space& space, const Estimate& from);

 private:
  StatePtr state(const Space& space, const Vector& values);
  // The best parameters of the response at the setting of `from`, if the
  // likelihood has its own way to them.
  std::optional<Estimate> solve(const Space& space, const Estimate& from,
                                Effort effort);
  // The derivatives in the positions along some axes, at an estimate whose
  // log-likelihood this fills in.
  Vector slopes(const Space& space, const Indices& along, Estimate& here);
  // Climbs `along` some axes. If it is `solving`, those are settings, and at
  // each the response's parameters are found by solve().
  Estimate climb_along(const Space& space, const Indices& along, bool solving,
                       const Estimate& from, Effort effort);
  // The `best` point, with any of the response's parameters moved to a limit,
  // such as 0 or Inf, where that does as well.
  Estimate with_limits(const Space& space, Estimate best);

  const Likelihood& likelihood_;
  Indices responses_;
  Memo<State> states_;
};

// The higher of two estimates. A tie goes to the `first`.
inline const Estimate& higher(const Estimate& first, const Estimate& second) {
  return second.log_likelihood > first.log_likelihood ? second : first;
}

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_SURFACE_H_
