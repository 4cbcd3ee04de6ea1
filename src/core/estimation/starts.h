#ifndef FUNCLEARN_CORE_ESTIMATION_STARTS_H_
#define FUNCLEARN_CORE_ESTIMATION_STARTS_H_

#include <vector>

#include "estimation/space.h"

// The points from which the maximiser starts its climbs.

namespace funclearn {

// The point `from`, with the response's parameters moved in from their limits.
// Near a limit a parameter has next to no slope, and would stay there even
// where it is needed again.
Estimate off_plateaus(const Space& space, Estimate from);

// One of the response's parameters, at a value that may lie on another hill.
struct Restart {
  Index axis;
  double value;
};

// A restart for each value of each of the response's parameters that declares
// several.
std::vector<Restart> restarts_of(const Space& space);

// The point with that `number` in a sequence that fills the unit cube evenly,
// in any number of `dimensions`. It serves in place of random numbers.
Vector even_shares(Index dimensions, Index number);

// The value of axis `k` that lies a `share` of the way, from 0 to just under 1,
// through the values where a hill may be.
double scattered_value(const Space& space, Index k, double share);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_ESTIMATION_STARTS_H_
