#ifndef FUNCLEARN_CORE_LEARNERS_OPTION_SCORES_H_
#define FUNCLEARN_CORE_LEARNERS_OPTION_SCORES_H_

#include <vector>

#include "learners/autoregression.h"
#include "learners/learner.h"

namespace funclearn {

Index option_count(const std::vector<Trial>& trials);

// An option's score under any belief about its points.
double score_option(const Moments& belief, const VectorView& y, Rule rule);

// These give a row for each option of each trial, in order.
Vector gp_scores(const GpPrior& prior, const std::vector<Trial>& trials,
                 Rule rule);
// A column for each of the ascending windows. No prompt repeats an x.
Matrix maxent_scores(const std::vector<Trial>& trials,
                     const std::vector<Index>& windows,
                     const ArEstimator& estimator, Rule rule);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_OPTION_SCORES_H_
