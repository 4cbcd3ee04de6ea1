#ifndef FUNCLEARN_CORE_RESPONSES_ROUGH_DRAWINGS_H_
#define FUNCLEARN_CORE_RESPONSES_ROUGH_DRAWINGS_H_

#include <vector>

#include "responses/drawing_bins.h"

namespace funclearn {

// The log density of some drawings under the hand in each lane, which a chain
// asks for millions of times. It is NaN where that cannot be had in lanes.
PerLane rough_log_density(const std::vector<Believed>& drawings,
                          const Batch& parameters);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ROUGH_DRAWINGS_H_
