#ifndef FUNCLEARN_CORE_TEACHING_TASK_H_
#define FUNCLEARN_CORE_TEACHING_TASK_H_

#include <memory>

#include "learners/learner.h"

namespace funclearn {

// Where a teacher may pick points, whatever the function's heights.
class TaskLayout {
 public:
  // The `candidates` ascend. Unless there are `repeats`, one that is among the
  // `known` points or has been taught cannot be taught.
  TaskLayout(Vector candidates, const VectorView& targets,
             const VectorView& known, bool repeats);

  bool repeats() const { return repeats_; }
  Index nearest_candidate(double x) const;
  // To within the rounding of a file.
  bool is_candidate(double x) const;
  // 1 for each candidate that may be taught next, and 0 for the others.
  Array open_after(const VectorView& taught) const;

 private:
  Vector candidates_;
  bool repeats_;
  double tolerance_;
  Indices known_candidates_;
};

// A function to be taught, along one input. Each curve has the function's
// heights, and the candidates and targets ascend.
struct Task {
  // All that a learner has seen, once the points have been `taught`.
  Points seen_after(const Curve& taught) const;
  // What stands in for a learner with too few points: independent heights, with
  // the target's mean and variance.
  GpPrior stand_in() const;
  // What the `learner` believes then, or else the stand-in.
  BeliefPtr belief(const Learner& learner, const Vector& setting,
                   const Curve& taught) const;

  Curve candidates;
  Curve targets;
  Curve known;
  double level;  // from which the height of an extremum counts
  TaskLayout layout;
};

using TaskPtr = std::shared_ptr<const Task>;

TaskPtr make_task(Curve candidates, Curve targets, Curve known, bool repeats,
                  double level);

// Whether the `learner` can form a belief from points at `x`.
bool has_enough(const Learner& learner, const InputsView& x);

// The learner whom a teacher has in mind.
struct Pupil {
  LearnerPtr learner;
  double unit = 1;  // the error that lowers the log utility by 1
};

Curve joined(const Curve& first, const Curve& second);
// The points with the numbers in `which`.
Curve picked(const Curve& points, const Indices& which);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_TEACHING_TASK_H_
