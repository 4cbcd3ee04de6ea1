#ifndef FUNCLEARN_CORE_MAXENT_SCORES_H_
#define FUNCLEARN_CORE_MAXENT_SCORES_H_

#include <vector>

#include "learners/scores.h"
#include "maxent/autoregression.h"

namespace funclearn {

// A row for each option of each of the `trials`, and a column for each of the
// ascending `windows`, which share their work. No prompt repeats an x.
Matrix maxent_scores(const std::vector<Trial>& trials, const Indices& windows,
                     const ArEstimator& estimator, Rule rule);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_MAXENT_SCORES_H_
