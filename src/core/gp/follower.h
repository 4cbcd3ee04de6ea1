#ifndef FUNCLEARN_CORE_GP_FOLLOWER_H_
#define FUNCLEARN_CORE_GP_FOLLOWER_H_

#include "kernels/prior.h"
#include "learners/follower.h"

namespace funclearn {

// `trend` is what it expects at each of the `places`, on top of the prior's
// mean. It holds only the last `memory` points. Seeing or forgetting one costs
// the number of places times the number held.
FollowerPtr gp_follower(const GpPrior& prior, const Inputs& places,
                        const Vector& trend, double memory);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_FOLLOWER_H_
