#include "learners/gp_learner.h"

#include <utility>

#include "learners/option_scores.h"

namespace funclearn {
namespace {

class GpBelief : public Belief {
 public:
  GpBelief(const GpPrior& prior, const Curve& seen, Interrupt interrupt)
      : posterior_(prior, seen.x),
        y_(seen.y),
        interrupt_(std::move(interrupt)) {}

  Moments moments(const VectorView& x) const override {
    return posterior_.moments(y_, x);
  }
  Marginals marginals(const VectorView& x) const override {
    return posterior_.marginals(y_, x, interrupt_);
  }
  Index footprint() const override { return 100 + y_.size() * y_.size(); }

 private:
  GpPosterior posterior_;
  Vector y_;
  Interrupt interrupt_;
};

class GpLearner : public Learner {
 public:
  GpLearner(GpPrior prior, Indices slots, Interrupt interrupt)
      : prior_(std::move(prior)),
        slots_(std::move(slots)),
        interrupt_(std::move(interrupt)) {}

  BeliefPtr learn(const Vector& setting, const Curve& seen) const override {
    return std::make_shared<GpBelief>(prior_for(setting), seen, interrupt_);
  }
  Vector scores(const Vector& setting, const std::vector<Trial>& trials,
                Rule rule) const override {
    return gp_scores(prior_for(setting), trials, rule, interrupt_);
  }
  std::optional<GpPrior> fixed_prior(const Vector& setting) const override {
    return prior_for(setting);
  }

 private:
  GpPrior prior_for(const Vector& setting) const {
    GpPrior prior = prior_;
    const Index count = prior.parameters.size();
    for (Index k = 0; k < std::min(size_of(slots_), setting.size()); ++k) {
      if (slots_[k] == count) {
        prior.noise_sd = setting[k];
      } else if (slots_[k] > count) {
        prior.mean = setting[k];
      } else if (slots_[k] >= 0) {
        prior.parameters[slots_[k]] = setting[k];
      }
    }
    return prior;
  }

  GpPrior prior_;
  Indices slots_;
  Interrupt interrupt_;
};

}  // namespace

LearnerPtr gp_learner(GpPrior prior, Indices slots, Interrupt interrupt) {
  return std::make_shared<GpLearner>(std::move(prior), std::move(slots),
                                     std::move(interrupt));
}

}  // namespace funclearn
