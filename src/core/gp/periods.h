#ifndef FUNCLEARN_CORE_GP_PERIODS_H_
#define FUNCLEARN_CORE_GP_PERIODS_H_

#include "gp/climber.h"

namespace funclearn {

// Which periods are tried.
enum class Periods { kRelated, kAll };

// A period's likelihood has many narrow peaks. This tries those that the one in
// the `best` estimate may have been mistaken for: its multiples, its fractions
// and perhaps all those between. `period` is its place among the
// values. The result may be a little less likely, if its period is plainer.
GpEstimate with_best_period(GpEstimate best, Index period,
                            const GpClimber& climber,
                            const EstimationPrompt& prompt, Periods tried);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_GP_PERIODS_H_
