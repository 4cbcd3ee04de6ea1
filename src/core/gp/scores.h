#ifndef FUNCLEARN_CORE_GP_SCORES_H_
#define FUNCLEARN_CORE_GP_SCORES_H_

#include <vector>

#include "kernels/prior.h"
#include "learners/scores.h"

namespace funclearn {

// The score of each option of each of the `trials`, under one prior. Trials
// whose x are those of the one before share its work.
Vector gp_scores(const GpPrior& prior, const std::vector<Trial>& trials,
                 Rule rule);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_SCORES_H_
