#ifndef FUNCLEARN_CORE_MAXENT_PLAUSIBLE_H_
#define FUNCLEARN_CORE_MAXENT_PLAUSIBLE_H_

#include "learners/belief.h"
#include "maxent/fit.h"

namespace funclearn {

// MaxEnt's point estimates are not all that a `series` allows. Intervals for a
// researcher use this belief, which averages over draws of the window, by the
// chances in the `choice`, and of the weights and SDs, with flat priors.
BeliefPtr plausible_maxent_belief(const GriddedSeries& series,
                                  const WindowChoice& choice, bool intercept,
                                  const Random& random);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_MAXENT_PLAUSIBLE_H_
