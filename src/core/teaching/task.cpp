#include "teaching/task.h"

#include <algorithm>
#include <set>

namespace funclearn {

Points joined(const Points& first, const Points& second) {
  const Index size = first.x.size() + second.x.size();
  Points both{Vector(size), Vector(size)};
  both.x.head(first.x.size()) = first.x;
  both.y.head(first.x.size()) = first.y;
  both.x.tail(second.x.size()) = second.x;
  both.y.tail(second.x.size()) = second.y;
  return both;
}

Points picked(const Points& points, const Indices& which) {
  return {elements(points.x, which), elements(points.y, which)};
}

Index Task::nearest_candidate(double x) const {
  const double* const first = candidates.x.data();
  const Index above =
      std::lower_bound(first, first + candidates.x.size() - 1, x) - first;
  return above > 0 && x < (first[above - 1] + first[above]) / 2 ? above - 1
                                                                : above;
}

Array Task::open_after(const VectorView& taught) const {
  Array open = Array::Ones(candidates.x.size());
  if (repeats) return open;
  for (const Index candidate : known_candidates) open[candidate] = 0;
  for (Index i = 0; i < taught.size(); ++i) {
    open[nearest_candidate(taught[i])] = 0;
  }
  return open;
}

BeliefPtr Task::belief(const Learner& learner, const Vector& setting,
                       const Points& taught) const {
  Points seen = joined(known, taught);
  seen.known = known.x.size();
  const auto distinct = [&seen] {
    return size_of(
        std::set<double>(seen.x.data(), seen.x.data() + seen.x.size()));
  };
  if (learner.fewest_points() > 0 && distinct() < learner.fewest_points()) {
    return blank->learn(Vector(), Points().view());
  }
  return learner.learn(setting, seen.view());
}

}  // namespace funclearn
