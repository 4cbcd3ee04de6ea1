#include "learners/relearner.h"

#include <utility>
#include <vector>

namespace funclearn {
namespace {

class Relearner : public Follower {
 public:
  Relearner(Relearning relearning, Vector places)
      : relearning_(std::move(relearning)),
        places_(std::move(places)),
        counts_(Vector::Zero(places_.size())),
        means_(counts_) {}

  void restart() override {
    x_.clear();
    y_.clear();
    counts_.setZero();
    means_.setZero();
    known_ = 0;
    belief_ = nullptr;
  }

  void mark_known() override { known_ = size_of(x_); }

  void see(Index place, double y) override {
    x_.push_back(places_[place]);
    y_.push_back(y);
    const bool repeats = counts_[place] > 0 && y == means_[place];
    if (!repeats || !relearning_.averages) belief_ = nullptr;
    means_[place] += (y - means_[place]) / ++counts_[place];
  }

  bool is_ready() const override {
    return (counts_.array() > 0).count() >= relearning_.fewest_points;
  }

  Marginals marginals(const Indices& places) override {
    if (!belief_) {
      belief_ = relearning_.learn(
          {{x_.data(), size_of(x_)}, {y_.data(), size_of(y_)}, known_});
    }
    return belief_->marginals(elements(places_, places));
  }

 private:
  Relearning relearning_;
  Vector places_;
  Vector counts_;  // at each place
  Vector means_;
  std::vector<double> x_;
  std::vector<double> y_;
  Index known_ = 0;
  BeliefPtr belief_;
};

}  // namespace

FollowerPtr relearner(Relearning relearning, Vector places) {
  return std::make_unique<Relearner>(std::move(relearning), std::move(places));
}

}  // namespace funclearn
