#ifndef FUNCLEARN_CORE_LEARNERS_MAXENT_LEARNER_H_
#define FUNCLEARN_CORE_LEARNERS_MAXENT_LEARNER_H_

#include "learners/learner.h"
#include "learners/maxent_fit.h"

namespace funclearn {

// The longest window that so many distinct points support: its regression must
// have more rows than coefficients.
Index longest_window(Index points, bool intercept);

// Sorted by x, with the heights at a repeated x averaged.
Points distinct_points(const Curve& seen);

// The windows to choose among where the researcher named none.
Indices default_windows(const GriddedSeries& series, bool intercept);

// The window is a setting's value number `slot`. With a negative slot it is
// chosen for each prompt among `windows`, or the default ones if that is empty.
LearnerPtr maxent_learner(ArEstimator estimator, Indices windows, Index slot);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_MAXENT_LEARNER_H_
