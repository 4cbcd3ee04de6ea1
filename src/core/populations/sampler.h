#ifndef FUNCLEARN_CORE_POPULATIONS_SAMPLER_H_
#define FUNCLEARN_CORE_POPULATIONS_SAMPLER_H_

#include <vector>

#include "populations/cells.h"

namespace funclearn {

struct Schedule {
  Index warm_up;  // sweeps that tune the proposals, and are not kept
  Index draws;
  Index thinning;  // sweeps for each draw
};

// One chain of the posterior. `done` is called after each tenth of the draws.
std::vector<Draw> sample_population(Cells& cells, Draw start,
                                    const Schedule& schedule,
                                    const Random& random, const Progress& done);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_SAMPLER_H_
