#ifndef FUNCLEARN_CORE_POPULATIONS_CANDIDATES_H_
#define FUNCLEARN_CORE_POPULATIONS_CANDIDATES_H_

#include "populations/cells.h"

namespace funclearn {

// Updates the distribution of a discrete latent with the candidates of some
// cells summed out, and then draws their latent values afresh. Likelihoods of
// candidates are jagged, and would otherwise pin the population where it is.
// Each cell must be a participant's only one.
void update_over_candidates(Cells& cells, Index which, const Indices& learners,
                            const Random& random, Draw& draw);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_CANDIDATES_H_
