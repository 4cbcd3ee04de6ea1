#ifndef FUNCLEARN_CORE_RESPONSES_ROUGH_ANSWERS_H_
#define FUNCLEARN_CORE_RESPONSES_ROUGH_ANSWERS_H_

#include <vector>

#include "responses/prediction_state.h"

namespace funclearn {

// The log-likelihood of some passages' fitted answers under the `parameters` in
// each lane, which a chain asks for millions of times. `wilds` has the exp() of
// each one's log_wild(). It is NaN where single precision does not reach.
PerLane rough_answer_totals(const std::vector<Passage>& passages,
                            const Array& wilds, Scale scale,
                            const Batch& parameters);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ROUGH_ANSWERS_H_
