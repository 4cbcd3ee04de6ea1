#ifndef FUNCLEARN_CORE_POPULATIONS_COMBS_H_
#define FUNCLEARN_CORE_POPULATIONS_COMBS_H_

#include "populations/people.h"

// Updates of the population with the people summed out of one latent.
//
// A person's `comb` is a row of evenly spaced values of that latent, which are
// its `teeth`. Their present value is one tooth, and the others lie about an SD
// of the population apart. With the combs held, the choice of tooth can be
// summed out, which takes one batch of likelihoods for each sitting. The
// population then moves as freely as the data allow, whether a person lies on a
// plateau, beside a cliff, or among jagged candidates.

namespace funclearn {

enum class Level {
  kBetween,  // a comb moves all of a participant's sittings together
  kWithin,   // each sitting has its own
};

// Updates the row (see row.h) of the latent `which` in the `distribution`, with
// the teeth of the `members` summed out. It then draws their teeth afresh, and
// moves the `people` to them. The `level` says whether the SD that moves is
// that between people or that within them.
void update_over_combs(Index which, Level level, const Indices& members,
                       const Random& random, People& people,
                       Distribution& distribution);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_COMBS_H_
