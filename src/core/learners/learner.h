#ifndef FUNCLEARN_CORE_LEARNERS_LEARNER_H_
#define FUNCLEARN_CORE_LEARNERS_LEARNER_H_

#include <memory>
#include <optional>
#include <vector>

#include "learners/follower.h"
#include "learners/gp.h"

namespace funclearn {

enum class Rule { kLikelihood, kTypicality };

// Each curve is sorted by x, but for the prompt of a learner who heeds order.
struct Trial {
  Curve prompt;
  std::vector<Curve> options;
};

// What a learner believes about the curve.
class Belief {
 public:
  virtual ~Belief() = default;

  virtual Moments moments(const VectorView& x) const = 0;
  virtual Marginals marginals(const VectorView& x) const;
  // Of a drawn curve's mean over each run of the ascending x.
  virtual Moments run_means(const VectorView& x, const Starts& runs) const;
  // About how many numbers it holds.
  virtual Index footprint() const = 0;
};

using BeliefPtr = std::shared_ptr<const Belief>;

// A `setting` holds a person's values of the learner's free parameters.
class Learner {
 public:
  virtual ~Learner() = default;

  // The points come in the order seen.
  virtual BeliefPtr learn(const Vector& setting, const Curve& seen) const = 0;
  // By default it learns afresh after each point. The learner must outlive it.
  virtual FollowerPtr follow(const Vector& setting, const Vector& places) const;
  // Of distinct x.
  virtual Index fewest_points() const { return 0; }
  // For each option of each trial, in order.
  virtual Vector scores(const Vector& setting, const std::vector<Trial>& trials,
                        Rule rule) const;
  // The prior, if the learner is a GP that keeps it whatever it sees. Beliefs
  // can then be updated by rank one.
  virtual std::optional<GpPrior> fixed_prior(const Vector& /*setting*/) const {
    return std::nullopt;
  }
};

using LearnerPtr = std::shared_ptr<const Learner>;

// A row for each run: the mean of its rows.
Matrix average_rows(const MatrixView& rows, const Starts& runs);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_LEARNERS_LEARNER_H_
