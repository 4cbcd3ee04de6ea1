#include "gp/learner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "gp/follower.h"
#include "gp/scores.h"

namespace funclearn {
namespace {

class GpLearner : public Learner {
 public:
  GpLearner(PersonalPrior prior, Memory memory, Trend trend)
      : prior_(std::move(prior)), memory_(memory), trend_(std::move(trend)) {}

  BeliefPtr learn(const Vector& setting, const Points& seen) const override {
    return std::make_shared<GpBelief>(
        prior_(setting), remembered(seen, memory_for(setting)), trend_);
  }
  FollowerPtr follow(const Vector& setting,
                     const Inputs& places) const override {
    return gp_follower(prior_(setting), places, trend_at(trend_, places),
                       memory_for(setting));
  }
  Vector scores(const Vector& setting, const std::vector<Trial>& trials,
                Rule rule) const override {
    const std::optional<GpPrior> prior = fixed_prior(setting);
    return prior ? gp_scores(*prior, trials, rule)
                 : Learner::scores(setting, trials, rule);
  }
  std::optional<GpPrior> fixed_prior(const Vector& setting) const override {
    if (trend_ || std::isfinite(memory_for(setting))) return std::nullopt;
    return prior_(setting);
  }

 private:
  double memory_for(const Vector& setting) const {
    return memory_.slot.value_in(setting, memory_.points);
  }

  PersonalPrior prior_;
  Memory memory_;
  Trend trend_;
};

}  // namespace

Points remembered(const Points& seen, double memory) {
  const auto kept =
      static_cast<Index>(std::min(memory, static_cast<double>(seen.size())));
  return sorted_points({seen.x.bottomRows(kept), seen.y.tail(kept)});
}

LearnerPtr gp_learner(PersonalPrior prior, Memory memory, Trend trend) {
  return std::make_shared<GpLearner>(std::move(prior), memory,
                                     std::move(trend));
}

}  // namespace funclearn
