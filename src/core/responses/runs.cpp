#include "responses/runs.h"

#include <cmath>
#include <map>
#include <utility>

namespace funclearn {

Run::Run(const VectorView& x, Vector heights, Indices step_numbers,
         Indices asked_steps, const VectorView& first_places)
    : y(std::move(heights)),
      steps(std::move(step_numbers)),
      asked(std::move(asked_steps)) {
  std::map<double, Index> known;
  const auto place_of = [&known](double value) {
    return known.try_emplace(value, size_of(known)).first->second;
  };
  for (Index i = 0; i < first_places.size(); ++i) place_of(first_places[i]);
  for (Index i = 0; i < x.size(); ++i) at.push_back(place_of(x[i]));
  places.resize(size_of(known));
  for (const auto& [value, place] : known) places[place] = value;
}

RunningBelief::RunningBelief(const Observer& observer, Vector setting)
    : observer_(observer), setting_(std::move(setting)) {}

void RunningBelief::start(const Vector& places) {
  count_ = 0;
  sum_ = 0;
  if (!observer_.learner) return;
  if (follower_ && places.size() == places_.size() && places == places_) {
    follower_->restart();
    return;
  }
  places_ = places;
  follower_ = observer_.learner->follow(setting_, places);
}

void RunningBelief::see(Index place, double y) {
  if (std::isnan(y)) return;
  ++count_;
  sum_ += y;
  if (follower_) follower_->see(place, y);
}

Marginals RunningBelief::marginals(const Indices& places) {
  if (follower_ && follower_->is_ready()) return follower_->marginals(places);
  return {
      Vector::Constant(size_of(places),
                       count_ > 0 ? sum_ / count_ : observer_.level),
      Vector::Constant(size_of(places), observer_.sd / std::sqrt(count_ + 1))};
}

}  // namespace funclearn
