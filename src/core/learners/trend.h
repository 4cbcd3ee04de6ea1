#ifndef FUNCLEARN_CORE_LEARNERS_TREND_H_
#define FUNCLEARN_CORE_LEARNERS_TREND_H_

#include "learners/learner.h"

namespace funclearn {

using Trend = std::function<Vector(const Vector& x)>;

// A learner who expects the trend, and learns only the departures from it.
LearnerPtr with_trend(LearnerPtr learner, Trend trend);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_TREND_H_
