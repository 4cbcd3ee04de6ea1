#include "learners/learner.h"

#include <utility>

#include "learners/relearner.h"

namespace funclearn {
namespace {

class AfreshFollower : public Relearner {
 public:
  AfreshFollower(const Learner& learner, Vector setting, const Inputs& places)
      : Relearner(places, learner.fewest_points()),
        learner_(learner),
        setting_(std::move(setting)) {}

 private:
  BeliefPtr relearn(const Points& seen, bool /*looks_around*/) override {
    return learner_.learn(setting_, seen);
  }

  const Learner& learner_;
  Vector setting_;
};

}  // namespace

FollowerPtr Learner::follow(const Vector& setting, const Inputs& places) const {
  return std::make_unique<AfreshFollower>(*this, setting, places);
}

Vector Learner::scores(const Vector& setting, const std::vector<Trial>& trials,
                       Rule rule) const {
  Vector result(option_count(trials));
  Index row = 0;
  for (const Trial& trial : trials) {
    const BeliefPtr belief = learn(setting, trial.prompt.points());
    for (const CurveView& option : trial.options) {
      result[row++] = score_option(belief->moments(option.x), option.y, rule);
    }
  }
  return result;
}

}  // namespace funclearn
