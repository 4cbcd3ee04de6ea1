#ifndef FUNCLEARN_CORE_POPULATIONS_COMBS_H_
#define FUNCLEARN_CORE_POPULATIONS_COMBS_H_

#include "populations/people.h"

// Each cell's value of a latent is one tooth of a comb, whose teeth lie about
// an SD of the population apart. With the combs held, the teeth can be summed
// out, which takes under a dozen likelihoods for each cell. That needs no page.
// So it serves where pages are poor: for the jagged likelihoods of candidates,
// and where some people lie on a plateau and others are pinned beside it.

namespace funclearn {

// Updates a latent's row with the learners' teeth summed out, and then draws
// their teeth afresh.
void update_over_combs(Index which, const Indices& learners,
                       const Random& random, People& people,
                       Distribution& distribution);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_COMBS_H_
