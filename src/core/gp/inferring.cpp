#include "gp/inferring.h"

#include <algorithm>
#include <utility>

#include "gp/belief.h"

namespace funclearn {
namespace {

class InferringGp : public KernelChooser {
 public:
  InferringGp(std::vector<PersonalPrior> priors, bool estimates, Names held)
      : priors_(std::move(priors)),
        estimates_(estimates),
        held_(std::move(held)) {}

  KernelChoice choose(const Vector& setting, const EstimationPrompt& prompt,
                      Footholds& footholds) const override {
    KernelChoice choice;
    choice.costs.resize(size_of(priors_));
    for (Index k = 0; k < size_of(priors_); ++k) {
      const GpPrior prior = priors_[k](setting);
      choice.fits.push_back(
          estimates_ ? estimated(prior, std::to_string(k), prompt, footholds)
                     : as_given(prior, prompt));
      choice.costs[k] = -2 * choice.fits[k].log_likelihood;
    }
    choice.chances = chances_from(choice.costs);
    return choice;
  }

  Index fewest_points() const override { return estimates_ ? 3 : 1; }

 private:
  static KernelFit as_given(const GpPrior& prior,
                            const EstimationPrompt& prompt) {
    return {prior, GpBelief(prior, prompt.points()).log_marginal_likelihood()};
  }

  KernelFit estimated(const GpPrior& prior, const std::string& name,
                      const EstimationPrompt& prompt,
                      Footholds& footholds) const {
    KernelEstimator estimator(problem_for(prior), prompt);
    if (!footholds.suffice(name, estimator)) estimator.explore_thoroughly();
    estimator.finish();
    KernelFit fit = estimator.fit();
    footholds.keep(name, fit);
    return fit;
  }

  KernelProblem problem_for(const GpPrior& prior) const {
    const auto is_held = [this](const std::string& name) {
      return std::find(held_.begin(), held_.end(), name) != held_.end();
    };
    std::vector<bool> held;
    for (const NamedParameter& parameter : gp_parameters(*prior.kernel)) {
      held.push_back(is_held(parameter.name) ||
                     is_held(parameter.declared.name));
    }
    const bool holds_mean = held.back();
    held.pop_back();
    return {prior, held, !holds_mean};
  }

  std::vector<PersonalPrior> priors_;
  bool estimates_;
  Names held_;
};

}  // namespace

LearnerPtr inferring_gp(std::vector<PersonalPrior> priors, bool estimates,
                        Names held) {
  return std::make_shared<InferringGp>(std::move(priors), estimates,
                                       std::move(held));
}

}  // namespace funclearn
