#ifndef FUNCLEARN_CORE_POPULATIONS_CANDIDATES_H_
#define FUNCLEARN_CORE_POPULATIONS_CANDIDATES_H_

#include "populations/people.h"

namespace funclearn {

// Whether a latent is discrete, and a dozen of its candidates can be tried for
// everyone.
bool can_sum_out(const Cells& cells, Index which);

// Updates the spread of such a latent with the learners' candidates summed out,
// and then draws their latent values afresh. Likelihoods of candidates are
// jagged, and would otherwise pin the population where it is.
void update_over_candidates(Index which, const Indices& learners,
                            const Random& random, People& people,
                            Distribution& distribution);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_CANDIDATES_H_
