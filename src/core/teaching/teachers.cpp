#include "teaching/teachers.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "teaching/utility.h"

namespace funclearn {
namespace {

Vector distances_to_gap_edges(const Task& task, const Curve& taught) {
  const double from = task.targets.x.minCoeff();
  const double to = task.targets.x.maxCoeff();
  const Array x = task.candidates.x;
  const Vector seen = joined(task.known, taught).x;
  Array nearest = (x - from).abs().min((x - to).abs());
  for (Index i = 0; i < seen.size(); ++i) {
    if (seen[i] > from && seen[i] < to) {
      nearest = nearest.min((x - seen[i]).abs());
    }
  }
  return nearest;
}

// A plateau counts once, at its middle.
Indices interior_extrema(const Vector& y) {
  Indices extrema;
  for (Index first = 1, end = 1; first < y.size(); first = end) {
    while (end < y.size() && y[end] == y[first]) ++end;
    if (end == y.size() || y[first] == y[first - 1]) continue;
    if ((y[first] > y[first - 1]) == (y[first] > y[end])) {
      extrema.push_back(end - 1 - (end - first) / 2);
    }
  }
  return extrema;
}

Vector extrema_scores(const Task& task, const Curve& taught) {
  const Array x = task.candidates.x;
  const Array heights = (task.candidates.y.array() - task.level).abs();
  const double width = std::max(x.maxCoeff(), task.targets.x.maxCoeff()) -
                       std::min(x.minCoeff(), task.targets.x.minCoeff());
  const Array seen = joined(task.known, taught).x;
  const Array open = task.layout.open_after(taught.x);
  const Indices extrema = interior_extrema(task.candidates.y);
  double tallest = std::numeric_limits<double>::min();
  for (const Index e : extrema) tallest = std::max(tallest, heights[e]);
  Array scores = Array::Constant(x.size(), -kInfinity);
  for (const Index e : extrema) {
    if (open[e] == 0 || ((seen - x[e]).abs() <= width / 40).any()) continue;
    scores = scores.max(heights[e] / tallest - 10 * (x - x[e]).abs() / width);
  }
  return scores.allFinite() ? Vector(scores)
                            : distances_to_gap_edges(task, taught);
}

}  // namespace

Teacher stepwise_teacher(NextScores scores) {
  return {[scores = std::move(scores)](
              const TaskPtr& task, const Vector& setting, const Curve& lesson,
              const std::vector<Indices>& histories) {
    Matrix result(task->candidates.x.size(), size_of(histories));
    for (Index h = 0; h < result.cols(); ++h) {
      result.col(h) = scores(*task, setting, picked(lesson, histories[h]));
    }
    return result;
  }};
}

Teacher random_teacher() {
  return stepwise_teacher([](const Task& task, const Vector& /*setting*/,
                             const Curve& /*taught*/) -> Vector {
    return Vector::Zero(task.candidates.x.size());
  });
}

Teacher spread_teacher() {
  return stepwise_teacher(
      [](const Task& task, const Vector& /*setting*/, const Curve& taught) {
        return distances_to_gap_edges(task, taught);
      });
}

Teacher extrema_teacher() {
  return stepwise_teacher(
      [](const Task& task, const Vector& /*setting*/, const Curve& taught) {
        return extrema_scores(task, taught);
      });
}

Teacher uncertainty_teacher(const LearnerPtr& learner) {
  return stepwise_teacher(
      [learner](const Task& task, const Vector& setting, const Curve& taught) {
        return task.belief(*learner, setting, taught)
            ->marginals(task.candidates.x)
            .sd;
      });
}

Teacher error_teacher(const LearnerPtr& learner) {
  const auto errors = [learner](const Task& task, const Vector& setting,
                                const Curve& taught) -> Vector {
    const BeliefPtr belief = task.belief(*learner, setting, taught);
    return (belief->marginals(task.candidates.x).mean - task.candidates.y)
        .cwiseAbs();
  };
  return {
      stepwise_teacher(errors).scores, Teacher::Aim::kLargestError, {learner}};
}

// A lesson's points need not be candidates, so they join the pool.
Teacher greedy_teacher(const Pupil& pupil) {
  const auto utilities = [pupil](const TaskPtr& task, const Vector& setting,
                                 const Curve& lesson,
                                 const std::vector<Indices>& histories) {
    const Index count = task->candidates.x.size();
    const auto utilities_of =
        set_utilities(task, pupil, setting, joined(task->candidates, lesson));
    Matrix result(count, histories.size());
    for (Index h = 0; h < result.cols(); ++h) {
      Indices chosen = histories[h];
      for (Index& place : chosen) place += count;
      result.col(h) = utilities_of->after(chosen).head(count);
    }
    return result;
  };
  return {utilities, Teacher::Aim::kUtility, pupil};
}

}  // namespace funclearn
