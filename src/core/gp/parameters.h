#ifndef FUNCLEARN_CORE_GP_PARAMETERS_H_
#define FUNCLEARN_CORE_GP_PARAMETERS_H_

#include <vector>

#include "kernels/prior.h"
#include "learners/setting.h"

namespace funclearn {

// All of a Gaussian process's parameters: its kernel's, its noise SD and its
// mean, in that order.
std::vector<NamedParameter> gp_parameters(const Kernel& kernel);

// A prior whose parameters a person's setting may replace, by their names.
class PersonalPrior {
 public:
  // A person's value of a parameter is first multiplied by its `stretch`. There
  // is one for each of the `setting_names`, or none.
  explicit PersonalPrior(GpPrior prior, const Names& setting_names = {},
                         const Vector& stretches = {});

  GpPrior operator()(const Vector& setting) const;

 private:
  struct Replacement {
    Index parameter;  // among gp_parameters()
    Slot slot;
    double stretch;
  };

  GpPrior prior_;
  std::vector<Replacement> replacements_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_PARAMETERS_H_
