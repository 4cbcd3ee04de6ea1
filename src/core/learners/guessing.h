#ifndef FUNCLEARN_CORE_LEARNERS_GUESSING_H_
#define FUNCLEARN_CORE_LEARNERS_GUESSING_H_

#include "learners/learner.h"

namespace funclearn {

// The baseline. Its curve is flat, at the points' mean height give or take its
// standard error, and the rest is noise. Where it has seen nothing it learns
// from the `blank` heights, if there are any.
LearnerPtr guessing_learner(Vector blank);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_GUESSING_H_
