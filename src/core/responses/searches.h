#ifndef FUNCLEARN_CORE_RESPONSES_SEARCHES_H_
#define FUNCLEARN_CORE_RESPONSES_SEARCHES_H_

#include <vector>

#include "responses/picks.h"
#include "responses/runs.h"

namespace funclearn {

// A search's runs have the candidates as their first places.
struct Searcher {
  Index candidates;
  double spacing;  // the unit of distance
  bool repeats;    // whether what was seen may be picked again
};

// What the searcher weighs at each of a run's asked rows. The distance is from
// the nearest point of the step before.
Offers offers_in(const Searcher& searcher, const Vector& setting,
                 const Run& run);

// Fills in the asked rows of a run with picks, and with what they reveal: the
// `hidden` height of that candidate, plus noise.
Run simulate_search(const Searcher& searcher, const Vector& setting,
                    const Vector& parameters, Run run, const VectorView& hidden,
                    double noise_sd, const Random& random);

// See picks.h for the parameters.
LikelihoodPtr search_likelihood(Searcher searcher, std::vector<Run> runs,
                                std::vector<Turn> picks);

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_SEARCHES_H_
