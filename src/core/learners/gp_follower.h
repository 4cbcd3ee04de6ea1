#ifndef FUNCLEARN_CORE_LEARNERS_GP_FOLLOWER_H_
#define FUNCLEARN_CORE_LEARNERS_GP_FOLLOWER_H_

#include "learners/follower.h"
#include "learners/gp.h"

namespace funclearn {

// It holds only the last `memory` points. Seeing or forgetting one costs the
// number of places times the number held.
FollowerPtr gp_follower(const GpPrior& prior, const Vector& places,
                        double memory);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_GP_FOLLOWER_H_
