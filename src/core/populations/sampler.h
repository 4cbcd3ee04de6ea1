#ifndef FUNCLEARN_CORE_POPULATIONS_SAMPLER_H_
#define FUNCLEARN_CORE_POPULATIONS_SAMPLER_H_

#include <vector>

#include "populations/carry.h"

// Metropolis within Gibbs. Each sweep updates the population with the people
// standing still (distribution.h), then whether each person guesses, then each
// person as a block (people.h), and then the population with the people carried
// along (carry.h) or summed out (combs.h).

namespace funclearn {

// What a chain's proposals are made from.
struct Experience {
  std::vector<Atlas> atlases;   // of each cell
  std::vector<Draw> draws;      // from near the posterior
  Indices repeats;              // of each participant's move, in a sweep
  std::vector<Stride> strides;  // of the carrier
  // For each latent, about how many moves of its own it gets in a sweep.
  Vector efforts;
};

// A short chain that finds the posterior, and makes each cell's atlas there.
Experience run_pilot(Cells& cells, Draw start, const Random& random);

// Makes the `chosen` cells' atlases again, from the experience's draws.
void remap(Cells& cells, const Indices& chosen, const Random& random,
           Experience& experience);

struct Schedule {
  bool is_first;  // or else the chain goes on from where it was
  Index warm_up;  // sweeps that tune the proposals, and are not kept
  Index draws;
  Index thinning;  // sweeps for each draw
};

// One chain of the posterior. `done` is called after each tenth of the draws.
std::vector<Draw> sample_population(Cells& cells, Draw start,
                                    const Experience& experience,
                                    const Schedule& schedule,
                                    const Random& random, const Progress& done);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_SAMPLER_H_
