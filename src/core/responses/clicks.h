#ifndef FUNCLEARN_CORE_RESPONSES_CLICKS_H_
#define FUNCLEARN_CORE_RESPONSES_CLICKS_H_

#include <vector>

#include "types.h"

namespace funclearn {

// A candidate that a click may have been aimed at, and the chance that such a
// click lands where this one did.
struct Aim {
  Index candidate;
  double chance;
};

using Aims = std::vector<Aim>;

// The aims of each of some clicks. A click is known only by which of the
// ascending `candidates` is `nearest` to it, and misses its aim by a normal
// error with this `click_sd`.
std::vector<Aims> possible_aims(const Vector& candidates,
                                const Indices& nearest, double click_sd);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_CLICKS_H_
