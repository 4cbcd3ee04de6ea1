#include "learners/relearner.h"

#include <utility>

namespace funclearn {

namespace {

bool has_grown_by(double share, Index before, Index now) {
  return static_cast<double>(now) > (1 + share) * static_cast<double>(before);
}

}  // namespace

Relearner::Relearner(Inputs places, Index fewest_points, double novelty)
    : places_(std::move(places)),
      fewest_points_(fewest_points),
      novelty_(novelty),
      counts_(Vector::Zero(places_.rows())),
      means_(counts_) {}

void Relearner::restart() {
  counts_.setZero();
  means_.setZero();
  distinct_ = 0;
  visited_.clear();
  heights_.clear();
  known_ = 0;
  points_looked_at_ = 0;
  distinct_looked_at_ = 0;
  belief_ = nullptr;
}

void Relearner::see(Index place, double y) {
  visited_.push_back(place);
  heights_.push_back(y);
  const bool is_new = counts_[place] == 0;
  const bool teaches_nothing = averages() && !is_new && y == means_[place];
  if (!teaches_nothing) belief_ = nullptr;
  if (is_new) ++distinct_;
  ++counts_[place];
  means_[place] += (y - means_[place]) / counts_[place];
}

Marginals Relearner::marginals(const Indices& places) {
  if (!belief_) {
    const Eigen::Map<const Vector> heights(heights_.data(), size_of(heights_));
    const bool looks_around =
        places.size() > 1 ||
        has_grown_by(kGrowth, points_looked_at_, heights.size()) ||
        has_grown_by(novelty_, distinct_looked_at_, distinct_);
    if (looks_around) {
      points_looked_at_ = heights.size();
      distinct_looked_at_ = distinct_;
    }
    belief_ =
        relearn({rows_of(places_, visited_), heights, known_}, looks_around);
  }
  return belief_->marginals(rows_of(places_, places));
}

}  // namespace funclearn
