#include "teaching/utility.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "gp/posterior.h"
#include "teaching/lookahead.h"

namespace funclearn {
namespace {

class FreshUtilities : public SetUtilities {
 public:
  FreshUtilities(TaskPtr task, Pupil pupil, Vector setting, Curve pool)
      : task_(std::move(task)),
        pupil_(std::move(pupil)),
        setting_(std::move(setting)),
        pool_(std::move(pool)) {}

  Vector after(const Indices& chosen) const override {
    Indices set = chosen;
    set.push_back(0);
    Vector result(pool_.x.size());
    for (; set.back() < result.size(); ++set.back()) {
      result[set.back()] = of(set);
    }
    return result;
  }

  Vector all(const SetSpace& space) const override {
    Vector result(static_cast<Index>(space.count()));
    for (Index rank = 0; rank < result.size(); ++rank) {
      result[rank] = of(space.members(rank));
    }
    return result;
  }

  Indices best(const SetSpace& space) const override {
    Index rank = 0;
    all(space).maxCoeff(&rank);
    return space.members(rank);
  }

  double noise_sd() const override { return std::nan(""); }

 private:
  double of(const Indices& set) const {
    interrupt();
    const BeliefPtr belief =
        task_->belief(*pupil_.learner, setting_, picked(pool_, set));
    return log_expected_utility(belief->moments(task_->targets.x),
                                task_->targets.y, pupil_.unit);
  }

  TaskPtr task_;
  Pupil pupil_;
  Vector setting_;
  Curve pool_;
};

Lookahead lookahead_for(const Task& task, GpPrior prior, const Curve& pool,
                        double unit) {
  // Targets and candidates are often the same points.
  const Curve both = joined(task.targets, pool);
  const auto [x, places] = places_of(both.x);
  Vector y(x.rows());
  for (Index i = 0; i < both.y.size(); ++i) y[places[i]] = both.y[i];
  const double prior_sd =
      std::sqrt(prior.kernel->variances(x, prior.parameters).mean());
  prior.noise_sd = std::max(prior.noise_sd, kLeastNoiseShare * prior_sd);
  const auto first_of_pool = places.begin() + task.targets.x.size();
  return make_lookahead(
      GpPosterior(prior, task.known.x).moments(task.known.y, x), y,
      {places.begin(), first_of_pool}, {first_of_pool, places.end()}, unit);
}

class RankOneUtilities : public SetUtilities {
 public:
  explicit RankOneUtilities(Lookahead lookahead)
      : lookahead_(std::move(lookahead)) {}

  Vector after(const Indices& chosen) const override {
    return next_log_utilities(lookahead_, chosen);
  }
  Vector all(const SetSpace& space) const override {
    return all_log_utilities(lookahead_, space);
  }
  Indices best(const SetSpace& space) const override {
    return best_set(lookahead_, space);
  }
  double noise_sd() const override {
    return std::sqrt(lookahead_.noise_variance);
  }

 private:
  Lookahead lookahead_;
};

}  // namespace

std::unique_ptr<SetUtilities> set_utilities(TaskPtr task, Pupil pupil,
                                            const Vector& setting,
                                            const Curve& pool) {
  if (const std::optional<GpPrior> prior =
          pupil.learner->fixed_prior(setting)) {
    return std::make_unique<RankOneUtilities>(
        lookahead_for(*task, *prior, pool, pupil.unit));
  }
  return std::make_unique<FreshUtilities>(std::move(task), std::move(pupil),
                                          setting, pool);
}

}  // namespace funclearn
