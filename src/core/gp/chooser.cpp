#include "gp/chooser.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "gp/belief.h"
#include "learners/relearner.h"

namespace funclearn {
namespace {

BeliefPtr chosen_belief(const KernelChooser& chooser, const Vector& setting,
                        const Points& seen, Footholds& footholds) {
  if (seen.size() == 0)
    throw Error("A kernel cannot be chosen from no points.");
  const EstimationPrompt prompt(seen);
  const KernelChoice choice = chooser.choose(setting, prompt, footholds);
  return std::make_shared<GpBelief>(choice.fits[choice.ranking()[0]].prior,
                                    prompt.points());
}

// One more point seldom moves an estimate far, so each step climbs from the
// last one's. That alone could stay on a hill that has sunk below another. So
// it also looks around, as learn() does, whenever the points or the different
// points have grown by a tenth, and whenever several answers rest on the
// belief.
class ChoosingFollower : public Relearner {
 public:
  ChoosingFollower(const KernelChooser& chooser, Vector setting,
                   const Inputs& places)
      : Relearner(places, chooser.fewest_points()),
        chooser_(chooser),
        setting_(std::move(setting)) {}

 private:
  struct Amount {
    Index points = 0;
    Index distinct = 0;
  };

  BeliefPtr relearn(const Points& seen, Index asked) override {
    const Amount now{seen.size(), distinct()};
    const bool has_grown = 10 * now.points >= 11 * looked_at_.points ||
                           10 * now.distinct >= 11 * looked_at_.distinct;
    footholds_.looks_around = has_grown || asked > 1;
    if (footholds_.looks_around) looked_at_ = now;
    return chosen_belief(chooser_, setting_, seen, footholds_);
  }

  void forget() override {
    footholds_ = {};
    looked_at_ = {};
  }

  const KernelChooser& chooser_;
  Vector setting_;
  Footholds footholds_;
  Amount looked_at_;  // when it last looked around
};

}  // namespace

Indices KernelChoice::ranking() const {
  constexpr double kRounding = 1e-6;
  const Array behind = ((costs.array() - costs.minCoeff()) / kRounding).round();
  Indices order = first_indices(costs.size());
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return behind[a] < behind[b]; });
  return order;
}

Vector chances_from(const Vector& costs) {
  Vector weights(costs.size());
  for (Index k = 0; k < costs.size(); ++k) {
    weights[k] = std::exp((costs.minCoeff() - costs[k]) / 2);
  }
  return weights / weights.sum();
}

bool Footholds::suffice(const std::string& name,
                        KernelEstimator& estimator) const {
  const auto found = values.find(name);
  if (found == values.end()) return false;
  return estimator.climb_from(found->second) && !looks_around;
}

BeliefPtr KernelChooser::learn(const Vector& setting,
                               const Points& seen) const {
  Footholds none;
  return chosen_belief(*this, setting, seen, none);
}

FollowerPtr KernelChooser::follow(const Vector& setting,
                                  const Inputs& places) const {
  return std::make_unique<ChoosingFollower>(*this, setting, places);
}

}  // namespace funclearn
