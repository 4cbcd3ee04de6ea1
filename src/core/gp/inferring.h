#ifndef FUNCLEARN_CORE_GP_INFERRING_H_
#define FUNCLEARN_CORE_GP_INFERRING_H_

#include <memory>
#include <vector>

#include "gp/chooser.h"
#include "gp/parameters.h"

namespace funclearn {

// A learner who takes, for each prompt, the one of its `priors` with the
// greatest marginal likelihood. If it `estimates`, it first gives each the most
// likely values of all parameters but those that are `held`. A name there may
// be bare, as "period" is, and then means that of every part.
LearnerPtr inferring_gp(std::vector<PersonalPrior> priors, bool estimates,
                        Names held);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_INFERRING_H_
