#ifndef FUNCLEARN_CORE_POPULATIONS_SAMPLER_H_
#define FUNCLEARN_CORE_POPULATIONS_SAMPLER_H_

#include <vector>

#include "populations/carry.h"

// The chains of a hierarchical fit, which are Metropolis within Gibbs. Read
// population.h first, for the model and its words.
//
// A `sweep` is one iteration of a chain. It updates these in turn:
//
//   1. The population, while the people stand still (distribution.h).
//   2. Whether each participant guesses.
//   3. Each member's latent values, as a block (people.h).
//   4. The population, with the people carried along (carry.h).
//   5. Each latent's spread, with the people keeping their places in it
//      (fans.h), and then with the people summed out (combs.h).
//
// Steps 2 to 4 propose from an `atlas` of each sitting, which is a set of
// normal approximations to its likelihood (page.h and atlas.h). A short `pilot`
// chain makes the atlases.

namespace funclearn {

// What earlier chains have learned, from which a chain makes its proposals.
struct Experience {
  // One for each sitting.
  std::vector<Atlas> atlases;
  // Some draws from near the posterior.
  std::vector<Draw> draws;
  // How many times each participant is moved in a sweep.
  Indices repeats;
  // The size of each of the carrier's moves.
  std::vector<Stride> strides;
  // About how many moves of its own each latent gets in a sweep, with a column
  // for each way (see ways.h).
  Matrix efforts;
};

// Runs a short chain from the `start` that finds the posterior, and makes each
// sitting's atlas there.
Experience run_pilot(Sittings& sittings, Draw start, const Random& random);

// Makes the atlases of the `chosen` sittings again, from the draws of the
// `experience`, and stores them in it.
void remap(Sittings& sittings, const Indices& chosen, const Random& random,
           Experience& experience);

// How long a chain runs.
struct Schedule {
  bool is_first;  // or else the chain goes on from where it was
  Index warm_up;  // sweeps that tune the proposals, and are not kept
  Index draws;
  Index thinning;  // sweeps for each draw
};

// The `draws` of one chain, and how far each way of moving took it.
struct ChainResult {
  std::vector<Draw> draws;
  Travels travels;
};

// Runs one chain from the `start`. `done` is called after each tenth of its
// draws.
ChainResult sample_population(Sittings& sittings, Draw start,
                              const Experience& experience,
                              const Schedule& schedule, const Random& random,
                              const Progress& done);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_POPULATIONS_SAMPLER_H_
