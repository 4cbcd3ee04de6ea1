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

// Each taught point uses up the place that is nearest to it. Distances count
// only up to half a place's share of the range, so that standardised scores are
// as steep around the last place as around the first.
Vector even_scores(const Array& x, const Array& places, const Curve& taught) {
  const double width = x.maxCoeff() - x.minCoeff();
  const double farthest = width / static_cast<double>(2 * places.size());
  std::vector<bool> is_used(places.size());
  for (Index i = 0; i < taught.x.size(); ++i) {
    Index nearest = 0;
    (places - taught.x[i]).abs().minCoeff(&nearest);
    is_used[nearest] = true;
  }
  Array distances = Array::Constant(x.size(), farthest);
  for (Index k = 0; k < places.size(); ++k) {
    if (!is_used[k]) distances = distances.min((x - places[k]).abs());
  }
  return -distances;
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

Teacher even_teacher(Spacing spacing, const Names& setting_names) {
  const Slot middle(setting_names, "middle");
  const Slot extent(setting_names, "extent");
  const Array offsets = Array::LinSpaced(spacing.count, -0.5, 0.5);
  return stepwise_teacher(
      [=](const Task& task, const Vector& setting, const Curve& taught) {
        const Array x = task.candidates.x;
        const Array shares = middle.value_in(setting, spacing.middle) +
                             extent.value_in(setting, spacing.extent) * offsets;
        const Array places = x[0] + (x[x.size() - 1] - x[0]) * shares;
        return even_scores(x, places, taught);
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
