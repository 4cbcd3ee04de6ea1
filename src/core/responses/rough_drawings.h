#ifndef FUNCLEARN_CORE_RESPONSES_ROUGH_DRAWINGS_H_
#define FUNCLEARN_CORE_RESPONSES_ROUGH_DRAWINGS_H_

#include <vector>

#include "responses/smoothed_beliefs.h"

namespace funclearn {

// The log density of some drawings under the hand in each lane, which a chain
// asks for millions of times. It is NaN where that cannot be had in lanes.
// The `memory` must serve these drawings alone.
PerLane rough_log_density(const std::vector<Believed>& drawings,
                          const Batch& parameters, SmoothingMemory& memory);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ROUGH_DRAWINGS_H_
