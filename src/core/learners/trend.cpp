#include "learners/trend.h"

#include <utility>

namespace funclearn {
namespace {

class TrendBelief : public Belief {
 public:
  TrendBelief(BeliefPtr departures, Trend trend)
      : departures_(std::move(departures)), trend_(std::move(trend)) {}

  Moments moments(const VectorView& x) const override {
    Moments result = departures_->moments(x);
    result.mean += trend_(x);
    return result;
  }
  Marginals marginals(const VectorView& x) const override {
    Marginals result = departures_->marginals(x);
    result.mean += trend_(x);
    return result;
  }
  Index footprint() const override { return departures_->footprint(); }

 private:
  BeliefPtr departures_;
  Trend trend_;
};

class TrendFollower : public Follower {
 public:
  TrendFollower(FollowerPtr departures, Vector expected)
      : departures_(std::move(departures)), expected_(std::move(expected)) {}

  void restart() override { departures_->restart(); }
  void see(Index place, double y) override {
    departures_->see(place, y - expected_[place]);
  }
  bool is_ready() const override { return departures_->is_ready(); }
  Marginals marginals(const Indices& places) override {
    Marginals result = departures_->marginals(places);
    result.mean += elements(expected_, places);
    return result;
  }

 private:
  FollowerPtr departures_;
  Vector expected_;
};

class TrendLearner : public Learner {
 public:
  TrendLearner(LearnerPtr learner, Trend trend)
      : learner_(std::move(learner)), trend_(std::move(trend)) {}

  BeliefPtr learn(const Vector& setting, const Curve& seen) const override {
    const Points departures{seen.x, seen.y - trend_(seen.x)};
    return std::make_shared<TrendBelief>(
        learner_->learn(setting, departures.view()), trend_);
  }
  FollowerPtr follow(const Vector& setting,
                     const Vector& places) const override {
    return std::make_unique<TrendFollower>(learner_->follow(setting, places),
                                           trend_(places));
  }
  Index fewest_points() const override { return learner_->fewest_points(); }

 private:
  LearnerPtr learner_;
  Trend trend_;
};

}  // namespace

LearnerPtr with_trend(LearnerPtr learner, Trend trend) {
  return std::make_shared<TrendLearner>(std::move(learner), std::move(trend));
}

}  // namespace funclearn
