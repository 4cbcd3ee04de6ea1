#ifndef FUNCLEARN_CORE_TEACHING_TASK_H_
#define FUNCLEARN_CORE_TEACHING_TASK_H_

#include <memory>

#include "learners/learner.h"

namespace funclearn {

// A function to be taught. Each set of points ascends, and has the function's
// heights.
struct Task {
  Points candidates;
  Points targets;
  Points known;
  Indices known_candidates;
  bool repeats;      // whether a point may be seen again
  double level;      // from which the height of an extremum counts
  LearnerPtr blank;  // stands in for a learner with too few points

  Index nearest_candidate(double x) const;
  // 1 for each candidate that may be taught next, and 0 for the others.
  Array open_after(const VectorView& taught) const;
  BeliefPtr belief(const Learner& learner, const Vector& setting,
                   const Points& taught) const;
};

// The learner whom a teacher has in mind.
struct Pupil {
  LearnerPtr learner;
  double unit = 1;  // the error that lowers the log utility by 1
};

using TaskPtr = std::shared_ptr<const Task>;

Points joined(const Points& first, const Points& second);
Points picked(const Points& points, const Indices& which);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_TEACHING_TASK_H_
