#include "responses/runs.h"

#include <cmath>
#include <utility>

namespace funclearn {

Run::Run(const InputsView& x, Vector heights, Indices step_numbers,
         Indices asked_steps, const InputsView& first_places)
    : y(std::move(heights)),
      steps(std::move(step_numbers)),
      asked(std::move(asked_steps)) {
  Inputs all(first_places.rows() + x.rows(), x.cols());
  all << first_places, x;
  Places found = places_of(all);
  places = std::move(found.distinct);
  at.assign(found.of_row.begin() + first_places.rows(), found.of_row.end());
}

void RunningBelief::start(const Run& run) {
  count_ = 0;
  sum_ = 0;
  const bool same = follower_ && run.observer.learner == observer_.learner &&
                    run.places.rows() == places_.rows() &&
                    run.places == places_;
  observer_ = run.observer;
  if (same) {
    follower_->restart();
    return;
  }
  places_ = run.places;
  follower_ = observer_.learner ? observer_.learner->follow(setting_, places_)
                                : nullptr;
}

void RunningBelief::see(const Run& run, Index row) {
  const double y = run.y[row];
  if (std::isnan(y)) return;
  ++count_;
  sum_ += y;
  if (!follower_) return;
  follower_->see(run.at[row], y);
  if (run.steps[row] == 0) follower_->mark_known();
}

Marginals RunningBelief::marginals(const Indices& places) {
  if (follower_ && follower_->is_ready()) return follower_->marginals(places);
  return {
      Vector::Constant(size_of(places),
                       count_ > 0 ? sum_ / count_ : observer_.level),
      Vector::Constant(size_of(places), observer_.sd / std::sqrt(count_ + 1))};
}

}  // namespace funclearn
