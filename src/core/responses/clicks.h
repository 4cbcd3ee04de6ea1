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

// For clicks in the cells of some of the ascending candidates. The outer cells
// reach to infinity.
std::vector<Aims> possible_aims(const Vector& candidates, const Indices& cells,
                                double click_sd);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_CLICKS_H_
