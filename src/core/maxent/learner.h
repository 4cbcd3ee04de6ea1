#ifndef FUNCLEARN_CORE_MAXENT_LEARNER_H_
#define FUNCLEARN_CORE_MAXENT_LEARNER_H_

#include "learners/learner.h"
#include "maxent/fit.h"

namespace funclearn {

// The points `seen`, sorted, with the heights at a repeated x averaged.
Curve distinct_points(const Points& seen);

// A setting may name its "window". Otherwise that is chosen for each prompt
// among the ascending `windows`, or the default ones if there are none.
LearnerPtr maxent_learner(ArEstimator estimator, Indices windows,
                          const Names& setting_names);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_MAXENT_LEARNER_H_
