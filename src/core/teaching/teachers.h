#ifndef FUNCLEARN_CORE_TEACHING_TEACHERS_H_
#define FUNCLEARN_CORE_TEACHING_TEACHERS_H_

#include <vector>

#include "learners/setting.h"
#include "teaching/task.h"

namespace funclearn {

struct Teacher {
  // How good each of the task's candidates (rows) is as the next point, after
  // each of the `histories` (columns), for a person's `setting`. A history
  // lists some of the `lesson`'s points.
  std::function<Matrix(const TaskPtr& task, const Vector& setting,
                       const Curve& lesson,
                       const std::vector<Indices>& histories)>
      scores;
  // What the scores are, where that lets many functions be scored at once.
  enum class Aim { kLargestError, kUtility, kOther };
  Aim aim = Aim::kOther;
  Pupil pupil = {};
};

// From the scores after one history.
using NextScores = std::function<Vector(const Task& task, const Vector& setting,
                                        const Curve& taught)>;
Teacher stepwise_teacher(NextScores scores);

// So many evenly spaced places. Their `middle` and their `extent` are shares of
// the candidates' range.
struct Spacing {
  Index count;
  double middle;
  double extent;
};

// Those that take a `learner` or a `pupil` have that one in mind.
Teacher random_teacher();
Teacher spread_teacher();
// It aims at the places of a `spacing`, whose `middle` and `extent` a setting
// may replace.
Teacher even_teacher(Spacing spacing, const Names& setting_names);
Teacher extrema_teacher();
Teacher uncertainty_teacher(const LearnerPtr& learner);
Teacher error_teacher(const LearnerPtr& learner);
Teacher greedy_teacher(const Pupil& pupil);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_TEACHING_TEACHERS_H_
