#ifndef FUNCLEARN_CORE_LEARNERS_RELEARNER_H_
#define FUNCLEARN_CORE_LEARNERS_RELEARNER_H_

#include "learners/learner.h"

namespace funclearn {

// How a learner that cannot update its belief follows points: it learns afresh
// whenever it is asked after new ones.
struct Relearning {
  std::function<BeliefPtr(const Curve& seen)> learn;
  Index fewest_points;
  // Whether only the mean height at each x matters, so that an exact repeat
  // teaches nothing.
  bool averages;
};

FollowerPtr relearner(Relearning relearning, Vector places);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_RELEARNER_H_
