#ifndef FUNCLEARN_CORE_GP_PLAUSIBLE_H_
#define FUNCLEARN_CORE_GP_PLAUSIBLE_H_

#include <vector>

#include "gp/estimator.h"
#include "learners/belief.h"

namespace funclearn {

// A learner's point estimates are not all that its points allow. Intervals for
// a researcher use this belief, which averages over the plausible ones.
//
// Its members are drawn from the posterior of each of the `fits` to the points
// `seen`, in proportion to their `chances`. Each value's prior is logistic,
// after any log, with the centre and the spread of its range.
BeliefPtr plausible_gp_belief(const std::vector<KernelFit>& fits,
                              const VectorView& chances, const Points& seen,
                              const Random& random);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_PLAUSIBLE_H_
