#ifndef FUNCLEARN_CORE_GP_PERIODS_H_
#define FUNCLEARN_CORE_GP_PERIODS_H_

#include "gp/climber.h"

namespace funclearn {

// A period's likelihood has many narrow peaks. This tries those that the one in
// the `best` estimate may have been mistaken for: its multiples, its fractions
// and, if it is `thorough`, all those between. `period` is its place among the
// values. The result may be a little less likely, if its period is plainer.
GpEstimate with_best_period(GpEstimate best, Index period,
                            const GpClimber& climber,
                            const EstimationPrompt& prompt, bool thorough);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_PERIODS_H_
