#ifndef FUNCLEARN_CORE_POPULATIONS_COMBS_H_
#define FUNCLEARN_CORE_POPULATIONS_COMBS_H_

#include "populations/people.h"

// Each person's value of a latent is one tooth of a comb, whose teeth lie about
// an SD of the population apart. With the combs held, the teeth can be summed
// out, which takes one batch of likelihoods for each cell. The population then
// moves as freely as the data allow, whether a person lies on a plateau, beside
// a cliff, or among jagged candidates.

namespace funclearn {

enum class Level {
  kBetween,  // a comb moves all of a participant's cells together
  kWithin,   // each cell has its own
};

// Updates a latent's row with the learners' teeth summed out, and then draws
// their teeth afresh.
void update_over_combs(Index which, Level level, const Indices& learners,
                       const Random& random, People& people,
                       Distribution& distribution);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_COMBS_H_
