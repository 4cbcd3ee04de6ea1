#include "gp/parameters.h"

#include <utility>

namespace funclearn {

std::vector<NamedParameter> gp_parameters(const Kernel& kernel) {
  std::vector<NamedParameter> parameters = named_parameters(kernel);
  parameters.push_back({"noise_sd", "", {"noise_sd", Measure::kNoise}});
  parameters.push_back({"mean", "", {"mean", Measure::kLevel}});
  return parameters;
}

PersonalPrior::PersonalPrior(GpPrior prior, const Names& setting_names,
                             const Vector& stretches)
    : prior_(std::move(prior)) {
  const std::vector<NamedParameter> parameters = gp_parameters(*prior_.kernel);
  for (Index k = 0; k < size_of(parameters); ++k) {
    const Slot slot(setting_names, parameters[k].name);
    if (slot.place() == size_of(setting_names)) continue;
    replacements_.push_back({k, slot, slot.value_in(stretches, 1)});
  }
}

GpPrior PersonalPrior::operator()(const Vector& setting) const {
  GpPrior prior = prior_;
  const Index count = prior.parameters.size();
  for (const auto& [parameter, slot, stretch] : replacements_) {
    if (!slot.is_in(setting)) continue;
    const double value = stretch * setting[slot.place()];
    if (parameter < count) {
      prior.parameters[parameter] = value;
    } else if (parameter == count) {
      prior.noise_sd = value;
    } else {
      prior.mean = value;
    }
  }
  return prior;
}

}  // namespace funclearn
