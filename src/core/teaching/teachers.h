#ifndef FUNCLEARN_CORE_TEACHING_TEACHERS_H_
#define FUNCLEARN_CORE_TEACHING_TEACHERS_H_

#include <vector>

#include "teaching/task.h"

namespace funclearn {

// How good each candidate (rows) is as the next point, after each history
// (columns). A history lists some of a lesson's points.
using Teacher =
    std::function<Matrix(const Vector& setting, const Points& lesson,
                         const std::vector<Indices>& histories)>;

// From the scores after one history.
using NextScores =
    std::function<Vector(const Vector& setting, const Points& taught)>;
Teacher stepwise_teacher(NextScores scores);

Teacher random_teacher(const TaskPtr& task);
Teacher spread_teacher(const TaskPtr& task);
Teacher extrema_teacher(const TaskPtr& task);
Teacher uncertainty_teacher(const TaskPtr& task, const LearnerPtr& learner);
Teacher error_teacher(const TaskPtr& task, const LearnerPtr& learner);
Teacher greedy_teacher(const TaskPtr& task, const LearnerPtr& learner,
                       const Interrupt& interrupt);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_TEACHING_TEACHERS_H_
