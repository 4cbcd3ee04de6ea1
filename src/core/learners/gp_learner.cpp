#include "learners/gp_learner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "learners/gp_follower.h"
#include "learners/option_scores.h"

namespace funclearn {
namespace {

class GpBelief : public Belief {
 public:
  GpBelief(const GpPrior& prior, const Curve& seen)
      : posterior_(prior, seen.x), y_(seen.y) {}

  Moments moments(const VectorView& x) const override {
    return posterior_.moments(y_, x);
  }
  Marginals marginals(const VectorView& x) const override {
    return posterior_.marginals(y_, x);
  }
  Index footprint() const override {
    return 100 + 3 * y_.size() * y_.size() / 2;
  }

 private:
  GpPosterior posterior_;
  Vector y_;
};

class GpLearner : public Learner {
 public:
  GpLearner(GpPrior prior, double memory, Indices slots, Vector stretches)
      : prior_(std::move(prior)),
        memory_(memory),
        slots_(std::move(slots)),
        stretches_(std::move(stretches)) {}

  BeliefPtr learn(const Vector& setting, const Curve& seen) const override {
    const auto kept = static_cast<Index>(
        std::min(memory_for(setting), static_cast<double>(seen.x.size())));
    const Points remembered{seen.x.tail(kept), seen.y.tail(kept)};
    return std::make_shared<GpBelief>(prior_for(setting), remembered.view());
  }
  FollowerPtr follow(const Vector& setting,
                     const Vector& places) const override {
    return gp_follower(prior_for(setting), places, memory_for(setting));
  }
  Vector scores(const Vector& setting, const std::vector<Trial>& trials,
                Rule rule) const override {
    const std::optional<GpPrior> prior = fixed_prior(setting);
    return prior ? gp_scores(*prior, trials, rule)
                 : Learner::scores(setting, trials, rule);
  }
  std::optional<GpPrior> fixed_prior(const Vector& setting) const override {
    if (std::isfinite(memory_for(setting))) return std::nullopt;
    return prior_for(setting);
  }

 private:
  double memory_for(const Vector& setting) const {
    const Index k =
        std::find(slots_.begin(), slots_.end(), prior_.parameters.size() + 2) -
        slots_.begin();
    return k < std::min(size_of(slots_), setting.size()) ? setting[k] : memory_;
  }

  GpPrior prior_for(const Vector& setting) const {
    GpPrior prior = prior_;
    const Index count = prior.parameters.size();
    for (Index k = 0; k < std::min(size_of(slots_), setting.size()); ++k) {
      if (slots_[k] == count) {
        prior.noise_sd = setting[k];
      } else if (slots_[k] == count + 1) {
        prior.mean = setting[k];
      } else if (slots_[k] >= 0 && slots_[k] < count) {
        const double stretch = k < stretches_.size() ? stretches_[k] : 1;
        prior.parameters[slots_[k]] = stretch * setting[k];
      }
    }
    return prior;
  }

  GpPrior prior_;
  double memory_;
  Indices slots_;
  Vector stretches_;
};

}  // namespace

LearnerPtr gp_learner(GpPrior prior, double memory, Indices slots,
                      Vector stretches) {
  return std::make_shared<GpLearner>(std::move(prior), memory, std::move(slots),
                                     std::move(stretches));
}

}  // namespace funclearn
