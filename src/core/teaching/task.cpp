#include "teaching/task.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "gp/belief.h"
#include "inputs/distance.h"

namespace funclearn {

Curve joined(const Curve& first, const Curve& second) {
  const Index size = first.x.size() + second.x.size();
  Curve both{Vector(size), Vector(size)};
  both.x.head(first.x.size()) = first.x;
  both.y.head(first.x.size()) = first.y;
  both.x.tail(second.x.size()) = second.x;
  both.y.tail(second.x.size()) = second.y;
  return both;
}

Curve picked(const Curve& points, const Indices& which) {
  return {elements(points.x, which), elements(points.y, which)};
}

TaskLayout::TaskLayout(Vector candidates, const VectorView& targets,
                       const VectorView& known, bool repeats)
    : candidates_(std::move(candidates)), repeats_(repeats) {
  Vector everywhere(candidates_.size() + targets.size() + known.size());
  everywhere << candidates_, targets, known;
  tolerance_ = 1e-7 * span_of(everywhere);
  for (Index i = 0; i < known.size(); ++i) {
    if (is_candidate(known[i])) {
      known_candidates_.push_back(nearest_candidate(known[i]));
    }
  }
}

Index TaskLayout::nearest_candidate(double x) const {
  const double* const first = candidates_.data();
  const Index above =
      std::lower_bound(first, first + candidates_.size() - 1, x) - first;
  const bool is_nearer_below =
      above > 0 && x < (first[above - 1] + first[above]) / 2;
  return is_nearer_below ? above - 1 : above;
}

bool TaskLayout::is_candidate(double x) const {
  return std::abs(candidates_[nearest_candidate(x)] - x) <= tolerance_;
}

Array TaskLayout::open_after(const VectorView& taught) const {
  Array open = Array::Ones(candidates_.size());
  if (repeats_) return open;
  for (const Index candidate : known_candidates_) open[candidate] = 0;
  for (Index i = 0; i < taught.size(); ++i) {
    open[nearest_candidate(taught[i])] = 0;
  }
  return open;
}

TaskPtr make_task(Curve candidates, Curve targets, Curve known, bool repeats,
                  double level) {
  TaskLayout layout(candidates.x, targets.x, known.x, repeats);
  return std::make_shared<Task>(Task{std::move(candidates), std::move(targets),
                                     std::move(known), level,
                                     std::move(layout)});
}

Points Task::seen_after(const Curve& taught) const {
  Curve seen = joined(known, taught);
  return {seen.x, std::move(seen.y), known.x.size()};
}

GpPrior Task::stand_in() const {
  const double variance = (targets.y.array() - level).square().mean();
  return {basic_kernel("white"),
          Vector::Constant(1, variance > 0 ? variance : 1), 0, level,
          kUsualJitter};
}

bool has_enough(const Learner& learner, const InputsView& x) {
  const Index fewest = learner.fewest_points();
  return fewest == 0 || places_of(x).distinct.rows() >= fewest;
}

BeliefPtr Task::belief(const Learner& learner, const Vector& setting,
                       const Curve& taught) const {
  const Points seen = seen_after(taught);
  if (has_enough(learner, seen.x)) return learner.learn(setting, seen);
  return std::make_shared<GpBelief>(stand_in(), Points());
}

}  // namespace funclearn
