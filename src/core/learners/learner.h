#ifndef FUNCLEARN_CORE_LEARNERS_LEARNER_H_
#define FUNCLEARN_CORE_LEARNERS_LEARNER_H_

#include <memory>
#include <optional>
#include <vector>

#include "kernels/prior.h"
#include "learners/belief.h"
#include "learners/follower.h"
#include "learners/scores.h"
#include "learners/setting.h"

namespace funclearn {

// Turns points into a belief. A new learner needs only learn(), and the rest
// are ways to be quicker. See setting.h for a `setting`.
class Learner {
 public:
  virtual ~Learner() = default;

  // The points come in the order `seen`.
  virtual BeliefPtr learn(const Vector& setting, const Points& seen) const = 0;
  // How many different points it needs.
  virtual Index fewest_points() const { return 0; }
  // Its belief as points come one by one, each at one of the `places`. By
  // default it learns afresh after each. The learner must outlive the follower.
  virtual FollowerPtr follow(const Vector& setting, const Inputs& places) const;
  // The score of each option of each of the `trials`, in order.
  virtual Vector scores(const Vector& setting, const std::vector<Trial>& trials,
                        Rule rule) const;
  // The prior, if the learner is a GP that keeps it whatever it sees. Beliefs
  // can then be updated by rank one.
  virtual std::optional<GpPrior> fixed_prior(const Vector& /*setting*/) const {
    return std::nullopt;
  }
};

using LearnerPtr = std::shared_ptr<const Learner>;

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_LEARNER_H_
